//! IR passes and back ends. Part of slang-compiler, with no stable API.

mod checks;
mod options;
mod passes;
mod print;
mod targets;

use slang_base::codes;

pub use options::*;
pub use targets::renamed_entry_point;
pub use targets::spirv::disassemble;

use slang_base::{Diagnostics, Span};
use slang_ir::Module;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    Words(Vec<u32>),
    Text(String),
}

pub struct Generated {
    pub code: Code,
    /// As the passes left it, which shows what each entry point really uses.
    pub module: Module,
    /// Where each line of the text came from, with [`Options::locate_lines`].
    pub line_spans: Vec<Span>,
}

/// Compiles a module, whose parameters are bound, for its target. `None` means that errors were reported.
pub fn generate(module: Module, options: &Options, diagnostics: &mut Diagnostics) -> Option<Generated> {
    let back_end = targets::back_end(module.target);
    let mut cx = passes::Context::new(module, &back_end.abilities, options, diagnostics);
    cx.run_all(back_end.passes)?;
    let code = (back_end.write)(&mut cx)?;
    (!cx.has_failed()).then_some(Generated { code, module: cx.module, line_spans: cx.line_spans })
}
