//! What the back ends say that each entry point uses, and the features and layouts that the glue makes of it.

use slang_build::Build;
use slang_build::internal::{Generated, Site, generate};
use slang_compiler::internal::base::ImageFormat;
use slang_compiler::internal::usage::{
    Capability, Counts, EntryUsage, Feature, Operations, Preamble, ResourceKind, SampleType, StorageAccess,
};
use slang_compiler::internal::{EntryReflection, Job, Session};
use slang_compiler::{Options, Target};
use slang_tests::Scratch;

const SCENE: &str = r#"
Texture2D<float> shadow; SamplerComparisonState compare;
[format("rg16f")] WTexture2D<float2> velocity;
RWStructuredBuffer<uint> counts;
struct Pushed { float4 tint; float scale; };
[vk::push_constant] ConstantBuffer<Pushed> pushed;
[vk::constant_id(7)] const uint LANES = 32;
groupshared float3 tile[5];

[shader("fragment")]
float4 shade(float2 uv, float3x3 frame) : SV_Target2 { return shadow.SampleCmp(compare, uv, frame[1].x) * pushed.tint; }

[shader("compute")] [numthreads(LANES, 2, 1)]
void scan(uint2 id : SV_DispatchThreadID)
{
    tile[id.x] = shadow.Load(int3(id, 0));
    InterlockedAdd(counts[0], WaveActiveSum(id.x));
    velocity.Store(id, tile[id.y].xy);
}"#;

fn reflect(target: Target) -> Vec<EntryReflection> {
    let scratch = Scratch::default();
    scratch.write("scene.slang", SCENE);
    Session::run(&Options::default(), |session| {
        let unit = session.load(&[scratch.0.join("scene.slang")]).expect("the shader is right");
        let output = session.compile(&unit, &Job { reflect: true, ..Job::new(target) }).expect("it compiles");
        output.reflection.expect("it was asked for").entry_points
    })
}

fn operations(usage: &EntryUsage) -> Vec<Operations> {
    usage.resources.iter().map(|used| used.operations).collect()
}

#[test]
fn each_entry_point_has_its_own_resources_features_and_counts() {
    for target in [Target::SpirV, Target::Wgsl] {
        let [shade, scan] = reflect(target).into_iter().map(|it| it.usage).collect::<Vec<_>>().try_into().expect("two");
        let none = Operations::default();
        let compares = Operations { samples: true, compares: true, ..none };
        assert_eq!(operations(&shade), [Operations { reads: true, ..compares }, compares]);
        let atomics = Operations { reads: true, writes: true, atomics: true, ..none };
        assert_eq!(
            operations(&scan),
            [Operations { reads: true, ..none }, Operations { writes: true, ..none }, atomics]
        );

        // The kernel only loads it, but the fragment shader's comparison decides the declaration.
        let [shadow, velocity] = [0, 1].map(|index| scan.resources[index].resource.kind);
        assert!(matches!(shadow, ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. }));
        let format = Some(ImageFormat::Rg16Float);
        assert!(
            matches!(velocity, ResourceKind::StorageTexture { format: it, access: StorageAccess::Write, .. } if it == format)
        );

        assert!(scan.features.has(Feature::Waves) && !shade.features.has(Feature::Waves));
        assert!(shade.features.has(Feature::PushConstants) && !scan.features.has(Feature::PushConstants));
        assert_eq!((&shade.constants[..], &scan.constants[..]), (&[][..], &[7][..]));
        let zero = Counts::default();
        assert_eq!(shade.counts, Counts { push_constant_bytes: 32, input_locations: 4, output_locations: 3, ..zero });
        assert_eq!(scan.counts, Counts { workgroup_size: [32, 2, 1], workgroup_bytes: 80, ..zero });
    }
}

#[test]
fn spirv_gives_its_capabilities() {
    let Preamble::SpirV { capabilities, minor_version, .. } = &reflect(Target::SpirV)[0].requirements.preamble else {
        panic!("SPIR-V has a preamble of its own");
    };
    assert!(capabilities.contains(&Capability::GroupNonUniformArithmetic) && *minor_version >= 3, "{capabilities:?}");
}

fn build(configure: fn(&mut Build) -> &mut Build, files: &[&str]) -> Generated {
    let scratch = Scratch::default();
    for (index, source) in files.iter().enumerate() {
        scratch.write(&format!("shaders/file{index}.slang"), source);
    }
    generate(configure(Build::new().dir("shaders")), &Site { root: scratch.0.clone(), ..Site::default() })
}

fn kernel(parameters: &str, body: &str) -> String {
    format!(
        "{parameters}\n[shader(\"compute\")] [numthreads(4, 1, 1)] void run(uint2 id : SV_DispatchThreadID) {{ {body} }}"
    )
}

/// The words that follow `before` in the generated code, sorted.
fn words_after(generated: &Generated, before: &str) -> Vec<String> {
    assert!(generated.errors.is_empty(), "{:?}", generated.errors);
    let word = |rest: &str| rest.chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    let mut words: Vec<String> = generated.code.split(before).skip(1).map(word).collect();
    words.sort();
    words.dedup();
    words
}

#[test]
fn wgpu_features_are_those_that_the_code_needs() {
    let store = "image.Store(id, 1);";
    let copy = "red[id] = image[id].r;";
    let cases = [
        (kernel("RWStructuredBuffer<float> subgroupSum, f16_enable;", "subgroupSum[0] = f16_enable[0];"), "empty"),
        (kernel("RWStructuredBuffer<int64_t> wide;", "wide[0]++;"), "empty"),
        (kernel("[format(\"rgba8\")] WTexture2D<float4> image;", store), "empty"),
        (kernel("[format(\"r16_snorm\")] WTexture2D<float> image;", store), "TEXTURE_FORMAT_16BIT_NORM"),
        (kernel("[format(\"r8\")] WTexture2D<float> image;", store), "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES"),
        (kernel("[format(\"bgra8\")] WTexture2D<float4> image;", store), "BGRA8UNORM_STORAGE"),
        (kernel("[format(\"rgba8\")] RWTexture2D<float4> image; RWTexture2D<float> red;", copy), "empty"),
        (
            kernel("[format(\"bgra8\")] RWTexture2D<float4> image; RWTexture2D<float> red;", copy),
            "BGRA8UNORM_STORAGE TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES",
        ),
        (kernel("RWTexture2D<uint> image;", "InterlockedAdd(image[id], 1);"), "TEXTURE_ATOMIC"),
        (kernel("RWStructuredBuffer<half> small;", "small[0]++;"), "SHADER_F16"),
        (
            "[shader(\"vertex\")] float4 place(float x) : SV_Position { return WaveActiveMax(x); }".to_owned(),
            "SUBGROUP SUBGROUP_VERTEX",
        ),
        (
            "struct V { float4 at : SV_Position; };
            [shader(\"mesh\")] [numthreads(1, 1, 1)] [outputtopology(\"point\")]
            void dots(out vertices V all[2], out indices uint which[2]) { SetMeshOutputCounts(0, 0); }"
                .to_owned(),
            "EXPERIMENTAL_MESH_SHADER EXPERIMENTAL_MESH_SHADER_POINTS",
        ),
    ];
    for (source, expected) in cases {
        let generated = build(|it| it.wgpu(31), &[&source]);
        assert_eq!(words_after(&generated, "wgpu::Features::").join(" "), expected, "{source}");
    }
}

#[test]
fn a_wgpu_layout_has_the_access_that_the_code_declares() {
    let images = "RWTexture2D<float4> source, copy;";
    let accesses = |body| words_after(&build(|it| it.wgpu(31), &[&kernel(images, body)]), "StorageTextureAccess::");
    assert_eq!(accesses("copy[id] = source[id];"), ["ReadOnly", "WriteOnly"]);
    assert_eq!(accesses("copy[id] += source[id];"), ["ReadOnly", "ReadWrite"]);
}

#[test]
fn vulkan_features_tell_memories_and_types_apart() {
    let cases = [
        (
            kernel("RWStructuredBuffer<Atomic<float>> all;", "all[0].exchange(2);"),
            r#"["shader_buffer_float32_atomics"]"#,
            "EXT_shader_atomic_float",
        ),
        (
            kernel("groupshared Atomic<float> sum;", "sum.add(2);"),
            r#"["shader_shared_float32_atomic_add"]"#,
            "EXT_shader_atomic_float",
        ),
        (
            kernel("groupshared Atomic<int64_t> most;", "most.max(2);"),
            r#"["shader_int64", "shader_shared_int64_atomics"]"#,
            "",
        ),
        (
            kernel("RWStructuredBuffer<int64_t> all;", "all[0] = WaveActiveMin(all[id.x]);"),
            r#"["shader_int64", "shader_subgroup_extended_types"]"#,
            "",
        ),
        (
            kernel("RWStructuredBuffer<float> all;", "all[0] = ddx(float(id.x));"),
            r#"["compute_derivative_group_linear"]"#,
            "KHR_compute_shader_derivatives",
        ),
        (
            kernel("RWStructuredBuffer<uint2> all;", "all[0] = getRealtimeClock();"),
            r#"["shader_device_clock"]"#,
            "KHR_shader_clock",
        ),
        (kernel("RWStructuredBuffer<float3, ScalarDataLayout> all;", "all[1] = 1;"), r#"["scalar_block_layout"]"#, ""),
        (SCENE.replace("[format(\"rg16f\")] ", "[format(\"rg32f\")] "), r#"["maintenance4"]"#, ""),
    ];
    for (source, features, extension) in cases {
        let generated = build(|it| it.targets([slang_build::Target::SpirV]).ash(), &[&source]);
        assert_eq!(words_after(&generated, "c\"VK_").join(" "), extension, "{source}");
        let listed = generated.code.lines().find(|line| line.contains("const VULKAN_FEATURES: &[&str] = &["));
        assert!(listed.is_some_and(|line| line.ends_with(&format!("&{features};"))), "{listed:?} for {source}");
    }
}

#[test]
fn a_texture_is_filterable_if_any_shader_that_shares_its_group_samples_it() {
    let block = "public struct Maps { public Texture2D loaded; public Texture2D sampled; public SamplerState state; }";
    let user = |body| kernel("import file0; ParameterBlock<Maps> maps; RWStructuredBuffer<float4> all;", body);
    let loads = user("all[0] = maps.loaded.Load(0) + maps.sampled.Load(0);");
    let samples = user("all[0] = maps.sampled.SampleLevel(maps.state, float2(0), 0);");
    let code = build(|it| it.wgpu(31), &[block, &loads, &samples]).code;
    assert_eq!(code.matches("pub type MapsGroup").count(), 1);
    let filterable: Vec<_> = code.split("filterable: ").skip(1).map(|rest| rest.starts_with("true")).collect();
    assert_eq!(filterable, [false, true]);
}

#[test]
fn an_error_in_a_target_that_nothing_asked_for_says_how_to_drop_it() {
    let source = kernel("uniform int* count;", "*count = 1;");
    let mentions_targets =
        |generated: Generated| generated.messages().any(|it| it.contains(".targets([Target::SpirV])"));
    assert!(mentions_targets(build(Build::ash, &[&source])));
    assert!(!mentions_targets(build(|it| it.wgpu(31), &[&source])));
}
