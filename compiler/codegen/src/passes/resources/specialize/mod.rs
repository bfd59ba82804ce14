//! Makes one copy of a function for each resource, and each path into memory, that it is given.
//!
//! Only pointers to locals are passed. For any other, the copy is given the indices of its path, and follows it again.

mod choices;
mod recipes;
mod unset;

use crate::passes::effects::{Effect, Effects, is_place, is_read_only};
use crate::passes::memory::local_atomics;
use crate::passes::resources::split_resources::RESOURCES_STAND_ALONE;
use crate::passes::simplify::dead_code;
use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Fact, Pass, Test, simplify};
use recipes::Recipe;
use slang_base::{Map, Symbol};
use slang_ir::{
    AddressSpace, Builder, Definition, Direction, Edit, FuncId, Function, Inst, InstId, Mark, Module, Op, Param, Stmt,
    Type, TypeKind, Types, Value,
};

#[derive(Clone, Copy)]
pub struct Policy {
    /// The resources that the target can neither pass nor keep in a variable.
    pub resources: fn(&Types, Type) -> bool,
    /// A pointer argument must be a whole variable, and no other argument the same one.
    pub whole_variables: bool,
}

/// How far before a call its argument may have been loaded, and still be passed by reference.
const MAX_LOOK_BACK: usize = 256;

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
    let policy = Policy { resources: cx.is_fixed_resource, whole_variables: !cx.abilities.passes_parts_of_variables };
    choices::inline_takers_of_built_arrays(cx, policy);
    let reads_inputs_in_place = cx
        .module
        .functions
        .iter()
        .any(|(_, function)| matches!(function.mark(), Some(Mark::InputReference | Mark::PerVertex)));
    let mut pass = Specializer { policy, reads_inputs_in_place, effects: Effects::default(), copies: Map::default() };
    let mut pending: Vec<FuncId> = cx.module.entry_points.iter().map(|entry| entry.function).collect();
    for id in cx.module.exports.clone() {
        pass.settle_export(cx, id);
        pending.push(id);
    }
    let mut is_done = Vec::new();
    while let Some(id) = pending.pop().filter(|_| !cx.has_failed()) {
        is_done.resize(cx.module.functions.len(), false);
        if !std::mem::replace(&mut is_done[id.index()], true) {
            unset::remove_uses(cx, id, policy);
            choices::resolve(cx, id, policy);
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
    let policy = Policy { resources: cx.is_fixed_resource, whole_variables: true };
    choices::makes_choice(inst.op) && choices::is_fixed_resource(&cx.module, policy, inst.ty)
}

struct Specializer {
    policy: Policy,
    /// Some intrinsic must see which stage input its argument came from.
    reads_inputs_in_place: bool,
    effects: Effects,
    copies: Map<(FuncId, Vec<Recipe>), FuncId>,
}

/// One call's arguments, as the copy takes them.
#[derive(Default)]
struct Arguments {
    recipes: Vec<Recipe>,
    passed: Vec<Value>,
    /// Places, and the temporaries that are copied back to them.
    write_backs: Vec<(Value, Value)>,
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
        if !module.functions[id].may_hold(|inst| called_body(module, inst.op).is_some()) {
            return;
        }
        // Finding that out reads every callee, and only an aggregate argument needs it.
        let never_changes_buffers = module.functions[id].may_hold(|inst| is_aggregate_load(module, inst))
            && self.effects.of_function(module, id) != Effect::ChangesBuffers;
        let mut wanted = Vec::new();
        cx.module.rewrite(id, |b, call| {
            let Some(callee) = called_body(b.module, b.inst(call).op) else { return Edit::Keep };
            let arguments = self.arguments(b, call, callee, never_changes_buffers);
            let params = &b.module.functions[callee].params;
            if params.iter().zip(&arguments.recipes).all(|(param, recipe)| *recipe == Recipe::Passed(param.ty)) {
                pending.push(callee);
                return Edit::Keep;
            }
            b.inst_mut(call).args = arguments.passed;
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
        for (param, recipe) in source.params.iter().zip(recipes) {
            recipe.for_each_passed(true, &mut |ty, is_root| {
                let is_place = is_place(&cx.module, ty);
                let direction = match (recipe, param.direction) {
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
            recipes.iter().map(|recipe| recipe.emit(b, &mut next_param)).collect()
        })
    }

    fn arguments(&mut self, b: &mut Builder, call: InstId, callee: FuncId, buffers_are_fixed: bool) -> Arguments {
        let mut arguments = Arguments::default();
        for position in 0..b.inst(call).args.len() {
            let (arg, param) = (b.inst(call).args[position], &b.module.functions[callee].params[position]);
            let types = &b.module.types;
            let element = types.innermost(param.ty);
            let recipe = if types.as_pointer(param.ty).is_some_and(|pointer| pointer.space == AddressSpace::Any) {
                let direction = param.direction;
                if direction == Direction::Out
                    && b.space_of(arg) == Some(AddressSpace::Output)
                    && reads(b.module, callee, position)
                {
                    let temporary = b.variable(b.pointee_of(arg));
                    arguments.write_backs.push((arg, temporary));
                    Recipe::pass(b, temporary, &mut arguments.passed)
                } else {
                    self.pointer_argument(b, arg, direction, &mut arguments)
                }
            } else if types.is_resource(element) && (self.policy.resources)(types, element) {
                Recipe::trace(b, arg, &mut arguments.passed)
            } else if let Some(pointer) = self.unchanging_source(b, call, arg, buffers_are_fixed) {
                Recipe::Apply(Op::Load, b.type_of(arg), vec![Recipe::trace(b, pointer, &mut arguments.passed)])
            } else {
                Recipe::pass(b, arg, &mut arguments.passed)
            };
            arguments.recipes.push(recipe);
        }
        arguments
    }

    fn pointer_argument(&self, b: &mut Builder, arg: Value, direction: Direction, arguments: &mut Arguments) -> Recipe {
        if b.space_of(arg) != Some(AddressSpace::Function) {
            return Recipe::trace(b, arg, &mut arguments.passed);
        }
        let function = &b.draft.function;
        let root = function.root(arg);
        let is_aliased = arguments.passed.iter().any(|&earlier| function.root(earlier) == root);
        let can_pass = if self.policy.whole_variables { root == arg && !is_aliased } else { !is_component(b, arg) };
        if can_pass {
            return Recipe::pass(b, arg, &mut arguments.passed);
        }
        let (types, ty) = (&b.module.types, b.pointee_of(arg));
        let is_pinned = |part| types.kind(part).is_ray_object();
        if types.contains(ty, &is_pinned) || matches!(direction, Direction::Ref | Direction::ConstRef) && !is_aliased {
            return Recipe::trace(b, arg, &mut arguments.passed);
        }
        let value = b.load(arg);
        let temporary = b.variable_holding(value);
        if direction != Direction::ConstRef {
            arguments.write_backs.push((arg, temporary));
        }
        Recipe::pass(b, temporary, &mut arguments.passed)
    }

    /// The place in a buffer that an aggregate was loaded from, if it holds that value until the call returns.
    fn unchanging_source(&mut self, b: &Builder, call: InstId, arg: Value, buffers_are_fixed: bool) -> Option<Value> {
        let function = &b.draft.function;
        let load = function.inst(arg).filter(|inst| inst.op == Op::Load)?;
        let pointer = load.args[0];
        let is_unchanging = match b.space_of(pointer)? {
            AddressSpace::Input => self.reads_inputs_in_place,
            _ if !is_aggregate_load(b.module, load) => false,
            AddressSpace::Storage | AddressSpace::Device if buffers_are_fixed => true,
            AddressSpace::Storage | AddressSpace::Device => {
                let mut is_harmless = |id: InstId| {
                    self.effects.of_inst(b.module, function, &function.insts[id]) != Effect::ChangesBuffers
                };
                let recent = b.draft.block.iter().rev().take(MAX_LOOK_BACK);
                let mut since = recent.map_while(|stmt| if let Stmt::Eval(id) = *stmt { Some(id) } else { None });
                is_harmless(call)
                    && since.find(|&id| Value::Inst(id) == arg || !is_harmless(id)).map(Value::Inst) == Some(arg)
            }
            space => space != AddressSpace::Handle && is_read_only(space),
        };
        is_unchanging.then_some(pointer)
    }
}

fn called_body(module: &Module, op: Op) -> Option<FuncId> {
    match op {
        Op::Call(callee) if matches!(module.functions[callee].definition, Definition::Body) => Some(callee),
        _ => None,
    }
}

fn is_aggregate_load(module: &Module, inst: &Inst) -> bool {
    inst.op == Op::Load && matches!(module.types.kind(inst.ty), TypeKind::Struct(_) | TypeKind::Array(..))
}

/// Whether a function may read through a pointer parameter, as it may not through one to a mesh output.
fn reads(module: &Module, id: FuncId, param: usize) -> bool {
    let (function, mut found) = (&module.functions[id], false);
    function.for_each_inst(|_, inst| {
        for (position, _) in
            inst.args.iter().enumerate().filter(|arg| function.root(*arg.1) == Value::Param(param as u32))
        {
            found |= inst.op == Op::Load || matches!(inst.op, Op::Call(callee) if reads(module, callee, position));
        }
    });
    found
}

/// Whether the pointer is to an element of a vector, or a row of a matrix, which few targets can pass.
fn is_component(b: &Builder, pointer: Value) -> bool {
    b.draft.function.inst(pointer).is_some_and(|inst| {
        inst.op == Op::ElementPointer && b.module.types.scalar_of(b.pointee_of(inst.args[0])).is_some()
    })
}
