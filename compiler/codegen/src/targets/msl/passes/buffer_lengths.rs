//! Reads the length of a buffer from a table that the host binds, since Metal gives a shader only an address.
//!
//! The table holds 64-bit numbers: the bytes of the buffer at each index, then a count, then that many pairs of an
//! address and its bytes, in the order of the addresses. The pairs are for buffers that have no index of their own.

use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{
    Access, AddressSpace, BinaryOp, Block, Buffer, BufferKind, Builder, Direction, Edit, FuncId, Function,
    FunctionOrigin, GlobalId, Hint, Length, METAL_BUFFERS, Module, Op, Param, Parameter, Placement, Scalar, Stmt, Type,
    TypeKind, Value,
};

pub const PASS: Pass = Pass::new("buffer lengths", run).needs(&[RESOURCES_ARE_PATHS]).leaves(&[LENGTHS_ARE_LOADED]);

const LENGTHS_ARE_LOADED: Fact = Fact {
    claim: "no buffer is asked for its length",
    test: Test::NoInstruction(|_, function, inst| {
        inst.op == Op::ArrayLength
            && matches!(function.inst(function.root(inst.args[0])), Some(it) if it.op == Op::BufferPointer)
    }),
};

const U64: Type = Type::scalar(Scalar::U64);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let askers = module.functions_with(&|inst| inst.op == Op::ArrayLength);
    if askers.is_empty() {
        return;
    }
    let table = add_table(module);
    let search = define_search(module, table);
    for function in askers {
        module.rewrite(function, |b, id| match b.inst(id).op {
            Op::ArrayLength => length(b, b.inst(id).args[0], table, search).map_or(Edit::Keep, Edit::Replace),
            _ => Edit::Keep,
        });
    }
}

fn add_table(module: &mut Module) -> GlobalId {
    let layout = module.layouts.storage;
    let buffer = Buffer { kind: BufferKind::Structured, element: U64, access: Access::Read, layout };
    let ty = module.types.intern(TypeKind::Buffer(buffer));
    let table = module.add_global("buffer_lengths".into(), ty, AddressSpace::Handle, Span::NONE);
    let placement = Placement { slot: module.lengths_slot, ..Placement::default() };
    module.globals[table].parameter = Some(Parameter { owner: None, placement });
    table
}

fn entry(b: &mut Builder, table: GlobalId, index: Value) -> Value {
    let buffer = b.load(Value::Global(table));
    let entries = b.buffer_pointer(buffer);
    let place = b.element_pointer(entries, index);
    b.load(place)
}

/// `None` for an array behind a device pointer, whose length nothing knows.
fn length(b: &mut Builder, array: Value, table: GlobalId, search: FuncId) -> Option<Value> {
    let (mut start, mut offset) = (b.draft.function.inst(array)?, 0);
    while let Op::FieldPointer(field) = start.op {
        let holder = b.module.types.as_pointer(b.type_of(start.args[0]))?;
        offset += holder.layout?.fields(b.module, b.module.types.fields(holder.pointee)).offsets[field as usize];
        start = b.draft.function.inst(start.args[0])?;
    }
    let buffer = *start.args.first().filter(|_| start.op == Op::BufferPointer)?;
    let place = b.module.types.as_pointer(b.type_of(array))?;
    let TypeKind::Array(element, _) = b.module.types.kind(place.pointee) else { return None };
    let layout = place.layout.or(b.module.types.as_buffer(b.type_of(buffer)).map(|it| it.layout))?;
    let stride = layout.array_stride(b.module, element).max(1);

    let bytes = match index_of(b, buffer) {
        Some(index) => entry(b, table, index),
        None => {
            // The address of its items alone, without that of any counter.
            let items = Buffer { kind: BufferKind::Structured, ..b.module.types.as_buffer(b.type_of(buffer))? };
            let items = b.module.types.intern(TypeKind::Buffer(items));
            let handle_type = b.module.types.intern(TypeKind::DescriptorHandle(items));
            let handle = b.emit(Op::HandleOf, &[buffer], handle_type);
            let address = b.bitcast(handle, U64);
            b.call(search, &[address])
        }
    };
    let (mut bytes, stride) = (b.convert(bytes, Scalar::U32), b.uint(stride));
    if offset > 0 {
        let offset = b.uint(offset);
        bytes = b.binary(BinaryOp::Subtract, bytes, offset);
    }
    Some(b.binary(BinaryOp::Divide, bytes, stride))
}

/// The index at which a buffer is bound, if it has one.
fn index_of(b: &mut Builder, buffer: Value) -> Option<Value> {
    if let Value::Global(global) = buffer {
        let slot = b.module.slot_of(global)?;
        return Some(b.uint(slot.index));
    }
    let step = b.draft.function.inst(buffer)?.clone();
    match step.op {
        Op::Load | Op::NonUniform => index_of(b, step.args[0]),
        Op::ElementPointer | Op::Element => {
            let types = &b.module.types;
            let TypeKind::Array(mut element, length) = types.kind(types.pointee(b.type_of(step.args[0]))) else {
                return None;
            };
            let mut stride = 1;
            while let TypeKind::Array(inner, length) = types.kind(element) {
                (element, stride) = (inner, stride * default_length(b.module, length));
            }
            let first = (length != Length::Unbounded).then(|| index_of(b, step.args[0]))??;
            let (index, stride) = (b.convert(step.args[1], Scalar::U32), b.uint(stride));
            let skipped = b.binary(BinaryOp::Multiply, index, stride);
            Some(b.binary(BinaryOp::Add, first, skipped))
        }
        _ => None,
    }
}

/// A binary search among the pairs.
fn define_search(module: &mut Module, table: GlobalId) -> FuncId {
    let params = vec![Param::new("start", U64, Direction::In)];
    let mut function = Function::new("bytes_of_buffer".into(), params, U64, Span::NONE);
    function.origin = FunctionOrigin::Generated;
    module.define(function, |b| {
        let [one, two, count_index, first_pair] = [1, 2, METAL_BUFFERS, METAL_BUFFERS + 1].map_each(|it| b.uint(it));
        let count = entry(b, table, count_index);
        let count = b.convert(count, Scalar::U32);
        let [pair, left] = [("pair", first_pair), ("left", count)].map_each(|(name, value)| {
            let variable = b.variable_holding(value);
            b.name(variable, name.into());
            variable
        });
        let label = b.draft.function.new_label();
        let body = b.nested(|b| {
            let count = b.load(left);
            let has_several = b.binary(BinaryOp::Greater, count, one);
            b.branch(has_several, Block::new(), vec![Stmt::Break(label)]);
            let half = b.binary(BinaryOp::Divide, count, two);
            let (low, step) = (b.load(pair), b.binary(BinaryOp::Multiply, half, two));
            let middle = b.binary(BinaryOp::Add, low, step);
            let address = entry(b, table, middle);
            let is_beyond = b.binary(BinaryOp::Greater, address, Value::Param(0));
            let (next, rest) = (b.select(is_beyond, low, middle), b.binary(BinaryOp::Subtract, count, half));
            b.store(pair, next);
            b.store(left, rest);
        });
        let (continuing, span) = (Block::new(), Span::NONE);
        b.push(Stmt::Loop { label, body, continuing, hint: Hint::None, max_iterations: None, span });
        let found = b.load(pair);
        let index = b.binary(BinaryOp::Add, found, one);
        let bytes = entry(b, table, index);
        b.push(Stmt::Return(Some(bytes)));
    })
}
