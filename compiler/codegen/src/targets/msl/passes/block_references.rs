//! Gives a function the address of a struct in an argument buffer, in place of a copy of the struct.
//!
//! The address has the type of a parameter block of that struct. An argument buffer never changes while a shader runs.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Fact, Pass, Test, simplify};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::analysis::Effects;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    Access, Buffer, BufferKind, Builder, Definition, Direction, Edit, FuncId, Function, Length, Module, Op, Type,
    TypeKind, Value,
};

/// For each parameter, the block that replaces it.
type Blocks = Vec<Option<Type>>;

pub const PASS: Pass = Pass::new("block references", run).needs(&[SIMPLIFIED]).leaves(&[BLOCKS_ARE_PASSED_BY_ADDRESS]);

const BLOCKS_ARE_PASSED_BY_ADDRESS: Fact = Fact {
    claim: "no function is given a copy of a struct of resources from an argument buffer",
    test: Test::NoInstruction(|cx, function, inst| {
        let module = &cx.module;
        let is_copy = |&arg: &Value| {
            function.inst(arg).is_some_and(|load| {
                load.op == Op::Load && argument_struct(module, module.type_of(function, load.args[0])).is_some()
            })
        };
        matches!(inst.op, Op::Call(callee) if module.functions[callee].intrinsic().is_none())
            && inst.args.iter().any(is_copy)
    }),
};

fn run(cx: &mut Context) {
    if !cx.module.types.any(|kind| matches!(kind, TypeKind::Buffer(it) if it.kind == BufferKind::ParameterBlock)) {
        return;
    }
    inline_what_cannot_be_passed(cx);
    let (mut copies, mut effects) = (Map::<(FuncId, Blocks), FuncId>::default(), Effects::default());
    let mut pending = cx.module.reachable();
    while let Some(id) = pending.pop().filter(|_| !cx.has_failed()) {
        let mut calls = Vec::new();
        cx.module.rewrite(id, |b, call| {
            let Op::Call(callee) = b.inst(call).op else { return Edit::Keep };
            if matches!(b.module.functions[callee].definition, Definition::Body) {
                let positions = 0..b.inst(call).args.len();
                let replace = |position: usize| {
                    let block = block_of(b, b.inst(call).args[position])?;
                    b.inst_mut(call).args[position] = block;
                    Some(b.type_of(block))
                };
                let blocks: Blocks = positions.mapped(replace);
                calls.push_all(blocks.iter().any(Option::is_some).then_some((call, (callee, blocks))));
            }
            Edit::Keep
        });
        for (call, key) in calls {
            let copy = *copies.entry(key).or_insert_with_key(|(callee, blocks)| {
                let copy = copy_taking(cx, *callee, blocks, &mut effects);
                pending.push(copy);
                copy
            });
            cx.module.functions[id].insts[call].op = Op::Call(copy);
        }
        dead_code::in_function(&mut cx.module, id, &mut effects);
    }
}

/// Two things in an argument buffer cannot be passed: an unbounded array, and a constant buffer with resources, which
/// has another form there than elsewhere.
fn inline_what_cannot_be_passed(cx: &mut Context) {
    let types = &cx.module.types;
    let is_unbounded = |ty| matches!(types.kind(ty), TypeKind::Array(_, Length::Unbounded));
    let holds_buffer = |ty| types.contains(ty, &|part| types.is_mixed_buffer(part));
    let has_unpassable = |kind| match kind {
        TypeKind::Buffer(Buffer { kind: BufferKind::ParameterBlock, element, .. }) => {
            holds_buffer(element) || types.contains(element, &is_unbounded)
        }
        _ => false,
    };
    if types.any(has_unpassable) {
        let takes_one =
            |function: &Function| function.params.iter().any(|it| holds_buffer(it.ty) || is_unbounded(it.ty));
        let inlined: Vec<FuncId> = cx.module.functions.iter().filter(|it| takes_one(it.1)).mapped(|it| it.0);
        simplify::run_inlining(cx, &inlined);
    }
}

/// What a pointer of this type leads to, if that is a struct with resources in an argument buffer.
fn argument_struct(module: &Module, pointer: Type) -> Option<(Type, Layout)> {
    let place = module.types.as_pointer(pointer)?;
    let layout = place.layout.filter(|layout| layout.rules == Rules::MetalArgument)?;
    let has_resources = !module.types.fields(place.pointee).is_empty() && module.types.holds_resource(place.pointee);
    has_resources.then_some((place.pointee, layout))
}

/// The block that `arg` was loaded from or points to, if that is a struct with resources in an argument buffer.
fn block_of(b: &mut Builder, arg: Value) -> Option<Value> {
    let function = &b.draft.function;
    let pointer = function.inst(arg).filter(|inst| inst.op == Op::Load).map_or(arg, |load| load.args[0]);
    let (element, layout) = argument_struct(b.module, b.type_of(pointer))?;
    if let Some(whole) = function.inst(pointer).filter(|inst| inst.op == Op::BufferPointer) {
        return Some(whole.args[0]);
    }
    let block = Buffer { kind: BufferKind::ParameterBlock, element, access: Access::Read, layout };
    let ty = b.module.types.intern(TypeKind::Buffer(block));
    Some(b.emit(Op::BlockAt, &[pointer], ty))
}

fn copy_taking(cx: &mut Context, callee: FuncId, blocks: &Blocks, effects: &mut Effects) -> FuncId {
    let source = &cx.module.functions[callee];
    let declared = source.params.clone();
    let mut header = source.variant(declared.clone(), source.result);
    header.annotations = source.annotations.clone();
    for (param, block) in header.params.iter_mut().zip(blocks) {
        if let Some(block) = *block {
            (param.ty, param.direction) = (block, Direction::In);
        }
    }
    simplify::instantiate(cx, header, callee, effects, |b| {
        let argument = |index: usize| {
            let param = Value::Param(index as u32);
            if blocks[index].is_none() {
                return param;
            }
            let contents = b.buffer_pointer(param);
            if declared[index].direction == Direction::In { b.load(contents) } else { contents }
        };
        (0..blocks.len()).mapped(argument)
    })
}
