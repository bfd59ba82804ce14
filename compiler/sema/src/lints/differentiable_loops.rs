//! The language wants a bound on each loop of a differentiable function, whether or not its derivative is taken.

use crate::{
    Body, DeclId, Derivative, Expr, ExprKind, Hint, LocalId, Loop, Program, Stmt, StmtKind, codes, walk_expressions,
    walk_statements,
};
use slang_base::lists::*;

struct Loops<'a> {
    program: &'a mut Program,
    derivative: Derivative,
    /// The counters of the loops met so far.
    counters: Vec<LocalId>,
}

pub(super) fn check_bounds(db: &mut Program, id: DeclId, body: &Body) {
    let derivative = if db.derives(id, Derivative::Backward) { Derivative::Backward } else { Derivative::Forward };
    let mut loops = Loops { program: db, derivative, counters: Vec::new() };
    walk_statements(&body.statements, &mut |statement| loops.check_loop(statement));
}

fn locals_in(expr: &Expr) -> Vec<LocalId> {
    let mut locals = Vec::new();
    expr.walk(&mut |part| locals.push_all(if let ExprKind::Local(local) = part.kind { Some(local) } else { None }));
    locals
}

impl Loops<'_> {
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
        // One bounded side of `&&` bounds the loop, and the bound itself is worked out when it is differentiated.
        if !matches!(condition.kind, ExprKind::Binary(op, ..) if op != slang_syntax::ast::BinaryOp::And) {
            return false;
        }
        let params = self.program.signature(self.program.view.decl).params.len();
        let mut is_input = false;
        condition.walk(&mut |part| match part.kind {
            ExprKind::Local(local) => is_input |= local.index() < params && !self.counters.contains(&local),
            ExprKind::Global(decl, _) => is_input |= !self.program.is_static_constant(decl),
            _ => {}
        });
        is_input
    }
}
