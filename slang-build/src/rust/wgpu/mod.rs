//! Glue for wgpu: the shader module and its layout, and what each entry point needs to be drawn or dispatched.

mod features;
mod groups;

use slang_compiler::internal::ir::Stage;

use super::constants::specialization_fields;
use super::entry_points::Entry;
use super::mirrors::Use;
use super::shader::Compiled;
use super::{Generator, put};
use crate::items::Key;
use crate::names::pascal_case;

/// A constant expression for the stages whose bits are set.
pub fn stages(mask: u32) -> String {
    let known = [
        (Stage::Vertex, "VERTEX"),
        (Stage::Fragment, "FRAGMENT"),
        (Stage::Compute, "COMPUTE"),
        (Stage::Task, "TASK"),
        (Stage::Mesh, "MESH"),
    ];
    let named = known
        .iter()
        .filter(|(stage, _)| mask >> *stage as u32 & 1 == 1)
        .map(|(_, name)| format!("wgpu::ShaderStages::{name}"));
    named.reduce(|all, next| format!("{all}.union({next})")).unwrap_or_else(|| "wgpu::ShaderStages::NONE".into())
}

impl Generator<'_> {
    pub(super) fn wgpu_glue(&mut self, compiled: &Compiled, entries: &mut [Entry]) {
        let groups = self.bind_groups(compiled);
        let mut immediate_size = 0;
        let is_in_code = compiled.artifact.texts[0].contains("var<immediate>");
        for pushed in compiled.resources.pushed.iter().filter(|_| is_in_code) {
            let Some(mirror) = self.buffer_mirror(compiled.module, pushed.data, Use::Push) else { continue };
            immediate_size = immediate_size.max(mirror.size);
            self.define_own(&format!("set_{}", pushed.name), |_, key| {
                format!(
                    "/// Sets the immediate data `{}`.\npub fn {key}(pass: &mut impl support::Pass, value: impl Into<{}>) {{\n    \
                     pass.push(support::as_bytes(&value.into()));\n}}",
                    pushed.name, mirror.name
                )
            });
        }
        let features = features::required(compiled, entries);
        let features = self.define_own("FEATURES", |_, key| {
            format!("/// What the device must be opened with.\npub const {key}: wgpu::Features = {features};")
        });
        let shader = self.define_own("Shader", |this, key| this.shader_struct(compiled, key, &groups, immediate_size));
        for entry in entries {
            entry.add_requirement("FEATURES", "wgpu::Features", features);
            entry_glue(entry, shader);
        }
    }

    /// `groups` has the index and type of each bind group.
    fn shader_struct(&mut self, compiled: &Compiled, key: Key, groups: &[(u32, Key)], immediate_size: u32) -> String {
        let (wgsl, code) = (&compiled.artifact.texts[0], compiled.code);
        let mut overrides = Vec::new();
        // wgpu refuses a value for an override that is not in the code.
        for (constant, name) in specialization_fields(compiled.module)
            .into_iter()
            .filter(|(it, _)| wgsl.contains(&format!("@id({})", it.id)))
        {
            let data = Self::constant_data(compiled.module, constant);
            let value = format!(
                "constants.{name}{}",
                if data.enumeration.and_then(|id| self.enumeration(compiled.module, id)).is_some() {
                    ".to_raw()"
                } else {
                    ""
                }
            );
            let widened = if data.ty == slang_compiler::internal::ir::Type::BOOL { " as u8" } else { "" };
            overrides.push(format!("(\"{}\", {value}{widened} as f64)", constant.id));
        }
        let count = groups.iter().map(|(index, _)| index + 1).max().unwrap_or(0);
        let layout = |index| {
            groups
                .iter()
                .find(|(own, _)| *own == index)
                .map_or("None".into(), |(_, group)| format!("Some(&{group}::layout(device))"))
        };
        let layouts: String = (0..count).map(|index| format!("                    {},\n", layout(index))).collect();
        let label = format!("Some({:?})", self.task.path.file_stem().unwrap_or_default());

        let mut text =
            format!("/// The shader module and its pipeline layout.\n#[derive(Clone, Debug)]\npub struct {key} {{\n");
        put!(
            text,
            "    /// Holds every entry point.\n    pub module: wgpu::ShaderModule,\n    /// Fits every entry point.\n    pub layout: wgpu::PipelineLayout,"
        );
        put!(text, "    overrides: [(&'static str, f64); {}],\n}}\n\nimpl {key} {{", overrides.len());
        let (parameter, default) = compiled.constants.map_or_else(Default::default, |constants| {
            (format!(", constants: &{constants}"), format!(", &{constants}::default()"))
        });
        put!(
            text,
            "    /// Creates the module and its layout.\n    pub fn new(device: &wgpu::Device) -> Self {{\n        Self::from_wgsl(device, {code}{default})\n    }}\n"
        );
        if compiled.constants.is_some() {
            put!(
                text,
                "    /// As `new`, for pipelines that get these constants.\n    pub fn with_constants(device: &wgpu::Device{parameter}) -> Self {{"
            );
            put!(text, "        Self::from_wgsl(device, {code}, constants)\n    }}\n");
        }
        text + &format!(
            "    /// Takes other code with the same interface, as from a hot reload.
    pub fn from_wgsl(device: &wgpu::Device, wgsl: &str{parameter}) -> Self {{
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        Self {{
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {{ label: {label}, source }}),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{
                label: {label},
                bind_group_layouts: &[
{layouts}                ],
                immediate_size: {immediate_size},
            }}),
            overrides: [{}],
        }}
    }}

    /// The options for any of its stages.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {{
        wgpu::PipelineCompilationOptions {{ constants: &self.overrides, ..Default::default() }}
    }}
}}",
            overrides.join(", ")
        )
    }
}

fn entry_glue(entry: &mut Entry, shader: Key) {
    let name = if entry.text.contains("const WGSL_NAME") { "WGSL_NAME" } else { "NAME" };
    let stage = format!(
        "module: &shader.module,\n        entry_point: Some({name}),\n        compilation_options: shader.compilation_options(),"
    );
    let state = |ty: &str, parameter: &str, field: &str| {
        format!(
            "\n/// This stage of a pipeline.\npub fn state<'a>(shader: &'a {shader}{parameter}) -> wgpu::{ty}<'a> {{\n    wgpu::{ty} {{\n        {stage}{field}\n    }}\n}}\n"
        )
    };
    match entry.entry.stage {
        Stage::Vertex => {
            vertex_buffers(entry);
            entry.text += &state("VertexState", "", "\n        buffers: VERTEX_BUFFERS,");
        }
        Stage::Fragment => {
            entry.text +=
                &state("FragmentState", ", targets: &'a [Option<wgpu::ColorTargetState>]", "\n        targets,")
        }
        Stage::Task => entry.text += &state("TaskState", "", ""),
        Stage::Mesh => entry.text += &state("MeshState", "", ""),
        Stage::Compute => {
            put!(
                entry.text,
                "\n/// Creates the pipeline.\npub fn pipeline(device: &wgpu::Device, shader: &{shader}) -> wgpu::ComputePipeline {{"
            );
            put!(
                entry.text,
                "    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {{\n        label: Some(NAME),"
            );
            put!(
                entry.text,
                "        layout: Some(&shader.layout),\n        {stage}\n        cache: None,\n    }})\n}}"
            );
            if let Some(constants) = entry.groups_need {
                let (parameter, argument) =
                    constants.map_or_else(Default::default, |key| (format!(", constants: &{key}"), ", constants"));
                put!(entry.text, "\n/// Dispatches enough workgroups to run at least `threads`.");
                put!(entry.text, "pub fn dispatch(pass: &mut wgpu::ComputePass<'_>, threads: [u32; 3]{parameter}) {{");
                put!(
                    entry.text,
                    "    let [x, y, z] = groups_for(threads{argument});\n    pass.dispatch_workgroups(x, y, z);\n}}"
                );
            }
        }
        _ => {}
    }
}

fn vertex_buffers(Entry { text, vertex_buffers, .. }: &mut Entry) {
    put!(
        text,
        "\n/// The layout of each vertex buffer.\npub const VERTEX_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &["
    );
    let (mut parameters, mut calls) = (String::new(), String::new());
    for (index, buffer) in vertex_buffers.iter().enumerate() {
        put!(text, "    Some(wgpu::VertexBufferLayout {{\n        array_stride: {},", buffer.mirror.size);
        put!(
            text,
            "        step_mode: wgpu::VertexStepMode::{},\n        attributes: &[",
            if buffer.is_per_instance { "Instance" } else { "Vertex" }
        );
        for attribute in &buffer.attributes {
            let (format, offset, location) =
                (pascal_case(&attribute.format.name()), attribute.offset, attribute.location);
            put!(
                text,
                "            wgpu::VertexAttribute {{ format: wgpu::VertexFormat::{format}, offset: {offset}, shader_location: {location} }},"
            );
        }
        put!(text, "        ],\n    }}),");
        put!(parameters, "    {}: &support::ArrayBuffer<{}>,", buffer.name, buffer.mirror.name);
        put!(calls, "    pass.set_vertex_buffer({index}, {}.raw().slice(..));", buffer.name);
    }
    put!(text, "];");
    if !calls.is_empty() {
        put!(
            text,
            "\n/// Binds each vertex buffer to its slot.\npub fn set_vertex_buffers(\n    pass: &mut wgpu::RenderPass<'_>,\n{parameters}) {{\n{calls}}}"
        );
    }
}
