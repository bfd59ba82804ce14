//! What `where` clauses say: the bounds of generic types, and which types are equal.

use crate::db::decl::{Constraint, Requirement};
use crate::lints;
use crate::{DeclId, DeclKind, Operation, Program, Ty, TyKind};
use slang_base::lists::*;
use slang_syntax::ast::{self, ConstraintKind};
use std::rc::Rc;

impl Program {
    /// The constraints that `id` itself writes.
    pub(crate) fn constraints(&mut self, id: DeclId) -> Rc<Vec<Constraint>> {
        if let Some(known) = &self.decls[id].constraints {
            return known.clone();
        }
        self.decls[id].constraints = Some(self.no_constraints.clone());
        let syntax = self.decls[id].syntax.clone();
        if !syntax.generics.constraints.is_empty() {
            // Those on a bare parameter come first: the rest may name its associated types.
            let (plain, rest): (Vec<_>, Vec<_>) = syntax.generics.constraints.iter().partition(|written| {
                matches!((&written.subject.kind, &written.kind), (ast::ExprKind::Name(_), ConstraintKind::Conforms(_)))
            });
            self.scopes.resolving_constraints.push(id);
            self.within(id, |program| {
                program.view.in_header = program.decls[id].kind != DeclKind::Interface;
                for written in plain.into_iter().chain(rest) {
                    let resolved = program.resolve_constraint(written);
                    Rc::make_mut(program.decls[id].constraints.get_or_insert_default()).extend(resolved);
                }
            });
            self.scopes.resolving_constraints.pop();
        }
        self.decls[id].constraints.clone().unwrap_or_default()
    }

    fn resolve_constraint(&mut self, written: &ast::Constraint) -> Vec<Constraint> {
        let mut subject = self.checker().generic_argument(&written.subject);
        let requirements = match &written.kind {
            ConstraintKind::Conforms(bound) => {
                let (bound, mut parts) = (self.checker().check_type(bound), Vec::new());
                self.split_conjunction(bound, &mut parts);
                parts.into_iter().mapped(Requirement::Conforms)
            }
            ConstraintKind::Equals(other) => {
                // The subject is what gets rewritten, so it must be the longer and the less concrete side.
                let mut other = self.checker().generic_argument(other);
                if self.mentions(other, subject) || !self.types.is_open(subject) {
                    std::mem::swap(&mut subject, &mut other);
                }
                vec![Requirement::Equals(other)]
            }
            ConstraintKind::Coerces { from, implicit } => {
                vec![Requirement::Coerces { from: self.checker().check_type(from), implicit: *implicit }]
            }
            ConstraintKind::NonEmpty => vec![Requirement::NonEmpty],
        };
        let constraints = requirements.into_iter().mapped(|requirement| Constraint {
            subject,
            requirement,
            optional: written.optional,
        });
        for constraint in &constraints {
            lints::check_constraint_form(self, constraint, written);
        }
        constraints
    }

    /// The constraints of `id` and the declarations around it.
    pub(crate) fn constraints_in_scope(&mut self, id: DeclId) -> Vec<Constraint> {
        let mut found = Vec::new();
        let mut next = Some(id);
        while let Some(scope) = next {
            if !self.decls[scope].syntax.generics.constraints.is_empty() {
                found.extend(self.constraints(scope).iter());
            }
            next = self.decls[scope].parent;
        }
        found
    }

    /// What an interface demands of its associated types beyond their bounds.
    pub(crate) fn inner_constraints(&mut self, interface: DeclId) -> Vec<Constraint> {
        let mut found = self.constraints(interface).to_vec();
        for index in 0..self.decls[interface].members.len() {
            let member = self.decls[interface].members[index];
            if matches!(self.decls[member].kind, DeclKind::AssociatedType | DeclKind::Constraint) {
                found.extend(self.constraints(member).iter());
                // Later ones may rely on this one.
                if self.scopes.resolving_constraints.contains(&member) {
                    break;
                }
            }
        }
        found
    }

    /// What is known here of a generic type.
    pub(crate) fn facts_about(&mut self, ty: Ty) -> Vec<Requirement> {
        if !self.conformances.enter(ty, DeclId::ROOT) {
            return Vec::new();
        }
        let mut constraints = self.constraints_in_scope(self.view.decl);
        let mut base = ty;
        while let TyKind::Associated(_, args) = self.types.kind(base) {
            base = self.types.items(args).last().copied().unwrap_or(Ty::ERROR);
            for interface in self.remembered_bounds(base) {
                let TyKind::Named(decl, _) = self.types.kind(interface) else { continue };
                for constraint in self.inner_constraints(decl) {
                    let args = self.requirement_args(interface, base);
                    constraints.push_all(self.applied_to(ty, constraint, &self.types.items(args)));
                }
            }
        }
        if let TyKind::Param(param) = self.types.kind(base)
            && let Some(owner) = self.decls[param].parent
            && !self.ancestors(self.view.decl).any(|scope| scope == owner)
        {
            constraints.extend(self.constraints(owner).iter());
        }
        self.conformances.leave();
        let mut facts = Vec::new();
        for Constraint { subject, requirement, optional } in constraints {
            if subject == ty && (!optional || self.view.assumes(ty, requirement)) {
                facts.push(requirement);
            }
        }
        facts
    }

    /// Each link of `T.A.B.C` asks about all the earlier ones, which would otherwise take exponential time.
    fn remembered_bounds(&mut self, ty: Ty) -> Vec<Ty> {
        let (key, partial_answers) = ((ty, self.view.decl), self.conformances.partial_answers);
        if let Some(known) = self.conformances.recent_bounds.get(&key) {
            return known.clone();
        }
        let bounds = self.all_bounds(ty);
        if partial_answers == self.conformances.partial_answers {
            self.conformances.recent_bounds.insert(key, bounds.clone());
        }
        bounds
    }

    /// An interface's constraint with these arguments, if it turns out to be about `ty`.
    fn applied_to(&mut self, ty: Ty, constraint: Constraint, args: &[Ty]) -> Option<Constraint> {
        if self.substitute_literally(constraint.subject, args) != ty {
            return None;
        }
        let requirement = match constraint.requirement {
            Requirement::Conforms(bound) => Requirement::Conforms(self.substitute(bound, args)),
            Requirement::Equals(other) => Requirement::Equals(self.substitute(other, args)),
            _ => return None,
        };
        Some(Constraint { subject: ty, requirement, ..constraint })
    }

    /// Substitutes in a chain of associated types without simplifying it, which would need these very facts.
    fn substitute_literally(&mut self, ty: Ty, args: &[Ty]) -> Ty {
        let TyKind::Associated(decl, inner) = self.types.kind(ty) else { return self.substitute(ty, args) };
        let inner: Vec<Ty> = self.types.items(inner).iter().mapped(|&arg| self.substitute_literally(arg, args));
        let inner = self.types.list(&inner);
        self.types.intern(TyKind::Associated(decl, inner))
    }

    /// The interfaces that a generic type is declared to conform to.
    pub(crate) fn bounds(&mut self, ty: Ty) -> Vec<Ty> {
        let mut bounds = Vec::new();
        match self.types.kind(ty) {
            TyKind::Each(pack) => bounds = self.direct_bases(pack),
            TyKind::Expand(pattern, _) => bounds = self.direct_bases(pattern),
            TyKind::Operation(Operation::PackBranch, operands) => {
                let (empty, other) = (self.types.item(operands, 1), self.types.item(operands, 2));
                bounds = self.all_bounds(empty);
                bounds.retain(|&bound| self.conforms(other, bound));
            }
            TyKind::Operation(_, operands) => bounds = self.direct_bases(self.types.item(operands, 0)),
            TyKind::Param(param) => {
                if let Some(owner) = self.decls[param].parent
                    && self.decls[owner].kind == DeclKind::Interface
                    && self.decls[owner].params.last() == Some(&param)
                {
                    let args = self.identity_args(owner);
                    let args = self.types.list(&args[..args.len() - 1]);
                    bounds.push(self.named(owner, args));
                }
            }
            TyKind::Associated(decl, args) => {
                let args = self.types.items(args);
                bounds = self.bases(decl).iter().mapped(|&bound| self.substitute(bound, &args));
            }
            _ => {}
        }
        for fact in self.facts_about(ty) {
            if let Requirement::Conforms(bound) = fact {
                bounds.push(bound);
            }
        }
        bounds
    }

    /// The interfaces that a type's own declaration gives it, and all that those inherit.
    pub fn all_bounds(&mut self, ty: Ty) -> Vec<Ty> {
        let mut found = self.direct_bases(ty);
        let mut next = 0;
        while let Some(&interface) = found.get(next) {
            for inherited in self.inherited_interfaces(interface, ty) {
                if !found.contains(&inherited) {
                    found.push(inherited);
                }
            }
            next += 1;
        }
        found.retain(|&bound| self.is_interface(bound));
        found
    }

    /// What a `where` clause says that `ty` equals.
    pub(crate) fn equal_type(&mut self, ty: Ty) -> Option<Ty> {
        self.facts_about(ty).into_iter().find_map(|fact| match fact {
            Requirement::Equals(other) if !self.mentions(other, ty) => Some(other),
            _ => None,
        })
    }

    /// Rewrites `ty` by the equalities of the function being checked.
    pub(crate) fn canonical(&mut self, mut ty: Ty) -> Ty {
        for index in 0..self.view.equalities.len() {
            let (from, to) = self.view.equalities[index];
            ty = self.replace(ty, from, to);
            if let TyKind::Each(pack) = self.types.kind(from)
                && self.is_element_of(ty, pack)
            {
                ty = to;
            }
        }
        ty
    }

    /// Whether `ty` is an element of the pack, or of what is left of it after trimming.
    fn is_element_of(&self, ty: Ty, pack: Ty) -> bool {
        let mut part = match self.types.kind(ty) {
            TyKind::Each(part) => part,
            TyKind::Operation(Operation::First | Operation::Last, operands) => self.types.item(operands, 0),
            _ => return false,
        };
        while let TyKind::Operation(Operation::TrimFirst | Operation::TrimLast, operands) = self.types.kind(part) {
            part = self.types.item(operands, 0);
        }
        part == pack
    }

    /// Whether anything is demanded of a generic parameter of `decl`.
    pub fn is_constrained(&mut self, decl: DeclId, param: DeclId) -> bool {
        let ty = self.types.intern(TyKind::Param(param));
        self.decls[param].name.as_str() == "This"
            || self.constraints_in_scope(decl).iter().any(|constraint| constraint.subject == ty)
    }

    pub(crate) fn constraint_strength(&mut self, decl: DeclId) -> i64 {
        let mut strength = 0;
        for constraint in self.constraints_in_scope(decl) {
            strength += 1;
            if let Requirement::Conforms(bound) = constraint.requirement
                && let Some((interface, _)) = self.as_named(bound, DeclKind::Interface)
            {
                strength += i64::from(self.inheritance_depth(interface));
            }
        }
        strength
    }
}
