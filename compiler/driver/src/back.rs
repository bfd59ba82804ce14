//! Code generation for a lowered module. It needs nothing of the front end, and so may run on another thread.

use slang_base::lists::*;
use slang_base::{Diagnostics, SourceMap};
use slang_codegen::Inspection;
use slang_ir::{Module, Parameter};

use crate::reflection::Reflection;
use crate::{Advanced, Code, Options, WgslDialect};

/// A module for one target, with its parameters bound.
pub struct Lowered {
    pub module: Module,
    /// If it was asked for. Generating code adds what each entry point in it uses.
    pub reflection: Option<Reflection>,
}

pub fn generate(
    mut module: Module,
    reflection: Option<&mut Reflection>,
    only_entry_point: Option<usize>,
    options: &Options,
    sources: &SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<Code> {
    if let Some(index) = only_entry_point {
        keep_one_entry_point(&mut module, index);
    }
    let advanced = &options.advanced;
    let options = slang_codegen::Options {
        spirv_minor_version: advanced.spirv_minor_version,
        vulkan_memory_model: advanced.capabilities.iter().any(|name| name == "vk_mem_model"),
        nvidia_reordering: advanced.capabilities.iter().any(|name| {
            name.starts_with("ser_nv") || name.starts_with("spvShaderInvocationReorder") && name.ends_with("NV")
        }),
        // Any other capability may imply a later version than the profile's.
        spirv_version_is_limit: advanced.restrictive_capabilities
            && advanced.capabilities.iter().all(|name| name.starts_with("spirv_")),
        keep_entry_point_names: !advanced.rename_entry_point,
        debug: advanced.debug,
        sources: Some(sources),
        folder_names: &advanced.folder_names,
        inspection: inspection(advanced),
        naga_version: advanced.naga_version,
        wgsl_for_linking: advanced.wgsl_for_linking,
        wgsl_dialect: match options.wgsl_dialect {
            WgslDialect::Naga => slang_codegen::WgslDialect::Naga,
            WgslDialect::Browser => slang_codegen::WgslDialect::Browser,
        },
        describe_usage: reflection.is_some(),
        invert_y: advanced.invert_y,
        locate_lines: advanced.locate_wgsl_lines && module.target == slang_ir::Target::Wgsl,
        std430_byte_buffers: advanced.std430_byte_buffers,
        direct3d_position_w: advanced.direct3d_position_w,
        preserve_parameters: advanced.preserve_parameters,
        unknown_image_formats: advanced.unknown_image_formats,
    };
    let slang_codegen::Generated { code, entry_points, requirements, line_spans } =
        slang_codegen::generate(module, &options, diagnostics)?;
    if let Some(reflection) = reflection {
        reflection.note_usage(only_entry_point.unwrap_or(0), entry_points, &requirements);
        reflection.line_spans = line_spans;
    }
    Some(Code(code))
}

#[cfg(feature = "unstable")]
fn inspection(advanced: &Advanced) -> Inspection {
    Inspection { validates: advanced.validate_ir, dumps: advanced.dump_ir }
}

#[cfg(not(feature = "unstable"))]
fn inspection(_: &Advanced) -> Inspection {
    Inspection::default()
}

/// The uniform parameters of the others stay, as globals that nothing uses.
fn keep_one_entry_point(module: &mut Module, kept: usize) {
    slang_ir::isolate_varyings(module, &module.entry_points[kept].clone());
    let kept = kept as u32;
    for (_, global) in module.globals.iter_mut() {
        match &mut global.parameter {
            Some(Parameter { owner: Some((entry, _)), .. }) if *entry == kept => *entry = 0,
            parameter @ Some(Parameter { owner: Some(_), .. }) => *parameter = None,
            _ => {}
        }
    }
    module.entry_points = vec![module.entry_points.swap_remove(kept as usize)];
}
