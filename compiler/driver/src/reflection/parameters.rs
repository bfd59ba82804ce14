//! Describes the global parameters and the entry points, in JSON.

use slang_ir::layout::Layout;
use slang_ir::{Field, Function, Origin, Slot, SpecConstant, Stage, Type};

use super::types::{Describer, class_name, slot_binding, with_bindings, with_user_attributes};
use super::{Reflection, varyings};
use crate::binding::{Bound, Class, Counter, Footprint, Scope};
use crate::json::Object;

pub fn describe(reflection: &Reflection) -> Object {
    let (module, bindings) = (&reflection.module, &reflection.bindings);
    let mut describer = Describer { counter: Counter::new(module, bindings.blocks_take_spaces), open: Vec::new() };
    let mut parameters = describer.scope(&bindings.globals, module.layouts.uniform, true);
    parameters.extend(describer.specialization_constants());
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
        for (bound, described) in scope.parameters.iter().zip(describer.scope(scope, layout, true)) {
            let owner = module.globals[bound.global].parameter.as_ref().and_then(|parameter| parameter.owner);
            own.insert(owner.map_or(0, |(_, place)| own.len().min(place as usize)), described);
        }
        let described = Object::default()
            .with("name", entry.name.as_str())
            .with("stage", entry.stage.name())
            .with("parameters", own)
            .with_some("result", result)
            .with_some("threadGroupSize", (entry.stage == Stage::Compute).then(|| group_size(function)))
            .with("bindings", describer.scope(&bindings.globals, module.layouts.uniform, false));
        entry_points.push(with_user_attributes(described, &function.annotations));
    }
    Object::default()
        .with("parameters", parameters)
        .with("entryPoints", entry_points)
        .with("bindlessSpaceIndex", module.bindless_space)
}

/// A side that a specialization constant sets is 0.
fn group_size(function: &Function) -> Vec<u32> {
    function.annotations.workgroup_size().map(|side| side.fixed().unwrap_or(0)).into()
}

impl Describer<'_> {
    fn scope(&mut self, scope: &Scope, layout: Layout, with_types: bool) -> Vec<Object> {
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
            bindings.extend(self.slots(bound, scope));
            let variable =
                with_user_attributes(Object::default().with("name", field.name.as_str()), &field.annotations);
            let format = field.annotations.format.map(|format| format.name());
            let ty = with_types.then(|| self.laid_out(bound.ty, layout.within(field), &Footprint::default()));
            described.push(with_bindings(variable, bindings).with_some("format", format).with_some("type", ty));
        }
        described
    }

    fn slots(&self, bound: &Bound, scope: &Scope) -> Vec<Object> {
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
            slot_binding(class_name(shown), relative(class), bound.footprint[class])
        };
        let idle = bound.idle_slot.map(|(class, slot)| slot_binding(class_name(class), slot, 1));
        bound.footprint.classes().into_iter().map(binding).chain(idle).collect()
    }

    fn specialization_constants(&self) -> Vec<Object> {
        let describe = |(_, constant): (_, &SpecConstant)| {
            let binding = slot_binding(class_name(Class::Specialization), Slot { index: constant.id, space: 0 }, 1);
            Object::default()
                .with("name", constant.name.as_str())
                .with("binding", binding)
                .with("type", self.plain(constant.ty))
        };
        self.counter
            .module
            .constants
            .specialization
            .iter()
            .filter(|(_, it)| it.uniform.is_none())
            .map(describe)
            .collect()
    }
}
