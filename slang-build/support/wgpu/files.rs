/// What a [`TypedShader`] is made from. Each file has a type that says so.
#[doc(hidden)]
pub trait WgslFile<Constants = ()> {
    const LABEL: &str;
    const WGSL: &str;
    const GROUPS: &[&[wgpu::BindGroupLayoutEntry]] = &[];
    /// The bytes of immediate data, and the file's stages.
    const IMMEDIATES: (u32, wgpu::ShaderStages) = (0, wgpu::ShaderStages::NONE);

    fn overrides(_: &Constants) -> Overrides {
        Vec::new()
    }
}

/// Marks a [`TypedShader`] whose file has these specialization constants.
pub struct SpecializedBy<Constants>(Constants);

/// The shader module of a file, and one pipeline layout for the whole of it.
pub struct TypedShader<File, Specialization = ()> {
    /// Holds every entry point.
    pub module: wgpu::ShaderModule,
    /// Fits every entry point.
    pub layout: wgpu::PipelineLayout,
    overrides: Overrides,
    file: core::marker::PhantomData<fn() -> (File, Specialization)>,
}

impl<File: WgslFile> TypedShader<File> {
    /// Creates the module and its layout.
    pub fn new(device: &wgpu::Device) -> Self {
        Self::create(device, File::WGSL, &())
    }

    /// Takes other code with the same interface, as from a hot reload.
    pub fn from_wgsl(device: &wgpu::Device, wgsl: &str) -> Self {
        Self::create(device, wgsl, &())
    }
}

impl<File: WgslFile<Constants>, Constants: Default> TypedShader<File, SpecializedBy<Constants>> {
    /// Creates the module and its layout.
    pub fn new(device: &wgpu::Device) -> Self {
        Self::create(device, File::WGSL, &Constants::default())
    }

    /// As `new`, for pipelines that get these constants.
    pub fn with_constants(device: &wgpu::Device, constants: &Constants) -> Self {
        Self::create(device, File::WGSL, constants)
    }

    /// Takes other code with the same interface, as from a hot reload.
    pub fn from_wgsl(device: &wgpu::Device, wgsl: &str, constants: &Constants) -> Self {
        Self::create(device, wgsl, constants)
    }
}

impl<File, Specialization> TypedShader<File, Specialization> {
    fn create<Constants>(device: &wgpu::Device, wgsl: &str, constants: &Constants) -> Self
    where
        File: WgslFile<Constants>,
    {
        let (immediate_size, stages) = File::IMMEDIATES;
        Self {
            module: create_shader_module(device, File::LABEL, wgsl),
            layout: create_pipeline_layout(device, File::LABEL, File::GROUPS, immediate_size, stages),
            overrides: File::overrides(constants),
            file: core::marker::PhantomData,
        }
    }

    /// The options for any of its stages.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.overrides, ..Default::default() }
    }

    #[doc(hidden)]
    pub fn vertex_state<'a>(&'a self, name: &'a str, buffers: &'a [VertexBufferSlot]) -> wgpu::VertexState<'a> {
        let compilation_options = self.compilation_options();
        wgpu::VertexState { module: &self.module, entry_point: Some(name), compilation_options, buffers }
    }

    #[doc(hidden)]
    pub fn fragment_state<'a>(&'a self, name: &'a str, targets: &'a ColorTargetStates) -> wgpu::FragmentState<'a> {
        let compilation_options = self.compilation_options();
        wgpu::FragmentState { module: &self.module, entry_point: Some(name), compilation_options, targets }
    }

    #[doc(hidden)]
    pub fn compute_pipeline(&self, device: &wgpu::Device, label: &str, name: &str) -> wgpu::ComputePipeline {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: Some(&self.layout),
            module: &self.module,
            entry_point: Some(name),
            compilation_options: self.compilation_options(),
            cache: None,
        })
    }
}

/// The colour targets of a fragment stage.
pub type ColorTargetStates = [Option<wgpu::ColorTargetState>];

impl<File, Specialization> Clone for TypedShader<File, Specialization> {
    fn clone(&self) -> Self {
        Self { module: self.module.clone(), layout: self.layout.clone(), overrides: self.overrides.clone(), file: self.file }
    }
}

impl<File, Specialization> core::fmt::Debug for TypedShader<File, Specialization> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Shader").field("module", &self.module).field("layout", &self.layout).finish_non_exhaustive()
    }
}
