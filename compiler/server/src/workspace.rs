//! What the editor has open, and the options that each file is checked with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use slang_compiler::{FileSystem, Options};

use crate::analysis::Analysis;
use crate::builds::{self, Build, Records};
use crate::files::Files;
use crate::settings::Settings;
use crate::survey::Survey;
use crate::text::{Place, uri_of};

pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: i64,
    /// `None` since it, or something that it reads, last changed.
    pub analysis: Option<Analysis>,
}

pub struct Workspace {
    /// The editor's folders, canonical.
    pub roots: Vec<PathBuf>,
    pub settings: Settings,
    pub files: Files,
    /// By canonical path.
    pub documents: BTreeMap<PathBuf, Document>,
    pub survey: Survey,
    /// The folders in which Cargo builds, for each manifest that it has been asked about.
    target_folders: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    pub records: Records,
    /// The newest first.
    pub builds: Vec<Arc<Build>>,
}

impl Workspace {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self {
            roots,
            settings: Settings::new(&Value::Null, Path::new("")),
            files: Files::default(),
            documents: BTreeMap::new(),
            survey: Survey::default(),
            target_folders: BTreeMap::new(),
            records: Records::new(),
            builds: Vec::new(),
        }
    }

    /// Looks at the disk again, and forgets all that was worked out from it.
    pub fn refresh(&mut self) {
        self.files.forget_paths();
        let places = self.documents.keys().chain(&self.roots).filter(|path| path.is_absolute());
        let manifest = |place: &PathBuf| place.ancestors().map(|it| it.join("Cargo.toml")).find(|it| it.is_file());
        for manifest in places.filter_map(manifest) {
            self.target_folders.entry(manifest).or_insert_with_key(|manifest| builds::target_folders(manifest));
        }
        self.records = builds::find_records(&self.target_folders());
        self.builds = builds::load(&self.records, &self.files);

        let of_builds = self.builds.iter().flat_map(|build| &build.folders);
        let folders = self.roots.iter().chain(&self.settings.search_paths).chain(of_builds);
        self.survey = Survey::new(folders.cloned(), &self.files);
        for (path, document) in &mut self.documents {
            self.survey.add(path.clone(), &self.files);
            document.analysis = None;
        }
    }

    pub fn target_folders(&self) -> BTreeSet<PathBuf> {
        self.target_folders.values().flatten().cloned().collect()
    }

    /// The one that a file belongs to most closely, and of several the newest.
    pub fn build_of(&self, path: &Path) -> Option<&Arc<Build>> {
        let memberships = self.builds.iter().rev().filter_map(|build| Some((build.membership(path)?, build)));
        memberships.max_by_key(|(membership, _)| *membership).map(|(_, build)| build)
    }

    /// One for each set of macros that a file may be compiled with. The first is the one to show it by.
    pub fn options_of(&self, path: &Path) -> Vec<Options> {
        let Some(build) = self.build_of(path) else { return vec![self.options_without_build(path)] };
        let mut options = build.recorded.options().clone();
        options.include_dirs.extend_from_slice(&self.settings.search_paths);
        let requests = || build.recorded.requests().zip(&build.shaders);
        // A module is also compiled with the macros of any variant that imports it.
        let own = requests().filter(|(_, shader)| *shader == path).map(|(request, _)| &request.defines[..]);
        let plain = (!build.shaders.iter().any(|shader| shader == path)).then_some(&[][..]);
        let mut seen = BTreeSet::new();
        let all = own.chain(plain).chain(requests().map(|(request, _)| &request.defines[..]));
        all.filter(|&defines| seen.insert(defines)).map(|defines| options.with_defines(defines)).collect()
    }

    fn options_without_build(&self, path: &Path) -> Options {
        let mut options = Options::default();
        options.defines.clone_from(&self.settings.defines);
        options.include_dirs.clone_from(&self.settings.search_paths);
        options.advanced.language_version = self.settings.language_version.unwrap_or_default();
        if self.settings.searches_everywhere {
            // Where files of one name lie in several folders, that of an outer folder is the likelier.
            let mut folders: Vec<_> = self.survey.folders(&self.roots).into_iter().collect();
            folders.sort_by_key(|folder| (!path.starts_with(folder), folder.iter().count()));
            options.include_dirs.extend(folders.into_iter().map(Path::to_owned));
        }
        options
    }

    /// Checks a file as part of the one that includes it, or else alone.
    pub fn analyze(&self, path: &Path, files: &Files) -> Analysis {
        let check = |root: &Path| {
            let mut analysis = Analysis::new(self.options_of(root).swap_remove(0), files.clone());
            analysis.add(root);
            analysis
        };
        let root = self.survey.root_of(path);
        let within_root = (root != path).then(|| check(root)).filter(|analysis| analysis.file(path).is_some());
        within_root.unwrap_or_else(|| check(path))
    }

    /// Lends the analysis of a file. That of an open one is kept, unless `work` panics.
    pub fn with_analysis<T>(&mut self, path: &Path, work: impl FnOnce(&Self, &mut Analysis) -> T) -> T {
        let known = self.documents.get_mut(path).and_then(|document| document.analysis.take());
        let mut analysis = known.unwrap_or_else(|| self.analyze(path, &self.files));
        let result = work(self, &mut analysis);
        if let Some(document) = self.documents.get_mut(path) {
            document.analysis = Some(analysis);
        }
        result
    }

    pub fn path(&self, uri: &str) -> PathBuf {
        self.files.canonical(&crate::text::path_of(uri))
    }

    pub fn uri(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    pub fn location(&self, place: &Place) -> Value {
        json!({ "uri": self.uri(&place.path), "range": place.range })
    }
}
