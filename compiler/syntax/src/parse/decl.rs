//! Declarations. Which kinds may stand where is left to the checker.

use std::rc::Rc;

use slang_base::Symbol;
use slang_base::lists::*;

use super::Parser;
use crate::ast::{
    AccessorKind, Aggregate, Body, BufferKind, CONSTRUCTOR, Decl, DeclKind, Expr, ExprKind, Func, LanguageVersion,
    Modifier, ModifierKind, ModulePath, Name, SUBSCRIPT, Var, VarForm,
};
use crate::codes;
use crate::token::{Kind, Token};
use crate::word::Word;

type Decls = Vec<Rc<Decl>>;

fn give_name(decl: &mut Decl, name: Name) {
    decl.name = Some(name);
    decl.span = name.span;
}

impl Parser<'_> {
    pub(super) fn file_decls(&mut self) -> Decls {
        let mut decls = Vec::new();
        while !self.at_end() {
            self.decl_with_recovery(&mut decls);
        }
        decls
    }

    pub(super) fn decl_with_recovery(&mut self, decls: &mut Decls) {
        let start = self.at;
        self.decl(decls);
        if self.lost {
            self.recover(start);
        }
    }

    /// `{ declarations }`
    fn members(&mut self) -> Decls {
        let mut members = Vec::new();
        if self.expect(Kind::LBrace) {
            while !self.is(Kind::RBrace) && !self.at_end() {
                self.decl_with_recovery(&mut members);
            }
            self.expect(Kind::RBrace);
        }
        members
    }

    fn finish(&mut self, decl: Decl, decls: &mut Decls) {
        self.note_if_generic(&decl);
        if matches!(decl.kind, DeclKind::Struct(_) | DeclKind::Enum(_) | DeclKind::TypeAlias(_)) {
            self.type_names.extend(decl.name.map(|name| name.symbol));
        }
        decls.push(Rc::new(decl));
    }

    /// Parses one declaration, which may declare several names.
    pub(super) fn decl(&mut self, decls: &mut Decls) {
        let outer_chain = self.descend();
        let head = self.decl_head();
        match self.token().word {
            Word::Struct | Word::Class | Word::Interface | Word::Enum => self.type_decl(head, false, decls),
            Word::Typedef => {
                self.at += 1;
                if matches!(self.token().word, Word::Struct | Word::Enum) {
                    self.type_decl(head, true, decls);
                } else {
                    let ty = self.ty();
                    self.declarators(head, ty, true, decls);
                }
            }
            Word::IgnoredBlock if self.peek(1).is(Kind::LBrace) => {
                self.at = self.after_group(self.at + 1).unwrap_or(self.end);
            }
            Word::TransparentBlock => {
                self.at += 1;
                decls.extend(self.members());
            }
            _ if self.at_decl_keyword() => {
                let mut decl = head;
                decl.kind = self.keyword_decl(&mut decl);
                self.finish(decl, decls);
            }
            _ if self.eat(Kind::Semicolon) => {
                if !head.attributes.is_empty() || !head.modifiers.is_empty() {
                    self.check_empty_decl(&head);
                    self.finish(head, decls);
                }
            }
            _ if matches!(self.token().kind, Kind::Ident | Kind::Scope) => {
                let ty = self.ty();
                self.declarators(head, ty, false, decls);
            }
            _ => self.expected("a declaration"),
        }
        self.ascend(outer_chain);
    }

    /// Only GLSL's `layout(…) in;` says anything without declaring a name.
    fn check_empty_decl(&mut self, head: &Decl) {
        if !head.has(ModifierKind::In) && !head.has(ModifierKind::Out) && !head.has(ModifierKind::Uniform) {
            let span = head.modifiers.first().map(|it| it.span).or(head.attributes.first().map(|it| it.span));
            self.error(codes::UNEXPECTED_TOKEN, span.unwrap_or(head.span), "expected a declaration after this");
        }
    }

    fn at_decl_keyword(&self) -> bool {
        use Word::*;
        matches!(
            self.token().word,
            Extension
                | TypeAlias
                | AssociatedType
                | TypeParam
                | ValueParam
                | Namespace
                | Using
                | Import
                | Include
                | Module
                | Implementing
                | CBuffer
                | TBuffer
                | RequireCapabilityDecl
                | AttributeSyntax
                | Constraint
                | Init
                | Subscript
                | Property
                | Func
                | Let
                | Var
                | StaticAssert
        )
    }

    fn keyword_decl(&mut self, decl: &mut Decl) -> DeclKind {
        let keyword = self.bump();
        let special_name = |text| Name { symbol: Symbol::new(text), span: keyword.span };
        let kind = match keyword.word {
            Word::Extension => return self.extension(decl),
            Word::Namespace => return self.namespace(decl),
            Word::Property => return self.property(decl),
            Word::CBuffer | Word::TBuffer => {
                give_name(decl, self.name());
                self.semantics(&mut decl.semantics);
                let kind = if keyword.is_word(Word::CBuffer) { BufferKind::Constant } else { BufferKind::Texture };
                return DeclKind::Buffer(kind, self.members());
            }
            Word::Func => {
                give_name(decl, self.name_or_operator());
                return DeclKind::Func(self.function(decl, None));
            }
            Word::Init => {
                give_name(decl, special_name(CONSTRUCTOR));
                let constructor = self.function(decl, None);
                if let Some(clause) = constructor.result.as_ref().or(constructor.throws.as_ref()) {
                    self.error(codes::UNEXPECTED_TOKEN, clause.span, "a constructor has no `->` and no `throws`");
                }
                return DeclKind::Constructor(constructor);
            }
            Word::Subscript => {
                give_name(decl, special_name(SUBSCRIPT));
                self.generic_params(&mut decl.generics);
                let params = self.params();
                if !self.eat(Kind::Arrow) {
                    self.error(codes::SUBSCRIPT_WITHOUT_TYPE, keyword.span, "a subscript needs `->` and its type");
                    self.lost = true;
                }
                let ty = self.ty();
                self.where_clauses(&mut decl.generics);
                return DeclKind::Subscript { params, ty, accessors: self.accessors() };
            }
            Word::Let => DeclKind::Var(self.modern_var(decl, VarForm::Let)),
            Word::Var => DeclKind::Var(self.modern_var(decl, VarForm::Var)),
            Word::ValueParam => DeclKind::GlobalValueParam(self.modern_var(decl, VarForm::Let)),
            Word::TypeAlias => {
                give_name(decl, self.name());
                self.generic_params(&mut decl.generics);
                self.where_clauses(&mut decl.generics);
                self.expect(Kind::Eq);
                DeclKind::TypeAlias(self.ty())
            }
            Word::AssociatedType | Word::TypeParam => {
                give_name(decl, self.name());
                let bounds = self.bases(decl);
                match keyword.word {
                    Word::TypeParam => DeclKind::GlobalTypeParam { bounds },
                    _ => DeclKind::AssociatedType { bounds, default: self.eat(Kind::Eq).then(|| self.ty()) },
                }
            }
            Word::Using => {
                self.eat_word(Word::Namespace);
                DeclKind::Using(self.ty())
            }
            Word::Import => DeclKind::Import(self.module_path()),
            Word::Include => DeclKind::Include(self.module_path()),
            Word::Implementing => DeclKind::Implementing(self.module_path()),
            Word::Module if self.is(Kind::Semicolon) => {
                DeclKind::Module(ModulePath { path: String::new(), quoted: false, span: keyword.span })
            }
            Word::Module => DeclKind::Module(self.module_path()),
            Word::StaticAssert => {
                self.expect(Kind::LParen);
                DeclKind::StaticAssert(self.arguments())
            }
            Word::RequireCapabilityDecl => {
                return DeclKind::RequireCapability(self.list(Kind::Semicolon, Self::assignment));
            }
            Word::AttributeSyntax => {
                self.expect(Kind::LBracket);
                give_name(decl, self.name());
                let params = if self.is(Kind::LParen) { self.params() } else { Vec::new() };
                self.expect(Kind::RBracket);
                self.semantics(&mut decl.semantics);
                DeclKind::AttributeSyntax(params)
            }
            _ => {
                self.constraint(&mut decl.generics);
                DeclKind::Empty
            }
        };
        self.end_decl(decl);
        kind
    }

    fn end_decl(&mut self, decl: &mut Decl) {
        self.take_trailing_doc(decl);
        self.expect(Kind::Semicolon);
    }

    fn take_trailing_doc(&mut self, decl: &mut Decl) {
        if self.token().has(Token::DOCUMENTED) && decl.doc.is_none() {
            decl.doc = self.take_doc(self.token());
        }
    }

    fn module_path(&mut self) -> ModulePath {
        let span = self.token().span;
        if self.is(Kind::String) {
            let path = self.bump().spelling().trim_matches('"').replace("\\\\", "/").replace('\\', "/");
            return ModulePath { path, quoted: true, span };
        }
        let mut path = self.name().symbol.to_string();
        while self.eat(Kind::Dot) {
            path = format!("{path}/{}", self.name().symbol);
        }
        ModulePath { path, quoted: false, span: span.to(self.tokens[self.at - 1].span) }
    }

    fn namespace(&mut self, decl: &mut Decl) -> DeclKind {
        give_name(decl, self.name());
        if !self.eat(Kind::Dot) && !self.eat(Kind::Scope) {
            return DeclKind::Namespace(self.members());
        }
        let outer_chain = self.descend();
        let mut inner = decl.clone();
        inner.kind = self.namespace(&mut inner);
        self.ascend(outer_chain);
        DeclKind::Namespace(vec![Rc::new(inner)])
    }

    /// `: A, B where ..`
    fn bases(&mut self, decl: &mut Decl) -> Vec<Expr> {
        let bases = if self.eat(Kind::Colon) { self.type_list() } else { Vec::new() };
        self.where_clauses(&mut decl.generics);
        bases
    }

    fn extension(&mut self, decl: &mut Decl) -> DeclKind {
        self.generic_params(&mut decl.generics);
        for param in decl.generics.params.iter().filter(|param| param.default.is_some()) {
            let message =
                format!("`{}` is inferred from the extended type, so it cannot have a default", param.name.symbol);
            self.error(codes::DEFAULT_IN_EXTENSION, param.name.span, message);
        }
        let target = self.ty();
        let body = Aggregate { bases: self.bases(decl), members: self.members(), has_body: true, alias: None };
        DeclKind::Extension { target, body }
    }

    /// A struct, class, interface or enum, and any variables or type names declared along with it.
    fn type_decl(&mut self, mut head: Decl, is_typedef: bool, decls: &mut Decls) {
        let keyword = self.bump();
        if keyword.is_word(Word::Enum) && self.token().is_word(Word::Class) {
            head.modifiers.push(Modifier { kind: ModifierKind::EnumClass, span: self.bump().span });
        }
        let must_precede = self.buffer.version >= LanguageVersion::V2026 || keyword.is_word(Word::Interface);
        if self.is(Kind::LBracket) && must_precede {
            let message = format!("attributes go before `{}`", keyword.spelling());
            self.error(codes::UNEXPECTED_TOKEN, self.token().span, message);
        }
        while self.is(Kind::LBracket) && !self.lost {
            self.attribute_group(&mut head.attributes);
        }
        let attributes = std::mem::take(&mut head.attributes);
        let mut decl = Decl { attributes, ..head.clone() };
        let anonymous = || Name {
            symbol: Symbol::new(&format!("${}_{}", keyword.spelling(), keyword.span.lo)),
            span: keyword.span,
        };
        let is_anonymous = matches!(self.token().kind, Kind::LBrace | Kind::Colon) && !keyword.is_word(Word::Interface);
        let name = if is_anonymous { anonymous() } else { self.name() };
        give_name(&mut decl, name);
        self.generic_params(&mut decl.generics);
        let mut body = Aggregate { bases: self.bases(&mut decl), ..Aggregate::default() };
        if matches!(keyword.word, Word::Enum | Word::Interface) && !self.is(Kind::LBrace) {
            self.expected("`{`");
        } else if self.eat(Kind::Eq) {
            body.alias = Some(self.ty());
            self.expect(Kind::Semicolon);
        } else if !self.eat(Kind::Semicolon) {
            body.has_body = true;
            let outer = std::mem::replace(&mut self.in_struct, true);
            body.members = if keyword.is_word(Word::Enum) { self.enum_cases() } else { self.members() };
            self.in_struct = outer;
        }
        // The `;` after `}` is optional, so a name here may as well start the next declaration.
        let has_declarators = body.has_body
            && self.is(Kind::Ident)
            && match self.peek(1).kind {
                Kind::Semicolon | Kind::Comma | Kind::Eq | Kind::Colon => true,
                Kind::LBracket => !self.token().has(Token::STARTS_LINE),
                _ => false,
            };
        decl.kind = match keyword.word {
            Word::Struct => DeclKind::Struct(body),
            Word::Class => DeclKind::Class(body),
            Word::Interface => DeclKind::Interface(body),
            _ => DeclKind::Enum(body),
        };
        if !has_declarators && !is_typedef {
            return self.finish(decl, decls);
        }
        use ModifierKind::{EnumClass, Internal, Private, Public};
        decl.modifiers.retain(|modifier| matches!(modifier.kind, Public | Internal | Private | EnumClass));
        head.attributes = std::mem::take(&mut decl.attributes);
        head.modifiers.retain(|modifier| modifier.kind != EnumClass);
        self.finish(decl, decls);
        self.declarators(head, Expr { kind: ExprKind::Name(name.symbol), span: name.span }, is_typedef, decls);
    }

    fn enum_cases(&mut self) -> Decls {
        let open = self.at;
        if !self.expect(Kind::LBrace) {
            return Vec::new();
        }
        let cases = self.list(Kind::RBrace, |this| {
            let mut case = this.decl_head();
            if let Some(modifier) = case.modifiers.first() {
                this.error(codes::UNEXPECTED_TOKEN, modifier.span, "an enum holds only cases");
            }
            give_name(&mut case, this.name());
            case.kind = DeclKind::EnumCase { value: this.eat(Kind::Eq).then(|| this.assignment()) };
            this.take_trailing_doc(&mut case);
            Rc::new(case)
        });
        if self.lost {
            self.at = self.after_group(open).unwrap_or(self.end);
        }
        cases
    }

    /// What follows the type in `T a = 1, b[2];` or `T f() {}`.
    fn declarators(&mut self, mut decl: Decl, ty: Expr, is_typedef: bool, decls: &mut Decls) {
        // Most declarations have one declarator, and need no copy of the head.
        let is_function = matches!(self.peek(1).kind, Kind::LParen | Kind::Lt) || self.operator_length().is_some();
        let mut next = (!is_function && self.has_more_declarators()).then(|| (decl.clone(), ty.clone()));
        let mut ty = ty;
        loop {
            let name = self.declared_name();
            if self.lost {
                return;
            }
            give_name(&mut decl, name);
            self.generic_params(&mut decl.generics);
            if self.is(Kind::LParen) && !is_typedef {
                decl.kind = DeclKind::Func(self.function(&mut decl, Some(ty)));
                return self.finish(decl, decls);
            }
            if !decl.generics.params.is_empty() && !is_typedef {
                self.error(codes::UNEXPECTED_TOKEN, name.span, "a variable cannot be generic");
            }
            ty = self.array_declarators(ty);
            decl.kind = match is_typedef {
                true => DeclKind::TypeAlias(ty),
                false => DeclKind::Var(self.variable(&mut decl, Some(ty), VarForm::Traditional)),
            };
            let Some(shared) = next.as_mut().filter(|_| self.eat(Kind::Comma)) else {
                // slangc lets a typedef go without its `;`, and macros rely on that.
                if !is_typedef || self.is(Kind::Semicolon) {
                    self.end_decl(&mut decl);
                }
                return self.finish(decl, decls);
            };
            self.finish(decl, decls);
            (decl, ty) = shared.clone();
            // As in C, the `*` of `T* a, b` belongs to `a` alone.
            while let ExprKind::Pointer(pointee) = ty.kind {
                ty = *pointee;
            }
            ty = self.type_suffixes(ty);
        }
    }

    /// As in C, a name may stand in parentheses, which is how macros pass it.
    fn declared_name(&mut self) -> Name {
        let is_wrapped = self.is(Kind::LParen) && self.peek(2).is(Kind::RParen) && !self.peek(3).is(Kind::LBrace);
        if is_wrapped { self.parenthesized(Self::name) } else { self.name_or_operator() }
    }

    /// Whether a `,` outside brackets comes before the next `;`.
    fn has_more_declarators(&self) -> bool {
        let mut at = self.at;
        loop {
            at = match self.token_at(at).kind {
                Kind::Comma => return true,
                Kind::Semicolon | Kind::RBrace | Kind::End => return false,
                Kind::LParen | Kind::LBracket | Kind::LBrace => self.after_group(at).unwrap_or(self.end),
                _ => at + 1,
            };
        }
    }

    /// `name : Type = value`
    fn modern_var(&mut self, decl: &mut Decl, form: VarForm) -> Var {
        give_name(decl, self.name());
        let ty = self.eat(Kind::Colon).then(|| self.ty());
        self.variable(decl, ty, form)
    }

    /// The semantics and initial value.
    fn variable(&mut self, decl: &mut Decl, ty: Option<Expr>, form: VarForm) -> Var {
        self.semantics(&mut decl.semantics);
        Var { ty, init: if self.eat(Kind::Eq) { Some(self.assignment()) } else { None }, form }
    }

    pub(super) fn params(&mut self) -> Decls {
        if !self.expect(Kind::LParen) {
            return Vec::new();
        }
        if self.peek(1).is(Kind::RParen) {
            self.eat_text("void");
        }
        self.list(Kind::RParen, Self::param)
    }

    pub(super) fn param(&mut self) -> Rc<Decl> {
        let mut decl = self.decl_head();
        // In `uint3 : SV_GroupID`, the word before the colon is a type, and the parameter has no name.
        let var = if self.peek(1).is(Kind::Colon) && !self.peek(2).spelling().starts_with("SV_") {
            self.modern_var(&mut decl, VarForm::Var)
        } else {
            let mut ty = self.ty();
            if !matches!(self.token().kind, Kind::Comma | Kind::RParen | Kind::Colon) {
                give_name(&mut decl, if self.is(Kind::LParen) { self.declared_name() } else { self.name() });
                ty = self.array_declarators(ty);
            }
            self.variable(&mut decl, Some(ty), VarForm::Traditional)
        };
        decl.kind = DeclKind::Var(var);
        Rc::new(decl)
    }

    /// All that follows a function's name.
    fn function(&mut self, decl: &mut Decl, mut result: Option<Expr>) -> Func {
        match decl.name.map_or("", |name| name.symbol.as_str()) {
            "[]" => self.error(codes::INVALID_OPERATOR, decl.span, "there is no `operator[]`; declare a `__subscript`"),
            "=" if !decl.span.is_none() => {
                let message = "`=` always copies, so this operator is never called";
                self.diagnostics.warning(codes::INVALID_OPERATOR, decl.span, message);
            }
            _ => {}
        }
        self.generic_params(&mut decl.generics);
        let params = self.params();
        let mut throws = None;
        loop {
            if self.eat_word(Word::Throws) {
                throws = Some(self.ty());
            } else if result.is_none() && self.eat(Kind::Arrow) {
                result = Some(self.ty());
            } else if self.is(Kind::Colon) {
                self.semantics(&mut decl.semantics);
            } else {
                break;
            }
        }
        self.where_clauses(&mut decl.generics);
        Func { params, result, throws, body: self.body() }
    }

    /// `;`, or a body to step over.
    fn body(&mut self) -> Option<Body> {
        let (start, span) = (self.at, self.token().span);
        if self.is(Kind::Semicolon) && self.peek(1).is(Kind::LBrace) {
            self.error(codes::UNEXPECTED_TOKEN, span, "this `;` parts the function from its body");
            self.at += 1;
            return self.body();
        }
        if self.eat(Kind::Semicolon) {
            return None;
        }
        if !self.is(Kind::LBrace) {
            self.expected("`{` or `;`");
            return None;
        }
        let end = self.after_group(start);
        self.at = end.unwrap_or(self.end);
        if end.is_none() {
            // A string with no closing quote swallows the rest of its line, and with it perhaps the `}`.
            self.at = (start..self.end).find(|&at| self.tokens[at].is(Kind::Invalid)).unwrap_or(self.end);
            let known = self.diagnostics.len();
            self.expected("`}`");
            if let Some(error) = self.diagnostics.get_mut(known) {
                error.notes.push((span, "this body is never closed".into()));
            }
            self.at = self.end;
        }
        Some(Body { span, buffer: Rc::clone(self.buffer), start, end: self.at })
    }

    fn property(&mut self, decl: &mut Decl) -> DeclKind {
        let ty = if self.peek(1).is(Kind::Colon) {
            give_name(decl, self.name());
            self.expect(Kind::Colon);
            self.ty()
        } else {
            let ty = self.ty();
            give_name(decl, self.name());
            self.array_declarators(ty)
        };
        DeclKind::Property { ty, accessors: self.accessors() }
    }

    /// In `set(value)`, the lone word is a name rather than a type.
    fn accessor_params(&mut self) -> Decls {
        if !self.is(Kind::LParen) {
            return Vec::new();
        }
        if !self.peek(2).is(Kind::RParen) {
            return self.params();
        }
        self.parenthesized(|this| {
            let mut decl = this.decl_head();
            decl.kind = DeclKind::Var(this.modern_var(&mut decl, VarForm::Var));
            vec![Rc::new(decl)]
        })
    }

    fn accessors(&mut self) -> Decls {
        let mut accessors = Vec::new();
        if self.eat(Kind::Semicolon) || !self.expect(Kind::LBrace) {
            return accessors;
        }
        let open = self.at - 1;
        while !self.lost && !self.eat(Kind::RBrace) {
            let mut decl = self.decl_head();
            let kind = match self.token().spelling() {
                "get" => AccessorKind::Get,
                "set" => AccessorKind::Set,
                "ref" => AccessorKind::Ref,
                _ => {
                    self.expected("`get`, `set` or `ref`");
                    break;
                }
            };
            give_name(&mut decl, self.name());
            let params = self.accessor_params();
            decl.kind = DeclKind::Accessor(kind, Func { params, result: None, throws: None, body: self.body() });
            accessors.push(Rc::new(decl));
            self.eat(Kind::Semicolon);
        }
        if self.lost {
            self.at = self.after_group(open).unwrap_or(self.end);
        }
        accessors
    }
}
