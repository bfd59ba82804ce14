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

/// The first byte of a no-break space, as of some letters.
const LATIN_1: u8 = 0xc2;

/// The kind of token that each byte starts, or is when alone. Unoptimised, a `match` would try its arms one by one.
static STARTS: [Kind; 256] = {
    let mut kinds = [Kind::Invalid; 256];
    let mut byte = 0;
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => Kind::Ident,
            b'0'..=b'9' => Kind::Number,
            b'"' => Kind::String,
            b'\'' => Kind::Char,
            _ => Kind::Invalid,
        };
        byte += 1;
    }
    let mut rest = Kind::ALL;
    while let [kind, others @ ..] = rest {
        if let [only] = kind.spelling().as_bytes() {
            kinds[*only as usize] = *kind;
        }
        rest = others;
    }
    kinds
};

#[inline(always)]
fn is_in_name(byte: u8) -> bool {
    matches!(STARTS[byte as usize], Kind::Ident | Kind::Number)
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
            if let Some(doc) = &mut self.doc
                && let Some(docs) = &mut self.docs
            {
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
        if self.peek(0) != b'\\' || !is_in_name(self.bytes[self.at - 1]) {
            return self.symbols.intern_bytes(&self.bytes[from..self.at]);
        }
        let mut text = self.text[from..self.at].to_owned();
        while let length @ 1.. = self.continuation() {
            if !is_in_name(self.peek(length)) {
                break;
            }
            self.at += length;
            let from = self.at;
            self.skip_name();
            text.push_str(&self.text[from..self.at]);
        }
        self.symbols.intern_bytes(text.as_bytes())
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
                b'!'..=b'.' | b'0'..=b'[' | b']'..=b'~' => break,
                b' ' => self.skip_spaces(),
                b'\t' | 0x0b | 0x0c | 0 => self.at += 1,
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
                LATIN_1 if self.peek(1) == 0xa0 => self.at += 2,
                _ => break,
            }
            flags |= Token::AFTER_SPACE;
        }
        flags
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        let (bytes, mut at) = (self.bytes, self.at + 1);
        while at < bytes.len() && bytes[at] == b' ' {
            at += 1;
        }
        self.at = at;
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
        let text = text.strip_prefix('<').unwrap_or(text);
        let mut doc = String::with_capacity(text.len() + 1);
        for line in text.split('\n') {
            let line = if is_block { line.trim_start().trim_start_matches('*') } else { line };
            doc += line.strip_prefix(' ').unwrap_or(line).trim_end();
            doc.push('\n');
        }
        doc.pop();
        if is_block {
            doc = doc.trim().to_owned();
        }
        let before = self.text[..from - 3].trim_end_matches([' ', '\t']);
        if let (true, Some(last), Some(docs)) = (before.ends_with([';', ',']), self.tokens.last_mut(), &mut self.docs) {
            last.flags |= Token::DOCUMENTED;
            docs.insert(last.span.lo, doc);
        } else if let Some(earlier) = &mut self.doc {
            earlier.push('\n');
            earlier.push_str(&doc);
        } else {
            self.doc = Some(doc);
        }
    }

    #[inline(always)]
    fn skip_name(&mut self) {
        let bytes = self.bytes;
        let mut at = self.at;
        while at < bytes.len() && is_in_name(bytes[at]) && (bytes[at] != LATIN_1 || bytes[at + 1] != 0xa0) {
            at += 1;
        }
        self.at = at;
    }

    fn token(&mut self) -> Kind {
        use Kind::*;
        let byte = self.bytes[self.at];
        let (first, second) = (STARTS[byte as usize], STARTS[self.peek(1) as usize]);
        let (kind, length) = match (first, second) {
            (Ident, String) if byte == b'R' => return self.raw_string(),
            (Ident, _) => {
                self.skip_name();
                return Ident;
            }
            (Number, _) | (Dot, Number) => return self.number(),
            (String | Char, _) => return self.quoted(byte, first),
            (Dot, Dot) if self.peek(2) == b'.' => (Ellipsis, 3),
            (Colon, Colon) => (Scope, 2),
            (Hash, Hash) => (HashHash, 2),
            (Dollar, Dollar) => (DollarDollar, 2),
            (Plus, Plus) => (PlusPlus, 2),
            (Plus, Eq) => (PlusEq, 2),
            (Minus, Minus) => (MinusMinus, 2),
            (Minus, Eq) => (MinusEq, 2),
            (Minus, Gt) => (Arrow, 2),
            (Star, Eq) => (StarEq, 2),
            (Slash, Eq) => (SlashEq, 2),
            (Percent, Eq) => (PercentEq, 2),
            (Amp, Amp) => (AmpAmp, 2),
            (Amp, Eq) => (AmpEq, 2),
            (Pipe, Pipe) => (PipePipe, 2),
            (Pipe, Eq) => (PipeEq, 2),
            (Caret, Eq) => (CaretEq, 2),
            (Bang, Eq) => (Ne, 2),
            (Lt, Lt) if self.peek(2) == b'=' => (ShlEq, 3),
            (Lt, Lt) => (Shl, 2),
            (Lt, Eq) => (Le, 2),
            (Eq, Eq) => (EqEq, 2),
            (Eq, Gt) => (FatArrow, 2),
            _ => (first, 1),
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
