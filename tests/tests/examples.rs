//! Runs each example and looks at what it made, and checks that the code in the guides is the examples' own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use slang_build::Build;
use slang_build::internal::{Site, generate};
use slang_tests::Scratch;
use slang_tests::picture::Picture;
use slang_tests::tools::call;

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn example(name: &str) -> Command {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let folder = BUILT.get_or_init(|| {
        // All targets, so that features are chosen as they were for this test and nothing is built twice.
        call(Command::new(env!("CARGO")).current_dir(root()).args(["build", "--workspace", "--all-targets"])).unwrap();
        Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug")
    });
    Command::new(folder.join(name))
}

fn picture_by(command: &mut Command) -> Picture {
    let scratch = Scratch::default();
    call(command.arg(scratch.0.join("picture.png"))).unwrap();
    Picture::read(&scratch.0.join("picture.png"))
}

#[test]
fn quickstart_draws_the_same_globe_with_and_without_an_adapter() {
    let gpu = picture_by(&mut example("quickstart"));
    let cpu = picture_by(example("quickstart").env("WGPU_BACKEND", "noop"));
    gpu.assert_is_like("quickstart");
    assert!(gpu != cpu && gpu.difference(&cpu) < 0.05);
}

#[test]
fn wgpu_and_ash_draw_the_same_scene() {
    let scene = picture_by(&mut example("scene-wgpu"));
    scene.assert_is_like("scene");
    assert!(scene.difference(&picture_by(&mut example("scene-ash"))) < 0.001);
}

#[test]
fn the_engine_draws_the_same_on_wgpu_and_ash() {
    let frame = picture_by(&mut example("engine-wgpu"));
    frame.assert_is_like("engine");
    assert!(frame.difference(&picture_by(&mut example("engine-ash"))) < 0.001);
}

#[test]
fn the_macro_alone_squares_numbers() {
    assert!(call(&mut example("macro-only")).unwrap().contains("[1, 4, 9, 16, 25, 36, 49, 64]"));
}

#[test]
fn the_examples_that_only_draw_give_their_pictures() {
    for name in ["triangle", "particles", "library-user", "meshlets", "path-tracer", "fit-image", "neural-texture"] {
        picture_by(&mut example(name)).assert_is_like(name);
    }
}

#[test]
fn inspect_prints_code_bindings_and_an_error() {
    let printed = String::from_utf8(example("inspect").output().unwrap().stdout).unwrap();
    let parts = ["@fragment", "range: float at byte 12", "did you mean `colour`?"];
    assert!(parts.iter().all(|part| printed.contains(part)), "{printed}");
}

#[test]
fn hot_reload_draws_before_it_waits() {
    let (scratch, mut line) = (Scratch::default(), String::new());
    let mut running = example("hot-reload").arg(scratch.0.join("rings.png")).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(running.stdout.take().unwrap()).read_line(&mut line).unwrap();
    running.kill().and_then(|()| running.wait()).unwrap();
    Picture::read(&scratch.0.join("rings.png")).assert_is_like("hot-reload");
}

/// Every word of the sources under a folder, with no white space.
fn squeezed_sources(folder: &Path) -> String {
    let squeeze = |path: PathBuf| match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => squeezed_sources(&path),
        Some("rs" | "slang") => std::fs::read_to_string(path).unwrap().split_whitespace().collect(),
        _ => String::new(),
    };
    std::fs::read_dir(folder).unwrap().map(|entry| squeeze(entry.unwrap().path())).collect()
}

/// A block may leave lines out where it has `// ...`.
#[test]
fn the_code_in_the_guides_is_code_that_is_compiled() {
    let mut sources = squeezed_sources(&root().join("examples")) + &squeezed_sources(&root().join("tests/bindings"));
    sources += &squeezed_sources(&root().join("slang-bevy/examples"));
    let site = Site { root: root().join("examples/triangle"), ..Site::default() };
    let generated = generate(Build::new().dir("shaders").wgpu(30), &site).code;
    sources.extend(generated.lines().filter(|line| !line.trim().starts_with("///")).flat_map(str::split_whitespace));
    let guides = ["tutorial", "wgpu", "ash", "bevy", "metal", "cpu", "compiler", "from-slangc", "reference"]
        .map(|name| format!("docs/{name}.md"));
    for page in guides.iter().map(String::as_str).chain(["README.md"]) {
        let text = std::fs::read_to_string(root().join(page)).unwrap();
        let blocks = text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix("rust").or(block.strip_prefix("slang")));
        for part in blocks.flat_map(|block| block.split("// ...")) {
            assert!(
                sources.contains(&part.split_whitespace().collect::<String>()),
                "{page} has code that no example has:{part}"
            );
        }
    }
}

#[test]
fn the_manual_links_only_to_what_is_there() {
    let folders = ["", "docs", "docs/contributing"].map(|folder| std::fs::read_dir(root().join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    for page in files.filter(|file| file.extension().is_some_and(|it| it == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = link.is_empty() || link.starts_with("https:") || page.with_file_name(link).exists();
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
