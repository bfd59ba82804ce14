//! Holds each declaration to its `[require]`. Only what is sure to be wrong is an error.

use super::names::{Capability, Places};
use super::needs::{Needs, Use, Used};
use super::{Alternative, places_of};
use crate::{DeclId, DeclKind, ModuleId, Program, codes};
use slang_base::{Diagnostic, Span};

/// The places that `alternatives` promise and `allowed` lacks; all of them, if it has none.
fn broken(alternatives: &[Alternative], within: Places, allowed: Places) -> Places {
    let promised = places_of(alternatives);
    match within == Places::ALL && promised.and(allowed).is_empty() {
        true => promised,
        false => places_of(alternatives.iter().filter(|it| it.is_exact())).and(within).without(allowed),
    }
}

/// A version or an extension that `needs` has, where `alternatives` do not bring it.
fn undeclared(alternatives: &[Alternative], within: Places, needs: &Needs) -> Option<Capability> {
    let lacking = needs.features.iter().find(|&&(feature, places)| {
        let bring_it = alternatives.iter().filter(|it| it.0.iter().any(|have| have.may_imply(feature)));
        !places_of(alternatives).without(places_of(bring_it)).and(places).and(within).is_empty()
    });
    lacking.map(|&(feature, _)| feature)
}

impl Program {
    /// Runs once the module's bodies are checked.
    pub(in crate::validate) fn check_promises(&mut self, module: ModuleId) {
        let reachable = &self.modules[module].reachable;
        if !self.options.ignore_capabilities
            && self.needs.requiring.iter().any(|it| reachable.binary_search(it).is_ok())
        {
            self.check_promises_within(self.modules[module].decl);
        }
    }

    fn check_promises_within(&mut self, id: DeclId) {
        self.within(id, |program| {
            let alternatives = program.alternatives(id);
            // A variable is held to its type only where it is used.
            let uses = if program.decls[id].kind == DeclKind::Variable { Vec::new() } else { program.uses_of(id) };
            if alternatives.is_empty() {
                program.check_uses_agree(&uses);
            } else if !places_of(&alternatives).is_empty() {
                program.check_uses(id, &alternatives, &uses);
                program.check_promises_of_bases(id);
            }
        });
        for member in self.decls[id].members.clone() {
            self.check_promises_within(member);
        }
    }

    fn check_uses_agree(&mut self, uses: &[Use]) {
        let mut all = Needs::default();
        for at in uses {
            all.add(&self.needs(at.used), at);
            if all.places.is_empty() {
                let message =
                    format!("no target and stage has both {} and what is used before it", self.describe(at.used));
                return self.error(codes::CONFLICTING_CAPABILITIES, at.span, message);
            }
        }
    }

    fn check_uses(&mut self, id: DeclId, alternatives: &[Alternative], uses: &[Use]) {
        for at in uses {
            let (needs, name) = (self.needs(at.used), self.decls[id].name);
            let lacking = broken(alternatives, at.within, needs.places);
            let (code, message) = if !lacking.is_empty() {
                let (place, is_target) = lacking.first_beside(needs.places);
                let code = if is_target { codes::UNSUPPORTED_TARGET } else { codes::UNSUPPORTED_STAGE };
                (
                    code,
                    format!("the `[require]` of `{name}` allows {place}, which rules out {}", self.describe(at.used)),
                )
            } else if let Some(feature) = undeclared(alternatives, at.within, &needs).filter(|_| !at.is_guarded) {
                let message = format!(
                    "the `[require]` of `{name}` lacks `{}`, which {} needs",
                    feature.name,
                    self.describe(at.used)
                );
                (codes::UNDECLARED_CAPABILITY, message)
            } else {
                continue;
            };
            return self.report(Diagnostic::error(code, self.decls[id].span, message).with_note(at.span, "used here"));
        }
    }

    fn check_promises_of_bases(&mut self, id: DeclId) {
        let (kind, own) = (self.decls[id].kind, self.own_alternatives(id));
        if own.is_empty() || !matches!(kind, DeclKind::Struct | DeclKind::Interface | DeclKind::Extension) {
            return;
        }
        let span = self.decls[id].span;
        if kind == DeclKind::Extension {
            let target = self.declared_type(id);
            if self.needs(Used::Type(target)).places.and(places_of(&own)).is_empty() {
                let message = format!("no target and stage has both this extension and `{}`", self.show(target));
                self.error(codes::CONFLICTING_CAPABILITIES, span, message);
            }
        }
        for &base in self.bases(id).iter() {
            let crate::TyKind::Named(base, _) = self.types.kind(base) else { continue };
            let inherited = self.own_alternatives(base);
            if self.check_same_places(id, base, span)
                && let Some(feature) = undeclared(&inherited, Places::ALL, &Needs::declared(&own))
            {
                let message =
                    format!("this needs `{}`, but its base `{}` does not", feature.name, self.decls[base].name);
                self.error(codes::NEEDS_MORE_THAN_BASE, span, message);
            }
        }
    }

    /// What stands in for another declaration must be for the same targets and stages, if both name theirs.
    pub(in crate::validate) fn check_same_places(&mut self, id: DeclId, original: DeclId, span: Span) -> bool {
        let (own, wanted) = (self.own_alternatives(id), self.own_alternatives(original));
        if own.is_empty() || wanted.is_empty() || self.options.ignore_capabilities {
            return true;
        }
        let (name, own_places, wanted_places) = (self.qualified_name(original), places_of(&own), places_of(&wanted));
        let (missing, extra) = (broken(&wanted, Places::ALL, own_places), broken(&own, Places::ALL, wanted_places));
        let (code, message) = if !missing.is_empty() {
            let place = missing.first_beside(own_places).0;
            (
                codes::FEWER_PLACES_THAN_BASE,
                format!("the `[require]` of `{name}` allows {place}, but this one does not"),
            )
        } else if !extra.is_empty() {
            let place = extra.first_beside(wanted_places).0;
            (codes::UNSUPPORTED_TARGET, format!("this `[require]` allows {place}, but that of `{name}` does not"))
        } else {
            return true;
        };
        self.report(Diagnostic::error(code, span, message).with_note(self.decls[original].span, "declared here"));
        false
    }
}
