//! Derivatives that do not come from a body: the user's own, the library's partials, and those of repacking.

use super::Differentiator;
use super::boundary::{make_pair, split_pair};
use super::rules::Rule;
use super::signatures::{Mask, TrackedSignature};
use crate::body::Val;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Direction, FuncId, Param, Type, Value};
use slang_sema::{Callee, Derivative};

/// A pair that a custom derivative writes.
struct WrittenPair {
    variable: Value,
    /// Of its halves.
    types: [Type; 2],
    /// The parameters that those go back to.
    primal: Value,
    derivative: Value,
    /// The custom derivative overwrites the adjoint of an `in` parameter, which ours must add to.
    is_added: bool,
}

impl Differentiator<'_, '_> {
    /// The body of a derivative of `primal` that calls the user's own, which takes pairs.
    pub(super) fn call_custom(
        &mut self,
        primal: FuncId,
        signature: &TrackedSignature,
        custom: &Callee,
        derivative: Derivative,
    ) {
        let params = self.cx.module.functions[primal].params.clone();
        let function = self.cx.function(custom);
        self.cx.accept_unmarked_callees(function);
        let is_forward = derivative == Derivative::Forward;
        let mut public = self.cx.module.functions[function].params.clone().into_iter();
        let has_adjoint = !is_forward && signature.result.is_some_and(|result| !result.is_handle);
        let mut args = Vec::new();
        let mut outputs = Vec::new();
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
            let mut b = self.b();
            let is_added = !is_forward && param.direction == Direction::In;
            let is_written = wanted.direction != Direction::In;
            let mut halves =
                [own, companion].map_each(|half| if b.space_of(half).is_some() { b.load(half) } else { half });
            let types = halves.map_each(|half| b.type_of(half));
            if is_added && is_written {
                halves[1] = b.zero(types[1]);
            }
            let pair_type = wanted.value_type(&b.module.types);
            let mut arg = make_pair(&mut b, pair_type, halves);
            if is_written {
                arg = b.variable_holding(arg);
                outputs.push(WrittenPair { variable: arg, types, primal: own, derivative: companion, is_added });
            }
            args.push(arg);
        }
        args.push_all(has_adjoint.then(|| signature.result_companion()));
        let mut value = self.b().call(function, &args);
        for output in outputs {
            let pair = self.b().load(output.variable);
            let [primal, derivative] = split_pair(&mut self.b(), pair, output.types);
            if output.is_added {
                self.as_body().add_to(output.derivative, derivative);
            } else {
                self.b().store(output.derivative, derivative);
            }
            if is_forward {
                self.b().store(output.primal, primal);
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

    /// A function without a forward derivative may still hand out a handle, whose tangent a backward one asks for.
    pub(super) fn constant_derivative(&mut self, primal: FuncId, signature: &TrackedSignature, derivative: Derivative) {
        if derivative == Derivative::Forward {
            let params = self.draft.function.params.clone();
            for (param, index) in params.iter().zip(0..).skip(signature.params.len()) {
                if param.direction.writes() {
                    self.clear(Value::Param(index));
                }
            }
            let value = self.b().call(primal, &(0..signature.params.len() as u32).mapped(Value::Param));
            self.return_value(value);
        }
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
            let value = b.call(forward, &(0..source.params.len() as u32).mapped(Value::Param));
            b.push(slang_ir::Stmt::Return((source.result != Type::VOID).then_some(value)));
        });
        let is_tangent = (0..source.params.len()).mapped(|index| index >= signature.params.len());
        self.cx.set_tracked_signature(linear, Some(Mask { params: is_tangent, result: false }));
        let mut args: Vec<Value> = (0..signature.params.len() as u32).mapped(Value::Param);
        let mut adjoints: Vec<Value> = signature.companions().into_iter().flatten().into_vec();
        adjoints.push_all(signature.result.map(|_| self.b().variable_holding(signature.result_companion())));
        for &adjoint in &adjoints {
            let ty = self.b().pointee_of(adjoint);
            args.push(self.b().zero(ty));
        }
        let backward = self.cx.derive(linear, Derivative::Backward);
        self.b().call(backward, &[args, adjoints].concat());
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
            ((0..signature.params.len() as u32).mapped(Value::Param), signature.result_companion());
        let mut tangent = None;
        for (&partial, companion) in partials.iter().zip(signature.companions()).filter(|_| signature.result.is_some())
        {
            let Some(companion) = companion else { continue };
            self.cx.derivatives.rules.extend(
                [Derivative::Forward, Derivative::Backward].map_each(|by| ((partial, by), Rule::Body(partial))),
            );
            let mut b = self.b();
            let slope = b.call(partial, &args);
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
            let value = self.b().call(primal, &args);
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
            let value = self.b().call(helper, &[Value::Param(0)]);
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
