//! What may stand at the cursor. The checker is given the text with a name of its own there, and says what it expected.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use slang_sema::editor::{CURSOR, Meaning, Offer};
use slang_sema::{AttributeKind, DeclKind};
use slang_syntax::{Kind, Token};

use super::{hover, markdown};
use crate::analysis::Analysis;
use crate::documentation;
use crate::text::{Position, Text};
use crate::workspace::Workspace;

const DIRECTIVES: [&str; 14] = [
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "error", "warning",
    "line", "language",
];

/// In a line that has one of these, a `:` is seldom followed by a semantic.
const BEFORE_OTHER_COLONS: [&str; 11] =
    ["?", "case", "default", "struct", "interface", "enum", "extension", "where", "let", "var", "associatedtype"];

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
enum Icon {
    Method = 2,
    Function = 3,
    Field = 5,
    Variable = 6,
    Interface = 8,
    Module = 9,
    Property = 10,
    Enum = 13,
    Keyword = 14,
    EnumMember = 20,
    Constant = 21,
    Struct = 22,
    TypeParameter = 25,
}

/// Items are sorted by `rank`, and then by name.
fn item(label: &str, icon: Icon, rank: u8, detail: Option<&str>, documentation: Option<&str>) -> Value {
    let mut item = json!({ "label": label, "kind": icon as u8, "sortText": format!("{rank}{label}") });
    if let Some(detail) = detail {
        item["detail"] = detail.into();
    }
    if let Some(documentation) = documentation {
        item["documentation"] = markdown(documentation);
    }
    item
}

/// `trigger` is the character whose typing made the editor ask.
pub fn complete(workspace: &Workspace, path: &Path, position: Position, trigger: Option<&str>) -> Option<Value> {
    let text = Text::new(workspace.files.text(path)?);
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let (before, after) = text.text.split_at(text.offset(position));
    let (before, typed) = before.split_at(before.trim_end_matches(is_in_name).len());
    let marked = format!("{before}{CURSOR}{}", after.trim_start_matches(is_in_name));
    let tokens = slang_syntax::tokens(&marked, 0);
    // In a comment, a string or a number, the mark is no token of its own.
    let at = tokens.iter().position(|token| token.span.lo as usize == before.len() && token.spelling() == CURSOR)?;
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let line = &tokens[tokens[..=at].iter().rposition(|token| token.has(Token::STARTS_LINE))?..at];
    let words: Vec<_> =
        line.iter().map(Token::spelling).filter(|word| !["__exported", "public"].contains(word)).collect();
    let items = match words[..] {
        ["#"] => DIRECTIVES.map(|name| item(name, Icon::Keyword, 0, None, None)).into(),
        ["import" | "__include" | "implementing", ref typed @ ..] if !typed.contains(&";") => {
            modules(workspace, path, typed)
        }
        _ if let Some(scope) = attribute_scope(&tokens[..at]) => attributes(scope),
        [.., "["] if trigger.is_some() => return None,
        [.., ":"] if trigger.is_some() && words.iter().any(|word| BEFORE_OTHER_COLONS.contains(word)) => return None,
        [.., ":"] if trigger.is_some() => semantics(),
        _ => {
            let mut files = workspace.files.clone();
            files.set(path, Some(marked.into()));
            let is_member = at > 0 && matches!(tokens[at - 1].kind, Kind::Dot | Kind::Scope | Kind::Arrow);
            let mut items = names(&mut workspace.analyze(path, &files), is_member);
            items.extend(words.ends_with(&[":"]).then(semantics).into_iter().flatten());
            items
        }
    };
    Some(items.into())
}

/// `Some("")` just after the `[` of an attribute, and `Some("vk")` after `[vk::`.
fn attribute_scope(before: &[Token]) -> Option<&'static str> {
    let (scope, mut outside) = match before {
        [outside @ .., bracket, scope, colons] if colons.is(Kind::Scope) && bracket.is(Kind::LBracket) => {
            (scope.spelling(), outside)
        }
        [outside @ .., bracket] if bracket.is(Kind::LBracket) => ("", outside),
        _ => return None,
    };
    // `a[i][` is an index, but `[a] [` and `[[` are attributes.
    loop {
        outside = match outside {
            [rest @ .., last] if last.is(Kind::LBracket) => rest,
            [.., last] if last.is(Kind::RBracket) => {
                &outside[..outside.iter().rposition(|it| it.is(Kind::LBracket))?]
            }
            [.., last] if matches!(last.kind, Kind::Ident | Kind::RParen | Kind::Gt) => {
                return before[outside.len()].has(Token::STARTS_LINE).then_some(scope);
            }
            _ => return Some(scope),
        };
    }
}

fn attributes(scope: &str) -> Vec<Value> {
    let offer = |name: String| {
        let label = if scope.is_empty() { &name } else { name.strip_prefix(scope)?.strip_prefix("::")? };
        let documentation = documentation::of_attribute(&name);
        Some(item(label, Icon::Property, u8::from(documentation.is_none()), None, documentation))
    };
    let spellings = AttributeKind::SPELLINGS.iter().filter(|spelling| !spelling.starts_with("__"));
    spellings.map(|spelling| AttributeKind::as_written(spelling)).filter_map(offer).collect()
}

fn semantics() -> Vec<Value> {
    documentation::semantics().map(|(name, text)| item(name, Icon::Constant, 2, None, Some(text))).collect()
}

/// The modules and folders that may follow the names in `typed`.
fn modules(workspace: &Workspace, path: &Path, typed: &[&str]) -> Vec<Value> {
    let options = workspace.options_of(path).swap_remove(0);
    let within: std::path::PathBuf = typed.iter().filter(|&&word| word != ".").collect();
    let mut names = BTreeSet::new();
    for folder in options.include_dirs.iter().map(AsRef::as_ref).chain(path.parent()) {
        let folder = slang_compiler::FileSystem::canonical(&workspace.files, &folder.join(&within));
        let modules = workspace
            .survey
            .files
            .iter()
            .filter(|file| *file != path && file.extension().is_some_and(|it| it == "slang"));
        let first_names = modules.filter_map(|file| file.strip_prefix(&folder).ok()?.iter().next()?.to_str());
        names.extend(first_names.map(|name| name.trim_end_matches(".slang").replace('-', "_")));
    }
    names.iter().map(|name| item(name, Icon::Module, 0, None, None)).collect()
}

fn names(analysis: &mut Analysis, is_member: bool) -> Vec<Value> {
    if analysis.index().offers.is_none() && !is_member {
        let is_declared = |span: &slang_base::Span| analysis.spelling(*span) == CURSOR;
        // Nothing is offered for a name that is being made up.
        match analysis.modules.first().filter(|_| !analysis.index().mentions.keys().any(is_declared)) {
            Some(&(module, _)) => analysis.program.offer_module_scope(module),
            None => return Vec::new(),
        }
    }
    let mut items: Vec<_> = analysis.index().offers.iter().flatten().map(|offer| offered(analysis, offer)).collect();
    if !is_member {
        let macros = analysis.program.sources.trail.macros.iter().map(|it| it.name.as_str()).collect::<BTreeSet<_>>();
        let is_public = |name: &&str| !name.starts_with("__") || ["__init", "__subscript", "__include"].contains(name);
        items.extend(macros.into_iter().filter(is_public).map(|name| item(name, Icon::Constant, 1, None, None)));
        items.extend(slang_syntax::keywords().filter(is_public).map(|word| item(word, Icon::Keyword, 2, None, None)));
    }
    items
}

fn offered(analysis: &Analysis, offer: &Offer) -> Value {
    let program = &analysis.program;
    let mut detail = offer.detail.clone();
    let (icon, rank) = match offer.meaning {
        Meaning::Local(span) => {
            detail = analysis.index().locals.get(&span).map(|local| program.show(local.ty));
            (Icon::Variable, 0)
        }
        Meaning::BuiltinValue => (Icon::Field, 0),
        Meaning::BuiltinType => (Icon::Struct, 2),
        Meaning::Decl(id) => {
            let decl = &program.decls[id];
            let icon = match decl.kind {
                DeclKind::Function if program.enclosing_type(id).is_some() => Icon::Method,
                DeclKind::Function => Icon::Function,
                DeclKind::Field => Icon::Field,
                DeclKind::Property => Icon::Property,
                DeclKind::Variable if decl.is_const() => Icon::Constant,
                DeclKind::Variable | DeclKind::ValueParam => Icon::Variable,
                DeclKind::Interface => Icon::Interface,
                DeclKind::Enum => Icon::Enum,
                DeclKind::EnumCase => Icon::EnumMember,
                DeclKind::Namespace | DeclKind::Module => Icon::Module,
                DeclKind::TypeParam | DeclKind::AssociatedType => Icon::TypeParameter,
                _ => Icon::Struct,
            };
            (icon, if decl.is_library() { 3 } else { 1 })
        }
    };
    let name = offer.name.as_str();
    item(name, icon, rank, detail.as_deref(), hover::comment(analysis, name, offer.meaning).as_deref())
}
