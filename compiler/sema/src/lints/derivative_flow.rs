//! Follows derivatives through a differentiable body, so that none is lost without a word.

use crate::{
    Body, Call, DeclId, DeclKind, Derivative, Direction, Expr, ExprKind, Hint, LocalId, Loop, Program, Stmt, StmtKind,
    codes, walk_expressions, walk_statements,
};
use slang_base::{Set, Span};
use slang_syntax::ast::{AccessorKind, ModifierKind};

struct DerivativeFlow<'a> {
    program: &'a mut Program,
    body: &'a Body,
    derivative: Derivative,
    /// The locals that may hold something with a derivative.
    carriers: Set<LocalId>,
    /// The parameters whose new values the caller sees, but not their derivatives.
    untracked_outputs: Vec<LocalId>,
    /// The counters of the loops met so far.
    counters: Vec<LocalId>,
}

pub(super) fn check_derivative_flow(db: &mut Program, id: DeclId, body: &Body) {
    let derivative = if db.derives(id, Derivative::Backward) { Derivative::Backward } else { Derivative::Forward };
    let (signature, (tracked, _)) = (db.signature(id), db.differentiable_parts(id, &[]));
    let params = || (0..tracked.len()).map(LocalId::new);
    let is_untracked_output = |param: &LocalId| {
        let declared = &signature.params[param.index()];
        declared.no_diff && declared.direction.writes() && declared.syntax.is_some()
    };
    let mut flow = DerivativeFlow {
        program: db,
        body,
        derivative,
        carriers: params().filter(|param| tracked[param.index()]).collect(),
        untracked_outputs: params().filter(is_untracked_output).collect(),
        counters: Vec::new(),
    };
    flow.spread();
    walk_statements(&body.statements, &mut |statement| {
        flow.check_loop(statement);
        statement.each_part(&mut |expr| flow.report_losses(expr), &mut |_| {});
    });
}

fn locals_in(expr: &Expr) -> Vec<LocalId> {
    let mut locals = Vec::new();
    expr.walk(&mut |part| locals.extend(if let ExprKind::Local(local) = part.kind { Some(local) } else { None }));
    locals
}

impl DerivativeFlow<'_> {
    fn check_loop(&mut self, statement: &Stmt) {
        if let StmtKind::Loop(repeated) = &statement.kind
            && (self.derivative == Derivative::Backward || repeated.step.is_some())
            && !self.is_bounded(repeated)
        {
            let message = "a loop in a differentiable function needs `[MaxIters(n)]` or `[ForceUnroll]`";
            self.program.error(codes::UNBOUNDED_LOOP, statement.span, message);
        }
    }

    /// It states a bound, never repeats, or steps a counter towards a limit that no input can move.
    fn is_bounded(&mut self, repeated: &Loop) -> bool {
        let stepped = repeated.step.as_ref().map_or(Vec::new(), locals_in);
        self.counters.extend(&stepped);
        let leaves = |last: &Stmt| matches!(last.kind, StmtKind::Break(_) | StmtKind::Return(_));
        if repeated.max_iterations.is_some()
            || repeated.hint == Hint::ForceUnroll
            || repeated.body.last().is_some_and(leaves)
        {
            return true;
        }
        let Some(condition) = &repeated.condition else { return false };
        let (tested, mut is_disturbed) = (locals_in(condition), false);
        walk_expressions(&repeated.body, &mut |expr| {
            if let ExprKind::Assign(place, _) | ExprKind::Modify { place, .. } = &expr.kind {
                is_disturbed |=
                    matches!(place.kind, ExprKind::Local(local) if stepped.contains(&local) && tested.contains(&local));
            }
        });
        let is_counted = tested.iter().any(|local| stepped.contains(local)) && !is_disturbed;
        matches!(condition.kind, ExprKind::Int(0)) || (is_counted && !self.limit_is_input(condition))
    }

    fn limit_is_input(&mut self, condition: &Expr) -> bool {
        let ExprKind::Binary(_, left, right) = &condition.kind else { return false };
        let params = self.program.signature(self.program.view.decl).params.len();
        [left, right].into_iter().any(|mut side| {
            while let ExprKind::Convert(inner) = &side.kind {
                side = inner;
            }
            match side.root().kind {
                ExprKind::Local(local) => local.index() < params && !self.counters.contains(&local),
                ExprKind::Global(decl, _) => !self.program.is_static_constant(decl),
                _ => false,
            }
        })
    }

    fn spread(&mut self) {
        let body = self.body;
        loop {
            let known = self.carriers.len();
            walk_statements(&body.statements, &mut |statement| {
                if let StmtKind::Let(local, Some(value)) = &statement.kind {
                    self.spread_to(*local, value);
                }
            });
            walk_expressions(&body.statements, &mut |expr| {
                if let ExprKind::Assign(place, value) | ExprKind::Modify { place, value, .. } = &expr.kind
                    && let ExprKind::Local(local) = place.root().kind
                {
                    self.spread_to(local, value);
                }
            });
            if self.carriers.len() == known {
                return;
            }
        }
    }

    fn spread_to(&mut self, local: LocalId, value: &Expr) {
        if !self.body.locals[local].no_diff && self.carries(value) {
            self.carriers.insert(local);
        }
    }

    fn carries(&mut self, expr: &Expr) -> bool {
        if self.program.differential(expr.ty).is_none() {
            return false;
        }
        match &expr.kind {
            ExprKind::Local(local) => self.carriers.contains(local),
            ExprKind::NoDiff(_) => false,
            ExprKind::Field(..) if self.is_untracked_field(expr) => false,
            ExprKind::Call(call) if self.is_detach(call) => false,
            ExprKind::Call(call) => {
                !self.program.signature(call.callee.decl).result_no_diff && self.passes_derivative(call)
            }
            _ => {
                let mut carries = false;
                expr.each_operand(&mut |operand| carries = carries || self.carries(operand));
                carries
            }
        }
    }

    fn is_detach(&self, call: &Call) -> bool {
        self.program.decls[call.callee.decl].name.as_str() == "detach"
    }

    fn passes_derivative(&mut self, call: &Call) -> bool {
        let signature = self.program.derived_signature(call.callee.decl, &call.callee.derivatives);
        call.args
            .iter()
            .zip(&signature.params)
            .any(|(arg, param)| !param.no_diff && param.direction != Direction::Out && self.carries(arg))
    }

    /// A `no_diff` field, or one of a struct that is not differentiable.
    fn is_untracked_field(&mut self, expr: &Expr) -> bool {
        let ExprKind::Field(owner, index) = &expr.kind else { return false };
        let Some((decl, _)) =
            self.program.as_named(owner.ty, DeclKind::Struct).filter(|entry| !self.program.decls[entry.0].is_library())
        else {
            return false;
        };
        let field = self.program.fields(decl)[*index as usize].decl;
        field.is_some_and(|field| self.program.decls[field].has(ModifierKind::NoDiff))
            || self.program.differential(owner.ty).is_none()
    }

    /// Whether a derivative that is stored there can never be read back.
    fn is_untracked_place(&mut self, place: &Expr) -> bool {
        match &place.root().kind {
            ExprKind::Local(local) => {
                self.untracked_outputs.contains(local)
                    || std::iter::successors(Some(place), |part| part.whole()).any(|part| self.is_untracked_field(part))
            }
            ExprKind::Storage(call) => self.program.is_resource(call.args.first().map_or(place.ty, |this| this.ty)),
            ExprKind::Global(..) | ExprKind::Deref(_) => true,
            _ => false,
        }
    }

    fn has_derivative(&mut self, function: DeclId) -> bool {
        self.program.decls[function].is_library()
            || self.program.is_differentiable(function, self.derivative)
            || self.program.is_differentiable(function, Derivative::Backward)
    }

    fn report_losses(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::NoDiff(_) => return,
            ExprKind::Call(call) if self.is_detach(call) => return,
            ExprKind::Call(call) if call.callee.derivatives.contains(&Derivative::Backward) => {}
            ExprKind::Call(call) => {
                if self.carries(expr) {
                    self.require_derivative(call.callee.decl, expr.span);
                }
                self.report_lost_outputs(call);
            }
            ExprKind::Storage(call) if self.carries(expr) => {
                if let Some(getter) = self.program.accessor(call.callee.decl, AccessorKind::Get) {
                    self.require_derivative(getter, expr.span);
                }
            }
            ExprKind::Assign(place, value) => {
                if self.carries(value) && self.is_untracked_place(place) {
                    let message = "this cannot hold a derivative; write `detach(…)` to drop it";
                    self.program.error(codes::DERIVATIVE_LOST_IN_STORE, expr.span, message);
                }
                // A place that is assigned to is not read, so its getter does not matter.
                place.each_operand(&mut |operand| self.report_losses(operand));
                return self.report_losses(value);
            }
            _ => {}
        }
        expr.each_operand(&mut |operand| self.report_losses(operand));
    }

    fn require_derivative(&mut self, function: DeclId, span: Span) {
        if !self.has_derivative(function) {
            let name = self.program.qualified_name(function);
            let message =
                format!("`{name}` is not differentiable, so the derivative stops here; mark it, or write `no_diff`");
            self.program.error(codes::DERIVATIVE_LOST_IN_CALL, span, message);
        }
    }

    fn report_lost_outputs(&mut self, call: &Call) {
        let decl = call.callee.decl;
        if !call.callee.derivatives.is_empty()
            || !self.program.derives(decl, Derivative::Forward)
            || !self.passes_derivative(call)
        {
            return;
        }
        let (signature, (tracked, _)) = (self.program.signature(decl), self.program.differentiable_parts(decl, &[]));
        for ((arg, param), is_tracked) in call.args.iter().zip(&signature.params).zip(tracked) {
            if is_tracked && param.direction.writes() && self.is_untracked_place(arg) {
                let message =
                    "this cannot hold the derivative that the function writes; pass a local, then `detach(…)` it";
                self.program.error(codes::DERIVATIVE_LOST_IN_STORE, arg.span, message);
            }
        }
    }
}
