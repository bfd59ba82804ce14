//! Moves varyings from the locations that they got in order, where the user has numbered some or a patch has constants.

use crate::{Binding, Origin, Rate, Varying};
use std::ops::Range;

/// The inputs or the outputs of one parameter or result.
pub struct Spread {
    pub output: bool,
    /// The parameter itself has a `[vk::location]`.
    pub is_placed: bool,
    /// Positions in the list of varyings.
    pub varyings: Range<usize>,
    /// Where counting in order put them; meaningless if any has a `[vk::location]`.
    pub locations: Range<u32>,
}

/// Beside explicit locations, each parameter that has none takes the first gap that holds it whole, as with slangc.
///
/// A patch's constants follow its control points, so that a domain shader agrees with the hull shader whichever it
/// takes first. Among them, the result of the patch constant function leads, as in Direct3D.
pub fn fill_gaps(varyings: &mut [Varying], spreads: &[Spread], output: bool) {
    let is_explicit = |varying: &Varying| varying.output == output && varying.has_explicit_location;
    let is_constant = |it: &Varying| it.output == output && it.rate == Rate::Patch && it.location_count > 0;
    if !varyings.iter().any(|varying| is_explicit(varying) || is_constant(varying)) {
        return;
    }
    let mut in_turn: Vec<&Spread> = spreads.iter().filter(|spread| spread.output == output).collect();
    slang_base::sort_by_key(&mut in_turn, |spread| {
        let constant = varyings[spread.varyings.clone()].iter().find(|varying| is_constant(varying));
        constant.map(|constant| constant.origin != Origin::PatchResult)
    });
    let spreads = || in_turn.iter();
    let fixed = spreads().map(|spread| &varyings[spread.varyings.clone()]).filter(|all| all.iter().any(is_explicit));
    let mut taken: Vec<Range<u32>> = fixed.flatten().filter_map(locations_of).collect();
    for spread in spreads().filter(|spread| !spread.is_placed) {
        let members = &mut varyings[spread.varyings.clone()];
        if members.iter().any(is_explicit) {
            // A struct whose fields have locations counts as running from 0 to the last of them.
            taken.extend(members.iter().filter_map(locations_of).map(|range| 0..range.end));
            continue;
        }
        let gap = first_gap(&taken, spread.locations.end - spread.locations.start);
        for member in members {
            if let Binding::Location { location, .. } = &mut member.binding {
                *location = gap.start.saturating_add(*location - spread.locations.start);
            }
        }
        taken.push(gap);
    }
}

fn locations_of(varying: &Varying) -> Option<Range<u32>> {
    let Binding::Location { location, .. } = varying.binding else { return None };
    Some(location..location.saturating_add(varying.location_count))
}

fn first_gap(taken: &[Range<u32>], count: u32) -> Range<u32> {
    let mut gap = 0..count;
    while let Some(obstacle) = taken.iter().find(|range| range.start < gap.end && gap.start < range.end) {
        gap = obstacle.end..obstacle.end.saturating_add(count);
    }
    gap
}

/// `SV_Target3` is location 3, provided that all colour outputs are numbered so and none has a location.
pub fn place_targets(varyings: &mut [Varying]) {
    let is_color = |varying: &Varying| varying.output && varying.location_count > 0;
    let mut numbers = Vec::new();
    for varying in varyings.iter().filter(|varying| is_color(varying)) {
        let Some(target) = varying.semantic.filter(|semantic| semantic.is_target()) else { return };
        if varying.has_explicit_location || numbers.contains(&target.index) {
            return;
        }
        numbers.push(target.index);
    }
    for (varying, number) in varyings.iter_mut().filter(|varying| is_color(varying)).zip(numbers) {
        if let Binding::Location { location, .. } = &mut varying.binding {
            *location = number;
        }
    }
}
