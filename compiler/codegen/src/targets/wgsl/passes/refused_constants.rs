//! Passes through a variable each constant that WGSL would refuse, though it takes the same value at run time.
//!
//! WGSL works out early whatever is made of constants alone, and what is made of `override`s when the pipeline is
//! created. It does so in branches that never run too, and there an overflow or a division by zero is an error.
//! Operations on integer `override`s are not here: they may size an array, so the printer makes them total instead.

use crate::passes::operations::basic_operations::OPERATIONS_ARE_BASIC;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{
    BinaryOp, ConstId, ConstKind, Edit, FuncId, Function, Initializer, Inst, InstId, MathFunction, Module, Op, Role,
    Scalar, Value,
};

/// It follows the passes that make operations, and none that folds constants may follow it.
pub const PASS: Pass =
    Pass::new("refused constants", run).needs(&[OPERATIONS_ARE_BASIC]).leaves(&[NO_REFUSED_CONSTANTS]);

/// It comes before the entry points take over the initialisers.
pub const INITIALIZERS: Pass = Pass::new("refused initializers", defer_initializers).leaves(&[INITIALIZERS_ARE_FINITE]);

const NO_REFUSED_CONSTANTS: Fact = Fact {
    claim: "nothing that WGSL works out early can fail",
    test: Test::NoFunction(|cx, function| !refused_arguments(&cx.module, function).is_empty()),
};

const INITIALIZERS_ARE_FINITE: Fact = Fact {
    claim: "no global is declared with an infinity or a NaN",
    test: Test::NoGlobal(|cx, id| starts_infinite(&cx.module, cx.module.globals[id].initializer)),
};

/// The largest wave, and so the bound of a constant lane.
const MAX_WAVE_SIZE: f64 = 128.0;

fn run(cx: &mut Context) {
    for id in cx.module.reachable() {
        let refused = refused_arguments(&cx.module, &cx.module.functions[id]);
        if !refused.is_empty() {
            delay(&mut cx.module, id, refused);
        }
    }
}

/// `refused` is in the order of the body.
fn delay(module: &mut Module, function: FuncId, refused: Vec<(InstId, usize)>) {
    let mut refused = refused.into_iter().peekable();
    module.rewrite(function, |b, id| {
        if let Some((_, position)) = refused.next_if(|next| next.0 == id) {
            let variable = b.variable_holding(b.inst(id).args[position]);
            b.inst_mut(id).args[position] = b.load(variable);
        }
        Edit::Keep
    });
}

/// An infinity or a wide constant is made by a function, which a declaration cannot call.
fn defer_initializers(cx: &mut Context) {
    let wide = super::wide_constants::find(&cx.module);
    for id in cx.module.globals.handles() {
        let initializer = cx.module.globals[id].initializer;
        let starts_wide = matches!(initializer, Initializer::Constant(value) if wide.contains(&value));
        if starts_wide || starts_infinite(&cx.module, initializer) {
            cx.module.defer_initializer(id);
        }
    }
}

fn starts_infinite(module: &Module, initializer: Initializer) -> bool {
    let Initializer::Constant(value) = initializer else { return false };
    let mut is_infinite = false;
    for_each_number(module, value, &mut |number| is_infinite |= number.is_some_and(|it| !it.is_finite()));
    is_infinite
}

/// Visits each scalar within a constant. It is `None` where only the pipeline knows it.
fn for_each_number(module: &Module, constant: ConstId, visit: &mut dyn FnMut(Option<f64>)) {
    match &module.constants[constant].kind {
        &ConstKind::Int(value) => visit(Some(value as f64)),
        &ConstKind::Float(bits) => visit(Some(f64::from_bits(bits))),
        ConstKind::Zero => visit(Some(0.0)),
        ConstKind::Composite(parts) => parts.iter().for_each(|&part| for_each_number(module, part, visit)),
        ConstKind::Spec(_) | ConstKind::SpecOp(..) | ConstKind::String(_) => visit(None),
    }
}

/// The instructions that could be refused, each with the argument to delay.
fn refused_arguments(module: &Module, function: &Function) -> Vec<(InstId, usize)> {
    let mut judge = Judge { module, function, is_early: vec![false; function.insts.len()] };
    let mut refused = Vec::new();
    function.for_each_inst(&mut |id, inst| {
        if matches!(inst.op, Op::Variable | Op::Load | Op::Store | Op::FieldPointer(_)) {
            return;
        }
        let is_early = judge.works_out_early(inst);
        match judge.refused_operand(inst).or((is_early && judge.can_fail(inst)).then_some(0)) {
            Some(position) => refused.push((id, position)),
            None => judge.is_early[id.index()] = is_early,
        }
    });
    refused
}

struct Judge<'a> {
    module: &'a Module,
    function: &'a Function,
    /// For each instruction so far, whether it is made of constants and `override`s alone.
    is_early: Vec<bool>,
}

impl Judge<'_> {
    fn is_early(&self, value: Value) -> bool {
        match value {
            Value::Const(_) => true,
            Value::Inst(id) => self.is_early[id.index()],
            Value::Param(_) | Value::Global(_) => false,
        }
    }

    fn works_out_early(&self, inst: &Inst) -> bool {
        if inst.args.is_empty() || !inst.args.iter().all(|&arg| self.is_early(arg)) {
            return false;
        }
        match inst.op {
            Op::Call(callee) => self.module.functions[callee].intrinsic().is_some_and(|it| it.pure),
            Op::Field(_) | Op::Element | Op::Swizzle(_) | Op::Construct | Op::Splat | Op::Select | Op::Transpose => {
                true
            }
            Op::Convert | Op::Bitcast | Op::Unary(_) | Op::Binary(_) | Op::MatrixMultiply => true,
            _ => false,
        }
    }

    fn scalar_of(&self, value: Value) -> Option<Scalar> {
        self.module.types.scalar_of(self.module.type_of(self.function, value))
    }

    /// Whether an operation that is worked out early can overflow, or leave its domain.
    fn can_fail(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Binary(op) => !op.is_comparison() && self.scalar_of(inst.args[0]) != Some(Scalar::Bool),
            // Sixteen bits are too few for some numbers, and naga cannot make an integer of every float.
            Op::Convert => {
                let to = self.module.types.scalar_of(inst.ty);
                to.is_some_and(|it| it.bits() == 16)
                    || self.scalar_of(inst.args[0]).is_some_and(Scalar::is_float) && to != Some(Scalar::F32)
            }
            // The builder has folded what it could, so a call may well be outside its domain, as `sqrt(-1.0)` is.
            Op::Call(_) | Op::Bitcast | Op::MatrixMultiply => true,
            _ => false,
        }
    }

    /// The numbers in a value that is known early. An element is `None` where only the pipeline knows it.
    fn early_numbers(&self, value: Value) -> Option<Vec<Option<f64>>> {
        let Value::Const(constant) = value else { return self.is_early(value).then(|| vec![None]) };
        let mut numbers = Vec::new();
        for_each_number(self.module, constant, &mut |number| numbers.push(number));
        Some(numbers)
    }

    /// Whether WGSL will check the value early, and may find an element that is not `allowed`.
    fn may_break(&self, value: Value, allowed: impl Fn(f64) -> bool) -> bool {
        self.early_numbers(value).is_some_and(|numbers| !numbers.iter().all(|it| it.is_some_and(&allowed)))
    }

    /// As [`Self::may_break`], for a rule that is checked only if both values are known early.
    fn may_break_together(&self, first: Value, second: Value, allowed: impl Fn(f64, f64) -> bool) -> bool {
        let (Some(firsts), Some(seconds)) = (self.early_numbers(first), self.early_numbers(second)) else {
            return false;
        };
        // A vector of zeros counts as one number.
        let pairs = firsts.iter().cycle().zip(seconds.iter().cycle()).take(firsts.len().max(seconds.len()));
        !pairs.all(|pair| matches!(pair, (&Some(first), &Some(second)) if allowed(first, second)))
    }

    /// The position of an operand that WGSL checks by itself, even where the others are known only at run time.
    fn refused_operand(&self, inst: &Inst) -> Option<usize> {
        let is_refused = match (inst.op, &inst.args[..]) {
            (Op::Binary(BinaryOp::Divide | BinaryOp::Remainder), &[_, divisor]) => {
                self.is_early(divisor)
                    && self.scalar_of(divisor).is_some_and(Scalar::is_integer)
                    && self.may_break(divisor, |divisor| divisor != 0.0)
            }
            (Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight), &[shifted, count]) => {
                let bits = self.scalar_of(shifted).map_or(64, Scalar::bits);
                bits < 64 && self.may_break(count, |count| (0.0..f64::from(bits)).contains(&count))
            }
            // An index that is a constant itself is within bounds by now.
            (Op::Element | Op::ElementPointer, &[_, index @ Value::Inst(_)]) => self.is_early(index),
            (Op::Call(callee), args) => return self.refused_argument(self.module.functions[callee].role()?, args),
            _ => false,
        };
        is_refused.then_some(1)
    }

    fn refused_argument(&self, role: Role, args: &[Value]) -> Option<usize> {
        let is_refused = match (role, args) {
            (Role::Math(MathFunction::Clamp), &[_, low, high]) => self.may_break_together(low, high, |a, b| a <= b),
            (Role::BitField, &[.., offset, count]) => self.may_break_together(offset, count, |a, b| a + b <= 32.0),
            // The exponent of a `half` is the tighter bound.
            (Role::Ldexp, &[_, exponent]) => self.may_break(exponent, |exponent| exponent <= 16.0),
            (Role::Wave, &[_, lane]) => self.may_break(lane, |lane| (0.0..MAX_WAVE_SIZE).contains(&lane)),
            _ => false,
        };
        is_refused.then(|| args.len() - 1)
    }
}
