//! What a host needs to know of a compiled module, kept after code generation has taken the module apart.

mod json;
mod parameters;
mod types;
mod varyings;

use slang_base::Arena;
use slang_ir::{Function, Module, Varying};

use crate::binding::Bindings;

#[derive(Clone, Debug)]
pub struct Reflection {
    /// The module as bound. Its only functions are the entry points, without their bodies.
    pub module: Module,
    /// One for each of the module's entry points.
    pub entry_points: Vec<EntryReflection>,
    bindings: Bindings,
}

#[derive(Clone, Debug)]
pub struct EntryReflection {
    pub varyings: Vec<Varying>,
}

impl Reflection {
    pub(crate) fn new(source: &Module, bindings: Bindings) -> Self {
        let mut module = Module {
            types: source.types.clone(),
            constants: source.constants.clone(),
            globals: source.globals.clone(),
            functions: Arena::default(),
            entry_points: source.entry_points.clone(),
            uniform_slot: source.uniform_slot,
            bindless_space: source.bindless_space,
            enums: source.enums.clone(),
            named_constants: source.named_constants.clone(),
            ..Module::new(source.target, source.layouts)
        };
        for entry in &mut module.entry_points {
            let function = &source.functions[entry.function];
            let mut signature = Function::new(function.name, function.params.clone(), function.result, function.span);
            signature.annotations = function.annotations.clone();
            entry.function = module.functions.push(signature);
        }
        let reflect = |entry| EntryReflection { varyings: slang_ir::varyings(source, entry) };
        Self { module, entry_points: source.entry_points.iter().map(reflect).collect(), bindings }
    }

    /// `[numthreads]`, with specialization constants at their defaults.
    pub fn workgroup_size(&self, entry: &slang_ir::EntryPoint) -> Option<[u32; 3]> {
        let module = &self.module;
        let args = module.functions[entry.function].annotations.find("numthreads").map_or(&[][..], |found| &found.args);
        let size = |axis| match args.get(axis) {
            Some(&slang_ir::AttributeValue::Int(size)) => size as u32,
            Some(&slang_ir::AttributeValue::Specialized(size)) => {
                slang_ir::layout::default_length(module, slang_ir::Length::Specialized(size))
            }
            _ => 1,
        };
        entry.stage.has_workgroups().then(|| [0, 1, 2].map(size))
    }

    /// In the format of slangc's `-reflection-json`.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        json::Json::from(parameters::describe(self)).write(&mut text, 0);
        text + "\n"
    }
}
