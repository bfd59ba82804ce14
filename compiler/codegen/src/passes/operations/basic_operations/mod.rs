//! Rewrites the operations that a text target has no syntax for in terms of those that it has.

mod atomics;
mod bit_casts;

pub use atomics::{FloatAtomic, emulate_atomic};

use crate::passes::memory::matrices::{ONLY_NATIVE_MATRICES, by_rows};
use crate::passes::{Context, Fact, Pass, Test};
use bit_casts::{bits_shape, regroup_bits};
use slang_base::lists::*;
use slang_ir::{
    Args, BinaryOp, Builder, Edit, Inst, InstId, Length, Op, Scalar, Shorthand, Type, TypeKind, UnaryOp, Value,
};

/// Each target runs it with rules of its own.
pub const CONTRACT: Pass = Pass::new("basic operations", |cx| run(cx, &OperationRules::COMMON))
    .needs(&[ONLY_NATIVE_MATRICES])
    .leaves(&[OPERATIONS_ARE_BASIC])
    .introduces(&[Shorthand::AtomicsOnBits]);

pub const OPERATIONS_ARE_BASIC: Fact = Fact {
    claim: "no arithmetic is done on `bool`s, no pointers are compared, and no matrix is converted or cast",
    test: Test::NoInstruction(|cx, function, inst| {
        let types = &cx.module.types;
        let operand = || types.scalar_of(cx.module.type_of(function, inst.args[0]));
        match inst.op {
            _ if types.as_cooperative_matrix(inst.ty).is_some() => false,
            Op::Binary(op) => operand().is_none_or(|scalar| scalar == Scalar::Bool && !is_logic(op)),
            Op::Unary(UnaryOp::Negate) => operand() == Some(Scalar::Bool),
            Op::Convert | Op::Bitcast => matches!(types.kind(inst.ty), TypeKind::Matrix { .. }),
            _ => false,
        }
    }),
};

/// How a target's operations differ from those that all have.
pub struct OperationRules {
    /// Whether its operators work on each element of a matrix. All can add and subtract them.
    pub has_matrix_arithmetic: bool,
    /// Whether its printer can cast between two `half`s and a word.
    pub casts_halves_to_words: bool,
    /// Whether an index out of bounds is a fault that it reports when the shader runs.
    pub checks_indices: bool,
    /// Whether an operation that gives a vector can be done only an element at a time.
    pub needs_scalars: fn(&Builder, &Inst) -> bool,
    /// What stands in for an operation that it alone lacks.
    pub replace: fn(&mut Builder, &OperationRules, &Inst) -> Option<Value>,
}

pub fn run(cx: &mut Context, rules: &OperationRules) {
    for id in cx.module.reachable() {
        cx.module.rewrite(id, |b, id| match b.inst(id).op {
            Op::Variable | Op::Load | Op::Store | Op::FieldPointer(_) | Op::Call(_) => Edit::Keep,
            Op::Element | Op::ElementPointer => {
                if !rules.checks_indices {
                    keep_within_bounds(b, id);
                }
                Edit::Keep
            }
            _ => rules.expand(b, &b.inst(id).clone()).map_or(Edit::Keep, Edit::Replace),
        });
    }
}

/// Whether every language has it for `bool`s.
fn is_logic(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::Equal | BinaryOp::NotEqual)
}

impl OperationRules {
    pub const COMMON: OperationRules = OperationRules {
        has_matrix_arithmetic: false,
        casts_halves_to_words: false,
        checks_indices: false,
        needs_scalars: |_, _| false,
        replace: |_, _, _| None,
    };

    /// As [`Builder::emit`], for an operation that may itself need rewriting.
    pub fn emit(&self, b: &mut Builder, op: Op, args: Vec<Value>, ty: Type) -> Value {
        let inst = Inst { op, args: Args::List(args), ty, name: None, span: b.draft.span };
        self.expand(b, &inst).unwrap_or_else(|| b.emit(op, &inst.args.clone(), ty))
    }

    /// `None` if the operation can stay.
    fn expand(&self, b: &mut Builder, inst: &Inst) -> Option<Value> {
        let args = &inst.args;
        let scalar = b.module.types.scalar_of(b.type_of(*args.first()?));
        if let Some(replacement) = (self.replace)(b, self, inst) {
            return Some(replacement);
        }
        match (inst.op, b.module.types.kind(inst.ty)) {
            (_, TypeKind::Cooperative(_)) => None,
            (Op::Binary(BinaryOp::Add | BinaryOp::Subtract), TypeKind::Matrix { .. }) => None,
            (Op::Unary(_) | Op::Binary(_) | Op::Splat, TypeKind::Matrix { .. }) => {
                (!self.has_matrix_arithmetic).then(|| by_rows(b, inst))
            }
            (Op::Convert | Op::Bitcast, TypeKind::Matrix { .. }) => Some(by_rows(b, inst)),
            (Op::Bitcast, TypeKind::Vector(_, count)) if bits_shape(b, b.type_of(args[0])).1 != count => {
                regroup_bits(b, self, args[0], inst.ty)
            }
            (_, TypeKind::Vector(..)) if (self.needs_scalars)(b, inst) => Some(self.by_elements(b, inst)),
            (Op::Bitcast, _) => regroup_bits(b, self, args[0], inst.ty),
            (Op::Splat, TypeKind::Array(..)) => Some(b.array_with(inst.ty, |_, _| args[0])),
            (Op::Binary(op), _) if scalar.is_none() => {
                let [left, right] =
                    [args[0], args[1]].map_each(|pointer| b.bitcast(pointer, Type::scalar(Scalar::U64)));
                Some(b.binary(op, left, right))
            }
            (Op::Binary(op), _) if is_logic(op) => None,
            (Op::Binary(_) | Op::Unary(UnaryOp::Negate), _) if scalar == Some(Scalar::Bool) => {
                Some(self.on_bools_as_numbers(b, inst))
            }
            _ => None,
        }
    }

    fn by_elements(&self, b: &mut Builder, inst: &Inst) -> Value {
        b.construct_with(inst.ty, |b, index, ty| match inst.op {
            Op::Splat => inst.args[0],
            Op::Swizzle(swizzle) => b.part(inst.args[0], u32::from(swizzle.elements[index as usize])),
            op => {
                let elements = inst.args.iter().mapped(|&arg| b.part(arg, index));
                self.emit(b, op, elements, ty)
            }
        })
    }

    fn on_bools_as_numbers(&self, b: &mut Builder, inst: &Inst) -> Value {
        let numbers: Vec<Value> = inst.args.iter().mapped(|&arg| b.convert(arg, Scalar::I32));
        let is_comparison = matches!(inst.op, Op::Binary(op) if op.is_comparison());
        let ty = if is_comparison { inst.ty } else { b.type_of(numbers[0]) };
        let result = self.emit(b, inst.op, numbers, ty);
        b.convert(result, Scalar::Bool)
    }
}

/// Compilers refuse a constant index out of bounds, even under a test that skips it, as unrolling can leave one.
fn keep_within_bounds(b: &mut Builder, id: InstId) {
    let &[whole, index @ Value::Const(constant)] = &b.inst(id).args[..] else { return };
    let whole = b.pointee_of(whole);
    // An index is printed as an `int`, and no array of unknown length is longer than those reach.
    let end = b.module.types.part_count(whole).map_or(i64::from(i32::MAX), i64::from);
    let depends_on_host = match (b.module.constants.as_int(constant), b.module.types.kind(whole)) {
        // It is never right, so any element will do.
        (Some(index), _) if !(0..end).contains(&index) => return b.inst_mut(id).args[1] = b.int(Scalar::I32, 0),
        (Some(index), TypeKind::Array(_, Length::Specialized(_))) => index > 0,
        (Some(_), _) => false,
        (None, _) => true,
    };
    if depends_on_host {
        let variable = b.variable_holding(index);
        b.inst_mut(id).args[1] = b.load(variable);
    }
}
