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

#[test]
fn one_watcher_serves_a_whole_build_and_names_the_shaders_that_an_edit_touches() {
    let mut watcher = slang_binding_tests::portable::watch(Target::Wgsl).unwrap();
    let file = std::fs::File::options().write(true).open("shaders/scaled.slang").unwrap();
    file.set_modified(file.metadata().unwrap().modified().unwrap()).unwrap();
    // The other test touches files too.
    let mut news = std::iter::repeat_with(|| watcher.wait(Duration::from_secs(30))).take_while(|news| !news.is_empty());
    let is_scaled = |reload: &slang_compiler::Reload| reload.name.starts_with("scaled::");
    let reloads: Vec<_> = news.find(|news| news.iter().any(is_scaled)).unwrap().into_iter().filter(is_scaled).collect();
    assert_eq!(
        Vec::from_iter(reloads.iter().map(|it| &*it.name)),
        ["scaled::default", "scaled::doubled", "scaled::offset"]
    );
    assert_eq!(reloads[1].result.as_ref().unwrap().code().as_text(), Some(scaled::doubled::WGSL));
}
