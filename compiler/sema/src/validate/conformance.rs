//! What may follow a type's `:`, and whether the type has all that its interfaces require.

use crate::rules::base_syntax;
use crate::{AttributeKind, Callee, DeclId, DeclKind, Program, Ty, TyKind, Witness, codes};
use slang_base::{Diagnostic, Span};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};

impl Program {
    pub(super) fn check_bases(&mut self, id: DeclId) {
        let (kind, syntax, bases) = (self.decls[id].kind, self.decls[id].syntax.clone(), self.bases(id));
        if kind == DeclKind::Extension {
            self.check_extension_target(id);
        }
        for (position, &base) in bases.iter().enumerate() {
            let span = base_syntax(&syntax).get(position).map_or(syntax.span, |written| written.span);
            let is_allowed = match kind {
                _ if self.is_interface(base) => true,
                DeclKind::Struct => {
                    position == 0 && self.as_named(base, DeclKind::Struct).is_some() && self.type_tag(base).is_none()
                }
                DeclKind::Enum => position == 0 && self.types.as_scalar(base).is_some_and(|scalar| !scalar.is_float()),
                _ => false,
            };
            if !is_allowed
                || (kind == DeclKind::Struct
                    && !self.is_interface(base)
                    && self.current_module().version >= LanguageVersion::V2026)
            {
                self.error(
                    codes::INVALID_BASE,
                    span,
                    format!("`{}` cannot be inherited from here, as it is not an interface", self.show(base)),
                );
            } else if let Some((base, _)) = self.as_named(base, DeclKind::Struct)
                && self.decls[base].module != self.decls[id].module
                && !self.decls[base].is_library()
                && !self.decls[base].is_marked(AttributeKind::Open)
            {
                let message =
                    format!("`{}` is of another module, so it must be `[open]` to be inherited", self.decls[base].name);
                self.error(codes::IMPLICITLY_SEALED, span, message);
            } else if let Some((interface, _)) = self.as_named(base, DeclKind::Interface) {
                self.check_inheritable(id, interface, span);
                self.check_dyn_base(id, interface, span);
                if !matches!(kind, DeclKind::Interface | DeclKind::AssociatedType) {
                    self.check_conformance(id, base, span);
                }
            }
        }
    }

    fn check_extension_target(&mut self, id: DeclId) {
        let (target, span) = (self.declared_type(id), self.decls[id].span);
        if self.is_interface(target) {
            let message = format!("an interface cannot be extended; write `extension<T : {}> T`", self.show(target));
            self.error(codes::INVALID_EXTENSION, span, message);
        }
        let constraints = self.constraints(id);
        for param in self.decls[id].own_params().to_vec() {
            let ty = self.types.intern(TyKind::Param(param));
            let in_constraint = constraints.iter().any(|constraint| match constraint.requirement {
                crate::decl::Requirement::Conforms(other) => self.mentions(other, ty),
                crate::decl::Requirement::Equals(other) => self.mentions(other, ty) || constraint.subject == ty,
                _ => false,
            });
            if !self.mentions(target, ty)
                && !in_constraint
                && !self.types.has_error(target)
                && self.param_default(param).is_none()
            {
                let message = format!("nothing in the extended type determines `{}`", self.decls[param].name);
                self.error(codes::UNUSED_EXTENSION_PARAMETER, self.decls[param].span, message);
            }
        }
    }

    fn check_inheritable(&mut self, id: DeclId, interface: DeclId, span: Span) {
        let (decl, base) = (&self.decls[id], &self.decls[interface]);
        if base.is_marked(AttributeKind::Sealed)
            && base.module != decl.module
            && !matches!(decl.kind, DeclKind::AssociatedType | DeclKind::Interface)
        {
            self.error(
                codes::SEALED,
                span,
                format!("`{}` is sealed: only its own module's types conform to it", base.name),
            );
        } else if base.is_marked(AttributeKind::Com)
            && !decl.is_marked(AttributeKind::Com)
            && !matches!(decl.syntax.kind, ast::DeclKind::Class(_))
        {
            self.error(
                codes::INVALID_COM,
                decl.span,
                format!("only a class or a `[COM]` interface can inherit `{}`", base.name),
            );
        }
    }

    fn check_conformance(&mut self, id: DeclId, base: Ty, span: Span) {
        let mut this = self.self_type(id);
        if let ast::DeclKind::Struct(ast::Aggregate { alias: Some(alias), .. }) = &self.decls[id].syntax.clone().kind {
            this = self.check_type(alias);
            if !self.conforms(this, base) {
                self.error(
                    codes::UNMET_CONSTRAINT,
                    alias.span,
                    format!("`{}` does not conform to `{}`", self.show(this), self.show(base)),
                );
            }
            return;
        }
        if self.decls[id].is_linked && self.is_abstract(this) || self.types.has_error(this) {
            return;
        }
        let mut interfaces = vec![base];
        while let Some(interface) = interfaces.pop() {
            interfaces.extend(self.inherited_interfaces(interface, this));
            let Some((decl, _)) = self.as_named(interface, DeclKind::Interface) else { continue };
            // An extension of every `T : IBase` has nothing to prove of `IBase`.
            if self.decls[id].kind == DeclKind::Extension && self.is_bound_by(this, decl) {
                continue;
            }
            let args = self.requirement_args(interface, this);
            let args = self.types.items(args);
            let mut requirements = self.decls[decl].members.clone();
            slang_base::sort_by_key(&mut requirements, |&member| self.decls[member].kind != DeclKind::AssociatedType);
            if requirements.into_iter().all(|requirement| self.check_requirement(requirement, &args, span)) {
                self.check_interface_constraints(decl, &args, span);
            }
        }
    }

    /// `args` are the interface's, ending with the conforming type.
    fn check_requirement(&mut self, requirement: DeclId, args: &[Ty], span: Span) -> bool {
        let this = args[args.len() - 1];
        let is_met = match self.decls[requirement].kind {
            DeclKind::AssociatedType => match self.implemented_type(requirement, this, args) {
                Some(ty) => return self.check_associated_bounds(requirement, ty, args, span),
                None => self.is_abstract(this),
            },
            DeclKind::Variable => self.has_constant_for(requirement, args),
            DeclKind::Function | DeclKind::Constructor => self.has_witness(requirement, args),
            DeclKind::Subscript | DeclKind::Property => {
                self.decls[requirement].members.clone().into_iter().all(|accessor| self.has_witness(accessor, args))
            }
            _ => true,
        };
        if !is_met {
            self.report_unmet(requirement, this, span);
        }
        is_met
    }

    fn check_associated_bounds(&mut self, requirement: DeclId, ty: Ty, args: &[Ty], span: Span) -> bool {
        for &bound in self.bases(requirement).iter() {
            let bound = self.substitute(bound, args);
            if !self.conforms(ty, bound) {
                let message = format!(
                    "`{}` is `{}`, which does not conform to `{}`",
                    self.decls[requirement].name,
                    self.show(ty),
                    self.show(bound)
                );
                self.error(codes::DOES_NOT_CONFORM, span, message);
                return false;
            }
        }
        true
    }

    fn check_interface_constraints(&mut self, interface: DeclId, args: &[Ty], span: Span) {
        let own = self.constraints(interface).len();
        for constraint in self.inner_constraints(interface).into_iter().skip(own) {
            if let Err(failure) = self.check_constraint(&constraint, args) {
                let message = format!("this does not meet `{}`: {}", self.decls[interface].name, self.explain(failure));
                return self.error(codes::UNMET_CONSTRAINT, span, message);
            }
        }
    }

    fn has_constant_for(&mut self, requirement: DeclId, args: &[Ty]) -> bool {
        let list = self.types.list(args);
        let (found, found_args) = self.defining_variable(requirement, list);
        if found == requirement {
            return self.argument_named(args[args.len() - 1], self.decls[requirement].name).is_some();
        }
        let (wanted, given) = (self.declared_type(requirement), self.declared_type(found));
        let (wanted, given) = (self.substitute(wanted, args), self.substitute(given, &self.types.items(found_args)));
        let is_constant = self.decls[found].kind != DeclKind::Variable || self.decls[found].has(ModifierKind::Const);
        is_constant && self.can_convert(given, wanted, false)
    }

    fn has_witness(&mut self, requirement: DeclId, outer: &[Ty]) -> bool {
        let mut args = self.identity_args(requirement);
        args[..outer.len()].copy_from_slice(outer);
        let required = Callee::new(requirement, self.types.list(&args));
        match self.witness(&required) {
            Some(Witness::Function(found)) => {
                self.check_override(requirement, found.decl);
                self.check_differentiable_witness(requirement, found.decl);
                self.check_same_places(found.decl, requirement, self.decls[found.decl].span);
                self.demands_no_more(requirement, &found)
            }
            Some(_) => true,
            // A generic requirement's own constraints speak of `This`, which stays unknown until it is called.
            None => {
                let mut members = Vec::new();
                self.implemented_members(outer[outer.len() - 1], self.decls[requirement].name, &mut members);
                let arity = |program: &mut Self, decl: DeclId| {
                    (program.decls[decl].own_params().len(), program.signature(decl).params.len())
                };
                let wanted = arity(self, requirement);
                let depends_on_outer =
                    self.constraints(requirement).iter().any(|constraint| match constraint.requirement {
                        crate::decl::Requirement::Conforms(bound) => self.types.is_generic(bound),
                        _ => true,
                    });
                depends_on_outer
                    && members
                        .iter()
                        .any(|member| self.decls[member.decl].is_callable() && arity(self, member.decl) == wanted)
            }
        }
    }

    /// A generic method must take all the arguments that its requirement does.
    fn demands_no_more(&mut self, requirement: DeclId, found: &Callee) -> bool {
        let (constraints, args) = (self.constraints(found.decl), self.types.items(found.args));
        let own = args.split_at(self.decls[found.decl].outer_count as usize).1;
        found.decl == requirement
            || constraints.iter().all(|constraint| {
                let is_plain = match constraint.requirement {
                    crate::decl::Requirement::Conforms(bound) => !self.types.is_generic(bound),
                    requirement => requirement == crate::decl::Requirement::NonEmpty,
                };
                let subject = self.substitute(constraint.subject, &args);
                !is_plain || !own.contains(&subject) || self.check_constraint(constraint, &args).is_ok()
            })
    }

    fn check_override(&mut self, requirement: DeclId, found: DeclId) {
        let decl = &self.decls[found];
        if found != requirement
            && self.decls[requirement].kind == DeclKind::Function
            && self.decls[requirement].is_defined()
            && !decl.has(ModifierKind::Override)
            && self.requiring_interface(found).is_none()
            && !decl.parent.is_some_and(|owner| {
                self.decls[owner].kind == DeclKind::Extension && base_syntax(&self.decls[owner].syntax).is_empty()
            })
            && !decl.is_library()
        {
            self.error(
                codes::MISSING_OVERRIDE,
                decl.span,
                format!("`{}` replaces the interface's default, so it needs `override`", decl.name),
            );
        }
    }

    pub(super) fn check_overrides_something(&mut self, id: DeclId) {
        let (decl, name) = (&self.decls[id], self.decls[id].name);
        let Some(owner) = decl.parent.filter(|_| decl.kind == DeclKind::Function && decl.has(ModifierKind::Override))
        else {
            return;
        };
        if self.decls[owner].kind == DeclKind::Interface {
            return self.error(codes::OVERRIDE_IN_INTERFACE, decl.span, "a requirement cannot `override` another");
        }
        let this = self.self_type(owner);
        let mut interfaces = self.all_bounds(this);
        interfaces.extend(self.bases(owner).iter().flat_map(|&base| self.all_bounds(base)));
        let requires_it = |&interface: &Ty| {
            self.as_named(interface, DeclKind::Interface)
                .is_some_and(|(decl, _)| decl != owner && !self.members_named(decl, name).is_empty())
        };
        if !interfaces.iter().any(requires_it) {
            let message = format!("`{name}` is marked `override`, but no interface of its type has such a method");
            self.error(codes::OVERRIDES_NOTHING, self.decls[id].span, message);
        }
    }

    fn report_unmet(&mut self, requirement: DeclId, this: Ty, span: Span) {
        let mut members = Vec::new();
        self.implemented_members(this, self.decls[requirement].name, &mut members);
        let wanted =
            self.qualified_name(requirement).replace(ast::CONSTRUCTOR, "__init").replace(ast::SUBSCRIPT, "__subscript");
        let error = match members.iter().map(|member| &self.decls[member.decl]).find(|decl| !decl.is_library()) {
            Some(near) if !matches!(near.kind, DeclKind::Constructor | DeclKind::Subscript) => Diagnostic::error(
                codes::REQUIREMENT_MISMATCH,
                near.span,
                format!("this does not match the requirement `{wanted}`"),
            ),
            _ => Diagnostic::error(
                codes::MISSING_REQUIREMENT,
                span,
                format!("`{}` does not provide `{wanted}`", self.show(this)),
            ),
        };
        self.report(error.with_note(self.decls[requirement].span, "required here"));
    }
}
