//! Gives each varying that has no semantic one made from its location, so that stages agree.
//!
//! It goes on the innermost field. Where a struct is used at two locations, it goes on what holds each use instead, and
//! HLSL counts on from there.

use crate::checks::varyings::VARYINGS_FIT;
use crate::codes;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Symbol};
use slang_ir::{
    Annotations, Binding, Direction, EntryPoint, FuncId, Module, Origin, Semantic, Stage, StructId, TypeKind, Varying,
    patch_constant_function, varyings,
};

/// A declaration that can have a semantic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Param { function: FuncId, index: u32, output: bool },
    Result(FuncId),
    Field(StructId, u32),
}

pub const PASS: Pass = Pass::new("semantics", run).needs(&[VARYINGS_FIT]).leaves(&[VARYINGS_HAVE_SEMANTICS]);

const VARYINGS_HAVE_SEMANTICS: Fact = Fact {
    claim: "every input with a location has a semantic",
    test: Test::Module(|cx| {
        let module = &cx.module;
        // The interfaces keep the varyings once the signatures no longer have them.
        let mut all: Vec<Varying> = module.interfaces.iter().flat_mapped(|it| it.varyings.clone());
        if module.interfaces.is_empty() {
            all.push_all(module.entry_points.iter().flat_map(|entry| varyings(module, entry)));
        }
        all.iter().all(|it| it.semantic.is_some() || it.output || !matches!(it.binding, Binding::Location { .. }))
    }),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let entries = module.entry_points.iter().mapped(|entry| (entry.clone(), varyings(module, entry)));
    let innermost = |module: &Module, entry, varying: &Varying| Site::of(module, entry, varying, varying.path.len());
    // `None` for a site that would need two.
    let mut wishes: Map<Site, Option<(Symbol, u32)>> = Map::default();
    for (entry, varyings) in &entries {
        for varying in varyings {
            if let Some(wish) = wanted(entry, varying).map(|it| (it.name, it.index)) {
                let known = wishes.entry(innermost(module, entry, varying)).or_insert(Some(wish));
                *known = known.filter(|&known| known == wish);
            }
        }
    }
    let mut given: Map<Site, (Symbol, u32)> = Map::default();
    for (entry, varyings) in &entries {
        for varying in varyings.iter().filter(|varying| wanted(entry, varying).is_some()) {
            // DXC does not count on within the patches of a patch constant function.
            let is_patch = entry.stage == Stage::Hull && varying.arrayed.is_some();
            let is_shared = !is_patch && wishes[&innermost(module, entry, varying)].is_none();
            let depths = if is_shared { 0 } else { varying.path.len() }..=varying.path.len();
            let found = depths.into_iter().find_map(|depth| {
                Some((Site::of(module, entry, varying, depth), counted_from(module, entry, varyings, varying, depth)?))
            });
            match found {
                Some((site, it)) if *given.entry(site).or_insert((it.name, it.index)) == (it.name, it.index) => {
                    // A semantic further out would override the new one.
                    for depth in (0..varying.path.len()).filter(|_| varying.semantic.is_some()) {
                        let outer = Site::of(module, entry, varying, depth);
                        if outer == site {
                            break;
                        }
                        outer.annotations(module).semantic = None;
                    }
                    site.set(module, it);
                }
                _ => {
                    let message =
                        format!("`{}` is passed at two locations, so HLSL needs a semantic on it", varying.name);
                    return cx.diagnostics.error(codes::UNSUPPORTED, varying.span, message);
                }
            }
        }
    }
}

/// The semantic that a varying needs, unless it has one that will do.
fn wanted(entry: &EntryPoint, varying: &Varying) -> Option<Semantic> {
    let Binding::Location { location, index } = varying.binding else { return None };
    let is_color = entry.stage == Stage::Fragment && varying.output;
    let is_target = varying.semantic.is_some_and(Semantic::is_target);
    let is_settled = if is_color { is_target && index == 0 } else { varying.semantic.is_some() && !is_target };
    let name = Symbol::new(if is_color { "SV_Target" } else { Semantic::FOR_LOCATIONS });
    (!is_settled).then_some(Semantic { name, index: location + index, span: varying.span })
}

/// The semantic for the first `depth` steps of a path, if counting on from it gives all within them what they want.
fn counted_from(
    module: &Module,
    entry: &EntryPoint,
    all: &[Varying],
    varying: &Varying,
    depth: usize,
) -> Option<Semantic> {
    let is_within = |it: &&Varying| {
        (it.origin, it.output) == (varying.origin, varying.output) && it.path.starts_with(&varying.path[..depth])
    };
    // `next` is `Some(None)` after a part that nothing can be counted on from.
    let (mut first, mut next) = (None, None);
    for part in all.iter().filter(is_within) {
        let semantic = wanted(entry, part).filter(|it| next.is_none_or(|next| next == Some(it.index)))?;
        // HLSL counts the vectors of a matrix in its own way.
        let kind = module.types.kind(module.types.innermost(part.ty));
        let is_oblong = matches!(kind, TypeKind::Matrix { rows, columns, .. } if rows != columns);
        next = Some((!is_oblong).then_some(semantic.index + part.location_count));
        first = first.or(Some(semantic));
    }
    first
}

impl Site {
    /// The last declaration on the first `depth` steps of a varying's path.
    pub fn of(module: &Module, entry: &EntryPoint, varying: &Varying, depth: usize) -> Site {
        let is_patch = matches!(varying.origin, Origin::PatchParam(_) | Origin::PatchResult);
        let function = patch_constant_function(module, entry).filter(|_| is_patch).unwrap_or(entry.function);
        let (types, declared) = (&module.types, &module.functions[function]);
        let (mut site, whole) = match varying.origin {
            Origin::Param(index) | Origin::PatchParam(index) => (
                Site::Param { function, index, output: varying.output },
                types.pointee(declared.params[index as usize].ty),
            ),
            _ => (Site::Result(function), declared.result),
        };
        let mut ty = match types.kind(whole) {
            TypeKind::Patch { element, .. } | TypeKind::MeshOutput { element, .. } => element,
            TypeKind::Stream { vertex, .. } => vertex,
            TypeKind::Array(element, _) if entry.stage == Stage::Geometry => element,
            _ => whole,
        };
        for &step in &varying.path[..depth] {
            match types.kind(ty) {
                TypeKind::Struct(id) => (site, ty) = (Site::Field(id, step), types.fields(ty)[step as usize].ty),
                TypeKind::Array(element, _) => ty = element,
                _ => {}
            }
        }
        site
    }

    fn annotations(self, module: &mut Module) -> &mut Annotations {
        match self {
            Site::Param { function, index, .. } => &mut module.functions[function].params[index as usize].annotations,
            Site::Result(function) => &mut module.functions[function].annotations,
            Site::Field(id, index) => &mut module.types.structs[id].fields[index as usize].annotations,
        }
    }

    pub fn set(self, module: &mut Module, semantic: Semantic) {
        let inout_side = match self {
            Site::Param { function, index, output } => {
                (module.functions[function].params[index as usize].direction == Direction::InOut).then_some(output)
            }
            _ => None,
        };
        let annotations = self.annotations(module);
        let output = match inout_side {
            Some(true) => Some(semantic),
            Some(false) => annotations.semantic.replace(semantic).filter(|written| written.is_target()),
            None => return annotations.semantic = Some(semantic),
        };
        annotations.output_semantic = annotations.output_semantic.or(output);
    }
}
