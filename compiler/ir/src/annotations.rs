//! What the user wrote on a declaration, with every argument evaluated.

use crate::layout::MatrixOrder;
use crate::{BufferKind, ConstId, EnumId, FuncId, SystemValue};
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

    /// Adds an attribute of the compiler's own.
    pub fn add(&mut self, name: &str, args: Vec<AttributeValue>) {
        self.attributes.push(Attribute { name: Symbol::new(name), args, user_defined: false, span: Span::NONE });
    }

    /// `[numthreads]`, with 1 for each side that it leaves out.
    pub fn workgroup_size(&self) -> [AttributeValue; 3] {
        let args = self.find("numthreads").map_or(&[][..], |attribute| &attribute.args);
        [0, 1, 2].map(|axis| args.get(axis).copied().unwrap_or(AttributeValue::Int(1)))
    }

    /// The kind of buffer that a parameter asks to be, in place of a constant buffer.
    pub fn buffer_kind(&self) -> Option<BufferKind> {
        if self.has("vk_push_constant") || self.has("push_constant") {
            return Some(BufferKind::PushConstant);
        }
        (self.has("vk_shader_record") || self.has("shader_record")).then_some(BufferKind::ShaderRecord)
    }
}

/// `TEXCOORD3` is the name `TEXCOORD` and the index 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Semantic {
    pub name: Symbol,
    pub index: u32,
    pub span: Span,
}

impl Semantic {
    /// Whether it starts with `SV_`, in any case.
    pub fn is_reserved(self) -> bool {
        self.name.as_str().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("SV_"))
    }

    pub fn is_target(self) -> bool {
        self.name.as_str().eq_ignore_ascii_case("SV_Target")
    }

    pub fn system_value(self) -> Option<SystemValue> {
        SystemValue::from_semantic(self.name.as_str())
    }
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
