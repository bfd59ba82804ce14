//! What an entry point counts against a device's limits, beside its resources.

use super::DeclarationRules;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, Rules, default_length, round_up};
use slang_ir::{AddressSpace, Binding, GlobalId, GroupSide, Interface, Length, Module, SystemValue};

/// Both Vulkan and WebGPU reckon shared memory by the rules of a storage buffer.
const SHARED_LAYOUT: Layout = Layout { rules: Rules::Std430, order: MatrixOrder::RowMajor };

/// WebGPU rounds each `groupshared` variable up to this many bytes, which is never less than Vulkan counts.
const WORKGROUP_GRANULE: u32 = 16;

/// Specialization constants are taken at their defaults. What the stage does not have is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub workgroup_size: [u32; 3],
    pub workgroup_bytes: u32,
    /// Zero where the target binds them as a buffer.
    pub push_constant_bytes: u32,
    pub task_payload_bytes: u32,
    /// One more than the highest location: vertex attributes, or what comes from the stage before.
    pub input_locations: u32,
    /// One more than the highest location: colour targets, or what goes to the next stage.
    pub output_locations: u32,
    pub clip_distances: u32,
    pub cull_distances: u32,
    pub mesh_vertices: u32,
    pub mesh_primitives: u32,
    /// The most that those take, where they are gathered in workgroup memory.
    pub mesh_output_bytes: u32,
}

impl Counts {
    /// `globals` are those that the entry point at `index` uses.
    pub(super) fn of(
        module: &Module,
        rules: &DeclarationRules,
        index: usize,
        globals: impl Iterator<Item = GlobalId>,
    ) -> Counts {
        let entry = &module.entry_points[index];
        let mut counts = Counts::default();
        if entry.stage.has_workgroups() {
            let sides = module.functions[entry.function].annotations.workgroup_size();
            counts.workgroup_size = sides.map_each(|side| match side {
                GroupSide::Fixed(threads) => threads,
                GroupSide::Specialized(size) => default_length(module, Length::Specialized(size)),
            });
        }
        globals.for_each(|global| counts.add_memory(module, rules, global));
        counts.add_varyings(module, &module.interfaces[index]);
        counts
    }

    fn add_memory(&mut self, module: &Module, rules: &DeclarationRules, global: GlobalId) {
        let shared_bytes = || SHARED_LAYOUT.extent(module, module.global_type(global)).size;
        match module.global_space(global) {
            AddressSpace::Workgroup => {
                self.workgroup_bytes = self.workgroup_bytes.saturating_add(round_up(shared_bytes(), WORKGROUP_GRANULE));
            }
            AddressSpace::TaskPayload => self.task_payload_bytes = shared_bytes(),
            _ if let Some(buffer) = rules.push_constants(module, global) => {
                let bytes = buffer.layout.extent(module, buffer.element).size;
                self.push_constant_bytes = self.push_constant_bytes.max(bytes);
            }
            _ => {}
        }
    }

    fn add_varyings(&mut self, module: &Module, interface: &Interface) {
        for varying in &interface.varyings {
            let floats = || SHARED_LAYOUT.extent(module, varying.ty).size / 4;
            match varying.binding {
                Binding::Location { location, .. } => {
                    let end = if varying.output { &mut self.output_locations } else { &mut self.input_locations };
                    *end = (*end).max(location + varying.location_count);
                }
                Binding::System(SystemValue::ClipDistance) if varying.output => self.clip_distances += floats(),
                Binding::System(SystemValue::CullDistance) if varying.output => self.cull_distances += floats(),
                Binding::System(_) | Binding::Unknown => {}
            }
        }
        if interface.varyings.iter().any(|varying| varying.is_per_primitive() && varying.output) {
            self.mesh_vertices = interface.mesh_room(false).unwrap_or(0);
            self.mesh_primitives = interface.mesh_room(true).unwrap_or(0);
            let arrays = interface.varyings.iter().filter(|varying| varying.output).map(|varying| {
                let element = round_up(SHARED_LAYOUT.extent(module, varying.ty).size, WORKGROUP_GRANULE);
                element.saturating_mul(varying.arrayed.unwrap_or(1))
            });
            // The two counts take one more.
            self.mesh_output_bytes = arrays.fold(WORKGROUP_GRANULE, u32::saturating_add);
        }
    }
}
