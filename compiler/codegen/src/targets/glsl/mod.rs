//! GLSL 4.60 for Vulkan, with one entry point, which is `main`.

mod operations;
mod specialized_arrays;
mod stages;
mod textures;

use super::BackEnd;
use crate::Code;
use crate::checks::{mesh_counts, recursion, varyings};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices, storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::{
    counters_and_samplers, heaps, interlock, non_uniform, ray_objects, resource_arrays, specialize, split_resources,
    texture_operands, uniforms,
};
use crate::passes::stage_io::{
    self, compute_outputs, inline_stage_operations, input_references, ray_data, split_varyings, task_payload,
    workgroup_size,
};
use crate::passes::{Abilities, Context, simplify};
use crate::print::names::Reserved;
use crate::print::printer::{Dialect, Printer};
use crate::print::syntax::Expr;
use crate::print::textures::{compared_globals, image_format};
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{
    Access, AddressSpace, Annotations, Buffer, BufferKind, Direction, GlobalId, Inst, Length, Module, Param, Scalar,
    Shape, SpecConstant, Texture, Type, TypeKind, Types,
};
use textures::texture_type;

struct Glsl;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: |_| Types::holds_resource,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        fall_through: exits::FallThrough::Keep,
    },
    passes: &[
        varyings::PASS,
        specialized_arrays::PASS,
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
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        inline_stage_operations::PASS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        interlock::PASS,
        resource_arrays::PASS,
        non_uniform::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        byte_buffers::PASS,
        input_references::PASS,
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
    Some(Code::Text(print(&mut Printer::new(cx, &storage, &Glsl))))
}

fn print(p: &mut Printer) -> String {
    if let Some(second) = p.module.entry_points.get(1) {
        p.blame(p.module.functions[second.function].span);
        p.lacks("way to hold two entry points in one file: pick one with `-entry`");
    }
    p.compared = compared_globals(p);
    let globals = p.globals_to_declare();
    let is_pushed = |&&id: &&GlobalId| {
        p.module.types.as_buffer(p.module.global_type(id)).is_some_and(|it| it.kind == BufferKind::PushConstant)
    };
    if let Some(&second) = globals.iter().filter(is_pushed).nth(1) {
        p.blame(p.module.globals[second].span);
        p.lacks("second block of push constants; an entry point's `uniform` parameters count as one");
    }
    for global in globals {
        declare_global(p, global);
    }
    let entry = p.module.entry_points.first();
    if let Some(entry) = entry {
        stages::declare_varyings(p, entry.stage, &p.module.interfaces[0]);
    }
    p.line("");
    p.called_functions();
    let mut layouts = String::new();
    if let Some(entry) = entry {
        p.functions.insert(entry.function, "main".to_owned());
        if p.module.functions[entry.function].annotations.stage.maximally_reconverges {
            p.require("GL_EXT_maximal_reconvergence");
            p.line("[[maximally_reconverges]]");
        }
        p.function(entry.function);
        layouts = stages::layouts(p, entry, &p.module.interfaces[0]);
    }
    define_pointer_types(p);
    let extensions = p.features.iter().filter(|name| name.starts_with("GL_"));
    let header: String = extensions.map(|name| format!("#extension {name} : require\n")).collect();
    p.finish(&format!("#version 460\n{header}{layouts}"))
}

/// Comes last, since a pointer's type may name a struct that holds that pointer.
fn define_pointer_types(p: &mut Printer) {
    while let Some((pointer, name)) = p.undefined.pop() {
        let layout = pointer.layout.unwrap_or(p.module.layouts.pointer);
        let align = layout.extent(p.module, pointer.pointee).align;
        let qualifiers = format!("buffer_reference, {}, buffer_reference_align = {align}", block_layout(p, layout));
        let fields = block_fields(p, TypeKind::Pointer(pointer));
        p.declarations += &format!("layout({qualifiers}) buffer {name} {{\n{fields}}};\n\n");
    }
}

/// Ray payloads and their kin are told apart by a number.
pub fn ray_data_location(module: &Module, global: GlobalId) -> usize {
    let space = module.global_space(global);
    module.globals.handles().take(global.index()).filter(|&earlier| module.global_space(earlier) == space).count()
}

fn declare_global(p: &mut Printer, id: GlobalId) {
    let (space, global) = (p.module.global_space(id), &p.module.globals[id]);
    let at_location =
        |p: &Printer, keyword| format!("layout(location = {}) {keyword} ", ray_data_location(p.module, id));
    let qualifier = match space {
        AddressSpace::Input | AddressSpace::Output => return,
        AddressSpace::Handle => return declare_resource(p, id),
        AddressSpace::Workgroup => "shared ".to_owned(),
        AddressSpace::TaskPayload => "taskPayloadSharedEXT ".to_owned(),
        AddressSpace::RayPayload => at_location(p, "rayPayloadEXT"),
        AddressSpace::CallableData => at_location(p, "callableDataEXT"),
        AddressSpace::HitObjectAttribute => at_location(p, "hitObjectAttributeNV"),
        AddressSpace::IncomingRayPayload => "rayPayloadInEXT ".to_owned(),
        AddressSpace::IncomingCallableData => "callableDataInEXT ".to_owned(),
        AddressSpace::HitAttribute => "hitAttributeEXT ".to_owned(),
        _ => String::new(),
    };
    let name = p.name_global(id);
    let line =
        format!("{qualifier}{}{};", p.declare(p.module.types.pointee(global.pointer), &name), p.global_initializer(id));
    p.line(&line);
}

fn binding(p: &Printer, id: GlobalId) -> String {
    let slot = p.module.slot_of(id).unwrap_or_default();
    if slot.space == 0 {
        format!("binding = {}", slot.index)
    } else {
        format!("set = {}, binding = {}", slot.space, slot.index)
    }
}

fn memory_qualifiers(annotations: &Annotations, access: Access) -> String {
    let is_coherent = annotations.memory.coherent || access == Access::RasterizerOrdered;
    let words = [
        (is_coherent, "coherent "),
        (annotations.memory.volatile, "volatile "),
        (access == Access::Write, "writeonly "),
    ];
    words.iter().filter(|word| word.0).map(|word| word.1).collect()
}

fn declare_resource(p: &mut Printer, id: GlobalId) {
    let (name, annotations) = (p.name_global(id), &p.module.globals[id].annotations);
    let (resource, lengths) = p.peel_arrays(p.module.global_type(id));
    if lengths.contains(&Length::Unbounded) {
        p.require("GL_EXT_nonuniform_qualifier");
    }
    let (mut layout, brackets) = (binding(p, id), p.brackets(&lengths));
    let declaration = match p.module.types.kind(resource) {
        TypeKind::Buffer(buffer) => return declare_buffer(p, id, buffer, &name, &brackets),
        TypeKind::Texture(texture) if texture.access != Access::Read => {
            let format = image_format(p, texture);
            if (texture.format.is_some() || !p.options.unknown_image_formats)
                && !matches!(&format[..], "bgra8" | "unknown")
            {
                layout = format!("{format}, {layout}");
            } else {
                p.require("GL_EXT_shader_image_load_formatted");
            }
            format!("uniform {}{}", memory_qualifiers(annotations, texture.access), texture_type(p, texture))
        }
        TypeKind::Texture(texture) => {
            if texture.shape == Shape::SubpassInput {
                let index = annotations.input_attachment.unwrap_or(0);
                layout = format!("input_attachment_index = {index}, {layout}");
            }
            format!(
                "uniform {}",
                texture_type(p, Texture { depth: texture.depth || p.compared.contains(&id), ..texture })
            )
        }
        _ => format!("uniform {}", p.type_name(resource)),
    };
    p.line(&format!("layout({layout}) {declaration} {name}{brackets};"));
}

fn declare_buffer(p: &mut Printer, id: GlobalId, buffer: Buffer, name: &str, brackets: &str) {
    let (place, keyword) = match buffer.kind {
        BufferKind::PushConstant => ("push_constant".to_owned(), "uniform"),
        BufferKind::ShaderRecord => ("shaderRecordEXT".to_owned(), "buffer"),
        BufferKind::Constant | BufferKind::ParameterBlock => (binding(p, id), "uniform"),
        _ if buffer.access == Access::Read => (binding(p, id), "readonly buffer"),
        _ => (binding(p, id), "buffer"),
    };
    if matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock) && buffer.layout.rules != Rules::Std140
    {
        p.require("GL_EXT_scalar_block_layout");
    }
    let (layout, fields) = (block_layout(p, buffer.layout), block_fields(p, TypeKind::Buffer(buffer)));
    let qualifiers = memory_qualifiers(&p.module.globals[id].annotations, buffer.access);
    let block = p.module_name(&format!("{name}_block"));
    p.line(&format!("layout({layout}, {place}) {qualifiers}{keyword} {block} {{\n{fields}}} {name}{brackets};"));
}

fn block_layout(p: &mut Printer, layout: Layout) -> String {
    let rules = match layout.rules {
        Rules::Std140 => "std140",
        Rules::Std430 => "std430",
        _ => {
            p.require("GL_EXT_scalar_block_layout");
            "scalar"
        }
    };
    // A row of ours is a column of theirs.
    if layout.order == MatrixOrder::ColumnMajor { format!("{rules}, row_major") } else { rules.to_owned() }
}

fn block_fields(p: &mut Printer, kind: TypeKind) -> String {
    if matches!(kind, TypeKind::Pointer(pointer) if pointer.pointee == Type::VOID) {
        return "    uint value;\n".to_owned();
    }
    let contents = p.contents(kind);
    match p.module.types.kind(contents) {
        TypeKind::Struct(id) => p.fields(id),
        _ => format!("    {};\n", p.declare(contents, "data")),
    }
}

/// The scalar's name, and what its vectors' and matrices' names start with.
fn scalar_names(p: &mut Printer, scalar: Scalar) -> (&'static str, &'static str) {
    let (name, prefix) = match scalar {
        Scalar::Bool => return ("bool", "b"),
        Scalar::I32 => return ("int", "i"),
        Scalar::U32 => return ("uint", "u"),
        Scalar::F32 => return ("float", ""),
        Scalar::F64 => return ("double", "d"),
        Scalar::F16 => ("float16_t", "f16"),
        Scalar::I8 => (scalar.name(), "i8"),
        Scalar::I16 => (scalar.name(), "i16"),
        Scalar::I64 => (scalar.name(), "i64"),
        Scalar::U8 => (scalar.name(), "u8"),
        Scalar::U16 => (scalar.name(), "u16"),
        Scalar::U64 => (scalar.name(), "u64"),
    };
    p.require("GL_EXT_shader_explicit_arithmetic_types");
    (name, prefix)
}

impl Dialect for Glsl {
    fn name(&self) -> &'static str {
        "GLSL"
    }

    fn reserved(&self) -> &'static Reserved {
        static RESERVED: Reserved = Reserved::new(include_str!("reserved.txt"), &["gl_", "GL_"]);
        &RESERVED
    }

    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar_names(p, scalar).0.to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}vec{count}", scalar_names(p, scalar).1),
            TypeKind::Matrix { element, rows, columns } if rows == columns => {
                format!("{}mat{rows}", scalar_names(p, element).1)
            }
            TypeKind::Matrix { element, rows, columns } => format!("{}mat{rows}x{columns}", scalar_names(p, element).1),
            TypeKind::Array(element, length) => {
                let (element, lengths) = p.peel_arrays(element);
                p.type_name(element) + &p.brackets(&[length]) + &p.brackets(&lengths)
            }
            TypeKind::Patch { element, count, .. } => self.type_name(p, TypeKind::Array(element, Length::Fixed(count))),
            TypeKind::Texture(texture) => texture_type(p, texture),
            TypeKind::Sampler { comparison } => if comparison { "samplerShadow" } else { "sampler" }.to_owned(),
            TypeKind::DescriptorHandle(_) => "uvec2".to_owned(),
            TypeKind::AccelerationStructure | TypeKind::RayQuery { .. } => {
                let is_query = kind != TypeKind::AccelerationStructure;
                if is_query || !p.module.entry_points.iter().any(|entry| entry.stage.is_ray_tracing()) {
                    p.require("GL_EXT_ray_query");
                }
                if is_query { "rayQueryEXT" } else { "accelerationStructureEXT" }.to_owned()
            }
            TypeKind::HitObject => {
                p.require("GL_NV_shader_invocation_reorder");
                "hitObjectNV".to_owned()
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                p.require("GL_EXT_buffer_reference");
                p.require("GL_EXT_buffer_reference_uvec2");
                let wanted = format!("Ptr_{}", p.module.type_name(pointer.pointee));
                p.helper(&wanted, &format!("{pointer:?}"), |p, name| {
                    p.undefined.push((pointer, name.to_owned()));
                    format!("layout(buffer_reference) buffer {name};")
                })
            }
            TypeKind::Pointer(_) => p.lacks("pointers to memory other than a device's buffers").text,
            TypeKind::String => p.lacks("strings").text,
            _ => p.lacks("values of this type").text,
        }
    }

    fn literal(&self, p: &mut Printer, scalar: Scalar, digits: String) -> Expr {
        let name = scalar_names(p, scalar).0;
        let suffix = match scalar {
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::F16 => {
                return Expr::atom(digits).pass_to(name);
            }
            Scalar::U32 => "u",
            Scalar::I64 => "l",
            Scalar::U64 => "ul",
            Scalar::F64 => "lf",
            _ => "",
        };
        Expr::number(digits + suffix)
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("uintBitsToFloat")
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, inst)
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declare(param.ty, name);
        }
        let ty = p.module.types.pointee(param.ty);
        let direction = match param.direction {
            _ if p.module.types.kind(ty).is_ray_object() => "",
            Direction::ConstRef => "",
            Direction::Out => "out ",
            _ => "inout ",
        };
        format!("{direction}{}", p.declare(ty, name))
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, default: Expr) -> String {
        format!("layout(constant_id = {}) const {} = {default};", constant.id, p.declare(constant.ty, name))
    }

    fn assigner(&self, p: &mut Printer, ty: Type) -> Option<String> {
        specialized_arrays::assigner(p, ty)
    }

    fn precise_keyword(&self) -> &'static str {
        "precise "
    }

    fn constant_prefix(&self) -> &'static str {
        "const"
    }
}
