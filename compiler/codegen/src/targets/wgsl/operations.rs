//! The operations that WGSL writes in its own way.

use super::textures;
use crate::WgslDialect;
use crate::print::printer::Printer;
use crate::print::syntax::Expr;
use crate::print::textures::{TextureCall, image_format};
use slang_ir::{Access, AtomicOp, Barrier, BarrierScope, Inst, Op, Role, Scalar, Stage, TypeKind, UnaryOp};

pub fn print(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::Call(callee) if p.module.functions[callee].role() == Some(Role::Derivative) && !has_fragment_stage(p) => {
            p.lacks("derivatives outside fragment shaders")
        }
        Op::Bitcast => bitcast(p, inst),
        Op::ArrayLength => p.address(args[0]).pass_to("arrayLength"),
        Op::Atomic(op) => atomic(p, op, inst),
        Op::Barrier(barrier) => self::barrier(p, barrier),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            textures::print(p, &call)
        }
        Op::SetMeshOutputCounts => {
            for (&count, field) in args.iter().zip(["vertex_count", "primitive_count"]) {
                let line = format!("{}.{field} = {};", p.builtins["mesh"].clone(), p.value_as(count, Scalar::U32));
                p.line(&line);
            }
            Expr::DONE
        }
        Op::DispatchMesh => Expr::call("return vec3<u32>", &p.values(&args[..3])),
        _ => return None,
    })
}

pub fn has_fragment_stage(p: &Printer) -> bool {
    p.module.entry_points.iter().any(|entry| entry.stage == Stage::Fragment)
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let (from, to) = (p.shape_of(inst.args[0]), p.shape(inst.ty));
    if from == to {
        return p.value(inst.args[0]);
    }
    let words = from.0.bits() * from.1 / 32;
    let cast = |p: &mut Printer, value: Expr, from: Scalar, to: Scalar| match from == to {
        true => value,
        false => value.pass_to(&format!("bitcast<{}>", p.vector_name(to, words))),
    };
    // naga has no bit cast that changes the count of elements.
    let value = if words > 1 && from.1 != to.1 { p.stable(inst.args[0]) } else { p.value(inst.args[0]) };
    if from.0 == Scalar::F16 && words > 0 {
        let pack = |index| value.clone().slice(index * 2, 2, from.1).pass_to("vec2<f32>").pass_to("pack2x16float");
        let packed = Expr::call(&p.vector_name(Scalar::U32, words), &(0..words).map(pack).collect::<Vec<_>>());
        return cast(p, packed, Scalar::U32, to.0);
    }
    if to.0 == Scalar::F16 && words > 0 {
        let packed = cast(p, value, from.0, Scalar::U32);
        let unpack = |index| packed.clone().slice(index, 1, words).pass_to("unpack2x16float").pass_to("vec2<f16>");
        return Expr::call(&p.type_name(inst.ty), &(0..words).map(unpack).collect::<Vec<_>>());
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

fn atomic(p: &mut Printer, op: AtomicOp, inst: &Inst) -> Expr {
    if let Some(call) = p.current().inst(inst.args[0]).and_then(|pointer| TextureCall::of(p, pointer)) {
        return texel_atomic(p, &call, op, inst);
    }
    let pointer = p.address(inst.args[0]);
    if op != AtomicOp::CompareExchange {
        let args = [vec![pointer], p.values(&inst.args[1..])].concat();
        return Expr::call(&format!("atomic{}", atomic_name(op)), &args);
    }
    let (expected, value) = (p.stable(inst.args[1]), p.stable(inst.args[2]));
    let (attempt, old) = (p.local_name("attempt"), p.temporary(inst.ty, None));
    p.open("loop");
    p.line(&format!("let {attempt} = atomicCompareExchangeWeak({pointer}, {expected}, {value});"));
    p.line(&format!("{old} = {attempt}.old_value;"));
    p.line(&format!("if ({attempt}.exchanged || {old} != ({expected})) {{ break; }}"));
    p.close("}");
    old
}

/// wgpu's extension, whose functions give no result.
fn texel_atomic(p: &mut Printer, call: &TextureCall, op: AtomicOp, inst: &Inst) -> Expr {
    use AtomicOp::*;
    if p.options.wgsl_dialect != WgslDialect::Naga {
        return p.lacks("atomic operations on textures in browsers");
    }
    if !matches!(&image_format(p, call.texture)[..], "r32i" | "r32ui") {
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
    let args: Vec<Expr> = [handle, coordinate].into_iter().chain(layer).chain([value]).collect();
    p.line(&format!("textureAtomic{}({});", atomic_name(op), Expr::list(&args)));
    Expr::DONE
}

fn barrier(p: &mut Printer, barrier: Barrier) -> Expr {
    if barrier.orders_atomic {
        p.ignores("`MemoryOrder` but `Relaxed`");
        return Expr::DONE;
    }
    if !p.module.entry_points.iter().any(|entry| entry.stage.has_workgroups()) {
        return p.lacks("barriers outside workgroups");
    }
    if barrier.wait == Some(BarrierScope::Subgroup) && p.options.wgsl_dialect == WgslDialect::Naga {
        return Expr::call("subgroupBarrier", &[]);
    }
    if barrier.device_memory {
        p.line("storageBarrier();");
        if p.module.types.any(|kind| matches!(kind, TypeKind::Texture(texture) if texture.access == Access::ReadWrite))
        {
            p.line("textureBarrier();");
        }
    }
    if barrier.workgroup_memory || !barrier.device_memory {
        p.line("workgroupBarrier();");
    }
    Expr::DONE
}
