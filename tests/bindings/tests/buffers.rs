//! Parts of buffers, buffers with several uses, and buffers that end in an array without a length.

use ash::vk;
use example_support::webgpu::{COLOR_FORMAT, DEPTH_FORMAT, depth_test};
use slang_binding_tests::buffers::dots::{paint, scatter};
use slang_binding_tests::buffers::sparks::{self, Pool, PoolStorage, Spark, SparkStorage, age, measure, plan};
use slang_binding_tests::buffers::support::{
    ArrayBuffer, BufferArena, BufferOptions, BufferRange, CpuTailBuffer, DrawState, SetLayout, TailBuffer, as_bytes,
    from_bytes,
};
use slang_tests::dispatch::{check_validation_layer, vulkan, webgpu};

fn read(buffer: &ArrayBuffer<u32>) -> Vec<u32> {
    buffer.read(&webgpu().device, &webgpu().queue).unwrap()
}

/// Has a kernel write the count of the items into the first.
fn measure(items: &ArrayBuffer<u32>) {
    let device = &webgpu().device;
    webgpu().compute(|pass| {
        pass.set_pipeline(&measure::PIPELINE.create(device));
        measure::set_globals(pass, &measure::Group::new(device, measure::Resources { items }));
        measure::dispatch(pass, [1; 3]);
    });
}

#[test]
fn a_shader_sees_only_the_part_that_is_bound() {
    let device = &webgpu().device;
    let (all, step) = (ArrayBuffer::<u32>::zeroed(device, 1024), ArrayBuffer::<u32>::storage_step(device));
    measure(&ArrayBuffer::from_raw(all.raw().clone(), 64));
    measure(&all.slice(step..step + 5));
    measure(&all.slice(2 * step..2 * step));
    let found = read(&all);
    assert_eq!([0, 1, 2].map(|index| found[index * step as usize]), [64, 5, 0]);
}

#[test]
fn the_parts_of_an_arena_are_apart() {
    let (device, queue) = (&webgpu().device, &webgpu().queue);
    let mut arena = BufferArena::new(device, 4096, BufferOptions::labelled("arena"));
    let odd: ArrayBuffer<u16> = arena.array(queue, [1_u16, 2, 3]).unwrap();
    let words = arena.array(queue, [0_u32, 8]).unwrap();
    measure(&words);
    assert_eq!((odd.slice(1..).read(device, queue).unwrap(), read(&words)), (vec![2_u16, 3], vec![2, 8]));
    assert!(arena.zeroed::<u32>(1024).is_none());
}

#[test]
fn reading_need_not_block() {
    let (device, (sender, received)) = (&webgpu().device, std::sync::mpsc::channel());
    ArrayBuffer::<u32>::new(device, 1..4_u32).read_with(device, &webgpu().queue, move |it| _ = sender.send(it));
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(received.recv().unwrap(), Ok(vec![1_u32, 2, 3]));
}

#[test]
fn what_a_kernel_writes_is_drawn_from_a_bundle_with_indices_and_indirect_arguments() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let dots = ArrayBuffer::zeroed(device, 3);
    gpu.compute(|pass| {
        pass.set_pipeline(&scatter::PIPELINE.create(device));
        scatter::set_globals(pass, &scatter::Group::new(device, scatter::Resources { dots: &dots }));
        scatter::dispatch(pass, [3, 1, 1]);
    });
    let state = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let pipeline = paint::PIPELINE.create(device, [Some(COLOR_FORMAT.into())], state);
    let indices = ArrayBuffer::<u16>::from_slice(device, &[9, 9, 0, 1, 2]).slice(2..);
    let arguments = ArrayBuffer::<[u32; 5]>::from_slice(device, &[[3, 1, 0, 0, 0]]);
    let depth =
        wgpu::RenderBundleDepthStencil { format: DEPTH_FORMAT, depth_read_only: false, stencil_read_only: true };
    let mut bundle = device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
        color_formats: &[Some(COLOR_FORMAT)],
        depth_stencil: Some(depth),
        sample_count: 1,
        ..Default::default()
    });
    bundle.set_pipeline(&pipeline);
    paint::set_vertex_buffers(&mut bundle, &dots);
    indices.set_as_indices(&mut bundle);
    arguments.draw_indexed_indirect(&mut bundle);
    let bundle = bundle.finish(&Default::default());
    let pixels = gpu.render([64, 1], |pass| pass.execute_bundles([&bundle]));
    assert_eq!(pixels.as_chunks::<4>().0[31..33], [[0, 0, 0, 255], [0, 255, 255, 255]]);
}

const AGED: [f32; 3] = [1.5, 1.5, 2.5];

#[test]
fn a_struct_has_the_defaults_of_the_shader() {
    assert_eq!(Spark::default(), Spark { place: [0.0; 3], life: 2.5, heat: sparks::Heat::Hot, span: 0.0 });
}

#[test]
fn wgpu_binds_a_header_with_its_items() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let pool = TailBuffer::new(device, Pool { count: 2 }, [Spark::default(); 3]);
    let launch = ArrayBuffer::zeroed(device, 1);
    gpu.compute(|pass| {
        pass.set_pipeline(&plan::PIPELINE.create(device));
        plan::set_globals(pass, &plan::Group::new(device, plan::Resources { pool: &pool, launch: &launch }));
        plan::dispatch(pass, [1; 3]);
        pass.set_pipeline(&age::PIPELINE.create(device));
        age::set_globals(pass, &age::Group::new(device, age::Resources { pool: &pool }));
        launch.dispatch_indirect(pass);
    });
    let sparks: Vec<Spark> = pool.items().read(device, &gpu.queue).unwrap();
    assert_eq!(Vec::from_iter(sparks.iter().map(|spark| spark.life)), AGED);
}

#[test]
fn ash_binds_a_header_with_its_items() {
    let (gpu, device) = (vulkan(), &vulkan().device);
    let (header, items) = (PoolStorage::from(Pool { count: 2 }), [SparkStorage::from(Spark::default()); 3]);
    let buffer = gpu.buffer(&[header.as_bytes(), as_bytes(&items)].concat());
    // SAFETY: every handle is of this device.
    unsafe {
        let pipeline = age::VULKAN_PIPELINE.create(device).unwrap();
        let sizes = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(age::Set::POOL_SIZES);
        let sets = device.create_descriptor_pool(&sizes, None).unwrap();
        let set: age::Set = SetLayout::new(device).unwrap().allocate(device, sets).unwrap();
        set.write(device, age::Descriptors { pool: BufferRange::with_tail(buffer.raw, 0, 3) });
        gpu.submit(|commands| {
            pipeline.bind(device, commands);
            age::bind_globals(device, commands, &pipeline, set);
            device.cmd_dispatch(commands, 2, 1, 1);
        });
        pipeline.destroy(device);
    }
    check_validation_layer().unwrap();
    let bytes = buffer.read();
    let sparks = from_bytes::<SparkStorage>(&bytes[size_of::<PoolStorage>()..]);
    assert_eq!(Vec::from_iter(sparks.map(|spark| Spark::from(spark).life)), AGED);
}

#[test]
fn the_cpu_takes_a_header_with_its_items() {
    let mut pool = CpuTailBuffer::new(Pool { count: 2 }, [Spark::default(); 3]);
    age::run(sparks::CpuResources { pool: &mut pool, items: &mut [], launch: &mut [] }, [2, 1, 1]).unwrap();
    assert_eq!(Vec::from_iter(pool.items().map(|spark| Spark::from(spark).life)), AGED);
}
