//! Makes Rust identifiers, comments and literals out of whatever text a shader or file name holds.

use slang_base::Set;
use slang_base::lists::*;

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod",
    "move", "mut", "override", "priv", "pub", "ref", "return", "self", "Self", "static", "struct", "super", "trait",
    "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// What generated code takes for granted within a module.
const IN_SCOPE: &[&str] = &[
    "Default",
    "Err",
    "From",
    "Into",
    "None",
    "Ok",
    "Option",
    "Result",
    "Some",
    "ash",
    "bool",
    "bytemuck",
    "char",
    "core",
    "f32",
    "f64",
    "glam",
    "i16",
    "i32",
    "i64",
    "i8",
    "mint",
    "slang_compiler",
    "std",
    "str",
    "support",
    "u16",
    "u32",
    "u64",
    "u8",
    "usize",
    "vk",
    "wgpu",
];

/// The letters and digits that Rust is sure to take in an identifier.
fn is_in_word(character: char) -> bool {
    // Latin, Greek, Cyrillic, kana, Chinese characters and Hangul.
    let is_of_known_script = matches!(
        character,
        '\u{c0}'..='\u{24f}' | '\u{391}'..='\u{3ce}' | '\u{400}'..='\u{481}' | '\u{3041}'..='\u{3096}'
            | '\u{30a1}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}'
    );
    character.is_ascii_alphanumeric() || (is_of_known_script && character.is_alphabetic())
}

/// Splits `viewProj`, `view_proj`, `HDRColor` and `view-proj`. Digits stay with the word before them.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|character| !is_in_word(character)).filter(|part| !part.is_empty()) {
        let (mut start, mut previous) = (0, None::<char>);
        let mut letters = part.char_indices().peekable();
        while let Some((at, letter)) = letters.next() {
            if let (Some(previous), true) = (previous, letter.is_uppercase())
                && (previous.is_lowercase() || letters.peek().is_some_and(|next| next.1.is_lowercase()))
            {
                words.push(&part[start..at]);
                start = at;
            }
            previous = Some(letter);
        }
        words.push(&part[start..]);
    }
    words
}

fn identifier(name: String, fallback: &str) -> String {
    match name.as_bytes() {
        [] => fallback.into(),
        [b'0'..=b'9', ..] => format!("_{name}"),
        _ => name,
    }
}

pub fn snake_case(name: &str) -> String {
    identifier(words(name).join("_").to_lowercase(), "unnamed")
}

pub fn upper_case(name: &str) -> String {
    snake_case(name).to_uppercase()
}

/// Keeps the capitals within a word, as in `UBO`, unless the whole name is in the style `LIGHT_KIND`.
pub fn pascal_case(name: &str) -> String {
    let is_shouted = name.contains('_') && !name.contains(char::is_lowercase);
    let capitalize = |word: &str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_uppercase() + &if is_shouted { rest.to_lowercase() } else { rest.into() }
    };
    identifier(words(name).into_iter().mapped(capitalize).concat(), "Unnamed")
}

/// Whether it is identifiers with `::` between them, and perhaps before them.
pub fn is_path(text: &str) -> bool {
    let is_identifier = |word: &str| {
        word.starts_with(|first: char| !first.is_numeric()) && word.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    text.strip_prefix("::").unwrap_or(text).split("::").all(is_identifier)
}

/// The names in one scope.
#[derive(Clone, Default)]
pub struct Scope {
    taken: Set<String>,
    is_module: bool,
}

impl Scope {
    pub fn module() -> Self {
        Self { taken: Set::default(), is_module: true }
    }

    /// `wanted`; with a `_` after it if it is reserved, or with a number if it is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let is_reserved = KEYWORDS.contains(&wanted) || (self.is_module && IN_SCOPE.contains(&wanted));
        let mut name = if is_reserved { format!("{wanted}_") } else { wanted.to_owned() };
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }
}

/// Characters that could end a line, or that rustc refuses because they reorder the text on the screen.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `///` lines, each starting with `indent`. No part of `text` can become code, not even a doctest.
pub fn doc(indent: &str, text: &str) -> String {
    let line = |line: &str| {
        let line = line.replace(is_unsafe, " ").replace("```", "\\`\\`\\`").replace("~~~", "\\~\\~\\~");
        let words = line.split_whitespace().into_vec();
        format!("{indent}///{}{}\n", if words.is_empty() { "" } else { " " }, words.join(" "))
    };
    text.split('\n').mapped(line).concat()
}

/// A string literal, raw if that can hold the text.
pub fn string_literal(text: &str) -> String {
    // The lines are searched as a whole first, which is far quicker when unoptimised.
    let is_plain = text.is_ascii() && !['\0', '\u{1}', '\u{2}', '\r'].iter().any(|&control| text.contains(control));
    if is_plain && !text.contains("\"#") { format!("r#\"{text}\"#") } else { format!("{text:?}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_follow_rust() {
        assert_eq!(
            ["viewProj", "HDRColor", "uv0", "2d-blur", "größeÄußere", "²"].map(snake_case),
            ["view_proj", "hdr_color", "uv0", "_2d_blur", "größe_äußere", "unnamed"]
        );
        assert_eq!(["UBO", "LIGHT_KIND", "Pair_int_float"].map(pascal_case), ["UBO", "LightKind", "PairIntFloat"]);
    }

    #[test]
    fn clashing_names_are_told_apart() {
        let mut scope = Scope::module();
        assert_eq!(
            ["type", "a", "a", "Option", "type"].map(|name| scope.claim(name)),
            ["type_", "a", "a2", "Option_", "type2"]
        );
    }

    #[test]
    fn text_cannot_leave_its_comment_or_string() {
        assert_eq!(doc("", "a\rfn b() {}\n\n    ```"), "/// a fn b() {}\n///\n/// \\`\\`\\`\n");
        assert_eq!(string_literal("\"#; evil"), r##""\"#; evil""##);
    }
}
