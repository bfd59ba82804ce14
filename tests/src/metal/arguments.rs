//! Binds a Metal kernel's buffers, building its argument buffers from the bytes that other targets get.

use slang_compiler::internal::ir::layout::{Layout, default_length};
use slang_compiler::internal::ir::{BufferKind, ConstKind, GroupSide, Length, Module, Placement, Type, TypeKind};

use super::kernel::{Argument, Launch};
use crate::Outcome;

struct Binder<'a> {
    module: &'a Module,
    bytes_of: &'a mut dyn FnMut(&str) -> Vec<u8>,
    launch: Launch,
    names: Vec<String>,
}

/// Runs the first entry point. A buffer goes by a path such as `block.items[1]`; the result has each, in the order asked.
pub fn run(
    module: &Module,
    text: &str,
    groups: [u32; 3],
    constants: &[(String, f64)],
    bytes_of: &mut dyn FnMut(&str) -> Vec<u8>,
) -> Outcome<Vec<(String, Vec<u8>)>> {
    let (entry, declared) = (&module.entry_points[0], &module.constants.specialization);
    let given = |name: &str| constants.iter().find(|given| given.0 == name).map(|given| given.1);
    let threads = module.functions[entry.function].annotations.workgroup_size();
    let size = |axis: usize| match threads[axis] {
        GroupSide::Fixed(size) => size,
        GroupSide::Specialized(size) => match module.constants[size].kind {
            ConstKind::Spec(id) => given(declared[id].name.as_str()).map(|it| it as u32),
            _ => None,
        }
        .unwrap_or(module.default_value(size).unwrap_or(1) as u32),
    };
    let constants = declared.iter().filter_map(|(_, it)| Some((it.id, given(it.name.as_str())?))).collect();
    let lengths = module.lengths_slot.map(|slot| slot.index);
    let launch = Launch { groups, group_size: [0, 1, 2].map(size), constants, lengths, buffers: Vec::new() };
    let mut binder = Binder { module, bytes_of, launch, names: Vec::new() };
    for (name, slot) in [("$globals", module.uniform_slot), ("$entry", entry.uniform_slot)] {
        slot.into_iter().for_each(|slot| _ = binder.add(name, Argument::Slot(slot.index)));
    }
    for (id, global) in module.globals.iter() {
        if let Some(parameter) = &global.parameter {
            binder.parameter(global.name.as_str(), module.global_type(id), &parameter.placement, 0);
        }
    }
    binder.launch.run(text)?;
    Ok(binder.names.into_iter().zip(binder.launch.buffers).map(|(name, (_, bytes))| (name, bytes)).collect())
}

impl Binder<'_> {
    fn add(&mut self, name: &str, argument: Argument) -> usize {
        self.launch.buffers.push((argument, (self.bytes_of)(name)));
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    /// `flat` counts through the arrays around it.
    fn parameter(&mut self, name: &str, ty: Type, placement: &Placement, flat: u32) {
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Array(element, Length::Unbounded) if let Some(slot) = placement.slot => {
                let holder = self.add(&format!("{name}.addresses"), Argument::Slot(slot.index));
                for at in 0.. {
                    self.buffer(&format!("{name}[{at}]"), element, Argument::Within(holder, 8 * at));
                    if self.launch.buffers.last().is_some_and(|buffer| buffer.1.is_empty()) {
                        break;
                    }
                }
            }
            TypeKind::Array(element, length) if module.types.holds_resource(element) => {
                let count = default_length(module, length);
                (0..count)
                    .for_each(|at| self.parameter(&format!("{name}[{at}]"), element, placement, flat * count + at));
            }
            TypeKind::Buffer(buffer) => {
                placement.slot.into_iter().for_each(|slot| self.buffer(name, ty, Argument::Slot(slot.index + flat)));
                if let Some(counter) = placement.second_slot {
                    self.add(&format!("{name}.counter"), Argument::Slot(counter.index + flat));
                }
                placement.parts.iter().for_each(|element| self.parameter(name, buffer.element, element, flat));
            }
            _ => {
                for (field, part) in module.types.fields(ty).iter().zip(&placement.parts) {
                    self.parameter(&format!("{name}.{}", field.name), field.ty, part, flat);
                }
            }
        }
    }

    fn buffer(&mut self, name: &str, ty: Type, argument: Argument) {
        let index = self.add(name, argument);
        let TypeKind::Buffer(buffer) = self.module.types.kind(ty) else { return };
        let is_nested_constants = buffer.kind == BufferKind::Constant && matches!(argument, Argument::Within(..));
        if buffer.kind == BufferKind::ParameterBlock || is_nested_constants {
            let layout = self.module.layouts.parameter_block.of_contents(self.module, buffer);
            let size = layout.extent(self.module, buffer.element).size as usize;
            let portable = std::mem::replace(&mut self.launch.buffers[index].1, vec![0; size]);
            self.fill(name, buffer.element, &portable, index, [(self.module.layouts.uniform, 0), (layout, 0)]);
        }
    }

    /// Moves a value from its place in `portable` to its place in argument buffer `index`.
    fn fill(&mut self, name: &str, ty: Type, portable: &[u8], index: usize, places: [(Layout, u32); 2]) {
        let module = self.module;
        let (count, strides, element) = match module.types.kind(ty) {
            TypeKind::Buffer(buffer) => {
                if matches!(buffer.kind, BufferKind::Append | BufferKind::Consume) {
                    self.add(&format!("{name}.counter"), Argument::Within(index, places[1].1 + 8));
                }
                return self.buffer(name, ty, Argument::Within(index, places[1].1));
            }
            TypeKind::Struct(_) => {
                let fields = module.types.fields(ty);
                for (at, field) in fields.iter().enumerate() {
                    let inner = places.map(|(layout, offset)| {
                        (layout.within(field), offset + layout.fields(module, fields).offsets[at])
                    });
                    self.fill(&format!("{name}.{}", field.name), field.ty, portable, index, inner);
                }
                return;
            }
            TypeKind::Array(element, length) => {
                (default_length(module, length), places.map(|it| it.0.array_stride(module, element)), Some(element))
            }
            TypeKind::Matrix { element, rows, columns } => (
                places[0].0.stored_vectors(rows, columns).0,
                places.map(|it| it.0.matrix_stride(element, rows, columns)),
                None,
            ),
            _ => (1, places.map(|it| it.0.extent(module, ty).size), None),
        };
        for at in 0..count {
            let inner = [0, 1].map(|side| (places[side].0, places[side].1 + at * strides[side]));
            match element {
                Some(element) => self.fill(&format!("{name}[{at}]"), element, portable, index, inner),
                None => {
                    let from = portable.iter().skip(inner[0].1 as usize).take(strides[0].min(strides[1]) as usize);
                    self.launch.buffers[index]
                        .1
                        .iter_mut()
                        .skip(inner[1].1 as usize)
                        .zip(from)
                        .for_each(|(to, from)| *to = *from);
                }
            }
        }
    }
}
