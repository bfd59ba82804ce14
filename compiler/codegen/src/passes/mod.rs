//! Passes over the IR, and the loop that runs a target's list of them.

mod abilities;
pub mod control;
#[cfg(feature = "inspect")]
mod inspect;
pub mod memory;
pub mod operations;
mod pass;
pub mod resources;
pub mod simplify;
pub mod stage_io;

pub use abilities::{Abilities, TypeTest};
pub use pass::{Fact, Pass, Test};

use crate::Options;
use memory::storage::Storage;
use slang_base::{Diagnostics, Span, limits};
use slang_ir::Module;

/// What a pass works on.
pub struct Context<'a> {
    pub module: Module,
    pub abilities: &'static Abilities,
    pub options: &'a Options<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// What [`Abilities::fixed_resources`] said of the module when it was specialised.
    pub is_fixed_resource: TypeTest,
    /// What the storage pass leaves for a printer.
    pub storage: Storage,
    /// What a text target leaves for [`crate::Generated::line_spans`].
    pub line_spans: Vec<Span>,
    errors_before: usize,
    /// How many more statements passes may copy.
    budget: usize,
}

impl<'a> Context<'a> {
    pub fn new(
        module: Module,
        abilities: &'static Abilities,
        options: &'a Options<'a>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let size: usize = module.functions.iter().map(|(_, function)| function.insts.len()).sum();
        Context {
            budget: limits::COPIED_STATEMENTS + 16 * size,
            module,
            abilities,
            options,
            is_fixed_resource: |_, _| false,
            storage: Storage::default(),
            line_spans: Vec::new(),
            errors_before: diagnostics.error_count(),
            diagnostics,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.error_count() > self.errors_before
    }

    /// Runs passes in order, until one reports an error. That gives `None`.
    pub fn run_all(&mut self, passes: &[Pass]) -> Option<()> {
        #[cfg(feature = "inspect")]
        if self.options.inspection.validates || self.options.inspection.dumps {
            return self.run_all_inspecting(passes);
        }
        for pass in passes {
            (pass.run)(self);
            if self.has_failed() {
                return None;
            }
        }
        Some(())
    }
}
