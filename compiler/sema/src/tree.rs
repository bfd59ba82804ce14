//! The typed tree: a checked body, with every name resolved and every conversion spelled out.
//!
//! It is generic where its declaration is, and is never changed once built.

use crate::{DeclId, List, Ty};
use slang_base::{Arena, Span, Symbol, handle};
pub use slang_base::{Direction, Hint};
use slang_syntax::ast::{self, BinaryOp, UnaryOp};
use std::cell::Cell;
use std::rc::Rc;

handle!(
    pub struct LocalId;
    /// Names a statement that `break` or `continue` can leave.
    pub struct LabelId;
);

#[derive(Clone)]
pub struct Parameter {
    pub name: Symbol,
    pub ty: Ty,
    pub direction: Direction,
    pub no_diff: bool,
    /// The variable whose initialiser is the default argument.
    pub default: Option<DeclId>,
    pub syntax: Option<Rc<ast::Decl>>,
}

#[derive(Clone)]
pub struct Signature {
    /// With `this` first, if there is one.
    pub params: Vec<Parameter>,
    pub has_this: bool,
    pub result: Ty,
    pub result_no_diff: bool,
    pub throws: Option<Ty>,
}

impl Signature {
    pub fn explicit_params(&self) -> &[Parameter] {
        &self.params[usize::from(self.has_this)..]
    }
}

/// A function's statements, or the one `return` of an initialiser.
pub struct Body {
    /// The parameters come first. A constructor's next local is `this`, as is the first of a field's initialiser.
    pub locals: Arena<LocalId, Local>,
    pub statements: Vec<Stmt>,
    /// The closing brace.
    pub end: Span,
    /// Whether control may reach `end` for some generic arguments. Set once, by the check of flow.
    pub may_run_off_end: Cell<bool>,
}

impl Body {
    pub(crate) fn new(locals: Arena<LocalId, Local>, statements: Vec<Stmt>, end: Span) -> Body {
        Body { locals, statements, end, may_run_off_end: Cell::new(false) }
    }

    pub fn initial_value(&self) -> Option<&Expr> {
        match &self.statements.first()?.kind {
            StmtKind::Return(value) => value.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Local {
    pub name: Symbol,
    pub ty: Ty,
    pub span: Span,
    pub is_mutable: bool,
    /// Assigned to, or passed by reference, after its declaration.
    pub is_written: bool,
    pub is_used: bool,
    pub no_diff: bool,
    pub is_precise: bool,
    /// It starts from something that the host or an earlier stage supplies.
    pub follows_input: bool,
    /// The value of an integer constant.
    pub constant: Option<Ty>,
    /// For a value of an associated type of an interface-typed local: that local.
    pub opened_from: Option<LocalId>,
    /// For an array that is a mesh output: the library's type for that kind of output.
    pub(crate) mesh_output_type: Option<&'static str>,
}

#[derive(Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum StmtKind {
    Expr(Expr),
    Let(LocalId, Option<Expr>),
    Block(Vec<Stmt>),
    /// A block that `Break` can leave.
    Labelled(LabelId, Vec<Stmt>),
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
        hint: Hint,
    },
    Loop(Box<Loop>),
    /// `$for`: the body once for each value of the local, from the first bound up to the second.
    Unrolled(LocalId, Ty, Ty, Vec<Stmt>),
    Switch {
        label: LabelId,
        value: Expr,
        cases: Vec<Case>,
    },
    /// `__target_switch`, or `__stage_switch`.
    Choose {
        by_stage: bool,
        cases: Vec<(Vec<Symbol>, Vec<Stmt>)>,
    },
    Break(LabelId),
    Continue(LabelId),
    Return(Option<Expr>),
    Discard,
    Defer(Vec<Stmt>),
    Throw(Expr),
    /// Without a local, it catches errors of any type.
    Catch {
        body: Vec<Stmt>,
        error: Option<LocalId>,
        handler: Vec<Stmt>,
    },
    IntrinsicAsm(Symbol, Vec<Expr>),
}

#[derive(Clone)]
pub struct Loop {
    pub label: LabelId,
    pub condition: Option<Expr>,
    /// Whether the condition is tested after the body.
    pub tests_last: bool,
    pub body: Vec<Stmt>,
    pub step: Option<Expr>,
    pub hint: Hint,
    pub max_iterations: Option<Ty>,
}

#[derive(Clone)]
pub struct Case {
    pub values: Vec<Ty>,
    pub is_default: bool,
    pub body: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Derivative {
    Forward,
    Backward,
}

/// A function with all of its generic arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Callee {
    pub decl: DeclId,
    pub args: List,
    /// Applied in order: `fwd_diff(bwd_diff(f))` has `Backward` first.
    pub derivatives: Vec<Derivative>,
}

impl Callee {
    pub fn new(decl: DeclId, args: List) -> Callee {
        Callee { decl, args, derivatives: Vec::new() }
    }
}

#[derive(Clone)]
pub struct Call {
    pub callee: Callee,
    /// One for each parameter, `this` included.
    pub args: Vec<Expr>,
    /// For a static member reached through a value: the value, whose dynamic type picks the implementation.
    pub selector: Option<Expr>,
}

#[derive(Clone)]
pub enum ExprKind {
    Error,
    /// Of any scalar or enum type.
    Int(i64),
    Float(f64),
    String(Symbol),
    /// A compile-time integer that is not known yet.
    Value(Ty),
    /// All zeros, of any type.
    Zero,
    /// What `{}` gives for the type, once that is known.
    Default,
    Local(LocalId),
    /// A variable that is not local, or a static constant that an interface requires.
    Global(DeclId, List),
    /// A parameter's default, or inside an `Aggregate` a field's, evaluated here.
    Initializer(DeclId, List),
    /// By its place among the stored fields of a struct, or the elements of a tuple or pack.
    Field(Box<Expr>, u32),
    /// Some bits of an integer.
    Bits {
        storage: Box<Expr>,
        offset: u32,
        width: u32,
    },
    /// Elements of a scalar, vector or tuple.
    Swizzle(Box<Expr>, Vec<u8>),
    /// Elements of a matrix, by row and column.
    MatrixSwizzle(Box<Expr>, Vec<(u8, u8)>),
    /// Of an array, vector or matrix.
    Index(Box<Expr>, Box<Expr>),
    /// What a pointer, a `Ref` or a constant buffer holds.
    Deref(Box<Expr>),
    AddressOf(Box<Expr>),
    /// A pointer, moved by a count of elements.
    Offset(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    /// A property or subscript, which is the callee. Its accessors are picked by how it is used.
    Storage(Box<Call>),
    /// Between numeric, enum and pointer types, element by element; it splats and truncates as the shapes demand.
    Convert(Box<Expr>),
    /// To or between interface types, or an array to an unsized one: the same value under another static type.
    Erase(Box<Expr>),
    /// A conversion that a generic constraint promises, found once the types are known.
    Coerce(Box<Expr>),
    /// The resource that a descriptor handle names.
    Resolve(Box<Expr>),
    /// A vector or matrix, from the elements of all these in order.
    Compose(Vec<Expr>),
    /// A struct, array, tuple or pack, with one expression for each part. An array's missing elements are defaulted.
    Aggregate(Vec<Expr>),
    /// `{ … }`, before it is given a type.
    InitList(Rc<[Expr]>),
    /// `Neg`, `Not` or `BitNot`.
    Unary(UnaryOp, Box<Expr>),
    /// Both sides have one shape, and except in shifts one type. `&&` and `||` short-circuit on scalars.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// Short-circuits if the condition is a scalar.
    Select(Box<[Expr; 3]>),
    Assign(Box<Expr>, Box<Expr>),
    /// Evaluates a place once, and stores `value`, in which `Current` is what it held.
    Modify {
        place: Box<Expr>,
        value: Box<Expr>,
        gives_old: bool,
    },
    Current,
    /// The right side of a compound assignment, if it may change the place: it runs before the place is read.
    Early(Box<Expr>),
    Comma(Box<Expr>, Box<Expr>),
    /// Whether a type is, or conforms to, the target. Given a value, its dynamic type is tested.
    Is {
        value: Option<Box<Expr>>,
        subject: Ty,
        target: Ty,
    },
    /// An `Optional` of the value as the target type.
    As(Box<Expr>),
    /// The current element of a pack or tuple.
    Each(Box<Expr>),
    /// The expression once for each element of this pack.
    Expand(Box<Expr>, Ty),
    /// `__first` and its kin, on a value.
    PackQuery(crate::Operation, Box<Expr>),
    /// The value, with no derivative.
    NoDiff(Box<Expr>),
    Assembly(Rc<Vec<AsmInstruction>>),
}

#[derive(Clone)]
pub struct AsmInstruction {
    pub opcode: Symbol,
    pub operands: Vec<AsmOperand>,
    pub span: Span,
}

#[derive(Clone)]
pub enum AsmOperand {
    Word(Symbol),
    Id(Symbol),
    Result,
    Literal(u32),
    Immediate(Ty),
    String(Symbol),
    Value(Expr),
    Address(Expr),
    Type(Ty),
    /// The four-element vector that sampling gives for texels of this type.
    SampledType(Ty),
    Builtin(Symbol, Ty),
    Flags(Vec<AsmOperand>),
}

impl Expr {
    pub fn new(kind: ExprKind, ty: Ty, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    pub fn error(span: Span) -> Expr {
        Expr::new(ExprKind::Error, Ty::ERROR, span)
    }

    /// Makes this the operand of a new expression at the same place.
    pub(crate) fn wrap(self, kind: impl FnOnce(Box<Expr>) -> ExprKind, ty: Ty) -> Expr {
        Expr { span: self.span, kind: kind(Box::new(self)), ty }
    }

    pub(crate) fn field(self, index: u32, ty: Ty) -> Expr {
        self.wrap(|base| ExprKind::Field(base, index), ty)
    }

    /// The expression that this one is a part of, if it only picks a part.
    pub fn whole(&self) -> Option<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Field(base, _) | Swizzle(base, _) | MatrixSwizzle(base, _) | Index(base, _) | Each(base) => Some(base),
            Bits { storage, .. } => Some(storage),
            _ => None,
        }
    }

    /// The variable or other value that this is, or is a part of.
    pub fn root(&self) -> &Expr {
        self.whole().map_or(self, Expr::root)
    }

    /// Visits the direct operands, in the order of evaluation.
    pub fn each_operand<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use ExprKind::*;
        match &self.kind {
            Error | Int(_) | Float(_) | String(_) | Value(_) | Zero | Default | Local(_) | Global(..) => {}
            Initializer(..) | Current => {}
            Field(a, _) | Swizzle(a, _) | MatrixSwizzle(a, _) | Bits { storage: a, .. } | Deref(a) | AddressOf(a) => {
                visit(a)
            }
            Convert(a) | Erase(a) | Coerce(a) | Resolve(a) | Unary(_, a) | As(a) | Each(a) | Expand(a, _) => visit(a),
            PackQuery(_, a) | NoDiff(a) | Early(a) => visit(a),
            Index(a, b) | Offset(a, b) | Binary(_, a, b) | Assign(b, a) | Comma(a, b) => {
                visit(a);
                visit(b);
            }
            Modify { place, value, .. } => {
                visit(place);
                visit(value);
            }
            Call(call) | Storage(call) => call.selector.iter().chain(&call.args).for_each(visit),
            Compose(parts) | Aggregate(parts) => parts.iter().for_each(visit),
            InitList(parts) => parts.iter().for_each(visit),
            Select(parts) => parts.iter().for_each(visit),
            Is { value, .. } => value.iter().for_each(|value| visit(value)),
            Assembly(instructions) => {
                for operand in instructions.iter().flat_map(|instruction| &instruction.operands) {
                    if let AsmOperand::Value(value) | AsmOperand::Address(value) = operand {
                        visit(value);
                    }
                }
            }
        }
    }

    /// Whether it assigns, or calls what may.
    pub fn may_write(&self) -> bool {
        let mut found = matches!(self.kind, ExprKind::Call(_) | ExprKind::Assign(..) | ExprKind::Modify { .. });
        self.each_operand(&mut |operand| found = found || operand.may_write());
        found
    }

    /// Visits this expression and all within it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.each_operand(&mut |operand| operand.walk(visit));
    }
}

impl Stmt {
    /// Visits the expressions and the blocks directly within.
    pub fn each_part<'a>(&'a self, expr: &mut dyn FnMut(&'a Expr), block: &mut dyn FnMut(&'a [Stmt])) {
        use StmtKind::*;
        match &self.kind {
            Expr(value) | Throw(value) => expr(value),
            Let(_, value) | Return(value) => value.iter().for_each(expr),
            Block(body) | Labelled(_, body) | Defer(body) | Unrolled(.., body) => block(body),
            If { condition, then, otherwise, .. } => {
                expr(condition);
                block(then);
                block(otherwise);
            }
            Loop(repeated) => {
                repeated.condition.iter().chain(&repeated.step).for_each(expr);
                block(&repeated.body);
            }
            Switch { value, cases, .. } => {
                expr(value);
                cases.iter().for_each(|case| block(&case.body));
            }
            Choose { cases, .. } => cases.iter().for_each(|case| block(&case.1)),
            Catch { body, handler, .. } => {
                block(body);
                block(handler);
            }
            IntrinsicAsm(_, args) => args.iter().for_each(expr),
            Break(_) | Continue(_) | Discard => {}
        }
    }
}

/// Visits every statement at any depth.
pub fn walk_statements<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in statements {
        visit(statement);
        statement.each_part(&mut |_| {}, &mut |block| walk_statements(block, visit));
    }
}

/// Visits every expression at any depth.
pub fn walk_expressions<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(&'a Expr)) {
    walk_statements(statements, &mut |statement| statement.each_part(&mut |expr| expr.walk(visit), &mut |_| {}));
}
