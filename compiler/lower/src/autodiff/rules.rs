//! Where each function's derivative comes from.

use crate::Lowerer;
use crate::instances::{Implementation, Instance, Source};
use slang_base::lists::*;
use slang_ir::{Definition, FuncId, FunctionOrigin, Op};
use slang_sema::{AttributeKind, Callee, Derivative};

#[derive(Clone)]
pub(super) enum Rule {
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
    pub(super) fn rule(&mut self, function: FuncId, derivative: Derivative) -> Rule {
        if let Some(known) = self.derivatives.rules.get(&(function, derivative)) {
            return known.clone();
        }
        let rule = match self.instances.sources.get(&function).cloned() {
            Some(Source::Instance(callee)) => self.instance_rule(function, &callee, derivative),
            Some(Source::Widened(scalar, shape)) => match self.rule(scalar, derivative) {
                Rule::Constant => Rule::Constant,
                Rule::Partials(partials) => {
                    Rule::Partials(partials.into_iter().mapped(|partial| self.widen(partial, shape)))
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

    pub(super) fn is_intrinsic(&self, function: FuncId) -> bool {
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
            return Rule::Partials(partials.iter().mapped(|partial| self.function(partial)));
        }
        let decl = &self.program.decls[callee.decl];
        let is_adapter = self.module.functions[function].origin == FunctionOrigin::Generated
            && self.program.requiring_interface(callee.decl).is_some();
        let is_waived = decl.is_marked(AttributeKind::TreatAsDifferentiable)
            || decl.is_marked(AttributeKind::TrivialForwardDerivative);
        let is_wanted = self.differentials.unmarked.contains(&function)
            || self.program.is_differentiable(callee.decl, Derivative::Forward);
        if !is_adapter && (is_waived || !is_wanted) {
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
        let instance = Instance { callee: callee.clone(), known: Vec::new() };
        self.define_by_body(function, &instance, &signature, Implementation::Declared);
        function
    }

    /// What `function` calls directly is to be differentiated, marked or not.
    pub(super) fn accept_unmarked_callees(&mut self, function: FuncId) {
        self.define_if_pending(function);
        let unmarked = &mut self.differentials.unmarked;
        self.module.functions[function].for_each_inst(&mut |_, inst| {
            unmarked.extend(if let Op::Call(callee) = inst.op { Some(callee) } else { None })
        });
    }
}
