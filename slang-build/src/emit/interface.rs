//! Describes a shader for the glue, with the Rust types of its data, and refuses what no API would take.

use slang_base::lists::*;
use slang_compiler::reflect::{Access, BufferKind, Feature, Place, Reflection, SampleType, SystemValue, Texture, Type};
use slang_compiler::{Stage, Target};

use super::Generator;
use super::types::specialization::specialization_fields;
use crate::items::Owner;
use crate::model::pipelines::{self, Misfit, Pipeline};
use crate::model::resources::{self, Resource, Resources, Source};
use crate::model::{
    BindingUse, Contents, Count, Descriptor, Group, GroupKind, Interface, Member, Needs, Pushed, SpecializedValue,
    StageUse, Stages, View, merge_aliases,
};
use crate::names::pascal_case;

fn texture_descriptor(texture: Texture, resource: &Resource) -> Descriptor {
    let view = View { shape: texture.shape, is_array: texture.is_array, is_multisampled: texture.is_multisampled };
    let sample_type = match texture.scalar {
        _ if texture.is_depth => SampleType::Depth,
        scalar if scalar.is_float() => SampleType::Float,
        scalar if scalar.is_signed() => SampleType::Sint,
        _ => SampleType::Uint,
    };
    if texture.access != Access::Read {
        let is_write_only = texture.access == Access::Write;
        return Descriptor::StorageTexture { view, sample_type, format: texture.format, is_write_only };
    }
    let is_unfilterable = texture.is_multisampled || resource.rust.unfilterable;
    Descriptor::Texture { view, sample_type, is_combined: texture.is_combined, is_unfilterable }
}

fn sum(uses: impl IntoIterator<Item = BindingUse>) -> BindingUse {
    let mut all = BindingUse::default();
    uses.into_iter().for_each(|own| all.add(own));
    all
}

fn stage_use(reflection: &Reflection, resources: &Resources, index: usize) -> StageUse {
    let entry = &reflection.entry_points[index];
    let locations = |value| match value {
        SystemValue::Position => 0,
        SystemValue::Barycentrics => 3,
        _ => 1,
    };
    // A lane's index and the size of its wave are inputs too, which no parameter shows.
    let of_waves = if entry.features.contains(&Feature::Waves) { 2 } else { 0 };
    let system_inputs =
        of_waves + entry.inputs.iter().filter_map(|input| input.system_value).map(locations).sum::<u32>();
    let of_group = |group: &resources::Group| group.resources.iter().mapped(|resource| resource.uses[index]);
    StageUse {
        name_in_code: entry.name_in_code.clone(),
        uses: resources.groups.iter().mapped(of_group),
        counts: entry.counts,
        system_locations: if entry.stage == Stage::Fragment {
            system_inputs
        } else {
            entry.counts.clip_distances.div_ceil(4)
        },
        mesh_corners: entry.mesh_corners,
    }
}

impl Generator<'_> {
    /// `first` is the reflection from which the struct of specialization constants was made.
    pub(super) fn interface(
        &mut self,
        reflection: &Reflection,
        resources: &Resources,
        first: &Reflection,
    ) -> Interface {
        let pipelines = self.pipelines(reflection);
        let groups = resources.groups.iter().mapped(|group| self.group(reflection, group));
        for (group, found) in groups.iter().zip(&resources.groups) {
            pipelines.iter().for_each(|pipeline| self.check_aliases(reflection.target, pipeline, group, found));
        }
        let requirements = &reflection.requirements;
        let heaps =
            reflection.bindings.iter().filter_map(|binding| Some((binding.slot?.index, binding.heap.as_ref()?)));
        let mut heaps = heaps.into_vec();
        slang_base::sort_by_key(&mut heaps, |&(index, _)| index);
        let interface = Interface {
            target: reflection.target,
            groups,
            pushed: self.pushed(reflection, resources),
            stages: (0..reflection.entry_points.len()).mapped(|index| stage_use(reflection, resources, index)),
            pipelines,
            specialized: self.specialized_values(reflection, first),
            needs: Needs {
                features: requirements.features.clone(),
                extensions: requirements.extensions.iter().mapped(|&name| name.into()),
                capabilities: requirements.spirv_capabilities.clone(),
            },
            heaps: heaps.into_iter().mapped(|(_, heap)| heap.id.clone()),
        };
        self.finish_pointees(reflection);
        interface
    }

    fn pipelines(&mut self, reflection: &Reflection) -> Vec<Pipeline> {
        if self.task.pipeline.is_some() {
            let found = pipelines::of_all(reflection).map_err(|misfit| self.error(misfit.place, misfit.message));
            return found.into_iter().into_vec();
        }
        for (index, entry) in reflection.entry_points.iter().enumerate() {
            if !self.config.is_in_pipeline(&self.task.path, &entry.name)
                && let Err(Misfit { place, message }) = pipelines::check_some_stage_fits(reflection, index)
            {
                self.error(place, message);
                let help = "if it belongs with a stage of another file, say so with `Build::pipeline`";
                if let Some(error) = self.diagnostics.last_mut() {
                    error.add_help(help);
                }
            }
        }
        (0..reflection.entry_points.len()).mapped(|entry| pipelines::ending_in(reflection, entry))
    }

    fn check_aliases(&mut self, target: Target, pipeline: &Pipeline, group: &Group, found: &resources::Group) {
        let in_pipeline = |(member, resource): (&Member, &Resource)| Member {
            usage: sum(pipeline.stages.iter().map(|&stage| resource.uses[stage])),
            ..member.clone()
        };
        let members = group.members.iter().zip(&found.resources).mapped(in_pipeline);
        if let Err(places) = merge_aliases(&members, target) {
            let [first, second] = places.map_each(|place| &found.resources[place]);
            let message = format!(
                "`{}` and `{}` have one binding, and one pipeline uses both; give each its own with `[vk::binding]`",
                first.own_name, second.own_name
            );
            self.error(second.place, message);
        }
    }

    fn group(&mut self, reflection: &Reflection, group: &resources::Group) -> Group {
        let definition = match group.source {
            Source::Block(block) => reflection.struct_in(&reflection.blocks[block].ty),
            Source::Loose | Source::Heap => None,
        };
        let place = definition.map_or(Place::default(), |definition| definition.place);
        let members = group.resources.iter().mapped(|resource| self.member(reflection, resource));
        let file = self.shader.file_of(place);
        let is_own = |file| file == self.task.path || self.task.request.stages.iter().any(|(own, _)| own == file);
        let kind = match group.source {
            Source::Loose => GroupKind::Loose,
            Source::Heap => GroupKind::Heap,
            _ if file.is_some_and(|file| self.config.exports_rust_of(file)) => GroupKind::ExportedBlock,
            _ if file.is_none_or(is_own) && members.iter().all(|it| it.shown_to.is_empty()) => GroupKind::OwnBlock,
            _ => GroupKind::SharedBlock,
        };
        let suffix = if group.is_second_set { "Arrays" } else { "" };
        Group {
            name: group.name.clone(),
            own_name: group.own_name.clone(),
            set: group.set(),
            kind,
            stem: definition.map_or_else(|| pascal_case(&group.name), |it| pascal_case(&it.name) + suffix),
            owner: if kind == GroupKind::Heap { Owner::Heap } else { self.owner_of(place) },
            origin: self.origin_of(place),
            block: self.block_key(group),
            members,
        }
    }

    fn member(&mut self, reflection: &Reflection, resource: &Resource) -> Member {
        let usage = sum(resource.uses.iter().copied());
        let descriptor = match resource.ty {
            Type::Buffer { kind, access, .. } => self.buffer_descriptor(reflection, resource, kind, access),
            Type::Texture(texture) => texture_descriptor(texture, resource),
            Type::Sampler { comparison } => {
                Descriptor::Sampler { is_comparison: comparison, is_unfilterable: resource.rust.unfilterable }
            }
            Type::AccelerationStructure => Descriptor::AccelerationStructure,
            _ => {
                let message =
                    format!("no layout can describe `{}`, whose type of resource is not fixed", resource.name);
                self.error(resource.place, message + "; use a `DescriptorHandle`");
                Descriptor::AccelerationStructure
            }
        };
        Member {
            name: resource.own_name.clone(),
            doc: resource.doc.clone(),
            binding: resource.slot.index,
            count: resource.count,
            descriptor,
            handle: resource.heap.as_ref().map(|heap| self.heap_marker(heap)),
            shown_to: resource.rust.visibility.iter().copied().collect::<Stages>(),
            usage,
        }
    }

    fn buffer_descriptor(
        &mut self,
        reflection: &Reflection,
        resource: &Resource,
        kind: BufferKind,
        access: Access,
    ) -> Descriptor {
        let contents = Contents::of(&resource.ty);
        let mut mirror_of = |contents: Option<Contents>| self.buffer_mirror(reflection, contents?);
        let whole = mirror_of(contents);
        // Only Vulkan has arrays of buffers with dynamic offsets.
        let is_dynamic =
            resource.rust.dynamic_offset && (resource.count == Count::One || reflection.target != Target::Wgsl);
        if kind.is_constant() {
            let (mirror, size) = whole.map_or(("u32".into(), 4), |mirror| (mirror.name, mirror.size));
            return Descriptor::Uniform { mirror, size, is_dynamic };
        }
        let (element, header) = match contents.and_then(|contents| contents.tail(reflection)) {
            Some(tail) => (mirror_of(Some(tail.items)), whole.map(|header| (header.name, tail.least_bytes))),
            None => (whole, None),
        };
        let (element, stride) = element.map_or(("u32".into(), 4), |mirror| (mirror.name, mirror.size));
        Descriptor::Storage { element, stride, header, is_writable: access != Access::Read, is_dynamic }
    }

    fn pushed(&mut self, reflection: &Reflection, resources: &Resources) -> Vec<Pushed> {
        let mut blocks: Vec<Pushed> = Vec::new();
        let mut names = crate::names::Scope::default();
        for found in
            resources.pushed.iter().filter(|it| matches!(it.ty, Type::Buffer { kind: BufferKind::PushConstant, .. }))
        {
            let Some(mirror) = Contents::of(&found.ty).and_then(|it| self.buffer_mirror(reflection, it)) else {
                continue;
            };
            let fields = reflection.struct_in(&found.ty).into_iter().flat_map(|definition| &definition.fields);
            // Both APIs push whole words.
            let start = fields.filter(|field| field.size > 0).map(|field| field.offset).min().unwrap_or(0) / 4 * 4;
            let bytes = start..mirror.size;
            // The files of a pipeline's stages may each declare the one block.
            if let Some(same) = blocks.iter_mut().find(|known| known.name == found.name && known.bytes == bytes) {
                same.readers.extend(&found.readers);
                continue;
            }
            let later =
                Pushed { name: names.claim(&found.name), mirror: mirror.name, bytes, readers: found.readers.clone() };
            if let Some(earlier) = blocks.iter().find(|earlier| collide(reflection, earlier, &later)) {
                let message = format!(
                    "the push constants `{}` and `{}` are read by different stages from the same bytes; \
                     put `[vk::offset({})]` on the first field of `{1}`",
                    earlier.name,
                    later.name,
                    earlier.bytes.end.next_multiple_of(16)
                );
                self.error(found.place, message);
            }
            blocks.push(later);
        }
        blocks
    }

    fn specialized_values(&mut self, reflection: &Reflection, first: &Reflection) -> Vec<SpecializedValue> {
        let mut values = Vec::new();
        for (constant, field) in specialization_fields(first) {
            let Some(own) = reflection
                .specialization_constants
                .iter()
                .find(|own| own.name == constant.name && own.id == constant.id)
            else {
                continue;
            };
            let plain = format!("constants.{field}");
            let (stored, size) = self.constant_bytes(first, constant, &plain);
            let number = self.constant_number(first, constant, &plain);
            values.push(SpecializedValue { id: own.id, is_declared: own.is_declared, number, stored, size });
        }
        values
    }
}

/// Whether one pipeline could hold both, in the same bytes. If they share a stage they are alternatives.
fn collide(reflection: &Reflection, first: &Pushed, second: &Pushed) -> bool {
    let stages_of =
        |pushed: &Pushed| pushed.readers.iter().map(|&it| reflection.entry_points[it].stage).collect::<Stages>();
    let stages = [first, second].map_each(stages_of);
    let overlap = first.bytes.start < second.bytes.end && second.bytes.start < first.bytes.end;
    overlap && stages.iter().all(|it| !it.is_empty() && !it.has(Stage::Compute)) && !stages[0].meets(stages[1])
}
