//! The items of one shader, in order: its types, where its parameters are bound, its entry points and its code.

use slang_compiler::internal::ir::{AttributeValue, ConstKind, EntryPoint, Module, Stage};

use super::constants::specialization_fields;
use super::resources::{self, Resources};
use super::vertices::{self, VertexBuffer};
use super::{Artifact, Generator, put};
use crate::config::Target;
use crate::items::{Home, Key};
use crate::names::{doc, snake_case, string_literal};
use slang_compiler::internal::renamed_entry_point;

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

/// An entry point's module, while it is being written.
pub struct Entry<'a> {
    pub entry: &'a EntryPoint,
    pub vertex_buffers: Vec<VertexBuffer>,
    /// Set if it has `groups_for`, to the struct of constants if that function needs it.
    pub groups_need: Option<Option<Key>>,
    pub text: String,
}

fn code_name(target: Target) -> &'static str {
    match target {
        Target::SpirV => "SPIRV",
        Target::Wgsl => "WGSL",
        Target::Msl => "MSL",
        Target::Hlsl => "HLSL",
        Target::Glsl => "GLSL",
        Target::GlslEs => "GLSL_ES",
        Target::Cpu => "CPP",
    }
}

fn is_per_entry(target: Target) -> bool {
    matches!(target, Target::Hlsl | Target::Glsl | Target::GlslEs)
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
        let inputs = vertices::inputs(&mut artifacts[0].reflection);
        let first = &artifacts[0].reflection.module;
        // The user's types come first, so that they keep their names if any clashes with ours.
        self.named_constants(first);
        let vertex_buffers: Vec<_> = inputs.iter().map(|inputs| self.vertex_buffers(first, inputs)).collect();
        for (artifact, resources) in artifacts.iter().zip(&resources) {
            self.data_types(&artifact.reflection.module, resources);
        }
        let cpu = artifacts
            .iter()
            .zip(&resources)
            .find(|(artifact, _)| artifact.target == Target::Cpu && !artifact.texts.is_empty());
        let kernels = cpu.map(|(artifact, resources)| self.cpu_functions(artifact, resources));
        if first.entry_points.is_empty() {
            self.define_own("ENTRY_POINTS", |_, key| {
                format!("/// None, as this file is a library.\npub const {key}: [&str; 0] = [];")
            });
            return;
        }
        let constants = self.specialization_struct(first);
        let entries = first.entry_points.iter().zip(vertex_buffers);
        let mut entries: Vec<_> =
            entries.map(|(entry, buffers)| Self::start_entry(&artifacts[0], entry, buffers, constants)).collect();
        for (artifact, resources) in artifacts.iter().zip(&resources) {
            let module = &artifact.reflection.module;
            for entry in &mut entries {
                if let Some(name) = renamed_entry_point(module.target, entry.entry.name.as_str()) {
                    let code = code_name(artifact.target);
                    put!(
                        entry.text,
                        "\n/// Its name in {code}, which reserves [`NAME`].\npub const {code}_NAME: &str = {name:?};"
                    );
                }
            }
            resources.groups.iter().for_each(|group| self.slots(artifact.target, group));
            let compiled =
                Compiled { artifact, module, resources, constants, code: self.own_key(code_name(artifact.target)) };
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
            self.watch_function(&artifacts);
        }
        for (index, entry) in entries.into_iter().enumerate() {
            self.finish_entry(entry, index, &artifacts);
        }
        for artifact in
            artifacts.iter().filter(|artifact| !is_per_entry(artifact.target) && artifact.target != Target::Cpu)
        {
            let (ty, literal) = artifact
                .texts
                .first()
                .map_or_else(|| ("[u32]", words_literal(&artifact.words)), |text| ("str", string_literal(text)));
            self.define_code(
                code_name(artifact.target),
                "/// The code, with each entry point under its own name.\npub const",
                ty,
                &literal,
            );
        }
    }

    fn define_code(&mut self, name: &str, head: &str, ty: &str, literal: &str) -> Key {
        let key = self.define_own(name, |_, key| format!("{head} {key}: &{ty} = {literal};\n"));
        self.items[self.defined[&key]].is_verbatim = true;
        key
    }

    fn start_entry<'a>(
        artifact: &Artifact,
        entry: &'a EntryPoint,
        vertex_buffers: Vec<VertexBuffer>,
        constants: Option<Key>,
    ) -> Entry<'a> {
        let module = &artifact.reflection.module;
        let mut text =
            format!("/// The entry point's name in the code.\npub const NAME: &str = {:?};\n", entry.name.as_str());
        let mut groups_need = None;
        if let Some((size, terms)) = artifact.reflection.workgroup_size(entry).zip(workgroup_terms(module, entry)) {
            put!(
                text,
                "\n/// The threads in a workgroup, with any specialization constants at their defaults.\npub const WORKGROUP_SIZE: [u32; 3] = {size:?};"
            );
            let constants = constants.filter(|_| terms.iter().any(|term| term.starts_with("constants")));
            let parameter = constants.map_or(String::new(), |key| format!(", constants: &{key}"));
            put!(
                text,
                "\n/// The workgroups that it takes to run at least `threads`.\npub const fn groups_for(threads: [u32; 3]{parameter}) -> [u32; 3] {{"
            );
            put!(
                text,
                "    [threads[0].div_ceil({}), threads[1].div_ceil({}), threads[2].div_ceil({})]\n}}",
                terms[0],
                terms[1],
                terms[2]
            );
            groups_need = Some(constants);
        }
        if !vertex_buffers.is_empty() {
            let strides: Vec<_> = vertex_buffers.iter().map(|buffer| buffer.mirror.size).collect();
            put!(
                text,
                "\n/// The stride of each vertex buffer.\npub const VERTEX_STRIDES: [u32; {}] = {strides:?};",
                strides.len()
            );
            put!(text, "\n/// The vertex attributes.\npub const VERTEX_INPUTS: &[support::VertexInput] = &[");
            for (index, buffer) in vertex_buffers.iter().enumerate() {
                for attribute in &buffer.attributes {
                    let (name, location, offset, format) =
                        (attribute.name.as_str(), attribute.location, attribute.offset, attribute.format.name());
                    put!(
                        text,
                        "    support::VertexInput {{ name: {name:?}, location: {location}, buffer: {index}, offset: {offset}, format: {format:?} }},"
                    );
                }
            }
            put!(text, "];");
        }
        Entry { entry, vertex_buffers, groups_need, text }
    }

    fn finish_entry(&mut self, mut entry: Entry, index: usize, artifacts: &[Artifact]) {
        let name = snake_case(entry.entry.name.as_str());
        for artifact in artifacts.iter().filter(|artifact| is_per_entry(artifact.target)) {
            let constant = code_name(artifact.target);
            let code = self.define_code(
                &format!("{}_{index}_{constant}", name.to_ascii_uppercase()),
                "const",
                "str",
                &string_literal(&artifact.texts[index]),
            );
            put!(entry.text, "\n/// The code of this entry point alone.\npub const {constant}: &str = {code};");
        }
        let annotations = &artifacts[0].reflection.module.functions[entry.entry.function].annotations;
        let about = doc(
            "",
            &annotations
                .doc
                .clone()
                .unwrap_or_else(|| format!("The {} entry point `{}`.", entry.entry.stage.name(), entry.entry.name)),
        );
        // The shader's constants may have the very names that are defined here.
        let body = entry.text.replace(crate::items::MARK_OF_KEY, &format!("super::{}", crate::items::MARK_OF_KEY));
        let body = body.trim_end().replace('\n', "\n    ").replace("\n    \n", "\n\n");
        let imports = if self.config.ash { "{support, vk}" } else { "support" };
        let key = self.own_key(&format!("entry {index}"));
        self.define(key, Home::Task, name, |_, key| {
            format!("{about}pub mod {key} {{\n    use super::{imports};\n\n    {body}\n}}")
        });
    }

    fn watch_function(&mut self, artifacts: &[Artifact]) {
        let absolute = |path: &std::path::Path| {
            format!(
                "{:?}",
                std::path::absolute(if path.as_os_str().is_empty() { ".".as_ref() } else { path }).unwrap_or_default()
            )
        };
        let (options, variant) = (&self.config.options, self.task.variant.as_ref());
        let mut text = String::from("    let mut options = slang_compiler::Options::default();\n");
        options
            .include_dirs
            .iter()
            .for_each(|folder| put!(text, "    options.include_dirs.push({}.into());", absolute(folder)));
        for (name, value) in options.defines.iter().chain(variant.iter().flat_map(|variant| &variant.defines)) {
            put!(text, "    options.defines.push(({name:?}.into(), {value:?}.into()));");
        }
        options
            .advanced
            .conformances
            .iter()
            .for_each(|it| put!(text, "    options.advanced.conformances.push({it:?}.into());"));
        if let Some(variant) = variant {
            put!(text, "    options.advanced.linked_source = {:?}.into();", variant.exports);
            variant
                .type_arguments
                .iter()
                .for_each(|it| put!(text, "    options.advanced.type_arguments.push({it:?}.into());"));
        }
        put!(text, "    options.matrix_layout = slang_compiler::MatrixLayout::{:?};", options.matrix_layout);
        put!(text, "    options.buffer_layout = slang_compiler::BufferLayout::{:?};", options.buffer_layout);
        put!(
            text,
            "    options.wgsl_dialect = slang_compiler::WgslDialect::{:?};\n    let interface = match target {{",
            options.wgsl_dialect
        );
        for artifact in
            artifacts.iter().filter(|artifact| matches!(artifact.target, Target::SpirV | Target::Wgsl | Target::Msl))
        {
            put!(
                text,
                "        slang_compiler::Target::{:?} => Some({:?}),",
                artifact.target,
                artifact.reflection.interface()
            );
        }
        put!(
            text,
            "        _ => None,\n    }};\n    slang_compiler::Watcher::resume({}, target, options, interface)",
            absolute(&self.task.path)
        );
        self.define_own("watch", |_, key| {
            format!(
                "/// Watches the shader's files, and offers new code for as long as it fits the types in this module.\n///\n\
                 /// # Errors\n///\n/// If the files cannot be watched.\n\
                 pub fn {key}(target: slang_compiler::Target) -> Result<slang_compiler::Watcher, slang_compiler::ReloadError> {{\n{text}}}"
            )
        });
    }
}

/// An expression for each side of the workgroup. `None` if one is computed from specialization constants.
fn workgroup_terms(module: &Module, entry: &EntryPoint) -> Option<[String; 3]> {
    let args = module.functions[entry.function].annotations.find("numthreads").map_or(&[][..], |found| &found.args);
    let term = |axis: usize| match args.get(axis) {
        Some(AttributeValue::Int(size)) => Some(size.to_string()),
        Some(&AttributeValue::Specialized(size)) => match module.constants[size].kind {
            ConstKind::Spec(id) => Some(format!("constants.{} as u32", specialization_fields(module)[id.index()].1)),
            _ => None,
        },
        _ => Some("1".into()),
    };
    Some([term(0)?, term(1)?, term(2)?])
}
