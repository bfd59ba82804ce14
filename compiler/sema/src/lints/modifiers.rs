//! Where modifiers may stand, and which of them exclude one another.

use crate::attributes::sites::{self, Sites};
use crate::{Program, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};

/// At most one modifier of each group may be written.
const EXCLUSIVE: [&[ModifierKind]; 8] = {
    use ModifierKind::*;
    [
        &[Public, Internal, Private],
        &[RowMajor, ColumnMajor],
        &[Out, InOut, Ref, ConstRef],
        &[NoInterpolation, NoPerspective, PerVertex],
        &[NoInterpolation, Linear],
        &[Centroid, Sample],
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
        RowMajor | ColumnMajor | Shared | Global => VARIABLE,
        Coherent => VARIABLE & !LOCAL & !PARAMETER,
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
            ModifierKind::Static if is_bit_field(syntax) => {
                (codes::MODIFIER_NOT_ALLOWED, "is not allowed on a bit field")
            }
            ModifierKind::InOut | ModifierKind::Ref | ModifierKind::ConstRef if site == sites::GLOBAL => {
                let message = format!("`{}` has no effect on a global", db.sources.snippet(modifier.span));
                db.warning(codes::IDLE_MODIFIER, modifier.span, message);
                continue;
            }
            kind if allowed_sites(kind) & site == 0 => (codes::MODIFIER_NOT_ALLOWED, "is not allowed here"),
            _ => continue,
        };
        db.error(code, modifier.span, format!("`{}` {problem}", db.sources.snippet(modifier.span)));
    }
}

/// What a parameter must repeat of the variable that it is given.
pub(crate) const MEMORY_QUALIFIERS: [ModifierKind; 4] =
    [ModifierKind::ReadOnly, ModifierKind::WriteOnly, ModifierKind::Coherent, ModifierKind::Volatile];

pub(super) fn check_memory_qualifiers(db: &mut Program, parameter: &ast::Decl, ty: Ty) {
    let is_qualifier = |modifier: &&ast::Modifier| {
        matches!(modifier.kind, ModifierKind::ReadOnly | ModifierKind::WriteOnly | ModifierKind::Restrict)
    };
    if let Some(modifier) = parameter.modifiers.iter().find(is_qualifier)
        && !matches!(db.library_kind(ty), Some(crate::LibraryType::Texture))
        && ty != Ty::ERROR
    {
        let message = format!("only a texture parameter can be `{}`", db.sources.snippet(modifier.span));
        db.error(codes::MODIFIER_NOT_ALLOWED, modifier.span, message);
    }
}

fn is_bit_field(syntax: &ast::Decl) -> bool {
    syntax.semantics.iter().any(|semantic| matches!(semantic.kind, ast::SemanticKind::BitField(_)))
}

/// A modifier that is part of a type, rather than of a declaration.
pub(crate) fn check_type_modifier(db: &mut Program, modifier: ast::Modifier, mut ty: Ty) {
    while let TyKind::Array(element, _) = db.types.kind(ty) {
        ty = element;
    }
    let is_matrix = matches!(db.types.kind(ty), TyKind::Matrix(..)) || db.types.is_open(ty);
    let (code, message) = match modifier.kind {
        _ if ty == Ty::ERROR => return,
        ModifierKind::Dyn | ModifierKind::Some if !db.is_interface(ty) => {
            (codes::MODIFIER_NOT_ALLOWED, "only an interface can be `dyn` or `some`")
        }
        ModifierKind::RowMajor | ModifierKind::ColumnMajor if !is_matrix => {
            (codes::ORDER_OF_NON_MATRIX, "only a matrix has rows and columns to be ordered")
        }
        ModifierKind::Const => (codes::CONST_TYPE, "a type cannot be `const`; put that before the variable"),
        _ => return,
    };
    db.error(code, modifier.span, message);
}
