//! A `dyn` interface promises that its values can be stored as bytes and dispatched on, which limits what it may
//! require and what may conform to it.

use crate::{AttributeKind, DeclId, DeclKind, Program, Ty, codes};
use slang_base::Span;
use slang_syntax::ast::ModifierKind;

impl Program {
    pub(super) fn check_dyn_interface(&mut self, id: DeclId) {
        if !self.decls[id].own_params().is_empty() {
            self.error(codes::INVALID_DYN, self.decls[id].span, "a `dyn` interface cannot be generic");
        }
        for member in self.decls[id].members.clone() {
            let decl = &self.decls[member];
            let what = match decl.kind {
                DeclKind::AssociatedType => "an associated type",
                _ if !decl.own_params().is_empty() => "a generic method",
                _ if decl.is_marked(AttributeKind::Mutating) => "a `[mutating]` method",
                _ if decl.is_marked(AttributeKind::Differentiable) => "a `[Differentiable]` method",
                _ => continue,
            };
            self.error(codes::INVALID_DYN, decl.span, format!("a `dyn` interface cannot require {what}"));
        }
    }

    /// `id` names `interface` among its bases, at `span`.
    pub(super) fn check_dyn_base(&mut self, id: DeclId, interface: DeclId, span: Span) {
        let (decl, name) = (&self.decls[id], self.decls[interface].name);
        let problem = match (decl.kind, self.decls[interface].has(ModifierKind::Dyn)) {
            (DeclKind::Interface, false) if decl.has(ModifierKind::Dyn) => "is not `dyn`, as this interface is",
            (DeclKind::Extension, true) => "is `dyn`, so no extension can conform to it",
            (DeclKind::Struct, true) if !decl.params.is_empty() => "is `dyn`, so no generic type can conform to it",
            (DeclKind::Struct, true) => return self.check_plain_fields(id, interface),
            _ => return,
        };
        self.error(codes::INVALID_DYN, span, format!("`{name}` {problem}"));
    }

    fn check_plain_fields(&mut self, id: DeclId, interface: DeclId) {
        let is_unfit =
            |program: &Program, ty: Ty| program.is_resource(ty) || program.is_unsized(ty) || !program.is_copyable(ty);
        for field in self.fields(id).iter() {
            if let Some(decl) = field.decl.filter(|_| self.holds(field.ty, &is_unfit)) {
                let (field, interface) = (field.name, self.decls[interface].name);
                let message = format!("`{field}` must be plain data of a fixed size, as `{interface}` is `dyn`");
                self.error(codes::INVALID_DYN, self.decls[decl].span, message);
            }
        }
    }
}
