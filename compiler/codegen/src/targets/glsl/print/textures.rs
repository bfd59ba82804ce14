//! GLSL's texture types, and the operations on them.

use super::dialect::Glsl;
use super::operations::capitalized;
use crate::print::textures::{TextureCall, sampled_scalar};
use crate::print::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{Access, BinaryOp, Function, Inst, Op, Scalar, Shape, Texture, TextureOp, TextureOperand};

pub fn texture_type(p: &mut Printer, texture: Texture) -> String {
    let prefix = match sampled_scalar(p.shape(texture.texel).0) {
        Scalar::F32 => "",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        _ if texture.access == Access::Read => return p.lacks_word("64-bit textures, except writable ones"),
        wide => {
            p.require("GL_EXT_shader_image_int64");
            if wide.is_signed() { "i64" } else { "u64" }
        }
    };
    let (kind, shape) = match texture.shape {
        Shape::SubpassInput => ("subpassInput", ""),
        _ if texture.access == Access::Feedback => return p.lacks_word("sampler feedback"),
        shape => {
            let kind = if texture.access != Access::Read {
                "image"
            } else if texture.combined {
                "sampler"
            } else {
                "texture"
            };
            (kind, ["1D", "2D", "3D", "Cube", "Buffer"][shape as usize])
        }
    };
    let endings =
        [(texture.multisampled, "MS"), (texture.arrayed, "Array"), (texture.depth && kind == "sampler", "Shadow")];
    [prefix, kind, shape].into_iter().chain(endings.iter().filter(|it| it.0).map(|it| it.1)).collect()
}

/// Whether a resource is picked from its array by an index that may differ between invocations.
fn is_non_uniform(function: &Function, resource: slang_ir::Value) -> bool {
    let steps = std::iter::successors(function.inst(resource), |step| function.inst(*step.args.first()?));
    let is_marked = |inst: &Inst| inst.op == Op::NonUniform;
    steps.any(|step| is_marked(step) || step.args.iter().filter_map(|&index| function.inst(index)).any(is_marked))
}

pub fn print(p: &mut Printer, glsl: &Glsl, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    let (texture, is_image) = (call.texture, call.texture.access != Access::Read);
    let mut handle = p.value(call.inst.args[0]);
    if let Some(sampler) = call.get(p, Sampler) {
        let combined = texture_type(p, Texture { combined: true, depth: call.has(Compare), ..texture });
        handle = Expr::call(&combined, &[handle, sampler]);
        // The pair is a new value, which does not inherit the mark of either half.
        if call.inst.args[..2].iter().any(|&half| is_non_uniform(p.current(), half)) {
            handle = handle.pass_to("nonuniformEXT");
        }
    } else if !texture.combined && !is_image && texture.shape != Shape::SubpassInput {
        p.require("GL_EXT_samplerless_texture_functions");
    }
    let has_levels = texture.has_levels();
    let level = |p: &mut Printer| has_levels.then(|| call.get_as(p, Level, Scalar::I32).unwrap_or(Expr::atom("0")));
    let kind = if is_image { "image" } else { "texture" };
    let mut args = vec![handle];
    match call.op {
        TextureOp::Sample | TextureOp::Gather => sample(p, call, args),
        TextureOp::Load if texture.shape == Shape::SubpassInput => {
            args.push_all(call.get_as(p, SampleIndex, Scalar::I32));
            call.narrow(p, Expr::call("subpassLoad", &args))
        }
        TextureOp::Load if texture.combined && texture.depth => p.lacks("such read of a shadow texture"),
        TextureOp::Load | TextureOp::Store => {
            let offset = call.get(p, Offset);
            args.push_all(
                [call.get_as(p, Coordinate, Scalar::I32), level(p), call.get_as(p, SampleIndex, Scalar::I32)]
                    .into_iter()
                    .flatten(),
            );
            if call.op == TextureOp::Store {
                args.push(call.wide_value(p));
                return Expr::call("imageStore", &args);
            }
            let mut name = if is_image { "imageLoad" } else { "texelFetch" };
            match offset {
                Some(offset) if has_levels => {
                    args.push(offset);
                    name = "texelFetchOffset";
                }
                Some(offset) if texture.arrayed => {
                    args[1] = args[1].clone().binary(BinaryOp::Add, Expr::call("ivec3", &[offset, Expr::atom("0")]))
                }
                Some(offset) => args[1] = args[1].clone().binary(BinaryOp::Add, offset),
                None => {}
            }
            read(p, call, name, args, None)
        }
        TextureOp::Size => {
            args.push_all(level(p));
            Expr::call(&format!("{kind}Size"), &args).pass_to(&p.type_name(call.inst.ty))
        }
        TextureOp::LevelCount if !has_levels => Expr::atom("1u"),
        TextureOp::LevelCount => Expr::call("textureQueryLevels", &args).pass_to("uint"),
        TextureOp::SampleCount => Expr::call(&format!("{kind}Samples"), &args).pass_to("uint"),
        TextureOp::LevelOfDetail => {
            glsl.takes_derivatives.set(true);
            args.push_all(call.get(p, Coordinate));
            Expr::call("textureQueryLod", &args)
        }
        TextureOp::TexelPointer => p.lacks("references to texels"),
    }
}

fn sample(p: &mut Printer, call: &TextureCall, mut args: Vec<Expr>) -> Expr {
    use TextureOperand::*;
    let (texture, is_gather) = (call.texture, call.op == TextureOp::Gather);
    let length = call.dimensions() + u32::from(texture.arrayed);
    let mut coordinate: Vec<Expr> = call.get(p, Coordinate).into_iter().into_vec();
    match call.get(p, Compare) {
        Some(compare) if !is_gather && length < 4 => {
            coordinate.push_all((length == 1).then(|| Expr::atom("0.0")).into_iter().chain([compare]));
            args.push(Expr::call(&format!("vec{}", length.max(2) + 1), &coordinate));
        }
        compare => args.push_all(coordinate.into_iter().chain(compare)),
    }
    if call.has(Compare) && (call.has(Level) || call.has(Bias)) && length > 2 {
        p.require("GL_EXT_texture_shadow_lod");
    }
    if texture.combined && texture.depth && !call.has(Compare) || call.has(Compare) && call.component(p) != 0 {
        p.lacks("such read of a shadow texture");
    }
    let component = (call.component(p) != 0).then(|| Expr::count(call.component(p) as u32));
    // Only a lone offset may vary.
    if matches!(call.operand(Offsets), Some(slang_ir::Value::Inst(_) | slang_ir::Value::Param(_))) {
        call.refuse(p, &[Status]);
        let texels = call.gather_each(p, |_, offset| {
            let args = args.iter().cloned().chain(offset).chain(component.clone()).into_vec();
            Expr::call("textureGatherOffset", &args)
        });
        return call.narrow(p, texels);
    }
    let mut name = String::from(if is_gather { "textureGather" } else { "texture" });
    for (operand, word) in [
        (Level, "Lod"),
        (GradientX, "Grad"),
        (GradientY, ""),
        (Offset, "Offset"),
        (Offsets, "Offsets"),
        (MinLevel, "Clamp"),
    ] {
        if let Some(value) = call.get(p, operand) {
            name += word;
            args.push(value);
        }
    }
    if call.has(MinLevel) {
        p.require("GL_ARB_sparse_texture_clamp");
    }
    let last = call.get(p, Bias).or(component);
    read(p, call, &name, args, last)
}

/// Calls a function that reads a texture, or its sparse form, whose texel comes before the `last` argument.
fn read(p: &mut Printer, call: &TextureCall, name: &str, mut args: Vec<Expr>, last: Option<Expr>) -> Expr {
    let is_depth = call.op == TextureOp::Sample && call.has(TextureOperand::Compare);
    let texel = match call.get(p, TextureOperand::Status) {
        Some(_) if matches!(call.texture.shape, Shape::D1 | Shape::Buffer) => {
            p.lacks("residency status for one-dimensional textures")
        }
        Some(status) => {
            p.require("GL_ARB_sparse_texture2");
            let texel_type = p.vector_name(sampled_scalar(p.shape(call.inst.ty).0), if is_depth { 1 } else { 4 });
            let texel = p.scratch(&texel_type, None);
            args.push_all([texel.clone()].into_iter().chain(last));
            let code = Expr::call(&format!("sparse{}ARB", capitalized(name)), &args);
            p.evaluate(status.assign(code.pass_to("uint")));
            texel
        }
        None => {
            args.push_all(last);
            Expr::call(&[name, if call.has(TextureOperand::MinLevel) { "ARB" } else { "" }].concat(), &args)
        }
    };
    if is_depth { call.spread(p, texel) } else { call.narrow(p, texel) }
}
