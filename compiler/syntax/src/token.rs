//! Tokens, and the unparsed runs of them that stand for function bodies.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use slang_base::{Span, Symbol};

use crate::ast::{BinaryOp, LanguageVersion};
use crate::word::Word;

macro_rules! kinds {
    ($($kind:ident $spelling:literal)*) => {
        /// There is no `>>`, `>=` or `>>=`, since their `>` may close a generic: see [`Token::GLUED`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$kind => $spelling),* }
            }
        }
    };
}

kinds! {
    Ident "a name" Number "a number" String "a string" Char "a character"
    Invalid "a stray character" End "the end of the file"
    LParen "(" RParen ")" LBracket "[" RBracket "]" LBrace "{" RBrace "}"
    Semicolon ";" Comma "," Dot "." Ellipsis "..." Colon ":" Scope "::" Question "?" Arrow "->" FatArrow "=>"
    Hash "#" HashHash "##" Dollar "$" DollarDollar "$$" At "@"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    PlusPlus "++" MinusMinus "--" AmpAmp "&&" PipePipe "||" Shl "<<" Lt "<" Le "<=" Gt ">" EqEq "==" Ne "!="
    Eq "=" PlusEq "+=" MinusEq "-=" StarEq "*=" SlashEq "/=" PercentEq "%="
    AmpEq "&=" PipeEq "|=" CaretEq "^=" ShlEq "<<="
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Slang reserves few words, so a keyword is an `Ident` too.
    pub word: Word,
    pub flags: u8,
    /// Absent for punctuation.
    pub text: Option<Symbol>,
    pub span: Span,
}

impl Token {
    pub const STARTS_LINE: u8 = 1;
    pub const AFTER_SPACE: u8 = 2;
    /// A `>` with `>` or `=` directly after it.
    pub const GLUED: u8 = 4;
    /// Met within the expansion of the macro it names, and so never expanded.
    pub const NO_EXPAND: u8 = 8;
    /// A documentation comment is filed under this token's offset.
    pub const DOCUMENTED: u8 = 16;

    pub fn new(kind: Kind, text: Option<Symbol>, span: Span) -> Self {
        Self { kind, word: Word::Plain, flags: 0, text, span }
    }

    #[inline(always)]
    pub fn is(&self, kind: Kind) -> bool {
        self.kind as u8 == kind as u8
    }

    #[inline(always)]
    pub fn is_word(&self, word: Word) -> bool {
        self.word as u8 == word as u8
    }

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn spelling(&self) -> &'static str {
        self.text.map_or_else(|| self.kind.spelling(), Symbol::as_str)
    }

    #[inline(always)]
    pub fn symbol(&self) -> Symbol {
        match self.text {
            Some(symbol) => symbol,
            None => Symbol::new(self.kind.spelling()),
        }
    }

    /// How a message names the token.
    pub fn describe(&self) -> String {
        if self.is(Kind::End) { self.spelling().into() } else { format!("`{}`", self.spelling()) }
    }
}

/// An infix operator, which may be spelled by several tokens.
#[derive(Clone, Copy)]
pub struct Infix {
    /// Absent for plain assignment.
    pub op: Option<BinaryOp>,
    /// Higher binds tighter.
    pub precedence: u8,
    pub tokens: usize,
}

impl Infix {
    pub const ASSIGNMENT: u8 = 1;
    pub const SELECT: u8 = 2;
    pub const RELATION: u8 = 9;

    /// The operator that starts at `tokens[at]`. The tokens must end with `End`.
    pub fn at(tokens: &[Token], at: usize) -> Option<Self> {
        use BinaryOp::*;
        let (op, precedence, tokens) = match tokens[at].kind {
            Kind::Eq => return Some(Self { op: None, precedence: Self::ASSIGNMENT, tokens: 1 }),
            Kind::PlusEq => (Add, Self::ASSIGNMENT, 1),
            Kind::MinusEq => (Sub, Self::ASSIGNMENT, 1),
            Kind::StarEq => (Mul, Self::ASSIGNMENT, 1),
            Kind::SlashEq => (Div, Self::ASSIGNMENT, 1),
            Kind::PercentEq => (Rem, Self::ASSIGNMENT, 1),
            Kind::AmpEq => (BitAnd, Self::ASSIGNMENT, 1),
            Kind::PipeEq => (BitOr, Self::ASSIGNMENT, 1),
            Kind::CaretEq => (BitXor, Self::ASSIGNMENT, 1),
            Kind::ShlEq => (Shl, Self::ASSIGNMENT, 1),
            Kind::PipePipe => (Or, 3, 1),
            Kind::AmpAmp => (And, 4, 1),
            Kind::Pipe => (BitOr, 5, 1),
            Kind::Caret => (BitXor, 6, 1),
            Kind::Amp => (BitAnd, 7, 1),
            Kind::EqEq => (Eq, 8, 1),
            Kind::Ne => (Ne, 8, 1),
            Kind::Lt => (Lt, Self::RELATION, 1),
            Kind::Le => (Le, Self::RELATION, 1),
            Kind::Gt if !tokens[at].has(Token::GLUED) => (Gt, Self::RELATION, 1),
            Kind::Gt if !tokens[at + 1].is(Kind::Gt) => (Ge, Self::RELATION, 2),
            Kind::Gt if tokens[at + 1].has(Token::GLUED) && tokens[at + 2].is(Kind::Eq) => (Shr, Self::ASSIGNMENT, 3),
            Kind::Gt => (Shr, 10, 2),
            Kind::Shl => (Shl, 10, 1),
            Kind::Plus => (Add, 11, 1),
            Kind::Minus => (Sub, 11, 1),
            Kind::Star => (Mul, 12, 1),
            Kind::Slash => (Div, 12, 1),
            Kind::Percent => (Rem, 12, 1),
            _ => return None,
        };
        Some(Self { op: Some(op), precedence, tokens })
    }
}

/// The tokens of a whole file, shared by its bodies. The last is `End`.
pub struct TokenBuffer {
    pub tokens: Vec<Token>,
    pub version: LanguageVersion,
    /// Generics declared within bodies, which the caller of `parse_body` cannot know.
    pub local_generics: RefCell<Vec<Symbol>>,
}

/// A function body that has not been parsed yet.
#[derive(Clone)]
pub struct Body {
    /// The opening brace.
    pub span: Span,
    pub(crate) buffer: Rc<TokenBuffer>,
    pub(crate) start: usize,
    /// Just past the closing brace, or the end of the file if there is none.
    pub(crate) end: usize,
}

impl Body {
    /// From the opening brace to the closing one.
    pub fn whole(&self) -> Span {
        self.span.to(self.buffer.tokens[self.end - 1].span)
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Body({} tokens)", self.end - self.start)
    }
}
