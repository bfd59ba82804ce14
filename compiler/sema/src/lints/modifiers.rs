//! Where modifiers may stand, and which of them exclude one another.

use crate::attributes::sites::{self, Sites};
use crate::{Program, codes};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};

/// At most one modifier of each group may be written.
const EXCLUSIVE: [&[ModifierKind]; 6] = {
    use ModifierKind::*;
    [
        &[Public, Internal, Private],
        &[RowMajor, ColumnMajor],
        &[Out, InOut, Ref, ConstRef],
        &[NoInterpolation, NoPerspective, PerVertex],
        &[Static, Uniform],
        &[Static, Out],
    ]
};

fn allowed_sites(kind: ModifierKind) -> Sites {
    use ModifierKind::*;
    use sites::*;
    match kind {
        InOut | Ref | ConstRef | Vertices | Indices | Primitives => PARAMETER,
        In | Out | GroupShared => GLOBAL | PARAMETER,
        Uniform | DynamicUniform | ReadOnly | WriteOnly | Restrict => VARIABLE & !LOCAL,
        NoInterpolation | NoPerspective | Linear | Centroid | Sample | PerVertex => VARIABLE & !LOCAL,
        RowMajor | ColumnMajor | Shared | Coherent | Global => VARIABLE,
        Volatile => GLOBAL,
        Const | ConstExpr | Static | Precise => VARIABLE | CODE | STORAGE,
        Inline | Prefix | Postfix => CODE,
        Override => CODE & !FUNCTION | STORAGE,
        Dyn => VARIABLE | INTERFACE | CODE,
        _ => DECLARATION,
    }
}

pub(super) fn check_modifiers(db: &mut Program, syntax: &ast::Decl, site: Sites) {
    for (position, modifier) in syntax.modifiers.iter().enumerate() {
        let clashes = |earlier: &ast::Modifier| {
            earlier.kind == modifier.kind
                || EXCLUSIVE.iter().any(|group| group.contains(&earlier.kind) && group.contains(&modifier.kind))
        };
        let is_pointer = || {
            matches!(&syntax.kind, ast::DeclKind::Var(ast::Var { ty: Some(ty), .. })
                if matches!(ty.kind, ast::ExprKind::Pointer(_)))
        };
        let (code, problem) = match modifier.kind {
            _ if syntax.modifiers[..position].iter().any(clashes) => {
                (codes::DUPLICATE_MODIFIER, "repeats or contradicts an earlier modifier")
            }
            ModifierKind::Volatile if db.current_module().version >= LanguageVersion::V2026 => {
                (codes::REMOVED, "has been removed from the language; use `Atomic<T>`")
            }
            ModifierKind::Const if is_pointer() => {
                (codes::CONST_POINTER, "is ambiguous before `T*`; write `Ptr<T, Access.Read>` or `const Ptr<T>`")
            }
            kind if allowed_sites(kind) & site == 0 => (codes::MODIFIER_NOT_ALLOWED, "is not allowed here"),
            _ => continue,
        };
        db.error(code, modifier.span, format!("`{}` {problem}", db.sources.snippet(modifier.span)));
    }
}
