//! Which entry points make a pipeline together.
//!
//! Each entry point ends one, whose earlier stages are those of its file that fit it, if there is just one choice.

mod fit;

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{Place, Reflection};

use crate::stored::stored;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Compute,
    /// With the number of colour targets.
    Draw(u32),
    /// It traces rays, or lacks a stage.
    Open,
}
stored! { enum Kind { Compute, Draw(targets), Open } }

#[derive(Clone, Debug)]
pub struct Pipeline {
    /// Places among the entry points, in the order in which they run.
    pub stages: Vec<usize>,
    pub kind: Kind,
    /// Some stage takes fewer components of a vector than it is given.
    pub drops_components: bool,
}
stored! { struct Pipeline { stages, kind, drops_components } }

/// Why stages cannot be together.
pub struct Misfit {
    pub place: Place,
    pub message: String,
}

/// The stages that draw, in the order in which they run.
const GRAPHICS: [Stage; 7] =
    [Stage::Task, Stage::Mesh, Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Fragment];

/// The stages that can come just before one. Those of an earlier list are preferred.
fn predecessors(stage: Stage) -> &'static [&'static [Stage]] {
    match stage {
        Stage::Mesh => &[&[Stage::Task]],
        Stage::Hull => &[&[Stage::Vertex]],
        Stage::Domain => &[&[Stage::Hull]],
        Stage::Geometry => &[&[Stage::Domain], &[Stage::Vertex]],
        Stage::Fragment => &[&[Stage::Geometry], &[Stage::Domain], &[Stage::Vertex, Stage::Mesh]],
        _ => &[],
    }
}

fn can_be_first(reflection: &Reflection, entry: usize) -> bool {
    let entry = &reflection.entry_points[entry];
    predecessors(entry.stage).is_empty() || (entry.stage == Stage::Mesh && entry.counts.task_payload_bytes == 0)
}

/// For stages that can run in this order.
fn pipeline(reflection: &Reflection, stages: Vec<usize>) -> Pipeline {
    let last = &reflection.entry_points[stages[stages.len() - 1]];
    let kind = match last.stage {
        Stage::Compute => Kind::Compute,
        Stage::Fragment => Kind::Draw(last.counts.output_locations),
        Stage::Vertex | Stage::Mesh | Stage::Domain | Stage::Geometry => Kind::Draw(0),
        _ => Kind::Open,
    };
    let drops_components = stages.windows(2).any(|pair| fit::drops_components(reflection, pair[0], pair[1]));
    Pipeline { stages, kind, drops_components }
}

/// The entry points of the file whose stage can come just before that of `entry`, list by list.
fn candidates(reflection: &Reflection, entry: usize) -> impl Iterator<Item = Vec<usize>> {
    let entries = &reflection.entry_points;
    let of_stages = |stages: &&[Stage]| (0..entries.len()).filtered(|&it| stages.contains(&entries[it].stage));
    predecessors(entries[entry].stage).iter().map(of_stages)
}

/// `None` if a stage is missing, or several could be it.
fn stages_up_to(reflection: &Reflection, entry: usize) -> Option<Vec<usize>> {
    for mut fitting in candidates(reflection, entry) {
        fitting.retain(|&earlier| fit::check(reflection, earlier, entry).is_ok());
        match fitting[..] {
            [] => {}
            [only] => return Some([stages_up_to(reflection, only)?, vec![entry]].concat()),
            _ => return None,
        }
    }
    can_be_first(reflection, entry).then(|| vec![entry])
}

/// The pipeline that an entry point ends.
pub fn ending_in(reflection: &Reflection, entry: usize) -> Pipeline {
    match stages_up_to(reflection, entry) {
        Some(stages) => pipeline(reflection, stages),
        None => Pipeline { stages: vec![entry], kind: Kind::Open, drops_components: false },
    }
}

/// Fails if the file has stages that could come before a fragment shader, and none of them fits it.
pub fn check_some_stage_fits(reflection: &Reflection, entry: usize) -> Result<(), Misfit> {
    let outcomes = candidates(reflection, entry).flatten().map(|earlier| fit::check(reflection, earlier, entry));
    match reflection.entry_points[entry].stage {
        Stage::Fragment => outcomes.reduce(|first, next| next.or(first)).unwrap_or(Ok(())),
        _ => Ok(()),
    }
}

/// The one pipeline of all the entry points.
pub fn of_all(reflection: &Reflection) -> Result<Pipeline, Misfit> {
    let entries = &reflection.entry_points;
    let mut stages = (0..entries.len()).into_vec();
    if entries.iter().all(|entry| entry.stage.is_ray_tracing()) {
        return Ok(Pipeline { stages, kind: Kind::Open, drops_components: false });
    }
    slang_base::sort_by_key(&mut stages, |&it| GRAPHICS.iter().position(|&stage| stage == entries[it].stage));
    let misfit = |entry: usize, problem: String| {
        let entry = &entries[entry];
        Misfit { place: entry.place, message: format!("the {} shader `{}` {problem}", entry.stage.name(), entry.name) }
    };
    for pair in stages.windows(2) {
        let earlier = &entries[pair[0]];
        if !predecessors(entries[pair[1]].stage).iter().any(|stages| stages.contains(&earlier.stage)) {
            return Err(misfit(
                pair[1],
                format!("cannot follow the {} shader `{}`", earlier.stage.name(), earlier.name),
            ));
        }
        fit::check(reflection, pair[0], pair[1])?;
    }
    if !can_be_first(reflection, stages[0]) {
        return Err(misfit(stages[0], "needs a stage before it in the pipeline".into()));
    }
    let last = stages[stages.len() - 1];
    let whole = pipeline(reflection, stages);
    if whole.kind == Kind::Open {
        Err(misfit(last, "needs a stage after it in the pipeline".into()))
    } else {
        Ok(whole)
    }
}
