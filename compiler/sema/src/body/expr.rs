//! Expressions: what each kind of syntax means, and what a name stands for.

use super::BodyChecker;
use crate::names::{Candidate, foreign};
use crate::{DeclId, DeclKind, Derivative, Expr, ExprKind, List, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Code, Diagnostic, Scalar, Span, Symbol, closest_name, limits};
use slang_syntax::ast::{self, ExprKind as Syntax, FloatSuffix, IntSuffix};

const ERRORS_WITH_SUGGESTIONS: usize = 20;

/// What a piece of syntax turned out to be.
pub(crate) enum Term {
    Value(Expr),
    /// If it was reached through a value, as in `shape.Vertex`, that value too.
    Type(Ty, Option<Box<Expr>>),
    /// A generic type that is yet to be given its arguments.
    Generic(Candidate),
    Namespace(DeclId),
    Overloads(Overloads),
}

/// The declarations that a name may mean, and how it was reached.
#[derive(Clone)]
pub(crate) struct Overloads {
    pub name: Symbol,
    pub candidates: Vec<Candidate>,
    pub receiver: Option<Box<Expr>>,
    /// The value through which a type was reached.
    pub selector: Option<Box<Expr>>,
    /// The generic arguments that were written out.
    pub explicit: Option<Vec<Ty>>,
    pub derivatives: Vec<Derivative>,
    /// The receiver is the `this` of the enclosing method, unspoken.
    pub is_implicit: bool,
    pub span: Span,
}

impl Overloads {
    pub fn new(name: Symbol, candidates: Vec<Candidate>, receiver: Option<Expr>, span: Span) -> Overloads {
        let receiver = receiver.map(Box::new);
        Overloads {
            name,
            candidates,
            receiver,
            selector: None,
            explicit: None,
            derivatives: Vec::new(),
            is_implicit: false,
            span,
        }
    }
}

impl Term {
    pub fn error(span: Span) -> Term {
        Term::Value(Expr::error(span))
    }

    pub fn of_type(ty: Ty) -> Term {
        Term::Type(ty, None)
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Term::Value(Expr { ty: Ty::ERROR, .. }) | Term::Type(Ty::ERROR, _))
    }
}

impl BodyChecker<'_> {
    pub(crate) fn check_expr(&mut self, syntax: &ast::Expr) -> Expr {
        let term = self.term(syntax);
        self.expect_value(term, syntax.span)
    }

    pub(super) fn check_exprs(&mut self, syntax: &[ast::Expr]) -> Vec<Expr> {
        syntax.iter().mapped(|expr| self.check_expr(expr))
    }

    pub(crate) fn expect_value(&mut self, term: Term, span: Span) -> Expr {
        let found = match term {
            Term::Value(mut value) => {
                value.ty = self.db.canonical(value.ty);
                return value;
            }
            Term::Overloads(overloads) => return self.function_value(overloads),
            Term::Type(Ty::ERROR, _) => return Expr::error(span),
            Term::Type(ty, _) => format!("the type `{}`", self.db.show(ty)),
            Term::Generic(generic) => format!("the type `{}`", self.db.decls[generic.decl].name),
            Term::Namespace(namespace) => format!("the namespace `{}`", self.db.decls[namespace].name),
        };
        self.fail(codes::TYPE_MISMATCH, span, format!("expected a value, found {found}"))
    }

    /// Reports an error, and gives the expression that stands for it.
    pub(crate) fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> Expr {
        self.db.error(code, span, message);
        Expr::error(span)
    }

    pub(crate) fn term(&mut self, syntax: &ast::Expr) -> Term {
        if self.db.is_too_deep(syntax.span) {
            return Term::error(syntax.span);
        }
        self.db.nesting += 1;
        let term = self.term_of_kind(syntax);
        self.db.nesting -= 1;
        #[cfg(feature = "editor")]
        if self.db.index.is_some() {
            self.note_term(syntax, &term);
        }
        match term {
            Term::Type(ty, _) | Term::Value(Expr { ty, .. }) if self.db.types.is_oversized(ty) => {
                let (depth, size) = (limits::NESTING_DEPTH, limits::TYPE_SIZE);
                let message =
                    format!("a type may nest {depth} deep and have {size} parts, and this one is beyond that");
                Term::Value(self.fail(codes::LIMIT_EXCEEDED, syntax.span, message))
            }
            _ => term,
        }
    }

    fn term_of_kind(&mut self, syntax: &ast::Expr) -> Term {
        let span = syntax.span;
        Term::Value(match &syntax.kind {
            Syntax::Name(name) => return self.name_term(*name, span),
            Syntax::GlobalName(name) => return self.global_term(*name, span),
            Syntax::Member(base, name) => {
                let base = self.term(base);
                return self.member(base, *name);
            }
            Syntax::Generic(base, args) => return self.apply_generic(base, args, span),
            Syntax::Index(base, indices) => return self.index_term(base, indices, span),
            Syntax::Call(callee, args) => return self.check_call(callee, args, span),
            Syntax::Keyword(op, operands) => return self.check_keyword(*op, operands, span),
            Syntax::Binary(..) => return self.operator_chain(syntax),
            // Outside a type `This` is no keyword, and HLSL code uses it as a name.
            Syntax::ThisType if let Some(value) = self.frame.local_value(Symbol::new("This"), span) => value,
            Syntax::ThisType | Syntax::Pointer(_) | Syntax::Modified(..) | Syntax::FuncType { .. } => {
                return Term::of_type(self.type_only_syntax(syntax));
            }
            Syntax::Tuple(parts) => return self.tuple_term(parts, span),
            &Syntax::Int { value, suffix, decimal } => {
                Expr::new(ExprKind::Int(value as i64), integer_literal_type(value, suffix, decimal), span)
            }
            &Syntax::Float { value, suffix } => {
                let scalar = match suffix {
                    FloatSuffix::Half => Scalar::F16,
                    FloatSuffix::Double => Scalar::F64,
                    FloatSuffix::None | FloatSuffix::Float => Scalar::F32,
                };
                Expr::new(ExprKind::Float(value), Ty::scalar(scalar), span)
            }
            Syntax::Bool(value) => Expr::new(ExprKind::Int(i64::from(*value)), Ty::BOOL, span),
            Syntax::String(text) => {
                let text = Symbol::new(text);
                if self.frame.result.is_some() {
                    let module = self.db.decls[self.db.view.decl].module;
                    self.db.modules[module].string_literals.push(text);
                }
                Expr::new(ExprKind::String(text), self.db.library_type("String", &[]), span)
            }
            Syntax::None => Expr::new(ExprKind::Zero, Ty::NONE, span),
            Syntax::NullPtr => Expr::new(ExprKind::Zero, Ty::NULL_PTR, span),
            Syntax::This => match self.this_value(span) {
                Some(this) => this,
                None => self.fail(codes::NO_THIS, span, "`this` is only available in a method that is not static"),
            },
            // The one literal that fits `int` only once it is negated.
            Syntax::Unary(ast::UnaryOp::Neg, operand)
                if matches!(
                    operand.kind,
                    Syntax::Int { value: 0x8000_0000, suffix: IntSuffix::None, decimal: true }
                ) =>
            {
                Expr::new(ExprKind::Int(i32::MIN.into()), Ty::INT, span)
            }
            Syntax::Unary(op, operand) => {
                let operand = self.check_expr(operand);
                self.unary(*op, operand, span)
            }
            Syntax::Assign(op, place, value) => {
                let (place, value) = (self.check_expr(place), self.check_expr(value));
                match op {
                    Some(op) => self.compound_assign(*op, place, value, span),
                    None => self.assign(place, value, span),
                }
            }
            Syntax::Select(condition, if_true, if_false) => {
                let parts = [self.check_expr(condition), self.check_expr(if_true), self.check_expr(if_false)];
                self.conditional(parts, span)
            }
            Syntax::Comma(first, second) => {
                let (first, second) = (self.check_expr(first), self.check_expr(second));
                self.comma(first, second, span)
            }
            Syntax::InitList(parts) => {
                Expr::new(ExprKind::InitList(self.check_exprs(parts).into()), Ty::INIT_LIST, span)
            }
            Syntax::Cast { ty, value } => {
                let (ty, value) = (self.term(ty), self.check_expr(value));
                match ty {
                    Term::Type(ty, _) if self.is_cast_of_zero(ty, &value) => self.empty_value(ty, span),
                    _ => self.call_term(ty, vec![value], span),
                }
            }
            Syntax::Is { value, ty } => self.check_is(value, ty, span),
            Syntax::As { value, ty } => self.check_as(value, ty, span),
            Syntax::Lambda { params, body } => self.check_lambda(params, body, span),
            Syntax::SpirvAsm(instructions) => self.check_assembly(instructions, span),
            Syntax::New(..) => self.fail(codes::NOT_SUPPORTED, span, "`new` is not supported: shaders have no heap"),
            Syntax::Error => Expr::error(span),
        })
    }

    fn tuple_term(&mut self, parts: &[ast::Expr], span: Span) -> Term {
        let terms: Vec<Term> = parts.iter().mapped(|part| self.term(part));
        if !terms.is_empty() && terms.iter().all(|term| matches!(term, Term::Type(..))) {
            let types: Vec<Ty> = terms.into_iter().mapped(|term| self.expect_type(term, span));
            let pack = self.db.types.pack(&types);
            return Term::of_type(self.db.library_type("Tuple", &[pack]));
        }
        let values = terms.into_iter().mapped(|term| self.expect_value(term, span));
        Term::Value(self.tuple(values, span))
    }

    pub(super) fn tuple(&mut self, values: Vec<Expr>, span: Span) -> Expr {
        let pack = self.db.types.pack(&values.iter().mapped(|value| value.ty));
        Expr::new(ExprKind::Aggregate(values), self.db.library_type("Tuple", &[pack]), span)
    }

    fn name_term(&mut self, name: Symbol, span: Span) -> Term {
        if let Some(value) = self.frame.local_value(name, span) {
            return Term::Value(value);
        }
        let candidates = match self.frame.local_decl(name) {
            Some(decl) => {
                vec![Candidate { decl, outer: self.db.identity_list(self.db.view.decl), distance: 0, owner: None }]
            }
            None if !self.db.scopes.redeclared_numeric_names.contains(&name)
                && let Some(ty) = self.db.numeric_type_named(name.as_str()) =>
            {
                return Term::of_type(ty);
            }
            None => self.db.lookup(name),
        };
        if candidates.is_empty() {
            return self.db.numeric_type_named(name.as_str()).map_or_else(|| self.undefined(name, span), Term::of_type);
        }
        let is_member =
            candidates.iter().any(|candidate| candidate.owner.is_some() && !self.db.decls[candidate.decl].is_type());
        let receiver = if is_member { self.this_value(span) } else { None };
        self.term_for(Overloads { is_implicit: true, ..Overloads::new(name, candidates, receiver, span) })
    }

    fn global_term(&mut self, name: Symbol, span: Span) -> Term {
        let candidates = self.db.qualified_members(self.db.current_module().decl, name);
        if candidates.is_empty() {
            return self.db.numeric_type_named(name.as_str()).map_or_else(|| self.undefined(name, span), Term::of_type);
        }
        self.term_for(Overloads::new(name, candidates, None, span))
    }

    fn undefined(&mut self, name: Symbol, span: Span) -> Term {
        let text = name.as_str();

        if text.starts_with("gl_") && self.db.scopes.glsl_names.is_some() {
            let message = format!("whole GLSL programs are not supported; for `{name}`, use an `SV_` semantic");
            return Term::Value(self.fail(codes::NOT_SUPPORTED, span, message));
        }
        let error = Diagnostic::error(codes::UNDEFINED_NAME, span, format!("`{name}` is not defined"));
        let error = match foreign::advise(error, text) {
            Ok(advised) => {
                self.db.report(advised);
                return Term::error(span);
            }
            Err(plain) => *plain,
        };
        // A search goes through every name, which would take quadratic time over a file that lacks a header.
        if self.db.view.quiet_errors.is_some() || self.db.diagnostics.error_count() >= ERRORS_WITH_SUGGESTIONS {
            self.db.report(error);
            return Term::error(span);
        }
        if let Some(case) = self.qualified_case(name) {
            self.db.report(error.with_help(format!("a case is named after its enum: `{case}`")).with_fix(span, case));
            return Term::error(span);
        }
        let mut known = self.frame.names().mapped(Symbol::as_str);
        known.extend(self.db.names_in_scope());
        self.report_misspelling(error, name, &known);
        Term::error(span)
    }

    pub(super) fn report_misspelling(&mut self, mut error: Diagnostic, name: Symbol, known: &[&str]) {
        if let Some(nearest) =
            closest_name(name.as_str(), known.iter().copied().filter(|&known| known != name.as_str()))
        {
            let span = error.span;
            error = error.with_help(format!("did you mean `{nearest}`?")).with_fix(span, nearest);
        }
        self.db.report(error);
    }

    /// What the declarations that a name found stand for.
    pub(crate) fn term_for(&mut self, found: Overloads) -> Term {
        let (first, span) = (found.candidates[0], found.span);
        if self.db.decls[first.decl].is_callable() {
            return Term::Overloads(found);
        }
        self.check_unambiguous(&found);
        self.check_use(first.decl, span);
        let decl = &self.db.decls[first.decl];
        match decl.kind {
            DeclKind::Namespace | DeclKind::Module => Term::Namespace(first.decl),
            _ if decl.is_type() && !decl.own_params().is_empty() => Term::Generic(first),
            _ if decl.is_type() => {
                let ty = self.db.type_of_decl(first.decl, first.outer);
                let selector = found.receiver.filter(|_| !found.is_implicit).or(found.selector);
                Term::Type(self.db.canonical(ty), selector)
            }
            DeclKind::ValueParam => Term::Value(self.generic_value(first.decl, span)),
            DeclKind::Property => Term::Value(self.call_overloads(found, Vec::new(), span)),
            DeclKind::Field => Term::Value(self.field_value(found)),
            _ => Term::Value(self.global_value(first.decl, first.outer, span)),
        }
    }

    fn check_unambiguous(&mut self, found: &Overloads) {
        let [first, second, ..] = found.candidates[..] else { return };
        let (a, b) = (&self.db.decls[first.decl], &self.db.decls[second.decl]);
        let may_repeat = |decl: &crate::Decl| decl.kind == DeclKind::Namespace || decl.is_linked;
        if first.distance == second.distance
            && first.owner.is_none()
            && (a.module != b.module || a.parent != b.parent)
            && !may_repeat(a)
            && !may_repeat(b)
        {
            let error = Diagnostic::error(codes::AMBIGUOUS, found.span, format!("`{}` is ambiguous", found.name));
            self.db.report(error.with_note(a.span, "it could be this").with_note(b.span, "or this"));
        }
    }

    fn generic_value(&mut self, param: DeclId, span: Span) -> Expr {
        let (value, mut ty) = (self.db.types.intern(TyKind::Param(param)), self.db.declared_type(param));
        if self.db.decls[param].is_pack {
            ty = self.db.types.intern(TyKind::Expand(ty, value));
        }
        Expr::new(ExprKind::Value(value), ty, span)
    }

    pub(super) fn global_value(&mut self, decl: DeclId, args: List, span: Span) -> Expr {
        let ty = self.db.declared_type(decl);
        let ty = self.db.substitute(ty, &self.db.types.items(args));
        let kind = match self.db.decls[decl].kind {
            DeclKind::EnumCase => {
                let value = self.db.constant(decl, args);
                self.db.types.as_int(value).map_or(ExprKind::Value(value), ExprKind::Int)
            }
            _ => ExprKind::Global(decl, args),
        };
        Expr::new(kind, ty, span)
    }

    fn field_value(&mut self, found: Overloads) -> Expr {
        let (field, span) = (found.candidates[0], found.span);
        let parent = self.db.decls[field.decl].parent.unwrap_or(field.decl);
        let owner = match (self.db.decls[parent].buffer, found.receiver) {
            (Some(buffer), receiver) => {
                let holder = match self.db.decls[buffer].kind {
                    DeclKind::Field => {
                        let candidates = vec![Candidate { decl: buffer, ..field }];
                        self.field_value(Overloads { candidates, receiver, ..found })
                    }
                    _ => self.global_value(buffer, List::EMPTY, span),
                };
                self.look_through(holder).ok()
            }
            (None, Some(receiver)) => {
                field.owner.map(|owner| self.upcast(*receiver, owner)).filter(|value| Some(value.ty) == field.owner)
            }
            (None, None) => None,
        };
        match owner {
            Some(owner) => Expr { span, ..self.field_access(owner, field.decl) },
            None => self.fail(
                codes::NOT_STATIC,
                span,
                format!("`{}` is not static, so it needs a value to belong to", found.name),
            ),
        }
    }
}

fn integer_literal_type(value: u64, suffix: IntSuffix, decimal: bool) -> Ty {
    let choices: &[Scalar] = match suffix {
        IntSuffix::None if decimal => &[Scalar::I32, Scalar::I64],
        IntSuffix::None => &[Scalar::I32, Scalar::U32, Scalar::I64],
        IntSuffix::U => &[Scalar::U32],
        IntSuffix::I64 => &[Scalar::I64],
        IntSuffix::U64 => &[],
        IntSuffix::IntPtr if !decimal || value >> 63 == 0 => return Ty::INTPTR,
        IntSuffix::IntPtr | IntSuffix::UIntPtr => return Ty::UINTPTR,
    };
    let fits = |scalar: &Scalar| value >> (scalar.bits() - u32::from(scalar.is_signed())) == 0;
    Ty::scalar(choices.iter().copied().find(fits).unwrap_or(Scalar::U64))
}
