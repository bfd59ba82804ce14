//! The loop. Messages come first, and diagnostics are worked out only while none is waiting.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use crossbeam_channel::{Receiver, Sender, select_biased};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::analysis::library_folder;
use crate::background::{self, News, Order};
use crate::problems;
use crate::reports::Reports;
use crate::requests::{self, Refusal};
use crate::settings::{self, Settings};
use crate::text::{Range, Text};
use crate::workspace::{Document, Workspace};

pub struct Server<'a> {
    connection: &'a Connection,
    /// The editor answers `workspace/configuration`.
    can_be_asked: bool,
    workspace: Workspace,
    reports: Reports,
    orders: Sender<Order>,
    news: Receiver<News>,
    /// The files whose diagnostics may have changed. The last is the most urgent.
    unpublished: Vec<PathBuf>,
    /// What the editor was last told of each file, and for which version.
    published: BTreeMap<PathBuf, (Option<i64>, Vec<Value>)>,
    /// The background has yet to hear of a change.
    must_order: bool,
    request_count: i32,
    /// The id of the last request for the settings.
    settings_request: Option<i32>,
}

impl<'a> Server<'a> {
    /// `client` is what the editor said with `initialize`.
    pub fn new(connection: &'a Connection, client: &Value) -> Self {
        let folders = client["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut workspace = Workspace::new(Vec::new());
        workspace.roots =
            folders.chain([&client["rootUri"]]).filter_map(Value::as_str).map(|it| workspace.path(it)).collect();
        let (orders, news) = background::start();
        let abilities = &client["capabilities"]["workspace"];
        let mut server = Self {
            connection,
            can_be_asked: abilities["configuration"] == true,
            workspace,
            reports: Reports::default(),
            orders,
            news,
            unpublished: Vec::new(),
            published: BTreeMap::new(),
            must_order: false,
            request_count: 0,
            settings_request: None,
        };
        server.refresh();
        server.take_settings(&settings::answers_in(&client["initializationOptions"]));
        server.ask_for_settings();
        if abilities["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let options = json!({ "watchers": [{ "globPattern": "**/*.{slang,slangh,hlsl,hlsli,h}" }] });
            let watch =
                json!({ "id": "shaders", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
            server.ask("client/registerCapability", json!({ "registrations": [watch] }));
        }
        server
    }

    pub fn run(mut self) -> Result<(), Box<dyn Error + Send + Sync>> {
        loop {
            if self.connection.receiver.is_empty() && (self.must_order || !self.unpublished.is_empty()) {
                self.guarded(Self::catch_up);
                continue;
            }
            select_biased! {
                recv(self.connection.receiver) -> message => match message.map_err(|_| "the editor has gone with no shutdown")? {
                    Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(()),
                    Message::Request(request) => self.answer(request),
                    Message::Notification(note) if note.method == "exit" => return Err("told to exit with no shutdown".into()),
                    Message::Notification(note) => _ = self.guarded(|server| server.take_notification(&note)),
                    Message::Response(response) => _ = self.guarded(|server| server.take_response(response)),
                },
                recv(self.news) -> news => match news? {
                    News::Report(report) => {
                        let touched = self.reports.add(*report);
                        self.publish_later(touched);
                    }
                    News::RecordsChanged => self.refresh(),
                },
            }
        }
    }

    /// A panic is a fault of the server's. It is printed, and costs only the work at hand.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    /// If the editor has gone, the next `recv` says so.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn ask(&mut self, method: &str, params: Value) -> i32 {
        self.request_count += 1;
        self.send(Request::new(self.request_count.into(), method.into(), params));
        self.request_count
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let answer = self.guarded(|server| requests::answer(&method, &params, &mut server.workspace, &server.reports));
        let answer = answer.unwrap_or_else(|| Err(Refusal(ErrorCode::InternalError, "a fault in slangd-rs".into())));
        self.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn ask_for_settings(&mut self) {
        if self.can_be_asked {
            let items = settings::SECTIONS.map(|section| json!({ "section": section }));
            self.settings_request = Some(self.ask("workspace/configuration", json!({ "items": items })));
        }
    }

    fn take_response(&mut self, response: Response) {
        let is_about_settings = self.settings_request.is_some_and(|id| response.id == id.into());
        if let (true, Ok(answers)) = (is_about_settings, response.response_result) {
            self.take_settings(&answers);
        }
    }

    /// An editor that has none of the settings in one place may have given them in another.
    fn take_settings(&mut self, answers: &Value) {
        let settings = Settings::new(answers, self.workspace.roots.first().map_or(Path::new(""), PathBuf::as_path));
        let has_any = answers.as_array().is_some_and(|answers| answers.iter().any(|answer| !answer.is_null()));
        if has_any && settings != self.workspace.settings {
            self.workspace.settings = settings;
            self.refresh();
        }
    }

    /// `None` if it lacks something that the protocol demands.
    fn take_notification(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let document = &params["textDocument"];
        let path = document["uri"].as_str().map(|uri| self.workspace.path(uri));
        let version = document["version"].as_i64().unwrap_or_default();
        match method.as_str() {
            "textDocument/didOpen" => {
                let (path, uri, text) = (path?, document["uri"].as_str()?.to_owned(), document["text"].as_str()?);
                self.workspace.documents.insert(path.clone(), Document { uri, version, analysis: None });
                self.workspace.files.set(&path, Some(text.into()));
                self.refresh();
                self.note_edit(&path);
            }
            "textDocument/didChange" => {
                let path = path?;
                self.workspace.documents.get_mut(&path)?.version = version;
                let mut text = self.workspace.files.text(&path)?;
                for change in params["contentChanges"].as_array()? {
                    let new = change["text"].as_str()?;
                    text = match Range::deserialize(&change["range"]) {
                        Ok(range) => Text::new(text).edited([(range, new)]).into(),
                        Err(_) => new.into(),
                    };
                }
                self.workspace.files.set(&path, Some(text));
                self.note_edit(&path);
            }
            "textDocument/didClose" => {
                let path = path?;
                let document = self.workspace.documents.remove(&path)?;
                self.workspace.files.set(&path, None);
                self.published.remove(&path);
                self.send_diagnostics(json!({ "uri": document.uri, "diagnostics": [] }));
                self.note_edit(&path);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.refresh(),
            "workspace/didChangeConfiguration" => {
                self.take_settings(&settings::answers_in(&params["settings"]));
                self.ask_for_settings();
            }
            "workspace/didChangeWorkspaceFolders" => {
                let paths = |kind: &str| -> Vec<_> {
                    let folders = params["event"][kind].as_array().into_iter().flatten();
                    folders.filter_map(|folder| Some(self.workspace.path(folder["uri"].as_str()?))).collect()
                };
                let (added, removed) = (paths("added"), paths("removed"));
                self.workspace.roots.retain(|root| !removed.contains(root));
                self.workspace.roots.extend(added);
                self.refresh();
            }
            _ => {}
        }
        Some(())
    }

    fn refresh(&mut self) {
        self.workspace.refresh();
        self.reports.note_refresh();
        self.publish_later(self.workspace.documents.keys().cloned().collect());
        self.must_order = true;
    }

    fn note_edit(&mut self, path: &Path) {
        let mut readers = BTreeSet::new();
        for (reader, document) in &mut self.workspace.documents {
            if reader == path || document.analysis.as_ref().is_none_or(|analysis| analysis.file(path).is_some()) {
                document.analysis = None;
                readers.insert(reader.clone());
            }
        }
        self.publish_later(readers);
        self.unpublished.retain(|other| other != path);
        self.unpublished.push(path.to_owned());
        self.reports.note_edit(path);
        self.must_order = true;
    }

    fn publish_later(&mut self, mut paths: BTreeSet<PathBuf>) {
        paths.retain(|path| !self.unpublished.contains(path));
        self.unpublished.splice(0..0, paths);
    }

    /// Does one piece of what is outstanding.
    fn catch_up(&mut self) {
        if let Some(path) = self.unpublished.pop() {
            return self.publish(&path);
        }
        self.must_order = false;
        let (subjects, touched) = self.reports.plan(&self.workspace);
        self.publish_later(touched);
        _ = self.orders.send(Order {
            revision: self.reports.revision,
            files: self.workspace.files.clone(),
            subjects,
            target_folders: self.workspace.target_folders(),
            records: self.workspace.records.clone(),
        });
    }

    fn publish(&mut self, path: &Path) {
        // The library relies on what only it may do.
        if path.starts_with(library_folder()) {
            return;
        }
        let version = self.workspace.documents.get(path).map(|document| document.version);
        let mut problems = match version {
            Some(_) => self.workspace.with_analysis(path, |_, analysis| problems::in_file(analysis, path)),
            None => Vec::new(),
        };
        for problem in self.reports.problems(path) {
            if !problems.iter().any(|known| known.is_same(problem)) {
                problems.push(problem.clone());
            }
        }
        let diagnostics: Vec<_> = problems.iter().map(|problem| problem.to_json(&self.workspace)).collect();
        let current = (version, diagnostics);
        if *self.published.get(path).unwrap_or(&(None, Vec::new())) != current {
            self.send_diagnostics(
                json!({ "uri": self.workspace.uri(path), "version": version, "diagnostics": current.1 }),
            );
            self.published.insert(path.to_owned(), current);
        }
    }

    fn send_diagnostics(&self, mut params: Value) {
        params.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        self.send(Notification::new("textDocument/publishDiagnostics".into(), params));
    }
}
