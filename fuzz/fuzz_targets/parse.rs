//! The parser must not panic or hang, on declarations or on function bodies.
#![no_main]

mod one_file;

use slang_base::Symbol;
use slang_syntax::ast::{DeclKind, Func};

struct ByLength;

impl slang_syntax::Surroundings for ByLength {
    fn has_generic(&self, name: Symbol) -> bool {
        name.as_str().len().is_multiple_of(2)
    }

    fn is_type(&mut self, first: Symbol, _: &[Symbol]) -> bool {
        first.as_str().len().is_multiple_of(3)
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| one_file::on_large_stack(|| {
    let (mut sources, mut diagnostics) = Default::default();
    let files = one_file::OneFile(input);
    let file =
        slang_syntax::parse_file("input.slang".as_ref(), &Default::default(), &mut Default::default(), &files, &mut sources, &mut diagnostics);
    for decl in file.iter().flat_map(|file| &file.decls) {
        if let DeclKind::Func(Func { body: Some(body), .. }) = &decl.kind {
            slang_syntax::parse_body(body, &[], &mut ByLength, &mut diagnostics);
        }
    }
}));
