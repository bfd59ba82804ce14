//! Functions: a tree of statements over an arena of instructions.

use crate::{Annotations, Args, ConstId, GlobalId, Intrinsic, Op, Type, Types};
use slang_base::lists::*;
use slang_base::{Arena, Span, Symbol, handle};
pub use slang_base::{Direction, Hint};

handle!(
    pub struct FuncId;
);
handle!(
    pub struct InstId;
);
handle!(
    /// Names a loop, switch or labelled block within one function.
    pub struct Label;
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Visible from its [`Stmt::Eval`] to the end of that block, nested blocks included.
    Inst(InstId),
    Param(u32),
    Const(ConstId),
    /// A pointer to the global.
    Global(GlobalId),
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub args: Args,
    pub ty: Type,
    /// The user's name for the variable or value.
    pub name: Option<Symbol>,
    /// [`Span::NONE`] inside library code, where the place to blame is the user's call.
    pub span: Span,
}

pub type Block = Vec<Stmt>;

/// Nothing follows an exit (`Break`, `Continue`, `Return`, `Unreachable`) in its block.
#[derive(Clone, Debug)]
pub enum Stmt {
    Eval(InstId),
    If {
        condition: Value,
        then: Block,
        otherwise: Block,
        hint: Hint,
    },
    /// Runs `body`, then `continuing`, for ever. `continuing` sees none of the body's values, and its only exit is a
    /// last statement `if (c) {} else { break }` on this loop.
    Loop {
        label: Label,
        body: Block,
        continuing: Block,
        hint: Hint,
        max_iterations: Option<u32>,
        span: Span,
    },
    Switch {
        label: Label,
        selector: Value,
        cases: Vec<Case>,
    },
    /// A block that `Break` can leave.
    Labelled {
        label: Label,
        body: Block,
    },
    /// Leaves any enclosing loop, switch or labelled block.
    Break(Label),
    /// Goes to `continuing` of any enclosing loop.
    Continue(Label),
    Return(Option<Value>),
    Unreachable,
}

/// Control that reaches the end of `body` falls through to the next case.
#[derive(Clone, Debug)]
pub struct Case {
    pub values: Vec<i64>,
    pub is_default: bool,
    pub body: Block,
}

/// The index of the case at which `selector` enters a switch; the count of cases if it enters none.
pub fn entered_case(cases: &[Case], selector: i64) -> usize {
    let named = cases.iter().position(|case| case.values.contains(&selector));
    named.or_else(|| cases.iter().position(|case| case.is_default)).unwrap_or(cases.len())
}

impl Stmt {
    #[inline(always)]
    pub fn is_exit(&self) -> bool {
        matches!(self, Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) | Stmt::Unreachable)
    }
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Symbol,
    pub ty: Type,
    pub direction: Direction,
    pub annotations: Annotations,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub enum Definition {
    /// By [`Function::body`].
    #[default]
    Body,
    /// By the target.
    Intrinsic(Intrinsic),
    /// By a body that is being built or rewritten, so that nothing may be assumed of it.
    Elsewhere,
}

/// Who wrote a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionOrigin {
    User,
    Library,
    /// The compiler, as it does a dispatcher or an initialiser.
    Generated,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// An identifier, not necessarily unique: a method is `Type_method`.
    pub name: Symbol,
    /// A method's `this` comes first.
    pub params: Vec<Param>,
    pub result: Type,
    /// The function's attributes, and the semantic of its result.
    pub annotations: Annotations,
    pub definition: Definition,
    pub origin: FunctionOrigin,
    /// May hold instructions that `body` no longer mentions.
    pub insts: Arena<InstId, Inst>,
    pub body: Block,
    pub label_count: u32,
    /// [`Span::NONE`] for the library's functions.
    pub span: Span,
}

impl Function {
    pub fn new(name: Symbol, params: Vec<Param>, result: Type, span: Span) -> Function {
        Function {
            name,
            params,
            result,
            annotations: Annotations::default(),
            definition: Definition::Body,
            origin: FunctionOrigin::Generated,
            insts: Arena::default(),
            body: Block::new(),
            label_count: 0,
            span,
        }
    }

    /// A function with no body or attributes yet, to stand in for this one.
    pub fn variant(&self, params: Vec<Param>, result: Type) -> Function {
        Function { origin: self.origin, ..Function::new(self.name, params, result, self.span) }
    }

    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label::new(self.label_count as usize - 1)
    }
}

impl Param {
    /// Its type as declared, without the pointer that an `out`, `inout` or reference parameter is.
    pub fn value_type(&self, types: &Types) -> Type {
        if self.direction == Direction::In { self.ty } else { types.pointee(self.ty) }
    }

    pub fn new(name: &str, ty: Type, direction: Direction) -> Param {
        Param::named(Symbol::new(name), ty, direction)
    }

    pub fn named(name: Symbol, ty: Type, direction: Direction) -> Param {
        Param { name, ty, direction, annotations: Annotations::default(), span: Span::NONE }
    }
}
