//! IR passes and back ends. Part of slang-compiler, with no stable API.

mod codes;
mod options;
pub mod passes;
mod spirv;
mod text;

pub use options::*;
pub use spirv::disassemble;
pub use text::renamed_entry_point;

use slang_base::Diagnostics;
use slang_ir::{Module, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    Words(Vec<u32>),
    Text(String),
}

/// Compiles a module, whose parameters are bound, for its target. `None` means that errors were reported.
/// With the code comes the module as the passes left it, which shows what each entry point really uses.
pub fn generate(module: Module, options: &Options, diagnostics: &mut Diagnostics) -> Option<(Code, Module)> {
    let mut cx = passes::Context::new(module, options, diagnostics);
    cx.run("lowering", |_| {})?;
    let code = match cx.module.target {
        Target::SpirV => Code::Words(spirv::generate(&mut cx)?),
        _ => Code::Text(text::generate(&mut cx)?),
    };
    (!cx.has_failed()).then_some((code, cx.module))
}
