//! Keeps each shader's result on disk, so that only what an edit touches is compiled again.
//!
//! Files are replaced by renaming, so parallel and interrupted builds leave whole files or none. A file that is
//! damaged all the same fails its checksum and is ignored.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use slang_base::{Map, decode_source};

use crate::items::Item;
use crate::model::Linkage;
use crate::stored::Stored;

/// Ends each field. It cannot occur in one, since generated text has its control characters escaped.
const END: char = '\0';

/// All that compiling one shader gives.
#[derive(Debug, Default)]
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
    if std::fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    static WRITES: AtomicU32 = AtomicU32::new(0);
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let draft = path.with_extension(format!("{}-{}.part", std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    std::fs::write(&draft, bytes)
        .and_then(|()| std::fs::rename(&draft, path))
        .inspect_err(|_| _ = std::fs::remove_file(&draft))
}

pub struct Cache {
    folder: PathBuf,
    compiler: String,
    /// The hash of each source file as it is now.
    current: Map<String, Option<u64>>,
}

impl Cache {
    /// `compiler` changes whenever the compiler does.
    pub fn new(folder: PathBuf, compiler: &str) -> Self {
        Self { folder, compiler: format!("{} {compiler}", env!("CARGO_PKG_VERSION")), current: Map::default() }
    }

    fn path(&self, task: &str) -> PathBuf {
        self.folder.join(format!("{:016x}", hash(task.as_bytes())))
    }

    /// `None` if the file cannot be read.
    fn hash_of(&mut self, path: &str) -> Option<u64> {
        let read = || std::fs::read(path).ok().map(|bytes| hash(decode_source(bytes).as_bytes()));
        *self.current.entry(path.into()).or_insert_with(read)
    }

    /// `task` describes the compilation, apart from the contents of files.
    pub fn load(&mut self, task: &str) -> Option<Product> {
        let text = std::fs::read_to_string(self.path(task)).ok()?;
        let (checksum, rest) = text.split_once(END)?;
        let mut fields = rest.split(END);
        if checksum.parse() != Ok(hash(rest.as_bytes())) || fields.next()? != self.compiler {
            return None;
        }
        let mut product = Product::default();
        loop {
            let mut next = || fields.next();
            match next()? {
                "file" => {
                    let (path, hashed) = (next()?, next()?.parse().ok()?);
                    (self.hash_of(path) == Some(hashed)).then_some(())?;
                    product.files.push((path.into(), hashed));
                }
                "included" => product.included.push(next()?.into()),
                "missing" => {
                    let path = next()?;
                    self.hash_of(path).is_none().then_some(())?;
                    product.missing.push(path.into());
                }
                "if unused" => product.warning_if_unused = Some(next()?.into()),
                "cpp" => product.cpp.push(next()?.into()),
                "warning" => product.warnings.push(next()?.into()),
                "items" => product.items = Stored::from_text(next()?)?,
                "linkage" => product.linkage = Stored::from_text(next()?)?,
                _ => return Some(product),
            }
        }
    }

    /// A cache that cannot be written only makes the next build slower.
    pub fn store(&self, task: &str, product: &Product) {
        let mut text = String::new();
        let mut put = |fields: &[&str]| fields.iter().for_each(|field| text.extend([*field, "\0"]));
        put(&[&self.compiler]);
        product.files.iter().for_each(|(path, hashed)| put(&["file", &path.to_string_lossy(), &hashed.to_string()]));
        product.included.iter().for_each(|path| put(&["included", &path.to_string_lossy()]));
        product.missing.iter().for_each(|path| put(&["missing", &path.to_string_lossy()]));
        product.warning_if_unused.iter().for_each(|warning| put(&["if unused", &warning.replace(END, " ")]));
        product.warnings.iter().for_each(|warning| put(&["warning", &warning.replace(END, " ")]));
        product.cpp.iter().for_each(|source| put(&["cpp", source]));
        put(&["items", &product.items.to_text(), "linkage", &product.linkage.to_text()]);
        _ = write_if_changed(&self.path(task), format!("{}{END}{text}", hash(text.as_bytes())).as_bytes());
    }
}
