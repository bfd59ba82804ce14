//! Which interfaces a type conforms to, and what its associated types are.

use crate::{DeclId, DeclKind, List, ModuleId, Program, Ty, TyKind};
use slang_base::lists::*;
use slang_base::{Map, Scalar, limits};
use slang_syntax::ast;
use std::rc::Rc;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conformance {
    pub interface: Ty,
    /// The type or extension that declares it, with its arguments.
    pub source: Option<(DeclId, List)>,
}

/// Answers about types without generic parameters, by the type, an interface or extension, and the module that asks.
#[derive(Default)]
pub(super) struct Known {
    conformances: Map<(Ty, DeclId, ModuleId), Rc<[Conformance]>>,
    /// The extension's arguments, if it applies.
    pub extensions: Map<(Ty, DeclId, ModuleId), Option<List>>,
}

#[derive(Default)]
pub(crate) struct Conformances {
    /// As seen from all the modules in whose reach no extension adds a conformance.
    common: Known,
    /// The same from each of the other modules.
    extended: Known,
    /// The questions now being answered. One that comes up again gets no answer.
    pub open: Vec<(Ty, DeclId)>,
    pub partial_answers: u32,
    /// The outermost of the open questions that has come up again, counted from 1; or 0 if an answer has rested on
    /// something else that was unfinished. It goes back only as far as the innermost question about conformances.
    outermost_cycle: usize,
    /// The bounds of generic types as seen from a declaration, kept until no question is open.
    pub recent_bounds: Map<(Ty, DeclId), Vec<Ty>>,
}

impl Conformances {
    pub fn forget(&mut self) {
        self.extended = Known::default();
    }

    pub(super) fn seen_from(&mut self, module: ModuleId) -> &mut Known {
        if module == ModuleId::LIBRARY { &mut self.common } else { &mut self.extended }
    }

    /// Whatever is being worked out must not be remembered, as it rests on something unfinished.
    pub fn note_partial_answer(&mut self) {
        self.partial_answers += 1;
        self.outermost_cycle = 0;
    }

    pub fn enter(&mut self, ty: Ty, about: DeclId) -> bool {
        if let Some(position) = self.open.iter().position(|&question| question == (ty, about)) {
            self.partial_answers += 1;
            self.outermost_cycle = self.outermost_cycle.min(position + 1);
            return false;
        }
        let has_room = self.open.len() < 8 * limits::INSTANTIATION_DEPTH as usize;
        if has_room {
            self.open.push((ty, about))
        } else {
            self.note_partial_answer()
        }
        has_room
    }

    pub fn leave(&mut self) {
        self.open.pop();
        if self.open.is_empty() && !self.recent_bounds.is_empty() {
            self.recent_bounds = Map::default();
        }
    }
}

impl Program {
    /// Whether `ty` is, derives from or conforms to `bound`.
    pub fn conforms(&mut self, ty: Ty, bound: Ty) -> bool {
        if ty == bound || self.types.has_error(ty) || self.types.has_error(bound) {
            return true;
        }
        match (self.types.kind(ty), self.types.kind(bound)) {
            (TyKind::Pack(items), _) => self.types.items(items).iter().all(|&item| self.conforms(item, bound)),
            (TyKind::Expand(pattern, _), _) => self.conforms(pattern, bound),
            (TyKind::Each(pack), _) if matches!(self.types.kind(pack), TyKind::Pack(_)) => self.conforms(pack, bound),
            (_, TyKind::Conjunction(a, b)) => self.conforms(ty, a) && self.conforms(ty, b),
            (_, TyKind::Named(decl, _)) if self.decls[decl].kind == DeclKind::Interface => {
                self.conformances(ty, decl).iter().any(|found| found.interface == bound)
            }
            _ if self.is_abstract(ty) => self.bounds(ty).contains(&bound),
            _ => self.base_struct(ty).is_some_and(|base| self.conforms(base, bound)),
        }
    }

    pub fn conforms_to_named(&mut self, ty: Ty, interface: &'static str) -> bool {
        let interface = self.library_decl(interface);
        !self.conformances(ty, interface).is_empty()
    }

    /// The current module, or the library if the two see the same conformances.
    pub(super) fn conforming_module(&self) -> ModuleId {
        let asking = self.decls[self.view.decl].module;
        if self.modules[asking].sees_extended_conformances { asking } else { ModuleId::LIBRARY }
    }

    /// Each instance of `interface` that `ty` conforms to.
    pub(crate) fn conformances(&mut self, ty: Ty, interface: DeclId) -> Rc<[Conformance]> {
        let module = self.conforming_module();
        let key = (ty, interface, module);
        if let Some(known) = self.conformances.seen_from(module).conformances.get(&key) {
            return known.clone();
        }
        let mut found = Vec::new();

        if !self.conformances.enter(ty, interface) {
            return found.into();
        }
        let cycle_before = std::mem::replace(&mut self.conformances.outermost_cycle, usize::MAX);
        let source = match self.types.kind(ty) {
            TyKind::Named(decl, args) => Some((decl, args)),
            _ => None,
        };
        for base in self.direct_bases(ty) {
            self.collect_inherited(ty, Conformance { interface: base, source }, interface, &mut found);
        }
        if found.is_empty() || self.decls[interface].params.len() > 1 {
            self.collect_from_extensions(ty, interface, &mut found);
        }
        self.conformances.leave();
        let found: Rc<[Conformance]> = found.into();
        // A cycle that starts within this question goes the same way whenever it is asked.
        let is_final = self.conformances.outermost_cycle > self.conformances.open.len();
        self.conformances.outermost_cycle = self.conformances.outermost_cycle.min(cycle_before);
        if is_final && !self.types.is_open(ty) {
            self.conformances.seen_from(module).conformances.insert(key, found.clone());
        }
        found
    }

    fn collect_from_extensions(&mut self, ty: Ty, interface: DeclId, found: &mut Vec<Conformance>) {
        let mut extensions = self.user_extensions(ty, None);
        if self.decls[interface].is_library() {
            self.add_library_conformers(ty, interface, &mut extensions);
        }
        let mut applying = Vec::new();
        for extension in extensions {
            if self.bases(extension).iter().any(|&base| self.inherits(base, interface))
                && let Some(args) = self.match_extension(extension, ty)
            {
                applying.push((extension, args, (false, 0, 0)));
            }
        }
        // Of several that give one conformance, the first counts, so it must be the one that says most about the type.
        if applying.len() > 1 && !self.decls[applying[0].0].is_library() {
            for (extension, _, looseness) in &mut applying {
                let target = self.declared_type(*extension);
                *looseness = (
                    self.is_abstract(target),
                    self.decls[*extension].params.len(),
                    -self.constraint_strength(*extension),
                );
            }
            slang_base::sort_by_key(&mut applying, |entry| (self.decls[entry.0].is_library(), entry.2));
        }
        for (extension, args, _) in applying {
            for &base in self.bases(extension).iter() {
                let base = self.substitute(base, &self.types.items(args));
                let declared = Conformance { interface: base, source: Some((extension, args)) };
                self.collect_inherited(ty, declared, interface, found);
            }
        }
    }

    fn collect_inherited(&mut self, ty: Ty, declared: Conformance, wanted: DeclId, found: &mut Vec<Conformance>) {
        // Interfaces that share bases have exponentially many paths to them, so each is gone through once.
        let (mut pending, mut seen) = (vec![declared], Vec::new());
        while let Some(next) = pending.pop() {
            let TyKind::Named(decl, _) = self.types.kind(next.interface) else { continue };
            if decl == wanted {
                if !found.iter().any(|known| known.interface == next.interface) {
                    found.push(next);
                }
            } else if self.decls[decl].kind == DeclKind::Struct {
                pending.push_all(self.conformances(next.interface, wanted).iter().rev().copied());
            } else if !seen.contains(&next.interface) {
                seen.push(next.interface);
                let bases = self.inherited_interfaces(next.interface, ty);
                pending.push_all(bases.into_iter().rev().map(|interface| Conformance { interface, ..next }));
            }
        }
    }

    /// The interfaces that `interface` names as its bases, for this conforming type.
    pub(crate) fn inherited_interfaces(&mut self, interface: Ty, this: Ty) -> Vec<Ty> {
        let Some((decl, _)) = self.as_named(interface, DeclKind::Interface) else { return Vec::new() };
        let mut bases = self.bases(decl).to_vec();
        for base in &mut bases {
            if self.types.is_open(*base) {
                let args = self.requirement_args(interface, this);
                *base = self.substitute(*base, &self.types.items(args));
            }
        }
        bases
    }

    pub(super) fn inherits(&mut self, interface: Ty, ancestor: DeclId) -> bool {
        let (mut pending, mut seen) = (vec![interface], Vec::new());
        while let Some(next) = pending.pop() {
            match self.as_named(next, DeclKind::Interface) {
                Some((decl, _)) if decl == ancestor => return true,
                Some((decl, _)) if !seen.contains(&decl) => {
                    seen.push(decl);
                    pending.extend(self.bases(decl).iter());
                }
                _ => {}
            }
        }
        false
    }

    /// The length of the longest chain of bases.
    pub(crate) fn inheritance_depth(&mut self, interface: DeclId) -> u32 {
        self.bases(interface);
        self.decls[interface].generations
    }

    /// What a type's own declaration says that it conforms to or derives from. An interface conforms to itself.
    pub fn direct_bases(&mut self, ty: Ty) -> Vec<Ty> {
        let mut bases = Vec::new();
        match self.types.kind(ty) {
            TyKind::Scalar(scalar) => {
                bases.push_all(scalar_interfaces(scalar).iter().map(|name| self.library_type(name, &[])))
            }
            _ if self.is_interface(ty) => self.split_conjunction(ty, &mut bases),
            TyKind::Named(decl, args) => {
                let args = self.types.items(args);
                bases.push_all(self.bases(decl).iter().map(|&base| self.substitute(base, &args)));
                if self.decls[decl].kind == DeclKind::Enum {
                    bases.push(self.library_type("__EnumType", &[]));
                }
            }
            TyKind::Param(_)
            | TyKind::Associated(..)
            | TyKind::Each(_)
            | TyKind::Expand(..)
            | TyKind::Operation(..) => {
                return self.bounds(ty);
            }
            TyKind::Vector(..) | TyKind::Matrix(..) | TyKind::Array(..) if self.types.is_generic(ty) => {
                return self.bounds(ty);
            }
            _ => {}
        }
        bases
    }

    /// The associated type `requirement` of the type that is the last of `args`.
    pub(crate) fn associated_type(&mut self, requirement: DeclId, args: List) -> Ty {
        let mut items = self.types.items(args).to_vec();
        // It has no arguments where it is declared outside an interface, which is reported there.
        let Some(last) = items.len().checked_sub(1) else { return Ty::ERROR };
        let base = items[last];
        if self.types.has_error(base) {
            return Ty::ERROR;
        }
        if self.is_pack(base) {
            items[last] = self.each_of(base);
            let args = self.types.list(&items);
            let pattern = self.associated_type(requirement, args);
            return self.expansion(pattern, base);
        }
        let symbolic = self.types.intern(TyKind::Associated(requirement, args));
        if !self.conformances.enter(symbolic, requirement) {
            return symbolic;
        }
        let ty = self.implemented_type(requirement, base, &items).or_else(|| self.equal_type(symbolic));
        self.conformances.leave();
        ty.unwrap_or(symbolic)
    }

    pub(crate) fn implemented_type(&mut self, requirement: DeclId, base: Ty, args: &[Ty]) -> Option<Ty> {
        let name = self.decls[requirement].name;
        let mut members = self.implementations(requirement, args);
        members.retain(|member| self.decls[member.decl].is_type());

        if let Some(member) = members.first() {
            return Some(self.type_of_decl(member.decl, member.outer));
        }
        if self.is_abstract(base) || self.is_interface(base) {
            return None;
        }
        if let Some(argument) = self.argument_named(base, name) {
            return Some(argument);
        }
        let interface = self.decls[requirement].parent?;
        if interface == self.library_decl("__EnumType") {
            return Some(self.underlying(base));
        }
        if interface == self.library_decl("IDifferentiable") {
            let (source, args) = self.conformances(base, interface).first()?.source?;
            let differential = self.synthesize_differential(source)?;
            return Some(self.type_of_decl(differential, args));
        }
        let syntax = self.decls[requirement].syntax.clone();
        let ast::DeclKind::AssociatedType { default: Some(default), .. } = &syntax.kind else { return None };
        let default = self.within(requirement, |program| program.checker().check_type(default));
        Some(self.substitute(default, args))
    }

    /// The argument of a struct's generic parameter, which satisfies a requirement of the same name.
    pub(crate) fn argument_named(&self, ty: Ty, name: slang_base::Symbol) -> Option<Ty> {
        let (decl, args) = self.as_named(ty, DeclKind::Struct)?;
        let index = self.decls[decl].params.iter().position(|&param| self.decls[param].name == name)?;
        Some(self.types.item(args, index))
    }

    /// The type that a declaration names, given all its arguments.
    pub(crate) fn type_of_decl(&mut self, decl: DeclId, args: List) -> Ty {
        match self.decls[decl].kind {
            DeclKind::Alias => {
                let target = self.declared_type(decl);
                self.substitute(target, &self.types.items(args))
            }
            DeclKind::AssociatedType => self.associated_type(decl, args),
            DeclKind::TypeParam => self.types.intern(TyKind::Param(decl)),
            _ => self.named(decl, args),
        }
    }
}

fn scalar_interfaces(scalar: Scalar) -> &'static [&'static str] {
    match scalar {
        Scalar::Bool => &["__BuiltinLogicalType"],
        _ if scalar.is_float() => &["__BuiltinFloatingPointType"],
        _ if scalar.is_signed() => &["__BuiltinIntegerType", "__BuiltinSignedArithmeticType"],
        _ => &["__BuiltinIntegerType"],
    }
}
