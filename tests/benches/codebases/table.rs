//! The codebases: the flags that stand in for their hosts, and the edits without which slangc 2026.14.1 refuses them.
//!
//! Paths start at the folder of checkouts.

use std::path::Path;

pub struct Codebase {
    /// That of its checkout.
    pub name: &'static str,
    /// Folders of other checkouts that it includes or imports from.
    pub needs: &'static [&'static str],
    pub flags: &'static str,
    /// In a file, or in all under a folder: a text, and what replaces it.
    pub edits: &'static [(&'static str, &'static str, &'static str)],
    /// The path and text of what its host would generate.
    pub new_files: &'static [(&'static str, &'static str)],
    /// More flags for the entry points under some folders.
    links: (&'static [&'static str], &'static str),
    /// The name and stage of functions that its host takes as entry points, though they have no attribute.
    pub unmarked_entry_points: &'static [(&'static str, &'static str)],
}

impl Codebase {
    pub fn has_module(&self, path: &Path) -> bool {
        path.starts_with(self.name) && path.extension().is_some_and(|it| it == "slang" || it == "hlsl")
    }

    pub fn link_flags(&self, path: &Path) -> &'static str {
        let (folders, flags) = self.links;
        if folders.iter().any(|folder| path.starts_with(folder)) { flags } else { "" }
    }
}

pub const CODEBASES: [Codebase; 6] = [FALCOR, TIMBERDOODLE, DAXA, SLANGPY, SLANGPY_SAMPLES, RTXNS];

const UNEDITED: Codebase = Codebase {
    name: "",
    needs: &[],
    flags: "",
    edits: &[],
    new_files: &[],
    links: (&[], ""),
    unmarked_entry_points: &[],
};

/// NVIDIAGameWorks/Falcor at eb540f67, with AcademySoftwareFoundation/openvdb at 7fb95cbd5.
///
/// The scene has triangle meshes, a light BVH, two materials and no RTXDI.
const FALCOR: Codebase = Codebase {
    name: "Falcor",
    needs: &["openvdb/nanovdb"],
    flags: "-I Falcor/Source/Falcor -I Falcor/Source -I openvdb/nanovdb
        -DSCENE_GEOMETRY_TYPES=2 -DSCENE_HAS_INDEXED_VERTICES=1 -DSCENE_HAS_32BIT_INDICES=1 -DSCENE_GRID_COUNT=1
        -DSCENE_SDF_GRID_COUNT=1 -DFALCOR_MATERIAL_INSTANCE_SIZE=256
        -DMATERIAL_SYSTEM_SAMPLER_DESC_COUNT=1 -DMATERIAL_SYSTEM_TEXTURE_DESC_COUNT=1
        -DMATERIAL_SYSTEM_TEXTURE_3D_DESC_COUNT=1 -DMATERIAL_SYSTEM_BUFFER_DESC_COUNT=1
        -DMATERIAL_SYSTEM_USE_LIGHT_PROFILE=1 -DSAMPLE_GENERATOR_TYPE=1

        -D_EMISSIVE_LIGHT_SAMPLER_TYPE=1 -D_USE_UNIFORM_TRIANGLE_SAMPLING=1 -D_DISABLE_NODE_FLUX=1
        -D_USE_LIGHTING_CONE=1 -D_USE_BOUNDING_CONE=1 -D_SOLID_ANGLE_BOUND_METHOD=1
        -DGRID_VOLUME_SAMPLER_TRANSMITTANCE_ESTIMATOR=1 -DGRID_VOLUME_SAMPLER_DISTANCE_SAMPLER=1
        -DGRID_VOLUME_SAMPLER_USE_BRICKEDGRID=1

        -DSAMPLES_PER_PIXEL=1 -DMAX_BOUNCES=1 -DMAX_SURFACE_BOUNCES=1 -DMAX_DIFFUSE_BOUNCES=1 -DMAX_SPECULAR_BOUNCES=1
        -DMAX_TRANSMISSON_BOUNCES=1 -DUSE_BSDF_SAMPLING=1 -DUSE_NEE=1 -DUSE_MIS=1 -DMIS_HEURISTIC=1
        -DMIS_POWER_EXPONENT=1 -DUSE_RUSSIAN_ROULETTE=1 -DUSE_RTXDI=0 -DUSE_ALPHA_TEST=1 -DUSE_ENV_LIGHT=1
        -DUSE_ANALYTIC_LIGHTS=1 -DUSE_EMISSIVE_LIGHTS=1 -DUSE_LIGHTS_IN_DIELECTRIC_VOLUMES=1 -DUSE_CURVES=1
        -DUSE_HAIR_MATERIAL=1 -DUSE_VIEW_DIR=1 -DUSE_NRD_DEMODULATION=1 -DADJUST_SHADING_NORMALS=1 -DDISABLE_CAUSTICS=1
        -DPRIMARY_LOD_MODE=1 -DCOLOR_FORMAT=1 -DOUTPUT_GUIDE_DATA=1 -DOUTPUT_NRD_DATA=1 -DOUTPUT_NRD_ADDITIONAL_DATA=1

        -DDIFF_MODE=1 -DUSE_WAR=1 -DAUX_SAMPLE_COUNT=1 -DLOG10_VMF_CONCENTRATION=1 -DLOG10_VMF_CONCENTRATION_SCREEN=1
        -DBOUNDARY_TERM_BETA=1 -DUSE_ANTITHETIC_SAMPLING=1 -DHARMONIC_GAMMA=1

        -DCOMPUTE_DEPTH_OF_FIELD=1 -DLOD_MODE=0 -DRAY_FLAGS=0 -DGROUP_SIZE=256
        -DGROUP_WIDTH=8 -DBRICK_WIDTH=7 -DCHUNK_WIDTH=4 -DNUM_TESTS=4 -D_COLOR_MAP=1
        -DTONE_MAPPER=1 -D_TONE_MAPPER_OPERATOR=1 -D_HORIZONTAL_BLUR -D_KERNEL_WIDTH=5 -DTEXTURE_FORMAT=float4",
    edits: &[
        // The library now has functions of these names. Their `unpack` twins are renamed with them.
        ("Falcor", "packUnorm4x8(", "packUnorm4x8_("),
        ("Falcor", "packUnorm2x16(", "packUnorm2x16_("),
        ("Falcor", "packSnorm2x16(", "packSnorm2x16_("),
        // Braces now call a constructor, where a struct has any.
        ("Falcor/Source/Falcor/Scene/HitInfo.slang", "this = {};", ""),
        ("Falcor", "texAlbedoLUT = {};", "texAlbedoLUT;"),
        ("Falcor", "StandardBSDFData d = {};", "StandardBSDFData d;"),
        ("Falcor", " sd = {};", " sd;"),
        ("Falcor", " path = {};", " path;"),
        ("Falcor", "SurfaceData data = {};", "SurfaceData data;"),
        ("Falcor", "PathPayload p = {};", "PathPayload p;"),
        ("Falcor", "PathPayload payload = {};", "PathPayload payload;"),
        ("Falcor", "__init(uint instanceID, uint geometryIndex)", "__init(uint instanceID, uint geometryIndex = 0)"),
        // This stands for a macro for each optional texture.
        ("Falcor", "is_valid_##name", "1"),
    ],
    new_files: &[(
        "materials.slang",
        "import Rendering.Materials.StandardMaterial;\nimport Rendering.Materials.HairMaterial;\n",
    )],
    links: (
        &[
            "Falcor/Source/RenderPasses/BSDFViewer",
            "Falcor/Source/RenderPasses/GBuffer",
            "Falcor/Source/RenderPasses/MinimalPathTracer",
            "Falcor/Source/RenderPasses/PathTracer",
            "Falcor/Source/RenderPasses/PixelInspectorPass",
            "Falcor/Source/RenderPasses/RTXDIPass",
            "Falcor/Source/RenderPasses/WhittedRayTracer",
            "Falcor/Source/Samples/HelloDXR",
        ],
        "materials.slang -conformance StandardMaterial:IMaterial=1 -conformance HairMaterial:IMaterial=2",
    ),
    unmarked_entry_points: &[("vsMain", "vertex"), ("psMain", "fragment"), ("main", "fragment")],
};

/// A macro leaves the `;` out after each `typedef`, and an attribute follows its last use.
const DAXA_SEMICOLON: (&str, &str, &str) =
    ("Daxa/include/daxa/daxa.slang", "DAXA_TYPE ## mat4x4", "DAXA_TYPE ## mat4x4;");

/// Sunset-Flock/Timberdoodle at 3a62906.
const TIMBERDOODLE: Codebase = Codebase {
    name: "Timberdoodle",
    needs: &["Daxa/include"],
    flags: "-I Timberdoodle/src -I Daxa/include -fvk-use-scalar-layout",
    // Fragment shaders take the struct that has it.
    edits: &[DAXA_SEMICOLON, ("Timberdoodle", "SV_CullPrimitive", "CULL_PRIMITIVE")],
    ..UNEDITED
};

/// Ipotrick/Daxa at 08623d87.
const DAXA: Codebase =
    Codebase { name: "Daxa", flags: "-I Daxa/include -fvk-use-scalar-layout", edits: &[DAXA_SEMICOLON], ..UNEDITED };

const SLANGPY_FLAGS: &str =
    "-I slangpy/slangpy/slang -I slangpy/src -D__TARGET_VULKAN__=1 -DSGL_ENABLE_NVAPI=0 -DSGL_ENABLE_PRINT=1";

/// shader-slang/slangpy at bd564212.
const SLANGPY: Codebase = Codebase { name: "slangpy", flags: SLANGPY_FLAGS, ..UNEDITED };

/// shader-slang/slangpy-samples at 2d9959c.
const SLANGPY_SAMPLES: Codebase =
    Codebase { name: "slangpy-samples", needs: &["slangpy"], flags: SLANGPY_FLAGS, ..UNEDITED };

/// NVIDIA-RTX/RTXNS at c1fff30, with NVIDIA-RTX/Donut at bfdebdd.
const RTXNS: Codebase = Codebase {
    name: "RTXNS",
    needs: &["Donut/include", "slangpy/slangpy/slang"],
    flags: "-I RTXNS/src/NeuralShading_Shaders -I RTXNS/src/Utils -I Donut/include -I slangpy/slangpy/slang -DSPIRV
        -capability spvCooperativeVectorNV -capability spvCooperativeVectorTrainingNV
        -fvk-s-shift 128 all -fvk-b-shift 256 all -fvk-u-shift 384 all",
    edits: &[
        // The library now makes a `CoopVec` differentiable.
        ("RTXNS/src", "CoopVec<T, K> : IDifferentiable", "CoopVec<T, K>"),
        ("RTXNS/src", "typealias Differential = CoopVec<T, K>;", ""),
        // A custom derivative is seen only where its module is.
        ("RTXNS/src", "\nimport ", "\n__exported import "),
        // slangc does not find the one for `exp` even then.
        ("RTXNS/src/NeuralShading_Shaders/Activation.slang", " exp(", " no_diff exp("),
        ("RTXNS/samples/SlangpyTraining", " exp(", " no_diff exp("),
    ],
    ..UNEDITED
};
