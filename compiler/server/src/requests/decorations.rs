//! What an editor draws over the text: a colour for each name, and hints between them.

use std::path::Path;

use serde_json::{Value, json};
use slang_base::Span;
use slang_sema::DeclKind;
use slang_sema::editor::{Meaning, Mention};
use slang_syntax::{Kind, Token};

use crate::analysis::{Analysis, Referent};
use crate::settings::Settings;
use crate::text::{Position, Range};

const TOKEN_TYPES: [&str; 13] = [
    "type",
    "struct",
    "interface",
    "enum",
    "enumMember",
    "typeParameter",
    "namespace",
    "function",
    "method",
    "property",
    "variable",
    "parameter",
    "macro",
];
const TOKEN_MODIFIERS: [&str; 3] = ["declaration", "readonly", "defaultLibrary"];

pub fn legend() -> Value {
    json!({ "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS })
}

/// One of [`TOKEN_TYPES`], and whether each of [`TOKEN_MODIFIERS`] applies.
fn classify(analysis: &Analysis, span: Span, referent: &Referent) -> Option<(&'static str, [bool; 3])> {
    let mention = match referent {
        Referent::Mention(mention) => mention,
        Referent::Macro(definition) => return Some(("macro", [definition.name_span == span, false, false])),
        Referent::File(_) => return None,
    };
    Some(match mention.meaning {
        Meaning::Local(declared) => {
            let local = analysis.index().locals.get(&declared)?;
            (
                if local.parameter.is_some() { "parameter" } else { "variable" },
                [declared == span, !local.is_mutable, false],
            )
        }
        Meaning::BuiltinType => ("type", [false, false, true]),
        Meaning::BuiltinValue => return None,
        Meaning::Decl(id) => {
            let decl = &analysis.program.decls[id];
            let kind = match decl.kind {
                DeclKind::Struct => "struct",
                DeclKind::Interface => "interface",
                DeclKind::Enum => "enum",
                DeclKind::EnumCase => "enumMember",
                DeclKind::TypeParam | DeclKind::AssociatedType => "typeParameter",
                DeclKind::Namespace | DeclKind::Module => "namespace",
                DeclKind::Function if analysis.program.enclosing_type(id).is_some() => "method",
                DeclKind::Function => "function",
                DeclKind::Field | DeclKind::Property => "property",
                DeclKind::Variable | DeclKind::ValueParam => "variable",
                DeclKind::Alias => "type",
                _ => return None,
            };
            (kind, [decl.span == span, kind == "variable" && decl.is_const(), decl.is_library()])
        }
    })
}

pub fn semantic_tokens(analysis: &Analysis, path: &Path) -> Option<Value> {
    let file = analysis.file(path)?;
    let (mut data, mut previous) = (Vec::new(), Position::default());
    for (index, _) in analysis.tokens(file).iter().enumerate().filter(|(_, token)| token.is(Kind::Ident)) {
        let Some((span, referent)) = analysis.referent(file, index) else { continue };
        let Some(((kind, modifiers), Range { start, end })) =
            classify(analysis, span, &referent).zip(analysis.range(span))
        else {
            continue;
        };
        // A name may be continued on the next line, and a token may not.
        if start.line == end.line {
            let gap = start.character - if start.line == previous.line { previous.character } else { 0 };
            let kind = TOKEN_TYPES.iter().position(|known| *known == kind)? as u32;
            let bits = modifiers.iter().rev().fold(0, |bits, &applies| bits << 1 | u32::from(applies));
            data.extend([start.line - previous.line, gap, end.character - start.character, kind, bits]);
            previous = start;
        }
    }
    Some(json!({ "data": data }))
}

pub fn inlay_hints(settings: &Settings, analysis: &Analysis, path: &Path, wanted: Range) -> Option<Value> {
    let file = analysis.file(path)?;
    let tokens = analysis.tokens(file);
    let mut hints = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let Some(mention) = analysis.index().mentions.get(&token.span) else { continue };
        let is_deduced =
            index > 0 && ["let", "var"].contains(&tokens[index - 1].spelling()) && tokens[index + 1].is(Kind::Eq);
        if let Some(ty) =
            mention.ty.filter(|&ty| settings.hints_types && is_deduced && !analysis.program.types.has_error(ty))
        {
            hints.push((analysis.range(token.span)?.end, format!(": {}", analysis.program.show(ty)), 1));
        }
        for (argument, name) in
            parameter_names(mention, &tokens[index + 1..]).into_iter().filter(|_| settings.hints_parameters)
        {
            hints.push((analysis.range(argument)?.start, format!("{name}:"), 2));
        }
    }
    hints.retain(|(position, ..)| (wanted.start..=wanted.end).contains(position));
    hints.sort();
    let describe = |(position, label, kind)| json!({ "position": position, "label": label, "kind": kind, "paddingRight": kind == 2 });
    Some(hints.into_iter().map(describe).collect())
}

/// The start of each argument of a call, and its parameter, where that says something. `after` follows the callee.
fn parameter_names(callee: &Mention, after: &[Token]) -> Vec<(Span, &'static str)> {
    let Some(signature) = callee.signature.as_ref().filter(|_| after[0].is(Kind::LParen)) else { return Vec::new() };
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in after.iter().enumerate() {
        match token.kind {
            Kind::LParen | Kind::LBracket | Kind::LBrace => depth += 1,
            Kind::RParen | Kind::Comma if depth == 1 => {
                arguments.push(&after[std::mem::replace(&mut start, index + 1)..index]);
                if token.is(Kind::RParen) {
                    break;
                }
            }
            Kind::RParen | Kind::RBracket | Kind::RBrace => depth -= 1,
            Kind::Semicolon => return Vec::new(),
            _ => {}
        }
    }
    // Commas between generic arguments would put each name at the wrong place.
    let params = signature.explicit_params();
    if params.len() < 2 || arguments.len() > params.len() {
        return Vec::new();
    }
    let hint = |(argument, param): (&[Token], &slang_sema::Parameter)| {
        let name = param.name.as_str();
        (name.len() > 1 && !argument.last()?.spelling().eq_ignore_ascii_case(name)).then(|| (argument[0].span, name))
    };
    arguments.into_iter().zip(params).filter_map(hint).collect()
}
