//! 64-bit integers, which WGSL lacks, as two words with the same bytes. A vector of them is an array.
//!
//! Operations on such vectors have been split into their elements.

use crate::print::{Expr, Printer, Subject};
use crate::targets::wgsl::is_wide;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Definition, Inst, Op, Scalar, UnaryOp};

static FUNCTIONS: &str = include_str!("wide_integers.wgsl");

/// Naming the type also brings in the functions that work on it.
pub fn type_name(p: &mut Printer) -> &'static str {
    p.include(FUNCTIONS);
    "wide"
}

pub fn literal(p: &mut Printer, bits: u64) -> Expr {
    let words = [bits as u32, (bits >> 32) as u32].map_each(|word| p.integer(Scalar::U32, word.into()));
    Expr::call(type_name(p), &words)
}

fn zero() -> Expr {
    Expr::call("wide", &[])
}

fn signedness(scalar: Scalar) -> Expr {
    Expr::atom(scalar.is_signed().to_string())
}

/// wgpu's own 64-bit integer, which only a shader with a `double` needs.
fn to_native(p: &mut Printer, words: Expr, scalar: Scalar) -> Expr {
    let body = "(words: vec2<u32>) -> u64 {\n    return u64(words.x) | (u64(words.y) << 32u);\n}";
    let bits = words.pass_to(&p.helper("join_words", Subject::Module, |_, name| format!("fn {name}{body}")));
    if scalar.is_signed() { bits.pass_to("i64") } else { bits }
}

fn from_native(p: &mut Printer, number: Expr) -> Expr {
    let body = "(bits: u64) -> vec2<u32> {\n    return vec2<u32>(u32(bits), u32(bits >> 32u));\n}";
    number.pass_to("u64").pass_to(&p.helper("split_words", Subject::Module, |_, name| format!("fn {name}{body}")))
}

/// Converts one number, where at least one of the types is wide.
pub fn convert(p: &mut Printer, value: Expr, from: Scalar, to: Scalar) -> Expr {
    p.include(FUNCTIONS);
    match (from, to) {
        _ if is_wide(from) && is_wide(to) => value,
        (_, Scalar::Bool) => value.binary(BinaryOp::NotEqual, zero()).pass_to("any"),
        (_, Scalar::F64) => to_native(p, value, from).pass_to("f64"),
        (Scalar::F64, _) => from_native(p, value.pass_to(if to.is_signed() { "i64" } else { "u64" })),
        _ if to.is_float() => p.convert(Expr::call("wide_to_float", &[value, signedness(from)]), (Scalar::F32, 1), to),
        _ if is_wide(from) => p.convert(value.member("x"), (Scalar::U32, 1), to),
        _ if from.is_float() => p.convert(value, (from, 1), Scalar::F32).pass_to("wide_from_float"),
        _ if from.is_signed() => p.convert(value, (from, 1), Scalar::I32).pass_to("wide_from_int"),
        _ => Expr::call("wide", &[p.convert(value, (from, 1), Scalar::U32), Expr::atom("0u")]),
    }
}

/// `None` for an operation that has no wide operand or result, or that is written as for any vector.
pub fn operation(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let (&first, to) = (inst.args.first()?, p.shape(inst.ty).0);
    let from = p.shape(p.module.types.pointee(p.type_of(first))).0;
    if !is_wide(from) && !is_wide(to) {
        return None;
    }
    Some(match inst.op {
        Op::Convert => {
            let value = p.value(first);
            convert(p, value, from, to)
        }
        Op::Bitcast if is_wide(from) == is_wide(to) => p.value(first),
        Op::Bitcast if to == Scalar::F64 => {
            let words = p.value(first);
            to_native(p, words, Scalar::U64).pass_to("bitcast<f64>")
        }
        Op::Bitcast if from == Scalar::F64 => {
            let bits = p.value(first).pass_to("bitcast<u64>");
            from_native(p, bits)
        }
        Op::Element | Op::ElementPointer => p.value(first).index(&p.value_as(inst.args[1], Scalar::U32)),
        Op::Unary(UnaryOp::Negate) => Expr::call("wide_subtract", &[zero(), p.value(first)]),
        Op::Binary(op) => {
            let left = p.value(first);
            let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
            let right = if is_shift { p.value_as(inst.args[1], Scalar::U32) } else { p.value(inst.args[1]) };
            p.include(FUNCTIONS);
            binary(op, left, right, signedness(from))
        }
        Op::Atomic(_) => p.lacks("atomic operations on 64-bit integers"),
        Op::Call(callee) if matches!(p.module.functions[callee].definition, Definition::Intrinsic(_)) => {
            p.lacks(&format!("`{}` for 64-bit integers", p.module.functions[callee].name))
        }
        _ => return None,
    })
}

fn binary(op: BinaryOp, left: Expr, right: Expr, is_signed: Expr) -> Expr {
    use BinaryOp::*;
    match op {
        Add => Expr::call("wide_add", &[left, right]),
        Subtract => Expr::call("wide_subtract", &[left, right]),
        Multiply => Expr::call("wide_multiply", &[left, right]),
        Divide => Expr::call("wide_divide", &[left, right, is_signed]).member("xy"),
        Remainder => Expr::call("wide_divide", &[left, right, is_signed]).member("zw"),
        And | Or | Xor => left.binary(op, right),
        ShiftLeft => Expr::call("wide_shift_left", &[left, right]),
        ShiftRight => Expr::call("wide_shift_right", &[left, right, is_signed]),
        Equal => left.binary(Equal, right).pass_to("all"),
        NotEqual => left.binary(NotEqual, right).pass_to("any"),
        Less => Expr::call("wide_less", &[left, right, is_signed]),
        Greater => Expr::call("wide_less", &[right, left, is_signed]),
        LessEqual => binary(Greater, left, right, is_signed).logical_not(),
        GreaterEqual => binary(Less, left, right, is_signed).logical_not(),
    }
}
