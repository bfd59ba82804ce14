//! Gives the WGSL of every file under `tests/shaders`, in the browser's dialect, to Chromium's WebGPU.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use slang_tests::Scratch;
use slang_tests::case::Case;

/// Logs a line for each shader, and one at the end. A shader that needs what the adapter lacks cannot be judged.
const SCRIPT: &str = r#"
const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
for (const [name, code] of shaders) {
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    const error = messages.find((message) => message.type === "error");
    const verdict = !error ? "accepted" : error.message.includes("not allowed in the current environment") ? "unjudged" : "refused";
    console.log(`verdict ${verdict} ${name}:${error?.lineNum}: ${error?.message.split("\n")[0]}`);
}
console.log("verdict done");
"#;

#[test]
fn chromium_accepts_the_browser_dialect() {
    // Shows that the browser is judging: naga takes this, and Tint must not.
    let divergent = "@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { if i == 0 { workgroupBarrier(); } }";
    let mut shaders = format!("[\"divergent\", {divergent:?}],");
    for file in
        slang_tests::slang_files(Path::new("shaders")).iter().filter(|file| !file.iter().any(|part| part == "lib"))
    {
        if let Some(code) = Case::read(file).expect("a well-formed case").browser_wgsl() {
            shaders += &format!("[{file:?}, {code:?}],\n");
        }
    }
    let scratch = Scratch::default();
    let page = scratch.write("page.html", format!("<script type=module>const shaders = [{shaders}];{SCRIPT}</script>"));
    let mut browser = Command::new("timeout")
        .args(["300", "chromium", "--headless", "--no-sandbox", "--enable-logging=stderr"])
        .args(["--no-first-run", "--disable-background-networking", "--disable-component-update"])
        .args(["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"])
        .arg(format!("--user-data-dir={}", scratch.0.join("profile").display()))
        .arg(page)
        .env_remove("VK_DRIVER_FILES")
        .env_remove("VK_ICD_FILENAMES")
        .stderr(Stdio::piped())
        .spawn()
        .expect("Chromium; tests/run installs it");
    let mut verdicts = Vec::new();
    for line in BufReader::new(browser.stderr.take().expect("a pipe")).lines().map_while(Result::ok) {
        verdicts.extend(line.split_once("\"verdict ").map(|(_, verdict)| verdict.to_owned()));
        if line.contains("\"verdict done") || line.contains("\"Uncaught ") {
            verdicts.push(line);
            break;
        }
    }
    // `timeout` hands this signal on to the browser, which then ends its own processes.
    Command::new("kill").arg(browser.id().to_string()).status().expect("kill");
    browser.wait().expect("the browser's end");
    assert!(verdicts.iter().any(|verdict| verdict.starts_with("done")), "the browser did not finish: {verdicts:#?}");
    let refused: Vec<_> = verdicts.iter().filter(|verdict| verdict.starts_with("refused")).collect();
    assert!(refused.len() == 1 && refused[0].contains("divergent"), "{refused:#?}");
    assert!(verdicts.iter().any(|verdict| verdict.starts_with("accepted")), "{verdicts:#?}");
}
