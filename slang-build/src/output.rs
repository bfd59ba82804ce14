//! A build script's files: the root, which the crate includes, and beside it a folder with a part for each module.
//!
//! A part is named after its contents and never changes. So a build takes effect at once, when it replaces the root, and
//! one that is killed leaves the last whole.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::{Map, Set};

use crate::cache::{hash, replace, write_if_changed};
use crate::stored::stored;

/// What the root needs of a module.
#[derive(Clone, Default)]
pub struct Part {
    /// The name of its file, if it has any text.
    file: String,
    length: usize,
    /// The name of its function that the build's own `watch` or `plugin` calls.
    pub hook: Option<String>,
}
stored! { struct Part { file, length, hook } }

pub struct Output {
    root: PathBuf,
    folder: PathBuf,
    /// How the root starts the path of a part, as within a string literal.
    prefix: String,
    /// The length of each part that was there when the build began.
    found: Map<String, usize>,
}

impl Output {
    pub fn new(root: &Path) -> Self {
        let (folder, mut found) = (folder_of_parts(root), Map::default());
        if let Ok(entries) = std::fs::read_dir(&folder) {
            for entry in entries {
                // The others are the drafts of a build that may still be running.
                if let Ok(entry) = entry
                    && let (Ok(name), Ok(metadata)) = (entry.file_name().into_string(), entry.metadata())
                    && name.ends_with(".rs")
                {
                    found.insert(name, metadata.len() as usize);
                }
            }
        }
        let name = format!("{:?}", folder.file_name().unwrap_or_default().to_string_lossy());
        Self { root: root.into(), prefix: name[1..name.len() - 1].into(), folder, found }
    }

    pub fn has(&self, part: &Part) -> bool {
        part.length == 0 || self.found.get(&part.file) == Some(&part.length)
    }

    /// `module` is the name of the module whose contents `text` is.
    pub fn write_part(&self, part: &mut Part, module: &str, text: &str) -> io::Result<()> {
        // Systems differ in how long a name may be, and in how they spell letters beyond ASCII.
        let stem = if module.is_ascii() && module.len() <= 40 { module } else { "module" };
        (part.file, part.length) = (format!("{stem}-{:016x}.rs", hash(text.as_bytes())), text.len());
        if self.has(part) { Ok(()) } else { replace(&self.folder.join(&part.file), text.as_bytes()) }
    }

    /// Adds the line by which the root takes in a part.
    pub fn include(&self, part: &Part, indent: &str, text: &mut String) {
        if part.length > 0 {
            *text += &format!("{indent}include!(\"{}/{}\");\n", self.prefix, part.file);
        }
    }

    /// Writes the root, and removes all parts but these.
    pub fn commit(&self, text: &str, parts: &[&Part]) -> io::Result<()> {
        write_if_changed(&self.root, text.as_bytes())?;
        let mut kept = Set::default();
        for part in parts {
            kept.insert(part.file.as_str());
        }
        for name in self.found.keys() {
            if !kept.contains(name.as_str()) {
                _ = std::fs::remove_file(self.folder.join(name));
            }
        }
        Ok(())
    }
}

/// No two roots have one folder, since each build removes the parts that are not its own.
fn folder_of_parts(root: &Path) -> PathBuf {
    if root.extension().is_some_and(|extension| extension == "rs") {
        return root.with_extension("modules");
    }
    let mut folder = root.as_os_str().to_owned();
    folder.push("-modules");
    folder.into()
}
