//! `a.b` and `a[i]`.

use super::BodyChecker;
use super::{Overloads, Term};
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Shape, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Span, Symbol};
use slang_syntax::ast::{MISSING_NAME, Name, SUBSCRIPT};

impl BodyChecker<'_> {
    pub(super) fn member(&mut self, base: Term, name: Name) -> Term {
        let Name { symbol, span } = name;
        match base {
            #[cfg(feature = "editor")]
            _ if self.db.index.is_some() && symbol_is(name, crate::editor::CURSOR) => {
                self.offer_members(base);
                Term::error(span)
            }
            _ if base.is_error() || symbol_is(name, MISSING_NAME) => Term::error(span),
            Term::Namespace(namespace) => {
                let candidates = self.db.qualified_members(namespace, symbol);
                if candidates.is_empty() {
                    let message = format!("the namespace `{}` has no `{symbol}`", self.db.decls[namespace].name);
                    let known =
                        self.db.decls[namespace].members.iter().mapped(|&member| self.db.decls[member].name.as_str());
                    self.report_misspelling(Diagnostic::error(codes::NO_SUCH_MEMBER, span, message), symbol, &known);
                    return Term::error(span);
                }
                self.term_for(Overloads::new(symbol, candidates, None, span))
            }
            Term::Overloads(mut function) if symbol_is(name, "fwd_diff") || symbol_is(name, "bwd_diff") => {
                function.derivatives.push(if symbol_is(name, "fwd_diff") {
                    crate::Derivative::Forward
                } else {
                    crate::Derivative::Backward
                });
                Term::Overloads(function)
            }
            Term::Type(ty, selector) => self.static_member(ty, selector, name),
            Term::Generic(_) => {
                let ty = self.expect_type(base, span);
                self.static_member(ty, None, name)
            }
            _ => {
                let value = self.expect_value(base, span);
                self.value_member(value, name)
            }
        }
    }

    fn static_member(&mut self, ty: Ty, selector: Option<Box<Expr>>, name: Name) -> Term {
        if symbol_is(name, "This") {
            return Term::of_type(ty);
        }
        let candidates = self.db.members(ty, name.symbol);
        if candidates.is_empty() {
            return self.no_member(ty, name);
        }
        // `Base::method()` inside a method means this very value.
        let this = self.this_value(name.span).filter(|this| !self.db.is_abstract(ty) && self.db.conforms(this.ty, ty));
        let found = Overloads::new(name.symbol, candidates, this, name.span);
        self.term_for(Overloads { selector, is_implicit: true, ..found })
    }

    pub(super) fn value_member(&mut self, value: Expr, name: Name) -> Term {
        if let Some(picked) = self.swizzle(&value, name) {
            return Term::Value(Expr { span: name.span, ..picked(value) });
        }
        if let Some(field) = self.own_field(value.ty, name.symbol) {
            self.check_use(field, name.span);
            return Term::Value(Expr { span: name.span, ..self.field_access(value, field) });
        }
        // A constant buffer shows its contents and nothing of its own.
        let shows_contents = self.db.builtin_arg(value.ty, Builtin::ConstantBuffer);
        if shows_contents.is_none_or(|contents| self.db.members(contents, name.symbol).is_empty()) {
            let candidates = self.db.members(value.ty, name.symbol);
            if !candidates.is_empty() {
                return self.term_for(Overloads::new(name.symbol, candidates, Some(value), name.span));
            }
        }
        match self.look_through(value) {
            Ok(inner) => self.value_member(inner, name),
            Err(value) => self.no_member(value.ty, name),
        }
    }

    /// A field that a user's struct declares itself hides all else of its name, so most members need no search.
    fn own_field(&self, ty: Ty, name: Symbol) -> Option<DeclId> {
        let TyKind::Named(owner, _) = self.db.types.kind(ty) else { return None };
        let (&[member], owner) = (self.db.declared_in(owner, name), &self.db.decls[owner]) else { return None };
        let is_plain = matches!((owner.kind, owner.buffer), (DeclKind::Struct, None)) && !owner.is_library();
        let field = &self.db.decls[member];
        (is_plain && matches!(field.kind, DeclKind::Field) && field.parent == Some(owner.scope)).then_some(member)
    }

    /// What a pointer, constant buffer or descriptor handle stands for.
    pub(super) fn look_through(&mut self, value: Expr) -> Result<Expr, Expr> {
        let TyKind::Named(_, args) = self.db.types.kind(value.ty) else { return Err(value) };
        let inner = self.db.types.item(args, 0);
        match self.db.builtin(value.ty) {
            Builtin::Pointer | Builtin::ConstantBuffer | Builtin::Ref => Ok(value.wrap(ExprKind::Deref, inner)),
            Builtin::DescriptorHandle => Ok(value.wrap(ExprKind::Resolve, inner)),
            _ => Err(value),
        }
    }

    fn no_member(&mut self, ty: Ty, name: Name) -> Term {
        if !self.db.types.has_error(ty) {
            let message = format!("`{}` has no member `{}`", self.db.show(ty), name.symbol);
            let error = Diagnostic::error(codes::NO_SUCH_MEMBER, name.span, message);
            if let Some(advice) = self.advise_member(ty, name.symbol) {
                self.db.report(error.with_help(advice));
            } else {
                // The library's index also lists what only other instances of the type have.
                let mut known = self.db.member_names(ty);
                known.retain(|&known| {
                    let is_near = slang_base::closest_name(name.symbol.as_str(), [known]).is_some();
                    is_near && !self.db.members(ty, Symbol::new(known)).is_empty()
                });
                self.report_misspelling(error, name.symbol, &known);
            }
        }
        Term::error(name.span)
    }

    /// How to apply `name` to the value, if it is a swizzle of it.
    fn swizzle(&mut self, value: &Expr, name: Name) -> Option<impl FnOnce(Expr) -> Expr + use<>> {
        let text = name.symbol.as_str();
        let (mut elements, mut cells) = (Vec::new(), Vec::new());
        let is_tuple = self.db.builtin(value.ty) == Builtin::Tuple;
        let ty = if is_tuple {
            let items = self.db.pack_items(value.ty)?;
            elements = text.strip_prefix('_')?.split('_').try_mapped(|index| index.parse().ok())?;
            let types = elements.iter().try_mapped(|&index| items.get(usize::from(index)).copied())?;
            let pack = self.db.types.pack(&types);
            if let [only] = types[..] { only } else { self.db.library_type("Tuple", &[pack]) }
        } else {
            if matches!(self.db.types.kind(value.ty), TyKind::Named(..)) {
                return None;
            }
            let numeric = self.db.numeric(value.ty)?;
            // Only the library knows that a size which is not known yet will be large enough.
            let is_trusted = self.db.decls[self.db.view.decl].is_library();
            let is_within =
                |index: u8, size: Ty| self.db.types.as_int(size).map_or(is_trusted, |size| i64::from(index) < size);
            match numeric.shape {
                Shape::Matrix(rows, columns) => {
                    cells = matrix_swizzle(text)?;
                    cells
                        .iter()
                        .all(|&(row, column)| is_within(row, rows) && is_within(column, columns))
                        .then_some(())?;
                }
                shape => {
                    elements = vector_swizzle(text)?;
                    let fits = |&index: &u8| {
                        if let Shape::Vector(count) = shape { is_within(index, count) } else { index == 0 }
                    };
                    elements.iter().all(fits).then_some(())?;
                }
            }
            match elements.len() + cells.len() {
                1 => numeric.element,
                count => self.db.types.vector(numeric.element, count as i64),
            }
        };
        Some(move |value: Expr| match elements[..] {
            [] => value.wrap(|base| ExprKind::MatrixSwizzle(base, cells), ty),
            [index] if is_tuple => value.field(u32::from(index), ty),
            _ => value.wrap(|base| ExprKind::Swizzle(base, elements), ty),
        })
    }

    pub(crate) fn index(&mut self, base: Expr, mut indices: Vec<Expr>, span: Span) -> Expr {
        if self.db.types.has_error(base.ty) || indices.iter().any(|index| index.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        let pointee = self.db.builtin_arg(base.ty, Builtin::Pointer);
        if let [index] = &indices[..]
            && let Some(element) = self.db.element_type(base.ty).or(pointee)
            && (self.db.as_named(index.ty, crate::DeclKind::Struct).is_none() || pointee.is_some())
            && !matches!(self.db.types.kind(index.ty), TyKind::Vector(_, count) if self.db.types.as_int(count) != Some(1))
        {
            let index = self.integer_operand(indices.remove(0));
            let (ty, base, index) = (base.ty, Box::new(base), Box::new(index));
            return match pointee {
                Some(_) => Expr::new(ExprKind::Offset(base, index), ty, span).wrap(ExprKind::Deref, element),
                None => Expr::new(ExprKind::Index(base, index), element, span),
            };
        }
        if let ([index], Some(items)) = (&indices[..], self.db.pack_items(base.ty))
            && let Some(position) = self.db.fold_integer(index).and_then(|value| self.db.types.as_int(value))
            && let Some(&ty) = items.get(position as usize)
        {
            return base.field(position as u32, ty);
        }
        let name = Symbol::new(SUBSCRIPT);
        let candidates = self.db.members(base.ty, name);
        if !candidates.is_empty() {
            return self.call_overloads(Overloads::new(name, candidates, Some(base), span), indices, span);
        }
        match self.look_through(base) {
            Ok(inner) => self.index(inner, indices, span),
            Err(base) => self.fail(
                codes::NOT_INDEXABLE,
                span,
                format!("`{}` cannot be indexed in this way", self.db.show(base.ty)),
            ),
        }
    }

    /// Any integer as it is, and anything else as an `int`.
    pub(super) fn integer_operand(&mut self, value: Expr) -> Expr {
        let ty = self.db.underlying(value.ty);
        if ty != Ty::BOOL && self.db.is_integral(ty) { self.convert(value, ty) } else { self.convert(value, Ty::INT) }
    }

    /// The field `member` of `owner`, which is of the struct that declares it.
    pub(crate) fn field_access(&mut self, owner: Expr, member: DeclId) -> Expr {
        let Some((decl, args)) = self.db.as_named(owner.ty, DeclKind::Struct) else { return Expr::error(owner.span) };
        let ty = self.db.declared_type(member);
        let ty = self.db.substitute(ty, &self.db.types.items(args));
        let (fields, index) = (self.db.fields(decl), self.db.decls[member].index);
        if fields.get(index as usize).is_some_and(|field| field.decl == Some(member)) {
            return owner.field(index, ty);
        }
        for (index, field) in fields.iter().enumerate() {
            if let Some(&(_, offset, width)) = field.bits.iter().find(|bits| bits.0 == member) {
                return owner
                    .field(index as u32, field.ty)
                    .wrap(|storage| ExprKind::Bits { storage, offset, width }, ty);
            }
        }
        // A bit field of no width reads as zero, and ignores what is written to it.
        owner
            .field(0, fields.first().map_or(ty, |field| field.ty))
            .wrap(|storage| ExprKind::Bits { storage, offset: 0, width: 0 }, ty)
    }

    /// The part of `value` that is its base `wanted`; `value` itself if it has no such base.
    pub(crate) fn upcast(&mut self, value: Expr, wanted: Ty) -> Expr {
        match self.db.base_struct(value.ty) {
            Some(base) if value.ty != wanted && !self.db.is_abstract(wanted) => {
                self.upcast(value.field(0, base), wanted)
            }
            _ => value,
        }
    }
}

fn symbol_is(name: Name, text: &str) -> bool {
    name.symbol.as_str() == text
}

fn vector_swizzle(text: &str) -> Option<Vec<u8>> {
    let index = |letter| match letter {
        b'x' | b'r' => Some(0),
        b'y' | b'g' => Some(1),
        b'z' | b'b' => Some(2),
        b'w' | b'a' => Some(3),
        _ => None,
    };
    if text.len() > 4 { None } else { text.bytes().try_mapped(index) }
}

/// `_m01_m23` counts from zero, `_12_34` from one.
fn matrix_swizzle(text: &str) -> Option<Vec<(u8, u8)>> {
    let cell = |part: &str| match *part.as_bytes() {
        [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => Some((row - b'0', column - b'0')),
        [row @ b'1'..=b'4', column @ b'1'..=b'4'] => Some((row - b'1', column - b'1')),
        _ => None,
    };
    let parts = text.strip_prefix('_')?.split('_');
    parts.clone().all(|part| part.starts_with('m') == text.starts_with("_m")).then_some(())?;
    parts.try_mapped(cell).filter(|cells| cells.len() <= 4)
}
