//! The preprocessor must not panic or hang.
#![no_main]

mod one_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| one_file::on_large_stack(|| {
    let (mut sources, mut diagnostics) = Default::default();
    let files = one_file::OneFile(input);
    slang_syntax::preprocess_to_text(
        "input.slang".as_ref(),
        &Default::default(),
        &files,
        &mut sources,
        &mut diagnostics,
    );
}));
