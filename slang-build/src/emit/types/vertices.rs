//! The mirrors of vertex buffers, and the formats of their attributes.

use slang_compiler::internal::base::Symbol;
use slang_compiler::internal::ir::layout::{Layout, MatrixOrder, Rules, default_length, round_up};
use slang_compiler::internal::ir::{Field, Module, Scalar, TypeKind};

use super::mirrors::{Form, Mirror, MirrorField, Outline};
use super::plain::field_names;
use crate::emit::Generator;
use crate::items::Key;
use crate::model::Data;
use crate::model::Use;
use crate::model::vertex_inputs::Input;
use crate::names::{Scope, pascal_case};

/// A format such as `unorm8x4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// `float`, `uint`, `sint`, `unorm` or `snorm`.
    pub family: &'static str,
    pub bits: u32,
    pub count: u32,
}

impl Format {
    fn natural(scalar: Scalar, count: u32) -> Self {
        let family = if scalar.is_float() {
            "float"
        } else if scalar.is_signed() {
            "sint"
        } else {
            "uint"
        };
        // No API has three of anything narrower than 32 bits.
        Self { family, bits: scalar.bits(), count: if count == 3 && scalar.bits() < 32 { 4 } else { count } }
    }

    /// Only the formats that are narrower than the shader's type, and that it can read.
    fn parse(text: &str, scalar: Scalar) -> Option<Self> {
        let families: &[&str] = if scalar.is_float() {
            &["unorm", "snorm", "float"]
        } else if scalar.is_signed() {
            &["sint"]
        } else {
            &["uint"]
        };
        let (family, rest) = families.iter().find_map(|family| Some((*family, text.strip_prefix(family)?)))?;
        let (bits, count) = rest.split_once('x').unwrap_or((rest, "1"));
        let format = Self { family, bits: bits.parse().ok()?, count: count.parse().ok()? };
        let is_known =
            matches!(format.count, 1 | 2 | 4) && (format.bits == 16 || (format.bits == 8 && family != "float"));
        (is_known && scalar != Scalar::Bool).then_some(format)
    }

    pub fn name(self) -> String {
        format!(
            "{}{}{}",
            self.family,
            self.bits,
            if self.count == 1 { String::new() } else { format!("x{}", self.count) }
        )
    }

    fn size(self) -> u32 {
        self.bits / 8 * self.count
    }

    /// One element, converted from the shader's scalar.
    fn element(self, scalar: Scalar) -> Mirror {
        let number = format!("{}{}", if self.family.starts_with('s') { 'i' } else { 'u' }, self.bits);
        let (mirror, plain) =
            (Mirror::same(number.clone(), self.bits / 8, self.bits / 8), super::plain::plain_scalar(scalar));
        let scale = format!("f32::from({number}::MAX)");
        match self.family {
            "float" => mirror.behind("support::to_half($ as f32)", &format!("support::from_half($) as {plain}")),
            "unorm" | "snorm" => mirror.behind(
                &format!("support::quantize($ as f32, {scale}) as {number}"),
                &format!("(f32::from($) / {scale}).max(-1.0) as {plain}"),
            ),
            _ => mirror.behind(&format!("$ as {number}"), &format!("$ as {plain}")),
        }
    }
}

pub struct Attribute {
    pub name: Symbol,
    pub location: u32,
    pub offset: u32,
    pub format: Format,
}

pub struct VertexBuffer {
    /// In snake case.
    pub name: String,
    pub mirror: Mirror,
    pub is_per_instance: bool,
    pub attributes: Vec<Attribute>,
}

impl Generator<'_> {
    pub fn vertex_buffers(&mut self, module: &Module, inputs: &[Input]) -> Vec<VertexBuffer> {
        let mut names = Scope::default();
        for reserved in ["pass", "device", "commands"] {
            names.claim(reserved);
        }
        inputs.iter().filter_map(|input| self.vertex_buffer(module, input, names.claim(&input.name))).collect()
    }

    fn vertex_buffer(&mut self, module: &Module, input: &Input, name: String) -> Option<VertexBuffer> {
        let TypeKind::Struct(id) = module.types.kind(input.ty) else { return None };
        let definition = &module.types.structs[id];
        let data = Data::new(input.ty, Layout { rules: Rules::Scalar, ..module.layouts.uniform });
        let (mut fields, mut attributes, mut offset) = (Vec::new(), Vec::new(), 0);
        for ((field, name), &first) in
            definition.fields.iter().zip(field_names(&definition.fields)).zip(&input.locations)
        {
            let (mirror, format) = self.attribute_mirror(module, data.field(field), field)?;
            offset = round_up(offset, mirror.align.max(4));
            let locations = format.size().div_ceil(16);
            attributes.extend((0..mirror.size / format.size()).map(|index| Attribute {
                name: field.name,
                location: first + index * locations,
                offset: offset + index * format.size(),
                format,
            }));
            let size = mirror.size;
            fields.push(MirrorField { name, offset, mirror });
            offset += size;
        }
        let size = round_up(offset, fields.iter().map(|field| field.mirror.align).fold(4, u32::max));
        let key = Key::of(&format!("vertex {}", self.identity(module, input.ty)));
        let (plain, type_name) =
            (self.plain(module, data), format!("{}{:?}", pascal_case(definition.name.as_str()), Use::Vertex));
        let mirror = self.define_mirror(Outline {
            key,
            span: definition.span,
            name: type_name,
            plain,
            form: Form::Fields,
            fields,
            size,
        });
        Some(VertexBuffer { name, mirror, is_per_instance: input.is_per_instance, attributes })
    }

    /// The mirror, which holds one or more attributes of the format.
    fn attribute_mirror(&mut self, module: &Module, data: Data, field: &Field) -> Option<(Mirror, Format)> {
        Some(match module.types.kind(data.ty) {
            TypeKind::Scalar(scalar) => self.attribute_vector(module, data, field, scalar, None)?,
            TypeKind::Vector(scalar, length) => {
                let (mirror, format) = self.attribute_vector(module, data, field, scalar, Some(length))?;
                (self.behind_math_type(mirror, scalar, length, None), format)
            }
            // Each row is an attribute, however the plain matrix is ordered.
            TypeKind::Matrix { element, rows, columns } => {
                let (row, format) = self.attribute_vector(module, data, field, element, Some(columns))?;
                let mut mirror = row.array(rows, format.size(), u32::MAX);
                if data.layout.order == MatrixOrder::ColumnMajor {
                    mirror = mirror.behind("support::transpose($)", "support::transpose($)");
                }
                let (count, length) = data.layout.stored_vectors(rows, columns);
                (self.behind_math_type(mirror, element, length, Some(count)), format)
            }
            TypeKind::Array(element, length) => {
                let (mirror, format) = self.attribute_mirror(module, data.part(element), field)?;
                let stride = mirror.size;
                (mirror.array(default_length(module, length), stride, u32::MAX), format)
            }
            _ => (
                Mirror::same(self.plain(module, data)?.name, 8, self.plain(module, data)?.dense?.1),
                Format::natural(Scalar::U64, 1),
            ),
        })
    }

    /// `length` is `None` for a scalar.
    fn attribute_vector(
        &mut self,
        module: &Module,
        data: Data,
        field: &Field,
        scalar: Scalar,
        length: Option<u32>,
    ) -> Option<(Mirror, Format)> {
        let (element, format) =
            match field.annotations.rust.vertex_format.map(|name| name.as_str()).filter(|_| data.enumeration.is_none())
            {
                None => (self.scalar_mirror(module, data, scalar), Format::natural(scalar, length.unwrap_or(1))),
                Some(text) => {
                    let Some(format) =
                        Format::parse(text, scalar).filter(|format| length.is_some() || format.count == 1)
                    else {
                        self.error(
                            field.span,
                            format!(
                                "`{text}` is no packed format for `{}`; one example is `unorm8x4` for a `float4`",
                                field.name
                            ),
                        );
                        return None;
                    };
                    (format.element(scalar), format)
                }
            };
        let Some(length) = length else { return Some((element, format)) };
        let mirror = element.array(format.count, format.bits / 8, u32::MAX);
        let resized = |from: u32, to: u32| format!("support::resize::<_, {from}, {to}>($)");
        Some((
            if format.count == length {
                mirror
            } else {
                mirror.behind(&resized(length, format.count), &resized(format.count, length))
            },
            format,
        ))
    }
}
