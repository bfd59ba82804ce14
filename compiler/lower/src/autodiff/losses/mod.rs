//! Finds lost derivatives: an active value reaches something that has no derivative, and what comes of it matters.

mod flow;
mod taint;

use crate::instances::Source;
use crate::lowerer::Site;
use crate::{Lowerer, Request, codes};
use flow::Flow;
use slang_base::lists::*;
use slang_base::{Diagnostic, Map, Set, Span};
use slang_ir::{FuncId, Function, FunctionOrigin, InstId, Op};
use slang_sema::{AttributeKind, Callee, DeclId, DeclKind, Derivative, List, Program};
use slang_syntax::ast;

const EITHER: [Derivative; 2] = [Derivative::Forward, Derivative::Backward];

/// Where a derivative stops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    /// In the result of a call that has no derivative.
    Result(InstId),
    /// In an `out` or `inout` argument of one, a cast of bits, or what a lambda or a tuple holds.
    ///
    /// slangc accepts these, so they are errors only in a function whose derivative is really taken.
    Hidden(InstId),
    /// In memory that has no room for it. This is an error whether or not the memory is read again.
    Store(InstId),
}

impl Lowerer<'_> {
    pub fn note_if_differentiable(&mut self, id: FuncId, site: Site) {
        if self.module.functions[id].origin == FunctionOrigin::User
            && self.callee_of(id).is_some_and(|callee| is_derived_from_body(self.program, callee.decl))
        {
            self.derivatives.unchecked.push((id, site));
        }
    }

    pub fn check_differentiable_functions(&mut self) {
        let unchecked = std::mem::take(&mut self.derivatives.unchecked);
        if !self.program.diagnostics.has_errors() {
            unchecked.into_iter().for_each(|(id, site)| self.report_losses(id, None, site.caller));
        }
    }

    /// For a function whose derivative is being taken from its body.
    pub(super) fn check_strictly(&mut self, id: FuncId, taken: Derivative) {
        let is_users = self.module.functions[id].origin != FunctionOrigin::Library && self.callee_of(id).is_some();
        if is_users && self.derivatives.checked_strictly.insert((id, taken)) {
            self.report_losses(id, Some(taken), self.blame());
        }
    }

    /// `taken` is the derivative of it that is being taken, if one is.
    fn report_losses(&mut self, id: FuncId, taken: Option<Derivative>, caller: Span) {
        let function = self.module.functions[id].clone();
        let is_backward =
            self.callee_of(id).is_some_and(|it| self.program.decls[it.decl].is_marked(AttributeKind::Differentiable));
        let needed: &[Derivative] = match taken {
            Some(Derivative::Forward) => &[Derivative::Forward],
            // The language asks that much of a callee, though a forward derivative could be transposed.
            None if is_backward => &[Derivative::Backward],
            _ => &EITHER,
        };
        let mut losses = Flow::through(self, id, &function, needed);
        losses.retain(|loss| taken.is_some() || !matches!(loss, Loss::Hidden(_)));
        // An adapter stores only in the field that stands for a property, whose declaration says what it keeps.
        losses.retain(|loss| function.origin == FunctionOrigin::User || !matches!(loss, Loss::Store(_)));
        slang_base::sort_by_key(&mut losses, |&(Loss::Result(at) | Loss::Hidden(at) | Loss::Store(at))| at);
        for loss in losses {
            let mut error = self.describe(&function, loss);
            error.span = error.span.or(caller);
            self.program.diagnostics.push(error);
        }
    }

    fn describe(&self, function: &Function, loss: Loss) -> Diagnostic {
        let (Loss::Result(at) | Loss::Hidden(at) | Loss::Store(at)) = loss;
        let inst = &function.insts[at];
        let message = match (loss, inst.op) {
            (Loss::Store(_), Op::Call(_)) => {
                "an argument cannot hold the derivative that the function writes; pass a local, then `detach(…)` it"
                    .into()
            }
            (Loss::Store(_), _) => "this cannot hold a derivative; write `detach(…)` to drop it".into(),
            (_, Op::Call(callee)) => {
                let declared = self.callee_of(callee).map(|callee| self.program.qualified_name(callee.decl));
                let name = declared.unwrap_or_else(|| self.module.functions[callee].name.to_string());
                let is_library = self.module.functions[callee].origin == FunctionOrigin::Library;
                let remedy = if is_library { "write `no_diff`" } else { "mark it, or write `no_diff`" };
                format!(
                    "`{}` is not differentiable, so the derivative stops here; {remedy}",
                    name.trim_start_matches('.')
                )
            }
            (_, Op::Construct) => {
                "a derivative stops where a lambda captures it, or a tuple of mixed types takes it; pass it as an \
                 argument, or `detach(…)` it"
                    .into()
            }
            _ => "this is not differentiable, so the derivative stops here; write `no_diff`".to_string(),
        };
        let is_store = matches!(loss, Loss::Store(_));
        Diagnostic::error(
            if is_store { codes::DERIVATIVE_LOST_IN_STORE } else { codes::DERIVATIVE_LOST_IN_CALL },
            inst.span,
            message,
        )
    }

    /// As far as its declaration says. Asking for its rule would instantiate what may never be needed.
    fn offers_derivative(&mut self, function: FuncId, any_of: &[Derivative]) -> bool {
        let decl = match self.instances.sources.get(&function) {
            Some(Source::Widened(scalar, _)) => return self.offers_derivative(*scalar, any_of),
            Some(Source::Instance(callee)) => callee.decl,
            None => match self.dispatchers.callee(function) {
                Some(callee) => callee.decl,
                None if self.existentials.is_helper(function) => return self.existentials.repacks(function),
                None => return self.module.functions[function].intrinsic().is_none(),
            },
        };
        // The library's interfaces leave it to each implementation, which is searched in turn.
        let is_open = self.program.decls[decl].is_library() && self.program.requiring_interface(decl).is_some();
        is_open
            || self.differentials.unmarked.contains(&function)
            || any_of.iter().any(|&derivative| self.program.is_differentiable(decl, derivative))
    }

    /// Whether it is given no derivative but has one all the same, as when a custom one reads it from a buffer.
    fn fetches_derivative(&mut self, root: FuncId) -> bool {
        let mut seen = Set::default();
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            let Some(callee) = self.callee_of(id).cloned() else { continue };
            let is_users = !self.program.decls[callee.decl].is_library();
            if !is_users || !seen.insert(id) || !self.offers_derivative(id, &EITHER) {
                continue;
            }
            let signature = self.tracked_signature(id);
            if signature.result.is_none() || signature.params.iter().flatten().any(|param| !param.is_handle) {
                continue;
            }
            if EITHER.iter().any(|&by| self.program.custom_derivative(&callee, by).is_some()) {
                return true;
            }
            let function = &self.module.functions[id];
            function.for_each_inst(&mut |at, inst| match inst.op {
                Op::Call(callee) if !self.differentials.excluded.contains(&(id, at)) => stack.push(callee),
                _ => {}
            });
        }
        false
    }
}

/// The checker's own adapters are marked too, but may call a custom derivative that is not.
fn is_derived_from_body(program: &Program, decl: DeclId) -> bool {
    let decl = &program.decls[decl];
    let is_marked =
        decl.is_marked(AttributeKind::Differentiable) || decl.is_marked(AttributeKind::ForwardDifferentiable);
    is_marked && !matches!(decl.syntax.kind, ast::DeclKind::Empty)
}

/// Searches the differentiable functions of the requested modules that are not generic, and not among `used`.
///
/// They are lowered into a module of their own, so that they change nothing in the real one.
pub fn check_unused_functions(program: &mut Program, request: &Request, used: &Map<FuncId, Source>) {
    let is_searched = |id: &DeclId| {
        let decl = &program.decls[*id];
        let is_plain = || decl.params.is_empty() && decl.is_defined() && decl.kind != DeclKind::Subscript;
        is_derived_from_body(program, *id) && is_plain()
    };
    let mut unused = request.modules.iter().flat_mapped(|&module| program.decls_of(module).iter().copied());
    unused.retain(is_searched);
    if unused.is_empty() {
        return;
    }
    let used: Set<DeclId> = used.values().filter_map(|source| Some(source.callee()?.decl)).collect();
    unused.retain(|id| !used.contains(id));
    slang_base::sort(&mut unused);
    let mut lowerer = Lowerer::new(program, request);
    for decl in unused {
        // Other errors, such as a target's lack of something, are none until the function is called.
        let reported = std::mem::take(&mut lowerer.program.diagnostics);
        let id = lowerer.function(&Callee::new(decl, List::EMPTY));
        lowerer.define_if_pending(id);
        if !std::mem::replace(&mut lowerer.program.diagnostics, reported).has_errors() {
            lowerer.report_losses(id, None, Span::NONE);
        }
    }
}
