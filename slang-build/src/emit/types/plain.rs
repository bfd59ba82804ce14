//! The plain Rust type of a Slang type: the one that a person would write, with no padding.

use slang_compiler::internal::ir::layout::{MatrixOrder, default_length};
use slang_compiler::internal::ir::{Annotations, Field, Module, Pointer, Scalar, Struct, Type, TypeKind};

use crate::emit::{Generator, put};
use crate::items::Key;
use crate::model::Data;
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
    fields.iter().map(|field| scope.claim(&snake_case(field.name.as_str()))).collect()
}

/// The user's comment, or else the name in the shader.
pub fn described(indent: &str, annotations: &Annotations, name: &str) -> String {
    doc(
        indent,
        annotations
            .doc
            .as_deref()
            .filter(|text| !text.trim().is_empty())
            .unwrap_or(&format!("`{name}` in the shader.")),
    )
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
    /// A key for the definition of a type, equal in every shader and target that has the same type.
    pub fn identity(&mut self, module: &Module, ty: Type) -> Key {
        self.identity_within(module, ty, false)
    }

    /// What a pointer behind a pointer points to counts only by name, so that this ends.
    fn identity_within(&mut self, module: &Module, ty: Type, is_behind_pointer: bool) -> Key {
        if let Some(&known) = self.identities.get(&(module.target, ty, is_behind_pointer)) {
            return known;
        }
        let description = match module.types.kind(ty) {
            TypeKind::Struct(id) => {
                let definition = &module.types.structs[id];
                let mut text = format!("{:?} {}", self.owner_of(definition.span), definition.name);
                for field in &definition.fields {
                    let Annotations { matrix_order, offset, enumeration, .. } = field.annotations;
                    let enumeration = enumeration.and_then(|id| self.enumeration(module, id));
                    let (ty, format) = (
                        self.identity_within(module, field.ty, is_behind_pointer),
                        field.annotations.rust.vertex_format.map(|name| name.as_str()),
                    );
                    text += &format!(" {} {ty} {matrix_order:?} {offset:?} {enumeration:?} {format:?}", field.name);
                }
                text
            }
            TypeKind::Array(element, length) => format!(
                "{}[{}]",
                self.identity_within(module, element, is_behind_pointer),
                default_length(module, length)
            ),
            TypeKind::Pointer(Pointer { pointee, .. }) if !is_behind_pointer => {
                format!("{}*", self.identity_within(module, pointee, true))
            }
            TypeKind::Buffer(buffer) if !is_behind_pointer => {
                format!("{:?} {}", buffer.kind, self.identity_within(module, buffer.element, true))
            }
            TypeKind::Pointer(_) | TypeKind::Buffer(_) => "indirect".into(),
            TypeKind::Texture(texture) => format!("texture {}", texture.combined),
            TypeKind::DescriptorHandle(_) => "handle".into(),
            kind => format!("{kind:?}"),
        };
        let key = Key::of(&description);
        self.identities.insert((module.target, ty, is_behind_pointer), key);
        key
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
    pub fn plain(&mut self, module: &Module, data: Data) -> Option<Plain> {
        Some(match module.types.kind(data.ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => {
                match data.enumeration.and_then(|id| self.enumeration(module, id)) {
                    Some(key) => Plain { name: key.to_string(), default: None, dense: None },
                    None => Self::scalar(scalar),
                }
            }
            TypeKind::Vector(scalar, length) => self.numbers(scalar, length, None),
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = data.layout.stored_vectors(rows, columns);
                self.numbers(element, length, Some(count))
            }
            TypeKind::Array(element, length) => {
                let count = Some(default_length(module, length)).filter(|&count| count > 0)?;
                array(self.plain(module, data.part(element))?, count)
            }
            TypeKind::Struct(id) => return self.plain_struct(module, data, &module.types.structs[id]),
            TypeKind::Pointer(pointer) => {
                let name = self.address_of(module, pointer.pointee, pointer.layout.unwrap_or(module.layouts.pointer));
                Plain { name, default: None, dense: Some((8, 8)) }
            }
            TypeKind::DescriptorHandle(_) => {
                Plain { name: "support::DescriptorHandle".into(), default: None, dense: Some((8, 4)) }
            }
            _ => return None,
        })
    }

    /// The attribute for the user's derives. Addresses and handles mean nothing outside the running program, and
    /// their types implement no trait of another crate, so what holds one is left out.
    pub fn extra_derives(&self, module: &Module, ty: Type) -> String {
        let is_reference =
            |part| matches!(module.types.kind(part), TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_));
        if self.config.derives.is_empty() || module.types.contains(ty, &is_reference) {
            return String::new();
        }
        format!("#[derive({})]\n", self.config.derives.join(", "))
    }

    /// The order of matrices is part of a plain struct only if it holds any.
    fn plain_key(&mut self, module: &Module, data: Data) -> Key {
        let is_usual = data.layout.order == module.layouts.uniform.order;
        let has_matrix =
            || module.types.contains(data.ty, &|part| matches!(module.types.kind(part), TypeKind::Matrix { .. }));
        let order: Option<MatrixOrder> = (!is_usual && has_matrix()).then_some(data.layout.order);
        Key::of(&format!("plain {} {order:?}", self.identity(module, data.ty)))
    }

    fn plain_struct(&mut self, module: &Module, data: Data, definition: &Struct) -> Option<Plain> {
        let key = self.plain_key(module, data);
        if let Some(known) = self.plain_structs.get(&key) {
            return known.clone();
        }
        let named = definition.fields.iter().zip(field_names(&definition.fields));
        let fields: Vec<_> =
            named.filter_map(|(field, name)| Some((field, name, self.plain(module, data.field(field))?))).collect();
        let dense = fields.iter().try_fold((0_u32, 1), |(end, most), (_, _, plain)| {
            let (size, align) = plain.dense?;
            (end % align == 0).then_some((end.checked_add(size)?, align.max(most)))
        });
        let dense = dense.filter(|(size, align)| size % align == 0);
        let plain = (!fields.is_empty()).then(|| Plain { name: key.to_string(), default: None, dense });
        self.plain_structs.insert(key, plain.clone());
        plain.as_ref()?;

        self.define(key, self.owner_of(definition.span), pascal_case(definition.name.as_str()), |this, key| {
            let derives_default = fields.iter().all(|(_, _, plain)| plain.default.is_none());
            let mut text = described("", &definition.annotations, definition.name.as_str());
            text += if dense.is_some() { "#[repr(C)]\n" } else { "" };
            text += &this.extra_derives(module, data.ty);
            put!(
                text,
                "#[derive(Clone, Copy, Debug, PartialEq{})]\npub struct {key} {{",
                if derives_default { ", Default" } else { "" }
            );
            for (field, name, plain) in &fields {
                put!(
                    text,
                    "{}    pub {name}: {},",
                    described("    ", &field.annotations, field.name.as_str()),
                    plain.name
                );
            }
            put!(text, "}}");
            if !derives_default {
                put!(text, "\nimpl Default for {key} {{\n    fn default() -> Self {{\n        Self {{");
                for (_, name, plain) in &fields {
                    put!(text, "            {name}: {},", plain.default.as_deref().unwrap_or("Default::default()"));
                }
                put!(text, "        }}\n    }}\n}}");
            }
            text + &if dense.is_some() { this.byte_impls(key) } else { String::new() }
        });
        plain
    }
}
