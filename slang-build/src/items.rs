//! Generated Rust, in pieces that shaders can share.
//!
//! An item has a key made from all that defines it, so two shaders that reach the same struct make the same item.
//! Names are chosen only when all items are put together; until then an item's text refers to items by their keys.

use std::fmt;

use slang_compiler::internal::base::Stage;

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

/// The placeholder for the stages of one of an item's `bindings`, as `wgpu::ShaderStages`.
pub fn wgpu_stages(index: usize) -> String {
    format!("{MARK}w{index}{MARK}")
}

/// The placeholder for the stages of one of an item's `bindings`, as a slice of `vk::ShaderStageFlags`.
pub fn vulkan_stages(index: usize) -> String {
    format!("{MARK}v{index}{MARK}")
}

/// The placeholder for whether a sampler reads one of an item's `bindings`, as a `bool`.
pub fn is_sampled(index: usize) -> String {
    format!("{MARK}s{index}{MARK}")
}

/// How a binding is used: a bit for each stage that uses it, and one for being read through a sampler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BindingUse(pub u32);

impl BindingUse {
    const SAMPLED: u32 = 1 << 31;

    pub fn new(stage: Stage, is_sampled: bool) -> Self {
        Self(1 << stage as u32 | if is_sampled { Self::SAMPLED } else { 0 })
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn includes(self, stage: Stage) -> bool {
        self.0 >> stage as u32 & 1 == 1
    }

    /// A bit for each, in the order of [`Stage`].
    pub fn stages(self) -> u32 {
        self.0 & !Self::SAMPLED
    }

    pub fn is_sampled(self) -> bool {
        self.0 & Self::SAMPLED != 0
    }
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
    /// How each binding of a group is used. Shaders that share the item add their uses, so that one layout fits all.
    pub bindings: Vec<BindingUse>,
}
