//! IR passes and back ends. Part of slang-compiler, with no stable API.

#![cfg_attr(
    not(all(feature = "cpp", feature = "glsl", feature = "hlsl", feature = "inspect", feature = "msl")),
    allow(dead_code, unused_imports, reason = "the shared passes and the printer serve every feature")
)]

mod checks;
mod options;
mod passes;
mod print;
mod targets;
pub mod usage;

use slang_base::codes;

pub use options::*;
#[cfg(feature = "hlsl")]
pub use targets::hlsl::passes::uniform_constants::keep_sizing_constants;
pub use targets::renamed_entry_point;

use slang_base::{Diagnostics, Span};
use slang_ir::Module;
use usage::{EntryUsage, Requirements, Usage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    Words(Vec<u32>),
    Text(String),
}

pub struct Generated {
    pub code: Code,
    /// What each entry point uses, in their order, with [`Options::describe_usage`].
    pub entry_points: Vec<EntryUsage>,
    /// What the code as a whole needs of a device, with [`Options::describe_usage`].
    pub requirements: Requirements,
    /// Where each line of the text came from, with [`Options::locate_lines`].
    pub line_spans: Vec<Span>,
}

/// Compiles a module, whose parameters are bound, for its target. `None` means that errors were reported.
pub fn generate(module: Module, options: &Options, diagnostics: &mut Diagnostics) -> Option<Generated> {
    let back_end = targets::back_end(module.target).expect("the driver refuses a target whose feature is off");
    let mut cx = passes::Context::new(module, &back_end.abilities, options, diagnostics);
    cx.run_all(back_end.passes)?;
    let usage = match back_end.reads_usage || options.describe_usage {
        true => Usage::of(&cx.module, options, &back_end.declarations),
        false => Usage::default(),
    };
    let targets::Written { code, preamble } = (back_end.write)(&mut cx, &usage)?;
    let (entry_points, requirements) = usage.finish(&cx.module, preamble);
    (!cx.has_failed()).then_some(Generated { code, entry_points, requirements, line_spans: cx.line_spans })
}
