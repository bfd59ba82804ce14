//! Runs each example and looks at what it made, and checks that the code in the guides is the examples' own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use slang_tests::Scratch;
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

#[derive(PartialEq)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn read(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(std::fs::File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut bytes).unwrap().width as usize, pixels: bytes.as_chunks().0.to_vec() }
    }

    fn by(command: &mut Command) -> Self {
        let scratch = Scratch::default();
        call(command.arg(scratch.0.join("picture.png"))).unwrap();
        Self::read(&scratch.0.join("picture.png"))
    }

    /// At a percentage of the width and of the height.
    fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[self.pixels.len() / self.width * y / 100 * self.width + self.width * x / 100]
    }

    fn colors(&self) -> usize {
        self.pixels.iter().collect::<std::collections::HashSet<_>>().len()
    }

    /// The share of pixels in which some channel is clearly not that of `other`.
    fn difference(&self, other: &Self) -> f64 {
        let differs =
            |(ours, theirs): &(&[u8; 4], &[u8; 4])| ours.iter().zip(*theirs).any(|(a, b)| a.abs_diff(*b) > 24);
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f64 / self.pixels.len() as f64
    }
}

#[test]
fn quickstart_draws_the_same_globe_with_and_without_an_adapter() {
    let gpu = Picture::by(&mut example("quickstart"));
    let cpu = Picture::by(example("quickstart").env("WGPU_BACKEND", "noop"));
    assert_eq!(gpu.at(2, 2), [0, 0, 0, 255]);
    assert!(gpu.at(60, 30)[0] > gpu.at(25, 72)[0] + 50, "the light comes from the upper right");
    assert!(gpu != cpu && gpu.difference(&cpu) < 0.05);
}

#[test]
fn wgpu_and_ash_draw_the_same_scene() {
    let scene = Picture::by(&mut example("scene-wgpu"));
    let ([sky_red, _, sky_blue, _], [gold_red, _, gold_blue, _]) = (scene.at(5, 5), scene.at(50, 70));
    assert!(sky_blue > sky_red && gold_red > gold_blue + 50);
    assert!(scene.difference(&Picture::by(&mut example("scene-ash"))) < 0.001);
}

#[test]
fn some_particles_bounce_and_some_fly() {
    assert_eq!(Picture::by(&mut example("particles")).colors(), 3);
}

#[test]
fn the_macro_alone_squares_numbers() {
    assert!(call(&mut example("macro-only")).unwrap().contains("[1, 4, 9, 16, 25, 36, 49, 64]"));
}

#[test]
fn the_examples_that_only_draw_give_a_rich_picture() {
    for name in ["library-user", "meshlets", "path-tracer", "fit-image"] {
        assert!(Picture::by(&mut example(name)).colors() > 100, "{name}");
    }
}

#[test]
fn hot_reload_draws_before_it_waits() {
    let (scratch, mut line) = (Scratch::default(), String::new());
    let mut running = example("hot-reload").arg(scratch.0.join("rings.png")).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(running.stdout.take().unwrap()).read_line(&mut line).unwrap();
    running.kill().and_then(|()| running.wait()).unwrap();
    assert!(Picture::read(&scratch.0.join("rings.png")).colors() > 100);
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
    let sources = squeezed_sources(&root().join("examples")) + &squeezed_sources(&root().join("tests/bindings"));
    for page in ["README.md", "docs/wgpu.md", "docs/ash.md", "docs/cpu.md", "docs/from-slangc.md", "docs/reference.md"]
    {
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
