//! The syntax of a random program.

use super::operations::Operation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, usize),
    /// Rows and columns of floats.
    Matrix(usize, usize),
    Array(Box<Type>, usize),
    Struct(usize),
    /// A value of the one interface, to which every struct conforms.
    Interface,
    /// The parameter of the generic function or extension in hand, which conforms too.
    Generic,
}

pub const BOOL: Type = Type::Scalar(Scalar::Bool);
pub const UINT: Type = Type::Scalar(Scalar::Uint);
pub const FLOAT: Type = Type::Scalar(Scalar::Float);

#[derive(Clone, Default)]
pub struct Program {
    pub structs: Vec<Struct>,
    /// Those of all functions, and the globals.
    pub variables: Vec<Variable>,
    pub globals: Vec<Global>,
    /// Each calls only earlier ones. The last is where the program starts, and takes `inputs`.
    pub functions: Vec<Function>,
    pub inputs: [u32; 2],
}

#[derive(Clone)]
pub struct Struct {
    pub fields: Vec<Type>,
    /// The function that meets each [`Requirement`].
    pub methods: Vec<usize>,
    pub conforms_by_extension: bool,
    /// The reducer has found that the program needs no declaration of it.
    pub is_dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// `uint measure(uint)`
    Measure,
    /// `[mutating] uint grow(uint)`
    Grow,
    /// `[Differentiable] float apply(float)`
    Apply,
}

impl Requirement {
    pub const ALL: [Requirement; 3] = [Requirement::Measure, Requirement::Grow, Requirement::Apply];

    /// Of its one parameter, and of its result.
    pub fn operand(self) -> Type {
        if self == Requirement::Apply { FLOAT } else { UINT }
    }

    pub fn receiver(self) -> Direction {
        if self == Requirement::Grow { Direction::InOut } else { Direction::In }
    }
}

#[derive(Clone)]
pub struct Variable {
    pub ty: Type,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Mutable,
    Fixed,
    /// Only its own loop changes it, so it can be an index.
    Counter,
    This {
        is_mutable: bool,
    },
    /// A structured buffer, which is an array that has no value as a whole.
    Buffer,
    /// It takes a `uint`, and the variable's type is that of its result.
    Lambda,
}

#[derive(Clone)]
pub struct Global {
    pub variable: usize,
    pub storage: Storage,
    pub is_dropped: bool,
}

#[derive(Clone)]
pub enum Storage {
    Static(Expr),
    Shared,
    Buffer,
    Specialization { default: u32, chosen: u32 },
}

#[derive(Clone)]
pub struct Function {
    pub kind: FunctionKind,
    /// A method's receiver comes first.
    pub params: Vec<(Direction, usize)>,
    pub result: Type,
    pub is_differentiable: bool,
    pub throws: bool,
    pub is_inlined: bool,
    pub body: Block,
    pub is_dropped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionKind {
    Free,
    Generic,
    /// A method of every type that conforms.
    Extension,
    Method(Requirement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
    Ref,
}

pub type Block = Vec<Stmt>;

#[derive(Clone)]
pub struct Stmt {
    pub id: usize,
    pub kind: StmtKind,
}

#[derive(Clone)]
pub enum StmtKind {
    Let(usize, Expr),
    Lambda {
        name: usize,
        param: usize,
        captures: Vec<usize>,
        body: Expr,
    },
    /// With an operation, as in `+=`.
    Assign(Place, Option<&'static Operation>, Expr),
    /// Mixes a value into the program's result.
    Observe(Expr),
    If(Expr, Block, Block),
    Loop(Loop),
    /// Each case is numbered by its position and falls into the next; the last is the default.
    Switch(Expr, Vec<Block>),
    Defer(Block),
    /// `do`, the variable that takes the error, and `catch`.
    Catch(Block, usize, Block),
    Break,
    Continue,
    Return(Expr),
    Throw(u32),
}

#[derive(Clone)]
pub struct Loop {
    pub form: LoopForm,
    pub counter: usize,
    /// `None` where the counter is declared before the loop.
    pub start: Option<Expr>,
    pub condition: Expr,
    /// Evaluated each time the counter is raised.
    pub step: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopForm {
    For,
    Unrolled,
    /// These three raise the counter first in the body.
    While,
    DoWhile,
    Endless,
}

/// No loop has more turns.
pub const MOST_TURNS: u32 = 4;

#[derive(Clone)]
pub struct Expr {
    pub ty: Type,
    pub kind: ExprKind,
    pub operands: Vec<Expr>,
}

#[derive(Clone)]
pub enum ExprKind {
    Literal(f64),
    /// As an argument that is not `in`, the place itself.
    Read(Place),
    Construct,
    Operation(&'static Operation),
    Convert,
    Swizzle(Vec<usize>),
    /// Slang's `mul`.
    Multiply,
    Transpose,
    Dot,
    Choose,
    And,
    Or,
    Detach,
    Call(Callee),
    /// The slope of a function along (1, 2) in its two floats, worked out forwards or backwards.
    Slope {
        function: usize,
        is_backward: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Callee {
    Function(usize),
    Method(Requirement),
    Lambda(usize),
}

#[derive(Clone)]
pub struct Place {
    pub variable: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    Field(usize),
    Element(usize),
    /// The element that a variable picks, modulo the count.
    Picked {
        variable: usize,
        count: usize,
    },
    /// Only ever the last step.
    Swizzle(Vec<usize>),
}

impl Expr {
    pub fn new(ty: Type, kind: ExprKind, operands: Vec<Expr>) -> Expr {
        Expr { ty, kind, operands }
    }

    pub fn literal(scalar: Scalar, value: f64) -> Expr {
        Expr::new(Type::Scalar(scalar), ExprKind::Literal(value), Vec::new())
    }

    /// Visits it, and then all that is within.
    pub fn visit(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        visit(self);
        self.operands.iter_mut().for_each(|operand| operand.visit(visit));
    }
}

impl Stmt {
    pub fn blocks(&mut self) -> Vec<&mut Block> {
        match &mut self.kind {
            StmtKind::If(_, first, second) | StmtKind::Catch(first, _, second) => vec![first, second],
            StmtKind::Loop(Loop { body, .. }) | StmtKind::Defer(body) => vec![body],
            StmtKind::Switch(_, cases) => cases.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    pub fn expressions(&mut self) -> Vec<&mut Expr> {
        match &mut self.kind {
            StmtKind::Let(_, value) | StmtKind::Assign(_, _, value) | StmtKind::Observe(value) => vec![value],
            StmtKind::If(value, ..) | StmtKind::Switch(value, _) | StmtKind::Return(value) => vec![value],
            StmtKind::Lambda { body, .. } => vec![body],
            StmtKind::Loop(it) => it.start.iter_mut().chain([&mut it.condition]).chain(&mut it.step).collect(),
            _ => Vec::new(),
        }
    }
}

impl Program {
    /// The types of a composite's fields, elements or rows. Other types have none.
    pub fn parts(&self, ty: &Type) -> Vec<Type> {
        match ty {
            &Type::Vector(scalar, count) => vec![Type::Scalar(scalar); count],
            &Type::Matrix(rows, columns) => vec![Type::Vector(Scalar::Float, columns); rows],
            Type::Array(element, count) => vec![(**element).clone(); *count],
            &Type::Struct(index) => self.structs[index].fields.clone(),
            Type::Scalar(_) | Type::Interface | Type::Generic => Vec::new(),
        }
    }

    pub fn is_differentiable_type(&self, ty: &Type) -> bool {
        matches!(ty, &FLOAT | Type::Struct(_) | Type::Interface | Type::Generic)
            || self.parts(ty).iter().any(|it| self.is_differentiable_type(it))
    }

    /// The simplest expression of a type. A generic parameter has none.
    pub fn ones(&self, ty: &Type) -> Option<Expr> {
        let operands = match ty {
            &Type::Scalar(scalar) => return Some(Expr::literal(scalar, 1.0)),
            Type::Generic => return None,
            Type::Interface => vec![self.ones(&Type::Struct(0))?],
            _ => self.parts(ty).iter().map(|part| self.ones(part)).collect::<Option<_>>()?,
        };
        let kind = if *ty == Type::Interface { ExprKind::Convert } else { ExprKind::Construct };
        Some(Expr::new(ty.clone(), kind, operands))
    }

    /// Visits each block of each function, the outer ones first.
    pub fn visit_blocks(&mut self, visit: &mut dyn FnMut(&mut Block)) {
        fn within(block: &mut Block, visit: &mut dyn FnMut(&mut Block)) {
            visit(block);
            block.iter_mut().flat_map(Stmt::blocks).for_each(|inner| within(inner, visit));
        }
        self.functions.iter_mut().rev().for_each(|function| within(&mut function.body, visit));
    }
}
