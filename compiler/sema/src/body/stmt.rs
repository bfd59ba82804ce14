//! Statements.

use super::BodyChecker;
use super::frame::Breakable;
use crate::lints;
use crate::{Builtin, Case, DeclKind, Expr, ExprKind, Hint, LabelId, Loop, Stmt, StmtKind, Ty, codes};
use slang_base::lists::*;
use slang_base::{Set, Span, Symbol};
use slang_syntax::ast::{self, StmtKind as Syntax};
use std::rc::Rc;

/// The parts of a `for`, `while` or `do`.
struct LoopSyntax<'a> {
    condition: Option<&'a ast::Expr>,
    step: Option<&'a ast::Expr>,
    body: &'a ast::Stmt,
    tests_last: bool,
}

impl BodyChecker<'_> {
    /// A statement in a scope of its own.
    pub(super) fn check_block(&mut self, syntax: &ast::Stmt) -> Vec<Stmt> {
        match &syntax.kind {
            Syntax::Block { stmts, .. } => self.scoped(|checker| checker.check_stmts(stmts)),
            _ => self.scoped(|checker| checker.check_stmts(std::slice::from_ref(syntax))),
        }
    }

    fn check_stmts(&mut self, syntax: &[ast::Stmt]) -> Vec<Stmt> {
        let mut block = Vec::with_capacity(syntax.len());
        for statement in syntax {
            self.check_stmt(statement, None, &mut block);
        }
        block
    }

    fn check_stmt(&mut self, syntax: &ast::Stmt, name: Option<Symbol>, block: &mut Vec<Stmt>) {
        if !self.db.is_too_deep(syntax.span) {
            self.db.nesting += 1;
            self.check_stmt_of_kind(syntax, name, block);
            self.db.nesting -= 1;
        }
    }

    fn check_stmt_of_kind(&mut self, syntax: &ast::Stmt, name: Option<Symbol>, block: &mut Vec<Stmt>) {
        let span = syntax.span;
        if !syntax.attributes.is_empty() {
            self.db.check_statement_attributes(syntax);
        }
        let kind = match &syntax.kind {
            Syntax::Empty | Syntax::Error => return,
            Syntax::RequireCapability(args) => return lints::check_capabilities(self.db, args, span),
            Syntax::Decl(decls) => return decls.iter().for_each(|decl| self.check_local_decl(decl, block)),
            Syntax::Labeled(label, inner) => return self.check_stmt(inner, Some(label.symbol), block),
            Syntax::Block { .. } => StmtKind::Block(self.check_block(syntax)),
            Syntax::Expr(expr) => StmtKind::Expr(self.check_discarded(expr)),
            Syntax::If { condition, then, otherwise } => {
                let condition = self.check_condition(condition);
                let then = self.assuming(Some(&condition), |checker| checker.check_block(then));
                let otherwise = otherwise.as_ref().map_or(Vec::new(), |otherwise| self.check_block(otherwise));
                StmtKind::If { condition, then, otherwise, hint: self.db.hint_of(syntax) }
            }
            Syntax::IfLet { name, value, then, otherwise } => {
                self.check_if_let(*name, value, then, otherwise.as_deref())
            }
            Syntax::For { init, condition, step, body } => {
                let parts = LoopSyntax { condition: condition.as_ref(), step: step.as_ref(), body, tests_last: false };
                StmtKind::Block(self.scoped(|checker| {
                    let mut block = checker.check_stmts(init.as_deref().map_or(&[], std::slice::from_ref));
                    block.push(Stmt { kind: checker.check_loop(syntax, parts, name), span });
                    lints::check_counter(checker.db, &checker.frame.locals, &block);
                    block
                }))
            }
            Syntax::While { condition, body } | Syntax::DoWhile { condition, body } => {
                let tests_last = matches!(syntax.kind, Syntax::DoWhile { .. });
                self.check_loop(syntax, LoopSyntax { condition: Some(condition), step: None, body, tests_last }, name)
            }
            Syntax::CompileTimeFor { name, start, end, body } => self.scoped(|checker| {
                let start = start.as_ref().map_or(checker.db.types.int(0), |start| checker.generic_argument(start));
                let end = checker.generic_argument(end);
                let counter = checker.declare_local(name.symbol, Ty::INT, name.span, false);
                StmtKind::Unrolled(counter, start, end, checker.check_block(body))
            }),
            Syntax::Switch { value, cases } => self.check_switch(value, cases, name),
            Syntax::TargetSwitch(cases) | Syntax::StageSwitch(cases) => {
                self.check_choice(cases, matches!(syntax.kind, Syntax::StageSwitch(_)), span)
            }
            Syntax::Break(label) => StmtKind::Break(self.exit_target("break", label.map(|label| label.symbol), span)),
            Syntax::Continue => StmtKind::Continue(self.exit_target("continue", None, span)),
            Syntax::Return(value) => StmtKind::Return(self.check_return(value.as_ref(), span)),
            Syntax::Discard => StmtKind::Discard,
            Syntax::Defer(body) => self.check_defer(body),
            Syntax::Throw(error) => {
                let mut error = self.check_expr(error);
                if let Some(declared) =
                    self.frame.throws.filter(|_| self.frame.catches.is_empty() && !self.frame.in_defer)
                    && error.ty != declared
                    && !self.db.types.has_error(error.ty)
                    && !self.db.types.has_error(declared)
                {
                    let message =
                        format!("this function throws `{}`, not `{}`", self.db.show(declared), self.db.show(error.ty));
                    error = self.fail(codes::THROWN_TYPE, error.span, message);
                }
                self.check_thrown(error.ty, true, span);
                StmtKind::Throw(error)
            }
            Syntax::Catch { body, error, handler } => self.check_catch(body, error.as_ref(), handler),
            Syntax::IntrinsicAsm { text, args } => StmtKind::IntrinsicAsm(Symbol::new(text), self.check_exprs(args)),
        };
        block.push(Stmt { kind, span });
    }

    fn check_discarded(&mut self, syntax: &ast::Expr) -> Expr {
        let value = self.check_expr(syntax);
        self.check_result_unused(&value);
        value
    }

    fn check_condition(&mut self, syntax: &ast::Expr) -> Expr {
        let value = self.check_expr(syntax);
        self.condition(value, Ty::BOOL)
    }

    fn check_if_let(
        &mut self,
        name: ast::Name,
        value: &ast::Expr,
        then: &ast::Stmt,
        otherwise: Option<&ast::Stmt>,
    ) -> StmtKind {
        let value = self.check_expr(value);
        let (optional, span) = (value.ty, value.span);
        let ty = self.db.builtin_arg(optional, Builtin::Optional).unwrap_or_else(|| match optional {
            Ty::ERROR => Ty::ERROR,
            _ => {
                self.fail(
                    codes::TYPE_MISMATCH,
                    span,
                    format!("`if let` needs an `Optional`, not `{}`", self.db.show(optional)),
                )
                .ty
            }
        });
        let holder = self.add_local(Symbol::new("optional"), optional, span, false);
        let held = Expr::new(ExprKind::Local(holder), optional, span);
        let then = self.scoped(|checker| {
            let local = checker.declare_local(name.symbol, ty, name.span, false);
            let unwrap = Stmt { kind: StmtKind::Let(local, Some(held.clone().field(0, ty))), span };
            std::iter::once(unwrap).chain(checker.check_block(then)).into_vec()
        });
        let otherwise = otherwise.map_or(Vec::new(), |otherwise| self.check_block(otherwise));
        let test = StmtKind::If { condition: held.field(1, Ty::BOOL), then, otherwise, hint: Hint::None };
        StmtKind::Block(vec![Stmt { kind: StmtKind::Let(holder, Some(value)), span }, Stmt { kind: test, span }])
    }

    fn breakable<T>(
        &mut self,
        name: Option<Symbol>,
        is_loop: bool,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (LabelId, T) {
        let label = LabelId::new(self.frame.label_count);
        self.frame.label_count += 1;
        self.frame.breakables.push(Breakable { label, name, is_loop });
        let result = check(self);
        self.frame.breakables.pop();
        (label, result)
    }

    fn check_loop(&mut self, syntax: &ast::Stmt, parts: LoopSyntax, name: Option<Symbol>) -> StmtKind {
        let condition = parts.condition.map(|condition| self.check_condition(condition));
        let step = parts.step.map(|step| self.check_discarded(step));
        let (label, body) = self.breakable(name, true, |checker| checker.check_block(parts.body));
        let max_iterations = self.loop_bound(syntax);
        let (tests_last, hint) = (parts.tests_last, self.db.hint_of(syntax));
        StmtKind::Loop(Box::new(Loop { label, condition, tests_last, body, step, hint, max_iterations }))
    }

    fn check_switch(&mut self, value: &ast::Expr, cases: &[ast::SwitchCase], name: Option<Symbol>) -> StmtKind {
        let mut value = self.check_expr(value);
        if self.db.underlying(value.ty) == value.ty && !self.db.is_abstract(value.ty) {
            let element = self.db.numeric(value.ty).and_then(|numeric| self.db.types.as_scalar(numeric.element));
            if element.is_some_and(|scalar| scalar.is_float()) {
                let span = cases.first().and_then(|case| case.labels.first()).map_or(value.span, |label| label.span);
                value = self.fail(
                    codes::TYPE_MISMATCH,
                    span,
                    "a `case` can only match an integer or an enum, and this `switch` is on a float",
                );
            }
            value = self.integer_operand(value);
        }
        let mut seen = Set::default();
        let (label, cases) = self.breakable(name, false, |checker| {
            checker.scoped(|checker| cases.iter().mapped(|case| checker.check_case(case, value.ty, &mut seen)))
        });
        StmtKind::Switch { label, value, cases }
    }

    fn check_case(&mut self, syntax: &ast::SwitchCase, ty: Ty, seen: &mut Set<Option<Ty>>) -> Case {
        let mut case = Case { values: Vec::new(), is_default: false, body: Vec::new() };
        for label in &syntax.labels {
            let value = label.value.as_ref().map(|written| {
                let value = self.check_expr(written);
                let tag = self.db.underlying(value.ty);
                let is_number = self.db.is_integral(tag) || matches!(value.kind, ExprKind::Float(_));
                let value = if is_number { self.convert(value, ty) } else { self.mismatch(value, ty) };
                self.db.require_constant(value)
            });
            if !seen.insert(value) && value != Some(Ty::ERROR) {
                self.db.error(codes::DUPLICATE_CASE, label.span, "the `switch` already has this case");
            }
            case.is_default |= value.is_none();
            case.values.push_all(value);
        }
        case.body = self.check_stmts(&syntax.body);
        case
    }

    fn check_choice(&mut self, cases: &[ast::NamedCase], by_stage: bool, span: Span) -> StmtKind {
        let (label, cases) = self.breakable(None, false, |checker| {
            let check = |case: &ast::NamedCase| {
                case.names.iter().for_each(|name| lints::check_case_name(checker.db, *name, by_stage));
                (
                    case.names.iter().mapped(|name| name.symbol),
                    checker.scoped(|checker| checker.check_stmts(&case.body)),
                )
            };
            cases.iter().mapped(check)
        });
        StmtKind::Labelled(label, vec![Stmt { kind: StmtKind::Choose { by_stage, cases }, span }])
    }

    fn exit_target(&mut self, keyword: &str, name: Option<Symbol>, span: Span) -> LabelId {
        let fits =
            |target: &&Breakable| (name.is_none() || target.name == name) && (target.is_loop || keyword == "break");
        if let Some(target) = self.frame.breakables.iter().rev().find(fits) {
            return target.label;
        }
        let message = match name {
            _ if self.frame.in_defer => format!("`{keyword}` cannot leave a `defer`"),
            Some(name) => format!("no enclosing loop or `switch` is labelled `{name}`"),
            None => format!(
                "`{keyword}` is only allowed inside a loop{}",
                if keyword == "break" { " or `switch`" } else { "" }
            ),
        };
        self.db.error(codes::STRAY_EXIT, span, message);
        LabelId::new(0)
    }

    fn check_return(&mut self, value: Option<&ast::Expr>, span: Span) -> Option<Expr> {
        if self.frame.in_defer {
            self.db.error(codes::STRAY_EXIT, span, "`return` cannot leave a `defer`");
        }
        let is_constructor =
            self.db.decls[self.db.view.decl].kind == DeclKind::Constructor && self.frame.closure.is_none();
        let Some(value) = value else {
            let result = *self.frame.result.get_or_insert(Ty::VOID);
            if !matches!(result, Ty::VOID | Ty::ERROR) && !is_constructor {
                self.db.error(
                    codes::RETURN_WITHOUT_VALUE,
                    span,
                    format!("this must return a `{}`", self.db.show(result)),
                );
            }
            return None;
        };
        let Some(result) = self.frame.result else {
            let value = self.initial_value(value, None);
            self.frame.result = Some(value.ty);
            return Some(value);
        };
        let value = self.check_expr(value);
        if self.frame.closure.is_some()
            && ![result, Ty::ERROR, Ty::INIT_LIST].contains(&value.ty)
            && result != Ty::ERROR
        {
            let message =
                format!("this lambda returns both `{}` and `{}`", self.db.show(result), self.db.show(value.ty));
            return Some(self.fail(codes::LAMBDA_RESULTS_DIFFER, value.span, message));
        }
        let value = self.convert(value, self.db.builtin_arg(result, Builtin::Ref).unwrap_or(result));
        if self.db.decls[self.db.view.decl].kind == DeclKind::Accessor(ast::AccessorKind::Ref) {
            self.mark_written(&value);
        }
        Some(value)
    }

    fn check_defer(&mut self, body: &ast::Stmt) -> StmtKind {
        let frame = &mut self.frame;
        let outer = (
            std::mem::take(&mut frame.breakables),
            std::mem::take(&mut frame.catches),
            std::mem::replace(&mut frame.in_defer, true),
        );
        let body = self.check_block(body);
        (self.frame.breakables, self.frame.catches, self.frame.in_defer) = outer;
        StmtKind::Defer(body)
    }

    fn check_catch(&mut self, body: &ast::Stmt, error: Option<&Rc<ast::Decl>>, handler: &ast::Stmt) -> StmtKind {
        if let Some(error) = error {
            self.db.check_attribute_forms(&error.attributes, crate::attributes::sites::PARAMETER);
        }
        let param = error.map(|error| self.parameter(error));
        self.frame.catches.push(param.as_ref().map(|param| param.ty));
        let body = self.check_block(body);
        self.frame.catches.pop();
        self.scoped(|checker| {
            let error = param.map(|param| {
                let span = param.syntax.as_ref().map_or(handler.span, |syntax| syntax.span);
                checker.declare_local(param.name, param.ty, span, false)
            });
            StmtKind::Catch { body, error, handler: checker.check_block(handler) }
        })
    }
}
