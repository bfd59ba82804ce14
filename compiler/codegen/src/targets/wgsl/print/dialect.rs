//! Where WGSL's types, declarations and operators depart from C's.

use super::textures::texture_type;
use super::{operations, wide_integers};
use crate::passes::memory::storage::FieldBytes;
use crate::print::functions::Local;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c, unary_as_c};
use crate::print::tree::Declaration;
use crate::print::{DerivedConstant, Dialect, Expr, Literal, Printer, Statement, Subject, Syntax};
use crate::targets::wgsl::is_wide;
use crate::usage::Usage;
use slang_ir::{
    BinaryOp, ConstId, Direction, Field, Function, Inst, Length, Param, Scalar, SpecConstant, SpecOp, Type, TypeKind,
    UnaryOp,
};
use std::cell::RefCell;

pub static RESERVED: Reserved = Reserved::new(&[include_str!("reserved.txt")], &["wide_"]);

pub static SYNTAX: Syntax = Syntax {
    nesting_limit: crate::targets::wgsl::NESTING_LIMIT,
    field_end: ",",
    struct_end: "}",
    references_are_pointers: true,
    must_use_results: true,
    has_continuing_blocks: true,
    cases_fall_through: false,
    wants_last_return: false,
    ..Syntax::like_c("WGSL", &RESERVED)
};

pub struct Wgsl<'a> {
    pub usage: &'a Usage,
    /// The variable that holds the outputs of the mesh shader being printed.
    pub mesh_output: RefCell<Expr>,
}

impl<'a> Wgsl<'a> {
    pub fn new(usage: &'a Usage) -> Self {
        Wgsl { usage, mesh_output: RefCell::new(Expr::DONE) }
    }
}

impl Dialect for Wgsl<'_> {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Scalar(Scalar::Bool) => "bool".to_owned(),
            TypeKind::Scalar(Scalar::I32) => "i32".to_owned(),
            TypeKind::Scalar(Scalar::U32) => "u32".to_owned(),
            TypeKind::Scalar(Scalar::F32) => "f32".to_owned(),
            TypeKind::Scalar(Scalar::F16) => "f16".to_owned(),
            TypeKind::Scalar(Scalar::F64) => "f64".to_owned(),
            TypeKind::Scalar(Scalar::I16) => "i16".to_owned(),
            TypeKind::Scalar(Scalar::U16) => "u16".to_owned(),
            TypeKind::Scalar(Scalar::I64 | Scalar::U64) => wide_integers::type_name(p).to_owned(),
            TypeKind::Scalar(scalar) => p.lacks_word(&format!("`{}`", scalar.name())),
            TypeKind::Vector(scalar, count) if is_wide(scalar) => {
                format!("array<{}, {count}>", p.vector_name(scalar, 1))
            }
            TypeKind::Vector(scalar, count) => format!("vec{count}<{}>", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => {
                format!("mat{rows}x{columns}<{}>", p.vector_name(element, 1))
            }
            TypeKind::Array(element, Length::Unbounded) => format!("array<{}>", p.type_name(element)),
            TypeKind::Array(element, Length::Fixed(count))
                if u64::from(p.module.layouts.storage.array_stride(p.module, element)) * u64::from(count)
                    >= 1 << 31 =>
            {
                p.lacks_word("arrays of 2 GiB or more")
            }
            TypeKind::Array(element, length @ Length::Fixed(_)) => {
                format!("array<{}, {}>", p.type_name(element), p.length(length))
            }
            TypeKind::Array(..) => p.lacks_word("arrays sized by a specialization constant, except `groupshared` ones"),
            TypeKind::Atomic(scalar) if scalar.bits() != 32 => {
                p.lacks_word(&format!("atomic operations on {}-bit numbers", scalar.bits()))
            }
            TypeKind::Atomic(scalar) if scalar.is_float() => p.lacks_word("atomic floats outside buffers"),
            TypeKind::Atomic(scalar) => format!("atomic<{}>", p.vector_name(scalar, 1)),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => if comparison { "sampler_comparison" } else { "sampler" }.to_owned(),
            TypeKind::DescriptorHandle(_) => "vec2<u32>".to_owned(),
            TypeKind::AccelerationStructure => "acceleration_structure".to_owned(),
            TypeKind::RayQuery { .. } => "ray_query".to_owned(),
            TypeKind::Cooperative(slang_ir::Cooperative::Matrix(matrix)) => super::cooperative::type_name(p, matrix),
            TypeKind::Pointer(_) => p.lacks_word("pointers that are values"),
            TypeKind::String => p.lacks_word("strings"),
            _ => p.lacks_word("counterpart of this type"),
        }
    }

    fn declarator(&self, p: &mut Printer, ty: Type, name: &str) -> String {
        [name, ": ", &p.type_name(ty)].concat()
    }

    fn field(&self, p: &mut Printer, field: &Field, name: &str, bytes: &mut FieldBytes) -> String {
        let declarator = p.declarator(field.ty, name);
        match std::mem::take(&mut bytes.after) {
            0 => declarator,
            padding => format!("@size({}) {declarator}", bytes.size + padding),
        }
    }

    fn padding(&self, _: &mut Printer, name: &str, _: u32, room: u32) -> (String, u32) {
        (format!("@size({room}) {name}: u32"), room)
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        if is_wide(p.shape(constant.ty).0) {
            p.lacks("64-bit integers as specialization constants");
        }
        if p.module.constants.as_float(constant.default).is_some_and(|value| !value.is_finite()) {
            p.blame(constant.span);
            p.lacks("infinite default for a specialization constant");
        }
        format!("@id({}) override {} = {default};", constant.id, p.declarator(constant.ty, name))
    }

    fn derived_constant(&self, p: &mut Printer, constant: DerivedConstant) -> (String, Expr) {
        let DerivedConstant { name, ty, value, .. } = constant;
        (format!("override {} = {value};", p.declarator(ty, name)), Expr::atom(name))
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if param.direction == Direction::In || !p.is_reference(param.ty) {
            return p.declarator(param.ty, name);
        }
        format!("{name}: ptr<function, {}>", p.type_name(p.module.types.pointee(param.ty)))
    }

    fn signature(&self, p: &mut Printer, function: &Function, name: &str, params: &str) -> String {
        match function.result {
            Type::VOID => format!("fn {name}({params})"),
            result => format!("fn {name}({params}) -> {}", p.type_name(result)),
        }
    }

    fn declare_local(&self, p: &mut Printer, local: Local) {
        let declarator = match local.value {
            Some(_) => [if local.is_mutable { "var " } else { "let " }, local.name].concat(),
            None => ["var ", &p.declarator(local.ty, local.name)].concat(),
        };
        p.emit(Statement::Declare(Declaration { declarator, name: local.place, value: local.value }));
    }

    fn literal(&self, p: &mut Printer, literal: Literal) -> Expr {
        match literal.scalar {
            Scalar::I32 => literal.with_suffix("i"),
            Scalar::U32 => literal.with_suffix("u"),
            // The shortest digits of the largest float lie beyond it, which Tint refuses. WESL misreads it in hexadecimal.
            Scalar::F32 if let Some(is_negative) = literal.sign_if_largest_float() => {
                Expr::number(format!("{}3.4028234e38f", if is_negative { "-" } else { "" }), is_negative)
            }
            Scalar::F32 => literal.with_suffix("f"),
            Scalar::F16 => literal.with_suffix("h"),
            Scalar::F64 => literal.with_suffix("lf"),
            Scalar::I16 => literal.converted_to("i16"),
            Scalar::U16 => literal.converted_to("u16"),
            Scalar::I64 | Scalar::U64 => wide_integers::literal(p, literal.bits()),
            scalar => Expr::atom(p.vector_name(scalar, 1)),
        }
    }

    // A constant expression may not be infinite, but a function's result may.
    fn float_from_bits(&self, p: &mut Printer, bits: Expr) -> Expr {
        let define =
            |_: &mut Printer, name: &str| format!("fn {name}(bits: u32) -> f32 {{\n    return bitcast<f32>(bits);\n}}");
        bits.pass_to(&p.helper("float_from_bits", Subject::Module, define))
    }

    fn zero(&self, p: &mut Printer, ty: Type) -> Expr {
        Expr::call(&p.type_name(ty), &[])
    }

    fn emulates(&self, scalar: Scalar) -> bool {
        is_wide(scalar)
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        if p.casts_pointer(inst) {
            return Some(p.lacks("pointers that are values"));
        }
        (super::cooperative::operation(p, inst).or_else(|| wide_integers::operation(p, inst)))
            .or_else(|| operations::print(p, self, inst))
    }

    fn constant_operation(&self, p: &mut Printer, op: SpecOp, operands: &[ConstId], ty: Type) -> Option<Expr> {
        match op {
            _ if is_wide(p.shape(ty).0) => Some(p.lacks("64-bit specialization constants")),
            SpecOp::Binary(op) => operations::total_override_operation(p, op, operands[0], operands[1]),
            SpecOp::Unary(_) | SpecOp::Select | SpecOp::Convert => None,
        }
    }

    fn convert(&self, p: &mut Printer, value: Expr, (from, count): Shape, to: Scalar) -> Expr {
        if is_wide(from) || is_wide(to) {
            return wide_integers::convert(p, value, from, to);
        }
        // naga extends by the sign of the result, not by that of the operand.
        let value = match (from, to) {
            (Scalar::U16, Scalar::I32) => value.pass_to(&p.vector_name(Scalar::U32, count)),
            (Scalar::I16, Scalar::U32) => value.pass_to(&p.vector_name(Scalar::I32, count)),
            _ => value,
        };
        value.pass_to(&p.vector_name(to, count))
    }

    fn unary(&self, p: &mut Printer, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
        match op {
            UnaryOp::Negate if shape.0.is_unsigned() => p.integer(shape.0, 0).binary(BinaryOp::Subtract, operand),
            _ => unary_as_c(p, op, operand, shape),
        }
    }

    fn binary(&self, p: &mut Printer, op: BinaryOp, [left, right]: [Expr; 2], shape: Shape) -> Expr {
        match (op, shape) {
            // `&&` and `||` take only scalars.
            (BinaryOp::And | BinaryOp::Or, (Scalar::Bool, 2..)) => left.binary(op, right),
            _ => binary_as_c(p, op, [left, right], shape),
        }
    }

    fn shift_count(&self, _: Scalar) -> Option<Scalar> {
        Some(Scalar::U32)
    }

    fn can_choose(&self, p: &mut Printer, ty: Type) -> bool {
        match p.module.types.kind(ty) {
            TypeKind::Scalar(_) | TypeKind::DescriptorHandle(_) => true,
            TypeKind::Vector(scalar, _) => !is_wide(scalar),
            _ => false,
        }
    }

    fn choose(&self, _: &mut Printer, condition: Expr, _: u32, [if_true, if_false]: [Expr; 2], _: Type) -> Expr {
        Expr::call("select", &[if_false, if_true, condition])
    }
}
