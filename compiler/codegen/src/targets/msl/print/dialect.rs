//! Where Metal's types, declarations and operators depart from C's.

use super::memory::Memory;
use super::operations;
use super::textures::texture_type;
use crate::passes::memory::storage::FieldBytes;
use crate::print::names::Reserved;
use crate::print::operators::{Shape, binary_as_c};
use crate::print::{Dialect, Expr, Literal, Printer, Subject, Syntax};
use crate::targets::like_cpp::{KEYWORDS, braced_aggregate, value_initialized};
use crate::usage::MetalVersion;
use slang_ir::{
    Access, AddressSpace, BinaryOp, Buffer, BufferKind, Cooperative, Direction, Field, Inst, Intrinsic, Length, Module,
    Param, Role, Scalar, SpecConstant, Type, TypeKind,
};
use std::cell::{Cell, OnceCell};

pub static RESERVED: Reserved = Reserved::new(&[KEYWORDS, include_str!("reserved.txt")], &["METAL_", "MTL", "slang_"]);

pub static SYNTAX: Syntax =
    Syntax { constant_prefix: "constant", promotes_narrow_integers: true, ..Syntax::like_c("Metal", &RESERVED) };

static UNBOUNDED_ARRAY: &str = include_str!("unbounded_array.metal");
static RAY_PARAMETERS: &str = include_str!("ray_parameters.metal");

pub struct Msl {
    pub memory: Memory,
    /// The least that has all that has been printed.
    pub version: Cell<MetalVersion>,
    /// The member in which a task shader leaves how many meshes to launch.
    pub mesh_groups: OnceCell<String>,
    /// The member that points to a mesh's counts of vertices and primitives.
    pub mesh_counts: OnceCell<String>,
}

impl Msl {
    pub fn new(module: &Module) -> Msl {
        let version = Cell::new(MetalVersion::V3_0);
        Msl { memory: Memory::of(module), version, mesh_groups: OnceCell::new(), mesh_counts: OnceCell::new() }
    }

    pub fn require(&self, version: MetalVersion) {
        self.version.set(self.version.get().max(version));
    }

    /// Whether other threadgroups must see what is written to resources of this type.
    pub fn is_coherent(&self, resource: TypeKind) -> bool {
        let is_coherent = self.memory.coherent.contains(&resource);
        if is_coherent {
            self.require(MetalVersion::V3_2);
        }
        is_coherent
    }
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

fn buffer_type(p: &mut Printer, msl: &Msl, buffer: Buffer) -> String {
    let space = match buffer.kind {
        BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => "constant",
        _ if buffer.access == Access::Read => "const device",
        _ if msl.is_coherent(TypeKind::Buffer(buffer)) => "coherent(device) device",
        _ => "device",
    };
    format!("{space} {}*", p.pointee_name(TypeKind::Buffer(buffer)))
}

/// An array of resources that is an argument buffer of its own.
fn unbounded_array(p: &mut Printer, element: Type) -> String {
    p.include(UNBOUNDED_ARRAY);
    format!("slang_unbounded<{}>", p.type_name(element))
}

impl Dialect for Msl {
    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) => scalar_name(p, scalar),
            TypeKind::Atomic(scalar @ (Scalar::I32 | Scalar::U32 | Scalar::U64)) => {
                format!("atomic_{}", p.vector_name(scalar, 1))
            }
            // Each operation casts it, since some work on its bits.
            TypeKind::Atomic(scalar @ (Scalar::F16 | Scalar::F32)) => scalar_name(p, scalar),
            TypeKind::Atomic(scalar) => p.lacks_word(&format!("atomic `{}`", scalar.name())),
            TypeKind::Vector(scalar, count) => format!("{}{count}", p.vector_name(scalar, 1)),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", p.vector_name(element, 1)),
            TypeKind::Array(element, Length::Fixed(count)) => {
                format!("array<{}, {}>", p.type_name(element), count.max(1))
            }
            TypeKind::Array(element, Length::Unbounded)
                if p.module.types.is_resource(p.module.types.innermost(element)) =>
            {
                unbounded_array(p, element)
            }
            TypeKind::Array(element, Length::Unbounded) => format!("array<{}, 1>", p.type_name(element)),
            TypeKind::Array(..) => p.lacks_word("arrays sized by a specialization constant"),
            TypeKind::Buffer(buffer) => buffer_type(p, self, buffer),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                // With a name of its own, it can follow another address space.
                let pointee = p.pointee_name(kind);
                let stored = if pointer.pointee == Type::VOID { Type::VOID } else { p.pointee_type(kind) };
                let define = |_: &mut Printer, name: &str| format!("using {name} = device {pointee}*;");
                p.helper_named("pointer", Subject::Type(p.module.types.kind(stored)), &format!("{pointee}_ptr"), define)
            }
            TypeKind::Texture(texture) => texture_type(p, self, texture),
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
        self.require(MetalVersion::V3_2);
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
