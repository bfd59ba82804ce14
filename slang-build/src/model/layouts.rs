//! Settles the layouts of a whole build, for one target.
//!
//! Groups that are declared alike are one layout, which serves every use that any shader makes of it. A pipeline binds
//! shared blocks and the heap whole, and of any other group only the members that it uses.

use std::path::Path;

use slang_base::lists::*;
use slang_base::{Map, sort_by_key};
use slang_compiler::Target;

use super::{BindingUse, Descriptor, Group, GroupKind, Interface, Linkage, Member, Stages, merge_aliases};
use crate::items::{Key, Owner};
use crate::names::{Scope, pascal_case};
use crate::stored::stored;

/// A type of bind group or descriptor set.
#[derive(Clone)]
pub struct Layout {
    /// The same in every crate.
    pub key: Key,
    /// That of all groups which are declared alike. They have several layouts only if their uses disagree.
    shape: Key,
    pub stem: String,
    pub owner: Owner,
    pub kind: GroupKind,
    /// Once settled, one for each binding, with unique names.
    pub members: Vec<Member>,
    /// False if two members that are used have one binding, and no one resource can be both.
    pub is_possible: bool,
}
stored! { struct Layout { key, shape, stem, owner, kind, members, is_possible } }

/// One of a shader's groups, with the layout that it has in some pipeline.
#[derive(Clone, Copy)]
pub struct Placed {
    /// The place among the interface's groups.
    pub group: usize,
    /// The place among the build's layouts.
    pub layout: usize,
}

/// One shader, as it takes part.
#[derive(Clone, Copy)]
pub struct Shader<'a> {
    /// The same for all variants of a file, whose pipelines bind the same groups as far as they can.
    pub home: &'a Path,
    pub linkage: &'a Linkage,
    pub interface: &'a Interface,
    /// The name of the one pipeline that it is, if the build has named it.
    pub pipeline_name: Option<&'a str>,
    /// Its pipelines leave out what they do not use of shared blocks too.
    pub trims_shared_blocks: bool,
}

impl Shader<'_> {
    pub fn name_of_pipeline(&self, index: usize) -> &str {
        self.pipeline_name.unwrap_or_else(|| &self.linkage.entry_points[index].name)
    }

    /// What a pipeline does with each member of a group.
    pub fn uses(&self, pipeline: usize, group: usize) -> Vec<BindingUse> {
        let mut sums = vec![BindingUse::default(); self.interface.groups[group].members.len()];
        for &stage in &self.interface.pipelines[pipeline].stages {
            sums.iter_mut().zip(&self.interface.stages[stage].uses[group]).for_each(|(sum, &own)| sum.add(own));
        }
        sums
    }
}

pub struct ShaderLayouts {
    /// Every group, with all its members.
    pub whole: Vec<Placed>,
    /// For each pipeline, the groups that it uses.
    pub pipelines: Vec<Vec<Placed>>,
}

pub struct Layouts {
    target: Target,
    pub all: Vec<Layout>,
    /// How many of them, from the first, are those of other crates and cannot change.
    fixed: usize,
    by_shape: Map<Key, Vec<usize>>,
    /// Those that stand for another crate's block, which some shader uses in a way that the crate has not allowed for.
    pub unshared: Vec<usize>,
}

/// For a file, one of its pipelines, and a group with its layout: what the variants together do with each member.
type UsesByVariants<'a> = Map<(&'a Path, &'a str, &'a str, usize), Vec<BindingUse>>;

impl Layouts {
    /// `exported` are the layouts that other crates have settled.
    pub fn settle(target: Target, exported: Vec<Layout>, shaders: &[Shader]) -> (Self, Vec<ShaderLayouts>) {
        let mut this =
            Self { target, all: Vec::new(), fixed: exported.len(), by_shape: Map::default(), unshared: Vec::new() };
        exported.into_iter().for_each(|layout| _ = this.push(layout));
        let mut wholes = Vec::new();
        for shader in shaders {
            let groups = shader.interface.groups.iter().enumerate();
            wholes.push(groups.mapped(|(group, own)| Placed { group, layout: this.add_whole(own) }));
        }
        let uses = uses_by_variants(shaders, &wholes);
        let mut placed = Vec::new();
        for (shader, whole) in shaders.iter().zip(wholes) {
            let pipelines = (0..shader.interface.pipelines.len())
                .map(|pipeline| whole.iter().filter_mapped(|&group| this.for_pipeline(shader, pipeline, group, &uses)));
            placed.push(ShaderLayouts { pipelines: pipelines.into_vec(), whole });
        }
        this.all[this.fixed..].iter_mut().for_each(|layout| layout.finish(target));
        (this, placed)
    }

    pub fn is_foreign(&self, index: usize) -> bool {
        index < self.fixed
    }

    fn push(&mut self, layout: Layout) -> usize {
        self.by_shape.entry(layout.shape).or_default().push(self.all.len());
        self.all.push(layout);
        self.all.len() - 1
    }

    fn add_whole(&mut self, group: &Group) -> usize {
        let shape = match group.kind {
            GroupKind::Heap => "heap".into(),
            _ => format!("{} {} {}", group.origin, group.stem, signatures(&group.members)),
        };
        self.add(&shape, group.stem.clone(), group.owner.clone(), group.kind, group.members.clone())
    }

    /// Joins the first layout of this shape that can serve the members' uses too, or else makes another.
    fn add(&mut self, shape: &str, stem: String, owner: Owner, kind: GroupKind, members: Vec<Member>) -> usize {
        let shape = Key::of(&format!("{:?} {shape}", self.target));
        let alike = self.by_shape.get(&shape).cloned().unwrap_or_default();
        for &index in &alike {
            let layout = &mut self.all[index];
            if index >= self.fixed {
                if layout.join(&members) {
                    return index;
                }
            } else if layout.allows(&members, self.target) {
                return index;
            }
        }
        if alike.first().is_some_and(|&first| first < self.fixed) {
            self.unshared.push(self.all.len());
        }
        let key = Key::of(&format!("{shape} {}", alike.len()));
        self.push(Layout { key, shape, stem, owner, kind, members, is_possible: true })
    }

    /// `None` if the pipeline has no use for the group.
    fn for_pipeline(
        &mut self,
        shader: &Shader,
        pipeline: usize,
        whole: Placed,
        all: &UsesByVariants,
    ) -> Option<Placed> {
        let (name, group) = (shader.name_of_pipeline(pipeline), &shader.interface.groups[whole.group]);
        let used_members = |uses: &[BindingUse]| -> Vec<Member> {
            let used = group.members.iter().zip(uses).filter(|(_, usage)| usage.is_used());
            used.mapped(|(member, &usage)| Member { usage, ..member.clone() })
        };
        let together = all.get(&(shader.home, name, &*group.name, whole.layout))?;
        if !together.iter().any(|usage| usage.is_used()) {
            return None;
        }
        let is_bound_whole = match group.kind {
            GroupKind::Heap => true,
            GroupKind::SharedBlock | GroupKind::ExportedBlock => !shader.trims_shared_blocks,
            GroupKind::Loose | GroupKind::OwnBlock => false,
        };
        if is_bound_whole {
            return Some(whole);
        }
        let mut members = used_members(together);
        if merge_aliases(&members, self.target).is_err() {
            members = used_members(&shader.uses(pipeline, whole.group));
        }
        if members.len() == group.members.len() {
            return Some(whole);
        }
        let is_first_loose = group.kind == GroupKind::Loose && whole.group == 0;
        let stem = pascal_case(name) + if is_first_loose { "" } else { &group.stem };
        let shape = format!("part of {} {} {}", shader.home.display(), group.stem, signatures(&members));
        Some(Placed { layout: self.add(&shape, stem, Owner::file(shader.home), GroupKind::OwnBlock, members), ..whole })
    }
}

fn signatures(members: &[Member]) -> String {
    members.iter().mapped(Member::signature).concat()
}

fn uses_by_variants<'a>(shaders: &'a [Shader], wholes: &[Vec<Placed>]) -> UsesByVariants<'a> {
    let mut all = UsesByVariants::default();
    for (shader, whole) in shaders.iter().zip(wholes) {
        for pipeline in 0..shader.interface.pipelines.len() {
            for placed in whole {
                let group = &shader.interface.groups[placed.group];
                let sums = all.entry((shader.home, shader.name_of_pipeline(pipeline), &group.name, placed.layout));
                let (sums, own) = (sums.or_default(), shader.uses(pipeline, placed.group));
                // Only the heap's members can differ in number, and of those it matters only whether any is used.
                sums.resize(sums.len().max(own.len()), BindingUse::default());
                sums.iter_mut().zip(own).for_each(|(sum, own)| sum.add(own));
            }
        }
    }
    all
}

impl Layout {
    /// Whether this crate offers it to others.
    pub fn is_exported(&self) -> bool {
        self.kind == GroupKind::ExportedBlock
    }

    /// Takes in the uses of another group of its shape, unless they disagree with those so far.
    fn join(&mut self, members: &[Member]) -> bool {
        let is_heap = self.kind == GroupKind::Heap;
        // Each shader has its own choice of the heap's arrays.
        let place_of = |(index, member): (usize, &Member)| match is_heap {
            true => self.members.iter().position(|known| known.binding == member.binding),
            false => Some(index),
        };
        let places = members.iter().enumerate().mapped(place_of);
        let agrees = |(member, place): (&Member, &Option<usize>)| {
            let known = place.map(|place| &self.members[place]);
            known.is_none_or(|known| known.descriptor == member.descriptor && known.usage.agrees_with(member.usage))
        };
        if !members.iter().zip(&places).all(agrees) {
            return false;
        }
        for (member, place) in members.iter().zip(places) {
            let Some(place) = place else {
                self.members.push(member.clone());
                continue;
            };
            let known = &mut self.members[place];
            known.usage.add(member.usage);
            known.count = known.count.max(member.count);
        }
        true
    }

    /// Whether a layout that is settled serves these uses as it is.
    fn allows(&self, members: &[Member], target: Target) -> bool {
        let allows = |(known, member): (&Member, &Member)| {
            let (visible, wanted) = (known.visibility(target), member.usage);
            let is_compared = known.usage.is_compared || known.descriptor.is_declared_for_comparing();
            let is_sampled = (known.usage.is_sampled || !wanted.is_sampled)
                && (known.usage.gathers_integers || !wanted.gathers_integers);
            let has_format = wanted.format.is_none() || wanted.format == known.format();
            let is_alike = (is_compared, known.usage.is_atomic, known.usage.is_only_read, known.usage.is_only_written)
                == (wanted.is_compared, wanted.is_atomic, wanted.is_only_read, wanted.is_only_written);
            visible.union(wanted.stages) == visible && is_sampled && has_format && (is_alike || target != Target::Wgsl)
        };
        self.members.iter().zip(members).filter(|(_, member)| member.usage.is_used()).all(allows)
    }

    fn finish(&mut self, target: Target) {
        if self.kind == GroupKind::Heap {
            sort_by_key(&mut self.members, |member| member.binding);
            // The count that one entry point names holds for all arrays.
            let count = self.members.iter().map(|member| member.count).max();
            self.members.iter_mut().for_each(|member| member.count = count.unwrap_or(member.count));
        }
        if self.kind == GroupKind::ExportedBlock {
            self.members.iter_mut().for_each(open_to_other_crates);
        }
        let mut names = Scope::default();
        self.members.iter_mut().for_each(|member| member.name = names.claim(&member.name));
        match merge_aliases(&self.members, target) {
            Ok(merged) => self.members = merged,
            Err(_) => self.is_possible = false,
        }
    }
}

/// What other crates will do with a member is not known, so it allows what is usual.
fn open_to_other_crates(member: &mut Member) {
    if member.shown_to.is_empty() {
        member.shown_to = Stages::ALL;
    }
    member.usage.is_sampled |= matches!(member.descriptor, Descriptor::Texture { .. });
}
