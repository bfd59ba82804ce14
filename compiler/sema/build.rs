//! Writes the index of the standard library, which `src/names/library.rs` reads.

#[path = "src/names/library_key.rs"]
mod library_key;

use library_key::{BUCKET_COUNT, NO_OWNER, Role, bucket};
use slang_base::lists::*;
use slang_base::{Diagnostics, Map, Severity, Symbol};
use slang_syntax::ast::{Decl, DeclKind, Expr, ExprKind};
use std::fmt::Write;
use std::path::Path;
use std::rc::Rc;

/// A role, the hash code of an owner's name, and a name.
type Key = (Role, u32, Symbol);

/// The library's top-level declarations, by name.
type Declared<'a> = Map<&'static str, &'a Decl>;

fn main() {
    println!("cargo::rerun-if-changed=stdlib");
    let out = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&out).join("index.rs"), render(Path::new("stdlib"))).unwrap();
}

fn render(folder: &Path) -> String {
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().mapped(|entry| entry.unwrap().path());
    files.retain(|path| path.extension().is_some_and(|extension| extension == "slang"));
    slang_base::sort(&mut files);
    let mut text = String::from("/// The name and text of each.\nstatic FILES: &[(&str, &str)] = &[\n");
    let mut ranges = String::new();
    let mut items: Vec<Vec<Rc<Decl>>> = Vec::new();
    for (number, path) in files.iter().enumerate() {
        let name = path.file_name().unwrap().display();
        writeln!(text, r#"    ("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib/{name}"))),"#)
            .unwrap();
        let (source, mut diagnostics) = (std::fs::read_to_string(path).unwrap(), Diagnostics::default());
        for (range, decls) in slang_syntax::library_items(&source, &mut diagnostics) {
            writeln!(ranges, "    ({number}, {}, {}),", range.start, range.end).unwrap();
            items.push(decls);
        }
        if let Some(error) = diagnostics.iter().find(|said| said.severity == Severity::Error) {
            panic!("{name}, at byte {}: {}", error.span.lo, error.message);
        }
    }
    let mut declared = Declared::default();
    for decl in items.iter().flat_mapped(|decls| decls) {
        if let Some(name) = decl.name {
            declared.insert(name.symbol.as_str(), decl);
        }
    }
    write!(text, "];\n\n/// A file, and a range of its bytes.\nstatic ITEMS: &[(u8, u32, u32)] = &[\n{ranges}];\n")
        .unwrap();
    let mut buckets = vec![Vec::new(); BUCKET_COUNT];
    for (item, decls) in items.iter().enumerate() {
        for key @ (role, owner, name) in decls.iter().flat_mapped(|decl| keys_of(decl, &declared)) {
            let entries: &mut Vec<(Key, usize)> = &mut buckets[bucket(role, owner, name.hash_code())];
            // Of a generic name it is only asked whether there is one.
            if !entries.iter().any(|known| known.0 == key && (known.1 == item || role == Role::Generic)) {
                entries.push((key, item));
            }
        }
    }
    text + &render_index(&buckets)
}

/// It has no pointers, which each process would have to relocate as it starts.
fn render_index(buckets: &[Vec<(Key, usize)>]) -> String {
    let (mut names, mut entries, mut starts) = (String::new(), String::new(), vec![0]);
    for bucket in buckets {
        for &((role, owner, name), item) in bucket {
            let start = names.len();
            names += name.as_str();
            writeln!(entries, "    Entry(Role::{role:?}, {owner}, {start}, {}, {item}),", names.len()).unwrap();
        }
        starts.push(starts[starts.len() - 1] + bucket.len());
    }
    format!(
        "static NAMES: &str = {names:?};\n\
         static ENTRIES: &[Entry] = &[\n{entries}];\n\
         /// Where each bucket starts among the entries.\nstatic BUCKETS: &[u16] = &{starts:?};\n"
    )
}

fn keys_of(decl: &Decl, declared: &Declared) -> Vec<Key> {
    let (owner, body) = match &decl.kind {
        DeclKind::Extension { target, body } => (extended_type(target, decl, declared), Some(body)),
        DeclKind::Interface(body) => (NO_OWNER, Some(body)),
        _ => (NO_OWNER, None),
    };
    let mut keys: Vec<Key> = decl.name.iter().mapped(|name| (Role::Global, NO_OWNER, name.symbol));
    add_generic_names(decl, &mut keys);
    for member in body.map_or(&[][..], |body| &body.members) {
        keys.push_all(member.name.map(|name| (Role::Member, owner, name.symbol)));
    }
    if let DeclKind::Extension { body, .. } = &decl.kind {
        let mut pending: Vec<&Expr> = body.bases.iter().into_vec();
        while let Some(base) = pending.pop() {
            keys.push((Role::Conformance, owner, Symbol::new(head_name(base))));
            if let Some(DeclKind::Interface(inherited)) = declared.get(head_name(base)).map(|decl| &decl.kind) {
                pending.push_all(&inherited.bases);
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
fn add_generic_names(decl: &Decl, keys: &mut Vec<Key>) {
    keys.push_all(
        decl.name.filter(|_| takes_generic_arguments(decl)).map(|name| (Role::Generic, NO_OWNER, name.symbol)),
    );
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
        _ => "",
    }
}

fn extended_type(target: &Expr, extension: &Decl, declared: &Declared) -> u32 {
    let name = head_name(target);
    match declared.get(name).map(|decl| &decl.kind) {
        _ if extension.generics.params.iter().any(|param| param.name.symbol.as_str() == name) => NO_OWNER,
        Some(DeclKind::TypeAlias(aliased)) => extended_type(aliased, extension, declared),
        Some(_) => Symbol::hash_code_of(name),
        None => NO_OWNER,
    }
}
