//! Guesses a file's entry points from its text, so that the list owes nothing to the compiler under test.
//!
//! A wrong guess does no harm: slangc refuses it.

use std::collections::BTreeMap;

/// The stage of each function that has `[shader]` or `[numthreads]`, or one of the names in `unmarked`.
pub fn find<'a>(text: &'a str, unmarked: &[(&'a str, &'a str)]) -> BTreeMap<&'a str, &'a str> {
    let mut found: BTreeMap<_, _> =
        unmarked.iter().copied().filter(|(name, _)| text.contains(&format!(" {name}("))).collect();
    for (at, _) in text.match_indices("[numthreads") {
        found.extend(function_after(&text[at..]).map(|name| (name, "compute")));
    }
    for (at, _) in text.match_indices("[shader(") {
        found.extend(function_after(&text[at..]).zip(text[at..].split('"').nth(1)));
    }
    found
}

/// The name before the first parameter list outside attributes.
fn function_after(attributes: &str) -> Option<&str> {
    let mut depth = 0;
    let end = attributes.find(|character| {
        // It may have started within double brackets.
        depth = (depth + i32::from(character == '[') - i32::from(character == ']')).max(0);
        depth == 0 && character == '('
    })?;
    attributes[..end].split_whitespace().next_back()
}
