//! Follows a pointer back to a parameter or result, and finds the varying that it leads to.

use super::Splitter;
use slang_base::lists::*;
use slang_ir::{AddressSpace, Builder, Function, Module, Op, Origin, Scalar, Value, Varying};

/// A part of a parameter or result.
#[derive(Clone)]
pub struct Place {
    pub origin: Origin,
    pub output: bool,
    /// Field and element indices, that of the vertex included.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Fixed(u32),
    Varying(Value),
}

impl Place {
    fn is_in_whole_of(&self, varying: &Varying) -> bool {
        varying.origin == self.origin && varying.output == self.output
    }

    pub fn then(&self, index: u32) -> Place {
        Place { steps: [&self.steps[..], &[Step::Fixed(index)]].concat(), ..*self }
    }
}

impl Step {
    pub fn index(self, b: &mut Builder) -> Value {
        match self {
            Step::Fixed(index) => b.int(Scalar::I32, index.into()),
            Step::Varying(index) => index,
        }
    }
}

impl Splitter<'_> {
    pub fn whole(&self, module: &Module, value: Value) -> Option<Place> {
        let Value::Global(global) = value else { return None };
        let space = module.global_space(global);
        if !matches!(space, AddressSpace::Input | AddressSpace::Output) {
            return None;
        }
        let &(origin, _) = self.interface.wholes.iter().find(|whole| whole.1 == global)?;
        Some(Place { origin, output: space == AddressSpace::Output, steps: Vec::new() })
    }

    /// Follows a pointer, or with `values` also what was loaded from one, back to a parameter.
    pub fn trace(&self, module: &Module, function: &Function, value: Value, values: bool) -> Option<Place> {
        let Some(inst) = function.inst(value) else { return self.whole(module, value) };
        let step = match inst.op {
            Op::Load if values => return self.trace(module, function, inst.args[0], false),
            Op::Field(_) | Op::Element if !values => return None,
            Op::FieldPointer(index) | Op::Field(index) => Step::Fixed(index),
            Op::ElementPointer | Op::Element => match inst.args[1] {
                Value::Const(index) => {
                    module.constants.as_int(index).map_or(Step::Varying(inst.args[1]), |at| Step::Fixed(at as u32))
                }
                index => Step::Varying(index),
            },
            _ => return None,
        };
        let mut place = self.trace(module, function, inst.args[0], values)?;
        place.steps.push(step);
        Some(place)
    }

    /// The varying that `place` is or lies within, and how many of its steps lead there.
    pub fn find(&self, place: &Place) -> Option<(usize, usize)> {
        for (index, varying) in self.interface.varyings.iter().enumerate() {
            let skipped = usize::from(varying.arrayed.is_some());
            let depth = skipped + varying.path.len();
            if place.is_in_whole_of(varying)
                && depth <= place.steps.len()
                && agree(&place.steps[skipped..], &varying.path)
            {
                return Some((index, depth));
            }
        }
        None
    }

    /// Where the first step that is not constant comes before any leaf: its position, and how many values it has.
    pub fn open_choice(&self, place: &Place) -> Option<(usize, u32)> {
        let siblings = || self.interface.varyings.iter().filter(|varying| place.is_in_whole_of(varying));
        let skipped = usize::from(siblings().next()?.arrayed.is_some());
        let at = (skipped..place.steps.len()).find(|&at| matches!(place.steps[at], Step::Varying(_)))?;
        let reached = siblings().filter(|varying| agree(&place.steps[skipped..at], &varying.path));
        let last = reached.filter_map(|varying| varying.path.get(at - skipped)).max()?;
        Some((at, last + 1))
    }
}

/// Whether `steps` take `path`, as far as both go.
pub fn agree(steps: &[Step], path: &[u32]) -> bool {
    match (steps, path) {
        ([Step::Fixed(step), steps @ ..], [index, path @ ..]) => step == index && agree(steps, path),
        ([Step::Varying(_), ..], [_, ..]) => false,
        _ => true,
    }
}
