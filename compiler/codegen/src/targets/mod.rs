//! The back ends. Each says what its target has, lists its passes, and writes the code.

pub mod cpp;
pub mod glsl;
pub mod hlsl;
pub mod msl;
pub mod spirv;
pub mod wgsl;

use crate::Code;
use crate::passes::{Abilities, Context, Pass};
use slang_ir::{Access, Module, Op, Scalar, Target, Type, TypeKind, Types};

pub struct BackEnd {
    pub abilities: Abilities,
    /// All that happens to the IR between lowering and writing, in order.
    pub passes: &'static [Pass],
    /// `None` means that errors were reported.
    pub write: fn(&mut Context) -> Option<Code>,
}

pub fn back_end(target: Target) -> &'static BackEnd {
    match target {
        Target::SpirV => &spirv::BACK_END,
        Target::Wgsl => &wgsl::BACK_END,
        Target::Glsl => &glsl::BACK_END,
        Target::Hlsl => &hlsl::BACK_END,
        Target::Msl => &msl::BACK_END,
        Target::Cpp => &cpp::BACK_END,
    }
}

/// What the code calls an entry point, if the target's language does not allow its own name.
pub fn renamed_entry_point(target: Target, name: &str) -> Option<String> {
    let dialect: &dyn crate::print::printer::Dialect = match target {
        Target::Wgsl => &wgsl::Wgsl,
        Target::Hlsl => &hlsl::Hlsl,
        Target::Msl => &msl::Msl,
        _ => return None,
    };
    (!dialect.reserved().allows(name)).then(|| dialect.reserved().legalize(name))
}

/// The matrices that stay matrices.
pub fn is_float_matrix(element: Scalar, rows: u32, columns: u32) -> bool {
    element.is_float() && rows > 1 && columns > 1
}

pub fn is_combined_texture(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|part| matches!(types.kind(part), TypeKind::Texture(texture) if texture.combined))
}

/// What must be traced to a global where resources are ordinary values: a counter is found through its buffer's.
fn counted_buffers(module: &Module) -> fn(&Types, Type) -> bool {
    if module.functions_with(|inst| inst.op == Op::CounterPointer).is_empty() {
        |_, _| false
    } else {
        is_counted_buffer
    }
}

/// Whether `ty` is, or holds, a buffer that may have a counter.
pub fn is_counted_buffer(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|part| {
        types.as_buffer(part).is_some_and(|it| it.kind.holds_array() && it.access != Access::Read)
    })
}

/// Whether the target has this scalar only as a pair of words.
pub fn is_emulated(module: &Module, scalar: Scalar) -> bool {
    module.target == Target::Wgsl && wgsl::wide_integers::is_wide(scalar)
}

#[cfg(test)]
mod tests {
    use super::{Target, renamed_entry_point};

    #[test]
    fn an_entry_point_is_renamed_only_where_its_name_is_reserved() {
        let names = [Target::SpirV, Target::Wgsl, Target::Hlsl, Target::Msl].map(|it| renamed_entry_point(it, "main"));
        assert_eq!(names, [None, None, None, Some("main_".to_owned())]);
        assert_eq!(renamed_entry_point(Target::Wgsl, "filter").as_deref(), Some("filter_"));
        assert_eq!(renamed_entry_point(Target::Hlsl, "_blur_"), None);
    }
}
