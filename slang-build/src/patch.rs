//! Changes the generated file in place of making it anew, where an edit has changed only code or a constant's value.
//!
//! Putting a build together costs time for each of its shaders. But it only copies the items' literals. So if all else
//! that the edited shaders give is as it was, the new file is the old one with other literals.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::{Map, sort_by_key};

use crate::cache::{self, Cache, hash};
use crate::compile::Outcome;
use crate::config::Config;
use crate::generate::{Generated, Site, outcomes};
use crate::items::{Item, Key, Owner};
use crate::plan::Task;
use crate::stored::{Stored, stored};

/// Where a literal starts in the generated file, and its length.
pub type Place = (usize, usize);

/// What is kept of a build that had no errors.
pub struct LastBuild {
    /// Tells whether the generated file is still the one that this describes.
    stamp: String,
    shaders: Vec<LastShader>,
    warnings: Vec<String>,
    files: Vec<PathBuf>,
    missing: Vec<PathBuf>,
    manifest: Option<String>,
}
stored! { struct LastBuild { stamp, shaders, warnings, files, missing, manifest } }

pub struct LastShader {
    /// As the product's. `None` if the shader must be compiled in every build.
    files: Option<Vec<(PathBuf, u64)>>,
    missing: Vec<PathBuf>,
    outline: u64,
    /// The key of each item that has a literal, and the literal's place if this shader alone may change it.
    literals: Vec<(Key, Option<Place>)>,
}
stored! { struct LastShader { files, missing, outline, literals } }

fn with_literals(outcome: &Outcome) -> Vec<&Item> {
    outcome.product.items.iter().filtered(|item| !item.literal.is_empty())
}

impl LastShader {
    /// One for each outcome. The places are empty until [`LastBuild::new`].
    pub fn all_of(config: &Config, outcomes: &[Outcome]) -> Vec<Self> {
        // Items of one name in one module are merged or numbered by their values. Other crates go by their keys.
        let mut namesakes: Map<Key, u32> = Map::default();
        let name_of = |item: &Item| match &item.owner {
            Owner::Shader => Some(item.key),
            Owner::File(file) if config.in_library(file).is_none() => {
                Some(Key::of(&format!("{} {}", file.display(), item.name)))
            }
            _ => None,
        };
        for outcome in outcomes {
            for name in with_literals(outcome).into_iter().filter_mapped(name_of) {
                *namesakes.entry(name).or_default() += 1;
            }
        }
        outcomes.iter().mapped(|outcome| Self {
            files: outcome.can_be_cached().then(|| outcome.product.files.clone()),
            missing: outcome.product.missing.clone(),
            outline: outcome.product.outline,
            literals: with_literals(outcome)
                .into_iter()
                .mapped(|item| (item.key, name_of(item).is_some_and(|name| namesakes[&name] == 1).then_some((0, 0)))),
        })
    }
}

impl LastBuild {
    pub fn new(mut shaders: Vec<LastShader>, places: &Map<Key, Place>, generated: &Generated) -> Self {
        for shader in &mut shaders {
            for (key, place) in &mut shader.literals {
                *place = place.and(places.get(key).copied());
            }
        }
        let Generated { warnings, files, missing, manifest, .. } = generated;
        let (warnings, files, missing, manifest) = (warnings.clone(), files.clone(), missing.clone(), manifest.clone());
        Self { stamp: String::new(), shaders, warnings, files, missing, manifest }
    }

    /// Moves each place to where it is once the literals that start at these bytes have grown by so much.
    fn shift(&mut self, growths: &[(usize, isize)]) {
        let mut total = 0;
        let totals = growths.iter().mapped(|(_, growth)| {
            total += growth;
            total
        });
        for shader in &mut self.shaders {
            for (_, place) in &mut shader.literals {
                if let Some((start, _)) = place
                    && let Some(last) = growths.partition_point(|(grown, _)| grown < start).checked_sub(1)
                {
                    *start = start.saturating_add_signed(totals[last]);
                }
            }
        }
    }
}

/// A build script's generated file.
pub struct Output<'a> {
    path: &'a Path,
    /// Where the [`LastBuild`] is kept.
    record: PathBuf,
    /// Changes with the compiler, the options, the libraries and the list of shaders.
    build: String,
}

fn stamp(file: &File) -> io::Result<String> {
    let metadata = file.metadata()?;
    Ok(format!("{} {:?}", metadata.len(), metadata.modified()?))
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, config: &Config, tasks: &[Task], site: &Site) -> Self {
        let all = format!("{:?} {} {:?} {tasks:?}", site.cache, config.fingerprint(), site.manifests);
        Self { path, record: path.with_extension("cache").join("build.last"), build: hash(all.as_bytes()).to_string() }
    }

    /// Writes the whole file. Without a `last`, the next build will too.
    pub fn write(&self, code: &str, last: Option<LastBuild>) -> io::Result<()> {
        // Else a build that is killed could leave it beside a file whose stamp happens to be the same.
        _ = std::fs::remove_file(&self.record);
        let file = cache::write_if_changed(self.path, code.as_bytes())?;
        last.map_or(Ok(()), |mut last| self.remember(&mut last, &file))
    }

    fn remember(&self, last: &mut LastBuild, file: &File) -> io::Result<()> {
        last.stamp = stamp(file)?;
        cache::write_sealed(&self.record, &self.build, &last.to_text());
        Ok(())
    }

    /// Brings the file up to date, and gives all but its code. `None` if that takes more than other literals.
    pub fn patch(&self, config: &Config, tasks: &[Task], site: &Site) -> Option<Generated> {
        let mut last = LastBuild::from_text(&cache::read_sealed(&self.record, &self.build)?)?;
        let mut old = File::open(self.path).ok()?;
        (stamp(&old).ok()? == last.stamp && last.shaders.len() == tasks.len()).then_some(())?;

        let mut cache = Cache::of(site)?;
        let edited = (0..tasks.len()).filtered(|&index| {
            let LastShader { files, missing, .. } = &last.shaders[index];
            !files.as_ref().is_some_and(|files| cache.is_current(files, missing))
        });
        let fresh = outcomes(config, &edited.iter().mapped(|&index| &tasks[index]), site);
        let mut changes: Vec<(Place, &str)> = Vec::new();
        let mut has_news = false;
        for (&index, outcome) in edited.iter().zip(&fresh) {
            let shader = &mut last.shaders[index];
            let is_watched = |path| shader.missing.contains(path) || last.missing.contains(path);
            (outcome.product.outline == shader.outline && outcome.product.missing.iter().all(is_watched))
                .then_some(())?;
            if let Some(files) = &mut shader.files {
                files.clone_from(&outcome.product.files);
                shader.missing.clone_from(&outcome.product.missing);
                has_news = true;
            }
            for (item, (key, place)) in with_literals(outcome).into_iter().zip(&mut shader.literals) {
                match place {
                    Some(place) => {
                        changes.push((*place, &item.literal));
                        (*key, place.1) = (item.key, item.literal.len());
                    }
                    None => (*key == item.key).then_some(())?,
                }
            }
        }
        if !changes.is_empty() {
            sort_by_key(&mut changes, |change| change.0);
            _ = std::fs::remove_file(&self.record);
            old = cache::replace(self.path, &mut |new| splice(&mut old, &changes, new)).ok()?;
            last.shift(&changes.iter().mapped(|&((start, was), text)| (start, text.len() as isize - was as isize)));
        }
        if has_news || !changes.is_empty() {
            self.remember(&mut last, &old).ok()?;
        }
        let LastBuild { warnings, files, missing, manifest, .. } = last;
        Some(Generated { warnings, files, missing, manifest, ..Generated::default() })
    }
}

/// The system copies what stays, which this program then need not read.
fn splice(old: &mut File, changes: &[(Place, &str)], new: &mut File) -> io::Result<()> {
    let mut copied = 0;
    for &((start, length), literal) in changes {
        io::copy(&mut Read::by_ref(old).take((start - copied) as u64), new)?;
        new.write_all(literal.as_bytes())?;
        copied = start + length;
        old.seek(io::SeekFrom::Start(copied as u64))?;
    }
    io::copy(&mut Read::by_ref(old).take(u64::MAX), new).map(drop)
}
