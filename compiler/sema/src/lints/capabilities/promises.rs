//! Holds each declaration to its `[require]`. Only what is sure to be wrong is an error.

use super::names::{Capability, Places};
use super::needs::{Needs, Use, Used};
use super::{Alternative, places_of};
use crate::lints::capabilities;
use crate::lints::capabilities::needs;
use crate::{DeclId, DeclKind, ModuleId, Program, codes};
use slang_base::lists::*;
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

/// Runs once the module's bodies are checked.
pub(crate) fn check_promises(db: &mut Program, module: ModuleId) {
    let reachable = &db.modules[module].reachable;
    if !db.options.ignore_capabilities && db.needs.requiring.iter().any(|&it| reachable.contains(it)) {
        check_promises_within(db, db.modules[module].decl);
    }
}

fn check_promises_within(db: &mut Program, id: DeclId) {
    db.within(id, |db| {
        let alternatives = capabilities::alternatives(db, id);
        // A variable is held to its type only where it is used.
        let uses = if db.decls[id].kind == DeclKind::Variable { Vec::new() } else { needs::uses_of(db, id) };
        if alternatives.is_empty() {
            check_uses_agree(db, &uses);
        } else if !places_of(&alternatives).is_empty() {
            check_uses(db, id, &alternatives, &uses);
            check_promises_of_bases(db, id);
        }
    });
    for member in db.decls[id].members.clone() {
        check_promises_within(db, member);
    }
}

fn check_uses_agree(db: &mut Program, uses: &[Use]) {
    let mut all = Needs::default();
    for at in uses {
        all.add(&needs::needs(db, at.used), at);
        if all.places.is_empty() {
            let message = format!(
                "no target and stage has both {} and what is used before it",
                capabilities::describe(db, at.used)
            );
            return db.error(codes::CONFLICTING_CAPABILITIES, at.span, message);
        }
    }
}

fn check_uses(db: &mut Program, id: DeclId, alternatives: &[Alternative], uses: &[Use]) {
    for at in uses {
        let (needs, name) = (needs::needs(db, at.used), db.decls[id].name);
        let lacking = broken(alternatives, at.within, needs.places);
        let (code, message) = if !lacking.is_empty() {
            let (place, is_target) = lacking.first_beside(needs.places);
            let code = if is_target { codes::UNSUPPORTED_TARGET } else { codes::UNSUPPORTED_STAGE };
            (
                code,
                format!(
                    "the `[require]` of `{name}` allows {place}, which rules out {}",
                    capabilities::describe(db, at.used)
                ),
            )
        } else if let Some(feature) = undeclared(alternatives, at.within, &needs).filter(|_| !at.is_guarded) {
            let message = format!(
                "the `[require]` of `{name}` lacks `{}`, which {} needs",
                feature.name,
                capabilities::describe(db, at.used)
            );
            (codes::UNDECLARED_CAPABILITY, message)
        } else {
            continue;
        };
        return db.report(Diagnostic::error(code, db.decls[id].span, message).with_note(at.span, "used here"));
    }
}

fn check_promises_of_bases(db: &mut Program, id: DeclId) {
    let (kind, own) = (db.decls[id].kind, capabilities::own_alternatives(db, id));
    if own.is_empty() || !matches!(kind, DeclKind::Struct | DeclKind::Interface | DeclKind::Extension) {
        return;
    }
    let span = db.decls[id].span;
    if kind == DeclKind::Extension {
        let target = db.declared_type(id);
        if needs::needs(db, Used::Type(target)).places.and(places_of(&own)).is_empty() {
            let message = format!("no target and stage has both this extension and `{}`", db.show(target));
            db.error(codes::CONFLICTING_CAPABILITIES, span, message);
        }
    }
    for &base in db.bases(id).iter() {
        let crate::TyKind::Named(base, _) = db.types.kind(base) else { continue };
        let inherited = capabilities::own_alternatives(db, base);
        if check_same_places(db, id, base, span)
            && let Some(feature) = undeclared(&inherited, Places::ALL, &Needs::declared(&own))
        {
            let message = format!("this needs `{}`, but its base `{}` does not", feature.name, db.decls[base].name);
            db.error(codes::NEEDS_MORE_THAN_BASE, span, message);
        }
    }
}

/// What stands in for another declaration must be for the same targets and stages, if both name theirs.
pub(crate) fn check_same_places(db: &mut Program, id: DeclId, original: DeclId, span: Span) -> bool {
    let (own, wanted) = (capabilities::own_alternatives(db, id), capabilities::own_alternatives(db, original));
    if own.is_empty() || wanted.is_empty() || db.options.ignore_capabilities {
        return true;
    }
    let (name, own_places, wanted_places) = (db.qualified_name(original), places_of(&own), places_of(&wanted));
    let (missing, extra) = (broken(&wanted, Places::ALL, own_places), broken(&own, Places::ALL, wanted_places));
    let (code, message) = if !missing.is_empty() {
        let place = missing.first_beside(own_places).0;
        (codes::FEWER_PLACES_THAN_BASE, format!("the `[require]` of `{name}` allows {place}, but this one does not"))
    } else if !extra.is_empty() {
        let place = extra.first_beside(wanted_places).0;
        (codes::UNSUPPORTED_TARGET, format!("this `[require]` allows {place}, but that of `{name}` does not"))
    } else {
        return true;
    };
    db.report(Diagnostic::error(code, span, message).with_note(db.decls[original].span, "declared here"));
    false
}
