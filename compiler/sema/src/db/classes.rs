//! The classes that types and variables fall into: resources, plain structs, shader parameters.

use crate::{AttributeKind, Builtin, DeclId, DeclKind, Program, Ty, TyKind};
use slang_base::lists::*;
use slang_base::{Symbol, limits};
use slang_syntax::ast::{CONSTRUCTOR, ModifierKind};

impl Program {
    /// Whether the host supplies the variable.
    pub fn is_shader_parameter(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        decl.kind == DeclKind::Variable
            && decl
                .parent
                .is_some_and(|parent| matches!(self.decls[parent].kind, DeclKind::Module | DeclKind::Namespace))
            && !decl.has(ModifierKind::Static)
            && !decl.has(ModifierKind::GroupShared)
            && !decl.has(ModifierKind::Global)
            && !decl.is_varying()
            && !self.is_static_constant(id)
    }

    /// Whether `test` holds of the type, or of a field or element at any depth.
    pub(crate) fn holds(&mut self, ty: Ty, test: &dyn Fn(&Program, Ty) -> bool) -> bool {
        if matches!(self.types.kind(ty), TyKind::Scalar(_) | TyKind::Vector(..) | TyKind::Matrix(..)) {
            return test(self, ty);
        }
        let (mut pending, mut seen) = (vec![ty], slang_base::Set::default());
        while let Some(ty) = pending.pop() {
            if test(self, ty) {
                return true;
            }
            if !matches!(self.types.kind(ty), TyKind::Array(..) | TyKind::Named(..) | TyKind::Pack(_)) {
                continue;
            }
            // A generic struct may expand without end; lowering reports that.
            let is_modest = self.types.depth(ty) < limits::INSTANTIATION_DEPTH
                && self
                    .types
                    .parts(self.types.kind(ty))
                    .iter()
                    .all(|&arg| self.pack_items(arg).is_none_or(|items| items.len() < limits::PACK_LENGTH));
            if is_modest && seen.len() < 16 * limits::INSTANTIATION_DEPTH as usize && seen.insert(ty) {
                pending.extend(self.stored_parts(ty));
            }
        }
        false
    }

    pub(crate) fn stored_parts(&mut self, ty: Ty) -> Vec<Ty> {
        match self.types.kind(ty) {
            TyKind::Array(element, _) => vec![element],
            _ => self.pack_items(ty).map_or_else(|| self.field_types(ty), |items| items.to_vec()),
        }
    }

    pub(crate) fn is_copyable(&self, ty: Ty) -> bool {
        self.as_named(ty, DeclKind::Struct)
            .is_none_or(|(decl, _)| !self.decls[decl].is_marked(AttributeKind::NonCopyable))
    }

    pub(crate) fn is_unsized(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Array(_, Ty::UNSIZED))
    }

    /// Whether it is, or ends in, an array of plain data with no length.
    pub(crate) fn has_no_size(&mut self, ty: Ty) -> bool {
        self.holds(ty, &|program, part| program.is_unsized(part)) && !self.holds(ty, &Program::is_resource)
    }

    pub(crate) fn is_plain_struct(&self, ty: Ty) -> bool {
        self.as_named(ty, DeclKind::Struct).is_some()
            && !self.is_abstract(ty)
            && matches!(self.builtin(ty), Builtin::None | Builtin::DifferentialPair | Builtin::Optional)
    }

    pub(crate) fn has_own_constructor(&self, ty: Ty) -> bool {
        self.as_named(ty, DeclKind::Struct)
            .is_some_and(|(decl, _)| self.scopes.names.contains_key(&(decl, Symbol::new(CONSTRUCTOR))))
    }

    /// What indexing an array, vector or matrix gives.
    pub fn element_type(&mut self, ty: Ty) -> Option<Ty> {
        match self.types.kind(ty) {
            TyKind::Array(element, _) | TyKind::Vector(element, _) => Some(element),
            TyKind::Matrix(element, _, columns) => Some(self.types.intern(TyKind::Vector(element, columns))),
            _ => None,
        }
    }
}
