//! A type as it lies in memory, and what that memory is for.

use slang_compiler::internal::ir::layout::{Layout, Rules};
use slang_compiler::internal::ir::{EnumId, Field, Type};

/// A type along with what its declaration adds to it.
#[derive(Clone, Copy)]
pub struct Data {
    pub ty: Type,
    pub layout: Layout,
    /// What the integers within were declared as.
    pub enumeration: Option<EnumId>,
}

impl Data {
    pub fn new(ty: Type, layout: Layout) -> Self {
        Self { ty, layout, enumeration: None }
    }

    pub fn field(self, field: &Field) -> Self {
        Self { ty: field.ty, layout: self.layout.within(field), enumeration: field.annotations.enumeration }
    }

    pub fn part(self, ty: Type) -> Self {
        Self { ty, ..self }
    }
}

/// What a mirror is for, which ends its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Uniform,
    Storage,
    Push,
    Pointee,
    Arguments,
    Vertex,
    /// An argument or result of a function on the CPU, whose matrices are always rows.
    Call,
}

impl Use {
    /// On Metal a block of nothing but plain data keeps the portable layout.
    pub fn of_block(layout: Layout) -> Self {
        if layout.rules == Rules::MetalArgument { Self::Arguments } else { Self::Uniform }
    }
}
