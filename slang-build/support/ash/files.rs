// What the glue of each file calls. As functions here, rustc checks them once and not for every shader.

#[doc(hidden)]
pub fn no_features(_: &mut VulkanDeviceRequest) {}

#[doc(hidden)]
pub fn no_specialization<Constants>(_: &Constants) -> SpecializationData {
    Vec::new()
}

#[doc(hidden)]
pub fn stage_info(
    stage: vk::ShaderStageFlags,
    module: vk::ShaderModule,
    name: &core::ffi::CStr,
) -> vk::PipelineShaderStageCreateInfo<'_> {
    vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(name)
}

#[doc(hidden)]
pub fn vertex_input<'a>(
    bindings: &'a [vk::VertexInputBindingDescription],
    attributes: &'a [vk::VertexInputAttributeDescription],
) -> vk::PipelineVertexInputStateCreateInfo<'a> {
    vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(bindings)
        .vertex_attribute_descriptions(attributes)
}

#[doc(hidden)]
pub unsafe fn allocate_set(
    device: &ash::Device,
    pool: vk::DescriptorPool,
    layout: vk::DescriptorSetLayout,
) -> ash::prelude::VkResult<vk::DescriptorSet> {
    let layouts = [layout];
    let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
    Ok(unsafe { device.allocate_descriptor_sets(&info) }?[0])
}

/// Frees what it has made if a later step fails.
#[doc(hidden)]
pub unsafe fn create_shader<const SETS: usize>(
    device: &ash::Device,
    code: &[u32],
    sets: [SetBindings; SETS],
    push_constants: &[vk::PushConstantRange],
) -> ash::prelude::VkResult<(vk::ShaderModule, [vk::DescriptorSetLayout; SETS], vk::PipelineLayout)> {
    let mut set_layouts = [vk::DescriptorSetLayout::null(); SETS];
    let mut layout = vk::PipelineLayout::null();
    let mut create = || unsafe {
        for (set_layout, set) in set_layouts.iter_mut().zip(sets) {
            *set_layout = create_set_layout(device, set)?;
        }
        let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(push_constants);
        layout = device.create_pipeline_layout(&info.set_layouts(&set_layouts), None)?;
        device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None)
    };
    let created = create().map(|module| (module, set_layouts, layout));
    created.inspect_err(|_| unsafe { destroy_shader(device, vk::ShaderModule::null(), &set_layouts, layout) })
}

#[doc(hidden)]
pub unsafe fn destroy_shader(
    device: &ash::Device,
    module: vk::ShaderModule,
    set_layouts: &[vk::DescriptorSetLayout],
    layout: vk::PipelineLayout,
) {
    unsafe {
        device.destroy_shader_module(module, None);
        device.destroy_pipeline_layout(layout, None);
        for &set_layout in set_layouts {
            device.destroy_descriptor_set_layout(set_layout, None);
        }
    }
}
