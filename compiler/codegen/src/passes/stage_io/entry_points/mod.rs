//! Makes each entry point a function that takes and returns nothing.
//!
//! Each parameter and result becomes a global, listed in the module's `interfaces`. A hull shader calls its patch
//! constant function, except in HLSL, where that is an export.

mod hull;
mod initializers;
mod unwritten;

use crate::checks::recursion::NO_RECURSION;
use crate::checks::varyings::VARYINGS_FIT;
use crate::passes::{Context, Fact, Pass, Test};
use initializers::{initialize, initializers};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Block, Builder, Direction, EntryPoint, Field, FuncId, Initializer, Interface, Label, Origin, Param,
    Stage, Stmt, Target, Type, TypeKind, Value, patch_constant_function, varyings,
};

pub const PASS: Pass =
    Pass::new("entry points", run).needs(&[NO_RECURSION, VARYINGS_FIT]).leaves(&[INTERFACES_ARE_GLOBALS]);

pub const INTERFACES_ARE_GLOBALS: Fact = Fact {
    claim: "entry points take and return nothing, and no global waits for a function to initialise it",
    test: Test::Module(is_done),
};

fn run(cx: &mut Context) {
    let exports = cx.module.exports.clone();
    for entry in cx.module.entry_points.clone() {
        let mut varyings = varyings(&cx.module, &entry);
        if cx.module.target == Target::SpirV {
            unwritten::mark(&cx.module.functions[entry.function], &mut varyings);
        }
        let module = &mut cx.module;
        let params = std::mem::take(&mut module.functions[entry.function].params);
        let mut patch_function = patch_constant_function(module, &entry);
        let initializers = initializers(module, &[entry.function, patch_function.unwrap_or(entry.function)]);
        if module.target == Target::Hlsl {
            module.exports.push_all(patch_function.take());
        }
        let interface = Interface { varyings, params, ..Interface::default() };
        let returns_early = !module.functions[entry.function].returns_only_at_end();
        let mut wrapper = Wrapper {
            entry: &entry,
            returns_early,
            interface,
            epilogue: Vec::new(),
            payloads: Vec::new(),
            invocation: None,
        };
        module.rebuild(entry.function, |b, body| {
            initialize(b, &initializers);
            wrapper.wrap(b, body, patch_function);
        });
        module.interfaces.push(wrapper.interface);
    }
    for id in exports {
        let initializers = initializers(&cx.module, &[id]);
        cx.module.prepend(id, |b| initialize(b, &initializers));
    }
    for (_, global) in cx.module.globals.iter_mut() {
        if let Initializer::Function(_) = global.initializer {
            global.initializer = Initializer::None;
        }
    }
}

fn is_done(cx: &Context) -> bool {
    let module = &cx.module;
    let functions = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
    module.interfaces.len() == module.entry_points.len()
        && functions.all(|function| function.params.is_empty() && function.result == Type::VOID)
        && !module.globals.iter().any(|(_, global)| matches!(global.initializer, Initializer::Function(_)))
}

struct Wrapper<'a> {
    entry: &'a EntryPoint,
    returns_early: bool,
    interface: Interface,
    /// Outputs, and the variables that are copied to them at the end.
    epilogue: Vec<(Value, Value)>,
    /// The parameters that share one ray payload, and their places in it.
    payloads: Vec<(Origin, Value)>,
    /// A hull shader's `SV_OutputControlPointID`, once it has been loaded.
    invocation: Option<Value>,
}

impl Wrapper<'_> {
    fn wrap(&mut self, b: &mut Builder, mut body: Block, patch_function: Option<FuncId>) {
        let params = self.interface.params.clone();
        self.gather_payloads(b, &params);
        let args: Vec<Value> =
            (0..).zip(&params).mapped(|(index, param)| self.argument(b, Origin::Param(index), param));
        b.draft.function.map_uses(&mut body, &mut |value| match value {
            Value::Param(index) => args[index as usize],
            _ => value,
        });
        if params.iter().any(|param| param.direction != Direction::In) {
            body = b.nested(|b| b.rewrite(body, &mut |b, id| b.follow_base(id)));
        }
        b.draft.span = b.draft.function.span;

        let result_type = std::mem::replace(&mut b.draft.function.result, Type::VOID);
        if result_type == Type::VOID && self.epilogue.is_empty() && patch_function.is_none() {
            return b.append(body);
        }
        let result = self.run_body(b, body, result_type);
        self.copy_outputs(b);
        match (patch_function, result) {
            (Some(patch_function), _) => self.finish_hull(b, result, patch_function),
            (None, Some(result)) => {
                let output = self.add_whole(b, Origin::Result, "result".into(), result_type, AddressSpace::Output);
                b.store(output, result);
            }
            (None, None) => {}
        }
    }

    /// Emits the body so that control goes on after it, and gives what it returned.
    fn run_body(&self, b: &mut Builder, mut body: Block, result_type: Type) -> Option<Value> {
        if !self.returns_early
            && let Some(&Stmt::Return(result)) = body.last()
            && result.is_some() == (result_type != Type::VOID)
        {
            body.pop();
            b.append(body);
            return result;
        }
        let result = (result_type != Type::VOID).then(|| b.variable(result_type));
        let label = b.draft.function.new_label();
        let body = returns_to_breaks(b, body, label, result);
        b.push(Stmt::Labelled { label, body });
        result.map(|result| b.load(result))
    }

    /// Vulkan gives a shader one payload, so several `inout` parameters become the fields of one.
    fn gather_payloads(&mut self, b: &mut Builder, params: &[Param]) {
        let is_payload = |(_, param): &(u32, &Param)| matches!(param.direction, Direction::Out | Direction::InOut);
        let payloads: Vec<(u32, &Param)> = (0..).zip(params).filtered(is_payload);
        if !self.entry.stage.is_ray_tracing() || payloads.len() < 2 || b.module.target == Target::Hlsl {
            return;
        }
        let field = |(_, param): &(u32, &Param)| Field::new(param.name, param.value_type(&b.module.types), param.span);
        let fields = payloads.iter().mapped(field);
        let ty = b.module.types.invent_struct("Payloads", fields, b.draft.span);
        let is_callable = self.entry.stage == Stage::Callable;
        let space = if is_callable { AddressSpace::IncomingCallableData } else { AddressSpace::IncomingRayPayload };
        let whole = self.add_whole(b, Origin::Param(payloads[0].0), "payloads".into(), ty, space);
        self.payloads = payloads
            .iter()
            .zip(0..)
            .mapped(|(payload, field)| (Origin::Param(payload.0), b.field_pointer(whole, field)));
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
        let ty = param.value_type(&b.module.types);
        let is_varying = self.interface.varyings.iter().any(|varying| varying.origin == origin);
        let space = match (b.module.types.kind(ty), self.entry.stage) {
            (TypeKind::MeshOutput { .. } | TypeKind::Stream { .. }, _) => AddressSpace::Output,
            (_, Stage::Mesh) if param.annotations.varying.is_payload => AddressSpace::TaskPayload,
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
        let output = match (self.entry.stage, origin) {
            (Stage::Hull, Origin::Param(_)) if b.module.target != Target::Hlsl => {
                self.control_point(b, origin, param.name, ty)
            }
            _ => self.add_whole(b, origin, param.name, ty, AddressSpace::Output),
        };
        self.epilogue.push((output, variable));
        variable
    }

    fn copy_outputs(&mut self, b: &mut Builder) {
        for (output, variable) in std::mem::take(&mut self.epilogue) {
            let value = b.load(variable);
            b.store(output, value);
        }
    }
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
            stmt.for_each_block_mut(&mut |inner| *inner = returns_to_breaks(b, std::mem::take(inner), label, result));
            b.push(stmt);
        }
    })
}
