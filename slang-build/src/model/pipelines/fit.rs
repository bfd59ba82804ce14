//! Whether one stage gives the next all that it takes. The APIs join the two by location alone.

use slang_base::lists::*;
use slang_compiler::reflect::{EntryPoint, Reflection, Scalar, Type, Varying};
use slang_compiler::{Stage, Target};

use super::Misfit;

pub fn check(reflection: &Reflection, earlier: usize, later: usize) -> Result<(), Misfit> {
    let (earlier, later) = (&reflection.entry_points[earlier], &reflection.entry_points[later]);
    if later.stage == Stage::Mesh {
        let [given, taken] = [earlier, later].map_each(|entry| entry.counts.task_payload_bytes);
        let message =
            format!("`{}` takes a payload of {taken} bytes, but `{}` gives {given}", later.name, earlier.name);
        let meshes = reflection.entry_points.iter().filter(|entry| entry.stage == Stage::Mesh);
        let none_takes_any = meshes.all(|entry| entry.counts.task_payload_bytes == 0);
        return if taken == given || none_takes_any { Ok(()) } else { Err(Misfit { place: later.place, message }) };
    }
    for input in &later.inputs {
        let Some(first) = input.location else { continue };
        for (location, wanted) in (first..).zip(vectors(reflection, &input.ty)) {
            if let Some(problem) = problem_at(reflection, earlier, input, location, wanted) {
                let message = format!("`{}` takes `{}` at location {location}, {problem}", later.name, input.name);
                return Err(Misfit { place: input.place, message });
            }
        }
    }
    Ok(())
}

/// The type and the number of the components at each location that a varying takes.
fn vectors(reflection: &Reflection, ty: &Type) -> Vec<(Scalar, u32)> {
    let vector = |scalar: Scalar, count: u32| vec![(scalar, count); (scalar.bits() * count).div_ceil(128) as usize];
    match *ty {
        Type::Scalar(scalar) => vector(scalar, 1),
        Type::Enum(id) => vector(reflection[id].scalar, 1),
        Type::Vector { scalar, count } => vector(scalar, count),
        Type::Matrix { scalar, rows, columns, .. } => vector(scalar, columns).repeat(rows as usize),
        Type::Array { ref element, length, .. } => vectors(reflection, element).repeat(length.unwrap_or(0) as usize),
        Type::Handle { .. } => vector(Scalar::U32, 2),
        _ => vector(Scalar::U64, 1),
    }
}

fn problem_at(
    reflection: &Reflection,
    earlier: &EntryPoint,
    input: &Varying,
    location: u32,
    wanted: (Scalar, u32),
) -> Option<String> {
    let name = &earlier.name;
    let covering = earlier.outputs.iter().find_map(|output| {
        let within = location.checked_sub(output.location?)?;
        Some((output, *vectors(reflection, &output.ty).get(within as usize)?))
    });
    let Some((output, given)) = covering else { return Some(format!("where `{name}` gives nothing")) };
    let there = format!("where `{name}` gives `{}`", output.name);
    let is_wgsl = reflection.target == Target::Wgsl;
    if !means_the_same(earlier, output, input) {
        Some(format!("{there}; stages are joined by location, so declare both with one struct, or in one order"))
    } else if given.0 != wanted.0 || given.1 < wanted.1 || (is_wgsl && given.1 != wanted.1) {
        Some(format!("as {}, {there} as {}", reflection.type_name(&input.ty), reflection.type_name(&output.ty)))
    } else if is_wgsl && (input.interpolation, input.sampling) != (output.interpolation, output.sampling) {
        Some(format!("{there} with another interpolation, which WebGPU refuses"))
    } else {
        None
    }
}

/// False where the semantics or the names say that the input was meant to be something else.
fn means_the_same(earlier: &EntryPoint, output: &Varying, input: &Varying) -> bool {
    let semantic = |varying: &Varying| varying.semantic.as_ref().map(|(name, index)| (name.to_uppercase(), *index));
    let others = earlier.outputs.iter().filter(|other| other.location.is_some());
    match (semantic(output), semantic(input)) {
        _ if input.has_explicit_location || output.name == input.name => true,
        (Some(given), Some(wanted)) => given == wanted,
        _ => !others.any(|other| other.name == input.name),
    }
}

/// Whether, of two stages that fit, the later takes fewer components of some vector than it is given.
pub fn drops_components(reflection: &Reflection, earlier: usize, later: usize) -> bool {
    let (earlier, later) = (&reflection.entry_points[earlier], &reflection.entry_points[later]);
    let first = |varying: &Varying| vectors(reflection, &varying.ty).first().copied();
    let inputs = later.inputs.iter().filter(|input| input.location.is_some());
    let pairs = inputs.filter_map(|it| Some((it, earlier.outputs.iter().find(|out| out.location == it.location)?)));
    pairs.any(|(input, output)| first(input) != first(output))
}
