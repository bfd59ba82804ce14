//! Statements, and the declarations around them.

use super::Expr;
use slang_base::Span;
use slang_base::lists::*;

/// A statement, with the place in the shader that its lines come from.
#[derive(Clone)]
pub struct Located {
    pub statement: Statement,
    pub span: Span,
}

pub type Block = Vec<Located>;

/// A `hint` is an attribute with a space after it, or empty.
#[derive(Clone)]
pub enum Statement {
    /// A declaration or a directive that a dialect has spelled whole.
    Line(String),
    /// An empty line. One that would start or end a block is left out.
    Gap,
    /// `header {`, the body, and the footer: a function, a struct or the like.
    Scope {
        header: String,
        body: Block,
        footer: String,
    },
    Declare(Declaration),
    Evaluate(Expr),
    Return(Option<Expr>),
    Break,
    Continue,
    /// `if`, each `else if`, and an `else` unless that is empty.
    If {
        hint: &'static str,
        arms: Vec<Arm>,
        otherwise: Block,
    },
    /// An `if` of one simple statement, on one line.
    Guarded(Expr, Box<Statement>),
    Switch {
        selector: Expr,
        cases: Vec<Case>,
        /// Whether one `case` lists several values, rather than each having its own.
        joins_labels: bool,
    },
    For {
        hint: &'static str,
        start: Option<Declaration>,
        test: Option<Expr>,
        steps: Vec<Expr>,
        body: Block,
    },
    While {
        hint: &'static str,
        test: Expr,
        body: Block,
    },
    DoWhile {
        hint: &'static str,
        body: Block,
        test: Expr,
    },
    /// `loop`, which only `break` ends.
    Loop(Block),
    /// Ends a [`Statement::Loop`], and is where its `continue` goes.
    Continuing(Block),
    /// Ends a [`Statement::Continuing`].
    BreakIf(Expr),
}

#[derive(Clone)]
pub struct Declaration {
    /// All that comes before the `=`, such as `float x` or `var x`.
    pub declarator: String,
    /// What later statements call it.
    pub name: Expr,
    pub value: Option<Expr>,
}

#[derive(Clone)]
pub struct Arm {
    pub test: Expr,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone)]
pub struct Case {
    pub values: Vec<Expr>,
    pub is_default: bool,
    pub body: Block,
}

impl Statement {
    pub fn at(self, span: Span) -> Located {
        Located { statement: self, span }
    }

    /// `place = value;`
    pub fn assign(place: Expr, value: Expr) -> Statement {
        Statement::Evaluate(place.assign(value))
    }

    /// `prefix name = value;`, where the prefix is a type or a keyword.
    pub fn declare(prefix: &str, name: &str, value: Option<Expr>) -> Statement {
        Statement::Declare(Declaration { declarator: [prefix, " ", name].concat(), name: Expr::atom(name), value })
    }

    /// `if (!condition) { break; }`
    pub fn break_unless(condition: Expr) -> Statement {
        Statement::Guarded(condition.logical_not(), Box::new(Statement::Break))
    }
}

/// Whether every way through the block plainly ends in a `return`.
pub fn always_returns(block: &Block) -> bool {
    match block.last().map(|last| &last.statement) {
        Some(Statement::Return(_)) => true,
        Some(Statement::If { arms, otherwise, .. }) => {
            always_returns(otherwise) && arms.iter().all(|arm| always_returns(&arm.body))
        }
        Some(Statement::Switch { cases, .. }) => {
            cases.iter().any(|case| case.is_default)
                && cases.iter().all(|case| always_returns(&case.body) && !may_break(&case.body))
        }
        _ => false,
    }
}

/// Whether a `break` leaves the block itself, rather than a loop or a `switch` within it.
fn may_break(block: &Block) -> bool {
    block.iter().any(|it| match &it.statement {
        Statement::Break => true,
        Statement::Guarded(_, guarded) => matches!(**guarded, Statement::Break),
        Statement::If { arms, otherwise, .. } => may_break(otherwise) || arms.iter().any(|arm| may_break(&arm.body)),
        Statement::Scope { body, .. } => may_break(body),
        _ => false,
    })
}
