//! What the glue for every API has in common: which items there are, and what each is told.

use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_compiler::{Stage, Target};

use super::{DeviceNeeds, Foreign, Unit};
use crate::emit::variants::Choice;
use crate::items::{Item, Key, Owner};
use crate::model::layouts::{Layout, Layouts, Placed, Shader, ShaderLayouts};
use crate::model::pipelines::{Kind, Pipeline};
use crate::model::{Count, EntryPoint, Group, GroupKind, Member, Pushed, StageUse};
use crate::names::{Scope, pascal_case, snake_case};

/// The glue for one API.
pub trait Api {
    /// Whose code it runs.
    fn target(&self) -> Target;

    /// The types through which a layout is filled and bound. Their `support_impls` are for another crate's alone.
    fn layout_items(&self, layout: &Layout) -> Vec<Item>;

    /// Adds the items that treat the whole file as one, with one layout for all its entry points.
    fn add_file(&self, glue: &mut Glue);

    /// What goes in an entry point's module whatever pipeline it is in.
    fn entry_point(&self, glue: &Glue, entry: usize) -> String;

    /// What goes in the module of a pipeline, and how the enum of variants gives the pipeline. Adds to the unit's needs.
    fn pipeline(&self, glue: &mut Glue, pipeline: usize) -> (String, Choice);

    /// The constants that say what the whole build needs.
    fn device_constants(&self, needs: &DeviceNeeds) -> String;
}

/// One shader, while its glue for one API is written.
pub struct Glue<'a, 'task> {
    pub shader: Shader<'a>,
    pub layouts: &'a Layouts,
    pub placed: &'a ShaderLayouts,
    pub unit: &'a mut Unit<'task>,
    /// Other code may take the place of the shader's while the program runs.
    pub is_reloaded: bool,
    /// The path of each definition that a pipeline may have too, by the hash of its text.
    pub definitions: Map<Key, String>,
}

/// A group as a pipeline, or a whole file, binds it.
pub struct PipelineGroup<'a> {
    /// In snake case, and unique in the pipeline.
    pub name: String,
    /// How the pipeline's module starts the names of its types.
    pub alias: String,
    pub group: &'a Group,
    pub layout: &'a Layout,
}

impl PipelineGroup<'_> {
    /// Whether the groups are what most shaders have, for which `support` has a struct: the loose parameters alone.
    pub fn are_globals_alone(groups: &[Self]) -> bool {
        let [only] = groups else { return false };
        only.group.kind == GroupKind::Loose && only.name == "globals" && only.group.set + only.dynamic_offsets() == 0
    }

    pub fn dynamic_offsets(&self) -> u32 {
        let dynamic = self.layout.members.iter().filter(|member| member.descriptor.is_dynamic());
        dynamic.map(|member| member.count.descriptors()).sum()
    }
}

impl Unit<'_> {
    /// A pipeline that the build has named keeps its glue in one module, which the shader's own names may hide.
    fn pipeline_module(&mut self) -> Key {
        let key = self.task.key("stages");
        if self.item(key).is_none() {
            self.define("stages", &|key| format!("pub use self::{key}::*;\n\n/// All the stages together.\n"));
            if let Some(item) = self.item(key) {
                item.body = Some(String::new());
            }
        }
        key
    }
}

impl<'a> Glue<'a, '_> {
    /// `defined` has the layouts that some unit holds already.
    pub fn write(&mut self, api: &dyn Api, foreign: &Foreign, defined: &mut Set<Key>) {
        let (layouts, placed, home) = (self.layouts, self.placed, Owner::file(self.shader.home));
        let group = |it: &Placed| &self.shader.interface.groups[it.group];
        let has_file_layout = self.has_file_layout();
        let mut wanted =
            placed.whole.iter().filtered(|it| has_file_layout || group(it).kind == GroupKind::ExportedBlock);
        placed.pipelines.iter().for_each(|groups| wanted.push_all(groups));
        // What another module holds must not depend on which pipelines this shader has.
        let offered = wanted.len();
        wanted.extend(placed.whole.iter().filtered(|it| group(it).owner != home));
        let mut seen = Set::default();
        for (at, &&Placed { layout: index, .. }) in wanted.iter().enumerate() {
            let layout = &layouts.all[index];
            if !seen.insert(layout.key) {
                continue;
            }
            let is_first = defined.insert(layout.key);
            for mut item in api.layout_items(layout) {
                if !(layouts.is_foreign(index) && foreign.stand_in(&mut item)) {
                    item.support_impls.clear();
                }
                // Which unit brings an item to another module must not bear on the order of any unit's imports.
                if is_first && layout.owner == home {
                    self.unit.items.push(item);
                    continue;
                }
                self.unit.offers.push_all((at < offered).then_some(item.key));
                self.unit.unoffered.push_all(is_first.then_some(item));
            }
        }
        if has_file_layout {
            api.add_file(self);
        }
        for (index, entry) in self.shader.linkage.entry_points.iter().enumerate() {
            let text = api.entry_point(self, index);
            self.unit.extend_module(entry.module, &text);
        }
        for index in 0..placed.pipelines.len() {
            let (text, choice) = api.pipeline(self, index);
            let module =
                if self.shader.pipeline_name.is_some() { self.unit.pipeline_module() } else { self.module_of(index) };
            self.unit.extend_module(module, &text);
            self.unit.pipelines.push(choice);
        }
    }

    /// Defines an item of the whole file, which its pipelines then take through [`Self::once`].
    pub fn define_for_all(&mut self, name: &str, write: &dyn Fn(&str) -> String) {
        let key = self.unit.define(name, &|key| write(&key.to_string()));
        self.definitions.insert(Key::of(&write(name)), format!("{key} as {name}"));
    }

    /// The definition of `name` in a pipeline's module. If the shader has the very same, it is a `use` of that.
    pub fn once(&mut self, pipeline: usize, name: &str, definition: &str) -> String {
        let key = Key::of(definition);
        if let Some(path) = self.definitions.get(&key) {
            return format!("\npub use {path};\n");
        }
        self.definitions.insert(key, format!("{}::{name}", self.module_of(pipeline)));
        format!("\n{definition}")
    }

    /// The type that stands for the whole file in those of `support`.
    pub fn file_marker(&mut self) -> Key {
        let key = self.unit.task.key("WholeFile");
        if self.unit.item(key).is_none() {
            self.unit.define("WholeFile", &|key| format!("#[doc(hidden)]\npub enum {key} {{}}"));
        }
        key
    }

    /// Whether one layout can hold the parameters of all the file's entry points.
    pub fn has_file_layout(&self) -> bool {
        let is_file = self.shader.pipeline_name.is_none() && !self.shader.linkage.entry_points.is_empty();
        is_file && self.placed.whole.iter().all(|placed| self.layouts.all[placed.layout].is_possible)
    }

    pub fn module_of(&self, pipeline: usize) -> Key {
        match self.shader.pipeline_name {
            Some(_) => self.unit.task.key("stages"),
            None => self.shader.linkage.entry_points[pipeline].module,
        }
    }

    /// The name of the method by which the enum of variants gives a pipeline.
    pub fn method_name(&self, pipeline: usize) -> String {
        if self.shader.pipeline_name.is_some() {
            "pipeline".into()
        } else {
            snake_case(self.shader.name_of_pipeline(pipeline))
        }
    }

    /// What to call a pipeline in a debugger.
    pub fn label(&self, pipeline: Option<usize>) -> String {
        let task = self.unit.task;
        let stem = task.home.file_stem().unwrap_or_default().to_string_lossy();
        let entry = pipeline.filter(|_| task.pipeline.is_none()).map(|index| self.shader.name_of_pipeline(index));
        let parts = [Some(&*stem), task.variant.as_ref().map(|variant| &*variant.name), entry];
        parts.into_iter().flatten().into_vec().join("::")
    }

    pub fn code(&self) -> Key {
        self.unit.task.key(self.shader.interface.target.constant())
    }

    pub fn pipeline(&self, index: usize) -> &'a Pipeline {
        &self.shader.interface.pipelines[index]
    }

    /// The entry points of a pipeline, or with `None` of the file.
    pub fn stages(&self, pipeline: Option<usize>) -> Vec<(&'a EntryPoint, &'a StageUse)> {
        let Shader { linkage, interface, .. } = self.shader;
        let all = || (0..linkage.entry_points.len()).into_vec();
        let places: Vec<usize> = pipeline.map_or_else(all, |index| self.pipeline(index).stages.clone());
        places.into_iter().mapped(|place| (&linkage.entry_points[place], &interface.stages[place]))
    }

    pub fn stage_of(&self, pipeline: usize, stage: Stage) -> Option<&'a EntryPoint> {
        self.stages(Some(pipeline)).into_iter().map(|(entry, _)| entry).find(|entry| entry.stage == stage)
    }

    /// The groups that a pipeline binds, or with `None` those of the whole file.
    pub fn groups(&self, pipeline: Option<usize>) -> Vec<PipelineGroup<'a>> {
        let mut names = Scope::default();
        let mut aliases = Scope::default();
        let mut is_first_loose = true;
        let describe = |placed: &Placed| {
            let group = &self.shader.interface.groups[placed.group];
            let name = if pipeline.is_some() { names.claim(&group.own_name) } else { group.name.clone() };
            let is_plain = group.kind == GroupKind::Loose && std::mem::take(&mut is_first_loose);
            let alias = if is_plain { String::new() } else { aliases.claim(&pascal_case(&name)) };
            PipelineGroup { name, alias, group, layout: &self.layouts.all[placed.layout] }
        };
        pipeline.map_or(&self.placed.whole, |index| &self.placed.pipelines[index]).iter().mapped(describe)
    }

    /// For each set up to the last that is bound, its layout.
    pub fn sets(&self, pipeline: Option<usize>) -> Vec<Option<&'a Layout>> {
        let groups = self.groups(pipeline);
        let count = groups.iter().map(|it| it.group.set + 1).max().unwrap_or(0);
        (0..count).mapped(|set| groups.iter().find(|it| it.group.set == set).map(|it| it.layout))
    }

    /// Every member of the layouts that are bound.
    pub fn members(&self, pipeline: Option<usize>) -> Vec<&'a Member> {
        self.groups(pipeline).into_iter().flat_mapped(|group| &group.layout.members)
    }

    /// The push constants that a pipeline reads, or with `None` all.
    pub fn pushed(&self, pipeline: Option<usize>) -> Vec<&'a Pushed> {
        let is_read = |pushed: &Pushed, index| self.pipeline(index).stages.iter().any(|it| pushed.readers.contains(it));
        self.shader.interface.pushed.iter().filtered(|pushed| pipeline.is_none_or(|index| is_read(pushed, index)))
    }

    /// The type in `support::kind`, and its value.
    pub fn kind(&self, pipeline: usize) -> (String, &'static str) {
        match self.pipeline(pipeline).kind {
            Kind::Compute => ("support::kind::Compute".into(), "support::kind::Compute"),
            Kind::Draw(targets) => (format!("support::kind::Draw<{targets}>"), "support::kind::Draw"),
            Kind::Open => ("support::kind::Open".into(), "support::kind::Open"),
        }
    }

    /// The type of the specialization constants, and their default.
    pub fn constants(&self) -> (String, String) {
        self.shader
            .linkage
            .constants
            .map_or(("()".into(), "()".into()), |key| (key.to_string(), format!("{key}::DEFAULT")))
    }

    /// The comment of a pipeline's constant.
    pub fn about_pipeline(&self, pipeline: usize) -> String {
        let names = self.stages(Some(pipeline)).iter().mapped(|(entry, _)| format!("`{}`", entry.name));
        format!("/// The pipeline of {}, which binds only what that uses.", names.join(" and "))
    }
}

/// The type of a field that holds this many `element`s.
pub fn several(count: Count, element: &str) -> String {
    match count {
        Count::One => element.into(),
        Count::Exactly(count) => format!("&'a [{element}; {count}]"),
        Count::Unbounded(_) => format!("&'a [{element}]"),
    }
}

/// Lines, each with its newline, one level deeper.
pub fn indented(text: &str) -> String {
    text.lines().mapped(|line| if line.is_empty() { "\n".into() } else { format!("    {line}\n") }).concat()
}
