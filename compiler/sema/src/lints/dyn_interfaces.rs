//! A `dyn` interface promises that its values can be stored as bytes and dispatched on, which limits what it may
//! require and what may conform to it.

use crate::{AttributeKind, DeclId, DeclKind, Program, Ty, codes};
use slang_base::Span;
use slang_syntax::ast::ModifierKind;

/// Before the language of 2026, `dyn` is taken but promises nothing.
pub(super) fn is_restricted(db: &Program, interface: DeclId) -> bool {
    let decl = &db.decls[interface];
    decl.has(ModifierKind::Dyn) && db.modules[decl.module].version >= slang_syntax::ast::LanguageVersion::V2026
}

pub(super) fn check_dyn_interface(db: &mut Program, id: DeclId) {
    if !db.decls[id].own_params().is_empty() {
        db.error(codes::INVALID_DYN, db.decls[id].span, "a `dyn` interface cannot be generic");
    }
    for member in db.decls[id].members.clone() {
        let decl = &db.decls[member];
        let what = match decl.kind {
            DeclKind::AssociatedType => "an associated type",
            _ if !decl.own_params().is_empty() => "a generic method",
            _ if decl.is_marked(AttributeKind::Mutating) => "a `[mutating]` method",
            _ if decl.is_marked(AttributeKind::Differentiable) => "a `[Differentiable]` method",
            _ => continue,
        };
        db.error(codes::INVALID_DYN, decl.span, format!("a `dyn` interface cannot require {what}"));
    }
}

/// `id` names `interface` among its bases, at `span`.
pub(super) fn check_dyn_base(db: &mut Program, id: DeclId, interface: DeclId, span: Span) {
    let (decl, name) = (&db.decls[id], db.decls[interface].name);
    let problem = match (decl.kind, is_restricted(db, interface)) {
        (DeclKind::Interface, false) if is_restricted(db, id) && !db.decls[interface].has(ModifierKind::Dyn) => {
            "is not `dyn`, as this interface is"
        }
        (DeclKind::Extension, true) => "is `dyn`, so no extension can conform to it",
        (DeclKind::Struct, true) if !decl.params.is_empty() => "is `dyn`, so no generic type can conform to it",
        (DeclKind::Struct, true) => return check_plain_fields(db, id, interface),
        _ => return,
    };
    db.error(codes::INVALID_DYN, span, format!("`{name}` {problem}"));
}

fn check_plain_fields(db: &mut Program, id: DeclId, interface: DeclId) {
    let is_unfit = |db: &Program, ty: Ty| db.is_resource(ty) || db.is_unsized(ty) || !db.is_copyable(ty);
    for field in db.fields(id).iter() {
        if let Some(decl) = field.decl.filter(|_| db.holds(field.ty, &is_unfit)) {
            let (field, interface) = (field.name, db.decls[interface].name);
            let message = format!("`{field}` must be plain data of a fixed size, as `{interface}` is `dyn`");
            db.error(codes::INVALID_DYN, db.decls[decl].span, message);
        }
    }
}
