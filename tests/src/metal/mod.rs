//! Checks and runs Metal code with clang and the stand-in header under `tests/metal`. Apple's compiler never sees it.

mod arguments;
mod hazards;
mod interface;
mod kernel;

pub use arguments::run;
pub use kernel::{Argument, Launch};

use std::process::Command;

use crate::tools::call;
use crate::{Outcome, Scratch};

const HEADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/metal");

/// Splits source into words, numbers, runs of white space and single marks, which join up to the same text.
fn tokens(source: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let mut previous = first;
        let continues = |&next: &char| {
            let is_exponent = matches!((std::mem::replace(&mut previous, next), next), ('e', '-' | '+'));
            match first {
                '0'..='9' => next.is_alphanumeric() || next == '.' || is_exponent && !rest.starts_with("0x"),
                _ if first.is_alphabetic() || first == '_' => next.is_alphanumeric() || next == '_',
                _ => first.is_whitespace() && next.is_whitespace(),
            }
        };
        let length = first.len_utf8()
            + rest[first.len_utf8()..].chars().take_while(continues).map(char::len_utf8).sum::<usize>();
        found.push(&rest[..length]);
        rest = &rest[length..];
    }
    found
}

/// The program as clang can take it, and the definition of the swizzles that it may use.
fn adapt(source: &str, constants: &[(u32, f64)], declare_shared: &str) -> (String, String) {
    let (mut text, mut swizzles) = (String::new(), Vec::new());
    for line in source.lines() {
        if line.starts_with("#include <metal_") && !line.contains("stdlib") {
            text.push('\n');
            continue;
        }
        let mut line = line.to_owned();
        if let Some((declaration, rest)) = line.split_once("[[function_constant(") {
            let id: Option<u32> = rest.split(')').next().and_then(|id| id.parse().ok());
            let (name, value) =
                (declaration.split_whitespace().last().unwrap_or(""), constants.iter().find(|it| Some(it.0) == id));
            line = format!(
                "{declaration} = {}; constexpr bool {name}_is_defined = {};",
                value.map_or(0.0, |it| it.1),
                value.is_some()
            );
        } else if line.starts_with(' ') && line.trim_start().starts_with("threadgroup ") && !line.contains(['*', '&']) {
            let declaration = line.trim().trim_start_matches("threadgroup ").trim_end_matches(';');
            let (ty, name) = declaration.rsplit_once(' ').unwrap_or_default();
            line = declare_shared.replace("TYPE", ty).replace("NAME", name);
        }
        // OpenCL keeps its own address space for variables outside functions.
        if line.starts_with("constant ") && !line.contains(['*', '&']) {
            line.replace_range(.."constant".len(), "const");
        }
        let words = tokens(&line);
        for (index, &word) in words.iter().enumerate() {
            let is_member = index > 0 && matches!(words[index - 1], "." | ">");
            if is_member
                && (2..=4).contains(&word.len())
                && word.chars().all(|letter| "xyzw".contains(letter))
                && !swizzles.contains(&word.to_owned())
            {
                swizzles.push(word.to_owned());
            }
            let is_fraction = word.starts_with(|first: char| first.is_ascii_digit())
                && word.contains(['.', 'e'])
                && !word.starts_with("0x");
            match word.strip_suffix('h') {
                Some(digits) if is_fraction => text += &format!("half({digits}f)"),
                // Metal has no `double`, so its plain literals are floats.
                None if is_fraction && !word.ends_with('f') => text += &format!("{word}f"),
                None if word.starts_with(|first: char| first.is_ascii_digit()) => text += &word.replace("LL", "L"),
                _ => text += word,
            }
        }
        text.push('\n');
    }
    let define = |name: &String| {
        let indices: Vec<String> = name.chars().filter_map(|letter| Some("xyzw".find(letter)?.to_string())).collect();
        format!("METAL_SWIZZLE({name}, {}, {})", name.len(), indices.join(", "))
    };
    (text, format!("-DMETAL_SWIZZLES={}", swizzles.iter().map(define).collect::<String>()))
}

/// The header has only what the version that `source` asks for does. One that asks for none gets all.
fn clang(source: &str, swizzles: &str) -> Command {
    let asked = source.lines().next().and_then(|line| line.strip_prefix("#if __METAL_VERSION__ < "));
    let mut command = Command::new("clang++");
    command.arg(format!("-D__METAL_VERSION__={}", asked.unwrap_or("400")));
    command.args([
        "-fdeclspec",
        "-fno-exceptions",
        "-ferror-limit=4",
        "-Wno-everything",
        "-Werror=return-type",
        "-I",
        HEADERS,
        swizzles,
    ]);
    command
}

/// As [`compile`], and looks for what compiles but is then wrong on Apple's devices.
pub fn validate(source: &str) -> Outcome {
    hazards::check(source).and_then(|()| compile(source))
}

/// Checks types and address spaces with clang, and attributes against the specification's tables.
pub fn compile(source: &str) -> Outcome {
    interface::check(source)?;
    let (text, swizzles) = adapt(source, &[], "threadgroup TYPE& NAME = *(threadgroup TYPE*)0;");
    let scratch = Scratch::default();
    let mut command = clang(source, &swizzles);
    command.args([
        "-x",
        "clcpp",
        "-cl-no-stdinc",
        "-fsyntax-only",
        "-Xclang",
        "-cl-ext=+__cl_clang_variadic_functions",
    ]);
    let file = scratch.write("shader.metal", text);
    let Err(said) = call(command.arg("-ferror-limit=0").arg(&file)) else { return Ok(()) };
    let lines: Vec<&str> = said.lines().collect();
    if lines.windows(2).any(|pair| pair[0].contains("error: ") && !is_beyond_opencl(pair[0], pair[1]))
        || !said.contains("error: ")
    {
        return Err(said);
    }
    call(clang(source, &swizzles).args(["-x", "c++", "-std=c++17", "-fsyntax-only"]).arg(file)).map(drop)
}

/// Whether an error in a line of code shows only what OpenCL cannot do, so that plain C++ must judge it.
fn is_beyond_opencl(error: &str, code: &str) -> bool {
    // It cannot choose with `?:` between structs in two address spaces.
    let is_choice = error.contains("incompatible operand types") && error.contains("'__");
    // An element of an `array` in a buffer loses its address space.
    let is_element =
        error.contains("__global_") && error.contains("__generic") && code.contains('&') && code.contains('[');
    is_choice || is_element
}
