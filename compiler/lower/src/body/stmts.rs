//! Statements.

use crate::body::{BodyLowerer, Place, Val};
use crate::codes;
use crate::emit::{Emit, may_exit};
use crate::instances::Fit;
use slang_base::lists::*;
use slang_base::{Symbol, limits};
use slang_ir::{self as ir, Block, Label, Op, Scalar, Stage, Type, Value};
use slang_sema::{Case, Expr, LabelId, LocalId, Loop, Stmt, StmtKind, Ty};

impl BodyLowerer<'_, '_> {
    /// Leaves whatever they defer to the enclosing scope.
    pub fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if self.b().has_exited() {
                break;
            }
            self.cx.span = statement.span.or(self.cx.span);
            self.statement(statement);
        }
    }

    pub fn block(&mut self, statements: &[Stmt]) -> Block {
        self.nested(|lowerer| lowerer.scope(statements))
    }

    pub fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Expr(value) => self.discard(value),
            StmtKind::Let(local, value) => self.declare(*local, value.as_ref()),
            StmtKind::Block(body) => self.scope(body),
            StmtKind::Labelled(id, body) => {
                let (label, body) = self.labelled(*id, |lowerer| lowerer.block(body));
                self.push_labelled(label, body);
            }
            StmtKind::If { condition, then, otherwise, hint } => {
                let condition = self.expr(condition).value;
                if let Some(known) = self.b().as_int(condition) {
                    return self.scope(if known != 0 { then } else { otherwise });
                }
                let then = self.block(then);
                let otherwise = self.block(otherwise);
                self.b().push(ir::Stmt::If { condition, then, otherwise, hint: *hint });
            }
            StmtKind::Loop(repeated) => self.lower_loop(repeated),
            StmtKind::Unrolled(counter, start, end, body) => self.unroll(*counter, [*start, *end], body),
            StmtKind::Switch { label, value, cases } => self.switch(*label, value, cases),
            StmtKind::Choose { by_stage, cases } => self.choose(*by_stage, cases),
            StmtKind::Break(id) => self.jump(*id, ir::Stmt::Break),
            StmtKind::Continue(id) => self.jump(*id, ir::Stmt::Continue),
            StmtKind::Return(value) => {
                let value = value.as_ref().map(|value| self.actual(value));
                self.leave(value);
            }
            StmtKind::Discard => {
                self.cx.require_stage("`discard`", &[Stage::Fragment]);
                self.b().emit(Op::Discard, &[], Type::VOID);
            }
            StmtKind::Defer(body) => self.frame.exits.deferred.push(body.as_slice().into()),
            StmtKind::Throw(error) => {
                let error = self.expr(error);
                self.throw(error);
            }
            StmtKind::Catch { body, error, handler } => self.catch(body, *error, handler),
            StmtKind::IntrinsicAsm(spelling, args) => self.intrinsic_asm(*spelling, args),
        }
    }

    fn declare(&mut self, id: LocalId, value: Option<&Expr>) {
        let Some(local) = self.frame.body.as_ref().map(|body| body.locals[id].clone()) else { return };
        let mut value = value.map(|value| self.actual(value));
        let ty = self.concrete(local.ty);
        // What goes into the value may come from anywhere in the function.
        if local.is_precise {
            self.draft.function.annotations.precise.get_or_insert(self.cx.span);
        }
        if local.no_diff {
            value = value.map(|value| Val { value: self.without_derivative(value.value), ..value });
        }
        let place = match (value, &self.frame.locals[id.index()]) {
            (_, Some(hoisted @ Place::Pointer(..))) if self.frame.exits.hoisted.contains(&id) => hoisted.clone(),
            (Some(value), _) if !local.is_written => {
                self.b().name(value.value, local.name);
                self.frame.locals[id.index()] = Some(Place::Value(value));
                return;
            }
            (Some(array), _) if self.cx.program.element_type(array.ty).is_some() && !self.cx.is_dynamic(ty) => {
                self.variable(local.name, array.ty)
            }
            _ => self.variable(local.name, ty),
        };
        if let (true, Place::Pointer(Value::Inst(variable), _)) = (local.no_diff, &place) {
            self.exclude_from_derivatives(*variable);
        }
        if let Some(value) = value {
            let value = self.adapt(value, place.ty());
            self.store(&place, value.value);
        }
        self.frame.locals[id.index()] = Some(place);
    }

    pub fn variable(&mut self, name: Symbol, ty: Ty) -> Place {
        let lowered = self.cx.lower_type(ty);
        let pointer = self.b().variable(lowered);
        self.b().name(pointer, name);
        Place::Pointer(pointer, ty)
    }

    pub(super) fn local_variable(&mut self, id: LocalId) -> Option<Place> {
        let local = self.frame.body.as_ref()?.locals[id].clone();
        let ty = self.concrete(local.ty);
        self.frame.locals[id.index()] = Some(self.variable(local.name, ty));
        self.frame.locals[id.index()].clone()
    }

    fn lower_loop(&mut self, repeated: &Loop) {
        let span = self.cx.span;
        let test = |lowerer: &mut Self, label: Label| {
            let Some(condition) = &repeated.condition else { return };
            let condition = lowerer.expr(condition).value;
            if lowerer.b().as_int(condition) != Some(1) {
                lowerer.b().branch(condition, Block::new(), vec![ir::Stmt::Break(label)]);
            }
        };
        let label = Label::new(self.draft.function.label_count as usize);
        let (_, mut body) = self.labelled(repeated.label, |lowerer| {
            lowerer.nested(|lowerer| {
                if !repeated.tests_last {
                    test(lowerer, label);
                }
                lowerer.scope(&repeated.body);
            })
        });
        let mut continuing = self.nested(|lowerer| {
            repeated.step.iter().for_each(|step| lowerer.discard(step));
            if repeated.tests_last {
                test(lowerer, label);
            }
        });
        // A `try` there may leave the loop, as in the IR only its last test may.
        let is_own_test = |it: &ir::Stmt| matches!(it, ir::Stmt::If { otherwise, .. } if matches!(otherwise[..], [ir::Stmt::Break(target)] if target == label));
        if continuing.iter().any(|statement| may_exit(statement) && !is_own_test(statement)) {
            body = self.followed_by(label, body, std::mem::take(&mut continuing));
        }
        let max_iterations = repeated.max_iterations.map(|count| {
            let count = self.concrete(count);
            self.cx.fixed_int(count) as u32
        });
        self.b().push(ir::Stmt::Loop { label, body, continuing, hint: repeated.hint, max_iterations, span });
    }

    /// A loop's body with `rest` after it, which is also where its `continue`s then go.
    fn followed_by(&mut self, label: Label, mut body: Block, rest: Block) -> Block {
        let end_of_turn = self.draft.function.new_label();
        ir::walk_mut(&mut body, &mut |statement| {
            if matches!(statement, ir::Stmt::Continue(target) if *target == label) {
                *statement = ir::Stmt::Break(end_of_turn);
            }
        });
        self.nested(|lowerer| {
            lowerer.push_labelled(end_of_turn, body);
            rest.into_iter().for_each(|statement| lowerer.b().push(statement));
        })
    }

    fn unroll(&mut self, counter: LocalId, bounds: [Ty; 2], body: &[Stmt]) {
        let [start, end] = bounds.map_each(|bound| {
            let bound = self.concrete(bound);
            self.cx.fixed_int(bound)
        });
        if end.saturating_sub(start) > i64::from(limits::UNROLLED_ITERATIONS) {
            return self.cx.error(
                codes::LIMIT_EXCEEDED,
                format!("a loop can be unrolled {} times at most", limits::UNROLLED_ITERATIONS),
            );
        }
        for index in start..end {
            self.frame.locals[counter.index()] =
                Some(Place::Value(Val { value: self.b().int(Scalar::I32, index), ty: Ty::INT }));
            self.scope(body);
        }
    }

    fn switch(&mut self, id: LabelId, value: &Expr, cases: &[Case]) {
        let mut selector = self.expr(value).value;
        if self.b().type_of(selector) == Type::BOOL {
            selector = self.b().convert(selector, Scalar::I32);
        }
        // All cases share one scope, so a later one may use what an earlier one declared.
        for statement in cases.iter().rev().skip(1).flat_map(|case| &case.body) {
            if let StmtKind::Let(local, _) = statement.kind {
                self.local_variable(local);
                self.frame.exits.hoisted.insert(local);
            }
        }
        let written: Vec<&Case> = cases.iter().filtered(|case| case.is_default || !case.values.is_empty());
        let mut taken = slang_base::Set::default();
        let mut cases: Vec<ir::Case> = written.iter().mapped(|case| self.empty_case(case, &mut taken));
        // As with a constant `if`, what cannot run need not make sense for these generic arguments.
        if let Some(known) = self.b().as_int(selector) {
            let entered = &written[ir::entered_case(&cases, known)..];
            let (label, body) = self.labelled(id, |lowerer| {
                lowerer.nested(|lowerer| entered.iter().for_each(|case| lowerer.scope(&case.body)))
            });
            return self.push_labelled(label, body);
        }
        let (label, ()) = self.labelled(id, |lowerer| {
            cases.iter_mut().zip(written).for_each(|(case, written)| case.body = lowerer.block(&written.body))
        });
        self.b().push(ir::Stmt::Switch { label, selector, cases });
    }

    /// Whether a constant that is wrong for its use is an error. In a loop it may be what keeps the loop from running.
    pub fn is_certain_fault(&self, constant: &Expr) -> bool {
        self.frame.exits.labels.is_empty() || matches!(constant.kind, slang_sema::ExprKind::Int(_))
    }

    fn empty_case(&mut self, case: &Case, taken: &mut slang_base::Set<i64>) -> ir::Case {
        let mut values = Vec::new();
        for &value in &case.values {
            let value = self.concrete(value);
            let value = self.cx.fixed_int(value);
            if !taken.insert(value) {
                self.cx
                    .error(codes::DUPLICATE_CASE, format!("with these generic arguments, two cases are for {value}"));
            }
            values.push(value);
        }
        ir::Case { values, is_default: case.is_default, body: Block::new() }
    }

    fn choose(&mut self, by_stage: bool, cases: &[(Vec<Symbol>, Vec<Stmt>)]) {
        let stage = if by_stage { self.cx.current_stage() } else { None };
        let fit = |name: &Symbol| match name.as_str() {
            "default" => Fit::Default,
            name if by_stage && ir::Stage::from_name(name) == stage => Fit::Target,
            _ if by_stage => Fit::None,
            name => self.cx.target_fit(name),
        };
        let fits: Vec<Fit> = cases.iter().mapped(|case| case.0.iter().map(fit).max().unwrap_or(Fit::None));
        match fits
            .iter()
            .max()
            .filter(|&&best| best > Fit::None)
            .and_then(|best| fits.iter().position(|fit| fit == best))
        {
            Some(chosen) => self.scope(&cases[chosen].1),
            None if by_stage => self.cx.error(codes::NO_TARGET_CASE, "this is not available in this stage"),
            None => self.cx.unavailable(
                codes::NO_TARGET_CASE,
                format!("a `__target_switch` has no case for the target `{}`", self.cx.module.target.name()),
            ),
        }
    }
}
