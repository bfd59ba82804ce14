//! HLSL 2021, as DXC takes it.

mod entry_points;
mod mesh_outputs;
mod operations;
mod payload_copies;
mod semantics;
mod single_dispatch;
mod tessellation_factors;
mod textures;
mod uniform_constants;
mod unrolling;

use super::BackEnd;
use crate::Code;
use crate::checks::{mesh_counts, recursion, varyings};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices, storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::{
    counters_and_samplers, non_uniform, ray_objects, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{self, inline_stage_operations, task_payload, workgroup_size};
use crate::passes::{Abilities, Context, simplify};
use crate::print::names::Reserved;
use crate::print::printer::{Dialect, Printer};
use crate::print::syntax::Expr;
use slang_ir::layout::MatrixOrder;
use slang_ir::{
    Access, AddressSpace, Annotations, Buffer, BufferKind, Direction, Field, GlobalId, Inst, Interpolation, Length, Op,
    Param, Sampling, Scalar, Semantic, SpecConstant, Texture, Type, TypeKind, Types,
};
use textures::texture_type;

pub struct Hlsl;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: true,
        has_combined_textures: false,
        byte_buffer_pieces: byte_buffers::Pieces::Vectors,
        has_matrix: super::is_float_matrix,
        fall_through: exits::FallThrough::Remove,
    },
    passes: &[
        varyings::PASS,
        semantics::PASS,
        tessellation_factors::PASS,
        uniform_constants::PASS,
        recursion::PASS,
        uniforms::PASS,
        stage_io::entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_objects::holders::PASS,
        split_resources::PASS,
        specialize::PASS,
        inline_stage_operations::PASS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        non_uniform::PASS,
        single_dispatch::PASS,
        payload_copies::PASS,
        mesh_outputs::PASS,
        unrolling::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        basic_operations::PASS,
        exits::PASS,
        storage::PASS,
        idioms::PASS,
    ],
    write,
};

/// A resource from a heap is a value like any other, with no global behind it.
fn fixed_resources(module: &slang_ir::Module) -> crate::passes::TypeTest {
    let has_heaps = !module.functions_with(|inst| inst.op == Op::ResolveHandle).is_empty();
    if has_heaps { super::is_combined_texture } else { Types::holds_resource }
}

fn write(cx: &mut Context) -> Option<Code> {
    let storage = std::mem::take(&mut cx.storage);
    Some(Code::Text(print(&mut Printer::new(cx, &storage, &Hlsl))))
}

fn print(p: &mut Printer) -> String {
    p.name_entry_points();
    for global in p.globals_to_declare() {
        declare_global(p, global);
    }
    p.declare_builtins("static");
    p.line("");
    p.called_functions();
    for index in 0..p.module.entry_points.len() {
        entry_points::print(p, index);
    }
    let is_row_major = p.module.layouts.uniform.order == MatrixOrder::RowMajor;
    p.finish(&format!("#pragma pack_matrix({}_major)\n", if is_row_major { "row" } else { "column" }))
}

fn declare_global(p: &mut Printer, id: GlobalId) {
    let module = p.module;
    let (ty, annotations) = (module.global_type(id), &module.globals[id].annotations);
    if module.is_whole_varying(id) {
        return;
    }
    let name = p.name_global(id);
    let declaration = p.declare(ty, &name);
    let line = match module.global_space(id) {
        AddressSpace::TaskPayload if let Some(carrier) = operations::carrier(p, ty) => {
            p.spell_global(id, Expr::atom(&name).member("value"));
            format!("groupshared {carrier} {name};")
        }
        AddressSpace::Workgroup | AddressSpace::TaskPayload => format!("groupshared {declaration};"),
        AddressSpace::Handle => {
            let kind = module.types.kind(p.peel_arrays(ty).0);
            let class = match kind {
                TypeKind::Sampler { .. } => 's',
                TypeKind::Buffer(buffer) if buffer.kind.is_constant() => 'b',
                TypeKind::Buffer(Buffer { access, .. }) | TypeKind::Texture(Texture { access, .. })
                    if access != Access::Read =>
                {
                    'u'
                }
                _ => 't',
            };
            let register = module.slot_of(id).map_or(String::new(), |slot| match slot.space {
                0 => format!(" : register({class}{})", slot.index),
                space => format!(" : register({class}{}, space{space})", slot.index),
            });
            let prefix = match annotations.input_attachment {
                Some(index) => format!("[[vk::input_attachment_index({index})]] "),
                None if annotations.memory.coherent && class == 'u' => "globallycoherent ".to_owned(),
                None => String::new(),
            };
            format!("{prefix}{declaration}{register};")
        }
        _ => format!("static {declaration}{};", p.global_initializer(id)),
    };
    p.line(&line);
}

/// Whether the user declared an `int` for a system value that Direct3D takes only as a `uint`.
fn must_be_unsigned(annotations: &Annotations, ty: Type) -> bool {
    ty == Type::INT
        && annotations.semantic.and_then(Semantic::system_value).is_some_and(|value| value.shape() == (Scalar::U32, 1))
}

fn access_prefix(access: Access) -> &'static str {
    match access {
        Access::Read => "",
        Access::ReadWrite | Access::Write => "RW",
        Access::RasterizerOrdered => "RasterizerOrdered",
        Access::Feedback => "Feedback",
    }
}

fn buffer_type(p: &mut Printer, buffer: Buffer) -> String {
    let prefix = access_prefix(buffer.access);
    if buffer.kind == BufferKind::ByteAddress {
        return format!("{prefix}ByteAddressBuffer");
    }
    let contents = p.contents(TypeKind::Buffer(buffer));
    let element = match p.module.types.kind(contents) {
        TypeKind::Array(element, Length::Unbounded) => p.type_name(element),
        _ => p.type_name(contents),
    };
    match buffer.kind {
        _ if buffer.kind.is_constant() => format!("ConstantBuffer<{element}>"),
        BufferKind::Texture => format!("TextureBuffer<{element}>"),
        BufferKind::Append => format!("AppendStructuredBuffer<{element}>"),
        BufferKind::Consume => format!("ConsumeStructuredBuffer<{element}>"),
        _ => format!("{prefix}StructuredBuffer<{element}>"),
    }
}

impl Dialect for Hlsl {
    fn name(&self) -> &'static str {
        "HLSL"
    }

    fn reserved(&self) -> &'static Reserved {
        static RESERVED: Reserved =
            Reserved::new(include_str!("reserved.txt"), &["RAY_FLAG_", "COMMITTED_", "CANDIDATE_"]);
        &RESERVED
    }

    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) if scalar.bits() == 8 => p.lacks("8-bit integers").text,
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar.name().to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", p.vector_name(element, 1)),
            // Only a declaration can spell an array.
            TypeKind::Array(element, length) => {
                let (element, count) = (p.type_name(element), p.length(length));
                p.helper(&format!("{element}_array{count}"), "", |_, name| {
                    format!("typedef {element} {name}[{count}];")
                })
            }
            TypeKind::Buffer(buffer) => buffer_type(p, buffer),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => {
                if comparison { "SamplerComparisonState" } else { "SamplerState" }.to_owned()
            }
            TypeKind::AccelerationStructure => "RaytracingAccelerationStructure".to_owned(),
            TypeKind::DescriptorHandle(_) => "uint2".to_owned(),
            TypeKind::RayQuery { flags } => format!("RayQuery<{flags}>"),
            TypeKind::HitObject => "dx::HitObject".to_owned(),
            TypeKind::Stream { topology, vertex } => {
                format!("{}Stream<{}>", ["Point", "Line", "Triangle"][topology as usize], p.type_name(vertex))
            }
            TypeKind::Patch { output, element, count } => {
                format!("{}Patch<{}, {count}>", if output { "Output" } else { "Input" }, p.type_name(element))
            }
            TypeKind::Pointer(_) => p.lacks("pointers").text,
            TypeKind::String => p.lacks("strings").text,
            _ => p.lacks("values of this type").text,
        }
    }

    fn literal(&self, p: &mut Printer, scalar: Scalar, digits: String) -> Expr {
        let suffix = match scalar {
            Scalar::I32 => "",
            Scalar::U32 => "u",
            Scalar::I64 => "ll",
            Scalar::U64 => "ull",
            Scalar::F16 => "h",
            Scalar::F32 => "f",
            Scalar::F64 => "l",
            _ => return Expr::atom(digits).pass_to(&p.vector_name(scalar, 1)),
        };
        Expr::number(digits + suffix)
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("asfloat")
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, inst)
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        let (direction, ty) = match param.direction {
            _ if !p.is_reference(param.ty) => ("", param.ty),
            Direction::ConstRef => ("", p.module.types.pointee(param.ty)),
            Direction::Out => ("out ", p.module.types.pointee(param.ty)),
            _ => ("inout ", p.module.types.pointee(param.ty)),
        };
        format!("{direction}{}{}", p.declare(ty, name), entry_points::semantic(&param.annotations))
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        p.constant_from_macro(constant, name, default)
    }

    fn precise_keyword(&self) -> &'static str {
        "precise "
    }

    fn constant_prefix(&self) -> &'static str {
        "static const"
    }

    // HLSL converts what is assigned to such a field.
    fn field_type(&self, field: &Field) -> Type {
        if must_be_unsigned(&field.annotations, field.ty) { Type::UINT } else { field.ty }
    }

    fn suffix(&self, annotations: &Annotations) -> String {
        entry_points::semantic(annotations)
    }

    fn qualifiers(&self, annotations: &Annotations) -> String {
        let interpolation = match annotations.varying.interpolation {
            Some(Interpolation::Flat | Interpolation::PerVertex) => "nointerpolation ",
            Some(Interpolation::Linear) => "noperspective ",
            Some(Interpolation::Perspective) | None => "",
        };
        let sampling = match annotations.varying.sampling {
            Some(Sampling::Centroid) => "centroid ",
            Some(Sampling::Sample) => "sample ",
            Some(Sampling::Center) | None => "",
        };
        [if annotations.precise.is_some() { "precise " } else { "" }, interpolation, sampling].concat()
    }
}
