//! HLSL's texture types, and the operations on them.

use super::dialect::access_prefix;
use crate::print::textures::TextureCall;
use crate::print::{Expr, Printer};
use crate::usage::named_format;
use slang_base::lists::*;
use slang_base::{Encoding, ImageFormat};
use slang_ir::{Access, Scalar, Shape, Texture, TextureOp, TextureOperand, TypeKind};

pub fn texture_type(p: &mut Printer, texture: Texture) -> String {
    let shape = match texture.shape {
        Shape::D1 => "Texture1D",
        Shape::D2 => "Texture2D",
        Shape::D3 => "Texture3D",
        Shape::Cube => "TextureCube",
        Shape::Buffer => "Buffer",
        Shape::SubpassInput => "SubpassInput",
    };
    let (multisampled, arrayed) =
        (if texture.multisampled { "MS" } else { "" }, if texture.arrayed { "Array" } else { "" });
    let texel = match p.module.types.kind(texture.texel) {
        TypeKind::Struct(id) => p.module.types.structs[id].name.to_string(),
        _ => p.type_name(texture.texel),
    };
    let is_typed_view = texture.access != Access::Read && texture.shape != Shape::SubpassInput;
    let normalized = match named_format(texture).filter(|_| is_typed_view).map(ImageFormat::encoding) {
        Some(Encoding::Snorm) => "snorm ",
        Some(Encoding::Unorm) => "unorm ",
        Some(Encoding::Float | Encoding::Sint | Encoding::Uint) | None => "",
    };
    format!("{}{shape}{multisampled}{arrayed}<{normalized}{texel}>", access_prefix(texture.access))
}

pub fn print(p: &mut Printer, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    let (texture, handle) = (call.texture, p.value(call.inst.args[0]));
    let operands = |p: &mut Printer, wanted: &[TextureOperand]| -> Vec<Expr> {
        wanted.iter().filter_mapped(|&operand| call.get(p, operand))
    };
    match call.op {
        TextureOp::Sample => {
            let is_zero = call.has(Compare) && call.is_level_zero(p);
            let words = [(Compare, "Cmp"), (Bias, "Bias"), (Level, "Level"), (GradientX, "Grad")];
            let name: String = words.iter().filter(|word| call.has(word.0)).mapped(|word| word.1).concat();
            let mut args = operands(p, &[Sampler, Coordinate, Compare, Bias, GradientX, GradientY]);
            args.push_all(call.get(p, Level).filter(|_| !is_zero));
            args.push_all(call.get(p, Offset).filter(|_| texture.shape != Shape::Cube));
            args.extend(operands(p, &[MinLevel, Status]));
            handle.method(&format!("Sample{name}{}", if is_zero { "Zero" } else { "" }), &args)
        }
        TextureOp::Gather => {
            let mut args = operands(p, &[Sampler, Coordinate, Compare, Offset]);
            args.extend(call.offsets(p).unwrap_or_default());
            args.push_all(call.get(p, Status));
            let channel = ["Red", "Green", "Blue", "Alpha"][call.component(p)];
            handle.method(&format!("Gather{}{channel}", if call.has(Compare) { "Cmp" } else { "" }), &args)
        }
        TextureOp::Load if texture.shape == Shape::SubpassInput => {
            handle.method("SubpassLoad", &operands(p, &[SampleIndex]))
        }
        TextureOp::Load => {
            let mut args = Vec::from_iter(call.get_as(p, Coordinate, Scalar::I32));
            if texture.has_levels() {
                args.push(call.get(p, Level).unwrap_or(Expr::atom("0")));
                args = vec![Expr::call(&format!("int{}", call.dimensions() + u32::from(texture.arrayed) + 1), &args)];
            }
            args.extend(operands(p, &[SampleIndex, Offset, Status]));
            handle.method("Load", &args)
        }
        TextureOp::Store | TextureOp::TexelPointer => {
            let mut texel = handle;
            if let Some(index) = call.get(p, SampleIndex) {
                texel = texel.member("sample").index(&index);
            }
            if let Some(coordinate) = call.get_as(p, Coordinate, Scalar::U32) {
                texel = texel.index(&coordinate);
            }
            match call.get(p, Value) {
                Some(value) => texel.assign(value),
                None => texel,
            }
        }
        TextureOp::Size | TextureOp::LevelCount | TextureOp::SampleCount => dimensions(p, call, handle),
        TextureOp::LevelOfDetail
            if texture.shape == Shape::D3
                && call.operand(Sampler).is_some_and(|it| p.kind_of(it) == TypeKind::Sampler { comparison: true }) =>
        {
            p.lacks("level of detail of a 3D texture under a comparison sampler")
        }
        TextureOp::LevelOfDetail => {
            let args: Vec<Expr> =
                [Sampler, Coordinate].iter().filter_mapped(|&it| Some(p.repeatable(call.operand(it)?)));
            Expr::call(
                "float2",
                &["", "Unclamped"]
                    .map_each(|kind| handle.clone().method(&format!("CalculateLevelOfDetail{kind}"), &args)),
            )
        }
    }
}

fn dimensions(p: &mut Printer, call: &TextureCall, handle: Expr) -> Expr {
    let texture = call.texture;
    let has_levels = texture.has_levels();
    if call.op == TextureOp::LevelCount && !has_levels {
        return Expr::atom("1u");
    }
    let length = call.size_dimensions() + u32::from(texture.arrayed);
    let all = p.scratch("uint4", None);
    let mut args = Vec::from_iter(has_levels.then(|| call.get(p, TextureOperand::Level).unwrap_or(Expr::atom("0u"))));
    args.push_all(
        (0..length + u32::from(has_levels || texture.multisampled)).map(|index| all.clone().slice(index, 1, 4)),
    );
    p.evaluate(handle.method("GetDimensions", &args));
    if call.op == TextureOp::Size { all.slice(0, length, 4) } else { all.slice(length, 1, 4) }
}
