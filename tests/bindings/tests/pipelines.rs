//! Stages put together in pipelines, and the layouts that shaders share.

use std::any::TypeId;

use ash::vk;
use slang_binding_tests::stages::{glow, lit, probe, pushed};
use slang_tests::dispatch::{check_validation_layer, vulkan};

#[test]
fn two_stages_push_their_own_constants() {
    let (gpu, device) = (vulkan(), &vulkan().device);
    let shader = pushed::VulkanShader::new(device).unwrap();
    let stages = [pushed::place::stage_info(&shader), pushed::paint::stage_info(&shader)];
    let pipeline = gpu.graphics_pipeline(shader.layout, &stages, &pushed::place::vertex_input());
    // SAFETY: every handle is of this device.
    let pixels = gpu.render([64, 1], |commands| unsafe {
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        shader.push_place_params(device, commands, pushed::PlaceParams { left: 0.5 });
        shader.push_paint_params(device, commands, pushed::PaintParams { color: [0.0, 1.0, 0.0] });
        device.cmd_draw(commands, 3, 1, 0, 0);
    });
    check_validation_layer().unwrap();
    assert_eq!(pixels.as_chunks::<4>().0[47..49], [[0, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn a_shared_block_has_one_layout_unless_no_layout_could_serve() {
    let sample_type = |entries: &[wgpu::BindGroupLayoutEntry]| match entries[1].ty {
        wgpu::BindingType::Texture { sample_type, .. } => sample_type,
        other => panic!("{other:?} is no texture"),
    };
    assert_eq!(TypeId::of::<glow::LampGroup>(), TypeId::of::<lit::LampGroup>());
    assert_eq!(sample_type(glow::LampGroup::LAYOUT_ENTRIES), wgpu::TextureSampleType::Depth);
    assert_eq!(sample_type(probe::LampGroup::LAYOUT_ENTRIES), wgpu::TextureSampleType::Float { filterable: false });
}
