//! Where Metal's types, declarations and operators depart from C's.

use super::operations;
use super::textures::texture_type;
use crate::passes::memory::storage::FieldBytes;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c};
use crate::print::{Dialect, Expr, Literal, Printer, Subject, Syntax};
use crate::targets::cpp::print::{KEYWORDS, braced_aggregate, value_initialized};
use slang_ir::{
    Access, AddressSpace, BinaryOp, Buffer, BufferKind, Cooperative, Direction, Field, Inst, Intrinsic, Length, Param,
    Role, Scalar, SpecConstant, Type, TypeKind,
};
use std::cell::OnceCell;

pub static RESERVED: Reserved = Reserved::new(&[KEYWORDS, include_str!("reserved.txt")], &["METAL_", "slang_"]);

pub static SYNTAX: Syntax =
    Syntax { constant_prefix: "constant", promotes_narrow_integers: true, ..Syntax::like_c("Metal", &RESERVED) };

static RAY_PARAMETERS: &str = include_str!("ray_parameters.metal");

#[derive(Default)]
pub struct Msl {
    /// The member in which a task shader leaves how many meshes to launch.
    pub mesh_groups: OnceCell<String>,
    /// The member that points to a mesh's counts of vertices and primitives.
    pub mesh_counts: OnceCell<String>,
}

fn scalar_name(p: &mut Printer, scalar: Scalar) -> String {
    let name = match scalar {
        Scalar::F64 => return p.lacks_word("`double`"),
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

/// Whether the type is written with a `*`: a buffer is, and a handle has the type of its resource.
fn is_buffer_pointer(p: &Printer, ty: Type) -> bool {
    match p.module.types.kind(ty) {
        TypeKind::Buffer(_) => true,
        TypeKind::DescriptorHandle(resource) => is_buffer_pointer(p, resource),
        _ => false,
    }
}

fn buffer_type(p: &mut Printer, buffer: Buffer) -> String {
    let space = match buffer.kind {
        BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => "constant",
        _ if buffer.access == Access::Read => "const device",
        _ => "device",
    };
    let name = p.pointee_name(TypeKind::Buffer(buffer));
    let pointee = p.pointee_type(TypeKind::Buffer(buffer));
    // Before a pointer's type, the space would be that of what it points to.
    if is_buffer_pointer(p, pointee) { format!("{name} {space}*") } else { format!("{space} {name}*") }
}

impl Dialect for Msl {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => scalar_name(p, scalar),
            TypeKind::Atomic(scalar @ (Scalar::I32 | Scalar::U32 | Scalar::U64 | Scalar::F32)) => {
                format!("atomic_{}", p.vector_name(scalar, 1))
            }
            TypeKind::Atomic(Scalar::F16) => "half".to_owned(),
            TypeKind::Atomic(scalar) => p.lacks_word(&format!("atomic `{}`", scalar.name())),
            TypeKind::Vector(scalar, count) => format!("{}{count}", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", p.vector_name(element, 1)),
            TypeKind::Array(element, Length::Fixed(count)) => {
                format!("array<{}, {}>", p.type_name(element), count.max(1))
            }
            TypeKind::Array(element, Length::Unbounded) => format!("array<{}, 1>", p.type_name(element)),
            TypeKind::Array(..) => p.lacks_word("arrays sized by a specialization constant"),
            TypeKind::Buffer(buffer) => buffer_type(p, buffer),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                // With a name of its own, it can follow another address space.
                let pointee = p.pointee_name(kind);
                let stored = if pointer.pointee == Type::VOID { Type::VOID } else { p.pointee_type(kind) };
                let define = |_: &mut Printer, name: &str| format!("using {name} = device {pointee}*;");
                p.helper_named("pointer", Subject::Type(p.module.types.kind(stored)), &format!("{pointee}_ptr"), define)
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
            TypeKind::Cooperative(Cooperative::Matrix(matrix)) => super::cooperative::type_name(p, matrix),
            TypeKind::Pointer(_) => p.lacks_word("pointers to memory other than a device's buffers"),
            TypeKind::String => p.lacks_word("strings"),
            _ => p.lacks_word("counterpart of this type"),
        }
    }

    fn field(&self, p: &mut Printer, field: &Field, name: &str, bytes: &mut FieldBytes) -> String {
        [if bytes.packed { "packed_" } else { "" }, &p.declarator(field.ty, name)].concat()
    }

    /// A plain vector would raise the alignment of the struct.
    fn padding(&self, p: &mut Printer, name: &str, offset: u32, room: u32) -> (String, u32) {
        p.padding_of_integers(name, offset, room, |_| "packed_uint4".to_owned())
    }

    /// A function constant has no default, so a second constant supplies it.
    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        let type_name = p.type_name(constant.ty);
        let given = p.module_name(&format!("{name}_given"));
        format!(
            "constant {type_name} {given} [[function_constant({})]];\n\
             constant {type_name} {name} = is_function_constant_defined({given}) ? {given} : {default};",
            constant.id
        )
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declarator(param.ty, name);
        }
        let ty = p.module.types.pointee(param.ty);
        // None of a query's methods is `const`.
        let is_constant =
            param.direction == Direction::ConstRef && !matches!(p.module.types.kind(ty), TypeKind::RayQuery { .. });
        format!("{} {}thread& {name}", p.type_name(ty), if is_constant { "const " } else { "" })
    }

    fn start_precise_function(&self, p: &mut Printer) {
        p.line("#pragma METAL fp math_mode(safe)");
        p.line("#pragma METAL fp contract(off)");
    }

    fn literal(&self, p: &mut Printer, literal: Literal) -> Expr {
        match literal.scalar {
            Scalar::I32 => literal.with_suffix(""),
            Scalar::U32 => literal.with_suffix("u"),
            Scalar::I64 => literal.with_suffix("l"),
            Scalar::U64 => literal.with_suffix("ul"),
            Scalar::F16 => literal.with_suffix("h"),
            Scalar::F32 => literal.with_suffix("f"),
            scalar => literal.converted_to(&p.vector_name(scalar, 1)),
        }
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("as_type<float>")
    }

    fn zero(&self, p: &mut Printer, ty: Type) -> Expr {
        match p.module.types.kind(ty) {
            TypeKind::DescriptorHandle(_) if is_buffer_pointer(p, ty) => Expr::atom("nullptr"),
            TypeKind::Cooperative(Cooperative::Matrix(matrix)) => {
                let zero = p.integer(matrix.element, 0);
                self.splat(p, zero, ty)
            }
            _ => value_initialized(p, ty),
        }
    }

    fn splat(&self, p: &mut Printer, element: Expr, ty: Type) -> Expr {
        let name = p.type_name(ty);
        match p.module.types.as_cooperative_matrix(ty) {
            Some(matrix) => element.pass_to(&format!("make_filled_simdgroup_matrix<{}, 8, 8>", matrix.element.name())),
            None => element.pass_to(&name),
        }
    }

    fn aggregate(&self, p: &mut Printer, ty: Type, parts: Vec<Expr>) -> Expr {
        braced_aggregate(p, ty, parts)
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, self, inst)
    }

    fn binary(&self, p: &mut Printer, op: BinaryOp, operands: [Expr; 2], shape: Shape) -> Expr {
        match op {
            BinaryOp::Remainder if shape.0.is_float() => Expr::call("fmod", &operands),
            _ => binary_as_c(p, op, operands, shape),
        }
    }

    fn prepare_intrinsic(&self, p: &mut Printer, intrinsic: &Intrinsic, _: &Inst) {
        if intrinsic.role == Some(Role::StartRayQuery) {
            p.include(RAY_PARAMETERS);
        }
    }

    fn intrinsic_argument(&self, p: &mut Printer, call: &Inst, position: usize) -> Expr {
        super::cooperative::argument(p, call, position).unwrap_or_else(|| p.value(call.args[position]))
    }
}
