//! Passes over the IR. Each back end lists those that it needs; each pass states what it needs and what it leaves.

pub mod control;
pub mod effects;
pub mod memory;
pub mod operations;
pub mod resources;
pub mod simplify;
pub mod stage_io;

use crate::{Options, codes};
use slang_base::{Diagnostics, Span, limits};
use slang_ir::Module;

/// The passes that every target starts with.
pub fn prepare(cx: &mut Context) -> Option<()> {
    cx.run("recursion", crate::checks::recursion::run)?;
    cx.run("uniforms", resources::uniforms::run)?;
    cx.run("entry points", stage_io::entry_points::run)?;
    cx.run("workgroup size", stage_io::workgroup_size::run)?;
    cx.run("simplify", simplify::run)?;
    cx.run("empty arrays", memory::empty_arrays::run)?;
    cx.run("mesh counts", crate::checks::mesh_counts::run)?;
    cx.run("texture operands", resources::texture_operands::run)
}

/// What a pass works on.
pub struct Context<'a> {
    pub module: Module,
    pub options: &'a Options<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// What a text target leaves for [`crate::Generated::line_spans`].
    pub line_spans: Vec<Span>,
    errors_before: usize,
    /// How many more statements passes may copy.
    budget: usize,
}

impl<'a> Context<'a> {
    pub fn new(module: Module, options: &'a Options<'a>, diagnostics: &'a mut Diagnostics) -> Self {
        let size: usize = module.functions.iter().map(|(_, function)| function.insts.len()).sum();
        Context {
            budget: limits::COPIED_STATEMENTS + 16 * size,
            module,
            options,
            line_spans: Vec::new(),
            errors_before: diagnostics.error_count(),
            diagnostics,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.error_count() > self.errors_before
    }

    /// Runs one pass. `None` means that it reported errors, and that later passes must not run.
    pub fn run(&mut self, name: &str, pass: impl FnOnce(&mut Self)) -> Option<()> {
        pass(self);
        self.after(name)
    }

    fn after(&mut self, name: &str) -> Option<()> {
        if self.options.dump_ir {
            eprintln!("=== after {name}\n{}", self.module);
        }
        if self.options.validate_ir
            && !self.has_failed()
            && let Err(fault) = slang_ir::validate(&self.module)
        {
            self.diagnostics.error(codes::INTERNAL_ERROR, Span::NONE, format!("invalid IR after {name}: {fault}"));
        }
        (!self.has_failed()).then_some(())
    }
}
