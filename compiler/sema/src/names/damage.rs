//! Checking goes on past a syntax error or a missing file. This keeps quiet about what merely follows from one.

use crate::{ModuleId, Program, codes};
use slang_base::lists::*;
use slang_base::{Code, Damage, Diagnostic};

/// What may be said of good code when a declaration that it relies on is incomplete.
const OF_INCOMPLETE_DECLARATIONS: [Code; 12] = [
    codes::NO_OVERLOAD,
    codes::NOT_CALLABLE,
    codes::NOT_INDEXABLE,
    codes::NOT_GENERIC,
    codes::NOT_INFERRED,
    codes::WRONG_GENERIC_ARGUMENTS,
    codes::UNMET_CONSTRAINT,
    codes::DOES_NOT_CONFORM,
    codes::MISSING_REQUIREMENT,
    codes::REQUIREMENT_MISMATCH,
    codes::OVERRIDES_NOTHING,
    codes::TOO_MANY_INITIALIZERS,
];

/// What a module has lost while it was read.
#[derive(Default)]
pub(crate) struct Losses {
    pub declarations: Vec<Damage>,
    /// An import or include is missing, which may have declared any name.
    pub lacks_file: bool,
}

fn is_about_a_name(diagnostic: &Diagnostic) -> bool {
    [codes::UNDEFINED_NAME, codes::NO_SUCH_MEMBER, codes::EXPECTED_TYPE].contains(&diagnostic.code)
}

impl Program {
    /// Drops the diagnostics after the first `known` that lie in damaged code, or miss a name that it may declare.
    pub(crate) fn drop_consequences(&mut self, known: usize, damage: &[Damage]) {
        let sources = &self.sources;
        self.diagnostics.retain_from(known, |diagnostic| {
            let is_named = |name: &slang_base::Symbol| name.as_str() == sources.snippet(diagnostic.span);
            let follows = |lost: &Damage| {
                lost.span.contains(diagnostic.span) || (is_about_a_name(diagnostic) && lost.names.iter().any(is_named))
            };
            !damage.iter().any(follows)
        });
    }

    /// The same, for all that a module and its imports have lost.
    pub(crate) fn drop_consequences_of_losses(&mut self, known: usize, module: ModuleId) {
        if self.diagnostics.len() == known {
            return;
        }
        let (mut damage, mut lacks_file) = (Vec::new(), false);
        for part in self.modules[module].reachable.to_vec() {
            damage.extend_from_slice(&self.modules[part].losses.declarations);
            lacks_file |= self.modules[part].losses.lacks_file;
        }
        if damage.is_empty() && !lacks_file {
            return;
        }
        self.drop_consequences(known, &damage);
        self.diagnostics.retain_from(known, |diagnostic| {
            let may_be_elsewhere = is_about_a_name(diagnostic) || diagnostic.code == codes::UNKNOWN_ATTRIBUTE;
            !(OF_INCOMPLETE_DECLARATIONS.contains(&diagnostic.code) || (lacks_file && may_be_elsewhere))
        });
    }
}
