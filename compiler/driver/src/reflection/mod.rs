//! What a host needs to know of a compiled module, kept after code generation has taken the module apart.

#[cfg(feature = "reflection-json")]
mod json;

use slang_base::lists::*;
use slang_base::{Arena, Span};
use slang_codegen::usage::{EntryUsage, Requirements};
use slang_ir::layout::default_length;
use slang_ir::{AddressSpace, EntryPoint, Function, GroupSide, Length, Module, TypeKind, Varying};

use crate::binding::Bindings;

#[derive(Clone, Debug)]
pub struct Reflection {
    /// The module as bound. Its only functions are the entry points and exports, without their bodies.
    pub module: Module,
    /// One for each of the module's entry points.
    pub entry_points: Vec<EntryReflection>,
    /// Where each line of the generated text came from, if the options ask.
    pub line_spans: Vec<Span>,
    bindings: Bindings,
    has_named_entry_points: bool,
}

#[derive(Clone, Debug)]
pub struct EntryReflection {
    pub varyings: Vec<Varying>,
    /// Known once its code has been generated.
    pub usage: EntryUsage,
    /// Whether it was asked for by name and has code of its own, which is when slangc says what it uses.
    stands_alone: bool,
    /// Of the code that holds it, with any others; known once that has been generated.
    pub requirements: Requirements,
}

impl Reflection {
    pub(crate) fn new(source: &Module, bindings: Bindings, has_named_entry_points: bool) -> Self {
        let mut module = Module {
            types: source.types.clone(),
            constants: source.constants.clone(),
            globals: source.globals.clone(),
            functions: Arena::default(),
            entry_points: source.entry_points.clone(),
            exports: source.exports.clone(),
            uniform_slot: source.uniform_slot,
            lengths_slot: source.lengths_slot,
            bindless_space: source.bindless_space,
            heaps: source.heaps.clone(),
            enums: source.enums.clone(),
            named_constants: source.named_constants.clone(),
            hashed_strings: source.hashed_strings.clone(),
            ..Module::new(source.target, source.layouts)
        };
        for id in module.entry_points.iter_mut().map(|entry| &mut entry.function).chain(&mut module.exports) {
            let function = &source.functions[*id];
            let mut signature = Function::new(function.name, function.params.clone(), function.result, function.span);
            signature.annotations = function.annotations.clone();
            *id = module.functions.push(signature);
        }
        let reflect = |entry| EntryReflection {
            varyings: slang_ir::varyings(source, entry),
            usage: EntryUsage::default(),
            stands_alone: false,
            requirements: Requirements::default(),
        };
        Self {
            module,
            entry_points: source.entry_points.iter().mapped(reflect),
            line_spans: Vec::new(),
            bindings,
            has_named_entry_points,
        }
    }

    /// Keeps what a back end has told of the entry points from `first` on, which are in one piece of code.
    pub(crate) fn note_usage(&mut self, first: usize, usages: Vec<EntryUsage>, requirements: &Requirements) {
        let stands_alone = self.has_named_entry_points && usages.len() == 1;
        for (reflected, usage) in self.entry_points[first..].iter_mut().zip(usages) {
            reflected.usage = usage;
            reflected.stands_alone = stands_alone;
            reflected.requirements = requirements.clone();
        }
    }

    /// `[numthreads]`, with specialization constants at their defaults.
    pub fn workgroup_size(&self, entry: &EntryPoint) -> Option<[u32; 3]> {
        let module = &self.module;
        let size = |side| match side {
            GroupSide::Fixed(size) => size,
            GroupSide::Specialized(size) => default_length(module, Length::Specialized(size)),
        };
        entry
            .stage
            .has_workgroups()
            .then(|| module.functions[entry.function].annotations.workgroup_size().map_each(size))
    }

    pub(crate) fn has_device_pointers(&self) -> bool {
        self.module.types.any(|kind| matches!(kind, TypeKind::Pointer(it) if it.space == AddressSpace::Device))
    }
}
