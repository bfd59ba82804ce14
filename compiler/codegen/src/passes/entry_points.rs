//! Makes each entry point a function that takes and returns nothing.
//!
//! Leaves: a global for each parameter and result, listed in the module's `interfaces`; no global with a function for
//! its initializer; a hull shader that calls its patch constant function, except in HLSL, where that is an export.

use super::Context;
use crate::codes;
use slang_base::{Span, Symbol, limits};
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, BinaryOp, Binding, Block, Builder, Direction, EntryPoint, Field, FuncId,
    Function, GlobalId, Initializer, Interface, Label, Module, Op, Origin, Param, Stage, Stmt, Struct, SystemValue,
    Target, Type, TypeKind, Value, Varying, patch_constant_function, varyings, walk,
};

pub fn run(cx: &mut Context) {
    let exports = cx.module.exports.clone();
    for entry in cx.module.entry_points.clone() {
        let mut varyings = varyings(&cx.module, &entry);
        if cx.module.target == Target::SpirV {
            find_unwritten_results(&cx.module.functions[entry.function], &mut varyings);
        }
        for varying in varyings.iter().filter(|varying| varying.binding == Binding::Unknown) {
            let Some(semantic) = varying.semantic else { continue };
            let message = format!("`{}` is not a system value", semantic.name.as_str());
            cx.diagnostics.error(codes::UNKNOWN_SYSTEM_VALUE, semantic.span.or(varying.span), message);
        }
        let is_too_long =
            |varying: &Varying| varying.arrayed.unwrap_or(0).max(varying.location_count) as usize > limits::VARYINGS;
        if let Some(varying) = varyings.get(limits::VARYINGS).or(varyings.iter().find(|varying| is_too_long(varying))) {
            let message = format!("an entry point cannot have more than {} inputs and outputs", limits::VARYINGS);
            cx.diagnostics.error(codes::UNSUPPORTED, varying.span, message);
        }
        let module = &mut cx.module;
        let params = std::mem::take(&mut module.functions[entry.function].params);
        let mut patch_function = patch_constant_function(module, &entry);
        let initializers = initializers(module, [entry.function].into_iter().chain(patch_function));
        if module.target == Target::Hlsl {
            module.exports.extend(patch_function.take());
        }
        let interface = Interface { varyings, params, ..Interface::default() };
        let mut wrapper = Wrapper { entry: &entry, interface, epilogue: Vec::new(), payloads: Vec::new() };
        module.rebuild(entry.function, |b, body| {
            initialize(b, &initializers);
            wrapper.wrap(b, body, patch_function);
        });
        module.interfaces.push(wrapper.interface);
    }
    for id in exports {
        let initializers = initializers(&cx.module, [id]);
        cx.module.rebuild(id, |b, mut body| {
            initialize(b, &initializers);
            b.draft.block.append(&mut body);
        });
    }
    for (_, global) in cx.module.globals.iter_mut() {
        if let Initializer::Function(_) = global.initializer {
            global.initializer = Initializer::None;
        }
    }
}

/// A field of the result that nothing writes stays an output, but is not stored, so that an optimiser may drop it.
fn find_unwritten_results(function: &Function, varyings: &mut [Varying]) {
    let (mut variables, mut is_built_in_place) = (Vec::new(), true);
    walk(&function.body, &mut |stmt| {
        let Stmt::Return(Some(value)) = *stmt else { return };
        match function.inst(value).filter(|inst| inst.op == Op::Load).map(|load| load.args[0]) {
            Some(variable) if function.inst(variable).is_some_and(|it| it.op == Op::Variable) => {
                variables.push(variable)
            }
            _ => is_built_in_place = false,
        }
    });
    if !is_built_in_place || variables.is_empty() {
        return;
    }
    // The fields that lead to each write, outermost first.
    let mut written: Vec<Vec<u32>> = Vec::new();
    function.for_each_inst(|_, inst| {
        let is_path = matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer);
        for &(mut pointer) in inst.args.iter().filter(|&&arg| !is_path && variables.contains(&function.root(arg))) {
            let mut path = Vec::new();
            while let Some(step) = function.inst(pointer).filter(|step| step.op != Op::Variable) {
                if let Op::FieldPointer(index) = step.op {
                    path.insert(0, index)
                } else {
                    path.clear()
                }
                pointer = step.args[0];
            }
            written.push(path);
        }
    });
    for varying in varyings.iter_mut().filter(|varying| varying.origin == Origin::Result && varying.location_count > 0)
    {
        varying.is_written = written.iter().any(|path| varying.path.starts_with(path));
    }
}

fn initialize(b: &mut Builder, initializers: &[(GlobalId, FuncId)]) {
    for &(global, initializer) in initializers {
        let value = b.call(initializer, Vec::new());
        b.store(Value::Global(global), value);
    }
}

/// The initializers that `roots` need, each after those of the globals that it reads.
fn initializers(module: &Module, roots: impl IntoIterator<Item = FuncId>) -> Vec<(GlobalId, FuncId)> {
    fn visit(module: &Module, roots: Vec<FuncId>, seen: &mut [bool], order: &mut Vec<(GlobalId, FuncId)>) {
        for global in module.globals_used_by(&module.reachable_from(roots)) {
            if let Initializer::Function(initializer) = module.globals[global].initializer
                && !std::mem::replace(&mut seen[global.index()], true)
            {
                visit(module, vec![initializer], seen, order);
                order.push((global, initializer));
            }
        }
    }
    let mut order = Vec::new();
    if module.globals.iter().any(|(_, global)| matches!(global.initializer, Initializer::Function(_))) {
        visit(module, roots.into_iter().collect(), &mut vec![false; module.globals.len()], &mut order);
    }
    order
}

struct Wrapper<'a> {
    entry: &'a EntryPoint,
    interface: Interface,
    /// Outputs, and the variables that are copied to them at the end.
    epilogue: Vec<(Value, Value)>,
    /// The parameters that share one ray payload, and their places in it.
    payloads: Vec<(Origin, Value)>,
}

impl Wrapper<'_> {
    fn wrap(&mut self, b: &mut Builder, mut body: Block, patch_function: Option<FuncId>) {
        let params = self.interface.params.clone();
        self.gather_payloads(b, &params);
        let args: Vec<Value> = params
            .iter()
            .enumerate()
            .map(|(index, param)| self.argument(b, Origin::Param(index as u32), param))
            .collect();
        b.draft.function.map_uses(&mut body, |value| match value {
            Value::Param(index) => args[index as usize],
            _ => value,
        });
        let body = b.nested(|b| b.rewrite(body, &mut |b, id| b.follow_base(id)));
        b.draft.span = b.draft.function.span;

        let result_type = std::mem::replace(&mut b.draft.function.result, Type::VOID);
        let result = (result_type != Type::VOID).then(|| b.variable(result_type));
        if result.is_none() && self.epilogue.is_empty() && patch_function.is_none() {
            return body.into_iter().for_each(|stmt| b.push(stmt));
        }
        let label = b.draft.function.new_label();
        let body = returns_to_breaks(b, body, label, result);
        b.push(Stmt::Labelled { label, body });
        self.copy_outputs(b);
        let result = result.map(|result| b.load(result));
        match (patch_function, result) {
            (Some(patch_function), _) => self.finish_hull(b, result, patch_function),
            (None, Some(result)) => {
                let output = self.add_whole(b, Origin::Result, "result".into(), result_type, AddressSpace::Output);
                b.store(output, result);
            }
            (None, None) => {}
        }
    }

    /// Vulkan gives a shader one payload, so several `inout` parameters become the fields of one.
    fn gather_payloads(&mut self, b: &mut Builder, params: &[Param]) {
        let is_payload = |(_, param): &(u32, &Param)| matches!(param.direction, Direction::Out | Direction::InOut);
        let payloads: Vec<(u32, &Param)> = (0..).zip(params).filter(is_payload).collect();
        if !self.entry.stage.is_ray_tracing() || payloads.len() < 2 || b.module.target == Target::Hlsl {
            return;
        }
        let field = |(_, param): &(u32, &Param)| Field {
            name: param.name,
            ty: b.module.types.pointee(param.ty),
            annotations: Default::default(),
            span: param.span,
        };
        let (fields, span) = (payloads.iter().map(field).collect(), b.draft.span);
        let ty = b.module.types.add_struct(Struct {
            name: "Payloads".into(),
            module: None,
            fields,
            annotations: Default::default(),
            span,
        });
        let is_callable = self.entry.stage == Stage::Callable;
        let space = if is_callable { AddressSpace::IncomingCallableData } else { AddressSpace::IncomingRayPayload };
        let whole = self.add_whole(b, Origin::Param(payloads[0].0), "payloads".into(), ty, space);
        self.payloads = payloads
            .iter()
            .zip(0..)
            .map(|(payload, field)| (Origin::Param(payload.0), b.field_pointer(whole, field)))
            .collect();
    }

    fn add_whole(&mut self, b: &mut Builder, origin: Origin, name: Symbol, ty: Type, space: AddressSpace) -> Value {
        let global = b.module.add_global(name, ty, space, b.draft.span);
        self.interface.wholes.push((origin, global));
        Value::Global(global)
    }

    fn argument(&mut self, b: &mut Builder, origin: Origin, param: &Param) -> Value {
        b.draft.span = param.span;
        if let Some(&(_, payload)) = self.payloads.iter().find(|payload| payload.0 == origin) {
            return payload;
        }
        let by_value = param.direction == Direction::In;
        let is_written = matches!(param.direction, Direction::Out | Direction::InOut | Direction::Ref);
        let ty = if by_value { param.ty } else { b.module.types.pointee(param.ty) };
        let is_varying = self.interface.varyings.iter().any(|varying| varying.origin == origin);
        let space = match (b.module.types.kind(ty), self.entry.stage) {
            (TypeKind::MeshOutput { .. } | TypeKind::Stream { .. }, _) => AddressSpace::Output,
            (_, Stage::Mesh) if param.annotations.has("payload") => AddressSpace::TaskPayload,
            (_, Stage::Callable) if !is_varying => AddressSpace::IncomingCallableData,
            (_, stage) if stage.is_ray_tracing() && is_written => AddressSpace::IncomingRayPayload,
            (_, stage) if stage.is_ray_tracing() && !is_varying => AddressSpace::HitAttribute,
            _ if is_written => return self.output_variable(b, origin, param, ty),
            _ => AddressSpace::Input,
        };
        let whole = self.add_whole(b, origin, param.name, ty, space);
        if by_value { b.load(whole) } else { whole }
    }

    fn output_variable(&mut self, b: &mut Builder, origin: Origin, param: &Param, ty: Type) -> Value {
        let variable = b.variable(ty);
        b.name(variable, param.name);
        if param.direction != Direction::Out {
            let input = self.add_whole(b, origin, param.name, ty, AddressSpace::Input);
            let value = b.load(input);
            b.store(variable, value);
        }
        let output = self.add_whole(b, origin, param.name, ty, AddressSpace::Output);
        self.epilogue.push((output, variable));
        variable
    }

    fn copy_outputs(&mut self, b: &mut Builder) {
        for (output, variable) in std::mem::take(&mut self.epilogue) {
            let value = b.load(variable);
            b.store(output, value);
        }
    }

    /// Each invocation writes its control point; then the first works out the patch constants.
    fn finish_hull(&mut self, b: &mut Builder, result: Option<Value>, patch_function: FuncId) {
        let invocation = self.invocation_id(b);
        let mut output_patch = None;
        if let Some(result) = result {
            let count = b.draft.function.annotations.int("outputcontrolpoints", 0).unwrap_or(1) as u32;
            let ty = b.module.types.intern(TypeKind::Patch { output: true, element: b.type_of(result), count });
            let patch = self.add_whole(b, Origin::Result, "result".into(), ty, AddressSpace::Output);
            let point = b.element_pointer(patch, invocation);
            b.store(point, result);
            output_patch = Some(patch);
        }
        let barrier = Barrier { wait: Some(BarrierScope::Workgroup), workgroup_memory: false, device_memory: false };
        b.emit(Op::Barrier(barrier), Vec::new(), Type::VOID);
        let then = b.nested(|b| {
            let mut args = Vec::new();
            for (index, param) in b.module.functions[patch_function].params.clone().iter().enumerate() {
                let shared = match b.module.types.kind(b.module.types.pointee(param.ty)) {
                    TypeKind::Patch { output: true, .. } => output_patch,
                    TypeKind::Patch { .. } => self.input_patch(b),
                    _ => None,
                };
                args.push(match shared {
                    Some(patch) => patch_argument(b, patch, param),
                    None => self.argument(b, Origin::PatchParam(index as u32), param),
                });
            }
            let constants = b.call(patch_function, args);
            self.copy_outputs(b);
            let ty = b.type_of(constants);
            if ty != Type::VOID {
                let output = self.add_whole(b, Origin::PatchResult, "patch".into(), ty, AddressSpace::Output);
                b.store(output, constants);
            }
        });
        let zero = b.uint(0);
        let is_first = b.binary(BinaryOp::Equal, invocation, zero);
        b.branch(is_first, then, Block::new());
    }

    fn input_patch(&self, b: &Builder) -> Option<Value> {
        let mut wholes = self.interface.wholes.iter().map(|&(_, global)| Value::Global(global));
        wholes.find(|&whole| matches!(b.module.types.kind(b.pointee_of(whole)), TypeKind::Patch { output: false, .. }))
    }

    fn invocation_id(&mut self, b: &mut Builder) -> Value {
        let origin = Origin::Param(self.interface.params.len() as u32);
        let varying = Varying::system_input(SystemValue::OutputControlPointId, origin, Type::UINT, Span::NONE);
        let input = self.add_whole(b, origin, varying.name, Type::UINT, AddressSpace::Input);
        self.interface.varyings.push(varying);
        b.load(input)
    }
}

/// The patch constant function may declare a patch with another length than the hull shader does.
fn patch_argument(b: &mut Builder, patch: Value, param: &Param) -> Value {
    let ty = b.module.types.pointee(param.ty);
    let mut value = b.load(patch);
    if b.type_of(value) != ty {
        let points = b.parts(value);
        value = b.construct_with(ty, |b, index, element| {
            let point = points.get(index as usize).copied().filter(|&point| b.type_of(point) == element);
            point.unwrap_or_else(|| b.zero(element))
        });
    }
    if param.direction == Direction::In { value } else { b.variable_holding(value) }
}

fn returns_to_breaks(b: &mut Builder, block: Block, label: Label, result: Option<Value>) -> Block {
    b.nested(|b| {
        for mut stmt in block {
            if let Stmt::Return(value) = stmt {
                if let (Some(result), Some(value)) = (result, value) {
                    b.store(result, value);
                }
                stmt = Stmt::Break(label);
            }
            stmt.for_each_block_mut(|inner| *inner = returns_to_breaks(b, std::mem::take(inner), label, result));
            b.push(stmt);
        }
    })
}
