//! The declarations of buffers, textures and samplers, and of the blocks that device pointers lead to.

use super::dialect::Glsl;
use super::textures::texture_type;
use crate::print::tree::Block;
use crate::print::{Printer, Statement};
use crate::usage::{Resource, ResourceKind};
use slang_base::lists::*;
use slang_base::{ImageFormat, Span};
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{Access, Annotations, Buffer, BufferKind, GlobalId, Length, Shape, Texture, Type, TypeKind};

/// `usage` is `None` for push constants and shader records, which have no binding.
pub fn declare(p: &mut Printer, id: GlobalId, usage: Option<Resource>) {
    let name = p.name_global(id);
    let annotations = &p.module.globals[id].annotations;
    let (resource, lengths) = p.peel_arrays(p.module.global_type(id));
    if lengths.contains(&Length::Unbounded) {
        p.require("GL_EXT_nonuniform_qualifier");
    }
    let brackets = p.brackets(&lengths);
    let (layout, declaration) = match p.module.types.kind(resource) {
        TypeKind::Buffer(buffer) => return declare_buffer(p, id, buffer, &name, &brackets),
        TypeKind::Texture(texture) if texture.access != Access::Read => {
            (format_qualifier(p, usage), memory_qualifiers(annotations, texture.access) + &texture_type(p, texture))
        }
        TypeKind::Texture(texture) => {
            let layout = match texture.shape {
                Shape::SubpassInput => {
                    format!("input_attachment_index = {}, ", annotations.input_attachment.unwrap_or(0))
                }
                _ => String::new(),
            };
            let depth = usage.map_or(texture.depth, Resource::is_depth_texture);
            (layout, texture_type(p, Texture { depth, ..texture }))
        }
        _ => (String::new(), p.type_name(resource)),
    };
    p.line(format!("layout({layout}{}) uniform {declaration} {name}{brackets};", binding(p, id)));
}

fn format_qualifier(p: &mut Printer, usage: Option<Resource>) -> String {
    match usage.map(|it| it.kind) {
        // GLSL has no name for BGRA, but an image with no format reads and writes it.
        Some(ResourceKind::StorageTexture { format: Some(format), .. }) if format != ImageFormat::Bgra8Unorm => {
            format!("{}, ", format.glsl_name())
        }
        _ => {
            p.require("GL_EXT_shader_image_load_formatted");
            String::new()
        }
    }
}

pub fn binding(p: &Printer, id: GlobalId) -> String {
    let slot = p.module.slot_of(id).unwrap_or_default();
    match slot.space {
        0 => format!("binding = {}", slot.index),
        set => format!("set = {set}, binding = {}", slot.index),
    }
}

pub fn memory_qualifiers(annotations: &Annotations, access: Access) -> String {
    let words = [
        (annotations.memory.coherent || access == Access::RasterizerOrdered, "coherent "),
        (annotations.memory.volatile, "volatile "),
        (access == Access::Write, "writeonly "),
    ];
    words.iter().filter(|word| word.0).mapped(|word| word.1).concat()
}

fn declare_buffer(p: &mut Printer, id: GlobalId, buffer: Buffer, name: &str, brackets: &str) {
    let is_uniform = matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock);
    let (place, keyword) = match buffer.kind {
        BufferKind::PushConstant => ("push_constant".to_owned(), "uniform"),
        BufferKind::ShaderRecord => ("shaderRecordEXT".to_owned(), "buffer"),
        _ if is_uniform => (binding(p, id), "uniform"),
        _ if buffer.access == Access::Read => (binding(p, id), "readonly buffer"),
        _ => (binding(p, id), "buffer"),
    };
    // The same extension lets a uniform block be std430.
    if is_uniform && buffer.layout.rules != Rules::Std140 {
        p.require("GL_EXT_scalar_block_layout");
    }
    let layout = block_layout(p, buffer.layout);
    let body = block_fields(p, TypeKind::Buffer(buffer));
    let qualifiers = memory_qualifiers(&p.module.globals[id].annotations, buffer.access);
    let block = p.module_name(&format!("{name}_block"));
    let header = format!("layout({layout}, {place}) {qualifiers}{keyword} {block}");
    p.emit(Statement::Scope { header, body, footer: format!("}} {name}{brackets};") });
}

/// Comes last, since a pointer's type may name a struct that holds that pointer.
pub fn define_pointer_types(p: &mut Printer, glsl: &Glsl) {
    while let Some((pointer, name)) = glsl.next_undefined_pointer() {
        let layout = pointer.layout.unwrap_or(p.module.layouts.pointer);
        let align = layout.extent(p.module, pointer.pointee).align;
        let qualifiers = format!("buffer_reference, {}, buffer_reference_align = {align}", block_layout(p, layout));
        let body = block_fields(p, TypeKind::Pointer(pointer));
        let header = format!("layout({qualifiers}) buffer {name}");
        p.declare_above(Statement::Scope { header, body, footer: "};".to_owned() }, Span::NONE);
    }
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

fn block_fields(p: &mut Printer, kind: TypeKind) -> Block {
    // A block cannot be empty, though nothing is ever read through a `void*`.
    if matches!(kind, TypeKind::Pointer(pointer) if pointer.pointee == Type::VOID) {
        return vec![p.field_line("uint value".to_owned(), Span::NONE)];
    }
    let contents = p.contents(kind);
    if let TypeKind::Struct(id) = p.module.types.kind(contents) {
        return p.fields(id);
    }
    let data = p.declarator(contents, "data");
    vec![p.field_line(data, Span::NONE)]
}
