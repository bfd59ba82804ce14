//! Runs passes while it prints the IR, or holds it to its rules and to every fact so far.

use super::{Context, Fact, Pass, Test};
use crate::codes;
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{Function, Shorthand, walk};

/// What the passes that have run promise of the IR.
#[derive(Default)]
struct Contract {
    facts: Vec<Fact>,
    shorthands: Vec<Shorthand>,
}

impl Context<'_> {
    /// As [`Self::run_all`].
    pub(super) fn run_all_inspecting(&mut self, passes: &[Pass]) -> Option<()> {
        let mut contract = Contract::default();
        self.inspect_after("lowering", &contract)?;
        for pass in passes {
            if let Some(unmet) = pass.needs.iter().find(|need| !contract.facts.contains(need)) {
                self.report_fault(format!("`{}` runs before any pass sees to it that {}", pass.name, unmet.claim));
                return None;
            }
            contract.facts.extend_from_slice(pass.leaves);
            contract.shorthands.extend_from_slice(pass.introduces);
            (pass.run)(self);
            self.inspect_after(pass.name, &contract)?;
        }
        Some(())
    }

    fn inspect_after(&mut self, step: &'static str, contract: &Contract) -> Option<()> {
        if self.options.inspection.dumps {
            eprintln!("=== after {step}\n{}", self.module);
        }
        if self.options.inspection.validates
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

impl PartialEq for Fact {
    fn eq(&self, other: &Fact) -> bool {
        self.claim == other.claim
    }
}

impl Fact {
    /// The part of the module that shows the fact to be false, if one does.
    fn counterexample(&self, cx: &Context) -> Option<String> {
        let module = &cx.module;
        let functions = module.reachable();
        let first_function = |is_wrong: &dyn Fn(&Function) -> bool| {
            let wrong = functions.iter().find(|&&id| is_wrong(&module.functions[id]));
            wrong.map(|&id| module.function_text(id))
        };
        match self.test {
            Test::Module(holds) => (!holds(cx)).then(|| module.to_string()),
            Test::NoGlobal(is_wrong) => {
                let wrong = module.globals_used_by(&functions).into_iter().find(|&global| is_wrong(cx, global));
                wrong.map(|global| format!("the global `{}`", module.globals[global].name))
            }
            Test::NoFunction(is_wrong) => first_function(&|function| is_wrong(cx, function)),
            Test::NoStatement(is_wrong) => first_function(&|function| {
                let mut found = false;
                walk(&function.body, &mut |statement| found |= is_wrong(cx, statement));
                found
            }),
            Test::NoInstruction(is_wrong) => first_function(&|function| {
                let mut found = false;
                function.for_each_inst(&mut |_, inst| found |= is_wrong(cx, function, inst));
                found
            }),
        }
    }
}
