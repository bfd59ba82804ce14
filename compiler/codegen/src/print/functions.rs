//! Functions, their locals, and the statements that neither branch nor loop.

use super::schedule::{Placement, Schedule};
use super::tree::Declaration;
use super::tree::always_returns;
use super::{Expr, Printer, Statement};
use crate::passes::control::exits::always_exits;
use slang_base::lists::*;
use slang_ir::{Definition, FuncId, Function, Inst, InstId, Op, Stmt, Type, Value};

/// The function being printed.
pub struct Frame<'a> {
    pub function: &'a Function,
    pub schedule: Schedule,
    pub params: Vec<String>,
    /// What stands for each instruction that has been given a variable.
    pub names: Vec<Option<Expr>>,
    /// The statements that stand for a `return` without a value.
    pub epilogue: Vec<Statement>,
    /// The last variable that an operation declared for itself. If that is its result, it needs no second one.
    pub last_temporary: Expr,
    /// The last instruction that was printed for its effect alone.
    pub discarded: Option<InstId>,
}

/// A variable to declare in a function.
pub struct Local<'n> {
    pub name: &'n str,
    /// The name as an expression, which is what later statements will hold.
    pub place: Expr,
    pub ty: Type,
    pub is_mutable: bool,
    pub value: Option<Expr>,
}

impl<'a> Printer<'a> {
    pub fn frame(&mut self) -> &mut Frame<'a> {
        self.frame.as_mut().expect("values are printed only inside functions")
    }

    pub fn current(&self) -> &'a Function {
        self.frame.as_ref().expect("values are printed only inside functions").function
    }

    pub fn is_in_function(&self) -> bool {
        self.frame.is_some()
    }

    /// Whether anything uses the result of the statement being printed, or of `inst` within it.
    pub fn is_used(&self, inst: &Inst) -> bool {
        let is_discarded =
            |frame: &Frame| frame.discarded.is_some_and(|id| std::ptr::eq(&frame.function.insts[id], inst));
        self.frame.as_ref().is_some_and(|frame| !is_discarded(frame))
    }

    /// Entry points and exports are named first, so that they keep their names.
    pub fn name_entry_points(&mut self) {
        let module = self.module;
        let mut renamed = Vec::new();
        // The host asks for an entry point by name, so it keeps even the underscores that other names lose.
        for entry in &module.entry_points {
            let name = entry.name.as_str();
            if self.syntax.reserved.allows(name) && self.module_scope.reserve(name) {
                self.functions.insert(entry.function, name.to_owned());
            } else {
                renamed.push((entry.function, entry.name));
            }
        }
        for (id, name) in renamed.into_iter().chain(module.exports.iter().map(|&id| (id, module.functions[id].name))) {
            let name = self.module_name(name.as_str());
            self.functions.insert(id, name);
        }
    }

    /// Prints every function but the entry points.
    pub fn called_functions(&mut self) {
        let module = self.module;
        for id in self.order.clone() {
            let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
            if !is_entry && matches!(module.functions[id].definition, Definition::Body) {
                self.function(id);
            }
        }
    }

    pub fn function(&mut self, id: FuncId) {
        let function = &self.module.functions[id];
        self.blame(function.span);
        let name = match self.functions.get(&id) {
            Some(name) => name.clone(),
            None => self.module_name(function.name.as_str()),
        };
        self.enter(id);
        let names = self.frame().params.clone();
        let params = function.params.iter().zip(names).map(|(param, name)| self.dialect.parameter(self, param, &name));
        let params = params.into_vec().join(", ");
        let signature = self.dialect.signature(self, function, &name, &params);
        self.define_function(signature, Vec::new());
        self.functions.insert(id, name);
    }

    /// Starts the scope of a function, so that its signature can be made. [`Self::define_function`] ends it.
    pub fn enter(&mut self, id: FuncId) {
        let function = &self.module.functions[id];
        self.blame(function.span);
        self.local_scope = Default::default();
        let params = function.params.iter().mapped(|param| self.local_name(param.name.as_str()));
        self.frame = Some(Frame {
            function,
            schedule: Schedule::new(self.module, function, &mut self.effects, self.syntax),
            params,
            names: vec![None; function.insts.len()],
            epilogue: Vec::new(),
            last_temporary: Expr::DONE,
            discarded: None,
        });
    }

    /// Emits the function that was entered, with `prologue` before its own statements.
    pub fn define_function(&mut self, signature: String, prologue: Vec<Statement>) {
        self.scope(signature, "}", |p| {
            prologue.into_iter().for_each(|statement| p.emit(statement));
            p.function_body();
        });
        self.gap();
        self.frame = None;
        self.local_scope = Default::default();
    }

    fn function_body(&mut self) {
        let function = self.current();
        if self.frame().schedule.is_precise {
            self.dialect.start_precise_function(self);
        }
        let has_epilogue = !self.frame().epilogue.is_empty();
        match function.body.split_last() {
            Some((Stmt::Return(None), rest)) if !has_epilogue => self.statements(rest),
            _ => self.statements(&function.body),
        }
        // Validators want a `return` at the end, even where control cannot get there.
        if !always_exits(&function.body) && (function.result != Type::VOID || has_epilogue) {
            self.leave(None);
        }
    }

    pub(super) fn statements(&mut self, block: &[Stmt]) {
        for stmt in block {
            match stmt {
                &Stmt::Eval(id) => self.instruction(id),
                Stmt::If { condition, then, otherwise, hint } => self.branch(*condition, then, otherwise, *hint),
                Stmt::Loop { label, body, continuing, hint, .. } => self.repeat(*label, body, continuing, *hint),
                Stmt::Switch { selector, cases, .. } => self.switch(*selector, cases),
                Stmt::Labelled { .. } => unreachable!("labelled blocks are removed before printing"),
                Stmt::Break(_) => self.emit(Statement::Break),
                Stmt::Continue(_) => self.emit(Statement::Continue),
                &Stmt::Return(value) => self.leave(value),
                Stmt::Unreachable => self.leave(None),
            }
        }
    }

    /// Returns from the function. Without a `value` where one is due, control never gets here, and any will do.
    fn leave(&mut self, value: Option<Value>) {
        if value.is_none() && !self.syntax.wants_last_return && always_returns(&self.block) {
            return;
        }
        let result = self.current().result;
        let value = match value {
            Some(value) => Some(self.value(value)),
            None => (result != Type::VOID).then(|| self.zero(result)),
        };
        if value.is_some() || self.frame().epilogue.is_empty() {
            return self.emit(Statement::Return(value));
        }
        self.frame().epilogue.clone().into_iter().for_each(|statement| self.emit(statement));
    }

    pub(super) fn placement(&mut self, id: InstId) -> Placement {
        self.frame().schedule.placements[id.index()]
    }

    /// The block without the instructions at its start that print nothing where they stand.
    pub(super) fn visible<'b>(&mut self, mut block: &'b [Stmt]) -> &'b [Stmt] {
        while let [Stmt::Eval(id), rest @ ..] = block
            && self.placement(*id) != Placement::Statement
        {
            block = rest;
        }
        block
    }

    fn instruction(&mut self, id: InstId) {
        if !matches!(self.placement(id), Placement::Statement) {
            return;
        }
        let inst = &self.current().insts[id];
        self.blame(inst.span);
        match (inst.op, inst.args.first()) {
            (Op::Variable, _) => {
                let value = self.dialect.initial_value(self, inst);
                self.give_name(id, value);
            }
            (Op::Store, Some(&Value::Inst(variable)))
                if self.placement(variable) == Placement::AtFirstStore
                    && self.frame().names[variable.index()].is_none() =>
            {
                let value = self.value(inst.args[1]);
                self.give_name(variable, Some(value));
            }
            _ if self.frame().schedule.uses[id.index()].count == 0 || inst.ty == Type::VOID => self.for_effect(id),
            (Op::Construct, _) if self.module.types.scalar_of(inst.ty).is_none() => {
                let parts = self.values(&inst.args);
                let value = self.aggregate(inst.ty, parts);
                self.give_name(id, Some(value));
            }
            _ => {
                self.frame().last_temporary = Expr::DONE;
                let value = self.operation(inst);
                if inst.name.is_none() && value.is_same(&self.frame().last_temporary) {
                    self.frame().names[id.index()] = Some(value);
                } else {
                    self.give_name(id, Some(value));
                }
            }
        }
    }

    fn for_effect(&mut self, id: InstId) {
        let inst = &self.current().insts[id];
        self.frame().discarded = Some(id);
        let expr = self.operation(inst);
        let has_result = inst.ty != Type::VOID;
        // An operation that made statements of its own gives nothing, or only the name of its result.
        if expr.is_done() || has_result && expr.is_atom() {
            return;
        }
        self.evaluate(if has_result && self.syntax.must_use_results { Expr::atom("_").assign(expr) } else { expr });
    }

    fn give_name(&mut self, id: InstId, value: Option<Expr>) {
        let inst = &self.current().insts[id];
        let wanted = inst.name.map_or("tmp", |name| name.as_str());
        let name = match inst.op {
            Op::Variable => self.local(wanted, self.module.types.pointee(inst.ty), true, value),
            _ => self.local(wanted, inst.ty, false, value),
        };
        self.frame().names[id.index()] = Some(name);
    }

    /// Declares a variable with a name like `wanted`, and gives that.
    pub(super) fn local(&mut self, wanted: &str, ty: Type, is_mutable: bool, value: Option<Expr>) -> Expr {
        let name = self.local_name(wanted);
        let place = Expr::atom(&name);
        self.dialect.declare_local(self, Local { name: &name, place: place.clone(), ty, is_mutable, value });
        place
    }

    pub fn declare_local_as_c(&mut self, local: Local) {
        let mut declarator = self.declarator(local.ty, local.name);
        if !local.is_mutable && self.frame().schedule.is_precise && self.shape(local.ty).0.is_float() {
            declarator = [self.syntax.precise_prefix, &declarator].concat();
        }
        self.emit(Statement::Declare(Declaration { declarator, name: local.place, value: local.value }));
    }

    /// Declares a variable before the statement being printed. Without a value, it may be assigned.
    pub fn temporary(&mut self, ty: Type, value: Option<Expr>) -> Expr {
        let name = self.local("tmp", ty, value.is_none(), value);
        self.frame().last_temporary = name.clone();
        name
    }

    /// As [`Self::temporary`], for a type that only the target has.
    pub fn scratch(&mut self, type_name: &str, value: Option<Expr>) -> Expr {
        let name = self.local_name("tmp");
        self.emit(Statement::declare(type_name, &name, value));
        Expr::atom(name)
    }
}
