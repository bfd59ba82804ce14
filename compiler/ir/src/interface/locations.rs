//! Gives each parameter and result its run of locations.

use crate::{Binding, Origin, Rate, Varying};
use slang_base::lists::*;
use std::ops::Range;

/// The inputs or the outputs of one parameter or result, whose locations so far count from its own start.
pub struct Group {
    pub output: bool,
    /// The `[vk::location]` of the parameter itself.
    pub start: Option<u32>,
    /// Positions in the list of varyings.
    pub varyings: Range<usize>,
    /// How many locations it spans, with any gaps between its fields.
    pub length: u32,
}

/// Each group that has no start of its own takes the first gap that holds it whole, as with slangc.
///
/// A patch's constants follow its control points, so that a domain shader agrees with the hull shader whichever it
/// takes first. Among them, the result of the patch constant function leads, as in Direct3D.
pub fn place_groups(varyings: &mut [Varying], groups: &[Group], output: bool) {
    let is_placed = |group: &&Group| group.output == output && group.length > 0;
    // A group that is alone starts at 0.
    if groups.iter().count_where(is_placed) < 2 && groups.iter().all(|group| group.start.is_none()) {
        return;
    }
    let mut in_turn: Vec<&Group> = groups.iter().filtered(is_placed);
    slang_base::sort_by_key(&mut in_turn, |group| {
        let constant =
            varyings[group.varyings.clone()].iter().find(|it| it.rate == Rate::Patch && it.location_count > 0);
        (group.start.is_none(), constant.map(|constant| constant.origin != Origin::PatchResult))
    });
    let mut taken: Vec<Range<u32>> = Vec::new();
    for group in in_turn {
        let start = group.start.unwrap_or_else(|| first_gap(&taken, group.length));
        for member in &mut varyings[group.varyings.clone()] {
            if let Binding::Location { location, .. } = &mut member.binding {
                *location = location.saturating_add(start);
            }
        }
        let end = start.saturating_add(group.length);
        match taken.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => taken.push(start..end),
        }
    }
}

fn first_gap(taken: &[Range<u32>], count: u32) -> u32 {
    let mut gap = 0..count;
    while let Some(obstacle) = taken.iter().find(|range| range.start < gap.end && gap.start < range.end) {
        gap = obstacle.end..obstacle.end.saturating_add(count);
    }
    gap.start
}

/// `SV_Target3` is location 3, provided that all colour outputs are numbered so, apart, and none has a location.
pub fn place_targets(varyings: &mut [Varying]) {
    let is_color = |varying: &Varying| varying.output && varying.location_count > 0;
    let mut runs: Vec<Range<u32>> = Vec::new();
    for varying in varyings.iter().filter(|varying| is_color(varying)) {
        let Some(target) = varying.semantic.filter(|semantic| semantic.is_target()) else { return };
        let run = target.index..target.index.saturating_add(varying.location_count);
        if varying.has_explicit_location || runs.iter().any(|other| other.start < run.end && run.start < other.end) {
            return;
        }
        runs.push(run);
    }
    for (varying, run) in varyings.iter_mut().filter(|varying| is_color(varying)).zip(runs) {
        if let Binding::Location { location, .. } = &mut varying.binding {
            *location = run.start;
        }
    }
}
