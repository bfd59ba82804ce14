//! The types that declarations give themselves: a variable's, an alias's, an extension's target, a list of bases.

use crate::db::decl::Lazy;
use crate::{DeclId, DeclKind, Program, Ty, TyKind, codes};
use slang_base::limits;
use slang_base::lists::*;
use slang_syntax::ast;
use std::rc::Rc;

impl Program {
    /// The type of a variable, field or property; what an alias or extension names; an enum case's enum.
    pub fn declared_type(&mut self, id: DeclId) -> Ty {
        match self.decls[id].ty {
            Lazy::Done(ty) => return ty,
            Lazy::Busy => {
                self.report_cycle(id);
                return Ty::ERROR;
            }
            Lazy::Unset => self.decls[id].ty = Lazy::Busy,
        }
        let ty = self.within(id, |program| program.resolve_declared_type(id));
        self.decls[id].ty = Lazy::Done(ty);
        ty
    }

    pub(crate) fn report_cycle(&mut self, id: DeclId) {
        let message = format!("the definition of `{}` depends on itself", self.decls[id].name);
        self.diagnostics.error(codes::CYCLIC_REFERENCE, self.decls[id].span, message);
    }

    fn resolve_declared_type(&mut self, id: DeclId) -> Ty {
        let syntax = self.decls[id].syntax.clone();
        match &syntax.kind {
            ast::DeclKind::Var(var) if self.decls[id].kind == DeclKind::ValueParam => {
                self.value_parameter_type(id, var)
            }
            ast::DeclKind::Var(var) | ast::DeclKind::GlobalValueParam(var) => match &var.ty {
                Some(written) => {
                    let ty = self.checker().check_type(written);
                    let is_unsized = matches!(self.types.kind(ty), TyKind::Array(_, Ty::UNSIZED));
                    if is_unsized && var.init.is_some() { self.type_from_initializer(id, Some(ty)) } else { ty }
                }

                None => self.type_from_initializer(id, None),
            },
            ast::DeclKind::TypeAlias(ty) | ast::DeclKind::Property { ty, .. } | ast::DeclKind::Subscript { ty, .. } => {
                self.checker().check_type(ty)
            }
            ast::DeclKind::Extension { target, .. } => {
                self.view.in_header = true;
                self.checker().check_type(target)
            }
            ast::DeclKind::Buffer(kind, _) => {
                let contents = self.decls[id].buffer.map_or(Ty::ERROR, |contents| self.self_type(contents));
                let name = if *kind == ast::BufferKind::Constant { "ConstantBuffer" } else { "TextureBuffer" };
                self.library_type(name, &[contents])
            }
            ast::DeclKind::EnumCase { .. } => self.decls[id].parent.map_or(Ty::ERROR, |owner| self.self_type(owner)),
            _ => Ty::ERROR,
        }
    }

    /// As it is written, or else that of the default.
    fn value_parameter_type(&mut self, id: DeclId, var: &ast::Var) -> Ty {
        // It stands in its owner's header, where the owner's members are not in scope: finding those may need this type.
        self.view.decl = self.decls[id].parent.unwrap_or(id);
        self.view.in_header = true;
        match (&var.ty, &var.init) {
            (Some(written), _) => self.checker().check_type(written),
            (None, Some(default)) => self.checker().check_expr(default).ty,
            (None, None) => Ty::INT,
        }
    }

    /// The type of `this` inside a type or an extension.
    pub fn self_type(&mut self, id: DeclId) -> Ty {
        match self.decls[id].kind {
            DeclKind::Extension => self.declared_type(id),
            DeclKind::Interface => {
                let this = self.decls[id].params[self.decls[id].params.len() - 1];
                self.types.intern(TyKind::Param(this))
            }
            _ => {
                let args = self.identity_list(id);
                self.named(id, args)
            }
        }
    }

    /// The nearest type or extension around `id`, or `id` itself if it is one.
    pub fn enclosing_type(&self, id: DeclId) -> Option<DeclId> {
        use DeclKind::*;
        self.ancestors(id).find(|&outer| matches!(self.decls[outer].kind, Struct | Interface | Enum | Extension))
    }

    /// What follows the `:` of a type, an extension or an associated type, with conjunctions taken apart.
    pub(crate) fn bases(&mut self, id: DeclId) -> Rc<[Ty]> {
        match &self.decls[id].bases {
            Lazy::Done(bases) => return bases.clone(),
            Lazy::Busy => {
                self.conformances.note_partial_answer();
                return Rc::from([]);
            }
            Lazy::Unset => self.decls[id].bases = Lazy::Busy,
        }
        let syntax = self.decls[id].syntax.clone();
        let mut bases = Vec::new();
        self.within(id, |program| {
            program.view.in_header = true;
            for written in base_syntax(&syntax) {
                let base = program.checker().check_type(written);
                if let Some(problem) = program.unknown_base(id, base) {
                    let message = format!("`{}` cannot be inherited from, as it is {problem}", program.show(base));
                    program.error(codes::INVALID_BASE, written.span, message);
                    continue;
                }
                // Asking for the base's own bases first makes every cycle of inheritance show up here.
                if let TyKind::Named(decl, _) = program.types.kind(base)
                    && program.decls[id].kind == program.decls[decl].kind
                {
                    if matches!(program.decls[decl].bases, Lazy::Busy) {
                        program.report_cycle(id);
                        continue;
                    }
                    program.bases(decl);
                }
                program.split_conjunction(base, &mut bases);
            }
        });
        self.count_generations(id, &mut bases);
        let bases: Rc<[Ty]> = bases.into();
        self.decls[id].bases = Lazy::Done(bases.clone());
        bases
    }

    /// Drops the bases if their chain is too long, since all that follows it does so by recursion.
    fn count_generations(&mut self, id: DeclId, bases: &mut Vec<Ty>) {
        let mut generations = 0;
        for &base in bases.iter() {
            if let Some((base, _)) = self.as_named(base, self.decls[id].kind) {
                self.bases(base);
                generations = generations.max(self.decls[base].generations + 1);
            }
        }
        if generations > limits::NESTING_DEPTH {
            let message = format!("inheritance is deeper than the limit of {}", limits::NESTING_DEPTH);
            self.diagnostics.error(codes::LIMIT_EXCEEDED, self.decls[id].span, message);
            return bases.clear();
        }
        self.decls[id].generations = generations;
    }

    /// A base that stands for another type could close a cycle that no declaration shows.
    fn unknown_base(&self, id: DeclId, base: Ty) -> Option<&'static str> {
        match (self.decls[id].kind, self.types.kind(base)) {
            (DeclKind::Interface, TyKind::Param(_) | TyKind::Associated(..)) => Some("not an interface"),
            (DeclKind::Struct, TyKind::Named(decl, _)) => {
                let decl = &self.decls[decl];
                let is_alias = matches!(decl.syntax.kind, ast::DeclKind::Struct(ast::Aggregate { alias: Some(_), .. }));
                (decl.kind == DeclKind::Struct && (is_alias || decl.is_linked)).then_some("chosen when linking")
            }
            _ => None,
        }
    }

    pub fn split_conjunction(&self, ty: Ty, parts: &mut Vec<Ty>) {
        match self.types.kind(ty) {
            TyKind::Conjunction(a, b) => {
                self.split_conjunction(a, parts);
                self.split_conjunction(b, parts);
            }
            TyKind::Error => {}
            _ => parts.push(ty),
        }
    }

    pub fn base_struct(&mut self, ty: Ty) -> Option<Ty> {
        let (decl, args) = self.as_named(ty, DeclKind::Struct)?;
        let base = *self.bases(decl).first()?;
        self.as_named(base, DeclKind::Struct)?;
        Some(self.substitute(base, &self.types.items(args)))
    }

    /// The integer type that holds an enum.
    pub fn enum_tag(&mut self, id: DeclId) -> Ty {
        self.bases(id).first().copied().filter(|&base| self.types.as_scalar(base).is_some()).unwrap_or(Ty::INT)
    }

    /// The integer type of an enum; any other type as it is.
    pub fn underlying(&mut self, ty: Ty) -> Ty {
        self.as_named(ty, DeclKind::Enum).map_or(ty, |(decl, _)| self.enum_tag(decl))
    }

    /// The default argument of a generic parameter.
    pub(crate) fn param_default(&mut self, param: DeclId) -> Option<Ty> {
        match self.decls[param].value {
            Lazy::Done(value) => return value,
            Lazy::Busy => return None,
            Lazy::Unset => {}
        }
        let syntax = self.decls[param].syntax.clone();
        let ast::DeclKind::Var(ast::Var { init: Some(default), .. }) = &syntax.kind else { return None };
        self.decls[param].value = Lazy::Busy;
        let value = self.within(self.decls[param].parent?, |program| {
            program.view.in_header = true;
            program.checker().generic_argument(default)
        });
        self.decls[param].value = Lazy::Done(Some(value));
        Some(value)
    }
}

pub(crate) fn base_syntax(syntax: &ast::Decl) -> &[ast::Expr] {
    use ast::DeclKind::*;
    match &syntax.kind {
        Struct(body) | Class(body) | Interface(body) | Enum(body) | Extension { body, .. } => &body.bases,
        AssociatedType { bounds, .. } | GlobalTypeParam { bounds } => bounds,
        _ => &[],
    }
}
