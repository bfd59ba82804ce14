//! Gathers the loose parameters that hold plain data into constant buffers.
//!
//! Resources among that data stay there, for `split_resources`.

use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Symbol};
use slang_ir::{
    Access, AddressSpace, Buffer, BufferKind, Field, GlobalId, Length, Module, Parameter, Placement, Slot, Type,
    TypeKind, Value,
};

/// For each gathered parameter: its buffer, and its field there unless it is the whole contents.
type Moves = Map<GlobalId, (GlobalId, Option<u32>)>;

pub const PASS: Pass = Pass::new("uniforms", run).leaves(&[DATA_IS_IN_BUFFERS]);

pub const DATA_IS_IN_BUFFERS: Fact = Fact {
    claim: "the plain data of shader parameters is all in buffers",
    test: Test::NoGlobal(|cx, id| is_loose(&cx.module, id)),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut moves = Moves::default();
    // The global parameters, then each entry point's.
    let mut groups = vec![Vec::new(); module.entry_points.len() + 1];
    for id in module.globals.handles() {
        let global = &module.globals[id];
        let Some(parameter) = &global.parameter else { continue };
        if !is_loose(module, id) {
            continue;
        }
        match global.annotations.buffer_kind {
            Some(kind) if parameter.owner.is_none() => {
                let (name, placement) = (global.name, parameter.placement.clone());
                let (element, layout) = (module.global_type(id), module.layouts.of_marked(kind));
                let buffer = Buffer { kind, element, access: Access::Read, layout };
                let buffer = add_buffer(module, name, buffer, placement, None, id);
                moves.insert(id, (buffer, None));
            }
            _ => groups[parameter.owner.map_or(0, |(entry, _)| entry as usize + 1)].push(id),
        }
    }
    for (index, members) in groups.iter().enumerate().filter(|(_, members)| !members.is_empty()) {
        gather(module, index.checked_sub(1), members, &mut moves);
    }
    if moves.is_empty() {
        return;
    }
    for &id in moves.keys() {
        module.globals[id].parameter = None;
    }
    let is_gathered = |arg: &Value| matches!(arg, Value::Global(global) if moves.contains_key(global));
    for function in module.functions_with(&|inst| inst.args.iter().any(is_gathered)) {
        module.rewrite(function, |b, id| {
            for position in 0..b.inst(id).args.len() {
                let Value::Global(global) = b.inst(id).args[position] else { continue };
                let Some(&(buffer, field)) = moves.get(&global) else { continue };
                let handle = b.load(Value::Global(buffer));
                let contents = b.buffer_pointer(handle);
                b.inst_mut(id).args[position] = field.map_or(contents, |field| b.field_pointer(contents, field));
            }
            b.follow_base(id)
        });
    }
}

fn is_loose(module: &Module, id: GlobalId) -> bool {
    module.globals[id].parameter.is_some()
        && module.global_space(id) == AddressSpace::Handle
        && has_plain_data(module, module.global_type(id))
}

fn has_plain_data(module: &Module, ty: Type) -> bool {
    match module.types.kind(ty) {
        TypeKind::Void | TypeKind::Array(_, Length::Fixed(0)) => false,
        TypeKind::Array(element, _) => has_plain_data(module, element),
        TypeKind::Struct(_) => module.types.fields(ty).iter().any(|field| has_plain_data(module, field.ty)),
        _ => !module.types.is_resource(ty),
    }
}

fn gather(module: &mut Module, entry: Option<usize>, members: &[GlobalId], moves: &mut Moves) {
    let (name, type_name, slot, kind, layout) = match entry.map(|index| &module.entry_points[index]) {
        None => ("globalParams", "GlobalParams", module.uniform_slot, BufferKind::Constant, module.layouts.uniform),
        Some(entry) => {
            let kind = match entry.uniform_slot {
                Some(_) => BufferKind::Constant,
                None if entry.stage.is_ray_tracing() => BufferKind::ShaderRecord,
                None => BufferKind::PushConstant,
            };
            ("entryPointParams", "EntryPointParams", entry.uniform_slot, kind, module.entry_layout(entry))
        }
    };
    let (mut fields, mut contents) = (Vec::new(), Placement::default());
    for &id in members {
        let global = &module.globals[id];
        let annotations = global.annotations.clone();
        fields.push(Field { name: global.name, ty: module.global_type(id), annotations, span: global.span });
        contents.parts.push_all(global.parameter.as_ref().map(|parameter| parameter.placement.clone()));
    }
    let span = fields[0].span;
    let element = module.types.invent_struct(type_name, fields, span);
    let buffer = Buffer { kind, element, access: Access::Read, layout };
    let buffer = add_buffer(module, name.into(), buffer, contents, slot, members[0]);
    module.globals[buffer].annotations.gathers_loose_data = true;
    moves.extend(members.iter().enumerate().map(|(field, &id)| (id, (buffer, Some(field as u32)))));
}

/// The new parameter takes its owner and span from `first`.
fn add_buffer(
    module: &mut Module,
    name: Symbol,
    buffer: Buffer,
    contents: Placement,
    slot: Option<Slot>,
    first: GlobalId,
) -> GlobalId {
    let ty = module.types.intern(TypeKind::Buffer(buffer));
    let owner = module.globals[first].parameter.as_ref().and_then(|parameter| parameter.owner);
    let buffer = module.add_global(name, ty, AddressSpace::Handle, module.globals[first].span);
    let placement = Placement { slot: slot.or(contents.slot), second_slot: None, parts: vec![contents] };
    module.globals[buffer].parameter = Some(Parameter { owner, placement });
    buffer
}
