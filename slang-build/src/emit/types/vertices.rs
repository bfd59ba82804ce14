//! The mirrors of vertex buffers, and the formats of their attributes.

use slang_base::lists::*;
use slang_compiler::MatrixLayout;
use slang_compiler::reflect::{Field, LayoutRules, Reflection, Scalar, Type};

use super::mirrors::{Form, Mirror, MirrorField, Outline};
use super::plain::{field_names, plain_scalar};
use crate::emit::Generator;
use crate::items::Key;
use crate::model::vertex_inputs::Input;
use crate::model::{Attribute, Contents, Family, Format, Use, VertexBuffer, VertexLayout, stored_vectors};
use crate::names::{Scope, pascal_case};

fn natural_format(scalar: Scalar, count: u32) -> Format {
    let family = match scalar {
        _ if scalar.is_float() => Family::Float,
        _ if scalar.is_signed() => Family::Sint,
        _ => Family::Uint,
    };
    // No API has three of anything narrower than 32 bits.
    Format { family, bits: scalar.bits(), count: if count == 3 && scalar.bits() < 32 { 4 } else { count } }
}

/// Only the formats that are narrower than the shader's type, and that it can read.
fn packed_format(text: &str, scalar: Scalar) -> Option<Format> {
    let families = match natural_format(scalar, 1).family {
        Family::Float => vec![Family::Unorm, Family::Snorm, Family::Float],
        own => vec![own],
    };
    let (family, rest) = families.into_iter().find_map(|family| Some((family, text.strip_prefix(family.name())?)))?;
    let (bits, count) = rest.split_once('x').unwrap_or((rest, "1"));
    let format = Format { family, bits: bits.parse().ok()?, count: count.parse().ok()? };
    let is_known = format.bits == 16 || (format.bits == 8 && family != Family::Float);
    (is_known && matches!(format.count, 1 | 2 | 4) && scalar != Scalar::Bool).then_some(format)
}

/// One element of a packed format, converted from the shader's scalar.
fn packed_element(format: Format, scalar: Scalar) -> Mirror {
    let is_signed = matches!(format.family, Family::Sint | Family::Snorm);
    let number = format!("{}{}", if is_signed { 'i' } else { 'u' }, format.bits);
    let mirror = Mirror::same(number.clone(), format.bits / 8, format.bits / 8);
    let (plain, scale) = (plain_scalar(scalar), format!("f32::from({number}::MAX)"));
    match format.family {
        Family::Float => mirror.behind("support::to_half($ as f32)", &format!("support::from_half($) as {plain}")),
        Family::Unorm | Family::Snorm => mirror.behind(
            &format!("support::quantize($ as f32, {scale}) as {number}"),
            &format!("(f32::from($) / {scale}).max(-1.0) as {plain}"),
        ),
        Family::Uint | Family::Sint => mirror.behind(&format!("$ as {number}"), &format!("$ as {plain}")),
    }
}

/// Where each attribute of a value at `offset` is in a storage buffer. `None` if some attribute is not in one piece.
fn stored_offsets(ty: &Type, offset: u32) -> Option<Vec<u32>> {
    match *ty {
        Type::Scalar(Scalar::Bool) | Type::Vector { scalar: Scalar::Bool, .. } => None,
        Type::Scalar(_) | Type::Enum(_) | Type::Vector { .. } => Some(vec![offset]),
        Type::Matrix { rows, layout: MatrixLayout::RowMajor, stride, scalar, .. } if scalar != Scalar::Bool => {
            Some((0..rows).mapped(|row| offset + row * stride))
        }
        Type::Array { ref element, length, stride } => {
            let each = (0..length?).map(|index| stored_offsets(element, offset + index * stride));
            Some(each.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

impl Generator<'_> {
    pub fn vertex_buffers(&mut self, reflection: &Reflection, inputs: &[Input]) -> Vec<VertexBuffer> {
        let mut names = Scope::default();
        for reserved in &["pass", "device", "commands"] {
            names.claim(reserved);
        }
        inputs.iter().filter_mapped(|input| self.vertex_buffer(reflection, input, names.claim(&input.name)))
    }

    fn vertex_buffer(&mut self, reflection: &Reflection, input: &Input, name: String) -> Option<VertexBuffer> {
        let definition = &reflection[input.id];
        let mut fields = Vec::new();
        let mut attributes = Vec::new();
        let mut offset = 0_u32;
        for ((field, name), &first) in
            definition.fields.iter().zip(field_names(&definition.fields)).zip(&input.locations)
        {
            let (mirror, format) = self.attribute_mirror(reflection, &field.ty, field)?;
            offset = offset.next_multiple_of(mirror.align.max(4));
            attributes.push_all((0..mirror.size / format.size()).map(|index| Attribute {
                name: field.name.clone(),
                location: first + index * format.size().div_ceil(16),
                offset: offset + index * format.size(),
                format,
            }));
            let size = mirror.size;
            fields.push(MirrorField { name, offset, mirror });
            offset += size;
        }
        let size = offset.next_multiple_of(fields.iter().map(|field| field.mirror.align).fold(4, u32::max));
        let key = Key::of(&format!("vertex {}", self.identity(reflection, input.id)));
        let plain = self.plain(reflection, &Type::Struct(input.id));
        self.define_mirror(Outline {
            key,
            place: definition.place,
            name: [pascal_case(&definition.name), format!("{:?}", Use::Vertex)],
            plain,
            form: Form::Fields,
            fields,
            size,
            counts_groups: false,
        });
        let as_storage = self.as_storage(reflection, input, &attributes);
        let layout = VertexLayout { stride: size, attributes };
        Some(VertexBuffer { name, mirror: key, is_per_instance: input.is_per_instance, layout, as_storage })
    }

    /// The same attributes where the struct has them in a storage buffer, and the key of its mirror for that.
    fn as_storage(
        &mut self,
        reflection: &Reflection,
        input: &Input,
        attributes: &[Attribute],
    ) -> Option<(Key, VertexLayout)> {
        let definition = Some(&reflection[input.id]).filter(|_| input.is_declared)?;
        let stride = definition.size.next_multiple_of(definition.alignment);
        let unpacked =
            |field: &Field| stored_offsets(&field.ty, field.offset).filter(|_| field.rust.vertex_format.is_none());
        let offsets = definition.fields.iter().try_mapped(unpacked)?.concat();
        let moved = attributes.iter().zip(offsets).map(|(attribute, offset)| Attribute { offset, ..attribute.clone() });
        let attributes = moved.into_vec();
        let can_be_read = |it: &Attribute| {
            it.offset.is_multiple_of(it.format.size().min(4)) && it.offset + it.format.size() <= stride
        };
        let contents =
            Contents { ty: &Type::Struct(input.id), stride, rules: LayoutRules::Std430, usage: Use::Storage };
        let key = self.mirror_key(reflection, input.id, contents, stride);
        (stride % 4 == 0 && attributes.iter().all(can_be_read)).then_some((key, VertexLayout { stride, attributes }))
    }

    /// The mirror, which holds one or more attributes of the format.
    fn attribute_mirror(&mut self, reflection: &Reflection, ty: &Type, field: &Field) -> Option<(Mirror, Format)> {
        Some(match *ty {
            Type::Scalar(scalar) => self.attribute_vector(reflection, field, scalar, None)?,
            Type::Enum(id) => {
                (self.number_mirror(reflection, ty, LayoutRules::Scalar), natural_format(reflection[id].scalar, 1))
            }
            Type::Vector { scalar, count } => {
                let (mirror, format) = self.attribute_vector(reflection, field, scalar, Some(count))?;
                (self.behind_math_type(mirror, scalar, count, None), format)
            }
            // Each row is an attribute, however the plain matrix is ordered.
            Type::Matrix { scalar, rows, columns, layout, .. } => {
                let (row, format) = self.attribute_vector(reflection, field, scalar, Some(columns))?;
                let mut mirror = row.array(rows, format.size(), u32::MAX);
                if layout == MatrixLayout::ColumnMajor {
                    mirror = mirror.behind("support::transpose($)", "support::transpose($)");
                }
                let (count, length) = stored_vectors(layout, rows, columns);
                (self.behind_math_type(mirror, scalar, length, Some(count)), format)
            }
            Type::Array { ref element, length, .. } => {
                let (mirror, format) = self.attribute_mirror(reflection, element, field)?;
                let stride = mirror.size;
                (mirror.array(length?, stride, u32::MAX), format)
            }
            _ => {
                let plain = self.plain(reflection, ty)?;
                let is_handle = matches!(ty, Type::Handle { .. });
                let format = if is_handle { natural_format(Scalar::U32, 2) } else { natural_format(Scalar::U64, 1) };
                (Mirror::same(plain.name, 8, plain.dense?.1), format)
            }
        })
    }

    /// `length` is `None` for a scalar.
    fn attribute_vector(
        &mut self,
        reflection: &Reflection,
        field: &Field,
        scalar: Scalar,
        length: Option<u32>,
    ) -> Option<(Mirror, Format)> {
        let (element, format) = match &field.rust.vertex_format {
            None => {
                let element = self.number_mirror(reflection, &Type::Scalar(scalar), LayoutRules::Scalar);
                (element, natural_format(scalar, length.unwrap_or(1)))
            }
            Some(text) => {
                let Some(format) = packed_format(text, scalar).filter(|it| length.is_some() || it.count == 1) else {
                    let example = "one example is `unorm8x4` for a `float4`";
                    self.error(field.place, format!("`{text}` is no packed format for `{}`; {example}", field.name));
                    return None;
                };
                (packed_element(format, scalar), format)
            }
        };
        let Some(length) = length else { return Some((element, format)) };
        let mirror = element.array(format.count, format.bits / 8, u32::MAX);
        if format.count == length {
            return Some((mirror, format));
        }
        let resized = |from: u32, to: u32| format!("support::resize::<_, {from}, {to}>($)");
        Some((mirror.behind(&resized(length, format.count), &resized(format.count, length)), format))
    }
}
