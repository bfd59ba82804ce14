//! Finds the values that may have a derivative other than zero, and the calls that must be differentiated.

use super::inlining::Prepared;
use super::rules::Rule;
use super::signatures::TrackedSignature;
use crate::Lowerer;
use crate::instances::Source;
use slang_base::Set;
use slang_base::lists::*;
use slang_ir::{Direction, FuncId, Function, Inst, InstId, Op, Value};
use slang_sema::Derivative;

#[derive(Default)]
pub(super) struct Activity {
    /// A pointer is here if what it points to is.
    values: Set<Value>,
    pub calls: Set<InstId>,
    /// The variables that are declared `no_diff`.
    declined: Set<Value>,
}

impl Activity {
    pub fn has(&self, value: Value) -> bool {
        self.values.contains(&value)
    }
}

/// Whether the result has a derivative if an operand does. A field has one only if its struct keeps it.
pub(super) fn passes_derivatives(op: Op) -> bool {
    let is_path = matches!(op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer | Op::Field(_) | Op::Element);
    let rearranges =
        matches!(op, Op::Swizzle(_) | Op::Construct | Op::Splat | Op::Transpose | Op::Select | Op::NonUniform);
    is_path || rearranges || matches!(op, Op::Convert | Op::Unary(_) | Op::Binary(_) | Op::MatrixMultiply)
}

impl Lowerer<'_> {
    pub(super) fn activity(
        &mut self,
        prepared: &Prepared,
        signature: &TrackedSignature,
        derivative: Derivative,
    ) -> Activity {
        let function = &prepared.function;
        let mut activity = Activity::default();
        activity
            .values
            .extend((0..).zip(&signature.params).filter(|entry| entry.1.is_some()).map(|entry| Value::Param(entry.0)));
        activity.declined.extend(prepared.excluded.iter().map(|&inst| Value::Inst(inst)));
        let mut insts = Vec::new();
        function.for_each_inst(&mut |id, inst| insts.push((id, inst)));
        insts.retain(|entry| !prepared.excluded.contains(&entry.0) || entry.1.op.extends_path());
        loop {
            let known = activity.values.len() + activity.calls.len();
            for &(id, inst) in &insts {
                self.spread_activity(function, id, inst, derivative, &mut activity);
            }
            if activity.values.len() + activity.calls.len() == known {
                return activity;
            }
        }
    }

    fn spread_activity(
        &mut self,
        function: &Function,
        id: InstId,
        inst: &Inst,
        derivative: Derivative,
        activity: &mut Activity,
    ) {
        let is_fed = inst.args.iter().any(|&arg| activity.has(arg));
        let is_active = match inst.op {
            Op::Call(callee) => self.spread_through_call(function, id, callee, derivative, activity),
            _ if !is_fed => false,
            Op::Store => {
                if activity.has(inst.args[1]) {
                    self.activate_memory(function, inst.args[0], activity);
                }
                false
            }
            Op::Field(field) | Op::FieldPointer(field) => {
                let whole = self.module.types.pointee(self.module.type_of(function, inst.args[0]));
                self.tracked_field(whole, field).is_some()
            }
            op => passes_derivatives(op),
        };
        let ty = if inst.op.extends_path() { self.module.types.pointee(inst.ty) } else { inst.ty };
        if is_active && self.tracked(ty).is_some() {
            activity.values.insert(Value::Inst(id));
        }
    }

    fn is_untracked_repacking(&self, callee: FuncId, signature: &TrackedSignature) -> bool {
        self.existentials.repacks(callee) && signature.params[0].is_none()
    }

    /// Only the function's own variables hold derivatives.
    fn activate_memory(&mut self, function: &Function, pointer: Value, activity: &mut Activity) {
        let root = function.root(pointer);
        if let Some(variable) = function.inst(root).filter(|inst| inst.op == Op::Variable)
            && !activity.declined.contains(&root)
            && self.tracked(self.module.types.pointee(variable.ty)).is_some()
        {
            activity.values.insert(root);
        }
    }

    /// The user's functions may fetch or deposit derivatives of their own, whatever they are given.
    fn spread_through_call(
        &mut self,
        function: &Function,
        id: InstId,
        callee: FuncId,
        derivative: Derivative,
        activity: &mut Activity,
    ) -> bool {
        let args = &function.insts[id].args;
        let is_builtin =
            self.is_intrinsic(callee) || matches!(self.instances.sources.get(&callee), Some(Source::Widened(..)));
        if (is_builtin && !args.iter().any(|&arg| activity.has(arg)))
            || matches!(self.rule(callee, derivative), Rule::Constant)
        {
            return false;
        }
        activity.calls.insert(id);
        let signature = self.tracked_signature(callee);
        for (index, &arg) in args.iter().enumerate() {
            let direction = self.module.functions[callee].params[index].direction;
            if signature.params[index].is_some() && !matches!(direction, Direction::In | Direction::ConstRef) {
                self.activate_memory(function, arg, activity);
            }
        }
        signature.result.is_some() && !self.is_untracked_repacking(callee, &signature)
    }
}
