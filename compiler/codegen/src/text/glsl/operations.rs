//! The operations that GLSL writes in its own way.

use super::{binding, texture_type};
use crate::text::printer::Printer;
use crate::text::syntax::Expr;
use crate::text::textures::{TextureCall, sampled_scalar};
use slang_ir::{
    Access, AddressSpace, AtomicOp, Barrier, BarrierScope, BinaryOp, Inst, Op, Scalar, Shape, Stage, Texture,
    TextureOp, TextureOperand, TypeKind, Value,
};

pub fn print(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let args = &inst.args;
    Some(match inst.op {
        Op::Store => {
            index_by_invocation(p, args[0]);
            return None;
        }
        Op::BufferPointer => match p.kind_of(args[0]) {
            TypeKind::Buffer(buffer) if buffer.kind.holds_array() => p.value(args[0]).member("data"),
            _ => return None,
        },
        Op::ResolveHandle => p.value(args[0]).pass_to("accelerationStructureEXT"),
        Op::Call(callee) if p.shape(inst.ty).0 == Scalar::F64 => {
            let function = &p.module.functions[callee];
            let slang_ir::Definition::Intrinsic(intrinsic) = &function.definition else { return None };
            let single_only =
                "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2 pow degrees radians";
            single_only
                .split(' ')
                .find(|&name| name == intrinsic.spelling.as_str())
                .map(|name| p.lacks(&format!("`{name}` for `double`")))?
        }
        Op::BytePointer => byte_pointer(p, inst),
        Op::ArrayLength => p.value(args[0]).method("length", &[]).pass_to("uint"),
        Op::Bitcast => bitcast(p, inst),
        // `mod` takes the sign of the divisor.
        Op::Binary(BinaryOp::Remainder) if p.shape(inst.ty).0.is_float() => {
            let (left, right) = (p.stable(args[0]), p.stable(args[1]));
            let quotient = left.clone().binary("/", right.clone()).pass_to("trunc");
            left.binary("-", right.binary("*", quotient))
        }
        Op::NonUniform => {
            p.require("GL_EXT_nonuniform_qualifier");
            p.value(args[0]).pass_to("nonuniformEXT")
        }
        Op::Atomic(op) => atomic(p, op, inst),
        Op::Barrier(barrier) => self::barrier(p, barrier),
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            texture(p, &call)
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

/// A hull shader may write only the control point that is spelled `gl_InvocationID`.
fn index_by_invocation(p: &mut Printer, mut pointer: Value) {
    if p.module.entry_points.first().is_none_or(|entry| entry.stage != Stage::Hull) {
        return;
    }
    while let (Value::Inst(id), Some(step)) = (pointer, p.current().inst(pointer)) {
        let Some(&base) = step.args.first() else { return };
        let is_point =
            |(varying, global): &(slang_ir::Varying, _)| Value::Global(*global) == base && varying.arrayed.is_some();
        if let (Value::Global(global), true) = (base, p.module.interfaces[0].leaves.iter().any(is_point))
            && p.module.global_space(global) == AddressSpace::Output
        {
            let name = p.globals[&global].clone();
            let point = name.place.index(&Expr::atom("gl_InvocationID"));
            p.frame().names[id.index()] =
                Some(name.member.iter().fold(point, |point, member| point.member(member)).text);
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
    let (element, buffer) = (p.vector_name(scalar, 1), p.value(inst.args[0]));
    let alias = p.helper(&format!("{buffer}_as_{element}"), "", |p, name| {
        let block = p.module_name(&format!("{name}_block"));
        format!("layout(std430, {}) buffer {block} {{\n    {element} {name}[];\n}};", binding(p, global))
    });
    let index = p.value_as(inst.args[1], Scalar::U32).binary("/", p.integer(Scalar::U32, i64::from(scalar.bits() / 8)));
    Expr::atom(alias).index(&index)
}

fn bitcast(p: &mut Printer, inst: &Inst) -> Expr {
    let (from, to, value) = (p.shape_of(inst.args[0]).0, p.shape(inst.ty).0, p.value(inst.args[0]));
    let name = |scalar: Scalar| {
        let kind = match scalar {
            Scalar::F64 => return "double".to_owned(),
            _ if scalar.is_float() => "float",
            _ if scalar.is_signed() => "int",
            _ => "uint",
        };
        if scalar.bits() == 32 { kind.to_owned() } else { format!("{kind}{}", scalar.bits()) }
    };
    if from.is_float() == to.is_float() {
        return value.pass_to(&p.type_name(inst.ty));
    }
    p.type_name(inst.ty);
    let target = name(to);
    value.pass_to(&format!("{}BitsTo{}{}", name(from), target[..1].to_uppercase(), &target[1..]))
}

fn atomic(p: &mut Printer, op: AtomicOp, inst: &Inst) -> Expr {
    let scalar = inst.args.get(1).map_or(p.shape(inst.ty), |&operand| p.shape_of(operand)).0;
    match scalar {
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
            place.into_iter().chain([call.get_as(p, TextureOperand::SampleIndex, Scalar::I32)]).flatten().collect()
        }
        None => vec![p.value(inst.args[0])],
    };
    match op {
        AtomicOp::Load => args.push(p.integer(scalar, 0)),
        AtomicOp::Subtract => args.push(p.value(inst.args[1]).prefixed("-")),
        _ => args.extend(p.values(&inst.args[1..])),
    }
    let name = ["Add", "Exchange", "Exchange", "CompSwap", "Add", "Add", "Min", "Max", "And", "Or", "Xor"][op as usize];
    Expr::call(&format!("{}{name}", if texel.is_some() { "imageAtomic" } else { "atomic" }), &args)
}

fn barrier(p: &mut Printer, barrier: Barrier) -> Expr {
    let has_workgroups = p.module.entry_points.iter().any(|entry| entry.stage.has_workgroups());
    if barrier.device_memory {
        p.line("memoryBarrier();");
    } else if barrier.workgroup_memory && barrier.wait.is_none() && has_workgroups {
        p.line("memoryBarrierShared();");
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

fn texture(p: &mut Printer, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    let (texture, is_image) = (call.texture, call.texture.access != Access::Read);
    let mut handle = p.value(call.inst.args[0]);
    if let Some(sampler) = call.get(p, Sampler) {
        let combined = texture_type(p, Texture { combined: true, depth: call.has(Compare), ..texture });
        handle = Expr::call(&combined, &[handle, sampler]);
        if handle.text.contains("nonuniformEXT") {
            handle = handle.pass_to("nonuniformEXT");
        }
    } else if !texture.combined && !is_image && texture.shape != Shape::SubpassInput {
        p.require("GL_EXT_samplerless_texture_functions");
    }
    let has_levels = !is_image && !texture.multisampled && texture.shape != Shape::Buffer;
    let level = |p: &mut Printer| has_levels.then(|| call.get_as(p, Level, Scalar::I32).unwrap_or(Expr::atom("0")));
    let kind = if is_image { "image" } else { "texture" };
    let mut args = vec![handle];
    match call.op {
        TextureOp::Sample | TextureOp::Gather => sample(p, call, args),
        TextureOp::Load if texture.shape == Shape::SubpassInput => {
            args.extend(call.get_as(p, SampleIndex, Scalar::I32));
            call.narrow(p, Expr::call("subpassLoad", &args))
        }
        TextureOp::Load | TextureOp::Store => {
            let offset = call.get(p, Offset);
            args.extend(
                [call.get_as(p, Coordinate, Scalar::I32), level(p), call.get_as(p, SampleIndex, Scalar::I32)]
                    .into_iter()
                    .flatten(),
            );
            if call.op == TextureOp::Store {
                args.push(call.wide_value(p));
                return Expr::call("imageStore", &args);
            }
            let mut name = if is_image { "imageLoad" } else { "texelFetch" };
            match offset {
                Some(offset) if has_levels => {
                    args.push(offset);
                    name = "texelFetchOffset";
                }
                Some(offset) if texture.arrayed => {
                    args[1] = args[1].clone().binary("+", Expr::call("ivec3", &[offset, Expr::atom("0")]))
                }
                Some(offset) => args[1] = args[1].clone().binary("+", offset),
                None => {}
            }
            read(p, call, name, args, None)
        }
        TextureOp::Size => {
            args.extend(level(p));
            Expr::call(&format!("{kind}Size"), &args).pass_to(&p.type_name(call.inst.ty))
        }
        TextureOp::LevelCount if !has_levels => Expr::atom("1u"),
        TextureOp::LevelCount => Expr::call("textureQueryLevels", &args).pass_to("uint"),
        TextureOp::SampleCount => Expr::call(&format!("{kind}Samples"), &args).pass_to("uint"),
        TextureOp::LevelOfDetail => {
            p.require("derivatives");
            args.extend(call.get(p, Coordinate));
            Expr::call("textureQueryLod", &args)
        }
        TextureOp::TexelPointer => p.lacks("references to texels"),
    }
}

fn sample(p: &mut Printer, call: &TextureCall, mut args: Vec<Expr>) -> Expr {
    use TextureOperand::*;
    let (texture, is_gather) = (call.texture, call.op == TextureOp::Gather);
    let length = call.dimensions() + u32::from(texture.arrayed);
    let mut coordinate: Vec<Expr> = call.get(p, Coordinate).into_iter().collect();
    match call.get(p, Compare) {
        Some(compare) if !is_gather && length < 4 => {
            coordinate.extend((length == 1).then(|| Expr::atom("0.0")).into_iter().chain([compare]));
            args.push(Expr::call(&format!("vec{}", length.max(2) + 1), &coordinate));
        }
        compare => args.extend(coordinate.into_iter().chain(compare)),
    }
    if call.has(Compare) && (call.has(Level) || call.has(Bias)) && length > 2 {
        p.require("GL_EXT_texture_shadow_lod");
    }
    if texture.combined && texture.depth && !call.has(Compare) || call.has(Compare) && call.component(p) != 0 {
        p.lacks("such read of a shadow texture");
    }
    let mut name = String::from(if is_gather { "textureGather" } else { "texture" });
    for (operand, word) in [
        (Level, "Lod"),
        (GradientX, "Grad"),
        (GradientY, ""),
        (Offset, "Offset"),
        (Offsets, "Offsets"),
        (MinLevel, "Clamp"),
    ] {
        if let Some(value) = call.get(p, operand) {
            name += word;
            args.push(value);
        }
    }
    if call.has(MinLevel) {
        p.require("GL_ARB_sparse_texture_clamp");
    }
    let component = (call.component(p) != 0).then(|| Expr::atom(call.component(p).to_string()));
    let last = call.get(p, Bias).or(component);
    read(p, call, &name, args, last)
}

/// Calls a function that reads a texture, or its sparse form, whose texel comes before the `last` argument.
fn read(p: &mut Printer, call: &TextureCall, name: &str, mut args: Vec<Expr>, last: Option<Expr>) -> Expr {
    let is_depth = call.op == TextureOp::Sample && call.has(TextureOperand::Compare);
    let texel = match call.get(p, TextureOperand::Status) {
        Some(status) => {
            p.require("GL_ARB_sparse_texture2");
            let texel_type = p.vector_name(sampled_scalar(p.shape(call.inst.ty).0), if is_depth { 1 } else { 4 });
            let texel = p.scratch(&texel_type, None);
            args.extend([texel.clone()].into_iter().chain(last));
            let code = Expr::call(&format!("sparse{}{}ARB", name[..1].to_uppercase(), &name[1..]), &args);
            p.line(&format!("{status} = uint({code});"));
            texel
        }
        None => {
            args.extend(last);
            Expr::call(&[name, if call.has(TextureOperand::MinLevel) { "ARB" } else { "" }].concat(), &args)
        }
    };
    if is_depth { call.spread(p, texel) } else { call.narrow(p, texel) }
}
