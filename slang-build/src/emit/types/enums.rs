//! Enums, and the structs that stand for sets of flags.

use slang_base::lists::*;
use slang_compiler::reflect::{Enum, EnumId, Reflection, Scalar, Type};

use super::constants::integer;
use super::plain::{described, plain_scalar};
use crate::emit::{Generator, put};
use crate::items::Key;
use crate::names::{Scope, pascal_case, upper_case};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]";

impl Generator<'_> {
    /// `None` for an enum with no cases, which is left as its integer.
    pub fn enumeration(&mut self, reflection: &Reflection, id: EnumId) -> Option<Key> {
        let definition = Some(&reflection[id]).filter(|definition| !definition.cases.is_empty())?;
        let Enum { name, scalar, is_flags, place, .. } = definition;
        let cases = definition.cases.iter().mapped(|case| (&case.name, case.value));
        let key = Key::of(&format!("{} {name} {scalar:?} {is_flags} {cases:?}", self.origin_of(*place)));
        Some(self.define(key, self.owner_of(*place), pascal_case(name), |this, key| {
            let write = if *is_flags { flags_text } else { enum_text };
            let about = described("", definition.doc.as_deref(), name);
            about + &this.extra_derives(reflection, &Type::Enum(id)) + &write(definition, key)
        }))
    }
}

fn flags_text(definition: &Enum, key: Key) -> String {
    let (tag, mut scope, mut constants) = (plain_scalar(definition.scalar), Scope::default(), String::new());
    for case in &definition.cases {
        let (name, value) = (scope.claim(&upper_case(&case.name)), integer(definition.scalar, case.value));
        constants += &described("    ", case.doc.as_deref(), &case.name);
        put!(constants, "    pub const {name}: Self = Self({value});\n");
    }
    let methods = methods(key, &tag, &constants, "self.0", "Some(Self(raw))");
    format!(
        "#[repr(transparent)]
{DERIVE}
pub struct {key}(pub {tag});

impl core::ops::BitOr for {key} {{
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {{
        Self(self.0 | other.0)
    }}
}}

{methods}"
    )
}

/// A case with the value of an earlier one becomes a constant.
fn enum_text(definition: &Enum, key: Key) -> String {
    let (tag, is_bool, mut scope) =
        (plain_scalar(definition.scalar), definition.scalar == Scalar::Bool, Scope::default());
    let (mut cases, mut aliases, mut arms) = (String::new(), String::new(), String::new());
    let mut firsts: Vec<(i64, String)> = Vec::new();
    for case in &definition.cases {
        let about = described("    ", case.doc.as_deref(), &case.name);
        if let Some((_, first)) = firsts.iter().find(|(other, _)| *other == case.value) {
            let name = scope.claim(&upper_case(&case.name));
            put!(aliases, "{about}    pub const {name}: Self = Self::{first};\n");
            continue;
        }
        let (name, value) = (scope.claim(&pascal_case(&case.name)), integer(definition.scalar, case.value));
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
