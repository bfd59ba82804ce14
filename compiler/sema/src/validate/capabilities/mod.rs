//! `[require]`: where a declaration can be used, and whether what it uses can be had there.
//!
//! Versions and extensions need no asking for, since each back end declares what it uses. They count only where one
//! `[require]` is held against another.

mod names;
mod needs;
mod promises;

pub(crate) use needs::Known;

use crate::{AttributeKind, DeclId, Program, codes};
use names::{Capability, Meaning, Places};
use needs::Used;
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
            let sides = [left, right].map(|side| read(std::slice::from_ref(side), unknown));
            let either =
                |first: &Capability| Capability { meaning: Meaning::Features, places: places_of(&sides), ..*first };
            all.0.extend(sides[0].0.first().map(either));
        }
        ast::ExprKind::Binary(_, left, right) => {
            read_into(all, left, unknown);
            read_into(all, right, unknown);
        }
        _ => {}
    }
}

impl Program {
    pub(crate) fn check_capabilities(&mut self, args: &[ast::Expr], span: Span) {
        let mut unknown = Vec::new();
        let all = read(args, &mut unknown);
        unknown.into_iter().for_each(|name| self.check_capability_name(name));
        if all.places().is_empty() {
            self.error(
                codes::IMPOSSIBLE_CAPABILITY,
                span,
                "these cannot all hold at once; write one `[require]` for each alternative",
            );
        }
    }

    /// A label of `__target_switch` or `__stage_switch`.
    pub(crate) fn check_case_name(&mut self, name: ast::Name, by_stage: bool) {
        if by_stage && name.symbol.as_str() != "default" && Stage::from_name(name.symbol.as_str()).is_none() {
            return self.error(codes::UNKNOWN_STAGE, name.span, format!("`{}` is not a stage", name.symbol));
        }
        if !by_stage && Stage::from_name(name.symbol.as_str()).is_some() {
            return self.error(codes::STAGE_IN_TARGET_SWITCH, name.span, "a stage is chosen by `__stage_switch`");
        }
        self.check_capability_name(name);
    }

    fn check_capability_name(&mut self, name: ast::Name) {
        if Capability::named(name.symbol).is_none() {
            self.error(codes::UNKNOWN_CAPABILITY, name.span, format!("`{}` is not a capability", name.symbol));
        }
    }

    /// One for each `[require]` on the declaration.
    fn own_alternatives(&self, id: DeclId) -> Vec<Alternative> {
        self.decls[id].all_written(AttributeKind::Require).map(|written| read(&written.args, &mut Vec::new())).collect()
    }

    /// One for each `[require]` on or around the declaration.
    fn alternatives(&self, id: DeclId) -> Vec<Alternative> {
        self.ancestors(id).flat_map(|outer| self.own_alternatives(outer)).collect()
    }

    /// What keeps a function or a variable from some stage of `target`: a `[require]` of its own, or of a type in it.
    pub fn restrictions(&mut self, id: DeclId, target: Target) -> Vec<Restriction> {
        let mut restrictions = Vec::new();
        if self.options.ignore_capabilities {
            return restrictions;
        }
        let mut uses = Vec::new();
        if self.ancestors(id).any(|outer| self.decls[outer].is_marked(AttributeKind::Require)) {
            uses.push((Used::Decl(id), places_of(&self.alternatives(id))));
        }
        if !self.needs.requiring.is_empty() && !self.decls[id].is_library() {
            for at in self.uses_of(id).into_iter().filter(|at| matches!(at.used, Used::Type(_))) {
                uses.push((at.used, self.needs(at.used).places.or(Places::ALL.without(at.within))));
            }
        }
        for (used, places) in uses {
            let row = Places::of_target(target);
            if !row.without(places).is_empty() {
                restrictions.push(Restriction { subject: self.describe(used), allowed: row.and(places) });
            }
        }
        restrictions
    }

    fn describe(&self, used: Used) -> String {
        match used {
            Used::Decl(decl) => format!("`{}`", self.qualified_name(decl)),
            Used::Type(ty) => format!("`{}`", self.show(ty)),
            Used::Discard => "`discard`".into(),
            Used::Switch(_) => "a switch without a case for it".into(),
        }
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
