//! The items of one shader, in order: its types, where its parameters are bound, its entry points and its code.

use slang_compiler::internal::ir::{Module, Stage};
use slang_compiler::internal::usage::Requirements;

use super::Generator;
use super::entry_points::Entry;
use crate::config::Target;
use crate::items::{Key, Placeholder};
use crate::model::resources::{self, Resources};
use crate::model::{Artifact, vertex_inputs};
use crate::names::string_literal;

/// What the glue for an API is made from.
pub struct Compiled<'a> {
    pub artifact: &'a Artifact,
    pub module: &'a Module,
    pub resources: &'a Resources,
    /// The struct of specialization constants, if there are any.
    pub constants: Option<Key>,
    /// The item that holds the code.
    pub code: Key,
}

impl Compiled<'_> {
    /// What a device must have to load the code. The glue is for targets whose entry points all come in one module.
    pub fn requirements(&self) -> &Requirements {
        &self.artifact.reflection.entry_points[0].requirements
    }
}

/// Digit by digit, since formatting each word is slow when unoptimised.
fn words_literal(words: &[u32]) -> String {
    let mut text = Vec::with_capacity(words.len() * 13);
    for line in words.chunks(8) {
        text.extend_from_slice(b"\n       ");
        for &word in line {
            let (mut written, mut at) = (*b" 0x00000000,", 3);
            while at < 11 {
                written[at] = b"0123456789abcdef"[(word >> (40 - 4 * at) & 15) as usize];
                at += 1;
            }
            text.extend_from_slice(&written);
        }
    }
    format!("&[{}\n    ]", String::from_utf8_lossy(&text))
}

impl Generator<'_> {
    pub(super) fn shader(&mut self, mut artifacts: Vec<Artifact>) {
        let resources: Vec<_> =
            artifacts.iter_mut().map(|artifact| resources::find(&mut artifact.reflection)).collect();
        let inputs = vertex_inputs::inputs(&mut artifacts[0].reflection);
        let first = &artifacts[0].reflection.module;
        // The user's types come first, so that they keep their names if any clashes with ours.
        self.named_constants(first);
        let vertex_buffers: Vec<_> = inputs.iter().map(|inputs| self.vertex_buffers(first, inputs)).collect();
        for (artifact, resources) in artifacts.iter().zip(&resources) {
            self.data_types(&artifact.reflection.module, resources);
        }
        let mut all = artifacts.iter().zip(&resources);
        let cpu = all.find(|(artifact, _)| artifact.target == Target::Cpu && !artifact.texts.is_empty());
        let has_code = cpu.is_some() || !first.entry_points.is_empty();
        let constants = if has_code { self.specialization_struct(first) } else { None };
        let kernels =
            cpu.map(|(artifact, resources)| self.cpu_functions(artifact, resources, constants.zip(Some(first))));
        if first.entry_points.is_empty() {
            return;
        }
        let entries = first.entry_points.iter().zip(vertex_buffers);
        let mut entries: Vec<_> =
            entries.map(|(entry, buffers)| Entry::new(&artifacts[0], entry, buffers, constants)).collect();
        for (artifact, resources) in artifacts.iter().zip(&resources) {
            let module = &artifact.reflection.module;
            entries.iter_mut().for_each(|entry| entry.note_name_in(artifact.target, module));
            resources.groups.iter().for_each(|group| self.slots(artifact.target, group));
            let compiled =
                Compiled { artifact, module, resources, constants, code: self.own_key(artifact.target.constant()) };
            match artifact.target {
                Target::Wgsl if self.config.wgpu.is_some() => self.wgpu_glue(&compiled, &mut entries),
                Target::SpirV if self.config.ash => self.ash_glue(&compiled, &mut entries),
                _ => {}
            }
            self.finish_pointees(module);
        }
        if let Some(kernels) = kernels {
            entries
                .iter_mut()
                .filter(|entry| entry.entry.stage == Stage::Compute)
                .for_each(|entry| kernels.add_to(entry));
        }
        if self.config.hot_reload {
            self.watch_functions();
        }
        for (index, entry) in entries.into_iter().enumerate() {
            self.finish_entry(entry, index, &artifacts);
        }
        for artifact in artifacts.iter().filter(|it| !it.target.is_per_entry() && it.target != Target::Cpu) {
            let (ty, literal) = match artifact.texts.first() {
                Some(text) => ("str", string_literal(text)),
                None => ("[u32]", words_literal(&artifact.words)),
            };
            let head = "/// The code, with each entry point under its own name.\npub const";
            self.define_code(artifact.target.constant(), head, ty, &literal);
        }
    }

    pub(super) fn define_code(&mut self, name: &str, head: &str, ty: &str, literal: &str) -> Key {
        let key = self.define_own(name, |_, key| format!("{head} {key}: &{ty} = {};", Placeholder::Literal));
        self.items[self.defined[&key]].literal = literal.into();
        key
    }
}
