//! The differential of each IR type.

use crate::Lowerer;
use slang_ir::{Type, TypeKind};
use slang_sema::{Builtin, DeclKind, Ty};
use slang_syntax::ast;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracked {
    /// The differential.
    pub ty: Type,
    /// `IDifferentiablePtrType`: its derivative is another handle, and is never summed.
    pub is_handle: bool,
}

impl Lowerer<'_> {
    /// A type of the checker's that lowers to `ty`.
    pub fn source_type(&mut self, ty: Type) -> Option<Ty> {
        if let TypeKind::Scalar(scalar) = self.module.types.kind(ty) {
            return Some(Ty::scalar(scalar));
        }
        let source = *self.types.sources.get(&ty)?;
        Some(if self.program.is_pack(source) { self.program.library_type("Tuple", &[source]) } else { source })
    }

    /// `None` for a type that carries no derivative.
    pub fn tracked(&mut self, ty: Type) -> Option<Tracked> {
        if let Some(scalar) = self.module.types.scalar_of(ty) {
            return scalar.is_float().then_some(Tracked { ty, is_handle: false });
        }
        if let Some(&known) = self.differentials.types.get(&ty) {
            return known;
        }
        let tracked = match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => self.tracked(element).map(|element| Tracked {
                ty: self.module.types.intern(TypeKind::Array(element.ty, length)),
                ..element
            }),
            TypeKind::Struct(_) => self.source_type(ty).and_then(|source| {
                let summed = self.program.differential(source);
                let differential = summed.or_else(|| self.program.handle_differential(source))?;
                Some(Tracked { ty: self.lower_type(differential), is_handle: summed.is_none() })
            }),
            _ => None,
        };
        self.differentials.types.insert(ty, tracked);
        tracked
    }

    /// The field of a struct's differential that holds the derivative of this field.
    pub fn tracked_field(&mut self, ty: Type, field: u32) -> Option<u32> {
        let differential = self.tracked(ty)?.ty;
        let source = self.source_type(ty)?;
        let mapped = match self.program.builtin(source) {
            Builtin::Tuple => field,
            _ => self.program.differential_fields(source).get(field as usize).copied()??,
        };
        let own = self.module.types.part(ty, field);
        (self.tracked(own)?.ty == self.module.types.fields(differential).get(mapped as usize)?.ty).then_some(mapped)
    }

    pub fn is_optional(&mut self, ty: Type) -> bool {
        matches!(self.module.types.kind(ty), TypeKind::Struct(_))
            && self.source_type(ty).is_some_and(|source| self.program.builtin(source) == Builtin::Optional)
    }

    /// Whether a derivative that is put in this field of one of the user's structs is meant to stop there.
    pub fn drops_derivative(&mut self, ty: Type, field: u32) -> bool {
        let own = self.module.types.part(ty, field);
        self.tracked(own).is_some() && self.tracked_field(ty, field).is_none() && !self.is_anonymous_struct(ty)
    }

    /// A lambda's captures, or a tuple. If it carries no derivative, no declaration of the user's says so.
    pub fn is_anonymous_struct(&mut self, ty: Type) -> bool {
        let TypeKind::Struct(_) = self.module.types.kind(ty) else { return false };
        let Some(source) = self.source_type(ty) else { return false };
        let declared = self.program.as_named(source, DeclKind::Struct).map(|(decl, _)| &self.program.decls[decl]);
        self.program.builtin(source) == Builtin::Tuple
            || declared.is_some_and(|decl| matches!(decl.syntax.kind, ast::DeclKind::Empty) && decl.buffer.is_none())
    }
}
