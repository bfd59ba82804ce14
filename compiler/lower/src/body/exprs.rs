//! Expressions that give values.

use crate::body::{BodyLowerer, Frame, Place, Step, Val};
use crate::codes;
use crate::emit::Emit;
use crate::library::LibraryOp;
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{BinaryOp, ConstKind, Op, Scalar, Type, UnaryOp, Value};
use slang_sema::{Direction, Expr, ExprKind, Operation, Ty, TyKind};
use slang_syntax::ast;

/// How deep expressions nest before it is worth looking for a long chain.
const CHAIN_DEPTH: u32 = 32;

impl BodyLowerer<'_, '_> {
    /// The value, of just the expression's type.
    pub fn expr(&mut self, expr: &Expr) -> Val {
        let value = self.actual(expr);
        let ty = self.concrete(expr.ty);
        if value.ty == ty { value } else { self.adapt(value, ty) }
    }

    /// The value, of the most exact type that is known for it.
    pub fn actual(&mut self, expr: &Expr) -> Val {
        let outer = self.cx.span;
        self.cx.span = expr.span.or(outer);
        self.frame.depth += 1;
        let value = match self.frame.lowered_operand.take_if(|(operand, _)| std::ptr::eq(*operand, expr)) {
            Some((_, value)) => value,
            None if self.frame.depth.is_multiple_of(CHAIN_DEPTH) => self.lower_chain(expr),
            None => self.lower_expr(expr),
        };
        self.frame.depth -= 1;
        self.cx.span = outer;
        value
    }

    /// `a + b + c` leans to the left as deeply as it is long. So it is lowered from the innermost link outwards, and
    /// each link finds its first operand done.
    fn lower_chain(&mut self, whole: &Expr) -> Val {
        let links: Vec<&Expr> = std::iter::successors(Some(whole), |link| self.first_operand(link)).into_vec();
        for &link in links[1..].iter().rev() {
            let value = self.actual(link);
            self.frame.lowered_operand = Some((link, value));
        }
        self.lower_expr(whole)
    }

    /// The operand whose value is taken before anything else is done.
    fn first_operand<'e>(&mut self, expr: &'e Expr) -> Option<&'e Expr> {
        match &expr.kind {
            ExprKind::Binary(_, first, _) | ExprKind::Convert(first) => Some(first),
            ExprKind::Call(call) if call.selector.is_none() && call.callee.derivatives.is_empty() => {
                let is_by_value =
                    self.cx.program.signature(call.callee.decl).params.first()?.direction == Direction::In;
                let is_assertion = self.cx.library_op(call.callee.decl) == Some(LibraryOp::StaticAssert);
                call.args.first().filter(|_| is_by_value && !is_assertion)
            }
            _ => None,
        }
    }

    /// For its effects alone.
    pub fn discard(&mut self, expr: &Expr) {
        let outer = self.cx.span;
        self.cx.span = expr.span.or(outer);
        match &expr.kind {
            ExprKind::Assign(place, value) => _ = self.assign(place, value),
            ExprKind::Comma(first, second) => [first, second].into_iter().for_each(|part| self.discard(part)),
            _ => _ = self.lower_expr(expr),
        }
        self.cx.span = outer;
    }

    fn assign(&mut self, place: &Expr, value: &Expr) -> (Place, Val) {
        let place = self.place(place);
        let value = self.expr(value);
        let stored = self.adapt(value, place.ty());
        self.store(&place, stored.value);
        (place, value)
    }

    fn lower_expr(&mut self, expr: &Expr) -> Val {
        use ExprKind::*;
        let ty = self.concrete(expr.ty);
        match &expr.kind {
            Local(_)
            | Global(..)
            | Field(..)
            | Bits { .. }
            | Swizzle(..)
            | MatrixSwizzle(..)
            | Index(..)
            | Deref(_)
            | Storage(_)
            | Each(_) => {
                let place = self.place(expr);
                self.load(&place)
            }
            Zero if self
                .cx
                .program
                .builtin_arg(ty, slang_sema::Builtin::Optional)
                .is_some_and(|held| self.cx.program.is_resource(held))
                && matches!(
                    self.cx.module.target,
                    slang_ir::Target::SpirV | slang_ir::Target::Glsl | slang_ir::Target::Wgsl
                ) =>
            {
                self.cx.fail(codes::NO_NULL_RESOURCE, "this target has no resource that could stand for `none`", ty)
            }
            Error | InitList(_) | Zero => self.cx.zero(ty),
            Default => self.default_value(ty),
            Value(value) => {
                let value = self.concrete(*value);
                self.value_of(value, ty)
            }
            Current => self.frame.current.unwrap_or_else(|| self.cx.zero(ty)),
            Early(_) => self.frame.early.unwrap_or_else(|| self.cx.zero(ty)),
            Initializer(decl, args) => self.initializer(*decl, *args, None),
            Call(call) => {
                let (callee, args, selector) = self.operands(call);
                self.call(callee, args, selector)
            }
            Erase(value) => self.erased(value, ty),
            Coerce(value) => {
                let value = self.expr(value);
                let cast = self.cx.program.cast_of(value.ty, ty, expr.span);
                self.in_frame(Frame { current: Some(value), ..Frame::default() }, |lowerer| lowerer.expr(&cast))
            }
            Aggregate(parts) => self.aggregate(parts, ty),
            Select(parts) => self.conditional(parts, ty),
            Assign(place, value) => match self.assign(place, value) {
                // The setter may have changed the value, so the getter says what it is now.
                (ref place @ Place::Storage(ref storage, ..), _)
                    if self.accessor(storage, ast::AccessorKind::Get).is_some() =>
                {
                    self.load(place)
                }
                (ref place @ Place::Part(_, Step::Bits { .. }, _), _) => self.load(place),
                (_, value) => value,
            },
            Modify { place, value, gives_old } => {
                let place = self.place(place);
                self.modify(&place, value, *gives_old)
            }
            Comma(first, second) => {
                self.discard(first);
                self.actual(second)
            }
            As(value) => {
                let value = self.actual(value);
                self.downcast(value, ty)
            }
            Expand(pattern, pack) => {
                let parts = self.for_each_element(*pack, |lowerer| lowerer.expr(pattern).value);
                let lowered = self.cx.lower_type(ty);
                if lowered == Type::VOID {
                    self.cx.zero(ty)
                } else {
                    Val { value: self.b().construct(lowered, &parts), ty }
                }
            }
            PackQuery(query, pack) => self.pack_query(*query, pack, ty),
            _ => {
                let lowered = self.cx.lower_type(ty);
                Val { value: self.plain_expr(expr, lowered), ty }
            }
        }
    }

    /// The expressions whose meaning the IR types alone settle.
    fn plain_expr(&mut self, expr: &Expr, ty: Type) -> Value {
        let scalar = self.cx.module.types.scalar_of(ty).unwrap_or(Scalar::I32);
        match &expr.kind {
            ExprKind::Int(value) => self.b().int(scalar, *value),
            ExprKind::Float(value) => self.b().float(scalar, *value),
            ExprKind::String(text) => Value::Const(self.cx.module.constants.intern(ty, ConstKind::String(*text))),
            ExprKind::Convert(operand) => {
                let value = self.expr(operand).value;
                self.convert_value(value, ty)
            }
            ExprKind::Compose(parts) => {
                let parts: Vec<Value> = parts.iter().mapped(|part| self.expr(part).value);
                self.compose(&parts, ty)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.expr(operand).value;
                self.b().unary(unary_op(*op), operand)
            }
            ExprKind::Binary(op, left, right) => {
                let left = self.expr(left).value;
                let is_logical = matches!(op, ast::BinaryOp::And | ast::BinaryOp::Or) && ty == Type::BOOL;
                if is_logical { self.logical(*op, left, right) } else { self.arithmetic(*op, left, right) }
            }
            ExprKind::AddressOf(place) => {
                let place = self.place(place);
                self.pointer_to(&place).unwrap_or_else(|| {
                    self.cx.error(codes::INVALID_ADDRESS, "this has no address");
                    self.b().zero(ty)
                })
            }
            ExprKind::Offset(pointer, count) => {
                let pointer = self.actual(pointer).value;
                let count = self.expr(count).value;
                let ty = self.b().type_of(pointer);
                if self.b().as_int(count) == Some(0) {
                    pointer
                } else {
                    self.b().emit(Op::OffsetPointer, &[pointer, count], ty)
                }
            }
            ExprKind::Resolve(handle) => {
                let handle = self.expr(handle);
                self.resolve_handle(handle)
            }
            ExprKind::NoDiff(operand) => {
                let value = self.excluded_from_derivatives(|lowerer| lowerer.expr(operand).value);
                self.without_derivative(value)
            }
            ExprKind::Is { value, subject, target } => {
                let subject = self.concrete(*subject);
                let target = self.concrete(*target);
                match value.as_ref().map(|value| self.actual(value)) {
                    Some(value) => self.has_type(value, target),
                    None => {
                        let holds = self.cx.program.conforms(subject, target);
                        self.b().bool(holds)
                    }
                }
            }
            ExprKind::Assembly(instructions) => self.assembly(instructions, ty),
            _ => self.b().zero(ty),
        }
    }

    fn arithmetic(&mut self, op: ast::BinaryOp, left: Value, right: &Expr) -> Value {
        let must_be_nonzero = matches!(op, ast::BinaryOp::Div | ast::BinaryOp::Rem) && self.is_certain_fault(right);
        let right = self.expr(right).value;
        if must_be_nonzero && self.b().as_int(right) == Some(0) {
            self.cx.error(codes::DIVISION_BY_ZERO, "division by zero");
        }
        self.binary(binary_op(op), left, right)
    }

    /// In a generic body, `bool`s may turn out to be ordered, added or shifted.
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let ty = self.b().type_of(left);
        let is_logical =
            matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::Equal | BinaryOp::NotEqual);
        let mut b = self.b();
        if is_logical || b.module.types.scalar_of(ty) != Some(Scalar::Bool) {
            return b.binary(op, left, right);
        }
        let left = b.convert(left, Scalar::I32);
        let right = b.convert(right, Scalar::I32);
        let result = b.binary(op, left, right);
        b.convert(result, Scalar::Bool)
    }

    fn modify(&mut self, place: &Place, value: &Expr, gives_old: bool) -> Val {
        let mut early = None;
        value.walk(&mut |part| {
            if let ExprKind::Early(operand) = &part.kind {
                early.get_or_insert(operand);
            }
        });
        let early = early.map(|operand| self.actual(operand));
        let old = self.load(place);
        let outer = (self.frame.current.replace(old), std::mem::replace(&mut self.frame.early, early));
        let new = self.expr(value);
        (self.frame.current, self.frame.early) = outer;
        let stored = self.adapt(new, place.ty());
        self.store(place, stored.value);
        if gives_old { old } else { new }
    }

    /// A value under a wider static type keeps its own for as long as it can.
    fn erased(&mut self, value: &Expr, ty: Ty) -> Val {
        let value = self.actual(value);
        if self.cx.is_dynamic(ty) && self.is_differentiating() && self.cx.program.differential_pair(ty).is_none() {
            return Val { value: self.without_derivative(value.value), ..value };
        }
        if self.cx.is_dynamic(ty) || matches!(self.cx.program.types.kind(ty), TyKind::Array(..)) {
            value
        } else {
            self.adapt(value, ty)
        }
    }

    pub fn for_each_element<T>(&mut self, pack: Ty, mut lower: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let outer = self.frame.each.take();
        let pack = self.concrete(pack);
        let count = self.cx.program.pack_items(pack).map_or(0, |items| items.len());
        let mut results = Vec::with_capacity(count);
        for index in 0..count {
            self.frame.each = Some(index);
            results.push(lower(self));
        }
        self.frame.each = outer;
        results
    }

    fn pack_query(&mut self, query: Operation, pack: &Expr, ty: Ty) -> Val {
        let pack = self.expr(pack);
        let items = self.cx.program.pack_items(pack.ty).unwrap_or_default();
        let parts = items.iter().zip(0..).map(|(&ty, index)| self.step(Place::Value(pack), Step::Field(index), ty));
        let mut parts: Vec<Place> = parts.into_vec();
        let is_first = matches!(query, Operation::First | Operation::TrimFirst);
        let end = if is_first && !parts.is_empty() { Some(parts.remove(0)) } else { parts.pop() };
        match (query, end) {
            (Operation::First | Operation::Last, Some(end)) => self.load(&end),
            _ => self.load(&Place::Gathered(parts, ty)),
        }
    }

    /// Whether evaluating it when it is not needed can do no harm, and costs little.
    fn is_harmless(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        match &expr.kind {
            Int(_) | Float(_) | Value(_) | Zero | Local(_) | Global(..) | Current => true,
            Binary(op, left, right) => {
                !matches!(op, ast::BinaryOp::Div | ast::BinaryOp::Rem)
                    && self.is_harmless(left)
                    && self.is_harmless(right)
            }
            Deref(buffer) => {
                self.cx.program.builtin(buffer.ty) == slang_sema::Builtin::ConstantBuffer && self.is_harmless(buffer)
            }
            Field(inner, _) | Swizzle(inner, _) | Unary(_, inner) | Convert(inner) => self.is_harmless(inner),
            Compose(parts) => parts.iter().all(|part| self.is_harmless(part)),
            Select(parts) => parts.iter().all(|part| self.is_harmless(part)),
            _ => false,
        }
    }

    fn logical(&mut self, op: ast::BinaryOp, left: Value, right: &Expr) -> Value {
        let is_and = op == ast::BinaryOp::And;
        if let Some(known) = self.b().as_int(left) {
            return if (known != 0) == is_and { self.expr(right).value } else { left };
        }
        if self.is_harmless(right) {
            let right = self.expr(right).value;
            return self.b().binary(binary_op(op), left, right);
        }
        let result = self.b().variable_holding(left);
        let rest = self.nested(|lowerer| {
            let right = lowerer.expr(right).value;
            lowerer.b().store(result, right);
        });
        if is_and {
            self.b().branch(left, rest, Vec::new())
        } else {
            self.b().branch(left, Vec::new(), rest)
        }
        self.b().load(result)
    }

    fn conditional(&mut self, [condition, if_true, if_false]: &[Expr; 3], ty: Ty) -> Val {
        let condition = self.expr(condition).value;
        if let Some(known) = self.b().as_int(condition) {
            return self.actual(if known != 0 { if_true } else { if_false });
        }
        let lowered = self.cx.lower_type(ty);
        let is_cheap = self.cx.module.types.scalar_of(lowered).is_some()
            && self.is_harmless(if_true)
            && self.is_harmless(if_false);
        let is_choice = self.cx.module.types.is_resource(lowered) && !if_true.may_write() && !if_false.may_write();
        if is_cheap || is_choice || self.b().type_of(condition) != Type::BOOL {
            let if_true = self.expr(if_true).value;
            let if_false = self.expr(if_false).value;
            return Val { value: self.b().select(condition, if_true, if_false), ty };
        }
        let result = (lowered != Type::VOID).then(|| Place::Pointer(self.b().variable(lowered), ty));
        let [then, otherwise] = [if_true, if_false].map_each(|side| {
            self.nested(|lowerer| {
                let value = lowerer.expr(side).value;
                result.iter().for_each(|result| lowerer.store(result, value));
            })
        });
        self.b().branch(condition, then, otherwise);
        match result {
            Some(result) => self.load(&result),
            None => self.cx.zero(ty),
        }
    }

    pub fn string_of(&self, value: Value) -> Option<Symbol> {
        let Value::Const(constant) = value else { return None };
        if let ConstKind::String(text) = self.cx.module.constants[constant].kind { Some(text) } else { None }
    }
}

pub(crate) fn unary_op(op: ast::UnaryOp) -> UnaryOp {
    if op == ast::UnaryOp::Neg { UnaryOp::Negate } else { UnaryOp::Not }
}

pub(crate) fn binary_op(op: ast::BinaryOp) -> BinaryOp {
    use ast::BinaryOp as Syntax;
    match op {
        Syntax::Add => BinaryOp::Add,
        Syntax::Sub => BinaryOp::Subtract,
        Syntax::Mul => BinaryOp::Multiply,
        Syntax::Div => BinaryOp::Divide,
        Syntax::Rem => BinaryOp::Remainder,
        Syntax::Shl => BinaryOp::ShiftLeft,
        Syntax::Shr => BinaryOp::ShiftRight,
        Syntax::BitAnd | Syntax::And => BinaryOp::And,
        Syntax::BitOr | Syntax::Or => BinaryOp::Or,
        Syntax::BitXor => BinaryOp::Xor,
        Syntax::Eq => BinaryOp::Equal,
        Syntax::Ne => BinaryOp::NotEqual,
        Syntax::Lt => BinaryOp::Less,
        Syntax::Le => BinaryOp::LessEqual,
        Syntax::Gt => BinaryOp::Greater,
        Syntax::Ge => BinaryOp::GreaterEqual,
    }
}
