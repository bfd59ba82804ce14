//! The operations that Metal writes in its own way.

use super::dialect::Msl;
use super::textures;
use crate::print::textures::TextureCall;
use crate::print::{Expr, Operator, Printer, Statement, Subject};
use crate::usage::MetalVersion;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, AtomicOp, Barrier, BarrierScope, BinaryOp, Inst, Length, MathFunction, Op, Role, Scalar, Shape,
    TypeKind, Value,
};

static ATOMIC_ADD_HALF: &str = include_str!("atomic_add_half.metal");

pub fn print(p: &mut Printer, msl: &Msl, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::BufferPointer if p.is_reference(p.type_of(args[0])) => return None,
        Op::BufferPointer => match p.module.types.kind(p.module.types.pointee(inst.ty)) {
            TypeKind::Array(_, Length::Unbounded) => p.value(args[0]),
            _ => p.value(args[0]).dereference(),
        },
        Op::BytePointer => {
            let bytes = p.value(args[0]).cast("device uchar*").binary(BinaryOp::Add, p.value(args[1]));
            bytes.cast(&format!("device {}*", p.type_name(p.module.types.pointee(inst.ty)))).dereference()
        }
        Op::Load if is_packed(p, args[0]) => p.value(args[0]).pass_to(&p.type_name(inst.ty)),
        Op::Call(callee)
            if p.module.functions[callee].role() == Some(Role::Wave)
                && args.first().is_some_and(|&arg| p.shape_of(arg).0.bits() == 64) =>
        {
            p.lacks("wave operations on 64-bit integers")
        }
        Op::Call(callee) if let Some(name) = unsafe_when_fast(p.module.functions[callee].role()) => {
            let singles: Vec<Expr> = args.iter().mapped(|&arg| p.value_as(arg, Scalar::F32));
            let (scalar, count) = p.shape(inst.ty);
            p.convert(Expr::call(name, &singles), (Scalar::F32, count), scalar)
        }
        _ if p.works_on_matrix_elements(inst) => p.lacks("arithmetic on the elements of a cooperative matrix"),
        Op::BlockAt => p.address(args[0]),
        Op::Bitcast => bitcast(p, inst),
        // A handle has the type of its resource.
        Op::ResolveHandle | Op::HandleOf => p.value(args[0]),
        Op::Atomic(op) => atomic(p, msl, op, inst),
        Op::Barrier(barrier) => self::barrier(msl, barrier),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            textures::print(p, msl, &call)
        }
        Op::Printf => {
            p.require("metal_logging");
            msl.require(MetalVersion::V3_2);
            Expr::call("os_log_default.log", &p.values(args))
        }
        Op::Discard => Expr::call("discard_fragment", &[]),
        Op::SetMeshOutputCounts => {
            let counts = Expr::call("uint2", &p.values(args));
            Expr::atom(msl.mesh_counts.get()?).dereference().assign(counts)
        }
        Op::DispatchMesh => {
            let groups = Expr::call("uint3", &p.values(&args[..3]));
            p.evaluate(Expr::atom(msl.mesh_groups.get()?).assign(groups));
            p.emit(Statement::Return(None));
            Expr::DONE
        }
        _ => return None,
    })
}

/// The functions whose fast forms, which Metal uses unasked, give a NaN or the wrong sign for ordinary numbers.
fn unsafe_when_fast(role: Option<Role>) -> Option<&'static str> {
    Some(match role? {
        Role::Math(MathFunction::Tanh) => "precise::tanh",
        Role::Math(MathFunction::Sinh) => "precise::sinh",
        Role::Math(MathFunction::Cosh) => "precise::cosh",
        Role::Math(MathFunction::Atan2) => "precise::atan2",
        _ => return None,
    })
}

fn barrier(msl: &Msl, Barrier { wait, workgroup_memory, device_memory, .. }: Barrier) -> Expr {
    let memories = [
        (workgroup_memory, "threadgroup"),
        (workgroup_memory && msl.memory.sends_payload, "object_data"),
        (device_memory, "device"),
        (device_memory, "texture"),
    ];
    let flags: Vec<String> = memories.iter().filter(|it| it.0).mapped(|it| format!("mem_flags::mem_{}", it.1));
    let flags = Expr::atom(if flags.is_empty() { "mem_flags::mem_none".to_owned() } else { flags.join(" | ") });
    match wait {
        Some(BarrierScope::Workgroup) => flags.pass_to("threadgroup_barrier"),
        Some(BarrierScope::Subgroup) => flags.pass_to("simdgroup_barrier"),
        None => {
            msl.require(MetalVersion::V3_2);
            Expr::call("atomic_thread_fence", &[flags, Expr::atom("memory_order_seq_cst")])
        }
    }
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let (value, type_name) = (p.value(inst.args[0]), p.type_name(inst.ty));
    let native = p.module.layouts.parameter_block;
    match (p.kind_of(inst.args[0]), p.module.types.kind(inst.ty)) {
        (TypeKind::DescriptorHandle(_), _) | (_, TypeKind::DescriptorHandle(_)) => {
            if [p.type_of(inst.args[0]), inst.ty].iter().any(|&ty| native.extent(p.module, ty).size != 8) {
                return p.lacks("single number for the handle of a combined texture");
            }
            reinterpret(p, value, &type_name)
        }
        (TypeKind::Pointer(_), _) | (_, TypeKind::Pointer(_)) => {
            value.pass_to(&format!("reinterpret_cast<{type_name}>"))
        }
        _ => value.pass_to(&format!("as_type<{type_name}>")),
    }
}

fn is_packed(p: &Printer, pointer: Value) -> bool {
    let Some(&Inst { op: Op::FieldPointer(index), ref args, .. }) = p.current().inst(pointer) else { return false };
    let TypeKind::Struct(id) = p.pointee_kind(args[0]) else { return false };
    p.storage.padding.get(&id).is_some_and(|padding| padding.fields[index as usize].packed)
}

pub fn reinterpret(p: &mut Printer, value: Expr, type_name: &str) -> Expr {
    let define = |_: &mut Printer, name: &str| {
        let body = "return *reinterpret_cast<thread R*>(&value);";
        format!("template <typename R, typename T>\nR {name}(T value) {{\n    {body}\n}}")
    };
    value.pass_to(&format!("{}<{type_name}>", p.helper("reinterpret", Subject::Module, define)))
}

fn atomic_name(op: AtomicOp) -> &'static str {
    match op {
        AtomicOp::Load => "load",
        AtomicOp::Store => "store",
        AtomicOp::Exchange => "exchange",
        AtomicOp::CompareExchange => "compare_exchange_weak",
        AtomicOp::Add => "fetch_add",
        AtomicOp::Subtract => "fetch_sub",
        AtomicOp::Min => "fetch_min",
        AtomicOp::Max => "fetch_max",
        AtomicOp::And => "fetch_and",
        AtomicOp::Or => "fetch_or",
        AtomicOp::Xor => "fetch_xor",
    }
}

fn atomic(p: &mut Printer, msl: &Msl, op: AtomicOp, inst: &Inst) -> Expr {
    let ty = p.atomic_type(inst);
    let scalar = p.shape(ty).0;
    let mut name = atomic_name(op);
    if scalar == Scalar::U64 && matches!(op, AtomicOp::Min | AtomicOp::Max) && !p.is_used(inst) {
        // All that Metal has for 64 bits, and it gives no result.
        name = if op == AtomicOp::Min { "min" } else { "max" };
    } else if scalar == Scalar::F16 && matches!(op, AtomicOp::Add | AtomicOp::Subtract) && is_in_buffer(p, inst.args[0])
    {
        p.include(ATOMIC_ADD_HALF);
        let (pointer, value) = (scalar_address(p, inst.args[0], "device half"), p.value(inst.args[1]));
        return Expr::call(
            "slang_atomic_add_half",
            &[pointer, if op == AtomicOp::Add { value } else { value.negative() }],
        );
    } else if scalar.bits() != 32 {
        return p.lacks(&format!("such atomic operation on `{}`", scalar.name()));
    }
    if let Some(call) = p.current().inst(inst.args[0]).and_then(|pointer| TextureCall::of(p, pointer)) {
        msl.require(if call.texture.shape == Shape::Cube { MetalVersion::V4_0 } else { MetalVersion::V3_1 });
        return texel_atomic(p, &call, op, name, inst);
    }
    let pointer = match p.module.types.as_pointer(p.type_of(inst.args[0])) {
        Some(place) if scalar.is_float() || p.module.types.kind(place.pointee) != TypeKind::Atomic(scalar) => {
            let space = match place.space {
                AddressSpace::Workgroup => "threadgroup",
                AddressSpace::Storage | AddressSpace::ReadOnlyStorage => "device",
                _ => return p.lacks("atomic operations on this memory"),
            };
            let element = p.vector_name(scalar, 1);
            scalar_address(p, inst.args[0], &format!("{space} atomic_{element}"))
        }
        _ => p.address(inst.args[0]),
    };
    let (function, order) = (format!("atomic_{name}_explicit"), Expr::atom("memory_order_relaxed"));
    if op != AtomicOp::CompareExchange {
        return Expr::call(&function, &[vec![pointer], p.values(&inst.args[1..]), vec![order]].concat());
    }
    let (expected, value) = (p.repeatable(inst.args[1]), p.repeatable(inst.args[2]));
    let old = p.temporary(ty, Some(expected.clone()));
    let attempt = Expr::call(&function, &[pointer, old.clone().address(), value, order.clone(), order]);
    retry(p, attempt, old.clone(), expected);
    old
}

/// An exchange may fail for no reason, so it is tried until it works or what it has `found` truly differs.
fn retry(p: &mut Printer, attempt: Expr, found: Expr, expected: Expr) {
    let test = attempt.logical_not().binary(Operator::LogicalAnd, found.binary(BinaryOp::Equal, expected));
    p.emit(Statement::While { hint: "", test, body: Vec::new() });
}

/// The address of a scalar, as a pointer to `pointee`. An element of a vector has none, but the vector has.
fn scalar_address(p: &mut Printer, pointer: Value, pointee: &str) -> Expr {
    let cast = format!("{pointee}*");
    let is_vector = |p: &Printer, base| matches!(p.pointee_kind(base), TypeKind::Vector(..));
    match p.current().inst(pointer) {
        Some(step) if step.op == Op::ElementPointer && is_vector(p, step.args[0]) => {
            p.address(step.args[0]).cast(&cast).binary(BinaryOp::Add, p.value(step.args[1]))
        }
        _ => p.address(pointer).cast(&cast),
    }
}

fn is_in_buffer(p: &Printer, pointer: Value) -> bool {
    p.module.types.as_pointer(p.type_of(pointer)).is_some_and(|pointer| pointer.space == AddressSpace::Storage)
}

fn texel_atomic(p: &mut Printer, call: &TextureCall, op: AtomicOp, name: &str, inst: &Inst) -> Expr {
    let scalar = p.shape(call.texture.texel).0;
    if scalar.is_float() {
        return p.lacks("atomic operations on the floats of a texture");
    }
    let (coordinate, layer) = call.coordinate_and_layer(p, Scalar::U32, Scalar::U32);
    let (handle, four) = (p.value(call.inst.args[0]), p.vector_name(scalar, 4));
    let mut args = [coordinate].into_iter().chain(layer).into_vec();
    let mut operands: Vec<Expr> = inst.args[1..].iter().mapped(|&operand| p.repeatable(operand));
    if op == AtomicOp::CompareExchange {
        let expected = operands.remove(0);
        let old = p.scratch(&four, Some(expected.clone().pass_to(&four)));
        args.push_all([old.clone().address(), operands.remove(0).pass_to(&four)]);
        let attempt = handle.method(&format!("atomic_{name}"), &args);
        retry(p, attempt, old.clone().member("x"), expected);
        return old.member("x");
    }
    args.push_all(operands.into_iter().map(|operand| operand.pass_to(&four)));
    let result = handle.method(&format!("atomic_{name}"), &args);
    if p.is_used(inst) { result.member("x") } else { result }
}
