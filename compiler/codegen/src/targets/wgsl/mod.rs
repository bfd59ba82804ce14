//! WGSL, in naga's dialect or the browser's.

mod entry_points;
mod kept_rays;
mod lanes;
mod mesh_outputs;
mod operations;
mod refused_constants;
mod textures;
mod uniform_arrays;
pub mod wide_integers;

use super::BackEnd;
use crate::Code;
use crate::WgslDialect;
use crate::checks::{mesh_counts, recursion, varyings};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices, storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::{
    counters_and_samplers, heaps, interlock, ray_objects, resource_arrays, specialize, split_resources,
    texture_operands, uniforms,
};
use crate::passes::stage_io::{
    self, compute_outputs, inline_stage_operations, ray_data, split_varyings, task_payload, workgroup_size,
};
use crate::passes::{Abilities, Context, simplify};
use crate::print::names::Reserved;
use crate::print::printer::{Dialect, Printer};
use crate::print::syntax::Expr;
use crate::print::textures::{compared_globals, globals_reached_by};
use slang_ir::{
    Access, AddressSpace, BufferKind, Direction, GlobalId, Inst, Length, Param, Scalar, SpecConstant, Texture,
    TypeKind, Types,
};
use textures::texture_type;

pub struct Wgsl;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: |_| Types::holds_resource,
        passes_parts_of_variables: false,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: false,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        fall_through: exits::FallThrough::Remove,
    },
    passes: &[
        varyings::PASS,
        recursion::PASS,
        uniforms::PASS,
        stage_io::entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_data::PASS,
        ray_objects::holders::PASS,
        ray_objects::PASS,
        ray_objects::CHECK_LOCAL,
        kept_rays::PASS,
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        inline_stage_operations::PASS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        interlock::PASS,
        resource_arrays::PASS,
        uniform_arrays::PASS,
        mesh_outputs::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        byte_buffers::PASS,
        refused_constants::PASS,
        matrices::PASS,
        basic_operations::PASS,
        exits::PASS,
        storage::PASS,
        idioms::PASS,
    ],
    write,
};

fn write(cx: &mut Context) -> Option<Code> {
    let storage = std::mem::take(&mut cx.storage);
    Some(Code::Text(print(&mut Printer::new(cx, &storage, &Wgsl))))
}

fn print(p: &mut Printer) -> String {
    p.name_entry_points();
    p.compared = compared_globals(p);
    let with_atomics = globals_reached_by(p, |op, _| op == slang_ir::TextureOp::TexelPointer);
    for global in p.globals_to_declare() {
        declare_global(p, global, with_atomics.contains(&global));
    }
    p.declare_builtins("var<private>");
    p.line("");
    p.called_functions();
    for index in 0..p.module.entry_points.len() {
        entry_points::print(p, index);
    }
    let is_browser = p.options.wgsl_dialect == WgslDialect::Browser;
    let mut header = String::new();
    for feature in std::mem::take(&mut p.features) {
        if feature == wide_integers::FEATURE {
            p.declarations.insert_str(0, wide_integers::FUNCTIONS);
            continue;
        }
        if is_browser && feature.starts_with("wgpu_") {
            p.lacks(&format!("`{feature}` in browsers"));
        }
        if is_browser || feature != "subgroups" {
            header += &format!("enable {feature};\n");
        }
        if is_browser && feature == "subgroups" {
            header += "diagnostic(off, subgroup_uniformity);\n";
        }
    }
    // Slang lets a shader sample in any control flow, as the other targets do.
    if is_browser {
        header += "diagnostic(off, derivative_uniformity);\n";
    }
    p.finish(&header)
}

fn declare_global(p: &mut Printer, id: GlobalId, has_texel_atomics: bool) {
    let module = p.module;
    let ty = p.storage.with_atomics.get(&id).copied().unwrap_or(module.global_type(id));
    let space = match module.global_space(id) {
        AddressSpace::Input | AddressSpace::Output => return,
        AddressSpace::Handle => return declare_resource(p, id, has_texel_atomics),
        AddressSpace::Workgroup => "workgroup",
        AddressSpace::TaskPayload => "task_payload",
        _ => "private",
    };
    let name = p.name_global(id);
    let declaration = match module.types.kind(ty) {
        TypeKind::Array(element, length) if space == "workgroup" => {
            format!("{name}: array<{}, {}>", p.type_name(element), p.length(length))
        }
        _ => p.declare(ty, &name),
    };
    let line = format!("var<{space}> {declaration}{};", p.global_initializer(id));
    p.line(&line);
}

fn declare_resource(p: &mut Printer, id: GlobalId, has_texel_atomics: bool) {
    let name = p.name_global(id);
    let (resource, lengths) = p.peel_arrays(p.module.global_type(id));
    let (kind, slot) = (p.module.types.kind(resource), p.module.slot_of(id));
    let (space, mut type_name) = match kind {
        TypeKind::Buffer(buffer) => {
            let space = match buffer.kind {
                BufferKind::PushConstant if slot.is_none() => "<immediate>",
                BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => "<uniform>",
                _ if buffer.access == Access::Read => "<storage, read>",
                _ => "<storage, read_write>",
            };
            let contents = p.storage.with_atomics.get(&id).copied().unwrap_or_else(|| p.contents(kind));
            let contents_name = p.type_name(contents);
            if lengths.is_empty() || matches!(p.module.types.kind(contents), TypeKind::Struct(_)) {
                (space, contents_name)
            } else {
                // Each buffer of a binding array must hold a struct.
                if let Some(global) = p.globals.get_mut(&id) {
                    global.member = Some("items".to_owned());
                }
                let wrap = |_: &mut Printer, name: &str| format!("struct {name} {{ items: {contents_name} }}");
                (space, p.helper("Items", &contents_name, wrap))
            }
        }
        TypeKind::Texture(texture) => {
            let name = texture_type(p, Texture { depth: texture.depth || p.compared.contains(&id), ..texture });
            ("", if has_texel_atomics { name.replace("read_write", "atomic") } else { name })
        }
        _ => ("", p.type_name(resource)),
    };
    match lengths[..] {
        [] => {}
        [length] => {
            p.require("wgpu_binding_array");
            let count = if length == Length::Unbounded { String::new() } else { format!(", {}", p.length(length)) };
            type_name = format!("binding_array<{type_name}{count}>");
        }
        _ => drop(p.lacks("arrays of arrays of resources")),
    }
    let place = slot.map(|slot| format!("@group({}) @binding({}) ", slot.space, slot.index)).unwrap_or_default();
    p.line(&format!("{place}var{space} {name}: {type_name};"));
}

impl Dialect for Wgsl {
    fn name(&self) -> &'static str {
        "WGSL"
    }

    fn reserved(&self) -> &'static Reserved {
        static RESERVED: Reserved = Reserved::new(include_str!("reserved.txt"), &["wide_"]);
        &RESERVED
    }

    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Scalar(Scalar::Bool) => "bool".to_owned(),
            TypeKind::Scalar(Scalar::I32) => "i32".to_owned(),
            TypeKind::Scalar(Scalar::U32) => "u32".to_owned(),
            TypeKind::Scalar(Scalar::F32) => "f32".to_owned(),
            TypeKind::Scalar(Scalar::F16) => {
                p.require("f16");
                "f16".to_owned()
            }
            TypeKind::Scalar(Scalar::I64 | Scalar::U64) => {
                p.require(wide_integers::FEATURE);
                "wide".to_owned()
            }
            TypeKind::Vector(scalar @ (Scalar::I64 | Scalar::U64), count) => {
                format!("array<{}, {count}>", p.vector_name(scalar, 1))
            }
            TypeKind::Atomic(Scalar::I64 | Scalar::U64) => p.lacks("atomic operations on 64-bit integers").text,
            TypeKind::Scalar(scalar) => p.lacks(&format!("`{}`", scalar.name())).text,
            TypeKind::Vector(scalar, count) => format!("vec{count}<{}>", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => {
                format!("mat{rows}x{columns}<{}>", p.vector_name(element, 1))
            }
            TypeKind::Array(element, Length::Unbounded) => format!("array<{}>", p.type_name(element)),
            TypeKind::Array(element, length @ Length::Fixed(_)) => {
                format!("array<{}, {}>", p.type_name(element), p.length(length))
            }
            TypeKind::Array(..) => p.lacks("arrays sized by a specialization constant, except `groupshared` ones").text,
            TypeKind::Atomic(scalar) if scalar.is_float() => p.lacks("atomic floats outside buffers").text,
            TypeKind::Atomic(scalar) => format!("atomic<{}>", p.vector_name(scalar, 1)),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => if comparison { "sampler_comparison" } else { "sampler" }.to_owned(),
            TypeKind::DescriptorHandle(_) => "vec2<u32>".to_owned(),
            TypeKind::AccelerationStructure | TypeKind::RayQuery { .. } => {
                p.require("wgpu_ray_query");
                if kind == TypeKind::AccelerationStructure { "acceleration_structure" } else { "ray_query" }.to_owned()
            }
            TypeKind::Pointer(_) => p.lacks("pointers that are values").text,
            TypeKind::String => p.lacks("strings").text,
            _ => p.lacks("counterpart of this type").text,
        }
    }

    fn literal(&self, p: &mut Printer, scalar: Scalar, digits: String) -> Expr {
        if wide_integers::is_wide(scalar) {
            return wide_integers::literal(p, &digits);
        }
        let name = p.vector_name(scalar, 1);
        Expr::number(digits + if scalar == Scalar::F16 { "h" } else { &name[..1] })
    }

    // A constant expression may not be infinite, but a function's result may.
    fn float_from_bits(&self, p: &mut Printer, bits: Expr) -> Expr {
        let define =
            |_: &mut Printer, name: &str| format!("fn {name}(bits: u32) -> f32 {{\n    return bitcast<f32>(bits);\n}}");
        bits.pass_to(&p.helper("float_from_bits", "", define))
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        if p.casts_pointer(inst) {
            return Some(p.lacks("pointers that are values"));
        }
        wide_integers::operation(p, inst).or_else(|| operations::print(p, inst))
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if param.direction == Direction::In || !p.is_reference(param.ty) {
            return p.declare(param.ty, name);
        }
        format!("{name}: ptr<function, {}>", p.type_name(p.module.types.pointee(param.ty)))
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        if wide_integers::is_wide(p.shape(constant.ty).0) {
            p.lacks("64-bit specialization constants");
        }
        format!("@id({}) override {} = {default};", constant.id, p.declare(constant.ty, name))
    }

    fn start_precise_function(&self, p: &mut Printer) {
        p.blame(p.current().annotations.precise.unwrap_or(p.span));
        p.ignores("`precise`: a driver may fuse and reorder this arithmetic");
    }

    fn constant_prefix(&self) -> &'static str {
        "const"
    }
}
