//! The settings of Slang's own server that mean something here.

use std::path::{Path, PathBuf};

use serde_json::Value;
use slang_compiler::LanguageVersion;

/// What the editor is asked for, in the order in which [`Settings::new`] takes the answers.
pub const SECTIONS: [&str; 6] = [
    "slang.predefinedMacros",
    "slang.additionalSearchPaths",
    "slang.searchInAllWorkspaceDirectories",
    "slang.predefinedLanguageVersion",
    "slang.inlayHints.deducedTypes",
    "slang.inlayHints.parameterNames",
];

#[derive(PartialEq)]
pub struct Settings {
    pub defines: Vec<(String, String)>,
    pub search_paths: Vec<PathBuf>,
    pub searches_everywhere: bool,
    pub language_version: Option<LanguageVersion>,
    pub hints_types: bool,
    pub hints_parameters: bool,
}

impl Settings {
    /// A value that is missing or of the wrong type leaves the default. Relative paths start at `root`.
    pub fn new(answers: &Value, root: &Path) -> Self {
        let texts = |index: usize| answers[index].as_array().into_iter().flatten().filter_map(Value::as_str);
        let is_on = |index: usize| answers[index].as_bool().unwrap_or(true);
        let define = |text: &str| {
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            (name.trim().to_owned(), value.to_owned())
        };
        let path = |text: &str| root.join(text.replace("${workspaceFolder}", &root.to_string_lossy()));
        let version = answers[3].as_str().map_or_else(|| answers[3].to_string(), str::to_owned);
        Self {
            defines: texts(0).map(define).collect(),
            search_paths: texts(1).map(path).collect(),
            searches_everywhere: is_on(2),
            language_version: LanguageVersion::from_name(&version),
            hints_types: is_on(4),
            hints_parameters: is_on(5),
        }
    }
}

/// The answers to [`SECTIONS`] within settings that an editor has sent unasked, whether nested or under whole names.
pub fn answers_in(sent: &Value) -> Value {
    let nested = |section: &str| section.split('.').fold(sent, |value, name| &value[name]);
    SECTIONS.iter().map(|&section| sent.get(section).unwrap_or_else(|| nested(section)).clone()).collect()
}
