//! Links only the shaders that an edit bears on, and gets the modules that linking them all would give.
//!
//! The modules of one file are a *subject*, and so is the heap's. A subject's text depends on its own shaders, and on
//! those that are the first to bring it some item or some use of a group. Later ones add nothing to it. So a few
//! shaders are enough to get it exactly, even if thousands import it.
//!
//! The other way round, a shader's text depends on the *facts* of the subjects that it brings something to: each item's
//! name and text, and each layout. Only if one of those changes are all such shaders linked too.

use std::io;

use slang_base::lists::*;
use slang_base::{Map, Set};

use crate::assemble::Assembly;
use crate::emit::{self, Fact};
use crate::generate::Generated;
use crate::items::{Key, Keys};
use crate::manifest::Manifest;
use crate::modules::{INDENT, Tree};
use crate::output::{Output, Part};
use crate::shaders::Shaders;
use crate::stored::stored;

/// What linking has settled of a subject that shaders share.
#[derive(Default)]
struct Settled {
    /// The key and the hash of each fact, in turn.
    facts: Keys,
    warnings: Vec<String>,
}
stored! { struct Settled { facts, warnings } }

impl Settled {
    /// A fact that is new or gone is one that only edited shaders have to do with.
    fn contradicts(&self, earlier: &Self) -> bool {
        let mut known = Map::default();
        for [key, hash] in earlier.facts.spellings().as_chunks::<2>().0 {
            known.insert(*key, *hash);
        }
        self.facts.spellings().as_chunks::<2>().0.iter().any(|[key, hash]| known.get(key).is_some_and(|it| it != hash))
    }
}

/// What a build's linking leaves for the next.
#[derive(Default)]
pub struct Links {
    /// By the `identity` of the module.
    parts: Map<Key, Part>,
    settled: Map<Key, Settled>,
}
stored! { struct Links { parts, settled } }

/// The shaders that may bear on a subject's text.
#[derive(Default)]
struct Bringers {
    own: Vec<usize>,
    /// Each share that it gets, with the first shader that brings that.
    firsts: Vec<(usize, usize)>,
}

pub struct Relinker<'a, 'build> {
    pub shaders: &'a mut Shaders<'build>,
    pub libraries: &'a [&'a Manifest],
    /// Where the modules' files go. Without it their texts are all in the one that is given back.
    pub output: Option<&'a Output>,
    pub links: &'a mut Links,
    pub generated: &'a mut Generated,
}

impl Relinker<'_, '_> {
    /// Gives the text of the root; or `None`, if a shader was edited meanwhile.
    pub fn run(mut self) -> io::Result<Option<String>> {
        let (mut tree, bringers) = (Tree::new(self.shaders), bringers(self.shaders));
        let mut touched = std::mem::take(&mut self.shaders.touched);
        for module in &mut tree.modules {
            let Some(subject) = module.subject else { continue };
            match self.links.parts.get(&module.identity) {
                Some(part) if self.output.is_some_and(|output| output.has(part)) => module.part = part.clone(),
                _ => touched.push(subject),
            }
        }
        // A library has a manifest even if it has no shaders.
        loop {
            let (subjects, chosen) = closure(self.shaders, &bringers, touched);
            let Some(settled) = self.link(&mut tree, &subjects, &chosen)? else { return Ok(None) };
            let mut changed = Set::default();
            for (subject, new) in settled.iter() {
                if self.links.settled.get(subject).is_some_and(|earlier| new.contradicts(earlier)) {
                    changed.insert(*subject);
                }
            }
            self.links.settled.retain(|subject, _| !subjects.contains(subject));
            for (subject, new) in settled {
                self.links.settled.insert(subject, new);
            }
            touched = self.homes_of_users(&changed);
            touched.retain(|home| !subjects.contains(home));
            if touched.is_empty() {
                break;
            }
        }
        let mut warnings = self.links.settled.values().flat_mapped(|settled| settled.warnings.clone());
        slang_base::sort(&mut warnings);
        warnings.dedup();
        self.generated.warnings.extend(warnings);

        self.shaders.tables.tidy(&mut self.shaders.summaries);
        let root = tree.print(self.shaders, self.libraries, self.output);
        self.links.parts.clear();
        for module in tree.modules {
            self.links.parts.insert(module.identity, module.part);
        }
        Ok(Some(root))
    }

    fn homes_of_users(&self, subjects: &Set<Key>) -> Vec<Key> {
        let Shaders { summaries, tables, .. } = &*self.shaders;
        let is_among = (0..tables.shares.len()).mapped(|place| subjects.contains(&tables.shares[place].subject));
        summaries
            .iter()
            .filter_mapped(|it| (it.is_linked && it.shares.iter().any(|&at| is_among[at])).then_some(it.home))
    }

    /// Gives the modules of the subjects their parts. The result has the subjects that are shared, or have warnings.
    fn link(
        &mut self,
        tree: &mut Tree,
        subjects: &Set<Key>,
        chosen: &[usize],
    ) -> io::Result<Option<Map<Key, Settled>>> {
        let (config, tasks) = (self.shaders.config, self.shaders.tasks);
        let Some(products) = self.shaders.products(chosen) else { return Ok(None) };
        self.generated.linked += chosen.len();
        let mut inputs = Vec::new();
        for (at, product) in products.into_iter().enumerate() {
            self.generated.cpp.extend(product.cpp);
            inputs.push((&tasks[chosen[at]], product.items, product.linkage));
        }
        let mut linked = emit::link(config, inputs, self.libraries);
        let mut settled: Map<Key, Settled> = Map::default();
        for (at, &index) in chosen.iter().enumerate() {
            let Shaders { summaries, tables, .. } = &mut *self.shaders;
            #[cfg(any(feature = "ash", feature = "wgpu"))]
            if let Some(needs) = linked.units[at].needs.take() {
                summaries[index].needs = vec![tables.needs.add(needs)];
            }
            for &place in &summaries[index].shares {
                settled.entry(tables.shares[place].subject).or_default();
            }
        }
        let (assembly, mut printed) = (Assembly::new(config, tree, chosen, &mut linked), Vec::new());
        for (index, module) in tree.modules.iter().enumerate() {
            let Some(subject) = module.subject.filter(|subject| subjects.contains(subject)) else { continue };
            if settled.contains_key(&subject) {
                assembly.add_facts(index, subject, &mut linked.facts);
            }
            let indent = INDENT.repeat(if self.output.is_some() { 0 } else { module.depth });
            printed.push((index, assembly.print(index, &indent), assembly.hook(index)));
        }
        for Fact { subject, key, hash } in std::mem::take(&mut linked.facts) {
            if let Some(Settled { facts, .. }) = settled.get_mut(&subject) {
                facts.push(key);
                facts.push(hash);
            }
        }
        for (subject, warning) in std::mem::take(&mut linked.warnings) {
            settled.entry(subject).or_default().warnings.push(warning);
        }
        if let Some(module) = &config.rust_export {
            self.generated.manifest =
                Some(Manifest::describe(config, module, self.libraries, assembly.exported_items(), linked));
        }
        for (index, text, hook) in printed {
            let module = &mut tree.modules[index];
            module.part.hook = hook;
            match self.output {
                Some(output) => output.write_part(&mut module.part, &module.name, &text)?,
                None => module.text = text,
            }
        }
        Ok(Some(settled))
    }
}

impl Links {
    pub fn parts(&self) -> Vec<&Part> {
        self.parts.values().into_vec()
    }
}

fn bringers(shaders: &Shaders) -> Map<Key, Bringers> {
    let mut all: Map<Key, Bringers> = Map::default();
    let mut is_brought = vec![false; shaders.tables.shares.len()];
    for (index, summary) in shaders.summaries.iter().enumerate() {
        if !summary.is_linked {
            continue;
        }
        all.entry(summary.home).or_default().own.push(index);
        for &place in &summary.shares {
            if !std::mem::replace(&mut is_brought[place], true) {
                all.entry(shaders.tables.shares[place].subject).or_default().firsts.push((index, place));
            }
        }
    }
    all
}

/// The shaders that the `touched` subjects need, in order, with all the subjects that those need in turn.
fn closure(shaders: &Shaders, bringers: &Map<Key, Bringers>, mut touched: Vec<Key>) -> (Set<Key>, Vec<usize>) {
    let (mut subjects, mut is_chosen) = (Set::default(), vec![false; shaders.tasks.len()]);
    while let Some(subject) = touched.pop() {
        let (true, Some(Bringers { own, firsts })) = (subjects.insert(subject), bringers.get(&subject)) else {
            continue;
        };
        let (mut needed, mut brought) = (own.clone(), Set::default());
        for &(index, place) in firsts {
            if shaders.tables.shares[place].gifts.spellings().into_iter().count_where(|&gift| brought.insert(gift)) > 0
            {
                needed.push(index);
            }
        }
        for index in needed {
            if !std::mem::replace(&mut is_chosen[index], true) {
                touched.extend(shaders.subjects(index));
            }
        }
    }
    (subjects, (0..is_chosen.len()).filtered(|&index| is_chosen[index]))
}
