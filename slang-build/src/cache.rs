//! Keeps each shader's result on disk, so that only what an edit touches is compiled again.
//!
//! Files are replaced by renaming, so parallel and interrupted builds leave whole files or none. A file that is
//! damaged all the same fails its checksum and is ignored.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use slang_base::{Map, decode_source};

use crate::generate::Site;
use crate::items::Item;
use crate::model::Linkage;
use crate::stored::{Stored, stored};

/// All that compiling one shader gives.
#[derive(Default)]
pub struct Product {
    pub items: Vec<Item>,
    pub linkage: Linkage,
    pub cpp: Vec<String>,
    pub warnings: Vec<String>,
    /// A mistake, unless another shader imports this one.
    pub warning_if_unused: Option<String>,
    /// Each file read, with the hash of its text.
    pub files: Vec<(PathBuf, u64)>,
    /// Those of them that are headers.
    pub included: Vec<PathBuf>,
    /// Where a new file would be read in place of one of them.
    pub missing: Vec<PathBuf>,
}
stored! { struct Product { items, linkage, cpp, warnings, warning_if_unused, files, included, missing } }

/// Sixteen bytes a step, since this runs unoptimised over all generated code.
pub fn hash(bytes: &[u8]) -> u64 {
    const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    let mix =
        |state: u128, chunk: [u8; 16]| (state ^ state >> 61 ^ u128::from_le_bytes(chunk)).wrapping_mul(MULTIPLIER);
    let (mut chunks, tail) = bytes.as_chunks::<16>();
    let mut state = MULTIPLIER ^ bytes.len() as u128;
    while let [chunk, rest @ ..] = chunks {
        state = mix(state, *chunk);
        chunks = rest;
    }
    let mut last = [0; 16];
    last[..tail.len()].copy_from_slice(tail);
    (mix(mix(state, last), [0; 16]) >> 64) as u64
}

/// Leaves an equal file alone, so that rustc sees nothing new.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { replace(path, bytes) }
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let draft = path.with_extension(format!("{}-{}.part", std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    written.inspect_err(|_| _ = std::fs::remove_file(&draft))
}

/// The first line of a file that holds `text` for a reader who knows `version`.
fn seal(version: &str, text: &str) -> String {
    format!("{} {}", hash(text.as_bytes()), hash(version.as_bytes()))
}

/// A cache that cannot be written only makes the next build slower.
pub fn write_sealed(path: &Path, version: &str, text: &str) {
    _ = write_if_changed(path, format!("{}\n{text}", seal(version, text)).as_bytes());
}

/// `None` if the file is not there, is damaged, or was written for another `version`.
pub fn read_sealed(path: &Path, version: &str) -> Option<String> {
    let mut first_line = std::fs::read_to_string(path).ok()?;
    let text = first_line.split_off(first_line.find('\n')? + 1);
    (first_line.trim_end() == seal(version, &text)).then_some(text)
}

pub struct Cache {
    folder: PathBuf,
    compiler: String,
    /// The hash of each source file as it is now, by the hash of its path.
    current: Map<u64, Option<u64>>,
}

impl Cache {
    pub fn of(site: &Site) -> Option<Self> {
        let (folder, compiler) = site.cache.clone()?;
        Some(Self { folder, compiler: format!("{} {compiler}", env!("CARGO_PKG_VERSION")), current: Map::default() })
    }

    fn path(&self, task: &str) -> PathBuf {
        self.folder.join(format!("{:016x}", hash(task.as_bytes())))
    }

    /// `None` if the file cannot be read.
    pub fn hash_of(&mut self, path: &Path) -> Option<u64> {
        let read = || std::fs::read(path).ok().map(|bytes| hash(decode_source(bytes).as_bytes()));
        *self.current.entry(hash(path.as_os_str().as_encoded_bytes())).or_insert_with(read)
    }

    /// Whether each file still has its hash, and those that were missing still are.
    fn is_current(&mut self, files: &[(PathBuf, u64)], missing: &[PathBuf]) -> bool {
        files.iter().all(|(path, hashed)| self.hash_of(path) == Some(*hashed))
            && missing.iter().all(|path| self.hash_of(path).is_none())
    }

    /// `task` describes the compilation, apart from the contents of files.
    pub fn load(&mut self, task: &str) -> Option<Product> {
        let product = Product::from_text(&read_sealed(&self.path(task), &self.compiler)?)?;
        self.is_current(&product.files, &product.missing).then_some(product)
    }

    pub fn store(&self, task: &str, product: &Product) {
        write_sealed(&self.path(task), &self.compiler, &product.to_text());
    }
}
