//! The cache of a `Build`, and that its output depends on the shaders alone.

use std::path::PathBuf;

use slang_build::Build;
use slang_build::internal::{self, Generated, Site};
use slang_tests::Scratch;

fn project() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("shaders/shared.slang", "struct Shared { float value; }");
    scratch.write("shaders/part.slang", "implementing shader0;");
    scratch.write("shaders/header.slang", "RWStructuredBuffer<float> result; static const int TWICE = 2 * INDEX;");
    scratch.write("shaders/alone.slang", "[shader(\"fragment\")] float4 white() : SV_Target { return 1; }");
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

fn run(scratch: &Scratch, is_cached: bool, jobs: usize) -> Generated {
    let cache = is_cached.then(|| (scratch.0.join("cache"), "test".into()));
    let site = Site { root: scratch.0.clone(), cache, jobs, ..Site::default() };
    internal::generate(Build::new().dir("shaders").wgpu(31).ash(), &site)
}

fn generate(scratch: &Scratch, is_cached: bool) -> String {
    let generated = run(scratch, is_cached, 2);
    assert!(generated.errors.is_empty(), "{}", generated.code);
    generated.code
}

fn cache_files(scratch: &Scratch) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(scratch.0.join("cache")).unwrap().map(|entry| entry.unwrap().path());
    // The record for the language server has an extension.
    paths.filter(|path| path.extension().is_none()).map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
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

#[test]
fn debug_information_is_the_same_in_any_folder() {
    let generate = || {
        let scratch = Scratch::default();
        scratch.write("library/far.slang", "float far(float x) { return x * 3; }");
        scratch.write("beside/near.slang", "float near(float x) { return x + 1; }");
        let source = "import far; import near; RWStructuredBuffer<float> data;
            [shader(\"compute\")] [numthreads(1, 1, 1)] void run() { data[0] = far(near(data[0])); }";
        scratch.write("app/own.slang", source);
        let site = Site { root: scratch.0.join("app"), libraries: vec![scratch.0.join("library")], ..Site::default() };
        internal::generate(Build::new().file("own.slang").include("../beside").debug_info(), &site)
    };
    let (first, second) = (generate(), generate());
    assert!(first.errors.is_empty() && first.files != second.files, "{:?}", first.errors);
    assert_eq!(first.code, second.code);
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let scratch = project();
    let expected = run(&scratch, false, 1).code;
    assert!([2, 3, 16].iter().all(|&jobs| run(&scratch, false, jobs).code == expected));
}

#[test]
fn the_warning_of_a_module_outlives_the_shader_that_first_imported_it() {
    let scratch = project();
    scratch.write("library/lossy.slang", "#warning mind this");
    let first = scratch.write("shaders/a.slang", "import \"../library/lossy\";");
    let second = scratch.write("shaders/b.slang", "import \"../library/lossy\";");
    assert_eq!(run(&scratch, true, 8).warnings.len(), 1);
    std::fs::remove_file(first).unwrap();
    assert_eq!(run(&scratch, true, 8).warnings.len(), 1);
    std::fs::remove_file(second).unwrap();
    assert_eq!(run(&scratch, true, 8).warnings, [""; 0]);
}

#[test]
fn a_cached_shader_still_says_where_its_imports_could_be_hidden() {
    let scratch = project();
    scratch.write("shaders/inner/user.slang", "import shared;");
    for _ in 0..2 {
        assert!(run(&scratch, true, 1).missing.contains(&scratch.0.join("shaders/inner/shared.slang")));
    }
}

#[test]
fn a_new_file_that_hides_an_import_is_noticed() {
    let scratch = project();
    scratch.write("shaders/inner/user.slang", std::fs::read(scratch.0.join("shaders/shader0.slang")).unwrap());
    generate(&scratch, true);
    scratch.write("shaders/inner/shared.slang", "struct Shared { float value; int nearer; }");
    assert!(generate(&scratch, true).contains("pub nearer: i32"));
}

#[test]
fn an_error_in_a_module_fails_every_build_until_it_is_mended() {
    let scratch = project();
    // The header is compiled first, and its own errors do not count.
    scratch.write("shaders/header.slang", "import broken; RWStructuredBuffer<float> result;");
    scratch.write("shaders/broken.slang", "int wrong() { return missing; }");
    for _ in 0..2 {
        assert!(run(&scratch, true, 2).messages().eq(run(&scratch, false, 1).messages()));
        assert_eq!(run(&scratch, true, 2).errors.len(), 1);
    }
}

/// As on the threads of an editor's macro server.
#[test]
fn deep_input_needs_little_of_the_callers_stack() {
    let scratch = project();
    let structs: String = (1..300).map(|depth| format!("struct S{depth} {{ S{} inner; }}\n", depth - 1)).collect();
    let (open, close) = ("(".repeat(500), ")".repeat(500));
    let source = format!(
        "struct S0 {{ float value; }}\n{structs}StructuredBuffer<S299> deep;
        [shader(\"fragment\")] float4 shade() : SV_Target {{ return {open}1{close}; }}"
    );
    scratch.write("shaders/deep.slang", source);
    let small = std::thread::Builder::new().stack_size(128 << 10);
    assert!(small.spawn(move || generate(&scratch, true)).unwrap().join().unwrap().contains("pub struct S299"));
}
