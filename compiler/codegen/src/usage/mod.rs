//! What generated code asks of the host and the device, as data.
//!
//! It is read from the IR as the last pass leaves it, where each resource is a global of its own. The printers take
//! their declarations from it and the host's glue its layouts, so the two cannot disagree.

mod collect;
mod counts;
mod features;
mod resources;

pub use crate::targets::spirv::grammar::Capability;
pub use counts::Counts;
pub use features::{AtomicKind, AtomicMemory, Feature, Features};
pub use resources::{Count, Operations, Resource, ResourceKind, SampleType, StorageAccess};

use crate::Options;
use collect::{Collector, Reached};
use slang_base::lists::*;
use slang_base::{ImageFormat, Map, Span, WeslPath};
use slang_ir::{Buffer, BufferKind, ConstId, ConstKind, GlobalId, Module, Slot, Texture};

/// What one entry point needs, through all that it calls.
#[derive(Clone, Debug, Default)]
pub struct EntryUsage {
    /// In the order of their declarations.
    pub resources: Vec<ResourceUse>,
    /// Where each block of push constants that it reads is declared, since they have no slot to go by.
    pub push_constants: Vec<Span>,
    /// The ids of the specialization constants that it reads.
    pub constants: Vec<u32>,
    /// The paths of the WESL functions that it calls, each with its first call.
    pub imports: Vec<(WeslPath, Span)>,
    pub features: Features,
    pub counts: Counts,
}

/// A resource that an entry point uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceUse {
    /// As the code declares it, which is the same for every entry point.
    pub resource: Resource,
    /// Where it is declared. Entry points may give one slot to different resources.
    pub declaration: Span,
    /// What this entry point does with it.
    pub operations: Operations,
}

/// What a device must have to load the code. An API judges a module whole, whichever entry point is then used.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    /// Those of all entry points and exported functions.
    pub features: Features,
    /// The ids of the specialization constants that the code declares.
    pub constants: Vec<u32>,
    pub preamble: Preamble,
}

/// What the code asks for in its own language, before anything else.
#[derive(Clone, Debug, Default)]
pub enum Preamble {
    #[default]
    None,
    SpirV {
        minor_version: u8,
        /// Without any that the grammar is too old to name. Each of those comes with an extension.
        capabilities: Vec<Capability>,
        extensions: Vec<&'static str>,
    },
    Wgsl {
        enables: Vec<&'static str>,
    },
    Glsl {
        extensions: Vec<&'static str>,
    },
    Msl {
        version: MetalVersion,
    },
}

/// A version of the Metal Shading Language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MetalVersion {
    pub major: u8,
    pub minor: u8,
}

impl MetalVersion {
    /// The least that any code needs, for its argument buffers and pointers.
    pub const V3_0: Self = Self { major: 3, minor: 0 };
    pub const V3_1: Self = Self { major: 3, minor: 1 };
    pub const V3_2: Self = Self { major: 3, minor: 2 };
    pub const V4_0: Self = Self { major: 4, minor: 0 };
}

/// How a target declares what the IR leaves open.
pub(crate) struct DeclarationRules {
    pub storage_format: fn(&Module, &Options, Texture) -> Option<ImageFormat>,
    /// Whether push constants and shader records are never descriptors, so that their slots only count them.
    pub pushes_data: bool,
    /// Whether a storage texture of this format that is only read, or never read, is declared for that alone.
    pub narrows_access: fn(&Module, &Options, GlobalId, ImageFormat) -> bool,
}

impl DeclarationRules {
    /// For the targets that bind everything, and infer no formats.
    pub const AS_WRITTEN: Self = Self {
        storage_format: |_, _, texture| named_format(texture),
        pushes_data: false,
        narrows_access: |_, _, _, _| false,
    };

    /// Where the host binds a global; `None` if it supplies it in another way, or not at all.
    fn binding(&self, module: &Module, global: GlobalId) -> Option<Slot> {
        let kind = module.types.as_buffer(module.global_type(global)).map(|buffer| buffer.kind);
        let is_pushed = self.pushes_data && matches!(kind, Some(BufferKind::PushConstant | BufferKind::ShaderRecord));
        module.slot_of(global).filter(|_| !is_pushed)
    }

    /// The buffer, if a global is push constants that are not bound as a uniform buffer instead.
    fn push_constants(&self, module: &Module, global: GlobalId) -> Option<Buffer> {
        let buffer = module.types.as_buffer(module.global_type(global))?;
        (buffer.kind == BufferKind::PushConstant && self.binding(module, global).is_none()).then_some(buffer)
    }
}

/// The format that `[format]` names.
pub(crate) fn named_format(texture: Texture) -> Option<ImageFormat> {
    texture.format?.known()
}

/// Without a `[format]`, the one that holds the texel exactly.
pub(crate) fn named_or_fitting_format(module: &Module, texture: Texture) -> Option<ImageFormat> {
    if texture.format.is_some() {
        return named_format(texture);
    }
    let types = &module.types;
    ImageFormat::of_texel(types.scalar_of(texture.texel)?, types.part_count(texture.texel).unwrap_or(1))
}

/// The usage of a whole module.
#[derive(Default)]
pub(crate) struct Usage {
    pub entry_points: Vec<EntryUsage>,
    pub features: Features,
    /// The specialization constants that the code must declare.
    pub constants: Vec<ConstId>,
    resources: Map<GlobalId, Resource>,
}

impl Usage {
    pub fn of(module: &Module, options: &Options, rules: &DeclarationRules) -> Usage {
        let reached: Vec<Reached> =
            (0..module.entry_points.len()).mapped(|index| Collector::entry_point(module, rules, index));
        let others = Collector::beside_entry_points(module, rules, options.preserve_parameters);

        // One entry point's comparison makes a depth texture for all, so the declarations wait for the sum.
        let mut usage = Usage::default();
        let mut operations = Map::<GlobalId, Operations>::default();
        for part in reached.iter().chain([&others]) {
            for &(global, own) in &part.globals {
                operations.entry(global).or_default().add(own);
            }
            usage.features.extend(&part.features);
            usage.constants.extend(&part.constants);
        }
        slang_base::sort_by_key(&mut usage.constants, |constant| constant.index());
        usage.constants.dedup();
        for (&global, &all) in operations.iter() {
            let format_of = |texture| (rules.storage_format)(module, options, texture);
            if let Some(slot) = rules.binding(module, global)
                && let Some(mut resource) = Resource::of(module, global, slot, all, format_of)
            {
                if let ResourceKind::StorageTexture { format: Some(format), access, .. } = &mut resource.kind
                    && *access == StorageAccess::ReadWrite
                    && !(all.reads && all.writes)
                    && (rules.narrows_access)(module, options, global, *format)
                {
                    *access = if all.reads { StorageAccess::Read } else { StorageAccess::Write };
                }
                usage.resources.insert(global, resource);
            }
        }

        for (index, reached) in reached.into_iter().enumerate() {
            let use_of = |&(global, operations): &(GlobalId, Operations)| {
                Some(ResourceUse {
                    resource: usage.resource(global)?,
                    declaration: module.globals[global].span,
                    operations,
                })
            };
            let globals = reached.globals.iter().map(|used| used.0);
            let pushed = globals.clone().filter(|&global| rules.push_constants(module, global).is_some());
            let entry = EntryUsage {
                resources: reached.globals.iter().filter_mapped(use_of),
                push_constants: pushed.mapped(|global| module.globals[global].span),
                constants: constant_ids(module, &reached.constants),
                counts: Counts::of(module, rules, index, globals),
                imports: reached.imports,
                features: reached.features,
            };
            usage.entry_points.push(entry);
        }
        usage
    }

    /// `None` for a global that the host does not bind, or that the code does not declare.
    pub fn resource(&self, global: GlobalId) -> Option<Resource> {
        self.resources.get(&global).copied()
    }

    /// What is left to tell the host, once the code is written.
    pub fn finish(self, module: &Module, preamble: Preamble) -> (Vec<EntryUsage>, Requirements) {
        let constants = constant_ids(module, &self.constants);
        (self.entry_points, Requirements { features: self.features, constants, preamble })
    }
}

fn constant_ids(module: &Module, constants: &[ConstId]) -> Vec<u32> {
    let id = |&constant: &ConstId| match module.constants[constant].kind {
        ConstKind::Spec(spec) => Some(module.constants.specialization[spec].id),
        _ => None,
    };
    constants.iter().filter_mapped(id)
}
