//! A recursive-descent parser that recovers, so that one run reports every independent error.
//!
//! After an error nothing more is reported until the parser has found its feet at a statement or declaration.

mod asm;
mod decl;
mod expr;
mod generics;
mod habits;
mod library;
mod modifier;
mod stmt;
mod types;

use std::cell::RefCell;
use std::rc::Rc;

pub use library::{library_items, parse_library, parse_library_at};
use slang_base::lists::*;
use slang_base::{Code, Damage, Diagnostics, Set, Span, Symbol, limits};

use crate::ast::{Body, Expr, LanguageVersion, Name, SourceFile, Stmt};
use crate::lexer::{Docs, lex};
use crate::token::{Kind, Token, TokenBuffer};
use crate::word::Word;
use crate::{codes, preprocess};

pub fn file(input: preprocess::Output, default_version: LanguageVersion, diagnostics: &mut Diagnostics) -> SourceFile {
    let buffer = share(input.tokens, input.language_version.unwrap_or(default_version));
    let mut parser = Parser::new(&buffer, diagnostics);
    parser.docs = Some(input.docs);
    let decls = parser.file_decls();
    SourceFile {
        file: input.file,
        decls,
        language_version: input.language_version,
        has_glsl_version: input.has_glsl_version,
        generic_names: parser.generic_names,
    }
}

/// What the parser must ask about the names around a body. Parameters and local variables hide them.
pub trait Surroundings {
    /// Whether a generic of this name is declared anywhere, as `a<b>(c)` needs.
    fn has_generic(&self, name: Symbol) -> bool;
    /// Whether `first.rest` is a type, as `(a)-b` needs.
    fn is_type(&mut self, first: Symbol, rest: &[Symbol]) -> bool;
}

/// Parses a body into a `Block`.
pub fn parse_body(
    body: &Body,
    params: &[Symbol],
    surroundings: &mut dyn Surroundings,
    diagnostics: &mut Diagnostics,
) -> Stmt {
    let mut parser = Parser::new(&body.buffer, diagnostics);
    (parser.at, parser.end) = (body.start, body.end);
    parser.surroundings = Some(surroundings);
    parser.locals = params.to_vec();
    parser.block()
}

/// Parses a type or a generic argument given outside any file, as on the command line.
pub fn parse_type(text: &str, diagnostics: &mut Diagnostics) -> Expr {
    let buffer = share(lex(text, None, None), LanguageVersion::Legacy);
    let mut parser = Parser::new(&buffer, diagnostics);
    let ty = parser.generic_argument();
    if !parser.at_end() {
        parser.expected(&format!("the end of `{text}`"));
    }
    ty
}

fn share(tokens: Vec<Token>, version: LanguageVersion) -> Rc<TokenBuffer> {
    Rc::new(TokenBuffer { tokens, version, local_generics: RefCell::default() })
}

struct Parser<'a> {
    buffer: &'a Rc<TokenBuffer>,
    tokens: &'a [Token],
    /// Never beyond `end`.
    at: usize,
    end: usize,
    diagnostics: &'a mut Diagnostics,
    docs: Option<Docs>,
    /// Present within a body.
    surroundings: Option<&'a mut dyn Surroundings>,
    /// The parameters and local variables in scope.
    locals: Vec<Symbol>,
    generic_names: Vec<Symbol>,
    /// The types declared so far in the file or the body.
    type_names: Set<Symbol>,
    /// Set by an error.
    lost: bool,
    /// Set while trying `<` as the start of generic arguments, when errors only set `lost`.
    speculating: bool,
    /// The `<` tokens that were tried in vain, so that none is tried twice.
    not_generic: Set<usize>,
    /// Whether a `>` here would close generic arguments.
    in_angles: bool,
    /// Whether the declarations being parsed are the members of a struct.
    in_struct: bool,
    depth: u32,
    /// The longest chain that has been parsed at this depth, with the chains within it.
    chain: u32,
    gave_up: bool,
}

impl<'a> Parser<'a> {
    fn new(buffer: &'a Rc<TokenBuffer>, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            buffer,
            tokens: &buffer.tokens,
            at: 0,
            end: buffer.tokens.len() - 1,
            diagnostics,
            docs: None,
            surroundings: None,
            locals: Vec::new(),
            generic_names: Vec::new(),
            type_names: Set::default(),
            lost: false,
            speculating: false,
            not_generic: Set::default(),
            in_angles: false,
            in_struct: false,
            depth: 0,
            chain: 0,
            gave_up: false,
        }
    }

    /// The token at `index`, or `End` if that is past what is being parsed.
    #[inline(always)]
    fn token_at(&self, index: usize) -> &'a Token {
        &self.tokens[if index < self.end { index } else { self.tokens.len() - 1 }]
    }

    #[inline(always)]
    fn token(&self) -> &'a Token {
        self.token_at(self.at)
    }

    #[inline(always)]
    fn peek(&self, ahead: usize) -> &'a Token {
        self.token_at(self.at + ahead)
    }

    #[inline(always)]
    fn is(&self, kind: Kind) -> bool {
        self.token().is(kind)
    }

    #[inline(always)]
    fn at_end(&self) -> bool {
        self.at >= self.end
    }

    #[inline(always)]
    fn bump(&mut self) -> &'a Token {
        let token = self.token();
        if self.at < self.end {
            self.at += 1;
        }
        token
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.is(kind);
        if found {
            self.at += 1;
        }
        found
    }

    fn eat_word(&mut self, word: Word) -> bool {
        let found = self.token().is_word(word);
        if found {
            self.at += 1;
        }
        found
    }

    /// For the words too rare to have a [`Word`].
    fn eat_text(&mut self, text: &str) -> bool {
        let found = self.token().spelling() == text;
        if found {
            self.at += 1;
        }
        found
    }

    fn expect(&mut self, kind: Kind) -> bool {
        let found = self.is(kind);
        if found {
            self.at += 1;
        } else {
            let known = self.diagnostics.len();
            self.expected(&format!("`{}`", kind.spelling()));
            if matches!(kind, Kind::Semicolon) {
                self.suggest_semicolon(known);
            }
        }
        found
    }

    /// Where a line or a block ends with no `;`, adds to the error at this index that one belongs there.
    fn suggest_semicolon(&mut self, index: usize) {
        let (next, last) = (self.token(), self.tokens[self.at.saturating_sub(1)].span);
        let Some(error) = self.diagnostics.get_mut(index).filter(|error| error.code == codes::UNEXPECTED_TOKEN) else {
            return;
        };
        if !last.is_none() && (next.has(Token::STARTS_LINE) || next.is(Kind::RBrace)) {
            let end = Span { lo: last.hi, hi: last.hi };
            error.notes.push((end, "the `;` belongs here".into()));
            error.fix = Some(Box::new((end, ";".into())));
        }
    }

    fn name(&mut self) -> Name {
        let token = self.token();
        if token.is(Kind::Ident) {
            self.at += 1;
            return Name { symbol: token.symbol(), span: token.span };
        }
        self.expected("a name");
        Name { symbol: Symbol::new(crate::ast::MISSING_NAME), span: token.span }
    }

    fn expected(&mut self, what: &str) {
        let token = self.token();
        let (code, message) = match (token.kind, token.spelling().as_bytes()) {
            (Kind::Invalid, [b'"' | b'\'' | b'R', ..]) => {
                (codes::UNTERMINATED_LITERAL, "this literal is not closed".into())
            }
            (Kind::Invalid, _) => (codes::ILLEGAL_CHARACTER, format!("illegal character {:?}", token.spelling())),
            _ => (codes::UNEXPECTED_TOKEN, format!("expected {what}, found {}", token.describe())),
        };
        let known = self.diagnostics.len();
        self.error(code, token.span, message);
        if self.diagnostics.len() > known {
            let advice = self.advice();
            self.diagnostics.get_mut(known).into_iter().for_each(|error| error.help = advice.map(Into::into));
        }
        self.lost = true;
    }

    /// Reports an error that leaves the parser knowing where it is.
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        if self.speculating {
            self.lost = true;
        } else if !self.lost && !self.gave_up {
            self.diagnostics.error(code, span, message);
        }
    }

    /// Goes one level deeper, and gives what `ascend` needs. Past the limit the rest of the input is dropped.
    #[inline(always)]
    fn descend(&mut self) -> u32 {
        self.depth += 1;
        if self.depth > limits::NESTING_DEPTH {
            self.give_up(format!("this is nested deeper than the limit of {}", limits::NESTING_DEPTH));
        }
        let outer_chain = self.chain;
        self.chain = 0;
        outer_chain
    }

    #[inline(always)]
    fn ascend(&mut self, outer_chain: u32) {
        self.depth -= 1;
        if outer_chain > self.chain {
            self.chain = outer_chain;
        }
    }

    /// Counts one more link of a chain such as `a + b + c` or `a.b.c`, which deepens the tree but not the parser.
    #[inline(always)]
    fn lengthen(&mut self) {
        self.chain += 1;
        if self.chain > limits::OPERATOR_CHAIN {
            self.give_up(format!("this has more operators than the limit of {}", limits::OPERATOR_CHAIN));
        }
    }

    fn give_up(&mut self, limit: String) {
        if !std::mem::replace(&mut self.gave_up, true) {
            self.diagnostics.error(codes::LIMIT_EXCEEDED, self.token().span, limit);
        }
        self.at = self.end;
    }

    /// After an error in the statement or declaration that began at `start`, skips to where the next may begin.
    fn recover(&mut self, start: usize) {
        let ended = |parser: &Self| matches!(parser.tokens[parser.at - 1].kind, Kind::Semicolon | Kind::RBrace);
        // A name that starts a line most likely follows a forgotten `;`.
        let at_line = self.is(Kind::Ident) && self.token().has(Token::STARTS_LINE);
        if self.at == start || !(ended(self) || at_line) {
            while !self.at_end() && (self.at == start || !self.is(Kind::RBrace)) {
                self.at =
                    if self.is(Kind::LBrace) { self.after_group(self.at).unwrap_or(self.end) } else { self.at + 1 };
                if ended(self) {
                    break;
                }
            }
        }
        self.lost = self.at_end();
        let skipped = &self.tokens[start..self.at];
        if let (Some(first), Some(last)) = (skipped.first(), skipped.last()) {
            let names = skipped.iter().filter(|token| token.is(Kind::Ident)).mapped(Token::symbol);
            // What is missing at the end is reported there.
            let end = if self.at_end() { Span { lo: 0, hi: self.token().span.hi + 1 } } else { last.span };
            self.diagnostics.damage.push(Damage { span: first.span.to(end), names });
        }
    }

    /// The index past the bracket that closes the one at `open`.
    fn after_group(&self, open: usize) -> Option<usize> {
        let tokens = self.tokens;
        let opener = tokens[open].kind as u8;
        let closer = match tokens[open].kind {
            Kind::LParen => Kind::RParen,
            Kind::LBracket => Kind::RBracket,
            _ => Kind::RBrace,
        } as u8;
        let (mut at, mut depth) = (open, 0);
        while at < self.end {
            let kind = tokens[at].kind as u8;
            at += 1;
            if kind == opener {
                depth += 1;
            } else if kind == closer {
                depth -= 1;
                if depth == 0 {
                    return Some(at);
                }
            }
        }
        None
    }

    /// Items separated by commas, up to and including `close`. A comma may follow the last.
    fn list<T>(&mut self, close: Kind, item: fn(&mut Self) -> T) -> Vec<T> {
        let outer = self.in_angles;
        self.in_angles = false;
        let mut items = Vec::new();
        while !self.is(close) && !self.lost {
            items.push(item(self));
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.in_angles = outer;
        self.expect(close);
        items
    }
}
