//! Enums, and the structs that stand for sets of flags.

use slang_compiler::internal::ir::{Enum, EnumId, Module, Scalar, Type};

use super::constants::integer;
use super::plain::{described, plain_scalar};
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::names::{Scope, doc, pascal_case, upper_case};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]";

impl Generator<'_> {
    /// `None` for an enum with no cases, which is left as its integer.
    pub fn enumeration(&mut self, module: &Module, id: EnumId) -> Option<Key> {
        let definition = Some(&module.enums[id]).filter(|definition| !definition.cases.is_empty())?;
        let cases: Vec<_> = definition.cases.iter().map(|case| (case.name, case.value)).collect();
        let owner = self.owner_of(definition.span);
        let key = Key::of(&format!("{owner:?} {} {:?} {cases:?}", definition.name, definition.tag));
        Some(self.define(key, owner, pascal_case(definition.name.as_str()), |this, key| {
            let write = if definition.annotations.is_flags { flags_text } else { enum_text };
            let about = described("", &definition.annotations, definition.name.as_str());
            about + &this.extra_derives(module, Type::scalar(definition.tag)) + &write(definition, key)
        }))
    }
}

fn about(doc_comment: Option<&str>, name: &str) -> String {
    doc("    ", doc_comment.unwrap_or(&format!("`{name}` in the shader.")))
}

fn flags_text(definition: &Enum, key: Key) -> String {
    let (tag, mut scope, mut constants) = (plain_scalar(definition.tag), Scope::default(), String::new());
    for case in &definition.cases {
        let (name, value) = (scope.claim(&upper_case(case.name.as_str())), integer(definition.tag, case.value));
        constants += &about(case.doc.as_deref(), case.name.as_str());
        put!(constants, "    pub const {name}: Self = Self({value});\n");
    }
    let methods = methods(key, &tag, &constants, "self.0", "Some(Self(raw))");
    format!(
        "#[repr(transparent)]
{DERIVE}
pub struct {key}(pub {tag});

impl core::ops::BitOr for {key} {{
    type Output = Self;

    fn bitor(self, other: Self) -> Self {{
        Self(self.0 | other.0)
    }}
}}

{methods}"
    )
}

/// A case with the value of an earlier one becomes a constant.
fn enum_text(definition: &Enum, key: Key) -> String {
    let (tag, is_bool, mut scope) = (plain_scalar(definition.tag), definition.tag == Scalar::Bool, Scope::default());
    let (mut cases, mut aliases, mut arms) = (String::new(), String::new(), String::new());
    let mut firsts: Vec<(i64, String)> = Vec::new();
    for case in &definition.cases {
        let about = about(case.doc.as_deref(), case.name.as_str());
        if let Some((_, first)) = firsts.iter().find(|(other, _)| *other == case.value) {
            let name = scope.claim(&upper_case(case.name.as_str()));
            put!(aliases, "{about}    pub const {name}: Self = Self::{first};\n");
            continue;
        }
        let (name, value) = (scope.claim(&pascal_case(case.name.as_str())), integer(definition.tag, case.value));
        let number = if is_bool { case.value.to_string() } else { value.clone() };
        put!(cases, "{about}{}    {name} = {number},", if firsts.is_empty() { "    #[default]\n" } else { "" });
        put!(arms, "            {value} => Some(Self::{name}),");
        firsts.push((case.value, name));
    }
    let (repr, to_raw) = if is_bool { ("u8", "self as u8 != 0".into()) } else { (&*tag, format!("self as {tag}")) };
    let methods =
        methods(key, &tag, &aliases, &to_raw, &format!("match raw {{\n{arms}            _ => None,\n        }}"));
    format!("#[repr({repr})]\n{DERIVE}\npub enum {key} {{\n{cases}}}\n\n{methods}")
}

fn methods(key: Key, tag: &str, constants: &str, to_raw: &str, from_raw: &str) -> String {
    format!(
        "impl {key} {{
{constants}    /// The value that the shader sees.
    pub const fn to_raw(self) -> {tag} {{
        {to_raw}
    }}

    /// `None` if no case has this value.
    pub const fn from_raw(raw: {tag}) -> Option<Self> {{
        {from_raw}
    }}
}}"
    )
}
