//! Operations that look like calls or prefixes but take types, functions or packs: `sizeof`, `is`, `fwd_diff`, `each`.

use super::BodyChecker;
use super::Term;
use crate::db::decl::Requirement;
use crate::lints;
use crate::{Builtin, Derivative, Expr, ExprKind, Operation, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, BinaryOp, KeywordOp};

impl BodyChecker<'_> {
    pub(super) fn check_keyword(&mut self, op: KeywordOp, operands: &[ast::Expr], span: Span) -> Term {
        let Some(operand) = operands.first() else {
            return Term::Value(self.fail(codes::NO_OVERLOAD, span, "this needs an operand"));
        };
        Term::Value(match op {
            KeywordOp::SizeOf => self.measure(Operation::SizeOf, operands, span),
            KeywordOp::AlignOf => self.measure(Operation::AlignOf, operands, span),
            KeywordOp::CountOf => self.measure(Operation::CountOf, operands, span),
            KeywordOp::FwdDiff => return self.differentiate(Derivative::Forward, operand, span),
            KeywordOp::BwdDiff => return self.differentiate(Derivative::Backward, operand, span),
            KeywordOp::Each => return self.check_each(operand, span),
            KeywordOp::Expand => return self.check_expand(operand, span),
            KeywordOp::NoDiff => match self.term(operand) {
                ty @ Term::Type(..) => return ty,
                term => {
                    let value = self.expect_value(term, span);
                    lints::check_no_diff_operand(self.db, &value, span);
                    Expr { span: value.span, ty: value.ty, kind: ExprKind::NoDiff(Box::new(value)) }
                }
            },
            KeywordOp::Try => self.check_try(operand, span),
            KeywordOp::DispatchKernel => {
                self.fail(codes::NOT_SUPPORTED, span, "`__dispatch_kernel` is for CUDA, which is not supported")
            }
        })
    }

    fn check_try(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        self.frame.is_trying = true;
        let value = self.check_expr(operand);
        self.frame.is_trying = false;
        match &value.kind {
            ExprKind::Call(call) if self.db.signature(call.callee.decl).throws.is_some() => value,
            ExprKind::Error => value,
            _ => self.fail(codes::NEEDLESS_TRY, span, "`try` needs a call of a function that throws"),
        }
    }

    /// The type that is named, or that of the value given.
    fn type_or_type_of(&mut self, syntax: &ast::Expr) -> Ty {
        match self.term(syntax) {
            Term::Value(Expr { kind: ExprKind::Value(pack), .. }) if self.db.is_pack(pack) => pack,
            Term::Value(value) => value.ty,
            term => self.expect_type(term, syntax.span),
        }
    }

    fn measure(&mut self, operation: Operation, operands: &[ast::Expr], span: Span) -> Expr {
        let types: Vec<Ty> = operands.iter().mapped(|operand| self.type_or_type_of(operand));
        let ty = types[0];
        let is_valid = match operation {
            Operation::CountOf => {
                self.db.is_pack(self.db.tuple_pack(ty)) || matches!(self.db.types.kind(ty), TyKind::Array(..))
            }
            _ => !matches!(self.db.types.kind(ty), TyKind::InitList | TyKind::NoneLiteral),
        };
        if !is_valid && !self.db.types.has_error(ty) {
            return self.fail(
                codes::INVALID_SIZEOF,
                span,
                format!("`{}` cannot be measured in this way", self.db.show(ty)),
            );
        }
        if let Some(&layout) = types.get(1)
            && !self.db.conforms_to_named(layout, "IBufferDataLayout")
        {
            return self.fail(codes::INVALID_SIZEOF, span, format!("`{}` is not a data layout", self.db.show(layout)));
        }
        let value = self.db.operation(operation, &types);
        self.value_expr(value, Ty::INT, span)
    }

    fn differentiate(&mut self, derivative: Derivative, function: &ast::Expr, span: Span) -> Term {
        let found = match self.term(function) {
            Term::Overloads(overloads) => Some(overloads),
            term if term.is_error() => return term,
            Term::Value(value) => self.call_operator(value).ok(),
            Term::Type(ty, _) => Some(self.constructors(ty, span)),
            _ => None,
        };
        let Some(mut overloads) = found else {
            return Term::Value(self.fail(codes::NOT_CALLABLE, span, "only a function can be differentiated"));
        };
        overloads.derivatives.push(derivative);
        Term::Overloads(overloads)
    }

    fn check_each(&mut self, operand: &ast::Expr, span: Span) -> Term {
        let term = self.term(operand);
        let pack = match &term {
            _ if term.is_error() => return term,
            Term::Type(ty, _) => self.db.tuple_pack(*ty),
            Term::Value(value) => self.db.tuple_pack(value.ty),
            _ => Ty::VOID,
        };
        if !self.db.is_pack(pack) {
            return Term::Value(self.fail(codes::EXPECTED_PACK, span, "`each` needs a pack or a tuple"));
        }
        let Some(packs) = &mut self.frame.packs else {
            return Term::Value(self.fail(codes::EACH_OUTSIDE_EXPAND, span, "`each` is only allowed inside `expand`"));
        };
        packs.push(pack);
        let element = self.db.each_of(pack);
        match term {
            Term::Value(Expr { kind: ExprKind::Value(values), .. }) => {
                Term::Value(Expr::new(ExprKind::Value(self.db.each_of(values)), element, span))
            }
            Term::Value(value) => Term::Value(value.wrap(ExprKind::Each, element)),
            _ => Term::of_type(element),
        }
    }

    fn check_expand(&mut self, pattern: &ast::Expr, span: Span) -> Term {
        let outer = self.frame.packs.replace(Vec::new());
        let term = match self.term(pattern) {
            term @ (Term::Overloads(_) | Term::Namespace(_)) => Term::Value(self.expect_value(term, span)),
            term => term,
        };
        let packs = std::mem::replace(&mut self.frame.packs, outer).unwrap_or_default();
        match (term, packs.first()) {
            (term, _) if term.is_error() => term,
            (_, None) => Term::Value(self.fail(codes::EXPAND_WITHOUT_EACH, span, "`expand` needs an `each` inside it")),
            (Term::Value(value), Some(&pack)) => {
                let mut ty = self.db.expansion(value.ty, pack);
                if value.ty == Ty::VOID {
                    ty = Ty::VOID;
                }
                let constant = self.db.fold_integer(&value).map(|element| self.db.expansion(element, pack));
                Term::Value(constant.map_or_else(
                    || value.wrap(|value| ExprKind::Expand(value, pack), ty),
                    |values| Expr::new(ExprKind::Value(values), ty, span),
                ))
            }
            (term, Some(&pack)) => {
                let element = self.expect_type(term, span);
                Term::of_type(self.db.expansion(element, pack))
            }
        }
    }

    /// The built-in functions whose operands are not ordinary values.
    pub(super) fn special_form(&mut self, name: Symbol, args: &[ast::Expr], span: Span) -> Option<Term> {
        Some(match (name.as_str(), args) {
            ("__first", [pack]) => self.pack_query(Operation::First, pack, span),
            ("__last", [pack]) => self.pack_query(Operation::Last, pack, span),
            ("__trimFirst", [pack]) => self.pack_query(Operation::TrimFirst, pack, span),
            ("__trimLast", [pack]) => self.pack_query(Operation::TrimLast, pack, span),
            ("__packBranch", [pack, if_empty, otherwise]) => {
                let (pack, if_empty) = (self.type_or_type_of(pack), self.check_type(if_empty));
                self.db.view.assumptions.push((pack, Requirement::NonEmpty));
                let otherwise = self.check_type(otherwise);
                self.db.view.assumptions.pop();
                Term::of_type(self.db.operation(Operation::PackBranch, &[pack, if_empty, otherwise]))
            }
            ("__getAddress", [place]) => {
                let place = self.check_expr(place);
                self.check_addressable(&place, span);
                Term::Value(self.address_of(place, span))
            }
            _ => return None,
        })
    }

    fn pack_query(&mut self, query: Operation, operand: &ast::Expr, span: Span) -> Term {
        let term = self.term(operand);
        let ty = match &term {
            Term::Type(ty, _) | Term::Value(Expr { ty, .. }) => *ty,
            _ => Ty::VOID,
        };
        let subject = if let Term::Value(Expr { kind: ExprKind::Value(values), .. }) = term { values } else { ty };
        let picks_one = matches!(query, Operation::First | Operation::Last);
        if term.is_error() {
            return term;
        } else if !self.db.is_pack(self.db.tuple_pack(subject)) {
            return Term::Value(self.fail(codes::EXPECTED_PACK, span, "this needs a pack or a tuple"));
        } else if picks_one && !self.db.is_nonempty(subject) {
            return Term::Value(self.fail(codes::EMPTY_PACK, span, "the pack may be empty; add `where nonempty(…)`"));
        }
        let answer = self.db.operation(query, &[subject]);
        match term {
            Term::Value(Expr { kind: ExprKind::Value(_), .. }) => {
                let element = self.db.each_of(ty);
                let ty = if picks_one { element } else { self.db.types.intern(TyKind::Expand(element, answer)) };
                Term::Value(self.value_expr(answer, ty, span))
            }
            Term::Value(value) => Term::Value(value.wrap(|value| ExprKind::PackQuery(query, value), answer)),
            _ => Term::of_type(answer),
        }
    }

    pub(super) fn check_is(&mut self, subject: &ast::Expr, target: &ast::Expr, span: Span) -> Expr {
        let (subject, value) = match self.term(subject) {
            term @ (Term::Type(..) | Term::Generic(_)) => (self.expect_type(term, span), None),
            term => {
                let value = self.expect_value(term, span);
                (value.ty, Some(Box::new(value)))
            }
        };
        let target = self.check_type(target);
        self.check_type_test(subject, target, true, span);
        Expr::new(ExprKind::Is { value, subject, target }, Ty::BOOL, span)
    }

    pub(super) fn check_as(&mut self, value: &ast::Expr, target: &ast::Expr, span: Span) -> Expr {
        let (value, target) = (self.check_expr(value), self.check_type(target));
        self.check_type_test(value.ty, target, false, span);
        Expr::new(ExprKind::As(Box::new(value)), self.db.library_type("Optional", &[target]), span)
    }

    fn check_type_test(&mut self, subject: Ty, target: Ty, is_test: bool, span: Span) {
        let is_optional_bound = |constraint: &crate::db::decl::Constraint| {
            constraint.optional
                && constraint.subject == subject
                && constraint.requirement == Requirement::Conforms(target)
        };
        if self.db.types.has_error(subject) || self.db.types.has_error(target) {
            return;
        }
        if self.db.is_interface(target) {
            let is_known = !self.db.is_opaque(subject) && self.db.conforms(subject, target);
            let is_optional = self.db.constraints_in_scope(self.db.view.decl).iter().any(is_optional_bound);
            if !(is_test && (is_known || is_optional || self.db.decls[self.db.view.decl].is_library())) {
                self.db.error(
                    codes::TEST_FOR_INTERFACE,
                    span,
                    "`is` and `as` test for a concrete type, not an interface",
                );
            }
        } else if !self.db.types.is_open(subject)
            && !self.db.types.is_open(target)
            && !self.db.is_interface(subject)
            && self.db.builtin(subject) != Builtin::Optional
            && !self.db.conforms(subject, target)
            && !self.db.conforms(target, subject)
        {
            let (subject, target) = (self.db.show(subject), self.db.show(target));
            let error = slang_base::Diagnostic::error(
                codes::UNRELATED_TYPES,
                span,
                format!("a `{subject}` is never a `{target}`"),
            );
            self.db.report(error.with_help(format!("`is` and `as` only test a type; `{target}(…)` converts a value")));
        }
    }

    /// Checks something that runs only if `condition` held, knowing what its `is` tests showed.
    pub(super) fn assuming<T>(&mut self, condition: Option<&Expr>, check: impl FnOnce(&mut Self) -> T) -> T {
        fn collect(condition: &Expr, facts: &mut Vec<(Ty, Requirement)>) {
            match &condition.kind {
                ExprKind::Is { subject, target, .. } => {
                    facts.push_all([
                        (*subject, Requirement::Conforms(*target)),
                        (*subject, Requirement::Equals(*target)),
                    ]);
                }
                ExprKind::Binary(BinaryOp::And, left, right) => {
                    collect(left, facts);
                    collect(right, facts);
                }
                _ => {}
            }
        }
        let known = self.db.view.assumptions.len();
        if let Some(condition) = condition.filter(|_| !self.db.decls[self.db.view.decl].params.is_empty()) {
            collect(condition, &mut self.db.view.assumptions);
        }
        let result = check(self);
        self.db.view.assumptions.truncate(known);
        result
    }
}
