//! The page of limits has a row for each of the compiler's, with its value.

const SOURCE: &str = include_str!("../../../../compiler/base/src/limits.rs");
const PAGE: &str = include_str!("../../../../docs/differences.md");

macro_rules! limits {
    ($($name:ident)*) => {
        [$((stringify!($name), slang_compiler::internal::base::limits::$name as u64)),*]
    };
}

#[test]
fn the_page_lists_every_limit() {
    let limits = limits!(
        STACK_BYTES NESTING_DEPTH CHECKING_DEPTH TYPE_SIZE OPERATOR_CHAIN INCLUDE_DEPTH INCLUDES DEFERRED_COPIES
        MACRO_DEPTH EXPANDED_TOKENS INSTANTIATION_DEPTH UNROLLED_ITERATIONS DIAGNOSTICS FILE_BYTES IMPORT_DEPTH
        OVERLOADS USING_DEPTH ARRAY_LENGTH CALL_DEPTH DIFFERENTIATED_CALL_DEPTH INSTANCES TYPE_COMBINATIONS PACK_LENGTH
        NESTED_FIELDS COPIED_STATEMENTS VARYINGS CHOSEN_RESOURCES SYMBOLIC_OPERATIONS COOPERATIVE_SIDE
        RELOADED_LOCATIONS RELOADED_WORKGROUP_BYTES
    );
    let declared = SOURCE.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next());
    assert_eq!(declared.collect::<Vec<_>>(), limits.map(|limit| limit.0), "list the new limit in this test");

    let section = PAGE.split("\n## ").find(|section| section.starts_with("Limits")).unwrap();
    let mut listed: Vec<(&str, u64)> = section.lines().filter_map(row).collect();
    listed.sort_unstable();
    let mut expected = limits.to_vec();
    expected.sort_unstable();
    assert_eq!(listed, expected);
}

/// The name and the value in `| words | 1,024 | `NAME` |`.
fn row(line: &str) -> Option<(&str, u64)> {
    let [_, _, value, name, _] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else { return None };
    Some((name.trim_matches('`'), value.replace(',', "").parse().ok()?))
}
