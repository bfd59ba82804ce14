//! Enums, `static const` values and specialization constants.

use slang_compiler::internal::ir::layout::{MatrixOrder, default_length};
use slang_compiler::internal::ir::{ConstId, ConstKind, Enum, EnumId, Module, Scalar, SpecConstant, Type, TypeKind};

use super::plain::{Data, Math, described, field_names, plain_scalar};
use super::{Generator, put};
use crate::items::Key;
use crate::names::{Scope, doc, pascal_case, snake_case, upper_case};

fn integer(scalar: Scalar, value: i64) -> String {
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
    /// `None` for an enum with no cases, which is left as its integer.
    pub(super) fn enumeration(&mut self, module: &Module, id: EnumId) -> Option<Key> {
        let definition = Some(&module.enums[id]).filter(|definition| !definition.cases.is_empty())?;
        let cases: Vec<_> = definition.cases.iter().map(|case| (case.name, case.value)).collect();
        let home = self.home(definition.span);
        let key = Key::of(&format!("{home:?} {} {:?} {cases:?}", definition.name, definition.tag));
        Some(self.define(key, home, pascal_case(definition.name.as_str()), |_, key| enum_text(definition, key)))
    }

    pub(super) fn named_constants(&mut self, module: &Module) {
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
            let home = self.home(constant.span);
            let key = Key::of(&format!("{home:?} {} {ty} {value}", constant.name));
            let about = described("", &constant.annotations, constant.name.as_str());
            self.define(key, home, upper_case(constant.name.as_str()), |_, key| {
                format!("{about}pub const {key}: {ty} = {value};")
            });
        }
    }

    /// An expression of the plain type.
    fn value(&mut self, module: &Module, data: Data, constant: Option<ConstId>) -> Option<String> {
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
                    (definition.annotations.has("flags") || definition.cases.iter().any(|case| case.value == value))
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

    /// The struct `Constants`, if the shader has specialization constants.
    pub(super) fn specialization_struct(&mut self, module: &Module) -> Option<Key> {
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
            format!(
                "/// The specialization constants. The default is the shader's.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub(super) fn constant_bytes(&mut self, module: &Module, constant: &SpecConstant, plain: &str) -> (String, u32) {
        let data = Self::constant_data(module, constant);
        let mirror = self.scalar_mirror(module, data, module.types.scalar_of(data.ty).unwrap_or(Scalar::I32));
        (mirror.pack.map_or(String::new(), |pack| pack.apply(plain)), mirror.size)
    }

    pub(super) fn constant_data(module: &Module, constant: &SpecConstant) -> Data {
        let ty = module.types.scalar_of(constant.ty).map_or(Type::INT, Type::scalar);
        Data { ty, layout: module.layouts.storage, enumeration: constant.annotations.enumeration }
    }
}

fn enum_text(definition: &Enum, key: Key) -> String {
    let (tag, is_flags) = (plain_scalar(definition.tag), definition.annotations.has("flags"));
    let mut text = described("", &definition.annotations, definition.name.as_str());
    let (mut scope, mut cases, mut constants, mut arms) =
        (Scope::default(), String::new(), String::new(), String::new());
    let mut firsts: Vec<(i64, String)> = Vec::new();
    for case in &definition.cases {
        let about = doc("    ", case.doc.as_deref().unwrap_or(&format!("`{}` in the shader.", case.name)));
        let (value, upper) = (integer(definition.tag, case.value), upper_case(case.name.as_str()));
        if is_flags {
            put!(constants, "{about}    pub const {}: Self = Self({value});\n", scope.claim(&upper));
        } else if let Some((_, first)) = firsts.iter().find(|(other, _)| *other == case.value) {
            put!(constants, "{about}    pub const {}: Self = Self::{first};\n", scope.claim(&upper));
        } else {
            let name = scope.claim(&pascal_case(case.name.as_str()));
            let number = if definition.tag == Scalar::Bool { case.value.to_string() } else { value.clone() };
            put!(cases, "{about}{}    {name} = {number},", if firsts.is_empty() { "    #[default]\n" } else { "" });
            put!(arms, "            {value} => Some(Self::{name}),");
            firsts.push((case.value, name));
        }
    }
    let derive = "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]";
    let (to_raw, from_raw) = if is_flags {
        put!(text, "#[repr(transparent)]\n{derive}\npub struct {key}(pub {tag});\n");
        put!(
            text,
            "impl core::ops::BitOr for {key} {{\n    type Output = Self;\n\n    fn bitor(self, other: Self) -> Self {{\n        Self(self.0 | other.0)\n    }}\n}}"
        );
        ("self.0".into(), "Some(Self(raw))".into())
    } else {
        put!(
            text,
            "#[repr({})]\n{derive}\npub enum {key} {{\n{cases}}}",
            if definition.tag == Scalar::Bool { "u8" } else { &tag }
        );
        (
            if definition.tag == Scalar::Bool { "self as u8 != 0".into() } else { format!("self as {tag}") },
            format!("match raw {{\n{arms}            _ => None,\n        }}"),
        )
    };
    put!(
        text,
        "\nimpl {key} {{\n{constants}    /// The value that the shader sees.\n    pub const fn to_raw(self) -> {tag} {{\n        {to_raw}\n    }}\n"
    );
    put!(
        text,
        "    /// `None` if no case has this value.\n    pub const fn from_raw(raw: {tag}) -> Option<Self> {{\n        {from_raw}\n    }}\n}}"
    );
    text
}
