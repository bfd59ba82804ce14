//! `static const` values, as Rust expressions.

use slang_base::lists::*;
use slang_compiler::MatrixLayout;
use slang_compiler::reflect::{EnumId, Reflection, Scalar, Type, Value};

use super::plain::{Math, described, field_names, plain_scalar};
use crate::emit::Generator;
use crate::items::Key;
use crate::model::stored_vectors;
use crate::names::upper_case;

pub fn integer(scalar: Scalar, value: i64) -> String {
    match scalar {
        Scalar::Bool => (value != 0).to_string(),
        Scalar::U64 => (value as u64).to_string(),
        _ => scalar.wrap(value).to_string(),
    }
}

fn float(scalar: Scalar, value: f64) -> String {
    let ty = plain_scalar(scalar);
    match value {
        f64::INFINITY => format!("{ty}::INFINITY"),
        f64::NEG_INFINITY => format!("{ty}::NEG_INFINITY"),
        _ if value.is_nan() => format!("{ty}::NAN"),
        _ if scalar == Scalar::F64 => format!("{value:?}"),
        _ => format!("{:?}", value as f32),
    }
}

pub fn part(value: &Value, index: u32) -> &Value {
    match value {
        Value::Composite(parts) => parts.get(index as usize).unwrap_or(&Value::Zero),
        _ => &Value::Zero,
    }
}

pub fn scalar_value(scalar: Scalar, value: &Value) -> String {
    match (scalar.is_float(), value) {
        (true, &Value::Float(value)) => float(scalar, value),
        (true, _) => float(scalar, 0.0),
        (false, &Value::Int(value)) => integer(scalar, value),
        (false, _) => integer(scalar, 0),
    }
}

fn list(items: Vec<String>) -> String {
    format!("[{}]", items.join(", "))
}

fn mint(name: &str, items: Vec<String>) -> String {
    let fields = items.iter().zip(["x", "y", "z", "w"]).mapped(|(item, axis)| format!("{axis}: {item}"));
    format!("{name} {{ {} }}", fields.join(", "))
}

impl Generator<'_> {
    pub fn named_constants(&mut self, reflection: &Reflection) {
        for id in (0..reflection.enums.len()).map(EnumId).filter(|&id| reflection[id].module.is_some()) {
            self.enumeration(reflection, id);
        }
        for constant in &reflection.constants {
            let typed = match &constant.value {
                Value::Text(text) => Some(("&str".into(), format!("{text:?}"))),
                value => {
                    let plain = self.plain(reflection, &constant.ty);
                    plain.and_then(|plain| Some((plain.name, self.value(reflection, &constant.ty, value)?)))
                }
            };
            let Some((ty, value)) = typed else { continue };
            let key = Key::of(&format!("{} {} {ty} {value}", self.origin_of(constant.place), constant.name));
            let about = described("", constant.doc.as_deref(), &constant.name);
            self.define(key, self.owner_of(constant.place), upper_case(&constant.name), |_, key| {
                format!("{about}pub const {key}: {ty} = {value};")
            });
        }
    }

    /// A constant expression of the plain type. `None` if that has no such value.
    pub fn value(&mut self, reflection: &Reflection, ty: &Type, value: &Value) -> Option<String> {
        Some(match *ty {
            Type::Scalar(scalar) => scalar_value(scalar, value),
            Type::Enum(id) => self.enum_value(reflection, id, value)?,
            Type::Vector { scalar, count } => {
                let items = (0..count).mapped(|index| scalar_value(scalar, part(value, index)));
                match self.math_type(scalar, count, None) {
                    None => list(items),
                    Some((Math::Glam, name)) => format!("{name}::from_array({})", list(items)),
                    Some((Math::Mint, name)) => mint(&name, items),
                }
            }
            Type::Matrix { scalar, rows, columns, layout, .. } => {
                self.matrix_value(scalar, [rows, columns], layout, value)
            }
            Type::Array { ref element, length, .. } if *value == Value::Zero => {
                format!("[{}; {}]", self.value(reflection, element, value)?, length?)
            }
            Type::Array { ref element, length, .. } => {
                let items = (0..length?).map(|index| self.value(reflection, element, part(value, index)));
                list(items.collect::<Option<_>>()?)
            }
            Type::Struct(id) => {
                let fields = &reflection[id].fields;
                let mut items = Vec::new();
                for ((field, name), index) in fields.iter().zip(field_names(fields)).zip(0..) {
                    if self.plain(reflection, &field.ty).is_some() {
                        items.push(format!("{name}: {}", self.value(reflection, &field.ty, part(value, index))?));
                    }
                }
                format!("{} {{ {} }}", self.plain(reflection, ty)?.name, items.join(", "))
            }
            _ => return None,
        })
    }

    fn enum_value(&mut self, reflection: &Reflection, id: EnumId, value: &Value) -> Option<String> {
        let definition = &reflection[id];
        let raw = scalar_value(definition.scalar, value);
        let Some(key) = self.enumeration(reflection, id) else { return Some(raw) };
        let number = if let Value::Int(number) = *value { number } else { 0 };
        let is_case = definition.is_flags || definition.cases.iter().any(|case| case.value == number);
        is_case.then(|| format!("{key}::from_raw({raw}).unwrap()"))
    }

    fn matrix_value(&self, scalar: Scalar, [rows, columns]: [u32; 2], layout: MatrixLayout, value: &Value) -> String {
        let (count, length) = stored_vectors(layout, rows, columns);
        let at = |outer, inner| {
            let (row, column) = stored_vectors(layout, outer, inner);
            let row = part(value, row);
            scalar_value(scalar, if columns == 1 { row } else { part(row, column) })
        };
        let vectors = (0..count).map(|outer| (0..length).mapped(|inner| at(outer, inner)));
        match self.math_type(scalar, length, Some(count)) {
            None => list(vectors.mapped(list)),
            Some((Math::Glam, name)) => format!("{name}::from_cols_array_2d(&{})", list(vectors.mapped(list))),
            Some((Math::Mint, name)) => {
                mint(&name, vectors.mapped(|vector| mint(&format!("mint::Vector{length}"), vector)))
            }
        }
    }
}
