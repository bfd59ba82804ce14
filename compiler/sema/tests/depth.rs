//! However deep or long a program is, checking it fits the stack: it is accepted, or refused by a named limit.
//!
//! These tests run unoptimised, as a build script does, where frames are at their largest.

use std::io;
use std::path::Path;

use slang_base::limits::{IMPORT_DEPTH, NESTING_DEPTH, OPERATOR_CHAIN};
use slang_base::{Severity, codes};
use slang_compiler_sema::{Options, Program};
use slang_syntax::FileSystem;

/// Less than the compiler has, since frames differ between processors and versions of Rust.
const STACK_BYTES: usize = 48 << 20;

/// With room for the function and the statement around it.
const DEEP: usize = NESTING_DEPTH as usize - 8;
const LONG: usize = OPERATOR_CHAIN as usize - 8;

#[derive(Debug, PartialEq)]
enum Outcome {
    Accepted,
    PastALimit,
}

/// The file `N.slang` has the text that the function gives for `N`.
struct Numbered<F>(F);

impl<F: Fn(usize) -> String> FileSystem for Numbered<F> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        Ok(self.0(number.ok_or(io::ErrorKind::NotFound)?).into_bytes())
    }
}

#[track_caller]
fn check_files(files: impl Fn(usize) -> String + Send + 'static) -> Outcome {
    let check = || {
        let mut program = Program::new(Options::default(), Box::new(Numbered(files)));
        program.load(Path::new("0.slang"));
        match program.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
            None => Outcome::Accepted,
            Some(error) if error.code == codes::LIMIT_EXCEEDED => Outcome::PastALimit,
            Some(error) => panic!("{}", error.message),
        }
    };
    // An overflow aborts, and then the thread's name is all that tells which input it was.
    let thread = std::thread::Builder::new().name(std::panic::Location::caller().to_string());
    thread.stack_size(STACK_BYTES).spawn(check).unwrap().join().unwrap()
}

#[track_caller]
fn accepts(source: String) {
    assert_eq!(check_files(move |_| source.clone()), Outcome::Accepted);
}

#[track_caller]
fn refuses(source: String) {
    assert_eq!(check_files(move |_| source.clone()), Outcome::PastALimit);
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

fn function(body: &str) -> String {
    format!("int same(int x) {{ return x; }} struct Box<T> {{ T held; }} void main(int x) {{ {body} }}")
}

/// One line for each number below `count`, in which `#` is that number and `@` the next.
fn lines(pattern: &str, count: usize) -> String {
    (0..count).map(|at| pattern.replace('#', &at.to_string()).replace('@', &(at + 1).to_string()) + "\n").collect()
}

#[test]
fn nesting_up_to_the_limit_is_accepted() {
    accepts(function(&format!("x = {};", nested("(1 + ", "x", ")", DEEP / 2))));
    accepts(function(&format!("x = {};", nested("same(", "x", ")", DEEP))));
    accepts(function(&format!("x = {};", nested("x > 0 ? 1 : ", "x", "", DEEP))));
    accepts(function(&format!("x = {};", nested("- ", "x", "", DEEP))));
    accepts(function(&nested("{", "x++;", "}", DEEP)));
    accepts(function(&nested("if (x == 1) x++; else ", "x--;", "", DEEP)));
    accepts(function(&nested("for (;;) ", "x--;", "", DEEP)));
    accepts(function(&nested("switch (x) { case 1: ", "x--;", "}", DEEP)));
    accepts(function(&format!("let f = {};", nested("() => ", "1", "", DEEP / 2))));
    accepts(function(&format!("{} box;", nested("Box<", "int", ">", DEEP / 2))));
    accepts(nested("namespace inner { ", "int x;", "}", DEEP));
    accepts(format!("#if {}\n#endif", nested("(", "1", ")", DEEP)));
    accepts(format!("#define SAME(x) x\nstatic const int one = {};", nested("SAME(", "1", ")", 1000)));
}

#[test]
fn chains_of_operators_up_to_the_limit_are_accepted() {
    accepts(function(&format!("x = x{};", " + x".repeat(LONG))));
    accepts(function(&format!("int sum; x += x{}; sum = x;", " * 3".repeat(LONG))));
    accepts(function(&format!("if (x > 0{}) x = 1;", " || x == 2".repeat(LONG))));
    accepts(function(&format!("int2 pair = {{ x{}, 1 }};", " + x".repeat(LONG))));
    accepts(format!("static const int sum = 1{}; int a[sum], b[sum];", " + 1".repeat(LONG)));
    accepts(format!("typedef int[1{}] A, B;", " + 1".repeat(LONG)));
    accepts(format!(
        "struct V {{}}; V operator+(V a, V b) {{ return a; }} V sum(V v) {{ return v{}; }}",
        " + v".repeat(LONG)
    ));
    accepts(format!("[Differentiable] float sum(float x) {{ return x{}; }}", " + x".repeat(LONG)));
}

#[test]
fn the_longest_chain_fits_within_the_deepest_nesting() {
    let sum = format!("x{}", " + x".repeat(LONG - DEEP));
    accepts(function(&format!("x = {};", nested("same(", &sum, ")", DEEP))));
}

#[test]
fn chains_within_chains_count_together() {
    refuses(function(&format!("x = {};", nested("(", "x", &format!("{})", " + x".repeat(1000)), 100))));
}

#[test]
fn other_chains_count_as_nesting() {
    refuses(function(&format!("x = x{};", ".x".repeat(LONG))));
    refuses(function(&format!("x++{};", ", x++".repeat(LONG / 2))));
    refuses(function(&format!("do {{}} {}", "catch {} ".repeat(LONG))));
    refuses(format!("int many{};", "[1]".repeat(LONG)));
}

#[test]
fn declarations_may_each_use_the_one_before() {
    accepts("static const int c0 = 1;".to_owned() + &lines("static const int c@ = c# + 1;", 5000));
    accepts("typealias T0 = int;".to_owned() + &lines("typealias T@ = T#;", 5000));
    accepts(format!("static const int last = int(Long.Case4999); enum Long {{ {} }}", lines("Case#,", 5000)));
    accepts(lines("void f#() { f@(); }", LONG) + &format!("[require(spirv)] void f{LONG}() {{}}"));
}

#[test]
fn declarations_that_each_wait_for_the_next_meet_a_limit() {
    accepts(lines("static const int c# = c@ + 1;", 500) + "static const int c500 = 1;");
    refuses(lines("static const int c# = c@ + 1;", 5000) + "static const int c5000 = 1;");
    refuses(lines("static var v# = v@;", 5000) + "static var v5000 = 1;");
    refuses(lines("typealias T# = T@;", 5000) + "typealias T5000 = int;");
    refuses(lines("struct S# : S@ {};", 5000) + "struct S5000 {}");
    refuses(lines("interface I# : I@ {}", 5000) + "interface I5000 {}");
    let deep_use = format!("static var v# = {};", nested("same(", "v@", ")", DEEP));
    refuses(function("") + &lines(&deep_use, 8) + "static var v8 = 1;");
    refuses(function(&nested("struct Local { void method() { ", "", "} };", 5000)));
}

#[test]
fn types_that_grow_with_each_line_meet_a_limit() {
    refuses(function("") + "typealias T0 = int;" + &lines("typealias T@ = Box<T#>;", 3000));
    refuses("struct Pair<A, B> {}; typealias T0 = int;".to_owned() + &lines("typealias T@ = Pair<T#, T#>;", 40));
    refuses("struct S0 {};".to_owned() + &lines("struct S@ : S# {};", 2100));
}

#[test]
fn interfaces_that_share_bases_take_no_exponential_time() {
    let diamonds = lines("interface A@ : A#, B# {} interface B@ : A#, B# {}", 40);
    let uses = "struct S : A40 { int f() { return 1; } }; int g<T : A40>(T t) { return t.f() + g(S()); }";
    accepts(format!("interface A0 {{ int f(); }} interface B0 {{}} {diamonds} {uses}"));
}

#[test]
fn imports_and_includes_take_no_stack() {
    let imports = |last: usize| move |at| if at < last { format!("import \"{}\";", at + 1) } else { String::new() };
    assert_eq!(check_files(imports(3000)), Outcome::Accepted);
    assert_eq!(check_files(imports(IMPORT_DEPTH + 1)), Outcome::PastALimit);
    let includes = |at| match at {
        0 => "module whole; __include \"1\";".to_owned(),
        1..2000 => format!("implementing whole; __include \"{}\";", at + 1),
        _ => "implementing whole;".to_owned(),
    };
    assert_eq!(check_files(includes), Outcome::Accepted);
}
