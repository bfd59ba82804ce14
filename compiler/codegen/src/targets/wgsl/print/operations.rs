//! The operations that WGSL writes in its own way.

use super::dialect::Wgsl;
use super::textures;
use crate::WgslDialect;
use crate::print::textures::TextureCall;
use crate::print::{Expr, Operator, Printer, Statement};
use crate::usage::ResourceKind;
use slang_base::ImageFormat;
use slang_base::lists::*;
use slang_ir::{Access, AtomicOp, Barrier, BarrierScope, BinaryOp, ConstId, Inst, Op, Role, Scalar, TypeKind, UnaryOp};

pub fn print(p: &mut Printer, wgsl: &Wgsl, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::Convert if p.module.types.scalar_of(inst.ty).is_some_and(Scalar::is_integer) => {
            let value = p.value(args[0]);
            p.convert(value, p.shape_of(args[0]), p.shape(inst.ty).0)
        }
        Op::Bitcast => bitcast(p, inst),
        Op::ArrayLength => p.address(args[0]).pass_to("arrayLength"),
        Op::Atomic(op) => atomic(p, wgsl, op, inst),
        Op::Barrier(barrier) => self::barrier(p, barrier),
        Op::Printf => super::printf::print(p, inst),
        Op::Call(callee) if p.module.functions[callee].role() == Some(Role::TraceRay) => super::rays::trace(p, inst),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            textures::print(p, wgsl, &call)
        }
        Op::SetMeshOutputCounts => {
            for (&count, field) in args.iter().zip(["vertex_count", "primitive_count"]) {
                let count = p.value_as(count, Scalar::U32);
                p.evaluate(wgsl.mesh_output.borrow().clone().member(field).assign(count));
            }
            Expr::DONE
        }
        Op::DispatchMesh => {
            let groups = Expr::call("vec3<u32>", &p.values(&args[..3]));
            p.emit(Statement::Return(Some(groups)));
            Expr::DONE
        }
        _ => return None,
    })
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let (from, to) = (p.shape_of(inst.args[0]), p.shape(inst.ty));
    if from == to {
        return p.value(inst.args[0]);
    }
    // Elements of one width need no packing.
    let words = if from.1 == to.1 { 0 } else { from.0.bits() * from.1 / 32 };
    let cast = |p: &mut Printer, value: Expr, from: Scalar, to: Scalar| match from == to {
        true => value,
        false => value.pass_to(&format!("bitcast<{}>", p.vector_name(to, words))),
    };
    // naga has no bit cast that changes the count of elements.
    let value = if words > 1 && from.1 != to.1 { p.repeatable(inst.args[0]) } else { p.value(inst.args[0]) };
    if from.0 == Scalar::F16 && words > 0 {
        let pack = |index| value.clone().slice(index * 2, 2, from.1).pass_to("vec2<f32>").pass_to("pack2x16float");
        let packed = Expr::call(&p.vector_name(Scalar::U32, words), &(0..words).mapped(pack));
        return cast(p, packed, Scalar::U32, to.0);
    }
    if to.0 == Scalar::F16 && words > 0 {
        let packed = cast(p, value, from.0, Scalar::U32);
        let unpack = |index| packed.clone().slice(index, 1, words).pass_to("unpack2x16float").pass_to("vec2<f16>");
        return Expr::call(&p.type_name(inst.ty), &(0..words).mapped(unpack));
    }
    value.pass_to(&format!("bitcast<{}>", p.type_name(inst.ty)))
}

fn atomic_name(op: AtomicOp) -> &'static str {
    match op {
        AtomicOp::Load => "Load",
        AtomicOp::Store => "Store",
        AtomicOp::Exchange => "Exchange",
        AtomicOp::CompareExchange => "CompareExchangeWeak",
        AtomicOp::Add => "Add",
        AtomicOp::Subtract => "Sub",
        AtomicOp::Min => "Min",
        AtomicOp::Max => "Max",
        AtomicOp::And => "And",
        AtomicOp::Or => "Or",
        AtomicOp::Xor => "Xor",
    }
}

fn atomic(p: &mut Printer, wgsl: &Wgsl, op: AtomicOp, inst: &Inst) -> Expr {
    if let Some(call) = p.current().inst(inst.args[0]).and_then(|pointer| TextureCall::of(p, pointer)) {
        return texel_atomic(p, wgsl, &call, op, inst);
    }
    let pointer = p.address(inst.args[0]);
    if op != AtomicOp::CompareExchange {
        let args = [vec![pointer], p.values(&inst.args[1..])].concat();
        return Expr::call(&format!("atomic{}", atomic_name(op)), &args);
    }
    let (expected, value) = (p.repeatable(inst.args[1]), p.repeatable(inst.args[2]));
    let (attempt, old) = (p.local_name("attempt"), p.temporary(inst.ty, None));
    // The exchange may fail for no reason, so it is tried until it works or the value truly differs.
    let body = p.nested(|p| {
        let exchange = Expr::call("atomicCompareExchangeWeak", &[pointer, expected.clone(), value]);
        p.emit(Statement::declare("let", &attempt, Some(exchange)));
        let [found, exchanged] = ["old_value", "exchanged"].map_each(|field| Expr::atom(&attempt).member(field));
        p.evaluate(old.clone().assign(found));
        let differs = old.clone().binary(BinaryOp::NotEqual, expected);
        p.emit(Statement::Guarded(exchanged.binary(Operator::LogicalOr, differs), Box::new(Statement::Break)));
    });
    p.emit(Statement::Loop(body));
    old
}

/// wgpu's extension, whose functions give no result.
fn texel_atomic(p: &mut Printer, wgsl: &Wgsl, call: &TextureCall, op: AtomicOp, inst: &Inst) -> Expr {
    use AtomicOp::*;
    if p.options.wgsl_dialect != WgslDialect::Naga {
        return p.lacks("atomic operations on textures in browsers");
    }
    let declared = p.current().source_global(call.inst.args[0]).and_then(|global| wgsl.usage.resource(global));
    if !matches!(
        declared.map(|it| it.kind),
        Some(ResourceKind::StorageTexture { format: Some(ImageFormat::R32Sint | ImageFormat::R32Uint), .. })
    ) {
        return p.lacks("atomic operations on textures but those of one 32-bit integer");
    }
    if p.is_used(inst) || matches!(op, Load | Store | Exchange | CompareExchange) {
        return p.lacks("way to get a texel's old value from an atomic operation");
    }
    let (handle, (coordinate, layer)) =
        (p.value(call.inst.args[0]), call.coordinate_and_layer(p, Scalar::I32, Scalar::I32));
    let (op, value) = match (op, p.value(inst.args[1])) {
        (Subtract, value) => (Add, p.unary(UnaryOp::Negate, value, p.shape_of(inst.args[1]))),
        other => other,
    };
    let args: Vec<Expr> = [handle, coordinate].into_iter().chain(layer).chain([value]).into_vec();
    p.evaluate(Expr::call(&format!("textureAtomic{}", atomic_name(op)), &args));
    Expr::DONE
}

fn barrier(p: &mut Printer, barrier: Barrier) -> Expr {
    if barrier.wait == Some(BarrierScope::Subgroup) {
        return Expr::call("subgroupBarrier", &[]);
    }
    let has_images = || p.module.types.any(|it| matches!(it, TypeKind::Texture(it) if it.access == Access::ReadWrite));
    let barriers = [
        (barrier.device_memory, "storageBarrier"),
        (barrier.device_memory && has_images(), "textureBarrier"),
        (barrier.workgroup_memory || !barrier.device_memory, "workgroupBarrier"),
    ];
    for (_, name) in barriers.into_iter().filter(|barrier| barrier.0) {
        p.evaluate(Expr::call(name, &[]));
    }
    Expr::DONE
}

/// A division or a shift of `override`s, written so that no values of theirs make it an error.
///
/// WGSL works it out when the pipeline is created, even in a branch that never runs, and there refuses what at run
/// time has a defined result. This gives that result. `None` if the plain operator is safe.
pub fn total_override_operation(p: &mut Printer, op: BinaryOp, left: ConstId, right: ConstId) -> Option<Expr> {
    use BinaryOp::*;
    let constants = &p.module.constants;
    let known = constants.as_int(right);
    let (scalar, right_scalar) = (p.shape(constants[left].ty).0, p.shape(constants[right].ty).0);
    let is_safe = match op {
        Divide | Remainder => known.is_some_and(|divisor| divisor != 0 && divisor != -1),
        ShiftRight => known.is_some_and(|count| (0..32).contains(&count)),
        ShiftLeft => false,
        _ => true,
    };
    if is_safe {
        return None;
    }
    let (left, right) = (p.constant(left), p.constant(right));
    let one = p.integer(scalar, 1);
    if matches!(op, Divide | Remainder) {
        // At run time the divisor counts as 1 if it is 0, or if the quotient would overflow.
        let mut is_refused = right.clone().binary(Equal, p.integer(scalar, 0));
        if scalar.is_signed() {
            let is_lowest = left.clone().binary(Equal, p.integer(scalar, i32::MIN.into()));
            let overflows = is_lowest.binary(And, right.clone().binary(Equal, p.integer(scalar, -1)));
            is_refused = is_refused.binary(Or, overflows);
        }
        return Some(left.binary(op, Expr::call("select", &[right, one, is_refused])));
    }
    let count = p.convert(right, (right_scalar, 1), Scalar::U32).binary(And, p.integer(Scalar::U32, 31));
    if op == ShiftRight {
        return Some(left.binary(op, count));
    }
    // A shift may lose no bits, but a product wraps.
    let power = match known {
        Some(count) => p.integer(scalar, scalar.wrap(1 << (count & 31))),
        None => {
            let power = p.integer(Scalar::U32, 1).binary(ShiftLeft, count);
            p.convert(power, (Scalar::U32, 1), scalar)
        }
    };
    Some(left.binary(Multiply, power))
}
