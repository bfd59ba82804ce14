//! Writes the struct of a mirror whose fields have been placed, with its padding, conversions and assertion.

use slang_compiler::reflect::Place;

use super::conversion::{Conversion, Mirror};
use crate::emit::types::plain::Plain;
use crate::emit::{Generator, copy_impls, put};
use crate::items::Key;

pub struct MirrorField {
    pub name: String,
    pub offset: u32,
    pub mirror: Mirror,
}

/// How a mirror's fields answer to the plain type.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Fields,
    /// Explicit offsets have changed their order.
    Reordered,
    /// The bytes before an array without a length, which start where these end.
    Header,
    /// The plain type is no struct, but the one field itself.
    Wrapper,
}

/// A struct mirror to be defined.
pub struct Outline {
    pub key: Key,
    pub place: Place,
    /// The name of the plain type, and what follows it in that of the mirror.
    pub name: [String; 2],
    pub plain: Option<Plain>,
    pub form: Form,
    pub fields: Vec<MirrorField>,
    pub size: u32,
    /// It is one `uint3`, as an indirect dispatch reads.
    pub counts_groups: bool,
}

impl Generator<'_> {
    pub fn define_mirror(&mut self, outline: Outline) -> Mirror {
        let Outline { key, ref fields, size, .. } = outline;
        let natural = fields.iter().map(|field| field.mirror.align).max().unwrap_or(1);
        let is_aligned = size % natural == 0 && fields.iter().all(|field| field.offset % field.mirror.align == 0);
        let is_alias = outline.form == Form::Fields
            && outline.plain.as_ref().is_some_and(|plain| plain.dense.is_some_and(|(dense, _)| dense == size))
            && fields.iter().all(|field| field.mirror.pack == Some(Conversion::none()));
        let mut mirror = Mirror::same(key.to_string(), size, if is_aligned { natural } else { 1 });
        mirror.has_enums = fields.iter().any(|field| field.mirror.has_enums);
        match &outline.plain {
            Some(_) if mirror.has_enums => mirror = mirror.behind(&format!("{key}::from($)"), "$.unpack(invalid)"),
            Some(plain) if !is_alias => {
                mirror = mirror.behind(&format!("{key}::from($)"), &format!("<{}>::from($)", plain.name))
            }
            Some(_) => {}
            None => mirror.pack = None,
        }
        self.struct_mirrors.insert(key, mirror.clone());
        let [stem, suffix] = &outline.name;
        let stutters = stem.ends_with(suffix.as_str());
        let name = format!("{stem}{}", if stutters { "Bytes" } else { suffix });
        self.define(key, self.owner_of(outline.place), name, |this, key| match &outline.plain {
            Some(Plain { name, .. }) if is_alias => {
                format!("/// The bytes of a `{name}`, which are those of the struct itself.\npub type {key} = {name};")
            }
            // All padding is written out, so a field can be in the wrong place only if the whole has the wrong size.
            _ => format!(
                "{}{}\nconst _: () = assert!(core::mem::size_of::<{key}>() == {size});",
                mirror_struct(&outline, is_aligned),
                this.byte_impls(key, outline.counts_groups.then_some("DispatchArguments"))
            ),
        });
        if stutters {
            let alias = Key::of(&format!("alias of {key}"));
            self.define(alias, self.owner_of(outline.place), format!("{stem}{suffix}"), |_, alias| {
                format!("/// The name that every such mirror has.\npub type {alias} = {key};")
            });
        }
        mirror
    }

    /// For a type that is nothing but its bytes. `arguments` is the trait of the indirect arguments that those are.
    pub fn byte_impls(&mut self, key: Key, arguments: Option<&str>) -> String {
        let impls = &mut self.item(key).support_impls;
        put!(impls, "unsafe impl support::Bytes for {key} {{}}");
        if let Some(arguments) = arguments {
            put!(impls, "impl support::{arguments} for {key} {{}}");
        }
        let mut text = String::new();
        if self.config.bytemuck {
            put!(text, "\nunsafe impl bytemuck::Zeroable for {key} {{}}\nunsafe impl bytemuck::Pod for {key} {{}}");
        }
        put!(
            text,
            "
impl {key} {{
    /// What to upload.
    pub fn as_bytes(&self) -> &[u8] {{
        support::as_bytes(self)
    }}
}}"
        );
        text
    }
}

fn mirror_struct(outline: &Outline, is_aligned: bool) -> String {
    let Outline { key, fields, size, .. } = outline;
    let about = outline.plain.as_ref().map_or("Resources".into(), |plain| format!("A `{}`", plain.name));
    let until = if outline.form == Form::Header { ", which its array without a length follows" } else { "" };
    let mut text = format!(
        "/// {about} as the device reads it: {size} bytes{until}.\n#[repr(C{})]\n",
        if is_aligned { "" } else { ", packed" }
    );
    put!(text, "#[derive(Debug, PartialEq)]\npub struct {key} {{");
    let (mut packed, mut unpacked) = (String::new(), String::new());
    let pad = |text: &mut String, packed: &mut String, from: u32, to: u32| {
        if from < to {
            put!(text, "    _pad_at_{from}: [u8; {}],", to - from);
            put!(packed, "            _pad_at_{from}: [0; {}],", to - from);
        }
    };
    let mut end = 0;
    for MirrorField { name, offset, mirror } in fields {
        pad(&mut text, &mut packed, end, *offset);
        end = offset + mirror.size;
        put!(text, "    /// At byte {offset}.\n    pub {name}: {},", mirror.name);
        let Some(pack) = &mirror.pack else {
            put!(packed, "            {name}: support::zeroed(),");
            continue;
        };
        put!(
            packed,
            "            {name}: {},",
            pack.apply(&if outline.form == Form::Wrapper { "plain".into() } else { format!("plain.{name}") })
        );
        put!(unpacked, "            {name}: {},", mirror.unpack.apply(&format!("bytes.{name}")));
    }
    pad(&mut text, &mut packed, end, *size);
    put!(
        text,
        "}}\n\n{}impl Default for {key} {{ #[inline] fn default() -> Self {{ support::zeroed() }} }}",
        copy_impls(key)
    );
    if let Some(Plain { name: plain, .. }) = &outline.plain {
        put!(
            text,
            "
impl From<{plain}> for {key} {{
    #[inline]
    fn from(plain: {plain}) -> Self {{
        Self {{
{packed}        }}
    }}
}}"
        );
        let body = if outline.form == Form::Wrapper {
            fields[0].mirror.unpack.apply("bytes.value")
        } else {
            format!("{plain} {{\n{unpacked}        }}")
        };
        if fields.iter().any(|field| field.mirror.has_enums) {
            text += &checked_conversion(*key, plain, &body);
        } else {
            put!(
                text,
                "\nimpl From<{key}> for {plain} {{\n    #[inline]\n    fn from(bytes: {key}) -> Self {{\n        {body}\n    }}\n}}"
            );
        }
    }
    text
}

/// The way back from a mirror that holds an enum. `body` makes the plain value from `bytes`.
fn checked_conversion(key: Key, plain: &str, body: &str) -> String {
    format!(
        "
impl {key} {{
    /// The plain value.
    ///
    /// # Errors
    ///
    /// If an enum in it has a value that is no case.
    pub fn to_plain(self) -> Result<{plain}, support::NoSuchCase> {{
        let mut invalid = None;
        let plain = self.unpack(&mut invalid);
        support::unless_invalid(plain, invalid)
    }}

    #[doc(hidden)]
    pub fn unpack(self, invalid: &mut support::Invalid) -> {plain} {{
        let bytes = self;
        {body}
    }}
}}

/// Panics where `to_plain` gives an error.
impl From<{key}> for {plain} {{
    #[inline]
    fn from(bytes: {key}) -> Self {{
        bytes.to_plain().unwrap_or_else(|invalid| panic!(\"{{}}\", invalid))
    }}
}}
"
    )
}
