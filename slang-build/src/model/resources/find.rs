//! Walks the parameters of a bound module, and sorts the resources in them into groups.

use slang_compiler::internal::Reflection;
use slang_compiler::internal::base::{Span, Symbol, sort_by_key};
use slang_compiler::internal::ir::layout::{Layout, default_length};
use slang_compiler::internal::ir::{
    Access, Annotations, Buffer, BufferKind, Field, Length, Module, Placement, Slot, Stage, Struct, Target, Type,
    TypeKind,
};
use slang_compiler::internal::usage::{EntryUsage, ResourceKind, SampleType};

use super::{Count, Group, Pushed, Resource, Resources, contents};
use crate::model::BindingUse;
use crate::names::{Scope, pascal_case, snake_case};

/// How many descriptors an unbounded array is given, unless `[rust::count(n)]` says.
const UNBOUNDED_COUNT: u32 = 1024;

/// Where a walk through a parameter has got to.
#[derive(Clone)]
struct Path {
    group: usize,
    names: Vec<Symbol>,
    /// How many of the names lead to the group.
    group_depth: usize,
    count: Count,
    annotations: Annotations,
    span: Span,
}

impl Path {
    fn enter(&self, name: Symbol, annotations: &Annotations) -> Self {
        let mut inner = Self { annotations: annotations.clone(), ..self.clone() };
        inner.annotations.rust = annotations.rust.within(self.annotations.rust);
        inner.names.push(name);
        inner
    }
}

fn joined(names: &[Symbol]) -> String {
    snake_case(&names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join("_"))
}

struct Finder<'a> {
    reflection: &'a Reflection,
    found: Resources,
}

/// Adds the structs that gather loose plain data to the reflection's types.
pub fn find(reflection: &mut Reflection) -> Resources {
    let module = &mut reflection.module;
    let mut gathered = Vec::from_iter(
        loose_uniforms(module, None, "GlobalUniforms", module.layouts.uniform)
            .map(|buffer| ("uniforms".into(), buffer, module.uniform_slot, None)),
    );
    for (index, entry) in module.entry_points.clone().into_iter().enumerate() {
        let layout = module.entry_layout(&entry);
        let buffer =
            loose_uniforms(module, Some(index as u32), &format!("{}Params", pascal_case(entry.name.as_str())), layout);
        gathered
            .extend(buffer.map(|buffer| (format!("{}_params", entry.name), buffer, entry.uniform_slot, Some(index))));
    }

    let loose = Group::loose("globals", "Where the parameters outside any block are bound.");
    let mut finder = Finder { reflection, found: Resources { groups: vec![loose], pushed: Vec::new() } };
    let root = Path {
        group: 0,
        names: Vec::new(),
        group_depth: 0,
        count: Count::One,
        annotations: Annotations::default(),
        span: Span::NONE,
    };
    for (name, mut buffer, slot, owner) in gathered {
        let path = root.enter(Symbol::new(&name), &Annotations::default());
        match (slot, owner) {
            (Some(slot), _) => finder.add(&path, "", TypeKind::Buffer(buffer), slot),
            (None, owner) => {
                buffer.kind = if owner.is_some_and(|entry| reflection.module.entry_points[entry].stage.is_ray_tracing())
                {
                    BufferKind::ShaderRecord
                } else {
                    BufferKind::PushConstant
                };
                finder.push(&path, buffer, owner);
            }
        }
    }
    let module = &reflection.module;
    for (id, global) in module.globals.iter() {
        let Some(parameter) = &global.parameter else { continue };
        let path = Path { span: global.span, ..root.enter(global.name, &global.annotations) };
        finder.walk(module.global_type(id), &parameter.placement, &path);
    }
    finder.add_heaps(&root);
    let mut found = finder.finish();
    if reflection.module.target == Target::Wgsl {
        let resources = found.groups.iter_mut().flat_map(|group| &mut group.resources);
        resources.for_each(|resource| merge_constant_buffers(&mut reflection.module, resource));
    }
    found
}

/// WGSL makes an array of constant buffers one buffer that holds an array.
fn merge_constant_buffers(module: &mut Module, resource: &mut Resource) {
    if let (TypeKind::Buffer(buffer), Count::Exactly(count)) = (&mut resource.kind, resource.count)
        && matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock)
    {
        buffer.element = module.types.array(buffer.element, count);
        resource.count = Count::One;
    }
}

/// The constant buffer of the plain data among the parameters that `owner` has.
fn loose_uniforms(module: &mut Module, owner: Option<u32>, name: &str, layout: Layout) -> Option<Buffer> {
    let members = module
        .globals
        .iter()
        .filter(|(_, global)| global.parameter.as_ref().is_some_and(|it| it.owner.map(|(entry, _)| entry) == owner));
    let fields = members.map(|(id, global)| Field {
        name: global.name,
        ty: module.global_type(id),
        annotations: global.annotations.clone(),
        span: global.span,
    });
    let fields: Vec<_> = fields.filter(|field| layout.extent(module, field.ty).size > 0).collect();
    let doc = Some(
        if owner.is_some() {
            "The `uniform` parameters of the entry point."
        } else {
            "The plain data among the global parameters."
        }
        .into(),
    );
    let definition = Struct {
        name: Symbol::new(name),
        module: None,
        annotations: Annotations { doc, ..Annotations::default() },
        span: Span::NONE,
        fields,
    };
    let element = (!definition.fields.is_empty()).then(|| module.types.add_struct(definition))?;
    Some(Buffer { kind: BufferKind::Constant, element, access: Access::Read, layout })
}

/// Whether the code's declaration can be that of a parameter of this kind. Several may have one slot.
fn is_declaration_of(declared: ResourceKind, kind: TypeKind) -> bool {
    match declared {
        ResourceKind::UniformBuffer { .. } | ResourceKind::StorageBuffer { .. } => matches!(kind, TypeKind::Buffer(_)),
        ResourceKind::SampledTexture { .. } => matches!(kind, TypeKind::Texture(it) if it.access == Access::Read),
        ResourceKind::StorageTexture { .. } => matches!(kind, TypeKind::Texture(it) if it.access != Access::Read),
        ResourceKind::Sampler { .. } => matches!(kind, TypeKind::Sampler { .. }),
        ResourceKind::AccelerationStructure => kind == TypeKind::AccelerationStructure,
    }
}

/// A texture and a sampler that are given the same binding are one combined descriptor.
fn combine_samplers(resources: &mut Vec<Resource>) {
    let is_sampler = |resource: &Resource| matches!(resource.kind, TypeKind::Sampler { .. });
    let samplers: Vec<_> =
        resources.iter().filter(|resource| is_sampler(resource)).map(|sampler| sampler.slot).collect();
    let mut combined = Vec::new();
    for resource in resources.iter_mut().filter(|resource| samplers.contains(&resource.slot)) {
        if let TypeKind::Texture(texture) = &mut resource.kind {
            texture.combined = true;
            combined.push(resource.slot);
        }
    }
    resources.retain(|resource| !is_sampler(resource) || !combined.contains(&resource.slot));
}

impl Finder<'_> {
    fn entry_points(&self) -> impl Iterator<Item = (Stage, &EntryUsage)> {
        let entries = self.reflection.module.entry_points.iter().zip(&self.reflection.entry_points);
        entries.map(|(entry, reflected)| (entry.stage, &reflected.usage))
    }

    /// How the entry points use a slot, and what the code declares there for a parameter of this kind.
    fn use_of(&self, slot: Slot, kind: TypeKind) -> (BindingUse, Option<ResourceKind>) {
        let mut all = BindingUse::default();
        let mut declared = None;
        for (stage, usage) in self.entry_points() {
            for used in usage.resources.iter().filter(|used| used.resource.slot == slot) {
                // Vulkan's layouts do not tell what is compared.
                let is_compared = self.reflection.module.target == Target::Wgsl
                    && matches!(
                        used.resource.kind,
                        ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. }
                            | ResourceKind::Sampler { comparison: true }
                    );
                let stages = [stage].into_iter().collect();
                all.add(BindingUse { stages, is_sampled: used.operations.samples, is_compared });
                declared = declared.or(Some(used.resource.kind).filter(|&it| is_declaration_of(it, kind)));
            }
        }
        (all, declared)
    }

    fn add(&mut self, path: &Path, suffix: &str, kind: TypeKind, slot: Slot) {
        let name = if path.names.len() == path.group_depth {
            "data".into()
        } else {
            joined(&path.names[path.group_depth..]) + suffix
        };
        let (usage, declared) = self.use_of(slot, kind);
        let resource = Resource {
            name,
            kind,
            slot,
            count: path.count,
            annotations: path.annotations.clone(),
            usage,
            declared,
            span: path.span,
        };
        self.found.groups[path.group].resources.push(resource);
    }

    /// The descriptor heaps are one more group, with an unbounded array for each type of resource.
    fn add_heaps(&mut self, root: &Path) {
        let module = &self.reflection.module;
        let mut entry_points = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
        let count = entry_points.find_map(|function| function.annotations.rust.count);
        let count = Count::AtMost(count.unwrap_or(UNBOUNDED_COUNT));
        let root = Path { group: self.found.groups.len(), count, ..root.clone() };
        self.found.groups.push(Group::loose("heap", "Where the resources that descriptor handles index are bound."));
        for (ty, placement) in &module.heaps {
            let doc = Some("What each `DescriptorHandle` of this type is an index into.".into());
            let name = Symbol::new(&self.reflection.heap_name(*ty));
            self.walk(*ty, placement, &root.enter(name, &Annotations { doc, ..Annotations::default() }));
        }
    }

    /// `owner` is the entry point whose parameters these are.
    fn push(&mut self, path: &Path, buffer: Buffer, owner: Option<usize>) {
        let module = &self.reflection.module;
        let readers = match owner {
            Some(entry) => vec![entry],
            None => {
                let usages = self.entry_points().map(|(_, usage)| usage).enumerate();
                let reads = |usage: &EntryUsage| usage.push_constants.contains(&path.span);
                usages.filter(|(_, usage)| reads(usage)).map(|(index, _)| index).collect()
            }
        };
        let fields = match module.types.kind(buffer.element) {
            TypeKind::Struct(_) => module.types.fields(buffer.element),
            _ => &[],
        };
        // Both APIs push whole words.
        let start = buffer.layout.fields(module, fields).offsets.into_iter().min().unwrap_or(0) / 4 * 4;
        let end = buffer.layout.array_stride(module, buffer.element).next_multiple_of(4);
        self.found.pushed.push(Pushed {
            name: joined(&path.names),
            data: contents(buffer, path.annotations.enumeration).0,
            is_record: buffer.kind == BufferKind::ShaderRecord,
            bytes: start..end,
            stages: readers.iter().map(|&entry| module.entry_points[entry].stage).collect(),
            span: path.span,
        });
    }

    fn walk(&mut self, ty: Type, placement: &Placement, path: &Path) {
        let module = &self.reflection.module;
        let has_push_constants = !matches!(module.target, Target::Hlsl | Target::Msl | Target::Cpp);
        let mut path = path.clone();
        match module.types.kind(ty) {
            TypeKind::Array(element, length) => {
                path.count = match (path.count, length) {
                    (Count::AtMost(_), _) | (_, Length::Unbounded) => {
                        Count::AtMost(path.annotations.rust.count.unwrap_or(UNBOUNDED_COUNT))
                    }
                    (outer, _) => Count::Exactly(outer.descriptors().saturating_mul(default_length(module, length))),
                };
                self.walk(element, placement, &path);
            }
            TypeKind::Struct(_) => {
                for (field, part) in module.types.fields(ty).iter().zip(&placement.parts) {
                    self.walk(field.ty, part, &path.enter(field.name, &field.annotations));
                }
            }
            TypeKind::Buffer(buffer) if !buffer.kind.holds_array() => {
                let is_argument_buffer = buffer.kind == BufferKind::ParameterBlock && module.target == Target::Msl;
                if buffer.kind == BufferKind::ParameterBlock {
                    (path.group, path.group_depth) = (self.found.groups.len(), path.names.len());
                    let (argument_slot, doc) =
                        (placement.slot.filter(|_| is_argument_buffer), path.annotations.doc.take());
                    self.found.groups.push(Group {
                        name: joined(&path.names),
                        element: Some(buffer),
                        argument_slot,
                        resources: Vec::new(),
                        doc,
                    });
                }
                match placement.slot {
                    _ if is_argument_buffer => return,
                    _ if has_push_constants
                        && matches!(buffer.kind, BufferKind::PushConstant | BufferKind::ShaderRecord) =>
                    {
                        self.push(&path, buffer, None)
                    }
                    Some(slot) => self.add(&path, "", TypeKind::Buffer(buffer), slot),
                    None => {}
                }
                path.annotations.rust.dynamic_offset = false;
                placement.parts.iter().for_each(|part| self.walk(buffer.element, part, &path));
            }
            kind => {
                placement.slot.into_iter().for_each(|slot| self.add(&path, "", kind, slot));
                match (kind, placement.second_slot) {
                    (TypeKind::Texture(texture), Some(slot)) => {
                        self.add(&path, "_sampler", TypeKind::Sampler { comparison: texture.depth }, slot)
                    }
                    (TypeKind::Buffer(buffer), Some(slot)) => {
                        let counter = Buffer {
                            kind: BufferKind::Structured,
                            element: Type::UINT,
                            access: Access::ReadWrite,
                            ..buffer
                        };
                        path.annotations.enumeration = None;
                        self.add(&path, "_counter", TypeKind::Buffer(counter), slot);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Splits the loose resources by set, drops empty groups, and makes names unique.
    fn finish(mut self) -> Resources {
        let mut loose = self.found.groups.remove(0);
        if matches!(self.reflection.module.target, Target::SpirV | Target::Glsl) {
            combine_samplers(&mut loose.resources);
        }
        let has_sets = !matches!(self.reflection.module.target, Target::Hlsl | Target::Msl);
        let set_of = |resource: &Resource| if has_sets { resource.slot.space } else { 0 };
        sort_by_key(&mut loose.resources, set_of);
        let sets = loose.resources.chunk_by(|left, right| set_of(left) == set_of(right)).enumerate().map(
            |(index, resources)| {
                let name =
                    if index == 0 { loose.name.clone() } else { format!("{}{}", loose.name, resources[0].slot.space) };
                Group {
                    name,
                    element: None,
                    argument_slot: None,
                    resources: resources.to_vec(),
                    doc: loose.doc.clone(),
                }
            },
        );
        self.found.groups.splice(0..0, sets);
        self.found.groups.retain(|group| !group.resources.is_empty() || group.argument_slot.is_some());
        let mut group_names = Scope::default();
        for group in &mut self.found.groups {
            let mut names = Scope::default();
            group.name = group_names.claim(&group.name);
            group.resources.iter_mut().for_each(|resource| resource.name = names.claim(&resource.name));
        }
        self.found
    }
}
