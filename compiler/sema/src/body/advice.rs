//! Help for the mistakes that people often make. It is worked out only once there is an error.

use super::BodyChecker;
use crate::{DeclKind, Expr, ExprKind, Shape, Ty, TyKind};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{AccessorKind, SUBSCRIPT};

const LETTERS: &str = "xyzw";

impl BodyChecker<'_> {
    fn vector_length(&mut self, ty: Ty) -> Option<usize> {
        let TyKind::Vector(_, count) = self.db.types.kind(ty) else { return None };
        self.db.types.as_int(count).filter(|count| (1..=4).contains(count)).map(|count| count as usize)
    }

    /// For a value that does not convert.
    pub(super) fn advise_conversion(&mut self, value: &Expr, to: Ty) -> Option<String> {
        let shown = self.db.show(to);
        Some(match (self.vector_length(value.ty), self.vector_length(to)) {
            _ if to == Ty::VOID => format!("to return a value, declare the result as `{}`", self.db.show(value.ty)),
            (Some(_), None) if to == Ty::BOOL => "`any(…)` or `all(…)` makes one `bool` of a vector".into(),
            (Some(from), Some(to)) if from > to => format!("`.{}` takes the first {to} elements", &LETTERS[..to]),
            (Some(from), Some(to)) if from < to => {
                format!("add the rest, as in `{shown}(value{})`", ", 0".repeat(to - from))
            }
            _ => return None,
        })
    }

    /// For operands that no overload of the operator takes.
    pub(super) fn advise_operator(&mut self, spelling: &str, operands: &[Expr]) -> Option<String> {
        let numeric = operands.iter().mapped(|operand| self.db.numeric(operand.ty));
        let is_function = |operand: &Expr| {
            let named = self.db.as_named(operand.ty, DeclKind::Struct);
            matches!(operand.kind, ExprKind::Aggregate(_))
                && named.is_some_and(|(decl, _)| !self.db.members_named(decl, Symbol::new("()")).is_empty())
        };
        let generic = operands.iter().find(|operand| matches!(self.db.types.kind(operand.ty), TyKind::Param(_)));
        let is_float =
            |number: &crate::Numeric| self.db.types.as_scalar(number.element).is_some_and(|it| it.is_float());
        Some(match numeric.iter().mapped(|number| number.map(|number| number.shape))[..] {
            _ if operands.iter().any(is_function) => "a function must be called, with `(…)`".into(),
            _ if let Some(generic) = generic => {
                format!("constrain the type, as in `{} : IArithmetic` or `IFloat`", self.db.show(generic.ty))
            }
            [Some(Shape::Matrix(..)), Some(_)] | [Some(_), Some(Shape::Matrix(..))] if spelling == "*" => {
                "`*` works element by element; the matrix product is `mul(a, b)`".into()
            }
            [Some(Shape::Vector(left)), Some(Shape::Vector(right))] if left != right => {
                "the vectors must have one size: shorten one with a swizzle, or lengthen the other".into()
            }
            _ if ["&", "|", "^", "~", "<<", ">>"].contains(&spelling) && numeric.iter().flatten().any(is_float) => {
                "it takes integers; `asuint(…)` gives the bits of a float".into()
            }
            _ => return None,
        })
    }

    /// For a name that is no member of the type.
    pub(super) fn advise_member(&mut self, ty: Ty, name: Symbol) -> Option<String> {
        let text = name.as_str();
        let is_swizzle = text.len() <= 4 && text.chars().all(|letter| "xyzwrgbastpq".contains(letter));
        let is_function =
            |db: &mut crate::Program| db.lookup(name).first().is_some_and(|it| db.decls[it.decl].is_callable());
        Some(match self.vector_length(ty) {
            _ if matches!(self.db.types.kind(ty), TyKind::Array(..)) && ["length", "len", "size"].contains(&text) => {
                "`getCount()` gives the length of an array".into()
            }
            _ if self.db.numeric(ty).is_some() && is_function(self.db) => format!("it is a function: `{name}(value)`"),
            Some(length) if is_swizzle => {
                format!("its elements are `{}`, or `{}`", &LETTERS[..length], &"rgba"[..length])
            }
            _ if text.starts_with("Sample") && self.db.is_resource(ty) && self.is_writable_resource(ty) => {
                "a texture that can be written cannot be sampled: index it, or bind it as a `Texture2D` too".into()
            }
            _ => return None,
        })
    }

    fn is_writable_resource(&mut self, ty: Ty) -> bool {
        let subscripts = self.db.members(ty, Symbol::new(SUBSCRIPT));
        let has = |decl, kind| self.db.accessor(decl, kind).is_some();
        subscripts
            .iter()
            .any(|subscript| has(subscript.decl, AccessorKind::Set) || has(subscript.decl, AccessorKind::Ref))
    }

    /// `Mode.On` for `On`, if an enum in sight has such a case.
    pub(super) fn qualified_case(&self, name: Symbol) -> Option<String> {
        let is_wanted = |decl: &crate::Decl| decl.kind == DeclKind::EnumCase && decl.name == name;
        let (case, _) = self.db.decls.iter().find(|&(id, decl)| is_wanted(decl) && self.db.is_reachable(id))?;
        Some(self.db.qualified_name(case))
    }
}
