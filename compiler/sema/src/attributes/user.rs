//! The attributes that a program declares for itself, with `[__AttributeUsage]` on a struct.

use super::AttributeKind;
use super::sites::{self, Sites};
use crate::body::BodyChecker;
use crate::{DeclId, DeclKind, Expr, ExprKind, ModuleId, Program, Ty, codes};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast;

#[derive(Clone)]
pub enum UserArgument {
    /// An integer, which may depend on generic parameters.
    Int(Ty),
    Text(Symbol),
    /// Any other constant.
    Value(Expr),
}

impl Program {
    /// `[Range(…)]` is defined by `struct RangeAttribute`. A `_` in the name may have been a `::`.
    pub(super) fn attribute_definition(&mut self, name: Symbol) -> Option<DeclId> {
        if !self.scopes.has_user_attributes || self.decls[self.view.decl].is_library() {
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
        let decls = found.iter().map(|candidate| candidate.decl);
        decls.find(|&decl| self.decls[decl].is_marked(AttributeKind::AttributeUsage))
    }

    /// A user's attribute hides a built-in one of its name. Which names those are is known only once a whole module
    /// has been declared, so this runs then, before anything is asked about its declarations.
    pub(crate) fn unmark_hidden_attributes(&mut self, module: ModuleId) {
        if !self.scopes.has_user_attributes {
            return;
        }
        let mut pending = vec![self.modules[module].decl];
        while let Some(id) = pending.pop() {
            pending.extend(&self.decls[id].members);
            let syntax = self.decls[id].syntax.clone();
            // Looking within a type would resolve its bases, and no attribute is declared there.
            let is_namespace = |decl: &DeclId| matches!(self.decls[*decl].kind, DeclKind::Namespace | DeclKind::Module);
            let scope = self.ancestors(id).find(is_namespace).unwrap_or(id);
            let mut marks = self.decls[id].marks.clone();
            marks.retain(|&(_, position)| {
                let name = syntax.attributes[position].name.symbol;
                self.within(scope, |program| program.attribute_definition(name)).is_none()
            });
            self.decls[id].marks = marks;
        }
    }

    /// Where the `[__AttributeUsage]`s of a definition allow it.
    pub(super) fn usage_of(&mut self, definition: DeclId) -> Sites {
        let usages = self.decls[definition].all_written(AttributeKind::AttributeUsage);
        let targets: Vec<ast::Expr> = usages.flat_mapped(|usage| usage.args.clone());
        let mut allowed = 0;
        for target in &targets {
            let target = self.within(definition, |program| program.checker().generic_argument(target));
            // The cases of the library's `_AttributeTargets`.
            allowed |= match self.types.as_int(target) {
                Some(1) => sites::STRUCT,
                Some(2) => sites::VARIABLE & !sites::PARAMETER,
                Some(3) => sites::CODE,
                Some(4) => sites::PARAMETER,
                _ => sites::DECLARATION,
            };
        }
        allowed
    }
}

impl BodyChecker<'_> {
    /// One argument for each field of the definition, less any at the end that have defaults.
    pub(super) fn user_arguments(&mut self, definition: DeclId, written: &ast::Attribute) -> Vec<UserArgument> {
        let mut fields = self.db.decls[definition].members.clone();
        fields.retain(|&member| self.db.decls[member].kind == DeclKind::Field);
        let required = fields.iter().count_where(|&&field| !self.db.decls[field].is_defined());
        if !(required..=fields.len()).contains(&written.args.len()) {
            let name = written.name.symbol;
            let message = format!("`[{name}]` takes {} arguments, not {}", fields.len(), written.args.len());
            self.db.error(codes::ATTRIBUTE_ARGUMENT_COUNT, written.span, message);
        }
        let mut args = Vec::new();
        for (arg, field) in written.args.iter().zip(fields) {
            let ty = self.db.declared_type(field);
            let value = self.check_expr(arg);
            let value = if self.db.types.is_generic(ty) { value } else { self.convert(value, ty) };
            args.push(match (self.db.fold_integer(&value), &value.kind) {
                (Some(constant), _) => UserArgument::Int(constant),
                (None, ExprKind::String(text)) => UserArgument::Text(*text),
                _ => UserArgument::Value(self.constant_argument(value)),
            });
        }
        args
    }
}
