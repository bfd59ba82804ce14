//! Works out the capabilities that a function or a type needs: those that it declares, or else those of all that it uses.

use super::names::{self, Capability, Meaning, Places};
use super::{Alternative, places_of};
use crate::lints::capabilities;
use crate::{DeclId, DeclKind, Expr, ExprKind, ModuleId, Program, Stmt, StmtKind, Ty, TyKind};
use slang_base::lists::*;
use slang_base::{Map, Set, Span, Stage, Symbol, limits};
use slang_syntax::ast;
use std::rc::Rc;

pub(super) struct Needs {
    /// Outside these it cannot be used.
    pub places: Places,
    /// Versions and extensions, each with the places that must have it.
    pub features: Vec<(Capability, Places)>,
}

#[derive(Default)]
pub(crate) struct Known {
    /// The users' modules that have a `[require]`. Code that reaches none of them needs nothing worked out.
    pub requiring: Set<ModuleId>,
    of_decls: Map<DeclId, Rc<Needs>>,
    of_types: Map<Ty, Rc<Needs>>,
    depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Used {
    Decl(DeclId),
    Type(Ty),
    Discard,
    /// A `__target_switch` or `__stage_switch`, with the places that it has a case for.
    Switch(Places),
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    pub used: Used,
    pub span: Span,
    /// The places for which it is compiled.
    pub within: Places,
    /// It stands in a case that asks for a version or an extension, so it may use those.
    pub is_guarded: bool,
}

impl Needs {
    fn only(places: Places) -> Needs {
        Needs { places, features: Vec::new() }
    }

    pub fn declared(alternatives: &[Alternative]) -> Needs {
        let mut needs = Needs::only(places_of(alternatives));
        for (index, alternative) in alternatives.iter().enumerate() {
            let others = places_of(alternatives[..index].iter().chain(&alternatives[index + 1..]));
            let alone = alternative.places().without(others);
            alternative.0.iter().for_each(|&feature| needs.ask(feature, alone.and(feature.scarce_in())));
        }
        needs
    }

    fn ask(&mut self, feature: Capability, places: Places) {
        match self.features.iter_mut().find(|known| known.0.name == feature.name) {
            Some(known) => known.1 = known.1.or(places),
            None if places.is_empty() => {}
            None => self.features.push((feature, places)),
        }
    }

    pub fn add(&mut self, other: &Needs, at: &Use) {
        self.places = self.places.without(at.within.without(other.places));
        if !at.is_guarded {
            other.features.iter().for_each(|&(feature, places)| self.ask(feature, places.and(at.within)));
        }
    }
}

impl Default for Needs {
    fn default() -> Self {
        Needs::only(Places::ALL)
    }
}

impl Use {
    fn new(used: Used, span: Span) -> Use {
        Use { used, span, within: Places::ALL, is_guarded: false }
    }
}

pub(super) fn needs(db: &mut Program, used: Used) -> Rc<Needs> {
    match used {
        Used::Decl(id) => needs_of_decl(db, id),
        Used::Type(ty) => needs_of_type(db, ty),
        Used::Discard => Rc::new(Needs::only(Places::of_stage(Stage::Fragment))),
        Used::Switch(cases) => Rc::new(Needs::only(cases)),
    }
}

fn needs_of_decl(db: &mut Program, id: DeclId) -> Rc<Needs> {
    if let Some(known) = db.needs.of_decls.get(&id) {
        return known.clone();
    }
    // Recursion, and calls past the limit, are reported elsewhere.
    db.needs.of_decls.insert(id, Rc::default());
    let alternatives = capabilities::alternatives(db, id);
    let needs = if db.decls[id].is_library() {
        Needs::only(library_stages(db, id))
    } else if !alternatives.is_empty() {
        Needs::declared(&alternatives)
    } else if db.needs.depth < limits::CALL_DEPTH {
        db.needs.depth += 1;
        let uses = uses_of(db, id);
        let needs = needs_of_all(db, &uses);
        db.needs.depth -= 1;
        needs
    } else {
        Needs::default()
    };
    let needs = Rc::new(needs);
    db.needs.of_decls.insert(id, needs.clone());
    needs
}

fn needs_of_type(db: &mut Program, ty: Ty) -> Rc<Needs> {
    if let Some(known) = db.needs.of_types.get(&ty) {
        return known.clone();
    }
    let kind = db.types.kind(ty);
    let mut used: Vec<Used> = db.types.parts(kind).into_iter().mapped(Used::Type);
    if let TyKind::Named(decl, _) = kind
        && db.decls[decl].kind == DeclKind::Struct
    {
        used.push(Used::Decl(decl));
    }
    let uses: Vec<Use> = used.into_iter().mapped(|used| Use::new(used, Span::NONE));
    let needs = Rc::new(needs_of_all(db, &uses));
    db.needs.of_types.insert(ty, needs.clone());
    needs
}

fn needs_of_all(db: &mut Program, uses: &[Use]) -> Needs {
    let mut all = Needs::default();
    for at in uses {
        all.add(&needs(db, at.used), at);
    }
    // The conflict is reported where it arises, and not again at each caller.
    if all.places.is_empty() { Needs::default() } else { all }
}

/// `[__stages]`
fn library_stages(db: &Program, id: DeclId) -> Places {
    match db.decls[id]
        .written(crate::AttributeKind::Stages)
        .and_then(|stages| stages.args.first())
        .map(|list| &list.kind)
    {
        Some(ast::ExprKind::String(list)) => list.split(' ').filter_map(names::stage).fold(Places::NONE, Places::or),
        _ => Places::ALL,
    }
}

/// What a variable's type, a struct's fields, or a function's signature and body, mention.
pub(super) fn uses_of(db: &mut Program, id: DeclId) -> Vec<Use> {
    let span = db.decls[id].span;
    let of_type = |ty| Use::new(Used::Type(ty), span);
    if db.decls[id].kind == DeclKind::Struct {
        return db.fields(id).iter().filter(|field| field.decl.is_some()).mapped(|field| of_type(field.ty));
    }
    if db.decls[id].kind == DeclKind::Variable {
        return vec![of_type(db.declared_type(id))];
    }
    if !db.decls[id].is_callable() {
        return Vec::new();
    }
    let signature = db.signature(id);
    let mut uses: Vec<Use> = signature.params.iter().mapped(|param| of_type(param.ty));
    if db.decls[id].kind != DeclKind::Constructor {
        uses.push(of_type(signature.result));
    }
    if let Some(body) = db.body(id) {
        collect(&body, &body.statements, of_type(Ty::VOID), &mut uses);
    }
    uses
}

/// Each use that is found is made from `context`.
fn collect(body: &crate::Body, statements: &[Stmt], context: Use, uses: &mut Vec<Use>) {
    for statement in statements {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Discard => uses.push(Use { used: Used::Discard, span, ..context }),
            StmtKind::Let(local, _) => uses.push(Use { used: Used::Type(body.locals[*local].ty), span, ..context }),
            StmtKind::Choose { cases, .. } => {
                let covered = collect_cases(body, cases, context, uses);
                uses.push(Use { used: Used::Switch(covered), span, ..context });
                continue;
            }
            _ => {}
        }
        let mut blocks = Vec::new();
        let mut visit = |part: &Expr| {
            if let ExprKind::Call(call) | ExprKind::Storage(call) = &part.kind {
                uses.push(Use { used: Used::Decl(call.callee.decl), span: part.span, ..context });
            }
        };
        statement.each_part(&mut |value| value.walk(&mut visit), &mut |block| blocks.push(block));
        blocks.into_iter().for_each(|block| collect(body, block, context, uses));
    }
}

/// Gives the places that have a case.
fn collect_cases(body: &crate::Body, cases: &[(Vec<Symbol>, Vec<Stmt>)], outer: Use, uses: &mut Vec<Use>) -> Places {
    let is_default = |name: &Symbol| name.as_str() == "default";
    let labels = |names: &[Symbol]| -> Vec<Capability> {
        names.iter().filter(|name| !is_default(name)).filter_mapped(|&name| Capability::named(name))
    };
    let union = |labels: &[Capability]| labels.iter().fold(Places::NONE, |all, label| all.or(label.places));
    let named = cases.iter().fold(Places::NONE, |all, case| all.or(union(&labels(&case.0))));
    let mut covered = named;
    for (names, statements) in cases {
        let (plain, special): (Vec<_>, Vec<_>) =
            labels(names).into_iter().partition(|it| it.meaning == Meaning::Places);
        // Where a version or an extension chooses the case, which places reach it is not known.
        let mut within = union(&plain);
        if names.iter().any(is_default) {
            (within, covered) = (within.or(Places::ALL.without(named)), Places::ALL);
        }
        let is_guarded = outer.is_guarded || !special.is_empty();
        collect(body, statements, Use { within: outer.within.and(within), is_guarded, ..outer }, uses);
    }
    covered
}
