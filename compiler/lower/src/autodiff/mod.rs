//! Automatic differentiation, on concrete functions.
//!
//! It runs during lowering because it needs the checker: a custom derivative or a differential type is instantiated
//! only when a derivative asks for it. Derivatives call one another with plain parameters; `DifferentialPair` appears
//! only at the boundary with the user's code.
//!
//! | derivative | takes | gives |
//! | --- | --- | --- |
//! | forward | the parameters; a tangent for each tracked one; a pointer for the result's tangent | the result |
//! | backward | the parameters, by value; a pointer to each tracked one's adjoint; the result's adjoint | nothing |
//!
//! The adjoint of an `in` parameter is added to. That of an `out` or `inout` one goes in as the adjoint of the value
//! left, and comes out as the adjoint of the value given. A differentiable handle has a tangent in both directions.

mod activity;
mod adjoints;
mod boundary;
mod bounds;
mod forward;
mod inlining;
mod reverse;
mod sums;
mod tape;
mod types;

use crate::Lowerer;
use crate::functions::{Implementation, Origin};
use crate::lowerer::Frame;
use crate::types::identifier;
use slang_base::{Map, Set};
use slang_ir::{AddressSpace, Definition, Direction, FuncId, Function, FunctionOrigin, InstId, Op, Param, Type, Value};
use slang_sema::{AttributeKind, Callee, Derivative};
use std::rc::Rc;
pub(crate) use types::Tracked;

#[derive(Default)]
pub(crate) struct Derivatives {
    derived: Map<(FuncId, Derivative), FuncId>,
    rules: Map<(FuncId, Derivative), Rule>,
    parts: Map<FuncId, Rc<Parts>>,
    types: Map<Type, Option<Tracked>>,
    /// Functions that are differentiated though nothing marks them: custom derivatives, and `dadd`.
    forced: Set<FuncId>,
    /// The instructions under a `no_diff`.
    excluded: Set<(FuncId, InstId)>,
    has_effects: Map<FuncId, bool>,
}

/// Which of a function's parameters, and whether its result, carry derivatives.
pub(crate) struct Parts {
    params: Vec<Option<Tracked>>,
    result: Option<Tracked>,
}

/// Where a function's derivative comes from.
#[derive(Clone)]
enum Rule {
    /// It has none: its results count as constants.
    Constant,
    /// From the body of this function, which has the same signature.
    Body(FuncId),
    /// From the user's function.
    Custom(Callee),
    /// By running the user's forward derivative backwards.
    Transposed,
    Partials(Vec<FuncId>),
    Dispatcher,
    /// It only changes how a value is represented, and so does its derivative.
    Repacking,
}

impl Lowerer<'_> {
    pub fn without_derivative(&mut self, value: Value) -> Value {
        let ty = self.b().type_of(value);
        if ty == Type::VOID || matches!(value, Value::Const(_)) {
            value
        } else {
            self.b().emit(Op::Detach, vec![value], ty)
        }
    }

    /// Nothing that `lower` emits is differentiated.
    pub fn excluded_from_derivatives<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.draft.function.insts.len();
        let result = lower(self);
        if let Some(&(function, _)) = self.building.last() {
            self.derivatives
                .excluded
                .extend((first..self.draft.function.insts.len()).map(|inst| (function, InstId::new(inst))));
        }
        result
    }

    /// Whether the function being lowered is marked as one that has derivatives.
    pub fn is_differentiating(&self) -> bool {
        self.draft.function.annotations.calls.is_differentiable
    }

    fn callee_of(&self, function: FuncId) -> Option<Callee> {
        match self.origins.get(&function)? {
            Origin::Instance(instance) => Some(instance.callee.clone()),
            Origin::Widened(..) => None,
        }
    }

    fn parts(&mut self, function: FuncId) -> Rc<Parts> {
        if let Some(known) = self.derivatives.parts.get(&function) {
            return known.clone();
        }
        let declared = self.callee_of(function).filter(|callee| !self.program.decls[callee.decl].is_library());
        let mask = declared.map(|callee| self.program.differentiable_parts(callee.decl, &[]));
        self.set_parts(function, mask)
    }

    /// Without a mask, types alone decide.
    fn set_parts(&mut self, function: FuncId, mask: Option<(Vec<bool>, bool)>) -> Rc<Parts> {
        let (params, result) = (self.module.functions[function].params.clone(), self.module.functions[function].result);
        let mut tracked = Vec::new();
        for (index, param) in params.iter().enumerate() {
            let is_allowed = mask.as_ref().is_none_or(|mask| mask.0.get(index) == Some(&true));
            let ty = if param.direction == Direction::In { param.ty } else { self.module.types.pointee(param.ty) };
            tracked.push(self.tracked(ty).filter(|_| is_allowed));
        }
        let parts =
            Rc::new(Parts { params: tracked, result: self.tracked(result).filter(|_| mask.is_none_or(|mask| mask.1)) });
        self.derivatives.parts.insert(function, parts.clone());
        parts
    }

    fn rule(&mut self, function: FuncId, derivative: Derivative) -> Rule {
        if let Some(known) = self.derivatives.rules.get(&(function, derivative)) {
            return known.clone();
        }
        let rule = match self.origins.get(&function).cloned() {
            Some(Origin::Instance(instance)) => self.instance_rule(function, &instance.callee, derivative),
            Some(Origin::Widened(scalar, shape)) => match self.rule(scalar, derivative) {
                Rule::Constant => Rule::Constant,
                Rule::Partials(partials) => {
                    Rule::Partials(partials.into_iter().map(|partial| self.widen(partial, shape)).collect())
                }
                _ => Rule::Body(self.element_by_element(function, scalar, shape)),
            },
            None if self.dispatchers.has(function) => Rule::Dispatcher,
            None if self.existentials.repacks(function) => Rule::Repacking,
            None if self.existentials.is_helper(function) || self.is_intrinsic(function) => Rule::Constant,
            None => Rule::Body(function),
        };
        self.derivatives.rules.insert((function, derivative), rule.clone());
        rule
    }

    fn is_intrinsic(&self, function: FuncId) -> bool {
        matches!(self.module.functions[function].definition, Definition::Intrinsic(_))
    }

    fn instance_rule(&mut self, function: FuncId, callee: &Callee, derivative: Derivative) -> Rule {
        if let Some(custom) = self.program.custom_derivative(callee, derivative) {
            return Rule::Custom(custom);
        }
        if let Some(substitute) = self.program.primal_substitute(callee) {
            return Rule::Body(self.function(&substitute));
        }
        if derivative == Derivative::Backward && self.program.custom_derivative(callee, Derivative::Forward).is_some() {
            return Rule::Transposed;
        }
        let partials = self.program.partials(callee);
        if !partials.is_empty() {
            return Rule::Partials(partials.iter().map(|partial| self.function(partial)).collect());
        }
        let decl = &self.program.decls[callee.decl];
        let is_adapter = self.module.functions[function].origin == FunctionOrigin::Generated
            && self.program.requiring_interface(callee.decl).is_some();
        let is_waived = decl.is_marked(AttributeKind::TreatAsDifferentiable)
            || decl.is_marked(AttributeKind::TrivialForwardDerivative);
        let is_marked = !is_waived && self.program.is_differentiable(callee.decl, Derivative::Forward);
        if !is_adapter && !is_marked && !self.derivatives.forced.contains(&function) {
            return Rule::Constant;
        }
        match self.is_intrinsic(function) {
            true if self.program.decls[callee.decl].is_defined() => Rule::Body(self.portable_function(callee)),
            true => Rule::Constant,
            false => Rule::Body(function),
        }
    }

    /// The library's own definition of a function that the target has a spelling for.
    fn portable_function(&mut self, callee: &Callee) -> FuncId {
        let signature = self.program.signature_of(callee);
        let function = self.declare_like(self.program.decls[callee.decl].name.as_str(), &signature);
        let instance = crate::functions::Instance { callee: callee.clone(), known: Vec::new(), stage: None };
        self.define_by_body(function, &instance, &signature, Implementation::Declared);
        function
    }

    /// What `function` calls directly is to be differentiated, marked or not.
    fn force_callees(&mut self, function: FuncId) {
        let forced = &mut self.derivatives.forced;
        self.module.functions[function]
            .for_each_inst(|_, inst| forced.extend(if let Op::Call(callee) = inst.op { Some(callee) } else { None }));
    }

    pub fn derive(&mut self, function: FuncId, derivative: Derivative) -> FuncId {
        if let Some(&known) = self.derivatives.derived.get(&(function, derivative)) {
            return known;
        }
        let (parts, rule) = (self.parts(function), self.rule(function, derivative));
        let id = self.declare_derivative(function, &parts, derivative);
        self.derivatives.derived.insert((function, derivative), id);
        if let Rule::Dispatcher = rule {
            self.derive_dispatcher(function, id, derivative);
            return id;
        }
        self.build(id, Frame::default(), |lowerer| match (rule, derivative) {
            (Rule::Custom(custom), _) => lowerer.call_custom(function, &parts, &custom, derivative),
            (Rule::Transposed, _) => lowerer.transpose_forward(function, &parts),
            (Rule::Partials(partials), _) => lowerer.apply_partials(function, &parts, &partials, derivative),
            (Rule::Repacking, _) => lowerer.repack_derivative(function, &parts, derivative),
            (Rule::Body(body), Derivative::Forward) => lowerer.forward_body(body, &parts),
            (Rule::Body(body), Derivative::Backward) => lowerer.backward_body(body, &parts),
            _ => {}
        });
        id
    }

    fn declare_derivative(&mut self, function: FuncId, parts: &Parts, derivative: Derivative) -> FuncId {
        let source = &self.module.functions[function];
        let (mut params, result, span) = (source.params.clone(), source.result, source.span);
        let is_inlined = source.annotations.calls.force_inline;
        let name =
            identifier(&format!("{}_{}", source.name, if derivative == Derivative::Forward { "fwd" } else { "bwd" }));
        let mut added = Vec::new();
        for (param, tracked) in params.iter_mut().zip(&parts.params) {
            if let Some(tracked) = tracked {
                let direction = match derivative {
                    Derivative::Forward => param.direction,
                    Derivative::Backward => {
                        if tracked.is_handle {
                            Direction::In
                        } else {
                            Direction::InOut
                        }
                    }
                };
                added.push(self.derivative_param(&format!("d_{}", param.name), tracked.ty, direction));
            }
            if derivative == Derivative::Backward && is_copied(param, tracked.is_some()) {
                (param.ty, param.direction) = (self.module.types.pointee(param.ty), Direction::In);
            }
        }
        params.extend(added);
        match (parts.result, derivative) {
            (Some(tracked), Derivative::Forward) => {
                params.push(self.derivative_param("d_result", tracked.ty, Direction::Out))
            }
            (Some(tracked), _) if !tracked.is_handle => {
                params.push(self.derivative_param("d_result", tracked.ty, Direction::In))
            }
            _ => {}
        }
        let mut derived =
            Function::new(name, params, if derivative == Derivative::Forward { result } else { Type::VOID }, span);
        derived.origin = self.module.functions[function].origin;
        derived.annotations.calls.force_inline = is_inlined;
        self.module.functions.push(derived)
    }

    fn derivative_param(&mut self, name: &str, ty: Type, direction: Direction) -> Param {
        let ty = if direction == Direction::In { ty } else { self.module.types.pointer(ty, AddressSpace::Any, None) };
        Param::new(name, ty, direction)
    }
}

/// Whether a backward derivative takes the value that this pointer parameter pointed to.
fn is_copied(param: &Param, is_tracked: bool) -> bool {
    match param.direction {
        Direction::In => false,
        Direction::Ref => is_tracked,
        _ => true,
    }
}

impl Parts {
    /// For each parameter, the derivative's parameter that holds its tangent or adjoint.
    fn companions(&self) -> Vec<Option<Value>> {
        let mut next = self.params.len() as u32..;
        self.params.iter().map(|tracked| tracked.and_then(|_| next.next().map(Value::Param))).collect()
    }

    /// The derivative's parameter for the result's tangent or adjoint.
    fn result_companion(&self) -> Value {
        Value::Param((self.params.len() + self.params.iter().flatten().count()) as u32)
    }
}
