//! The struct of a shader's specialization constants.

use slang_base::lists::*;
use slang_compiler::reflect::{LayoutRules, Place, Reflection, Scalar, SpecializationConstant, Type, Value};

use super::plain::described;
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::names::{Scope, snake_case};

/// Each specialization constant, with the name of its field.
pub fn specialization_fields(reflection: &Reflection) -> Vec<(&SpecializationConstant, String)> {
    let mut scope = Scope::default();
    reflection.specialization_constants.iter().mapped(|it| (it, scope.claim(&snake_case(&it.name))))
}

impl Generator<'_> {
    /// The struct `Constants`, if the shader has specialization constants. Variants that have the same share it.
    pub fn specialization_struct(&mut self, reflection: &Reflection) -> Option<Key> {
        let constants = Some(specialization_fields(reflection)).filter(|constants| !constants.is_empty())?;
        let mut fields = String::new();
        let mut defaults = String::new();
        let mut ids = String::new();
        for (constant, name) in constants {
            let Some(plain) = self.plain(reflection, &constant.ty) else { continue };
            // An enum whose default is no case takes its first.
            let first_case = if let Type::Enum(id) = constant.ty { reflection[id].cases.first() } else { None };
            let given = constant.default.as_ref().and_then(|value| self.value(reflection, &constant.ty, value));
            let fallback = Value::Int(first_case.map_or(0, |case| case.value));
            let value = given.or_else(|| self.value(reflection, &constant.ty, &fallback))?;
            fields += &described("    ", constant.doc.as_deref(), &constant.name);
            put!(fields, "    pub {name}: {},", plain.name);
            put!(defaults, "        {name}: {value},");
            put!(
                ids,
                "\n    /// The id of `{name}`.\n    pub const {}_ID: u32 = {};",
                name.to_uppercase(),
                constant.id
            );
        }
        let derives = self.extra_derives(reflection, &Type::Scalar(Scalar::I32));
        let key = Key::of(&format!("constants {} {fields} {defaults} {ids}", self.origin_of(Place::default())));
        Some(self.define(key, self.owner_of(Place::default()), "Constants".into(), |_, key| {
            format!(
                "/// The specialization constants.
{derives}#[derive(Clone, Copy, Debug, PartialEq)]
pub struct {key} {{
{fields}}}

impl {key} {{
    /// The values that the shader gives them.
    pub const DEFAULT: Self = Self {{
{defaults}    }};
{ids}}}

impl Default for {key} {{
    #[inline]
    fn default() -> Self {{
        Self::DEFAULT
    }}
}}"
            )
        }))
    }

    /// An expression for the bytes of a specialization constant whose plain value is `plain`, and their number.
    pub fn constant_bytes(
        &mut self,
        reflection: &Reflection,
        constant: &SpecializationConstant,
        plain: &str,
    ) -> (String, u32) {
        let mirror = self.number_mirror(reflection, &constant.ty, LayoutRules::Std430);
        (mirror.pack.map_or(String::new(), |pack| pack.apply(plain)), mirror.size)
    }

    /// The same as an expression that `as` turns into any number.
    pub fn constant_number(
        &mut self,
        reflection: &Reflection,
        constant: &SpecializationConstant,
        plain: &str,
    ) -> String {
        let (raw, scalar) = match constant.ty {
            Type::Enum(id) if self.enumeration(reflection, id).is_some() => (".to_raw()", Some(reflection[id].scalar)),
            Type::Scalar(scalar) => ("", Some(scalar)),
            _ => ("", None),
        };
        format!("{plain}{raw}{}", if scalar == Some(Scalar::Bool) { " as u8" } else { "" })
    }
}
