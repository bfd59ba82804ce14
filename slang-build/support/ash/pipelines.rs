/// The bytes of some specialization constants.
#[doc(hidden)]
pub type SpecializationData = Vec<u8>;

/// All that the shaders say of a pipeline. `Kind` is one of [`kind`].
#[derive(Clone, Copy, Debug)]
pub struct VulkanPipelineInfo<'a, Kind, Constants = ()> {
    /// The code.
    pub spirv: &'a [u32],
    /// Where the driver keeps what it compiles.
    pub cache: vk::PipelineCache,
    /// The specialization constants.
    pub constants: Constants,
    /// Each stage, with the name of its entry point.
    pub stages: &'static [(vk::ShaderStageFlags, &'static core::ffi::CStr)],
    /// The layout of each descriptor set, by number. One that the stages do not use is empty.
    pub sets: &'static [SetBindings],
    /// The push constants, as one range or none.
    pub push_constants: Option<vk::PushConstantRange>,
    /// The vertex buffers.
    pub vertex_bindings: &'static [vk::VertexInputBindingDescription],
    /// The vertex attributes.
    pub vertex_attributes: &'static [vk::VertexInputAttributeDescription],
    /// What the stages need of the device.
    pub needs: VulkanNeeds,
    /// Where the pipeline is bound.
    pub bind_point: vk::PipelineBindPoint,
    #[doc(hidden)]
    pub specialization: (&'static [vk::SpecializationMapEntry], fn(&Constants) -> SpecializationData),
    #[doc(hidden)]
    pub kind: Kind,
}

/// A pipeline and its layouts. Dropping it frees nothing.
#[derive(Clone, Debug)]
pub struct VulkanPipeline {
    /// The pipeline.
    pub raw: vk::Pipeline,
    /// It holds only what the stages use.
    pub layout: vk::PipelineLayout,
    /// By set number.
    pub set_layouts: Vec<vk::DescriptorSetLayout>,
    /// Where it is bound.
    pub bind_point: vk::PipelineBindPoint,
    push_stages: vk::ShaderStageFlags,
}

fn only_pipeline(
    created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
) -> ash::prelude::VkResult<vk::Pipeline> {
    created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error)
}

impl<'a, Kind, Constants> VulkanPipelineInfo<'a, Kind, Constants> {
    /// Takes other code with the same interface, as from a hot reload.
    #[must_use]
    pub fn with_spirv(self, spirv: &'a [u32]) -> Self {
        Self { spirv, ..self }
    }

    /// Takes these constants in place of the shader's defaults.
    #[must_use]
    pub fn with_constants(self, constants: Constants) -> Self {
        Self { constants, ..self }
    }

    /// Creates the layouts, and has `create` make the pipeline from the layout and the stages, as one for rays needs.
    ///
    /// # Errors
    ///
    /// If the device is out of memory, or `create` fails.
    ///
    /// # Safety
    ///
    /// The device has what the stages need, and any code that was given is valid SPIR-V with the same interface.
    pub unsafe fn create_with(
        &self,
        device: &ash::Device,
        create: impl FnOnce(vk::PipelineLayout, &[vk::PipelineShaderStageCreateInfo<'_>]) -> ash::prelude::VkResult<vk::Pipeline>,
    ) -> ash::prelude::VkResult<VulkanPipeline> {
        let module = unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(self.spirv), None) }?;
        let data = (self.specialization.1)(&self.constants);
        let specialization = vk::SpecializationInfo::default().map_entries(self.specialization.0).data(&data);
        let stage = vk::PipelineShaderStageCreateInfo::default().module(module).specialization_info(&specialization);
        let stages: Vec<_> = self.stages.iter().map(|&(flag, name)| stage.stage(flag).name(name)).collect();
        let mut pipeline = VulkanPipeline {
            raw: vk::Pipeline::null(),
            layout: vk::PipelineLayout::null(),
            set_layouts: Vec::new(),
            bind_point: self.bind_point,
            push_stages: self.push_constants.unwrap_or_default().stage_flags,
        };
        let fill = || {
            for &set in self.sets {
                pipeline.set_layouts.push(create_set_layout(device, set)?);
            }
            let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(self.push_constants.as_slice());
            pipeline.layout = unsafe { device.create_pipeline_layout(&info.set_layouts(&pipeline.set_layouts), None) }?;
            pipeline.raw = create(pipeline.layout, &stages)?;
            Ok(())
        };
        let outcome = fill();
        unsafe { device.destroy_shader_module(module, None) };
        match outcome {
            Ok(()) => Ok(pipeline),
            Err(error) => {
                unsafe { pipeline.destroy(device) };
                Err(error)
            }
        }
    }
}

impl<Constants> VulkanPipelineInfo<'_, kind::Compute, Constants> {
    /// Creates the pipeline.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    ///
    /// # Safety
    ///
    /// As [`Self::create_with`].
    pub unsafe fn create(&self, device: &ash::Device) -> ash::prelude::VkResult<VulkanPipeline> {
        unsafe {
            self.create_with(device, |layout, stages| {
                let info = vk::ComputePipelineCreateInfo::default().layout(layout).stage(stages[0]);
                only_pipeline(device.create_compute_pipelines(self.cache, &[info], None))
            })
        }
    }
}

impl<const TARGETS: usize, Constants> VulkanPipelineInfo<'_, kind::Draw<TARGETS>, Constants> {
    /// Creates the pipeline, with a blend state for each colour that it writes. `state` has all the rest but the
    /// stages, the layout and the vertex input.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    ///
    /// # Safety
    ///
    /// As [`Self::create_with`] and `vkCreateGraphicsPipelines`.
    pub unsafe fn create(
        &self,
        device: &ash::Device,
        targets: [vk::PipelineColorBlendAttachmentState; TARGETS],
        state: vk::GraphicsPipelineCreateInfo<'_>,
    ) -> ash::prelude::VkResult<VulkanPipeline> {
        let blend = unsafe { state.p_color_blend_state.as_ref() }.copied().unwrap_or_default().attachments(&targets);
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(self.vertex_bindings)
            .vertex_attribute_descriptions(self.vertex_attributes);
        unsafe {
            self.create_with(device, |layout, stages| {
                let info = state.layout(layout).stages(stages).vertex_input_state(&vertex_input).color_blend_state(&blend);
                only_pipeline(device.create_graphics_pipelines(self.cache, &[info], None))
            })
        }
    }
}

impl VulkanPipeline {
    /// Binds the pipeline.
    ///
    /// # Safety
    ///
    /// As `vkCmdBindPipeline`.
    pub unsafe fn bind(&self, device: &ash::Device, commands: vk::CommandBuffer) {
        unsafe { device.cmd_bind_pipeline(commands, self.bind_point, self.raw) }
    }

    #[doc(hidden)]
    pub unsafe fn bind_set(&self, device: &ash::Device, commands: vk::CommandBuffer, number: u32, set: vk::DescriptorSet, offsets: &[u32]) {
        unsafe { device.cmd_bind_descriptor_sets(commands, self.bind_point, self.layout, number, &[set], offsets) }
    }

    #[doc(hidden)]
    pub unsafe fn push(&self, device: &ash::Device, commands: vk::CommandBuffer, offset: u32, bytes: &[u8]) {
        unsafe { device.cmd_push_constants(commands, self.layout, self.push_stages, offset, bytes) }
    }

    /// Frees the pipeline and its layouts.
    ///
    /// # Safety
    ///
    /// They are not used again, through this value or a copy.
    pub unsafe fn destroy(self, device: &ash::Device) {
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            for layout in self.set_layouts {
                device.destroy_descriptor_set_layout(layout, None);
            }
        }
    }
}
