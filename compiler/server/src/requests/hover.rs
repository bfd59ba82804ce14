//! What a name is, what its comment says, and where the host finds it.

use std::path::Path;

use serde_json::{Value, json};
use slang_base::FileId;
use slang_sema::editor::{Meaning, Mention};
use slang_syntax::Kind;

use super::{layout, markdown};
use crate::analysis::{Analysis, Referent};
use crate::documentation;
use crate::reports::Reports;
use crate::text::Position;
use crate::workspace::Workspace;

fn code(text: &str) -> String {
    format!("```slang\n{text}\n```")
}

pub fn hover(
    workspace: &Workspace,
    reports: &Reports,
    analysis: &mut Analysis,
    path: &Path,
    position: Position,
) -> Option<Value> {
    let file = analysis.file(path)?;
    let index = analysis.word_at(file, analysis.offset(file, position))?;
    let Some((span, referent)) = analysis.referent(file, index) else {
        let range = analysis.range(analysis.tokens(file)[index].span);
        return Some(json!({ "contents": markdown(&attribute_or_semantic(analysis, file, index)?), "range": range }));
    };
    let name = analysis.spelling(span).to_owned();
    let mut parts = Vec::new();
    match &referent {
        Referent::Mention(mention) => {
            parts.push(code(&analysis.program.describe(&name, mention)));
            parts.extend(comment(analysis, &name, mention.meaning));
            parts.extend(host_side(workspace, reports, analysis, &referent, mention));
        }
        Referent::Macro(definition) => {
            let given = analysis.options.defines.iter().rfind(|(given, _)| *given == name);
            let text = match given.filter(|_| definition.whole.is_none()) {
                Some((name, value)) => format!("{name} {value}"),
                None if definition.whole.is_none() => name,
                None => analysis.spelling(definition.whole).to_owned(),
            };
            parts.push(code(&format!("#define {text}")));
        }
        Referent::File(path) => parts.push(format!("`{}`", path.display())),
    }
    Some(json!({ "contents": markdown(&parts.join("\n\n")), "range": analysis.range(span) }))
}

pub fn comment(analysis: &Analysis, name: &str, meaning: Meaning) -> Option<String> {
    match meaning {
        Meaning::Decl(decl) => match &analysis.program.decls[decl] {
            decl if decl.is_library() => documentation::of_library(name).map(Into::into),
            decl => decl.syntax.doc.clone(),
        },
        Meaning::Local(span) => analysis.index().locals.get(&span)?.parameter.as_ref()?.syntax.as_ref()?.doc.clone(),
        Meaning::BuiltinType | Meaning::BuiltinValue => None,
    }
}

fn host_side(
    workspace: &Workspace,
    reports: &Reports,
    analysis: &Analysis,
    referent: &Referent,
    mention: &Mention,
) -> Option<String> {
    let subject = layout::Subject::of(analysis, mention.meaning)?;
    let declared = analysis.declaration(referent)?.path;
    let mut lines = Vec::new();
    for line in reports.reflections(&declared).flat_map(|reflection| subject.facts(reflection)) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if !lines.is_empty() && workspace.build_of(&declared).is_some() {
        lines.push(format!("In Rust: `{}`", subject.rust_name()));
    }
    (!lines.is_empty()).then(|| format!("---\n\n{}", lines.join("  \n")))
}

/// The checker looks these up in tables, and not as names.
fn attribute_or_semantic(analysis: &Analysis, file: FileId, index: usize) -> Option<String> {
    let tokens = analysis.tokens(file);
    let is = |index: Option<usize>, kind: Kind| index.and_then(|index| tokens.get(index)).is_some_and(|it| it.is(kind));
    // Either half of `vk::binding` stands for the whole.
    let first = if is(index.checked_sub(1), Kind::Scope) { index.checked_sub(2)? } else { index };
    let last = if is(Some(first + 1), Kind::Scope) { first + 2 } else { first };
    let name: String = tokens.get(first..=last)?.iter().map(|token| token.spelling()).collect();
    let (shown, text) = if is(first.checked_sub(1), Kind::LBracket) || is(first.checked_sub(1), Kind::Comma) {
        let is_known = slang_sema::AttributeKind::SPELLINGS.contains(&name.replace("::", "_").as_str());
        is_known.then(|| (format!("[{name}]"), documentation::of_attribute(&name)))?
    } else {
        let ends = [Kind::Semicolon, Kind::Comma, Kind::RParen, Kind::LBrace].iter().any(|&it| is(Some(last + 1), it));
        let is_own = ends && name.starts_with(char::is_uppercase) && !name.starts_with("SV_");
        let own = is_own.then_some("A semantic of the shader's own, which names a value that passes between stages.");
        let text = documentation::of_semantic(&name).or(own).filter(|_| is(first.checked_sub(1), Kind::Colon));
        (format!(": {name}"), Some(text?))
    };
    Some(format!("{}\n\n{}", code(&shown), text.unwrap_or_default()))
}
