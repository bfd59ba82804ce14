//! Decides how each argument of a call reaches the callee: as it is, or as a path that a copy follows again.

use super::called_body;
use super::recipes::Recipe;
use crate::passes::{Context, TypeTest};
use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::analysis::{Clock, Effects, Memory};
use slang_ir::{AddressSpace, Builder, Direction, FuncId, Inst, InstId, Mark, Module, Op, TypeKind, Value};

/// One call's arguments, as the copy takes them.
#[derive(Default)]
pub struct Arguments {
    pub recipes: Vec<Recipe>,
    pub passed: Vec<Value>,
    /// Places, and the temporaries that are copied back to them.
    pub write_backs: Vec<(Value, Value)>,
}

pub struct Convention {
    is_fixed_resource: TypeTest,
    passes_parts_of_variables: bool,
    /// Some intrinsic must see which stage input its argument came from.
    reads_inputs_in_place: bool,
    /// The calls of the function in hand, each with an argument that is still in the buffer that it was loaded from.
    still_in_buffers: Set<(InstId, Value)>,
}

impl Convention {
    pub fn of(cx: &Context) -> Convention {
        let marks = cx.module.functions.iter().map(|(_, function)| function.mark());
        Convention {
            is_fixed_resource: cx.is_fixed_resource,
            passes_parts_of_variables: cx.abilities.passes_parts_of_variables,
            reads_inputs_in_place: marks.any(|mark| matches!(mark, Some(Mark::InputReference | Mark::PerVertex))),
            still_in_buffers: Set::default(),
        }
    }

    /// Must see each function whole, before any of its calls is rewritten.
    pub fn analyze(&mut self, module: &Module, id: FuncId, effects: &mut Effects) {
        self.still_in_buffers.clear();
        let function = &module.functions[id];
        let copies_from_buffer = |inst: &Inst| {
            is_aggregate_load(module, inst) && Memory::behind(module, function, inst.args[0]) == Memory::BUFFERS
        };
        if !function.may_hold(&copies_from_buffer) {
            return;
        }
        let mut loaded_at = Map::default();
        Clock::run_through(module, function, effects, &mut |id, clock| {
            let inst = &function.insts[id];
            if copies_from_buffer(inst) {
                loaded_at.insert(Value::Inst(id), clock.now());
            } else if called_body(module, inst.op).is_some() {
                let is_unchanged =
                    |arg| loaded_at.get(arg).is_some_and(|&at| !clock.may_have_changed(Memory::BUFFERS, at));
                self.still_in_buffers.extend(inst.args.iter().filter(|arg| is_unchanged(arg)).map(|&arg| (id, arg)));
            }
        });
    }

    pub fn arguments(&self, b: &mut Builder, call: InstId, callee: FuncId) -> Arguments {
        let mut arguments = Arguments::default();
        for position in 0..b.inst(call).args.len() {
            let arg = b.inst(call).args[position];
            let types = &b.module.types;
            let param = b.module.functions[callee].params[position].ty;
            let element = types.innermost(param);
            let recipe = if types.as_pointer(param).is_some_and(|pointer| pointer.space == AddressSpace::Any) {
                self.pointer_argument(b, call, callee, position, &mut arguments)
            } else if types.is_resource(element) && (self.is_fixed_resource)(types, element) {
                Recipe::trace(b, arg, &mut arguments.passed)
            } else if let Some(pointer) = self.unchanging_source(b, call, arg) {
                Recipe::Apply(Op::Load, b.type_of(arg), vec![Recipe::trace(b, pointer, &mut arguments.passed)])
            } else {
                Recipe::pass(b, arg, &mut arguments.passed)
            };
            arguments.recipes.push(recipe);
        }
        arguments
    }

    fn pointer_argument(
        &self,
        b: &mut Builder,
        call: InstId,
        callee: FuncId,
        position: usize,
        arguments: &mut Arguments,
    ) -> Recipe {
        let arg = b.inst(call).args[position];
        let direction = b.module.functions[callee].params[position].direction;
        let space = b.space_of(arg);
        if direction == Direction::Out && space == Some(AddressSpace::Output) && reads(b.module, callee, position) {
            let temporary = b.variable(b.pointee_of(arg));
            arguments.write_backs.push((arg, temporary));
            return Recipe::pass(b, temporary, &mut arguments.passed);
        }
        if space != Some(AddressSpace::Function) || may_overlap_another(b, call, position) {
            return Recipe::trace(b, arg, &mut arguments.passed);
        }
        if b.draft.function.root(arg) == arg || self.passes_parts_of_variables && !is_component(b, arg) {
            return Recipe::pass(b, arg, &mut arguments.passed);
        }
        let types = &b.module.types;
        let cannot_be_copied = types.contains(b.pointee_of(arg), &|part| types.kind(part).is_ray_object());
        if cannot_be_copied || matches!(direction, Direction::Ref | Direction::ConstRef) {
            return Recipe::trace(b, arg, &mut arguments.passed);
        }
        let value = b.load(arg);
        let temporary = b.variable_holding(value);
        arguments.write_backs.push((arg, temporary));
        Recipe::pass(b, temporary, &mut arguments.passed)
    }

    /// The place that an aggregate was loaded from, if it holds that value until the call returns.
    fn unchanging_source(&self, b: &Builder, call: InstId, arg: Value) -> Option<Value> {
        let load = b.draft.function.inst(arg).filter(|inst| inst.op == Op::Load)?;
        let is_unchanging = match b.space_of(load.args[0])? {
            AddressSpace::Input => self.reads_inputs_in_place,
            AddressSpace::Handle => false,
            space if space.can_change() => self.still_in_buffers.contains(&(call, arg)),
            _ => is_aggregate_load(b.module, load),
        };
        is_unchanging.then_some(load.args[0])
    }
}

fn is_aggregate_load(module: &Module, inst: &Inst) -> bool {
    inst.op == Op::Load && matches!(module.types.kind(inst.ty), TypeKind::Struct(_) | TypeKind::Array(..))
}

/// Whether another argument may name some of the same place.
///
/// Targets copy such arguments in and out, or refuse them. So the copy is given their variable once, with both paths.
fn may_overlap_another(b: &Builder, call: InstId, position: usize) -> bool {
    let args = &b.inst(call).args;
    let overlaps = |(other, &arg)| other != position && b.draft.function.may_overlap(b.module, arg, args[position]);
    args.iter().enumerate().any(overlaps)
}

/// Whether a function may read through a pointer parameter, as it may not through one to a mesh output.
fn reads(module: &Module, id: FuncId, param: usize) -> bool {
    let mut pending = vec![(id, param)];
    let mut seen = Set::default();
    let mut found = false;
    while let Some((id, param)) = pending.pop() {
        let function = &module.functions[id];
        function.for_each_inst(&mut |_, inst| {
            for (position, &arg) in inst.args.iter().enumerate() {
                match inst.op {
                    _ if function.root(arg) != Value::Param(param as u32) => {}
                    Op::Load => found = true,
                    Op::Call(callee) if seen.insert((callee, position)) => pending.push((callee, position)),
                    _ => {}
                }
            }
        });
    }
    found
}

/// Whether the pointer is to an element of a vector, or a row of a matrix, which few targets can pass.
fn is_component(b: &Builder, pointer: Value) -> bool {
    b.draft.function.inst(pointer).is_some_and(|inst| {
        inst.op == Op::ElementPointer && b.module.types.scalar_of(b.pointee_of(inst.args[0])).is_some()
    })
}
