//! The extensions that a module asks for, and the versions of naga that have wgpu's own.

use crate::WgslDialect;
use crate::print::Printer;
use crate::targets::wgsl::SUBGROUPS;
use crate::usage::{Feature, Usage};
use slang_base::lists::*;
use slang_ir::Scalar;

struct Extension {
    name: &'static str,
    /// What the shader does, in its own words.
    subject: &'static str,
    is_in_browsers: bool,
    /// The first naga that has it.
    since: u32,
    /// The first naga that must be asked for it. Those before refuse to be.
    asked_since: u32,
}

impl Extension {
    fn standard(name: &'static str, asked_since: u32) -> Extension {
        Extension { name, subject: name, is_in_browsers: true, since: 0, asked_since }
    }

    fn of_wgpu(name: &'static str, subject: &'static str, since: u32, asked_since: u32) -> Extension {
        Extension { name, subject, is_in_browsers: false, since, asked_since }
    }

    fn with(feature: Feature) -> Option<Extension> {
        Some(match feature {
            Feature::Scalar(Scalar::F16) => Self::standard("f16", 0),
            Feature::Waves => Self::standard(SUBGROUPS, u32::MAX),
            Feature::ClipDistances => Self::standard("clip_distances", 0),
            Feature::DualSourceBlending => Self::standard("dual_source_blending", 0),
            Feature::PrimitiveId => Self::standard("primitive_index", 29),
            Feature::Scalar(Scalar::I16 | Scalar::U16) => Self::of_wgpu("wgpu_int16", "16-bit integers", 30, 30),
            Feature::Scalar(Scalar::F64) => Self::of_wgpu("wgpu_f64", "`double`", 0, 31),
            Feature::MeshShading => Self::of_wgpu("wgpu_mesh_shader", "mesh shaders", 28, 28),
            Feature::RayQueries => Self::of_wgpu("wgpu_ray_query", "ray tracing", 0, 28),
            Feature::RayPipelines => Self::of_wgpu("wgpu_ray_tracing_pipeline", "ray-tracing pipelines", 29, 29),
            Feature::CooperativeMatrices => Self::of_wgpu("wgpu_cooperative_matrix", "cooperative matrices", 29, 29),
            Feature::ResourceArrays => Self::of_wgpu("wgpu_binding_array", "arrays of resources", 0, 30),
            Feature::PerVertexInputs => Self::of_wgpu("wgpu_per_vertex", "inputs for each vertex", 30, 30),
            Feature::Printf => Self::of_wgpu("wgpu_debug_printf", "`printf`", 31, 31),
            // wgpu marks its own extensions by their names.
            Feature::Extension(name) if name.as_str().starts_with("wgpu_") => {
                Self::of_wgpu(name.as_str(), name.as_str(), 0, 0)
            }
            Feature::Extension(name) => Self::standard(name.as_str(), 0),
            _ => return None,
        })
    }
}

pub fn is_browser(p: &Printer) -> bool {
    p.options.wgsl_dialect == WgslDialect::Browser
}

pub fn is_before_naga(p: &Printer, version: u32) -> bool {
    version == u32::MAX || p.options.naga_version.is_some_and(|own| own < version)
}

pub fn enables(p: &mut Printer, usage: &Usage) -> Vec<&'static str> {
    let mut enables = Vec::new();
    for &(feature, span) in usage.features.with_places() {
        let Some(Extension { name, subject, is_in_browsers, since, asked_since }) = Extension::with(feature) else {
            continue;
        };
        p.blame(span);
        if is_browser(p) && !is_in_browsers {
            p.lacks(&format!("{subject} in browsers"));
        } else if !is_browser(p) && is_before_naga(p, since) {
            p.lacks(&format!("{subject} before wgpu {since}"));
        }
        if (is_browser(p) || !is_before_naga(p, asked_since)) && !enables.contains(&name) {
            enables.push(name);
        }
    }
    enables
}

pub fn directives(p: &Printer, enables: &[&str]) -> String {
    let mut header: String = enables.iter().mapped(|name| format!("enable {name};\n")).concat();
    // Slang lets a shader sample, or use its wave, in any control flow, as the other targets do.
    if enables.contains(&SUBGROUPS) {
        header += "diagnostic(off, subgroup_uniformity);\n";
    }
    if is_browser(p) {
        header += "diagnostic(off, derivative_uniformity);\n";
    }
    header
}
