//! The Rust that puts a value where the shader's layout wants it, and that takes it from there.

use slang_base::lists::*;
use slang_compiler::reflect::{Reflection, StructId, Type};

use super::interface::is_color;
use super::types::Columns;
use crate::emit::types::plain::field_names;
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::names::upper_case;

/// A part of the value in hand.
#[derive(Clone, Default)]
struct Position {
    offset: u32,
    /// Of the arrays around it, whose indices are `i0`, `i1` and so on.
    strides: Vec<u32>,
    is_color: bool,
}

impl Position {
    fn bytes(&self) -> String {
        let steps: String =
            self.strides.iter().enumerate().mapped(|(depth, it)| format!(" + {it} * i{depth}")).concat();
        format!("bytes[{}{steps}..]", self.offset)
    }

    fn after(&self, offset: u32, is_color: bool) -> Self {
        Self { offset: self.offset + offset, is_color, strides: self.strides.clone() }
    }

    /// An element of the array here, and the name of its index.
    fn element(&self, stride: u32) -> (Self, String) {
        (Self { strides: [&self.strides[..], &[stride]].concat(), ..self.clone() }, format!("i{}", self.strides.len()))
    }
}

/// The statements that write the data of `self` to `bytes`.
pub fn writes(reflection: &Reflection, id: StructId) -> String {
    let mut text = String::new();
    write(reflection, &Type::Struct(id), "self", &Position::default(), &mut text);
    text
}

fn write(reflection: &Reflection, ty: &Type, value: &str, at: &Position, text: &mut String) {
    let indent = "    ".repeat(2 + at.strides.len());
    let mut each = |element: &Type, count: u32, stride: u32, [open, close]: [&str; 2]| {
        let (inner, index) = at.element(stride);
        put!(*text, "{indent}for {index} in 0..{count} {{");
        write(reflection, element, &format!("{value}{open}{index}{close}"), &inner, text);
        put!(*text, "{indent}}}");
    };
    let plain = match *ty {
        Type::Vector { count, .. } if at.is_color => format!("::slang_bevy::generated::color_to_vec{count}({value})"),
        Type::Enum(id) if !reflection[id].cases.is_empty() => format!("{value}.to_raw()"),
        Type::Scalar(_) | Type::Atomic(_) | Type::Vector { .. } | Type::Enum(_) => value.into(),
        Type::Matrix { stride, .. } if let Some(columns) = Columns::of(ty) => {
            let brackets = if columns.in_glam.is_some() { [".col(", ")"] } else { ["[", "]"] };
            return each(&columns.each, columns.count, stride, brackets);
        }
        Type::Array { ref element, length, stride } => return each(element, length.unwrap_or(0), stride, ["[", "]"]),
        Type::Struct(id) => {
            for (field, name) in reflection[id].fields.iter().zip(field_names(&reflection[id].fields)) {
                let inner = at.after(field.offset, is_color(&field.attributes));
                write(reflection, &field.ty, &format!("{value}.{name}"), &inner, text);
            }
            return;
        }
        _ => return,
    };
    put!(*text, "{indent}::slang_bevy::Element::write(&{plain}, &mut {});", at.bytes());
}

impl Generator<'_> {
    /// Lets a struct be in a `Buffer`. That is an item of its own, since another shader may have the struct in no buffer.
    pub(super) fn element_impl(&mut self, reflection: &Reflection, id: StructId, stride: u32) {
        let (definition, name) = (&reflection[id], self.bevy_struct(reflection, id));
        let key = Key::of(&format!("element {name}"));
        self.define(key, self.owner_of(definition.place), upper_case(&definition.name) + "_STRIDE", |this, key| {
            let read = this.read(reflection, &Type::Struct(id), &Position::default());
            format!(
                "/// The bytes from one to the next in a buffer.
pub const {key}: usize = {stride};

impl ::slang_bevy::Element for {name} {{
    const STRIDE: usize = {key};

    fn write(&self, bytes: &mut [u8]) {{
{}    }}

    fn read(bytes: &[u8]) -> Self {{
        {read}
    }}
}}",
                writes(reflection, id)
            )
        });
    }

    fn read(&mut self, reflection: &Reflection, ty: &Type, at: &Position) -> String {
        let plain = format!("::slang_bevy::Element::read(&{})", at.bytes());
        let mut each = |element: &Type, stride: u32| {
            let (inner, index) = at.element(stride);
            format!("core::array::from_fn(|{index}| {})", self.read(reflection, element, &inner))
        };
        match *ty {
            Type::Vector { count, .. } if at.is_color => {
                format!("::slang_bevy::generated::color_from_vec{count}({plain})")
            }
            Type::Matrix { stride, .. } if let Some(columns) = Columns::of(ty) => match columns.in_glam {
                Some(name) => {
                    let column = |index| self.read(reflection, &columns.each, &at.after(index * stride, false));
                    format!("{name}::from_cols({})", (0..columns.count).mapped(column).join(", "))
                }
                None => each(&columns.each, stride),
            },
            Type::Array { ref element, stride, .. } => each(element, stride),
            Type::Enum(id) if let Some(name) = self.enumeration(reflection, id) => {
                format!("{name}::from_raw({plain}).unwrap_or_default()")
            }
            Type::Struct(id) => {
                let mut fields = String::new();
                for (field, name) in reflection[id].fields.iter().zip(field_names(&reflection[id].fields)) {
                    let inner = at.after(field.offset, is_color(&field.attributes));
                    put!(fields, "            {name}: {},", self.read(reflection, &field.ty, &inner));
                }
                format!("{} {{\n{fields}        }}", self.bevy_struct(reflection, id))
            }
            _ => plain,
        }
    }
}
