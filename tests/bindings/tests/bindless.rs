//! Arrays of resources and descriptor heaps, through each kind of glue.

use ash::vk;
use slang_binding_tests::bindless::support::{
    ArrayBuffer, BufferRange, CpuImage, CpuSampler, DescriptorHandle, Image, UniformBuffer, as_bytes, from_bytes,
};
use slang_binding_tests::bindless::{arrays, handles};
use slang_tests::dispatch::{check_validation_layer, vulkan, webgpu};

const PIXELS: [[u8; 4]; 2] = [[0; 4], [255; 4]];
const WEIGHTS: [handles::Weight; 2] =
    [handles::Weight { counts: true, value: 10.0 }, handles::Weight { counts: true, value: 20.0 }];
const WEIGHED: [f32; 2] = [11.0, 20.0];

fn materials() -> [handles::Material; 2] {
    [0, 1].map(|index| handles::Material {
        picture: DescriptorHandle::new(1 - index),
        filter: DescriptorHandle::new(0),
        weights: DescriptorHandle::new(index),
    })
}

#[test]
fn wgpu_binds_arrays_of_textures_buffers_and_constant_buffers() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    assert!(arrays::gather::FEATURES.contains(wgpu::Features::TEXTURE_BINDING_ARRAY));
    let pictures = PIXELS.map(|pixel| gpu.texture([1, 1], &pixel));
    let rows = [[0.0, 10.0], [0.0, 20.0]].map(|row| ArrayBuffer::new(device, row));
    let tables = arrays::TablesResources { rows: &rows.each_ref(), pictures: &pictures.each_ref() };
    let tints = [100.0, 200.0].map(|blue| arrays::Tint { color: [0.0, 0.0, blue], enabled: true });
    let results = ArrayBuffer::zeroed(device, 2);
    let globals = arrays::GlobalsResources { tints: &UniformBuffer::new(device, tints), results: &results };
    gpu.compute(|pass| {
        pass.set_pipeline(&arrays::gather::pipeline(device, &arrays::Shader::new(device)));
        arrays::Globals::set(pass, &arrays::GlobalsGroup::new(device, globals));
        arrays::TablesBlock::set(pass, &arrays::TablesGroup::new(device, tables));
        arrays::gather::dispatch(pass, [2, 1, 1]);
    });
    assert_eq!(results.read::<f32>(device, &gpu.queue).unwrap(), [110.0, 221.0]);
}

#[test]
fn wgpu_follows_handles() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let pictures = PIXELS.map(|pixel| gpu.texture([1, 1], &pixel));
    let weights = WEIGHTS.map(|weight| ArrayBuffer::new(device, [weight]));
    let heap = handles::HeapResources {
        textures_2d: &pictures.each_ref(),
        samplers: &[&device.create_sampler(&wgpu::SamplerDescriptor::default())],
        buffers_weight: &weights.each_ref(),
    };
    let results = ArrayBuffer::zeroed(device, 2);
    let globals = handles::GlobalsResources { materials: &ArrayBuffer::new(device, materials()), results: &results };
    let (globals, heap) = (handles::GlobalsGroup::new(device, globals), handles::HeapGroup::new(device, heap));
    gpu.compute(|pass| {
        pass.set_pipeline(&handles::weigh::pipeline(device, &handles::Shader::new(device)));
        handles::BindGroups { globals: &globals, heap: &heap }.set(pass);
        handles::weigh::dispatch(pass, [2, 1, 1]);
    });
    assert_eq!(results.read::<f32>(device, &gpu.queue).unwrap(), WEIGHED);
}

#[test]
fn ash_follows_handles() {
    use handles::{Globals, GlobalsDescriptors, Heap, HeapDescriptors, VulkanShader, WeightStorage, weigh};
    let (gpu, device) = (vulkan(), &vulkan().device);
    assert!(weigh::VULKAN_FEATURES.contains(&"runtime_descriptor_array") && weigh::VULKAN_EXTENSIONS.is_empty());
    let [black, white] =
        PIXELS.map(|pixel| Image { view: gpu.texture([1, 1], &pixel).view, layout: vk::ImageLayout::GENERAL });
    let weights = WEIGHTS.map(|it| BufferRange::array(gpu.buffer(WeightStorage::from(it).as_bytes()).raw, 0, 1));
    let (shader, results) = (VulkanShader::new(device).unwrap(), gpu.buffer(&[0; 8]));
    let materials = BufferRange::array(gpu.buffer(as_bytes(&materials())).raw, 0, 2);
    let pipeline = gpu.compute_pipeline(shader.layout, weigh::stage_info(&shader));
    // SAFETY: every handle is of this device.
    unsafe {
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(2).pool_sizes(VulkanShader::POOL_SIZES);
        let pool = device.create_descriptor_pool(&pool, None).unwrap();
        let globals = Globals::allocate(device, pool, &shader).unwrap();
        globals.write(device, GlobalsDescriptors { materials, results: BufferRange::array(results.raw, 0, 2) });
        let sampler = device.create_sampler(&vk::SamplerCreateInfo::default(), None).unwrap();
        let heap = Heap::allocate(device, pool, &shader).unwrap();
        heap.write(device, HeapDescriptors { textures_2d: &[black], samplers: &[sampler], buffers_weight: &weights });
        heap.write_textures_2d(device, 1, &[white]);
        gpu.submit(|commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            Globals::bind(device, commands, vk::PipelineBindPoint::COMPUTE, &shader, globals);
            Heap::bind(device, commands, vk::PipelineBindPoint::COMPUTE, &shader, heap);
            device.cmd_dispatch(commands, 2, 1, 1);
        });
    }
    check_validation_layer().unwrap();
    assert_eq!(from_bytes::<f32>(&results.read()).collect::<Vec<_>>(), WEIGHED);
}

#[test]
fn the_cpu_follows_handles() {
    let pictures = [0.0, 1.0].map(|gray| CpuImage::new([1, 1], vec![[gray; 4]]));
    let (weights, mut results) = (WEIGHTS.map(handles::WeightStorage::from), [0.0; 2]);
    let resources = handles::CpuResources {
        materials: &materials(),
        results: &mut results,
        textures_2d: pictures.iter().collect(),
        samplers: vec![CpuSampler::default()],
        buffers_weight: weights.chunks(1).collect(),
    };
    handles::weigh::run(resources, [2, 1, 1]).unwrap();
    assert_eq!(results, WEIGHED);
}

#[test]
fn shaders_share_one_heap_and_an_array_leaves_the_group_of_a_uniform_buffer() {
    use slang_binding_tests::heaps::support::{ArrayBuffer, UniformBuffer};
    use slang_binding_tests::heaps::{ground, heap, sky};
    let (gpu, device) = (webgpu(), &webgpu().device);
    let [black, white] = &PIXELS.map(|pixel| gpu.texture([1, 1], &pixel));
    let (heights, seen) = (ArrayBuffer::new(device, [7.0_f32]), &ArrayBuffer::zeroed(device, 2));
    let mut contents = heap::HeapContents::default();
    contents.add_textures_2d(black);
    let sky = &UniformBuffer::new(device, sky::Sky { stars: contents.add_textures_2d(white) });
    let ground = &UniformBuffer::new(device, ground::Ground { heights: contents.add_buffers_float(&heights) });
    let heap = &heap::HeapGroup::new(device, contents.resources());
    gpu.compute(|pass| {
        let globals = &ground::look::Group::new(device, ground::look::Resources { ground, seen });
        pass.set_pipeline(&ground::look::PIPELINE.create(device));
        ground::look::BindGroups { heap, globals }.set(pass);
        ground::look::dispatch(pass, [1; 3]);

        let globals = &sky::look::Group::new(device, sky::look::Resources { sky, seen });
        let arrays = sky::look::Globals2Resources { clouds: &[black, white] };
        pass.set_pipeline(&sky::look::PIPELINE.create(device));
        sky::look::BindGroups { heap, globals, globals2: &sky::look::Globals2Group::new(device, arrays) }.set(pass);
        sky::look::dispatch(pass, [1; 3]);
    });
    assert_eq!(seen.read::<f32>(device, &gpu.queue).unwrap(), [7.0, 11.0]);
}
