//! One target's parameters as the host binds them: flat lists of resources, one for each set or parameter block.

use slang_base::lists::*;
use slang_base::sort_by_key;
use slang_compiler::Target;
use slang_compiler::reflect::{
    self, Access, Binding, BufferKind, Heap, LayoutRules, Place, Reflection, ResourceKind, ResourceUse, RustAttributes,
    SampleType, Scalar, Slot, StorageAccess, Type,
};

use super::{BindingUse, Count};
use crate::names::{Scope, pascal_case, snake_case};

#[derive(Clone)]
pub struct Resource {
    /// In snake case, and unique in its group.
    pub name: String,
    /// The same without what made it unique.
    pub own_name: String,
    pub ty: Type,
    pub slot: Slot,
    pub count: Count,
    pub rust: RustAttributes,
    pub heap: Option<Heap>,
    pub doc: Option<String>,
    /// Of the parameter that holds it.
    pub place: Place,
    /// One for each entry point.
    pub uses: Vec<BindingUse>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Loose,
    /// The place among the reflection's blocks.
    Block(usize),
    Heap,
}

/// A parameter block, the loose parameters of one set, or the descriptor heaps.
#[derive(Clone)]
pub struct Group {
    /// For a block, the names that lead to it; else `globals` or `heap`. It is unique in the shader.
    pub name: String,
    /// The same without what made it unique.
    pub own_name: String,
    pub source: Source,
    /// It is the arrays of a block, which wgpu wants apart from its plain data.
    pub is_second_set: bool,
    /// For a block on Metal, its buffer.
    pub argument_slot: Option<Slot>,
    pub resources: Vec<Resource>,
    pub doc: Option<String>,
}

impl Group {
    fn new(name: String, source: Source, doc: Option<String>) -> Self {
        let own_name = name.clone();
        Self { name, own_name, source, is_second_set: false, argument_slot: None, resources: Vec::new(), doc }
    }

    pub fn set(&self) -> u32 {
        self.resources.first().map_or(0, |resource| resource.slot.space)
    }
}

/// Push constants, or the data of a shader record.
pub struct Pushed {
    pub name: String,
    /// A buffer.
    pub ty: Type,
    pub readers: Vec<usize>,
    pub place: Place,
}

pub struct Resources {
    pub groups: Vec<Group>,
    pub pushed: Vec<Pushed>,
}

/// Gives the structs that gather loose plain data the names that they have in Rust.
pub fn name_loose_data(reflection: &mut Reflection) {
    for binding in reflection.bindings.iter().filter(|it| it.path.is_empty() && it.heap.is_none()) {
        let Type::Buffer { element, .. } = &binding.ty else { continue };
        let Type::Struct(id) = **element else { continue };
        let (name, doc) = match binding.entry_point {
            Some(entry) => (
                format!("{}Params", pascal_case(&reflection.entry_points[entry].name)),
                "The `uniform` parameters of the entry point.",
            ),
            None => ("GlobalUniforms".into(), "The plain data among the global parameters."),
        };
        let gathered = &mut reflection.structs[id.0];
        (gathered.name, gathered.doc) = (name, Some(doc.into()));
    }
}

pub fn find(reflection: &Reflection) -> Resources {
    let about = |text: &str| Some(text.to_owned());
    let mut loose =
        Group::new("globals".into(), Source::Loose, about("Where the parameters outside any block are bound."));
    let mut heap =
        Group::new("heap".into(), Source::Heap, about("Where the resources that descriptor handles index are bound."));
    let blocks = reflection.blocks.iter().enumerate();
    let mut blocks =
        blocks.mapped(|(index, block)| Group::new(joined(&block.path), Source::Block(index), block.doc.clone()));
    let mut pushed = Vec::new();

    let uses = uses_by_binding(reflection);
    for (index, binding) in reflection.bindings.iter().enumerate() {
        let group = match (binding.block, &binding.heap) {
            (Some(block), _) => &mut blocks[block],
            (None, Some(_)) => &mut heap,
            (None, None) => &mut loose,
        };
        let is_block = matches!(binding.ty, Type::Buffer { kind: BufferKind::ParameterBlock, .. });
        match binding.slot {
            Some(slot) if is_block && reflection.target == Target::Msl => group.argument_slot = Some(slot),
            Some(slot) => group.resources.extend(resources_of(reflection, binding, slot, &uses[index])),
            None => {
                let reads = |&entry: &usize| reflection.entry_points[entry].push_constants.contains(&index);
                let readers = (0..reflection.entry_points.len()).filtered(reads);
                let name = name_of(reflection, binding, 0);
                pushed.push(Pushed { name, ty: binding.ty.clone(), readers, place: binding.place });
            }
        }
    }

    if matches!(reflection.target, Target::SpirV | Target::Glsl) {
        combine_samplers(&mut loose.resources);
    }
    let has_sets = !matches!(reflection.target, Target::Hlsl | Target::Msl);
    let all = [loose].into_iter().chain(blocks).chain([heap]);
    let mut groups: Vec<_> = if has_sets { all.flat_mapped(split_by_set) } else { all.into_vec() };
    groups.retain(|group| !group.resources.is_empty() || group.argument_slot.is_some());
    let mut group_names = Scope::default();
    for group in &mut groups {
        let mut names = Scope::default();
        group.name = group_names.claim(&group.name);
        group.resources.iter_mut().for_each(|resource| resource.name = names.claim(&resource.name));
    }
    Resources { groups, pushed }
}

fn joined(names: &[String]) -> String {
    snake_case(&names.join("_"))
}

/// `skipped` is how many of the names on its path lead to its group.
pub fn name_of(reflection: &Reflection, binding: &Binding, skipped: usize) -> String {
    match (&binding.heap, binding.entry_point) {
        (Some(heap), _) => snake_case(&heap.name),
        _ if binding.path.len() > skipped => joined(&binding.path[skipped..]),
        _ if skipped > 0 => "data".into(),
        (None, Some(entry)) => snake_case(&format!("{}_params", reflection.entry_points[entry].name)),
        (None, None) => "uniforms".into(),
    }
}

/// For each binding, each use of it with the entry point that makes it.
fn uses_by_binding(reflection: &Reflection) -> Vec<Vec<(usize, &ResourceUse)>> {
    let mut uses = vec![Vec::new(); reflection.bindings.len()];
    for (entry, reflected) in reflection.entry_points.iter().enumerate() {
        for used in &reflected.resources {
            if let Some(binding) = reflection.binding_of(used) {
                uses[binding].push((entry, used));
            }
        }
    }
    uses
}

fn use_of(reflection: &Reflection, entry: usize, used: &ResourceUse) -> BindingUse {
    let stages = [reflection.entry_points[entry].stage].into_iter().collect();
    let common = BindingUse { stages, ..BindingUse::default() };
    // Vulkan's layouts tell nothing else of how a binding is used.
    if reflection.target != Target::Wgsl {
        return common;
    }
    match used.resource.kind {
        ResourceKind::SampledTexture { sample_type, .. } => {
            BindingUse { is_sampled: used.operations.samples, is_compared: sample_type == SampleType::Depth, ..common }
        }
        ResourceKind::StorageTexture { format, access, .. } => {
            let is_declared_so = matches!(reflection.binding_of(used).map(|at| &reflection.bindings[at].ty), Some(Type::Texture(it)) if it.access == Access::Write);
            let is_only_written = access == StorageAccess::Write && !is_declared_so;
            BindingUse {
                format,
                is_atomic: access == StorageAccess::Atomic,
                is_only_read: access == StorageAccess::Read,
                is_only_written,
                ..common
            }
        }
        ResourceKind::Sampler { comparison } => {
            BindingUse { is_compared: comparison, gathers_integers: used.operations.gathers_integers, ..common }
        }
        _ => common,
    }
}

/// The binding itself, and its sampler or its counter if that is bound apart.
fn resources_of(
    reflection: &Reflection,
    binding: &Binding,
    slot: Slot,
    uses: &[(usize, &ResourceUse)],
) -> Vec<Resource> {
    let name = name_of(reflection, binding, binding.block.map_or(0, |block| reflection.blocks[block].path.len()));
    let count = match binding.count {
        reflect::Count::One => Count::One,
        reflect::Count::Array(count) => Count::Exactly(count),
        reflect::Count::Unbounded => Count::Unbounded(binding.rust.count),
    };
    let heap_doc = || "What each `DescriptorHandle` of this type is an index into.".to_owned();
    let resource = |suffix: &str, ty: Type, slot: Slot| {
        let mut by_entry = vec![BindingUse::default(); reflection.entry_points.len()];
        for &(entry, used) in uses.iter().filter(|(_, used)| used.resource.slot == slot) {
            by_entry[entry].add(use_of(reflection, entry, used));
        }
        Resource {
            name: format!("{name}{suffix}"),
            own_name: format!("{name}{suffix}"),
            ty,
            slot,
            count,
            rust: binding.rust.clone(),
            heap: binding.heap.clone(),
            doc: binding.doc.clone().or_else(|| binding.heap.is_some().then(heap_doc)),
            place: binding.place,
            uses: by_entry,
        }
    };
    let mut own = resource("", binding.ty.clone(), slot);
    if reflection.target == Target::Wgsl {
        merge_constant_buffers(&mut own);
    }
    let second = binding.second_slot.map(|slot| match binding.ty {
        Type::Texture(texture) => resource("_sampler", Type::Sampler { comparison: texture.is_depth }, slot),
        _ => resource("_counter", counter(), slot),
    });
    [own].into_iter().chain(second).into_vec()
}

fn counter() -> Type {
    let (kind, access, element) = (BufferKind::Structured, Access::ReadWrite, Box::new(Type::Scalar(Scalar::U32)));
    Type::Buffer { kind, access, element, size: 4, stride: 4, rules: LayoutRules::Std430 }
}

/// WGSL makes an array of constant buffers one buffer that holds an array.
fn merge_constant_buffers(resource: &mut Resource) {
    if let (Type::Buffer { kind, element, size, stride, .. }, Count::Exactly(count)) =
        (&mut resource.ty, resource.count)
        && matches!(kind, BufferKind::Constant | BufferKind::ParameterBlock)
    {
        **element = Type::Array { element: element.clone(), length: Some(count), stride: *stride };
        *stride = stride.saturating_mul(count);
        *size = *stride;
        resource.count = Count::One;
    }
}

/// A texture and a sampler that are given the same binding are one combined descriptor.
fn combine_samplers(resources: &mut Vec<Resource>) {
    for index in (0..resources.len()).rev() {
        if !matches!(resources[index].ty, Type::Sampler { .. }) {
            continue;
        }
        let sampler = resources[index].clone();
        let mut is_combined = false;
        for resource in resources.iter_mut().filter(|resource| resource.slot == sampler.slot) {
            if let Type::Texture(texture @ reflect::Texture { access: Access::Read, .. }) = &mut resource.ty {
                (texture.is_combined, is_combined) = (true, true);
                resource.uses.iter_mut().zip(&sampler.uses).for_each(|(own, &more)| own.add(more));
            }
        }
        if is_combined {
            resources.remove(index);
        }
    }
}

fn split_by_set(mut group: Group) -> Vec<Group> {
    let mut resources = std::mem::take(&mut group.resources);
    // A block's own set has its first resource, unless that is an array which has been moved.
    let first_set = resources.iter().find(|it| it.count == Count::One).map(|it| it.slot.space);
    let is_loose = group.source == Source::Loose;
    sort_by_key(&mut resources, |it| (!is_loose && Some(it.slot.space) != first_set, it.slot.space));
    let sets = resources.chunk_by(|left, right| left.slot.space == right.slot.space).enumerate();
    let one_set = |(index, resources): (usize, &[Resource])| {
        let name = match index {
            0 => group.name.clone(),
            _ if is_loose => format!("{}{}", group.name, resources[0].slot.space),
            _ => format!("{}_arrays", group.name),
        };
        Group { own_name: name.clone(), name, is_second_set: index > 0, resources: resources.to_vec(), ..group.clone() }
    };
    sets.mapped(one_set)
}
