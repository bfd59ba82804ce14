//! Neovim as the editor, in a Cargo project that has been built once and has no settings for it.

mod client;

use std::process::Command;

use client::Project;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FILES: [(&str, &str); 6] = [
    (
        "build.rs",
        r#"fn main() { slang_build::Build::new().dir("shaders").include("common").define("GAIN", "2").compile(); }"#,
    ),
    ("src/lib.rs", r#"include!(concat!(env!("OUT_DIR"), "/shaders.rs"));"#),
    ("common/tone.slang", "float brighten(float value) { return value * GAIN; }\n"),
    ("attic/tone.slang", "float brighten() { return 0; }\n"),
    (
        "shaders/sky.slang",
        "import tone;\n[shader(\"fragment\")]\nfloat4 sky() : SV_Target {\n    return brighten(GAIN);\n}\n",
    ),
    ("shaders/sea.slang", "import tone;\n[shader(\"fragment\")] float4 sea() : SV_Target { return brighten(0.1); }\n"),
];

/// As the guide has it.
const SET_UP: [&str; 2] = [
    "lua vim.lsp.config('slangd', { cmd = { vim.env.SERVER }, filetypes = { 'shaderslang' }, root_markers = { 'Cargo.lock' } })",
    "lua vim.lsp.enable('slangd')",
];
/// Ex commands. Those that wait give up after a minute.
const KEYSTROKES: [&str; 7] = [
    "4s/GAIN/GIAN/",
    "lua vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)",
    "lua for _, it in ipairs(vim.diagnostic.get(0)) do io.write(it.lnum + 1, ':', it.col + 1, ' ', it.code, ' ') end",
    "4s/GIAN/GAIN/ | call search('brighten')",
    "lua vim.lsp.buf.rename('exposed')",
    "lua vim.wait(60000, function() return vim.fn.search('exposed', 'n') > 0 and #vim.diagnostic.get() == 0 end); io.write(#vim.diagnostic.get())",
    "wall | qall",
];

#[test]
fn an_error_appears_at_its_line_and_a_rename_leaves_the_project_compiling() {
    let project = Project::new("neovim", &FILES);
    let dependency = format!("[build-dependencies]\nslang-build.path = '{ROOT}/slang-build'");
    project.write("Cargo.toml", &format!("[package]\nname = 'edited'\nedition = '2024'\n[workspace]\n{dependency}"));
    project.write("Cargo.lock", &std::fs::read_to_string(format!("{ROOT}/Cargo.lock")).unwrap());
    let run = |command: &mut Command| {
        // Other tests have compiled the compiler there.
        command.current_dir(&project.0).env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/outside"));
        let output = command.output().expect("tests/run installs what the tests need");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run(Command::new(env!("CARGO")).arg("check"));

    let mut neovim = Command::new("nvim");
    neovim.args(SET_UP.iter().flat_map(|line| ["--cmd", line]));
    neovim
        .args(["--headless", "--clean", "-n", "shaders/sky.slang"])
        .args(KEYSTROKES.iter().flat_map(|keys| ["-c", keys]));
    assert_eq!(run(neovim.env("SERVER", env!("CARGO_BIN_EXE_slangd-rs"))), "4:21 E30015 0");

    let is_renamed =
        |(name, _): &(&str, &str)| std::fs::read_to_string(project.0.join(name)).unwrap().contains("exposed(");
    assert_eq!(FILES[2..].iter().map(is_renamed).collect::<Vec<_>>(), [true, false, true, true]);
    run(Command::new(env!("CARGO")).arg("check"));
}
