//! What the background has found, and how much of it still holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use slang_compiler::reflect::Reflection;

use crate::background::{Report, Subject};
use crate::builds::Membership;
use crate::problems::Problem;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Reports {
    by_key: BTreeMap<String, Report>,
    /// Counts the changes.
    pub revision: u64,
    /// The revision at which each file was last edited.
    edited: BTreeMap<PathBuf, u64>,
    /// That at which the disk last changed.
    refreshed: u64,
}

fn files_with_problems(report: &Report) -> impl Iterator<Item = PathBuf> {
    report.problems.iter().map(|problem| problem.place.path.clone())
}

impl Reports {
    pub fn note_edit(&mut self, path: &Path) {
        self.revision += 1;
        self.edited.insert(path.to_owned(), self.revision);
    }

    pub fn note_refresh(&mut self) {
        self.revision += 1;
        self.refreshed = self.revision;
    }

    fn is_unedited(&self, path: &Path, report: &Report) -> bool {
        self.edited.get(path).is_none_or(|&edited| edited <= report.revision)
    }

    fn is_current(&self, report: &Report) -> bool {
        self.refreshed <= report.revision && report.files.keys().all(|path| self.is_unedited(path, report))
    }

    /// Gives the files whose problems may now differ.
    pub fn add(&mut self, report: Report) -> BTreeSet<PathBuf> {
        let mut touched: BTreeSet<_> = files_with_problems(&report).collect();
        touched.extend(report.files.iter().filter(|(_, is_included)| **is_included).map(|(path, _)| path.clone()));
        touched.extend(self.by_key.insert(report.key.clone(), report).iter().flat_map(files_with_problems));
        touched
    }

    /// What the background has yet to do, the open files first. Also forgets what is no longer wanted, and gives the
    /// files that had problems from that.
    pub fn plan(&mut self, workspace: &Workspace) -> (Vec<Subject>, BTreeSet<PathBuf>) {
        let open: Vec<_> =
            workspace.documents.keys().filter(|path| !path.starts_with(crate::analysis::library_folder())).collect();
        let mut subjects = Vec::new();
        for build in &workspace.builds {
            if open.iter().any(|path| build.membership(path) >= Some(Membership::Importable)) {
                subjects.extend((0..build.shaders.len()).map(|index| Subject::Built(build.clone(), index)));
            }
        }
        subjects
            .sort_by_key(|it| !matches!(it, Subject::Built(build, index) if open.contains(&&build.shaders[*index])));
        for root in open.iter().map(|path| workspace.survey.root_of(path)).collect::<BTreeSet<_>>() {
            if !workspace.builds.iter().any(|build| build.membership(root) == Some(Membership::Shader)) {
                subjects
                    .insert(0, Subject::Loose(root.to_owned(), Box::new(workspace.options_of(root).swap_remove(0))));
            }
        }
        let wanted: BTreeSet<_> = subjects.iter().map(Subject::key).collect();
        let unwanted = self.by_key.extract_if(.., |key, _| !wanted.contains(key));
        let touched = unwanted.flat_map(|(_, report)| files_with_problems(&report).collect::<Vec<_>>()).collect();
        subjects.retain(|subject| !self.by_key.get(&subject.key()).is_some_and(|report| self.is_current(report)));
        (subjects, touched)
    }

    /// Those in a file, unless it has been edited since, which may have moved or mended them.
    pub fn problems(&self, path: &Path) -> impl Iterator<Item = &Problem> {
        let is_included = |path: &PathBuf| self.by_key.values().any(|report| report.files.get(path) == Some(&true));
        let counts = move |report: &&Report| {
            let has_problems = !report.problems.is_empty() && self.is_unedited(path, report);
            has_problems && !report.if_not_included.as_ref().is_some_and(is_included)
        };
        self.by_key.values().filter(counts).flat_map(|report| &report.problems).filter(move |it| it.place.path == path)
    }

    /// Those of the shaders that read a file, as they were last compiled.
    pub fn reflections(&self, path: &Path) -> impl Iterator<Item = &Reflection> {
        let readers = self.by_key.values().filter(move |report| report.files.contains_key(path));
        readers.filter_map(|report| report.reflection.as_ref())
    }
}
