//! The Metal Shading Language.
//!
//! Metal has no variables outside functions. So the module's variables and functions are the members of one struct,
//! which each entry point fills in from its arguments.

mod block_references;
mod entry_points;
mod meshes;
mod operations;
mod parameters;
mod textures;
mod varyings;

use super::BackEnd;
use crate::Code;
use crate::checks::{mesh_counts, recursion};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices, storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::{
    counters_and_samplers, ray_objects, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{
    self, compute_outputs, inline_stage_operations, split_varyings, task_payload, workgroup_size,
};
use crate::passes::{Abilities, Context, simplify};
use crate::print::names::Reserved;
use crate::print::printer::{Dialect, Printer};
use crate::print::syntax::Expr;
use slang_ir::{
    Access, AddressSpace, BufferKind, Direction, GlobalId, Inst, Length, Param, Scalar, SpecConstant, TypeKind,
};
use textures::texture_type;

pub struct Msl;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: super::counted_buffers,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Keep,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        fall_through: exits::FallThrough::Keep,
    },
    passes: &[
        crate::checks::varyings::PASS,
        recursion::PASS,
        uniforms::PASS,
        stage_io::entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_objects::holders::PASS,
        ray_objects::PASS,
        ray_objects::CHECK_LOCAL,
        block_references::PASS,
        split_resources::PASS,
        specialize::PASS,
        inline_stage_operations::PASS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        byte_buffers::PASS,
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
    Some(Code::Text(print(&mut Printer::new(cx, &storage, &Msl))))
}

fn print(p: &mut Printer) -> String {
    p.name_entry_points();
    let shader = p.module_name("Shader");
    p.open(&format!("struct {shader}"));
    let mut globals = p.globals_to_declare();
    globals.extend(p.module.interfaces.iter().flat_map(|interface| interface.leaves.iter().map(|leaf| leaf.1)));
    for global in globals {
        if !p.globals.contains_key(&global) {
            p.declare_member(global, shared_space(p, global));
        }
    }
    entry_points::declare_builtins(p);
    p.line("");
    p.called_functions();
    for entry in &p.module.entry_points {
        p.function(entry.function);
    }
    p.out.pop();
    p.close("};\n");
    for index in 0..p.module.entry_points.len() {
        entry_points::print(p, index, &shader);
    }
    p.define_pointees();
    let mut header = String::from("#include <metal_stdlib>\n");
    for feature in std::mem::take(&mut p.features) {
        match feature.as_str() {
            "slang_ray_parameters" => p.declarations.insert_str(0, include_str!("ray_parameters.metal")),
            "slang_atomic_add_half" => p.declarations.insert_str(0, include_str!("atomic_add_half.metal")),
            name => header += &format!("#include <{name}>\n"),
        }
    }
    p.finish(&(header + "using namespace metal;\n"))
}

/// The address space of a global that the shader's struct only points to.
fn shared_space(p: &Printer, id: GlobalId) -> Option<&'static str> {
    let is_mesh_output = |interface: &slang_ir::Interface| {
        interface.leaves.iter().any(|(varying, global)| *global == id && varying.output && varying.arrayed.is_some())
    };
    let is_received = p.module.is_whole_varying(id);
    match p.module.global_space(id) {
        AddressSpace::Workgroup => Some("threadgroup"),
        AddressSpace::TaskPayload => Some(if is_received { "const object_data" } else { "object_data" }),
        AddressSpace::Output if p.module.interfaces.iter().any(is_mesh_output) => Some("threadgroup"),
        _ => None,
    }
}

fn scalar_name(p: &mut Printer, scalar: Scalar) -> String {
    let name = match scalar {
        Scalar::F64 => return p.lacks("`double`").text,
        Scalar::I8 => "char",
        Scalar::I16 => "short",
        Scalar::I64 => "long",
        Scalar::U8 => "uchar",
        Scalar::U16 => "ushort",
        Scalar::U64 => "ulong",
        Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F16 | Scalar::F32 => scalar.name(),
    };
    name.to_owned()
}

impl Dialect for Msl {
    fn name(&self) -> &'static str {
        "Metal"
    }

    fn reserved(&self) -> &'static Reserved {
        static RESERVED: Reserved = Reserved::new(
            concat!(include_str!("../cpp/keywords.txt"), include_str!("reserved.txt")),
            &["METAL_", "slang_"],
        );
        &RESERVED
    }

    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => scalar_name(p, scalar),
            TypeKind::Atomic(scalar @ (Scalar::I32 | Scalar::U32 | Scalar::U64 | Scalar::F32)) => {
                format!("atomic_{}", p.vector_name(scalar, 1))
            }
            TypeKind::Atomic(Scalar::F16) => "half".to_owned(),
            TypeKind::Atomic(scalar) => p.lacks(&format!("atomic `{}`", scalar.name())).text,
            TypeKind::Vector(scalar, count) => format!("{}{count}", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", p.vector_name(element, 1)),
            TypeKind::Array(element, Length::Fixed(count)) => {
                format!("array<{}, {}>", p.type_name(element), count.max(1))
            }
            TypeKind::Array(element, Length::Unbounded) => format!("array<{}, 1>", p.type_name(element)),
            TypeKind::Array(..) => p.lacks("arrays sized by a specialization constant").text,
            TypeKind::Buffer(buffer) => {
                let space = match buffer.kind {
                    BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => "constant",
                    _ if buffer.access == Access::Read => "const device",
                    _ => "device",
                };
                let pointee = p.pointee_name(kind);
                if pointee.ends_with('*') { format!("{pointee} {space}*") } else { format!("{space} {pointee}*") }
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                // With a name of its own, it can follow another address space.
                let pointee = p.pointee_name(kind);
                p.helper(&format!("{pointee}_ptr"), &pointee, |_, name| format!("using {name} = device {pointee}*;"))
            }
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { .. } => "sampler".to_owned(),
            TypeKind::DescriptorHandle(resource) => {
                // A struct may hold the handle of a buffer of itself.
                p.announce_contents(p.module.types.kind(resource));
                p.type_name(resource)
            }
            TypeKind::AccelerationStructure => "raytracing::instance_acceleration_structure".to_owned(),
            TypeKind::RayQuery { .. } => {
                "raytracing::intersection_query<raytracing::triangle_data, raytracing::instancing>".to_owned()
            }
            TypeKind::Pointer(_) => p.lacks("pointers to memory other than a device's buffers").text,
            TypeKind::String => p.lacks("strings").text,
            _ => p.lacks("counterpart of this type").text,
        }
    }

    fn literal(&self, p: &mut Printer, scalar: Scalar, digits: String) -> Expr {
        let suffix = match scalar {
            Scalar::I32 => "",
            Scalar::U32 => "u",
            Scalar::I64 => "l",
            Scalar::U64 => "ul",
            Scalar::F16 => "h",
            Scalar::F32 => "f",
            _ => return Expr::atom(digits).pass_to(&p.vector_name(scalar, 1)),
        };
        Expr::number(digits + suffix)
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("as_type<float>")
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, inst)
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declare(param.ty, name);
        }
        let ty = p.module.types.pointee(param.ty);
        let is_constant =
            param.direction == Direction::ConstRef && !matches!(p.module.types.kind(ty), TypeKind::RayQuery { .. });
        format!("{} {}thread& {name}", p.type_name(ty), if is_constant { "const " } else { "" })
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        let (type_name, given) = (p.type_name(constant.ty), p.module_name(&format!("{name}_given")));
        format!(
            "constant {type_name} {given} [[function_constant({})]];\n\
             constant {type_name} {name} = is_function_constant_defined({given}) ? {given} : {default};",
            constant.id
        )
    }

    fn start_precise_function(&self, p: &mut Printer) {
        p.line("#pragma METAL fp math_mode(safe)");
        p.line("#pragma METAL fp contract(off)");
    }

    fn constant_prefix(&self) -> &'static str {
        "constant"
    }
}
