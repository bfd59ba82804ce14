//! Holds whole families of the library's functions to an outside measure, many in one shader.

mod declarations;
mod derivatives;
mod doubles;
mod shapes;

use slang_tests::Scratch;
use slang_tests::case::Case;

/// Runs a shader whose `errors` buffer must end as `count` zeros. `names` say what each equal share of it is about.
fn expect_no_errors(header: &str, source: &str, count: usize, names: &[&str]) {
    let source = format!("{header}\n//@ expect errors: f32 0*{count}\nRWStructuredBuffer<float> errors;\n{source}");
    let scratch = Scratch::default();
    if let Err(why) = Case::read(&scratch.write("library.slang", source)).and_then(|case| case.check()) {
        let starts = (0..count).step_by(count / names.len());
        let key: Vec<String> = starts.zip(names).map(|(start, name)| format!("[{start}] {name}")).collect();
        panic!("{why}\nwhere: {}", key.join("; "));
    }
}
