//! The back ends. Each says what its target has, lists its passes, and writes the code.

#[cfg(feature = "cpp")]
pub mod cpp;
#[cfg(feature = "glsl")]
pub mod glsl;
#[cfg(feature = "hlsl")]
pub mod hlsl;
#[cfg(any(feature = "cpp", feature = "msl"))]
mod like_cpp;
#[cfg(feature = "msl")]
pub mod msl;
pub mod spirv;
pub mod wgsl;

use crate::Code;
use crate::passes::{Abilities, Context, Pass};
use crate::print::names::Reserved;
use crate::usage::{DeclarationRules, Preamble, Usage};
use slang_ir::{Access, Module, Op, Scalar, Target, Type, Types};

pub struct BackEnd {
    pub abilities: Abilities,
    /// All that happens to the IR between lowering and writing, in order.
    pub passes: &'static [Pass],
    /// Whether its declarations depend on how resources are used. If not, `write` may be given an empty usage.
    pub reads_usage: bool,
    pub declarations: DeclarationRules,
    /// The names that an entry point cannot keep. `None` where the host does not go by a name in the code's language.
    pub reserved_entry_names: Option<&'static Reserved>,
    /// `None` means that errors were reported.
    pub write: fn(&mut Context, &Usage) -> Option<Written>,
}

pub struct Written {
    pub code: Code,
    pub preamble: Preamble,
}

/// Vulkan and Direct3D too shade every pixel, unless the pipeline asks for the shader's rate. So a target may drop it.
const NO_SHADING_RATE: &str = "`SV_ShadingRate`: every pixel is shaded";

/// `None` if its Cargo feature is off.
pub fn back_end(target: Target) -> Option<&'static BackEnd> {
    match target {
        Target::SpirV => Some(&spirv::BACK_END),
        Target::Wgsl => Some(&wgsl::BACK_END),
        #[cfg(feature = "glsl")]
        Target::Glsl => Some(&glsl::BACK_END),
        #[cfg(feature = "hlsl")]
        Target::Hlsl => Some(&hlsl::BACK_END),
        #[cfg(feature = "msl")]
        Target::Msl => Some(&msl::BACK_END),
        #[cfg(feature = "cpp")]
        Target::Cpp => Some(&cpp::BACK_END),
        #[allow(unreachable_patterns, reason = "with every feature")]
        _ => None,
    }
}

/// What the code calls an entry point, if the target's language does not allow its own name.
pub fn renamed_entry_point(target: Target, name: &str) -> Option<String> {
    let reserved = back_end(target)?.reserved_entry_names?;
    (!reserved.allows(name)).then(|| reserved.legalize(name))
}

/// The matrices that stay matrices.
pub fn is_float_matrix(element: Scalar, rows: u32, columns: u32) -> bool {
    element.is_float() && rows > 1 && columns > 1
}

/// What must be traced to a global where resources are ordinary values: a counter is found through its buffer's.
fn counted_buffers(module: &Module) -> fn(&Types, Type) -> bool {
    if module.functions_with(&|inst| inst.op == Op::CounterPointer).is_empty() {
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

#[cfg(all(test, feature = "hlsl", feature = "msl"))]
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
