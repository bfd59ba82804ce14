//! The glue for wgpu 30, with mint's types, made by the macro from a whole folder.

// The macro shows a shader's warnings as deprecations.
#![deny(deprecated)]

mod shaders {
    slang_macros::include_shader!(dir = "../shaders/portable", wgpu = 30, mint);
}
use shaders::support::{ArrayBuffer, DynamicBuffer, UniformBuffer};
use shaders::{blocks, sprites};
use wgpu::util::DeviceExt;

fn open() -> (wgpu::Device, wgpu::Queue) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .expect("a wgpu adapter; tests/run installs lavapipe");
    let (required_features, required_limits) = (blocks::FEATURES | sprites::FEATURES, adapter.limits());
    let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    pollster::block_on(adapter.request_device(&descriptor)).unwrap()
}

/// White, 64 by 1.
fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    use wgpu::TextureUsages as Use;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 64, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: Use::TEXTURE_BINDING | Use::RENDER_ATTACHMENT | Use::COPY_SRC,
        view_formats: &[],
    };
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), &[255; 256]);
    texture.create_view(&Default::default())
}

#[test]
fn it_computes_with_blocks_offsets_overrides_and_immediates() {
    let (device, queue) = &open();
    let shader = blocks::Shader::with_constants(device, &blocks::Constants { negate: true, ..Default::default() });
    let gain = UniformBuffer::new(device, blocks::Gain { factors: [1.0, 2.0, 1.0].into(), enabled: true });
    let source = blocks::SourceResources {
        data: &UniformBuffer::new(device, blocks::Source { bias: 0.5 }),
        unused: &texture(device, queue),
        values: &ArrayBuffer::new(device, [mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 }]),
    };
    let (chosen, results) = (DynamicBuffer::new(device, [100.0, 200.0]), ArrayBuffer::zeroed(device, 1));
    let globals = blocks::GlobalsGroup::new(device, blocks::GlobalsResources { chosen: &chosen, results: &results });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&blocks::combine::pipeline(device, &shader));
    blocks::Globals::set(&mut pass, &globals, [chosen.offset(1)]);
    blocks::SourceBlock::set(&mut pass, &blocks::SourceGroup::new(device, source));
    blocks::SourceGainBlock::set(&mut pass, &blocks::GainGroup::new(device, blocks::GainResources { data: &gain }));
    blocks::set_pushed(&mut pass, blocks::Pushed { added: 1000.0 });
    blocks::combine::dispatch(&mut pass, [1; 3]);
    drop(pass);
    queue.submit([encoder.finish()]);
    assert_eq!(results.read::<f32>(device, queue).unwrap(), [1191.5]);
}

#[test]
fn it_draws_packed_and_instanced_vertices() {
    let (device, queue) = &open();
    let (shader, target) = (sprites::Shader::new(device), texture(device, queue));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&shader.layout),
        vertex: sprites::place::state(&shader),
        fragment: Some(sprites::shade::state(&shader, &[Some(target.texture().format().into())])),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let corners = [[0.0, -2.0], [4.0, -2.0], [0.0, 6.0]]
        .map(|position| sprites::Corner { position: position.into(), color: [1.0, 0.0, 1.0, 1.0].into() });
    let instances = [sprites::PlaceInstance { transform: [[1.0, 0.0], [0.0, 1.0], [0.5, 0.0]].into() }];
    let resources = sprites::GlobalsResources {
        uniforms: &UniformBuffer::new(device, sprites::GlobalUniforms { brightness: 1.0 }),
        heights: &texture(device, queue),
        heights_sampler: &device.create_sampler(&Default::default()),
    };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let attachments =
        [Some(wgpu::RenderPassColorAttachment { view: &target, depth_slice: None, resolve_target: None, ops })];
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &attachments, ..Default::default() });
    pass.set_pipeline(&pipeline);
    sprites::Globals::set(&mut pass, &sprites::GlobalsGroup::new(device, resources));
    sprites::place::set_vertex_buffers(
        &mut pass,
        &ArrayBuffer::new(device, corners),
        &ArrayBuffer::new(device, instances),
    );
    pass.draw(0..3, 0..1);
    drop(pass);
    let pixels = ArrayBuffer::<[u8; 4]>::zeroed(device, 64);
    let into = wgpu::TexelCopyBufferInfo { buffer: pixels.raw(), layout: Default::default() };
    encoder.copy_texture_to_buffer(target.texture().as_image_copy(), into, target.texture().size());
    queue.submit([encoder.finish()]);
    assert_eq!(pixels.read::<[u8; 4]>(device, queue).unwrap()[47..49], [[255; 4], [255, 0, 255, 255]]);
}
