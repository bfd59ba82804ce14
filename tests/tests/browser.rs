//! Gives the WGSL of every file under `tests/shaders`, in the browser's dialect, to Tint.

use std::path::Path;

use slang_tests::case::Case;
use slang_tests::tint;

#[test]
fn tint_refuses_what_naga_takes() {
    let code = |test: &str| {
        format!(
            "@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {{
                if {test} {{ workgroupBarrier(); }}
            }}"
        )
    };
    assert_eq!(tint::validate(&code("true"), &["main".into()]), Ok(Vec::new()));
    assert!(tint::validate(&code("i == 0"), &[]).is_err_and(|error| error.contains("uniform")));
}

#[test]
fn tint_accepts_the_browser_dialect() {
    let files = slang_tests::slang_files(Path::new("shaders"));
    let (mut judged, mut refused) = (0, String::new());
    for file in files.iter().filter(|file| !file.iter().any(|part| part == "lib")) {
        let Some((code, kernels)) = Case::read(file).expect("a well-formed case").browser_wgsl() else { continue };
        judged += 1;
        // A warning would show in the console of every user's page.
        for complaint in tint::validate(&code, &kernels).unwrap_or_else(|error| vec![error]) {
            refused += &format!("{}: {complaint}\n", file.display());
        }
    }
    assert!(judged > 100 && refused.is_empty(), "of {judged}:\n{refused}");
}
