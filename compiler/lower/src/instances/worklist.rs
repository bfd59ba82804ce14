//! Decides when each declared function gets its body.

use super::{Implementation, Instance};
use crate::lowerer::Site;
use crate::{Lowerer, checks};
use slang_base::lists::*;
use slang_base::{Set, Span};
use slang_ir::{FuncId, FunctionOrigin, Op};
use slang_sema::Signature;
use std::rc::Rc;

/// How many bodies may be under way at once before one that would be useful early has to wait all the same.
const EARLY_DEPTH: usize = 64;

pub(super) struct Pending {
    pub instance: Instance,
    pub signature: Rc<Signature>,
    pub implementation: Implementation,
    pub site: Site,
}

impl Lowerer<'_> {
    pub(super) fn schedule(&mut self, id: FuncId, pending: Pending) {
        // A library function may be copied onto vectors at once, and its own calls nest only a few deep.
        let is_library = self.module.functions[id].origin == FunctionOrigin::Library;
        // The caller of this one would like to know which type it really returns.
        let returns_interface = self.is_dynamic(pending.signature.result);
        self.instances.pending.insert(id, pending);
        if is_library || returns_interface && self.instances.being_written.len() < EARLY_DEPTH {
            self.define_if_pending(id);
        } else {
            self.instances.worklist.push(id);
        }
    }

    pub fn define_if_pending(&mut self, id: FuncId) {
        if let Some(Pending { instance, signature, implementation, site }) = self.instances.pending.remove(&id) {
            let known = self.program.diagnostics.len();
            self.instances.first_calls.insert(id, site.caller);
            self.resume_at(site, |this| this.define_by_body(id, &instance, &signature, implementation));
            if self.program.diagnostics.len() > known {
                self.note_instances(id, known);
            }
            self.note_if_differentiable(id, site);
        }
    }

    /// Lowers every body that is waiting, and those that they call in turn.
    pub fn drain_worklist(&mut self) {
        // Callees are taken in the order of their calls, so that errors come in the order of the source.
        let mut stack = Vec::new();
        loop {
            stack.push_all(self.instances.worklist.drain(..).rev());
            let Some(id) = stack.pop() else { return };
            self.define_if_pending(id);
        }
    }

    /// Gives a body to all that `root` reaches. False if something cannot have one yet.
    ///
    /// A dispatcher has only the cases that are known so far, and counts only if `accepts_dispatchers`.
    pub fn complete(&mut self, root: FuncId, accepts_dispatchers: bool) -> bool {
        let mut seen = Set::default();
        let mut stack = vec![root];
        let mut is_final = true;
        while let Some(id) = stack.pop() {
            if self.instances.complete.contains(&id) || !seen.insert(id) {
                continue;
            }
            let is_dispatcher = self.dispatchers.has(id);
            let is_open = is_dispatcher || self.existentials.is_helper(id);
            if self.instances.being_written.contains(&id) || is_open && !accepts_dispatchers {
                return false;
            }
            is_final &= !is_open;
            self.define_if_pending(id);
            self.derive_if_pending(id);
            if is_dispatcher {
                self.draft_dispatcher(id);
            }
            stack.push_all(self.calls_in(id).into_iter().map(|(callee, _)| callee));
        }
        if is_final {
            self.instances.complete.extend(seen.iter().copied());
        }
        true
    }

    /// Each callee, with the place of its call. A derivative that has no body yet stands for its primal.
    pub fn calls_in(&self, id: FuncId) -> Vec<(FuncId, Span)> {
        let mut calls = Vec::from_iter(self.derivatives.pending_primal(id).map(|primal| (primal, Span::NONE)));
        self.module.functions[id].for_each_inst(&mut |_, inst| {
            if let Op::Call(callee) = inst.op {
                calls.push((callee, inst.span));
            }
        });
        calls
    }

    /// The functions that `root` reaches without passing one that `is_done`, each after those that it calls.
    pub(super) fn callees_first(&self, root: FuncId, is_done: fn(&Self, FuncId) -> bool) -> Vec<FuncId> {
        let mut seen = Set::default();
        let mut order = Vec::new();
        let mut stack = vec![(root, false)];
        while let Some((id, has_callees)) = stack.pop() {
            if has_callees {
                order.push(id);
            } else if !is_done(self, id) && seen.insert(id) {
                stack.push((id, true));
                stack.push_all(self.calls_in(id).into_iter().map(|(callee, _)| (callee, false)));
            }
        }
        order
    }

    /// Lowers all that is waiting, down to the cases of dispatchers, and holds it to the rules that need bodies.
    pub fn settle(&mut self) {
        self.drain_worklist();
        while self.extend_dispatchers() {}
        let searched = std::mem::replace(&mut self.instances.searched, self.module.functions.len());
        let recursion = checks::find_recursion(&self.module, &|id| self.calls_in(id), searched);
        recursion.into_iter().for_each(|error| self.program.diagnostics.push(error));
        self.check_differentiable_functions();
    }
}
