//! Families of shaders that grow, each in one way.

use std::fmt::Write;

/// A shader's files, of which the first is to be compiled.
pub struct Files(pub Vec<(String, String)>);

pub struct Family {
    /// What there are more and more of.
    pub name: &'static str,
    /// Far more than real code has.
    pub size: usize,
    pub files: fn(usize) -> Files,
}

const fn family(name: &'static str, size: usize, files: fn(usize) -> Files) -> Family {
    Family { name, size, files }
}

/// Those whose cost must be in proportion to their size.
pub const LINEAR: &[Family] = &[
    family("lines", 100_000, lines),
    family("`if` statements in one function", 50_000, |n| body(n, "if (x > #) x ^= #;")),
    family("loops in one function", 10_000, |n| body(n, "for (int i = 0; i < x; i++) x ^= i + #;")),
    family("early returns", 10_000, |n| body(n, "if (data[#] == x) return;")),
    family("locals", 20_000, |n| body(n, "int v# = data[#]; if (x < v#) v# = (x) - 1; x += v#;")),
    family("lambdas", 5_000, |n| body(n, "{ let f = (int a) => a * x + #; x = f(x); }")),
    family("`defer`s", 10_000, |n| body(n, "defer data[#] += 1;")),
    family("blocks with a `defer`", 10_000, |n| body(n, "defer data[#] += 1; { defer x += #; x *= 3; }")),
    family("nested blocks", 1_000, nested_blocks),
    family("`else if`s", 1_000, |n| shader("", &(each(n, "if (x == #) x = data[#]; else") + "x = 0;"))),
    family("cases", 10_000, |n| switch(n, "case #: x = data[#]; break;")),
    family("cases that fall through", 10_000, |n| switch(n, "case #: x += data[#];")),
    family("cases that may fall through", 10_000, |n| switch(n, "case #: x += data[#]; if (x > 9) break;")),
    family("overloads", 1_000, |n| used(n, "struct S# { int v; } int f(S# s) { return s.v + #; }", "x = f(S#(x));")),
    family("overloads of an operator", 1_000, |n| {
        used(n, "struct S# { int v; } int operator+(S# s, int b) { return s.v * b; }", "x = (S#(x) + #) + x;")
    }),
    family("overloads of a method", 1_000, overloaded_methods),
    family("`using`s", 5_000, |n| used(n, "namespace n# { int f#(int x) { return x + #; } } using n#;", "x = f#(x);")),
    family("`using`s in a namespace", 5_000, |n| {
        let (usings, calls) = (each(n, "using n#;"), each(n, "x = f#(x);"));
        let used = each(n, "namespace n# { int f#(int x) { return x + #; } }");
        shader(
            &format!("{used}namespace user {{ {usings} int all(int x) {{ {calls} return x; }} }}"),
            "x = user.all(x);",
        )
    }),
    family("namespaces", 10_000, |n| used(n, "namespace n# { int f(int x) { return x + #; } }", "x = n#.f(x);")),
    family("aliases of aliases", 10_000, |n| chain(n, "typealias T0 = int;", "typealias T@ = T#;", "x += T@(1);")),
    family("constants of constants", 10_000, |n| {
        chain(n, "static const int c0 = 1;", "static const int c@ = c# + 1;", "x += c@;")
    }),
    family("chained calls", 10_000, |n| {
        chain(n, "int f0(int x) { return x; }", "int f@(int x) { return f#(x) * x + (x >> 1) - 1; }", "x = f@(x);")
    }),
    family("instances of a generic", 10_000, |n| {
        shader("int scaled<let N : int>(int x) { return x * N + 1; }", &each(n, "x += scaled<#>(x);"))
    }),
    family("`static` variables", 10_000, |n| used(n, "static int g# = #;", "g# += x; x ^= g#;")),
    family("uniforms", 10_000, |n| used(n, "uniform int u#;", "x ^= u#;")),
    family("buffers", 10_000, |n| used(n, "StructuredBuffer<int> b#;", "x ^= b#[0];")),
    family("fields", 10_000, |n| {
        shader(&format!("struct S {{ {} }} StructuredBuffer<S> s;", each(n, "int f#;")), &each(n, "x ^= s[0].f#;"))
    }),
    family("cases of an enum", 20_000, |n| {
        shader(&format!("enum E {{ {} }}", each(n, "C#,")), &each(n, "x = x * 3 + int(E.C#);"))
    }),
    family("elements of a table", 50_000, |n| {
        shader(&format!("static const int table[] = {{ {} }};", each(n, "#,")), "x = table[x];")
    }),
    family("conforming types", 5_000, |n| conforming(n, "struct S# : I { int f() { return #; } }")),
    family("conforming extensions", 5_000, |n| {
        conforming(n, "struct S# {} extension S# : I { int f() { return #; } }")
    }),
    family("entry points", 2_000, |n| {
        shader(&each(n, "[shader(\"compute\")] [numthreads(1, 1, 1)] void k#() { data[#] = 1; }"), "")
    }),
    family("macros", 20_000, |n| used(n, "#define M#(a) (a * 3 + #)", "x = M#(x);")),
    family("modules", 3_000, |n| {
        used(n, "import m#;", "x += f#(x);").with(n, "m#.slang", "public int f#(int x) { return x * # + 1; }")
    }),
    family("parts of a module", 3_000, |n| {
        let part = "implementing main; int f#(int x) { return x * # + 1; }";
        shader(&format!("module main;\n{}", each(n, "__include p#;")), &each(n, "x += f#(x);"))
            .with(n, "p#.slang", part)
    }),
    family("headers", 3_000, |n| {
        let header = "#pragma once\nint f#(int x) { return x * # + 1; }";
        used(n, "#include \"h#.h\"", "x += f#(x);").with(n, "h#.h", header)
    }),
    family("diamonds of `import`s", 3_000, |n| diamonds(n, "import a0;", "import a@; import b@;", "slang")),
    family("diamonds of guarded `#include`s", 150, |n| {
        diamonds(n, "#include \"a0.h\"", "#pragma once\n#include \"a@.h\"\n#include \"b@.h\"", "h")
    }),
];

/// Those that would cost the square of their size or double with each step, and so must meet a limit.
pub const EXPLOSIVE: &[Family] = &[
    family("overloads beyond the limit", 20_000, overloaded_methods),
    family("chained `using`s", 10_000, |n| {
        let next = "namespace n@ { using n#; int f@(int x) { return f#(x) + 1; } }";
        chain(n, "namespace n0 { int f0(int x) { return x; } }", next, "x = n@.f@(x);")
    }),
    family("doubling aliases", 100, |n| {
        let first = "struct P<A, B> { A a; B b; } typealias T0 = int;";
        chain(n, first, "typealias T@ = P<T#, T#>;", "T@ t = {}; x = sizeof(T@);")
    }),
    family("doubling generic aliases", 100, |n| {
        let first = "struct P<A, B> { A a; B b; } typealias T0<A> = P<A, A>;";
        chain(n, first, "typealias T@<A> = T#<T#<A>>;", "T@<int> t = {};")
    }),
    family("doubling structs", 100, |n| {
        chain(n, "struct S0 { int a; }", "struct S@ { S# a; S# b; }", "S@ s = {}; x = sizeof(S@);")
    }),
    family("doubling macros", 100, |n| chain(n, "#define M0 x++;", "#define M@ M# M#", "M@")),
    family("doubling inlined calls", 100, |n| {
        let next = "[ForceInline] int f@(int x) { return f#(f#(x)); }";
        chain(n, "int f0(int x) { return data[x]; }", next, "x = f@(x);")
    }),
    family("doubling instances", 100, |n| {
        let first = "struct L<T> {} struct R<T> {} int f0<T>(int x) { return x; }";
        chain(n, first, "int f@<T>(int x) { return f#<L<T>>(x) + f#<R<T>>(x); }", "x = f@<int>(x);")
    }),
    family("diamonds of `#include`s", 100, |n| {
        diamonds(n, "#include \"a0.h\"", "#include \"a@.h\"\n#include \"b@.h\"", "h")
    }),
    family("`defer`s with a way out after each", 10_000, |n| body(n, "defer data[#] += 1; if (x == #) return;")),
    family("nested `defer`s with two ways out", 100, |n| {
        shader("", &(each(n, "for (;;) { defer {") + "x++;" + &each(n, "} if (x == #) break; }")))
    }),
];

/// `template` with `index` for each `#` that starts no directive, and the next number for each `@`.
fn numbered(template: &str, index: usize) -> String {
    let mut text = String::new();
    for (at, letter) in template.char_indices() {
        let starts_line = at == 0 || template[..at].ends_with('\n');
        match letter {
            '#' if !(starts_line && template[at + 1..].starts_with(char::is_alphabetic)) => _ = write!(text, "{index}"),
            '@' => _ = write!(text, "{}", index + 1),
            _ => text.push(letter),
        }
    }
    text
}

/// A [`numbered`] line for each number below `count`.
fn each(count: usize, template: &str) -> String {
    (0..count).map(|index| numbered(template, index) + "\n").collect()
}

/// The statements change the variable `x`.
fn shader(declarations: &str, statements: &str) -> Files {
    let entry = "RWStructuredBuffer<int> data;\n[shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid main()";
    let text = format!("{declarations}\n{entry} {{\nint x = data[0];\n{statements}\ndata[0] = x;\n}}\n");
    Files(vec![("main.slang".into(), text)])
}

impl Files {
    fn with(mut self, count: usize, name: &str, text: &str) -> Self {
        self.0.extend((0..count).map(|index| (numbered(name, index), numbered(text, index))));
        self
    }
}

fn body(count: usize, statement: &str) -> Files {
    shader("", &each(count, statement))
}

fn used(count: usize, declaration: &str, statement: &str) -> Files {
    shader(&each(count, declaration), &each(count, statement))
}

/// Each declaration uses the one before, and the statement the last.
fn chain(count: usize, first: &str, next: &str, statement: &str) -> Files {
    shader(&format!("{first}\n{}", each(count, next)), &numbered(statement, count - 1))
}

fn switch(count: usize, case: &str) -> Files {
    shader("", &format!("switch (x) {{\n{}}}", each(count, case)))
}

/// Functions of ten lines, all called.
fn lines(count: usize) -> Files {
    let function = "int f#(int x)\n{\n    int a = x * # + 3;\n    for (int i = 0; i < (x & 3); i++)\n        \
                    a ^= a >> (i + 1);\n    if (a > #)\n        a = min(a, 65535) - x;\n    return a & 1023;\n}";
    used(count / 10, function, "x += f#(x);")
}

fn nested_blocks(depth: usize) -> Files {
    shader("", &(each(depth, "if (x > #) { x ^= #;") + &"}\n".repeat(depth)))
}

fn overloaded_methods(count: usize) -> Files {
    let (types, methods) = (each(count, "struct S# { int v; }"), each(count, "int f(S# s) { return s.v + #; }"));
    shader(&format!("{types}struct Owner {{ {methods} }}"), &format!("Owner o;{}", each(count, "x = o.f(S#(x));")))
}

fn conforming(count: usize, declaration: &str) -> Files {
    let generic = "interface I { int f(); } int g<T : I>(T t) { return t.f(); }\n";
    shader(&(generic.to_owned() + &each(count, declaration)), &each(count, "x = x * 3 + g(S#());"))
}

/// Two files at each depth, which both name the two at the next.
fn diamonds(depth: usize, first: &str, text: &str, extension: &str) -> Files {
    let mut files = shader(first, "");
    for side in ["a", "b"] {
        files = files.with(depth, &format!("{side}#.{extension}"), text);
        files.0.push((format!("{side}{depth}.{extension}"), String::new()));
    }
    files
}
