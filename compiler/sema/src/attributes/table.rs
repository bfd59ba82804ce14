//! The built-in attributes.

use super::sites::*;
use std::ops::RangeInclusive;

/// Each row is a kind, its spellings (with `::` as `_`), where it may stand, and how many arguments it takes.
macro_rules! attributes {
    ($($(#[$doc:meta])* $kind:ident $($spelling:literal)|+, $sites:expr, $arguments:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum AttributeKind {
            $($(#[$doc])* $kind,)*
        }

        impl AttributeKind {
            pub const SPELLINGS: &[&str] = &[$($($spelling),+),*];

            fn spelled(name: &str) -> Option<AttributeKind> {
                match name {
                    $($($spelling)|+ => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// Its first spelling.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => [$($spelling),+][0],)*
                }
            }

            pub(super) fn sites(self) -> Sites {
                match self {
                    $(Self::$kind => $sites,)*
                }
            }

            pub(super) fn argument_counts(self) -> RangeInclusive<usize> {
                match self {
                    $(Self::$kind => $arguments,)*
                }
            }
        }
    };
}

const ENTRY: Sites = FUNCTION | METHOD;
const RESOURCE: Sites = GLOBAL | FIELD | PARAMETER;
const MANY: usize = usize::MAX;

attributes! {
    // Entry points.
    Shader "shader" | "Shader", ENTRY, 1..=1;
    NumThreads "numthreads" | "NumThreads", ENTRY, 1..=3;
    WaveSize "WaveSize" | "wavesize", ENTRY, 1..=3;
    Domain "domain", ENTRY, 1..=1;
    Partitioning "partitioning", ENTRY, 1..=1;
    OutputTopology "outputtopology", ENTRY, 1..=1;
    OutputControlPoints "outputcontrolpoints", ENTRY, 1..=1;
    PatchConstantFunction "patchconstantfunc", ENTRY, 1..=1;
    MaxTessellationFactor "maxtessfactor", ENTRY, 1..=1;
    MaxVertexCount "maxvertexcount", ENTRY, 1..=1;
    Instance "instance", ENTRY, 1..=1;
    EarlyDepthStencil "earlydepthstencil", ENTRY, 0..=0;
    DerivativeGroupLinear "DerivativeGroupLinear", ENTRY, 0..=0;
    DerivativeGroupQuad "DerivativeGroupQuad", ENTRY, 0..=0;
    MaximallyReconverges "MaximallyReconverges", ENTRY, 0..=0;
    QuadDerivatives "QuadDerivatives", ENTRY, 0..=0;
    RequireFullQuads "RequireFullQuads", ENTRY, 0..=0;
    Shader64BitIndexing "Shader64BitIndexing", ENTRY, 0..=0;

    // Functions.
    ForceInline "ForceInline" | "__unsafeForceInlineEarly", CODE | STORAGE, 0..=0;
    NoInline "noinline", CODE, 0..=0;
    Mutating "mutating", CODE, 0..=0;
    Nonmutating "nonmutating", ACCESSOR, 0..=0;
    ConstRefThis "constref", CODE, 0..=0;
    RefThis "__ref", DECLARATION, 0..=0;
    NoDiscard "NoDiscard", CODE, 0..=0;
    OverloadRank "OverloadRank", CODE, 1..=1;
    ImplicitConversion "__implicit_conversion", DECLARATION, 0..=MANY;
    DllExport "DllExport", ENTRY, 0..=2;

    // Functions that are written for one target.
    SpecializedForTarget "__specialized_for_target", DECLARATION, 0..=MANY;
    TargetIntrinsic "__target_intrinsic", DECLARATION, 0..=MANY;
    SpirvInstruction "vk_spirv_instruction", ENTRY, 0..=2;
    GlslExtension "__glsl_extension", DECLARATION, 1..=1;
    WgslExtension "__wgsl_extension", DECLARATION, 1..=1;
    WeslImport "wesl_import", STRUCT | FUNCTION | METHOD | ACCESSOR, 1..=1;

    // Differentiation.
    Differentiable "Differentiable" | "BackwardDifferentiable", CODE, 0..=1;
    ForwardDifferentiable "ForwardDifferentiable", CODE, 0..=0;
    TreatAsDifferentiable "TreatAsDifferentiable", DECLARATION, 0..=0;
    MaybeDifferentiable "MaybeDifferentiable", DECLARATION, 0..=0;
    TrivialForwardDerivative "HasTrivialForwardDerivative", DECLARATION, 0..=0;
    ForwardDerivative "ForwardDerivative", CODE, 1..=1;
    ForwardDerivativeOf "ForwardDerivativeOf", CODE, 1..=1;
    BackwardDerivative "BackwardDerivative", CODE, 1..=1;
    BackwardDerivativeOf "BackwardDerivativeOf", CODE, 1..=1;
    PrimalSubstitute "PrimalSubstitute", CODE, 1..=1;
    PrimalSubstituteOf "PrimalSubstituteOf", CODE, 1..=1;
    PreferCheckpoint "PreferCheckpoint", CODE, 0..=0;
    PreferRecompute "PreferRecompute", CODE, 0..=1;
    NoDiffThis "NoDiffThis", CODE, 0..=0;
    DerivativeMember "DerivativeMember", VARIABLE, 1..=1;

    // Types.
    Flags "Flags", ENUM, 0..=0;
    UnscopedEnum "UnscopedEnum", ENUM, 0..=0;
    AnyValueSize "anyValueSize", INTERFACE, 1..=1;
    Com "COM", INTERFACE, 1..=1;
    Specialize "Specialize", INTERFACE, 0..=0;
    RayPayload "raypayload", STRUCT, 0..=0;
    Open "open", TYPE, 0..=2;
    Sealed "sealed", TYPE, 0..=2;
    NonCopyable "__NonCopyableType", DECLARATION, 0..=0;
    AttributeUsage "__AttributeUsage", STRUCT, 0..=MANY;

    // Variables.
    Binding "vk_binding" | "gl_binding", DECLARATION, 1..=2;
    PushConstant "push_constant" | "vk_push_constant", VARIABLE, 0..=0;
    ShaderRecord "shader_record" | "vk_shader_record", VARIABLE, 0..=0;
    SpecializationConstant "SpecializationConstant" | "vk_specialization_constant", VARIABLE, 0..=0;
    ConstantId "vk_constant_id", VARIABLE, 1..=1;
    Format "format" | "vk_image_format", VARIABLE, 1..=1;
    InputAttachment "vk_input_attachment_index", VARIABLE, 1..=1;
    Location "vk_location", VARIABLE, 1..=1;
    BlendIndex "vk_index", VARIABLE, 1..=1;
    Offset "vk_offset", FIELD, 1..=1;

    // The generated Rust.
    RustInstance "rust_instance", STRUCT | PARAMETER, 0..=0;
    RustFormat "rust_format", FIELD | PARAMETER, 1..=1;
    RustDynamicOffset "rust_dynamic_offset", RESOURCE, 0..=0;
    RustUnfilterable "rust_unfilterable", RESOURCE, 0..=0;
    RustVisibility "rust_visibility", RESOURCE | STRUCT, 1..=14;
    RustCount "rust_count", RESOURCE | ENTRY, 1..=1;

    // Statements.
    Unroll "unroll", LOOP, 0..=1;
    ForceUnroll "ForceUnroll", LOOP, 0..=1;
    MaxIters "MaxIters", LOOP, 1..=1;
    Loop "loop", LOOP, 0..=0;
    Branch "branch", IF | SWITCH, 0..=0;
    Flatten "flatten", IF, 0..=0;

    // Any declaration.
    Require "require", DECLARATION, 1..=MANY;
    Deprecated "deprecated", DECLARATION, 1..=MANY;
    RemovedSince "RemovedSince", DECLARATION, 1..=2;

    // What the checker must know of the library's own declarations. Lowering reads the rest of their `[__…]`.
    LibraryType "__type", DECLARATION, 0..=MANY;
    Elementwise "__elementwise", DECLARATION, 0..=MANY;
    Partials "__partials", DECLARATION, 0..=MANY;
    Formats "__formats", DECLARATION, 0..=MANY;
    Stages "__stages", DECLARATION, 0..=MANY;

    // Those that slangc takes, and that change nothing here: hints, and what is meant for its other targets.
    IdleOnEntry "spv_target_env_1_3" | "noRefInline" | "AutoPyBindCUDA" | "CUDADeviceExport" | "CudaDeviceExport"
        | "CUDAHost" | "CudaHost" | "CUDAKernel" | "CudaKernel" | "TorchEntryPoint", ENTRY, 0..=0;
    RootSignature "RootSignature", ENTRY, 1..=1;
    DllImport "DllImport", ENTRY, 0..=2;
    IdleOnCode "NoSideEffect" | "NonUniformReturn", CODE, 0..=0;
    IdleOnType "PyExport" | "RequirePrelude", TYPE, 0..=2;
    IdleOnVariable "disable_array_flattening" | "std140" | "std430" | "scalar" | "vk_aliased_pointer"
        | "vk_restrict_pointer", VARIABLE, 0..=0;
    IdleOnLoop "fastopt" | "allow_uav_condition", LOOP, 0..=0;
    IdleOnSwitch "call" | "forcecase", SWITCH, 0..=0;
    IdleAnywhere "builtin" | "ExperimentalModule", DECLARATION, 0..=0;
    IdleWithArguments "allow" | "KnownBuiltin", DECLARATION, 1..=MANY;
}

impl AttributeKind {
    pub(super) fn named(name: &str) -> Option<AttributeKind> {
        // HLSL ignores case, and shaders that come from it write `[OutputTopology]` as often as not.
        let in_any_case = || Self::spelled(&name.to_ascii_lowercase()).filter(|kind| kind.is_hlsl_stage_attribute());
        Self::spelled(name).or_else(in_any_case)
    }

    /// `vk::binding` for the spelling `vk_binding`.
    pub fn as_written(spelling: &str) -> String {
        match spelling.split_once('_') {
            Some((scope @ ("vk" | "gl" | "rust" | "wesl"), rest)) => format!("{scope}::{rest}"),
            _ => spelling.to_owned(),
        }
    }

    fn is_hlsl_stage_attribute(self) -> bool {
        (Self::Shader as u8..=Self::EarlyDepthStencil as u8).contains(&(self as u8))
    }

    /// Whether a second one on a declaration would leave it open which counts.
    pub(super) fn is_single(self) -> bool {
        use AttributeKind::*;
        (self.is_hlsl_stage_attribute() && !matches!(self, Shader | EarlyDepthStencil))
            || matches!(self, Location | BlendIndex | ConstantId | InputAttachment | Offset | RustFormat | RustCount)
            || self == WeslImport
    }
}
