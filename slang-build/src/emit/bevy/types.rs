//! Slang's types and values as Bevy's: colours, glam's vectors, and handles to assets.

use slang_base::lists::*;
use slang_compiler::reflect::{EnumId, Field, Reflection, Scalar, StructId, Type, Value};

use super::interface::{holds_resource, is_color, is_data};
use crate::emit::types::constants::{part, scalar_value};
use crate::emit::types::plain::{described, field_names, plain_scalar};
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::model::stored_vectors;
use crate::names::{pascal_case, upper_case};

pub const REFLECT: &str = "::bevy::reflect::Reflect";

/// A matrix as it is stored.
pub struct Columns {
    pub count: u32,
    pub each: Type,
    /// glam's type, if it has one. Any other matrix is an array.
    pub in_glam: Option<String>,
}

impl Columns {
    pub fn of(matrix: &Type) -> Option<Self> {
        let Type::Matrix { scalar, rows, columns, layout, .. } = *matrix else { return None };
        let (count, length) = stored_vectors(layout, rows, columns);
        let each = if length == 1 { Type::Scalar(scalar) } else { Type::Vector { scalar, count: length } };
        let in_glam =
            (scalar == Scalar::F32 && count == length && count > 1).then(|| format!("::bevy::math::Mat{count}"));
        Some(Self { count, each, in_glam })
    }
}

/// The lines of a struct's definition, and of its default.
#[derive(Default)]
pub struct FieldLines {
    pub declared: String,
    pub defaults: String,
}

impl FieldLines {
    /// `head` is its comment and its attributes.
    pub fn add(&mut self, head: &str, name: &str, ty: &str, default: &str) {
        put!(self.declared, "{head}    pub {name}: {ty},");
        put!(self.defaults, "            {name}: {default},");
    }

    pub fn definition(&self, key: Key) -> String {
        let Self { declared, defaults } = self;
        format!(
            "pub struct {key} {{
{declared}}}

impl Default for {key} {{
    fn default() -> Self {{
        Self {{
{defaults}        }}
    }}
}}
"
        )
    }
}

impl Generator<'_> {
    /// The type has passed the checks of the interface.
    pub(super) fn bevy_type(&mut self, reflection: &Reflection, ty: &Type, is_color: bool) -> String {
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => plain_scalar(scalar),
            Type::Enum(id) => {
                self.enumeration(reflection, id).map_or(plain_scalar(reflection[id].scalar), |key| key.to_string())
            }
            Type::Vector { .. } if is_color => "::bevy::color::Color".into(),
            Type::Vector { scalar, count } => {
                let prefix = [(Scalar::Bool, "B"), (Scalar::I32, "I"), (Scalar::U32, "U")];
                let prefix = prefix.iter().find(|it| it.0 == scalar).map_or("", |it| it.1);
                format!("::bevy::math::{prefix}Vec{count}")
            }
            _ if let Some(Columns { count, each, in_glam }) = Columns::of(ty) => {
                in_glam.unwrap_or_else(|| format!("[{}; {count}]", self.bevy_type(reflection, &each, false)))
            }
            Type::Array { ref element, length, .. } => {
                format!("[{}; {}]", self.bevy_type(reflection, element, is_color), length.unwrap_or(0))
            }
            Type::Struct(id) => self.bevy_struct(reflection, id).to_string(),
            Type::Buffer { ref element, size, .. } => {
                let element_type = self.bevy_type(reflection, element, false);
                if let Type::Struct(id) = **element {
                    self.element_impl(reflection, id, size);
                }
                format!("::slang_bevy::Buffer<{element_type}>")
            }
            Type::Sampler { .. } => "::bevy::image::ImageSampler".into(),
            _ => "::bevy::asset::Handle<::bevy::image::Image>".into(),
        }
    }

    /// `are_dependencies` says that the struct is an asset, which tells the asset server of its images.
    pub(super) fn field_lines(
        &mut self,
        reflection: &Reflection,
        fields: &[Field],
        are_dependencies: bool,
    ) -> FieldLines {
        let mut lines = FieldLines::default();
        for (field, name) in fields.iter().zip(field_names(fields)) {
            let is_color = is_color(&field.attributes);
            let mut head = described("    ", field.doc.as_deref(), &field.name);
            if are_dependencies && matches!(field.ty, Type::Texture(_)) {
                put!(head, "    #[dependency]");
            }
            let ty = self.bevy_type(reflection, &field.ty, is_color);
            let written = field.default.as_ref().and_then(|it| self.bevy_value(reflection, &field.ty, is_color, it));
            lines.add(&head, &name, &ty, &written.unwrap_or_else(|| default_of(&field.ty)));
        }
        lines
    }

    pub(super) fn bevy_struct(&mut self, reflection: &Reflection, id: StructId) -> Key {
        let definition = &reflection[id];
        let lines = self.field_lines(reflection, &definition.fields, false);
        let key = Key::of(&format!("{} {}", self.identity(reflection, id), lines.declared));
        self.define(key, self.owner_of(definition.place), pascal_case(&definition.name), |this, key| {
            let derives = match holds_resource(reflection, &Type::Struct(id)) {
                true => format!("#[derive(Clone, Debug, PartialEq, {REFLECT})]\n"),
                false => {
                    "#[derive(Clone, Copy, Debug, PartialEq)]\n".to_owned()
                        + &this.extra_derives(reflection, &Type::Struct(id))
                }
            };
            described("", definition.doc.as_deref(), &definition.name) + &derives + &lines.definition(key)
        })
    }

    /// The enums, and the `static const`s that Bevy has types for.
    pub(super) fn bevy_constants(&mut self, reflection: &Reflection) {
        for id in (0..reflection.enums.len()).map(EnumId).filter(|&id| reflection[id].module.is_some()) {
            self.enumeration(reflection, id);
        }
        for constant in reflection.constants.iter().filter(|constant| is_data(reflection, &constant.ty)) {
            let Some(value) = self.bevy_value(reflection, &constant.ty, false, &constant.value) else { continue };
            let ty = self.bevy_type(reflection, &constant.ty, false);
            let key = Key::of(&format!("{} {} {ty} {value}", self.origin_of(constant.place), constant.name));
            let about = described("", constant.doc.as_deref(), &constant.name);
            self.define(key, self.owner_of(constant.place), upper_case(&constant.name), |_, key| {
                format!("{about}pub const {key}: {ty} = {value};")
            });
        }
    }

    /// A constant expression. `None` if the Rust type has no such value.
    pub(super) fn bevy_value(
        &mut self,
        reflection: &Reflection,
        ty: &Type,
        is_color: bool,
        value: &Value,
    ) -> Option<String> {
        Some(match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => scalar_value(scalar, value),
            Type::Enum(_) => self.value(reflection, ty, value)?,
            Type::Vector { scalar, count } => {
                let maker = match (is_color, count) {
                    (false, _) => "new",
                    (true, 3) => "linear_rgb",
                    (true, _) => "linear_rgba",
                };
                let numbers = (0..count).mapped(|index| scalar_value(scalar, part(value, index)));
                format!("{}::{maker}({})", self.bevy_type(reflection, ty, is_color), numbers.join(", "))
            }
            Type::Matrix { columns: width, layout, .. } => {
                let Columns { count, each, in_glam } = Columns::of(ty)?;
                let at = |outer, inner| {
                    let (row, column) = stored_vectors(layout, outer, inner);
                    if width == 1 { part(value, row) } else { part(part(value, row), column) }.clone()
                };
                let stored = |outer| match each {
                    Type::Vector { count, .. } => Value::Composite((0..count).mapped(|inner| at(outer, inner))),
                    _ => at(outer, 0),
                };
                let vectors = (0..count).map(|outer| self.bevy_value(reflection, &each, false, &stored(outer)));
                let vectors = vectors.collect::<Option<Vec<_>>>()?.join(", ");
                in_glam.map_or(format!("[{vectors}]"), |name| format!("{name}::from_cols({vectors})"))
            }
            Type::Array { ref element, length, .. } if *value == Value::Zero => {
                format!("[{}; {}]", self.bevy_value(reflection, element, is_color, value)?, length?)
            }
            Type::Array { ref element, length, .. } => {
                let items =
                    (0..length?).map(|index| self.bevy_value(reflection, element, is_color, part(value, index)));
                format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", "))
            }
            Type::Struct(id) => {
                let fields = &reflection[id].fields;
                let mut items = Vec::new();
                for ((field, name), index) in fields.iter().zip(field_names(fields)).zip(0..) {
                    let is_color = super::interface::is_color(&field.attributes);
                    items.push(format!(
                        "{name}: {}",
                        self.bevy_value(reflection, &field.ty, is_color, part(value, index))?
                    ));
                }
                format!("{} {{ {} }}", self.bevy_struct(reflection, id), items.join(", "))
            }
            _ => return None,
        })
    }
}

/// Long arrays do not implement `Default`.
fn default_of(ty: &Type) -> String {
    match ty {
        Type::Array { element, length, .. } => format!("[{}; {}]", default_of(element), length.unwrap_or(0)),
        _ => "Default::default()".into(),
    }
}
