//! An error in a generic function may hold for one instance only. This says which, and how it was reached.

use crate::Lowerer;
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::FuncId;

const SHOWN_INSTANCES: usize = 6;

impl Lowerer<'_> {
    /// Adds notes to the diagnostics after the first `known`, which came from the body of `function`.
    pub(super) fn note_instances(&mut self, function: FuncId, known: usize) {
        let mut notes: Vec<(Span, String)> = Vec::new();
        let mut next = Some(function);
        while let Some(id) = next.filter(|_| notes.len() < SHOWN_INSTANCES) {
            let Some(callee) = self.callee_of(id) else { break };
            let (decl, args) = (&self.program.decls[callee.decl], self.program.types.items(callee.args));
            let Some(&call) = self.instances.first_calls.get(&id).filter(|_| !decl.is_library() && !args.is_empty())
            else {
                break;
            };
            let show = |(&param, &arg)| format!("`{} = {}`", self.program.decls[param].name, self.program.show(arg));
            let arguments = decl.params.iter().zip(args.iter()).mapped(show);
            notes
                .push((call, format!("in `{}`, which is used here with {}", decl.spoken_name(), arguments.join(", "))));
            next = self.instances.first_callers.get(&id).copied();
        }
        for index in known..self.program.diagnostics.len() {
            // One that has notes explains itself, or has been given these by an inner function.
            if let Some(diagnostic) = self.program.diagnostics.get_mut(index).filter(|it| it.notes.is_empty()) {
                diagnostic.notes.clone_from(&notes);
            }
        }
    }
}
