/// wgpu treats equal layouts as one.
fn create_bind_group_layout(device: &wgpu::Device, label: &str, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
}

fn empty_group(device: &wgpu::Device) -> wgpu::BindGroup {
    create_bind_group(device, "empty", &create_bind_group_layout(device, "empty", &[]), &[])
}

fn create_bind_group(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries })
}

fn create_shader_module(device: &wgpu::Device, label: &str, wgsl: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

#[doc(hidden)]
pub fn no_overrides<Constants>(_: &Constants) -> Overrides {
    Vec::new()
}

/// The name and value of each `override`.
#[doc(hidden)]
pub type Overrides = Vec<(&'static str, f64)>;

/// All that the shaders say of a pipeline. `Kind` is one of [`kind`].
#[derive(Clone, Debug)]
pub struct PipelineInfo<'a, Kind, Constants = ()> {
    /// The label of all that is created from it.
    pub label: &'a str,
    /// The code.
    pub wgsl: &'a str,
    /// Takes the place of `wgsl`, so that the pipelines of one file can share a module.
    pub module: Option<&'a wgpu::ShaderModule>,
    /// Where the driver keeps what it compiles.
    pub cache: Option<&'a wgpu::PipelineCache>,
    /// The specialization constants.
    pub constants: Constants,
    /// Each stage, with the name of its entry point.
    pub stages: &'static [(wgpu::ShaderStages, &'static str)],
    /// The layout of each bind group, by index. One that the stages do not use is empty.
    pub groups: &'static [&'static [wgpu::BindGroupLayoutEntry]],
    /// The bytes of immediate data.
    pub immediate_size: u32,
    /// The layout of each vertex buffer.
    pub vertex_buffers: &'static [VertexBufferSlot],
    /// What a mesh shader draws.
    pub topology: Option<wgpu::PrimitiveTopology>,
    /// What the device must be opened with.
    pub features: wgpu::Features,
    /// The least that the device's limits may be.
    pub limits: wgpu::Limits,
    #[doc(hidden)]
    pub overrides: fn(&Constants) -> Overrides,
    #[doc(hidden)]
    pub kind: Kind,
}

/// What the shaders leave open in a pipeline that draws.
#[derive(Clone, Debug, Default)]
pub struct DrawState {
    /// How vertices make primitives, and which are culled.
    pub primitive: wgpu::PrimitiveState,
    /// The depth and stencil tests.
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    /// The samples of each pixel.
    pub multisample: wgpu::MultisampleState,
    /// wgpu's `multiview_mask`, or its `multiview`.
    pub multiview: Option<core::num::NonZeroU32>,
}

impl<'a, Kind, Constants> PipelineInfo<'a, Kind, Constants> {
    /// Takes other code with the same interface, as from a hot reload.
    #[must_use]
    pub fn with_wgsl(self, wgsl: &'a str) -> Self {
        Self { wgsl, module: None, ..self }
    }

    /// Takes a module that has been created from the same code.
    #[must_use]
    pub fn with_module(self, module: &'a wgpu::ShaderModule) -> Self {
        Self { module: Some(module), ..self }
    }

    /// Takes these constants in place of the shader's defaults.
    #[must_use]
    pub fn with_constants(self, constants: Constants) -> Self {
        Self { constants, ..self }
    }

    /// Creates the shader module, unless one has been given.
    pub fn create_module(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        self.module.cloned().unwrap_or_else(|| create_shader_module(device, self.label, self.wgsl))
    }

    /// Creates the layout, which holds only what the stages use.
    pub fn create_layout(&self, device: &wgpu::Device) -> wgpu::PipelineLayout {
        let stages = self.stages.iter().fold(wgpu::ShaderStages::NONE, |all, stage| all | stage.0);
        create_pipeline_layout(device, self.label, self.groups, self.immediate_size, stages)
    }

    fn entry_point(&self, stage: wgpu::ShaderStages) -> Option<&'static str> {
        self.stages.iter().find(|own| own.0 == stage).map(|own| own.1)
    }
}

impl<Constants> PipelineInfo<'_, kind::Compute, Constants> {
    /// Creates the pipeline.
    pub fn create(&self, device: &wgpu::Device) -> wgpu::ComputePipeline {
        let constants = &(self.overrides)(&self.constants);
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.create_layout(device)),
            module: &self.create_module(device),
            entry_point: self.entry_point(wgpu::ShaderStages::COMPUTE),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            cache: self.cache,
        })
    }
}

impl<const TARGETS: usize, Constants> PipelineInfo<'_, kind::Draw<TARGETS>, Constants> {
    /// Creates the pipeline, with a target for each colour that it writes.
    pub fn create(
        &self,
        device: &wgpu::Device,
        targets: [Option<wgpu::ColorTargetState>; TARGETS],
        state: DrawState,
    ) -> wgpu::RenderPipeline {
        self.create_for_pass(device, &targets, state)
    }

    /// As `create`, for a pass that has more targets or fewer. Those that the shader does not write need an empty mask.
    pub fn create_for_pass(
        &self,
        device: &wgpu::Device,
        targets: &[Option<wgpu::ColorTargetState>],
        state: DrawState,
    ) -> wgpu::RenderPipeline {
        use wgpu::ShaderStages as Stages;
        let (module, layout) = (&self.create_module(device), self.create_layout(device));
        let constants = &(self.overrides)(&self.constants);
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let fragment = self.entry_point(Stages::FRAGMENT).map(|name| wgpu::FragmentState {
            module,
            entry_point: Some(name),
            compilation_options: options(),
            targets,
        });
        let DrawState { primitive, depth_stencil, multisample, multiview } = state;
        let Some(topology) = self.topology else {
            let entry_point = self.entry_point(Stages::VERTEX);
            let buffers = self.vertex_buffers;
            return device.create_render_pipeline(&render_pipeline_descriptor! {
                multiview;
                label: Some(self.label),
                layout: Some(&layout),
                vertex: wgpu::VertexState { module, entry_point, compilation_options: options(), buffers },
                fragment: fragment,
                primitive: primitive,
                depth_stencil: depth_stencil,
                multisample: multisample,
                cache: self.cache,
            });
        };
        let task = |name| wgpu::TaskState { module, entry_point: Some(name), compilation_options: options() };
        device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&layout),
            task: self.entry_point(Stages::TASK).map(task),
            mesh: wgpu::MeshState { module, entry_point: self.entry_point(Stages::MESH), compilation_options: options() },
            fragment,
            primitive: wgpu::PrimitiveState { topology, ..primitive },
            depth_stencil,
            multisample,
            multiview,
            cache: self.cache,
        })
    }
}
