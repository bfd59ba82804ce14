//! Every use of a name in the workspace, and renaming them all.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_server::ErrorCode;
use serde_json::{Value, json};
use slang_base::{Severity, Span};
use slang_sema::editor::{Meaning, Mention};
use slang_syntax::Kind;

use super::Refusal;
use crate::analysis::{Analysis, Referent, library_folder};
use crate::files::Files;
use crate::text::{Place, Position, Text};
use crate::workspace::Workspace;

/// Some files, checked with each set of macros that they may be compiled with.
pub struct Search {
    /// One for each set of options, so that a module is read once for all that import it.
    pub analyses: Vec<Analysis>,
}

/// The uses of one name, sorted by what they mean.
#[derive(Default)]
struct Uses {
    by_declaration: BTreeMap<Place, BTreeSet<Place>>,
    /// Declarations that must keep one name, such as a requirement and what meets it.
    ties: Vec<(Place, Place)>,
}

impl Search {
    /// All that have `word` in them, and `origin`.
    pub fn of_files_with(workspace: &Workspace, files: &Files, word: &str, origin: &Path) -> Self {
        let has_word = |path: &&PathBuf| files.text(path).is_some_and(|text| text.contains(word));
        // A header of any name may have the word, and only the files that include it lead there.
        let has_header = |path: &&PathBuf| workspace.survey.headers_of(path).any(|header| has_word(&&header));
        let found = workspace.survey.files.iter().filter(|path| has_word(path) || has_header(path));
        Self::of(workspace, files, std::iter::once(origin).chain(found.map(PathBuf::as_path)))
    }

    fn of<'a>(workspace: &Workspace, files: &Files, paths: impl Iterator<Item = &'a Path>) -> Self {
        let mut analyses: Vec<Analysis> = Vec::new();
        for path in paths {
            let root = workspace.survey.root_of(path);
            for options in workspace.options_of(root) {
                let index = analyses.iter().position(|known| known.options == options).unwrap_or_else(|| {
                    analyses.push(Analysis::new(options, files.clone()));
                    analyses.len() - 1
                });
                analyses[index].add(root);
                if analyses[index].file(path).is_none() {
                    analyses[index].add(path);
                }
            }
        }
        for analysis in &mut analyses {
            let modules: Vec<_> = analysis.modules.iter().map(|(module, _)| *module).collect();
            analysis.program.view_together(&modules);
        }
        Self { analyses }
    }

    /// As much as can hold a use of `referent`.
    fn around(workspace: &Workspace, files: &Files, referent: &Referent, word: &str, origin: &Path) -> Self {
        match referent {
            Referent::Mention(Mention { meaning: Meaning::Local(_), .. }) => {
                Self::of(workspace, files, [origin].into_iter())
            }
            _ => Self::of_files_with(workspace, files, word, origin),
        }
    }

    fn uses(&mut self, name: &str) -> Uses {
        let mut uses = Uses::default();
        for analysis in &mut self.analyses {
            uses.add(analysis, name);
        }
        uses
    }

    fn error_count(&self) -> usize {
        let all = self.analyses.iter().flat_map(|analysis| &analysis.diagnostics);
        all.filter(|it| it.severity == Severity::Error || it.code == slang_base::codes::UNKNOWN_ATTRIBUTE).count()
    }
}

impl Uses {
    fn add(&mut self, analysis: &mut Analysis, name: &str) {
        for file in analysis.program.sources.files().filter(|&file| analysis.program.sources.text(file).contains(name))
        {
            let is_named = |token: &slang_syntax::Token| match token.kind {
                Kind::String => token.spelling().contains(name),
                _ => token.spelling() == name,
            };
            for (index, _) in analysis.tokens(file).iter().enumerate().filter(|(_, token)| is_named(token)) {
                let Some((span, referent)) = analysis.referent(file, index) else { continue };
                if let Some((declared, used)) = analysis.declaration(&referent).zip(analysis.place(span)) {
                    self.by_declaration.entry(declared).or_default().insert(used);
                }
            }
        }
        let decls = analysis.program.decls_named(name);
        for (&first, &second) in decls.iter().flat_map(|first| decls.iter().map(move |second| (first, second))) {
            if first != second
                && (analysis.program.are_twins(first, second) || analysis.program.implements(first, second))
            {
                self.ties.extend(analysis.place_of_decl(first).zip(analysis.place_of_decl(second)));
            }
        }
        // The branches of an `#if` may each define a macro.
        let macros = analysis.program.sources.trail.macros.iter().filter(|it| it.name.as_str() == name);
        let places: Vec<_> = macros.filter_map(|it| analysis.place(it.name_span)).collect();
        self.ties.extend(
            places.windows(2).filter(|pair| pair[0].path == pair[1].path).map(|it| (it[0].clone(), it[1].clone())),
        );
    }

    /// The declarations that belong with the one that `used` means, and all their uses. A use that means one thing in
    /// one variant and another in another ties the two.
    fn like(&self, used: &Place) -> (BTreeSet<Place>, BTreeSet<Place>) {
        let (mut declarations, mut uses) = (BTreeSet::new(), BTreeSet::from([used.clone()]));
        loop {
            let count = declarations.len();
            for (declared, its_uses) in &self.by_declaration {
                if declarations.contains(declared) || !its_uses.is_disjoint(&uses) {
                    declarations.insert(declared.clone());
                    uses.extend(its_uses.iter().cloned());
                }
            }
            for (first, second) in &self.ties {
                if declarations.contains(first) || declarations.contains(second) {
                    declarations.extend([first.clone(), second.clone()]);
                    uses.extend([first.clone(), second.clone()]);
                }
            }
            if declarations.len() == count {
                return (declarations, uses);
            }
        }
    }
}

/// The name under the cursor, with its span and what it means. For a path, its last name.
fn word(analysis: &Analysis, path: &Path, position: Position) -> Option<(Span, Referent, String)> {
    let (span, referent) = analysis.referent_at(path, position)?;
    let name = match &referent {
        Referent::File(_) => analysis.spelling(span).trim_matches('"').trim_end_matches(".slang").rsplit('/').next()?,
        _ => analysis.spelling(span),
    };
    let name = if analysis.spelling(span).starts_with('"') { name } else { name.rsplit('.').next()? };
    Some((span, referent, name.to_owned()))
}

pub fn references(
    workspace: &Workspace,
    analysis: &Analysis,
    path: &Path,
    position: Position,
    with_declaration: bool,
) -> Option<Value> {
    let (span, referent, name) = word(analysis, path, position)?;
    analysis.declaration(&referent)?;
    let uses = Search::around(workspace, &workspace.files, &referent, &name, path).uses(&name);
    let (declarations, mut places) = uses.like(&analysis.place(span)?);
    if with_declaration {
        places.extend(declarations.into_iter().filter(|place| !place.path.starts_with(library_folder())));
        places.extend(
            analysis.constructor_called_at(span).and_then(|it| analysis.place(analysis.program.decls[it].span)),
        );
    } else {
        places.retain(|place| !declarations.contains(place));
    }
    Some(places.iter().map(|place| workspace.location(place)).collect())
}

pub fn highlights(analysis: &mut Analysis, path: &Path, position: Position) -> Option<Value> {
    let (span, _, name) = word(analysis, path, position)?;
    let mut uses = Uses::default();
    uses.add(analysis, &name);
    let (_, places) = uses.like(&analysis.place(span)?);
    Some(places.iter().filter(|place| place.path == path).map(|place| json!({ "range": place.range })).collect())
}

fn refuse<T>(message: String) -> Result<T, Refusal> {
    Err(Refusal(ErrorCode::RequestFailed, message))
}

pub fn prepare_rename(analysis: &Analysis, path: &Path, position: Position) -> Result<Option<Value>, Refusal> {
    let Some((span, referent, name)) = word(analysis, path, position) else { return Ok(None) };
    match analysis.declaration(&referent) {
        _ if matches!(referent, Referent::File(_)) => refuse("a module is named after its file: rename that".into()),
        Some(place) if !place.path.starts_with(library_folder()) => Ok(Some(json!(analysis.range(span)))),
        _ => refuse(format!("`{name}` is not declared in a file of yours")),
    }
}

pub fn rename(
    workspace: &Workspace,
    analysis: &Analysis,
    path: &Path,
    position: Position,
    new_name: &str,
) -> Result<Option<Value>, Refusal> {
    let found = prepare_rename(analysis, path, position)?.and_then(|_| word(analysis, path, position));
    let Some((Some(origin), referent, name)) =
        found.map(|(span, referent, name)| (analysis.place(span), referent, name))
    else {
        return Ok(None);
    };
    if !matches!(&slang_syntax::tokens(new_name, 1)[..], [word, _] if word.is(Kind::Ident) && word.spelling() == new_name)
    {
        return refuse(format!("`{new_name}` is not a name"));
    }
    let mut before = Search::around(workspace, &workspace.files, &referent, &name, path);
    let (_, places) = before.uses(&name).like(&origin);
    let is_own = |place: &Place| place.path == path || workspace.roots.iter().any(|root| place.path.starts_with(root));
    if let Some(outside) = places.iter().find(|place| !is_own(place) && !workspace.roots.is_empty()) {
        return refuse(format!("`{name}` is also in `{}`, which is outside the workspace", outside.path.display()));
    }
    let mut edits = BTreeMap::<&Path, Vec<_>>::new();
    places.iter().for_each(|place| edits.entry(&place.path).or_default().push(place.range));

    // The new name may hide another or be hidden, which only checking the result shows.
    let mut files = workspace.files.clone();
    for (path, ranges) in &edits {
        let text = Text::new(files.text(path).unwrap_or_default());
        files.set(path, Some(text.edited(ranges.iter().map(|&range| (range, new_name))).into()));
    }
    let checked = before.analyses.iter().flat_map(|analysis| &analysis.modules).map(|(_, path)| path.as_path());
    let mut after = Search::of(workspace, &files, checked);
    let mut first = places.first().cloned().unwrap_or(origin);
    first.range.end.character = first.range.start.character + new_name.encode_utf16().count() as u32;
    if after.error_count() > before.error_count() || after.uses(new_name).like(&first).1.len() != places.len() {
        return refuse(format!("the name `{new_name}` would change what the code means"));
    }
    let changes = edits.iter().map(|(path, ranges)| {
        (workspace.uri(path), ranges.iter().map(|range| json!({ "range": range, "newText": new_name })).collect())
    });
    Ok(Some(json!({ "changes": changes.collect::<serde_json::Map<_, _>>() })))
}
