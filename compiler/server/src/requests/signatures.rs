//! The ways to call what the cursor is within the arguments of.

use std::path::Path;

use serde_json::{Value, json};
use slang_sema::editor::{Call, Meaning};
use slang_syntax::{Kind, Token};

use super::{hover, markdown};
use crate::analysis::{Analysis, callee};
use crate::text::Position;

/// Each `(` that is open at the end of `tokens`, the innermost first, with the number of commas since.
fn open_parentheses(tokens: &[Token]) -> Vec<(usize, usize)> {
    let (mut open, mut depth, mut commas) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.kind {
            Kind::RParen | Kind::RBracket | Kind::RBrace => depth += 1,
            Kind::LParen | Kind::LBracket | Kind::LBrace if depth > 0 => depth -= 1,
            Kind::LParen => open.push((index, std::mem::take(&mut commas))),
            Kind::LBracket | Kind::LBrace => commas = 0,
            Kind::Comma if depth == 0 => commas += 1,
            Kind::Semicolon => break,
            _ => {}
        }
    }
    open
}

pub fn help(analysis: &mut Analysis, path: &Path, position: Position) -> Option<Value> {
    let file = analysis.file(path)?;
    let (offset, tokens) = (analysis.offset(file, position), analysis.tokens(file));
    let before = &tokens[..tokens.partition_point(|token| token.span.lo < offset)];
    let named = |(open, commas): (usize, usize)| Some((tokens[callee(&tokens[..open])?].span, commas));
    for (span, argument) in open_parentheses(before).into_iter().filter_map(named).collect::<Vec<_>>() {
        let calls = analysis.program.calls_at(span);
        if calls.is_empty() {
            continue;
        }
        let chosen = analysis.index().mentions.get(&span).filter(|it| it.signature.is_some()).map(|it| it.meaning);
        let chosen = chosen.or(analysis.constructor_called_at(span).map(Meaning::Decl));
        let has_room = |call: &Call| call.params.len() > argument;
        let active =
            calls.iter().position(|call| has_room(call) && chosen.is_some() && call.decl.map(Meaning::Decl) == chosen);
        let describe = |call: &Call| signature(analysis, analysis.spelling(span), call);
        return Some(json!({
            "signatures": calls.iter().map(describe).collect::<Vec<_>>(),
            "activeSignature": active.or(calls.iter().position(has_room)).unwrap_or(0),
            "activeParameter": argument,
        }));
    }
    None
}

fn signature(analysis: &Analysis, name: &str, call: &Call) -> Value {
    let mut label = format!("{}(", call.head);
    let mut parameters = Vec::new();
    for param in &call.params {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = label.encode_utf16().count();
        label += param;
        parameters.push(json!({ "label": [start, label.encode_utf16().count()] }));
    }
    let mut signature = json!({ "label": label + ")", "parameters": parameters });
    if let Some(comment) = call.decl.and_then(|decl| hover::comment(analysis, name, Meaning::Decl(decl))) {
        signature["documentation"] = markdown(&comment);
    }
    signature
}
