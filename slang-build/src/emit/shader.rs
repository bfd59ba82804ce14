//! The items of one shader, in order: its types, where its parameters are bound, its entry points and its code.

use super::Generator;
use super::entry_points::Entry;
use crate::config::Target;
use crate::items::{Key, Placeholder};
use crate::model::{Artifact, Linkage, resources, vertex_inputs};
use crate::names::string_literal;
use slang_base::lists::*;

/// A constant expression for a slice of the words. Byte by byte, since formatting is slow when unoptimised.
fn words_literal(words: &[u32]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = Vec::with_capacity(words.len() * 12);
    for line in words.chunks(10) {
        text.extend_from_slice(b"\\\n        ");
        for &word in line {
            let (mut written, mut end, mut shift) = ([b'\\'; 16], 0, 0);
            while shift < 32 {
                let byte = (word >> shift & 255) as usize;
                if byte == 0 {
                    written[end + 1] = b'0';
                    end += 2;
                } else {
                    (written[end + 1], written[end + 2], written[end + 3]) =
                        (b'x', DIGITS[byte >> 4], DIGITS[byte & 15]);
                    end += 4;
                }
                shift += 8;
            }
            text.extend_from_slice(written.split_at(end).0);
        }
    }
    format!("&support::words::<{}>(b\"{}\")", words.len(), String::from_utf8_lossy(&text))
}

impl Generator<'_> {
    pub(super) fn shader(&mut self, mut artifacts: Vec<Artifact>) -> Linkage {
        let Some((first, others)) = artifacts.split_first_mut() else { return Linkage::default() };
        others.iter_mut().for_each(|other| other.take_defaults_from(&first.reflection));
        let inputs = vertex_inputs::inputs(&mut first.reflection);
        artifacts.iter_mut().for_each(|artifact| resources::name_loose_data(&mut artifact.reflection));
        let resources = artifacts.iter().mapped(|artifact| resources::find(&artifact.reflection));
        let compiled = || artifacts.iter().zip(&resources);
        let first = &artifacts[0].reflection;

        // The user's types come first, so that they keep their names if any clashes with ours.
        self.named_constants(first);
        let vertex_buffers = inputs.iter().mapped(|inputs| self.vertex_buffers(first, inputs));
        self.finish_pointees(first);
        compiled().for_each(|(artifact, resources)| self.data_types(&artifact.reflection, resources));
        let cpu = compiled().find(|(artifact, _)| artifact.target == Target::Cpu && !artifact.texts.is_empty());
        let has_entry_points = !first.entry_points.is_empty();
        let constants = if has_entry_points || cpu.is_some() { self.specialization_struct(first) } else { None };
        #[cfg(any(feature = "cpu", feature = "editor"))]
        let kernels = cpu.map(|(artifact, found)| self.cpu_functions(artifact, found, constants.zip(Some(first))));

        let mut linkage = Linkage { constants, ..Linkage::default() };
        for (artifact, resources) in compiled() {
            if has_entry_points {
                resources.groups.iter().for_each(|group| self.slots(artifact.target, group));
            }
            #[cfg(any(feature = "ash", feature = "wgpu"))]
            if self.config.has_glue(artifact.target) && (has_entry_points || self.config.rust_export.is_some()) {
                linkage.interfaces.push(self.interface(&artifact.reflection, resources, first));
            }
        }
        if !has_entry_points {
            return linkage;
        }
        if self.config.hot_reload {
            self.watch_functions();
        }
        for (index, buffers) in vertex_buffers.into_iter().enumerate() {
            let mut entry = Entry::new(first, index, constants);
            entry.vertex_buffer_count = buffers.len();
            #[cfg(any(feature = "cpu", feature = "editor"))]
            if let (Some(kernels), slang_compiler::Stage::Compute) = (&kernels, entry.reflected.stage) {
                kernels.add_to(&mut entry);
            }
            for Artifact { target, reflection, .. } in &artifacts {
                match target {
                    #[cfg(feature = "hlsl")]
                    Target::Hlsl => self.add_root_signature(reflection, &mut entry),
                    #[cfg(feature = "msl")]
                    Target::Msl if self.config.objc2_metal => {
                        self.add_metal_glue(reflection, first, constants, &mut entry)
                    }
                    _ => {}
                }
            }
            linkage.entry_points.push(self.finish_entry(entry, buffers, &artifacts));
        }
        #[cfg(feature = "wgpu")]
        if let (Some(version), Some(interface)) = (self.config.wgpu, linkage.interface(Target::Wgsl)) {
            for (entry, message) in super::wgpu::refusals(super::wgpu::Version(version), &linkage, interface) {
                self.error(first.entry_points[entry].place, message);
            }
        }
        for artifact in artifacts.iter().filter(|it| !it.target.is_per_entry() && it.target != Target::Cpu) {
            let (ty, literal) = match artifact.texts.first() {
                Some(text) => ("str", string_literal(text)),
                None => ("[u32]", words_literal(&artifact.words)),
            };
            let head = "/// The code, with each entry point under its own name.\npub const";
            let code = self.define_code(artifact.target.constant(), head, ty, literal);
            #[cfg(feature = "msl")]
            if let Some(version) = artifact.reflection.requirements.metal_version {
                self.metal_library(code, version);
            }
        }
        linkage
    }

    pub(super) fn define_code(&mut self, name: &str, head: &str, ty: &str, literal: String) -> Key {
        let key = self.define_own(name, |_, key| format!("{head} {key}: &{ty} = {};", Placeholder::Literal));
        self.item(key).literal = literal;
        key
    }
}
