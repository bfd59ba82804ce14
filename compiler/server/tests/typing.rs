//! Whatever is half typed, every request is answered and nothing panics.
//!
//! `TYPING_SEEDS=0..100` tries other seeds. Each chooses one of the test shaders, and what is done to it.

mod client;

use std::path::{Path, PathBuf};

use client::{Editor, position};
use serde_json::json;

const FILE: &str = "typed.slang";
/// Of a long shader, only a stretch of so many characters is typed, between what comes before and after it.
const TYPED: usize = 250;
const REQUESTS: [&str; 14] = [
    "hover",
    "definition",
    "typeDefinition",
    "implementation",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "completion",
    "signatureHelp",
    "documentSymbol",
    "semanticTokens/full",
    "inlayHint",
    "codeAction",
];
const SLIPS: [&str; 16] = ["(", ")", "{", "}", "<", ">", "[", ".", ";", "\"", "/*", "#", "\\\n", "é😀", "\r\n", "::"];

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

fn shaders(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let within = |path: PathBuf| if path.is_dir() { shaders(&path) } else { vec![path] };
    paths.into_iter().flat_map(within).filter(|path| path.extension().is_some_and(|it| it == "slang")).collect()
}

fn ask_anything(editor: &mut Editor, random: &mut Random, cursor: usize) {
    let (text, method) = (editor.text(FILE), REQUESTS[random.below(REQUESTS.len())]);
    let offset = if random.below(2) == 0 { cursor } else { text.floor_char_boundary(random.below(text.len() + 1)) };
    let (position, range) =
        (position(&text, offset), json!({ "start": position("", 0), "end": position(&text, text.len()) }));
    let params = json!({ "textDocument": { "uri": editor.uri(FILE) }, "position": position, "range": range, "newName": "fresh" });
    if let Err(refusal) = editor.request(&format!("textDocument/{method}"), params) {
        assert!(
            method.to_lowercase().contains("rename") && refusal != "a fault in slangd-rs",
            "{method} at {position} in:\n{text}"
        );
    }
}

#[test]
fn shaders_are_typed_a_character_at_a_time() {
    let shaders = shaders(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/shaders"));
    let seeds = std::env::var("TYPING_SEEDS").unwrap_or("0..8".into());
    let [first, end] = <[&str; 2]>::from(seeds.split_once("..").unwrap()).map(|seed| seed.parse().unwrap());
    for seed in first..end {
        let mut random = Random(seed);
        let shader = &shaders[random.below(shaders.len())];
        println!("seed {seed}: {}", shader.display());
        let text = std::fs::read_to_string(shader).unwrap_or_default();
        let start = text.floor_char_boundary(random.below(text.len().saturating_sub(TYPED) + 1));
        let end = text.floor_char_boundary(start + TYPED);
        let rest = if random.below(2) == 0 { &text[end..] } else { "" };
        let mut editor = Editor::on("typing", &[(FILE, &[&text[..start], rest].concat())]);
        let mut cursor = start;
        for character in text[start..end].chars() {
            let slip = (random.below(12) == 0).then(|| SLIPS[random.below(SLIPS.len())]);
            if let Some(slip) = slip {
                editor.splice(FILE, cursor..cursor, slip);
                ask_anything(&mut editor, &mut random, cursor + slip.len());
            }
            editor.splice(FILE, cursor..cursor + slip.map_or(0, str::len), &character.to_string());
            cursor += character.len_utf8();
            ask_anything(&mut editor, &mut random, cursor);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_over_ten_thousand_edits() {
    let mut editor = Editor::on("memory", &[(FILE, "float f(float x) { return x; } //0000")]);
    let mut kilobytes_after = |edits: std::ops::Range<u32>| {
        for edit in edits {
            let text = format!("float f(float x{0}) {{ return x{0} * {0}; }}", edit % 100);
            editor.splice(FILE, 0..editor.text(FILE).len(), &text);
            assert!(editor.ask("hover", FILE, "|f(").is_object());
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", editor.server.id())).unwrap();
        // Not the program's own code, which is read in as it is first needed.
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<u32>().unwrap()
    };
    let (early, late) = (kilobytes_after(0..1000), kilobytes_after(1000..10_000));
    assert!(late < early + 2048, "from {early} kB to {late}");
}
