//! WGSL's texture types, and the operations on them.

use super::dialect::Wgsl;
use super::extensions::is_browser;
use crate::print::textures::{TextureCall, sampled_scalar};
use crate::print::{Expr, Printer};
use crate::targets::wgsl::is_wide;
use crate::usage::{Resource, StorageAccess, named_or_fitting_format};
use slang_base::ImageFormat;
use slang_base::lists::*;
use slang_ir::{Access, BinaryOp, ConstId, ConstKind, Scalar, Shape, Texture, TextureOp, TextureOperand, Value};

/// What stands for the shape in a texture's type.
fn shape_name(p: &mut Printer, texture: Texture) -> Option<&'static str> {
    let missing = match (texture.shape, texture.arrayed) {
        _ if is_wide(p.shape(texture.texel).0) => "textures of 64-bit integers",
        _ if texture.access == Access::Feedback => "sampler feedback",
        _ if texture.access != Access::Read && texture.multisampled => "multisampled storage textures",
        (Shape::D1, false) => return Some("1d"),
        (Shape::D2, false) => return Some("2d"),
        (Shape::D2, true) if !texture.multisampled => return Some("2d_array"),
        (Shape::D3, _) => return Some("3d"),
        (Shape::Cube, false) => return Some("cube"),
        (Shape::Cube, true) => return Some("cube_array"),
        (Shape::D1 | Shape::D2, true) => "arrays of one-dimensional or multisampled layers",
        (Shape::Buffer, _) => "texel buffers",
        (Shape::SubpassInput, _) => "subpass inputs",
    };
    p.lacks(missing);
    None
}

pub fn texture_type(p: &mut Printer, texture: Texture) -> String {
    if texture.access != Access::Read {
        let access = if texture.access == Access::Write { StorageAccess::Write } else { StorageAccess::ReadWrite };
        return storage_texture_type(p, texture, named_or_fitting_format(p.module, texture), access);
    }
    let shape = shape_name(p, texture).unwrap_or_default();
    let multisampled = if texture.multisampled { "multisampled_" } else { "" };
    match texture.shape {
        Shape::D1 | Shape::D3 if texture.depth => p.lacks_word("depth textures of this shape"),
        _ if texture.depth => format!("texture_depth_{multisampled}{shape}"),
        _ => format!("texture_{multisampled}{shape}<{}>", p.vector_name(sampled_scalar(p.shape(texture.texel).0), 1)),
    }
}

pub fn storage_texture_type(
    p: &mut Printer,
    texture: Texture,
    format: Option<ImageFormat>,
    access: StorageAccess,
) -> String {
    let Some(shape) = shape_name(p, texture) else { return String::new() };
    let Some(format) = format else { return p.lacks_word("storage textures of an unknown format") };
    let access = match access {
        StorageAccess::Write => "write",
        StorageAccess::Read if is_browser(p) && format == ImageFormat::Bgra8Unorm => {
            return p.lacks_word("way to read a storage texture of `bgra8unorm` in browsers");
        }
        StorageAccess::Read => "read",
        StorageAccess::ReadWrite if is_browser(p) && !browser_reads_and_writes(format) => {
            let format = format.wgsl_name();
            return p.lacks_word(&format!("way to both read and write a storage texture of `{format}` in browsers"));
        }
        StorageAccess::ReadWrite => "read_write",
        StorageAccess::Atomic => "atomic",
    };
    format!("texture_storage_{shape}<{}, {access}>", format.wgsl_name())
}

/// With WebGPU's feature `texture-formats-tier2`.
fn browser_reads_and_writes(format: ImageFormat) -> bool {
    use ImageFormat::*;
    matches!(format, R8Unorm | R8Uint | R8Sint | R16Float | R16Uint | R16Sint | R32Float | R32Uint | R32Sint)
        || matches!(format, Rgba8Unorm | Rgba8Uint | Rgba8Sint | Rgba16Float | Rgba16Uint | Rgba16Sint)
        || matches!(format, Rgba32Float | Rgba32Uint | Rgba32Sint)
}

pub fn print(p: &mut Printer, wgsl: &Wgsl, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    call.refuse(p, &[Status, MinLevel]);
    let (handle, texture) = (call.inst.args[0], call.texture);
    let declared = p.current().source_global(handle).and_then(|global| wgsl.usage.resource(global));
    let is_depth = declared.map_or(texture.depth, Resource::is_depth_texture);
    let mut args = vec![p.value(handle)];
    args.push_all(call.get(p, Sampler));
    let is_filtered = matches!(call.op, TextureOp::Sample | TextureOp::Gather);
    let (coordinate, layer) =
        call.coordinate_and_layer(p, if is_filtered { Scalar::F32 } else { Scalar::I32 }, Scalar::I32);
    if call.has(Coordinate) {
        args.push(coordinate);
    }
    args.push_all(layer);
    args.push_all(call.get_as(p, Compare, Scalar::F32));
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
            args.push_all(extra.or_else(|| (texture.access == Access::Read).then(|| Expr::atom("0"))));
            "textureLoad"
        }
        TextureOp::Store => {
            args.push(call.wide_value(p));
            return Expr::call("textureStore", &args);
        }
        TextureOp::Size => {
            let layers = args[0].clone().pass_to("textureNumLayers");
            args.push_all(call.get(p, Level).filter(|_| texture.has_levels()));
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
                args[COORDINATE] = args[COORDINATE]
                    .clone()
                    .binary(BinaryOp::Add, offset.pass_to("vec2<f32>").binary(BinaryOp::Divide, size));
            }
            offset => args.push_all(offset),
        }
        if !is_depth {
            args.insert(0, Expr::count(call.component(p) as u32));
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
        if call.has(Level) { "textureSampleCompareLevel" } else { "textureSampleCompare" }
    } else if call.has(GradientX) {
        args.push_all([call.get(p, GradientX), call.get(p, GradientY)].into_iter().flatten());
        "textureSampleGrad"
    } else if call.has(Level) {
        let scalar = if is_depth { Scalar::I32 } else { Scalar::F32 };
        args.push_all(if call.is_level_zero(p) { Some(p.integer(scalar, 0)) } else { call.get_as(p, Level, scalar) });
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
    args.push_all(call.get(p, Offset));
    name
}
