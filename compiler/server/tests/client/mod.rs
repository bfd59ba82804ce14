//! An editor, as far as the tests need one. It has a folder of its own, and starts the server there.
#![allow(dead_code, reason = "each test uses a part")]

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Project(pub PathBuf);

impl Project {
    pub fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let project = Self(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("editor").join(name));
        _ = std::fs::remove_dir_all(&project.0);
        // Else Cargo would take it for a part of the workspace around it.
        project.write("Cargo.toml", "[package]\nname = 'game'\nedition = '2024'\n[workspace]");
        project.write("src/lib.rs", "");
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Leaves what a build script would.
    pub fn build(&self, build: &slang_build::Build) {
        let cache = self.0.join("target/debug/build/game-0/out/shaders.cache");
        let site = slang_build::internal::Site {
            root: self.0.clone(),
            cache: Some((cache, String::new())),
            ..Default::default()
        };
        slang_build::internal::generate(build, &site);
    }
}

pub struct Editor {
    pub project: Project,
    pub server: Child,
    messages: Receiver<Message>,
    settings: Value,
    last_id: i32,
    /// Of the open files.
    texts: BTreeMap<String, (i64, String)>,
    /// The last that were published, by file.
    diagnostics: BTreeMap<String, Value>,
}

/// As the protocol counts it.
pub fn position(text: &str, offset: usize) -> Value {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

impl Editor {
    /// With the first of the files open.
    pub fn on(name: &str, files: &[(&str, &str)]) -> Self {
        let mut editor = Self::start(Project::new(name, files), json!({}));
        editor.open(files[0].0);
        editor
    }

    /// `settings` has the answer for each section.
    pub fn start(project: Project, settings: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slangd-rs"));
        command.env("XDG_CACHE_HOME", project.0.join(".cache")).env_remove("CARGO_TARGET_DIR").arg("--stdio");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).ok()?).try_for_each(|it| sender.send(it))
        });
        let (texts, diagnostics) = Default::default();
        let mut editor = Self { project, server, messages, settings, last_id: 0, texts, diagnostics };
        let capabilities = json!({ "workspace": { "configuration": true } });
        editor.request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities })).unwrap();
        editor.notify("initialized", json!({}));
        // The settings are asked for first.
        editor.receive();
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.0.join(name).display()).replace(' ', "%20")
    }

    /// The name of a file of the project.
    pub fn name(&self, uri: &Value) -> String {
        uri.as_str().unwrap().replace(&self.uri(""), "").replace("%20", " ")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn receive(&mut self) -> Option<Response> {
        match self.messages.recv_timeout(PATIENCE).unwrap_or_else(|cause| panic!("{cause}: {:#?}", self.diagnostics)) {
            Message::Response(response) => return Some(response),
            Message::Request(Request { id, params, .. }) => {
                let sections = params["items"].as_array().unwrap().iter().map(|item| item["section"].as_str().unwrap());
                let answers: Vec<_> = sections.map(|section| self.settings[section].clone()).collect();
                self.send(Response::new_ok(id, answers));
            }
            Message::Notification(Notification { params, .. }) => {
                _ = self.diagnostics.insert(self.name(&params["uri"]), params)
            }
        }
        None
    }

    /// The error is the server's message.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.last_id += 1;
        self.send(Request::new(self.last_id.into(), method.into(), params));
        loop {
            if let Some(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    pub fn open(&mut self, name: &str) {
        let text = std::fs::read_to_string(self.project.0.join(name)).unwrap();
        let document = json!({ "uri": self.uri(name), "languageId": "slang", "version": 1, "text": text });
        self.texts.insert(name.into(), (1, text));
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn text(&self, name: &str) -> String {
        self.texts
            .get(name)
            .map_or_else(|| std::fs::read_to_string(self.project.0.join(name)).unwrap(), |open| open.1.clone())
    }

    pub fn splice(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) {
        let (version, text) = self.texts.get_mut(name).unwrap();
        let change =
            json!({ "range": { "start": position(text, bytes.start), "end": position(text, bytes.end) }, "text": new });
        text.replace_range(bytes, new);
        *version += 1;
        let document = json!({ "version": *version, "uri": self.uri(name) });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let start = self.text(name).find(old).expect(old);
        self.splice(name, start..start + old.len(), new);
    }

    /// `place` is a piece of the text, with a `|` where the cursor is. `more` has the other parameters.
    pub fn ask_with(&mut self, method: &str, name: &str, place: &str, mut more: Value) -> Result<Value, String> {
        let text = self.text(name);
        let offset = text.find(&place.replace('|', "")).expect(place) + place.find('|').unwrap_or(0);
        more["textDocument"] = json!({ "uri": self.uri(name) });
        more["position"] = position(&text, offset);
        self.request(&format!("textDocument/{method}"), more)
    }

    pub fn ask(&mut self, method: &str, name: &str, place: &str) -> Value {
        self.ask_with(method, name, place, json!({})).unwrap()
    }

    /// The text that a range on one line covers.
    pub fn covered(&self, name: &str, range: &Value) -> String {
        let number = |end: &str, key: &str| range[end][key].as_u64().unwrap() as usize;
        let line: Vec<_> =
            self.text(name).lines().nth(number("start", "line")).unwrap_or_default().encode_utf16().collect();
        String::from_utf16(&line[number("start", "character")..number("end", "character")]).unwrap()
    }

    /// Each location as `file:line`, counted from 1.
    pub fn lines(&mut self, method: &str, name: &str, place: &str) -> Vec<String> {
        let answer = self.ask(method, name, place);
        let line =
            |it: &Value| format!("{}:{}", self.name(&it["uri"]), it["range"]["start"]["line"].as_u64().unwrap() + 1);
        answer.as_array().into_iter().flatten().map(line).collect()
    }

    /// Waits until a file has so many diagnostics, for its latest version.
    pub fn diagnostics(&mut self, name: &str, count: usize) -> Vec<Value> {
        loop {
            let version = json!(self.texts.get(name).map(|open| open.0));
            let current = self.diagnostics.get(name).filter(|published| published["version"] == version);
            match current.and_then(|published| published["diagnostics"].as_array()) {
                Some(found) if found.len() == count => return found.clone(),
                _ => _ = self.receive(),
            }
        }
    }
}

/// The server must end when it is told to, and must not have panicked on any thread.
impl Drop for Editor {
    fn drop(&mut self) {
        let is_failing = std::thread::panicking();
        if is_failing {
            _ = self.server.kill();
        } else {
            self.request("shutdown", Value::Null).unwrap();
            self.notify("exit", Value::Null);
        }
        let mut printed = String::new();
        _ = self.server.stderr.take().unwrap().read_to_string(&mut printed);
        eprint!("{printed}");
        let status = self.server.wait().unwrap();
        assert!(is_failing || (status.success() && printed.is_empty()));
    }
}
