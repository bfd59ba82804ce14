//! The operations that GLSL writes in its own way.

use super::dialect::Glsl;
use super::resources::{binding, memory_qualifiers};
use super::textures;
use crate::print::textures::TextureCall;
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{
    Access, AtomicOp, Barrier, BarrierScope, BinaryOp, Inst, Op, Scalar, Stage, TextureOperand, TypeKind, Value,
};

pub fn print(p: &mut Printer, glsl: &Glsl, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::Store => {
            index_by_invocation(p, args[0]);
            return None;
        }
        // A pointer would carry its buffer's `readonly` or `coherent` into a call, where glslang refuses it.
        Op::Load
            if matches!(p.module.types.kind(inst.ty), TypeKind::Pointer(_)) && is_in_qualified_buffer(p, args[0]) =>
        {
            p.common_operation(inst).pass_to(&p.type_name(inst.ty))
        }
        Op::BufferPointer => match p.kind_of(args[0]) {
            TypeKind::Buffer(buffer) if buffer.kind.holds_array() => p.value(args[0]).member("data"),
            _ => return None,
        },
        Op::ResolveHandle => p.value(args[0]).pass_to("accelerationStructureEXT"),
        Op::BytePointer => byte_pointer(p, inst),
        Op::ArrayLength => p.value(args[0]).method("length", &[]).pass_to("uint"),
        Op::Bitcast => bitcast(p, inst),
        // `mod` takes the sign of the divisor.
        Op::Binary(BinaryOp::Remainder) if p.shape(inst.ty).0.is_float() => {
            let (left, right) = (p.repeatable(args[0]), p.repeatable(args[1]));
            let quotient = left.clone().binary(BinaryOp::Divide, right.clone()).pass_to("trunc");
            left.binary(BinaryOp::Subtract, right.binary(BinaryOp::Multiply, quotient))
        }
        Op::NonUniform => {
            p.require("GL_EXT_nonuniform_qualifier");
            p.value(args[0]).pass_to("nonuniformEXT")
        }
        Op::Atomic(op) => atomic(p, op, inst),
        Op::Barrier(barrier) => self::barrier(p, barrier),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            textures::print(p, glsl, &call)
        }
        Op::Printf => {
            p.require("GL_EXT_debug_printf");
            Expr::call("debugPrintfEXT", &p.values(args))
        }
        Op::SetMeshOutputCounts => Expr::call("SetMeshOutputsEXT", &p.values(args)),
        Op::DispatchMesh => Expr::call("EmitMeshTasksEXT", &p.values(&args[..3])),
        Op::EmitVertex => Expr::call("EmitVertex", &[]),
        Op::EndPrimitive => Expr::call("EndPrimitive", &[]),
        _ => return None,
    })
}

fn is_in_qualified_buffer(p: &Printer, place: Value) -> bool {
    let (module, function) = (p.module, p.current());
    let Some(contents) = function.inst(function.root(place)).filter(|root| root.op == Op::BufferPointer) else {
        return false;
    };
    function.source_global(contents.args[0]).is_some_and(|global| {
        module.types.as_buffer(module.types.innermost(module.global_type(global))).is_some_and(|buffer| {
            buffer.kind.holds_array() && buffer.access == Access::Read
                || !memory_qualifiers(&module.globals[global].annotations, buffer.access).is_empty()
        })
    })
}

/// A hull shader may write only the control point that is spelled `gl_InvocationID`.
fn index_by_invocation(p: &mut Printer, mut pointer: Value) {
    let module = p.module;
    if module.entry_points.first().is_none_or(|entry| entry.stage != Stage::Hull) {
        return;
    }
    let is_control_points = |global| {
        module.interfaces[0]
            .leaves
            .iter()
            .any(|(varying, leaf)| *leaf == global && varying.output && varying.arrayed.is_some())
    };
    while let Value::Inst(step) = pointer
        && let Some(&base) = p.current().insts[step].args.first()
    {
        if let Value::Global(global) = base
            && is_control_points(global)
        {
            let point = p.globals[&global].place.clone().index(&Expr::atom("gl_InvocationID"));
            p.frame().names[step.index()] = Some(p.globals[&global].member_of(point));
        }
        pointer = base;
    }
}

/// An atomic of another type than `uint` reaches its bytes through a second declaration of the buffer.
fn byte_pointer(p: &mut Printer, inst: &Inst) -> Expr {
    let Some(&[Value::Global(global)]) = p.current().inst(inst.args[0]).map(|load| &load.args[..]) else {
        return p.lacks("atomics of this type in an array of byte-address buffers");
    };
    let scalar = p.shape(p.module.types.pointee(inst.ty)).0;
    let element = p.vector_name(scalar, 1);
    let wanted = format!("{}_as_{element}", p.variable_of(global));
    let alias = p.helper_named("view", Subject::View(global, scalar), &wanted, |p, name| {
        let block = p.module_name(&format!("{name}_block"));
        format!("layout(std430, {}) buffer {block} {{\n    {element} {name}[];\n}};", binding(p, global))
    });
    let index = p
        .value_as(inst.args[1], Scalar::U32)
        .binary(BinaryOp::Divide, p.integer(Scalar::U32, i64::from(scalar.bits() / 8)));
    Expr::atom(alias).index(&index)
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let (from, to, value) = (p.shape_of(inst.args[0]).0, p.shape(inst.ty).0, p.value(inst.args[0]));
    // Naming the type also asks for the extension that has it.
    let type_name = p.type_name(inst.ty);
    if from.is_float() == to.is_float() {
        return value.pass_to(&type_name);
    }
    let name = |scalar: Scalar| match scalar.bits() {
        _ if scalar == Scalar::F64 => "double".to_owned(),
        32 => scalar.family().to_owned(),
        bits => format!("{}{bits}", scalar.family()),
    };
    value.pass_to(&format!("{}BitsTo{}", name(from), capitalized(&name(to))))
}

pub fn capitalized(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn atomic(p: &mut Printer, op: AtomicOp, inst: &Inst) -> Expr {
    let (scalar, count) = p.shape(p.atomic_type(inst));
    match scalar {
        Scalar::F16 if count > 1 => p.require("GL_NV_shader_atomic_fp16_vector"),
        Scalar::I64 | Scalar::U64 => p.require("GL_EXT_shader_atomic_int64"),
        _ if scalar.is_float() => p.require("GL_EXT_shader_atomic_float"),
        _ => {}
    }
    if scalar == Scalar::F16 || scalar.is_float() && matches!(op, AtomicOp::Min | AtomicOp::Max) {
        p.require("GL_EXT_shader_atomic_float2");
    }
    if scalar.is_float() && op == AtomicOp::CompareExchange || scalar.is_integer() && scalar.bits() < 32 {
        return p.lacks(&format!("such atomic operation on `{}`", scalar.name()));
    }
    let texel = p.current().inst(inst.args[0]).and_then(|pointer| TextureCall::of(p, pointer));
    let mut args = match &texel {
        Some(call) => {
            let place = [Some(p.value(call.inst.args[0])), call.get_as(p, TextureOperand::Coordinate, Scalar::I32)];
            place.into_iter().chain([call.get_as(p, TextureOperand::SampleIndex, Scalar::I32)]).flatten().into_vec()
        }
        None => vec![p.value(inst.args[0])],
    };
    match op {
        AtomicOp::Load => args.push(p.integer(scalar, 0)),
        AtomicOp::Subtract => args.push(p.value(inst.args[1]).negative()),
        _ => args.extend(p.values(&inst.args[1..])),
    }
    // A load adds zero, a store is an exchange, and a subtraction adds the negative.
    let name = match op {
        AtomicOp::Load | AtomicOp::Add | AtomicOp::Subtract => "Add",
        AtomicOp::Store | AtomicOp::Exchange => "Exchange",
        AtomicOp::CompareExchange => "CompSwap",
        AtomicOp::Min => "Min",
        AtomicOp::Max => "Max",
        AtomicOp::And => "And",
        AtomicOp::Or => "Or",
        AtomicOp::Xor => "Xor",
    };
    Expr::call(&format!("{}{name}", if texel.is_some() { "imageAtomic" } else { "atomic" }), &args)
}

fn barrier(p: &mut Printer, barrier: Barrier) -> Expr {
    let has_workgroups = p.module.entry_points.iter().any(|entry| entry.stage.has_workgroups());
    if barrier.device_memory {
        p.evaluate(Expr::call("memoryBarrier", &[]));
    } else if barrier.workgroup_memory && barrier.wait.is_none() && has_workgroups {
        p.evaluate(Expr::call("memoryBarrierShared", &[]));
    }
    match barrier.wait {
        Some(BarrierScope::Workgroup) => Expr::call("barrier", &[]),
        Some(BarrierScope::Subgroup) => {
            p.require("GL_KHR_shader_subgroup_basic");
            Expr::call("subgroupBarrier", &[])
        }
        None => Expr::DONE,
    }
}
