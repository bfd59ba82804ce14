//! A generated `watch` compiles with the options of the build, and finds the interface that was built for.

use std::time::Duration;

use slang_binding_tests::bindless::handles;
use slang_binding_tests::portable::{blocks, nested, scaled};
use slang_compiler::{ReloadError, Target, Watcher};

/// Gives the file its own time again, which the watcher notices and Cargo does not.
fn reload(watch: fn(Target) -> Result<Watcher, ReloadError>, target: Target, path: &str) -> Vec<u8> {
    let (mut watcher, file) = (watch(target).unwrap(), std::fs::File::options().write(true).open(path).unwrap());
    file.set_modified(file.metadata().unwrap().modified().unwrap()).unwrap();
    watcher.wait(Duration::from_secs(30)).expect("the change is noticed").unwrap().code().to_bytes().into_owned()
}

#[test]
fn unchanged_files_give_the_code_that_was_built() {
    let words = |code: &[u32]| Vec::from_iter(code.iter().flat_map(|word| word.to_le_bytes()));
    assert!(reload(blocks::watch, Target::Wgsl, "shaders/portable/blocks.slang") == blocks::WGSL.as_bytes());
    assert!(reload(blocks::watch, Target::Msl, "shaders/portable/blocks.slang") == blocks::MSL.as_bytes());
    assert!(reload(scaled::offset::watch, Target::SpirV, "shaders/scaled.slang") == words(scaled::offset::SPIRV));
    assert!(reload(handles::watch, Target::SpirV, "shaders/bindless/handles.slang") == words(handles::SPIRV));
    let awkward = "shaders/portable/nested/type.slang";
    assert!(reload(nested::type_::watch, Target::SpirV, awkward) == words(nested::type_::SPIRV));
}
