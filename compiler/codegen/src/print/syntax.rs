//! Expressions as text, with just enough structure to know where parentheses go.

use std::fmt;

/// How loosely an expression binds. Coarser than C's table, since WGSL refuses the mixtures that readers stumble on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// A name or a literal, which may be repeated freely.
    Atom,
    Postfix,
    /// `*name`
    Dereference,
    Prefix,
    Product,
    Sum,
    Comparison,
    Conjunction,
    Disjunction,
    Loose,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub text: String,
    pub precedence: Precedence,
}

impl fmt::Display for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Expr {
    /// What an operation gives once it has printed its own statements.
    pub const DONE: Expr = Expr { text: String::new(), precedence: Precedence::Atom };

    pub fn atom(text: impl Into<String>) -> Expr {
        Expr { text: text.into(), precedence: Precedence::Atom }
    }

    pub fn postfix(text: String) -> Expr {
        Expr { text, precedence: Precedence::Postfix }
    }

    pub fn loose(text: String) -> Expr {
        Expr { text, precedence: Precedence::Loose }
    }

    pub fn number(text: String) -> Expr {
        Expr { precedence: if text.starts_with('-') { Precedence::Prefix } else { Precedence::Atom }, text }
    }

    pub fn call(callee: &str, args: &[Expr]) -> Expr {
        Expr::postfix([callee, "(", &Expr::list(args), ")"].concat())
    }

    pub fn list(items: &[Expr]) -> String {
        let mut text = String::new();
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                text.push_str(", ");
            }
            // WGSL reads `f(a < b, c > d)` as a list of template arguments.
            if item.precedence >= Precedence::Comparison && index + 1 < items.len() && item.text.contains('<') {
                text.extend(["(", &item.text, ")"]);
            } else {
                text.push_str(&item.text);
            }
        }
        text
    }

    /// The text, in parentheses if it binds more loosely than `limit`.
    pub fn within(self, limit: Precedence) -> String {
        if self.precedence > limit { ["(", &self.text, ")"].concat() } else { self.text }
    }

    /// The only argument of `callee`, which may be a type.
    pub fn pass_to(self, callee: &str) -> Expr {
        Expr::postfix([callee, "(", &self.text, ")"].concat())
    }

    pub fn member(self, name: &str) -> Expr {
        if self.precedence == Precedence::Dereference {
            return Expr::postfix([&self.text[1..], "->", name].concat());
        }
        Expr::postfix([&self.within(Precedence::Postfix), ".", name].concat())
    }

    pub fn method(self, name: &str, args: &[Expr]) -> Expr {
        Expr::call(&self.member(name).text, args)
    }

    pub fn index(self, index: &Expr) -> Expr {
        Expr::postfix([&self.within(Precedence::Postfix), "[", &index.text, "]"].concat())
    }

    /// `operator` may be a cast in C's style.
    pub fn prefixed(self, operator: &str) -> Expr {
        Expr { text: [operator, &self.within(Precedence::Postfix)].concat(), precedence: Precedence::Prefix }
    }

    /// For the languages that have `->`.
    pub fn dereference(self) -> Expr {
        Expr { precedence: Precedence::Dereference, ..self.prefixed("*") }
    }

    pub fn binary(self, operator: &str, right: Expr) -> Expr {
        use Precedence::*;
        let (precedence, left_limit, right_limit) = match operator {
            "*" | "/" | "%" => (Product, Product, Prefix),
            "+" | "-" => (Sum, Sum, Product),
            "==" | "!=" | "<" | "<=" | ">" | ">=" => (Comparison, Sum, Sum),
            "&&" => (Conjunction, Conjunction, Comparison),
            "||" if self.precedence == Disjunction => (Disjunction, Disjunction, Comparison),
            "||" => (Disjunction, Comparison, Comparison),
            _ => (Loose, Prefix, Prefix),
        };
        Expr { text: [&self.within(left_limit), " ", operator, " ", &right.within(right_limit)].concat(), precedence }
    }

    pub fn ternary(self, if_true: Expr, if_false: Expr) -> Expr {
        let [condition, if_true, if_false] = [self, if_true, if_false].map(|it| it.within(Precedence::Comparison));
        Expr::loose(format!("{condition} ? {if_true} : {if_false}"))
    }

    /// `count` elements of a vector of `length`, from `start`.
    pub fn slice(self, start: u32, count: u32, length: u32) -> Expr {
        if count == length { self } else { self.member(&"xyzw"[start as usize..(start + count) as usize]) }
    }
}

/// The shortest digits that read back as `value`, with a point or an exponent.
pub fn float_digits(value: f64, is_double: bool) -> String {
    if is_double { format!("{value:?}") } else { format!("{:?}", value as f32) }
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
    use super::Expr;

    fn sum() -> Expr {
        Expr::atom("a").binary("+", Expr::atom("b"))
    }

    #[test]
    fn parentheses_keep_the_grouping() {
        assert_eq!(sum().binary("-", sum()).text, "a + b - (a + b)");
        assert_eq!(sum().binary("<<", Expr::number("-1".into())).text, "(a + b) << -1");
        assert_eq!(Expr::number("-1".into()).prefixed("-").text, "-(-1)");
        assert_eq!(sum().dereference().member("x").text, "(a + b)->x");
    }

    #[test]
    fn comparisons_in_a_call_do_not_read_as_a_template() {
        let [less, greater] = ["<", ">"].map(|operator| Expr::atom("a").binary(operator, Expr::atom("b")));
        assert_eq!(Expr::call("f", &[less, greater]).text, "f((a < b), a > b)");
    }
}
