//! Puts ray payloads and attributes in the memory that SPIR-V and GLSL want them in.

use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Pass};
use slang_base::Map;
use slang_ir::{AddressSpace, Direction, Edit, FuncId, Mark, Module, Op, Target, Value};

pub const PASS: Pass = Pass::new("ray data", run).needs(&[SIMPLIFIED]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut marked: Map<FuncId, (AddressSpace, Direction)> = Map::default();
    for id in module.functions.handles() {
        let function = &mut module.functions[id];
        let Some(Mark::RayData(space)) = function.mark() else { continue };
        function.clear_mark();
        let Some(last) = function.params.last_mut() else { continue };
        marked.insert(id, (space, last.direction));
        let ty = last.value_type(&module.types);
        (last.ty, last.direction) = (module.types.pointer(ty, space, None), Direction::Ref);
    }
    if !marked.is_empty() {
        stage_arguments(module, &marked);
        refuse_second_type(
            cx,
            AddressSpace::HitAttribute,
            "in Vulkan a shader's hits can have only one type of attributes",
        );
        if cx.module.target == Target::Wgsl {
            refuse_second_type(
                cx,
                AddressSpace::RayPayload,
                "in WGSL a shader's rays can have only one type of payload",
            );
        }
    }
}

fn refuse_second_type(cx: &mut Context, space: AddressSpace, message: &str) {
    let module = &cx.module;
    for entry in &module.entry_points {
        let mut used = module.globals_used_by(&module.reachable_from(&[entry.function]));
        used.retain(|&global| module.global_space(global) == space);
        if let Some(&second) = used.get(1) {
            let span = module.globals[second].span.or(module.functions[entry.function].span);
            cx.diagnostics.error(codes::UNSUPPORTED, span, message);
        }
    }
}

fn stage_arguments(module: &mut Module, marked: &Map<FuncId, (AddressSpace, Direction)>) {
    let mut globals = Map::default();
    for function in module.functions_with(&|inst| matches!(inst.op, Op::Call(callee) if marked.contains_key(&callee))) {
        module.rewrite(function, |b, id| {
            let Op::Call(callee) = b.inst(id).op else { return Edit::Keep };
            let (Some(&(space, direction)), mut args) = (marked.get(&callee), b.inst(id).args.to_vec()) else {
                return Edit::Keep;
            };
            let Some(given) = args.pop() else { return Edit::Keep };
            let ty = if direction == Direction::In { b.type_of(given) } else { b.pointee_of(given) };
            let name = if matches!(space, AddressSpace::RayPayload | AddressSpace::CallableData) {
                "payload"
            } else {
                "attributes"
            };
            let add = || b.module.add_global(name.into(), ty, space, b.draft.span);
            let staged = Value::Global(*globals.entry((ty, space)).or_insert_with(add));
            if direction != Direction::Out {
                let value = if direction == Direction::In { given } else { b.load(given) };
                b.store(staged, value);
            }
            args.push(staged);
            let result = b.call(callee, &args);
            if direction != Direction::In {
                let value = b.load(staged);
                b.store(given, value);
            }
            Edit::Replace(result)
        });
    }
}
