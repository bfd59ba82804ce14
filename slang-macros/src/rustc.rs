//! What the macro learns from the command line of the rustc that it runs in. An editor runs it without one.

use std::path::PathBuf;

use slang_build::internal::{Site, find_libraries};

struct Arguments(Vec<String>);

impl Arguments {
    /// Cargo moves the arguments to a file, one to a line, when they are too long for the system.
    fn of_process() -> Self {
        let expand = |argument: String| match argument.strip_prefix('@').map(std::fs::read_to_string) {
            Some(Ok(text)) => text.lines().map(str::to_owned).collect(),
            _ => vec![argument],
        };
        Self(std::env::args_os().filter_map(|argument| argument.into_string().ok()).flat_map(expand).collect())
    }

    /// The rest of each value of `flag` that starts with `prefix`.
    fn values<'a>(&'a self, flag: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.windows(2).filter(move |pair| pair[0] == flag).filter_map(move |pair| pair[1].strip_prefix(prefix))
    }

    /// In Cargo's target folder, and good for as long as this macro's own library stays the same.
    fn cache(&self) -> Option<(PathBuf, String)> {
        let own = self.values("--extern", "").find(|library| library.contains("slang_macros-"))?.split_once('=')?.1;
        let age = std::fs::metadata(own).and_then(|own| own.modified()).ok()?;
        Some((PathBuf::from(self.values("--out-dir", "").next()?).join("slang-cache"), format!("{age:?}")))
    }
}

/// `None` if Cargo has not said where the crate is.
pub fn site() -> Option<Site> {
    let arguments = Arguments::of_process();
    let link_search_paths: Vec<_> = arguments.values("-L", "native=").map(PathBuf::from).collect();
    Some(Site {
        root: std::env::var_os("CARGO_MANIFEST_DIR")?.into(),
        cache: arguments.cache(),
        libraries: find_libraries(&link_search_paths),
        // A macro cannot tell which crates it may name.
        manifests: Vec::new(),
        jobs: 1,
        is_for_browser: arguments.values("--target", "wasm").next().is_some(),
        is_macro: true,
    })
}
