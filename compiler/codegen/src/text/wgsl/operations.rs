//! The operations that WGSL writes in its own way.

use crate::text::printer::Printer;
use crate::text::syntax::Expr;
use crate::text::textures::{TextureCall, image_format};
use slang_ir::{AtomicOp, Barrier, BarrierScope, Inst, Op, Scalar, Shape, Stage, TextureOp, TextureOperand};

pub fn print(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::Bitcast => bitcast(p, inst),
        Op::ArrayLength => p.address(args[0]).pass_to("arrayLength"),
        Op::Atomic(op) => atomic(p, op, inst),
        Op::Barrier(barrier) => self::barrier(p, barrier),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            texture(p, &call)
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

const ATOMIC_NAMES: [&str; 11] = ["Load", "Store", "Exchange", "", "Add", "Sub", "Min", "Max", "And", "Or", "Xor"];

fn atomic(p: &mut Printer, op: AtomicOp, inst: &Inst) -> Expr {
    if let Some(call) = p.current().inst(inst.args[0]).and_then(|pointer| TextureCall::of(p, pointer)) {
        return texel_atomic(p, &call, op, inst);
    }
    let pointer = p.address(inst.args[0]);
    if op != AtomicOp::CompareExchange {
        let args = [vec![pointer], p.values(&inst.args[1..])].concat();
        return Expr::call(&format!("atomic{}", ATOMIC_NAMES[op as usize]), &args);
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
    if p.options.wgsl_dialect != crate::WgslDialect::Naga {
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
        (Subtract, value) => (Add, p.unary(slang_ir::UnaryOp::Negate, value, p.shape_of(inst.args[1]))),
        other => other,
    };
    let args: Vec<Expr> = [handle, coordinate].into_iter().chain(layer).chain([value]).collect();
    p.line(&format!("textureAtomic{}({});", ATOMIC_NAMES[op as usize], Expr::list(&args)));
    Expr::DONE
}

fn barrier(p: &mut Printer, barrier: Barrier) -> Expr {
    if !p.module.entry_points.iter().any(|entry| matches!(entry.stage, Stage::Compute | Stage::Task | Stage::Mesh)) {
        return p.lacks("barriers outside workgroups");
    }
    if barrier.wait == Some(BarrierScope::Subgroup) && p.options.wgsl_dialect == crate::WgslDialect::Naga {
        return Expr::call("subgroupBarrier", &[]);
    }
    if barrier.device_memory {
        p.line("storageBarrier();");
    }
    if barrier.workgroup_memory || !barrier.device_memory {
        p.line("workgroupBarrier();");
    }
    Expr::DONE
}

fn texture(p: &mut Printer, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    call.refuse(p, &[Status, MinLevel]);
    let (handle, texture) = (call.inst.args[0], call.texture);
    let is_depth =
        texture.depth || p.current().source_global(handle).is_some_and(|global| p.compared.contains(&global));
    let mut args = vec![p.value(handle)];
    args.extend(call.get(p, Sampler));
    let is_filtered = matches!(call.op, TextureOp::Sample | TextureOp::Gather);
    let (coordinate, layer) =
        call.coordinate_and_layer(p, if is_filtered { Scalar::F32 } else { Scalar::I32 }, Scalar::I32);
    if call.has(Coordinate) {
        args.push(coordinate);
    }
    args.extend(layer);
    args.extend(call.get_as(p, Compare, Scalar::F32));
    let name = match call.op {
        TextureOp::Sample => sample(p, call, is_depth, &mut args),
        TextureOp::Gather => {
            if let Some(constant) = call.missing_channel(p, is_depth) {
                return constant;
            }
            if texture.shape == Shape::D1 {
                p.lacks("gather from a one-dimensional texture");
            }
            if !is_depth {
                args.insert(0, Expr::atom(call.component(p).to_string()));
            }
            let name = if call.has(Compare) { "textureGatherCompare" } else { "textureGather" };
            let texels =
                call.gather_each(p, |_, offset| Expr::call(name, &[args.clone(), Vec::from_iter(offset)].concat()));
            return call.narrow(p, texels);
        }
        TextureOp::Load => {
            let extra = call.get_as(p, SampleIndex, Scalar::I32).or_else(|| call.get_as(p, Level, Scalar::I32));
            args.extend(extra.or_else(|| (texture.access == slang_ir::Access::Read).then(|| Expr::atom("0"))));
            "textureLoad"
        }
        TextureOp::Store => {
            args.push(call.wide_value(p));
            return Expr::call("textureStore", &args);
        }
        TextureOp::Size => {
            let layers = args[0].clone().pass_to("textureNumLayers");
            args.extend(
                call.get(p, Level).filter(|_| texture.access == slang_ir::Access::Read && !texture.multisampled),
            );
            let size = Expr::call("textureDimensions", &args);
            return if texture.arrayed { Expr::call(&p.type_name(call.inst.ty), &[size, layers]) } else { size };
        }
        TextureOp::LevelCount if texture.access != slang_ir::Access::Read => return Expr::atom("1u"),
        TextureOp::LevelCount => return Expr::call("textureNumLevels", &args),
        TextureOp::SampleCount => return Expr::call("textureNumSamples", &args),
        TextureOp::LevelOfDetail => return p.lacks("way to ask for a level of detail"),
        TextureOp::TexelPointer => return p.lacks("references to texels"),
    };
    let result = Expr::call(name, &args);
    if is_depth { call.spread(p, result) } else { call.narrow(p, result) }
}

/// Adds what follows the coordinate, and gives the function's name.
fn sample(p: &mut Printer, call: &TextureCall, is_depth: bool, args: &mut Vec<Expr>) -> &'static str {
    use TextureOperand::*;
    let has_derivatives = p.module.entry_points.iter().any(|entry| entry.stage == Stage::Fragment);
    if is_depth || call.texture.shape == Shape::D1 {
        call.refuse(p, &[Bias, GradientX]);
    }
    if !p.shape(call.texture.texel).0.is_float() {
        p.lacks("sampling of integer textures");
    }
    let name = if call.has(Compare) {
        if !call.is_level_zero(p) {
            call.refuse(p, &[Level]);
        }
        if call.has(Level) || !has_derivatives { "textureSampleCompareLevel" } else { "textureSampleCompare" }
    } else if call.has(GradientX) {
        args.extend([call.get(p, GradientX), call.get(p, GradientY)].into_iter().flatten());
        "textureSampleGrad"
    } else if call.has(Level) || !has_derivatives {
        let scalar = if is_depth { Scalar::I32 } else { Scalar::F32 };
        args.push(call.get_as(p, Level, scalar).unwrap_or_else(|| p.integer(scalar, 0)));
        "textureSampleLevel"
    } else if let Some(bias) = call.get(p, Bias) {
        args.push(bias);
        "textureSampleBias"
    } else {
        "textureSample"
    };
    if matches!(call.texture.shape, Shape::D1 | Shape::Cube) {
        call.refuse(p, &[Offset]);
    }
    args.extend(call.get(p, Offset));
    name
}
