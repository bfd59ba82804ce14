//! Walks a module, and has each declaration checked.

use crate::{AttributeKind, DeclId, DeclKind, ExprKind, ModuleId, Program, Ty, Visibility, codes};
use slang_base::Diagnostic;
use slang_syntax::ast::{self, AccessorKind, ModifierKind};

impl Program {
    pub(crate) fn check_module(&mut self, module: ModuleId) {
        let root = self.modules[module].decl;
        let first_error = self.diagnostics.len();
        self.check_decl(root);
        for (context, syntax) in std::mem::take(&mut self.scopes.assertions) {
            self.within(context, |program| program.check_assertion(&syntax));
        }
        while let Some((context, decl, args, span)) = self.unchecked_arguments.pop() {
            self.within(context, |program| program.check_type_arguments(decl, args, span));
        }
        self.check_promises(module);
        self.diagnostics.sort_from(first_error);
    }

    pub(crate) fn check_decl(&mut self, id: DeclId) {
        self.within(id, |program| {
            program.check_own_rules(id);
            program.check_usings(id);
        });
        if let Some(contents) = self.decls[id].buffer.filter(|_| self.decls[id].kind == DeclKind::Variable) {
            self.check_decl(contents);
        }
        // A function's members are checked where they stand in its body. Others may be added while these are checked.
        let mut next = 0;
        while let Some(&member) = self.decls[id].members.get(next)
            && self.decls[id].function_syntax().is_none()
        {
            self.check_decl(member);
            next += 1;
        }
    }

    fn check_own_rules(&mut self, id: DeclId) {
        let (kind, syntax) = (self.decls[id].kind, self.decls[id].syntax.clone());
        self.check_generics(id);
        if !self.decls[id].is_library() && !matches!(syntax.kind, ast::DeclKind::Empty) {
            self.check_placement(id);
            self.check_modifiers(&syntax, self.site_of(id));
            self.check_attributes(id);
            self.check_redeclaration(id);
            self.check_visibility(id);
            self.check_overrides_something(id);
        }
        match kind {
            DeclKind::Struct | DeclKind::Enum | DeclKind::Extension | DeclKind::Interface => {
                self.check_bases(id);
                self.check_contents(id);
                if kind == DeclKind::Interface && syntax.has(ModifierKind::Dyn) {
                    self.check_dyn_interface(id);
                }
            }
            DeclKind::AssociatedType => self.check_bases(id),
            DeclKind::Alias => _ = self.declared_type(id),
            DeclKind::EnumCase => _ = self.within(id, |program| program.constant_of(id)),
            DeclKind::Field | DeclKind::Variable => {
                self.check_variable(id);
                if kind == DeclKind::Variable && self.is_static_constant(id) && !self.decls[id].is_library() {
                    self.constant_of(id);
                }
                self.check_derivative_member(id);
            }
            DeclKind::Function | DeclKind::Constructor | DeclKind::Accessor(_) => {
                self.check_parameters(id);
                self.body(id);
                self.check_derivative_attributes(id);
            }
            DeclKind::Subscript | DeclKind::Property => self.check_parameters(id),
            _ => {}
        }
    }

    fn constant_of(&mut self, id: DeclId) -> Ty {
        let args = self.identity_list(id);
        self.constant(id, args)
    }

    fn check_assertion(&mut self, syntax: &ast::Decl) {
        let ast::DeclKind::StaticAssert(args) = &syntax.kind else { return };
        let [condition, rest @ ..] = &args[..] else { return };
        let condition = self.check_expr(condition);
        let condition = self.convert(condition, Ty::BOOL);
        let value = self.require_constant(condition);
        let message = match rest.first().map(|message| self.check_expr(message).kind) {
            Some(ExprKind::String(text)) => format!("static assertion failed: {text}"),
            _ => "static assertion failed".into(),
        };
        match self.types.as_int(value) {
            Some(0) => self.error(codes::STATIC_ASSERTION, syntax.span, message),
            None if !self.types.is_generic(value) => {
                self.linked_assertions.push((self.frame.decl, value, syntax.span, message))
            }
            _ => {}
        }
    }

    /// The `static_assert`s outside functions that could not be decided before linking: each condition and its error.
    pub fn open_assertions(&self) -> Vec<(Ty, Diagnostic)> {
        let reachable = self.linked_assertions.iter().filter(|entry| self.is_reachable(entry.0));
        reachable
            .map(|(_, value, span, message)| (*value, Diagnostic::error(codes::STATIC_ASSERTION, *span, message)))
            .collect()
    }

    fn check_placement(&mut self, id: DeclId) {
        use DeclKind::*;
        let decl = &self.decls[id];
        let Some(parent) = decl.parent.map(|parent| &self.decls[parent]) else { return };
        let in_type = matches!(parent.kind, Struct | Interface | Extension | Enum);
        let is_global = matches!(parent.kind, Module | Namespace);
        if decl.kind == Constructor
            && parent.kind == Extension
            && decl.function_syntax().is_some_and(|func| func.params.is_empty())
        {
            let message =
                "a constructor that takes nothing belongs in the type itself, where every use of the type can see it";
            return self.error(codes::DEFAULT_CONSTRUCTOR_IN_EXTENSION, decl.span, message);
        }
        let problem = match decl.kind {
            Constructor | Subscript if !in_type => "belongs inside a type or an extension",
            AssociatedType if parent.kind != Interface => "belongs inside an interface",
            AssociatedType if parent.is_marked(AttributeKind::Com) => "cannot be in a `[COM]` interface",
            Constructor if parent.kind == Interface && decl.is_defined() => "cannot have a default, as a method can",
            Function | Enum | Property if parent.function_syntax().is_some() => "cannot be inside a function",
            Accessor(_)
                if parent.parent.is_some_and(|owner| self.decls[owner].kind == Interface)
                    && decl.is_defined()
                    && parent.members.iter().any(|&other| !self.decls[other].is_defined()) =>
            {
                "has a default, so the other accessors need one too"
            }
            Extension | Namespace if !is_global => "belongs at the top level of a file or namespace",
            Struct if matches!(decl.syntax.kind, ast::DeclKind::GlobalTypeParam { .. }) && parent.kind != Module => {
                "belongs at the top level of a file"
            }
            Interface if parent.kind == Interface || parent.function_syntax().is_some() => "cannot be declared here",
            Struct | Enum | Alias if parent.kind == Interface => {
                "cannot be declared in an interface; use `associatedtype`"
            }
            Field if parent.kind == Interface => "cannot be required by an interface; use a `property`",
            Field if parent.kind == Extension => "cannot be added by an extension; only static members can",
            Variable if decl.buffer.is_some() && !is_global => "belongs at the top level of a file or namespace",
            Accessor(kind)
                if kind != AccessorKind::Set && decl.function_syntax().is_some_and(|func| !func.params.is_empty()) =>
            {
                "takes no parameters"
            }
            Accessor(_) if decl.function_syntax().is_some_and(|func| func.params.len() > 1) => {
                "takes one parameter at most"
            }
            Enum if decl.has(ModifierKind::EnumClass) && decl.name.as_str().starts_with('$') => {
                "needs a name, as it is scoped"
            }
            _ => return,
        };
        self.error(codes::NOT_ALLOWED_HERE, decl.span, format!("this declaration {problem}"));
    }

    fn check_redeclaration(&mut self, id: DeclId) {
        let decl = &self.decls[id];
        let (Some(parent), name, module) = (decl.parent, decl.name, decl.module) else { return };
        if name.as_str().is_empty() || decl.buffer.is_some() || self.decls[parent].function_syntax().is_some() {
            return;
        }
        for earlier in self.members_named(self.decls[parent].scope, name) {
            let (a, b) = (&self.decls[earlier], &self.decls[id]);
            let may_share = (a.kind == DeclKind::Namespace && b.kind == DeclKind::Namespace)
                || a.has(ModifierKind::Extern) != b.has(ModifierKind::Extern);
            if earlier >= id || a.module != module || may_share {
                continue;
            }
            let (code, message) = if !a.is_callable() || !b.is_callable() {
                (codes::REDECLARATION, format!("`{name}` is already declared"))
            } else if !self.same_parameters(earlier, id) || !self.same_kind_of_call(earlier, id) {
                continue;
            } else if self.decls[earlier].is_defined() && self.decls[id].is_defined() {
                (codes::REDEFINITION, format!("`{name}` already has a body for these parameters"))
            } else if self.decls[id].params.is_empty() && self.signature(earlier).result != self.signature(id).result {
                (codes::REDECLARED_RESULT, format!("`{name}` was declared with another result type"))
            } else {
                continue;
            };
            let error = Diagnostic::error(code, self.decls[id].span, message);
            return self.report(error.with_note(self.decls[earlier].span, "first declared here"));
        }
    }

    fn same_kind_of_call(&self, a: DeclId, b: DeclId) -> bool {
        let (a, b) = (&self.decls[a], &self.decls[b]);
        let is_for_a_target = |decl: &crate::Decl| {
            decl.is_marked(AttributeKind::SpecializedForTarget) || decl.is_marked(AttributeKind::TargetIntrinsic)
        };
        [ModifierKind::Prefix, ModifierKind::Postfix].iter().all(|&kind| a.has(kind) == b.has(kind))
            && !is_for_a_target(a)
            && !is_for_a_target(b)
    }

    fn check_visibility(&mut self, id: DeclId) {
        let (decl, own) = (&self.decls[id], self.visibility(id));
        let (Some(parent), span) = (decl.parent, decl.span) else { return };
        let in_type = self.enclosing_type(parent) == Some(parent) || matches!(decl.kind, DeclKind::Accessor(_));
        if own == Visibility::Private && (!in_type || self.decls[parent].kind == DeclKind::Interface) {
            return self.error(
                codes::MISPLACED_PRIVATE,
                span,
                "only a member of a struct or an extension can be `private`",
            );
        }
        if self.decls[parent].kind == DeclKind::Struct
            && decl.has(ModifierKind::Public)
            && !matches!(decl.kind, DeclKind::Struct | DeclKind::Enum)
            && own > self.visibility(parent)
        {
            return self.error(
                codes::MORE_VISIBLE_THAN_PARENT,
                span,
                format!("`{}` is more visible than its type", decl.name),
            );
        }
        if self.modules[decl.module].is_public_by_default {
            return;
        }
        let types = match decl.kind {
            DeclKind::Field | DeclKind::Variable | DeclKind::Alias | DeclKind::Property => vec![self.declared_type(id)],
            DeclKind::Function | DeclKind::Constructor | DeclKind::Subscript => {
                let signature = self.signature(id);
                let result = (self.decls[id].kind != DeclKind::Constructor).then_some(signature.result);
                signature.explicit_params().iter().map(|param| param.ty).chain(result).chain(signature.throws).collect()
            }
            _ => return,
        };
        let reach = self
            .ancestors(id)
            .filter(|&outer| matches!(self.decls[outer].kind, DeclKind::Struct | DeclKind::Interface));
        let own = reach.map(|outer| self.visibility(outer)).fold(own, Visibility::min);
        if let Some(hidden) = types.into_iter().find_map(|ty| self.less_visible_part(ty, own)) {
            let message = format!(
                "`{}` mentions `{}`, which is less visible than it",
                self.decls[id].name, self.decls[hidden].name
            );
            self.error(codes::LESS_VISIBLE_TYPE, span, message);
        }
    }

    fn less_visible_part(&self, ty: Ty, wanted: Visibility) -> Option<DeclId> {
        match self.types.kind(ty) {
            crate::TyKind::Named(decl, _) if self.decls[decl].buffer.is_none() && self.visibility(decl) < wanted => {
                Some(decl)
            }
            kind => self.types.parts(kind).into_iter().find_map(|part| self.less_visible_part(part, wanted)),
        }
    }
}
