//! Mirrors: Rust types with exactly the bytes that the device reads, and the conversions to and from plain types.

mod conversion;
mod structs;

pub use conversion::{Conversion, Mirror};
pub use structs::{Form, MirrorField, Outline};

use slang_base::lists::*;
use slang_base::sort_by_key;
use slang_compiler::reflect::{BufferKind, LayoutRules, Place, Reflection, Scalar, StructId, Type};
use slang_compiler::{BufferLayout, MatrixLayout, Target};

use super::plain::{Math, field_names, plain_scalar, stored_scalar};
use crate::emit::Generator;
use crate::items::Key;
use crate::model::{Contents, Use, scalar_bytes, stored_vectors};
use crate::names::pascal_case;

/// A name for a type that is no struct, such as `Float3`.
fn type_name(reflection: &Reflection, ty: &Type) -> String {
    let name = |scalar: Scalar| pascal_case(scalar.name().trim_end_matches("_t"));
    match *ty {
        Type::Scalar(scalar) | Type::Atomic(scalar) => name(scalar),
        Type::Enum(id) => name(reflection[id].scalar),
        Type::Vector { scalar, count } => format!("{}{count}", name(scalar)),
        Type::Matrix { scalar, rows, columns, .. } => format!("{}{rows}x{columns}", name(scalar)),
        Type::Array { ref element, .. } => type_name(reflection, element) + "Array",
        Type::Struct(id) => pascal_case(&reflection[id].name),
        _ => "Value".into(),
    }
}

/// Adds every offset, size and stride within a type to `numbers`.
fn placement(reflection: &Reflection, ty: &Type, numbers: &mut Vec<u32>) {
    match *ty {
        Type::Matrix { stride, .. } => numbers.push(stride),
        Type::Array { ref element, stride, .. } => {
            numbers.push(stride);
            placement(reflection, element, numbers);
        }
        Type::Struct(id) => {
            for field in &reflection[id].fields {
                numbers.push_all([field.offset, field.size]);
                placement(reflection, &field.ty, numbers);
            }
        }
        _ => {}
    }
}

fn is_uint3(ty: &Type) -> bool {
    *ty == Type::Vector { scalar: Scalar::U32, count: 3 }
}

impl Generator<'_> {
    /// How the name of a mirror ends. Where targets have layouts of their own, it names the target too.
    fn suffix(&self, target: Target, Contents { usage, rules, .. }: Contents) -> String {
        let options = &self.config.options;
        let keeps_own = options.advanced.layout_is_for_vulkan && !matches!(target, Target::SpirV | Target::Glsl);
        let language = match (if keeps_own { BufferLayout::Native } else { options.buffer_layout }, target) {
            _ if usage == Use::Arguments || matches!(rules, LayoutRules::Std140 | LayoutRules::Std430) => String::new(),
            (BufferLayout::Native | BufferLayout::Direct3D, Target::Msl) => "Metal".into(),
            (BufferLayout::Native, Target::Hlsl) | (BufferLayout::Direct3D, _) => {
                pascal_case(&target.constant().to_lowercase())
            }
            _ => String::new(),
        };
        format!("{usage:?}{language}")
    }

    /// The mirror of all that a buffer holds, or of one element: a named type, unless no conversion is needed.
    pub fn buffer_mirror(&mut self, reflection: &Reflection, contents: Contents) -> Option<Mirror> {
        let is_in_words = matches!(contents.usage, Use::Uniform | Use::Push);
        let size = if is_in_words { contents.stride.next_multiple_of(4) } else { contents.stride };
        if let Type::Struct(id) = *contents.ty {
            return self.struct_mirror(reflection, id, contents, size);
        }
        let mirror = self.mirror(reflection, contents, size)?;
        if mirror.size == size && mirror.pack == Some(Conversion::none()) {
            return Some(mirror);
        }
        let plain = self.plain(reflection, contents.ty);
        let name = [type_name(reflection, contents.ty), self.suffix(reflection.target, contents)];
        let plain_name = plain.as_ref().map(|plain| &plain.name);
        let place = Place::default();
        let key = Key::of(&format!("{} {name:?} {} {size} {plain_name:?}", self.origin_of(place), mirror.name));
        let fields = vec![MirrorField { name: "value".into(), offset: 0, mirror }];
        let counts_groups = contents.usage == Use::Storage && is_uint3(contents.ty);
        Some(self.define_mirror(Outline { key, place, name, plain, form: Form::Wrapper, fields, size, counts_groups }))
    }

    /// The type of an address of a `pointee`.
    pub fn address_of(&mut self, reflection: &Reflection, pointee: &Type, stride: u32, rules: LayoutRules) -> String {
        let contents = Contents { ty: pointee, stride, rules, usage: Use::Pointee };
        let is_struct = |ty: &Type| matches!(ty, Type::Struct(_));
        let name = match *pointee {
            _ if stride == 0 => None,
            Type::Struct(id) => {
                self.pointees.push((id, stride, rules));
                Some(self.mirror_key(reflection, id, contents, stride).to_string())
            }
            _ if crate::model::holds(reflection, pointee, &is_struct) => Some(format!("[u8; {stride}]")),
            _ => self.buffer_mirror(reflection, contents).map(|mirror| mirror.name),
        };
        format!("support::DeviceAddress<{}>", name.as_deref().unwrap_or("u8"))
    }

    pub fn finish_pointees(&mut self, reflection: &Reflection) {
        while let Some((id, stride, rules)) = self.pointees.pop() {
            let contents = Contents { ty: &Type::Struct(id), stride, rules, usage: Use::Pointee };
            let key = self.mirror_key(reflection, id, contents, stride);
            let is_new = !self.struct_mirrors.contains_key(&key);
            self.buffer_mirror(reflection, contents);
            if let (Some(tail), true) = (contents.tail(reflection), is_new) {
                self.buffer_mirror(reflection, tail.items);
            }
        }
    }

    fn scalar_mirror(scalar: Scalar, rules: LayoutRules) -> Mirror {
        let size = scalar_bytes(scalar, rules);
        let name = if scalar == Scalar::Bool { format!("u{}", size * 8) } else { stored_scalar(scalar) };
        let mirror = Mirror::same(name.clone(), size, size);
        match scalar {
            Scalar::Bool => mirror.behind(&format!("{name}::from($)"), "$ != 0"),
            Scalar::F16 => mirror.behind("support::to_half($)", "support::from_half($)"),
            _ => mirror,
        }
    }

    /// Of a scalar or an enum.
    pub fn number_mirror(&mut self, reflection: &Reflection, ty: &Type, rules: LayoutRules) -> Mirror {
        let id = match *ty {
            Type::Enum(id) => id,
            Type::Scalar(scalar) | Type::Atomic(scalar) => return Self::scalar_mirror(scalar, rules),
            _ => return Self::scalar_mirror(Scalar::I32, rules),
        };
        let mirror = Self::scalar_mirror(reflection[id].scalar, rules);
        match self.enumeration(reflection, id) {
            Some(key) if reflection[id].is_flags => mirror.behind("$.to_raw()", &format!("{key}($)")),
            Some(key) => {
                let unpack = format!("support::case($, {key}::from_raw, invalid)");
                Mirror { has_enums: true, ..mirror.behind("$.to_raw()", &unpack) }
            }
            None => mirror,
        }
    }

    fn vector_mirror(scalar: Scalar, length: u32, rules: LayoutRules) -> Mirror {
        Self::scalar_mirror(scalar, rules).array(length, scalar_bytes(scalar, rules), u32::MAX)
    }

    /// Lets a mirror of arrays take the vector or matrix type that the user asked for.
    pub fn behind_math_type(&self, mirror: Mirror, scalar: Scalar, length: u32, count: Option<u32>) -> Mirror {
        let vector = format!("[{}; {length}]", plain_scalar(scalar));
        match (self.math_type(scalar, length, count), count) {
            (None, _) => mirror,
            (Some((Math::Glam, name)), None) => mirror.behind("$.to_array()", &format!("{name}::from_array($)")),
            (Some((Math::Glam, name)), Some(_)) => {
                mirror.behind("$.to_cols_array_2d()", &format!("{name}::from_cols_array_2d(&$)"))
            }
            (Some((Math::Mint, name)), _) => {
                let arrays = count.map_or(vector.clone(), |count| format!("[{vector}; {count}]"));
                mirror.behind(&format!("Into::<{arrays}>::into($)"), &format!("{name}::from($)"))
            }
        }
    }

    /// `room` is how many bytes there are before the next field. `None` for a type with no bytes.
    fn mirror(&mut self, reflection: &Reflection, contents: Contents, room: u32) -> Option<Mirror> {
        let Contents { ty, rules, usage, .. } = contents;
        Some(match *ty {
            Type::Scalar(_) | Type::Atomic(_) | Type::Enum(_) => self.number_mirror(reflection, ty, rules),
            Type::Vector { scalar, count } => {
                self.behind_math_type(Self::vector_mirror(scalar, count, rules), scalar, count, None)
            }
            Type::Matrix { scalar, rows, columns, layout, stride } => {
                let (count, length) = stored_vectors(layout, rows, columns);
                let matrix = if usage == Use::Call && layout == MatrixLayout::ColumnMajor {
                    let row = Self::vector_mirror(scalar, columns, rules);
                    let stride = row.size;
                    row.array(rows, stride, room).behind("support::transpose($)", "support::transpose($)")
                } else {
                    Self::vector_mirror(scalar, length, rules).array(count, stride, room)
                };
                self.behind_math_type(matrix, scalar, length, Some(count))
            }
            Type::Array { ref element, length: Some(count @ 1..), stride } => {
                let last_room = room.saturating_sub(stride.saturating_mul(count - 1)).min(stride);
                self.mirror(reflection, Contents { ty: element, ..contents }, last_room)?.array(count, stride, room)
            }
            Type::Struct(id) => {
                let size = reflection[id].size;
                let stride = size.next_multiple_of(reflection[id].alignment);
                return self.struct_mirror(reflection, id, contents, if stride <= room { stride } else { size });
            }
            Type::Pointer { .. } | Type::Handle { .. } => {
                let plain = self.plain(reflection, ty)?;
                Mirror::same(plain.name, 8, plain.dense?.1)
            }
            _ if rules == LayoutRules::MetalArgument => return self.argument_mirror(reflection, ty),
            _ => return None,
        })
    }

    /// Of a resource in one of Metal's argument buffers.
    fn argument_mirror(&mut self, reflection: &Reflection, ty: &Type) -> Option<Mirror> {
        let (name, is_pair) = match *ty {
            Type::Buffer { kind, .. } => {
                let element = self.buffer_mirror(reflection, Contents::of(ty)?);
                let address = format!("support::DeviceAddress<{}>", element.as_ref().map_or("u8", |it| &it.name));
                (address, matches!(kind, BufferKind::Append | BufferKind::Consume))
            }
            Type::Texture(texture) => ("support::ResourceId".into(), texture.is_combined),
            Type::Sampler { .. } | Type::AccelerationStructure => ("support::ResourceId".into(), false),
            _ => return None,
        };
        let (name, size) = if is_pair { (format!("[{name}; 2]"), 16) } else { (name, 8) };
        Some(Mirror { pack: None, ..Mirror::same(name, size, 8) })
    }

    /// The key of a struct's mirror of `size` bytes, whether or not that is defined.
    pub fn mirror_key(&mut self, reflection: &Reflection, id: StructId, contents: Contents, size: u32) -> Key {
        let mut numbers = vec![size];
        placement(reflection, &Type::Struct(id), &mut numbers);
        let suffix = self.suffix(reflection.target, contents);
        Key::of(&format!("{} {numbers:?} {suffix}", self.identity(reflection, id)))
    }

    fn struct_mirror(
        &mut self,
        reflection: &Reflection,
        id: StructId,
        contents: Contents,
        size: u32,
    ) -> Option<Mirror> {
        let key = self.mirror_key(reflection, id, contents, size);
        let tail = contents.tail(reflection).map(|tail| tail.offset);
        let size = tail.unwrap_or(size);
        if size == 0 || self.struct_mirrors.contains_key(&key) {
            return self.struct_mirrors.get(&key).cloned();
        }
        let definition = &reflection[id];
        let plain = self.plain(reflection, contents.ty);
        let mut placed = definition.fields.iter().zip(field_names(&definition.fields)).into_vec();
        placed.retain(|(field, _)| field.size > 0);
        let form = match placed.is_sorted_by_key(|(field, _)| field.offset) {
            _ if tail.is_some() => Form::Header,
            true => Form::Fields,
            false => Form::Reordered,
        };
        sort_by_key(&mut placed, |(field, _)| field.offset);
        let mut fields = Vec::new();
        for (index, (field, name)) in placed.iter().enumerate() {
            let room = placed.get(index + 1).map_or(size, |(next, _)| next.offset).saturating_sub(field.offset);
            let Some(mirror) = self.mirror(reflection, Contents { ty: &field.ty, ..contents }, room) else { continue };
            if mirror.size > room {
                self.error(field.place, format!("`{}` overlaps the next field, so Rust cannot mirror it", field.name));
                return None;
            }
            fields.push(MirrorField { name: name.clone(), offset: field.offset, mirror });
        }
        let is_tight = tail.is_none() && size < definition.size.next_multiple_of(definition.alignment);
        let suffix = self.suffix(reflection.target, contents) + if is_tight { "Tight" } else { "" };
        let name = [pascal_case(&definition.name), suffix];
        let counts_groups = contents.usage == Use::Storage
            && matches!(&placed[..], [(only, _)] if only.offset == 0 && is_uint3(&only.ty));
        Some(self.define_mirror(Outline {
            key,
            place: definition.place,
            name,
            plain,
            form,
            fields,
            size,
            counts_groups,
        }))
    }
}
