//! The plain Rust type of a Slang type: the one that a person would write, with no padding.

use slang_base::lists::*;
use slang_compiler::reflect::{Field, Heap, Reflection, Scalar, StructId, Type};

use crate::emit::{Generator, copy_impls, put};
use crate::items::{Key, Owner};
use crate::model::{holds, stored_vectors};
use crate::names::{Scope, doc, pascal_case, snake_case};

#[derive(Clone)]
pub struct Plain {
    pub name: String,
    /// An expression for the default, if the type does not implement `Default`.
    pub default: Option<String>,
    /// Its size and alignment, if it is nothing but numbers with no gap between them.
    pub dense: Option<(u32, u32)>,
}

/// Whose vectors and matrices stand in for arrays.
#[derive(Clone, Copy, PartialEq)]
pub enum Math {
    Glam,
    Mint,
}

/// The Rust number that holds a scalar's bits in a buffer.
pub fn stored_scalar(scalar: Scalar) -> String {
    match scalar {
        Scalar::F32 | Scalar::F64 => format!("f{}", scalar.bits()),
        _ => format!("{}{}", if scalar.is_signed() { 'i' } else { 'u' }, scalar.bits()),
    }
}

pub fn plain_scalar(scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool => "bool".into(),
        Scalar::F16 => "f32".into(),
        _ => stored_scalar(scalar),
    }
}

/// The same in the plain struct and in its mirrors.
pub fn field_names(fields: &[Field]) -> Vec<String> {
    let mut scope = Scope::default();
    fields.iter().mapped(|field| scope.claim(&snake_case(&field.name)))
}

/// The user's comment, or else the name in the shader.
pub fn described(indent: &str, comment: Option<&str>, name: &str) -> String {
    doc(indent, comment.filter(|text| !text.trim().is_empty()).unwrap_or(&format!("`{name}` in the shader.")))
}

/// The trait in `support` for the indirect arguments that have these very fields.
fn indirect_arguments(fields: &[Field]) -> Option<&'static str> {
    let is_word = |field: &Field| matches!(field.ty, Type::Scalar(it) | Type::Atomic(it) if matches!(it, Scalar::I32 | Scalar::U32));
    match fields.len() {
        _ if !fields.iter().all(is_word) => None,
        3 => Some("DispatchArguments"),
        4 => Some("DrawArguments"),
        5 => Some("DrawIndexedArguments"),
        _ => None,
    }
}

fn array(element: Plain, count: u32) -> Plain {
    let default = (count > 32 || element.default.is_some())
        .then(|| format!("[{}; {count}]", element.default.as_deref().unwrap_or("Default::default()")));
    Plain {
        name: format!("[{}; {count}]", element.name),
        default,
        dense: element.dense.map(|(size, align)| (size.saturating_mul(count), align)),
    }
}

impl Generator<'_> {
    /// A key for the definition of a struct, equal in every shader, target and crate that has the same struct.
    pub fn identity(&mut self, reflection: &Reflection, id: StructId) -> Key {
        self.struct_identity(reflection, id, false)
    }

    fn struct_identity(&mut self, reflection: &Reflection, id: StructId, is_behind_pointer: bool) -> Key {
        let memo = (reflection.target, id, is_behind_pointer);
        if let Some(&known) = self.identities.get(&memo) {
            return known;
        }
        let definition = &reflection[id];
        let mut text = format!("{} {}", self.origin_of(definition.place), definition.name);
        for Field { name, ty, rust, default, .. } in &definition.fields {
            let ty = self.type_identity(reflection, ty, is_behind_pointer);
            text += &format!(" {name} {ty} {:?} {default:?}", rust.vertex_format);
        }
        let key = Key::of(&text);
        self.identities.insert(memo, key);
        key
    }

    /// What a pointer behind a pointer points to does not count, so that this ends.
    fn type_identity(&mut self, reflection: &Reflection, ty: &Type, is_behind_pointer: bool) -> String {
        match ty {
            Type::Struct(id) => self.struct_identity(reflection, *id, is_behind_pointer).to_string(),
            Type::Enum(id) => format!("{:?} {:?}", self.enumeration(reflection, *id), reflection[*id].scalar),
            Type::Matrix { scalar, rows, columns, layout, .. } => format!("{scalar:?} {rows} {columns} {layout:?}"),
            Type::Array { element, length, .. } => {
                format!("{}[{length:?}]", self.type_identity(reflection, element, is_behind_pointer))
            }
            Type::Pointer { .. } | Type::Buffer { .. } if is_behind_pointer => "indirect".into(),
            Type::Pointer { pointee, stride, .. } => {
                format!("{}* {stride}", self.type_identity(reflection, pointee, true))
            }
            Type::Buffer { kind, element, .. } => format!("{kind:?} {}", self.type_identity(reflection, element, true)),
            Type::Texture(texture) => format!("texture {}", texture.is_combined),
            Type::Handle { heap, .. } => format!("handle {}", heap.id),
            other => format!("{other:?}"),
        }
    }

    /// The type that tells the handles of one heap from those of another.
    pub fn heap_marker(&mut self, heap: &Heap) -> Key {
        let name = pascal_case(&heap.name);
        self.define(Key::of(&format!("heap {}", heap.id)), Owner::HeapMarkers, name, |_, key| {
            let about = format!("Marks a `DescriptorHandle` that leads into the heap's `{}`.", snake_case(&heap.name));
            format!("/// {about}\n#[derive(Clone, Copy, Debug)]\npub enum {key} {{}}")
        })
    }

    /// The library type for a vector (one `count`) or for a matrix of `count` stored vectors, if one was asked for.
    pub fn math_type(&self, scalar: Scalar, length: u32, count: Option<u32>) -> Option<(Math, String)> {
        let prefix = match (plain_scalar(scalar).as_str(), count) {
            ("f32", _) => Some(""),
            ("f64", _) => Some("D"),
            ("i32", None) => Some("I"),
            ("u32", None) => Some("U"),
            _ => None,
        };
        match (prefix.filter(|_| self.config.glam), count) {
            _ if length < 2 || count == Some(1) => None,
            (Some(prefix), None) => Some((Math::Glam, format!("glam::{prefix}Vec{length}"))),
            (Some(prefix), Some(count)) if count == length => Some((Math::Glam, format!("glam::{prefix}Mat{length}"))),
            _ if !self.config.mint => None,
            (_, None) => Some((Math::Mint, format!("mint::Vector{length}"))),
            (_, Some(count)) if count == length => Some((Math::Mint, format!("mint::ColumnMatrix{length}"))),
            (_, Some(count)) => Some((Math::Mint, format!("mint::ColumnMatrix{length}x{count}"))),
        }
    }

    fn numbers(&self, scalar: Scalar, length: u32, count: Option<u32>) -> Plain {
        let vector = array(Self::scalar(scalar), length);
        let arrays = count.map_or(vector.clone(), |count| array(vector, count));
        match self.math_type(scalar, length, count) {
            None => arrays,
            // glam's matrices default to the identity, where every other field defaults to zero.
            Some((Math::Glam, name)) => Plain { default: count.map(|_| format!("{name}::ZERO")), name, dense: None },
            Some((Math::Mint, name)) => Plain {
                name: format!("{name}<{}>", plain_scalar(scalar)),
                default: Some(format!("<{}>::default().into()", arrays.name)),
                dense: None,
            },
        }
    }

    fn scalar(scalar: Scalar) -> Plain {
        let bytes = scalar.bits() / 8;
        Plain {
            name: plain_scalar(scalar),
            default: None,
            dense: (!matches!(scalar, Scalar::Bool | Scalar::F16)).then_some((bytes, bytes)),
        }
    }

    /// `None` for a type that holds no data, such as a texture.
    pub fn plain(&mut self, reflection: &Reflection, ty: &Type) -> Option<Plain> {
        Some(match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => Self::scalar(scalar),
            Type::Enum(id) => match self.enumeration(reflection, id) {
                Some(key) => Plain { name: key.to_string(), default: None, dense: None },
                None => Self::scalar(reflection[id].scalar),
            },
            Type::Vector { scalar, count } => self.numbers(scalar, count, None),
            Type::Matrix { scalar, rows, columns, layout, .. } => {
                let (count, length) = stored_vectors(layout, rows, columns);
                self.numbers(scalar, length, Some(count))
            }
            Type::Array { ref element, length: Some(count @ 1..), .. } => {
                array(self.plain(reflection, element)?, count)
            }
            Type::Struct(id) => return self.plain_struct(reflection, id),
            Type::Pointer { ref pointee, stride, rules } => {
                Plain { name: self.address_of(reflection, pointee, stride, rules), default: None, dense: Some((8, 8)) }
            }
            Type::Handle { ref heap, .. } => {
                let name = format!("support::DescriptorHandle<{}>", self.heap_marker(heap));
                Plain { name, default: None, dense: Some((8, 4)) }
            }
            _ => return None,
        })
    }

    /// The attribute for the user's derives. Addresses and handles mean nothing outside the running program, and
    /// their types implement no trait of another crate, so what holds one is left out.
    pub fn extra_derives(&self, reflection: &Reflection, ty: &Type) -> String {
        let is_reference = |part: &Type| matches!(part, Type::Pointer { .. } | Type::Handle { .. });
        if self.config.derives.is_empty() || holds(reflection, ty, &is_reference) {
            return String::new();
        }
        format!("#[derive({})]\n", self.config.derives.join(", "))
    }

    fn plain_struct(&mut self, reflection: &Reflection, id: StructId) -> Option<Plain> {
        let key = Key::of(&format!("plain {}", self.identity(reflection, id)));
        if let Some(known) = self.plain_structs.get(&key) {
            return known.clone();
        }
        let definition = &reflection[id];
        let mut fields = Vec::new();
        for (field, name) in definition.fields.iter().zip(field_names(&definition.fields)) {
            let Some(mut plain) = self.plain(reflection, &field.ty) else { continue };
            let written = field.default.as_ref().and_then(|value| self.value(reflection, &field.ty, value));
            plain.default = written.or(plain.default);
            fields.push((field, name, plain));
        }
        let dense = fields.iter().try_fold((0_u32, 1), |(end, most), (_, _, plain)| {
            let (size, align) = plain.dense?;
            (end % align == 0).then_some((end.checked_add(size)?, align.max(most)))
        });
        let dense = dense.filter(|(size, align)| size % align == 0);
        let plain = (!fields.is_empty()).then(|| Plain { name: key.to_string(), default: None, dense });
        self.plain_structs.insert(key, plain.clone());
        plain.as_ref()?;

        self.define(key, self.owner_of(definition.place), pascal_case(&definition.name), |this, key| {
            let mut text = described("", definition.doc.as_deref(), &definition.name);
            text += if dense.is_some() { "#[repr(C)]\n" } else { "" };
            text += &this.extra_derives(reflection, &Type::Struct(id));
            text += &struct_text(key, &fields);
            if dense.is_some() {
                text += &this.byte_impls(key, indirect_arguments(&definition.fields));
            }
            text
        });
        plain
    }
}

fn struct_text(key: Key, fields: &[(&Field, String, Plain)]) -> String {
    let derives_default = fields.iter().all(|(_, _, plain)| plain.default.is_none());
    let default = if derives_default { ", Default" } else { "" };
    let mut text = format!("#[derive(Debug, PartialEq{default})]\npub struct {key} {{\n");
    for (field, name, plain) in fields {
        put!(text, "{}    pub {name}: {},", described("    ", field.doc.as_deref(), &field.name), plain.name);
    }
    text = text + "}\n\n" + &copy_impls(&key);
    if !derives_default {
        put!(text, "\nimpl Default for {key} {{\n    #[inline]\n    fn default() -> Self {{\n        Self {{");
        for (_, name, plain) in fields {
            put!(text, "            {name}: {},", plain.default.as_deref().unwrap_or("Default::default()"));
        }
        put!(text, "        }}\n    }}\n}}");
    }
    text
}
