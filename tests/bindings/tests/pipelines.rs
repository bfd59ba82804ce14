//! Stages put together in pipelines, and the layouts that shaders share.

use std::any::TypeId;

use ash::vk;
use example_support::webgpu::{COLOR_FORMAT, depth_test};
use slang_binding_tests::stages::support::{DrawState, UniformBuffer};
use slang_binding_tests::stages::{filled, glow, lit, probe, pushed, shown, trimmed};
use slang_tests::dispatch::{check_validation_layer, vulkan, webgpu};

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

#[test]
fn stages_of_one_name_from_two_files_share_a_parameter() {
    let (gpu, device) = (webgpu(), &webgpu().device);
    let state = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let pipeline = filled::PIPELINE.create(device, [Some(COLOR_FORMAT.into())], state);
    let one = &UniformBuffer::new(device, 1.0_f32);
    let pixels = gpu.render([64, 1], |pass| {
        pass.set_pipeline(&pipeline);
        filled::set_globals(pass, &filled::Group::new(device, filled::Resources { level: one, blue: one }));
        pass.draw(0..3, 0..1);
    });
    assert_eq!(pixels[..4], [255, 0, 255, 255]);
}

#[test]
fn a_shared_block_is_whole_unless_a_pipeline_trims_it() {
    assert_eq!(glow::shade::LampGroup::LAYOUT_ENTRIES.len(), 3);
    assert_eq!(trimmed::LampGroup::LAYOUT_ENTRIES.len(), 1);
}

#[test]
fn a_block_can_be_shown_to_stages_that_do_not_use_it() {
    let entries = shown::shade::FrameGroup::LAYOUT_ENTRIES;
    let all = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.visibility)), [all; 2]);
}

#[test]
fn pool_sizes_count_the_descriptors_of_each_type_together() {
    use slang_binding_tests::buffers::sparks::{GlobalsSet, VulkanShader};
    for sizes in [GlobalsSet::POOL_SIZES, VulkanShader::POOL_SIZES] {
        assert!(sizes.len() < GlobalsSet::BINDINGS.len());
        for binding in GlobalsSet::BINDINGS {
            let alike = GlobalsSet::BINDINGS.iter().filter(|other| other.descriptor_type == binding.descriptor_type);
            let counts =
                sizes.iter().filter(|size| size.ty == binding.descriptor_type).map(|size| size.descriptor_count);
            assert_eq!(Vec::from_iter(counts), [alike.map(|other| other.descriptor_count).sum::<u32>()]);
        }
    }
}

#[test]
fn what_groups_and_sets_are_made_from_can_be_printed() {
    use slang_binding_tests::buffers::sparks::{BindGroups, Globals, GlobalsDescriptors, GlobalsResources};
    fn is_printable<T: std::fmt::Debug + Clone>() {}
    is_printable::<GlobalsResources<'_>>();
    is_printable::<GlobalsDescriptors>();
    is_printable::<BindGroups<'_>>();
    assert_eq!(format!("{:?}", [Globals; 2]), "[Globals, Globals]");
}
