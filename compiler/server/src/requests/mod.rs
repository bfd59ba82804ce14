//! The answer to each request.

mod completion;
mod decorations;
mod hover;
mod layout;
mod navigation;
mod references;
mod signatures;
mod symbols;

use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::problems;
use crate::reports::Reports;
use crate::text::{Position, Range};
use crate::workspace::Workspace;

/// Why a request has no answer.
pub struct Refusal(pub ErrorCode, pub String);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(ErrorCode::InvalidParams, error.to_string())
    }
}

pub fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "typeDefinitionProvider": true,
        "implementationProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "completionProvider": { "triggerCharacters": [".", ":", "[", "#"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "semanticTokensProvider": { "legend": decorations::legend(), "full": true },
        "inlayHintProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

pub fn answer(method: &str, params: &Value, workspace: &mut Workspace, reports: &Reports) -> Result<Value, Refusal> {
    let unknown = || Refusal(ErrorCode::MethodNotFound, format!("slangd-rs has no `{method}`"));
    if method == "workspace/symbol" {
        return Ok(symbols::in_workspace(workspace, params["query"].as_str().unwrap_or_default()));
    }
    let method = method.strip_prefix("textDocument/").ok_or_else(unknown)?;
    let path = &workspace.path(<&str>::deserialize(&params["textDocument"]["uri"])?);
    let position = || Position::deserialize(&params["position"]);
    let range = || Range::deserialize(&params["range"]);
    let answer = match method {
        // These two need no analysis of the text as it stands.
        "completion" => {
            completion::complete(workspace, path, position()?, params["context"]["triggerCharacter"].as_str())
        }
        "documentSymbol" => symbols::in_document(workspace, path),
        _ => workspace.with_analysis(path, |workspace, analysis| {
            Ok::<_, Refusal>(match method {
                "hover" => hover::hover(workspace, reports, analysis, path, position()?),
                "definition" => navigation::definition(workspace, analysis, path, position()?),
                "typeDefinition" => navigation::type_definition(workspace, analysis, path, position()?),
                "implementation" => navigation::implementations(workspace, analysis, path, position()?),
                "references" => {
                    let with_declaration = params["context"]["includeDeclaration"] != false;
                    references::references(workspace, analysis, path, position()?, with_declaration)
                }
                "documentHighlight" => references::highlights(analysis, path, position()?),
                "prepareRename" => references::prepare_rename(analysis, path, position()?)?,
                "rename" => references::rename(
                    workspace,
                    analysis,
                    path,
                    position()?,
                    <&str>::deserialize(&params["newName"])?,
                )?,
                "signatureHelp" => signatures::help(analysis, path, position()?),
                "semanticTokens/full" => decorations::semantic_tokens(analysis, path),
                "inlayHint" => decorations::inlay_hints(&workspace.settings, analysis, path, range()?),
                "codeAction" => Some(quick_fixes(workspace, problems::in_file(analysis, path), range()?)),
                _ => return Err(unknown()),
            })
        })?,
    };
    Ok(answer.unwrap_or_default())
}

fn quick_fixes(workspace: &Workspace, problems: Vec<problems::Problem>, asked: Range) -> Value {
    let action = |problem: problems::Problem| {
        let own = problem.place.range;
        let (range, text) =
            problem.fix.as_ref().filter(|_| own.start.line <= asked.end.line && asked.start.line <= own.end.line)?;
        Some(json!({
            "title": format!("{} `{text}`", if range.start == range.end { "Add" } else { "Change to" }),
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [problem.to_json(workspace)],
            "edit": { "changes": { workspace.uri(&problem.place.path): [{ "range": range, "newText": text }] } },
        }))
    };
    problems.into_iter().filter_map(action).collect()
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}
