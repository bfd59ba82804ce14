//! Generated Rust, in pieces that shaders can share.
//!
//! An item has a key made from all that defines it, so two shaders that reach the same struct make the same item.
//! Names, and what is inferred over the whole build, are known only when all items are put together. Until then an
//! item's text has a [`Placeholder`] for each.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::model::BindingUse;

/// Starts and ends a placeholder in an item's text.
const MARK: char = '\u{1}';

/// An item's identity. It displays as the placeholder for the item's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    pub fn of(description: &str) -> Self {
        Self(crate::cache::hash(description.as_bytes()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Placeholder::Name(*self).fmt(formatter)
    }
}

/// The numbers are places among the item's `bindings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Name(Key),
    /// From here on the text is in a module within the item's own, whose names may hide those of the shader.
    InnerModule,
    /// A `wgpu::ShaderStages`.
    WgpuStages(usize),
    /// A slice of `vk::ShaderStageFlags`.
    VulkanStages(usize),
    /// The variant of `wgpu::TextureSampleType` for a texture of floats.
    FloatSampleType(usize),
    /// The same, for one that cannot be filtered.
    UnfilteredSampleType(usize),
    /// A `bool`: whether the sampler is one for comparisons.
    IsCompared(usize),
    /// The item's `literal`.
    Literal,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Name(key) => ('#', key.0),
            Self::InnerModule => ('m', 0),
            Self::WgpuStages(binding) => ('w', binding as u64),
            Self::VulkanStages(binding) => ('v', binding as u64),
            Self::FloatSampleType(binding) => ('f', binding as u64),
            Self::UnfilteredSampleType(binding) => ('u', binding as u64),
            Self::IsCompared(binding) => ('c', binding as u64),
            Self::Literal => ('l', 0),
        };
        write!(formatter, "{MARK}{kind}{number}{MARK}")
    }
}

impl Placeholder {
    /// `text` is what stands between the marks.
    fn parse(text: &str) -> Option<Self> {
        let (kind, number) = text.split_at_checked(1)?;
        let number: u64 = number.parse().ok()?;
        Some(match kind {
            "#" => Self::Name(Key(number)),
            "m" => Self::InnerModule,
            "w" => Self::WgpuStages(number as usize),
            "v" => Self::VulkanStages(number as usize),
            "f" => Self::FloatSampleType(number as usize),
            "u" => Self::UnfilteredSampleType(number as usize),
            "c" => Self::IsCompared(number as usize),
            "l" => Self::Literal,
            _ => return None,
        })
    }
}

/// Each run of plain text, with the placeholder that follows it.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<Placeholder>)> {
    let mut parts = text.split(MARK);
    std::iter::from_fn(move || Some((parts.next()?, parts.next().and_then(Placeholder::parse))))
}

/// Whose module holds an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// That of the shader or variant, which shares the item with none.
    Shader,
    /// That of the file which declares it.
    File(PathBuf),
}

impl Owner {
    /// Spells the path in one way, since it goes into keys. Windows knows one file as `lib/a` and as `lib\a`.
    pub fn file(path: &Path) -> Self {
        Self::File(path.components().collect())
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub key: Key,
    pub owner: Owner,
    /// The name that it gets if that is free.
    pub name: String,
    pub text: String,
    /// A shader's code, which is neither indented nor searched for placeholders.
    pub literal: String,
    /// How each binding of a group is used. Shaders that share the item add their uses, so that one layout fits all.
    pub bindings: Vec<BindingUse>,
}

impl Item {
    pub fn new(key: Key, owner: Owner, name: String, text: String) -> Self {
        Self { key, owner, name, text, literal: String::new(), bindings: Vec::new() }
    }

    /// Gives `put` the fields that [`Self::load`] reads, none of which holds a NUL.
    pub fn save(&self, put: &mut dyn FnMut(&[&str])) {
        let file = match &self.owner {
            Owner::Shader => "".into(),
            Owner::File(file) => file.to_string_lossy(),
        };
        let bindings: Vec<_> = self.bindings.iter().map(|used| used.to_bits().to_string()).collect();
        put(&[&self.key.0.to_string(), &file, &self.name, &self.text, &self.literal, &bindings.join(" ")]);
    }

    pub fn load<'a>(next: &mut dyn FnMut() -> Option<&'a str>) -> Option<Self> {
        let binding = |bits: &str| bits.parse().ok().map(BindingUse::from_bits);
        Some(Self {
            key: Key(next()?.parse().ok()?),
            owner: match next()? {
                "" => Owner::Shader,
                file => Owner::File(file.into()),
            },
            name: next()?.into(),
            text: next()?.into(),
            literal: next()?.into(),
            bindings: next()?.split_whitespace().map(binding).collect::<Option<_>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_spellings_of_a_path_make_one_key() {
        let key = |path: &str| Key::of(&format!("{:?}", Owner::file(Path::new(path))));
        let native = ["shaders", "lib", "light.slang"].join(std::path::MAIN_SEPARATOR_STR);
        assert_eq!([key("shaders/lib/light.slang"), key("shaders//lib/./light.slang")], [key(&native); 2]);
    }
}
