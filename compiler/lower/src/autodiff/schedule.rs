//! Decides when each derivative gets its body.
//!
//! That waits until all other code is lowered, since a backward derivative depends on the effects of every function
//! that it can reach, and a call on an interface can reach a type that is met much later.

use super::{Derivatives, Differentiator, Rule};
use crate::Lowerer;
use crate::lowerer::Site;
use slang_base::lists::*;
use slang_ir::FuncId;
use slang_sema::Derivative;

#[derive(Clone, Copy)]
pub(super) struct Job {
    primal: FuncId,
    derivative: Derivative,
    site: Site,
}

impl Derivatives {
    pub fn pending_primal(&self, derived: FuncId) -> Option<FuncId> {
        self.pending.get(&derived).map(|job| job.primal)
    }
}

impl Lowerer<'_> {
    /// Declares a derivative of `primal`.
    pub fn derive(&mut self, primal: FuncId, derivative: Derivative) -> FuncId {
        if let Some(&known) = self.derivatives.derived.get(&(primal, derivative)) {
            return known;
        }
        let id = self.declare_derivative(primal, derivative);
        self.derivatives.derived.insert((primal, derivative), id);
        if self.dispatchers.has(primal) {
            self.derive_dispatcher(primal, id, derivative);
        } else {
            self.derivatives.pending.insert(id, Job { primal, derivative, site: self.here() });
        }
        id
    }

    pub fn derive_if_pending(&mut self, id: FuncId) {
        let Some(job) = self.derivatives.pending.remove(&id) else { return };
        self.derivatives.written.push((id, job));
        self.resume_at(job.site, |this| {
            let rule = this.rule(job.primal, job.derivative);
            this.write_body(id, |cx, draft| Differentiator { cx, draft }.write(job, rule));
        });
    }

    /// Writes every derivative that was asked for, and lowers all that those need in turn.
    pub fn finish_derivatives(&mut self) {
        loop {
            self.settle();
            if self.program.diagnostics.has_errors() {
                return;
            }
            // A custom derivative may have put a new type in an interface, whose methods have effects of their own.
            if self.dispatchers.take_outdated_drafts() {
                self.derivatives.effects = Default::default();
                self.derivatives.pending.extend(std::mem::take(&mut self.derivatives.written));
            }
            let waiting: Vec<FuncId> = self.derivatives.pending.keys().copied().into_vec();
            if waiting.is_empty() {
                return;
            }
            waiting.into_iter().for_each(|id| self.derive_if_pending(id));
        }
    }
}

impl Differentiator<'_, '_> {
    fn write(&mut self, Job { primal, derivative, .. }: Job, rule: Rule) {
        let tracked = self.cx.tracked_signature(primal);
        match (rule, derivative) {
            (Rule::Custom(custom), _) => self.call_custom(primal, &tracked, &custom, derivative),
            (Rule::Transposed, _) => self.transpose_forward(primal, &tracked),
            (Rule::Partials(partials), _) => self.apply_partials(primal, &tracked, &partials, derivative),
            (Rule::Repacking, _) => self.repack_derivative(primal, &tracked, derivative),
            (Rule::Body(body), Derivative::Forward) => self.forward_body(body, &tracked),
            (Rule::Body(body), Derivative::Backward) => self.backward_body(body, &tracked),
            (Rule::Constant, _) => self.constant_derivative(primal, &tracked, derivative),
            (Rule::Dispatcher, _) => unreachable!("its derivative is a dispatcher too, and is never pending"),
        }
    }
}
