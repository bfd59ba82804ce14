//! The struct of a shader's specialization constants.

use slang_compiler::internal::ir::{Module, Scalar, SpecConstant, Type};

use super::plain::described;
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::model::Data;
use crate::names::{Scope, snake_case};

/// Each specialization constant, with the name of its field.
pub fn specialization_fields(module: &Module) -> Vec<(&SpecConstant, String)> {
    let mut scope = Scope::default();
    module
        .constants
        .specialization
        .iter()
        .map(|(_, constant)| (constant, scope.claim(&snake_case(constant.name.as_str()))))
        .collect()
}

impl Generator<'_> {
    /// The struct `Constants`, if the shader has specialization constants.
    pub fn specialization_struct(&mut self, module: &Module) -> Option<Key> {
        let constants = Some(specialization_fields(module)).filter(|constants| !constants.is_empty())?;
        Some(self.define_own("Constants", |this, key| {
            let (mut fields, mut defaults, mut ids) = (String::new(), String::new(), String::new());
            for (constant, name) in constants {
                let data = Self::constant_data(module, constant);
                let Some(plain) = this.plain(module, data) else { continue };
                let value = this.value(module, data, Some(constant.default));
                fields += &described("    ", &constant.annotations, constant.name.as_str());
                put!(fields, "    pub {name}: {},", plain.name);
                put!(defaults, "            {name}: {},", value.as_deref().unwrap_or("Default::default()"));
                put!(ids, "    /// The id of `{name}`.");
                put!(ids, "    pub const {}_ID: u32 = {};", name.to_ascii_uppercase(), constant.id);
            }
            let derives = this.extra_derives(module, Type::INT);
            format!(
                "/// The specialization constants. The default is the shader's.
{derives}#[derive(Clone, Copy, Debug, PartialEq)]
pub struct {key} {{
{fields}}}

impl {key} {{
{ids}}}

impl Default for {key} {{
    fn default() -> Self {{
        Self {{
{defaults}        }}
    }}
}}"
            )
        }))
    }

    /// An expression for the bytes of a specialization constant whose plain value is `plain`, and their number.
    pub fn constant_bytes(&mut self, module: &Module, constant: &SpecConstant, plain: &str) -> (String, u32) {
        let data = Self::constant_data(module, constant);
        let mirror = self.scalar_mirror(module, data, module.types.scalar_of(data.ty).unwrap_or(Scalar::I32));
        (mirror.pack.map_or(String::new(), |pack| pack.apply(plain)), mirror.size)
    }

    pub fn constant_data(module: &Module, constant: &SpecConstant) -> Data {
        let ty = module.types.scalar_of(constant.ty).map_or(Type::INT, Type::scalar);
        Data { ty, layout: module.layouts.storage, enumeration: constant.annotations.enumeration }
    }
}
