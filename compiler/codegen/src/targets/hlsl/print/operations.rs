//! The operations that HLSL writes in its own way.

use super::entry_points::declared_type;
use super::textures;
use crate::print::textures::TextureCall;
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{
    Access, AtomicOp, Barrier, BarrierScope, BinaryOp, BufferKind, ConstKind, Form, FuncId, Inst, Intrinsic, Mark, Op,
    Scalar, Type, TypeKind, Value,
};

pub fn print(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::BufferPointer => match p.kind_of(args[0]) {
            TypeKind::Buffer(buffer) if buffer.kind == BufferKind::Storage => p.value(args[0]).index(&Expr::atom("0")),
            _ => return None,
        },
        Op::Call(callee) => with_struct_argument(p, callee, inst)?,
        Op::Field(_) | Op::Load if inst.ty == Type::INT && is_declared_unsigned(p, inst) => {
            p.common_operation(inst).pass_to("int")
        }
        // DXC cannot index a cast of 0.
        Op::Element if is_zero_array(p, args[0]) => {
            let zero = p.zero(inst.ty);
            if matches!(p.module.types.kind(inst.ty), TypeKind::Scalar(_)) {
                zero
            } else {
                p.temporary(inst.ty, Some(zero))
            }
        }
        Op::ArrayLength => array_length(p, args[0])?,
        Op::ByteLoad | Op::ByteStore => {
            let ty = args.get(2).map_or(inst.ty, |&value| p.type_of(value));
            if ty != Type::UINT
                && matches!(p.kind_of(args[0]), TypeKind::Buffer(it) if it.access == Access::RasterizerOrdered)
            {
                return Some(p.lacks("values narrower than a word in a rasterizer-ordered byte-address buffer"));
            }
            let verb = if inst.op == Op::ByteLoad { "Load" } else { "Store" };
            let method = if ty == Type::UINT { verb.to_owned() } else { format!("{verb}<{}>", p.type_name(ty)) };
            p.value(args[0]).method(&method, &p.values(&args[1..]))
        }
        Op::Convert if matches!(p.module.types.kind(inst.ty), TypeKind::Vector(..)) => {
            let value = p.value(args[0]);
            p.convert(value, p.shape_of(args[0]), p.shape(inst.ty).0)
        }
        Op::Bitcast if p.casts_pointer(inst) => p.lacks("pointers"),
        Op::Bitcast => bitcast(p, inst),
        Op::MatrixMultiply => Expr::call("mul", &p.values(args)),
        Op::NonUniform if p.module.types.scalar_of(inst.ty).is_some() => {
            let index = p.value_as(args[0], Scalar::U32).pass_to("NonUniformResourceIndex");
            p.convert(index, (Scalar::U32, p.shape(inst.ty).1), p.shape(inst.ty).0)
        }
        Op::ResolveHandle => {
            let is_sampler = matches!(p.module.types.kind(inst.ty), TypeKind::Sampler { .. });
            let mut index = p.value(args[0]).member("x");
            if p.current().inst(args[0]).is_some_and(|handle| handle.op == Op::NonUniform) {
                index = index.pass_to("NonUniformResourceIndex");
            }
            let heap = Expr::atom(if is_sampler { "SamplerDescriptorHeap" } else { "ResourceDescriptorHeap" });
            p.temporary(inst.ty, Some(heap.index(&index)))
        }
        Op::Atomic(op) => atomic(p, op, inst),
        Op::Barrier(Barrier { wait, workgroup_memory, device_memory, .. }) => {
            let memory = match (device_memory, workgroup_memory) {
                (true, true) => "All",
                (true, false) => "Device",
                (false, _) => "Group",
            };
            let waits = wait == Some(BarrierScope::Workgroup);
            Expr::call(&format!("{memory}MemoryBarrier{}", if waits { "WithGroupSync" } else { "" }), &[])
        }
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            textures::print(p, &call)
        }
        Op::Printf => Expr::call("printf", &p.values(args)),
        Op::SetMeshOutputCounts => Expr::call("SetMeshOutputCounts", &p.values(args)),
        Op::DispatchMesh => {
            let payload = args.get(3).copied();
            let mut args = p.values(args);
            if payload.is_none() {
                let empty = p.helper("Empty", Subject::Module, |_, name| format!("struct {name} {{}};"));
                args.push(p.scratch(&empty, None));
            } else if let Some(Value::Global(payload)) = payload {
                // The whole variable, even where that is a struct around the payload.
                args[3] = Expr::atom(p.variable_of(payload));
            }
            Expr::call("DispatchMesh", &args)
        }
        Op::EmitVertex => p.value(args[0]).method("Append", &p.values(&args[1..])),
        Op::EndPrimitive => p.value(args[0]).method("RestartStrip", &[]),
        _ => return None,
    })
}

fn is_zero_array(p: &Printer, value: Value) -> bool {
    matches!(value, Value::Const(id) if matches!(p.module.constants[id].kind, ConstKind::Zero))
        && matches!(p.kind_of(value), TypeKind::Array(..))
}

/// The only field of a [`wrapping_struct`].
pub const WRAPPED_FIELD: &str = "value";

/// The struct that holds a `ty`, unless that is one: rays and tasks carry nothing else.
pub fn wrapping_struct(p: &mut Printer, ty: Type, is_ray_payload: bool) -> Option<String> {
    if matches!(p.module.types.kind(ty), TypeKind::Struct(_)) {
        return None;
    }
    let field = p.declarator(ty, WRAPPED_FIELD);
    let (kind, attribute, access) = match is_ray_payload {
        true => ("Payload", "[raypayload] ", super::dialect::payload_qualifiers(slang_ir::PayloadAccess::ALL)),
        false => ("Carrier", "", String::new()),
    };
    Some(p.helper(kind, p.subject_of(ty), |_, name| format!("struct {attribute}{name} {{\n    {field}{access};\n}};")))
}

/// Calls an intrinsic whose last argument must be a struct.
fn with_struct_argument(p: &mut Printer, callee: FuncId, inst: &Inst) -> Option<Expr> {
    let Intrinsic { mark: Some(Mark::StructArgument), form: Form::Call(name), .. } =
        p.module.functions[callee].intrinsic()?
    else {
        return None;
    };
    let name = name.as_str();
    let (&last, others) = inst.args.split_last()?;
    let (mut args, data, ty) = (p.values(others), p.value(last), p.type_of(last));
    let (is_changed, contents) = (p.is_reference(ty), p.module.types.pointee(ty));
    let (whole, after) = match wrapping_struct(p, contents, is_changed) {
        Some(wrapper) => {
            let wrapped = p.scratch(&wrapper, Some(Expr::initializer_list(vec![data.clone()])));
            (wrapped.clone(), is_changed.then(|| wrapped.member(WRAPPED_FIELD)))
        }
        // DXC crashes if a hit object is given a part of a variable.
        None if is_changed && p.current().root(last) != last => {
            let type_name = p.type_name(contents);
            let copy = p.scratch(&type_name, Some(data.clone()));
            (copy.clone(), Some(copy))
        }
        None => (data.clone(), None),
    };
    args.push(whole);
    let call = Expr::call(name, &args);
    let Some(after) = after else { return Some(call) };
    if inst.ty == Type::VOID {
        p.evaluate(call);
        return Some(data.assign(after));
    }
    let result = p.temporary(inst.ty, Some(call));
    p.evaluate(data.assign(after));
    Some(result)
}

/// Whether it reads a field that HLSL has as a `uint`, though the user declared an `int`.
fn is_declared_unsigned(p: &Printer, read: &Inst) -> bool {
    let path = if read.op == Op::Load { p.current().inst(read.args[0]) } else { Some(read) };
    let Some(&Inst { op: Op::Field(index) | Op::FieldPointer(index), ref args, .. }) = path else { return false };
    let fields = p.module.types.fields(p.module.types.pointee(p.type_of(args[0])));
    fields.get(index as usize).is_some_and(|field| declared_type(&field.annotations, field.ty) != field.ty)
}

fn array_length(p: &mut Printer, array: Value) -> Option<Expr> {
    let handle = p.current().inst(array).filter(|inst| inst.op == Op::BufferPointer)?.args[0];
    let is_bytes = matches!(p.kind_of(handle), TypeKind::Buffer(buffer) if buffer.kind == BufferKind::ByteAddress);
    let outputs: Vec<Expr> = (0..if is_bytes { 1 } else { 2 }).mapped(|_| p.scratch("uint", None));
    let query = p.value(handle).method("GetDimensions", &outputs);
    p.evaluate(query);
    Some(if is_bytes { outputs[0].clone().binary(BinaryOp::Divide, Expr::atom("4u")) } else { outputs[0].clone() })
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let ((from, count), to) = (p.shape_of(inst.args[0]), p.shape(inst.ty).0);
    if from.is_float() == to.is_float() {
        return p.value_as(inst.args[0], to);
    }
    let words = p.vector_name(Scalar::U32, count);
    if from == Scalar::F64 {
        let (value, low, high) = (p.value(inst.args[0]), p.scratch(&words, None), p.scratch(&words, None));
        p.evaluate(Expr::call("asuint", &[value, low.clone(), high.clone()]));
        let [low, high] = [low, high].map_each(|word| p.convert(word, (Scalar::U32, count), to));
        return high.binary(BinaryOp::ShiftLeft, Expr::atom("32")).binary(BinaryOp::Or, low);
    }
    if to == Scalar::F64 {
        let value = p.repeatable(inst.args[0]);
        let high = value.clone().binary(BinaryOp::ShiftRight, Expr::atom("32")).pass_to(&words);
        return Expr::call("asdouble", &[value.pass_to(&words), high]);
    }
    p.value(inst.args[0]).pass_to(&format!("as{}{}", to.family(), if to.bits() == 16 { "16" } else { "" }))
}

/// A load sets no bits, a store is an exchange, and a subtraction adds the negative.
fn atomic_name(op: AtomicOp) -> &'static str {
    match op {
        AtomicOp::Load | AtomicOp::Or => "Or",
        AtomicOp::Store | AtomicOp::Exchange => "Exchange",
        AtomicOp::CompareExchange => "CompareExchange",
        AtomicOp::Add | AtomicOp::Subtract => "Add",
        AtomicOp::Min => "Min",
        AtomicOp::Max => "Max",
        AtomicOp::And => "And",
        AtomicOp::Xor => "Xor",
    }
}

fn atomic(p: &mut Printer, op: AtomicOp, inst: &Inst) -> Expr {
    let ty = p.atomic_type(inst);
    let scalar = p.shape(ty).0;
    if scalar.bits() < 32 || scalar == Scalar::F64 {
        return p.lacks(&format!("atomic operations on `{}`", scalar.name()));
    }
    if op == AtomicOp::Load && scalar.is_float() {
        return p.value(inst.args[0]);
    }
    let mut name = format!("Interlocked{}", atomic_name(op));
    let bytes = p.current().inst(inst.args[0]).filter(|pointer| pointer.op == Op::BytePointer);
    if scalar.is_float() && op == AtomicOp::CompareExchange {
        name += "FloatBitwise";
    } else if bytes.is_some() && scalar.bits() == 64 {
        name += "64";
    }
    let mut args = vec![p.value(bytes.map_or(inst.args[0], |pointer| pointer.args[1]))];
    match op {
        AtomicOp::Load => args.push(p.integer(scalar, 0)),
        AtomicOp::Subtract => args.push(p.value(inst.args[1]).negative()),
        _ => args.extend(p.values(&inst.args[1..])),
    }
    let old = p.temporary(ty, None);
    args.push(old.clone());
    let call = match bytes {
        Some(pointer) => p.value(pointer.args[0]).method(&name, &args),
        None => Expr::call(&name, &args),
    };
    p.evaluate(call);
    if op == AtomicOp::Store { Expr::DONE } else { old }
}
