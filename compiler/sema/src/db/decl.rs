//! Declarations. Each starts as little more than its syntax; the rest is worked out when first asked for.

use crate::{AttributeKind, Body, ModuleId, Signature, Ty};
use slang_base::lists::*;
use slang_base::{Span, Symbol, handle};
use slang_syntax::ast::{self, AccessorKind, ModifierKind};
use std::rc::Rc;

handle!(
    pub struct DeclId;
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclKind {
    Module,
    Namespace,
    Struct,
    Interface,
    Enum,
    EnumCase,
    Extension,
    Alias,
    AssociatedType,
    /// `__constraint` in an interface.
    Constraint,
    TypeParam,
    ValueParam,
    Function,
    Constructor,
    Subscript,
    Property,
    Accessor(AccessorKind),
    /// One of each value of its struct.
    Field,
    /// A global, a static member or local, or a parameter's default.
    Variable,
}

/// The library's types that the checker treats specially, as `[__type]` marks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    None,
    Vector,
    Matrix,
    Array,
    Tuple,
    Optional,
    Pointer,
    /// The result of a function that gives a place.
    Ref,
    /// `ConstantBuffer`, `ParameterBlock` and whatever else shows the members of the one value that it holds.
    ConstantBuffer,
    DescriptorHandle,
    DifferentialPair,
    /// A value whose numbers only the IR can take apart: a cooperative type, or a narrow float.
    Numbers,
    /// A handle, known to the IR alone.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Internal,
    Public,
}

/// A result that is computed once. Finding it `Busy` means that it depends on itself.
#[derive(Clone, Debug, Default)]
pub(crate) enum Lazy<T> {
    #[default]
    Unset,
    Busy,
    Done(T),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    Conforms(Ty),
    Equals(Ty),
    Coerces { from: Ty, implicit: bool },
    NonEmpty,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constraint {
    pub subject: Ty,
    pub requirement: Requirement,
    pub optional: bool,
}

pub struct Decl {
    pub name: Symbol,
    pub kind: DeclKind,
    pub span: Span,
    pub parent: Option<DeclId>,
    pub module: ModuleId,
    pub syntax: Rc<ast::Decl>,
    /// Every generic parameter in scope, the outermost first. An interface's last is `This`.
    pub params: Rc<[DeclId]>,
    /// How many of `params` belong to enclosing declarations.
    pub outer_count: u32,
    /// A generic parameter's place in `params`. A field's among those that its struct stores, once they are known.
    pub index: u32,
    pub members: Vec<DeclId>,
    /// Its built-in attributes, each with its position among those in `syntax`.
    pub(crate) marks: Vec<(AttributeKind, usize)>,
    /// What `[__type]` says that a type of the library is.
    pub library_type: Option<crate::LibraryType>,
    pub builtin: Builtin,
    pub is_pack: bool,
    /// `extern`, or a global generic parameter: linking may supply it.
    pub is_linked: bool,
    /// Joins the struct that holds a `cbuffer`'s members and the variable of that buffer, both ways.
    pub buffer: Option<DeclId>,
    /// Whose members it shares: all modules share one scope, as do namespaces of one name.
    pub(crate) scope: DeclId,
    /// A variable's or property's type, an alias's or extension's target, or an enum's tag.
    pub(crate) ty: Lazy<Ty>,
    pub(crate) bases: Lazy<Rc<[Ty]>>,
    /// The length of the longest chain of bases of its own kind, once `bases` is known.
    pub(crate) generations: u32,
    /// Grows while it is resolved, since a constraint may rely on an earlier one.
    pub(crate) constraints: Option<Rc<Vec<Constraint>>>,
    pub(crate) signature: Lazy<Rc<Signature>>,
    /// Once `signature` is known: the type of the first parameter, if that is a plain struct or enum. It tells most
    /// overloads apart at a glance, however many there are.
    pub(crate) leading_type: Option<Ty>,
    /// A function's body, or a variable's initialiser.
    pub(crate) body: Lazy<Option<Rc<Body>>>,
    /// A constant's or enum case's value, if it is an integer.
    pub(crate) value: Lazy<Option<Ty>>,
}

impl Decl {
    pub fn has(&self, modifier: ModifierKind) -> bool {
        self.syntax.has(modifier)
    }

    pub fn is_marked(&self, kind: AttributeKind) -> bool {
        !self.marks.is_empty() && self.marks.iter().any(|mark| mark.0 == kind)
    }

    /// The syntax of each of its attributes of this kind, for those whose arguments are not values.
    pub fn all_written(&self, kind: AttributeKind) -> impl Iterator<Item = &ast::Attribute> {
        self.marks.iter().filter(move |mark| mark.0 == kind).map(|mark| &self.syntax.attributes[mark.1])
    }

    pub fn written(&self, kind: AttributeKind) -> Option<&ast::Attribute> {
        self.all_written(kind).next()
    }

    /// One of the attributes that describe the library's declarations.
    pub fn attribute(&self, name: &str) -> Option<&ast::Attribute> {
        self.syntax.attribute(name)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// Its name as the source has it.
    pub fn spoken_name(&self) -> &'static str {
        match self.name.as_str() {
            ast::CONSTRUCTOR => "__init",
            ast::SUBSCRIPT => "__subscript",
            name => name,
        }
    }

    pub fn is_library(&self) -> bool {
        self.module == ModuleId::LIBRARY
    }

    /// The generic parameters that a use supplies.
    pub fn own_params(&self) -> &[DeclId] {
        let end = self.params.len() - usize::from(self.kind == DeclKind::Interface);
        &self.params[self.outer_count as usize..end]
    }

    /// Whether it is a type or an extension with a `:` after its name.
    pub fn declares_bases(&self) -> bool {
        !super::base_syntax(&self.syntax).is_empty()
    }

    pub fn is_callable(&self) -> bool {
        matches!(self.kind, DeclKind::Function | DeclKind::Constructor | DeclKind::Subscript)
    }

    pub fn is_type(&self) -> bool {
        use DeclKind::*;
        matches!(self.kind, Struct | Interface | Enum | Alias | AssociatedType | TypeParam)
    }

    pub(crate) fn function_syntax(&self) -> Option<&ast::Func> {
        match &self.syntax.kind {
            ast::DeclKind::Func(func) | ast::DeclKind::Constructor(func) | ast::DeclKind::Accessor(_, func) => {
                Some(func)
            }
            _ => None,
        }
    }

    pub fn variable_syntax(&self) -> Option<&ast::Var> {
        match &self.syntax.kind {
            ast::DeclKind::Var(var) | ast::DeclKind::GlobalValueParam(var) => Some(var),
            _ => None,
        }
    }

    /// Whether a function has a body, or a variable an initialiser.
    pub fn is_defined(&self) -> bool {
        matches!(self.body, Lazy::Done(Some(_)))
            || self.function_syntax().is_some_and(|func| func.body.is_some())
            || self.variable_syntax().is_some_and(|var| var.init.is_some())
    }

    pub fn is_const(&self) -> bool {
        self.has(ModifierKind::Const)
            || self.has(ModifierKind::ConstExpr)
            || self.is_linked
            || self.variable_syntax().is_some_and(|var| var.form == ast::VarForm::Let)
    }

    /// A global `in` or `out` variable, as in GLSL.
    pub fn is_varying(&self) -> bool {
        self.kind == DeclKind::Variable && (self.has(ModifierKind::In) || self.has(ModifierKind::Out))
    }

    pub fn is_specialization_constant(&self) -> bool {
        self.is_marked(AttributeKind::SpecializationConstant) || self.is_marked(AttributeKind::ConstantId)
    }
}

/// Syntax for a declaration that the compiler makes up.
pub(crate) fn blank_syntax(kind: ast::DeclKind, span: Span) -> ast::Decl {
    ast::Decl {
        name: None,
        kind,
        span,
        modifiers: Vec::new(),
        attributes: Vec::new(),
        semantics: Vec::new(),
        generics: ast::Generics::default(),
        doc: None,
    }
}
