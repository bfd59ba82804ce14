//! The module of each entry point: its name, its workgroup, its vertex inputs, and what the glue adds.

use slang_compiler::internal::ir::{ConstKind, EntryPoint, GroupSide, Module};
use slang_compiler::internal::{Reflection, renamed_entry_point};

use super::{Generator, put};
use crate::config::Target;
use crate::emit::types::specialization::specialization_fields;
use crate::emit::types::vertices::{Attribute, VertexBuffer};
use crate::items::{Key, Owner, Placeholder};
use crate::model::Artifact;
use crate::names::{doc, snake_case, string_literal};

/// An entry point's module, while it is being written.
pub struct Entry<'a> {
    pub entry: &'a EntryPoint,
    pub vertex_buffers: Vec<VertexBuffer>,
    /// Set if it has `groups_for`, to the struct of constants if that function needs it.
    pub groups_need: Option<Option<Key>>,
    /// The targets whose languages reserve its name.
    pub renamed_in: Vec<Target>,
    pub text: String,
}

impl<'a> Entry<'a> {
    pub fn new(
        artifact: &Artifact,
        entry: &'a EntryPoint,
        vertex_buffers: Vec<VertexBuffer>,
        constants: Option<Key>,
    ) -> Self {
        let text =
            format!("/// The entry point's name in the code.\npub const NAME: &str = {:?};\n", entry.name.as_str());
        let mut this = Self { entry, vertex_buffers, groups_need: None, renamed_in: Vec::new(), text };
        this.add_workgroup(&artifact.reflection, constants);
        if !this.vertex_buffers.is_empty() {
            this.add_vertex_inputs();
        }
        this
    }

    fn add_workgroup(&mut self, reflection: &Reflection, constants: Option<Key>) {
        let Some(size) = reflection.workgroup_size(self.entry) else { return };
        put!(self.text, "\n/// The threads in a workgroup, with any specialization constants at their defaults.");
        put!(self.text, "pub const WORKGROUP_SIZE: [u32; 3] = {size:?};");
        let Some(terms) = workgroup_terms(&reflection.module, self.entry) else { return };
        let sides = reflection.module.functions[self.entry.function].annotations.workgroup_size();
        let constants = constants.filter(|_| sides.iter().any(|side| matches!(side, GroupSide::Specialized(_))));
        let (parameter, [x, y, z]) = (constants.map_or(String::new(), |key| format!(", constants: &{key}")), terms);
        self.text += &format!(
            "
/// The workgroups that it takes to run at least `threads`.
pub const fn groups_for(threads: [u32; 3]{parameter}) -> [u32; 3] {{
    [threads[0].div_ceil({x}), threads[1].div_ceil({y}), threads[2].div_ceil({z})]
}}
"
        );
        self.groups_need = Some(constants);
    }

    fn add_vertex_inputs(&mut self) {
        let strides: Vec<_> = self.vertex_buffers.iter().map(|buffer| buffer.mirror.size).collect();
        put!(self.text, "\n/// The stride of each vertex buffer.");
        put!(self.text, "pub const VERTEX_STRIDES: [u32; {}] = {strides:?};", strides.len());
        put!(self.text, "\n/// The vertex attributes.\npub const VERTEX_INPUTS: &[support::VertexInput] = &[");
        for (index, buffer) in self.vertex_buffers.iter().enumerate() {
            for Attribute { name, location, offset, format } in &buffer.attributes {
                let (name, format) = (name.as_str(), format.name());
                let place = format!("location: {location}, buffer: {index}, offset: {offset}");
                put!(self.text, "    support::VertexInput {{ name: {name:?}, {place}, format: {format:?} }},");
            }
        }
        put!(self.text, "];");
    }

    /// Where a language reserves the entry point's name, says what it is called there.
    pub fn note_name_in(&mut self, target: Target, module: &Module) {
        if let Some(name) =
            renamed_entry_point(module.target, self.entry.name.as_str()).filter(|_| target != Target::GlslEs)
        {
            self.renamed_in.push(target);
            let code = target.constant();
            put!(
                self.text,
                "\n/// Its name in {code}, which reserves [`NAME`].\npub const {code}_NAME: &str = {name:?};"
            );
        }
    }

    /// Repeats what the whole shader needs of a device, since its entry points come in one module.
    pub fn add_requirement(&mut self, name: &str, ty: &str, value: Key) {
        put!(self.text, "\n/// What the device needs, which is the same for every entry point of the shader.");
        put!(self.text, "pub const {name}: {ty} = {value};");
    }
}

impl Generator<'_> {
    pub(super) fn finish_entry(&mut self, mut entry: Entry, index: usize, artifacts: &[Artifact]) {
        let name = snake_case(entry.entry.name.as_str());
        for artifact in artifacts.iter().filter(|artifact| artifact.target.is_per_entry()) {
            let constant = artifact.target.constant();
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
        let body = entry.text.trim_end().replace('\n', "\n    ").replace("\n    \n", "\n\n");
        let imports = if self.config.ash { "{support, vk}" } else { "support" };
        let inner = Placeholder::InnerModule;
        let key = self.own_key(&format!("entry {index}"));
        self.define(key, Owner::Shader, name, |_, key| {
            format!("{about}pub mod {key} {{{inner}\n    use super::{imports};\n\n    {body}\n}}")
        });
    }
}

/// An expression for each side of the workgroup. `None` if one is computed from specialization constants.
fn workgroup_terms(module: &Module, entry: &EntryPoint) -> Option<[String; 3]> {
    let sides = module.functions[entry.function].annotations.workgroup_size();
    let term = |axis: usize| match sides[axis] {
        GroupSide::Fixed(size) => Some(size.to_string()),
        GroupSide::Specialized(size) => match module.constants[size].kind {
            ConstKind::Spec(id) => Some(format!("constants.{} as u32", specialization_fields(module)[id.index()].1)),
            _ => None,
        },
    };
    Some([term(0)?, term(1)?, term(2)?])
}
