//! Defines and expands macros, by C's rules.

use std::cell::Cell;
use std::rc::Rc;

use slang_base::lists::*;
use slang_base::{Diagnostic, MacroDefinition, MacroUse, Map, Span, Symbol, limits};

use super::Preprocessor;
use crate::lexer::lex;
use crate::token::{Kind, Token};
use crate::{codes, literal};

const PREDEFINED: [(&str, &str); 5] = [
    ("__SLANG__", "1"),
    ("__SLANG_COMPILER__", "1"),
    ("__SLANG_FOR_CARGO__", "1"),
    ("__HLSL__", "0"),
    ("__HLSL_VERSION", "2018"),
];

struct Macro {
    form: Form,
    body: Rc<[Token]>,
    span: Span,
    /// Its place among the definitions of the trail.
    index: usize,
    /// Set while its expansion is being read, when its own name is left alone.
    busy: Cell<bool>,
}

#[derive(PartialEq)]
enum Form {
    Object {
        pastes: bool,
    },
    /// If `variadic`, the last parameter takes all remaining arguments.
    Function {
        params: Vec<Symbol>,
        variadic: bool,
    },
    Line,
    File,
}

const FILTER_SIZE: usize = 2048;

#[derive(Clone)]
pub(super) struct Table {
    by_name: Map<Symbol, Rc<Macro>>,
    /// By hash: rules out most names without a lookup.
    filter: [bool; FILTER_SIZE],
}

impl Default for Table {
    fn default() -> Self {
        Self { by_name: Map::default(), filter: [false; FILTER_SIZE] }
    }
}

impl Table {
    #[inline(always)]
    pub fn may_hold(&self, name: Symbol) -> bool {
        self.filter[name.hash_code() as usize % FILTER_SIZE]
    }

    pub fn contains(&self, name: Symbol) -> bool {
        self.by_name.contains_key(&name)
    }

    pub fn remove(&mut self, name: Symbol) {
        self.by_name.remove(&name);
    }
}

pub(super) struct Expansion {
    tokens: Rc<[Token]>,
    at: usize,
    /// Absent for an argument or a directive's operand, beyond whose end nothing may be read.
    of: Option<Rc<Macro>>,
}

fn lex_fragment(text: &str, span: Span) -> Vec<Token> {
    let mut tokens = lex(text, None, None);
    tokens.pop();
    for token in &mut tokens {
        token.span = span;
        token.flags &= !Token::STARTS_LINE;
    }
    tokens
}

impl Preprocessor<'_> {
    fn add_macro(&mut self, name: Symbol, form: Form, body: &[Token], span: Span) {
        let known = &mut self.sources.trail.macros;
        let index = known.len();
        known.push(MacroDefinition {
            name,
            name_span: span,
            whole: span.to(body.last().map_or(span, |last| last.span)),
        });
        self.macros.filter[name.hash_code() as usize % FILTER_SIZE] = true;
        self.macros
            .by_name
            .insert(name, Rc::new(Macro { form, body: body.into(), span, index, busy: Cell::new(false) }));
    }

    pub(super) fn predefine(&mut self) {
        self.add_macro(Symbol::new("__LINE__"), Form::Line, &[], Span::NONE);
        self.add_macro(Symbol::new("__FILE__"), Form::File, &[], Span::NONE);
        for (name, number) in PREDEFINED {
            let mut number = Token::new(Kind::Number, Some(Symbol::new(number)), Span::NONE);
            number.flags |= Token::AFTER_SPACE;
            self.add_macro(Symbol::new(name), Form::Object { pastes: false }, &[number], Span::NONE);
        }
        for (name, text) in &self.options.defines {
            self.macros.remove(Symbol::new(name));
            self.define(&lex_fragment(&[name, " ", text].concat(), Span::NONE), Span::NONE);
        }
    }

    /// Obeys `#define`, given the rest of its line.
    pub(super) fn define(&mut self, line: &[Token], directive: Span) {
        let Some(name) = self.expect_name(line, directive, "define") else { return };
        let (form, body) = match &line[1..] {
            [open, rest @ ..] if open.is(Kind::LParen) && !open.has(Token::AFTER_SPACE) => {
                let Some(parsed) = self.macro_parameters(rest, open.span) else { return };
                parsed
            }
            body => (Form::Object { pastes: body.iter().any(|token| token.is(Kind::HashHash)) }, body),
        };
        if let Some(paste) = [body.first(), body.last()].into_iter().flatten().find(|end| end.is(Kind::HashHash)) {
            return self.diagnostics.error(codes::MISPLACED_PASTE, paste.span, "`##` needs a token on each side");
        }
        if let Form::Function { params, .. } = &form
            && let Some(stray) = body
                .windows(2)
                .find(|pair| pair[0].is(Kind::Hash) && !(pair[1].is(Kind::Ident) && params.contains(&pair[1].symbol())))
        {
            return self.diagnostics.error(
                codes::STRAY_HASH,
                stray[0].span,
                "`#` must be followed by one of the macro's parameters",
            );
        }
        let same_body = |old: &Macro| old.body.iter().map(Token::spelling).eq(body.iter().map(Token::spelling));
        if let Some(old) = self.macros.by_name.get(&name).filter(|old| old.form != form || !same_body(old)) {
            let warning = Diagnostic::warning(codes::MACRO_REDEFINED, line[0].span, format!("`{name}` is redefined"));
            self.diagnostics.push(warning.with_note(old.span, "it was already defined"));
        }
        self.add_macro(name, form, body, line[0].span);
    }

    /// Reads up to the `)`, and gives the body that follows.
    fn macro_parameters<'t>(&mut self, mut rest: &'t [Token], open: Span) -> Option<(Form, &'t [Token])> {
        let (mut params, mut variadic) = (Vec::new(), false);
        loop {
            match rest {
                [close, body @ ..] if close.is(Kind::RParen) => {
                    return Some((Form::Function { params, variadic }, body));
                }
                [dots, tail @ ..] if dots.is(Kind::Ellipsis) && !variadic => {
                    params.push(Symbol::new("__VA_ARGS__"));
                    (variadic, rest) = (true, tail);
                }
                [name, tail @ ..] if name.is(Kind::Ident) && !variadic => {
                    if params.contains(&name.symbol()) {
                        let message = format!("the macro already has a parameter {}", name.describe());
                        self.diagnostics.error(codes::DUPLICATE_MACRO_PARAMETER, name.span, message);
                    }
                    params.push(name.symbol());
                    variadic = tail.first().is_some_and(|next| next.is(Kind::Ellipsis));
                    if let Some(next) = tail.first().filter(|next| next.is(Kind::Ident)) {
                        self.diagnostics.error(codes::EXPECTED_IN_MACRO_PARAMETERS, next.span, "expected `,` or `)`");
                    }
                    let skip = variadic || tail.first().is_some_and(|next| next.is(Kind::Comma));
                    rest = &tail[usize::from(skip)..];
                }
                _ => {
                    let span = rest.first().map_or(open, |token| token.span);
                    self.diagnostics.error(codes::EXPECTED_IN_MACRO_PARAMETERS, span, "expected a parameter or `)`");
                    return None;
                }
            }
        }
    }

    /// Drops the expansions that have been read to their end, and gives the one to read next.
    fn current_expansion(&mut self) -> Option<&mut Expansion> {
        while let [.., Expansion { tokens, at, of: Some(finished) }] = self.expansions.as_slice() {
            if *at < tokens.len() {
                break;
            }
            finished.busy.set(false);
            self.expansions.pop();
        }
        self.expansions.last_mut()
    }

    pub(super) fn next_from_expansion(&mut self) -> Option<Token> {
        let position = self.position;
        let expansion = self.current_expansion()?;
        let tokens = &*expansion.tokens;
        if expansion.at == tokens.len() {
            return Some(Token::new(Kind::End, None, position));
        }
        expansion.at += 1;
        Some(tokens[expansion.at - 1])
    }

    fn at_open_parenthesis(&mut self) -> bool {
        if let Some(expansion) = self.current_expansion() {
            return expansion.tokens.get(expansion.at).is_some_and(|token| token.is(Kind::LParen));
        }
        let file = self.file();
        file.tokens[file.at].is(Kind::LParen)
    }

    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let mut token = self.next_raw();
            let Token { kind: Kind::Ident, text: Some(name), .. } = token else { return token };
            if !self.macros.may_hold(name) || token.has(Token::NO_EXPAND) {
                return token;
            }
            let Some(found) = self.macros.by_name.get(&name).cloned() else { return token };
            if found.busy.get() {
                token.flags |= Token::NO_EXPAND;
                return token;
            }
            let tokens = match &found.form {
                Form::Line | Form::File => return self.describe_position(&found.form, token.span),
                Form::Object { pastes: false } => Rc::clone(&found.body),
                Form::Object { pastes: true } => self.substitute(&found.body, &[], &[]),
                Form::Function { .. } if !self.at_open_parenthesis() => return token,
                Form::Function { params, variadic } => match self.arguments(token, params.len(), *variadic) {
                    Some(arguments) => self.substitute(&found.body, params, &arguments),
                    None => continue,
                },
            };
            let used = MacroUse { definition: found.index, span: token.span, position: self.position.lo };
            self.sources.trail.macro_uses.push(used);
            self.count_tokens(tokens.len() + 1);
            found.busy.set(true);
            self.expansions.push(Expansion { tokens, at: 0, of: Some(found) });
        }
    }

    fn describe_position(&self, form: &Form, span: Span) -> Token {
        let (line, file) = self.sources.locate(self.position).map_or((0, ""), |place| (place.line, place.name));
        let (kind, text) =
            if *form == Form::Line { (Kind::Number, line.to_string()) } else { (Kind::String, literal::quote(file)) };
        Token::new(kind, Some(Symbol::new(&text)), span)
    }

    /// Reads `(a, b)` after the name of a macro.
    fn arguments(&mut self, name: Token, wanted: usize, variadic: bool) -> Option<Vec<Vec<Token>>> {
        let open = self.next_raw();
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.next_raw();
            match token.kind {
                Kind::End if self.gave_up => return None,
                Kind::End => {
                    let message = format!("the arguments of {} have no closing `)`", name.describe());
                    self.diagnostics.error(codes::UNCLOSED_MACRO_ARGUMENTS, open.span, message);
                    return None;
                }
                Kind::RParen if depth == 0 => break,
                Kind::Comma if depth == 0 && !(variadic && arguments.len() + 1 == wanted) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                Kind::LParen => depth += 1,
                Kind::RParen => depth -= 1,
                _ => {}
            }
            current.push(token);
        }
        if wanted > 0 || !current.is_empty() || !arguments.is_empty() {
            arguments.push(current);
        }
        if variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let message = format!("{} takes {wanted} arguments, but is given {}", name.describe(), arguments.len());
            self.diagnostics.error(codes::WRONG_MACRO_ARGUMENT_COUNT, open.span, message);
            return None;
        }
        Some(arguments)
    }

    /// Runs `read` with `tokens` standing for the whole of the input.
    pub(super) fn reading<T>(&mut self, tokens: &[Token], read: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.count_tokens(tokens.len());
        if self.depth > limits::MACRO_DEPTH {
            self.give_up(format!("macros are nested deeper than the limit of {}", limits::MACRO_DEPTH));
        }
        let outer = self.expansions.len();
        self.expansions.push(Expansion { tokens: tokens.into(), at: 0, of: None });
        let result = read(self);
        self.abandon_expansions(outer);
        self.depth -= 1;
        result
    }

    /// Leaves the `kept` outermost.
    pub(super) fn abandon_expansions(&mut self, kept: usize) {
        for unfinished in self.expansions.drain(kept..).filter_map(|expansion| expansion.of) {
            unfinished.busy.set(false);
        }
    }

    pub(super) fn expand_all(&mut self, tokens: &[Token]) -> Vec<Token> {
        self.reading(tokens, |this| {
            std::iter::from_fn(|| Some(this.next_expanded()).filter(|token| !token.is(Kind::End))).into_vec()
        })
    }

    fn substitute(&mut self, body: &[Token], params: &[Symbol], arguments: &[Vec<Token>]) -> Rc<[Token]> {
        let parameter = |at: usize| body.get(at).and_then(|token| params.iter().position(|&p| Some(p) == token.text));
        let is_paste = |at: usize| body.get(at).is_some_and(|token| token.is(Kind::HashHash));
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut output: Vec<Token> = Vec::with_capacity(body.len());
        // Where the left operand of a `##` would start. It is empty if it was an empty argument.
        let (mut at, mut left_start) = (0, 0);
        while at < body.len() && !self.gave_up {
            let pasting = is_paste(at);
            at += usize::from(pasting);
            let (token, start) = (body[at], output.len());
            if token.is(Kind::Hash) && !params.is_empty() {
                match parameter(at + 1) {
                    Some(index) => output.push(stringize(&arguments[index], token.span)),
                    None => self.diagnostics.error(codes::STRAY_HASH, token.span, "`#` needs a parameter"),
                }
                at += 1;
            } else if let Some(index) = parameter(at) {
                let tokens = if pasting || is_paste(at + 1) {
                    &arguments[index]
                } else {
                    &*expanded[index].get_or_insert_with(|| self.expand_all(&arguments[index]))
                };
                self.count_tokens(tokens.len());
                output.extend_from_slice(tokens);
                if let Some(first) = output.get_mut(start) {
                    first.flags = first.flags & (Token::GLUED | Token::NO_EXPAND) | token.flags & Token::AFTER_SPACE;
                }
            } else {
                output.push(token);
            }
            at += 1;
            if !pasting {
                left_start = start;
            } else if left_start < start && start < output.len() {
                let (left, right) = (output[start - 1], output[start]);
                let text = format!("{}{}", left.spelling(), right.spelling());
                self.count_tokens(text.len());
                let mut pasted = lex_fragment(&text, left.span);
                pasted.iter_mut().take(1).for_each(|first| first.flags |= left.flags & Token::AFTER_SPACE);
                output.splice(start - 1..=start, pasted);
            }
        }
        output.into()
    }
}

fn stringize(tokens: &[Token], span: Span) -> Token {
    let mut text = String::new();
    for token in tokens {
        if !text.is_empty() && token.has(Token::AFTER_SPACE) {
            text.push(' ');
        }
        text.push_str(token.spelling());
    }
    Token::new(Kind::String, Some(Symbol::new(&literal::quote(&text))), span)
}
