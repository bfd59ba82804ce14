//! The preprocessor and parser, on files held in memory.

use std::io;
use std::path::Path;

use slang_base::{Diagnostics, Severity, SourceMap, Symbol};
use slang_compiler_syntax::ast::{DeclKind, Expr, ExprKind, StmtKind};
use slang_compiler_syntax::{FileSystem, PreprocessOptions, Surroundings, parse_body, parse_file, preprocess_to_text};

struct TwoGenerics;

impl Surroundings for TwoGenerics {
    fn has_generic(&self, name: Symbol) -> bool {
        matches!(name.as_str(), "vec" | "min")
    }

    fn is_type(&mut self, _: Symbol, _: &[Symbol]) -> bool {
        false
    }
}

/// The first is the one to read.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl FileSystem for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.0.iter().find(|(name, _)| Path::new(name) == self.canonical(path));
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The code and line of each error.
fn errors(diagnostics: &Diagnostics, sources: &SourceMap) -> Vec<(u32, u32)> {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.map(|error| (error.code.number(), sources.locate(error.span).map_or(0, |place| place.line))).collect()
}

fn preprocess(files: &[(&str, &str)]) -> Result<String, Vec<(u32, u32)>> {
    let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
    let text = preprocess_to_text(
        files[0].0.as_ref(),
        &PreprocessOptions::default(),
        &Files(files),
        &mut sources,
        &mut diagnostics,
    );
    match text.filter(|_| !diagnostics.has_errors()) {
        Some(text) => Ok(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        None => Err(errors(&diagnostics, &sources)),
    }
}

/// The statements of all functions, in which only `vec` and `min` are generic, and the errors.
fn parse(text: &str) -> (Vec<StmtKind>, Vec<(u32, u32)>) {
    let (mut sources, mut diagnostics, mut found) = (SourceMap::default(), Diagnostics::default(), Vec::new());
    let file = parse_file(
        "a".as_ref(),
        &PreprocessOptions::default(),
        &mut Default::default(),
        &Files(&[("a", text)]),
        &mut sources,
        &mut diagnostics,
    );
    for decl in file.unwrap().decls {
        if let DeclKind::Func(function) = &decl.kind
            && let Some(body) = &function.body
            && let StmtKind::Block { stmts, .. } = parse_body(body, &[], &mut TwoGenerics, &mut diagnostics).kind
        {
            found.extend(stmts.into_iter().map(|stmt| stmt.kind));
        }
    }
    (found, errors(&diagnostics, &sources))
}

fn show(expr: &Expr) -> String {
    let list = |items: &[Expr]| items.iter().map(show).collect::<Vec<_>>().join(", ");
    match &expr.kind {
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Int { value, .. } => value.to_string(),
        ExprKind::Float { value, .. } => format!("{value:?}"),
        ExprKind::Member(base, name) => format!("{}.{}", show(base), name.symbol),
        ExprKind::Call(callee, args) => format!("{}({})", show(callee), list(args)),
        ExprKind::Generic(base, args) => format!("{}[{}]", show(base), list(args)),
        ExprKind::Unary(op, operand) => format!("({}{})", op.spelling(), show(operand)),
        ExprKind::Binary(op, left, right) => format!("({} {} {})", show(left), op.spelling(), show(right)),
        ExprKind::Assign(op, left, right) => {
            format!("({} {}= {})", show(left), op.map_or("", |op| op.spelling()), show(right))
        }
        ExprKind::Cast { ty, value } => format!("({} as {})", show(value), show(ty)),
        other => format!("{other:?}"),
    }
}

#[test]
fn macros_follow_the_rules_of_c() {
    let cases = [
        ("#define A B\n#define B A\nA B", "A B"),
        ("#define F(x) x + F(x)\nF(F(1))", "1 + F ( 1 ) + F ( 1 + F ( 1 ) )"),
        ("#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define N 1\nJ(x, N) K(x, N) J(, y)", "xN x1 y"),
        ("#define S(x) #x\nS(a  \"b\")", r#""a \"b\"""#),
        ("#define V(first, ...) [__VA_ARGS__]\nV(1) V(1, (2, 3), 4)", "[ ] [ ( 2 , 3 ) , 4 ]"),
        ("#define F() 1\n#define G F\nG() F", "1 F"),
        ("#define L __LINE__\n#line 40\nL lo\\\nng", "40 long"),
        ("#if 0 && 1 / 0 || (3 >> 1 == 1 && !defined X)\nyes\n#elif 1\nno\n#else\n' no\n#endif", "yes"),
    ];
    for (source, expected) in cases {
        assert_eq!(preprocess(&[("a", source)]).as_deref(), Ok(expected), "{source}");
    }
}

#[test]
fn includes_are_relative_and_can_be_read_once() {
    let files = [
        ("a", "#include \"d\\once\"\n#include \"d/../d/once\"\n#include \"d/twice\""),
        ("d/once", "#pragma once\n1\n#include \"twice\""),
        ("d/twice", "2"),
    ];
    assert_eq!(preprocess(&files).as_deref(), Ok("1 2 2"));
    assert_eq!(preprocess(&[("a", "#include \"b\""), ("b", "\n#include \"a\"")]), Err(vec![(15302, 2)]));
    assert_eq!(preprocess(&[("a", "#include \"b\"\n#if 1")]), Err(vec![(15300, 1), (15000, 2)]));
}

#[test]
fn runaway_input_meets_a_limit() {
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_eq!(preprocess(&[("a", &(doubling + "M39"))]), Err(vec![(39997, 40)]));
    let nested = || {
        ["(", "-", "{", "vec<"].map(|opener| {
            parse(&format!(
                "void f() {{ x = {}{} }}",
                format!("{opener} ").repeat(5000),
                if opener == "{" { "}".repeat(5000) } else { String::new() }
            ))
            .1
        })
    };
    let thread = std::thread::Builder::new().stack_size(slang_base::limits::STACK_BYTES).spawn(nested);
    assert_eq!(thread.unwrap().join().unwrap(), [[(39997, 1)]; 4]);
}

#[test]
fn ambiguous_expressions_are_read_as_meant() {
    let cases = [
        ("a < b > (c)", "((a < b) > c)"),
        ("vec<b, vec<c>>(d)", "vec[b, vec[c]](d)"),
        ("a.min < 0 || a.min > (b)", "((a.min < 0) || (a.min > b))"),
        ("a.min < b >> 2", "(a.min < (b >> 2))"),
        ("a >>= b >= c", "(a >>= (b >= c))"),
        ("(uint)-a * (N) - b", "((((-a) as uint) * N) - b)"),
        ("1.xx + 1.5f.x + 0x1.8p1 + 0b11 + 'a'", "((((1.xx + 1.5.x) + 3.0) + 3) + 97)"),
    ];
    for (source, expected) in cases {
        let (stmts, errors) = parse(&format!("void f() {{ return {source}; }}"));
        let [StmtKind::Return(Some(expr))] = &stmts[..] else { panic!("{source}: {errors:?}") };
        assert_eq!(show(expr), expected);
    }
}

#[test]
fn a_local_variable_hides_types_and_generics() {
    let (stmts, errors) = parse("void f() { a * b; int a, min; a * b; min < a > (b); sample = 1; out[0] = 1; }");
    let is_decl: Vec<_> = stmts.iter().map(|stmt| matches!(stmt, StmtKind::Decl(_))).collect();
    assert_eq!((is_decl, errors), (vec![true, true, false, false, false, false], vec![]));
    assert!(matches!(&stmts[3], StmtKind::Expr(Expr { kind: ExprKind::Binary(..), .. })));
}

#[test]
fn each_independent_error_is_reported_once() {
    let (_, errors) = parse(
        "int a = 3 ];\nstruct S { int 1; int b; }\nvoid f() {\nint c = (1 + ;\nc = 2\nc = 0x;\n}\nvoid g() { @ }",
    );
    assert_eq!(errors.iter().map(|error| error.1).collect::<Vec<_>>(), [1, 2, 4, 6, 8]);
}
