//! What Direct3D 12 needs to make a pipeline: a root signature and an input layout, which name no crate.

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{self, BufferKind, Count, Feature, Reflection, Type};

use super::entry_points::Entry;
use super::slots::register_class;
use super::{Generator, put};
use crate::model::{EntryPoint, Family, Format, Stages, pipelines};

/// The words that a root signature can hold. A table takes one, and a buffer's address two.
const ROOT_WORDS: u32 = 64;

struct Range {
    name: String,
    class: char,
    register: u32,
    space: u32,
    /// `None` if it is unbounded.
    count: Option<u32>,
}

enum Kind {
    Constants { words: u32 },
    Address,
    Table,
}

struct Parameter {
    kind: Kind,
    stages: Stages,
    ranges: Vec<Range>,
}

impl Parameter {
    fn words(&self) -> u32 {
        match self.kind {
            Kind::Constants { words } => words,
            Kind::Address => 2,
            Kind::Table => 1,
        }
    }

    /// A table is of samplers or of the rest, and nothing can follow an unbounded range.
    fn has_room_for(&self, range: &Range) -> bool {
        let fits = |own: &Range| {
            (own.space, own.class == 's') == (range.space, range.class == 's') && own.count.and(range.count).is_some()
        };
        matches!(self.kind, Kind::Table) && self.ranges.iter().all(fits)
    }

    /// The name in HLSL, and the value of `D3D12_SHADER_VISIBILITY`.
    fn visibility(&self) -> (&'static str, u32) {
        match Vec::from_iter(self.stages.iter())[..] {
            [Stage::Vertex] => ("VERTEX", 1),
            [Stage::Hull] => ("HULL", 2),
            [Stage::Domain] => ("DOMAIN", 3),
            [Stage::Geometry] => ("GEOMETRY", 4),
            [Stage::Fragment] => ("PIXEL", 5),
            [Stage::Task] => ("AMPLIFICATION", 6),
            [Stage::Mesh] => ("MESH", 7),
            _ => ("ALL", 0),
        }
    }

    fn as_hlsl(&self) -> String {
        let visibility = format!("visibility=SHADER_VISIBILITY_{}", self.visibility().0);
        let Range { register, space, .. } = self.ranges[0];
        match self.kind {
            Kind::Constants { words } => {
                format!("RootConstants(num32BitConstants={words}, b{register}, space={space}, {visibility})")
            }
            Kind::Address => format!("CBV(b{register}, space={space}, {visibility})"),
            Kind::Table => {
                format!("DescriptorTable({}{visibility})", self.ranges.iter().mapped(Range::as_hlsl).concat())
            }
        }
    }

    fn as_rust(&self) -> String {
        let kind = match self.kind {
            Kind::Constants { words } => format!("Constants {{ words: {words} }}"),
            Kind::Address => "ConstantBuffer".into(),
            Kind::Table => "Table".into(),
        };
        let mut text = format!("        support::RootParameter {{\n            kind: support::RootKind::{kind},\n");
        put!(text, "            visibility: {},\n            ranges: &[", self.visibility().1);
        for Range { name, class, register, space, count } in &self.ranges {
            let first = format!("support::Register {{ class: '{class}', index: {register}, space: {space} }}");
            put!(
                text,
                "                support::RegisterRange {{ name: {name:?}, first: {first}, count: {count:?} }},"
            );
        }
        text + "            ],\n        },\n"
    }
}

impl Range {
    fn as_hlsl(&self) -> String {
        let Range { class, register, space, .. } = self;
        let kind = match class {
            'b' => "CBV",
            't' => "SRV",
            'u' => "UAV",
            _ => "Sampler",
        };
        // Only those that are used need be set.
        let count = self.count.map_or("unbounded, flags=DESCRIPTORS_VOLATILE".into(), |count| count.to_string());
        format!("{kind}({class}{register}, space={space}, numDescriptors={count}), ")
    }
}

/// One table for each space, and one for its samplers. Push constants are root constants, as far as there is room.
fn parameters(reflection: &Reflection, stages: &[usize]) -> Vec<Parameter> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for (index, binding) in reflection.bindings.iter().enumerate() {
        let halves = [(binding.slot, register_class(&binding.ty)), (binding.second_slot, 's')];
        for (slot, class) in halves {
            let Some(slot) = slot else { continue };
            let uses = |entry: &&reflect::EntryPoint| {
                entry.resources.iter().any(|used| reflection.binding_of(used) == Some(index))
            };
            let users = stages.iter().map(|&stage| &reflection.entry_points[stage]).filter(uses);
            let users: Stages = users.map(|entry| entry.stage).collect();
            let count = match binding.count {
                Count::One => Some(1),
                Count::Array(count) => Some(count),
                Count::Unbounded => binding.rust.count,
            };
            let range = Range { name: binding.name.clone(), class, register: slot.index, space: slot.space, count };
            let kind = match binding.ty {
                _ if users.is_empty() => continue,
                Type::Buffer { kind: BufferKind::PushConstant, size, .. } => {
                    Kind::Constants { words: size.div_ceil(4) }
                }
                _ if let Some(table) = parameters.iter_mut().find(|it| it.has_room_for(&range)) => {
                    table.stages = table.stages.union(users);
                    table.ranges.push(range);
                    continue;
                }
                _ => Kind::Table,
            };
            parameters.push(Parameter { kind, stages: users, ranges: vec![range] });
        }
    }
    while parameters.iter().map(Parameter::words).sum::<u32>() > ROOT_WORDS
        && let Some(largest) = parameters.iter_mut().filter(|it| it.words() > 2).max_by_key(|it| it.words())
    {
        largest.kind = Kind::Address;
    }
    parameters
}

impl Generator<'_> {
    /// That of the pipeline which the entry point ends.
    pub(super) fn add_root_signature(&mut self, reflection: &Reflection, entry: &mut Entry) {
        let stages = match self.task.pipeline {
            Some(_) => (0..reflection.entry_points.len()).into_vec(),
            None => pipelines::ending_in(reflection, entry.index).stages,
        };
        let parameters = parameters(reflection, &stages);
        if parameters.iter().map(Parameter::words).sum::<u32>() > ROOT_WORDS {
            self.error(entry.reflected.place, format!("Direct3D has room for only {ROOT_WORDS} tables of descriptors"));
        }
        let entries = || stages.iter().map(|&stage| &reflection.entry_points[stage]);
        let takes_vertices = entries().any(|it| it.stage == Stage::Vertex && it.counts.input_locations > 0);
        let indexes_heaps = entries().any(|it| it.features.contains(&Feature::DirectHeaps));
        let flags = [
            (takes_vertices, "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1),
            (indexes_heaps, "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400),
            (indexes_heaps, "SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800),
        ];
        let (names, bits): (Vec<_>, Vec<u32>) = flags.into_iter().filter(|it| it.0).map(|it| (it.1, it.2)).unzip();
        let flags = format!("RootFlags({})", if names.is_empty() { "0".into() } else { names.join(" | ") });
        let hlsl = Vec::from_iter([flags].into_iter().chain(parameters.iter().map(Parameter::as_hlsl))).join(", ");
        let stage_names = Vec::from_iter(entries().map(|it| format!("`{}`", it.name))).join(", ");
        put!(
            entry.text,
            "
/// Direct3D's root signature for {stage_names}.
pub const ROOT_SIGNATURE: support::RootSignature = support::RootSignature {{
    flags: {:#x},
    parameters: &[
{}    ],
    hlsl: {hlsl:?},
}};",
            bits.iter().sum::<u32>(),
            parameters.iter().mapped(Parameter::as_rust).concat(),
        );
    }
}

/// A `DXGI_FORMAT`. Each size of texel has its families in a row, after the float.
fn dxgi_format(Format { family, bits, count }: Format) -> u32 {
    let unorm_or_uint = match (bits, count) {
        (32, 4) => 3,
        (32, 3) => 7,
        (32, 2) => 17,
        (32, _) => 42,
        (16, 3 | 4) => 11,
        (16, 2) => 35,
        (16, _) if family == Family::Float => return 54,
        (16, _) => 56,
        (_, 3 | 4) if family == Family::Unorm => return 28,
        (_, 3 | 4) => 29,
        (_, 2) => 49,
        _ => 61,
    };
    let families: &[Family] = match bits {
        32 => &[Family::Uint, Family::Sint],
        _ => &[Family::Unorm, Family::Uint, Family::Snorm, Family::Sint],
    };
    families.iter().position(|&it| it == family).map_or(unorm_or_uint - 1, |step| unorm_or_uint + step as u32)
}

pub fn input_layout(entry: &EntryPoint) -> String {
    let mut text =
        String::from("\n/// Direct3D's input layout.\npub const INPUT_LAYOUT: &[support::InputElement] = &[\n");
    for (slot, buffer) in entry.vertex_buffers.iter().enumerate() {
        for attribute in &buffer.layout.attributes {
            let Some((_, (name, index))) = entry.semantics.iter().find(|it| it.0 == attribute.location) else {
                continue;
            };
            put!(
                text,
                "    support::InputElement {{ semantic: c{name:?}, semantic_index: {index}, format: {}, slot: {slot}, \
                 offset: {}, is_per_instance: {} }},",
                dxgi_format(attribute.format),
                attribute.offset,
                buffer.is_per_instance
            );
        }
    }
    text + "];\n"
}
