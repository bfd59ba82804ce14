//! What depends on the checker's options, or on where files are.

use std::io;
use std::path::Path;

use slang_compiler_sema::{ExprKind, ModuleId, Options, Program, walk_expressions};
use slang_syntax::FileSystem;
use slang_syntax::ast::BinaryOp;

struct Files(&'static [(&'static str, &'static str)]);

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| Path::new(file.0) == path);
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.into())
    }
}

/// Loads the first of the files.
fn load(options: Options, files: &'static [(&str, &str)]) -> (Program, ModuleId) {
    let mut program = Program::new(options, Box::new(Files(files)));
    let module = program.load(Path::new(files[0].0)).unwrap();
    (program, module)
}

#[test]
fn without_short_circuits_logical_operators_are_bitwise() {
    let operators = |disable_short_circuit| {
        let files = &[("main.slang", "bool test(bool a, bool b, int c) { return a && b || c; }")];
        let (mut program, module) = load(Options { disable_short_circuit, ..Options::default() }, files);
        let body = program.body(program.module_members(module)[0]).unwrap();
        let mut found = Vec::new();
        walk_expressions(&body.statements, &mut |expr| {
            if let ExprKind::Binary(op, ..) = expr.kind {
                found.push(op);
            }
        });
        found
    };
    assert_eq!(operators(false), [BinaryOp::Or, BinaryOp::And]);
    assert_eq!(operators(true), [BinaryOp::BitOr, BinaryOp::BitAnd]);
}

#[test]
fn a_module_that_is_already_imported_is_found_from_another_folder() {
    const NOISE: (&str, &str) = ("noise.slang", "float noise() { return 4; }");
    const WATER: (&str, &str) = ("effects/water.slang", "import noise; float wave() { return noise(); }");
    let (program, module) =
        load(Options::default(), &[("main.slang", "import noise; import effects.water;"), NOISE, WATER]);
    assert!(!program.has_errors(module));
    let (program, module) = load(Options::default(), &[("main.slang", "import effects.water;"), NOISE, WATER]);
    assert!(program.has_errors(module));
}
