//! Metal's texture types, and the operations on them.

use super::dialect::Msl;
use super::operations::reinterpret;
use crate::print::textures::{TextureCall, sampled_scalar};
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{Access, Scalar, Shape, Texture, TextureOp, TextureOperand, TypeKind};

pub fn texture_type(p: &mut Printer, msl: &Msl, texture: Texture) -> String {
    let shape = match texture.shape {
        _ if texture.access == Access::Feedback => return p.lacks_word("sampler feedback"),
        Shape::SubpassInput if texture.multisampled => return p.lacks_word("multisampled subpass inputs"),
        Shape::SubpassInput => return p.type_name(texture.texel),
        Shape::D1 | Shape::D3 if texture.depth => return p.lacks_word("depth textures of this shape"),
        shape => ["1d", "2d", "3d", "cube", "_buffer"][shape as usize],
    };
    let access = match texture.access {
        Access::Read if texture.multisampled || texture.shape == Shape::Buffer => ", access::read",
        Access::Read => "",
        _ if texture.multisampled => return p.lacks_word("writable multisampled textures"),
        Access::Write => ", access::write",
        _ => ", access::read_write",
    };
    let element = if texture.depth { Scalar::F32 } else { sampled_scalar(p.shape(texture.texel).0) };
    let (kind, element) = (if texture.depth { "depth" } else { "texture" }, p.vector_name(element, 1));
    let (multisampled, arrayed) =
        (if texture.multisampled { "_ms" } else { "" }, if texture.arrayed { "_array" } else { "" });
    let coherence = if msl.is_coherent(TypeKind::Texture(texture)) { ", memory_coherence_device" } else { "" };
    let name = format!("{kind}{shape}{multisampled}{arrayed}<{element}{access}{coherence}>");
    if !texture.combined {
        return name;
    }
    let define = |_: &mut Printer, name: &str| {
        format!("template <typename T>\nstruct {name} {{\n    T texture;\n    sampler state;\n}};")
    };
    format!("{}<{name}>", p.helper("Combined", Subject::Module, define))
}

pub fn print(p: &mut Printer, msl: &Msl, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    call.refuse(p, &[Status]);
    let (texture, mut handle) = (call.texture, p.value(call.inst.args[0]));
    let mut sampler = call.get(p, Sampler);
    if texture.shape == Shape::SubpassInput {
        return handle;
    }
    if texture.combined {
        sampler = Some(handle.clone().member("state"));
        handle = handle.member("texture");
    }
    if call.has(Compare) && !texture.depth {
        let depth = texture_type(p, msl, Texture { depth: true, combined: false, ..texture });
        handle = reinterpret(p, handle, &depth);
    }
    let is_filtered = matches!(call.op, TextureOp::Sample | TextureOp::Gather | TextureOp::LevelOfDetail);
    let (coordinate, layer) =
        call.coordinate_and_layer(p, if is_filtered { Scalar::F32 } else { Scalar::U32 }, Scalar::U32);
    let mut args = sampler.filter(|_| is_filtered).into_iter().chain([coordinate]).chain(layer).into_vec();
    args.push_all(call.get(p, Compare));
    let has_levels = texture.has_levels() && texture.shape != Shape::D1;
    let suffix = if call.has(Compare) { "_compare" } else { "" };
    let texel = match call.op {
        TextureOp::Sample => {
            if has_levels {
                sample_options(p, call, &mut args);
            }
            if matches!(texture.shape, Shape::D1 | Shape::Cube) {
                call.refuse(p, &[Offset]);
            }
            args.push_all(call.get(p, Offset));
            handle.method(&format!("sample{suffix}"), &args)
        }
        TextureOp::Gather => {
            let has_component = !texture.depth && !call.has(Compare);
            if let Some(constant) = call.missing_channel(p, texture.depth) {
                return constant;
            }
            let component =
                has_component.then(|| Expr::atom(format!("component::{}", &"xyzw"[call.component(p)..][..1])));
            let texels = call.gather_each(p, |_, offset| {
                let offset = offset.or((texture.shape != Shape::Cube).then(|| Expr::atom("int2(0)")));
                let args: Vec<Expr> = args.iter().cloned().chain(offset).chain(component.clone()).into_vec();
                handle.clone().method(&format!("gather{suffix}"), &args)
            });
            return call.narrow(p, texels);
        }
        TextureOp::Load => {
            args.push_all(call.get_as(p, if has_levels { Level } else { SampleIndex }, Scalar::U32));
            if msl.memory.writes_textures && matches!(texture.access, Access::ReadWrite | Access::RasterizerOrdered) {
                handle = fenced(p, handle);
            }
            handle.method("read", &args)
        }
        TextureOp::Store => {
            args.insert(0, call.wide_value(p));
            return handle.method("write", &args);
        }
        TextureOp::Size => {
            let level = Vec::from_iter(call.operand(Level).filter(|_| has_levels).map(|level| p.repeatable(level)));
            let sides = ["get_width", "get_height", "get_depth"].into_iter().take(call.size_dimensions() as usize);
            let mut parts: Vec<Expr> = sides.mapped(|side| handle.clone().method(side, &level));
            parts.push_all(texture.arrayed.then(|| handle.method("get_array_size", &[])));
            return Expr::call(&p.type_name(call.inst.ty), &parts);
        }
        TextureOp::LevelCount => {
            return if has_levels { handle.method("get_num_mip_levels", &[]) } else { Expr::atom("1u") };
        }
        TextureOp::SampleCount => return handle.method("get_num_samples", &[]),
        TextureOp::LevelOfDetail if has_levels => {
            return Expr::call(
                "float2",
                &["clamped", "unclamped"]
                    .map_each(|kind| handle.clone().method(&format!("calculate_{kind}_lod"), &args)),
            );
        }
        TextureOp::LevelOfDetail => return p.lacks("levels for this texture"),
        TextureOp::TexelPointer => return p.lacks("references to texels"),
    };
    if texture.depth || call.has(Compare) { call.spread(p, texel) } else { call.narrow(p, texel) }
}

/// Without a fence, a thread may not see its own write.
fn fenced(p: &mut Printer, texture: Expr) -> Expr {
    let define = |_: &mut Printer, name: &str| {
        format!("template <typename T>\nT {name}(T texture) {{\n    texture.fence();\n    return texture;\n}}")
    };
    texture.pass_to(&p.helper("fenced", Subject::Module, define))
}

fn sample_options(p: &mut Printer, call: &TextureCall, args: &mut Vec<Expr>) {
    use TextureOperand::*;
    if let (Some(x), Some(y)) = (call.get(p, GradientX), call.get(p, GradientY)) {
        args.push(Expr::call(&format!("gradient{}", ["", "2d", "3d", "cube"][call.texture.shape as usize]), &[x, y]));
    }
    for (operand, option) in [(Bias, "bias"), (Level, "level"), (MinLevel, "min_lod_clamp")] {
        args.push_all(call.get(p, operand).map(|value| value.pass_to(option)));
    }
}
