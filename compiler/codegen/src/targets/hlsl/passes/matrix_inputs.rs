//! Has a vertex shader take each matrix by rows, as it does on every other target, so that one vertex buffer serves all.
//!
//! Its struct may lie in a buffer too, where the order is the module's. So the shader takes a twin, and converts that.

use crate::passes::{Context, Pass};
use slang_ir::layout::{MatrixOrder, Rules};
use slang_ir::{Builder, Direction, Stage, Type, TypeKind, Types, Value};

pub const PASS: Pass = Pass::new("matrix inputs", run);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    // With Direct3D's own layout, a host expects what slangc gives.
    if module.layouts.uniform.rules == Rules::D3dConstant || module.layouts.uniform.order == MatrixOrder::RowMajor {
        return;
    }
    for entry in module.entry_points.clone().into_iter().filter(|entry| entry.stage == Stage::Vertex) {
        for index in 0..module.functions[entry.function].params.len() {
            let param = &mut module.functions[entry.function].params[index];
            if param.direction != Direction::In || !holds_matrix(&module.types, param.ty) {
                continue;
            }
            let declared = param.ty;
            param.ty = twin(&mut module.types, declared);
            param.annotations.varying.is_by_rows = param.ty == declared;
            let taken = Value::Param(index as u32);
            module.rebuild(entry.function, |b, mut body| {
                let converted = convert(b, taken, declared);
                b.draft.function.map_uses(&mut body, &mut |value| if value == taken { converted } else { value });
                body.into_iter().for_each(|stmt| b.push(stmt));
            });
        }
    }
}

fn holds_matrix(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|part| matches!(types.kind(part), TypeKind::Matrix { .. }))
}

/// `ty` itself, unless it holds a struct with a matrix.
fn twin(types: &mut Types, ty: Type) -> Type {
    match types.kind(ty) {
        TypeKind::Array(element, length) => {
            let element = twin(types, element);
            types.intern(TypeKind::Array(element, length))
        }
        TypeKind::Struct(id) if holds_matrix(types, ty) => {
            let mut definition = types.structs[id].clone();
            for field in &mut definition.fields {
                let declared = field.ty;
                field.ty = twin(types, declared);
                field.annotations.varying.is_by_rows = field.ty == declared && holds_matrix(types, declared);
            }
            definition.name = format!("{}_by_rows", definition.name).as_str().into();
            types.add_struct(definition)
        }
        _ => ty,
    }
}

fn convert(b: &mut Builder, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty {
        return value;
    }
    b.construct_with(ty, |b, index, part_type| {
        let part = b.part(value, index);
        convert(b, part, part_type)
    })
}
