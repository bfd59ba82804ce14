//! Where derivatives meet other code: `fwd_diff` and `bwd_diff`, the user's own derivatives, and the library's partials.

use super::{Parts, Rule};
use crate::lowerer::Frame;
use crate::places::{Place, Val};
use crate::{Lowerer, codes};
use slang_ir::{BinaryOp, Direction, FuncId, Param, Type, Value};
use slang_sema::{Callee, Derivative, Signature};
use std::rc::Rc;

impl Lowerer<'_> {
    /// `fwd_diff(f)(args)` differentiates a function that does nothing but call `f`, however that call is made.
    pub fn call_derivative(&mut self, callee: Callee, args: Vec<Place>, selector: Option<Place>) -> Val {
        let mut inner = callee.clone();
        let derivative = inner.derivatives.pop().unwrap_or(Derivative::Forward);
        let (mut outer, mut primal) = (self.program.signature_of(&callee), self.program.signature_of(&inner));
        let mut mask = self.program.differentiable_parts(inner.decl, &inner.derivatives);
        if self.program.is_elementwise(callee.decl) {
            (outer, primal) = self.widened_pair(&outer, &primal, &args);
        }
        // What is passed as it is keeps its real type.
        let is_passed = |param: &slang_sema::Parameter, is_tracked| {
            derivative == Derivative::Forward || is_tracked || param.direction != slang_sema::Direction::Out
        };
        let passed =
            Rc::make_mut(&mut primal).params.iter_mut().zip(&mask.0).filter(|entry| is_passed(entry.0, *entry.1));
        for ((param, &is_tracked), (public, arg)) in passed.zip(Rc::make_mut(&mut outer).params.iter_mut().zip(&args)) {
            if !is_tracked && param.direction == slang_sema::Direction::In {
                (param.ty, public.ty) = (arg.ty(), arg.ty());
            }
        }
        let mut args = args;
        if let Some(selector) = selector.clone() {
            let param = slang_sema::Parameter::new("selector", selector.ty(), slang_sema::Direction::In);
            let position = outer.params.len()
                - usize::from(
                    derivative == Derivative::Backward && mask.1 && self.program.differential(primal.result).is_some(),
                );
            Rc::make_mut(&mut primal).params.push(param.clone());
            Rc::make_mut(&mut outer).params.insert(position, param);
            args.insert(position, selector);
            mask.0.push(false);
        }
        let name = self.function_name(&inner);
        let wrapper = self.inlined_function(name.as_str(), &primal, |lowerer| {
            let mut params = lowerer.parameter_places(&primal, &[]);
            let selector = selector.and_then(|_| params.pop());
            let result = lowerer.call(inner.clone(), params, selector);
            lowerer.frame.exits.result = Some(primal.result);
            lowerer.leave(Some(result));
        });
        if self.program.diagnostics.has_errors() {
            return self.zero(outer.result);
        }
        if inner.derivatives.is_empty()
            && !self.program.is_differentiable(inner.decl, derivative)
            && !self.program.is_differentiable(inner.decl, Derivative::Forward)
        {
            return self.fail(
                codes::NOT_DIFFERENTIABLE,
                format!("`{}` is not marked `[Differentiable]`", self.program.decls[inner.decl].name),
                outer.result,
            );
        }
        let parts = self.set_parts(wrapper, Some(mask));
        let glue = self.inlined_function(name.as_str(), &outer, |lowerer| lowerer.unpair(wrapper, &parts, derivative));
        self.invoke(glue, &outer, &[], args)
    }

    /// The signatures of an element-wise function's derivative and of the function, in the shape of these arguments.
    fn widened_pair(
        &mut self,
        outer: &Signature,
        primal: &Signature,
        args: &[Place],
    ) -> (Rc<Signature>, Rc<Signature>) {
        let (mut outer, mut primal) = (outer.clone(), primal.clone());
        let wide = args
            .iter()
            .map(|arg| self.program.builtin_arg(arg.ty(), slang_sema::Builtin::DifferentialPair).unwrap_or(arg.ty()))
            .collect::<Vec<_>>();
        if let Some(shape) = wide.first().and_then(|&ty| self.program.numeric(ty)).map(|numeric| numeric.shape) {
            self.program.widen(&mut outer, shape);
            self.program.widen(&mut primal, shape);
        }
        (Rc::new(outer), Rc::new(primal))
    }

    fn inlined_function(&mut self, name: &str, signature: &Signature, lower: impl FnOnce(&mut Self)) -> FuncId {
        let function = self.declare_like(name, signature);
        self.module.functions[function].annotations.calls.force_inline = true;
        self.build(function, Frame::default(), lower);
        function
    }

    /// The primal and derivative halves of a pair, or of a pack of pairs, whose types are `types`.
    fn split_pair(&mut self, pair: Value, types: [Type; 2]) -> [Value; 2] {
        let parts = self.b().parts(pair);
        if parts.len() == 2 && self.b().type_of(parts[0]) == types[0] {
            return [parts[0], parts[1]];
        }
        [0, 1].map(|half| {
            let halves = parts.iter().map(|&part| self.b().field(part, half)).collect();
            self.b().construct(types[half as usize], halves)
        })
    }

    fn make_pair(&mut self, ty: Type, halves: [Value; 2]) -> Value {
        let first = self.module.types.fields(ty).first().map(|field| field.ty);
        if first == Some(self.b().type_of(halves[0])) {
            return self.b().construct(ty, halves.to_vec());
        }
        self.b().construct_with(ty, |b, index, pair| {
            let halves = halves.map(|half| b.part(half, index));
            b.construct(pair, halves.to_vec())
        })
    }

    /// The body of a function with the user's signature for the derivative of `primal`.
    fn unpair(&mut self, primal: FuncId, parts: &Parts, derivative: Derivative) {
        let (params, derived) = (self.module.functions[primal].params.clone(), self.derive(primal, derivative));
        let is_forward = derivative == Derivative::Forward;
        let (mut args, mut companions, mut outputs, mut public) =
            (Vec::new(), Vec::new(), Vec::new(), (0..).map(Value::Param));
        for (param, tracked) in params.iter().zip(&parts.params) {
            let ty = if param.direction == Direction::In { param.ty } else { self.module.types.pointee(param.ty) };
            if !is_forward && param.direction == Direction::Out {
                args.push(self.b().zero(ty));
                companions
                    .extend(tracked.and_then(|_| public.next()).map(|adjoint| self.b().variable_holding(adjoint)));
                continue;
            }
            let given = public.next().unwrap_or(Value::Param(0));
            let Some(tracked) = tracked else {
                args.push(if !is_forward && param.direction == Direction::ConstRef {
                    self.b().load(given)
                } else {
                    given
                });
                continue;
            };
            let by_value = self.b().space_of(given).is_none();
            let pair = if by_value { given } else { self.b().load(given) };
            let [value, mut companion] = self.split_pair(pair, [ty, tracked.ty]);
            if by_value {
                args.push(value);
                companions.push(companion);
                continue;
            }
            if !is_forward && param.direction == Direction::In {
                companion = self.b().zero(tracked.ty);
            }
            let variables = [value, companion].map(|half| self.b().variable_holding(half));
            args.push(if is_forward { variables[0] } else { value });
            companions.push(variables[1]);
            outputs.push((given, variables));
        }
        let result = parts.result.filter(|result| is_forward || !result.is_handle);
        let result =
            result.and_then(|result| if is_forward { Some(self.b().variable(result.ty)) } else { public.next() });
        let mut value = self.b().call(derived, [args, companions, result.into_iter().collect()].concat());
        for (pointer, variables) in outputs {
            let (halves, ty) = (variables.map(|variable| self.b().load(variable)), self.b().pointee_of(pointer));
            let pair = self.make_pair(ty, halves);
            self.b().store(pointer, pair);
        }
        if let Some(tangent) = result.filter(|_| is_forward) {
            let tangent = self.b().load(tangent);
            value = self.make_pair(self.draft.function.result, [value, tangent]);
        }
        self.return_value(value);
    }

    /// The body of a derivative of `primal` that calls the user's own, which takes pairs.
    pub(super) fn call_custom(&mut self, primal: FuncId, parts: &Parts, custom: &Callee, derivative: Derivative) {
        let (params, function) = (self.module.functions[primal].params.clone(), self.function(custom));
        self.force_callees(function);
        let is_forward = derivative == Derivative::Forward;
        let mut public = self.module.functions[function].params.clone().into_iter();
        let has_adjoint = !is_forward && parts.result.is_some_and(|result| !result.is_handle);
        let (mut args, mut outputs) = (Vec::new(), Vec::new());
        for ((param, companion), index) in params.iter().zip(parts.companions()).zip(0..) {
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
            let (ty, adds) = (self.module.types.pointee(wanted.ty), !is_forward && param.direction == Direction::In);
            let mut halves =
                [own, companion].map(|half| if self.b().space_of(half).is_some() { self.b().load(half) } else { half });
            if adds && wanted.direction != Direction::In {
                let differential = self.b().type_of(halves[1]);
                halves[1] = self.b().zero(differential);
            }
            let (pair, types) = (self.make_pair(ty, halves), halves.map(|half| self.b().type_of(half)));
            args.push(if wanted.direction == Direction::In { pair } else { self.b().variable_holding(pair) });
            outputs.extend(
                args.last()
                    .filter(|_| wanted.direction != Direction::In)
                    .map(|&variable| (variable, types, own, companion, adds)),
            );
        }
        args.extend(has_adjoint.then(|| parts.result_companion()));
        let mut value = self.b().call(function, args);
        for (variable, types, own, companion, adds) in outputs {
            let pair = self.b().load(variable);
            let [primal, derivative] = self.split_pair(pair, types);
            if adds {
                self.add_to(companion, derivative)
            } else {
                self.b().store(companion, derivative)
            }
            if is_forward {
                self.b().store(own, primal);
            }
        }
        if let Some(result) = parts.result.filter(|_| is_forward) {
            let [primal, tangent] = self.split_pair(value, [self.draft.function.result, result.ty]);
            self.b().store(parts.result_companion(), tangent);
            value = primal;
        }
        self.return_value(value);
    }

    /// The instance may know more of the argument's type than the custom derivative does.
    fn untracked_argument(&mut self, value: Value, wanted: &Param) -> Value {
        let ty = self.b().type_of(value);
        match (self.source_type(ty), self.source_type(wanted.ty)) {
            _ if wanted.direction != Direction::In && self.b().space_of(value).is_none() => {
                self.b().variable_holding(value)
            }
            (Some(from), Some(to)) if ty != wanted.ty => self.adapt(Val { value, ty: from }, to).value,
            _ => value,
        }
    }

    /// A forward derivative is linear in its tangents, so its own backward derivative by them is the one wanted.
    pub(super) fn transpose_forward(&mut self, primal: FuncId, parts: &Parts) {
        let forward = self.derive(primal, Derivative::Forward);
        let source = self.module.functions[forward].clone();
        let function = source.variant(source.params.clone(), source.result);
        let linear = self.module.define(function, |b| {
            let value = b.call(forward, (0..source.params.len() as u32).map(Value::Param).collect());
            b.push(slang_ir::Stmt::Return((source.result != Type::VOID).then_some(value)));
        });
        let is_tangent = (0..source.params.len()).map(|index| index >= parts.params.len()).collect();
        self.set_parts(linear, Some((is_tangent, false)));
        let mut args: Vec<Value> = (0..parts.params.len() as u32).map(Value::Param).collect();
        let mut adjoints: Vec<Value> = parts.companions().into_iter().flatten().collect();
        adjoints.extend(parts.result.map(|_| self.b().variable_holding(parts.result_companion())));
        for &adjoint in &adjoints {
            let ty = self.b().pointee_of(adjoint);
            args.push(self.b().zero(ty));
        }
        let backward = self.derive(linear, Derivative::Backward);
        self.b().call(backward, [args, adjoints].concat());
    }

    /// The body of a derivative of an element-wise function.
    pub(super) fn apply_partials(
        &mut self,
        primal: FuncId,
        parts: &Parts,
        partials: &[FuncId],
        derivative: Derivative,
    ) {
        let (args, result): (Vec<Value>, _) =
            ((0..parts.params.len() as u32).map(Value::Param).collect(), parts.result_companion());
        let mut tangent = None;
        for (&partial, companion) in partials.iter().zip(parts.companions()).filter(|_| parts.result.is_some()) {
            let Some(companion) = companion else { continue };
            self.derivatives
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
                Derivative::Backward => self.add_to(companion, term),
            }
        }
        if derivative == Derivative::Forward {
            tangent.into_iter().for_each(|tangent| self.b().store(result, tangent));
            let value = self.b().call(primal, args);
            self.return_value(value);
        }
    }

    /// Packing a value into an interface, or unpacking it, does the same to its derivative.
    pub(super) fn repack_derivative(&mut self, helper: FuncId, parts: &Parts, derivative: Derivative) {
        let result = parts.result_companion();
        match (parts.params[0], parts.result, derivative) {
            (Some(_), Some(to), Derivative::Forward) => {
                let tangent = self.repack(Value::Param(1), to.ty);
                self.b().store(result, tangent);
            }
            (None, Some(_), Derivative::Forward) => self.clear(result),
            (Some(from), Some(_), Derivative::Backward) if !from.is_handle => {
                let adjoint = self.repack(result, from.ty);
                self.add_to(Value::Param(1), adjoint);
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
        match (self.source_type(from), self.source_type(ty)) {
            (Some(from), Some(to)) => self.adapt(Val { value, ty: from }, to).value,
            _ => self.b().zero(ty),
        }
    }
}
