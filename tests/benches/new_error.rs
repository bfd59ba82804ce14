//! Times a language server from an edit that makes an error until it publishes that error, any pause included.
//!
//! The flags are slangc's `-I FOLDER` and `-DNAME=VALUE`. The server gets them as slangd's settings.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: new_error SERVER FILE [FLAG..]";
const EDITS: usize = 5;

struct Client {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    settings: Value,
    uri: String,
}

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [server, file, flags @ ..] = &args[..] else {
        eprintln!("{USAGE}");
        return Ok(());
    };
    let file = std::path::absolute(file)?;
    let mut server = Command::new(server).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut client = Client {
        requests: server.stdin.take().ok_or("the server has no input")?,
        answers: BufReader::new(server.stdout.take().ok_or("the server has no output")?),
        settings: settings(flags)?,
        uri: uri(&file),
    };
    let times = client.time_edits(&file);
    server.kill().and_then(|()| server.wait())?;
    let mut times = Vec::from_iter(times?.iter().map(Duration::as_millis));
    times.sort();
    println!("a new error after {} ms, the median of {times:?}", times[EDITS / 2]);
    Ok(())
}

fn uri(path: &Path) -> String {
    format!("file://{}", path.display())
}

fn settings(flags: &[String]) -> Outcome<Value> {
    let folders = flags.windows(2).filter(|pair| pair[0] == "-I").map(|pair| std::path::absolute(&pair[1]));
    let folders = folders.map(|it| Ok(it?.display().to_string())).collect::<Outcome<Vec<_>>>()?;
    let macros = Vec::from_iter(flags.iter().filter_map(|flag| flag.strip_prefix("-D")));
    Ok(json!({ "slang": { "additionalSearchPaths": folders, "predefinedMacros": macros } }))
}

impl Client {
    fn time_edits(&mut self, file: &Path) -> Outcome<Vec<Duration>> {
        let root = uri(file.parent().unwrap_or(file));
        let params = json!({
            "rootUri": root,
            "workspaceFolders": [{ "uri": root, "name": "shaders" }],
            "capabilities": { "workspace": { "configuration": true } },
        });
        self.send(json!({ "id": 0, "method": "initialize", "params": params }))?;
        self.wait_for(|message| message["id"] == 0)?;
        self.notify("initialized", json!({}))?;
        let text = std::fs::read_to_string(file)? + "\n\n";
        let document = json!({ "uri": self.uri, "languageId": "slang", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        let last = text.lines().count() - 1;
        // The first would include the server's start.
        self.time_edit(last, 1)?;
        (2..2 + EDITS).map(|version| self.time_edit(last, version)).collect()
    }

    /// Replaces a line with a use of a new name that is not defined.
    fn time_edit(&mut self, line: usize, version: usize) -> Outcome<Duration> {
        let name = format!("missing{version}");
        let range = json!({ "start": { "line": line, "character": 0 }, "end": { "line": line + 1, "character": 0 } });
        let params = json!({
            "textDocument": { "uri": self.uri, "version": version },
            "contentChanges": [{ "range": range, "text": format!("int added() {{ return {name}; }}\n") }],
        });
        let start = Instant::now();
        self.notify("textDocument/didChange", params)?;
        self.wait_for(|message| {
            let mut diagnostics = message["params"]["diagnostics"].as_array().into_iter().flatten();
            diagnostics.any(|it| it["message"].as_str().is_some_and(|text| text.contains(&name)))
        })?;
        Ok(start.elapsed())
    }

    /// Answers the server's requests meanwhile.
    fn wait_for(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Outcome {
        loop {
            let message = self.receive()?;
            if message["method"].is_string() && !message["id"].is_null() {
                let setting = |item: &Value| {
                    let section = item["section"].as_str().unwrap_or_default();
                    section.split('.').fold(&self.settings, |group, name| &group[name])
                };
                let result = message["params"]["items"].as_array().map(|it| Vec::from_iter(it.iter().map(setting)));
                self.send(json!({ "id": message["id"], "result": result }))?;
            } else if is_awaited(&message) {
                return Ok(());
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) -> Outcome {
        self.send(json!({ "method": method, "params": params }))
    }

    fn send(&mut self, mut message: Value) -> Outcome {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        Ok(self.requests.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?)
    }

    fn receive(&mut self) -> Outcome<Value> {
        let mut length = None;
        for header in (&mut self.answers).lines() {
            match header?.split_once(": ") {
                Some(("Content-Length", number)) => length = Some(number.parse()?),
                Some(_) => {}
                None => break,
            }
        }
        let mut body = vec![0; length.ok_or("the server has ended")?];
        self.answers.read_exact(&mut body)?;
        Ok(serde_json::from_slice(&body)?)
    }
}
