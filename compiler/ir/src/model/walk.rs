//! Walks the statements of a function, the paths to its pointers, and the calls between functions.

use crate::{Block, FuncId, Function, GlobalId, Inst, InstId, Module, Op, Stmt, Value};
use slang_base::lists::*;

impl Stmt {
    /// Visits the blocks directly inside, in source order.
    pub fn for_each_block<'a>(&'a self, visit: &mut dyn FnMut(&'a Block)) {
        match self {
            Stmt::If { then: first, otherwise: second, .. } | Stmt::Loop { body: first, continuing: second, .. } => {
                visit(first);
                visit(second);
            }
            Stmt::Switch { cases, .. } => cases.iter().for_each(|case| visit(&case.body)),
            Stmt::Labelled { body, .. } => visit(body),
            _ => {}
        }
    }

    pub fn for_each_block_mut(&mut self, visit: &mut dyn FnMut(&mut Block)) {
        match self {
            Stmt::If { then: first, otherwise: second, .. } | Stmt::Loop { body: first, continuing: second, .. } => {
                visit(first);
                visit(second);
            }
            Stmt::Switch { cases, .. } => cases.iter_mut().for_each(|case| visit(&mut case.body)),
            Stmt::Labelled { body, .. } => visit(body),
            _ => {}
        }
    }

    /// The condition, selector or returned value.
    pub fn operand(&self) -> Option<Value> {
        match self {
            Stmt::If { condition: value, .. } | Stmt::Switch { selector: value, .. } | Stmt::Return(Some(value)) => {
                Some(*value)
            }
            _ => None,
        }
    }

    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Stmt::If { condition: value, .. } | Stmt::Switch { selector: value, .. } | Stmt::Return(Some(value)) => {
                Some(value)
            }
            _ => None,
        }
    }
}

/// Visits every statement at any depth, each before those inside it.
pub fn walk<'a>(mut block: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    while let [stmt, rest @ ..] = block {
        block = rest;
        visit(stmt);
        if !matches!(stmt, Stmt::Eval(_)) {
            stmt.for_each_block(&mut |inner| walk(inner, visit));
        }
    }
}

/// As [`walk`], for changing statements in place.
pub fn walk_mut(block: &mut [Stmt], visit: &mut dyn FnMut(&mut Stmt)) {
    for stmt in block {
        visit(stmt);
        if !matches!(stmt, Stmt::Eval(_)) {
            stmt.for_each_block_mut(&mut |inner| walk_mut(inner, visit));
        }
    }
}

impl Function {
    /// Replaces each value that `body`, which is this function's or is about to be, uses.
    pub fn map_uses(&mut self, body: &mut [Stmt], map: &mut dyn FnMut(Value) -> Value) {
        for stmt in body {
            if let Stmt::Eval(id) = *stmt {
                for arg in self.insts[id].args.iter_mut() {
                    *arg = map(*arg);
                }
                continue;
            }
            if let Some(operand) = stmt.operand_mut() {
                *operand = map(*operand);
            }
            stmt.for_each_block_mut(&mut |inner| self.map_uses(inner, map));
        }
    }

    /// Visits the instructions that the body mentions, in order.
    pub fn for_each_inst<'a>(&'a self, visit: &mut dyn FnMut(InstId, &'a Inst)) {
        self.for_each_inst_in(&self.body, visit);
    }

    /// As [`Self::for_each_inst`], for a part of the body.
    pub fn for_each_inst_in<'a>(&'a self, mut block: &[Stmt], visit: &mut dyn FnMut(InstId, &'a Inst)) {
        let insts = self.insts.as_slice();
        while let [stmt, rest @ ..] = block {
            match *stmt {
                Stmt::Eval(id) => visit(id, &insts[id.index()]),
                _ => stmt.for_each_block(&mut |inner| self.for_each_inst_in(inner, visit)),
            }
            block = rest;
        }
    }

    /// Whether an instruction passes `test`. It is quicker than a walk, but sees those that were removed too.
    pub fn may_hold(&self, test: &dyn Fn(&Inst) -> bool) -> bool {
        let mut rest = self.insts.as_slice();
        while let [first, others @ ..] = rest
            && !test(first)
        {
            rest = others;
        }
        !rest.is_empty()
    }

    /// The instructions of the body that pass `test`. It is quick when none does.
    pub fn find(&self, test: &dyn Fn(&Inst) -> bool) -> Vec<&Inst> {
        let mut found = Vec::new();
        if self.may_hold(test) {
            self.for_each_inst(&mut |_, inst| found.push_all(test(inst).then_some(inst)));
        }
        found
    }

    /// Visits every use of a value, by an instruction or a statement.
    pub fn for_each_use(&self, visit: &mut dyn FnMut(Value)) {
        walk(&self.body, &mut |stmt| match *stmt {
            Stmt::Eval(id) => self.insts[id].args.iter().for_each(|&arg| visit(arg)),
            _ => stmt.operand().into_iter().for_each(&mut *visit),
        });
    }

    /// Part of [`Module::reachable_from`], which so many passes ask that it does without the closures of a walk.
    fn push_callees(&self, mut block: &[Stmt], is_seen: &[bool], pending: &mut Vec<(FuncId, bool)>) {
        let insts = self.insts.as_slice();
        while let [stmt, rest @ ..] = block {
            block = rest;
            match *stmt {
                Stmt::Eval(id) => match insts[id.index()].op {
                    Op::Call(callee) if !is_seen[callee.index()] => pending.push((callee, false)),
                    _ => {}
                },
                _ => stmt.for_each_block(&mut |inner| self.push_callees(inner, is_seen, pending)),
            }
        }
    }

    /// Whether no statement but the last is a `return`.
    pub fn returns_only_at_end(&self) -> bool {
        let mut returns = 0;
        walk(&self.body, &mut |stmt| returns += usize::from(matches!(stmt, Stmt::Return(_))));
        returns == usize::from(matches!(self.body.last(), Some(Stmt::Return(_))))
    }

    /// The instruction that gives `value`, if one does.
    pub fn inst(&self, value: Value) -> Option<&Inst> {
        match value {
            Value::Inst(id) => Some(&self.insts[id]),
            _ => None,
        }
    }

    /// What is left of a pointer once its fields, elements and offsets are stripped off.
    pub fn root(&self, mut pointer: Value) -> Value {
        while let Some(Inst { op: Op::FieldPointer(_) | Op::ElementPointer | Op::OffsetPointer, args, .. }) =
            self.inst(pointer)
        {
            pointer = args[0];
        }
        pointer
    }

    /// The global that a resource, or a pointer into one, comes from. `None` when that takes more than a path.
    pub fn source_global(&self, mut value: Value) -> Option<GlobalId> {
        loop {
            match value {
                Value::Global(global) => return Some(global),
                _ => value = self.inst(value).filter(|inst| inst.op.extends_path())?.args[0],
            }
        }
    }
}

impl Op {
    /// Whether the result is a part of the first argument, or of what that names.
    pub fn extends_path(self) -> bool {
        matches!(
            self,
            Op::FieldPointer(_)
                | Op::ElementPointer
                | Op::Field(_)
                | Op::Element
                | Op::Load
                | Op::BufferPointer
                | Op::CounterPointer
                | Op::BytePointer
                | Op::NonUniform
                | Op::Texture(crate::TextureOp::TexelPointer, _)
        )
    }
}

impl Module {
    /// The functions that `roots` reach, intrinsics included, each after those that it calls.
    pub fn reachable_from(&self, roots: &[FuncId]) -> Vec<FuncId> {
        let mut is_seen = vec![false; self.functions.len()];
        let mut order = Vec::with_capacity(self.functions.len().min(16));
        // A stack rather than recursion, since calls nest as deeply as a shader likes.
        let mut pending = Vec::with_capacity(order.capacity());
        pending.push_all(roots.iter().rev().map(|&root| (root, false)));
        while let Some((id, has_callees)) = pending.pop() {
            if !has_callees && std::mem::replace(&mut is_seen[id.index()], true) {
                continue;
            }
            let function = &self.functions[id];
            if has_callees || function.body.is_empty() {
                order.push(id);
                continue;
            }
            pending.push((id, true));
            let first_callee = pending.len();
            function.push_callees(&function.body, &is_seen, &mut pending);
            pending[first_callee..].reverse();
        }
        order
    }

    /// The functions that the entry points and exports reach, each after those that it calls.
    pub fn reachable(&self) -> Vec<FuncId> {
        let mut roots = self.entry_points.iter().mapped(|entry| entry.function);
        roots.extend_from_slice(&self.exports);
        self.reachable_from(&roots)
    }

    /// The globals that `functions` name, in declaration order.
    pub fn globals_used_by(&self, functions: &[FuncId]) -> Vec<GlobalId> {
        let mut used = vec![false; self.globals.len()];
        for &function in functions {
            self.functions[function].for_each_use(&mut |value| {
                if let Value::Global(global) = value {
                    used[global.index()] = true;
                }
            });
        }
        self.globals.handles().filtered(|global| used[global.index()])
    }

    /// The functions that [may hold](Function::may_hold) an instruction that passes `test`.
    pub fn functions_with(&self, test: &dyn Fn(&Inst) -> bool) -> Vec<FuncId> {
        self.functions.handles().filtered(|&id| self.functions[id].may_hold(test))
    }
}
