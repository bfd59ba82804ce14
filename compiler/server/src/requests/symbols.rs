//! Outlines. They need only the syntax.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};
use slang_base::{Diagnostics, SourceMap, Span};
use slang_syntax::ast::{self, DeclKind, ModifierKind};
use slang_syntax::{Kind, Token};

use crate::files::CheckerFiles;
use crate::text::{Place, Range, Text};
use crate::workspace::Workspace;

/// Editors ask again at each letter.
const WORKSPACE_SYMBOLS: usize = 500;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum Icon {
    Namespace = 3,
    Class = 5,
    Method = 6,
    Property = 7,
    Field = 8,
    Constructor = 9,
    Enum = 10,
    Interface = 11,
    Function = 12,
    Variable = 13,
    Constant = 14,
    EnumMember = 22,
    Struct = 23,
    TypeParameter = 26,
}

struct Symbol {
    name: String,
    icon: Icon,
    whole: Range,
    name_range: Range,
    members: Vec<Symbol>,
}

struct Outliner {
    text: Text,
    tokens: Vec<Token>,
    /// The offset of the file's first byte.
    start: u32,
}

fn outline(workspace: &Workspace, path: &Path) -> Option<Vec<Symbol>> {
    let options = slang_compiler::internal::checking_options(&workspace.options_of(path)[0]).preprocess;
    let (files, mut sources) = (CheckerFiles(workspace.files.clone()), SourceMap::default());
    let parsed = slang_syntax::parse_file(
        path,
        &options,
        &mut Default::default(),
        &files,
        &mut sources,
        &mut Diagnostics::default(),
    )?;
    let (text, start) = (sources.text(parsed.file), sources.start(parsed.file));
    let outliner = Outliner { text: Text::new(text.clone()), tokens: slang_syntax::tokens(text, start), start };
    Some(outliner.symbols(&parsed.decls, false))
}

impl Outliner {
    fn symbols(&self, decls: &[Rc<ast::Decl>], in_type: bool) -> Vec<Symbol> {
        decls.iter().filter_map(|decl| self.symbol(decl, in_type)).collect()
    }

    fn symbol(&self, decl: &ast::Decl, in_type: bool) -> Option<Symbol> {
        // One from a header is in the outline of that.
        let at = self.tokens.binary_search_by_key(&decl.span.lo, |token| token.span.lo).ok()?;
        let (icon, members): (_, &[_]) = match &decl.kind {
            DeclKind::Var(_) if decl.has(ModifierKind::Const) => (Icon::Constant, &[]),
            DeclKind::Var(_) => (if in_type { Icon::Field } else { Icon::Variable }, &[]),
            DeclKind::Func(_) => (if in_type { Icon::Method } else { Icon::Function }, &[]),
            DeclKind::Constructor(_) => (Icon::Constructor, &[]),
            DeclKind::Subscript { .. } | DeclKind::Property { .. } => (Icon::Property, &[]),
            DeclKind::Struct(body) | DeclKind::Class(body) => (Icon::Struct, &body.members),
            DeclKind::Extension { body, .. } => (Icon::Class, &body.members),
            DeclKind::Interface(body) => (Icon::Interface, &body.members),
            DeclKind::Enum(body) => (Icon::Enum, &body.members),
            DeclKind::EnumCase { .. } => (Icon::EnumMember, &[]),
            DeclKind::Namespace(members) => (Icon::Namespace, members),
            DeclKind::Buffer(_, members) => (Icon::Struct, members),
            DeclKind::TypeAlias(_) | DeclKind::AssociatedType { .. } | DeclKind::GlobalTypeParam { .. } => {
                (Icon::TypeParameter, &[])
            }
            _ => return None,
        };
        let name = match (&decl.kind, decl.name) {
            (DeclKind::Extension { target, .. }, _) => {
                format!("extension {}", self.spelling(target.span).unwrap_or_default())
            }
            (_, Some(name)) if !name.symbol.as_str().starts_with('$') => name.symbol.to_string(),
            _ => self.tokens[at].spelling().to_owned(),
        };
        Some(Symbol {
            name,
            icon,
            whole: self.range(self.extent(at, matches!(icon, Icon::EnumMember))),
            name_range: self.range(self.tokens[at].span),
            members: self.symbols(members, !matches!(icon, Icon::Namespace)),
        })
    }

    fn spelling(&self, span: Span) -> Option<&str> {
        self.text.text.get(span.lo.checked_sub(self.start)? as usize..(span.hi - self.start) as usize)
    }

    fn range(&self, span: Span) -> Range {
        self.text.range((span.lo - self.start) as usize..(span.hi - self.start) as usize)
    }

    /// The declaration whose name is the token at `name`: from the start of its line to its `;` or `}`.
    fn extent(&self, name: usize, ends_at_comma: bool) -> Span {
        let tokens = &self.tokens;
        let starts = |&index: &usize| {
            let follows = |kind| matches!(kind, Kind::Semicolon | Kind::LBrace | Kind::RBrace | Kind::Comma);
            tokens[index].has(Token::STARTS_LINE) || follows(tokens[index - 1].kind)
        };
        let first = (1..=name).rev().find(starts).unwrap_or(0);
        let (mut last, mut depth) = (name, 0);
        for (index, token) in tokens.iter().enumerate().skip(name + 1) {
            match token.kind {
                Kind::End => break,
                Kind::LBrace | Kind::LParen => depth += 1,
                Kind::RBrace | Kind::RParen if depth == 0 => break,
                Kind::Comma if depth == 0 && ends_at_comma => break,
                Kind::RBrace | Kind::RParen => depth -= 1,
                _ => {}
            }
            last = index;
            if depth == 0 && matches!(token.kind, Kind::Semicolon | Kind::RBrace) {
                break;
            }
        }
        tokens[first].span.to(tokens[last].span)
    }
}

fn to_json(symbol: &Symbol) -> Value {
    let Symbol { name, icon, whole, name_range, members } = symbol;
    let children: Vec<_> = members.iter().map(to_json).collect();
    json!({ "name": name, "kind": *icon as u8, "range": whole, "selectionRange": name_range, "children": children })
}

pub fn in_document(workspace: &Workspace, path: &Path) -> Option<Value> {
    Some(outline(workspace, path)?.iter().map(to_json).collect())
}

/// Those whose names have the letters of `query` in order, in any case. The shortest are the likeliest.
pub fn in_workspace(workspace: &Workspace, query: &str) -> Value {
    let query = query.to_lowercase();
    let matches = |name: &str| {
        let mut letters = name.chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut found = Vec::new();
    for path in &workspace.survey.files {
        let mut pending: Vec<_> =
            outline(workspace, path).into_iter().flatten().map(|it| (String::new(), it)).collect();
        while let Some((container, Symbol { name, icon, name_range, members, .. })) = pending.pop() {
            pending.extend(members.into_iter().map(|member| (name.clone(), member)));
            if matches(&name) {
                found.push((name.len(), name, Place { path: path.clone(), range: name_range }, icon as u8, container));
            }
        }
    }
    found.sort();
    let describe = |(_, name, place, kind, container): &(_, _, _, _, _)| json!({ "name": name, "kind": kind, "containerName": container, "location": workspace.location(place) });
    found.iter().take(WORKSPACE_SYMBOLS).map(describe).collect()
}
