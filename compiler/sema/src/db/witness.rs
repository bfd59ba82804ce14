//! Finds how a type meets one function or accessor that an interface requires.

use crate::body::Overloads;
use crate::names::Candidate;
use crate::{Body, Callee, DeclId, DeclKind, Program, Signature, Ty};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast::ModifierKind;
use std::rc::Rc;

#[derive(Clone)]
pub enum Witness {
    /// Has the very signature required. It may be the interface's own default.
    Function(Callee),
    /// A body for the required signature that passes its parameters on, with whatever conversions that takes.
    Adapter(Rc<Body>),
    /// `dzero` and `dadd`, field by field.
    DifferentialZero,
    DifferentialSum,
}

impl Program {
    /// The interface that requires `decl`, if any does.
    pub fn requiring_interface(&self, decl: DeclId) -> Option<DeclId> {
        let member = if let DeclKind::Accessor(_) = self.decls[decl].kind { self.decls[decl].parent? } else { decl };
        self.decls[member].parent.filter(|&parent| self.decls[parent].kind == DeclKind::Interface)
    }

    /// `required` names the conforming type among its arguments, as `This`.
    pub fn witness(&mut self, required: &Callee) -> Option<Witness> {
        let interface = self.requiring_interface(required.decl)?;
        let args = self.types.items(required.args);
        let (outer, own) = args.split_at(self.decls[interface].params.len());
        let this = outer[outer.len() - 1];
        let member = self.ancestors(required.decl).find(|&decl| self.decls[decl].parent == Some(interface))?;
        let (name, signature) = (self.decls[member].name, self.signature_of(required));
        let candidates = self.implementations(member, outer);
        if let Some(callee) = self.exact_witness(required.decl, &signature, &candidates, own) {
            return Some(Witness::Function(callee));
        }
        if self.decls[required.decl].is_defined() {
            let mut overrides = self.members(this, name);
            overrides.retain(|other| self.decls[other.decl].has(ModifierKind::Override));
            overrides.push_all(
                candidates.into_iter().filter(|other| self.replaces_default_unmarked(other, this, interface)),
            );
            let exact = self.exact_witness(required.decl, &signature, &overrides, own);
            let adapter = || self.adapter(required.decl, &signature, this, overrides, own);
            return exact.map(Witness::Function).or_else(adapter).or(Some(Witness::Function(required.clone())));
        }
        if let Some(adapter) = self.adapter(required.decl, &signature, this, candidates, own) {
            return Some(adapter);
        }
        if interface == self.library_decl("IDifferentiable") {
            return Some(if signature.params.is_empty() {
                Witness::DifferentialZero
            } else {
                Witness::DifferentialSum
            });
        }
        // A default in another of the type's interfaces serves too.
        let mut defaults = self.members(this, name);
        defaults.retain(|other| self.requiring_interface(other.decl).is_some() && self.has_default(other.decl));
        self.exact_witness(required.decl, &signature, &defaults, own).map(Witness::Function)
    }

    /// The members that may meet a requirement, the best first. `args` are the interface's, ending with the type.
    ///
    /// A conformance is settled where it is declared. So an extension that applies to only some instances of a generic
    /// type, or that only a later module has, changes nothing for code that goes through the interface.
    pub(crate) fn implementations(&mut self, requirement: DeclId, args: &[Ty]) -> Vec<Candidate> {
        let (name, mut found) = (self.decls[requirement].name, Vec::new());
        let (Some(interface), Some((&this, interface_args))) = (self.decls[requirement].parent, args.split_last())
        else {
            return found;
        };
        self.implemented_members(this, name, &mut found);
        if !self.scopes.extensions.names.contains(&name) {
            self.rank_implementations(&mut found, None);
            return found;
        }
        if self.is_bound_by(this, interface) {
            // Which member it is depends on the type that `this` will turn out to be.
            found.retain(|member| !self.is_in_user_extension(member.decl));
            return found;
        }
        let conformances = self.conformances(this, interface);
        let is_wanted = |interface: Ty| self.types.parts(self.types.kind(interface)) == interface_args;
        let source = conformances.iter().find(|it| is_wanted(it.interface)).and_then(|it| it.source);
        let mut declaring = None;
        if let Some((source, source_args)) = source.filter(|&(source, _)| !self.decls[source].is_library()) {
            let declared = self.self_type(source);
            // A derived struct inherits the conformance, and meets it with its own members.
            if self.substitute(declared, &self.types.items(source_args)) == this {
                declaring = Some(source);
                let mut settled = Vec::new();
                self.within(source, |program| program.implemented_members(declared, name, &mut settled));
                found.retain(|member| settled.iter().any(|it| it.decl == member.decl));
                // A field or a property of the type hides the extension's from a look-up, but not from its conformance.
                for decl in self.members_named(source, name) {
                    if found.iter().all(|member| member.decl != decl) {
                        found.push(Candidate { decl, outer: source_args, distance: 0, owner: Some(this) });
                    }
                }
            }
        }
        self.rank_implementations(&mut found, declaring);
        found
    }

    /// `source` declares the conformance, so what it has was written for it.
    fn rank_implementations(&mut self, candidates: &mut [Candidate], source: Option<DeclId>) {
        if candidates.len() < 2 || self.decls[candidates[0].decl].is_library() {
            return;
        }
        let mut rank = |it: &Candidate| {
            let owner = self.decls[it.decl].parent.unwrap_or(it.decl);
            // A generic method must take whatever the requirement does, which the least demanding is likeliest to.
            let demands = self.decls[it.decl].syntax.generics.constraints.len();
            // Among generic extensions, a call would pick the one that asks most of the type.
            let looseness = (self.decls[owner].params.len(), -self.constraint_strength(owner));
            // An extension that adds conformances is there to meet requirements.
            let is_incidental = self.bases(owner).is_empty();
            (Some(owner) != source, it.distance, is_incidental, looseness, demands)
        };
        let mut ranked = candidates.iter().mapped(|it| (rank(it), *it));
        slang_base::sort_by_key(&mut ranked, |entry| entry.0);
        candidates.iter_mut().zip(ranked).for_each(|(slot, entry)| *slot = entry.1);
    }

    /// A field cannot say `override`, and a base, or any declaration that does not name the interface, knows nothing of it.
    fn replaces_default_unmarked(&mut self, candidate: &Candidate, this: Ty, interface: DeclId) -> bool {
        let decl = &self.decls[candidate.decl];
        match decl.parent {
            _ if decl.kind == DeclKind::Field => true,
            Some(owner) if !decl.is_library() => {
                candidate.owner != Some(this) || !self.bases(owner).iter().any(|&base| self.inherits(base, interface))
            }
            _ => false,
        }
    }

    fn exact_witness(
        &mut self,
        required: DeclId,
        wanted: &Signature,
        candidates: &[Candidate],
        own: &[Ty],
    ) -> Option<Callee> {
        candidates.iter().find_map(|candidate| {
            let decl = match self.decls[required].kind {
                DeclKind::Accessor(kind) => self.accessor(candidate.decl, kind)?,
                kind => Some(candidate.decl).filter(|&decl| self.decls[decl].kind == kind)?,
            };
            let args = [&self.types.items(candidate.outer), own].concat();
            if args.len() != self.decls[decl].params.len() {
                return None;
            }
            let callee = Callee::new(decl, self.types.list(&args));
            let found = self.signature_of(&callee);
            let shape = |signature: &Signature| {
                let params = signature.params.iter().mapped(|param| (param.ty, param.direction));
                (params, signature.has_this, signature.result, signature.throws)
            };
            (shape(&found) == shape(wanted)).then_some(callee)
        })
    }

    fn adapter(
        &mut self,
        required: DeclId,
        wanted: &Signature,
        this: Ty,
        candidates: Vec<Candidate>,
        own: &[Ty],
    ) -> Option<Witness> {
        let kind = self.decls[required].kind;
        let name = self.decls[required].name;
        if candidates.is_empty() && kind != DeclKind::Constructor && !self.has_builtin_subscript(required, this) {
            return None;
        }
        let is_generic = |candidate: &Candidate| self.decls[candidate.decl].own_params().len() == own.len();
        let explicit = (!own.is_empty() && candidates.iter().any(is_generic)).then(|| own.to_vec());
        let body = self.forwarding_body(wanted, true, |checker, mut args| {
            let receiver = wanted.has_this.then(|| args.remove(0));
            let (args, overloads) =
                (checker.spread_packs(args), Overloads::new(name, candidates, receiver, Span::NONE));
            checker.forward(required, Overloads { explicit, ..overloads }, this, args)
        });
        body.map(Witness::Adapter)
    }

    fn has_builtin_subscript(&mut self, required: DeclId, this: Ty) -> bool {
        self.decls[required].parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Subscript)
            && self.element_type(this).is_some()
    }

    /// Makes the interface's arguments those with which `This` conforms, after `This` has become known.
    pub fn rebase_requirement(&mut self, decl: DeclId, args: &mut [Ty]) {
        let Some(interface) = self.requiring_interface(decl) else { return };
        let this = self.decls[interface].params.len() - 1;
        if this > 0
            && let [only] = self.conformances(args[this], interface)[..]
        {
            args[..this].copy_from_slice(&self.types.parts(self.types.kind(only.interface)));
        }
    }
}
