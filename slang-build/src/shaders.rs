//! The shaders of a build: a summary of each, and the whole result of those that must be compiled or linked.

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_compiler::Diagnostic;

use crate::cache::{Cache, Product, hash};
use crate::compile::Outcome;
use crate::config::Config;
use crate::generate::{Generated, Site};
use crate::items::Key;
use crate::plan::Task;
use crate::schedule;
use crate::stored::{Stored, Words};
use crate::summary::{Summary, Tables, subject_of_file};

/// What an earlier build knew of its shaders.
#[derive(Default)]
pub struct KnownShaders {
    /// By the key of the task.
    summaries: Map<Key, Option<Summary>>,
    tables: Tables,
    heaps: Vec<String>,
}

impl KnownShaders {
    /// Reads what [`Shaders::put`] wrote.
    pub fn take(words: &mut Words) -> Option<Self> {
        let mut summaries = Map::default();
        for _ in 0..usize::take(words)? {
            summaries.insert(Key::take(words)?, Some(Summary::take(words)?));
        }
        Some(Self { summaries, tables: Stored::take(words)?, heaps: Stored::take(words)? })
    }
}

/// The lists have an entry for each task.
pub struct Shaders<'a> {
    pub config: &'a Config,
    pub site: &'a Site,
    pub tasks: &'a [Task],
    keys: Vec<Key>,
    pub summaries: Vec<Summary>,
    pub tables: Tables,
    /// Those that are at hand.
    outcomes: Vec<Option<Outcome>>,
    /// The descriptor heaps of the whole build, in the order of their bindings.
    heaps: Vec<String>,
    /// The subjects of the modules to which some shader brings something else than in the earlier build.
    pub touched: Vec<Key>,
}

impl<'a> Shaders<'a> {
    /// Compiles those that are new or have been edited, and says in `generated` what they all read and what is wrong.
    pub fn new(
        config: &'a Config,
        site: &'a Site,
        tasks: &'a [Task],
        known: KnownShaders,
        generated: &mut Generated,
    ) -> Self {
        let KnownShaders { summaries: mut old, tables, heaps } = known;
        let keys = tasks.iter().mapped(|task| Key::of(&format!("{task:?}")));
        let summaries = keys.iter().mapped(|key| old.get_mut(key).and_then(Option::take).unwrap_or_default());
        let outcomes = tasks.iter().mapped(|_| None);
        let mut this = Self { config, site, tasks, keys, summaries, tables, outcomes, heaps, touched: Vec::new() };
        for removed in old.values() {
            if let Some(summary @ Summary { is_linked: true, .. }) = removed {
                this.touched.extend(subjects(summary, &this.tables));
            }
        }
        this.compile_edited();
        this.gather(generated);
        this
    }

    /// Writes what the next build can start from.
    pub fn put(&self, text: &mut String) {
        self.keys.len().put(text);
        for (key, summary) in self.keys.iter().zip(&self.summaries) {
            key.put(text);
            summary.put(text);
        }
        self.tables.put(text);
        self.heaps.put(text);
    }

    /// The subjects of the modules that a shader brings anything to, and so depends on.
    pub fn subjects(&self, index: usize) -> Vec<Key> {
        subjects(&self.summaries[index], &self.tables)
    }

    /// The products of these shaders. `None` if a file has changed since they were summarised.
    pub fn products(&mut self, indices: &[usize]) -> Option<Vec<Product>> {
        let absent = indices.iter().copied().filtered(|&index| self.outcomes[index].is_none());
        self.load(&absent);
        for &index in &absent {
            let Outcome { product, .. } = self.outcomes[index].as_ref()?;
            let (inputs, table) = (&self.summaries[index].inputs, &self.tables.inputs);
            for (path, hash) in &product.files {
                inputs.iter().find(|&&place| table[place].hash == Some(*hash) && table[place].path == *path)?;
            }
        }
        indices.iter().try_mapped(|&index| Some(self.outcomes[index].take()?.product))
    }

    /// The bindings of the descriptor heap are in the code, but depend on which heaps the other shaders have. So those
    /// shaders whose own numbering is not that of the whole build are compiled again. The cache keeps both results.
    fn compile_edited(&mut self) {
        let mut cache = Cache::of(self.site);
        let is_current = (0..self.tables.inputs.len()).mapped(|place| {
            let input = &self.tables.inputs[place];
            cache.as_mut().is_some_and(|cache| cache.hash_of(&input.path) == input.hash)
        });
        let edited = (0..self.tasks.len()).filtered(|&index| {
            let summary = &self.summaries[index];
            !(summary.is_lasting && summary.inputs.iter().all(|&place| is_current[place]))
        });
        self.load_with(self.config, &edited);
        for index in edited {
            self.summaries[index].heaps = self.outcomes[index].iter().flat_mapped(|it| it.product.linkage.heaps());
        }

        let mut order = self.config.options.advanced.heaps.clone();
        let listed = order.len();
        for summary in &self.summaries {
            for id in summary.heaps.concat() {
                if !order.contains(&id) {
                    order.push(id);
                }
            }
        }
        slang_base::sort(&mut order[listed..]);
        let is_reordered = std::mem::replace(&mut self.heaps, order) != self.heaps;
        let again = (0..self.tasks.len()).filtered(|&index| match self.outcomes[index] {
            Some(_) => self.is_misnumbered(index),
            None => is_reordered && !self.summaries[index].heaps.is_empty(),
        });
        self.load(&again);
        for index in 0..self.tasks.len() {
            self.summarise(index);
        }
    }

    fn is_misnumbered(&self, index: usize) -> bool {
        self.summaries[index].heaps.iter().any(|own| !self.heaps.starts_with(own))
    }

    /// Gets the outcomes that go with the build's descriptor heap.
    fn load(&mut self, indices: &[usize]) {
        let (mut plain, mut misnumbered) = (Vec::new(), Vec::new());
        for &index in indices {
            if self.is_misnumbered(index) { &mut misnumbered } else { &mut plain }.push(index);
        }
        self.load_with(self.config, &plain);
        let mut config = self.config.clone();
        config.options.advanced.heaps = self.heaps.clone();
        self.load_with(&config, &misnumbered);
    }

    /// From the cache, or else by compiling.
    fn load_with(&mut self, config: &Config, indices: &[usize]) {
        let (mut cache, fingerprint) = (Cache::of(self.site), hash(config.fingerprint().as_bytes()));
        let describe = |task: &Task| format!("{fingerprint} {task:?}");
        let (mut stale, mut tasks) = (Vec::new(), Vec::new());
        for &index in indices {
            let task = &self.tasks[index];
            match cache.as_mut().and_then(|cache| cache.load(&describe(task))) {
                Some(product) => self.outcomes[index] = Some(Outcome { product, ..Outcome::default() }),
                None => {
                    stale.push(index);
                    tasks.push(task);
                }
            }
        }
        let keep = |task: &Task, outcome: &Outcome| {
            if let Some(cache) = &cache
                && outcome.can_be_cached()
            {
                cache.store(&describe(task), &outcome.product);
            }
        };
        for (at, outcome) in schedule::compile_all(config, &tasks, self.site.jobs, &keep).into_iter().enumerate() {
            self.outcomes[stale[at]] = Some(outcome);
        }
    }

    /// Does nothing unless the shader's outcome is at hand. The new summary is not yet linked.
    fn summarise(&mut self, index: usize) {
        let Some(outcome @ Outcome { product, .. }) = &self.outcomes[index] else { return };
        let (summary, home) = (&mut self.summaries[index], &self.tasks[index].home);
        if summary.is_linked {
            self.touched.extend(subjects(summary, &self.tables));
        }
        *summary = Summary {
            inputs: self.tables.add_inputs(product),
            is_lasting: outcome.can_be_cached(),
            warnings: product.warnings.clone(),
            warning_if_unused: product.warning_if_unused.clone(),
            heaps: std::mem::take(&mut summary.heaps),
            home: subject_of_file(self.config, home),
            shares: self.tables.add_shares(self.config, home, product),
            is_linked: false,
            needs: Vec::new(),
        };
    }

    /// Settles which are linked, and notes their files and what is said of them.
    fn gather(&mut self, generated: &mut Generated) {
        let files = Files::of(self.tasks, &self.summaries, &self.tables);
        generated.files =
            files.read.iter().filter_mapped(|&path| (!self.config.is_in_memory(path)).then(|| path.into()));
        generated.missing = files.missing.iter().mapped(|&path| PathBuf::from(path));

        // Each shader that imports a module repeats what is wrong with it.
        let mut said = Set::default();
        let mut say = |text: &String| said.insert(text.clone());
        for (index, task) in self.tasks.iter().enumerate() {
            let (summary, outcome) = (&mut self.summaries[index], self.outcomes[index].as_ref());
            // A header need not make sense on its own.
            let is_header = task.is_found && !files.headers.is_empty() && files.headers.contains(&*task.path);
            let mut is_linked = !is_header && !outcome.is_some_and(|it| it.is_module_part);
            if is_linked {
                let mut errors = outcome.map_or(Vec::new(), |it| it.diagnostics.clone());
                let mut warnings = summary.warnings.clone();
                let if_unused = outcome.and_then(|it| it.if_unused.clone());
                if (if_unused.is_some() || summary.warning_if_unused.is_some()) && !files.imported.contains(&*task.path)
                {
                    warnings.push_all(summary.warning_if_unused.clone());
                    errors.push_all(if_unused);
                }
                errors.retain(Diagnostic::is_error);
                is_linked = errors.is_empty();
                generated.warnings.extend(warnings.into_iter().filtered(&mut say));
                generated.errors.extend(errors.into_iter().filtered(|error| say(&error.to_string())));
            }
            if summary.is_linked != is_linked {
                (summary.is_linked, summary.needs) = (is_linked, Vec::new());
                self.touched.extend(subjects(summary, &self.tables));
            }
        }
    }
}

fn subjects(summary: &Summary, tables: &Tables) -> Vec<Key> {
    let mut all = summary.shares.iter().mapped(|&place| tables.shares[place].subject);
    all.push(summary.home);
    all
}

/// What the files are to the build as a whole.
#[derive(Default)]
struct Files<'a> {
    read: Set<&'a Path>,
    missing: Set<&'a Path>,
    headers: Set<&'a Path>,
    /// Those that another shader than their own reads.
    imported: Set<&'a Path>,
}

impl<'a> Files<'a> {
    fn of(tasks: &'a [Task], summaries: &[Summary], tables: &'a Tables) -> Self {
        let mut files = Self::default();
        // To hash a path is slow when unoptimised, and most are met many times.
        let mut is_done = vec![false; tables.inputs.len()];
        for (task, summary) in tasks.iter().zip(summaries) {
            files.read.insert(&task.path);
            for &place in &summary.inputs {
                let input = &tables.inputs[place];
                if is_done[place] || input.path.as_os_str() == task.path.as_os_str() {
                    continue;
                }
                is_done[place] = true;
                if input.hash.is_none() {
                    files.missing.insert(&input.path);
                    continue;
                }
                files.read.insert(&input.path);
                if input.path != task.path {
                    files.imported.insert(&input.path);
                }
                if input.is_header {
                    files.headers.insert(&input.path);
                }
            }
        }
        files
    }
}
