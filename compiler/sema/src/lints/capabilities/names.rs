//! What the name of a capability says about targets, stages and versions.

use slang_base::lists::*;
use slang_base::{Stage, Symbol, Target};

/// A set of pairs of a target and a stage, one bit each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Places(u128);

/// The bits that each target has.
const ROW: u32 = 16;
/// The row of CUDA, and of any other target that we do not have.
const FOREIGN_ROW: u32 = Target::ALL.len() as u32;

impl Places {
    pub const NONE: Places = Places(0);
    pub const ALL: Places = Places::of_stages(!0);
    const FOREIGN: Places = Places::of_row(FOREIGN_ROW);

    const fn of_row(row: u32) -> Places {
        Places(Self::ALL.0 & (u16::MAX as u128) << (ROW * row))
    }

    const fn of_stages(stages: u16) -> Places {
        let first_of_each_row = ((1 << (ROW * (FOREIGN_ROW + 1))) - 1) / u16::MAX as u128;
        Places(first_of_each_row * (stages as u128 & ((1 << Stage::COUNT) - 1)))
    }

    pub fn of_target(target: Target) -> Places {
        Self::of_row(target as u32)
    }

    pub fn of_stage(stage: Stage) -> Places {
        Self::of_stages(1 << stage as u32)
    }

    pub fn and(self, other: Places) -> Places {
        Places(self.0 & other.0)
    }

    pub fn or(self, other: Places) -> Places {
        Places(self.0 | other.0)
    }

    pub fn without(self, other: Places) -> Places {
        Places(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Names the first of these, for a message: a whole target where `others` lacks all of it, else one stage.
    pub fn first_beside(self, others: Places) -> (String, bool) {
        let bit = self.0.trailing_zeros();
        let target = Target::ALL.get((bit / ROW) as usize).map_or("cuda", |target| target.name());
        match others.and(Self::of_row(bit / ROW)).is_empty() {
            true => (format!("the target `{target}`"), true),
            false => (format!("the {} stage", Stage::at((bit % ROW) as usize).name()), false),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// Targets or stages, and no more.
    Places,
    /// It implies each lower version of its family.
    Version(Family, (u32, u32)),
    /// One extension of SPIR-V or GLSL.
    Extension,
    /// A name for several features, which may rule out more places than we know.
    Features,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    ShaderModel,
    SpirV,
}

#[derive(Clone, Copy)]
pub struct Capability {
    pub name: Symbol,
    pub meaning: Meaning,
    /// Outside these it cannot be had.
    pub places: Places,
}

/// The names of sets of features, such as `subgroup_vote`, start with one of these.
const FEATURES: &str = "\
    any_ appendstructuredbuffer atomic bfloat breakpoint bufferreference byteaddressbuffer callable compute \
    consumestructuredbuffer cooperative descriptor_ dispatch domain domainhull fp8 fragment geometry \
    getattributeatvertex helper_lane higherorder hull image_ int64 implicit_derivatives memorybarrier mem_model \
    meshshading motionblur node nonuniform nvapi pack_vector printf quad_control raygen rayquery raytracing \
    rwstructuredbuffer ser shader structuredbuffer subgroup subpass texture textual vk_mem_model wave workgroup_size \
    DX_ anyhit closesthit intersection abort amplification tensor_ dxil sm_ default";

impl Capability {
    /// `None` for a name that is no capability.
    pub fn named(symbol: Symbol) -> Option<Capability> {
        let name = symbol.as_str().trim_start_matches('_');
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let (spirv, glsl) = (Places::of_target(Target::SpirV), Places::of_target(Target::Glsl));
        let (meaning, places) = if let Some(places) = listed(name, target).or_else(|| listed(name, stage)) {
            (Meaning::Places, places)
        } else if let Some(number) = version(name, "sm_") {
            (Meaning::Version(Family::ShaderModel, number), Places::ALL)
        } else if let Some(number) = version(name, "spirv_") {
            (Meaning::Version(Family::SpirV, number), spirv)
        } else {
            match () {
                _ if starts(&["spv", "SPV_"]) => (Meaning::Extension, spirv),
                _ if starts(&["GL_"]) => (Meaning::Extension, glsl.or(spirv)),
                _ if starts(&["spirv_", "SPIRV_"]) => (Meaning::Features, spirv),
                _ if starts(&["GLSL_", "glsl_"]) => (Meaning::Features, glsl.or(spirv)),
                _ if starts(&["hlsl_"]) => (Meaning::Features, Places::of_target(Target::Hlsl)),
                _ if starts(&["metallib", "METAL_"]) => (Meaning::Features, Places::of_target(Target::Msl)),
                _ if starts(&["cuda_", "optix"]) => (Meaning::Features, Places::FOREIGN),
                _ if FEATURES.split(' ').any(|feature| name.starts_with(feature)) => (Meaning::Features, Places::ALL),
                _ => return None,
            }
        };
        Some(Capability { name: symbol, meaning, places })
    }

    /// Where code that has only targets, stages and lower versions is sure to lack it.
    pub fn scarce_in(self) -> Places {
        match self.meaning {
            Meaning::Places | Meaning::Features => Places::NONE,
            Meaning::Version(Family::ShaderModel, _) => Places::of_target(Target::Hlsl),
            Meaning::Version(Family::SpirV, _) | Meaning::Extension => self.places,
        }
    }

    /// Which extensions a version or another extension brings is not known here, so any of them may.
    pub fn may_imply(self, other: Capability) -> bool {
        match (self.meaning, other.meaning) {
            (Meaning::Places, _) => false,
            (Meaning::Version(family, have), Meaning::Version(same, wanted)) if family == same => have >= wanted,
            _ => true,
        }
    }
}

/// A name such as `glsl_spirv` or `compute_fragment`, which allows each of its words.
fn listed(name: &str, word: fn(&str) -> Option<Places>) -> Option<Places> {
    name.split('_').try_fold(Places::NONE, |all, part| Some(all.or(word(part)?)))
}

fn target(word: &str) -> Option<Places> {
    let own = Target::ALL.into_iter().find(|target| target.name() == word).map(Places::of_target);
    own.or(matches!(word, "c" | "cuda" | "llvm" | "slangvm").then_some(Places::FOREIGN))
}

pub fn stage(word: &str) -> Option<Places> {
    Stage::from_name(word).map(Places::of_stage)
}

fn version(name: &str, prefix: &str) -> Option<(u32, u32)> {
    let (major, minor) = name.strip_prefix(prefix)?.split_once('_')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}
