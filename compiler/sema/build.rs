//! Writes the index of the standard library, whose keys `src/names/library.rs` describes.

use slang_base::Diagnostics;
use slang_syntax::ast::{Decl, DeclKind, Expr, ExprKind};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::rc::Rc;

/// The library's top-level declarations, by name.
type Declared<'a> = BTreeMap<&'static str, &'a Decl>;

fn main() {
    println!("cargo::rerun-if-changed=stdlib");
    let out = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&out).join("index.rs"), render(Path::new("stdlib"))).unwrap();
}

fn render(folder: &Path) -> String {
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "slang"));
    files.sort();
    let mut text = String::from("/// The name and text of each.\nstatic FILES: &[(&str, &str)] = &[\n");
    let mut ranges = String::new();
    let mut items: Vec<Vec<Rc<Decl>>> = Vec::new();
    for (number, path) in files.iter().enumerate() {
        let name = path.file_name().unwrap().display();
        writeln!(text, r#"    ("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib/{name}"))),"#)
            .unwrap();
        let source: &'static str = std::fs::read_to_string(path).unwrap().leak();
        for range in slang_syntax::library_ranges(source) {
            writeln!(ranges, "    ({number}, {}, {}),", range.start, range.end).unwrap();
            let mut diagnostics = Diagnostics::default();
            items.push(slang_syntax::parse_library(&source[range.clone()], &mut diagnostics));
            assert!(diagnostics.is_empty(), "{}: {}\n{:?}", path.display(), &source[range], diagnostics.take());
        }
    }
    let declared: Declared =
        items.iter().flatten().filter_map(|decl| Some((decl.name?.symbol.as_str(), &**decl))).collect();
    let mut keys = BTreeSet::new();
    for (item, decls) in items.iter().enumerate() {
        for decl in decls {
            keys.extend(keys_of(decl, &declared).into_iter().map(|key| (key, item)));
        }
    }
    write!(text, "];\n\n/// A file, and a range of its bytes.\nstatic ITEMS: &[(u8, u32, u32)] = &[\n{ranges}];\n\n")
        .unwrap();
    text += "static INDEX: &[(&str, u16)] = &[\n";
    let mut keys: Vec<_> = keys.into_iter().collect();
    keys.dedup_by(|next, kept| next.0 == kept.0 && next.0.starts_with('?'));
    for (key, item) in keys {
        writeln!(text, "    ({key:?}, {item}),").unwrap();
    }
    text + "];\n"
}

fn keys_of(decl: &Decl, declared: &Declared) -> Vec<String> {
    let name = |decl: &Decl| decl.name.map_or("", |name| name.symbol.as_str());
    let (head, body) = match &decl.kind {
        DeclKind::Extension { target, body } => (Some(target_head(target, decl, declared)), Some(body)),
        DeclKind::Interface(body) => (Some("*"), Some(body)),
        DeclKind::Struct(body) | DeclKind::Enum(body) => (None, Some(body)),
        _ => (None, None),
    };
    let members = body.map_or(&[][..], |body| &body.members);
    let mut keys: Vec<String> = decl.name.iter().map(|name| name.symbol.to_string()).collect();
    add_generic_names(decl, &mut keys);
    if let Some(head) = head {
        keys.extend(members.iter().map(|member| format!("{head}.{}", name(member))));
    }
    if let (Some(head), DeclKind::Extension { body, .. }) = (head, &decl.kind) {
        let mut pending: Vec<&Expr> = body.bases.iter().collect();
        while let Some(base) = pending.pop() {
            keys.push(format!("{head}:{}", head_name(base)));
            if let Some(DeclKind::Interface(inherited)) = declared.get(head_name(base)).map(|decl| &decl.kind) {
                pending.extend(&inherited.bases);
            }
        }
    }
    keys
}

/// A function on elements may be told the shape, as in `asfloat<3>(bits)`.
fn takes_generic_arguments(decl: &Decl) -> bool {
    !decl.generics.params.is_empty() || decl.attribute("__elementwise").is_some()
}

/// The parser must know these, at any depth, to tell a list of arguments from a comparison.
fn add_generic_names(decl: &Decl, keys: &mut Vec<String>) {
    keys.extend(decl.name.filter(|_| takes_generic_arguments(decl)).map(|name| format!("?{}", name.symbol)));
    let members = match &decl.kind {
        DeclKind::Extension { body, .. } | DeclKind::Interface(body) | DeclKind::Struct(body) => &body.members[..],
        DeclKind::Namespace(members) => members,
        _ => &[],
    };
    members.iter().for_each(|member| add_generic_names(member, keys));
}

fn head_name(ty: &Expr) -> &'static str {
    match &ty.kind {
        ExprKind::Name(name) => name.as_str(),
        ExprKind::Generic(base, _) => head_name(base),
        ExprKind::Index(..) => "Array",
        _ => "*",
    }
}

fn target_head(target: &Expr, extension: &Decl, declared: &Declared) -> &'static str {
    let name = head_name(target);
    match declared.get(name).map(|decl| &decl.kind) {
        _ if extension.generics.params.iter().any(|param| param.name.symbol.as_str() == name) => "*",
        Some(DeclKind::TypeAlias(aliased)) => target_head(aliased, extension, declared),
        Some(_) => name,
        None => "*",
    }
}
