//! Rules of automatic differentiation: its attributes, and that no derivative is lost without a word.

use crate::rules::ASSOCIATIONS;
use crate::{
    Body, Call, DeclId, DeclKind, Derivative, Direction, Expr, ExprKind, Hint, LocalId, Loop, Program, StmtKind, Ty,
    codes, walk_expressions, walk_statements,
};
use slang_base::{Set, Span};
use slang_syntax::ast::{self, ModifierKind};

impl Program {
    /// Whether the compiler derives this kind of derivative from the body.
    fn derives(&self, id: DeclId, derivative: Derivative) -> bool {
        let decl = &self.decls[id];
        decl.has_attribute("Differentiable")
            || decl.has_attribute("BackwardDifferentiable")
            || (derivative == Derivative::Forward && decl.has_attribute("ForwardDifferentiable"))
    }

    /// Whether a call of the function has this kind of derivative, by whatever means.
    pub fn is_differentiable(&mut self, id: DeclId, derivative: Derivative) -> bool {
        let decl = &self.decls[id];
        let marks = [
            "TreatAsDifferentiable",
            "MaybeDifferentiable",
            "__partials",
            "PrimalSubstitute",
            "HasTrivialForwardDerivative",
        ];
        let storage = decl.parent.filter(|_| matches!(decl.kind, DeclKind::Accessor(_)));
        if self.derives(id, derivative)
            || marks.iter().any(|mark| decl.has_attribute(mark))
            || decl.has_attribute(if derivative == Derivative::Forward {
                "ForwardDerivative"
            } else {
                "BackwardDerivative"
            })
            || matches!(decl.syntax.kind, ast::DeclKind::Empty)
            || storage.is_some_and(|storage| self.derives(storage, derivative))
        {
            return true;
        }
        self.scopes.reverse_associations.clone().into_iter().any(|function| {
            let serves = ASSOCIATIONS
                .into_iter()
                .filter(|entry| entry.0 != Some(Derivative::Forward) || derivative == Derivative::Forward);
            serves.into_iter().any(|entry| self.named_by(function, entry.2).iter().any(|named| named.decl == id))
        })
    }

    pub(crate) fn check_vector_condition(&mut self, span: Span) {
        if self.derives(self.frame.decl, Derivative::Forward) && !self.decls[self.frame.decl].is_library() {
            self.error(
                codes::VECTOR_CONDITION,
                span,
                "`?:` on vectors evaluates both sides; write `select(…)` in a differentiable function",
            );
        }
    }

    pub(super) fn check_derivative_attributes(&mut self, id: DeclId) {
        let syntax = self.decls[id].syntax.clone();
        if syntax.attributes.is_empty() {
            return;
        }
        if self.decls[id].is_library() {
            let args = self.identity_list(id);
            self.partials(&crate::Callee::new(id, args));
            return;
        }
        for (derivative, direct, reverse) in ASSOCIATIONS {
            if syntax.attribute(direct).is_some() {
                self.attached_body(id, derivative, false);
            }
            if let Some(attribute) = syntax.attribute(reverse) {
                self.check_reverse_association(id, derivative, attribute);
            }
        }
        if let Some(attribute) =
            syntax.attribute("MaybeDifferentiable").filter(|_| self.requiring_interface(id).is_none())
        {
            self.error(
                codes::MISPLACED_ATTRIBUTE,
                attribute.span,
                "`[MaybeDifferentiable]` is only for an interface's requirements",
            );
        }
        if self.derives(id, Derivative::Forward) {
            self.check_differentiable_signature(id);
            if let Some(body) = self.body(id).filter(|_| !self.diagnostics.has_errors()) {
                self.check_derivative_flow(id, &body);
            }
        }
    }

    fn check_reverse_association(&mut self, id: DeclId, derivative: Option<Derivative>, attribute: &ast::Attribute) {
        let named = self.named_by(id, attribute.name.symbol.as_str());
        if !named.is_empty() && named.iter().all(|named| self.requiring_interface(named.decl).is_some()) {
            self.error(
                codes::DERIVATIVE_OF_REQUIREMENT,
                attribute.span,
                "an interface's requirement cannot be given a derivative",
            );
        } else if derivative.is_none()
            && named.iter().any(|named| self.derives(named.decl, Derivative::Forward))
            && !self.is_differentiable(id, Derivative::Forward)
        {
            self.error(
                codes::SUBSTITUTE_NOT_DIFFERENTIABLE,
                attribute.span,
                "a primal substitute must be differentiable itself",
            );
        }
    }

    fn check_differentiable_signature(&mut self, id: DeclId) {
        for param in self.signature(id).explicit_params() {
            if matches!(param.direction, Direction::ConstRef | Direction::Ref)
                && !param.no_diff
                && self.differential(param.ty).is_some()
            {
                let span = param.syntax.as_ref().map_or(self.decls[id].span, |syntax| syntax.span);
                self.error(
                    codes::DIFFERENTIABLE_REFERENCE,
                    span,
                    "a differentiable parameter cannot be a reference; mark it `no_diff`",
                );
            }
        }
    }

    pub(super) fn check_differentiable_witness(&mut self, requirement: DeclId, found: DeclId) {
        for derivative in [Derivative::Forward, Derivative::Backward] {
            if self.derives(requirement, derivative)
                && !self.decls[found].is_library()
                && !self.is_differentiable(found, derivative)
            {
                let message = format!("`{}` must be differentiable, as its interface requires", self.decls[found].name);
                return self.error(codes::WITNESS_NOT_DIFFERENTIABLE, self.decls[found].span, message);
            }
        }
    }

    /// Each differentiable field needs a place in a `Differential` that the user wrote.
    pub(super) fn check_differential_fields(&mut self, id: DeclId) {
        let own = self.self_type(id);
        let is_mapped = self
            .differential(own)
            .is_some_and(|differential| differential != own && self.as_named(differential, DeclKind::Struct).is_some());
        for (field, place) in self.fields(id).iter().zip(self.differential_fields(own)).filter(|_| is_mapped) {
            if let (Some(decl), None) = (field.decl, place)
                && !self.decls[decl].has(ModifierKind::NoDiff)
                && !self.decls[decl].has_attribute("DerivativeMember")
                && self.differential(field.ty).is_some()
            {
                let message = format!(
                    "`Differential` has no field for `{}`; name one with `[DerivativeMember]`, or write `no_diff`",
                    field.name
                );
                self.error(codes::UNMAPPED_FIELD, self.decls[decl].span, message);
            }
        }
    }

    pub(super) fn check_derivative_member(&mut self, id: DeclId) {
        let (syntax, owner) = (self.decls[id].syntax.clone(), self.decls[id].parent);
        let Some(attribute) = syntax.attribute("DerivativeMember") else { return };
        if self.decls[id].kind != DeclKind::Field || owner.is_none() {
            return self.error(codes::MISPLACED_ATTRIBUTE, attribute.span, "`[DerivativeMember]` is only for fields");
        }
        let ty = self.declared_type(id);
        if ty != Ty::ERROR && self.differential_pair(ty).is_none() && !self.types.is_generic(ty) {
            return self.error(
                codes::NOT_DIFFERENTIABLE,
                attribute.span,
                format!("`{}` is not differentiable", self.show(ty)),
            );
        }
        if let Some(ast::ExprKind::Member(differential, name)) = attribute.args.first().map(|arg| &arg.kind) {
            let ty = self.check_type(differential);
            if ty != Ty::ERROR && self.members(ty, name.symbol).is_empty() {
                self.error(
                    codes::NO_SUCH_MEMBER,
                    name.span,
                    format!("`{}` has no member `{}`", self.show(ty), name.symbol),
                );
            }
        }
    }

    fn check_derivative_flow(&mut self, id: DeclId, body: &Body) {
        let derivative =
            if self.derives(id, Derivative::Backward) { Derivative::Backward } else { Derivative::Forward };
        let carriers = self.differentiable_parts(id, &[]).0.into_iter().enumerate().filter(|entry| entry.1);
        let carriers = carriers.map(|entry| LocalId::new(entry.0)).collect();
        let mut flow = DerivativeFlow { program: self, body, derivative, carriers };
        flow.spread();
        walk_statements(&body.statements, &mut |statement| {
            if let StmtKind::Loop(repeated) = &statement.kind
                && (derivative == Derivative::Backward || repeated.step.is_some())
                && !is_bounded(repeated)
            {
                let message = "a loop in a differentiable function needs `[MaxIters(n)]` or `[ForceUnroll]`";
                flow.program.error(codes::UNBOUNDED_LOOP, statement.span, message);
            }
            statement.each_part(&mut |expr| flow.report_losses(expr), &mut |_| {});
        });
    }
}

/// It has a stated bound, or steps the very variable that it tests.
fn is_bounded(repeated: &Loop) -> bool {
    let mut tested = Vec::new();
    repeated.condition.iter().for_each(|condition| {
        condition
            .walk(&mut |part| tested.extend(if let ExprKind::Local(local) = part.kind { Some(local) } else { None }));
    });
    let mut steps_it = false;
    repeated.step.iter().for_each(|step| {
        step.walk(&mut |part| steps_it |= matches!(part.kind, ExprKind::Local(local) if tested.contains(&local)));
    });
    let runs_once = repeated.condition.as_ref().is_some_and(|condition| matches!(condition.kind, ExprKind::Int(0)));
    let never_repeats =
        repeated.body.last().is_some_and(|last| matches!(last.kind, StmtKind::Break(_) | StmtKind::Return(_)));
    never_repeats || repeated.max_iterations.is_some() || repeated.hint == Hint::ForceUnroll || steps_it || runs_once
}

struct DerivativeFlow<'a> {
    program: &'a mut Program,
    body: &'a Body,
    derivative: Derivative,
    /// The locals that may hold something with a derivative.
    carriers: Set<LocalId>,
}

impl DerivativeFlow<'_> {
    fn spread(&mut self) {
        let body = self.body;
        loop {
            let known = self.carriers.len();
            walk_statements(&body.statements, &mut |statement| {
                if let StmtKind::Let(local, Some(value)) = &statement.kind
                    && !body.locals[*local].no_diff
                    && self.carries(value)
                {
                    self.carriers.insert(*local);
                }
            });
            walk_expressions(&body.statements, &mut |expr| {
                if let ExprKind::Assign(place, value) | ExprKind::Modify { place, value, .. } = &expr.kind
                    && let ExprKind::Local(local) = place.root().kind
                    && !body.locals[local].no_diff
                    && self.carries(value)
                {
                    self.carriers.insert(local);
                }
            });
            if self.carriers.len() == known {
                return;
            }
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
            ExprKind::Call(call) if self.program.decls[call.callee.decl].name.as_str() == "detach" => false,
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

    fn report_losses(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::NoDiff(_) => return,
            ExprKind::Call(call) if self.program.decls[call.callee.decl].name.as_str() == "detach" => return,
            ExprKind::Call(call) if call.callee.derivatives.contains(&Derivative::Backward) => {}
            ExprKind::Call(call) if self.program.differential(expr.ty).is_some() && self.carries(expr) => {
                let decl = call.callee.decl;
                let serves = self.program.is_differentiable(decl, self.derivative)
                    || self.program.is_differentiable(decl, Derivative::Backward);
                if !self.program.decls[decl].is_library() && !serves {
                    let message = format!(
                        "`{}` is not differentiable, so the derivative stops here; mark it, or write `no_diff`",
                        self.program.decls[decl].name
                    );
                    self.program.error(codes::DERIVATIVE_LOST_IN_CALL, expr.span, message);
                }
            }
            ExprKind::Assign(place, value)
                if matches!(place.root().kind, ExprKind::Local(_)) && self.carries(value) =>
            {
                let mut wholes = std::iter::successors(Some(&**place), |part| part.whole());
                if wholes.any(|part| self.is_untracked_field(part)) {
                    let message = "this cannot hold a derivative; write `detach(…)` to drop it";
                    self.program.error(codes::DERIVATIVE_LOST_IN_STORE, expr.span, message);
                }
            }
            _ => {}
        }
        expr.each_operand(&mut |operand| self.report_losses(operand));
    }
}
