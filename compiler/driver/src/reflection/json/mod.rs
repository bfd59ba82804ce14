//! Describes the global parameters and the entry points, in JSON.

mod types;
mod used;
mod varyings;

use slang_base::lists::*;
use slang_ir::layout::Layout;
use slang_ir::{
    Binding, Field, Function, Origin, Sampling, Slot, SpecConstant, Stage, SystemValue, Target, Type, Varying,
};

use super::Reflection;
use crate::binding::{Bound, Class, Counter, Footprint, Scope};
use crate::json::{Json, Object};
use slang_codegen::usage::EntryUsage;
use types::{Describer, class_name, size, slot_binding, with_bindings, with_user_attributes};

impl Reflection {
    /// In the format of slangc's `-reflection-json`.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        Json::from(describe(self)).write(&mut text, Some(0));
        text + "\n"
    }
}

fn describe(reflection: &Reflection) -> Object {
    let (module, bindings) = (&reflection.module, &reflection.bindings);
    let mut describer = Describer { counter: Counter::new(module, bindings.blocks_take_spaces), open: Vec::new() };
    let mut parameters = describer.globals(&bindings.globals, Detail::Declaration);
    let mut entry_points = Vec::new();
    for ((entry, scope), reflected) in
        module.entry_points.iter().zip(&bindings.entry_points).zip(&reflection.entry_points)
    {
        let function = &module.functions[entry.function];
        let shown = varyings::as_shown(module.target, &reflected.varyings);
        let varying = |origin| varyings::Walker { describer: &describer, stage: entry.stage, varyings: &shown, origin };
        let mut own = Vec::new();
        for (param, index) in function.params.iter().zip(0..) {
            // A global `in` or `out` variable has become a parameter of every entry point.
            match (param.annotations.varying.was_global, varying(Origin::Param(index)).param(param, function)) {
                (false, described) => own.push(described),
                (true, described) if entry_points.is_empty() => parameters.push(described),
                (true, _) => {}
            }
        }
        let result = (function.result != Type::VOID).then(|| varying(Origin::Result).result(function));
        let layout = module.entry_layout(entry);
        for (bound, described) in scope.parameters.iter().zip(describer.scope(scope, layout, Detail::Declaration)) {
            let owner = module.globals[bound.global].parameter.as_ref().and_then(|parameter| parameter.owner);
            own.insert(owner.map_or(0, |(_, place)| own.len().min(place as usize)), described);
        }
        let usage = reflected.stands_alone.then_some(&reflected.usage);
        let described = Object::default()
            .with("name", entry.name.as_str())
            .with_some("stage", varyings::stage_name(entry.stage))
            .with_some("parameters", Some(own).filter(|own| !own.is_empty()))
            .with_some("usesAnySampleRateInput", runs_per_sample(entry.stage, &reflected.varyings).then_some(true))
            .with_some("result", result)
            .with_some("threadGroupSize", (entry.stage == Stage::Compute).then(|| group_size(function)))
            .with("bindings", describer.globals(&bindings.globals, Detail::Use(usage)));
        entry_points.push(with_user_attributes(described, &function.annotations));
    }
    let hashes =
        module.hashed_strings.iter().fold(Object::default(), |all, &(text, hash)| all.with(text.as_str(), hash));
    Object::default()
        .with("parameters", parameters)
        .with("entryPoints", entry_points)
        .with_some("hashedStrings", Some(hashes).filter(|hashes| !hashes.0.is_empty()))
        .with_some("bindlessSpaceIndex", (module.target != Target::Hlsl).then_some(module.bindless_space))
}

/// How much is said of a parameter.
#[derive(Clone, Copy)]
enum Detail<'a> {
    /// Its type and attributes too.
    Declaration,
    /// Its slots, and whether an entry point uses them if that is to be told.
    Use(Option<&'a EntryUsage>),
}

fn runs_per_sample(stage: Stage, varyings: &[Varying]) -> bool {
    let is_per_sample = |input: &Varying| {
        input.sampling == Sampling::Sample || input.binding == Binding::System(SystemValue::SampleIndex)
    };
    stage == Stage::Fragment && varyings.iter().filter(|varying| !varying.output).any(is_per_sample)
}

/// A side that a specialization constant sets is 0.
fn group_size(function: &Function) -> Vec<u32> {
    function.annotations.workgroup_size().map(|side| side.fixed().unwrap_or(0)).into()
}

impl Describer<'_> {
    /// With the specialization constants among them, all in the order of their declarations.
    fn globals(&mut self, scope: &Scope, detail: Detail) -> Vec<Object> {
        let module = self.counter.module;
        let mut described = self.scope(scope, module.layouts.uniform, detail);
        let constants = module.constants.specialization.iter().filter(|(_, constant)| constant.uniform.is_none());
        for (inserted, (_, constant)) in constants.enumerate() {
            let is_earlier = |bound: &&Bound| bound.global.index() < constant.globals_before as usize;
            let place = inserted + scope.parameters.iter().filter(is_earlier).count();
            described.insert(place, self.specialization_constant(constant, detail));
        }
        described
    }

    fn scope(&mut self, scope: &Scope, layout: Layout, detail: Detail) -> Vec<Object> {
        let module = self.counter.module;
        let field = |bound: &Bound| {
            let global = &module.globals[bound.global];
            Field { name: global.name, ty: bound.ty, annotations: global.annotations.clone(), span: global.span }
        };
        let fields: Vec<_> = scope.parameters.iter().map(field).collect();
        let offsets = layout.fields(module, &fields).offsets;
        let mut described = Vec::new();
        for ((bound, field), offset) in scope.parameters.iter().zip(&fields).zip(offsets) {
            let mut bindings = Vec::from_iter(self.uniform_binding(bound.ty, layout.within(field), offset));
            bindings.extend(self.slots(bound, scope, detail));
            let variable = with_bindings(Object::default().with("name", field.name.as_str()), bindings)
                .with_some("format", self.format(field));
            described.push(match detail {
                Detail::Declaration => with_user_attributes(variable, &field.annotations)
                    .with("type", self.laid_out(bound.ty, layout.within(field), &Footprint::default())),
                Detail::Use(_) => variable,
            });
        }
        described
    }

    fn slots(&self, bound: &Bound, scope: &Scope, detail: Detail) -> Vec<Object> {
        let relative = |class| {
            let (start, origin): (Slot, Slot) = (bound.start[class], scope.origin[class]);
            Slot { index: start.index - origin.index, space: start.space - origin.space }
        };
        let unbounded = self.unbounded_bindings(bound.ty, &bound.footprint, bound.start[Class::Space].index);
        if !unbounded.is_empty() {
            return unbounded;
        }
        let binding = |class| {
            let shown = bound.shifted_from.filter(|_| class == Class::Descriptor).unwrap_or(class);
            let is_used = match detail {
                Detail::Use(Some(usage)) => used::is_used(self.counter.module.target, usage, bound, class),
                _ => None,
            };
            slot_binding(class_name(shown), relative(class), bound.footprint[class])
                .with_some("used", is_used.map(u32::from))
        };
        let idle = bound.idle_slot.map(|(class, slot)| slot_binding(class_name(class), slot, 1));
        bound.footprint.classes().into_iter().map(binding).chain(idle).collect()
    }

    fn specialization_constant(&self, constant: &SpecConstant, detail: Detail) -> Object {
        let class = class_name(Class::Specialization);
        let binding = slot_binding(class, Slot { index: constant.id, space: 0 }, 1);
        let named = Object::default().with("name", constant.name.as_str());
        match detail {
            Detail::Declaration => with_user_attributes(named, &constant.annotations)
                .with("binding", binding)
                .with("type", self.plain(constant.ty).with("sizes", vec![size(class, 1)])),
            Detail::Use(usage) => {
                let is_used = usage.map(|usage| u32::from(usage.constants.contains(&constant.id)));
                named.with("binding", binding.with_some("used", is_used))
            }
        }
    }
}
