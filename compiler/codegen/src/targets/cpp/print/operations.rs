//! The operations that C++ leaves undefined or unchecked, as calls into the runtime.

use super::dialect::Cpp;
use crate::print::textures::{TextureCall, sampled_scalar};
use crate::print::tree::string_literal;
use crate::print::{Expr, Printer, Subject};
use crate::targets::cpp::passes::meetings::is_meeting;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, AtomicOp, BarrierScope, BinaryOp, Inst, Length, Op, Scalar, Shape, TextureOp, TextureOperand,
    TypeKind, Value,
};

pub fn print(p: &mut Printer, cpp: &Cpp, inst: &Inst) -> Option<Expr> {
    let (args, scalar) = (&inst.args, p.shape(inst.ty).0);
    if is_meeting(p.module, inst) {
        meet(p, cpp, inst);
    }
    Some(match inst.op {
        Op::Element | Op::ElementPointer => {
            let count = p.module.types.part_count(p.module.types.pointee(p.type_of(args[0])));
            if p.as_int(args[1]).zip(count).is_some_and(|(index, count)| (0..i64::from(count)).contains(&index)) {
                return None;
            }
            let args = p.values(args);
            checked(p, Expr::atom("at"), args)
        }
        Op::Load if is_shared(p, args[0]) => p.value(args[0]).pass_to("shared_read"),
        Op::Store if is_shared(p, args[0]) => Expr::call("shared_write", &p.values(args)),
        Op::BufferPointer => {
            let is_array =
                matches!(p.module.types.kind(p.module.types.pointee(inst.ty)), TypeKind::Array(_, Length::Unbounded));
            let handle = p.value(args[0]);
            match p.kind_of(args[0]) {
                TypeKind::Buffer(_) if is_array => handle,
                TypeKind::Buffer(_) => checked(p, Expr::atom("at"), vec![handle, Expr::atom("0")]),
                _ if is_array => {
                    let tail = format!("reinterpret_cast<{}*>", p.type_name(p.module.types.pointee(inst.ty)));
                    checked(p, Expr::atom("follow"), vec![handle.pass_to(&tail)])
                }
                _ => checked(p, Expr::atom("follow"), vec![handle]),
            }
        }
        Op::BytePointer => {
            let (function, args) =
                (format!("bytes_at<{}>", p.type_name(p.module.types.pointee(inst.ty))), p.values(args));
            checked(p, Expr::atom(function), args)
        }
        Op::ArrayLength if p.current().inst(args[0])?.op == Op::BufferPointer => p.value(args[0]).method("length", &[]),
        Op::Swizzle(swizzle) => {
            let picked: Vec<String> = swizzle.picked().iter().mapped(u8::to_string);
            p.value(args[0]).pass_to(&format!("swizzle<{}>", picked.join(", ")))
        }
        Op::Convert => p.value(args[0]).pass_to(&format!("convert<{}>", scalar.name())),
        Op::Bitcast => p.value(args[0]).pass_to(&format!("bit_cast<{}>", p.type_name(inst.ty))),
        Op::Atomic(op) => Expr::call(atomic_name(op), &p.values(args)),
        Op::Barrier(barrier) if barrier.device_memory => {
            Expr::atom("std::atomic_thread_fence(std::memory_order_seq_cst)")
        }
        Op::Barrier(_) => Expr::DONE,
        Op::Texture(..) => {
            let call = TextureCall::of(p, inst)?;
            texture(p, &call)
        }
        Op::Printf if args.iter().any(|&arg| p.shape_of(arg).1 > 1) => p.lacks("way to print a vector"),
        Op::Printf => Expr::call("print", &p.values(args)),
        Op::Discard => p.lacks("`discard`"),
        _ => return None,
    })
}

/// Whether a workgroup on another thread may be writing where it points.
fn is_shared(p: &Printer, pointer: Value) -> bool {
    matches!(p.kind_of(pointer), TypeKind::Pointer(it) if matches!(it.space, AddressSpace::Storage | AddressSpace::Device))
}

/// The line being printed, for a fault to name.
fn source_line(p: &mut Printer) -> Expr {
    let place = p.options.sources.and_then(|sources| sources.locate_line(p.span));
    let (file, line) = match place {
        Some(location) => {
            let define = |p: &mut Printer, name: &str| {
                format!("constexpr const char* {name} = {};", string_literal(&p.options.name_in_code(location.name)))
            };
            (p.helper("file", Subject::File(location.file), define), location.line)
        }
        None => (string_literal(""), 0),
    };
    Expr::braced("{".to_owned(), vec![Expr::atom(file), Expr::count(line)], "}")
}

/// Calls a function of the runtime that may report a fault.
fn checked(p: &mut Printer, function: Expr, mut args: Vec<Expr>) -> Expr {
    args.push(source_line(p));
    function.called_with(args)
}

/// Prints the wait that comes before a wave operation, or that is a barrier.
fn meet(p: &mut Printer, cpp: &Cpp, inst: &Inst) {
    // Only a coroutine has an epilogue.
    if p.frame().epilogue.is_empty() {
        p.lacks("barriers or wave operations outside a compute kernel");
    }
    cpp.meeting_points.set(cpp.meeting_points.get() + 1);
    let point = Expr::count(cpp.meeting_points.get());
    let wait = match inst.args.first() {
        Some(&offered) => Expr::call("co_await lane.meet", &[point, p.repeatable(offered)]),
        None => {
            let for_group = matches!(inst.op, Op::Barrier(barrier) if barrier.wait == Some(BarrierScope::Workgroup));
            Expr::call("co_await lane.wait", &[point, p.integer(Scalar::Bool, for_group.into())])
        }
    };
    p.evaluate(wait);
}

/// The runtime's function for an atomic operation.
fn atomic_name(op: AtomicOp) -> &'static str {
    match op {
        AtomicOp::Load => "atomic_read",
        AtomicOp::CompareExchange => "atomic_replace",
        AtomicOp::Store | AtomicOp::Exchange => "atomic_update<Latest>",
        AtomicOp::Add => "atomic_update<Sum>",
        AtomicOp::Subtract => "atomic_update<Difference>",
        AtomicOp::Min => "atomic_update<Min>",
        AtomicOp::Max => "atomic_update<Max>",
        AtomicOp::And => "atomic_update<BitAnd>",
        AtomicOp::Or => "atomic_update<BitOr>",
        AtomicOp::Xor => "atomic_update<BitXor>",
    }
}

fn texture(p: &mut Printer, call: &TextureCall) -> Expr {
    use TextureOperand::*;
    call.refuse(p, &[Status]);
    let handle = p.value(call.inst.args[0]);
    let element = sampled_scalar(p.shape(call.texture.texel).0);
    if element.bits() != 32 {
        return p.lacks("textures of 64-bit integers");
    }
    let method = |name: &str| handle.clone().member(&format!("{name}<{}>", element.name()));
    let is_filtered = matches!(call.op, TextureOp::Sample | TextureOp::Gather);
    let (position, layer) = match call.operand(Coordinate) {
        Some(coordinate) => coordinate_parts(p, call, coordinate, if is_filtered { Scalar::F32 } else { Scalar::I32 }),
        None => (Expr::DONE, Expr::DONE),
    };
    let widened = |offset: Option<Expr>| offset.map_or(Expr::atom("int3(0)"), |offset| offset.pass_to("widen"));
    let texel = match call.op {
        TextureOp::Sample | TextureOp::Gather => {
            let sampler = call.get(p, Sampler).unwrap_or(handle.clone().method("sampler", &[]));
            let spot = match call.texture.shape {
                Shape::Cube => Expr::call("on_cube", &[position, layer]),
                _ => Expr::braced("Spot{".to_owned(), vec![Expr::count(call.dimensions()), position, layer], "}"),
            };
            let reference = call.get(p, Compare).unwrap_or(Expr::atom("{}"));
            if call.op == TextureOp::Gather {
                let channel = Expr::count(call.component(p) as u32);
                call.gather_each(p, |p, offset| {
                    checked(
                        p,
                        method("gather"),
                        vec![sampler.clone(), spot.clone(), channel.clone(), widened(offset), reference.clone()],
                    )
                })
            } else {
                let (level, offset) = (level(p, call, &handle), widened(call.get(p, Offset)));
                checked(p, method("sample"), vec![sampler, spot, level, offset, reference])
            }
        }
        TextureOp::Load => {
            let position = call
                .get(p, Offset)
                .into_iter()
                .fold(position, |it, offset| it.binary(BinaryOp::Add, offset.pass_to("widen")));
            let level = call.get(p, Level).unwrap_or(Expr::atom("0"));
            checked(p, method("load"), vec![position, layer, level])
        }
        TextureOp::Store => {
            let Some(value) = call.operand(Value) else { return Expr::DONE };
            let channels = pad(p, value, 0..p.shape_of(value).1, 4, element);
            return checked(p, method("store"), vec![position, layer, channels]);
        }
        TextureOp::TexelPointer => {
            return checked(p, method("texel"), vec![position, layer, Expr::atom("0")]).dereference();
        }
        TextureOp::Size => {
            let size = handle.clone().method("size", &[call.get(p, Level).unwrap_or(Expr::atom("0u"))]);
            let mut parts: Vec<Expr> = (0..call.size_dimensions()).mapped(|axis| size.clone().slice(axis, 1, 3));
            let layers = if call.texture.shape == Shape::Cube { "image.layers / 6" } else { "image.layers" };
            parts.push_all(call.texture.arrayed.then(|| handle.member(layers)));
            return Expr::call(&p.type_name(call.inst.ty), &parts);
        }
        TextureOp::LevelCount => return handle.member("image.levels"),
        TextureOp::SampleCount | TextureOp::LevelOfDetail => return p.lacks("derivatives or multisampled textures"),
    };
    let (scalar, count) = p.shape(call.inst.ty);
    let narrowed = match count {
        1 => texel.member("x"),
        4 => texel,
        _ => texel.pass_to(if count == 2 { "swizzle<0, 1>" } else { "swizzle<0, 1, 2>" }),
    };
    if scalar == element { narrowed } else { narrowed.pass_to(&format!("convert<{}>", scalar.name())) }
}

/// Some elements of a scalar or vector, followed by zeros up to `count`.
fn pad(p: &mut Printer, value: Value, picked: std::ops::Range<u32>, count: u32, scalar: Scalar) -> Expr {
    let (whole, (from, length)) = (p.repeatable(value), p.shape_of(value));
    let mut parts: Vec<Expr> = picked.mapped(|index| whole.clone().slice(index, 1, length));
    parts.resize(count as usize, p.integer(from, 0));
    let padded = if count == 1 { parts.remove(0) } else { Expr::call(&p.vector_name(from, count), &parts) };
    let rounded = if from.is_float() && !scalar.is_float() { padded.pass_to("rint") } else { padded };
    if from == scalar { rounded } else { rounded.pass_to(&format!("convert<{}>", scalar.name())) }
}

/// The position, always with three elements, and the layer.
fn coordinate_parts(p: &mut Printer, call: &TextureCall, coordinate: Value, scalar: Scalar) -> (Expr, Expr) {
    let (dimensions, length) = (call.dimensions(), p.shape_of(coordinate).1);
    (pad(p, coordinate, 0..dimensions, 3, scalar), pad(p, coordinate, dimensions..length, 1, Scalar::I32))
}

fn level(p: &mut Printer, call: &TextureCall, handle: &Expr) -> Expr {
    use TextureOperand::*;
    let level = match (call.get(p, GradientX), call.get(p, GradientY)) {
        (Some(x), Some(y)) => handle.clone().method("level_for", &[x.pass_to("widen"), y.pass_to("widen")]),
        _ => call.get(p, Level).or_else(|| call.get(p, Bias)).unwrap_or(Expr::atom("0.0f")),
    };
    call.get(p, MinLevel).into_iter().fold(level, |level, least| Expr::call("max", &[level, least]))
}
