//! Which expressions are known at compile time, and their values where those are integers.

use crate::db::decl::Lazy;
use crate::types::fold_binary;
use crate::{AttributeKind, DeclId, DeclKind, Expr, ExprKind, List, Operation, Program, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Scalar, limits};
use slang_syntax::ast::{self, BinaryOp, ModifierKind};

/// So that a chain of constants meets the limit on checking, which has an error, before folding gives up.
const SPARE_FOLDING_DEPTH: u32 = 16;

impl Program {
    /// The value of a constant or enum case, as far as it is known.
    pub fn constant(&mut self, decl: DeclId, args: List) -> Ty {
        if let Some(argument) = self.linked_argument(decl) {
            return argument;
        }
        let this = self.decls[decl].parent.filter(|&parent| self.decls[parent].kind == DeclKind::Interface);
        let this = this.and_then(|_| self.types.items(args).last().copied());
        let (decl, args) = self.defining_variable(decl, args);
        let is_required = self.decls[decl].parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Interface);
        let is_open =
            self.decls[decl].is_specialization_constant() || (self.decls[decl].is_linked && self.link.is_none());
        let value = match this {
            Some(this) if is_required => return self.required_constant(decl, args, this),
            _ if is_open => None,
            _ => self.integer_value(decl),
        };
        let Some(value) = value else { return self.types.intern(TyKind::Constant(decl, args)) };
        if self.depth > limits::INSTANTIATION_DEPTH {
            let message =
                format!("`{}` recurses more than {} deep", self.decls[decl].name, limits::INSTANTIATION_DEPTH);
            self.diagnostics.error(codes::LIMIT_EXCEEDED, self.decls[decl].span, message);
            self.decls[decl].value = Lazy::Done(Some(Ty::ERROR));
            return Ty::ERROR;
        }
        self.depth += 1;
        let value = self.substitute(value, &self.types.items(args));
        self.depth -= 1;
        value
    }

    fn required_constant(&mut self, decl: DeclId, args: List, this: Ty) -> Ty {
        self.argument_named(this, self.decls[decl].name)
            .unwrap_or_else(|| self.types.intern(TyKind::Constant(decl, args)))
    }

    /// The variable that satisfies a requirement or defines an `extern`, once that is known.
    pub fn defining_variable(&mut self, decl: DeclId, args: List) -> (DeclId, List) {
        if self.decls[decl].parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Interface)
            && args != List::EMPTY
        {
            let mut members = self.implementations(decl, &self.types.items(args));
            members.retain(|member| matches!(self.decls[member.decl].kind, DeclKind::Variable | DeclKind::EnumCase));
            return members.first().map_or((decl, args), |member| (member.decl, member.outer));
        }
        (self.definition(decl), args)
    }

    pub fn is_static_constant(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        decl.is_specialization_constant()
            || decl.kind == DeclKind::EnumCase
            || (decl.is_const()
                && !decl.has(ModifierKind::Uniform)
                && (decl.has(ModifierKind::Static) || decl.is_linked || decl.is_defined()))
    }

    fn integer_value(&mut self, id: DeclId) -> Option<Ty> {
        match self.decls[id].value {
            Lazy::Done(value) => return value,
            Lazy::Busy => {
                self.report_cycle(id);
                return Some(Ty::ERROR);
            }
            Lazy::Unset => {}
        }
        if self.is_too_deep(self.decls[id].span) {
            return Some(Ty::ERROR);
        }
        self.decls[id].value = Lazy::Busy;
        let value = self.within(id, |program| match program.decls[id].kind {
            DeclKind::EnumCase => program.enum_case_value(id),
            _ => program.body(id).and_then(|body| program.fold_integer(body.initial_value()?)),
        });
        self.decls[id].value = Lazy::Done(value);
        value
    }

    fn enum_case_value(&mut self, id: DeclId) -> Option<Ty> {
        let (owner, syntax) = (self.decls[id].parent?, self.decls[id].syntax.clone());
        let tag = self.enum_tag(owner);
        if let ast::DeclKind::EnumCase { value: Some(written) } = &syntax.kind {
            let value = self.checker().check_expr(written);
            let value = self.checker().convert_explicitly(value, tag);
            return Some(self.require_constant(value));
        }
        let is_flags = self.decls[owner].is_marked(AttributeKind::Flags);
        // Those before it that have no value yet are settled first to last, so that none has to recurse.
        let members = &self.decls[owner].members;
        let mut before = Vec::new();
        for &case in members[..members.binary_search(&id).ok()?].iter().rev() {
            let decl = &self.decls[case];
            if decl.kind != DeclKind::EnumCase {
                continue;
            }
            before.push(case);
            let is_implicit = matches!(decl.syntax.kind, ast::DeclKind::EnumCase { value: None });
            if !is_implicit || !matches!(decl.value, Lazy::Unset) {
                break;
            }
        }
        let Some(&previous) = before.first() else {
            return Some(self.types.int(i64::from(is_flags)));
        };
        for &case in before.iter().rev() {
            self.integer_value(case);
        }
        let (previous, one) = (self.integer_value(previous)?, self.types.int(1));

        let next =
            self.operation(Operation::Binary(if is_flags { BinaryOp::Shl } else { BinaryOp::Add }), &[previous, one]);
        let next =
            if tag == Ty::BOOL { self.operation(Operation::Binary(BinaryOp::BitAnd), &[next, one]) } else { next };
        let next = self.wrapped(next, self.types.as_scalar(tag)?);
        Some(if is_flags && self.types.as_int(next) == Some(0) { one } else { next })
    }

    fn wrapped(&mut self, value: Ty, scalar: Scalar) -> Ty {
        match self.types.as_int(value) {
            None if scalar.bits() == 32 && scalar != Scalar::Bool => value,
            _ => self.operation(Operation::Cast(scalar), &[value]),
        }
    }

    /// The value of `expr` within the range of its type.
    ///
    /// A 32-bit value that is not yet known is left unwrapped, so that `N + 1 - 1` is `N`. Sums, products and bitwise
    /// operations give the same low bits either way; whatever looks at the high bits must use this.
    fn fold_exactly(&mut self, expr: &Expr) -> Option<Ty> {
        let value = self.fold_integer(expr)?;
        Some(self.exactly(value, expr.ty))
    }

    fn exactly(&mut self, value: Ty, ty: Ty) -> Ty {
        let ty = self.underlying(ty);
        self.types.as_scalar(ty).map_or(value, |scalar| self.operation(Operation::Cast(scalar), &[value]))
    }

    /// Goes down the left side of `a + b + c` in a loop, since it may be far longer than anything nests.
    fn fold_chain(&mut self, expr: &Expr) -> Option<Ty> {
        let mut links = Vec::new();
        let mut first = expr;
        while let ExprKind::Binary(op, left, right) = &first.kind {
            let result = self.underlying(first.ty);
            let scalar = self.types.as_scalar(result).filter(|scalar| !scalar.is_float())?;
            links.push((*op, left.ty, right, scalar));
            first = left;
        }
        let mut value = self.fold_integer(first)?;
        while let Some((op, left_type, right, scalar)) = links.pop() {
            value = self.fold_operation(op, value, left_type, right)?;
            value = self.wrapped(value, scalar);
        }
        Some(value)
    }

    fn fold_operation(&mut self, op: BinaryOp, left: Ty, left_type: Ty, right: &Expr) -> Option<Ty> {
        use BinaryOp::*;
        let ty = self.underlying(left_type);
        let keeps_low_bits = matches!(op, Add | Sub | Mul | Shl | BitAnd | BitOr | BitXor);
        let operands = if keeps_low_bits {
            [left, self.fold_integer(right)?]
        } else {
            [self.exactly(left, left_type), self.fold_exactly(right)?]
        };
        match (self.types.as_int(operands[0]), self.types.as_int(operands[1]), self.types.as_scalar(ty)) {
            (Some(a), Some(b), Some(scalar)) => Some(self.types.int(fold_binary(op, a, b, scalar)?)),
            // It would later be folded as signed.
            (.., Some(Scalar::U64)) if !keeps_low_bits => None,
            _ => Some(self.operation(Operation::Binary(op), &operands)),
        }
    }

    /// The value of an expression that needs integer arithmetic alone.
    pub(crate) fn fold_integer(&mut self, expr: &Expr) -> Option<Ty> {
        // Giving up is safe: what is not folded here is left to the IR's folder.
        if self.nesting >= limits::CHECKING_DEPTH + SPARE_FOLDING_DEPTH {
            return None;
        }
        self.nesting += 1;
        let value = self.fold_kind(expr);
        self.nesting -= 1;
        value
    }

    fn fold_kind(&mut self, expr: &Expr) -> Option<Ty> {
        let ty = self.underlying(expr.ty);
        let scalar = self.types.as_scalar(ty).filter(|scalar| !scalar.is_float());
        let value = match &expr.kind {
            ExprKind::Error => return Some(Ty::ERROR),
            ExprKind::Value(value) => return Some(*value),
            _ if scalar.is_none() => return None,
            ExprKind::Int(value) => return Some(self.types.int(*value)),
            ExprKind::Zero | ExprKind::Default => self.types.int(0),
            ExprKind::Global(decl, args) if self.is_static_constant(*decl) => self.constant(*decl, *args),
            ExprKind::Index(..) | ExprKind::Field(..) | ExprKind::Swizzle(..) => return self.fold_part(expr),
            ExprKind::Convert(operand) => match operand.kind {
                // A literal holds more digits than its type, and is rounded to that first.
                ExprKind::Float(value) if scalar != Some(Scalar::Bool) => match self.types.as_scalar(operand.ty)? {
                    Scalar::F64 => self.types.int(value as i64),
                    Scalar::F32 => self.types.int(value as f32 as i64),
                    _ => return None,
                },
                _ if scalar.is_some_and(|to| to.bits() == 64 || to == Scalar::Bool) => self.fold_exactly(operand)?,
                _ => self.fold_integer(operand)?,
            },
            ExprKind::Unary(op, operand) => {
                let operand = self.fold_integer(operand)?;
                let op = if scalar == Some(Scalar::Bool) { ast::UnaryOp::Not } else { *op };
                self.operation(Operation::Unary(op), &[operand])
            }
            ExprKind::Binary(..) => return self.fold_chain(expr),
            ExprKind::Select(parts) => {
                let operands =
                    [self.fold_integer(&parts[0])?, self.fold_integer(&parts[1])?, self.fold_integer(&parts[2])?];
                self.operation(Operation::Select, &operands)
            }
            _ => return None,
        };
        Some(self.wrapped(value, scalar?))
    }

    /// The value of an element or a field of a constant whose initialiser lists it.
    fn fold_part(&mut self, part: &Expr) -> Option<Ty> {
        let ExprKind::Global(decl, args) = part.root().kind else { return None };
        if !self.is_static_constant(decl) || self.decls[decl].is_linked || self.depth > limits::INSTANTIATION_DEPTH {
            return None;
        }
        let body = self.body(decl)?;
        let listed = self.listed_part(part, body.initial_value()?)?;
        self.depth += 1;
        let value = self.fold_integer(listed);
        self.depth -= 1;
        Some(self.substitute(value?, &self.types.items(args)))
    }

    fn listed_part<'a>(&mut self, part: &Expr, initializer: &'a Expr) -> Option<&'a Expr> {
        let (whole, position) = match &part.kind {
            ExprKind::Global(..) => return Some(initializer),
            ExprKind::Field(whole, index) => (whole, *index as usize),
            ExprKind::Swizzle(whole, picked) => (whole, usize::from(picked[0])),
            ExprKind::Index(whole, index) => {
                (whole, self.fold_integer(index).and_then(|it| self.types.as_int(it))? as usize)
            }
            _ => return None,
        };
        match &self.listed_part(whole, initializer)?.kind {
            ExprKind::Aggregate(parts) => parts.get(position),
            ExprKind::Compose(parts) if parts.iter().take(position).all(|before| before.ty == part.ty) => {
                parts.get(position)
            }
            _ => None,
        }
        .filter(|listed| listed.ty == part.ty)
    }

    /// The first part of `expr` that is known only when the shader runs.
    pub fn first_runtime_part<'a>(&self, expr: &'a Expr) -> Option<&'a Expr> {
        let mut found = None;
        expr.walk(&mut |part| {
            let is_runtime = match &part.kind {
                ExprKind::Local(_) | ExprKind::Assign(..) | ExprKind::Modify { .. } => true,
                ExprKind::Global(decl, _) => !self.is_static_constant(*decl),
                _ => false,
            };
            found = found.or(is_runtime.then_some(part));
        });
        found
    }

    /// The value of an integer expression that must be known at compile time.
    pub(crate) fn require_constant(&mut self, expr: Expr) -> Ty {
        if let Some(value) = self.fold_integer(&expr) {
            return value;
        }
        let (ty, span) = (self.underlying(expr.ty), expr.span);
        // A macro for a size often serves float arithmetic too.
        if let ExprKind::Float(value) = expr.kind {
            if value.fract() != 0.0 {
                self.warning(codes::LOSSY_CONVERSION, span, format!("{value} is cut to an integer here"));
            }
            return self.types.int(value as i64);
        }
        if !self.is_integral(ty) {
            if !self.types.has_error(ty) {
                self.error(
                    codes::TYPE_MISMATCH,
                    span,
                    format!("expected a constant integer, found `{}`", self.show(ty)),
                );
            }
            return Ty::ERROR;
        }
        let mut is_specialized = false;
        let mut calls_user_code = false;
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Global(decl, _) => is_specialized |= self.decls[*decl].is_specialization_constant(),
            ExprKind::Call(call) => {
                let callee = &self.decls[call.callee.decl];
                calls_user_code |= !callee.is_library() && !callee.has(ModifierKind::ConstExpr);
            }
            _ => {}
        });
        if self.first_runtime_part(&expr).is_some() || calls_user_code {
            self.error(codes::NOT_CONSTANT, span, "this must be known at compile time");
            return Ty::ERROR;
        }
        if is_specialized {
            let message = "only integer and `bool` specialization constants can give a compile-time integer";
            self.error(codes::NON_INTEGER_SPECIALIZATION, span, message);
            return Ty::ERROR;
        }
        // The IR's folder evaluates it, once it is concrete.
        let holder = self.synthesize("constant", DeclKind::Variable, self.view.decl, span);
        self.decls[holder].ty = Lazy::Done(expr.ty);
        self.decls[holder].value = Lazy::Done(None);
        self.decls[holder].body = Lazy::Done(Some(crate::body::initializer_body(slang_base::Arena::default(), expr)));
        let args = self.identity_list(holder);
        self.types.intern(TyKind::Constant(holder, args))
    }
}
