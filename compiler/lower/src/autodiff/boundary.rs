//! Where derivatives meet the source: `fwd_diff`, `bwd_diff` and `no_diff`.

use super::signatures::{Mask, TrackedSignature};
use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::emit::Emit;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_ir::{Builder, Direction, FuncId, Type, Value};
use slang_sema::{Builtin, Callee, Derivative, Parameter, Signature};

/// Both sides of one `fwd_diff` or `bwd_diff`.
struct Signatures {
    primal: Signature,
    /// That of the derivative, as the user calls it.
    public: Signature,
    mask: Mask,
}

impl Signatures {
    /// An argument that is passed as it is keeps its real type, which saves a dispatch.
    fn keep_real_types(&mut self, derivative: Derivative, args: &[Place]) {
        let mut public = self.public.params.iter_mut().zip(args);
        for (param, &is_tracked) in self.primal.params.iter_mut().zip(&self.mask.params) {
            let is_left_out = derivative == Derivative::Backward && !is_tracked && param.direction == Direction::Out;
            let Some((public, arg)) = (!is_left_out).then(|| public.next()).flatten() else { continue };
            if !is_tracked && param.direction == Direction::In {
                param.ty = arg.ty();
                public.ty = arg.ty();
            }
        }
    }
}

impl BodyLowerer<'_, '_> {
    /// `fwd_diff(f)(args)` differentiates a function that does nothing but call `f`, however that call is made.
    pub fn call_derivative(&mut self, callee: Callee, mut args: Vec<Place>, selector: Option<Place>) -> Val {
        let mut inner = callee.clone();
        let derivative = inner.derivatives.pop().unwrap_or(Derivative::Forward);
        let mut signatures = self.cx.signatures_for(&callee, &inner, &args);
        signatures.keep_real_types(derivative, &args);
        let has_selector = selector.is_some();
        if let Some(selector) = selector {
            // It goes before the result's adjoint, which must stay last.
            let has_adjoint = derivative == Derivative::Backward
                && signatures.mask.result
                && self.cx.program.differential(signatures.primal.result).is_some();
            let position = signatures.public.params.len() - usize::from(has_adjoint);
            let param = Parameter::new("selector", selector.ty(), Direction::In);
            signatures.primal.params.push(param.clone());
            signatures.public.params.insert(position, param);
            signatures.mask.params.push(false);
            args.insert(position, selector);
        }
        let Signatures { primal, public, mask } = signatures;
        let name = self.cx.function_name(&inner);
        let wrapper = self.cx.inlined_function(name.as_str(), &primal, |lowerer| {
            let mut params = lowerer.parameter_places(&primal, &[]);
            let selector = params.pop_if(|_| has_selector);
            let result = lowerer.call(inner.clone(), params, selector);
            lowerer.frame.exits.result = Some(primal.result);
            lowerer.leave(Some(result));
        });
        if self.cx.program.diagnostics.has_errors() {
            return self.cx.zero(public.result);
        }
        let is_offered = |by| self.cx.program.is_differentiable(inner.decl, by);
        if inner.derivatives.is_empty() && ![derivative, Derivative::Forward].into_iter().any(is_offered) {
            let message = format!("`{}` is not marked `[Differentiable]`", self.cx.program.decls[inner.decl].name);
            return self.cx.fail(codes::NOT_DIFFERENTIABLE, message, public.result);
        }
        let tracked = self.cx.set_tracked_signature(wrapper, Some(mask));
        let glue = self.cx.inlined_function(name.as_str(), &public, |lowerer| match derivative {
            Derivative::Forward => lowerer.forward_on_pairs(wrapper, &tracked),
            Derivative::Backward => lowerer.backward_on_pairs(wrapper, &tracked),
        });
        self.invoke(glue, &public, &[], args)
    }

    /// The body of a function with the signature of `fwd_diff(primal)`.
    fn forward_on_pairs(&mut self, primal: FuncId, signature: &TrackedSignature) {
        let params = self.cx.module.functions[primal].params.clone();
        let derived = self.cx.derive(primal, Derivative::Forward);
        let mut b = self.b();
        let mut args = Vec::new();
        let mut tangents = Vec::new();
        let mut outputs = Vec::new();
        for ((param, tracked), given) in params.iter().zip(&signature.params).zip((0..).map(Value::Param)) {
            let Some(tracked) = tracked else {
                args.push(given);
                continue;
            };
            let types = [param.value_type(&b.module.types), tracked.ty];
            let mut halves = given_halves(&mut b, given, types);
            if b.space_of(given).is_some() {
                halves = halves.map_each(|half| b.variable_holding(half));
                outputs.push((given, halves));
            }
            args.push(halves[0]);
            tangents.push(halves[1]);
        }
        let result_tangent = signature.result.map(|result| b.variable(result.ty));
        args.push_all(tangents.into_iter().chain(result_tangent));
        let mut result = b.call(derived, &args);
        write_pairs(&mut b, outputs);
        if let Some(variable) = result_tangent {
            let tangent = b.load(variable);
            let pair_type = b.draft.function.result;
            result = make_pair(&mut b, pair_type, [result, tangent]);
        }
        self.return_value(result);
    }

    /// The body of a function with the signature of `bwd_diff(primal)`.
    fn backward_on_pairs(&mut self, primal: FuncId, signature: &TrackedSignature) {
        let params = self.cx.module.functions[primal].params.clone();
        let derived = self.cx.derive(primal, Derivative::Backward);
        let mut b = self.b();
        let mut public = (0..).map(Value::Param);
        let mut args = Vec::new();
        let mut adjoints = Vec::new();
        let mut outputs = Vec::new();
        for (param, tracked) in params.iter().zip(&signature.params) {
            let ty = param.value_type(&b.module.types);
            // Of an `out` parameter the user gives only the adjoint, if it has one.
            if param.direction == Direction::Out {
                args.push(b.zero(ty));
                adjoints.push_all(tracked.and_then(|_| public.next()).map(|adjoint| b.variable_holding(adjoint)));
                continue;
            }
            let Some(given) = public.next() else { break };
            let Some(tracked) = tracked else {
                args.push(if param.direction == Direction::ConstRef { b.load(given) } else { given });
                continue;
            };
            let [value, mut adjoint] = given_halves(&mut b, given, [ty, tracked.ty]);
            // A pair that comes by value is one of handles, which nothing adds to.
            if b.space_of(given).is_some() {
                let initial = if param.direction == Direction::In { b.zero(tracked.ty) } else { adjoint };
                let variables = [value, initial].map_each(|half| b.variable_holding(half));
                outputs.push((given, variables));
                adjoint = variables[1];
            }
            args.push(value);
            adjoints.push(adjoint);
        }
        let result_adjoint = signature.result.filter(|result| !result.is_handle).and_then(|_| public.next());
        args.push_all(adjoints.into_iter().chain(result_adjoint));
        let nothing = b.call(derived, &args);
        write_pairs(&mut b, outputs);
        self.return_value(nothing);
    }
}

impl Lowerer<'_> {
    /// An element-wise function takes the shape of its arguments.
    fn signatures_for(&mut self, derivative: &Callee, primal: &Callee, args: &[Place]) -> Signatures {
        let mut signatures = Signatures {
            primal: Signature::clone(&self.program.signature_of(primal)),
            public: Signature::clone(&self.program.signature_of(derivative)),
            mask: self.mask_of(primal.decl, &primal.derivatives),
        };
        if let Some(first) = args.first().map(Place::ty).filter(|_| self.program.is_elementwise(primal.decl))
            && let value = self.program.builtin_arg(first, Builtin::DifferentialPair).unwrap_or(first)
            && let Some(numeric) = self.program.numeric(value)
        {
            self.program.widen(&mut signatures.public, numeric.shape);
            self.program.widen(&mut signatures.primal, numeric.shape);
        }
        signatures
    }

    fn inlined_function(&mut self, name: &str, signature: &Signature, lower: impl FnOnce(&mut BodyLowerer)) -> FuncId {
        let function = self.declare_like(name, signature);
        self.module.functions[function].annotations.calls.force_inline = true;
        self.build(function, Frame::default(), lower);
        function
    }
}

/// `given` is a pair, or a pointer to one.
fn given_halves(b: &mut Builder, given: Value, types: [Type; 2]) -> [Value; 2] {
    let pair = if b.space_of(given).is_some() { b.load(given) } else { given };
    split_pair(b, pair, types)
}

/// Each is a pointer to a pair, and the variables that hold its new halves.
fn write_pairs(b: &mut Builder, outputs: Vec<(Value, [Value; 2])>) {
    for (pointer, variables) in outputs {
        let halves = variables.map_each(|variable| b.load(variable));
        let pair = make_pair(b, b.pointee_of(pointer), halves);
        b.store(pointer, pair);
    }
}

/// The primal and derivative halves of a pair, or of a pack of pairs, whose types are `types`.
pub(super) fn split_pair(b: &mut Builder, pair: Value, types: [Type; 2]) -> [Value; 2] {
    let parts = b.parts(pair);
    if parts.len() == 2 && b.type_of(parts[0]) == types[0] {
        return [parts[0], parts[1]];
    }
    [0, 1].map_each(|half| {
        let halves = parts.iter().mapped(|&part| b.field(part, half));
        b.construct(types[half as usize], &halves)
    })
}

pub(super) fn make_pair(b: &mut Builder, ty: Type, halves: [Value; 2]) -> Value {
    let first = b.module.types.fields(ty).first().map(|field| field.ty);
    if first == Some(b.type_of(halves[0])) {
        return b.construct(ty, &halves);
    }
    b.construct_with(ty, |b, index, pair| {
        let halves = halves.map_each(|half| b.part(half, index));
        b.construct(pair, &halves)
    })
}
