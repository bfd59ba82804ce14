//! The library's inner types and interfaces, under the names that users know.

use crate::{DeclId, Program, Ty, TyKind};

impl Program {
    /// `RWTexture2DArray` for an instance of `_Texture`, with its texel if the name takes one.
    pub(super) fn texture_name(&self, decl: DeclId, args: &[Ty]) -> Option<(String, Option<Ty>)> {
        let &[texel, shape, is_array, is_multisampled, _, access, is_shadow, is_combined, _] = args else {
            return None;
        };
        let TyKind::Named(shape, _) = self.types.kind(shape) else { return None };
        if !self.decls[decl].is_library() {
            return None;
        }
        let shape = self.decls[shape].name.as_str().strip_prefix("__Shape")?;
        let word = |flag: Ty, word: &'static str| Some(if self.types.as_int(flag)? == 0 { "" } else { word });
        let access = *["", "RW", "W", "RasterizerOrdered", "Feedback"].get(self.types.as_int(access)? as usize)?;
        let (before, after) = match word(is_combined, "Sampler")? {
            "" if shape == "Buffer" => (String::new(), ""),
            "" => (format!("{}Texture", word(is_shadow, "Depth")?), ""),
            sampler => (sampler.to_owned(), word(is_shadow, "Shadow")?),
        };
        let name = [access, &before, shape, word(is_multisampled, "MS")?, word(is_array, "Array")?, after].concat();
        Some((name, (self.types.as_int(is_shadow)? == 0).then_some(texel)))
    }

    /// What a type must be to conform to one of the library's interfaces over numbers.
    pub(crate) fn bound_in_words(&self, bound: Ty) -> Option<&'static str> {
        let TyKind::Named(interface, _) = self.types.kind(bound) else { return None };
        Some(match self.decls[interface].name.as_str() {
            _ if !self.decls[interface].is_library() => return None,
            "__BuiltinFloatingPointType" | "__BuiltinRealType" => "a floating-point type",
            "__BuiltinIntegerType" => "an integer type",
            "__BuiltinSignedArithmeticType" => "a signed number",
            "__BuiltinLogicalType" => "an integer or `bool`",
            "__BuiltinArithmeticType" => "a number",
            "__BuiltinType" => "a number or `bool`",
            "ITexelElement" => "a number or a vector, as a texel must be",
            _ => return None,
        })
    }
}
