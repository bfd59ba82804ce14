//! Where modifiers and attributes may stand, and what their arguments may be.

use crate::{AttributeArg, DeclId, DeclKind, Program, codes};
use slang_syntax::ast::{self, ModifierKind};

/// At most one modifier of each group may be written.
const EXCLUSIVE: [&[ModifierKind]; 4] = {
    use ModifierKind::*;
    [
        &[Public, Internal, Private],
        &[RowMajor, ColumnMajor],
        &[Out, InOut, Ref, ConstRef],
        &[NoInterpolation, NoPerspective, PerVertex],
    ]
};

impl Program {
    /// `id` is absent for a parameter or a local.
    pub(super) fn check_modifiers(&mut self, syntax: &ast::Decl, id: Option<DeclId>) {
        use ModifierKind::*;
        use Option::Some;
        let kind = id.map(|id| self.decls[id].kind);
        let is_data = matches!(kind, None | Some(DeclKind::Field | DeclKind::Variable));
        for (position, modifier) in syntax.modifiers.iter().enumerate() {
            let clashes = |earlier: &ast::Modifier| {
                earlier.kind == modifier.kind
                    || EXCLUSIVE.iter().any(|group| group.contains(&earlier.kind) && group.contains(&modifier.kind))
            };
            let is_allowed = match modifier.kind {
                Ref | ConstRef | InOut => kind.is_none(),
                In | Out | Uniform | GroupShared | NoInterpolation | NoPerspective | Centroid | Sample | Vertices
                | Indices | Primitives => is_data || matches!(kind, Some(DeclKind::Function)),
                Override => matches!(
                    kind,
                    Some(
                        DeclKind::Function
                            | DeclKind::Subscript
                            | DeclKind::Property
                            | DeclKind::Accessor(_)
                            | DeclKind::Constructor
                    )
                ),

                _ => true,
            };
            let text = self.sources.snippet(modifier.span).to_string();
            if syntax.modifiers[..position].iter().any(clashes) {
                self.error(
                    codes::DUPLICATE_MODIFIER,
                    modifier.span,
                    format!("`{text}` repeats or contradicts an earlier modifier"),
                );
            } else if !is_allowed {
                self.error(codes::MODIFIER_NOT_ALLOWED, modifier.span, format!("`{text}` is not allowed here"));
            }
        }
    }

    pub(super) fn check_attributes(&mut self, id: DeclId) {
        let syntax = self.decls[id].syntax.clone();
        for written in &syntax.attributes {
            if written.name.symbol.as_str() == "require" {
                self.check_capabilities(&written.args, written.span);
            }
        }
        for (position, written) in syntax.attributes.iter().enumerate() {
            let name = written.name.symbol.as_str();
            let is_repeated =
                syntax.attributes[..position].iter().any(|earlier| earlier.name.symbol == written.name.symbol);
            if (is_repeated && name.eq_ignore_ascii_case("numthreads"))
                || (name == "UnscopedEnum" && syntax.has(ModifierKind::EnumClass))
            {
                self.error(
                    codes::DUPLICATE_MODIFIER,
                    written.span,
                    format!("`[{name}]` repeats or contradicts something else on this declaration"),
                );
            }
        }
        let kind = self.decls[id].kind;
        let returns_nothing = kind == DeclKind::Function && self.signature(id).result == crate::Ty::VOID;
        for attribute in self.attributes(id, &syntax) {
            let int =
                |arg: &AttributeArg| if let AttributeArg::Int(value) = arg { self.types.as_int(*value) } else { None };
            let values: Vec<i64> = attribute.args.iter().filter_map(int).collect();
            let (code, problem) = match attribute.name.as_str().to_ascii_lowercase().as_str() {
                _ if attribute.user_defined => continue,
                "numthreads" if values.iter().any(|&count| count < 1) => {
                    (codes::INVALID_ATTRIBUTE, "needs sizes of at least 1")
                }
                "numthreads" | "shader" | "mutating" if self.decls[id].function_syntax().is_none() => {
                    (codes::MISPLACED_ATTRIBUTE, "belongs on a function")
                }
                "vk_offset" if kind != DeclKind::Field => (codes::MISPLACED_ATTRIBUTE, "belongs on a field"),
                "nodiscard" if returns_nothing => {
                    self.error(
                        codes::MISPLACED_ATTRIBUTE,
                        syntax.span,
                        "`[NoDiscard]` needs a function that returns something",
                    );
                    continue;
                }
                "com" if !matches!(attribute.args.first(), Some(AttributeArg::Text(guid)) if guid.as_str().bytes().filter(u8::is_ascii_hexdigit).count() == 32) => {
                    (codes::INVALID_COM, "needs a GUID")
                }
                "wavesize" if values.iter().any(|size| ![4, 8, 16, 32, 64, 128].contains(size)) => {
                    (codes::INVALID_ATTRIBUTE, "needs a power of two from 4 to 128")
                }
                "anyvaluesize" if values.iter().any(|&size| size > 0x7fff) => {
                    (codes::INVALID_ATTRIBUTE, "may be at most 32767")
                }
                "shader" if !matches!(attribute.args.first(), Some(AttributeArg::Text(stage)) if slang_base::Stage::from_name(stage.as_str()).is_some()) => {
                    (codes::UNKNOWN_STAGE, "needs the name of a stage, such as \"vertex\", \"fragment\" or \"compute\"")
                }
                _ => continue,
            };
            self.error(code, attribute.span, format!("`[{}]` {problem}", attribute.name));
        }
    }

    /// `[__AttributeUsage]` says what kind of declaration a user's attribute is for.
    pub(crate) fn check_attribute_target(&mut self, definition: DeclId, on: &ast::Decl, written: &ast::Attribute) {
        let usages = self.decls[definition]
            .syntax
            .attributes
            .iter()
            .filter(|usage| usage.name.symbol.as_str() == "__AttributeUsage");
        let fits = |usage: &ast::Attribute| match usage.args.first().map(|arg| &arg.kind) {
            Some(ast::ExprKind::Member(_, target)) => match target.symbol.as_str() {
                "Struct" => matches!(on.kind, ast::DeclKind::Struct(_)),
                "Function" => matches!(on.kind, ast::DeclKind::Func(_) | ast::DeclKind::Constructor(_)),
                _ => matches!(on.kind, ast::DeclKind::Var(_) | ast::DeclKind::Buffer(..)),
            },
            _ => true,
        };
        if !usages.clone().any(fits) {
            self.error(
                codes::MISPLACED_ATTRIBUTE,
                written.span,
                format!("`[{}]` is not meant for this kind of declaration", written.name.symbol),
            );
        }
    }
}
