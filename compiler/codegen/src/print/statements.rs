//! Prints functions and their statements, but for loops.

use super::printer::{Frame, Printer};
use super::schedule::{Placement, Schedule};
use super::syntax::{Expr, Precedence};
use crate::passes::control::exits::always_exits;
use slang_ir::{Case, FuncId, Hint, InstId, Length, Op, Stmt, Target, Type, TypeKind, UnaryOp, Value};

impl Printer<'_> {
    /// Starts the scope of a function. Its body is printed with [`Self::body`].
    pub fn enter(&mut self, id: FuncId) {
        let function = &self.module.functions[id];
        self.blame(function.span);
        self.local_scope = Default::default();
        let params = function.params.iter().map(|param| self.local_name(param.name.as_str())).collect();
        self.frame = Some(Frame {
            function,
            schedule: Schedule::new(self.module, function, &self.behaviors),
            params,
            names: vec![None; function.insts.len()],
            epilogue: Vec::new(),
            last_declared: None,
            last_temporary: String::new(),
            discarded: None,
        });
    }

    /// Prints the statements of the function that was entered, and its closing brace.
    pub fn body(&mut self) {
        let function = self.current();
        if self.frame().schedule.is_precise {
            self.dialect.start_precise_function(self);
        }
        match function.body.split_last() {
            Some((Stmt::Return(None), rest)) if self.frame().epilogue.is_empty() => self.block(rest),
            _ => self.block(&function.body),
        }
        if !always_exits(&function.body) && (function.result != Type::VOID || !self.frame().epilogue.is_empty()) {
            self.statement(&Stmt::Unreachable);
        }
        self.close("}");
        self.line("");
        self.frame = None;
        self.local_scope = Default::default();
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
        let params = params.collect::<Vec<_>>().join(", ");
        let header = match (self.target, function.result) {
            (Target::Wgsl, Type::VOID) => format!("fn {name}({params})"),
            (Target::Wgsl, result) => format!("fn {name}({params}) -> {}", self.type_name(result)),
            (_, result) => format!("{} {name}({params})", self.type_name(result)),
        };
        let semantic = self.dialect.suffix(&function.annotations);
        self.open(&(header + &semantic));
        self.body();
        self.functions.insert(id, name);
    }

    /// `keyword` is WGSL's.
    pub fn declare_local(&mut self, keyword: &str, ty: Type, name: &str, value: Option<Expr>) {
        let line = match (self.target, value) {
            (Target::Wgsl, Some(value)) => [keyword, " ", name, " = ", &value.text, ";"].concat(),
            (Target::Wgsl, None) => ["var ", &self.declare(ty, name), ";"].concat(),
            (_, Some(value)) if self.dialect.assigner(self, ty).is_some() => {
                self.declare_local(keyword, ty, name, None);
                self.assignment(ty, Expr::atom(name), value).text + ";"
            }
            (_, Some(value)) => {
                let is_precise = keyword == "let" && self.frame().schedule.is_precise && self.shape(ty).0.is_float();
                let prefix = if is_precise { self.dialect.precise_keyword() } else { "" };
                [prefix, &self.declare(ty, name), " = ", &value.text, ";"].concat()
            }
            (Target::Cpp, None) => self.declare(ty, name) + "{};",
            (_, None) => self.declare(ty, name) + ";",
        };
        self.line(&line);
    }

    pub(super) fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            &Stmt::Eval(id) => return self.instruction(id),
            Stmt::If { condition, then, otherwise, hint } => self.branch(*condition, then, otherwise, *hint),
            Stmt::Loop { label, body, continuing, hint, .. } => self.repeat(*label, body, continuing, *hint),
            Stmt::Switch { selector, cases, .. } => self.switch(*selector, cases),
            Stmt::Labelled { .. } => unreachable!("labelled blocks are removed before printing"),
            Stmt::Break(_) => self.line("break;"),
            Stmt::Continue(_) => self.line("continue;"),
            Stmt::Return(Some(value)) => {
                let value = self.value(*value);
                self.line(&["return ", &value.text, ";"].concat());
            }
            Stmt::Unreachable if self.current().result != Type::VOID => {
                let zero = self.zero(self.current().result);
                self.line(&format!("return {zero};"));
            }
            Stmt::Return(None) | Stmt::Unreachable => match self.frame().epilogue.clone().as_slice() {
                [] => self.line("return;"),
                lines => lines.iter().for_each(|line| self.line(line)),
            },
        }
        self.frame().last_declared = None;
    }

    pub(super) fn placement(&mut self, id: InstId) -> Placement {
        self.frame().schedule.placements[id.index()]
    }

    fn instruction(&mut self, id: InstId) {
        if self.placement(id) != Placement::Statement {
            return;
        }
        let inst = &self.current().insts[id];
        self.blame(inst.span);
        self.frame().last_declared = None;
        match (inst.op, inst.args.first()) {
            (Op::Variable, _) => {
                let value = self.needs_zeros(inst).then(|| self.zero(self.module.types.pointee(inst.ty)));
                self.define(id, value);
            }
            (Op::Store, Some(&Value::Inst(variable)))
                if self.placement(variable) == Placement::AtFirstStore
                    && self.frame().names[variable.index()].is_none() =>
            {
                let value = self.value(inst.args[1]);
                let start = self.out.len();
                self.define(variable, Some(value));
                let is_counter = self.module.types.scalar_of(self.type_of(inst.args[1])).is_some();
                self.frame().last_declared = is_counter.then_some((variable, start));
            }
            _ if self.frame().schedule.uses[id.index()].count == 0 || inst.ty == Type::VOID => {
                self.frame().discarded = Some(id);
                let expr = self.operation(inst);
                let is_dropped = self.target == Target::Wgsl && inst.ty != Type::VOID;
                if !expr.text.is_empty() && (inst.ty == Type::VOID || expr.precedence != Precedence::Atom) {
                    self.line(&[if is_dropped { "_ = " } else { "" }, &expr.text, ";"].concat());
                }
            }
            (Op::Construct, _) if self.module.types.scalar_of(inst.ty).is_none() => {
                let parts = self.values(&inst.args);
                let value = self.aggregate(inst.ty, parts);
                self.define(id, Some(value));
            }
            _ => {
                self.frame().last_temporary.clear();
                let value = self.operation(inst);
                if inst.name.is_none() && value.text == self.frame().last_temporary {
                    self.frame().names[id.index()] = Some(value.text);
                } else {
                    self.define(id, Some(value));
                }
            }
        }
    }

    /// DXC unrolls short loops, and then refuses even a guarded read of an element that nothing has written.
    fn needs_zeros(&self, variable: &slang_ir::Inst) -> bool {
        let (types, ty) = (&self.module.types, self.module.types.pointee(variable.ty));
        self.target == Target::Hlsl
            && variable.name.is_none()
            && matches!(types.kind(ty), TypeKind::Array(_, Length::Fixed(..=64)))
            && !types.holds_resource(ty)
    }

    fn define(&mut self, id: InstId, value: Option<Expr>) {
        let inst = &self.current().insts[id];
        let name = self.local_name(inst.name.map_or("tmp", |name| name.as_str()));
        match inst.op {
            Op::Variable => self.declare_local("var", self.module.types.pointee(inst.ty), &name, value),
            _ => self.declare_local("let", inst.ty, &name, value),
        }
        self.frame().names[id.index()] = Some(name);
    }

    fn negated(&mut self, condition: Value) -> Expr {
        match condition {
            Value::Inst(id)
                if self.current().insts[id].op == Op::Unary(UnaryOp::Not)
                    && self.placement(id) == Placement::Inline =>
            {
                self.value(self.current().insts[id].args[0])
            }
            _ => self.value(condition).prefixed("!"),
        }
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

    pub(super) fn hint(&mut self, hint: Hint) -> String {
        let (hlsl, glsl) = match hint {
            Hint::None => return String::new(),
            Hint::Flatten => ("flatten", "flatten"),
            Hint::Branch => ("branch", "branch"),
            Hint::Unroll | Hint::ForceUnroll => ("unroll", "unroll"),
            Hint::DontUnroll => ("loop", "dont_unroll"),
        };
        match self.target {
            Target::Hlsl => format!("[{hlsl}] "),
            Target::Glsl => {
                self.require("GL_EXT_control_flow_attributes");
                format!("[[{glsl}]] ")
            }
            _ => String::new(),
        }
    }

    fn branch(&mut self, condition: Value, then: &[Stmt], otherwise: &[Stmt], hint: Hint) {
        let (mut then, mut otherwise) = (self.visible(then), self.visible(otherwise));
        let test = if then.is_empty() && !otherwise.is_empty() {
            std::mem::swap(&mut then, &mut otherwise);
            self.negated(condition)
        } else {
            self.value(condition)
        };
        let header = format!("{}if ({test})", self.hint(hint));
        self.open(&header);
        self.block(then);
        let mut depth = 1;
        while !otherwise.is_empty() {
            let [Stmt::If { condition, then, otherwise: rest, hint: Hint::None }] = otherwise else {
                self.reopen("} else");
                self.block(otherwise);
                break;
            };
            let (setup, test) = self.capture(|p| p.value(*condition));
            if setup.is_empty() {
                self.reopen(&format!("}} else if ({test})"));
            } else {
                self.reopen("} else");
                self.out.push_str(&setup);
                self.open(&format!("if ({test})"));
                depth += 1;
            }
            self.block(then);
            otherwise = self.visible(rest);
        }
        (0..depth).for_each(|_| self.close("}"));
    }

    fn reopen(&mut self, header: &str) {
        self.indent -= 1;
        self.open(header);
        self.frame().last_declared = None;
    }

    fn switch(&mut self, selector: Value, cases: &[Case]) {
        use slang_ir::Scalar;
        let declared = self.shape_of(selector).0;
        let scalar = match declared {
            Scalar::I64 | Scalar::U64 | Scalar::U32 => declared,
            _ => Scalar::I32,
        };
        let header = format!("switch ({})", self.value_as(selector, scalar));
        self.open(&header);
        for (index, case) in cases.iter().enumerate() {
            let mut labels: Vec<String> = case.values.iter().map(|&value| self.integer(scalar, value).text).collect();
            let mut body = case.body.as_slice();
            if self.target == Target::Wgsl {
                labels.extend(case.is_default.then(|| "default".to_owned()));
                if let [rest @ .., Stmt::Break(_)] = body {
                    body = rest;
                }
                self.open(&format!("case {}:", labels.join(", ")));
            } else {
                labels = labels.iter().map(|label| format!("case {label}:")).collect();
                labels.extend(case.is_default.then(|| "default:".to_owned()));
                self.open(&labels.join(" "));
            }
            self.frame().last_declared = None;
            self.block(body);
            // GLSL refuses a last case with nothing in it.
            if self.target != Target::Wgsl && index + 1 == cases.len() && !body.last().is_some_and(Stmt::is_exit) {
                self.line("break;");
            }
            self.close("}");
        }
        if self.target == Target::Wgsl && !cases.iter().any(|case| case.is_default) {
            self.line("default: {}");
        }
        self.close("}");
    }
}
