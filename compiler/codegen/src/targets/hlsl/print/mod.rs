//! The HLSL of a module: its variables and its functions.

mod dialect;
mod entry_points;
mod operations;
mod textures;

pub use dialect::RESERVED;

use crate::Code;
use crate::passes::Context;
use crate::print::{Expr, Printer};
use crate::targets::Written;
use crate::usage::{Preamble, Usage};
use dialect::{Hlsl, SYNTAX};
use slang_ir::layout::MatrixOrder;
use slang_ir::{Access, AddressSpace, Buffer, GlobalId, Texture, TypeKind};

pub fn write(cx: &mut Context, _: &Usage) -> Option<Written> {
    let mut p = Printer::new(cx, &SYNTAX, &Hlsl);
    p.name_entry_points();
    for global in p.globals_to_declare() {
        // A parameter or a result stays in the signature of its entry point.
        if !p.module.is_whole_varying(global) {
            declare_global(&mut p, global);
        }
    }
    // A variable that began with `SV_` would read as a semantic.
    p.declare_builtins("static ", |semantic| semantic.trim_start_matches("SV_"));
    p.gap();
    p.called_functions();
    for index in 0..p.module.entry_points.len() {
        entry_points::print(&mut p, index);
    }
    let header = match p.module.layouts.uniform.order {
        MatrixOrder::RowMajor => "#pragma pack_matrix(row_major)\n",
        MatrixOrder::ColumnMajor => "#pragma pack_matrix(column_major)\n",
    };
    Some(Written { code: Code::Text(p.finish(header)), preamble: Preamble::None })
}

fn declare_global(p: &mut Printer, id: GlobalId) {
    let ty = p.module.global_type(id);
    let name = p.name_global(id);
    let declarator = p.declarator(ty, &name);
    match p.module.global_space(id) {
        AddressSpace::TaskPayload if let Some(wrapper) = operations::wrapping_struct(p, ty, false) => {
            p.keep_in_variable(id, &name, Expr::atom(&name).member(operations::WRAPPED_FIELD));
            p.line(format!("groupshared {wrapper} {name};"));
        }
        AddressSpace::Workgroup | AddressSpace::TaskPayload => p.line(format!("groupshared {declarator};")),
        AddressSpace::Handle => declare_resource(p, id, &declarator),
        _ => p.declare_global(id, format!("static {declarator}")),
    }
}

fn declare_resource(p: &mut Printer, id: GlobalId, declarator: &str) {
    let module = p.module;
    let class = match module.types.kind(module.types.innermost(module.global_type(id))) {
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
    let annotations = &module.globals[id].annotations;
    let prefix = match annotations.input_attachment {
        Some(index) => format!("[[vk::input_attachment_index({index})]] "),
        None if annotations.memory.coherent && class == 'u' => "globallycoherent ".to_owned(),
        None => String::new(),
    };
    p.line(format!("{prefix}{declarator}{register};"));
}
