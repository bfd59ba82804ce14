//! Finds whether any field lies in the padding after the last row of a row-major matrix.
//!
//! Direct3D's rules and `packoffset` put fields there, but SPIR-V counts that padding as a part of the matrix. An array
//! ends with its last element, so in such a module a padded row-major matrix is stored as an array of its rows.

use slang_base::Set;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{Module, Type, TypeKind};

pub fn any_is_filled(module: &Module) -> bool {
    let has_offsets =
        module.types.structs.iter().flat_map(|(_, it)| &it.fields).any(|it| it.annotations.offset.is_some());
    let mut pending: Vec<(Type, Layout)> = Vec::new();
    for kind in module.types.kinds() {
        let contents = match kind {
            TypeKind::Buffer(buffer) => Some((buffer.element, buffer.layout)),
            TypeKind::Pointer(pointer) => pointer.layout.map(|layout| (pointer.pointee, layout)),
            _ => None,
        };
        pending.push_all(contents.filter(|(_, layout)| has_offsets || layout.rules == Rules::D3dConstant));
    }
    let mut seen = Set::default();
    while let Some((ty, layout)) = pending.pop() {
        if !seen.insert((ty, layout)) {
            continue;
        }
        let fields = module.types.fields(module.types.innermost(ty));
        let offsets = layout.fields(module, fields).offsets;
        for (field, &offset) in fields.iter().zip(&offsets) {
            let layout = layout.within(field);
            let end = offset.saturating_add(layout.occupied(module, field.ty));
            let tail = end..end.saturating_add(trailing_padding(module, field.ty, layout));
            if !tail.is_empty() && offsets.iter().any(|other| tail.contains(other)) {
                return true;
            }
            pending.push((field.ty, layout));
        }
    }
    false
}

/// The bytes after each row of a row-major matrix; 0 for any other type.
pub fn row_padding(module: &Module, ty: Type, layout: Layout) -> u32 {
    match module.types.kind(ty) {
        TypeKind::Matrix { element, rows, columns } if layout.order == MatrixOrder::RowMajor => {
            layout.matrix_stride(element, rows, columns) - columns * element.bits() / 8
        }
        _ => 0,
    }
}

/// The [`row_padding`] of whatever `ty` ends with.
fn trailing_padding(module: &Module, ty: Type, layout: Layout) -> u32 {
    let ty = module.types.innermost(ty);
    let fields = module.types.fields(ty);
    match layout.fields(module, fields).offsets.into_iter().zip(fields).max_by_key(|&(offset, _)| offset) {
        Some((_, last)) => trailing_padding(module, last.ty, layout.within(last)),
        None => row_padding(module, ty, layout),
    }
}
