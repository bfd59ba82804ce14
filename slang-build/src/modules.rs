//! The tree of a build's modules: their names, and the root file, which declares them.

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::{Map, Set, sort};

use crate::config::Config;
use crate::emit;
use crate::items::{Key, Owner};
use crate::manifest::Manifest;
use crate::names::{Scope, doc, snake_case};
use crate::output::{Output, Part};
use crate::plan::Task;
use crate::shaders::Shaders;
use crate::summary::subject;

/// Generated code uses only a part of what it defines, and follows the shader where a lint would not.
const ALLOW: &str = "\
#[allow(unused, unused_qualifications, unreachable_pub, non_camel_case_types, trivial_numeric_casts, unsafe_code)]
#[allow(missing_debug_implementations, missing_copy_implementations)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction, rustdoc::all)]
";
pub const INDENT: &str = "    ";

#[derive(Default)]
pub struct Module {
    pub name: String,
    /// From the root, with `::` after each name.
    pub path: String,
    pub parent: usize,
    pub depth: usize,
    /// Its comment.
    about: String,
    children: Map<String, usize>,
    /// The names of those.
    pub scope: Scope,
    /// `None` for a module that only holds others.
    pub subject: Option<Key>,
    /// A hash of all that the tree gives to its text.
    pub identity: Key,
    pub part: Part,
    /// Its items, if they are not in a file of their own.
    pub text: String,
}

pub struct Tree<'a> {
    config: &'a Config,
    /// The files that the build names, which are at the root whatever folder they are in.
    named: Set<&'a Path>,
    /// The first is the root.
    pub modules: Vec<Module>,
    files: Map<PathBuf, usize>,
    /// The module of each task that is linked.
    pub of_tasks: Vec<usize>,
    heap: usize,
    /// The macro's one module, which holds everything.
    only: Option<usize>,
}

impl<'a> Tree<'a> {
    pub fn new(shaders: &Shaders<'a>) -> Self {
        let (config, root) = (shaders.config, Module { scope: Scope::module(), ..Module::default() });
        let (named, files, of_tasks) = (Set::default(), Map::default(), vec![0; shaders.tasks.len()]);
        let mut tree = Self { config, named, modules: vec![root], files, of_tasks, heap: 0, only: None };
        for file in &config.files {
            tree.named.insert(file);
        }
        // Shaders choose the names of their modules first, then imported files, and last the build as a whole.
        let linked = (0..shaders.tasks.len()).filtered(|&index| shaders.summaries[index].is_linked);
        for &index in &linked {
            tree.of_tasks[index] = tree.task_module(&shaders.tasks[index], shaders.summaries[index].home);
        }
        if let (true, Some(&first)) = (config.inline, linked.first()) {
            tree.only = Some(tree.files[&*shaders.tasks[first].home]);
            return tree;
        }
        let (mut is_placed, mut has_heap) = (vec![false; shaders.tables.shares.len()], false);
        for &index in &linked {
            for &place in &shaders.summaries[index].shares {
                match &shaders.tables.shares[place].owner {
                    _ if std::mem::replace(&mut is_placed[place], true) => {}
                    Owner::File(file) => _ = tree.file_module(file, shaders.tables.shares[place].subject),
                    _ => has_heap = true,
                }
            }
        }
        if has_heap {
            tree.heap = tree.add(0, "heap", "/// The descriptor heap, which all shaders of the build share.\n".into());
            tree.modules[tree.heap].subject = subject(config, &Owner::Heap);
        }
        for module in &mut tree.modules {
            let children = module.children.keys().mapped(String::as_str).join(" ");
            module.identity = Key::of(&format!("{} {} {children}", module.subject.unwrap_or_default().0, module.path));
        }
        tree
    }

    /// The module that holds an item, unless that is its shader's own.
    pub fn holder(&self, owner: &Owner) -> Option<usize> {
        match owner {
            Owner::Shader => None,
            _ if self.only.is_some() => self.only,
            Owner::File(file) => Some(self.files[file]),
            Owner::Heap | Owner::HeapMarkers => Some(self.heap),
        }
    }

    /// How one module starts a path into another. It ends in `::`.
    pub fn path(&self, from: usize, to: usize) -> String {
        let (mut around, mut text) = (&self.modules[from], String::new());
        while !self.modules[to].path.starts_with(&around.path) {
            (around, text) = (&self.modules[around.parent], text + "super::");
        }
        (if text.is_empty() { "self::".into() } else { text }) + &self.modules[to].path[around.path.len()..]
    }

    /// The lines that every module with items starts with.
    pub fn print_prelude(&self, index: usize, indent: &str, text: &mut String) {
        if self.config.ash {
            *text += &format!("{indent}use ash::vk;\n");
        }
        if self.only != Some(index) {
            *text += &format!("{indent}use {}support;\n", self.path(index, self.only.unwrap_or(0)));
        }
    }

    fn add(&mut self, parent: usize, name: &str, about: String) -> usize {
        let (index, around) = (self.modules.len(), &mut self.modules[parent]);
        let (name, depth) = (around.scope.claim(name), around.depth + 1);
        let path = format!("{}{name}::", around.path);
        around.children.insert(name.clone(), index);
        self.modules.push(Module { name, path, parent, depth, about, scope: Scope::module(), ..Module::default() });
        index
    }

    /// A folder and a file of the same name share a module. Two files never do.
    fn file_module(&mut self, file: &Path, subject: Key) -> usize {
        if let Some(&known) = self.files.get(file) {
            return known;
        }
        let parts = self.module_path(file);
        let mut index = 0;
        for (at, part) in parts.iter().enumerate() {
            let (name, is_last) = (snake_case(part), at + 1 == parts.len());
            let children = &self.modules[index].children;
            let known = children.get(&name).or_else(|| children.get(&format!("{name}_"))).copied();
            index = match known {
                Some(known) if !(is_last && self.modules[known].subject.is_some()) => known,
                _ if is_last => self.add(index, &name, String::new()),
                _ => self.add(index, &name, doc("", &format!("The shaders in `{part}`."))),
            };
        }
        let about = doc("", &format!("From `{}`.", file.file_name().unwrap_or_default().display()));
        (self.modules[index].subject, self.modules[index].about) = (Some(subject), about);
        self.files.insert(file.into(), index);
        index
    }

    /// The folders and stem that name a file's module, before they are made into identifiers.
    fn module_path(&self, file: &Path) -> Vec<String> {
        let mut parts = Vec::new();
        if self.named.is_empty() || !self.named.contains(file) {
            for root in self.config.dirs.iter().chain(&self.config.options.include_dirs) {
                if let Ok(rest) = file.strip_prefix(root)
                    && rest.is_relative()
                    && !rest.starts_with("..")
                {
                    parts = rest.iter().into_vec();
                    parts.pop();
                    break;
                }
            }
        }
        parts.push_all(file.file_stem());
        parts.iter().mapped(|part| part.to_string_lossy().into_owned())
    }

    fn task_module(&mut self, task: &Task, subject: Key) -> usize {
        let file = self.file_module(&task.home, subject);
        if let Some(pipeline) = &task.pipeline {
            self.modules[file].about = doc("", &format!("The pipeline `{}`.", pipeline.name));
        }
        let Some(variant) = &task.variant else { return file };
        let index = self.add(file, &snake_case(&variant.name), doc("", &format!("The variant `{}`.", variant.name)));
        self.modules[index].subject = Some(subject);
        index
    }

    /// The root file. It adds the modules that depend on all shaders, and on none alone.
    pub fn print(&mut self, shaders: &Shaders, libraries: &[&Manifest], output: Option<&Output>) -> String {
        let config = self.config;
        let mut text =
            String::from(if config.inline { "" } else { "// Generated by slang-build from the crate's shaders.\n" });
        // The macro puts one file's module among the user's own items, and so adds nothing beside it.
        #[cfg(any(feature = "ash", feature = "wgpu"))]
        if !config.inline && shaders.tables.needs.len() > 0 {
            let needs = (0..shaders.tables.needs.len()).mapped(|place| &shaders.tables.needs[place]);
            let (index, mut text) =
                (self.add(0, "device", "/// What the whole build needs of a device.\n".into()), String::new());
            self.print_prelude(index, INDENT, &mut text);
            text.push('\n');
            push_indented(&mut text, INDENT, emit::device_constants(config, &needs).trim_start());
            self.modules[index].text = text;
        }
        let shared = Manifest::shared_support(config, libraries).map(|library| library.module.as_str());
        self.print_module(0, "", output, &emit::support(config, shared), &mut text);
        if !config.inline {
            let hook = |module: &Module| Some((module.path.trim_end_matches(':').into(), module.part.hook.clone()?));
            text += &emit::root_function(config, &self.modules.iter().filter_mapped(hook));
        }
        text
    }

    fn print_module(&self, index: usize, indent: &str, output: Option<&Output>, support: &str, text: &mut String) {
        let module = &self.modules[index];
        *text += &module.text;
        if let Some(output) = output {
            output.include(&module.part, indent, text);
        }
        let has_support = index == self.only.unwrap_or(0) && self.modules.len() > 1;
        if module.children.is_empty() && !has_support {
            return;
        }
        let (inner, allow) = (format!("{indent}{INDENT}"), if index == 0 { ALLOW } else { "" });
        let open = |text: &mut String, name: &str, about: &str| {
            text.push('\n');
            push_indented(text, indent, about);
            *text += &format!("{allow}{indent}pub mod {name} {{\n");
        };
        let close = format!("{indent}}}\n");
        let mut children = module.children.iter().into_vec();
        sort(&mut children);
        for (name, &child) in children {
            open(text, name, &self.modules[child].about);
            self.print_module(child, &inner, output, support, text);
            *text += &close;
        }
        if has_support {
            open(text, "support", "/// The types that all generated code shares.");
            push_indented(text, &inner, support);
            *text += &close;
        }
    }
}

/// Ends with a newline. Replacing is much quicker than a loop over lines when unoptimised.
pub fn push_indented(text: &mut String, indent: &str, lines: &str) {
    let lines = lines.trim_end();
    if indent.is_empty() {
        *text += lines;
    } else {
        let newline = format!("\n{indent}");
        for (index, paragraph) in lines.split("\n\n").enumerate() {
            *text += if index == 0 { "" } else { "\n\n" };
            *text += indent;
            *text += &paragraph.replace('\n', &newline);
        }
    }
    text.push('\n');
}
