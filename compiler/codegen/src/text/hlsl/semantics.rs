//! Makes the semantics of each entry point those that Direct3D needs.
//!
//! Leaves: a semantic on every varying, made from its location where it had none, so that stages agree.

use slang_base::Symbol;
use slang_ir::{
    AddressSpace, Binding, Block, Builder, Direction, EntryPoint, Module, Origin, Param, Semantic, Stage, Stmt,
    SystemValue, Type, TypeKind, Value, Varying, patch_constant_function, varyings,
};

pub fn run(module: &mut Module) {
    for entry in module.entry_points.clone() {
        for varying in varyings(module, &entry) {
            let Binding::Location { location, index } = varying.binding else { continue };
            let is_color = entry.stage == Stage::Fragment && varying.output;
            let is_target = varying.semantic.is_some_and(|it| it.name.as_str().eq_ignore_ascii_case("SV_Target"));
            if if is_color { is_target && index == 0 } else { varying.semantic.is_some() } {
                continue;
            }
            let name = Symbol::new(if is_color { "SV_Target" } else { "LOCATION" });
            set_semantic(module, &entry, &varying, name, location + index);
        }
        fit_tessellation_factors(module, &entry);
    }
}

fn set_semantic(module: &mut Module, entry: &EntryPoint, varying: &Varying, name: Symbol, index: u32) {
    let is_patch = matches!(varying.origin, Origin::PatchParam(_) | Origin::PatchResult);
    let id = patch_constant_function(module, entry).filter(|_| is_patch).unwrap_or(entry.function);
    let function = &mut module.functions[id];
    let (ty, annotations) = match varying.origin {
        Origin::Param(at) | Origin::PatchParam(at) => {
            let param = &mut function.params[at as usize];
            (param.ty, &mut param.annotations)
        }
        _ => (function.result, &mut function.annotations),
    };
    let semantic = Some(Semantic { name, index, span: varying.span });
    match innermost_field(&module.types, ty, varying) {
        Some((id, at)) => {
            annotations.semantic = None;
            module.types.structs[id].fields[at].annotations.semantic = semantic;
        }
        None => annotations.semantic = semantic,
    }
}

/// Vulkan always has four outer and two inner factors; Direct3D wants just those of the domain. A longer array goes on
/// as plain data, and a new parameter carries the factors themselves.
fn fit_tessellation_factors(module: &mut Module, entry: &EntryPoint) {
    let counts = match module.functions[entry.function].annotations.text("domain") {
        Some("tri") => [3, 1],
        Some("isoline") => [2, 0],
        _ => return,
    };
    for varying in varyings(module, entry) {
        let (value, count, spare) = match varying.binding {
            Binding::System(value @ SystemValue::TessFactor) => (value, counts[0], "OUTER_FACTORS"),
            Binding::System(value @ SystemValue::InsideTessFactor) => (value, counts[1], "INNER_FACTORS"),
            _ => continue,
        };
        if module.types.part_count(varying.ty).unwrap_or(1) <= count {
            continue;
        }
        set_semantic(module, entry, &varying, Symbol::new(spare), 0);
        if count == 0 {
            continue;
        }
        let ty = module.types.array(Type::FLOAT, count);
        let mut param = Param::new("factors", ty, Direction::In);
        param.annotations.semantic =
            Some(Semantic { name: Symbol::new(value.semantic()), index: 0, span: varying.span });
        let Some(patch_function) = patch_constant_function(module, entry) else {
            module.functions[entry.function].params.push(param);
            continue;
        };
        (param.ty, param.direction) = (module.types.pointer(ty, AddressSpace::Function, None), Direction::Out);
        module.rebuild(patch_function, |b, mut body| {
            let factors = Value::Param(b.draft.function.params.len() as u32);
            b.draft.function.params.push(param);
            before_returns(b, &mut body, &mut |b, result| {
                let whole = match (varying.origin, result) {
                    (Origin::PatchParam(at), _) => b.load(Value::Param(at)),
                    (_, Some(result)) => result,
                    _ => return,
                };
                let given = varying.path.iter().fold(whole, |value, &step| b.part(value, step));
                let fitted = b.construct_with(ty, |b, index, _| b.part(given, index));
                b.store(factors, fitted);
            });
            b.draft.block = body;
        });
    }
}

fn before_returns(b: &mut Builder, block: &mut Block, emit: &mut dyn FnMut(&mut Builder, Option<Value>)) {
    for stmt in block.iter_mut() {
        stmt.for_each_block_mut(|inner| before_returns(b, inner, emit));
    }
    if let Some(&Stmt::Return(result)) = block.last() {
        block.splice(block.len() - 1..block.len() - 1, b.nested(|b| emit(b, result)));
    }
}

fn innermost_field(types: &slang_ir::Types, ty: Type, varying: &Varying) -> Option<(slang_ir::StructId, usize)> {
    let mut ty = match types.kind(types.pointee(ty)) {
        TypeKind::Patch { element, .. }
        | TypeKind::MeshOutput { element, .. }
        | TypeKind::Stream { vertex: element, .. } => element,
        TypeKind::Array(element, _) if varying.arrayed.is_some() => element,
        _ => types.pointee(ty),
    };
    let mut found = None;
    for &step in &varying.path {
        match types.kind(ty) {
            TypeKind::Struct(id) => {
                found = Some((id, step as usize));
                ty = types.structs[id].fields[step as usize].ty;
            }
            TypeKind::Array(element, _) => ty = element,
            _ => {}
        }
    }
    found
}
