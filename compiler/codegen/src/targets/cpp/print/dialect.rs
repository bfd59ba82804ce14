//! Where the CPU target's types, declarations and operators depart from C's. The runtime defines most of them.

use super::{operations, specialization};
use crate::print::functions::Local;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c, unary_as_c};
use crate::print::tree::Declaration;
use crate::print::{DerivedConstant, Dialect, Expr, Literal, Printer, Statement, Syntax};
use crate::targets::like_cpp::{KEYWORDS, braced_aggregate, value_initialized};
use slang_ir::{AddressSpace, BinaryOp, Direction, Inst, Length, Param, Scalar, SpecConstant, Type, TypeKind, UnaryOp};
use std::cell::Cell;

static RESERVED: Reserved =
    Reserved::with_pattern(&[KEYWORDS, include_str!("reserved.txt")], &["SLANG_"], may_be_macro);

/// Each system's headers have hundreds of their own, in capitals or with a prefix in capitals.
fn may_be_macro(name: &str) -> bool {
    let first_word = name.split('_').next().unwrap_or(name);
    name.len() > 1 && !first_word.contains(char::is_lowercase) && !name.ends_with('_')
}

pub static SYNTAX: Syntax = Syntax {
    // Signed arithmetic must go through the runtime, where it wraps.
    has_compound_assignment: false,
    promotes_narrow_integers: true,
    has_variable_sample_offsets: true,
    ..Syntax::like_c("the CPU target", &RESERVED)
};

#[derive(Default)]
pub struct Cpp {
    /// The part of the runtime that samples is long, so it is left out unless it is needed.
    pub has_textures: Cell<bool>,
    /// How many places there are so far at which invocations wait for each other.
    pub meeting_points: Cell<u32>,
}

/// The runtime's function for an operator that C++ leaves undefined for some operands.
fn defined_binary(op: BinaryOp, scalar: Scalar) -> Option<&'static str> {
    let wraps = scalar.is_float() || matches!(scalar, Scalar::U32 | Scalar::U64);
    Some(match op {
        BinaryOp::Add if !wraps => "add",
        BinaryOp::Subtract if !wraps => "sub",
        BinaryOp::Multiply if !wraps => "mul",
        BinaryOp::Divide if !scalar.is_float() => "div",
        BinaryOp::Remainder => "rem",
        BinaryOp::ShiftLeft => "shl",
        BinaryOp::ShiftRight => "shr",
        _ => return None,
    })
}

impl Dialect for Cpp {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar.name().to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", scalar.name()),
            TypeKind::Array(element, Length::Unbounded) => {
                let template = if p.module.types.holds_resource(element) { "Heap" } else { "Tail" };
                format!("{template}<{}>", p.type_name(element))
            }
            TypeKind::Array(element, length) => specialization::array_name(p, element, length),
            TypeKind::Buffer(_) => format!("Buffer<{}>", p.pointee_name(kind)),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => format!("{}*", p.pointee_name(kind)),
            TypeKind::Texture(texture) if texture.multisampled || texture.shape == slang_ir::Shape::SubpassInput => {
                p.lacks_word("multisampled textures or subpass inputs")
            }
            TypeKind::Texture(_) => {
                self.has_textures.set(true);
                "Texture".to_owned()
            }
            TypeKind::Sampler { .. } => "Sampler".to_owned(),
            TypeKind::DescriptorHandle(_) => "uint2".to_owned(),
            TypeKind::AccelerationStructure | TypeKind::RayQuery { .. } => p.lacks_word("ray tracing"),
            _ => p.lacks_word("counterpart of this type"),
        }
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, _: Expr) -> String {
        format!("thread_local {} {name};", p.type_name(constant.ty))
    }

    /// Each call sets the constants anew. What is made from them is kept until a call sets them again.
    fn derived_constant(&self, p: &mut Printer, constant: DerivedConstant) -> (String, Expr) {
        let DerivedConstant { name, ty, value, .. } = constant;
        let type_name = p.type_name(ty);
        let body =
            format!("static thread_local KeptConstant<{type_name}> kept; return kept.get([] {{ return {value}; }});");
        (format!("{type_name} {name}() {{ {body} }}"), Expr::call(name, &[]))
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declarator(param.ty, name);
        }
        let qualifier = if param.direction == Direction::ConstRef { " const" } else { "" };
        format!("{}{qualifier}& {name}", p.type_name(p.module.types.pointee(param.ty)))
    }

    /// Reading a variable that nothing has set is undefined in C++, so each starts as zero.
    fn declare_local(&self, p: &mut Printer, local: Local) {
        if local.value.is_some() {
            return p.declare_local_as_c(local);
        }
        let declarator = p.declarator(local.ty, local.name) + "{}";
        p.emit(Statement::Declare(Declaration { declarator, name: local.place, value: None }));
    }

    fn literal(&self, _: &mut Printer, literal: Literal) -> Expr {
        match literal.scalar {
            Scalar::I32 | Scalar::F64 => literal.with_suffix(""),
            Scalar::U32 => literal.with_suffix("u"),
            Scalar::F32 => literal.with_suffix("f"),
            Scalar::U64 => literal.with_suffix("u").pass_to(Scalar::U64.name()),
            scalar => literal.converted_to(scalar.name()),
        }
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("bit_cast<float>")
    }

    fn zero(&self, p: &mut Printer, ty: Type) -> Expr {
        value_initialized(p, ty)
    }

    fn aggregate(&self, p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
        braced_aggregate(p, ty, parts)
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, self, inst)
    }

    fn unary(&self, p: &mut Printer, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
        match op {
            UnaryOp::Negate if shape.0.is_integer() => operand.pass_to("neg"),
            _ => unary_as_c(p, op, operand, shape),
        }
    }

    fn binary(&self, p: &mut Printer, op: BinaryOp, operands: [Expr; 2], shape: Shape) -> Expr {
        match defined_binary(op, shape.0) {
            Some(function) => Expr::call(function, &operands),
            None => binary_as_c(p, op, operands, shape),
        }
    }

    fn shift_count(&self, _: Scalar) -> Option<Scalar> {
        None
    }
}
