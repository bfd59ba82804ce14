//! The little that a build must know of every shader, even of those that it does not link again.

use std::path::{Path, PathBuf};

use slang_base::Map;
use slang_base::lists::*;

use crate::cache::Product;
use crate::config::Config;
use crate::items::{Key, Keys, Owner};
use crate::stored::{Stored, Words, stored};

/// The lists of numbers are places in the [`Tables`].
#[derive(Default)]
pub struct Summary {
    /// The files that it read, and the paths at which it found none.
    pub inputs: Vec<usize>,
    /// False if it must be compiled in every build, as it must to report an error.
    pub is_lasting: bool,
    pub warnings: Vec<String>,
    /// A mistake, unless another shader imports this one.
    pub warning_if_unused: Option<String>,
    /// The descriptor heaps of each of its interfaces, as it would number them alone.
    pub heaps: Vec<Vec<String>>,
    /// The subject of its own module.
    pub home: Key,
    pub shares: Vec<usize>,
    /// It has a module: it has no errors, and is no header or part of another shader.
    pub is_linked: bool,
    /// What its pipelines need of a device, if it has any. Linking says so.
    pub needs: Vec<usize>,
}
stored! { struct Summary { inputs, is_lasting, warnings, warning_if_unused, heaps, home, shares, is_linked, needs } }

pub struct Input {
    pub path: PathBuf,
    /// Of its text. `None` if there was no such file.
    pub hash: Option<u64>,
    pub is_header: bool,
}
stored! { struct Input { path, hash, is_header } }

/// What a shader brings to a module that is not its own.
pub struct Share {
    pub owner: Owner,
    pub subject: Key,
    /// One for each item, and for each use of a group. To bring one that an earlier shader has brought changes nothing.
    pub gifts: Keys,
}
stored! { struct Share { owner, subject, gifts } }

/// Values that many shaders have in common, each kept once.
pub struct Table<T> {
    entries: Vec<(Key, T)>,
    places: Map<Key, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Map::default() }
    }
}

impl<T> std::ops::Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.entries.as_slice()[place].1
    }
}

impl<T: Stored> Table<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives its place.
    pub fn add(&mut self, value: T) -> usize {
        self.add_as(Key::of(&value.to_text()), value)
    }

    fn add_as(&mut self, key: Key, value: T) -> usize {
        let place = *self.places.entry(key).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push((key, value));
        }
        place
    }

    /// Keeps only the values that the summaries' `list`s name, and renumbers those.
    fn keep_named(&mut self, summaries: &mut [Summary], list: fn(&mut Summary) -> &mut Vec<usize>) {
        let mut old = std::mem::take(self).entries.into_iter().mapped(|entry| (Some(entry), 0));
        for summary in summaries {
            for place in list(summary) {
                let (entry, new_place) = &mut old[*place];
                if let Some((key, value)) = entry.take() {
                    *new_place = self.add_as(key, value);
                }
                *place = *new_place;
            }
        }
    }
}

impl<T: Stored> Stored for Table<T> {
    fn put(&self, text: &mut String) {
        self.entries.put(text);
    }

    fn take(words: &mut Words) -> Option<Self> {
        let mut table = Self::default();
        for _ in 0..usize::take(words)? {
            table.add_as(Key::take(words)?, T::take(words)?);
        }
        Some(table)
    }
}

#[derive(Default)]
pub struct Tables {
    pub inputs: Table<Input>,
    pub shares: Table<Share>,
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    pub needs: Table<crate::emit::DeviceNeeds>,
}
stored! { struct Tables { inputs, shares, #[cfg(any(feature = "ash", feature = "wgpu"))] needs } }

/// What the modules of a file are linked as. Two files have one subject if their items can have the same keys.
pub fn subject_of_file(config: &Config, file: &Path) -> Key {
    Key::of(&config.origin(file))
}

/// `None` for a shader's own items.
pub fn subject(config: &Config, owner: &Owner) -> Option<Key> {
    match owner {
        Owner::Shader => None,
        Owner::File(file) => Some(subject_of_file(config, file)),
        Owner::Heap | Owner::HeapMarkers => Some(Key::of("the heap")),
    }
}

impl Tables {
    /// Adds a product's inputs, and gives their places.
    pub fn add_inputs(&mut self, product: &Product) -> Vec<usize> {
        let mut places = Vec::new();
        for (path, hash) in &product.files {
            let is_header = product.included.contains(path);
            places.push(self.inputs.add(Input { path: path.clone(), hash: Some(*hash), is_header }));
        }
        for path in &product.missing {
            places.push(self.inputs.add(Input { path: path.clone(), hash: None, is_header: false }));
        }
        places
    }

    /// The same for what it brings to other modules than that of its `home`.
    pub fn add_shares(&mut self, config: &Config, home: &Path, product: &Product) -> Vec<usize> {
        let (home, mut shares) = (Owner::file(home), Vec::<Share>::new());
        let mut bring = |owner: &Owner, gift: Key| {
            if let Some(share) = shares.iter_mut().find(|share| share.owner == *owner) {
                share.gifts.push(gift);
            } else if let Some(subject) = if *owner == home { None } else { subject(config, owner) } {
                let mut gifts = Keys::default();
                gifts.push(gift);
                shares.push(Share { owner: owner.clone(), subject, gifts });
            }
        };
        for item in &product.items {
            bring(&item.owner, item.key);
        }
        #[cfg(any(feature = "ash", feature = "wgpu"))]
        for interface in &product.linkage.interfaces {
            for group in &interface.groups {
                bring(&group.owner, group.key_of_use(interface.target));
            }
        }
        shares.into_iter().mapped(|share| self.shares.add(share))
    }

    /// Drops what no summary names, and leaves the rest in the order in which they are first named.
    pub fn tidy(&mut self, summaries: &mut [Summary]) {
        self.inputs.keep_named(summaries, |summary| &mut summary.inputs);
        self.shares.keep_named(summaries, |summary| &mut summary.shares);
        #[cfg(any(feature = "ash", feature = "wgpu"))]
        self.needs.keep_named(summaries, |summary| &mut summary.needs);
    }
}
