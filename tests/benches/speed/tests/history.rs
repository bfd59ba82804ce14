//! What is kept between compilations to save time changes no result.

use std::path::{Path, PathBuf};

use slang_compiler::{Compiler, Error, Options, Shader, Target, compile};
use slang_speed_tests::shaders_in;

fn all_that_shows(result: Result<Shader, Error>) -> String {
    match result {
        Ok(shader) => format!("{shader:?}\n{}", shader.reflection_json()),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_shader_is_the_same_after_any_others() {
    let paths = shaders_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders")).unwrap();
    assert!(paths.len() > 100);
    let options = Options::default();
    // A failure makes `compile` start afresh, so those that fail come last.
    let alone = |path: PathBuf| (Compiler::new(options.clone()).compile(&path, Target::SpirV), path);
    let mut cases: Vec<_> = paths.into_iter().map(alone).collect();
    cases.sort_by_key(|case| case.0.is_err());
    cases.truncate(cases.partition_point(|case| case.0.is_ok()) + 10);
    for (alone, path) in cases {
        let after_others = all_that_shows(compile(&path, Target::SpirV, &options));
        assert!(after_others == all_that_shows(alone), "{}", path.display());
    }
}

#[test]
fn each_call_reads_its_file_again_with_its_own_options() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("history.slang");
    let width = |source: &str, defined: &str| {
        std::fs::write(&path, format!("[shader(\"compute\")] [numthreads({source}, 1, 1)] void run() {{}}")).unwrap();
        let mut options = Options::default();
        options.defines.push(("WIDTH".into(), defined.into()));
        compile(&path, Target::SpirV, &options).unwrap().reflection().entry_points[0].counts.workgroup_size[0]
    };
    assert_eq!([width("WIDTH", "2"), width("WIDTH", "3"), width("WIDTH + 1", "3")], [2, 3, 4]);
}
