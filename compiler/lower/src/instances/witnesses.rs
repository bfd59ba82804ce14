//! Finds the code that a callee stands for.

use crate::instances::Implementation;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_sema::{Callee, Witness};

impl Lowerer<'_> {
    /// Follows a requirement to its witness, and a prototype to its definition.
    pub fn implementation(&mut self, callee: &Callee) -> Option<(Callee, Implementation)> {
        if self.program.requiring_interface(callee.decl).is_none() {
            let decl = self.program.definition(callee.decl);
            return Some((Callee { decl: self.for_this_target(decl), ..callee.clone() }, Implementation::Declared));
        }
        let primal = callee.clone();
        if !self.instances.witnesses.contains_key(&primal) {
            let witness = self.program.witness(&primal);
            self.instances.witnesses.insert(primal.clone(), witness);
        }
        Some(match self.instances.witnesses[&primal].clone() {
            Some(Witness::Function(found)) => {
                (Callee { decl: self.for_this_target(found.decl), ..found }, Implementation::Declared)
            }
            Some(Witness::Adapter(body)) => (callee.clone(), Implementation::Adapter(body)),
            Some(Witness::DifferentialZero) => (callee.clone(), Implementation::DifferentialZero),
            Some(Witness::DifferentialSum) => (callee.clone(), Implementation::DifferentialSum),
            None => {
                let name = self.program.qualified_name(callee.decl);
                let args = self.program.types.items(callee.args);
                if args.iter().any(|&arg| self.is_dynamic(arg)) {
                    self.error(
                        codes::SPECIALIZED_WITH_INTERFACE,
                        format!("`{name}` needs a concrete type, but here it has only an interface"),
                    );
                } else if !args.iter().any(|&arg| self.program.types.has_error(arg)) {
                    self.error(
                        codes::UNRESOLVED_SYMBOL,
                        format!("nothing implements `{name}` for `{}`", self.program.show_all(&args)),
                    );
                }
                return None;
            }
        })
    }
}
