//! Refuses what HLSL can spell but Direct3D's validator does not take, so that the error is at the Slang line.

use crate::codes;
use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_base::{Set, Span};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    Access, AddressSpace, EntryPoint, FuncId, Function, GlobalId, Inst, Interface, Label, Module, Op, Origin, Rate,
    Role, Scalar, Stage, Stmt, SystemValue, TypeKind, Value, Varying, walk,
};

pub const PASS: Pass = Pass::new("check rules of Direct3D", run).needs(&[RESOURCES_ARE_PATHS]);

const ELEMENT_BYTES: u32 = 2048;
const SHARED_BYTES: u32 = 32 << 10;
const MESH_SHARED_BYTES: u32 = 28 << 10;

/// Where a rule is broken, and the rule.
type Fault = (Span, String);

fn run(cx: &mut Context) {
    let module = &cx.module;
    for (entry, interface) in module.entry_points.iter().zip(&module.interfaces) {
        let functions = module.reachable_from(&[entry.function]);
        let globals = module.globals_used_by(&functions);
        let mut faults: Vec<Fault> = Vec::new();
        faults.push_all(interface.varyings.iter().filter_map(|varying| varying_fault(module, entry.stage, varying)));
        faults.push_all(semantic_fault(module, &interface.varyings));
        faults.push_all(globals.iter().filter_map(|&global| resource_fault(module, entry.stage, global)));
        faults.push_all(shared_memory_fault(module, entry.stage, &globals));
        faults.push_all(stage_fault(module, entry, interface, &globals));
        functions.iter().for_each(|&function| body_faults(module, function, &mut faults));
        for (span, rule) in faults {
            let span = span.or(module.functions[entry.function].span);
            cx.diagnostics.error(codes::UNSUPPORTED, span, format!("in HLSL {rule}"));
        }
    }
}

fn varying_fault(module: &Module, stage: Stage, varying: &Varying) -> Option<Fault> {
    let value = varying.system_value()?;
    let is_float4 = module.types.kind(varying.ty) == TypeKind::Vector(Scalar::F32, 4);
    let is_half4 = module.types.kind(varying.ty) == TypeKind::Vector(Scalar::F16, 4);
    let element = module.types.scalar_of(module.types.innermost(varying.ty))?;
    // A group's ids may have 16 bits.
    let is_too_narrow = element.is_integer() && element.bits() < 32 && !stage.has_workgroups();
    let rule = match value {
        SystemValue::Position if !is_float4 && !is_half4 => "a `float4`",
        _ if is_too_narrow || element.bits() > 32 => "a type of 32 bits",
        _ => return None,
    };
    Some((varying.span, format!("`{}` must be {rule}", value.semantic())))
}

/// A matrix or an array takes an index of its semantic for each row.
fn semantic_fault(module: &Module, varyings: &[Varying]) -> Option<Fault> {
    let mut taken = Set::default();
    varyings.iter().find_map(|varying| {
        let semantic = varying.semantic?;
        let is_of_patch_function = matches!(varying.origin, Origin::PatchParam(_) | Origin::PatchResult);
        let side = (varying.output, varying.rate == Rate::Patch, is_of_patch_function);
        let name = semantic.name.as_str().to_ascii_uppercase();
        let indices = (0..varying.filled_locations(module)).map(|row| semantic.index.saturating_add(row));
        let index = indices.find(|&index| !taken.insert((side, name.clone(), index)))?;
        Some((varying.span, format!("only one input or output can have the semantic `{}{index}`", semantic.name)))
    })
}

fn resource_fault(module: &Module, stage: Stage, id: GlobalId) -> Option<Fault> {
    let global = &module.globals[id];
    let access = match module.types.kind(module.types.innermost(module.global_type(id))) {
        TypeKind::Buffer(buffer) if buffer.kind.holds_array() => {
            if buffer.layout.array_stride(module, buffer.element) > ELEMENT_BYTES {
                return Some((global.span, format!("a structured buffer's element has at most {ELEMENT_BYTES} bytes")));
            }
            buffer.access
        }
        TypeKind::Texture(texture) => texture.access,
        _ => return None,
    };
    let is_misplaced = access == Access::RasterizerOrdered && stage != Stage::Fragment;
    is_misplaced.then(|| (global.span, "only a fragment shader can use a rasterizer-ordered resource".into()))
}

fn shared_memory_fault(module: &Module, stage: Stage, globals: &[GlobalId]) -> Option<Fault> {
    let limit = if stage == Stage::Mesh { MESH_SHARED_BYTES } else { SHARED_BYTES };
    let layout = Layout { rules: Rules::Scalar, ..module.layouts.storage };
    let mut total = 0u32;
    let last =
        globals.iter().filter(|&&global| module.global_space(global) == AddressSpace::Workgroup).find(|&&global| {
            total = total.saturating_add(layout.extent(module, module.global_type(global)).size);
            total > limit
        })?;
    Some((module.globals[*last].span, format!("this stage has at most {limit} bytes of `groupshared` memory")))
}

fn stage_fault(module: &Module, entry: &EntryPoint, interface: &Interface, globals: &[GlobalId]) -> Option<Fault> {
    let function = &module.functions[entry.function];
    let whole_of = |varying: &Varying| interface.wholes.iter().find(|whole| whole.0 == varying.origin).map(|it| it.1);
    let returns = interface.wholes.iter().any(|whole| whole.0 == Origin::Result);
    let rule = match entry.stage {
        Stage::Task if function.find(&|inst| inst.op == Op::DispatchMesh).is_empty() => {
            "a task shader must call `DispatchMesh`"
        }
        Stage::Mesh => {
            let outputs = interface.varyings.iter().filter(|varying| varying.output);
            let position = outputs.find(|varying| varying.system_value() == Some(SystemValue::Position))?;
            whole_of(position).filter(|vertices| !globals.contains(vertices))?;
            "a mesh shader must write the positions of its vertices"
        }
        Stage::Geometry if interface.varyings.iter().any(|varying| varying.output && varying.path.is_empty()) => {
            "a geometry shader's only output is a stream of structs"
        }
        stage if returns && (stage == Stage::Geometry || stage.is_ray_tracing()) => "this stage must return `void`",
        _ => return None,
    };
    Some((function.span, rule.into()))
}

fn body_faults(module: &Module, id: FuncId, faults: &mut Vec<Fault>) {
    let function = &module.functions[id];
    walk(&function.body, &mut |stmt| match *stmt {
        Stmt::Loop { span, .. } if !can_end(stmt) => faults.push((span, "a loop must be able to end".into())),
        Stmt::Eval(id) => {
            let inst = &function.insts[id];
            faults.push_all(broken_rule(module, function, inst).map(|rule| (inst.span, rule.into())));
        }
        _ => {}
    });
}

fn broken_rule(module: &Module, function: &Function, inst: &Inst) -> Option<&'static str> {
    match inst.op {
        Op::Atomic(_) => {
            let pointee = module.types.pointee(module.type_of(function, inst.args[0]));
            matches!(module.types.kind(pointee), TypeKind::Vector(..)).then_some("a vector has no atomic operations")
        }
        // DXC follows a parameter back to its argument, so only what is plainly something else is refused.
        Op::Call(callee) if module.functions[callee].role() == Some(Role::EvaluateInput) => {
            let source = function.source_global(inst.args[0]).map(|global| module.global_space(global));
            let is_other =
                matches!(inst.args[0], Value::Const(_)) || source.is_some_and(|it| it != AddressSpace::Input);
            is_other.then_some("this must be an input of the fragment shader")
        }
        _ => None,
    }
}

/// Whether some statement leaves the loop.
fn can_end(repeated: &Stmt) -> bool {
    let Stmt::Loop { label: own, .. } = *repeated else { return true };
    let mut inner: Vec<Label> = Vec::new();
    let mut can_end = false;
    walk(std::slice::from_ref(repeated), &mut |stmt| match *stmt {
        Stmt::Loop { label, .. } | Stmt::Switch { label, .. } | Stmt::Labelled { label, .. } => inner.push(label),
        Stmt::Break(label) => can_end |= label == own || !inner.contains(&label),
        Stmt::Continue(label) => can_end |= !inner.contains(&label),
        Stmt::Return(_) | Stmt::Unreachable => can_end = true,
        Stmt::Eval(_) | Stmt::If { .. } => {}
    });
    can_end
}
