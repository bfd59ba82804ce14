//! What the user wrote on a declaration, with every argument evaluated.

use crate::layout::MatrixOrder;
use crate::{ConstId, EnumId, FuncId};
use slang_base::{Span, Symbol};

#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub semantic: Option<Semantic>,
    pub registers: Vec<Register>,
    /// The byte offset that `packoffset` or `[vk::offset]` asks for.
    pub offset: Option<u32>,
    /// Overrides the enclosing order for all matrices within.
    pub matrix_order: Option<MatrixOrder>,
    /// Attributes, with `::` spelled `_` (`vk_binding`), and modifiers as attributes without arguments
    /// (`nointerpolation`, `triangle`, `payload`, `globallycoherent`, `precise`).
    pub attributes: Vec<Attribute>,
    /// The enum that the integers within were declared as.
    pub enumeration: Option<EnumId>,
    pub doc: Option<String>,
}

impl Annotations {
    /// Ignores case, as HLSL does for `[numthreads]` and its kin.
    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.as_str().eq_ignore_ascii_case(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn int(&self, name: &str, index: usize) -> Option<i64> {
        match self.find(name)?.args.get(index)? {
            &AttributeValue::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<&'static str> {
        match self.find(name)?.args.first()? {
            AttributeValue::Text(text) => Some(text.as_str()),
            _ => None,
        }
    }
}

/// `TEXCOORD3` is the name `TEXCOORD` and the index 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Semantic {
    pub name: Symbol,
    pub index: u32,
    pub span: Span,
}

/// `register(t3, space1)`; `class` is lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub class: Option<char>,
    pub index: u32,
    pub space: Option<u32>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Symbol,
    pub args: Vec<AttributeValue>,
    /// Declared by the user's code with `[__AttributeUsage]`, and so shown in reflection.
    pub user_defined: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttributeValue {
    Int(i64),
    Float(f64),
    /// A string, or a bare word that names nothing.
    Text(Symbol),
    /// Depends on a specialization constant.
    Specialized(ConstId),
    Function(FuncId),
}
