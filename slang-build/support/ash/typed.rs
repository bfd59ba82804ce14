/// A generated struct with which a descriptor set is filled.
pub trait SetDescriptors {
    /// The same struct, with any lifetime.
    type Borrowing<'a>: SetDescriptors;
    #[doc(hidden)]
    const BINDINGS: &[vk::DescriptorSetLayoutBinding<'static>];
    #[doc(hidden)]
    const FLAGS: &[vk::DescriptorBindingFlags] = &[];
    /// Calls `write` with a field for each binding.
    #[doc(hidden)]
    fn fields(&self, write: WriteFields<'_>);
}

/// A descriptor set that is filled with these `Descriptors`. Every pipeline with those parameters can use it.
#[repr(transparent)]
pub struct TypedSet<Descriptors>(pub vk::DescriptorSet, core::marker::PhantomData<fn() -> Descriptors>);

impl<Descriptors: SetDescriptors> TypedSet<Descriptors> {
    /// Each is visible to the stages that use it, in any of those pipelines.
    pub const BINDINGS: &'static [vk::DescriptorSetLayoutBinding<'static>] = Descriptors::BINDINGS;

    /// The flags of each of those; or none, if no binding has any.
    pub const BINDING_FLAGS: &'static [vk::DescriptorBindingFlags] = Descriptors::FLAGS;

    /// Both together.
    pub const LAYOUT: SetBindings = (Descriptors::BINDINGS, Descriptors::FLAGS);

    /// What one set takes from a pool.
    pub const POOL_SIZES: &'static [vk::DescriptorPoolSize] = Self::POOL.as_slice();
    const POOL: &'static PoolSizeList = &PoolSizeList::of(&[Self::LAYOUT]);

    /// Says that `set` has this layout.
    pub const fn from_raw(set: vk::DescriptorSet) -> Self {
        Self(set, core::marker::PhantomData)
    }

    /// Creates the layout.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn create_layout(device: &ash::Device) -> ash::prelude::VkResult<vk::DescriptorSetLayout> {
        create_set_layout(device, Self::LAYOUT)
    }

    /// Writes every descriptor.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn write(self, device: &ash::Device, descriptors: Descriptors::Borrowing<'_>) {
        descriptors.fields(&|fields| {
            for (field, binding) in core::iter::zip(fields, Self::BINDINGS) {
                unsafe { field.write(device, self.0, binding) }
            }
        });
    }
}

impl<Descriptors: SetDescriptors> DescriptorSet for TypedSet<Descriptors> {
    const LAYOUT: SetBindings = Self::LAYOUT;

    fn from_raw(set: vk::DescriptorSet) -> Self {
        Self::from_raw(set)
    }
}

impl<Descriptors> Copy for TypedSet<Descriptors> {}

impl<Descriptors> Clone for TypedSet<Descriptors> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Descriptors> core::fmt::Debug for TypedSet<Descriptors> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Set").field(&self.0).finish()
    }
}

/// Every descriptor set of some stages that use no parameter block.
#[derive(Clone, Copy, Debug)]
pub struct GlobalsAloneSets<Set> {
    /// Set 0.
    pub globals: Set,
}

impl<Descriptors> GlobalsAloneSets<TypedSet<Descriptors>> {
    /// Binds the set at its number.
    ///
    /// # Safety
    ///
    /// As `vkCmdBindDescriptorSets`.
    pub unsafe fn bind(&self, device: &ash::Device, commands: vk::CommandBuffer, pipeline: &VulkanPipeline) {
        unsafe { pipeline.bind_set(device, commands, 0, self.globals.0, &[]) }
    }
}

/// What a [`TypedVulkanShader`] is made from. Each file has a type that says so.
#[doc(hidden)]
pub trait SpirvFile {
    const SPIRV: &[u32];
    const SETS: &[SetBindings] = &[];
    const PUSH_CONSTANT_RANGES: &[vk::PushConstantRange] = &[];
}

/// The shader module of a file, and one pipeline layout for the whole of it. Dropping it frees nothing.
pub struct TypedVulkanShader<File, const SETS: usize> {
    /// Holds every entry point.
    pub module: vk::ShaderModule,
    /// By set number.
    pub set_layouts: [vk::DescriptorSetLayout; SETS],
    /// Fits every entry point.
    pub layout: vk::PipelineLayout,
    file: core::marker::PhantomData<fn() -> File>,
}

impl<File: SpirvFile, const SETS: usize> TypedVulkanShader<File, SETS> {
    /// What one of each descriptor set takes from a pool.
    pub const POOL_SIZES: &'static [vk::DescriptorPoolSize] = Self::POOL.as_slice();
    const POOL: &'static PoolSizeList = &PoolSizeList::of(File::SETS);

    /// The push constants, as one range or none.
    pub const PUSH_CONSTANT_RANGES: &'static [vk::PushConstantRange] = File::PUSH_CONSTANT_RANGES;

    /// Creates the module and its layouts.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn new(device: &ash::Device) -> ash::prelude::VkResult<Self> {
        unsafe { Self::from_spirv(device, File::SPIRV) }
    }

    /// Takes other code, as from a hot reload.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    ///
    /// # Safety
    ///
    /// The code is valid SPIR-V with the same interface.
    pub unsafe fn from_spirv(device: &ash::Device, code: &[u32]) -> ash::prelude::VkResult<Self> {
        let (module, layout) = Default::default();
        let mut shader = Self { module, set_layouts: [Default::default(); SETS], layout, file: core::marker::PhantomData };
        let mut create = || unsafe {
            for (set_layout, &set) in core::iter::zip(&mut shader.set_layouts, File::SETS) {
                *set_layout = create_set_layout(device, set)?;
            }
            let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(File::PUSH_CONSTANT_RANGES);
            shader.layout = device.create_pipeline_layout(&info.set_layouts(&shader.set_layouts), None)?;
            shader.module = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None)?;
            Ok(shader)
        };
        create().inspect_err(|_| unsafe { shader.destroy(device) })
    }

    /// Frees the module and the layouts.
    ///
    /// # Safety
    ///
    /// They are not used again, through this value or a copy.
    pub unsafe fn destroy(self, device: &ash::Device) {
        unsafe {
            device.destroy_shader_module(self.module, None);
            device.destroy_pipeline_layout(self.layout, None);
            for set_layout in self.set_layouts {
                device.destroy_descriptor_set_layout(set_layout, None);
            }
        }
    }

    #[doc(hidden)]
    pub unsafe fn push(&self, device: &ash::Device, commands: vk::CommandBuffer, offset: u32, bytes: &[u8]) {
        unsafe { device.cmd_push_constants(commands, self.layout, File::PUSH_CONSTANT_RANGES[0].stage_flags, offset, bytes) }
    }
}

impl<File, const SETS: usize> Copy for TypedVulkanShader<File, SETS> {}

impl<File, const SETS: usize> Clone for TypedVulkanShader<File, SETS> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<File, const SETS: usize> core::fmt::Debug for TypedVulkanShader<File, SETS> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("VulkanShader");
        fields.field("module", &self.module).field("set_layouts", &self.set_layouts).field("layout", &self.layout).finish()
    }
}
