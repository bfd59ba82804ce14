//! Chooses the functions whose calls are replaced by their bodies.

use slang_base::lists::*;
use slang_ir::{Definition, Direction, Function, FunctionOrigin, Module, Param, Stmt, Target, Type, TypeKind, walk};

/// Library functions are mostly wrappers, which should leave no trace in the output.
const SMALL_LIBRARY_FUNCTION: usize = 24;
/// In SPIR-V, a call and a declaration take as much room as this many instructions.
const TINY_FUNCTION: usize = 5;
/// SPIR-V and WGSL allow no more.
const MAX_PARAMETERS: usize = 255;

pub fn should_inline(module: &Module, function: &Function, keep_user_functions: bool) -> bool {
    if !matches!(function.definition, Definition::Body) {
        return false;
    }
    if function.annotations.calls.force_inline {
        return true;
    }
    if cannot_be_called(module, function) {
        return true;
    }
    if function.origin != FunctionOrigin::User && !function.annotations.calls.no_inline {
        let mut size = 0;
        walk(&function.body, &mut |_| size += 1);
        let is_wrapper = function.params.iter().any(|param| module.types.is_resource(param.ty));
        return is_wrapper || size <= SMALL_LIBRARY_FUNCTION;
    }
    let is_straight = || function.body.iter().all(|stmt| matches!(stmt, Stmt::Eval(_) | Stmt::Return(_)));
    // An `out` argument may need a temporary, which only a call gives it.
    let has_outputs = function.params.iter().any(|param| param.direction == Direction::Out);
    let is_tiny = function.body.len() <= TINY_FUNCTION && is_straight() && !has_outputs;
    is_tiny && module.target == Target::SpirV && !keep_user_functions && !function.annotations.calls.no_inline
}

/// Whether the signature holds something that targets cannot pass or return.
fn cannot_be_called(module: &Module, function: &Function) -> bool {
    let types = &module.types;
    let is_obstacle = |param: &Param| {
        let ty = param.value_type(types);
        if param.direction == Direction::In {
            return param.annotations.is_constexpr || types.contains(ty, &|part| is_unpassable(module, part));
        }
        // What holds a ray query is taken apart where it is declared, and naga takes no query as a parameter at all.
        let is_query = |part| matches!(types.kind(part), TypeKind::RayQuery { .. });
        types.holds_resource(ty) || types.contains(ty, &is_query) && (module.target == Target::Wgsl || !is_query(ty))
    };
    returns_unpassable(module, function)
        || function.params.iter().any(is_obstacle)
        || function.params.len() > MAX_PARAMETERS
}

/// Whether a function that has a body returns a resource, or anything else that is no value on a target.
pub fn returns_unpassable(module: &Module, function: &Function) -> bool {
    let is_obstacle = |part| is_unpassable(module, part) || module.types.is_resource(part);
    matches!(function.definition, Definition::Body) && module.types.contains(function.result, &is_obstacle)
}

fn is_unpassable(module: &Module, ty: Type) -> bool {
    let kind = module.types.kind(ty);
    kind == TypeKind::String || kind.is_ray_object() || module.types.is_place(ty)
}
