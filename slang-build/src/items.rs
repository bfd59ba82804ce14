//! Generated Rust, in pieces that shaders can share.
//!
//! An item has a key made from all that defines it, so two shaders that reach the same struct make the same item.
//! Names are chosen only when all items are put together; until then an item's text refers to items by their keys.

use std::fmt;

/// Starts and ends a placeholder in an item's text.
pub const MARK: char = '\u{1}';

/// How the placeholder for a name starts.
pub const MARK_OF_KEY: &str = "\u{1}#";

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
        write!(formatter, "{MARK}#{}{MARK}", self.0)
    }
}

/// The placeholder for one of an item's `stages`, as `wgpu::ShaderStages`.
pub fn wgpu_stages(index: usize) -> String {
    format!("{MARK}w{index}{MARK}")
}

/// The placeholder for one of an item's `stages`, as a slice of `vk::ShaderStageFlags`.
pub fn vulkan_stages(index: usize) -> String {
    format!("{MARK}v{index}{MARK}")
}

/// The module that holds an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// That of the shader or variant, which shares it with none.
    Task,
    /// That of the file which declares it.
    File(String),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub key: Key,
    pub home: Home,
    /// The name that it gets if that is free.
    pub name: String,
    pub text: String,
    /// Its lines are neither indented nor searched for placeholders, as they hold a shader's code.
    pub is_verbatim: bool,
    /// For each binding of a group, a bit for each stage that uses it. Shaders that share the item add theirs.
    pub stages: Vec<u32>,
}
