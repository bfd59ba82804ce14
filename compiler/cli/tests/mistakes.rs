//! The mistakes of a newcomer, each with what they are told. Read a change to the snapshot as they would.

mod examples;

use std::fmt::Write;

#[test]
fn each_mistake_is_explained_in_the_users_own_terms() {
    let mut transcript = String::new();
    for example in examples::parse(include_str!("shaders/mistakes.slang")) {
        let printed = String::from_utf8(example.compile(&[]).stderr).unwrap();
        assert!(!printed.is_empty(), "nothing is said of {}", example.name);
        let internals =
            ["__Shape", "_Texture", "__Builtin", "$init", "$subscript", "$missing", "internal error", "`?`"];
        assert!(!internals.iter().any(|word| printed.contains(word)), "{printed}");
        writeln!(transcript, "# {}\n{}\n", example.name, printed.trim_end()).unwrap();
    }
    insta::assert_snapshot!("transcript", transcript);
}
