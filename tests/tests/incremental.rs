//! The cache of a `Build`, and that its output depends on the shaders alone.

use std::path::PathBuf;

use slang_build::Build;
use slang_tests::Scratch;

fn project() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("shaders/shared.slang", "struct Shared { float value; }");
    scratch.write("shaders/part.slang", "implementing shader0;");
    scratch.write("shaders/header.slang", "RWStructuredBuffer<float> result; static const int TWICE = 2 * INDEX;");
    for index in 0..9 {
        let import = if index < 3 { "import shared;" } else { "struct Shared { float value; }" };
        let source = format!(
            "{import}\n#define INDEX {index}\n#include \"header.slang\"\nParameterBlock<Shared> given;
            [shader(\"compute\")] [numthreads(1, 1, 1)] void run() {{ result[0] = given.value; }}"
        );
        scratch.write(&format!("shaders/shader{index}.slang"), source);
    }
    scratch
}

fn generate(scratch: &Scratch, is_cached: bool) -> String {
    let generated = Build::new().dir("shaders").wgpu(31).ash().generate(
        &scratch.0,
        is_cached.then(|| (scratch.0.join("cache"), "test")),
        false,
    );
    assert!(generated.errors.is_empty(), "{}", generated.code);
    generated.code
}

fn cache_files(scratch: &Scratch) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(scratch.0.join("cache")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

#[test]
fn an_edit_compiles_only_what_depends_on_it() {
    let scratch = project();
    generate(&scratch, true);
    let age = |path: &PathBuf| path.metadata().unwrap().modified().unwrap();
    for (path, _) in cache_files(&scratch) {
        std::fs::File::options().write(true).open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    scratch.write("shaders/shared.slang", "struct Shared { float value; int added; }");
    assert_eq!(generate(&scratch, true), generate(&scratch, false));
    assert_eq!(cache_files(&scratch).iter().filter(|(path, _)| age(path) > std::time::UNIX_EPOCH).count(), 3 + 1);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let scratch = project();
    let expected = generate(&scratch, true);
    for (index, (path, mut bytes)) in cache_files(&scratch).into_iter().enumerate() {
        let middle = bytes.len() / 2;
        if index % 2 == 0 {
            bytes.truncate(middle)
        } else {
            bytes[middle] ^= 1
        }
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(generate(&scratch, true), expected);
}

#[test]
fn output_is_the_same_in_any_folder_and_under_concurrent_builds() {
    let (expected, scratch) = (generate(&project(), false), project());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(generate(&scratch, true), expected));
        }
    });
    assert_eq!(expected.matches("pub struct Shared {").count(), 1 + 6, "the imported struct is generated once");
}
