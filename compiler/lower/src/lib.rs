//! Lowers checked code to concrete IR. Part of `slang-compiler`, with no stable API.
//!
//! Starting from the entry points, each function is instantiated once for each set of generic arguments that it is
//! called with. Tuples, optionals, lambdas, properties, `defer`, `throw` and interface types end here.
//!
//! | type | lasts | may touch |
//! | --- | --- | --- |
//! | `Lowerer` | the whole lowering | the checker, the module, and the tables of types, globals and instances |
//! | `BodyLowerer` | one function | that, and the function's instructions and locals |
//! | `Differentiator` | one derivative | the same, but it reads IR and no source |

#![cfg_attr(not(feature = "autodiff"), allow(dead_code, reason = "some helpers serve only differentiation"))]

mod annotations;
#[cfg_attr(not(feature = "autodiff"), path = "without_autodiff.rs")]
mod autodiff;
mod body;
mod checks;
mod differentials;
mod dynamic;
mod emit;
mod entry_points;
mod globals;
mod instances;
mod library;
mod lowerer;
mod types;

use slang_base::codes;
use slang_base::lists::*;

pub use library::KnownTraits;
use lowerer::Lowerer;
use slang_ir::{DefaultLayouts, Module, Target};
use slang_sema::{EntryPoint, ModuleId, Program};

pub struct Request {
    pub modules: Vec<ModuleId>,
    pub entry_points: Vec<EntryPoint>,
    /// Modules that each hold some stages of one pipeline. A parameter that several declare alike is one parameter.
    pub stage_modules: Vec<ModuleId>,
    pub target: Target,
    pub layouts: DefaultLayouts,
    /// `Type:Interface` or `Type:Interface=id`: the types that the host may put in an interface-typed value.
    pub conformances: Vec<String>,
    /// The arguments of global generic parameters, and then of generic entry points.
    pub specializations: Vec<String>,
    pub capabilities: Vec<String>,

    /// Whether to list the user's constants and enums, used or not.
    pub named_constants: bool,
    /// Gives up one form for all targets in favour of slangc's: a specialization constant is a uniform in HLSL, a
    /// `DescriptorHandle` is bound on Metal, and both ignore `[vk::offset]` and a named data layout.
    pub follows_slangc: bool,
    pub known_traits: KnownTraits,
}

/// Errors go to the program's diagnostics; if there are any, the module is not fit for use.
pub fn lower(program: &mut Program, request: &Request) -> Module {
    let mut specializations = request.specializations.clone();
    let mut modules = program.link(&request.modules, &mut specializations);
    let mut lowerer = Lowerer::new(program, request);
    let conforming = lowerer.register_conformances(&modules);
    if request.follows_slangc && !conforming.is_empty() {
        // slangc binds the parameters of these modules as if it had been given them too.
        modules = lowerer.program.with_imports(&[request.modules.clone(), conforming].concat());
    }
    lowerer.declare_parameters(&modules);
    for entry in &request.entry_points {
        lowerer.entry_point(entry, &mut specializations);
    }
    if let (Some(spare), Some(entry)) = (specializations.first(), request.entry_points.last()) {
        let message = format!("no generic parameter is left for the argument `{spare}`");
        lowerer.program.diagnostics.error(
            codes::UNUSED_SPECIALIZATION,
            lowerer.program.decls[entry.decl].span,
            message,
        );
    }
    if request.target == slang_ir::Target::Cpp {
        lowerer.export_functions();
    }
    if request.named_constants {
        lowerer.list_constants(&modules);
        lowerer.list_field_defaults();
    }
    let literals = lowerer.program.string_literals(&modules);
    lowerer.module.hashed_strings = literals.into_iter().mapped(|text| (text, library::hash_of(text)));
    lowerer.check_assertions();
    lowerer.finish_derivatives();
    lowerer.finish_existentials();
    lowerer.check_pointees();
    lowerer.report_undefined_functions();
    let sources = lowerer.instances.sources;
    let module = lowerer.module;
    if !program.diagnostics.has_errors() {
        autodiff::check_unused_functions(program, request, &sources);
    }
    module
}

/// Checks that each entry point's parameters and attributes suit its stage, and that no derivative is lost.
pub fn check_signatures(program: &mut Program, request: &Request) {
    program.link(&request.modules, &mut Vec::new());
    let mut lowerer = Lowerer::new(program, request);
    request.entry_points.iter().for_each(|entry| lowerer.check_signature(entry));
    autodiff::check_unused_functions(program, request, &Default::default());
}
