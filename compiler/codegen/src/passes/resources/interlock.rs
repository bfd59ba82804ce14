//! Orders the accesses to rasterizer-ordered resources where that takes an interlock: from the first, to the end.
//!
//! A shader that places an interlock itself is left alone.

use crate::codes;
use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::{
    Access, Definition, Form, FuncId, Function, GlobalId, Instruction, Intrinsic, Module, Op, Role, Stage, Stmt,
    Target, Type, TypeKind, Value, walk, walk_mut,
};

pub const PASS: Pass = Pass::new("interlock", run).needs(&[RESOURCES_ARE_PATHS]);

fn run(cx: &mut Context) {
    if !cx.module.globals.handles().any(|global| is_ordered(&cx.module, global)) {
        return;
    }
    for entry in cx.module.entry_points.clone().into_iter().filter(|entry| entry.stage == Stage::Fragment) {
        let module = &mut cx.module;
        let reached = module.reachable_from(&[entry.function]);
        let Some(used) = ordered_global(module, &reached) else { continue };
        if !matches!(module.target, Target::SpirV | Target::Glsl) {
            let message = "WGSL has no rasterizer-ordered resources";
            return cx.diagnostics.error(codes::UNSUPPORTED, module.globals[used].span, message);
        }
        if !reached.iter().any(|&id| module.functions[id].role() == Some(Role::BeginInterlock)) {
            let begin =
                declare(module, Role::BeginInterlock, "OpBeginInvocationInterlockEXT", "beginInvocationInterlockARB");
            let end = declare(module, Role::EndInterlock, "OpEndInvocationInterlockEXT", "endInvocationInterlockARB");
            enclose(module, entry.function, begin, end);
        }
    }
}

fn is_ordered(module: &Module, global: GlobalId) -> bool {
    match module.types.kind(module.types.innermost(module.global_type(global))) {
        TypeKind::Buffer(buffer) => buffer.access == Access::RasterizerOrdered,
        TypeKind::Texture(texture) => texture.access == Access::RasterizerOrdered,
        _ => false,
    }
}

fn ordered_global(module: &Module, functions: &[FuncId]) -> Option<GlobalId> {
    module.globals_used_by(functions).into_iter().find(|&global| is_ordered(module, global))
}

fn declare(module: &mut Module, role: Role, in_spirv: &str, in_glsl: &str) -> FuncId {
    let (form, extension) = if module.target == Target::SpirV {
        let instruction = Instruction { set: None, name: Symbol::new(in_spirv), operands: Vec::new() };
        (Form::Instruction(instruction), "FragmentShaderPixelInterlockEXT")
    } else {
        (Form::Call(Symbol::new(in_glsl)), "GL_ARB_fragment_shader_interlock")
    };
    let intrinsic = Intrinsic { extensions: vec![Symbol::new(extension)], role: Some(role), ..Intrinsic::new(form) };
    let mut function = Function::new(Symbol::new("interlock"), Vec::new(), Type::VOID, Span::NONE);
    function.definition = Definition::Intrinsic(intrinsic);
    module.functions.push(function)
}

/// Each invocation must pass both ends once, outside any branch, so a `return` between them becomes a `break`.
fn enclose(module: &mut Module, entry: FuncId, begin: FuncId, end: FuncId) {
    let function = &module.functions[entry];
    let first = function.body.iter().position(|statement| belongs_inside(module, function, statement)).unwrap_or(0);
    module.rebuild(entry, |b, mut body| {
        let (mut inside, label) = (body.split_off(first), b.draft.function.new_label());
        walk_mut(&mut inside, &mut |statement| {
            if let Stmt::Return(_) = statement {
                *statement = Stmt::Break(label);
            }
        });
        b.draft.block = body;
        b.call(begin, &[]);
        b.push(Stmt::Labelled { label, body: inside });
        b.call(end, &[]);
    });
}

fn belongs_inside(module: &Module, function: &Function, statement: &Stmt) -> bool {
    let mut found = false;
    walk(std::slice::from_ref(statement), &mut |part| match *part {
        Stmt::Return(_) => found = true,
        Stmt::Eval(id) => {
            let inst = &function.insts[id];
            found |= inst.args.iter().any(|&arg| matches!(arg, Value::Global(global) if is_ordered(module, global)));
            if let Op::Call(callee) = inst.op {
                found |= ordered_global(module, &module.reachable_from(&[callee])).is_some();
            }
        }
        _ => {}
    });
    found
}
