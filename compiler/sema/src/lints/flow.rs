//! Follows control through a body: missing returns, and reads of what was never written.

use crate::lints::{mesh, optionals};
use crate::{Body, DeclId, DeclKind, Direction, Expr, ExprKind, LabelId, LocalId, Program, Stmt, StmtKind, Ty, codes};
use slang_base::lists::*;
use slang_base::{Set, Span};

struct Flow<'a> {
    db: &'a mut Program,
    body: &'a Body,
    /// Declared without a value, and not written on any path to here. Loops and branches only ever remove from it, so
    /// each warning is certain.
    unwritten: Set<LocalId>,
    /// The interface-typed locals and `out` parameters that some path to here has not written.
    doubtful: Vec<LocalId>,
    left: Set<LabelId>,
    continued: Set<LabelId>,
}

pub(crate) fn check_flow(db: &mut Program, id: DeclId, body: &Body) {
    mesh::check_mesh_outputs(db, id, body);
    optionals::check_absent_values(db, body);
    let signature = db.signature(id);
    let mut flow = Flow {
        db,
        body,
        unwritten: Set::default(),
        doubtful: Vec::new(),
        left: Set::default(),
        continued: Set::default(),
    };
    for (index, param) in signature.params.iter().enumerate() {
        let is_mesh = flow.db.is_mesh_output(param.ty) || param.syntax.as_deref().is_some_and(crate::db::is_mesh_array);
        if param.direction == Direction::Out && !is_mesh && flow.is_tracked(LocalId::new(index)) {
            flow.unwritten.insert(LocalId::new(index));
            flow.doubtful.push(LocalId::new(index));
        }
    }
    let reaches_end = flow.block(&body.statements);
    body.may_run_off_end.set(reaches_end);
    if reaches_end {
        flow.report_unwritten_outputs(body.end);
    }
    let decl = &db.decls[id];
    if reaches_end && decl.kind != DeclKind::Constructor && !matches!(signature.result, Ty::VOID | Ty::ERROR) {
        let message = format!("`{}` can reach its end without returning a `{}`", decl.name, db.show(signature.result));
        let mut returns = false;
        crate::walk_statements(&body.statements, &mut |statement| {
            returns |= matches!(statement.kind, StmtKind::Return(_))
        });
        let span = decl.span;
        if db.is_modern() && !returns {
            db.error(codes::MISSING_RETURN, span, message)
        } else {
            db.warning(codes::MAY_NOT_RETURN, span, message)
        }
    }
}

impl Flow<'_> {
    /// Whether control can reach the end.
    fn block(&mut self, statements: &[Stmt]) -> bool {
        let Some(last) = statements.iter().position(|statement| !self.statement(statement)) else { return true };
        let jumps = matches!(statements[last].kind, StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::Continue(_));
        // A `break` after the `return` of a case is a habit that does no harm.
        if let Some(next) = statements.get(last + 1).filter(|next| jumps && !matches!(next.kind, StmtKind::Break(_))) {
            self.db.warning(codes::UNREACHABLE, next.span, "this can never run");
        }
        false
    }

    fn constant(&mut self, condition: &Expr) -> Option<bool> {
        let value = self.db.fold_integer(condition)?;
        self.db.types.as_int(value).map(|value| value != 0)
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match &statement.kind {
            StmtKind::Loop(repeated) => {
                // A later iteration sees what an earlier one wrote.
                if self.is_watching() {
                    crate::walk_expressions(std::slice::from_ref(statement), &mut |expr| self.note_writes(expr));
                }
                repeated.condition.iter().for_each(|condition| self.read(condition));
                let repeats = self.block(&repeated.body) || self.continued.contains(&repeated.label);
                let is_endless =
                    repeated.condition.as_ref().is_none_or(|condition| self.constant(condition) == Some(true));
                return self.left.contains(&repeated.label) || (!is_endless && (repeats || !repeated.tests_last));
            }
            StmtKind::Let(local, None) if self.db.is_interface(self.body.locals[*local].ty) => {
                self.doubtful.push(*local)
            }
            StmtKind::Let(local, None) if self.is_tracked(*local) => _ = self.unwritten.insert(*local),
            _ => statement.each_part(&mut |expr| self.read(expr), &mut |_| {}),
        }
        match &statement.kind {
            StmtKind::Block(body) | StmtKind::Unrolled(.., body) => self.block(body),
            StmtKind::Labelled(label, body) => self.block(body) | self.left.contains(label),
            StmtKind::If { condition, then, otherwise, .. } => match self.constant(condition) {
                Some(holds) => self.block(if holds { then } else { otherwise }),
                None => self.either(then, otherwise),
            },
            StmtKind::Switch { label, cases, .. } => {
                let last_ends = cases.iter().fold(true, |_, case| self.block(&case.body));
                last_ends || self.left.contains(label) || !cases.iter().any(|case| case.is_default)
            }
            StmtKind::Choose { cases, .. } => cases.iter().fold(false, |ends, case| self.block(&case.1) | ends),
            StmtKind::Catch { body, handler, .. } => self.block(body) | self.block(handler),
            StmtKind::Break(label) => {
                self.left.insert(*label);
                false
            }
            StmtKind::Continue(label) => {
                self.continued.insert(*label);
                false
            }
            StmtKind::Return(_) => {
                self.report_unwritten_outputs(statement.span);
                false
            }
            StmtKind::Throw(_) | StmtKind::IntrinsicAsm(..) | StmtKind::Discard => false,
            _ => true,
        }
    }

    fn either(&mut self, first: &[Stmt], second: &[Stmt]) -> bool {
        let before = self.doubtful.clone();
        let first_ends = self.block(first);
        let after_first = std::mem::replace(&mut self.doubtful, before);
        let second_ends = self.block(second);
        if !second_ends {
            self.doubtful.clear();
        }
        for local in after_first.into_iter().filter(|_| first_ends) {
            if !self.doubtful.contains(&local) {
                self.doubtful.push(local);
            }
        }
        first_ends || second_ends
    }

    fn is_watching(&self) -> bool {
        !self.unwritten.is_empty() || !self.doubtful.is_empty()
    }

    fn report_unwritten_outputs(&mut self, exit: Span) {
        for local in std::mem::take(&mut self.doubtful) {
            let local = &self.body.locals[local];
            if !self.db.is_interface(local.ty) {
                let message = format!("the `out` parameter `{}` may have no value here", local.name);
                self.db.warning(codes::OUTPUT_NOT_WRITTEN, exit, message);
            }
        }
    }

    /// Whether the variable has anything to initialise.
    fn is_tracked(&mut self, local: LocalId) -> bool {
        let ty = self.body.locals[local].ty;
        !self.db.is_abstract(ty)
            && self.db.holds(ty, &|program, ty| {
                matches!(
                    program.types.kind(ty),
                    crate::TyKind::Scalar(_) | crate::TyKind::Vector(..) | crate::TyKind::Matrix(..)
                )
            })
    }

    fn note_writes(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign(place, _) | ExprKind::AddressOf(place) => self.write(place),
            ExprKind::Assembly(_) => expr.each_operand(&mut |operand| self.write(operand)),
            ExprKind::Call(call) => {
                let signature = self.db.derived_signature(call.callee.decl, &call.callee.derivatives);
                call.args
                    .iter()
                    .zip(&signature.params)
                    .filter(|pair| pair.1.direction.writes())
                    .for_each(|pair| self.write(pair.0));
            }
            _ => {}
        }
    }

    fn write(&mut self, place: &Expr) {
        match &place.root().kind {
            ExprKind::Local(local) => {
                self.unwritten.remove(local);
                self.doubtful.retain(|other| other != local);
            }
            _ => place.root().each_operand(&mut |operand| self.write(operand)),
        }
    }

    fn read(&mut self, expr: &Expr) {
        if !self.is_watching() {
            return;
        }
        if let ExprKind::Assign(_, value) = &expr.kind {
            self.read(value);
        }
        self.note_writes(expr);
        match expr.kind {
            ExprKind::Local(local) if self.unwritten.remove(&local) => {
                let message = format!("`{}` is read before it is given a value", self.body.locals[local].name);
                self.db.warning(codes::UNINITIALIZED, expr.span, message);
            }
            ExprKind::Call(ref call)
                if let Some(ExprKind::Local(local)) = call.args.first().map(|this| &this.kind)
                    && self.doubtful.contains(local)
                    && self.db.requiring_interface(call.callee.decl).is_some()
                    && self.db.is_interface(call.args[0].ty) =>
            {
                let message =
                    format!("`{}` may hold nothing here, so there is no method to call", self.body.locals[*local].name);
                self.db.error(codes::UNINITIALIZED_INTERFACE, expr.span, message);
            }
            _ => expr.each_operand(&mut |operand| self.read(operand)),
        }
    }
}
