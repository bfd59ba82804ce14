//! Checks the IR's invariants: scopes, labels and exits here, and the types of operations in `operations`.

mod operations;
#[cfg(test)]
mod tests;

use crate::{Case, Definition, Function, Label, Module, Shorthand, Stmt, Type, TypeKind, Value};
use operations::Typing;
use slang_base::lists::*;

/// Describes the first fault in the reachable functions, with the text of the one that has it.
pub fn validate(module: &Module, shorthands: &[Shorthand]) -> Result<(), String> {
    for id in module.reachable() {
        let function = &module.functions[id];
        ensure(!matches!(function.definition, Definition::Elsewhere), "a function was taken out and never put back")?;
        if matches!(function.definition, Definition::Body) {
            let mut validator = Validator {
                typing: Typing { module, function, shorthands },
                function,
                scopes: vec![Scope::Before; function.insts.len()],
                open: Vec::new(),
            };
            validator.block(&function.body).map_err(|fault| format!("{fault}, in\n{}", module.function_text(id)))?;
        }
    }
    Ok(())
}

/// Where the walk is, for one instruction's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Before,
    Within,
    After,
}

/// A construct around the statement in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Loop(Label),
    /// Nothing within may leave for a construct outside.
    Continuing,
    Block(Label),
}

struct Validator<'a> {
    typing: Typing<'a>,
    function: &'a Function,
    scopes: Vec<Scope>,
    open: Vec<Open>,
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Validator<'_> {
    fn visible(&self, value: Value) -> Result<(), String> {
        match value {
            Value::Inst(id) if self.scopes.get(id.index()) != Some(&Scope::Within) => {
                Err(format!("%{} is out of scope", id.index()))
            }
            Value::Param(index) => ensure((index as usize) < self.function.params.len(), "no such parameter"),
            Value::Inst(_) | Value::Const(_) | Value::Global(_) => Ok(()),
        }
    }

    fn block(&mut self, block: &[Stmt]) -> Result<(), String> {
        self.statements(block)?;
        self.end_scopes(block);
        Ok(())
    }

    fn statements(&mut self, block: &[Stmt]) -> Result<(), String> {
        for (index, stmt) in block.iter().enumerate() {
            ensure(!stmt.is_exit() || index + 1 == block.len(), "a statement follows an exit")?;
            stmt.operand().map_or(Ok(()), |value| self.visible(value))?;
            self.statement(stmt)?;
        }
        Ok(())
    }

    fn end_scopes(&mut self, block: &[Stmt]) {
        for stmt in block {
            if let Stmt::Eval(id) = stmt {
                self.scopes[id.index()] = Scope::After;
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<(), String> {
        match *stmt {
            Stmt::Eval(id) => {
                let inst = &self.function.insts[id];
                ensure(self.scopes[id.index()] == Scope::Before, "an instruction stands in two places")?;
                inst.args.iter().try_for_each(|&arg| self.visible(arg))?;
                if !self.typing.is_well_typed(inst) {
                    return Err(format!("%{} has the wrong types", id.index()));
                }
                self.scopes[id.index()] = Scope::Within;
                Ok(())
            }
            Stmt::If { condition, ref then, ref otherwise, .. } => {
                ensure(self.typing.type_of(condition) == Type::BOOL, "a condition is no bool")?;
                self.block(then)?;
                self.block(otherwise)
            }
            Stmt::Loop { label, ref body, ref continuing, .. } => {
                self.within(Open::Loop(label), |validator| validator.block(body))?;
                self.continuing(label, continuing)
            }
            Stmt::Switch { label, selector, ref cases } => {
                self.check_cases(selector, cases)?;
                self.within(Open::Block(label), |validator| cases.iter().try_for_each(|it| validator.block(&it.body)))
            }
            Stmt::Labelled { label, ref body } => self.within(Open::Block(label), |validator| validator.block(body)),
            Stmt::Break(label) => {
                let has_target = self.can_reach(Open::Loop(label)) || self.can_reach(Open::Block(label));
                ensure(has_target, "a break has no target")
            }
            Stmt::Continue(label) => ensure(self.can_reach(Open::Loop(label)), "a continue has no loop"),
            Stmt::Return(value) => {
                ensure(!self.open.contains(&Open::Continuing), "a loop's continuing block returns")?;
                let ty = value.map_or(Type::VOID, |value| self.typing.type_of(value));
                ensure(self.typing.accepts(self.function.result, ty), "a return has the wrong type")
            }
            Stmt::Unreachable => Ok(()),
        }
    }

    fn within(&mut self, open: Open, check: impl FnOnce(&mut Self) -> Result<(), String>) -> Result<(), String> {
        ensure(open == Open::Continuing || !self.open.contains(&open), "a label is used within itself")?;
        self.open.push(open);
        check(self)?;
        self.open.pop();
        Ok(())
    }

    fn can_reach(&self, target: Open) -> bool {
        self.open.iter().rev().take_while(|&&open| open != Open::Continuing).any(|&open| open == target)
    }

    /// Its one way out is a last `if (c) {} else { break }`, which is all that SPIR-V and WGSL allow there.
    fn continuing(&mut self, label: Label, block: &[Stmt]) -> Result<(), String> {
        let (steps, test) = match block {
            [steps @ .., Stmt::If { condition, then, otherwise, .. }]
                if then.is_empty() && matches!(otherwise[..], [Stmt::Break(target)] if target == label) =>
            {
                (steps, Some(*condition))
            }
            _ => (block, None),
        };
        self.within(Open::Continuing, |validator| validator.statements(steps))?;
        if let Some(condition) = test {
            self.visible(condition)?;
            ensure(self.typing.type_of(condition) == Type::BOOL, "a condition is no bool")?;
        }
        self.end_scopes(steps);
        Ok(())
    }

    fn check_cases(&self, selector: Value, cases: &[Case]) -> Result<(), String> {
        let kind = self.typing.module.types.kind(self.typing.type_of(selector));
        ensure(matches!(kind, TypeKind::Scalar(scalar) if scalar.is_integer()), "a selector is no integer")?;
        ensure(cases.iter().count_where(|case| case.is_default) <= 1, "a switch has two defaults")?;
        let mut seen = slang_base::Set::default();
        ensure(cases.iter().flat_map(|case| &case.values).all(|&value| seen.insert(value)), "two cases have one value")
    }
}
