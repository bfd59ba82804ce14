//! Renders through every stage on lavapipe, under the validation layer, and looks at the result.
//!
//! The shaders are in `tests/shaders/stages`, where they are also validated for the other targets.

use std::ffi::CStr;

use ash::vk::{self, ShaderStageFlags as Stage};
use slang_compiler::internal::{Job, Session};
use slang_compiler::{Options, Target};
use slang_tests::dispatch::{check_validation_layer, vulkan};
use slang_tests::{Outcome, dxc, tools};

const SIZE: u32 = 16;

/// The targets that an outside compiler can turn into SPIR-V.
const TARGETS: [Target; 4] = [Target::SpirV, Target::Glsl, Target::Hlsl, Target::Wgsl];

/// One entry point as SPIR-V, by way of `target`.
fn spirv(file: &str, target: Target, entry: &str) -> Outcome<Vec<u32>> {
    let path = format!("{}/shaders/stages/{file}.slang", env!("CARGO_MANIFEST_DIR"));
    let (code, stage) = Session::run(&Options::default(), |session| {
        let unit = session.load(&[path.into()])?;
        let module =
            session.compile(&unit, &Job { generate: false, reflect: true, ..Job::new(target) })?.reflection?.module;
        let index = module.entry_points.iter().position(|it| it.name.as_str() == entry)?;
        let only_entry_point = matches!(target, Target::Glsl | Target::Hlsl).then_some(index);
        Some((
            session.compile(&unit, &Job { only_entry_point, ..Job::new(target) })?.code?,
            module.entry_points[index].stage,
        ))
    })
    .ok_or("the shader has errors")?;
    let text = code.as_text().unwrap_or_default();
    match target {
        Target::Glsl => tools::glsl_to_spirv(text, stage),
        Target::Hlsl => dxc::to_spirv(text, entry, stage),
        Target::Wgsl => tools::wgsl_to_spirv(text),
        _ => Ok(code.as_spirv().unwrap_or_default().to_vec()),
    }
}

fn stages(
    file: &str,
    target: Target,
    entries: &[(Stage, &'static CStr)],
) -> Vec<vk::PipelineShaderStageCreateInfo<'static>> {
    let stage = |&(stage, name): &(Stage, &'static CStr)| {
        let module = vulkan().shader(&spirv(file, target, &name.to_string_lossy()).unwrap());
        let name = if target == Target::Glsl { c"main" } else { name };
        vk::PipelineShaderStageCreateInfo::default().module(module).stage(stage).name(name)
    };
    entries.iter().map(stage).collect()
}

/// The picture, as the initial of each colour at 4 × 4 places from the top left; `.` is black.
fn draw(file: &str, target: Target, entries: &[(Stage, &'static CStr)]) -> [String; 4] {
    let gpu = vulkan();
    // SAFETY: all handles are of this device, and the validation layer is asked before anything runs.
    let pixels = unsafe {
        let layout = gpu.device.create_pipeline_layout(&Default::default(), None).expect("a layout");
        let pipeline = gpu.graphics_pipeline(layout, &stages(file, target, entries), &Default::default());
        check_validation_layer().unwrap();
        gpu.render([SIZE; 2], |commands| {
            gpu.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            if entries[0].0 == Stage::TASK_EXT {
                ash::ext::mesh_shader::Device::new(&gpu.instance, &gpu.device).cmd_draw_mesh_tasks(commands, 1, 1, 1);
            } else {
                // `SV_VertexID` does not count the first vertex.
                gpu.device.cmd_draw(commands, 3, 1, 30, 0);
            }
        })
    };
    check_validation_layer().unwrap();
    let initial = |x: usize, y: usize| match pixels[(y * SIZE as usize + x) * 4..][..3] {
        [0, 0, 0] => '.',
        [255, 0, 0] => 'r',
        [0, 255, 0] => 'g',
        [0, 0, 255] => 'b',
        [255, 255, 0] => 'y',
        _ => '?',
    };
    [2, 6, 10, 14].map(|y| [1, 5, 9, 13].map(|x| initial(x, y)).iter().collect())
}

const VERTEX: (Stage, &CStr) = (Stage::VERTEX, c"vertexMain");
const FRAGMENT: (Stage, &CStr) = (Stage::FRAGMENT, c"fragmentMain");

#[test]
fn varyings_agree() {
    for target in TARGETS {
        assert_eq!(draw("varyings", target, &[VERTEX, FRAGMENT]), ["ggbb"; 4], "{target:?}");
    }
}

#[test]
fn clipping_and_discard() {
    for target in [Target::SpirV, Target::Glsl] {
        assert_eq!(draw("raster", target, &[VERTEX, FRAGMENT]), ["....", ".g..", ".gg.", "...."], "{target:?}");
    }
}

#[test]
fn geometry() {
    for target in [Target::SpirV, Target::Glsl] {
        let picture = draw("geometry", target, &[VERTEX, (Stage::GEOMETRY, c"geometryMain"), FRAGMENT]);
        assert_eq!(picture, ["rrbb"; 4], "{target:?}");
    }
}

#[test]
fn tessellation() {
    for (hull, domain) in [(c"hullMain", c"domainMain"), (c"hullWithOutputs", c"domainConstantsFirst")] {
        let stages = [VERTEX, (Stage::TESSELLATION_CONTROL, hull), (Stage::TESSELLATION_EVALUATION, domain), FRAGMENT];
        for target in [Target::SpirV, Target::Glsl] {
            assert_eq!(draw("tessellation", target, &stages), ["yyyy", "yyyy", "....", "...."], "{hull:?} {target:?}");
        }
    }
}

#[test]
fn task_and_mesh() {
    for target in [Target::SpirV, Target::Glsl] {
        let picture = draw("mesh", target, &[(Stage::TASK_EXT, c"taskMain"), (Stage::MESH_EXT, c"meshMain"), FRAGMENT]);
        assert_eq!(picture, ["....", "r.b.", "r.b.", "rrbb"], "{target:?}");
    }
}

/// Binds a scene and a buffer of four results. Along z, there are triangles at x = 0 and 1, and a box at x = 2.
fn trace(
    bind_point: vk::PipelineBindPoint,
    prepare: impl FnOnce(vk::PipelineLayout) -> Box<dyn Fn(vk::CommandBuffer)>,
) -> Vec<f32> {
    let (gpu, device) = (vulkan(), &vulkan().device);
    let triangle = |x: f32, z: f32| [[x - 0.5, -1.0, z], [x + 0.5, -1.0, z], [x, 1.0, z]];
    let scene = [gpu.scene(&[triangle(0.0, 2.0), triangle(1.0, 3.0)], &[[[1.5, -1.0, 5.0], [2.5, 1.0, 6.0]]])];
    let results = gpu.buffer(&[0; 16]);
    let types = [vk::DescriptorType::ACCELERATION_STRUCTURE_KHR, vk::DescriptorType::STORAGE_BUFFER];
    let bindings = [0, 1].map(|index| {
        let binding = vk::DescriptorSetLayoutBinding::default().binding(index).descriptor_type(types[index as usize]);
        binding.descriptor_count(1).stage_flags(Stage::ALL)
    });
    // SAFETY: all handles are of this device, and the validation layer is asked before anything runs.
    unsafe {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layouts = [device.create_descriptor_set_layout(&info, None).expect("a set layout")];
        let sizes = types.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        let pool = device
            .create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes), None);
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.expect("a pool")).set_layouts(&layouts);
        let sets = device.allocate_descriptor_sets(&info).expect("a set");
        let write = |index: u32| {
            vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(index).descriptor_type(types[index as usize])
        };
        let mut structures = vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scene);
        let buffers = [results.info()];
        device.update_descriptor_sets(
            &[write(0).descriptor_count(1).push_next(&mut structures), write(1).buffer_info(&buffers)],
            &[],
        );
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
        let layout = device.create_pipeline_layout(&info, None).expect("a layout");
        let record = prepare(layout);
        check_validation_layer().unwrap();
        gpu.submit(|commands| {
            device.cmd_bind_descriptor_sets(commands, bind_point, layout, 0, &sets, &[]);
            record(commands);
        });
    }
    check_validation_layer().unwrap();
    results.read().chunks(4).map(|bytes| f32::from_ne_bytes(bytes.try_into().expect("four bytes"))).collect()
}

#[test]
fn ray_pipeline() {
    let entries = [
        (Stage::RAYGEN_KHR, c"generate"),
        (Stage::MISS_KHR, c"miss"),
        (Stage::CLOSEST_HIT_KHR, c"hitTriangle"),
        (Stage::ANY_HIT_KHR, c"skipSecond"),
        (Stage::CLOSEST_HIT_KHR, c"hitBox"),
        (Stage::INTERSECTION_KHR, c"intersectBox"),
        (Stage::CALLABLE_KHR, c"twice"),
    ];
    let results = trace(vk::PipelineBindPoint::RAY_TRACING_KHR, |layout| {
        let pipeline =
            vulkan().ray_pipeline(layout, &stages("ray_pipeline", Target::SpirV, &entries), &100f32.to_ne_bytes());
        Box::new(move |commands| vulkan().trace_rays(commands, &pipeline, [4, 1]))
    });
    assert_eq!(results, [205.0, -2.0, 31.5, -2.0]);
}

#[test]
fn ray_query() {
    for target in [Target::SpirV, Target::Glsl, Target::Wgsl] {
        let results = trace(vk::PipelineBindPoint::COMPUTE, |layout| {
            let pipeline =
                vulkan().compute_pipeline(layout, stages("ray_query", target, &[(Stage::COMPUTE, c"main")])[0]);
            // SAFETY: the pipeline is of this device, and `trace` binds its descriptors.
            Box::new(move |commands| unsafe {
                vulkan().device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                vulkan().device.cmd_dispatch(commands, 1, 1, 1);
            })
        });
        assert_eq!(results, [2.0, 3.0, 5.5, -1.0], "{target:?}");
    }
}
