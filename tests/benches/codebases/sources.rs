//! Copies a codebase's shaders and headers out of its checkouts, with the table's edits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::table::Codebase;

/// The text of each file, by its path from the folder of checkouts.
pub type Sources = BTreeMap<PathBuf, String>;

const EXTENSIONS: [&str; 7] = ["slang", "slangh", "hlsl", "hlsli", "glsl", "inl", "h"];

pub fn edited(codebase: &Codebase, checkouts: &Path) -> Outcome<Sources> {
    let mut sources = Sources::new();
    for folder in [codebase.name].iter().chain(codebase.needs) {
        read(checkouts, Path::new(folder), &mut sources).map_err(|error| format!("{folder}: {error}"))?;
    }
    for &(place, old, new) in codebase.edits {
        let mut is_made = false;
        for (_, text) in sources.iter_mut().filter(|(path, text)| path.starts_with(place) && text.contains(old)) {
            *text = text.replace(old, new);
            is_made = true;
        }
        if !is_made {
            return Err(format!("there is no `{old}` in {place}; check out the table's commit").into());
        }
    }
    sources.extend(codebase.new_files.iter().map(|&(path, text)| (path.into(), text.into())));
    Ok(sources)
}

fn read(checkouts: &Path, folder: &Path, sources: &mut Sources) -> std::io::Result<()> {
    for entry in std::fs::read_dir(checkouts.join(folder))? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            read(checkouts, &path, sources)?;
        } else if EXTENSIONS.iter().any(|known| path.extension().is_some_and(|it| it == *known)) {
            let text = String::from_utf8_lossy(&std::fs::read(entry.path())?).replace("\r\n", "\n");
            sources.insert(path, text);
        }
    }
    Ok(())
}

pub fn write(sources: &Sources, folder: &Path) -> std::io::Result<()> {
    for (path, text) in sources {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}
