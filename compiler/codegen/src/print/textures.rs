//! The operands of a texture operation, in the pieces that targets ask for.

use super::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{
    BinaryOp, ConstKind, Inst, Op, Scalar, Shape, Texture, TextureOp, TextureOperand, TextureOperands, TypeKind, Value,
};

pub struct TextureCall<'i> {
    pub op: TextureOp,
    pub texture: Texture,
    pub inst: &'i Inst,
    operands: TextureOperands,
}

impl<'i> TextureCall<'i> {
    pub fn of(p: &mut Printer, inst: &'i Inst) -> Option<TextureCall<'i>> {
        let Op::Texture(op, operands) = inst.op else { return None };
        let TypeKind::Texture(texture) = p.kind_of(inst.args[0]) else { return None };
        let is_variable = |offset| !matches!(offset, Value::Const(_));
        if op == TextureOp::Sample
            && !p.syntax.has_variable_sample_offsets
            && operands.get(TextureOperand::Offset, &inst.args).is_some_and(is_variable)
        {
            p.lacks("sampling with an offset that is not a constant");
        }
        Some(TextureCall { op, texture, inst, operands })
    }

    pub fn has(&self, operand: TextureOperand) -> bool {
        self.operands.has(operand)
    }

    pub fn operand(&self, operand: TextureOperand) -> Option<Value> {
        self.operands.get(operand, &self.inst.args)
    }

    pub fn get(&self, p: &mut Printer, operand: TextureOperand) -> Option<Expr> {
        self.operand(operand).map(|value| p.value(value))
    }

    pub fn get_as(&self, p: &mut Printer, operand: TextureOperand, scalar: Scalar) -> Option<Expr> {
        self.operand(operand).map(|value| p.value_as(value, scalar))
    }

    /// The channel that a gather reads.
    pub fn component(&self, p: &Printer) -> usize {
        self.operand(TextureOperand::Component).and_then(|value| p.as_int(value)).unwrap_or(0) as usize & 3
    }

    pub fn is_level_zero(&self, p: &Printer) -> bool {
        let constants = &p.module.constants;
        matches!(self.operand(TextureOperand::Level), Some(Value::Const(level))
            if constants.as_float(level) == Some(0.0) || constants.as_int(level) == Some(0))
    }

    /// How many elements a coordinate has, without the layer.
    pub fn dimensions(&self) -> u32 {
        match self.texture.shape {
            Shape::D1 | Shape::Buffer => 1,
            Shape::D2 | Shape::SubpassInput => 2,
            Shape::D3 | Shape::Cube => 3,
        }
    }

    /// How many elements a size has, without the layers.
    pub fn size_dimensions(&self) -> u32 {
        if self.texture.shape == Shape::Cube { 2 } else { self.dimensions() }
    }

    /// The coordinate as `scalar`s, and apart from it the layer as an `index`. A load's offset is added.
    pub fn coordinate_and_layer(&self, p: &mut Printer, scalar: Scalar, index: Scalar) -> (Expr, Option<Expr>) {
        let Some(value) = self.operand(TextureOperand::Coordinate) else { return (Expr::DONE, None) };
        let ((from, length), dimensions) = (p.shape_of(value), self.dimensions());
        let whole = if length > dimensions { p.repeatable(value) } else { p.value(value) };
        let layer = (length > dimensions).then(|| {
            let layer = whole.clone().slice(dimensions, 1, length);
            p.convert(if from.is_float() { layer.pass_to("round") } else { layer }, (from, 1), index)
        });
        let mut coordinate = whole.slice(0, dimensions, length);
        if self.op == TextureOp::Load
            && let Some(offset) = self.get_as(p, TextureOperand::Offset, from)
        {
            coordinate = coordinate.binary(BinaryOp::Add, offset);
        }
        (p.convert(coordinate, (from, dimensions), scalar), layer)
    }

    /// What a gather gives for the channels that a depth texture lacks, if it asks for one.
    pub fn missing_channel(&self, p: &mut Printer, is_depth: bool) -> Option<Expr> {
        let component = self.component(p);
        if component == 0 || !is_depth && !self.has(TextureOperand::Compare) {
            return None;
        }
        if self.has(TextureOperand::Compare) {
            return Some(p.lacks("comparison with any channel but the first"));
        }
        let value = p.integer(p.shape(self.inst.ty).0, i64::from(component == 3));
        Some(p.splat(value, self.inst.ty))
    }

    /// A gather's four offsets. Constants are printed as literals, which is how targets know them for constants.
    pub fn offsets(&self, p: &mut Printer) -> Option<Vec<Expr>> {
        let offsets = self.operand(TextureOperand::Offsets)?;
        if let Value::Const(constant) = offsets
            && let ConstKind::Composite(parts) = &p.module.constants[constant].kind
        {
            return Some(parts.iter().mapped(|&part| p.constant(part)));
        }
        let array = p.repeatable(offsets);
        Some((0..4).mapped(|index| array.clone().index(&Expr::count(index))))
    }

    /// A gather with four offsets, as four gathers that each give the texel at their own.
    pub fn gather_each(&self, p: &mut Printer, mut gather: impl FnMut(&mut Printer, Option<Expr>) -> Expr) -> Expr {
        let Some(offsets) = self.offsets(p) else {
            let offset = self.get(p, TextureOperand::Offset);
            return gather(p, offset);
        };
        let texels: Vec<Expr> = offsets.into_iter().mapped(|offset| gather(p, Some(offset)).member("w"));
        let scalar = p.shape(self.inst.ty).0;
        Expr::call(&p.vector_name(sampled_scalar(scalar), 4), &texels)
    }

    /// From the four 32-bit channels that the target gives, to the operation's own type.
    pub fn narrow(&self, p: &mut Printer, channels: Expr) -> Expr {
        let (scalar, count) = p.shape(self.inst.ty);
        p.convert(channels.slice(0, count, 4), (sampled_scalar(scalar), count), scalar)
    }

    /// From a depth texture's one `float` to the operation's own type.
    pub fn spread(&self, p: &mut Printer, depth: Expr) -> Expr {
        let (scalar, count) = p.shape(self.inst.ty);
        let depth = p.convert(depth, (Scalar::F32, 1), scalar);
        if count == 1 { depth } else { p.splat(depth, self.inst.ty) }
    }

    /// The texel to store, as four 32-bit channels.
    pub fn wide_value(&self, p: &mut Printer) -> Expr {
        let Some(value) = self.operand(TextureOperand::Value) else { return Expr::DONE };
        let (scalar, count) = p.shape_of(value);
        let scalar = sampled_scalar(scalar);
        let mut parts = vec![p.value_as(value, scalar)];
        parts.push_all((count..4).map(|_| p.integer(scalar, 0)));
        if count == 4 { parts.remove(0) } else { Expr::call(&p.vector_name(scalar, 4), &parts) }
    }

    /// Reports the operands among these that the operation has.
    pub fn refuse(&self, p: &mut Printer, operands: &[TextureOperand]) {
        for &operand in operands.iter().filter(|&&operand| self.has(operand)) {
            p.lacks(match operand {
                TextureOperand::Status => "residency status for textures",
                TextureOperand::MinLevel => "clamp on the level of detail",
                TextureOperand::Bias => "bias for this kind of sample",
                TextureOperand::GradientX => "gradients for this kind of sample",
                TextureOperand::Level => "choice of level for this kind of sample",
                _ => "such operand for this kind of sample",
            });
        }
    }
}

/// The element that hardware gives for a texture of `scalar`s.
pub fn sampled_scalar(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::I64 | Scalar::U64 => scalar,
        _ if scalar.is_float() => Scalar::F32,
        _ if scalar.is_signed() => Scalar::I32,
        _ => Scalar::U32,
    }
}
