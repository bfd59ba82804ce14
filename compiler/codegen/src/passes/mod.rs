//! Passes over the IR, and the loop that runs a target's list of them.

mod abilities;
pub mod control;
pub mod memory;
pub mod operations;
mod pass;
pub mod resources;
pub mod simplify;
pub mod stage_io;

pub use abilities::{Abilities, TypeTest};
pub use pass::{Fact, Pass, Test};

use crate::{Options, codes};
use memory::storage::Storage;
use slang_base::{Diagnostics, Span, limits};
use slang_ir::{Module, Shorthand};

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

/// What the passes that have run promise of the IR.
#[derive(Default)]
struct Contract {
    facts: Vec<Fact>,
    shorthands: Vec<Shorthand>,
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
        let mut contract = Contract::default();
        self.inspect_after("lowering", &contract)?;
        for pass in passes {
            if self.options.validate_ir {
                if let Some(unmet) = pass.needs.iter().find(|need| !contract.facts.contains(need)) {
                    self.report_fault(format!("`{}` runs before any pass sees to it that {}", pass.name, unmet.claim));
                    return None;
                }
                contract.facts.extend_from_slice(pass.leaves);
                contract.shorthands.extend_from_slice(pass.introduces);
            }
            (pass.run)(self);
            self.inspect_after(pass.name, &contract)?;
        }
        Some(())
    }

    fn inspect_after(&mut self, step: &'static str, contract: &Contract) -> Option<()> {
        if self.options.dump_ir {
            eprintln!("=== after {step}\n{}", self.module);
        }
        if self.options.validate_ir
            && !self.has_failed()
            && let Err(fault) = self.check(contract)
        {
            self.report_fault(format!("invalid IR after {step}: {fault}"));
        }
        (!self.has_failed()).then_some(())
    }

    fn check(&self, contract: &Contract) -> Result<(), String> {
        slang_ir::validate(&self.module, &contract.shorthands)?;
        contract.facts.iter().try_for_each(|fact| match fact.counterexample(self) {
            Some(counterexample) => Err(format!("it should hold that {}, but see\n{counterexample}", fact.claim)),
            None => Ok(()),
        })
    }

    fn report_fault(&mut self, message: String) {
        self.diagnostics.error(codes::INTERNAL_ERROR, Span::NONE, message);
    }
}
