//! What differs between the major versions of wgpu.

/// A major version.
#[derive(Clone, Copy)]
pub struct Version(pub u32);

pub fn check_version(version: u32) -> Result<(), String> {
    match version {
        27..=31 => Ok(()),
        _ => Err(format!("there is glue for wgpu 27 to 31, not for {version}")),
    }
}

impl Version {
    /// What this version calls a feature of the latest. `None` if it has no such thing.
    pub fn feature(self, name: &'static str) -> Option<&'static str> {
        match (name, self.0) {
            ("IMMEDIATES", 27) => Some("PUSH_CONSTANTS"),
            ("PRIMITIVE_INDEX", ..=28) => Some("SHADER_PRIMITIVE_INDEX"),
            // It has the first, but not for WGSL.
            ("EXPERIMENTAL_MESH_SHADER" | "EXPERIMENTAL_MESH_SHADER_POINTS" | "SHADER_BARYCENTRICS", 27) => None,
            ("ACCELERATION_STRUCTURE_BINDING_ARRAY" | "MEMORY_DECORATION_COHERENT", ..=28) => None,
            _ => Some(name),
        }
    }

    /// How this version says a limit of the latest. `None` if it has no such thing.
    pub fn limit(self, name: &'static str, value: u32) -> Option<(&'static str, u32)> {
        let since = match name {
            "max_immediate_size" if self.0 == 27 => return Some(("max_push_constant_size", value)),
            "max_inter_stage_shader_variables" if self.0 <= 28 => {
                return Some(("max_inter_stage_shader_components", value.saturating_mul(4)));
            }
            "max_task_invocations_per_workgroup"
            | "max_task_invocations_per_dimension"
            | "max_mesh_invocations_per_workgroup"
            | "max_mesh_invocations_per_dimension"
            | "max_task_payload_size"
            | "max_mesh_output_vertices"
            | "max_mesh_output_primitives" => 28,
            "max_binding_array_acceleration_structure_elements_per_shader_stage" => 29,
            "max_bind_groups_plus_vertex_buffers" | "max_buffers_and_acceleration_structures_per_shader_stage" => 30,
            "max_storage_buffers_in_vertex_stage"
            | "max_storage_buffers_in_fragment_stage"
            | "max_storage_textures_in_vertex_stage"
            | "max_storage_textures_in_fragment_stage" => 31,
            _ => 27,
        };
        (self.0 >= since).then_some((name, value))
    }

    /// Whether a draw needs an empty bind group at each index that its pipeline skips. Each generated group then
    /// carries one, since a pass cannot create it.
    pub fn binds_gaps(self) -> bool {
        self.0 <= 28
    }

    /// A `support::VertexBufferSlot`.
    pub fn vertex_buffer_slot(self, layout: &str) -> String {
        if self.0 >= 30 { format!("Some({layout})") } else { layout.into() }
    }

    /// The part of `support` that hides the differences from the rest.
    pub fn support(self) -> String {
        let since = |version: u32, new: &'static str, old: &'static str| if self.0 >= version { new } else { old };
        let set_immediates = since(
            28,
            "set_immediates($offset, $bytes)",
            "set_push_constants($(wgpu::ShaderStages::$stages,)? $offset, $bytes)",
        );
        let multiview = since(28, "multiview_mask", "multiview");
        let slot = since(30, "Option<wgpu::VertexBufferLayout<'static>>", "wgpu::VertexBufferLayout<'static>");
        let mapped = since(
            30,
            "buffer.get_mapped_range(..).map_err(|_| wgpu::BufferAsyncError)",
            "Ok(buffer.get_mapped_range(..))",
        );
        let may_be_webgl =
            since(29, "device.adapter_info().backend == wgpu::Backend::Gl", "cfg!(target_family = \"wasm\")");
        let each_layout = since(29, "(!entries.is_empty()).then_some(layout)", "layout");
        let immediates = since(28, "immediate_size", PUSH_CONSTANT_RANGES);
        let structure_array = since(
            29,
            "wgpu::BindingResource::AccelerationStructureArray(structures)",
            "panic!(\"this version of wgpu has no arrays of acceleration structures\")",
        );
        let binds_gaps = self.binds_gaps();
        let no_limits = super::limits::none(self);
        format!(
            "macro_rules! set_immediates {{
    ($pass:expr, [$($stages:ident)?], $offset:expr, $bytes:expr) => {{ $pass.{set_immediates} }};
}}

macro_rules! render_pipeline_descriptor {{
    ($multiview:expr; $($field:ident: $value:expr,)*) => {{
        wgpu::RenderPipelineDescriptor {{ {multiview}: $multiview, $($field: $value,)* }}
    }};
}}

/// One vertex buffer, as a `wgpu::VertexState` lists them.
pub type VertexBufferSlot = {slot};

fn mapped_bytes(buffer: &wgpu::Buffer) -> Result<wgpu::BufferView, wgpu::BufferAsyncError> {{
    {mapped}
}}

fn may_be_webgl(device: &wgpu::Device) -> bool {{
    {may_be_webgl}
}}

fn structure_array<'a>(structures: &'a [&'a wgpu::Tlas]) -> wgpu::BindingResource<'a> {{
    {structure_array}
}}

/// Whether a draw needs an empty bind group at each index that its pipeline skips.
const BINDS_GAPS: bool = {binds_gaps};

fn create_pipeline_layout(
    device: &wgpu::Device,
    label: &str,
    groups: &[&[wgpu::BindGroupLayoutEntry]],
    immediate_size: u32,
    stages: wgpu::ShaderStages,
) -> wgpu::PipelineLayout {{
    let layouts = Vec::from_iter(groups.iter().map(|entries| create_bind_group_layout(device, label, entries)));
    let each = core::iter::zip(groups, &layouts).map(|(entries, layout)| {each_layout});
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{
        label: Some(label),
        bind_group_layouts: &Vec::from_iter(each),
        {immediates},
    }})
}}

/// The limits of the weakest device, without any that a shader counts against.
#[doc(hidden)]
pub const NO_LIMITS: wgpu::Limits = {no_limits};

"
        )
    }
}

/// A pass must name the stages of the range exactly, and a render pass names both of its own.
const PUSH_CONSTANT_RANGES: &str = "push_constant_ranges: &[wgpu::PushConstantRange {
            stages: if stages == wgpu::ShaderStages::COMPUTE { stages } else { wgpu::ShaderStages::VERTEX_FRAGMENT },
            range: 0..immediate_size,
        }][..usize::from(immediate_size > 0)]";
