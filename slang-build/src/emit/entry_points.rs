//! The module of each entry point: its name, its workgroup and its code. The glue adds to it later.

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{self, Reflection, WorkgroupSide};

use super::{Generator, put};
use crate::config::Target;
use crate::emit::types::specialization::specialization_fields;
use crate::items::{Key, Owner};
use crate::model::{Artifact, EntryPoint, VertexBuffer};
use crate::names::{doc, snake_case, string_literal};

/// An entry point's module, while it is being written.
pub struct Entry<'a> {
    pub reflected: &'a reflect::EntryPoint,
    pub index: usize,
    pub vertex_buffer_count: usize,
    groups_need_constants: Option<bool>,
    pub text: String,
}

impl<'a> Entry<'a> {
    pub fn new(reflection: &'a Reflection, index: usize, constants: Option<Key>) -> Self {
        let reflected = &reflection.entry_points[index];
        let text = format!("/// The entry point's name in the code.\npub const NAME: &str = {:?};\n", reflected.name);
        let mut this = Self { reflected, index, vertex_buffer_count: 0, groups_need_constants: None, text };
        this.add_workgroup(reflection, constants);
        this
    }

    fn add_workgroup(&mut self, reflection: &Reflection, constants: Option<Key>) {
        let Some(sides) = self.reflected.workgroup_sides else { return };
        put!(self.text, "\n/// The threads in a workgroup, with any specialization constants at their defaults.");
        put!(self.text, "pub const WORKGROUP_SIZE: [u32; 3] = {:?};", self.reflected.counts.workgroup_size);
        let [Some(x), Some(y), Some(z)] = sides.map_each(|side| side_expression(reflection, side)) else { return };
        let constants = constants.filter(|_| sides.iter().any(|side| matches!(side, WorkgroupSide::Constant(_))));
        let parameter = constants.map_or(String::new(), |key| format!(", constants: &{key}"));
        self.text += &format!(
            "
/// The workgroups that it takes to run at least `threads`.
pub const fn groups_for(threads: [u32; 3]{parameter}) -> [u32; 3] {{
    [threads[0].div_ceil({x}), threads[1].div_ceil({y}), threads[2].div_ceil({z})]
}}
"
        );
        self.groups_need_constants = Some(constants.is_some());
    }

    /// Where a language reserves the entry point's name, says what it is called there.
    fn add_name_in(&mut self, artifact: &Artifact) {
        let same = artifact.reflection.entry_point(&self.reflected.name).filter(|_| artifact.target != Target::GlslEs);
        if let Some(name) = same.map(|it| &it.name_in_code).filter(|&name| *name != self.reflected.name) {
            let code = artifact.target.constant();
            put!(self.text, "\n/// Its name in {code}, which reserves [`NAME`].");
            put!(self.text, "pub const {code}_NAME: &str = {name:?};");
        }
    }
}

/// `None` if it is computed from specialization constants.
fn side_expression(reflection: &Reflection, side: WorkgroupSide) -> Option<String> {
    match side {
        WorkgroupSide::Fixed(threads) => Some(threads.to_string()),
        WorkgroupSide::Constant(id) => {
            let (_, field) = specialization_fields(reflection).into_iter().find(|(constant, _)| constant.id == id)?;
            Some(format!("constants.{field} as u32"))
        }
        WorkgroupSide::Computed => None,
    }
}

/// What HLSL calls each location of a vertex.
fn semantics(entry: &reflect::EntryPoint) -> Vec<(u32, (String, u32))> {
    let mut semantics = Vec::new();
    for input in entry.inputs.iter().filter(|_| entry.stage == Stage::Vertex) {
        let (Some(first), Some((name, index))) = (input.location, input.semantic_in_hlsl()) else { continue };
        semantics.push_all((0..input.location_count).map(|step| (first + step, (name.clone(), index + step))));
    }
    semantics
}

impl Generator<'_> {
    pub(super) fn finish_entry(
        &mut self,
        mut entry: Entry,
        vertex_buffers: Vec<VertexBuffer>,
        artifacts: &[Artifact],
    ) -> EntryPoint {
        let (reflected, index) = (entry.reflected, entry.index);
        let name = snake_case(&reflected.name);
        artifacts.iter().for_each(|artifact| entry.add_name_in(artifact));
        for artifact in artifacts.iter().filter(|artifact| artifact.target.is_per_entry()) {
            let constant = artifact.target.constant();
            let hidden = format!("{}_{index}_{constant}", name.to_uppercase());
            let code = self.define_code(&hidden, "const", "str", string_literal(&artifact.texts[index]));
            put!(entry.text, "\n/// The code of this entry point alone.\npub const {constant}: &str = {code};");
        }
        let usual = || format!("The {} entry point `{}`.", reflected.stage.name(), reflected.name);
        let about = doc("", &reflected.doc.clone().unwrap_or_else(usual));
        let module = self.define(self.task.key(&format!("entry {index}")), Owner::Shader, name, |_, _| about);
        self.item(module).body = Some(entry.text);
        EntryPoint {
            name: reflected.name.clone(),
            stage: reflected.stage,
            module,
            vertex_buffers,
            groups_need_constants: entry.groups_need_constants,
            semantics: semantics(reflected),
        }
    }
}
