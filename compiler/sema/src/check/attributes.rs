//! Evaluates the arguments of attributes.

use super::Term;
use crate::{Callee, DeclId, DeclKind, Expr, ExprKind, Program, Ty, codes};
use slang_base::{Span, Symbol};
use slang_syntax::ast;

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Symbol,
    pub args: Vec<AttributeArg>,
    /// Declared by a struct with `[__AttributeUsage]`.
    pub user_defined: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AttributeArg {
    /// An integer, which may depend on generic parameters.
    Int(Ty),
    /// Any other constant.
    Value(Expr),
    Text(Symbol),
    Function(Callee),
}

/// Attributes whose arguments are not values, and which are read from their syntax where they matter.
fn is_syntactic(name: &str) -> bool {
    name.starts_with("__")
        || name.contains("Derivative") && !name.starts_with("DerivativeGroup")
        || name.starts_with("PrimalSubstitute")
        || matches!(name, "require" | "allow" | "KnownBuiltin" | "RemovedSince")
}

impl Program {
    /// The attributes of a declaration, or of one of its parameters.
    pub fn attributes(&mut self, context: DeclId, syntax: &ast::Decl) -> Vec<Attribute> {
        if syntax.attributes.is_empty() {
            return Vec::new();
        }
        self.within(context, |program| {
            let written = syntax.attributes.iter().filter(|written| !is_syntactic(written.name.symbol.as_str()));
            written.map(|written| program.check_attribute(written)).collect()
        })
    }

    fn check_attribute(&mut self, written: &ast::Attribute) -> Attribute {
        let (name, span) = (written.name.symbol, written.span);
        if let Some(definition) = self.attribute_definition(name) {
            return Attribute { name, args: self.user_attribute_args(definition, written), user_defined: true, span };
        }
        let args = written.args.iter().filter_map(|arg| self.attribute_arg(name, arg)).collect();
        Attribute { name, args, user_defined: false, span }
    }

    /// `[Range(…)]` is defined by `struct RangeAttribute`. A `_` in the name may have been a `::`.
    pub(crate) fn attribute_definition(&mut self, name: Symbol) -> Option<DeclId> {
        if !self.scopes.has_user_attributes || self.decls[self.frame.decl].is_library() {
            return None;
        }
        let full = format!("{name}Attribute");
        let mut found = self.lookup(Symbol::new(&full));
        if let Some((namespace, rest)) = full.split_once('_').filter(|_| found.is_empty())
            && let Some(scope) = self.lookup(Symbol::new(namespace)).first()
        {
            found = self.qualified_members(scope.decl, Symbol::new(rest));
        }
        found.extend(self.lookup(name));
        found.iter().map(|candidate| candidate.decl).find(|&decl| self.decls[decl].has_attribute("__AttributeUsage"))
    }

    fn user_attribute_args(&mut self, definition: DeclId, written: &ast::Attribute) -> Vec<AttributeArg> {
        let mut fields = self.decls[definition].members.clone();
        fields.retain(|&member| self.decls[member].kind == DeclKind::Field);
        let required = fields.iter().filter(|&&field| !self.decls[field].is_defined()).count();
        if !(required..=fields.len()).contains(&written.args.len()) {
            let message =
                format!("`[{}]` takes {} arguments, not {}", written.name.symbol, fields.len(), written.args.len());
            self.error(codes::INVALID_ATTRIBUTE, written.span, message);
        }
        let mut args = Vec::new();
        for (arg, field) in written.args.iter().zip(fields) {
            let ty = self.declared_type(field);
            let value = self.check_expr(arg);
            let value = if self.types.is_generic(ty) { value } else { self.convert(value, ty) };
            args.push(self.constant_arg(value));
        }
        args
    }

    fn attribute_arg(&mut self, attribute: Symbol, arg: &ast::Expr) -> Option<AttributeArg> {
        if let (ast::ExprKind::String(name), "patchconstantfunc") = (&arg.kind, attribute.as_str()) {
            let name = ast::Expr { kind: ast::ExprKind::Name(Symbol::new(name)), span: arg.span };
            let Term::Overloads(overloads) = self.term(&name) else { return None };
            return self.only_callee(&overloads).map(AttributeArg::Function);
        }
        let is_count = ["numthreads", "maxvertexcount", "vk_binding", "vk_location", "vk_constant_id", "anyValueSize"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(attribute.as_str()));
        if is_count {
            let count = match self.term(arg) {
                // A macro for a tile's size often serves float arithmetic too.
                Term::Value(Expr { kind: ExprKind::Float(size), span, .. }) if size.fract() == 0.0 => {
                    Term::Value(Expr::new(ExprKind::Int(size as i64), Ty::INT, span))
                }
                term => term,
            };
            let count = self.term_as_argument(count, arg.span);
            if !self.is_value(count) && !self.types.has_error(count) {
                self.error(
                    codes::TYPE_MISMATCH,
                    arg.span,
                    format!("expected a number, found the type `{}`", self.show(count)),
                );
                return None;
            }
            return Some(AttributeArg::Int(count));
        }
        match (self.quietly(|program| program.check_expr(arg)), &arg.kind) {
            (Some(value), _) if self.first_runtime_part(&value).is_none() => Some(self.constant_arg(value)),
            (_, ast::ExprKind::Name(word)) => Some(AttributeArg::Text(*word)),
            _ => None,
        }
    }

    fn constant_arg(&mut self, value: Expr) -> AttributeArg {
        match (self.fold_integer(&value), &value.kind) {
            (Some(constant), _) => AttributeArg::Int(constant),
            (None, ExprKind::String(text)) => AttributeArg::Text(*text),
            _ if self.first_runtime_part(&value).is_some() => AttributeArg::Int(
                self.fail(codes::NOT_CONSTANT, value.span, "an attribute's arguments must be constants").ty,
            ),
            _ => AttributeArg::Value(value),
        }
    }
}
