//! WGSL's texture types, and the operations on them.

use super::operations::has_fragment_stage;
use super::wide_integers;
use crate::print::printer::Printer;
use crate::print::syntax::Expr;
use crate::print::textures::{TextureCall, image_format, sampled_scalar};
use slang_ir::{Access, ConstId, ConstKind, Scalar, Shape, Texture, TextureOp, TextureOperand, Value};

pub fn texture_type(p: &mut Printer, texture: Texture) -> String {
    let shape = match (texture.shape, texture.arrayed) {
        (Shape::D1, false) => "1d",
        (Shape::D2 | Shape::SubpassInput, false) => "2d",
        (Shape::D2, true) if !texture.multisampled => "2d_array",
        (Shape::D3, _) => "3d",
        (Shape::Cube, false) => "cube",
        (Shape::Cube, true) => "cube_array",
        (Shape::Buffer, _) => return p.lacks("texel buffers").text,
        _ => return p.lacks("arrays of one-dimensional or multisampled layers").text,
    };
    let multisampled = if texture.multisampled { "multisampled_" } else { "" };
    match texture.access {
        _ if wide_integers::is_wide(p.shape(texture.texel).0) => p.lacks("textures of 64-bit integers").text,
        _ if texture.shape == Shape::SubpassInput => p.lacks("subpass inputs").text,
        Access::Read if texture.depth && matches!(shape, "1d" | "3d") => p.lacks("depth textures of this shape").text,
        Access::Read if texture.depth => format!("texture_depth_{multisampled}{shape}"),
        Access::Read => {
            let element = p.vector_name(sampled_scalar(p.shape(texture.texel).0), 1);
            format!("texture_{multisampled}{shape}<{element}>")
        }
        Access::Feedback => p.lacks("sampler feedback").text,
        _ if texture.multisampled => p.lacks("multisampled storage textures").text,
        Access::Write => format!("texture_storage_{shape}<{}, write>", texel_format(&image_format(p, texture))),
        _ => format!("texture_storage_{shape}<{}, read_write>", texel_format(&image_format(p, texture))),
    }
}

fn texel_format(glsl: &str) -> String {
    let endings = [("_snorm", "snorm"), ("ui", "uint"), ("i", "sint"), ("f", "float"), ("", "unorm")];
    match glsl {
        "r11f_g11f_b10f" => "rg11b10ufloat".to_owned(),
        _ => endings
            .iter()
            .find_map(|(old, new)| Some(glsl.strip_suffix(old)?.replace('_', "") + new))
            .unwrap_or_default(),
    }
}

pub fn print(p: &mut Printer, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    call.refuse(p, &[Status, MinLevel]);
    let (handle, texture) = (call.inst.args[0], call.texture);
    let is_depth =
        texture.depth || p.current().source_global(handle).is_some_and(|global| p.compared.contains(&global));
    let mut args = vec![p.value(handle)];
    args.extend(call.get(p, Sampler));
    let is_filtered = matches!(call.op, TextureOp::Sample | TextureOp::Gather);
    let (coordinate, layer) =
        call.coordinate_and_layer(p, if is_filtered { Scalar::F32 } else { Scalar::I32 }, Scalar::I32);
    if call.has(Coordinate) {
        args.push(coordinate);
    }
    args.extend(layer);
    args.extend(call.get_as(p, Compare, Scalar::F32));
    let name = match call.op {
        TextureOp::Sample => sample(p, call, is_depth, &mut args),
        TextureOp::Gather => {
            if let Some(constant) = call.missing_channel(p, is_depth) {
                return constant;
            }
            let texels = gather(p, call, is_depth, &args);
            return call.narrow(p, texels);
        }
        TextureOp::Load => {
            let extra = call.get_as(p, SampleIndex, Scalar::I32).or_else(|| call.get_as(p, Level, Scalar::I32));
            args.extend(extra.or_else(|| (texture.access == Access::Read).then(|| Expr::atom("0"))));
            "textureLoad"
        }
        TextureOp::Store => {
            args.push(call.wide_value(p));
            return Expr::call("textureStore", &args);
        }
        TextureOp::Size => {
            let layers = args[0].clone().pass_to("textureNumLayers");
            args.extend(call.get(p, Level).filter(|_| texture.has_levels()));
            let size = Expr::call("textureDimensions", &args);
            return if texture.arrayed { Expr::call(&p.type_name(call.inst.ty), &[size, layers]) } else { size };
        }
        TextureOp::LevelCount if texture.access != Access::Read => return Expr::atom("1u"),
        TextureOp::LevelCount => return Expr::call("textureNumLevels", &args),
        TextureOp::SampleCount => return Expr::call("textureNumSamples", &args),
        TextureOp::LevelOfDetail => return p.lacks("way to ask for a level of detail"),
        TextureOp::TexelPointer => return p.lacks("references to texels"),
    };
    let result = Expr::call(name, &args);
    if is_depth { call.spread(p, result) } else { call.narrow(p, result) }
}

/// An offset that WGSL does not take moves the coordinate instead. That is the same, as a gather reads the top level.
fn gather(p: &mut Printer, call: &TextureCall, is_depth: bool, args: &[Expr]) -> Expr {
    use TextureOperand::{Compare, Offset, Offsets};
    const COORDINATE: usize = 2;
    let takes_offset = matches!(call.operand(Offset).or(call.operand(Offsets)),
        Some(Value::Const(offset)) if is_small_offset(p, offset));
    let name = if call.has(Compare) { "textureGatherCompare" } else { "textureGather" };
    call.gather_each(p, |p, offset| {
        let mut args = args.to_vec();
        match offset {
            Some(offset) if !takes_offset => {
                let size = args[0].clone().pass_to("textureDimensions").pass_to("vec2<f32>");
                args[COORDINATE] = args[COORDINATE].clone().binary("+", offset.pass_to("vec2<f32>").binary("/", size));
            }
            offset => args.extend(offset),
        }
        if !is_depth {
            args.insert(0, Expr::atom(call.component(p).to_string()));
        }
        Expr::call(name, &args)
    })
}

fn is_small_offset(p: &Printer, offset: ConstId) -> bool {
    let constants = &p.module.constants;
    match &constants[offset].kind {
        ConstKind::Composite(parts) => parts.iter().all(|&part| is_small_offset(p, part)),
        _ => p.module.is_zero(offset) || constants.as_int(offset).is_some_and(|step| (-8..8).contains(&step)),
    }
}

/// Adds what follows the coordinate, and gives the function's name.
fn sample(p: &mut Printer, call: &TextureCall, is_depth: bool, args: &mut Vec<Expr>) -> &'static str {
    use TextureOperand::*;
    let has_derivatives = has_fragment_stage(p);
    if is_depth || call.texture.shape == Shape::D1 {
        call.refuse(p, &[Bias, GradientX]);
    }
    if !p.shape(call.texture.texel).0.is_float() {
        p.lacks("sampling of integer textures");
    }
    let name = if call.has(Compare) {
        if !call.is_level_zero(p) {
            call.refuse(p, &[Level]);
        }
        if call.has(Level) || !has_derivatives { "textureSampleCompareLevel" } else { "textureSampleCompare" }
    } else if call.has(GradientX) {
        args.extend([call.get(p, GradientX), call.get(p, GradientY)].into_iter().flatten());
        "textureSampleGrad"
    } else if call.has(Level) || !has_derivatives {
        let scalar = if is_depth { Scalar::I32 } else { Scalar::F32 };
        args.push(call.get_as(p, Level, scalar).unwrap_or_else(|| p.integer(scalar, 0)));
        "textureSampleLevel"
    } else if let Some(bias) = call.get(p, Bias) {
        args.push(bias);
        "textureSampleBias"
    } else {
        "textureSample"
    };
    if call.texture.shape == Shape::D1 {
        call.refuse(p, &[Offset]);
    }
    args.extend(call.get(p, Offset));
    name
}
