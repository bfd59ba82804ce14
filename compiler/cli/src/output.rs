//! The forms in which results are written: plain files, C arrays and Make rules.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slang_compiler::SourceFile;

use crate::input::STDIN;

/// Writes to standard output if there is no path, or it is `-`.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> io::Result<()> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => overwrite(path, bytes),
        None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
    }
}

/// Cuts the file to length afterwards, since emptying it first makes ext4 wait for the disk longer than we compile.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = std::fs::File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    match file.metadata()?.len() > bytes.len() as u64 {
        true => file.set_len(bytes.len() as u64),
        false => Ok(()),
    }
}

/// One rule for each output, naming every file that was read.
pub fn make_rules<'a>(outputs: impl Iterator<Item = &'a Path>, inputs: &[SourceFile]) -> String {
    let escape = |path: &Path| path.display().to_string().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    let name = |SourceFile { path, .. }: &SourceFile| match std::path::absolute(path) {
        Ok(absolute) if path.as_os_str() != STDIN => escape(&absolute),
        _ => escape(path),
    };
    let inputs: Vec<_> = inputs.iter().map(name).collect();
    outputs.map(|output| format!("{}: {}\n", escape(output), inputs.join(" "))).collect()
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum EmbedStyle {
    /// Text for text, and words for SPIR-V.
    #[default]
    Default,
    Text,
    /// Integers of this many bytes.
    Integers(usize),
}

/// `-source-embed-*`: the code as an array for C and C++.
#[derive(Clone, Default)]
pub struct Embedding {
    pub style: EmbedStyle,
    pub name: Option<String>,
}

impl Embedding {
    /// The header's path, which gains `.h` unless it is one already, and its text.
    pub fn wrap(&self, path: Option<&Path>, bytes: &[u8], is_binary: bool) -> (Option<PathBuf>, Vec<u8>) {
        let file_name = path.and_then(Path::file_name).map_or("data".into(), |name| name.to_string_lossy());
        let name =
            self.name.clone().unwrap_or_else(|| file_name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"));
        let text = match self.style {
            EmbedStyle::Default if is_binary => integers(&name, bytes, 4),
            EmbedStyle::Default | EmbedStyle::Text => string(&name, bytes),
            EmbedStyle::Integers(width) => integers(&name, bytes, width),
        };
        let is_source = |path: &Path| {
            path.extension().is_some_and(|found| ["h", "hpp", "c", "cpp"].iter().any(|known| found == *known))
        };
        let header = |path: &Path| {
            if is_source(path) { path.to_owned() } else { PathBuf::from(format!("{}.h", path.display())) }
        };
        (path.map(header), text.into_bytes())
    }
}

fn integers(name: &str, bytes: &[u8], width: usize) -> String {
    let mut text = format!("const uint{}_t {name}[] =\n{{\n", width * 8);
    for line in bytes.chunks(32) {
        text.push_str("   ");
        for integer in line.chunks(width) {
            let value = integer.iter().rev().fold(0_u64, |value, &byte| value << 8 | u64::from(byte));
            _ = write!(text, " {value:#0digits$x},", digits = 2 + width * 2);
        }
        text.push('\n');
    }
    text + &format!("}};\n\nconst size_t {name}_sizeInBytes = {};\n", bytes.len())
}

fn string(name: &str, bytes: &[u8]) -> String {
    let mut text = format!("const char {name}[] =\n\"");
    for &byte in bytes {
        match byte {
            b'\n' => text.push_str("\\n\"\n\""),
            b'"' | b'\\' | b'?' => text.extend(['\\', char::from(byte)]),
            b' '..=b'~' => text.push(char::from(byte)),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\";\n"
}
