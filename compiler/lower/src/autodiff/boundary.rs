//! Where derivatives meet the source: `fwd_diff`, `bwd_diff` and `no_diff`.

use super::signatures::TrackedSignature;
use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::emit::Emit;
use crate::{Lowerer, codes};
use slang_ir::{Builder, Direction, FuncId, InstId, Op, Type, Value};
use slang_sema::{Callee, Derivative, Signature};
use std::rc::Rc;

impl BodyLowerer<'_, '_> {
    /// `fwd_diff(f)(args)` differentiates a function that does nothing but call `f`, however that call is made.
    pub fn call_derivative(&mut self, callee: Callee, args: Vec<Place>, selector: Option<Place>) -> Val {
        let mut inner = callee.clone();
        let derivative = inner.derivatives.pop().unwrap_or(Derivative::Forward);
        let (mut outer, mut primal) = (self.cx.program.signature_of(&callee), self.cx.program.signature_of(&inner));
        let mut mask = self.cx.program.differentiable_parts(inner.decl, &inner.derivatives);
        if self.cx.program.is_elementwise(callee.decl) {
            (outer, primal) = self.cx.widened_pair(&outer, &primal, &args);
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
                    derivative == Derivative::Backward
                        && mask.1
                        && self.cx.program.differential(primal.result).is_some(),
                );
            Rc::make_mut(&mut primal).params.push(param.clone());
            Rc::make_mut(&mut outer).params.insert(position, param);
            args.insert(position, selector);
            mask.0.push(false);
        }
        let name = self.cx.function_name(&inner);
        let wrapper = self.cx.inlined_function(name.as_str(), &primal, |lowerer| {
            let mut params = lowerer.parameter_places(&primal, &[]);
            let selector = selector.and_then(|_| params.pop());
            let result = lowerer.call(inner.clone(), params, selector);
            lowerer.frame.exits.result = Some(primal.result);
            lowerer.leave(Some(result));
        });
        if self.cx.program.diagnostics.has_errors() {
            return self.cx.zero(outer.result);
        }
        if inner.derivatives.is_empty()
            && !self.cx.program.is_differentiable(inner.decl, derivative)
            && !self.cx.program.is_differentiable(inner.decl, Derivative::Forward)
        {
            return self.cx.fail(
                codes::NOT_DIFFERENTIABLE,
                format!("`{}` is not marked `[Differentiable]`", self.cx.program.decls[inner.decl].name),
                outer.result,
            );
        }
        let signature = self.cx.set_tracked_signature(wrapper, Some(mask));
        let glue =
            self.cx.inlined_function(name.as_str(), &outer, |lowerer| lowerer.unpair(wrapper, &signature, derivative));
        self.invoke(glue, &outer, &[], args)
    }

    /// The body of a function with the user's signature for the derivative of `primal`.
    fn unpair(&mut self, primal: FuncId, signature: &TrackedSignature, derivative: Derivative) {
        let (params, derived) = (self.cx.module.functions[primal].params.clone(), self.cx.derive(primal, derivative));
        let is_forward = derivative == Derivative::Forward;
        let (mut args, mut companions, mut outputs, mut public) =
            (Vec::new(), Vec::new(), Vec::new(), (0..).map(Value::Param));
        for (param, tracked) in params.iter().zip(&signature.params) {
            let ty = if param.direction == Direction::In { param.ty } else { self.cx.module.types.pointee(param.ty) };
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
            let [value, mut companion] = split_pair(&mut self.b(), pair, [ty, tracked.ty]);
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
        let result = signature.result.filter(|result| is_forward || !result.is_handle);
        let result =
            result.and_then(|result| if is_forward { Some(self.b().variable(result.ty)) } else { public.next() });
        let mut value = self.b().call(derived, [args, companions, result.into_iter().collect()].concat());
        for (pointer, variables) in outputs {
            let (halves, ty) = (variables.map(|variable| self.b().load(variable)), self.b().pointee_of(pointer));
            let pair = make_pair(&mut self.b(), ty, halves);
            self.b().store(pointer, pair);
        }
        if let Some(tangent) = result.filter(|_| is_forward) {
            let tangent = self.b().load(tangent);
            let ty = self.draft.function.result;
            value = make_pair(&mut self.b(), ty, [value, tangent]);
        }
        self.return_value(value);
    }

    /// Nothing that `lower` emits is differentiated.
    pub fn excluded_from_derivatives<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.draft.function.insts.len();
        let result = lower(self);
        (first..self.draft.function.insts.len()).for_each(|inst| self.exclude_from_derivatives(InstId::new(inst)));
        result
    }

    pub fn exclude_from_derivatives(&mut self, inst: InstId) {
        self.cx.derivatives.excluded.extend(self.id.map(|function| (function, inst)));
    }

    /// Reads a field. The builder may give the very value that filled it, whose derivative the field may not have kept.
    pub fn field(&mut self, whole: Value, field: u32) -> Value {
        let is_just_built = self.draft.function.inst(whole).is_some_and(|inst| inst.op == Op::Construct);
        let ty = self.b().type_of(whole);
        let value = self.b().field(whole, field);
        let is_dropped = is_just_built && !matches!(value, Value::Const(_)) && self.cx.drops_derivative(ty, field);
        if is_dropped { self.without_derivative(value) } else { value }
    }

    /// Whether the function being lowered is marked as one that has derivatives.
    pub fn is_differentiating(&self) -> bool {
        self.draft.function.annotations.calls.is_differentiable
    }
}

impl Lowerer<'_> {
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

    fn inlined_function(&mut self, name: &str, signature: &Signature, lower: impl FnOnce(&mut BodyLowerer)) -> FuncId {
        let function = self.declare_like(name, signature);
        self.module.functions[function].annotations.calls.force_inline = true;
        self.build(function, Frame::default(), lower);
        function
    }
}

/// The primal and derivative halves of a pair, or of a pack of pairs, whose types are `types`.
pub(super) fn split_pair(b: &mut Builder, pair: Value, types: [Type; 2]) -> [Value; 2] {
    let parts = b.parts(pair);
    if parts.len() == 2 && b.type_of(parts[0]) == types[0] {
        return [parts[0], parts[1]];
    }
    [0, 1].map(|half| {
        let halves = parts.iter().map(|&part| b.field(part, half)).collect();
        b.construct(types[half as usize], halves)
    })
}

pub(super) fn make_pair(b: &mut Builder, ty: Type, halves: [Value; 2]) -> Value {
    let first = b.module.types.fields(ty).first().map(|field| field.ty);
    if first == Some(b.type_of(halves[0])) {
        return b.construct(ty, halves.to_vec());
    }
    b.construct_with(ty, |b, index, pair| {
        let halves = halves.map(|half| b.part(half, index));
        b.construct(pair, halves.to_vec())
    })
}
