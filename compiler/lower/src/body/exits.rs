//! The ways out of a block or a function, and what `defer` and `throw` add to each.

use crate::body::{BodyLowerer, Place, Val};
use crate::emit::Emit;
use slang_base::{codes, limits};
use slang_ir::{self as ir, Label, Value};
use slang_sema::{LabelId, LocalId, Stmt, Ty};
use std::rc::Rc;

/// Where control can go from the current statement.
#[derive(Default)]
pub(crate) struct Exits {
    /// Each with the number of deferred blocks that were pending when it was entered.
    pub(super) labels: Vec<(LabelId, Label, usize)>,
    pub(super) deferred: Vec<Rc<[Stmt]>>,
    /// How many deferred blocks have been written out.
    deferred_copies: usize,
    handlers: Vec<Handler>,
    /// Locals whose variables were made before the `switch` that declares them.
    pub(super) hoisted: slang_base::Set<LocalId>,
    /// Where a function that throws leaves its error, and the `bool` that says it did.
    pub error: Option<(Place, Value)>,
    /// The value under construction, which a constructor's bare `return` gives.
    pub constructed: Option<Place>,
    pub result: Option<Ty>,
    /// Variables to copy to these pointers on the way out.
    pub outputs: Vec<(Place, Value)>,
    /// How many bodies this one is lowered inside of.
    pub inlining: u32,
}

#[derive(Clone)]
struct Handler {
    /// Absent if it catches anything.
    error: Option<Place>,
    label: Label,
    deferred: usize,
}

impl BodyLowerer<'_, '_> {
    pub fn scope(&mut self, statements: &[Stmt]) {
        let depth = self.frame.exits.deferred.len();
        self.statements(statements);
        self.run_deferred(depth);
        self.frame.exits.deferred.truncate(depth);
    }

    /// Runs all that was deferred after the first `depth`, the latest first.
    fn run_deferred(&mut self, depth: usize) {
        if self.frame.exits.deferred.len() == depth {
            return;
        }
        self.frame.exits.deferred_copies += self.frame.exits.deferred.len() - depth;
        if self.frame.exits.deferred_copies > limits::DEFERRED_COPIES {
            if !std::mem::replace(&mut self.cx.has_run_away, true) {
                let limit = limits::DEFERRED_COPIES;
                let message = format!("the ways out of this function need more than {limit} copies of its `defer`s");
                self.cx.error(codes::LIMIT_EXCEEDED, message);
            }
            return;
        }
        let pending = self.frame.exits.deferred[depth..].to_vec();
        while self.frame.exits.deferred.len() > depth
            && let Some(block) = self.frame.exits.deferred.pop()
        {
            self.scope(&block);
        }
        self.frame.exits.deferred.extend(pending);
    }

    /// Returns from the function.
    pub fn leave(&mut self, value: Option<Val>) {
        if let (Some(value), Some(function)) = (value, self.id)
            && self.frame.exits.result.is_some_and(|ty| self.cx.is_dynamic(ty))
        {
            let exact = Some(value.ty).filter(|&ty| !self.cx.is_dynamic(ty));
            let so_far = self.cx.instances.exact_results.entry(function).or_insert(exact);
            *so_far = exact.filter(|_| *so_far == exact);
        }
        let value = value.zip(self.frame.exits.result).map(|(value, ty)| self.adapt(value, ty).value);
        self.run_deferred(0);
        for (variable, output) in self.frame.exits.outputs.clone() {
            let value = self.load(&variable).value;
            self.b().store(output, value);
        }
        let result = self.draft.function.result;
        let value = match (value, self.frame.exits.constructed.clone()) {
            (Some(value), _) => self.as_stored(value, result),
            (None, Some(this)) => self.load(&this).value,
            (None, None) => self.b().zero(result),
        };
        self.return_value(value);
    }

    pub(super) fn labelled<T>(&mut self, id: LabelId, lower: impl FnOnce(&mut Self) -> T) -> (Label, T) {
        let label = self.draft.function.new_label();
        self.frame.exits.labels.push((id, label, self.frame.exits.deferred.len()));
        let result = lower(self);
        self.frame.exits.labels.pop();
        (label, result)
    }

    pub fn throw(&mut self, error: Val) {
        let catches = |handler: &&Handler| handler.error.as_ref().is_none_or(|place| place.ty() == error.ty);
        if let Some(handler) = self.frame.exits.handlers.iter().rfind(catches).cloned() {
            handler.error.iter().for_each(|place| self.store(place, error.value));
            self.run_deferred(handler.deferred);
            return self.b().push(ir::Stmt::Break(handler.label));
        }
        if let Some((place, has_failed)) = self.frame.exits.error.clone() {
            self.store(&place, error.value);
            let yes = self.b().bool(true);
            self.b().store(has_failed, yes);
        }
        self.leave(None);
    }

    pub(super) fn catch(&mut self, body: &[Stmt], error: Option<LocalId>, handler: &[Stmt]) {
        let done = self.draft.function.new_label();
        let failed = self.draft.function.new_label();
        let error = error.and_then(|local| self.local_variable(local));
        self.frame.exits.handlers.push(Handler { error, label: failed, deferred: self.frame.exits.deferred.len() });
        let attempt = self.nested(|lowerer| {
            lowerer.scope(body);
            lowerer.b().push(ir::Stmt::Break(done));
        });
        self.frame.exits.handlers.pop();
        let body = self.nested(|lowerer| {
            lowerer.b().push(ir::Stmt::Labelled { label: failed, body: attempt });
            lowerer.scope(handler);
        });
        self.b().push(ir::Stmt::Labelled { label: done, body });
    }

    /// `break` or `continue`, after what the blocks that it leaves have deferred.
    pub(super) fn jump(&mut self, id: LabelId, exit: fn(Label) -> ir::Stmt) {
        if let Some(&(_, label, depth)) = self.frame.exits.labels.iter().rfind(|entry| entry.0 == id) {
            self.run_deferred(depth);
            self.b().push(exit(label));
        }
    }
}
