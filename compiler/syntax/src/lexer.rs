//! Splits text into tokens. It reports nothing, since the text may lie in a branch that the preprocessor drops:
//! what cannot be lexed becomes an `Invalid` token, and literals are decoded by the parser.

use slang_base::{Map, Span, Symbol, Symbols};

use crate::token::{Kind, Token};
use crate::word::{Word, WordTable};

/// Documentation comments, by the offset of the token that they describe.
pub type Docs = Map<u32, String>;

/// Lexes text that starts at offset `start` of the source map. With no `start` every span is `Span::NONE`.
pub fn lex(text: &str, start: Option<u32>, docs: Option<&mut Docs>) -> Vec<Token> {
    let tokens = Vec::with_capacity(text.len() / 4 + 1);
    let words = WordTable::get();
    let symbols = Symbols::lock();
    let mut lexer = Lexer { text, bytes: text.as_bytes(), at: 0, start, tokens, symbols, docs, doc: None };
    lexer.run(words);
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    start: Option<u32>,
    tokens: Vec<Token>,
    symbols: Symbols,
    docs: Option<&'a mut Docs>,
    /// The comment for the next token.
    doc: Option<String>,
}

macro_rules! name_byte {
    () => { b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80.. };
}

impl Lexer<'_> {
    fn run(&mut self, words: &WordTable) {
        let mut flags = Token::STARTS_LINE;
        loop {
            flags |= self.skip_trivia();
            let from = self.at;
            let kind = if from < self.bytes.len() { self.token() } else { Kind::End };
            let span = match self.start {
                Some(start) => Span { lo: start + from as u32, hi: start + self.at as u32 },
                None => Span::NONE,
            };
            let mut token = Token { kind, word: Word::Plain, flags, text: None, span };
            match kind {
                Kind::Ident => {
                    let symbol = self.intern(from);
                    token.word = words.word(symbol);
                    token.text = Some(symbol);
                }
                Kind::Number | Kind::String | Kind::Char | Kind::Invalid => token.text = Some(self.intern(from)),
                Kind::Gt if matches!(self.peek(0), b'>' | b'=') => token.flags |= Token::GLUED,
                Kind::End => token.flags |= Token::STARTS_LINE,
                _ => {}
            }
            if let (Some(doc), Some(docs)) = (&mut self.doc, &mut self.docs) {
                docs.insert(span.lo, std::mem::take(doc));
                token.flags |= Token::DOCUMENTED;
                self.doc = None;
            }
            self.tokens.push(token);
            if token.is(Kind::End) {
                return;
            }
            flags = 0;
        }
    }

    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    /// Interns the token that began at `from`, along with any more of a name that follows a line continuation.
    fn intern(&mut self, from: usize) -> Symbol {
        if self.peek(0) != b'\\' || !matches!(self.bytes[self.at - 1], name_byte!()) {
            return self.symbols.intern(&self.text[from..self.at]);
        }
        let mut text = self.text[from..self.at].to_owned();
        while let length @ 1.. = self.continuation() {
            if !matches!(self.peek(length), name_byte!()) {
                break;
            }
            self.at += length;
            let from = self.at;
            self.skip_name();
            text.push_str(&self.text[from..self.at]);
        }
        self.symbols.intern(&text)
    }

    /// The length of the backslash and line ending here, or 0.
    fn continuation(&self) -> usize {
        match (self.peek(0), self.peek(1), self.peek(2)) {
            (b'\\', b'\r', b'\n') => 3,
            (b'\\', b'\r' | b'\n', _) => 2,
            _ => 0,
        }
    }

    /// Skips spaces and comments, and gives the flags that they earn the next token.
    fn skip_trivia(&mut self) -> u8 {
        let bytes = self.bytes;
        let mut flags = 0;
        while self.at < bytes.len() {
            match bytes[self.at] {
                b' ' | b'\t' | 0x0b | 0x0c | 0 => self.at += 1,
                b'\n' | b'\r' => {
                    flags |= Token::STARTS_LINE;
                    self.at += 1;
                }
                b'/' if self.peek(1) == b'/' => self.line_comment(),
                b'/' if self.peek(1) == b'*' => self.block_comment(),
                b'\\' if self.continuation() > 0 => {
                    self.at += self.continuation();
                    continue;
                }
                // A byte-order mark left by joining files, and a no-break space left by pasting from a page.
                0xef if self.peek(1) == 0xbb && self.peek(2) == 0xbf => self.at += 3,
                0xc2 if self.peek(1) == 0xa0 => self.at += 2,
                _ => break,
            }
            flags |= Token::AFTER_SPACE;
        }
        flags
    }

    fn line_comment(&mut self) {
        let (bytes, from, is_doc) = (self.bytes, self.at, self.peek(2) == b'/' && self.peek(3) != b'/');
        let mut at = from;
        while at < bytes.len() {
            match bytes[at] {
                b'\n' | b'\r' => break,
                b'\\' => {
                    self.at = at;
                    at += self.continuation().max(1);
                }
                _ => at += 1,
            }
        }
        self.at = at;
        if is_doc && self.docs.is_some() {
            self.add_doc(from + 3, self.at, false);
        }
    }

    fn block_comment(&mut self) {
        let (bytes, from) = (self.bytes, self.at);
        // The standard search for one letter is the quickest, the more so unoptimised.
        let mut slash = from + 2;
        while slash < bytes.len() && (bytes[slash] != b'/' || bytes[slash - 1] != b'*' || slash == from + 2) {
            let rest = slash + usize::from(bytes[slash] == b'/');
            slash = self.text[rest..].find('/').map_or(bytes.len(), |found| rest + found);
        }
        let end = slash - 1;
        self.at = bytes.len().min(end + 2);
        let is_closed = end + 1 < bytes.len();
        if is_closed && end > from + 3 && bytes[from + 2] == b'*' && bytes[from + 3] != b'*' && self.docs.is_some() {
            self.add_doc(from + 3, end, true);
        }
    }

    /// Files a comment under the next token; or under the last, if it ends that token's line.
    fn add_doc(&mut self, from: usize, to: usize, is_block: bool) {
        let text = &self.text[from..to];
        let mut lines: Vec<&str> = Vec::new();
        for line in text.strip_prefix('<').unwrap_or(text).split('\n') {
            let line = if is_block { line.trim_start().trim_start_matches('*') } else { line };
            lines.push(line.strip_prefix(' ').unwrap_or(line).trim_end());
        }
        let joined = lines.join("\n");
        let joined = if is_block { joined.trim() } else { &joined };
        let before = self.text[..from - 3].trim_end_matches([' ', '\t']);
        if let (true, Some(last), Some(docs)) = (before.ends_with([';', ',']), self.tokens.last_mut(), &mut self.docs) {
            last.flags |= Token::DOCUMENTED;
            docs.insert(last.span.lo, joined.to_owned());
        } else if let Some(doc) = &mut self.doc {
            doc.push('\n');
            doc.push_str(joined);
        } else {
            self.doc = Some(joined.to_owned());
        }
    }

    #[inline(always)]
    fn skip_name(&mut self) {
        let bytes = self.bytes;
        let mut at = self.at;
        while at < bytes.len() && matches!(bytes[at], name_byte!()) && (bytes[at] != 0xc2 || bytes[at + 1] != 0xa0) {
            at += 1;
        }
        self.at = at;
    }

    fn token(&mut self) -> Kind {
        use Kind::*;
        let (kind, length) = match (self.bytes[self.at], self.peek(1)) {
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => return self.number(),
            (b'R', b'"') => return self.raw_string(),
            (b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., _) => {
                self.skip_name();
                return Ident;
            }
            (b'"', _) => return self.quoted(b'"', String),
            (b'\'', _) => return self.quoted(b'\'', Char),
            (b'(', _) => (LParen, 1),
            (b')', _) => (RParen, 1),
            (b'[', _) => (LBracket, 1),
            (b']', _) => (RBracket, 1),
            (b'{', _) => (LBrace, 1),
            (b'}', _) => (RBrace, 1),
            (b';', _) => (Semicolon, 1),
            (b',', _) => (Comma, 1),
            (b'.', b'.') if self.peek(2) == b'.' => (Ellipsis, 3),
            (b'.', _) => (Dot, 1),
            (b':', b':') => (Scope, 2),
            (b':', _) => (Colon, 1),
            (b'?', _) => (Question, 1),
            (b'#', b'#') => (HashHash, 2),
            (b'#', _) => (Hash, 1),
            (b'$', b'$') => (DollarDollar, 2),
            (b'$', _) => (Dollar, 1),
            (b'@', _) => (At, 1),
            (b'+', b'+') => (PlusPlus, 2),
            (b'+', b'=') => (PlusEq, 2),
            (b'+', _) => (Plus, 1),
            (b'-', b'-') => (MinusMinus, 2),
            (b'-', b'=') => (MinusEq, 2),
            (b'-', b'>') => (Arrow, 2),
            (b'-', _) => (Minus, 1),
            (b'*', b'=') => (StarEq, 2),
            (b'*', _) => (Star, 1),
            (b'/', b'=') => (SlashEq, 2),
            (b'/', _) => (Slash, 1),
            (b'%', b'=') => (PercentEq, 2),
            (b'%', _) => (Percent, 1),
            (b'&', b'&') => (AmpAmp, 2),
            (b'&', b'=') => (AmpEq, 2),
            (b'&', _) => (Amp, 1),
            (b'|', b'|') => (PipePipe, 2),
            (b'|', b'=') => (PipeEq, 2),
            (b'|', _) => (Pipe, 1),
            (b'^', b'=') => (CaretEq, 2),
            (b'^', _) => (Caret, 1),
            (b'~', _) => (Tilde, 1),
            (b'!', b'=') => (Ne, 2),
            (b'!', _) => (Bang, 1),
            (b'<', b'<') if self.peek(2) == b'=' => (ShlEq, 3),
            (b'<', b'<') => (Shl, 2),
            (b'<', b'=') => (Le, 2),
            (b'<', _) => (Lt, 1),
            (b'>', _) => (Gt, 1),
            (b'=', b'=') => (EqEq, 2),
            (b'=', b'>') => (FatArrow, 2),
            (b'=', _) => (Eq, 1),
            _ => (Invalid, 1),
        };
        self.at += length;
        kind
    }

    fn number(&mut self) -> Kind {
        let is_hex = self.peek(0) == b'0' && self.peek(1) | 0x20 == b'x';
        let exponent = if is_hex { b'p' } else { b'e' };
        let mut may_have_point = true;
        loop {
            match (self.peek(0), self.peek(1)) {
                (letter, b'+' | b'-') if letter | 0x20 == exponent => {
                    may_have_point = false;
                    self.at += 2;
                }
                (b'0'..=b'9' | b'_', _) => self.at += 1,
                (letter @ (b'a'..=b'z' | b'A'..=b'Z'), _) => {
                    may_have_point &= is_hex && matches!(letter | 0x20, b'a'..=b'f' | b'x');
                    self.at += 1;
                }
                // `1.xxx` and `1.rrr` swizzle an integer.
                (b'.', next) if may_have_point && next != b'x' && next != b'r' => {
                    may_have_point = false;
                    self.at += 1;
                }
                (b'#', b'I') if self.peek(2) == b'N' && self.peek(3) == b'F' => self.at += 4,
                _ => return Kind::Number,
            }
        }
    }

    fn quoted(&mut self, quote: u8, kind: Kind) -> Kind {
        self.at += 1;
        while self.at < self.bytes.len() {
            match self.bytes[self.at] {
                b'\n' | b'\r' => break,
                b'\\' => self.at = self.bytes.len().min(self.at + self.continuation().max(2)),
                byte => {
                    self.at += 1;
                    if byte == quote {
                        return kind;
                    }
                }
            }
        }
        Kind::Invalid
    }

    /// `R"delimiter(text)delimiter"`
    fn raw_string(&mut self) -> Kind {
        let rest = &self.text[self.at + 2..];
        let end =
            rest.split_once('(').filter(|(delimiter, _)| !delimiter.contains(['"', '\n'])).map(|(delimiter, _)| {
                let closer = format!("){delimiter}\"");
                rest.find(&closer).map(|at| at + closer.len())
            });
        let (kind, length) = match end {
            Some(Some(end)) => (Kind::String, 2 + end),
            Some(None) => (Kind::Invalid, 2 + rest.len()),
            None => (Kind::Ident, 1),
        };
        self.at += length;
        kind
    }
}
