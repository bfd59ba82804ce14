//! Gives every shader parameter its slots, as slangc does, so that hosts written for slangc keep working.
//!
//! Explicit bindings are taken first. Then come the buffer of loose plain data, the other globals in order, and the
//! parameters of each entry point, each in the first gap that fits. An unused parameter keeps its slot.

mod arrays;
mod constants;
mod explicit;
mod footprint;
mod heaps;
mod metal;
mod offsets;
mod place;
mod push_constants;
mod ranges;

pub use footprint::{Class, Counter, Footprint, PerClass};
pub use heaps::heap_of;
pub use place::Cursor;
use ranges::Taken;
use slang_base::lists::*;
use slang_base::{Diagnostics, Stage};
use slang_ir::{self as ir, Access, Buffer, BufferKind, GlobalId, Module, Placement, Slot, Target, Type, TypeKind};

use crate::options::Advanced;

/// Where one parameter went.
#[derive(Clone, Debug)]
pub struct Bound {
    pub global: GlobalId,
    /// Its type; for plain data marked `[vk::push_constant]`, a buffer of that.
    pub ty: Type,
    /// The element, for an unbounded array with a register of its own, which runs on from there. Else `ty`.
    placed_as: Type,
    pub footprint: Footprint,
    pub start: Cursor,
    is_explicit: PerClass<bool>,
    /// The register class whose shift gave it its descriptor.
    pub shifted_from: Option<Class>,
    /// A slot that slangc gives it for its `register`, though nothing is bound there.
    pub idle_slot: Option<(Class, Slot)>,
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub parameters: Vec<Bound>,
    /// What reflection counts their slots from.
    pub origin: Cursor,
    uniform_slot: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Bindings {
    pub globals: Scope,
    pub entry_points: Vec<Scope>,
    pub blocks_take_spaces: bool,
}

struct Binder<'a> {
    counter: Counter<'a>,
    options: &'a Advanced,
    diagnostics: &'a mut Diagnostics,
    taken: Taken,
    /// The registers of the parameters that count on Metal, and the globals that the code uses.
    taken_on_metal: Taken,
    used: Option<Vec<GlobalId>>,
    block_in_space_zero: bool,
    /// Whether descriptor heaps would like the first set, where they can stay bound from pipeline to pipeline.
    has_heaps: bool,
    heaps_come_first: bool,
    /// The space of all that is in no parameter block.
    default_space: u32,
}

/// Fills in the module's placements, uniform slots, specialization ids and bindless space.
pub fn bind(module: &mut Module, options: &Advanced, diagnostics: &mut Diagnostics) -> Bindings {
    offsets::check(module, diagnostics);
    let blocks_take_spaces = match module.target {
        Target::Msl => false,
        Target::Hlsl => !options.blocks_share_registers,
        _ => true,
    };
    let parameters = module.globals.handles().filter_mapped(|global| Some((global, bound_type(module, global)?)));
    let heaps = if options.separate_heaps { heaps::resolved_types(module) } else { Vec::new() };
    let counter = Counter::new(module, blocks_take_spaces);
    let mut binder = Binder {
        counter,
        options,
        diagnostics,
        taken: Taken::default(),
        taken_on_metal: Taken::default(),
        used: None,
        block_in_space_zero: false,
        has_heaps: !heaps.is_empty(),
        heaps_come_first: false,
        default_space: 0,
    };
    let bindings = binder.bind_all(&parameters);

    let all =
        bindings.entry_points.iter().chain(std::iter::once(&bindings.globals)).flat_map(|scope| &scope.parameters);
    let mut placements = all.clone().mapped(|bound| (bound.global, binder.placement(bound)));
    if module.target == Target::Wgsl {
        binder.fit_to_wgsl(all, &mut placements);
    }
    let lengths_slot = (module.target == Target::Msl).then(|| binder.fit_to_metal(&mut placements)).flatten();
    let Binder { mut taken, heaps_come_first, .. } = binder;
    module.lengths_slot = lengths_slot;
    for (global, placement) in placements {
        if let Some(parameter) = &mut module.globals[global].parameter {
            parameter.placement = placement;
        }
    }
    module.uniform_slot = bindings.globals.uniform_slot;
    for (entry, scope) in module.entry_points.iter_mut().zip(&bindings.entry_points) {
        entry.uniform_slot = scope.uniform_slot;
    }
    if options.separate_arrays && module.target == Target::Wgsl {
        arrays::separate(module, &mut taken);
    }
    if !heaps_come_first {
        module.bindless_space = taken.find(Class::Space, Slot { index: options.bindless_space, space: 0 }, 1).index;
    }
    heaps::separate(module, heaps, &options.heaps);
    if options.separate_push_constants {
        push_constants::separate(module, &bindings);
    }
    constants::number(module, diagnostics);
    bindings
}

/// `None` for a global that is no parameter.
fn bound_type(module: &mut Module, global: GlobalId) -> Option<Type> {
    module.globals[global].parameter.as_ref()?;
    let ty = module.global_type(global);
    let Some(kind) = module.globals[global].annotations.buffer_kind else { return Some(ty) };
    let buffer = match module.types.kind(ty) {
        TypeKind::Buffer(buffer) if buffer.kind == BufferKind::Constant => Buffer { kind, ..buffer },
        _ if module.types.is_resource(module.types.innermost(ty)) => return Some(ty),
        _ => Buffer { kind, element: ty, access: Access::Read, layout: module.layouts.of_marked(kind) },
    };
    Some(module.types.intern(TypeKind::Buffer(buffer)))
}

impl Binder<'_> {
    fn bind_all(&mut self, parameters: &[(GlobalId, Type)]) -> Bindings {
        let module = self.counter.module;
        let mut globals = Scope::default();
        let mut entry_points = vec![Scope::default(); module.entry_points.len()];
        for &(global, ty) in parameters {
            let footprint = self.counter.footprint(ty);
            let (start, is_explicit) = (Cursor::default(), PerClass::default());
            let mut bound =
                Bound { global, ty, placed_as: ty, footprint, start, is_explicit, shifted_from: None, idle_slot: None };
            let owner = module.globals[global].parameter.as_ref().and_then(|parameter| parameter.owner);
            // slangc ignores registers on the parameters of an entry point.
            let has_binding = self.counter.uses_descriptors() && module.globals[global].annotations.binding.is_some();
            if owner.is_none() || has_binding {
                self.bind_explicit(&mut bound);
            }
            owner.map_or(&mut globals, |(entry, _)| &mut entry_points[entry as usize]).parameters.push(bound);
        }
        self.claim_render_targets();

        let uniform_class = self.counter.uniform_class();
        let has_uniforms = self.has_plain_data(&globals);
        globals.uniform_slot = self.options.globals_slot.filter(|_| has_uniforms && self.counter.uses_descriptors());
        if let Some(slot) = globals.uniform_slot {
            self.taken.claim(uniform_class, slot, 1);
        }
        if self.has_heaps && self.options.bindless_space == 0 {
            self.heaps_come_first = self.taken.claim(Class::Space, Slot::default(), 1);
            self.block_in_space_zero |= self.heaps_come_first;
        }
        let is_loose = |bound: &Bound| {
            bound.footprint.classes().into_iter().any(|class| class.lives_in_space() && !bound.is_explicit[class])
        };
        let entry_is_loose = |scope: &Scope| {
            scope.parameters.iter().any(is_loose) || (self.has_plain_data(scope) && !self.pushes_entry_data())
        };
        if (has_uniforms && globals.uniform_slot.is_none())
            || globals.parameters.iter().any(is_loose)
            || entry_points.iter().any(entry_is_loose)
            || self.options.follows_slangc && self.has_idle_use_of_space(&globals)
        {
            if self.block_in_space_zero {
                self.default_space = self.taken.find(Class::Space, Slot::default(), 1).index;
            }
            self.taken.claim(Class::Space, Slot { index: self.default_space, space: 0 }, 1);
        }
        if has_uniforms && globals.uniform_slot.is_none() {
            let shift = self.shift(Class::Constant, 0);
            globals.uniform_slot = Some(self.allocate(uniform_class, 1, shift));
        }
        for bound in &mut globals.parameters {
            self.bind_implicit(bound);
        }
        for scope in &mut entry_points {
            self.bind_entry_point(scope);
        }
        Bindings { globals, entry_points, blocks_take_spaces: self.counter.blocks_take_spaces }
    }

    /// slangc keeps a set for these, though they take no descriptor.
    fn has_idle_use_of_space(&self, globals: &Scope) -> bool {
        let module = self.counter.module;
        let needs_one = |entry: &ir::EntryPoint| {
            let params = &module.functions[entry.function].params;
            params.iter().any(|param| entry.stage == Stage::Callable || param.annotations.varying.was_global)
        };
        self.counter.uses_descriptors()
            && (globals.parameters.iter().any(|bound| bound.footprint[Class::ShaderRecord] > 0)
                || module.entry_points.iter().any(needs_one))
    }

    /// In Direct3D 11 a fragment shader's targets and its `u` registers are numbered together.
    fn claim_render_targets(&mut self) {
        let module = self.counter.module;
        if module.target != Target::Hlsl {
            return;
        }
        for entry in module.entry_points.iter().filter(|entry| entry.stage == Stage::Fragment) {
            for varying in ir::varyings(module, entry) {
                if let Some(semantic) = varying.semantic.filter(|it| it.is_target()) {
                    let index = semantic.index.saturating_add_signed(self.shift(Class::Unordered, 0).unwrap_or(0));
                    self.taken.claim(Class::Unordered, Slot { index, space: 0 }, varying.location_count);
                }
            }
        }
    }

    fn has_plain_data(&self, scope: &Scope) -> bool {
        let module = self.counter.module;
        scope.parameters.iter().any(|bound| module.layouts.uniform.extent(module, bound.ty).size > 0)
    }

    /// Whether the plain data of an entry point's parameters is a push constant or shader record.
    fn pushes_entry_data(&self) -> bool {
        matches!(self.counter.module.target, Target::SpirV | Target::Glsl)
    }

    fn allocate(&mut self, class: Class, count: u32, shift: Option<i32>) -> Slot {
        let space = if class.lives_in_space() { self.default_space } else { 0 };
        self.taken.allocate(class, Slot { index: shift.unwrap_or(0).max(0) as u32, space }, count)
    }

    fn bind_implicit(&mut self, bound: &mut Bound) {
        for class in bound.footprint.classes() {
            if bound.is_explicit[class] {
                continue;
            }
            let mut shift = self.shift(class, self.default_space);
            if class == Class::Descriptor
                && !self.options.register_shifts.is_empty()
                && !self.is_combined_texture(bound.ty)
            {
                let register = self.counter.register_class(self.counter.module.types.innermost(bound.ty));
                shift = register.and_then(|register| self.shift(register, self.default_space));
                bound.shifted_from = shift.and(register);
            }
            bound.start[class] = self.allocate(class, bound.footprint[class], shift);
        }
    }

    /// An entry point's parameters lie side by side, like the fields of one struct, unless any has a binding.
    fn bind_entry_point(&mut self, scope: &mut Scope) {
        let uniform_class = self.counter.uniform_class();
        let needs_buffer = self.has_plain_data(scope) && !self.pushes_entry_data();
        if scope.parameters.iter().any(|bound| bound.is_explicit != PerClass::default()) {
            scope.parameters.iter_mut().for_each(|bound| self.bind_implicit(bound));
            scope.uniform_slot = needs_buffer.then(|| self.allocate(uniform_class, 1, None));
            return;
        }
        let buffer = if needs_buffer { Footprint::of(&[uniform_class]) } else { Footprint::default() };
        let total = scope.parameters.iter().fold(buffer, |sum, bound| sum.plus(&bound.footprint));
        for class in total.classes() {
            scope.origin[class] = self.allocate(class, total[class], None);
        }
        scope.uniform_slot = needs_buffer.then(|| scope.origin[uniform_class]);
        let mut cursor = scope.origin;
        cursor.advance(&buffer);
        for bound in &mut scope.parameters {
            bound.start = cursor;
            cursor.advance(&bound.footprint);
        }
    }

    /// Finds bindings for what Vulkan gives none, and for which explicit bindings therefore leave no room: push
    /// constants, and the sampler of a combined texture.
    fn fit_to_wgsl<'b>(&mut self, all: impl Iterator<Item = &'b Bound>, placements: &mut [(GlobalId, Placement)]) {
        let firsts = placements.iter().mapped(|(_, placement)| placement.slot);
        for (bound, (_, placement)) in all.zip(placements) {
            if bound.footprint[Class::PushConstant] > 0 {
                self.place_push_constants(bound.ty, placement);
            } else if let Some(second) = placement.second_slot.filter(|&second| firsts.contains(&Some(second))) {
                placement.second_slot = Some(self.taken.allocate(Class::Descriptor, second, 1));
            }
        }
    }

    /// In WGSL they are a uniform buffer if they have a slot, and immediate data if not.
    fn place_push_constants(&mut self, ty: Type, placement: &mut Placement) {
        let types = &self.counter.module.types;
        let ty = types.innermost(ty);
        match types.as_buffer(ty) {
            Some(buffer) if buffer.kind == BufferKind::PushConstant => {
                placement.slot =
                    self.options.push_constants_as_uniforms.then(|| self.allocate(Class::Descriptor, 1, None));
            }
            Some(buffer) => placement.parts.iter_mut().for_each(|part| self.place_push_constants(buffer.element, part)),
            None => {
                for (field, part) in types.fields(ty).iter().zip(&mut placement.parts) {
                    self.place_push_constants(field.ty, part);
                }
            }
        }
    }

    fn placement(&self, bound: &Bound) -> Placement {
        let module = self.counter.module;
        let mut placement = self.counter.place(bound.placed_as, bound.start);
        // The tree follows the declared type, which for plain data has no buffer around it.
        if module.types.is_resource(bound.ty) && !module.types.is_resource(module.global_type(bound.global)) {
            placement.parts = placement.parts.pop().unwrap_or_default().parts;
        }
        placement
    }
}
