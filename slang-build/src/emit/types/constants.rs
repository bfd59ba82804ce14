//! `static const` values, as Rust expressions.

use slang_compiler::internal::ir::layout::{MatrixOrder, default_length};
use slang_compiler::internal::ir::{ConstId, ConstKind, Module, Scalar, TypeKind};

use super::plain::{Math, described, field_names, plain_scalar};
use crate::emit::Generator;
use crate::items::Key;
use crate::model::Data;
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

/// `None` stands for zero.
fn part(module: &Module, constant: Option<ConstId>, index: u32) -> Option<ConstId> {
    match &module.constants[constant?].kind {
        ConstKind::Composite(parts) => parts.get(index as usize).copied(),
        _ => None,
    }
}

fn scalar_value(module: &Module, scalar: Scalar, constant: Option<ConstId>) -> String {
    match scalar.is_float() {
        true => float(scalar, constant.and_then(|constant| module.constants.as_float(constant)).unwrap_or(0.0)),
        false => integer(scalar, constant.and_then(|constant| module.constants.as_int(constant)).unwrap_or(0)),
    }
}

impl Generator<'_> {
    pub fn named_constants(&mut self, module: &Module) {
        for id in module.enums.handles().filter(|&id| module.enums[id].module.is_some()) {
            self.enumeration(module, id);
        }
        for constant in
            module.named_constants.iter().filter(|constant| !module.constants.is_specialized(constant.value))
        {
            let ty = module.constants[constant.value].ty;
            let data = Data { ty, layout: module.layouts.uniform, enumeration: constant.annotations.enumeration };
            let typed = match module.constants[constant.value].kind {
                ConstKind::String(text) => Some(("&str".into(), format!("{:?}", text.as_str()))),
                _ => self
                    .plain(module, data)
                    .and_then(|plain| Some((plain.name, self.value(module, data, Some(constant.value))?))),
            };
            let Some((ty, value)) = typed else { continue };
            let owner = self.owner_of(constant.span);
            let key = Key::of(&format!("{owner:?} {} {ty} {value}", constant.name));
            let about = described("", &constant.annotations, constant.name.as_str());
            self.define(key, owner, upper_case(constant.name.as_str()), |_, key| {
                format!("{about}pub const {key}: {ty} = {value};")
            });
        }
    }

    /// An expression of the plain type.
    pub fn value(&mut self, module: &Module, data: Data, constant: Option<ConstId>) -> Option<String> {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let mint = |name: &str, items: Vec<String>| {
            format!(
                "{name} {{ {} }}",
                items
                    .iter()
                    .zip(["x", "y", "z", "w"])
                    .map(|(item, axis)| format!("{axis}: {item}"))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        };
        Some(match module.types.kind(data.ty) {
            TypeKind::Scalar(scalar) => match data.enumeration.and_then(|id| self.enumeration(module, id)) {
                Some(key) => {
                    let (definition, value) = (
                        &module.enums[data.enumeration?],
                        constant.and_then(|id| module.constants.as_int(id)).unwrap_or(0),
                    );
                    (definition.annotations.is_flags || definition.cases.iter().any(|case| case.value == value))
                        .then_some(())?;
                    format!("{key}::from_raw({}).unwrap()", integer(scalar, value))
                }
                None => scalar_value(module, scalar, constant),
            },
            TypeKind::Vector(scalar, length) => {
                let items =
                    (0..length).map(|index| scalar_value(module, scalar, part(module, constant, index))).collect();
                match self.math_type(scalar, length, None) {
                    None => list(items),
                    Some((Math::Glam, name)) => format!("{name}::from_array({})", list(items)),
                    Some((Math::Mint, name)) => mint(&name, items),
                }
            }
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = data.layout.stored_vectors(rows, columns);
                let at = |outer, inner| {
                    let (row, column) =
                        if data.layout.order == MatrixOrder::RowMajor { (outer, inner) } else { (inner, outer) };
                    let row = part(module, constant, row);
                    scalar_value(module, element, if columns == 1 { row } else { part(module, row, column) })
                };
                let vectors = (0..count).map(|outer| (0..length).map(|inner| at(outer, inner)).collect::<Vec<_>>());
                match self.math_type(element, length, Some(count)) {
                    None => list(vectors.map(list).collect()),
                    Some((Math::Glam, name)) => {
                        format!("{name}::from_cols_array_2d(&{})", list(vectors.map(list).collect()))
                    }
                    Some((Math::Mint, name)) => {
                        mint(&name, vectors.map(|vector| mint(&format!("mint::Vector{length}"), vector)).collect())
                    }
                }
            }
            TypeKind::Array(element, length) if part(module, constant, 0).is_none() => {
                format!("[{}; {}]", self.value(module, data.part(element), None)?, default_length(module, length))
            }
            TypeKind::Array(element, length) => {
                let items = (0..default_length(module, length))
                    .map(|index| self.value(module, data.part(element), part(module, constant, index)));
                list(items.collect::<Option<_>>()?)
            }
            TypeKind::Struct(_) => {
                let (fields, mut items) = (module.types.fields(data.ty), Vec::new());
                for ((field, name), index) in fields.iter().zip(field_names(fields)).zip(0..) {
                    if self.plain(module, data.field(field)).is_some() {
                        items.push(format!(
                            "{name}: {}",
                            self.value(module, data.field(field), part(module, constant, index))?
                        ));
                    }
                }
                format!("{} {{ {} }}", self.plain(module, data)?.name, items.join(", "))
            }
            _ => return None,
        })
    }
}
