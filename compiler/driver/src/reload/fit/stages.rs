//! Whether the host's pipelines can be made from the new entry points.

use slang_base::limits::{RELOADED_LOCATIONS, RELOADED_WORKGROUP_BYTES};

use super::data::Place;
use super::{Comparison, predecessor};
use crate::reflect::{EntryPoint, Stage, SystemValue, Varying};

fn located(varyings: &[Varying]) -> impl Iterator<Item = &Varying> {
    varyings.iter().filter(|varying| varying.location.is_some())
}

fn is_same_place(left: &Varying, right: &Varying) -> bool {
    (left.location, left.blend_index) == (right.location, right.blend_index)
}

/// Whether `given` has all that `wanted` lists, as it wants them.
fn covers(given: &[Varying], wanted: &[Varying]) -> bool {
    let form = |varying: &Varying| (varying.location_count, varying.interpolation, varying.sampling);
    located(wanted).all(|wanted| {
        located(given).any(|given| is_same_place(given, wanted) && given.ty == wanted.ty && form(given) == form(wanted))
    })
}

/// Whether the second can come straight after the first in a pipeline.
fn feeds(first: &EntryPoint, second: &EntryPoint) -> bool {
    use Stage::*;
    let may_follow = matches!(
        (first.stage, second.stage),
        (Vertex, Hull) | (Hull, Domain) | (Vertex | Domain, Geometry) | (Vertex | Domain | Geometry | Mesh, Fragment)
    );
    may_follow && covers(&first.outputs, &second.inputs)
}

fn writes_depth(entry: &EntryPoint) -> bool {
    use SystemValue::*;
    entry.outputs.iter().any(|output| matches!(output.system_value, Some(Depth | DepthGreaterEqual | DepthLessEqual)))
}

impl Comparison<'_> {
    pub(super) fn entry_points(&mut self) {
        for old in &self.old.entry_points {
            let Some(new) = self.new.entry_point(&old.name).filter(|new| new.stage == old.stage) else {
                self.refuse(format!("the {} shader `{}` is gone", old.stage.name(), old.name));
                continue;
            };
            self.uses(old, new);
            self.counts(old, new);
            match old.stage {
                Stage::Vertex => self.vertex_inputs(old, new),
                _ => self.inputs_from_earlier_stage(old, new),
            }
            match old.stage {
                Stage::Fragment => self.color_targets(old, new),
                _ => self.outputs_to_later_stage(old, new),
            }
        }
    }

    fn counts(&mut self, old: &EntryPoint, new: &EntryPoint) {
        let name = &new.name;
        let (old, new) = (old.counts, new.counts);
        if old.workgroup_size != new.workgroup_size {
            let [old, new] = [old.workgroup_size, new.workgroup_size];
            self.refuse(format!("the workgroup of `{name}` has changed from {old:?} to {new:?}"));
        }
        let limits = [
            ("bytes of `groupshared` memory", old.workgroup_bytes.max(RELOADED_WORKGROUP_BYTES), new.workgroup_bytes),
            ("bytes of payload", old.task_payload_bytes.max(RELOADED_WORKGROUP_BYTES), new.task_payload_bytes),
            ("inputs", old.input_locations.max(RELOADED_LOCATIONS), new.input_locations),
            ("outputs", old.output_locations.max(RELOADED_LOCATIONS), new.output_locations),
            ("vertices", old.mesh_vertices, new.mesh_vertices),
            ("primitives", old.mesh_primitives, new.mesh_primitives),
        ];
        for (what, certain, needed) in limits.into_iter().filter(|(_, certain, needed)| needed > certain) {
            self.refuse(format!("`{name}` needs {needed} {what}, and the device may allow only {certain}"));
        }
    }

    fn vertex_inputs(&mut self, old: &EntryPoint, new: &EntryPoint) {
        let [old_inputs, new_inputs] = [old, new].map(|entry| located(&entry.inputs).cloned().collect::<Vec<_>>());
        for input in &new_inputs {
            let place = Place::named(&format!("{}.{}", new.name, input.name));
            let is_in_place = |old: &Varying| is_same_place(old, input);
            // Two structs may have fields of one name.
            let unchanged = old_inputs.iter().find(|old| old.name == input.name && is_in_place(old));
            match unchanged.or_else(|| predecessor(input, [&old_inputs, &new_inputs], |it| &it.name, is_in_place)) {
                None => self.refuse(format!("the vertex input `{}` is new", place.name)),
                Some(old) if !is_in_place(old) => self.refuse(format!("the vertex input `{}` has moved", place.name)),
                Some(old) if old.rust != input.rust => {
                    self.refuse(format!("the `[rust::…]` attributes of `{}` have changed", place.name));
                }
                Some(old) => self.types(&place, &old.ty, &input.ty),
            }
        }
    }

    fn color_targets(&mut self, old: &EntryPoint, new: &EntryPoint) {
        for target in located(&old.outputs) {
            if !located(&new.outputs).any(|output| is_same_place(output, target) && output.ty == target.ty) {
                let (ty, location) = (self.old.type_name(&target.ty), target.location.unwrap_or_default());
                self.refuse(format!("`{}` no longer gives a {ty} for colour target {location}", new.name));
            }
        }
        if writes_depth(new) && !writes_depth(old) {
            self.refuse(format!("`{}` writes depth, and its pipelines may have no depth buffer", new.name));
        }
    }

    /// Stages of one file may change what they pass, together. One with no partner there has its partner elsewhere.
    fn inputs_from_earlier_stage(&mut self, old: &EntryPoint, new: &EntryPoint) {
        let partners: Vec<_> = self.old.entry_points.iter().filter(|earlier| feeds(earlier, old)).collect();
        if partners.is_empty() && !covers(&old.inputs, &new.inputs) {
            self.refuse(format!("`{}` takes an input that the stage before it may not give", new.name));
        }
        for earlier in partners.into_iter().filter_map(|partner| self.new.entry_point(&partner.name)) {
            if !feeds(earlier, new) {
                self.refuse(format!("`{}` takes an input that `{}` does not give", new.name, earlier.name));
            }
        }
    }

    fn outputs_to_later_stage(&mut self, old: &EntryPoint, new: &EntryPoint) {
        let has_partner = self.old.entry_points.iter().any(|later| feeds(old, later));
        if !has_partner && !covers(&new.outputs, &old.outputs) {
            self.refuse(format!("`{}` no longer gives an output that the stage after it may take", new.name));
        }
    }
}
