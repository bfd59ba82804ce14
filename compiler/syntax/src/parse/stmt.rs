//! Statements.

use std::rc::Rc;

use super::Parser;
use crate::ast::{Attribute, CaseLabel, DeclKind, Expr, ExprKind, Name, NamedCase, Stmt, StmtKind, SwitchCase};
use crate::codes;
use crate::token::Kind;
use crate::word::Word;
use slang_base::lists::*;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Stmt {
        let span = self.token().span;
        let mut kind = StmtKind::Error;
        if self.expect(Kind::LBrace) {
            let outer = self.locals.len();
            let stmts = self.statements(false);
            self.locals.truncate(outer);
            kind = StmtKind::Block { stmts, end: self.token().span };
            self.expect(Kind::RBrace);
        }
        Stmt { kind, span, attributes: Vec::new() }
    }

    /// The statements up to a `}`, or in a switch up to the next label.
    fn statements(&mut self, in_switch: bool) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        while !(self.is(Kind::RBrace) || self.at_end() || (in_switch && self.at_case_label())) {
            if in_switch && matches!(self.peek(1).word, Word::Case | Word::Default) {
                self.skip_idle_modifiers();
                if self.at_case_label() {
                    break;
                }
            }
            let start = self.at;
            stmts.push(self.statement());
            if self.lost {
                if self.speculating {
                    break;
                }
                self.recover(start);
            }
        }
        stmts
    }

    fn statement(&mut self) -> Stmt {
        let outer_chain = self.descend();
        let (start, mut attributes) = (self.at, Vec::new());
        while self.is(Kind::LBracket) && !self.lost {
            self.attribute_group(&mut attributes);
        }
        self.skip_idle_modifiers();
        let span = self.token().span;
        let kind = if self.at_local_decl() { self.local_decl(start, &mut attributes) } else { self.statement_kind() };
        self.ascend(outer_chain);
        Stmt { kind, span, attributes }
    }

    /// slangc passes over the modifiers of a statement that declares nothing, as in `precise sum += x;`.
    fn skip_idle_modifiers(&mut self) {
        if !self.at_modifier() || self.at_prefix_keyword() || !self.peek(1).is(Kind::Ident) {
            return;
        }
        let modifier = self.bump();
        let is_statement = !self.at_local_decl()
            && !self.at_modifier()
            && !self.peek(1).is(Kind::Semicolon)
            && !self.token().is_word(Word::Layout);
        let is_exit = matches!(self.token().word, Word::Break | Word::Continue | Word::Discard | Word::Return);
        if !is_statement && !is_exit {
            self.at -= 1;
        } else if !self.speculating {
            let message = format!("`{}` has no effect here, as nothing is declared", modifier.spelling());
            self.diagnostics.warning(codes::IDLE_MODIFIER, modifier.span, message);
        }
    }

    fn boxed_statement(&mut self) -> Box<Stmt> {
        let outer = self.locals.len();
        let stmt = Box::new(self.statement());
        self.locals.truncate(outer);
        stmt
    }

    /// The body of an `if` or a loop.
    fn controlled_statement(&mut self) -> Box<Stmt> {
        if self.is(Kind::Semicolon) && !self.lost {
            let message = "this `;` is the whole body; write `{}` if that is meant";
            self.diagnostics.warning(codes::UNINTENDED_EMPTY_STATEMENT, self.token().span, message);
        }
        self.boxed_statement()
    }

    fn at_local_decl(&self) -> bool {
        use Word::*;
        let before_name = self.peek(1).is(Kind::Ident);
        match self.token().word {
            Plain => self.declares_at(self.at),
            Struct | Class | Interface | Enum | Typedef | Generic => true,
            Let | Var | TypeAlias | Func | Using | Namespace | Extension | Import | AssociatedType => before_name,
            FuncType => self.peek(1).is(Kind::LParen),
            Return | Else | Do | Break | Case | Throw | Defer | IntrinsicAsm | SpirvAsm | Try | New => false,
            NoDiff | Expand | Each => self.declares_at(self.at + 1) || self.peek(1).word.modifier().is_some(),
            _ => self.at_modifier() || self.declares_at(self.at),
        }
    }

    /// The attributes belong to the declaration, which reads them again.
    fn local_decl(&mut self, start: usize, attributes: &mut Vec<Attribute>) -> StmtKind {
        if !self.lost {
            attributes.clear();
            self.at = start;
        }
        let mut decls = Vec::new();
        self.decl(&mut decls);
        for decl in &decls {
            if let (DeclKind::Var(_), Some(name)) = (&decl.kind, decl.name) {
                self.locals.push(name.symbol);
            }
        }
        StmtKind::Decl(decls)
    }

    fn statement_kind(&mut self) -> StmtKind {
        let token = self.token();
        let parse: fn(&mut Self) -> StmtKind = match token.word {
            Word::Plain => match token.kind {
                Kind::LBrace => return self.block().kind,
                Kind::Semicolon => |_| StmtKind::Empty,
                Kind::Dollar => Self::compile_time_for,
                _ => return self.expression_or_label(),
            },
            Word::If => Self::if_statement,
            Word::For => Self::for_statement,
            Word::While => |this| StmtKind::While { condition: this.condition(), body: this.controlled_statement() },
            Word::Do => Self::do_statement,
            Word::Switch => Self::switch,
            Word::TargetSwitch => |this| StmtKind::TargetSwitch(this.named_cases()),
            Word::StageSwitch => |this| StmtKind::StageSwitch(this.named_cases()),
            Word::Break => |this| {
                let label = this.is(Kind::Ident).then(|| this.name());
                this.ended(StmtKind::Break(label))
            },
            Word::Continue => |this| this.ended(StmtKind::Continue),
            Word::Discard => |this| this.ended(StmtKind::Discard),
            Word::Return => |this| {
                let value = this.expression_before(Kind::Semicolon);
                StmtKind::Return(value)
            },
            Word::Throw => |this| {
                let error = this.expression();
                // slangc does not ask for the `;`.
                this.eat(Kind::Semicolon);
                StmtKind::Throw(error)
            },
            Word::Defer => |this| StmtKind::Defer(this.boxed_statement()),
            Word::IntrinsicAsm => |this| {
                let text = this.string();
                this.eat(Kind::Comma);
                StmtKind::IntrinsicAsm { text, args: this.list(Kind::Semicolon, Self::assignment) }
            },
            Word::RequireCapability => |this| {
                this.expect(Kind::LParen);
                let capabilities = this.arguments();
                this.ended(StmtKind::RequireCapability(capabilities))
            },
            Word::Case | Word::Default if self.at_case_label() => {
                self.error(codes::CASE_OUTSIDE_SWITCH, token.span, "a label must be directly within a `switch`");
                self.case_label();
                return StmtKind::Error;
            }
            Word::Else | Word::Catch => {
                self.expected("a statement");
                return StmtKind::Error;
            }
            _ => return self.expression_or_label(),
        };
        self.at += 1;
        parse(self)
    }

    fn ended(&mut self, kind: StmtKind) -> StmtKind {
        self.expect(Kind::Semicolon);
        kind
    }

    fn expression_or_label(&mut self) -> StmtKind {
        if self.peek(1).is(Kind::Colon) && self.is(Kind::Ident) {
            let label = self.name();
            self.at += 1;
            return StmtKind::Labeled(label, self.boxed_statement());
        }
        let expr = self.expression();
        self.ended(StmtKind::Expr(expr))
    }

    /// An optional expression, and then `end`.
    fn expression_before(&mut self, end: Kind) -> Option<Expr> {
        let value = if self.is(end) { None } else { Some(self.expression()) };
        self.expect(end);
        value
    }

    fn condition(&mut self) -> Expr {
        self.parenthesized(Self::test)
    }

    /// An expression that is tested. As in C, parentheses around an assignment say that it is meant.
    fn test(&mut self) -> Expr {
        let start = self.at;
        let test = self.expression();
        let is_enclosed = |this: &Self| this.tokens[start].is(Kind::LParen) && this.after_group(start) == Some(this.at);
        if matches!(test.kind, ExprKind::Assign(None, ..)) && !is_enclosed(self) && !self.speculating {
            let message = "a condition cannot be an assignment; did you mean `==`?";
            self.diagnostics.error(codes::ASSIGNMENT_AS_CONDITION, test.span, message);
        }
        test
    }

    fn if_statement(&mut self) -> StmtKind {
        let otherwise = |this: &mut Self| this.eat_word(Word::Else).then(|| this.controlled_statement());
        if !self.peek(1).is_word(Word::Let) {
            return StmtKind::If {
                condition: self.condition(),
                then: self.controlled_statement(),
                otherwise: otherwise(self),
            };
        }
        let (name, value) = self.parenthesized(|this| {
            this.eat_word(Word::Let);
            let name = this.name();
            this.expect(Kind::Eq);
            (name, this.expression())
        });
        StmtKind::IfLet { name, value, then: self.statement_with(Some(name)), otherwise: otherwise(self) }
    }

    /// A statement in which `local` is in scope.
    fn statement_with(&mut self, local: Option<Name>) -> Box<Stmt> {
        let outer = self.locals.len();
        self.locals.push_all(local.map(|name| name.symbol));
        let stmt = self.controlled_statement();
        self.locals.truncate(outer);
        stmt
    }

    fn for_statement(&mut self) -> StmtKind {
        let outer = self.locals.len();
        self.expect(Kind::LParen);
        let init = (!self.eat(Kind::Semicolon)).then(|| Box::new(self.statement()));
        if let Some(init) = init.as_ref().filter(|init| !matches!(init.kind, StmtKind::Decl(_) | StmtKind::Expr(_))) {
            self.error(codes::UNEXPECTED_TOKEN, init.span, "expected a declaration or an expression");
        }
        let condition = (!self.is(Kind::Semicolon)).then(|| self.test());
        self.expect(Kind::Semicolon);
        let step = self.expression_before(Kind::RParen);
        let body = self.controlled_statement();
        self.locals.truncate(outer);
        StmtKind::For { init, condition, step, body }
    }

    fn compile_time_for(&mut self) -> StmtKind {
        if !self.eat_word(Word::For) {
            self.expected("`for`");
        }
        let (name, first, second) = self.parenthesized(|this| {
            let name = this.name();
            if !(this.eat_word(Word::In) && this.eat_text("Range")) {
                this.expected("`in Range`");
            }
            this.expect(Kind::LParen);
            let bounds = (name, this.assignment(), this.eat(Kind::Comma).then(|| this.assignment()));
            this.expect(Kind::RParen);
            bounds
        });
        let (start, end) = match second {
            Some(end) => (Some(first), end),
            None => (None, first),
        };
        StmtKind::CompileTimeFor { name, start, end, body: self.statement_with(Some(name)) }
    }

    fn do_statement(&mut self) -> StmtKind {
        let mut body = self.boxed_statement();
        if self.eat_word(Word::While) {
            let condition = self.condition();
            return self.ended(StmtKind::DoWhile { body, condition });
        }
        if !self.token().is_word(Word::Catch) {
            self.expected("`while` or `catch`");
        }
        while self.token().is_word(Word::Catch) {
            let span = self.bump().span;
            let error: Option<Rc<_>> = self.is(Kind::LParen).then(|| self.parenthesized(Self::param));
            let handler = self.statement_with(error.as_ref().and_then(|error| error.name));
            body = Box::new(Stmt { kind: StmtKind::Catch { body, error, handler }, span, attributes: Vec::new() });
            self.lengthen();
        }
        body.kind
    }

    fn at_case_label(&self) -> bool {
        self.token().is_word(Word::Case) || (self.token().is_word(Word::Default) && self.peek(1).is(Kind::Colon))
    }

    fn case_label(&mut self) -> CaseLabel {
        let keyword = self.bump();
        let value = keyword.is_word(Word::Case).then(|| self.conditional());
        self.expect(Kind::Colon);
        CaseLabel { value, span: keyword.span }
    }

    /// `{ labels statements labels statements }`
    fn arms<Label, Arm>(&mut self, label: fn(&mut Self) -> Label, arm: fn(Vec<Label>, Vec<Stmt>) -> Arm) -> Vec<Arm> {
        let (outer, mut arms) = (self.locals.len(), Vec::new());
        if !self.expect(Kind::LBrace) {
            return arms;
        }
        while !(self.is(Kind::RBrace) || self.at_end() || (self.lost && self.speculating)) {
            let mut labels = Vec::new();
            while self.at_case_label() {
                labels.push(label(self));
            }
            arms.push(arm(labels, self.statements(true)));
        }
        self.expect(Kind::RBrace);
        self.locals.truncate(outer);
        arms
    }

    fn switch(&mut self) -> StmtKind {
        StmtKind::Switch {
            value: self.parenthesized(Self::expression),
            cases: self.arms(Self::case_label, |labels, body| SwitchCase { labels, body }),
        }
    }

    fn named_cases(&mut self) -> Vec<NamedCase> {
        let label = |this: &mut Self| {
            this.eat_word(Word::Case);
            let name = this.name();
            this.expect(Kind::Colon);
            name
        };
        self.arms(label, |names, body| NamedCase { names, body })
    }
}
