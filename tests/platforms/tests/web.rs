//! Builds `examples/web` for wasm32, and has Chromium draw it with WebGPU and with WebGL 2.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

use slang_tests::{Scratch, tools};

const TARGET: &str = "wasm32-unknown-unknown";

/// Logs the four corners and the centre of each picture.
const PAGE: &str = r#"<body><script type="module">
import init, { draw } from "./web.js";
const request = new XMLHttpRequest();
Object.assign(request, { responseType: "arraybuffer" }).open("GET", "web_bg.wasm");
await new Promise((done) => { request.onload = done; request.send(); });
await init({ module_or_path: request.response });
for (const withWebgl of [false, true]) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const backend = await draw(canvas, withWebgl);
    const copy = new OffscreenCanvas(256, 256).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const places = [[0, 0], [255, 0], [0, 255], [255, 255], [128, 128]];
    const pixels = places.map(([x, y]) => [...copy.getImageData(x, y, 1, 1).data].map((it) => Math.round(it / 255)).join(""));
    console.log(`picture ${backend} ${pixels.join(" ")};`);
}
console.log("Finished");
</script>"#;

/// What a page logs until it finishes or throws.
fn console_of(page: &Path) -> Vec<String> {
    let mut browser = Command::new("timeout")
        .args(["300", "chromium", "--headless", "--enable-logging=stderr", "--no-first-run"])
        .args(["--disable-background-networking", "--disable-component-update", "--allow-file-access-from-files"])
        .args(["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan"])
        .args(["--use-vulkan=swiftshader", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"])
        // Chromium does not start as root with its sandbox.
        .args((page.metadata().expect("the page").uid() == 0).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", page.with_file_name("profile").display()))
        .arg(page)
        .env_remove("VK_DRIVER_FILES")
        .env_remove("VK_ICD_FILENAMES")
        .stderr(Stdio::piped())
        .spawn()
        .expect("Chromium; tests/run installs it");
    let mut lines = Vec::new();
    for line in BufReader::new(browser.stderr.take().expect("a pipe")).lines().map_while(Result::ok) {
        let is_last = line.contains("\"Finished") || line.contains("\"Uncaught ");
        lines.extend(line.contains(":CONSOLE").then_some(line));
        if is_last {
            break;
        }
    }
    // `timeout` hands this signal on to the browser, which then ends its own processes.
    Command::new("kill").arg(browser.id().to_string()).status().expect("kill");
    browser.wait().expect("the browser's end");
    lines
}

#[test]
fn the_web_example_draws_on_webgpu_and_on_webgl() {
    tools::call(Command::new("cross-cargo").args([TARGET, "build", "-p", "web"])).unwrap();
    let scratch = Scratch::default();
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(tools::folder().join("target").join(TARGET).join("debug/web.wasm"));
    bindings.web(true).and_then(|bindings| bindings.generate(&scratch.0)).unwrap();
    let console = console_of(&scratch.write("page.html", PAGE));
    for backend in ["webgpu", "gl"] {
        let expected = format!("picture {backend} 1001 0101 0011 1101 1111;");
        assert!(console.iter().any(|line| line.contains(&expected)), "no `{expected}` in {console:#?}");
    }
}
