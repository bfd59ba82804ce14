//! Chooses the functions whose calls are replaced by their bodies.

use crate::passes::effects::is_place;
use slang_ir::{Definition, Direction, Function, Module, Stmt, Target, TypeKind, walk};

/// Library functions are mostly wrappers, which should leave no trace in the output.
const SMALL_LIBRARY_FUNCTION: usize = 24;
/// In SPIR-V, a call and a declaration take as much room as this many instructions.
const TINY_FUNCTION: usize = 5;

pub fn should_inline(module: &Module, function: &Function, keep_user_functions: bool) -> bool {
    if !matches!(function.definition, Definition::Body) {
        return false;
    }
    if function.annotations.has("ForceInline") || function.annotations.has("__unsafeForceInlineEarly") {
        return true;
    }
    if cannot_be_called(module, function) {
        return true;
    }
    if function.span.is_none() {
        let mut size = 0;
        walk(&function.body, &mut |_| size += 1);
        let is_wrapper = function.params.iter().any(|param| module.types.is_resource(param.ty));
        return is_wrapper || size <= SMALL_LIBRARY_FUNCTION;
    }
    let is_straight = || function.body.iter().all(|stmt| matches!(stmt, Stmt::Eval(_) | Stmt::Return(_)));
    // An `out` argument may need a temporary, which only a call gives it.
    let has_outputs = function.params.iter().any(|param| param.direction == Direction::Out);
    let is_tiny = function.body.len() <= TINY_FUNCTION && is_straight() && !has_outputs;
    is_tiny && module.target == Target::SpirV && !keep_user_functions && !function.annotations.has("noinline")
}

/// Whether the signature holds something that targets cannot pass or return.
fn cannot_be_called(module: &Module, function: &Function) -> bool {
    let types = &module.types;
    let is_unreturnable = |ty| {
        let is_object = matches!(types.kind(ty), TypeKind::String | TypeKind::RayQuery { .. } | TypeKind::HitObject);
        is_object || types.is_resource(ty) || is_place(module, ty)
    };
    types.contains(function.result, &is_unreturnable)
        || function.params.iter().any(|param| match param.direction {
            Direction::In => {
                param.annotations.has("constexpr")
                    || types.contains(param.ty, &|ty| is_unreturnable(ty) && !types.is_resource(ty))
            }
            // naga takes a ray query only as a local variable.
            _ if module.target == Target::Wgsl
                && matches!(types.kind(types.pointee(param.ty)), TypeKind::RayQuery { .. }) =>
            {
                true
            }
            _ => types.holds_resource(types.pointee(param.ty)),
        })
}
