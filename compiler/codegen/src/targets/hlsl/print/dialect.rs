//! Where HLSL's types, declarations and operators depart from C's.

use super::entry_points::{declared_type, qualifiers, semantic};
use super::operations;
use super::textures::texture_type;
use crate::passes::memory::storage::FieldBytes;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c, choose_as_c};
use crate::print::{Dialect, Expr, Literal, Printer, Subject, Syntax};
use slang_base::lists::*;
use slang_ir::{
    Access, BinaryOp, Buffer, BufferKind, ConstId, Direction, Field, Function, Hint, Inst, Length, Param,
    PayloadAccess, Scalar, SpecConstant, SpecOp, Struct, Type, TypeKind,
};

pub static RESERVED: Reserved = Reserved::new(
    &[include_str!("reserved.txt")],
    &["RAY_FLAG_", "RAYQUERY_FLAG_", "COMMITTED_", "CANDIDATE_", "HIT_KIND_", "SLANG_CONSTANT_"],
);

pub static SYNTAX: Syntax =
    Syntax { constant_prefix: "static const", precise_prefix: "precise ", ..Syntax::like_c("HLSL", &RESERVED) };

/// The library's structs that HLSL has under the same names.
const BUILTIN_STRUCTS: [&str; 2] = ["RayDesc", "BuiltInTriangleIntersectionAttributes"];

/// DXC unrolls a loop over an array as short as this unasked.
const MAX_UNROLLED_LENGTH: u32 = 64;

pub struct Hlsl;

pub fn access_prefix(access: Access) -> &'static str {
    match access {
        Access::Read => "",
        Access::ReadWrite | Access::Write => "RW",
        Access::RasterizerOrdered => "RasterizerOrdered",
        Access::Feedback => "Feedback",
    }
}

pub fn payload_qualifiers(access: PayloadAccess) -> String {
    let list = |flags: [bool; 4]| {
        PayloadAccess::PARTIES.into_iter().zip(flags).filter_mapped(|(name, has)| has.then_some(name))
    };
    format!(" : read({}) : write({})", list(access.reads).join(", "), list(access.writes).join(", "))
}

fn buffer_type(p: &mut Printer, buffer: Buffer) -> String {
    let prefix = access_prefix(buffer.access);
    if buffer.kind == BufferKind::ByteAddress {
        return format!("{prefix}ByteAddressBuffer");
    }
    let element = p.pointee_type(TypeKind::Buffer(buffer));
    let element = p.type_name(element);
    match buffer.kind {
        _ if buffer.kind.is_constant() => format!("ConstantBuffer<{element}>"),
        BufferKind::Texture => format!("TextureBuffer<{element}>"),
        BufferKind::Append => format!("AppendStructuredBuffer<{element}>"),
        BufferKind::Consume => format!("ConsumeStructuredBuffer<{element}>"),
        _ => format!("{prefix}StructuredBuffer<{element}>"),
    }
}

/// Makes an `int` literal an `int`.
///
/// No suffix does that, and DXC gives a bare literal whatever type is near, up to 64 bits. So one of the operands that
/// decide an operation's type must have a type of its own.
fn typed(value: Expr, scalar: Scalar) -> Expr {
    if scalar == Scalar::I32 && value.is_literal() { value.pass_to("int") } else { value }
}

impl Dialect for Hlsl {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) if scalar.bits() == 8 => p.lacks_word("8-bit integers"),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar.name().to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", p.vector_name(element, 1)),
            // Only a declaration can spell an array.
            TypeKind::Array(element, length) => {
                let element = p.type_name(element);
                let count = p.length(length);
                let define = |_: &mut Printer, name: &str| format!("typedef {element} {name}[{count}];");
                p.helper_named("array", Subject::Type(kind), &format!("{element}_array{count}"), define)
            }
            TypeKind::Buffer(buffer) => buffer_type(p, buffer),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => {
                if comparison { "SamplerComparisonState" } else { "SamplerState" }.to_owned()
            }
            TypeKind::AccelerationStructure => "RaytracingAccelerationStructure".to_owned(),
            TypeKind::DescriptorHandle(_) => "uint2".to_owned(),
            TypeKind::RayQuery { flags } => format!("RayQuery<{flags}>"),
            TypeKind::HitObject => "dx::HitObject".to_owned(),
            TypeKind::Stream { topology, vertex } => {
                format!("{}Stream<{}>", ["Point", "Line", "Triangle"][topology as usize], p.type_name(vertex))
            }
            TypeKind::Patch { output, element, count } => {
                format!("{}Patch<{}, {count}>", if output { "Output" } else { "Input" }, p.type_name(element))
            }
            TypeKind::Pointer(_) => p.lacks_word("pointers"),
            TypeKind::String => p.lacks_word("strings"),
            _ => p.lacks_word("values of this type"),
        }
    }

    fn builtin_struct(&self, definition: &Struct) -> Option<&'static str> {
        let name = definition.name.as_str();
        (definition.module.is_none() && BUILTIN_STRUCTS.contains(&name)).then_some(name)
    }

    fn declarator(&self, p: &mut Printer, ty: Type, name: &str) -> String {
        p.declarator_with_brackets(ty, name)
    }

    fn field(&self, p: &mut Printer, field: &Field, name: &str, _: &mut FieldBytes) -> String {
        if matches!(p.module.types.kind(field.ty), TypeKind::Array(_, Length::Unbounded)) {
            p.lacks("fields that are arrays with no length");
        }
        let declarator = p.declarator(declared_type(&field.annotations, field.ty), name);
        [qualifiers(&field.annotations), declarator, semantic(&field.annotations)].concat()
    }

    fn struct_attribute(&self, definition: &Struct) -> &'static str {
        if definition.annotations.is_ray_payload { "[raypayload] " } else { "" }
    }

    fn field_suffix(&self, definition: &Struct, field: &Field) -> String {
        let access = field.annotations.payload_access.filter(|_| definition.annotations.is_ray_payload);
        access.map(payload_qualifiers).unwrap_or_default()
    }

    /// HLSL has none, so a macro stands in for the host.
    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        let type_name = p.type_name(constant.ty);
        let id = format!("SLANG_CONSTANT_{}", constant.id);
        format!("#ifndef {id}\n#define {id} {default}\n#endif\nstatic const {type_name} {name} = {type_name}({id});")
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        let (direction, ty) = match param.direction {
            _ if !p.is_reference(param.ty) => ("", param.ty),
            Direction::ConstRef => ("", p.module.types.pointee(param.ty)),
            Direction::Out => ("out ", p.module.types.pointee(param.ty)),
            _ => ("inout ", p.module.types.pointee(param.ty)),
        };
        format!("{direction}{}{}", p.declarator(ty, name), semantic(&param.annotations))
    }

    fn signature(&self, p: &mut Printer, function: &Function, name: &str, params: &str) -> String {
        format!("{} {name}({params}){}", p.type_name(function.result), semantic(&function.annotations))
    }

    /// Once it has unrolled a loop, DXC refuses even a guarded read of an element that nothing has written.
    fn initial_value(&self, p: &mut Printer, variable: &Inst) -> Option<Expr> {
        let types = &p.module.types;
        let ty = types.pointee(variable.ty);
        let is_short_array = matches!(types.kind(ty), TypeKind::Array(_, Length::Fixed(..=MAX_UNROLLED_LENGTH)));
        (variable.name.is_none() && is_short_array && !types.holds_resource(ty)).then(|| p.zero(ty))
    }

    fn hint(&self, _: &mut Printer, hint: Hint) -> &'static str {
        match hint {
            Hint::None => "",
            Hint::Flatten => "[flatten] ",
            Hint::Branch => "[branch] ",
            Hint::Unroll | Hint::ForceUnroll => "[unroll] ",
            Hint::DontUnroll => "[loop] ",
        }
    }

    fn literal(&self, p: &mut Printer, literal: Literal) -> Expr {
        match literal.scalar {
            Scalar::I32 => literal.with_suffix(""),
            Scalar::U32 => literal.with_suffix("u"),
            Scalar::I64 => literal.with_suffix("ll"),
            Scalar::U64 => literal.with_suffix("ull"),
            Scalar::F16 => literal.with_suffix("h"),
            Scalar::F32 => literal.with_suffix("f"),
            Scalar::F64 => literal.with_suffix("l"),
            scalar => literal.converted_to(&p.vector_name(scalar, 1)),
        }
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("asfloat")
    }

    fn zero(&self, p: &mut Printer, ty: Type) -> Expr {
        Expr::count(0).cast(&p.type_name(ty))
    }

    fn aggregate(&self, _: &mut Printer, _: Type, parts: Vec<Expr>) -> Expr {
        Expr::initializer_list(parts)
    }

    fn aggregate_operand(&self, p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
        let list = p.aggregate(ty, parts);
        if p.is_in_function() { p.temporary(ty, Some(list)) } else { list }
    }

    fn splat(&self, p: &mut Printer, element: Expr, ty: Type) -> Expr {
        element.cast(&p.type_name(ty))
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, inst)
    }

    /// As at run time, a divisor of zero counts as 1.
    fn constant_operation(&self, p: &mut Printer, op: SpecOp, operands: &[ConstId], ty: Type) -> Option<Expr> {
        let (SpecOp::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder)), &[dividend, divisor]) = (op, operands)
        else {
            return None;
        };
        if p.module.constants.as_int(divisor).is_some_and(|known| known != 0) {
            return None;
        }
        let (dividend, divisor) = (p.constant(dividend), p.constant(divisor));
        let [zero, one] = [0, 1].map_each(|value| p.integer(p.shape(ty).0, value));
        Some(dividend.binary(op, divisor.clone().binary(BinaryOp::Equal, zero).ternary(one, divisor)))
    }

    fn convert(&self, p: &mut Printer, value: Expr, (_, count): Shape, to: Scalar) -> Expr {
        let name = p.vector_name(to, count);
        // On its way to SPIR-V, DXC merges nested constructors of vectors, and loses the inner one's conversion.
        if count > 1 { value.cast(&name) } else { value.pass_to(&name) }
    }

    fn binary(&self, p: &mut Printer, op: BinaryOp, [left, right]: [Expr; 2], shape: Shape) -> Expr {
        // A shift has the type of its left side alone.
        let left_decides = right.is_literal() || matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let left = if left_decides { typed(left, shape.0) } else { left };
        binary_as_c(p, op, [left, right], shape)
    }

    fn can_choose(&self, p: &mut Printer, ty: Type) -> bool {
        // `?:` takes no struct or array, and DXC crashes on a choice between matrices.
        matches!(p.module.types.kind(ty), TypeKind::Scalar(_) | TypeKind::Vector(..) | TypeKind::DescriptorHandle(_))
    }

    fn choose(&self, p: &mut Printer, condition: Expr, count: u32, [if_true, if_false]: [Expr; 2], ty: Type) -> Expr {
        let if_true = if if_false.is_literal() { typed(if_true, p.shape(ty).0) } else { if_true };
        choose_as_c(condition, count, [if_true, if_false])
    }

    fn intrinsic_argument(&self, p: &mut Printer, call: &Inst, position: usize) -> Expr {
        let value = p.value(call.args[position]);
        // The first argument picks the overload, unless another `int` that is no literal does.
        let is_typed_int = |&arg| p.type_of(arg) == Type::INT && p.as_int(arg).is_none();
        if position == 0 && !call.args.iter().any(is_typed_int) {
            typed(value, p.shape_of(call.args[0]).0)
        } else {
            value
        }
    }
}
