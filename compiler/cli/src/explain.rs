//! `-explain`: what a code means, with the example that the tests compile.

use std::fmt::Write;

use slang_compiler::internal::base::codes::{self, Entry};

use crate::examples::{self, USUAL_FLAGS};

macro_rules! topics {
    ($($topic:literal)*) => { [$(include_str!(concat!("../diagnostics/", $topic, ".slang"))),*] };
}

const EXAMPLES: [&str; codes::TOPICS.len()] = topics! {
    "invocation" "preprocessor" "syntax" "names" "declarations" "attributes" "expressions" "statements" "generics"
    "interfaces" "differentiation" "capabilities" "stages" "resources"
};

const INTRODUCTION: &str = "\
# Error codes

`slangc-rs -explain E30015` prints one entry, and `slangc-rs -explain all` this page. The tests compile every example.
A number below 98000 is also slangc's. Warnings can be silenced or made errors by number: see the
[reference](reference.md#options).
";

/// Markdown, for one code or for `all`. `None` if there is no such code.
pub fn explain(wanted: &str) -> Option<String> {
    let mut text = String::new();
    if wanted == "all" {
        text += INTRODUCTION;
        for (topic, entries) in codes::TOPICS {
            _ = write!(text, "\n## {}{}\n", topic[..1].to_uppercase(), &topic[1..]);
            entries.iter().for_each(|entry| _ = write!(text, "\n{}", section(entry)));
        }
        return Some(text);
    }
    let number: u32 = wanted.trim_start_matches(['E', 'e']).parse().ok()?;
    codes::all().find(|entry| entry.code.number() == number).map(section)
}

fn section(entry: &Entry) -> String {
    let mut text = format!("### {}\n\n{}\n", entry.code, entry.meaning);
    let Some(example) = EXAMPLES.into_iter().flat_map(examples::parse).find(|example| example.name == entry.name)
    else {
        return text;
    };
    text += "\n```slang\n";
    if ![USUAL_FLAGS, "-no-codegen"].contains(&example.flags) {
        _ = writeln!(text, "// slangc-rs example.slang {}", example.flags);
    }
    for (index, (name, source)) in example.files.iter().enumerate() {
        if index > 0 {
            _ = writeln!(text, "\n// {name}");
        }
        text += source;
    }
    text + "```\n"
}
