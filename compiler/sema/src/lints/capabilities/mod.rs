//! `[require]`: where a declaration can be used, and whether what it uses can be had there.
//!
//! Versions and extensions need no asking for, since each back end declares what it uses. They count only where one
//! `[require]` is held against another.

mod names;
mod needs;
pub(super) mod promises;

pub(crate) use needs::Known;

use crate::{AttributeKind, DeclId, Program, codes};
use names::{Capability, Meaning, Places};
use needs::Used;
use slang_base::lists::*;
use slang_base::{Span, Stage, Target};
use slang_syntax::ast::{self, BinaryOp};

/// Capabilities that all hold at once.
#[derive(Clone, Default)]
struct Alternative(Vec<Capability>);

impl Alternative {
    fn places(&self) -> Places {
        self.0.iter().fold(Places::ALL, |places, capability| places.and(capability.places))
    }

    /// Whether it holds in all of its places.
    fn is_exact(&self) -> bool {
        self.0.iter().all(|capability| matches!(capability.meaning, Meaning::Places | Meaning::Version(..)))
    }
}

fn places_of<'a>(alternatives: impl IntoIterator<Item = &'a Alternative>) -> Places {
    alternatives.into_iter().fold(Places::NONE, |places, alternative| places.or(alternative.places()))
}

/// All that is listed or added together must hold at once.
fn read(args: &[ast::Expr], unknown: &mut Vec<ast::Name>) -> Alternative {
    let mut all = Alternative::default();
    args.iter().for_each(|arg| read_into(&mut all, arg, unknown));
    all
}

fn read_into(all: &mut Alternative, syntax: &ast::Expr, unknown: &mut Vec<ast::Name>) {
    match &syntax.kind {
        ast::ExprKind::Name(symbol) => match Capability::named(*symbol) {
            Some(capability) => all.0.push(capability),
            None => unknown.push(ast::Name { symbol: *symbol, span: syntax.span }),
        },
        ast::ExprKind::Binary(BinaryOp::BitOr, left, right) => {
            let sides = [left, right].map_each(|side| read(std::slice::from_ref(side), unknown));
            let either =
                |first: &Capability| Capability { meaning: Meaning::Features, places: places_of(&sides), ..*first };
            all.0.push_all(sides[0].0.first().map(either));
        }
        ast::ExprKind::Binary(_, left, right) => {
            read_into(all, left, unknown);
            read_into(all, right, unknown);
        }
        _ => {}
    }
}

pub(crate) fn check_capabilities(db: &mut Program, args: &[ast::Expr], span: Span) {
    let mut unknown = Vec::new();
    let all = read(args, &mut unknown);
    unknown.into_iter().for_each(|name| check_capability_name(db, name));
    if all.places().is_empty() {
        db.error(
            codes::IMPOSSIBLE_CAPABILITY,
            span,
            "these cannot all hold at once; write one `[require]` for each alternative",
        );
    }
}

/// A label of `__target_switch` or `__stage_switch`.
pub(crate) fn check_case_name(db: &mut Program, name: ast::Name, by_stage: bool) {
    if by_stage && name.symbol.as_str() != "default" && Stage::from_name(name.symbol.as_str()).is_none() {
        return db.error(codes::UNKNOWN_STAGE, name.span, format!("`{}` is not a stage", name.symbol));
    }
    if !by_stage && Stage::from_name(name.symbol.as_str()).is_some() {
        return db.error(codes::STAGE_IN_TARGET_SWITCH, name.span, "a stage is chosen by `__stage_switch`");
    }
    check_capability_name(db, name);
}

fn check_capability_name(db: &mut Program, name: ast::Name) {
    if Capability::named(name.symbol).is_none() {
        db.error(codes::UNKNOWN_CAPABILITY, name.span, format!("`{}` is not a capability", name.symbol));
    }
}

/// One for each `[require]` on the declaration.
fn own_alternatives(db: &Program, id: DeclId) -> Vec<Alternative> {
    db.decls[id].all_written(AttributeKind::Require).mapped(|written| read(&written.args, &mut Vec::new()))
}

/// One for each `[require]` on or around the declaration.
fn alternatives(db: &Program, id: DeclId) -> Vec<Alternative> {
    db.ancestors(id).flat_mapped(|outer| own_alternatives(db, outer))
}

/// What keeps a function or a variable from some stage of `target`: a `[require]` of its own, or of a type in it.
pub(crate) fn restrictions(db: &mut Program, id: DeclId, target: Target) -> Vec<Restriction> {
    let mut restrictions = Vec::new();
    if db.options.ignore_capabilities {
        return restrictions;
    }
    let mut uses = Vec::new();
    if db.ancestors(id).any(|outer| db.decls[outer].is_marked(AttributeKind::Require)) {
        uses.push((Used::Decl(id), places_of(&alternatives(db, id))));
    }
    if !db.needs.requiring.is_empty() && !db.decls[id].is_library() {
        for at in needs::uses_of(db, id).into_iter().filter(|at| matches!(at.used, Used::Type(_))) {
            uses.push((at.used, needs::needs(db, at.used).places.or(Places::ALL.without(at.within))));
        }
    }
    for (used, places) in uses {
        let row = Places::of_target(target);
        if !row.without(places).is_empty() {
            restrictions.push(Restriction { subject: describe(db, used), allowed: row.and(places) });
        }
    }
    restrictions
}

fn describe(db: &Program, used: Used) -> String {
    match used {
        Used::Decl(decl) => format!("`{}`", db.qualified_name(decl)),
        Used::Type(ty) => format!("`{}`", db.show(ty)),
        Used::Discard => "`discard`".into(),
        Used::Switch(_) => "a switch without a case for it".into(),
    }
}

pub struct Restriction {
    /// What has the `[require]`, as a message names it.
    pub subject: String,
    allowed: Places,
}

impl Restriction {
    pub fn allows(&self, stage: Option<Stage>) -> bool {
        !self.allowed.and(stage.map_or(Places::ALL, Places::of_stage)).is_empty()
    }
}
