// What the glue of each file calls. As functions here, rustc checks them once and not for every shader.

/// What the glue has for shaders that need no feature or extension.
pub mod nothing_needed {
    /// No device extensions are needed beyond Vulkan 1.3.
    pub const EXTENSIONS: &[&core::ffi::CStr] = &[];

    /// No features are needed.
    pub const FEATURES: &[&str] = &[];

    /// There are no core features to turn on.
    pub fn enable_features(_: &mut super::VulkanFeatures) {}
}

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
pub unsafe fn allocate_set<Set: DescriptorSet>(
    device: &ash::Device,
    pool: vk::DescriptorPool,
    layout: vk::DescriptorSetLayout,
) -> ash::prelude::VkResult<Set> {
    unsafe { SetLayout(layout, core::marker::PhantomData).allocate(device, pool) }
}

/// The descriptors of some sets, counted by type. Vulkan has twelve types that shaders use.
#[doc(hidden)]
pub struct PoolSizeList([vk::DescriptorPoolSize; 12], usize);

impl PoolSizeList {
    pub const fn of(mut sets: &[SetBindings]) -> Self {
        let mut sizes = [vk::DescriptorPoolSize { ty: vk::DescriptorType::SAMPLER, descriptor_count: 0 }; 12];
        let mut len = 0;
        while let [set, later_sets @ ..] = sets {
            let mut bindings = set.0;
            while let [binding, later @ ..] = bindings {
                let mut at = 0;
                while at < len && sizes[at].ty.as_raw() != binding.descriptor_type.as_raw() {
                    at += 1;
                }
                let descriptor_count = sizes[at].descriptor_count.saturating_add(binding.descriptor_count);
                sizes[at] = vk::DescriptorPoolSize { ty: binding.descriptor_type, descriptor_count };
                len += (at == len) as usize;
                bindings = later;
            }
            sets = later_sets;
        }
        Self(sizes, len)
    }

    pub const fn as_slice(&self) -> &[vk::DescriptorPoolSize] {
        self.0.split_at(self.1).0
    }
}
