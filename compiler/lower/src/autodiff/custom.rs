//! Derivatives that do not come from a body: the user's own, the library's partials, and those of repacking.

use super::Differentiator;
use super::boundary::{make_pair, split_pair};
use super::rules::Rule;
use super::signatures::TrackedSignature;
use crate::body::Val;
use crate::emit::Emit;
use slang_ir::{BinaryOp, Direction, FuncId, Param, Type, Value};
use slang_sema::{Callee, Derivative};

impl Differentiator<'_, '_> {
    /// The body of a derivative of `primal` that calls the user's own, which takes pairs.
    pub(super) fn call_custom(
        &mut self,
        primal: FuncId,
        signature: &TrackedSignature,
        custom: &Callee,
        derivative: Derivative,
    ) {
        let (params, function) = (self.cx.module.functions[primal].params.clone(), self.cx.function(custom));
        self.cx.accept_unmarked_callees(function);
        let is_forward = derivative == Derivative::Forward;
        let mut public = self.cx.module.functions[function].params.clone().into_iter();
        let has_adjoint = !is_forward && signature.result.is_some_and(|result| !result.is_handle);
        let (mut args, mut outputs) = (Vec::new(), Vec::new());
        for ((param, companion), index) in params.iter().zip(signature.companions()).zip(0..) {
            let own = Value::Param(index);
            if !is_forward && param.direction == Direction::Out {
                if let Some(adjoint) = companion.filter(|_| public.next().is_some()) {
                    args.push(self.b().load(adjoint));
                    self.clear(adjoint);
                }
                continue;
            }
            let Some(wanted) = public.next() else { break };
            let Some(companion) = companion else {
                args.push(self.untracked_argument(own, &wanted));
                continue;
            };
            let (ty, adds) = (self.cx.module.types.pointee(wanted.ty), !is_forward && param.direction == Direction::In);
            let mut halves =
                [own, companion].map(|half| if self.b().space_of(half).is_some() { self.b().load(half) } else { half });
            if adds && wanted.direction != Direction::In {
                let differential = self.b().type_of(halves[1]);
                halves[1] = self.b().zero(differential);
            }
            let (pair, types) = (make_pair(&mut self.b(), ty, halves), halves.map(|half| self.b().type_of(half)));
            args.push(if wanted.direction == Direction::In { pair } else { self.b().variable_holding(pair) });
            outputs.extend(
                args.last()
                    .filter(|_| wanted.direction != Direction::In)
                    .map(|&variable| (variable, types, own, companion, adds)),
            );
        }
        args.extend(has_adjoint.then(|| signature.result_companion()));
        let mut value = self.b().call(function, args);
        for (variable, types, own, companion, adds) in outputs {
            let pair = self.b().load(variable);
            let [primal, derivative] = split_pair(&mut self.b(), pair, types);
            if adds {
                self.as_body().add_to(companion, derivative)
            } else {
                self.b().store(companion, derivative)
            }
            if is_forward {
                self.b().store(own, primal);
            }
        }
        if let Some(result) = signature.result.filter(|_| is_forward) {
            let types = [self.draft.function.result, result.ty];
            let [primal, tangent] = split_pair(&mut self.b(), value, types);
            self.b().store(signature.result_companion(), tangent);
            value = primal;
        }
        self.return_value(value);
    }

    /// The instance may know more of the argument's type than the custom derivative does.
    fn untracked_argument(&mut self, value: Value, wanted: &Param) -> Value {
        let ty = self.b().type_of(value);
        match (self.cx.source_type(ty), self.cx.source_type(wanted.ty)) {
            _ if wanted.direction != Direction::In && self.b().space_of(value).is_none() => {
                self.b().variable_holding(value)
            }
            (Some(from), Some(to)) if ty != wanted.ty => self.as_body().adapt(Val { value, ty: from }, to).value,
            _ => value,
        }
    }

    /// A forward derivative is linear in its tangents, so its own backward derivative by them is the one wanted.
    pub(super) fn transpose_forward(&mut self, primal: FuncId, signature: &TrackedSignature) {
        let forward = self.cx.derive(primal, Derivative::Forward);
        let source = self.cx.module.functions[forward].clone();
        let function = source.variant(source.params.clone(), source.result);
        let linear = self.cx.module.define(function, |b| {
            let value = b.call(forward, (0..source.params.len() as u32).map(Value::Param).collect());
            b.push(slang_ir::Stmt::Return((source.result != Type::VOID).then_some(value)));
        });
        let is_tangent = (0..source.params.len()).map(|index| index >= signature.params.len()).collect();
        self.cx.set_tracked_signature(linear, Some((is_tangent, false)));
        let mut args: Vec<Value> = (0..signature.params.len() as u32).map(Value::Param).collect();
        let mut adjoints: Vec<Value> = signature.companions().into_iter().flatten().collect();
        adjoints.extend(signature.result.map(|_| self.b().variable_holding(signature.result_companion())));
        for &adjoint in &adjoints {
            let ty = self.b().pointee_of(adjoint);
            args.push(self.b().zero(ty));
        }
        let backward = self.cx.derive(linear, Derivative::Backward);
        self.b().call(backward, [args, adjoints].concat());
    }

    /// The body of a derivative of an element-wise function.
    pub(super) fn apply_partials(
        &mut self,
        primal: FuncId,
        signature: &TrackedSignature,
        partials: &[FuncId],
        derivative: Derivative,
    ) {
        let (args, result): (Vec<Value>, _) =
            ((0..signature.params.len() as u32).map(Value::Param).collect(), signature.result_companion());
        let mut tangent = None;
        for (&partial, companion) in partials.iter().zip(signature.companions()).filter(|_| signature.result.is_some())
        {
            let Some(companion) = companion else { continue };
            self.cx
                .derivatives
                .rules
                .extend([Derivative::Forward, Derivative::Backward].map(|by| ((partial, by), Rule::Body(partial))));
            let mut b = self.b();
            let slope = b.call(partial, args.clone());
            let factor = if derivative == Derivative::Forward { companion } else { result };
            let term = b.binary(BinaryOp::Multiply, slope, factor);
            match derivative {
                Derivative::Forward => {
                    tangent = Some(tangent.map_or(term, |sum| self.b().binary(BinaryOp::Add, sum, term)))
                }
                Derivative::Backward => self.as_body().add_to(companion, term),
            }
        }
        if derivative == Derivative::Forward {
            tangent.into_iter().for_each(|tangent| self.b().store(result, tangent));
            let value = self.b().call(primal, args);
            self.return_value(value);
        }
    }

    /// Packing a value into an interface, or unpacking it, does the same to its derivative.
    pub(super) fn repack_derivative(&mut self, helper: FuncId, signature: &TrackedSignature, derivative: Derivative) {
        let result = signature.result_companion();
        match (signature.params[0], signature.result, derivative) {
            (Some(_), Some(to), Derivative::Forward) => {
                let tangent = self.repack(Value::Param(1), to.ty);
                self.b().store(result, tangent);
            }
            (None, Some(_), Derivative::Forward) => self.clear(result),
            (Some(from), Some(_), Derivative::Backward) if !from.is_handle => {
                let adjoint = self.repack(result, from.ty);
                self.as_body().add_to(Value::Param(1), adjoint);
            }
            _ => {}
        }
        if derivative == Derivative::Forward {
            let value = self.b().call(helper, vec![Value::Param(0)]);
            self.return_value(value);
        }
    }

    fn repack(&mut self, value: Value, ty: Type) -> Value {
        let from = self.b().type_of(value);
        match (self.cx.source_type(from), self.cx.source_type(ty)) {
            (Some(from), Some(to)) => self.as_body().adapt(Val { value, ty: from }, to).value,
            _ => self.b().zero(ty),
        }
    }
}
