//! The IR as text, for tests and for finding faults.

use crate::{Definition, FuncId, Function, Hint, Initializer, Module, Op, Stmt, Value};
use slang_base::lists::*;
use std::fmt::{self, Write};

impl Module {
    fn value_text(&self, value: Value) -> String {
        match value {
            Value::Inst(inst) => format!("%{}", inst.index()),
            Value::Param(index) => format!("${index}"),
            Value::Const(constant) => self.constant_text(constant),
            Value::Global(global) => format!("@{}.{}", self.globals[global].name.as_str(), global.index()),
        }
    }

    pub fn function_text(&self, id: FuncId) -> String {
        let function = &self.functions[id];
        let params = function.params.iter().mapped(|param| self.type_name(param.ty));
        let (name, result) = (function.name.as_str(), self.type_name(function.result));
        let mut text = format!("fn {name}.{}({}) -> {result}\n", id.index(), params.join(", "));
        if let Definition::Intrinsic(intrinsic) = &function.definition {
            text += &format!("    {:?}\n", intrinsic.form);
        }
        self.write_block(&mut text, function, &function.body, 1);
        text
    }

    fn write_block(&self, text: &mut String, function: &Function, block: &[Stmt], depth: usize) {
        let indent = "    ".repeat(depth);
        for stmt in block {
            let operand = stmt.operand().map(|value| self.value_text(value)).unwrap_or_default();
            let mut headings = Vec::new();
            let line = match stmt {
                Stmt::Eval(id) => {
                    let inst = &function.insts[*id];
                    let args = inst.args.iter().mapped(|&arg| self.value_text(arg));
                    let op = match inst.op {
                        Op::Call(callee) => format!("{}.{}", self.functions[callee].name.as_str(), callee.index()),
                        op => format!("{op:?}"),
                    };
                    format!("%{}: {} = {op} {}", id.index(), self.type_name(inst.ty), args.join(", "))
                }
                Stmt::If { .. } => {
                    headings = vec![String::new(), "else".into()];
                    format!("if {operand}")
                }
                Stmt::Loop { label, hint, .. } => {
                    headings = vec![String::new(), "continuing".into()];
                    let hint = if *hint == Hint::None { String::new() } else { format!("{hint:?}") };
                    format!("loop L{} {hint}", label.index())
                }
                Stmt::Switch { label, cases, .. } => {
                    let heading = |case: &crate::Case| if case.is_default { "default" } else { "case" };
                    headings = cases.iter().mapped(|case| format!("{} {:?}", heading(case), case.values));
                    format!("switch L{} {operand}", label.index())
                }
                Stmt::Labelled { label, .. } => format!("block L{}", label.index()),
                Stmt::Break(label) => format!("break L{}", label.index()),
                Stmt::Continue(label) => format!("continue L{}", label.index()),
                Stmt::Return(_) => format!("return {operand}"),
                Stmt::Unreachable => "unreachable".into(),
            };
            let _ = writeln!(text, "{indent}{}", line.trim_end());
            let mut headings = headings.into_iter();
            stmt.for_each_block(&mut |inner| {
                if let Some(heading) = headings.next().filter(|heading| !heading.is_empty() && !inner.is_empty()) {
                    let _ = writeln!(text, "{indent}{heading}");
                }
                self.write_block(text, function, inner, depth + 1);
            });
        }
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let functions = self.reachable();
        for global in self.globals_used_by(&functions) {
            let ty = self.type_name(self.globals[global].pointer);
            let initializer = match self.globals[global].initializer {
                Initializer::None => String::new(),
                Initializer::Constant(value) => format!(" = {}", self.constant_text(value)),
                Initializer::Function(function) => format!(" = {}()", self.functions[function].name),
            };
            writeln!(f, "{}: {ty}{initializer}", self.value_text(Value::Global(global)))?;
        }
        for varying in self.interfaces.iter().flat_map(|interface| &interface.varyings) {
            let direction = if varying.output { "out" } else { "in" };
            writeln!(f, "{direction} {}: {} at {:?}", varying.name, self.type_name(varying.ty), varying.binding)?;
        }
        functions.into_iter().try_for_each(|function| write!(f, "\n{}", self.function_text(function)))
    }
}
