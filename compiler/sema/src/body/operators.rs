//! Operators. Those on built-in types are resolved here directly; the rest are overloads like any other.

use super::BodyChecker;
use super::{Overloads, Term};
use crate::db::decl::Lazy;
use crate::lints;
use crate::names::{Candidate, drop_repeats};
use crate::{Builtin, Expr, ExprKind, Numeric, Shape, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Scalar, Span, Symbol};
use slang_syntax::ast::{self, BinaryOp, UnaryOp};

fn is_comparison(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Eq | BinaryOp::Ne | BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge)
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

fn binary_expr(op: BinaryOp, left: Expr, right: Expr, ty: Ty, span: Span) -> Expr {
    Expr::new(ExprKind::Binary(op, Box::new(left), Box::new(right)), ty, span)
}

/// The operands of an operator that turned out not to be overloaded.
fn given_back<const N: usize>(operands: Vec<Expr>) -> [Expr; N] {
    operands.try_into().unwrap_or_else(|_| unreachable!("as many come back as were given"))
}

impl BodyChecker<'_> {
    /// `a + b + c` leans left as deep as it is long, and generated code has long sums. So this does not recurse there.
    pub(super) fn operator_chain(&mut self, syntax: &ast::Expr) -> Term {
        if let ast::ExprKind::Binary(op, left, right) = &syntax.kind
            && !matches!(left.kind, ast::ExprKind::Binary(..))
        {
            let term = self.term(left);
            return self.binary_term(*op, (term, left.span), right, syntax.span);
        }
        let mut links = Vec::new();
        let mut first = syntax;
        while let ast::ExprKind::Binary(op, left, right) = &first.kind {
            links.push((*op, left.span, &**right, first.span));
            first = left;
        }
        let mut term = self.term(first);
        while let Some((op, left_span, right, span)) = links.pop() {
            term = self.binary_term(op, (term, left_span), right, span);
        }
        term
    }

    fn binary_term(&mut self, op: BinaryOp, (left, left_span): (Term, Span), right: &ast::Expr, span: Span) -> Term {
        match (left, op) {
            (Term::Type(first, _), BinaryOp::BitAnd) if first != Ty::ERROR => {
                let second = self.check_type(right);
                Term::of_type(self.db.types.intern(TyKind::Conjunction(first, second)))
            }
            // `(T)-x`, outside a body, where the parser cannot ask what `T` is.
            (ty @ Term::Type(..), BinaryOp::Sub | BinaryOp::Add) => {
                let operand = self.check_expr(right);
                let operand = self.unary(if op == BinaryOp::Sub { UnaryOp::Neg } else { UnaryOp::Plus }, operand, span);
                Term::Value(self.call_term(ty, vec![operand], span))
            }
            (term, _) => {
                let left = self.expect_value(term, left_span);
                let right = self.assuming(if op == BinaryOp::And { Some(&left) } else { None }, |checker| {
                    checker.check_expr(right)
                });
                Term::Value(self.binary(op, left, right, span))
            }
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
        if self.db.types.has_error(left.ty) || self.db.types.has_error(right.ty) {
            return Expr::error(span);
        }
        let [left, right] = if self.may_have_user_operator(op.spelling(), left.ty) {
            match self.exact_user_operator(op.spelling(), vec![left, right], span) {
                Ok(call) => return call,
                Err(operands) => given_back(operands),
            }
        } else {
            [left, right]
        };
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne) && left.ty == right.ty && self.compares_as_a_whole(left.ty) {
            return self.overloaded_operator(op.spelling(), vec![left, right], span);
        }
        if let Some((operand_types, result)) = self.builtin_binary(op, &left, &right) {
            let (left, right) =
                (self.convert_operand(left, operand_types[0]), self.convert_operand(right, operand_types[1]));
            self.check_divisor(op, &right);
            let is_eager = self.db.options.disable_short_circuit && !self.db.decls[self.db.view.decl].is_library();
            let op = match op {
                BinaryOp::And if is_eager => BinaryOp::BitAnd,
                BinaryOp::Or if is_eager => BinaryOp::BitOr,
                _ => op,
            };
            return binary_expr(op, left, right, result, span);
        }
        if matches!(op, BinaryOp::Shl | BinaryOp::Shr)
            && self.db.numeric(left.ty).is_some()
            && self.db.types.as_scalar(right.ty).is_some_and(|scalar| scalar.is_float())
        {
            let message = format!("`{}` shifts by an integer, not a `{}`", op.spelling(), self.db.show(right.ty));
            return self.fail(codes::NO_OVERLOAD, span, message);
        }
        match self
            .pointer_binary(op, left, right, span)
            .or_else(|[left, right]| self.optional_test(op, left, right, span))
        {
            Ok(value) => value,
            Err(operands) => self.overloaded_operator(op.spelling(), operands.into(), span),
        }
    }

    /// In slangc a vector of some floating-point type is `IComparable` before it is a vector, so `==` gives one `bool`.
    fn compares_as_a_whole(&mut self, ty: Ty) -> bool {
        matches!(self.db.types.kind(ty), TyKind::Vector(element, _) if self.db.is_abstract(element)
        && !self.db.decls[self.db.view.decl].is_library()
        && self.db.conforms_to_named(element, "__BuiltinFloatingPointType"))
    }

    /// `a, b`
    pub(super) fn comma(&mut self, first: Expr, second: Expr, span: Span) -> Expr {
        self.exact_user_operator(",", vec![first, second], span).unwrap_or_else(|mut operands| {
            let (second, first) = (operands.remove(1), operands.remove(0));
            Expr { ty: second.ty, kind: ExprKind::Comma(Box::new(first), Box::new(second)), span }
        })
    }

    /// Operands meet in their common type without a warning.
    fn convert_operand(&mut self, operand: Expr, ty: Ty) -> Expr {
        if operand.ty == ty { operand } else { self.convert_explicitly(operand, ty) }
    }

    fn check_divisor(&mut self, op: BinaryOp, divisor: &Expr) {
        if matches!(op, BinaryOp::Div | BinaryOp::Rem)
            && self.frame.result.is_none()
            && self.db.fold_integer(divisor).and_then(|value| self.db.types.as_int(value)) == Some(0)
        {
            // In a function it may be unreachable, which only lowering can tell.
            self.db.error(codes::DIVISION_BY_ZERO, divisor.span, "division by zero");
        }
    }

    /// An operand as a number: an enum counts as its tag, and a constant buffer as its contents.
    fn numeric_operand(&mut self, operand: &Expr) -> Option<Numeric> {
        let ty = self.db.builtin_arg(operand.ty, Builtin::ConstantBuffer).unwrap_or(operand.ty);
        let ty = self.db.underlying(ty);
        self.db.numeric(ty).filter(|numeric| self.db.narrow_float(numeric.element).is_none())
    }

    /// The types that the operands are converted to, and the result's.
    fn builtin_binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Option<([Ty; 2], Ty)> {
        let is_same_enum = left.ty == right.ty
            || (is_comparison(op) && matches!(right.kind, ExprKind::Int(_)) && self.db.numeric(right.ty).is_some());
        if is_same_enum && self.db.underlying(left.ty) != left.ty && (is_comparison(op) || is_bitwise(op)) {
            return Some(([left.ty; 2], if is_bitwise(op) { left.ty } else { Ty::BOOL }));
        }
        if matches!(op, BinaryOp::And | BinaryOp::Or)
            && [left, right].iter().any(|side| self.db.builtin(side.ty) == Builtin::Pointer)
        {
            return Some(([Ty::BOOL; 2], Ty::BOOL));
        }
        let (a, b) = (self.numeric_operand(left)?, self.numeric_operand(right)?);
        let shape = self.db.common_shape(a.shape, b.shape)?;
        let promoted = |element: Ty| if element == Ty::BOOL { Ty::INT } else { element };
        let elements = match op {
            BinaryOp::And | BinaryOp::Or => [Ty::BOOL; 2],
            BinaryOp::Shl | BinaryOp::Shr => {
                (self.db.is_integral(a.element) && self.db.is_integral(b.element)).then_some(())?;
                [promoted(a.element), promoted(b.element)]
            }
            _ => {
                let common = self.common_element(a.element, b.element)?;
                let is_literal = |side: &Expr| matches!(side.kind, ExprKind::Int(_) | ExprKind::Float(_));
                let is_mixed =
                    (a.element != common && !is_literal(left)) || (b.element != common && !is_literal(right));
                if (self.db.is_abstract(common) && is_mixed) || (is_bitwise(op) && !self.db.is_integral(common)) {
                    return None;
                }
                let keeps_bool = is_bitwise(op) || matches!(op, BinaryOp::Eq | BinaryOp::Ne);
                [if keeps_bool { common } else { promoted(common) }; 2]
            }
        };
        let result = self.db.shaped(if is_comparison(op) { Ty::BOOL } else { elements[0] }, shape);
        Some((elements.map_each(|element| self.db.shaped(element, shape)), result))
    }

    fn pointer_binary(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Result<Expr, [Expr; 2]> {
        let is_pointer = |ty: Ty| ty == Ty::NULL_PTR || self.db.builtin(ty) == Builtin::Pointer;
        match (is_pointer(left.ty), is_pointer(right.ty), op) {
            (true, true, _) if is_comparison(op) => {
                let ty = if left.ty == Ty::NULL_PTR { right.ty } else { left.ty };
                let (left, right) = (self.convert_operand(left, ty), self.convert_operand(right, ty));
                Ok(binary_expr(op, left, right, Ty::BOOL, span))
            }
            (true, false, BinaryOp::Eq | BinaryOp::Ne) if matches!(right.kind, ExprKind::Int(0)) => {
                self.pointer_binary(op, left, Expr::new(ExprKind::Zero, Ty::NULL_PTR, right.span), span)
            }
            (true, false, BinaryOp::Add | BinaryOp::Sub) => {
                if self.db.types.as_scalar(right.ty).is_some_and(Scalar::is_float) {
                    return Err([left, right]);
                }
                let mut count = self.integer_operand(right);
                if op == BinaryOp::Sub {
                    let wide = self.db.types.as_scalar(count.ty).is_none_or(|scalar| scalar.bits() == 64);
                    let signed = if wide { Ty::scalar(Scalar::I64) } else { Ty::INT };
                    count =
                        self.convert_operand(count, signed).wrap(|count| ExprKind::Unary(UnaryOp::Neg, count), signed);
                }
                Ok(Expr { ty: left.ty, kind: ExprKind::Offset(Box::new(left), Box::new(count)), span })
            }
            (false, true, BinaryOp::Add | BinaryOp::Eq | BinaryOp::Ne) => self.pointer_binary(op, right, left, span),
            _ => Err([left, right]),
        }
    }

    /// `x == none` and `x != none`.
    fn optional_test(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Result<Expr, [Expr; 2]> {
        let tests =
            |optional: &Expr, other: &Expr| self.db.builtin(optional.ty) == Builtin::Optional && other.ty == Ty::NONE;
        let optional = match op {
            BinaryOp::Eq | BinaryOp::Ne if tests(&left, &right) => left,
            BinaryOp::Eq | BinaryOp::Ne if tests(&right, &left) => right,
            _ => return Err([left, right]),
        };
        let has_value = optional.field(1, Ty::BOOL);
        Ok(if op == BinaryOp::Ne { has_value } else { self.unary(UnaryOp::Not, has_value, span) })
    }

    /// The user's own operator, if it takes the operands just as they are; it then comes before a built-in one.
    fn exact_user_operator(
        &mut self,
        spelling: &'static str,
        operands: Vec<Expr>,
        span: Span,
    ) -> Result<Expr, Vec<Expr>> {
        if !self.may_have_user_operator(spelling, operands[0].ty) {
            return Err(operands);
        }
        let name = Symbol::new(spelling);
        let key = (spelling, operands[0].ty);
        let mut all = self.db.lookup(name);
        // GLSL's operators replace the built-in ones too.
        let glsl = self.db.scopes.glsl_names;
        let known_first = (!self.db.types.is_open(key.1)).then_some(key.1);
        all.retain(|it| {
            !self.db.leads_with_other(it.decl, known_first)
                && (!self.db.decls[it.decl].is_library() || self.db.decls[it.decl].parent == glsl)
                && self.may_take_exactly(it.decl, key.1)
        });
        if all.is_empty() {
            self.frame.builtin_operators.insert(key);
        }
        let mut overloads = Overloads::new(name, Vec::new(), None, span);
        for candidate in all {
            let is_generic_on_scalars = !self.db.decls[candidate.decl].own_params().is_empty()
                && operands
                    .iter()
                    .all(|operand| self.numeric_operand(operand).is_some_and(|numeric| numeric.shape == Shape::Scalar));
            if !is_generic_on_scalars
                && self.try_candidate(&overloads, candidate, &operands).is_ok_and(|found| found.cost == 0)
            {
                overloads.candidates.push(candidate);
            }
        }
        if overloads.candidates.is_empty() { Err(operands) } else { Ok(self.call_overloads(overloads, operands, span)) }
    }

    fn may_have_user_operator(&self, spelling: &'static str, first: Ty) -> bool {
        self.db.scopes.has_user_operators
            && !self.db.decls[self.db.view.decl].is_library()
            && !self.frame.builtin_operators.contains(&(spelling, first))
    }

    /// A quick test, so that `float + float` does not pay for every operator on a struct.
    fn may_take_exactly(&mut self, operator: crate::DeclId, first: Ty) -> bool {
        if !self.db.decls[operator].is_callable() {
            return false;
        }
        if !matches!(self.db.decls[operator].signature, Lazy::Done(_)) {
            self.db.signature(operator);
        }
        let Lazy::Done(signature) = &self.db.decls[operator].signature else { return false };
        let Some(param) = signature.explicit_params().first() else { return false };
        param.ty == first || self.db.types.is_open(param.ty) || self.db.types.is_open(first)
    }

    fn overloaded_operator(&mut self, spelling: &str, operands: Vec<Expr>, span: Span) -> Expr {
        match self.find_operator(spelling, operands, span) {
            Ok(call) => call,
            Err(operands) => {
                let message = format!("there is no `{spelling}` for ({})", self.show_args(&operands));
                let error = slang_base::Diagnostic::error(codes::NO_OVERLOAD, span, message);
                let help = self.advise_operator(spelling, &operands);
                self.db.report(slang_base::Diagnostic { help, ..error });
                Expr::error(span)
            }
        }
    }

    /// An operator that is a method of its first operand, a static member of either, or a function in scope.
    fn find_operator(&mut self, spelling: &str, operands: Vec<Expr>, span: Span) -> Result<Expr, Vec<Expr>> {
        self.find_operator_without(ast::ModifierKind::Postfix, spelling, operands, span)
    }

    fn find_operator_without(
        &mut self,
        fixity: ast::ModifierKind,
        spelling: &str,
        mut operands: Vec<Expr>,
        span: Span,
    ) -> Result<Expr, Vec<Expr>> {
        let name = Symbol::new(spelling);
        let mut members = self.db.members(operands[0].ty, name);
        // The receiver is moved rather than copied, since in a chain it is all that came before.
        let mut as_method = Overloads::new(name, members.clone(), Some(operands.remove(0)), span);
        let takes_it = |&member: &Candidate| {
            self.try_candidate(&as_method, member, &operands).is_ok_and(|found| found.takes_receiver)
        };
        if members.iter().any(takes_it) {
            return Ok(self.call_overloads(as_method, operands, span));
        }
        operands.splice(..0, as_method.receiver.take().map(|receiver| *receiver));
        let mut others = self.db.lookup(name);
        if let Some(right) = operands.get(1) {
            others.append(&mut self.db.members(right.ty, name));
        }
        if operands.len() == 1 {
            others.retain(|it| !self.db.decls[it.decl].has(fixity));
        }
        others.retain(|it| !members.iter().any(|known| known.decl == it.decl));
        drop_repeats(&mut others);
        members.append(&mut others);
        let overloads = Overloads::new(name, members, None, span);
        if self.any_fits(&overloads, &operands) {
            return Ok(self.call_overloads(overloads, operands, span));
        }
        Err(operands)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Expr, span: Span) -> Expr {
        use UnaryOp::*;
        if self.db.types.has_error(operand.ty) {
            return Expr::error(span);
        }
        match (op, &operand.kind) {
            (AddressOf, _) => {
                let own = self.exact_user_operator("&", vec![operand], span);
                return own.unwrap_or_else(|mut operands| self.address_of(operands.remove(0), span));
            }
            (Deref, _) => {
                return match self.look_through(operand) {
                    Ok(inner) => Expr { span, ..inner },
                    Err(operand) => self.find_operator("*", vec![operand], span).unwrap_or_else(|operands| {
                        self.fail(
                            codes::NOT_A_POINTER,
                            span,
                            format!("`{}` is not a pointer", self.show_args(&operands)),
                        )
                    }),
                };
            }
            (PreInc | PreDec | PostInc | PostDec, _) => return self.step(op, operand, span),
            // The one literal that fits `int64_t` only once it is negated.
            (Neg, &ExprKind::Int(i64::MIN)) => {
                let ty =
                    if matches!(operand.ty, Ty::INTPTR | Ty::UINTPTR) { Ty::INTPTR } else { Ty::scalar(Scalar::I64) };
                return Expr::new(ExprKind::Int(i64::MIN), ty, span);
            }
            (Neg, &ExprKind::Float(value)) => return Expr::new(ExprKind::Float(-value), operand.ty, span),
            (Neg, &ExprKind::Int(value)) if self.db.types.as_scalar(operand.ty).is_some_and(Scalar::is_signed) => {
                return Expr::new(ExprKind::Int(value.wrapping_neg()), operand.ty, span);
            }
            _ => {}
        }
        let is_enum = self.db.underlying(operand.ty) != operand.ty;
        let ty = match (op, self.numeric_operand(&operand)) {
            (BitNot, _) if is_enum => operand.ty,
            (Not, Some(numeric)) => self.db.shaped(Ty::BOOL, numeric.shape),
            (Not, None) if self.db.builtin(operand.ty) == Builtin::Pointer => Ty::BOOL,
            (BitNot, Some(numeric)) if self.db.is_integral(numeric.element) => {
                self.db.shaped(numeric.element, numeric.shape)
            }
            (Neg | Plus, Some(Numeric { element, shape })) => {
                self.db.shaped(if element == Ty::BOOL { Ty::INT } else { element }, shape)
            }
            _ => return self.overloaded_operator(op.spelling(), vec![operand], span),
        };
        let operand = self.convert_operand(operand, ty);
        if op == Plus && self.why_not_writable(&operand).is_none() {
            // `+x` is a value, though `x` is a variable.
            operand.wrap(ExprKind::Convert, ty)
        } else if op == Plus {
            operand
        } else {
            Expr::new(ExprKind::Unary(op, Box::new(operand)), ty, span)
        }
    }

    /// `++` and `--`.
    fn step(&mut self, op: UnaryOp, place: Expr, span: Span) -> Expr {
        let mut place = place;
        let is_builtin = self.db.numeric(place.ty).is_some() || self.db.builtin(place.ty) == Builtin::Pointer;
        if !is_builtin {
            let other = if matches!(op, UnaryOp::PreInc | UnaryOp::PreDec) {
                ast::ModifierKind::Postfix
            } else {
                ast::ModifierKind::Prefix
            };
            match self.find_operator_without(other, op.spelling(), vec![place], span) {
                Ok(call) => return call,
                Err(mut operands) => place = operands.remove(0),
            }
        }
        if place.ty == Ty::BOOL || self.db.underlying(place.ty) != place.ty {
            return self.fail(
                codes::NO_OVERLOAD,
                span,
                format!("there is no `{}` for `{}`", op.spelling(), self.db.show(place.ty)),
            );
        }
        let mut one = Expr::new(ExprKind::Int(1), Ty::INT, span);
        if self.db.builtin(place.ty) != Builtin::Pointer {
            one = self.construct(place.ty, vec![one], span);
        }
        let binary = if matches!(op, UnaryOp::PreInc | UnaryOp::PostInc) { BinaryOp::Add } else { BinaryOp::Sub };
        self.modify(binary, place, one, matches!(op, UnaryOp::PostInc | UnaryOp::PostDec), span)
    }

    pub(super) fn compound_assign(&mut self, op: BinaryOp, place: Expr, value: Expr, span: Span) -> Expr {
        let mut operands = vec![place, value];
        if operands.iter().any(|operand| self.db.numeric(operand.ty).is_none() && !self.db.types.has_error(operand.ty))
        {
            match self.find_operator(&format!("{}=", op.spelling()), operands, span) {
                Ok(call) => return call,
                Err(unused) => operands = unused,
            }
        }
        let (value, place) = (operands.remove(1), operands.remove(0));
        let is_bool = self.db.numeric(place.ty).is_some_and(|numeric| numeric.element == Ty::BOOL);
        if !is_bitwise(op) && (is_bool || self.db.underlying(place.ty) != place.ty) && value.ty != Ty::ERROR {
            let message = format!("there is no `{}=` for `{}`", op.spelling(), self.db.show(place.ty));
            return self.fail(codes::NO_OVERLOAD, span, message);
        }
        self.modify(op, place, value, false, span)
    }

    fn modify(&mut self, op: BinaryOp, place: Expr, mut operand: Expr, gives_old: bool, span: Span) -> Expr {
        let ty = place.ty;
        self.require_writable(&place, codes::NOT_ASSIGNABLE, "assign to this");
        // The right side becomes the left's type first: `i *= 0.5` multiplies by zero.
        if let (Some(target), Some(source)) = (self.db.numeric(ty), self.db.numeric(operand.ty))
            && !matches!(op, BinaryOp::Shl | BinaryOp::Shr)
            && target.element != Ty::BOOL
        {
            let wanted = self.db.shaped(target.element, source.shape);
            operand = self.convert(operand, wanted);
        }
        if operand.may_write() {
            let ty = operand.ty;
            operand = operand.wrap(ExprKind::Early, ty);
        }
        let value = self.binary(op, Expr::new(ExprKind::Current, ty, span), operand, span);
        let same_shape =
            self.db.numeric(value.ty).map(|numeric| numeric.shape) == self.db.numeric(ty).map(|numeric| numeric.shape);
        let value = if same_shape || self.db.underlying(ty) != ty {
            self.convert_operand(value, ty)
        } else {
            self.convert(value, ty)
        };
        Expr::new(ExprKind::Modify { place: Box::new(place), value: Box::new(value), gives_old }, ty, span)
    }

    pub(crate) fn assign(&mut self, place: Expr, value: Expr, span: Span) -> Expr {
        // `(a = 1) = 2` assigns to `a` twice.
        if let ExprKind::Assign(inner, _) = &place.kind
            && !inner.may_write()
        {
            let second = self.assign((**inner).clone(), value, span);
            return Expr { ty: second.ty, kind: ExprKind::Comma(Box::new(place), Box::new(second)), span };
        }
        // Only the library can say what `=` does. slangc takes a user's `operator=`, but never calls it.
        let [place, value] = if self.db.builtin(place.ty) == Builtin::Opaque {
            match self.find_operator("=", vec![place, value], span) {
                Ok(call) => return call,
                Err(operands) => given_back(operands),
            }
        } else {
            [place, value]
        };
        self.require_writable(&place, codes::NOT_ASSIGNABLE, "assign to this");
        let value = self.convert(value, place.ty);
        Expr { ty: place.ty, kind: ExprKind::Assign(Box::new(place), Box::new(value)), span }
    }

    /// `a ? b : c`
    pub(super) fn conditional(&mut self, parts: [Expr; 3], span: Span) -> Expr {
        if parts.iter().any(|part| self.db.types.has_error(part.ty)) {
            return Expr::error(span);
        }
        let [condition, if_true, if_false] = match self.exact_user_operator("?:", parts.into(), span) {
            Ok(call) => return call,
            Err(parts) => given_back(parts),
        };
        let Some(mut ty) = self.common_type(if_true.ty, if_false.ty) else {
            let message = format!(
                "the two sides of `?:` differ: `{}` and `{}`",
                self.db.show(if_true.ty),
                self.db.show(if_false.ty)
            );
            return self.fail(codes::NO_OVERLOAD, span, message);
        };
        let mut condition_type = Ty::BOOL;
        if let (Some(mask), Some(result)) = (self.db.numeric(condition.ty), self.db.numeric(ty))
            && mask.shape != Shape::Scalar
            && let Some(shape) = self.db.common_shape(mask.shape, result.shape)
        {
            (condition_type, ty) = (self.db.shaped(Ty::BOOL, shape), self.db.shaped(result.element, shape));
            lints::check_vector_condition(self.db, span);
        }
        let condition = self.condition(condition, condition_type);
        let parts = [condition, self.convert_operand(if_true, ty), self.convert_operand(if_false, ty)];
        Expr::new(ExprKind::Select(Box::new(parts)), ty, span)
    }

    /// Any number, enum or pointer can be tested.
    pub(super) fn condition(&mut self, value: Expr, ty: Ty) -> Expr {
        let is_testable = self.numeric_operand(&value).is_some_and(|numeric| numeric.shape == Shape::Scalar);
        if is_testable { self.convert_operand(value, ty) } else { self.convert(value, ty) }
    }
}
