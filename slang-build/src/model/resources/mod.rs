//! One target's parameters as the host binds them: flat lists of resources, one for each set or parameter block.

mod find;

pub use find::find;

use std::ops::Range;

use slang_compiler::internal::base::{Span, Stage};
use slang_compiler::internal::ir::{Annotations, Buffer, BufferKind, EnumId, Slot, TypeKind};
use slang_compiler::internal::usage::ResourceKind;

use crate::model::Data;
use crate::model::Use;
use crate::model::{BindingUse, Stages};

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    One,
    Exactly(u32),
    AtMost(u32),
}

impl Count {
    pub fn descriptors(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Exactly(count) | Self::AtMost(count) => count,
        }
    }

    /// The type of a field that holds this many `element`s.
    pub fn of(self, element: &str) -> String {
        match self {
            Self::One => element.into(),
            Self::Exactly(count) => format!("&'a [{element}; {count}]"),
            Self::AtMost(_) => format!("&'a [{element}]"),
        }
    }
}

#[derive(Clone)]
pub struct Resource {
    /// In snake case, and unique in its group.
    pub name: String,
    pub kind: TypeKind,
    pub slot: Slot,
    pub count: Count,
    /// Its own, followed by those of the declarations around it within the group.
    pub annotations: Annotations,
    pub usage: BindingUse,
    /// As the code declares it, with what the compiler has inferred. `None` if no entry point uses it.
    pub declared: Option<ResourceKind>,
    /// Of the parameter that holds it.
    pub span: Span,
}

/// A parameter block, the loose parameters of one set, or the descriptor heaps.
pub struct Group {
    /// For a block, the names that lead to it; else `globals` or `heap`.
    pub name: String,
    /// What a block holds, and its layout.
    pub element: Option<Buffer>,
    /// For a block on Metal, its buffer.
    pub argument_slot: Option<Slot>,
    pub resources: Vec<Resource>,
    pub doc: Option<String>,
}

impl Group {
    fn loose(name: &str, doc: &str) -> Self {
        Self { name: name.into(), element: None, argument_slot: None, resources: Vec::new(), doc: Some(doc.into()) }
    }

    pub fn set(&self) -> u32 {
        self.resources.first().map_or(0, |resource| resource.slot.space)
    }
}

/// Push constants, or the data of a shader record.
pub struct Pushed {
    pub name: String,
    pub data: Data,
    pub is_record: bool,
    /// Those that hold its fields. Any before them belong to another stage.
    pub bytes: Range<u32>,
    pub stages: Stages,
    pub span: Span,
}

impl Pushed {
    /// Whether one pipeline would hold both, in the same bytes. If they share a stage they are alternatives.
    pub fn collides_with(&self, other: &Self) -> bool {
        let draws =
            |pushed: &Self| !pushed.is_record && !pushed.stages.is_empty() && !pushed.stages.has(Stage::Compute);
        let overlaps = self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end;
        draws(self) && draws(other) && overlaps && !self.stages.meets(other.stages)
    }
}

#[derive(Default)]
pub struct Resources {
    pub groups: Vec<Group>,
    pub pushed: Vec<Pushed>,
}

/// The mirror that a buffer's contents take, and their type.
pub fn contents(buffer: Buffer, enumeration: Option<EnumId>) -> (Data, Use) {
    let usage = match buffer.kind {
        BufferKind::Constant | BufferKind::ParameterBlock => Use::Uniform,
        BufferKind::PushConstant | BufferKind::ShaderRecord => Use::Push,
        _ => Use::Storage,
    };
    (Data { ty: buffer.element, layout: buffer.layout, enumeration }, usage)
}
