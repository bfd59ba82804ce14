//! From a name to its declaration, its type, or what implements it.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use slang_sema::editor::{Meaning, Mention, library_files};
use slang_sema::{DeclId, DeclKind, TyKind};

use super::references::Search;
use crate::analysis::{Analysis, Referent, library_folder};
use crate::text::{Place, Position};
use crate::workspace::Workspace;

/// The library's files are written out when one is first wanted.
fn locations(workspace: &Workspace, places: impl IntoIterator<Item = Place>) -> Value {
    let folder = library_folder();
    let locate = |place: Place| {
        if let Some((_, text)) = library_files().iter().find(|(name, _)| folder.join(name) == place.path)
            && !std::fs::read_to_string(&place.path).is_ok_and(|written| written == *text)
        {
            std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&place.path, text)).ok()?;
        }
        Some(workspace.location(&place))
    };
    places.into_iter().filter_map(locate).collect()
}

pub fn definition(workspace: &Workspace, analysis: &mut Analysis, path: &Path, position: Position) -> Option<Value> {
    let (span, referent) = analysis.referent_at(path, position)?;
    let mut places = Vec::from_iter(analysis.declaration(&referent));
    // A prototype leads on to its body, and a call of a type to its constructor.
    if let Referent::Mention(Mention { meaning: Meaning::Decl(decl), .. }) = referent {
        let further = [Some(analysis.program.definition(decl)), analysis.constructor_called_at(span)];
        let is_further = |&other: &DeclId| other != decl && !analysis.program.decls[other].is_library();
        places
            .splice(0..0, further.into_iter().flatten().filter(is_further).filter_map(|it| analysis.place_of_decl(it)));
    }
    Some(locations(workspace, places))
}

/// For a buffer or an array, the user's own type within it.
pub fn type_definition(
    workspace: &Workspace,
    analysis: &mut Analysis,
    path: &Path,
    position: Position,
) -> Option<Value> {
    let (_, Referent::Mention(mention)) = analysis.referent_at(path, position)? else { return None };
    let program = &mut analysis.program;
    let mut ty = match mention.meaning {
        Meaning::Decl(decl) if matches!(program.decls[decl].kind, DeclKind::Field | DeclKind::Variable) => {
            mention.ty.unwrap_or_else(|| program.declared_type(decl))
        }
        _ => mention.ty.or(mention.signature.map(|signature| signature.result))?,
    };
    let mut outermost = None;
    let decl = loop {
        let kind = program.types.kind(ty);
        if let TyKind::Named(decl, _) | TyKind::Param(decl) | TyKind::Associated(decl, _) = kind {
            if !program.decls[decl].is_library() {
                break decl;
            }
            outermost.get_or_insert(decl);
        }
        match program.types.parts(kind).first() {
            Some(&inner) => ty = inner,
            None => break outermost?,
        }
    };
    Some(locations(workspace, analysis.place_of_decl(decl)))
}

/// The types that conform to an interface, or the members that meet a requirement.
pub fn implementations(
    workspace: &Workspace,
    analysis: &mut Analysis,
    path: &Path,
    position: Position,
) -> Option<Value> {
    let (span, referent) = analysis.referent_at(path, position)?;
    let (name, wanted) = (analysis.spelling(span).to_owned(), analysis.declaration(&referent)?);
    // A type may conform through an interface of another name, so every file counts.
    let mut search = Search::of_files_with(workspace, &workspace.files, "", path);
    let mut places = BTreeSet::new();
    for analysis in &mut search.analyses {
        let named = analysis.program.decls.iter().filter(|(_, decl)| decl.name.as_str() == name).map(|(id, _)| id);
        for target in named.filter(|&it| analysis.place_of_decl(it).as_ref() == Some(&wanted)).collect::<Vec<_>>() {
            let is_interface = analysis.program.decls[target].kind == DeclKind::Interface;
            for id in analysis.program.decls.handles() {
                let program = &mut analysis.program;
                let implements = match &program.decls[id] {
                    decl if decl.is_library() => false,
                    decl if is_interface => decl.declares_bases() && program.adopts(id, target),
                    _ => program.implements(id, target) || (id != target && program.are_twins(target, id)),
                };
                places.extend(implements.then(|| analysis.place_of_decl(id)).flatten());
            }
        }
    }
    Some(locations(workspace, places))
}
