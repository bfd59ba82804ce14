//! Expressions, and where they need parentheses.

use slang_base::lists::*;
use slang_ir::BinaryOp;
use std::fmt;
use std::rc::Rc;

/// How loosely an expression binds. Coarser than C's table, since WGSL refuses the mixtures that readers stumble on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// A name or a literal.
    Atom,
    Postfix,
    Prefix,
    Product,
    Sum,
    Comparison,
    Conjunction,
    Disjunction,
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `And`, `Or` and `Xor` are those on bits.
    Plain(BinaryOp),
    LogicalAnd,
    LogicalOr,
}

impl From<BinaryOp> for Operator {
    fn from(op: BinaryOp) -> Operator {
        Operator::Plain(op)
    }
}

impl Operator {
    fn symbol(self) -> &'static str {
        match self {
            Operator::Plain(BinaryOp::Add) => "+",
            Operator::Plain(BinaryOp::Subtract) => "-",
            Operator::Plain(BinaryOp::Multiply) => "*",
            Operator::Plain(BinaryOp::Divide) => "/",
            Operator::Plain(BinaryOp::Remainder) => "%",
            Operator::Plain(BinaryOp::And) => "&",
            Operator::Plain(BinaryOp::Or) => "|",
            Operator::Plain(BinaryOp::Xor) => "^",
            Operator::Plain(BinaryOp::ShiftLeft) => "<<",
            Operator::Plain(BinaryOp::ShiftRight) => ">>",
            Operator::Plain(BinaryOp::Equal) => "==",
            Operator::Plain(BinaryOp::NotEqual) => "!=",
            Operator::Plain(BinaryOp::Less) => "<",
            Operator::Plain(BinaryOp::LessEqual) => "<=",
            Operator::Plain(BinaryOp::Greater) => ">",
            Operator::Plain(BinaryOp::GreaterEqual) => ">=",
            Operator::LogicalAnd => "&&",
            Operator::LogicalOr => "||",
        }
    }

    fn precedence(self) -> Precedence {
        use BinaryOp::*;
        match self {
            Operator::Plain(Multiply | Divide | Remainder) => Precedence::Product,
            Operator::Plain(Add | Subtract) => Precedence::Sum,
            Operator::Plain(Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual) => Precedence::Comparison,
            Operator::Plain(And | Or | Xor | ShiftLeft | ShiftRight) => Precedence::Loose,
            Operator::LogicalAnd => Precedence::Conjunction,
            Operator::LogicalOr => Precedence::Disjunction,
        }
    }

    /// The loosest operands that it takes without parentheses, on its left and on its right.
    fn operand_limits(self, left: Precedence) -> (Precedence, Precedence) {
        use Precedence::*;
        match self.precedence() {
            Product => (Product, Prefix),
            Sum => (Sum, Product),
            Comparison => (Sum, Sum),
            Conjunction => (Conjunction, Comparison),
            // `a || b || c` needs none, but `(a && b) || c` does.
            Disjunction if left == Disjunction => (Disjunction, Comparison),
            Disjunction => (Comparison, Comparison),
            Atom | Postfix | Prefix | Loose => (Prefix, Prefix),
        }
    }
}

/// A piece of an intrinsic's spelling.
pub enum TemplatePart {
    Text(String),
    /// It gets parentheses if it binds more loosely than this.
    Operand(Expr, Precedence),
}

enum Node {
    Name(String),
    /// With its sign and its suffix.
    Number(String),
    Call(Expr, Vec<Expr>),
    Member(Expr, String),
    Index(Expr, Expr),
    Prefix(&'static str, Expr),
    Cast(String, Expr),
    Dereference {
        pointer: Expr,
        has_arrow: bool,
    },
    Binary(Expr, Operator, Expr),
    Ternary(Expr, Expr, Expr),
    Assign(Expr, Option<BinaryOp>, Expr),
    /// What opens it, the items, and what closes it.
    Braces(String, Vec<Expr>, &'static str),
    Template(Vec<TemplatePart>),
}

/// It is cheap to clone, and displays as its code.
#[derive(Clone)]
pub struct Expr {
    node: Option<Rc<Node>>,
    precedence: Precedence,
}

impl Expr {
    /// What an operation gives once it has emitted statements of its own.
    pub const DONE: Expr = Expr { node: None, precedence: Precedence::Atom };

    fn new(node: Node, precedence: Precedence) -> Expr {
        Expr { node: Some(Rc::new(node)), precedence }
    }

    /// A name, or any word that may be repeated freely.
    pub fn atom(text: impl Into<String>) -> Expr {
        Expr::new(Node::Name(text.into()), Precedence::Atom)
    }

    pub fn number(text: String, is_negative: bool) -> Expr {
        Expr::new(Node::Number(text), if is_negative { Precedence::Prefix } else { Precedence::Atom })
    }

    /// A bare whole number, such as an index.
    pub fn count(value: impl Into<i64>) -> Expr {
        let value = value.into();
        Expr::number(value.to_string(), value < 0)
    }

    /// `callee` may be a type.
    pub fn call(callee: &str, args: &[Expr]) -> Expr {
        Expr::new(Node::Call(Expr::atom(callee), args.to_vec()), Precedence::Postfix)
    }

    /// `{ a, b }`, which only a declaration can take.
    pub fn initializer_list(items: Vec<Expr>) -> Expr {
        Expr::new(Node::Braces("{ ".to_owned(), items, " }"), Precedence::Loose)
    }

    /// A value made of items in braces, such as `Light{ a, b }`.
    pub fn braced(opening: String, items: Vec<Expr>, closing: &'static str) -> Expr {
        Expr::new(Node::Braces(opening, items, closing), Precedence::Postfix)
    }

    pub fn template(parts: Vec<TemplatePart>, precedence: Precedence) -> Expr {
        Expr::new(Node::Template(parts), precedence)
    }

    /// The only argument of `callee`, which may be a type.
    pub fn pass_to(self, callee: &str) -> Expr {
        Expr::new(Node::Call(Expr::atom(callee), vec![self]), Precedence::Postfix)
    }

    pub fn member(self, name: &str) -> Expr {
        Expr::new(Node::Member(self, name.to_owned()), Precedence::Postfix)
    }

    pub fn method(self, name: &str, args: &[Expr]) -> Expr {
        self.member(name).called_with(args.to_vec())
    }

    pub fn called_with(self, args: Vec<Expr>) -> Expr {
        Expr::new(Node::Call(self, args), Precedence::Postfix)
    }

    pub fn index(self, index: &Expr) -> Expr {
        Expr::new(Node::Index(self, index.clone()), Precedence::Postfix)
    }

    /// `count` elements of a vector of `length`, from `start`.
    pub fn slice(self, start: u32, count: u32, length: u32) -> Expr {
        if count == length { self } else { self.member(&"xyzw"[start as usize..(start + count) as usize]) }
    }

    pub fn negative(self) -> Expr {
        Expr::new(Node::Prefix("-", self), Precedence::Prefix)
    }

    pub fn logical_not(self) -> Expr {
        Expr::new(Node::Prefix("!", self), Precedence::Prefix)
    }

    pub fn bitwise_not(self) -> Expr {
        Expr::new(Node::Prefix("~", self), Precedence::Prefix)
    }

    /// In C's style.
    pub fn cast(self, type_name: &str) -> Expr {
        Expr::new(Node::Cast(type_name.to_owned(), self), Precedence::Prefix)
    }

    /// `*self`, whose members are written with `->`.
    pub fn dereference(self) -> Expr {
        Expr::new(Node::Dereference { pointer: self, has_arrow: true }, Precedence::Prefix)
    }

    /// `*self`, in a language that has no `->`.
    pub fn dereference_without_arrow(self) -> Expr {
        Expr::new(Node::Dereference { pointer: self, has_arrow: false }, Precedence::Prefix)
    }

    /// `&self`; but the address of `*p` is `p`.
    pub fn address(self) -> Expr {
        match self.node.as_deref() {
            Some(Node::Dereference { pointer, .. }) => pointer.clone(),
            _ => Expr::new(Node::Prefix("&", self), Precedence::Prefix),
        }
    }

    pub fn binary(self, operator: impl Into<Operator>, right: Expr) -> Expr {
        let operator = operator.into();
        Expr::new(Node::Binary(self, operator, right), operator.precedence())
    }

    pub fn ternary(self, if_true: Expr, if_false: Expr) -> Expr {
        Expr::new(Node::Ternary(self, if_true, if_false), Precedence::Loose)
    }

    /// `self = value`
    pub fn assign(self, value: Expr) -> Expr {
        Expr::new(Node::Assign(self, None, value), Precedence::Loose)
    }

    /// `self += operand`, and its kin.
    pub fn update(self, op: BinaryOp, operand: Expr) -> Expr {
        Expr::new(Node::Assign(self, Some(op), operand), Precedence::Loose)
    }
}

/// Questions about an expression's shape.
impl Expr {
    pub fn is_done(&self) -> bool {
        self.node.is_none()
    }

    /// Whether evaluating it does nothing at all.
    pub fn is_atom(&self) -> bool {
        self.precedence == Precedence::Atom
    }

    pub fn is_assignment(&self) -> bool {
        matches!(self.node.as_deref(), Some(Node::Assign(..)))
    }

    /// Whether both are clones of one expression, such as the name that a declaration gave.
    pub fn is_same(&self, other: &Expr) -> bool {
        matches!((&self.node, &other.node), (Some(own), Some(others)) if Rc::ptr_eq(own, others))
    }

    /// Whether it is a number, or made of numbers and operators alone.
    pub fn is_literal(&self) -> bool {
        match self.node.as_deref() {
            Some(Node::Number(_)) => true,
            Some(Node::Prefix(_, operand)) => operand.is_literal(),
            Some(Node::Binary(left, _, right)) => left.is_literal() && right.is_literal(),
            _ => false,
        }
    }

    /// Whether it only names something, or a part of that, and so is as cheap and as safe to write twice as once.
    pub fn is_repeatable(&self) -> bool {
        self.precedence <= Precedence::Postfix && self.is_call_free()
    }

    fn is_call_free(&self) -> bool {
        match self.node.as_deref() {
            None | Some(Node::Name(_) | Node::Number(_)) => true,
            Some(Node::Member(base, _)) => base.arrow_pointer().unwrap_or(base).is_repeatable(),
            Some(Node::Index(base, index)) => base.is_repeatable() && index.is_call_free(),
            Some(Node::Prefix(_, operand) | Node::Dereference { pointer: operand, .. }) => operand.is_repeatable(),
            Some(Node::Binary(left, _, right)) => left.is_call_free() && right.is_call_free(),
            Some(Node::Call(..) | Node::Cast(..) | Node::Ternary(..) | Node::Assign(..)) => false,
            Some(Node::Braces(..) | Node::Template(_)) => false,
        }
    }

    /// The `p` of `*p`, where its members are written `p->m`.
    fn arrow_pointer(&self) -> Option<&Expr> {
        match self.node.as_deref() {
            Some(Node::Dereference { pointer, has_arrow: true }) => Some(pointer),
            _ => None,
        }
    }

    /// Whether a `<` among its operators could be taken for the start of a list of template arguments.
    fn may_open_template(&self) -> bool {
        use BinaryOp::{Less, LessEqual, ShiftLeft};
        match self.node.as_deref() {
            Some(Node::Binary(_, Operator::Plain(Less | LessEqual | ShiftLeft), _)) => true,
            Some(Node::Binary(left, _, right)) => left.may_open_template() || right.may_open_template(),
            Some(Node::Ternary(test, first, second)) => [test, first, second].into_iter().any(Expr::may_open_template),
            Some(Node::Template(_)) => self.precedence == Precedence::Loose,
            _ => false,
        }
    }
}

/// Rendering.
impl Expr {
    pub(super) fn write(&self, text: &mut String) {
        let Some(node) = &self.node else { return };
        match &**node {
            Node::Name(word) | Node::Number(word) => text.push_str(word),
            Node::Call(callee, args) => {
                callee.write(text);
                text.push('(');
                Expr::write_list(args, text);
                text.push(')');
            }
            Node::Member(base, name) => {
                let pointer = base.arrow_pointer();
                pointer.unwrap_or(base).write_within(Precedence::Postfix, text);
                text.push_str(if pointer.is_some() { "->" } else { "." });
                text.push_str(name);
            }
            Node::Index(base, index) => {
                base.write_within(Precedence::Postfix, text);
                text.push('[');
                index.write(text);
                text.push(']');
            }
            // One prefix never follows another, which would make `--` of two signs.
            Node::Prefix(operator, operand) => {
                text.push_str(operator);
                operand.write_within(Precedence::Postfix, text);
            }
            Node::Cast(type_name, operand) => {
                text.extend(["(", type_name, ")"]);
                operand.write_within(Precedence::Postfix, text);
            }
            Node::Dereference { pointer, .. } => {
                text.push('*');
                pointer.write_within(Precedence::Postfix, text);
            }
            Node::Binary(left, operator, right) => {
                let (left_limit, right_limit) = operator.operand_limits(left.precedence);
                left.write_within(left_limit, text);
                text.push(' ');
                text.push_str(operator.symbol());
                text.push(' ');
                right.write_within(right_limit, text);
            }
            Node::Ternary(condition, if_true, if_false) => {
                condition.write_within(Precedence::Comparison, text);
                text.push_str(" ? ");
                if_true.write_within(Precedence::Comparison, text);
                text.push_str(" : ");
                if_false.write_within(Precedence::Comparison, text);
            }
            Node::Assign(place, op, value) => {
                place.write(text);
                text.push(' ');
                if let &Some(op) = op {
                    text.push_str(Operator::Plain(op).symbol());
                }
                text.push_str("= ");
                value.write(text);
            }
            Node::Braces(opening, items, closing) => {
                text.push_str(opening);
                Expr::write_list(items, text);
                text.push_str(closing);
            }
            Node::Template(parts) => parts.iter().for_each(|part| match part {
                TemplatePart::Text(piece) => text.push_str(piece),
                TemplatePart::Operand(operand, limit) => operand.write_within(*limit, text),
            }),
        }
    }

    fn write_within(&self, limit: Precedence, text: &mut String) {
        // As numbers, since the derived comparison is several calls deep when nothing is inlined.
        if self.precedence as u8 > limit as u8 {
            text.push('(');
            self.write(text);
            text.push(')');
        } else {
            self.write(text);
        }
    }

    pub(super) fn write_list(mut items: &[Expr], text: &mut String) {
        while let [item, rest @ ..] = items {
            if rest.is_empty() {
                return item.write(text);
            }
            // WGSL reads `f(a < b, c > d)` as a list of template arguments.
            item.write_within(if item.may_open_template() { Precedence::Sum } else { Precedence::Loose }, text);
            text.push_str(", ");
            items = rest;
        }
    }

    /// With commas between them, for an attribute.
    pub fn list(items: &[Expr]) -> String {
        let mut text = String::new();
        Expr::write_list(items, &mut text);
        text
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        formatter.write_str(&text)
    }
}

pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            '\0'..' ' => literal.push_str(&format!("\\{:03o}", character as u32)),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::{BinaryOp::*, Expr, Operator};

    fn joined(operator: impl Into<Operator>) -> Expr {
        Expr::atom("a").binary(operator, Expr::atom("b"))
    }

    #[test]
    fn parentheses_keep_the_grouping() {
        assert_eq!(joined(Add).binary(Subtract, joined(Add)).to_string(), "a + b - (a + b)");
        assert_eq!(joined(Add).binary(ShiftLeft, Expr::count(-1)).to_string(), "(a + b) << -1");
        assert_eq!(Expr::count(-1).negative().to_string(), "-(-1)");
        let either = joined(Operator::LogicalAnd).binary(Operator::LogicalOr, Expr::atom("c"));
        assert_eq!(either.to_string(), "(a && b) || c");
    }

    #[test]
    fn a_dereference_folds_into_what_is_done_with_it() {
        assert_eq!(joined(Add).dereference().member("x").to_string(), "(a + b)->x");
        assert_eq!(Expr::atom("p").dereference_without_arrow().member("x").to_string(), "(*p).x");
        assert_eq!(Expr::atom("p").dereference().address().to_string(), "p");
    }

    #[test]
    fn comparisons_in_a_call_do_not_read_as_a_template() {
        assert_eq!(Expr::call("f", &[joined(Less), joined(Greater)]).to_string(), "f((a < b), a > b)");
    }

    #[test]
    fn only_paths_without_calls_may_be_repeated() {
        let element = |index: Expr| Expr::atom("items").index(&index).member("x");
        assert!(element(joined(Add)).is_repeatable());
        assert!(!element(Expr::call("next", &[])).is_repeatable());
        assert!(!joined(Add).is_repeatable());
    }
}
