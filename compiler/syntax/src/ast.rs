//! The syntax tree: plain owned nodes that say what was written, with no name resolved.
//!
//! Types are expressions, since `a<b>` or `a[2]` may be either. Declarators are folded into the type, so that
//! `int *p[2]` has the type `Index(Pointer(int), 2)`. Where the parser has reported an error it leaves an `Error` node.

use std::rc::Rc;

use slang_base::lists::*;
use slang_base::{Span, Symbol};

pub use crate::token::Body;

/// The name of every constructor.
pub const CONSTRUCTOR: &str = "$init";
/// The name of every subscript.
pub const SUBSCRIPT: &str = "$subscript";
/// Stands where the parser has reported that it expected a name.
pub const MISSING_NAME: &str = "$missing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// Chosen by `#language` or `-std`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LanguageVersion {
    #[default]
    Legacy,
    V2025,
    V2026,
}

impl LanguageVersion {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "legacy" | "default" | "2018" => Some(Self::Legacy),
            "2025" | "202a" => Some(Self::V2025),
            "2026" | "202b" | "202c" | "latest" | "next" => Some(Self::V2026),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub file: slang_base::FileId,
    pub decls: Vec<Rc<Decl>>,
    /// Set if the file has a `#language` directive.
    pub language_version: Option<LanguageVersion>,
    /// Whether it has GLSL's `#version`, which brings GLSL's names as `import glsl;` does.
    pub has_glsl_version: bool,
    /// The names of all generic declarations outside function bodies, at any depth.
    pub generic_names: Vec<Symbol>,
}

// Declarations

#[derive(Clone, Debug)]
pub struct Decl {
    /// Operators are named by their spelling (`+`, `()`). A struct or enum written without a name is given one that
    /// starts with `$`, by which its variables refer to it.
    pub name: Option<Name>,
    pub kind: DeclKind,
    /// The name, or failing that the keyword.
    pub span: Span,
    pub modifiers: Vec<Modifier>,
    pub attributes: Vec<Attribute>,
    pub semantics: Vec<Semantic>,
    pub generics: Generics,
    /// The documentation comment, without its markers.
    pub doc: Option<String>,
}

impl Decl {
    pub fn has(&self, modifier: ModifierKind) -> bool {
        let mut rest = self.modifiers.as_slice();
        while let [written, others @ ..] = rest {
            if written.kind as u8 == modifier as u8 {
                return true;
            }
            rest = others;
        }
        false
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.symbol.as_str() == name)
    }
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    /// A global, field, local or parameter. A parameter's `init` is its default.
    Var(Var),
    /// A function, method or operator.
    Func(Func),
    /// `__init`, named [`CONSTRUCTOR`].
    Constructor(Func),
    /// `__subscript`, named [`SUBSCRIPT`]. With no accessors written, the list is empty.
    Subscript {
        params: Vec<Rc<Decl>>,
        ty: Expr,
        accessors: Vec<Rc<Decl>>,
    },
    Property {
        ty: Expr,
        accessors: Vec<Rc<Decl>>,
    },
    /// Named `get`, `set` or `ref`. A setter may name its parameter.
    Accessor(AccessorKind, Func),
    Struct(Aggregate),
    Class(Aggregate),
    Interface(Aggregate),
    /// Its members are `EnumCase`s, and its bases the underlying type and any interfaces. `enum class` has the
    /// modifier [`ModifierKind::EnumClass`].
    Enum(Aggregate),
    EnumCase {
        value: Option<Expr>,
    },
    Extension {
        target: Expr,
        body: Aggregate,
    },
    /// `typealias` or `typedef`.
    TypeAlias(Expr),
    /// `associatedtype T : I = Default`. Any `where` clauses are in the declaration's generics.
    AssociatedType {
        bounds: Vec<Expr>,
        default: Option<Expr>,
    },
    /// `type_param T : I;`
    GlobalTypeParam {
        bounds: Vec<Expr>,
    },
    /// `__generic_value_param N : int = 1;`
    GlobalValueParam(Var),
    /// `namespace a.b {}` is one namespace within another.
    Namespace(Vec<Rc<Decl>>),
    /// `using X;` or `using namespace X;`
    Using(Expr),
    Import(ModulePath),
    /// `__include`
    Include(ModulePath),
    Module(ModulePath),
    Implementing(ModulePath),
    /// `cbuffer Name { .. }` and its like. The members are visible in the enclosing scope.
    Buffer(BufferKind, Vec<Rc<Decl>>),
    /// `static_assert(condition, message);` outside a function. Within one it is an ordinary call.
    StaticAssert(Vec<Expr>),
    /// `__require_capability(..)`
    RequireCapability(Vec<Expr>),
    /// `attribute_syntax [name(params) : Class];`
    AttributeSyntax(Vec<Rc<Decl>>),
    /// A lone `;` that carries modifiers or attributes, as in `layout(local_size_x = 8) in;`; or, in an interface,
    /// `__constraint A == B;`, which is kept in the declaration's generics.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Var {
    /// Absent for `let x = ..` and `var x = ..`.
    pub ty: Option<Expr>,
    pub init: Option<Expr>,
    pub form: VarForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarForm {
    /// `T x`
    Traditional,
    /// `let x : T`
    Let,
    /// `var x : T`, or the parameter `x : T`.
    Var,
}

#[derive(Clone, Debug)]
pub struct Func {
    pub params: Vec<Rc<Decl>>,
    /// Absent for constructors, accessors, and `func f()` with no arrow.
    pub result: Option<Expr>,
    pub throws: Option<Expr>,
    /// Give it to [`parse_body`](crate::parse_body) when it is needed.
    pub body: Option<Body>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessorKind {
    Get,
    Set,
    Ref,
}

#[derive(Clone, Debug, Default)]
pub struct Aggregate {
    pub bases: Vec<Expr>,
    pub members: Vec<Rc<Decl>>,
    /// False for `struct S;`, `extern struct S : I;` and link-time aliases.
    pub has_body: bool,
    /// `Y` in the link-time alias `struct X : I = Y;`.
    pub alias: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    /// `cbuffer`
    Constant,
    /// `tbuffer`
    Texture,
}

#[derive(Clone, Debug)]
pub struct ModulePath {
    /// `a.b_c` is `a/b_c`. A quoted path is as written.
    pub path: String,
    pub quoted: bool,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Generics {
    pub params: Vec<GenericParam>,
    /// Both `<T : I>` and `where T : I`, in the order written.
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
pub struct GenericParam {
    pub name: Name,
    pub kind: GenericParamKind,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum GenericParamKind {
    Type,
    /// `each T`
    TypePack,
    /// `let N : int` or `int N`. The type is absent in `let N`.
    Value(Option<Expr>),
    /// `let each N : int`
    ValuePack(Option<Expr>),
}

#[derive(Clone, Debug)]
pub struct Constraint {
    pub subject: Expr,
    pub kind: ConstraintKind,
    /// `where optional T : I`
    pub optional: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ConstraintKind {
    /// `subject : I`. `where T : A, B` gives two constraints.
    Conforms(Expr),
    /// `subject == U`
    Equals(Expr),
    /// `subject(From)`, followed by `implicit` or not.
    Coerces { from: Expr, implicit: bool },
    /// `nonempty(subject)`
    NonEmpty,
}

#[derive(Clone, Copy, Debug)]
pub struct Modifier {
    pub kind: ModifierKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModifierKind {
    In,
    Out,
    InOut,
    /// `__ref`
    Ref,
    /// `__constref`
    ConstRef,
    Const,
    ConstExpr,
    Static,
    Uniform,
    DynamicUniform,
    GroupShared,
    Shared,
    Volatile,
    Precise,
    Inline,
    Extern,
    Export,
    /// `__extern_cpp`
    ExternCpp,
    /// `__global`
    Global,
    /// `__exported`
    Exported,
    Public,
    Internal,
    Private,
    Override,
    /// `__prefix`
    Prefix,
    /// `__postfix`
    Postfix,
    EnumClass,
    RowMajor,
    ColumnMajor,
    Unorm,
    Snorm,
    NoDiff,
    Dyn,
    Some,
    /// `nointerpolation` or `flat`
    NoInterpolation,
    NoPerspective,
    Linear,
    Centroid,
    Sample,
    PerVertex,
    /// `globallycoherent` or `coherent`
    Coherent,
    ReadOnly,
    WriteOnly,
    Restrict,
    /// `lowp`, `mediump` or `highp`, which change nothing.
    Precision,
    Point,
    Line,
    Triangle,
    LineAdj,
    TriangleAdj,
    Vertices,
    Indices,
    Primitives,
    Payload,
}

/// `[name(args)]` or `[[name(args)]]`. In the name `::` has become `_`, as in `vk_binding`.
///
/// `layout(binding = 1, set = 2, push_constant, rgba8)` gives the attributes of the same meaning, and a modifier that
/// takes arguments, such as `__target_intrinsic(..)`, gives an attribute of its own name.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub args: Vec<Expr>,
    pub span: Span,
}

/// What follows a `:` in a declaration.
#[derive(Clone, Debug)]
pub struct Semantic {
    pub kind: SemanticKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum SemanticKind {
    /// `SV_Target0`, as written.
    Plain(Symbol),
    /// `register(t3, space1)`. `register(space1)` has no slot. The class is in lower case.
    Register {
        slot: Option<(char, u32)>,
        space: Option<u32>,
    },
    /// `packoffset(c1.y)`, in bytes.
    PackOffset(u32),
    /// `read(caller, miss)` or `write(..)`
    PayloadAccess {
        write: bool,
        stages: Vec<Name>,
    },
    BitField(u32),
}

// Statements

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The first token.
    pub span: Span,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    /// `end` is the closing brace.
    Block {
        stmts: Vec<Stmt>,
        end: Span,
    },
    Expr(Expr),
    Decl(Vec<Rc<Decl>>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    /// `if (let name = value)`
    IfLet {
        name: Name,
        value: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    For {
        init: Option<Box<Stmt>>,
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        body: Box<Stmt>,
        condition: Expr,
    },
    /// `$for (name in Range(start, end))`
    CompileTimeFor {
        name: Name,
        start: Option<Expr>,
        end: Expr,
        body: Box<Stmt>,
    },
    Switch {
        value: Expr,
        cases: Vec<SwitchCase>,
    },
    TargetSwitch(Vec<NamedCase>),
    StageSwitch(Vec<NamedCase>),
    Labeled(Name, Box<Stmt>),
    Break(Option<Name>),
    Continue,
    Return(Option<Expr>),
    Discard,
    Defer(Box<Stmt>),
    Throw(Expr),
    /// `do body catch (error) handler`. Each further `catch` wraps the one before; `catch {}` has no parameter.
    Catch {
        body: Box<Stmt>,
        error: Option<Rc<Decl>>,
        handler: Box<Stmt>,
    },
    /// `__intrinsic_asm "text", args;`
    IntrinsicAsm {
        text: String,
        args: Vec<Expr>,
    },
    /// `__requireCapability(..);`
    RequireCapability(Vec<Expr>),
    Error,
}

/// Adjacent labels and the statements up to the next label. Statements before the first label have no labels.
#[derive(Clone, Debug)]
pub struct SwitchCase {
    pub labels: Vec<CaseLabel>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct CaseLabel {
    /// Absent for `default`.
    pub value: Option<Expr>,
    pub span: Span,
}

/// One arm of `__target_switch` or `__stage_switch`. The default arm has the name `default`.
#[derive(Clone, Debug)]
pub struct NamedCase {
    pub names: Vec<Name>,
    pub body: Vec<Stmt>,
}

// Expressions and types

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Where errors point: the operator of an operation, the name of a member, the `(` of a call, else the first token.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Name(Symbol),
    /// `::name`
    GlobalName(Symbol),
    /// A character literal is an `Int` with the suffix `U`. `decimal` is false for hexadecimal, octal and binary.
    Int {
        value: u64,
        suffix: IntSuffix,
        decimal: bool,
    },
    Float {
        value: f64,
        suffix: FloatSuffix,
    },
    Bool(bool),
    String(String),
    None,
    NullPtr,
    /// `this`
    This,
    /// `This`
    ThisType,
    /// `a.b` or `a::b`. `p->b` is `(*p).b`.
    Member(Box<Expr>, Name),
    /// `a[i]`, `a[i, j]`, or the unsized array type `a[]`. The type of `T x[2][3]` is `T[3][2]`, since a postfix `[N]`
    /// always makes an array of what stands before it.
    Index(Box<Expr>, Vec<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    /// `a<b, c>`
    Generic(Box<Expr>, Vec<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `a = b`, or with an operator `a += b`.
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    /// `a ? b : c`
    Select(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `a, b`: evaluates both and gives the second.
    Comma(Box<Expr>, Box<Expr>),
    /// `()` or `(a, b)` from language version 2026 on. Parentheses leave no other trace.
    Tuple(Vec<Expr>),
    /// `{ a, b }`
    InitList(Vec<Expr>),
    /// `(ty) value`
    Cast {
        ty: Box<Expr>,
        value: Box<Expr>,
    },
    Is {
        value: Box<Expr>,
        ty: Box<Expr>,
    },
    As {
        value: Box<Expr>,
        ty: Box<Expr>,
    },
    /// A keyword with operands: `sizeof(T)`, `fwd_diff(f)`, `try f()`, `each x`.
    Keyword(KeywordOp, Vec<Expr>),
    /// `(params) => body`. An expression for a body has become a `return` statement.
    Lambda {
        params: Vec<Rc<Decl>>,
        body: Box<Stmt>,
    },
    /// `new T(args)`
    New(Box<Expr>, Vec<Expr>),
    SpirvAsm(Vec<AsmInstruction>),
    /// `T*`. The conjunction `A & B` is a `Binary`.
    Pointer(Box<Expr>),
    /// `row_major T`, `no_diff T`, `unorm T`, `const T`, `dyn I`, `some I` where only a type can stand. Before a
    /// declaration such words are among its `modifiers` instead.
    Modified(Modifier, Box<Expr>),
    /// `functype(A, B) -> R`. A parameter's direction is a `Modified`.
    FuncType {
        params: Vec<Expr>,
        result: Box<Expr>,
    },
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntSuffix {
    None,
    /// `u` or `ul`
    U,
    /// `ll`
    I64,
    /// `ull`
    U64,
    /// `z`
    IntPtr,
    /// `uz`
    UIntPtr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Half,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Neg,
    Not,
    BitNot,
    PreInc,
    PreDec,
    PostInc,
    PostDec,
    Deref,
    AddressOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeywordOp {
    /// `sizeof(T)` or `sizeof(T, Layout)`
    SizeOf,
    AlignOf,
    CountOf,
    FwdDiff,
    BwdDiff,
    NoDiff,
    Try,
    Each,
    Expand,
    /// `__dispatch_kernel(f, groups, size)`
    DispatchKernel,
}

impl UnaryOp {
    /// The name of the function that overloads it.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Neg => "-",
            Self::Not => "!",
            Self::BitNot => "~",
            Self::PreInc | Self::PostInc => "++",
            Self::PreDec | Self::PostDec => "--",
            Self::Deref => "*",
            Self::AddressOf => "&",
        }
    }
}

impl BinaryOp {
    /// The name of the function that overloads it.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::And => "&&",
            Self::Or => "||",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }
}

/// One instruction of a `spirv_asm` block: `%result : type = OpName operands`, or `OpName operands`.
#[derive(Clone, Debug)]
pub struct AsmInstruction {
    /// An `Id` or `Result`, written before `=`.
    pub result: Option<AsmOperand>,
    /// Written after the result and a `:`.
    pub result_type: Option<AsmOperand>,
    /// The name, or a number in decimal.
    pub opcode: Name,
    pub operands: Vec<AsmOperand>,
}

#[derive(Clone, Debug)]
pub struct AsmOperand {
    pub kind: AsmOperandKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AsmOperandKind {
    /// An enumerant or other bare word, such as `Aligned` or `glsl450`.
    Word(Symbol),
    /// `%name` or `%1`
    Id(Symbol),
    /// `result`
    Result,
    Int(u64),
    Float(f64),
    String(String),
    /// `$value`
    Value(Expr),
    /// `&variable`
    Address(Expr),
    /// `$$type`
    Type(Expr),
    /// `!constant`, to be written as a literal.
    Immediate(Expr),
    /// `a|b`
    Or(Vec<AsmOperand>),
    /// `builtin(Name : type)`
    Builtin(Name, Expr),
    /// A helper with one operand, such as `__sampledType(T)` or `__imageType(texture)`.
    Helper(Name, Expr),
}
