//! Conversions between types, and what each costs when overloads compete.

use super::BodyChecker;
use super::Overloads;
use crate::db::decl::Requirement;
use crate::{AttributeKind, Builtin, DeclKind, Expr, ExprKind, Numeric, Shape, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Scalar, Span, Symbol};
use slang_syntax::ast::{self, CONSTRUCTOR};

/// Only the order of sums of these matters. They are slangc's, so that the same overloads win.
pub(super) mod cost {
    pub const ONE_VECTOR: u32 = 1;
    pub const SCALAR_TO_VECTOR: u32 = 2;
    pub const SCALAR_TO_MATRIX: u32 = 10;
    pub const DEREFERENCE: u32 = 10;
    pub const POINTER_QUALIFIER: u32 = 20;
    pub const LITERAL: u32 = 23;
    pub const UNSIZED_ARRAY: u32 = 30;
    pub const LITERAL_TO_UNSIGNED: u32 = 32;
    pub const TO_INTERFACE: u32 = 50;
    pub const LITERAL_TO_SIGNED: u32 = 81;
    pub const BOOL_TO_INT: u32 = 120;
    pub const PROMOTION: u32 = 150;
    pub const TO_WIDER_SIGNED: u32 = 200;
    pub const TO_UNSIGNED: u32 = 250;
    pub const TO_SIGNED: u32 = 300;
    pub const INTEGER_TO_FLOAT: u32 = 400;
    pub const OTHER: u32 = 500;
    pub const TO_BOOL: u32 = 550;
    /// Through a temporary, for an `out` argument of another type.
    pub const WRITE_BACK: u32 = 800;
    /// From here up, information is lost.
    pub const LOSSY: u32 = 900;
}

enum Conversion {
    Same,
    /// Wraps the value in this kind of expression.
    Wrap(fn(Box<Expr>) -> ExprKind),
    /// Looks through a constant buffer or a descriptor handle, then converts what it finds.
    LookThrough,
    Upcast,
    Null,
    Some(Ty),
    InitList,
    Constructor(Overloads),
}

pub(super) fn scalar_cost(from: Scalar, to: Scalar) -> u32 {
    let is_wider = to.bits() > from.bits();
    match () {
        _ if from == to => 0,
        _ if to == Scalar::Bool => {
            if from.is_float() {
                cost::LOSSY
            } else {
                cost::TO_BOOL
            }
        }
        _ if from == Scalar::Bool && to == Scalar::I32 => cost::BOOL_TO_INT,
        _ if from == Scalar::Bool && to.is_integer() => {
            cost::PROMOTION + u32::from(to.bits() != 32) + u32::from(to.is_signed())
        }
        _ if from.is_float() => {
            if to.is_float() && is_wider {
                cost::PROMOTION + u32::from(to.bits() > 2 * from.bits())
            } else {
                cost::LOSSY
            }
        }
        _ if to == Scalar::F16 => cost::OTHER,
        _ if to.is_float() => cost::INTEGER_TO_FLOAT + u32::from(to == Scalar::F64),
        _ if to.bits() < from.bits() => cost::LOSSY,
        _ if from.is_signed() == to.is_signed() => cost::PROMOTION + u32::from(to.bits() != 32),
        _ if to.is_unsigned() => cost::TO_UNSIGNED + u32::from(is_wider),
        _ if is_wider => cost::TO_WIDER_SIGNED + u32::from(to.bits() != 32),
        _ => cost::TO_SIGNED,
    }
}

/// The type in which arithmetic on the two is done.
pub(super) fn common_scalar(a: Scalar, b: Scalar) -> Scalar {
    let rank = |scalar: Scalar| (scalar != Scalar::Bool, scalar.is_float(), scalar.bits(), scalar.is_unsigned());
    if rank(a) >= rank(b) { a } else { b }
}

impl BodyChecker<'_> {
    /// `None` if there is no implicit conversion.
    pub(super) fn conversion_cost(&mut self, value: &Expr, to: Ty) -> Option<u32> {
        if value.ty == to { Some(0) } else { self.plan(value, to, false).map(|plan| plan.0) }
    }

    pub(crate) fn can_convert(&mut self, from: Ty, to: Ty, explicit: bool) -> bool {
        let value = Expr::new(ExprKind::Current, from, Span::NONE);
        self.plan(&value, to, explicit).is_some()
            || (explicit && self.quietly(|checker| checker.construct(to, vec![value], Span::NONE)).is_some())
    }

    /// The type that both convert to.
    pub(crate) fn common_type(&mut self, a: Ty, b: Ty) -> Option<Ty> {
        if a == b {
            return Some(a);
        }
        if let (Some(a), Some(b)) = (self.db.numeric(a), self.db.numeric(b)) {
            let (element, shape) =
                (self.common_element(a.element, b.element)?, self.db.common_shape(a.shape, b.shape)?);
            return Some(self.db.shaped(element, shape));
        }
        [(b, a), (a, b)].into_iter().find(|&(from, to)| self.can_convert(from, to, false)).map(|pair| pair.1)
    }

    /// A generic element wins over a plain one, which only a literal will then convert from.
    pub(super) fn common_element(&self, a: Ty, b: Ty) -> Option<Ty> {
        match (self.db.types.as_scalar(a), self.db.types.as_scalar(b)) {
            _ if a == b => Some(a),
            (Some(a), Some(b)) => Some(Ty::scalar(common_scalar(a, b))),
            (None, Some(_)) => Some(a),
            (Some(_), None) => Some(b),
            (None, None) => None,
        }
    }

    /// Converts implicitly, or reports that it cannot.
    pub(crate) fn convert(&mut self, value: Expr, to: Ty) -> Expr {
        if value.ty == to {
            return value;
        }
        if value.ty == Ty::INIT_LIST {
            return self.convert_init_list(value, to);
        }
        let Some((cost, conversion)) = self.plan(&value, to, false) else { return self.mismatch(value, to) };
        if cost >= cost::LOSSY && self.is_surprising(&value, to) {
            let message =
                format!("converting `{}` to `{}` may lose information", self.db.show(value.ty), self.db.show(to));
            let warning = Diagnostic::warning(codes::LOSSY_CONVERSION, value.span, message);
            self.db.report(warning.with_help(format!("write `{}(…)` if that is meant", self.db.show(to))));
        }
        self.apply(conversion, value, to)
    }

    /// Whether a lossy conversion deserves a warning: a constant that fits does not.
    fn is_surprising(&mut self, value: &Expr, to: Ty) -> bool {
        let Some(target) = self.db.numeric(to).and_then(|numeric| self.db.types.as_scalar(numeric.element)) else {
            return false;
        };
        match self.db.fold_integer(value).and_then(|constant| self.db.types.as_int(constant)) {
            Some(constant) => {
                target.is_integer() && target.wrap(constant) != constant && target.unsigned().wrap(constant) != constant
            }
            None => !(matches!(value.kind, ExprKind::Float(_)) && target.is_float()),
        }
    }

    /// As a cast does.
    pub(crate) fn convert_explicitly(&mut self, value: Expr, to: Ty) -> Expr {
        self.try_cast(value, to).unwrap_or_else(|value| self.mismatch(value, to))
    }

    pub(super) fn try_cast(&mut self, value: Expr, to: Ty) -> Result<Expr, Expr> {
        match self.plan(&value, to, true) {
            Some((_, conversion)) => Ok(self.apply(conversion, value, to)),
            None => Err(value),
        }
    }

    pub(super) fn mismatch(&mut self, value: Expr, to: Ty) -> Expr {
        if value.ty == Ty::ERROR {
            return value;
        }
        let (expected, found) = (self.db.show(to), self.db.show(value.ty));
        let mut error =
            Diagnostic::error(codes::TYPE_MISMATCH, value.span, format!("expected `{expected}`, found `{found}`"));
        if self.db.is_interface(to) {
            error = error.with_help(format!("`{found}` does not conform to `{expected}`"));
        } else if let Some(advice) = self.advise_conversion(&value, to) {
            error = error.with_help(advice);
        } else if self.plan(&value, to, true).is_some() {
            error = error.with_help(format!("a cast would convert it: `({expected})…`"));
        }
        self.db.report(error);
        Expr::error(value.span)
    }

    fn apply(&mut self, conversion: Conversion, value: Expr, to: Ty) -> Expr {
        let span = value.span;
        match conversion {
            Conversion::Same if self.db.types.has_error(value.ty) => value,
            Conversion::Same => Expr { ty: to, ..value },
            Conversion::Wrap(kind) => self.with_literal_folded(value.wrap(kind, to)),
            Conversion::LookThrough => {
                let (Ok(inner) | Err(inner)) = self.look_through(value);
                self.convert_explicitly(inner, to)
            }
            Conversion::Upcast => self.upcast(value, to),
            Conversion::Null => Expr::new(ExprKind::Zero, to, span),
            Conversion::Some(inner) => {
                let parts = vec![self.convert_explicitly(value, inner), Expr::new(ExprKind::Int(1), Ty::BOOL, span)];
                Expr::new(ExprKind::Aggregate(parts), to, span)
            }
            Conversion::InitList => self.convert_init_list(value, to),
            Conversion::Constructor(overloads) => self.call_overloads(overloads, vec![value], span),
        }
    }

    /// A float literal stays one when it narrows. It does not when it widens: `0.1` is the nearest `float` first.
    fn with_literal_folded(&self, converted: Expr) -> Expr {
        if let ExprKind::Convert(operand) = &converted.kind
            && let ExprKind::Float(value) = operand.kind
            && let (Some(from), Some(to)) = (self.db.types.as_scalar(operand.ty), self.db.types.as_scalar(converted.ty))
            && to.is_float()
            && to.bits() <= from.bits()
        {
            return Expr { kind: ExprKind::Float(value), ..converted };
        }
        converted
    }

    fn plan(&mut self, value: &Expr, to: Ty, explicit: bool) -> Option<(u32, Conversion)> {
        let from = value.ty;
        if from == to || self.db.types.has_error(from) || self.db.types.has_error(to) || self.db.canonical(to) == from {
            return Some((0, Conversion::Same));
        }
        if let (Some(source), Some(target)) = (self.db.numeric(from), self.db.numeric(to))
            && !self.db.changes_narrow_floats(from, target.element)
            && let Some(cost) = self.numeric_cost(value, source, target, explicit)
        {
            return Some((cost, Conversion::Wrap(ExprKind::Convert)));
        }
        if let Some(cost) = self.enum_cost(from, to, explicit).or_else(|| self.pointer_cost(from, to, explicit)) {
            return Some((cost, Conversion::Wrap(ExprKind::Convert)));
        }
        let optional = self.db.builtin_arg(to, Builtin::Optional);
        match (self.db.types.kind(from), self.db.types.kind(to)) {
            (TyKind::InitList, _) => {
                let attempt = self.quietly(|checker| checker.convert_init_list(value.clone(), to));
                return attempt.map(|_| (cost::ONE_VECTOR, Conversion::InitList));
            }
            (TyKind::NoneLiteral, _) if optional.is_some() => return Some((cost::PROMOTION, Conversion::Null)),
            (TyKind::NullPtr, _) if self.db.builtin(to) == Builtin::Pointer => {
                return Some((cost::PROMOTION, Conversion::Null));
            }
            (TyKind::Array(a, _), TyKind::Array(b, Ty::UNSIZED)) if a == b => {
                return Some((cost::UNSIZED_ARRAY, Conversion::Wrap(ExprKind::Erase)));
            }
            (TyKind::Array(..), TyKind::Named(..)) if self.as_mesh_output(value) == Some(to) => {
                return Some((cost::ONE_VECTOR, Conversion::Same));
            }
            (_, TyKind::Vector(element, _) | TyKind::Matrix(element, ..)) if element == from => {
                return Some((cost::SCALAR_TO_MATRIX, Conversion::Wrap(ExprKind::Convert)));
            }
            _ if self.db.is_interface(to) && (self.db.conforms(from, to) || self.lambda_converts(from, to)) => {
                return Some((cost::TO_INTERFACE, Conversion::Wrap(ExprKind::Erase)));
            }
            (TyKind::Named(..), TyKind::Named(..))
                if self.db.base_struct(from).is_some() && self.db.conforms(from, to) =>
            {
                return Some((cost::TO_INTERFACE, Conversion::Upcast));
            }
            _ => {}
        }
        if let Some(inner) = optional {
            // An `Optional` that is just what the target holds is put in it, even if it is `none`.
            if let Some(held) = self.db.builtin_arg(from, Builtin::Optional)
                && self.optional_layers(from) >= self.optional_layers(to)
                && self.can_convert(held, inner, false)
            {
                return Some((cost::PROMOTION, Conversion::Wrap(ExprKind::Erase)));
            }
            let held =
                self.plan(value, inner, explicit).map(|plan| (plan.0 + cost::PROMOTION, Conversion::Some(inner)));
            return held.or_else(|| self.implicit_constructor(value, to));
        }
        if let Some(inner) =
            self.db.builtin_arg(from, Builtin::ConstantBuffer).or(self.db.builtin_arg(from, Builtin::DescriptorHandle))
            && let Some(plan) = self.plan(&Expr::new(ExprKind::Current, inner, value.span), to, false)
        {
            return Some((plan.0 + cost::DEREFERENCE, Conversion::LookThrough));
        }
        if self.is_promised(from, to, explicit) {
            return Some((cost::OTHER, Conversion::Wrap(ExprKind::Coerce)));
        }
        self.implicit_constructor(value, to)
    }

    /// For a parameter such as `out vertices V corners[3]`, the type that says the same: `OutputVertices<V, 3>`.
    fn as_mesh_output(&mut self, value: &Expr) -> Option<Ty> {
        let (&ExprKind::Local(local), TyKind::Array(element, count)) = (&value.kind, self.db.types.kind(value.ty))
        else {
            return None;
        };
        let name = self.frame.locals[local].mesh_output_type?;
        Some(self.db.library_type(name, &[element, count]))
    }

    fn optional_layers(&self, ty: Ty) -> usize {
        std::iter::successors(Some(ty), |&ty| self.db.builtin_arg(ty, Builtin::Optional)).count() - 1
    }

    /// A lambda's result converts to the one that a function type asks for.
    fn lambda_converts(&mut self, from: Ty, to: Ty) -> bool {
        let function = self.db.library_decl("IFunc");
        let is_lambda = self
            .db
            .as_named(from, DeclKind::Struct)
            .is_some_and(|(decl, _)| matches!(self.db.decls[decl].syntax.kind, ast::DeclKind::Empty));
        let (TyKind::Named(wanted, args), [own]) = (self.db.types.kind(to), &self.db.conformances(from, function)[..])
        else {
            return false;
        };
        let own = self.db.types.parts(self.db.types.kind(own.interface));
        is_lambda
            && wanted == function
            && own[1] == self.db.types.item(args, 1)
            && self.can_convert(own[0], self.db.types.item(args, 0), false)
    }

    fn numeric_cost(&mut self, value: &Expr, from: Numeric, to: Numeric, explicit: bool) -> Option<u32> {
        let element = match (self.db.types.as_scalar(from.element), self.db.types.as_scalar(to.element)) {
            _ if from.element == to.element => 0,
            (Some(source), Some(target)) if source == target => cost::ONE_VECTOR,
            (Some(source), Some(target)) => match value.kind {
                ExprKind::Int(literal)
                    if source.is_integer() && target.is_integer() && target.wrap(literal) == literal =>
                {
                    let by_sign = match (source.is_signed(), target.is_signed()) {
                        (true, false) => cost::LITERAL_TO_UNSIGNED,
                        (false, true) => cost::LITERAL_TO_SIGNED,
                        _ => cost::LITERAL,
                    };
                    // Where slangc calls it ambiguous, 32 bits win.
                    by_sign + u32::from(target.bits() != 32)
                }
                // `-1` is how C spells all ones, in any width.
                ExprKind::Int(literal)
                    if target.is_unsigned()
                        && target.bits() < 32
                        && (-(1 << (target.bits() - 1))..0).contains(&literal) =>
                {
                    cost::TO_UNSIGNED + 2
                }
                _ => scalar_cost(source, target),
            },
            (_, None) if explicit || matches!(value.kind, ExprKind::Int(_) | ExprKind::Float(_)) => cost::OTHER,
            _ if explicit => cost::OTHER,
            // slangc converts vectors, though not scalars, between any two floating-point types, generic ones too.
            _ if matches!(from.shape, Shape::Vector(_))
                && self.is_floating(from.element)
                && self.is_floating(to.element) =>
            {
                cost::LOSSY
            }
            _ => return None,
        };
        let size = |size: Ty| self.db.types.as_int(size);
        let within = |small: Ty, large: Ty| size(small).zip(size(large)).is_none_or(|(small, large)| small <= large);
        let shape = match (from.shape, to.shape) {
            (a, b) if a == b => 0,
            (Shape::Vector(count), Shape::Scalar) if size(count) == Some(1) => cost::ONE_VECTOR,
            (Shape::Scalar, Shape::Vector(count)) if size(count) == Some(1) => cost::ONE_VECTOR,
            (Shape::Scalar, Shape::Vector(_)) => cost::SCALAR_TO_VECTOR,
            (Shape::Vector(count), Shape::Vector(_)) if size(count) == Some(1) => cost::SCALAR_TO_VECTOR,
            (Shape::Scalar, Shape::Matrix(..)) => cost::SCALAR_TO_MATRIX,
            _ if !explicit => return None,
            (Shape::Vector(long), Shape::Vector(short)) if within(short, long) => cost::OTHER,
            (Shape::Matrix(a, b), Shape::Matrix(rows, columns)) if within(rows, a) && within(columns, b) => cost::OTHER,
            (a, b) if self.db.scalar_count(a).is_some() && self.db.scalar_count(a) == self.db.scalar_count(b) => {
                cost::OTHER
            }
            _ => return None,
        };
        // Between a 64-bit integer and its pointer-sized twin, the plain one wins.
        let is_twin = element > 0 && matches!(to.element, Ty::INTPTR | Ty::UINTPTR);
        Some(element + shape + u32::from(is_twin))
    }

    fn is_floating(&mut self, element: Ty) -> bool {
        self.db.conforms_to_named(element, "__BuiltinFloatingPointType")
    }

    fn enum_cost(&mut self, from: Ty, to: Ty, explicit: bool) -> Option<u32> {
        let (source, target) = (self.db.underlying(from), self.db.underlying(to));
        if source == to {
            return Some(cost::PROMOTION);
        }
        let mut is_enum =
            |ty: Ty, tag: Ty| ty != tag || (self.db.is_abstract(ty) && self.db.conforms_to_named(ty, "__EnumType"));
        let (from_enum, to_enum) = (is_enum(from, source), is_enum(to, target));
        let is_castable = match from_enum {
            true => to_enum || self.db.numeric(to).is_some(),
            false => to_enum && self.db.numeric(from).is_some_and(|numeric| numeric.shape == Shape::Scalar),
        };
        let is_unscoped = self.db.as_named(from, DeclKind::Enum).is_some_and(|(decl, _)| self.db.is_unscoped(decl));
        (is_castable && (explicit || to == Ty::BOOL || (is_unscoped && !to_enum))).then_some(cost::OTHER)
    }

    fn pointer_cost(&mut self, from: Ty, to: Ty, explicit: bool) -> Option<u32> {
        match (self.db.builtin_arg(from, Builtin::Pointer), self.db.builtin_arg(to, Builtin::Pointer)) {
            (Some(source), Some(target)) => {
                let (a, b) =
                    (self.db.types.parts(self.db.types.kind(from)), self.db.types.parts(self.db.types.kind(to)));
                let keeps_access = a[1] == b[1] || !self.is_read_only_pointer(from);
                match () {
                    _ if source == target && keeps_access && a[2..] == b[2..] => Some(cost::POINTER_QUALIFIER),
                    _ if target == Ty::VOID => Some(cost::PROMOTION),
                    _ => explicit.then_some(cost::OTHER),
                }
            }
            (Some(_), None) if to == Ty::BOOL => Some(cost::TO_BOOL),
            (Some(_), None) => (explicit && self.is_address(to)).then_some(cost::OTHER),
            (None, Some(_)) => (explicit && self.is_address(from)).then_some(cost::OTHER),
            (None, None) => None,
        }
    }

    fn is_address(&mut self, ty: Ty) -> bool {
        self.db.is_integral(ty) || ty == self.db.types.vector(Ty::UINT, 2)
    }

    pub(super) fn is_read_only_pointer(&self, pointer: Ty) -> bool {
        let TyKind::Named(_, args) = self.db.types.kind(pointer) else { return false };
        self.db.types.as_int(self.db.types.item(args, 1)).is_some_and(|access| access != 0)
    }

    /// Whether a `where To(From)` clause is in force.
    fn is_promised(&mut self, from: Ty, to: Ty, explicit: bool) -> bool {
        (self.db.types.is_generic(from) || self.db.types.is_generic(to))
            && self.db.constraints_in_scope(self.db.view.decl).iter().any(|constraint| {
                let Requirement::Coerces { from: source, implicit } = constraint.requirement else { return false };
                constraint.subject == to && source == from && (implicit || explicit)
            })
    }

    /// A constructor that is marked as a conversion.
    fn implicit_constructor(&mut self, value: &Expr, to: Ty) -> Option<(u32, Conversion)> {
        let name = Symbol::new(CONSTRUCTOR);
        // The library converts nothing to a number in this way, and finding out would mean parsing its constructors.
        let is_number = matches!(self.db.types.kind(to), TyKind::Scalar(_) | TyKind::Vector(..) | TyKind::Matrix(..));
        if (is_number && !self.db.scopes.extensions.may_give_any_type(name))
            || !self.db.conformances.enter(to, crate::DeclId::CONVERSION)
        {
            return None;
        }
        let mut best: Option<(u32, Conversion)> = None;
        for candidate in self.db.members(to, name) {
            if !self.db.decls[candidate.decl].is_marked(AttributeKind::ImplicitConversion) {
                continue;
            }
            let written = self.db.whole_argument(candidate.decl, AttributeKind::ImplicitConversion);
            let own_cost = written.map_or(cost::OTHER, |cost| cost.clamp(0, u16::MAX.into()) as u32);
            let overloads = Overloads::new(name, vec![candidate], None, value.span);
            if let Ok(found) = self.try_candidate(&overloads, candidate, std::slice::from_ref(value))
                && best.as_ref().is_none_or(|best| own_cost + found.cost < best.0)
            {
                best = Some((own_cost + found.cost, Conversion::Constructor(overloads)));
            }
        }
        self.db.conformances.leave();
        best
    }
}
