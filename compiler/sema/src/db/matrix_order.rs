//! Whether matrices are stored by rows or by columns. That is no part of a type, so it is read from a declaration.

use crate::body::{Overloads, Term};
use crate::names::Candidate;
use crate::{DeclId, DeclKind, Program, Ty, TyKind, codes};
use slang_base::BufferKind;
use slang_base::lists::*;
use slang_syntax::ast;

/// The values of `matrix`'s fourth argument. Any other leaves the order to the compiler's default.
const ROW_MAJOR: i64 = 1;
const COLUMN_MAJOR: i64 = 2;

impl Program {
    /// What a declaration says of the matrices that its type, `ty`, names. `args` are its generic arguments.
    pub fn is_row_major(&mut self, context: DeclId, syntax: &ast::Decl, ty: Ty, args: &[Ty]) -> Option<bool> {
        if !self.names_a_matrix(ty) {
            return None;
        }
        let order = self.declared_order(context, syntax)?;
        let order = self.substitute(order, args);
        self.types.as_int(order).filter(|&order| order != 0).map(|order| order == ROW_MAJOR)
    }

    /// `buffer.Load<row_major float3x4>` would read the default order, since only declarations have another.
    pub(crate) fn check_order_is_kept(&mut self, function: &Overloads, args: &[ast::Expr]) {
        let is_of_bytes =
            function.receiver.as_ref().is_some_and(|it| self.buffer_kind(it.ty) == Some(BufferKind::ByteAddress));
        if let Some(arg) = args.first().filter(|_| is_of_bytes)
            && self.written_order(self.view.decl, arg).is_some()
        {
            let message = "a matrix in a byte-address buffer has an order of its own only as the field of a struct";
            self.error(codes::NOT_SUPPORTED, arg.span, message);
        }
    }

    /// The fields of a struct do not count: they say their own order.
    fn names_a_matrix(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Matrix(..) => true,
            TyKind::Scalar(_) | TyKind::Vector(..) => false,
            kind => self.types.parts(kind).into_iter().any(|part| self.names_a_matrix(part)),
        }
    }

    fn declared_order(&mut self, context: DeclId, syntax: &ast::Decl) -> Option<Ty> {
        if let Some(order) = syntax.modifiers.iter().find_map(order_of) {
            return Some(self.types.int(order));
        }
        match &syntax.kind {
            ast::DeclKind::Var(ast::Var { ty: Some(ty), .. }) | ast::DeclKind::TypeAlias(ty) => {
                self.written_order(context, ty)
            }
            _ => None,
        }
    }

    fn written_order(&mut self, context: DeclId, ty: &ast::Expr) -> Option<Ty> {
        match &ty.kind {
            ast::ExprKind::Modified(modifier, inner) => match order_of(modifier) {
                Some(order) => Some(self.types.int(order)),
                None => self.written_order(context, inner),
            },
            ast::ExprKind::Index(inner, _) | ast::ExprKind::Pointer(inner) => self.written_order(context, inner),
            ast::ExprKind::Generic(base, args) => match (&base.kind, args.get(3)) {
                (ast::ExprKind::Name(name), Some(order)) if name.as_str() == "matrix" => {
                    Some(self.within(context, |program| program.checker().generic_argument(order)))
                }
                _ => std::iter::once(&**base).chain(args).find_map(|part| self.written_order(context, part)),
            },
            _ if self.scopes.has_user_aliases => {
                let alias = self.within(context, |program| program.declarations_named(ty)).first()?.decl;
                let is_alias = self.decls[alias].kind == DeclKind::Alias
                    && alias != context
                    && self.declared_type(alias) != Ty::ERROR;
                let syntax = is_alias.then(|| self.decls[alias].syntax.clone())?;
                self.declared_order(alias, &syntax).filter(|&order| self.types.as_int(order).is_some())
            }
            _ => None,
        }
    }

    /// What a name, or a path of them, finds.
    fn declarations_named(&mut self, path: &ast::Expr) -> Vec<Candidate> {
        match &path.kind {
            ast::ExprKind::Name(name) => self.lookup(*name),
            ast::ExprKind::GlobalName(name) => self.qualified_members(self.current_module().decl, *name),
            ast::ExprKind::Member(base, name) => match self.quietly(|program| program.checker().term(base)) {
                Some(Term::Namespace(namespace)) => self.qualified_members(namespace, name.symbol),
                Some(Term::Type(ty, _)) => self.members(ty, name.symbol),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

fn order_of(modifier: &ast::Modifier) -> Option<i64> {
    match modifier.kind {
        ast::ModifierKind::RowMajor => Some(ROW_MAJOR),
        ast::ModifierKind::ColumnMajor => Some(COLUMN_MAJOR),
        _ => None,
    }
}
