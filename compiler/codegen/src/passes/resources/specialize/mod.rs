//! Makes one copy of a function for each resource, and each path into memory, that it is given.
//!
//! Only pointers to locals are passed. For any other, the copy is given the indices of its path, and follows it again.

mod arguments;
mod choices;
mod recipes;
mod unset;

use super::split_resources::RESOURCES_STAND_ALONE;
use crate::passes::memory::local_atomics;
use crate::passes::simplify::{self, dead_code};
use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Fact, Pass, Test};
use arguments::Convention;
use recipes::Recipe;
use slang_base::lists::*;
use slang_base::{Map, Symbol};
use slang_ir::analysis::Effects;
use slang_ir::{AddressSpace, Args, Definition, Direction, Edit, FuncId, Function, Inst, Module, Op, Param, Stmt};

pub const PASS: Pass = Pass::new("specialize", run)
    .needs(&[RESOURCES_STAND_ALONE, INTERFACES_ARE_GLOBALS])
    .leaves(&[POINTERS_HAVE_SPACES, RESOURCES_ARE_PATHS]);

pub const POINTERS_HAVE_SPACES: Fact = Fact {
    claim: "every pointer has an address space",
    test: Test::NoFunction(|cx, function| takes_any_pointer(&cx.module, function)),
};

pub const RESOURCES_ARE_PATHS: Fact = Fact {
    claim: "each resource that the target cannot treat as a value is reached by a path from its global",
    test: Test::NoInstruction(is_loose_resource),
};

fn run(cx: &mut Context) {
    cx.is_fixed_resource = (cx.abilities.fixed_resources)(&cx.module);
    unset::refuse_uses(cx);
    choices::inline_takers_of_built_arrays(cx);
    let mut pass = Specializer { convention: Convention::of(cx), effects: Effects::default(), copies: Map::default() };
    let mut pending: Vec<FuncId> = cx.module.entry_points.iter().mapped(|entry| entry.function);
    for id in cx.module.exports.clone() {
        pass.settle_export(cx, id);
        pending.push(id);
    }
    let mut is_done = Vec::new();
    while let Some(id) = pending.pop().filter(|_| !cx.has_failed()) {
        is_done.resize(cx.module.functions.len(), false);
        if !std::mem::replace(&mut is_done[id.index()], true) {
            choices::resolve(cx, id);
            pass.calls_in(cx, id, &mut pending);
        }
    }
    dead_code::prune_all_but(&mut cx.module, &is_done);
    local_atomics::run(cx);
}

fn takes_any_pointer(module: &Module, function: &Function) -> bool {
    let is_any = |param: &Param| module.types.as_pointer(param.ty).is_some_and(|it| it.space == AddressSpace::Any);
    matches!(function.definition, Definition::Body) && function.params.iter().any(is_any)
}

fn is_loose_resource(cx: &Context, _: &Function, inst: &Inst) -> bool {
    choices::makes_choice(inst.op) && choices::is_fixed_resource(&cx.module, cx.is_fixed_resource, inst.ty)
}

struct Specializer {
    convention: Convention,
    effects: Effects,
    copies: Map<(FuncId, Vec<Recipe>), FuncId>,
}

impl Specializer {
    /// What calls an export from outside passes pointers to its own variables.
    fn settle_export(&mut self, cx: &mut Context, id: FuncId) {
        let module = &mut cx.module;
        for param in &mut module.functions[id].params {
            if let Some(pointer) = module.types.as_pointer(param.ty).filter(|it| it.space == AddressSpace::Any) {
                param.ty = module.types.pointer(pointer.pointee, AddressSpace::Function, None);
            }
        }
        simplify::in_function(cx, id, &[], &mut self.effects);
    }

    fn calls_in(&mut self, cx: &mut Context, id: FuncId, pending: &mut Vec<FuncId>) {
        let module = &cx.module;
        if !module.functions[id].may_hold(&|inst| called_body(module, inst.op).is_some()) {
            return;
        }
        self.convention.analyze(module, id, &mut self.effects);
        let mut wanted = Vec::new();
        cx.module.rewrite(id, |b, call| {
            let Some(callee) = called_body(b.module, b.inst(call).op) else { return Edit::Keep };
            let arguments = self.convention.arguments(b, call, callee);
            let params = &b.module.functions[callee].params;
            if params.iter().zip(&arguments.recipes).all(|(param, recipe)| *recipe == Recipe::Passed(param.ty)) {
                pending.push(callee);
                return Edit::Keep;
            }
            b.inst_mut(call).args = Args::List(arguments.passed);
            b.push(Stmt::Eval(call));
            for (place, temporary) in arguments.write_backs {
                let value = b.load(temporary);
                b.store(place, value);
            }
            wanted.push((call, (callee, arguments.recipes)));
            Edit::Remove
        });
        if wanted.is_empty() {
            return;
        }
        for (call, key) in wanted {
            let copy = self.copies.get(&key).copied().unwrap_or_else(|| self.make_copy(cx, key.0, &key.1));
            self.copies.insert(key, copy);
            cx.module.functions[id].insts[call].op = Op::Call(copy);
            pending.push(copy);
        }
        // The paths that the copies rebuild are no longer needed here.
        dead_code::in_function(&mut cx.module, id, &mut self.effects);
    }

    fn make_copy(&mut self, cx: &mut Context, callee: FuncId, recipes: &[Recipe]) -> FuncId {
        let source = &cx.module.functions[callee];
        let mut params = Vec::new();
        // Another argument may read or write what such a parameter points to.
        let is_shared = |position| recipes.iter().any(|recipe| *recipe.root() == Recipe::Shared(position as u32));
        for (param, recipe) in source.params.iter().zip(recipes) {
            recipe.for_each_passed(true, &mut |ty, is_root| {
                let is_place = cx.module.types.is_place(ty);
                let direction = match (recipe, param.direction) {
                    _ if is_place && is_shared(params.len()) => Direction::InOut,
                    (Recipe::Passed(_), _) if is_place => param.direction,
                    (_, Direction::In | Direction::ConstRef) if is_place => Direction::ConstRef,
                    _ if is_place => Direction::InOut,
                    _ => Direction::In,
                };
                let name = if is_root { param.name } else { Symbol::new(&format!("{}_index", param.name.as_str())) };
                params.push(Param { name, ty, direction, ..param.clone() });
            });
        }
        let mut header = source.variant(params, source.result);
        header.annotations = source.annotations.clone();
        simplify::instantiate(cx, header, callee, &mut self.effects, |b| {
            let mut next_param = 0;
            recipes.iter().mapped(|recipe| recipe.emit(b, &mut next_param))
        })
    }
}

fn called_body(module: &Module, op: Op) -> Option<FuncId> {
    match op {
        Op::Call(callee) if matches!(module.functions[callee].definition, Definition::Body) => Some(callee),
        _ => None,
    }
}
