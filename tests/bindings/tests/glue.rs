//! The generated glue, driven as an application would.

use ash::vk;
use example_support::webgpu::COLOR_FORMAT;
use slang_binding_tests::portable::support::{ArrayBuffer, DynamicBuffer, Register, UniformBuffer};
use slang_binding_tests::portable::{blocks, nested, reserved, scaled, sprites};
use slang_binding_tests::{cpu, meshes, pointers, webgl};
use slang_tests::dispatch::{check_validation_layer, vulkan, webgpu};

#[test]
fn wgpu_binds_nested_blocks_with_offsets_overrides_and_immediates() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    assert_eq!(blocks::FEATURES & wgpu::Features::IMMEDIATES, wgpu::Features::IMMEDIATES);
    let shader =
        blocks::Shader::with_constants(device, &blocks::Constants { negate: true, mode: blocks::Mode::Product });
    let gain = UniformBuffer::new(device, blocks::Gain { factors: [1.0, 2.0, 1.0], enabled: true });
    let source = blocks::SourceResources {
        data: &UniformBuffer::new(device, blocks::Source { bias: 0.5 }),
        unused: &gpu.texture([1, 1], &[0; 4]),
        values: &ArrayBuffer::new(device, [[1.0, 2.0, 3.0], [2.0, 2.0, 2.0]]),
    };
    let (chosen, results) = (DynamicBuffer::new(device, [100.0, 200.0]), ArrayBuffer::zeroed(device, 2));
    let groups = blocks::BindGroups {
        globals: (
            &blocks::GlobalsGroup::new(device, blocks::GlobalsResources { chosen: &chosen, results: &results }),
            [chosen.offset(1)],
        ),
        source: &blocks::SourceGroup::new(device, source),
        source_gain: &blocks::GainGroup::new(device, blocks::GainResources { data: &gain }),
    };
    gpu.compute(|pass| {
        pass.set_pipeline(&blocks::combine::pipeline(device, &shader));
        groups.set(pass);
        blocks::set_pushed(pass, blocks::Pushed { added: 1000.0 });
        blocks::combine::dispatch(pass, [2, 1, 1]);
    });
    assert_eq!(results.read::<f32>(device, &gpu.queue).unwrap(), [1187.5, 1183.5]);
}

#[test]
fn bindings_are_visible_to_the_stages_that_use_them() {
    let visible =
        |entries: &[wgpu::BindGroupLayoutEntry]| entries.iter().map(|entry| entry.visibility).collect::<Vec<_>>();
    let (compute, none) = (wgpu::ShaderStages::COMPUTE, wgpu::ShaderStages::NONE);
    assert_eq!(visible(blocks::SourceGroup::LAYOUT_ENTRIES), [compute, none, compute]);
    assert_eq!(visible(sprites::GlobalsGroup::LAYOUT_ENTRIES), [wgpu::ShaderStages::FRAGMENT; 3]);
    assert!(sprites::GlobalsSet::BINDINGS.iter().all(|binding| binding.stage_flags == vk::ShaderStageFlags::FRAGMENT));
    assert_eq!(blocks::SourceBlock::VALUES_HLSL, Register { class: 't', index: 1, space: blocks::SourceBlock::SPACE });
}

#[test]
fn wgpu_draws_packed_and_instanced_vertices() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let (shader, targets) = (sprites::Shader::new(device), [Some(COLOR_FORMAT.into())]);
    let pipeline =
        gpu.render_pipeline(&shader.layout, sprites::place::state(&shader), sprites::shade::state(&shader, &targets));
    let corners = [[0.0, -2.0], [4.0, -2.0], [0.0, 6.0]]
        .map(|position| sprites::Corner { position, color: [1.0, 0.0, 1.0, 1.0] });
    // Halves the triangle's width and moves it right, so that it starts three quarters of the way across.
    let instances = [sprites::PlaceInstance { transform: [[0.5, 0.0], [0.0, 1.0], [0.5, 0.0]] }];
    let resources = sprites::GlobalsResources {
        uniforms: &UniformBuffer::new(device, sprites::GlobalUniforms { brightness: 1.0 }),
        heights: &gpu.texture([1, 1], &[255; 4]),
        heights_sampler: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
    };
    let pixels = gpu.render([64, 1], |pass| {
        pass.set_pipeline(&pipeline);
        sprites::Globals::set(pass, &sprites::GlobalsGroup::new(device, resources));
        sprites::place::set_vertex_buffers(
            pass,
            &ArrayBuffer::new(device, corners),
            &ArrayBuffer::new(device, instances),
        );
        pass.draw(0..3, 0..1);
    });
    assert_eq!(pixels.as_chunks::<4>().0[47..49], [[0, 0, 0, 255], [255, 0, 255, 255]]);
    assert_eq!(size_of::<sprites::CornerVertex>(), 12);
    assert!(webgl::sprites::shade::GLSL_ES.starts_with("#version 300 es"));
}

#[test]
fn wgpu_draws_with_task_and_mesh_shaders() {
    use meshes::quads::*;
    let (gpu, device) = (webgpu(), &webgpu().device);
    assert!(cover::FEATURES.contains(wgpu::Features::EXPERIMENTAL_MESH_SHADER));
    let shader = Shader::new(device);
    let pipeline = device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
        label: None,
        layout: Some(&shader.layout),
        task: Some(launch::state(&shader)),
        mesh: cover::state(&shader),
        fragment: Some(paint::state(&shader, &[Some(COLOR_FORMAT.into())])),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: Some(example_support::webgpu::depth_test()),
        multisample: wgpu::MultisampleState::default(),
        multiview: None,
        cache: None,
    });
    let uniforms = &meshes::support::UniformBuffer::new(device, GlobalUniforms { left: 0.5 });
    let pixels = gpu.render([64, 1], |pass| {
        pass.set_pipeline(&pipeline);
        Globals::set(pass, &GlobalsGroup::new(device, GlobalsResources { uniforms }));
        pass.draw_mesh_tasks(1, 1, 1);
    });
    assert_eq!(pixels.as_chunks::<4>().0[47..49], [[0, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn an_entry_point_with_a_reserved_name_is_found_under_its_new_one() {
    use reserved::*;
    let (gpu, device) = (webgpu(), &webgpu().device);
    let (shader, numbers) = (Shader::new(device), ArrayBuffer::new(device, [0]));
    gpu.compute(|pass| {
        Globals::set(pass, &GlobalsGroup::new(device, GlobalsResources { numbers: &numbers }));
        for pipeline in [filter::pipeline, main::pipeline, technique::pipeline] {
            pass.set_pipeline(&pipeline(device, &shader));
            pass.dispatch_workgroups(1, 1, 1);
        }
    });
    assert_eq!(numbers.read::<i32>(device, &gpu.queue).unwrap(), [111]);
    assert!(filter::WGSL_NAME != filter::NAME && WGSL.contains(&format!("fn {}(", filter::WGSL_NAME)));
    assert!(main::MSL_NAME != main::NAME && MSL.contains(&format!("void {}(", main::MSL_NAME)));
    slang_tests::dxc::to_spirv(technique::HLSL, technique::HLSL_NAME, slang_tests::Stage::Compute).unwrap();
}

#[test]
fn variants_differ_and_share_their_bind_group() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let numbers = ArrayBuffer::new(device, [5]);
    let globals = scaled::GlobalsGroup::new(device, scaled::GlobalsResources { numbers: &numbers });
    let results = scaled::Variant::ALL.map(|variant| {
        let shader = scaled::doubled::Shader::from_wgsl(device, variant.wgsl());
        gpu.compute(|pass| {
            pass.set_pipeline(&scaled::doubled::scale::pipeline(device, &shader));
            scaled::offset::Globals::set(pass, &globals);
            pass.dispatch_workgroups(1, 1, 1);
        });
        numbers.read::<i32>(device, &gpu.queue).unwrap()[0]
    });
    assert_eq!(results, [5, 10, 130]);
    assert_ne!(slang_binding_tests::scaled::Variant::One.spirv(), slang_binding_tests::scaled::minus::SPIRV);
}

#[test]
fn awkward_names_and_constants_come_through() {
    use nested::type_::*;
    let option = Option_ { type_: 1, self_: 2, foo_bar: 3.0, foo_bar2: 4.0, ..Default::default() };
    assert_eq!(Shader::from(ShaderUniform::from(Shader { match_: option })).match_, option);
    assert_eq!((WGSL, move_::WORKGROUP_SIZE, move_::NAME), (3, [3, 1, 1], "move"));
    assert_eq!((UP, GRID), ([0.0, 1.0, 0.0], [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]]));
    assert_eq!(BLANK, [0; 1000]);
    assert_eq!((RANGE, PairFloat::default().second), (PairInt { first: -1, second: 1 }, 0.0));
    assert_eq!((OUTCOME.to_raw(), Result_::FINE, (Bits::LOW | Bits::HIGH).0), (5, Result_::Ok, 3));
}

#[test]
fn plain_structs_have_the_derives_that_were_asked_for() {
    use slang_binding_tests::scalar::padded::Inner;
    assert!(Inner { pair: [1.0, 2.0], count: 9 } < Inner { pair: [1.0, 3.0], count: 0 });
}

#[test]
fn ash_follows_typed_pointers_with_specialization() {
    use pointers::linked_list::{
        Constants, Globals, GlobalsDescriptors, Node, NodePointee, Specialization, SumParams, VulkanShader, sum,
    };
    use pointers::support::{BufferRange, DeviceAddress, VulkanFeatures, from_bytes};
    let (gpu, device) = (vulkan(), &vulkan().device);
    let link = |next, (weights, counts)| {
        DeviceAddress::new(gpu.buffer(NodePointee::from(Node { weights, counts, next }).as_bytes()).address)
    };
    // lavapipe loads through a pointer even in lanes that have left the loop, so none is null.
    let end = link(DeviceAddress::NULL, ([0.0; 3], false));
    let first = [([1.0, 2.0, 3.0], true), ([9.0; 3], false), ([10.0, 20.0, 30.0], true)].into_iter().fold(end, link);
    let (shader, total, constants) =
        (VulkanShader::new(device).unwrap(), gpu.buffer(&[0; 12]), Constants { start: 0.5, lanes: 3 });
    let pipeline = gpu.compute_pipeline(
        shader.layout,
        sum::stage_info(&shader).specialization_info(&Specialization::from(constants).info()),
    );
    // SAFETY: every handle is of this device, and each is destroyed after its last use.
    unsafe {
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(VulkanShader::POOL_SIZES);
        let set = Globals::allocate(device, device.create_descriptor_pool(&pool, None).unwrap(), &shader).unwrap();
        set.write(device, GlobalsDescriptors { total: BufferRange::array(total.raw, 0, 3) });
        gpu.submit(|commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            Globals::bind(device, commands, vk::PipelineBindPoint::COMPUTE, &shader, set);
            shader.push_sum_params(device, commands, SumParams { first });
            let [x, y, z] = sum::groups_for([3, 1, 1], &constants);
            device.cmd_dispatch(commands, x, y, z);
        });
        shader.destroy(device);
    }
    check_validation_layer().unwrap();
    assert_eq!(from_bytes::<f32>(&total.read()).collect::<Vec<_>>(), [11.5, 22.5, 33.5]);
    let mut features = VulkanFeatures::default();
    pointers::linked_list::enable_vulkan_features(&mut features);
    assert_eq!(features.v12.buffer_device_address, vk::TRUE);
}

#[test]
fn a_kernel_runs_on_the_cpu_and_a_bad_index_names_its_line() {
    use cpu::kernels::{CpuResources, GlobalUniforms, histogram};
    let (indices, uniforms): (Vec<u32>, _) = ((0..400).map(|index| index % 3).collect(), GlobalUniforms { step: 2 });
    // One of the two slices is not aligned to eight bytes.
    for skipped in [0, 1] {
        let mut counts = [0; 4];
        histogram::run(CpuResources { uniforms, indices: &indices, counts: &mut counts[skipped..] }, [100, 1, 1])
            .unwrap();
        assert_eq!(counts[skipped..][..3], [268, 266, 266]);
    }
    let fault =
        histogram::run(CpuResources { uniforms, indices: &indices[..3], counts: &mut [0; 3] }, [1, 1, 1]).unwrap_err();
    assert!(fault.to_string().starts_with("shaders/cpu/kernels.slang:8: "), "{fault}");
}

#[test]
fn specialization_constants_are_set_for_each_call_on_the_cpu() {
    use cpu::tiles::{Constants, CpuResources, Order, arrange};
    let mut numbers = [1, 2, 3, 4, 5, 6];
    let constants = Constants { size: 3, order: Order::Backwards, negate: true };
    arrange::run(CpuResources { numbers: &mut numbers, constants }, arrange::groups_for([6, 1, 1], &constants))
        .unwrap();
    assert_eq!(numbers, [-3, -2, -1, -6, -5, -4]);
    arrange::run(CpuResources { numbers: &mut numbers, constants: Constants::default() }, [3, 1, 1]).unwrap();
    assert_eq!(numbers, [-3, -2, -1, -6, -5, -4]);
}

#[test]
fn an_exported_function_is_called_with_rust_values() {
    use glam::{Mat4, Vec3};
    let (matrix, mut calls) = (Mat4::from_translation(Vec3::X) * Mat4::from_scale(Vec3::splat(2.0)), 4);
    let hit = cpu::functions::transform(matrix, Vec3::ONE, &mut calls).unwrap();
    assert_eq!((hit.found, hit.position, calls), (true, matrix.transform_point3(Vec3::ONE), 5));
}
