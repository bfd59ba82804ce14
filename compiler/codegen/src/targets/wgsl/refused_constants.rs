//! Passes through a variable each constant that WGSL would refuse, though it takes the same value at run time.
//!
//! Needs: `simplify` not to run again.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Pass};
use slang_ir::{BinaryOp, Builder, ConstKind, Definition, Edit, Inst, Module, Op, Role, Value};

pub const PASS: Pass = Pass::new("refused constants", run).needs(&[SIMPLIFIED]);

fn run(cx: &mut Context) {
    let module = &cx.module;
    for function in module.functions_with(|inst| refused_argument(module, inst).is_some()) {
        cx.module.rewrite(function, |b, id| {
            if let Some(position) = refused_argument(b.module, b.inst(id)) {
                b.inst_mut(id).args[position] = at_run_time(b, b.inst(id).args[position]);
            }
            Edit::Keep
        });
    }
}

fn at_run_time(b: &mut Builder, constant: Value) -> Value {
    let variable = b.variable_holding(constant);
    b.load(variable)
}

fn refused_argument(module: &Module, inst: &Inst) -> Option<usize> {
    match inst.op {
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) if module.types.scalar_of(inst.ty)?.is_integer() => {
            has_element(module, inst.args[1], &|divisor| divisor == 0).then_some(1)
        }
        Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) if module.types.scalar_of(inst.ty)?.bits() == 32 => {
            has_element(module, inst.args[1], &|count| !(0..32).contains(&count)).then_some(1)
        }
        // The builder has folded what it could, so this may well be outside the function's domain, as `sqrt(-1.0)` is.
        Op::Call(callee)
            if let Definition::Intrinsic(it) = &module.functions[callee].definition
                && it.pure =>
        {
            let is_constant = !inst.args.is_empty() && inst.args.iter().all(|arg| matches!(arg, Value::Const(_)));
            if is_constant { Some(0) } else { overlong_bit_count(module, it.role, &inst.args) }
        }
        _ => None,
    }
}

/// The position of the count, if the last two arguments are constants that name bits past the 32nd.
fn overlong_bit_count(module: &Module, role: Option<Role>, args: &[Value]) -> Option<usize> {
    let (&[.., Value::Const(offset), Value::Const(count)], Some(Role::BitField)) = (args, role) else {
        return None;
    };
    (module.constants.as_int(offset)? + module.constants.as_int(count)? > 32).then_some(args.len() - 1)
}

/// Whether `value` is a constant integer that passes `test`, or a vector with one.
fn has_element(module: &Module, value: Value, test: &dyn Fn(i64) -> bool) -> bool {
    let Value::Const(constant) = value else { return false };
    match &module.constants[constant].kind {
        &ConstKind::Int(element) => test(element),
        ConstKind::Zero => test(0),
        ConstKind::Composite(parts) => parts.iter().any(|&part| has_element(module, Value::Const(part), test)),
        _ => false,
    }
}
