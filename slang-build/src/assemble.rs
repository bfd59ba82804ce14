//! Puts the items of some shaders together: merges equal ones, places and names them, and prints each module's.

use slang_base::lists::*;
use slang_base::{Map, Set};

use crate::config::Config;
use crate::emit::{Fact, Linked};
use crate::items::{Item, Key, Owner, Placeholder, pieces};
use crate::modules::{INDENT, Tree, push_indented};

/// What goes in one module.
#[derive(Default)]
struct Contents {
    items: Vec<Item>,
    /// The items of other modules that it needs, and whether it offers them as its own.
    imports: Vec<(Key, bool)>,
    /// Its items and imports.
    names: Map<Key, String>,
}

pub struct Assembly<'a> {
    config: &'a Config,
    tree: &'a Tree<'a>,
    /// For each module of the tree.
    contents: Vec<Contents>,
    /// The module of each item, and its place there.
    places: Map<Key, (usize, usize)>,
}

impl<'a> Assembly<'a> {
    /// Takes the items out of `linked`. `tasks` has the place of each of its units among the build's tasks.
    pub fn new(config: &'a Config, tree: &'a Tree, tasks: &[usize], linked: &mut Linked) -> Self {
        let contents = tree.modules.iter().mapped(|_| Contents::default());
        let mut this = Self { config, tree, contents, places: Map::default() };
        for (at, unit) in linked.units.iter_mut().enumerate() {
            let user = tree.of_tasks[tasks[at]];
            for item in std::mem::take(&mut unit.items) {
                this.contents[user].imports.push((item.key, true));
                this.add(item, user);
            }
            for item in std::mem::take(&mut unit.unoffered) {
                this.add(item, user);
            }
            for &key in &unit.offers {
                this.contents[user].imports.push((key, true));
            }
        }
        for item in std::mem::take(&mut linked.items) {
            this.add(item, 0);
        }
        for index in 0..this.contents.len() {
            if !this.is_empty(index) {
                this.name_items(index);
            }
        }
        this
    }

    fn is_empty(&self, index: usize) -> bool {
        self.contents[index].items.is_empty() && self.contents[index].imports.is_empty()
    }

    /// Of the items with one key, the first stands for all.
    fn add(&mut self, item: Item, user: usize) {
        if !self.places.contains_key(&item.key) {
            let holder = self.tree.holder(&item.owner).unwrap_or(user);
            self.places.insert(item.key, (holder, self.contents[holder].items.len()));
            self.contents[holder].items.push(item);
        }
    }

    fn name_items(&mut self, index: usize) {
        let Contents { items, mut imports, mut names } = std::mem::take(&mut self.contents[index]);
        let (mut scope, mut values) = (self.tree.modules[index].scope.clone(), Set::default());
        for item in &items {
            // A hook is a function, and so may be called what a module is.
            let is_free = item.is_hook && !values.contains(&item.name);
            let claimed = scope.claim(&item.name);
            let name = if is_free { item.name.clone() } else { claimed };
            if item.body.is_none() {
                values.insert(name.clone());
            }
            names.insert(item.key, name);
            item.add_references(&mut |key| imports.push((key, false)));
        }
        imports.retain(|(key, _)| {
            let is_new = !names.contains_key(key);
            if is_new {
                let (holder, place) = self.places[key];
                names.insert(*key, scope.claim(&self.contents[holder].items[place].name));
            }
            is_new
        });
        self.contents[index] = Contents { items, imports, names };
    }

    /// The name of a module's hook.
    pub fn hook(&self, index: usize) -> Option<String> {
        let Contents { items, names, .. } = &self.contents[index];
        items.iter().find(|item| item.is_hook).map(|item| names[&item.key].clone())
    }

    /// Adds what other modules may take for granted of this one, whose subject is given.
    pub fn add_facts(&self, index: usize, subject: Key, facts: &mut Vec<Fact>) {
        let (Contents { items, names, .. }, path) = (&self.contents[index], &self.tree.modules[index].path);
        for Item { key, owner, text, .. } in items {
            if *owner != Owner::Shader {
                facts.push(Fact { subject, key: *key, hash: Key::of(&format!("{path}{} {text}", names[key])) });
            }
        }
    }

    /// The items that another crate could have too, each with its path.
    pub fn exported_items(&self) -> Vec<(Key, String)> {
        let mut exported = Vec::new();
        for (index, Contents { items, names, .. }) in self.contents.iter().enumerate() {
            for item in items {
                let is_exported = match &item.owner {
                    Owner::File(file) => self.config.in_library(file).is_some(),
                    Owner::HeapMarkers => true,
                    Owner::Shader | Owner::Heap => false,
                };
                if is_exported {
                    exported.push((item.key, format!("{}{}", self.tree.modules[index].path, names[&item.key])));
                }
            }
        }
        exported
    }

    /// A module's imports and items.
    pub fn print(&self, index: usize, indent: &str) -> String {
        let (contents, mut text) = (&self.contents[index], String::new());
        if !self.is_empty(index) {
            self.tree.print_prelude(index, indent, &mut text);
        }
        for (key, is_public) in &contents.imports {
            let holder = self.places[key].0;
            let (theirs, ours) = (&self.contents[holder].names[key], &contents.names[key]);
            let renamed = if theirs == ours { String::new() } else { format!(" as {ours}") };
            let visibility = if *is_public { "pub " } else { "" };
            text += &format!("{indent}{visibility}use {}{theirs}{renamed};\n", self.tree.path(index, holder));
        }
        for item in &contents.items {
            text.push('\n');
            self.print_item(item, index, indent, &mut text);
        }
        text
    }

    fn print_item(&self, item: &Item, module: usize, indent: &str, text: &mut String) {
        let mut print = |part: &str, indent: &str, to_names: &str| {
            let mut indented = String::new();
            push_indented(&mut indented, indent, part);
            self.resolve(&indented, item, module, to_names, text);
        };
        let Some(body) = &item.body else {
            let has_impls = !item.support_impls.is_empty();
            let joined = has_impls.then(|| format!("{}\n\n{}", item.text.trim_end(), item.support_impls));
            return print(joined.as_ref().unwrap_or(&item.text), indent, "");
        };
        let imports = if self.config.ash { "{support, vk}" } else { "support" };
        print(&format!("{}pub mod {} {{", item.text, item.key), indent, "");
        // Within the module its own names may hide the shader's.
        print(&format!("use super::{imports};\n\n{}", body.trim_start()), &format!("{indent}{INDENT}"), "super::");
        print("}", indent, "");
    }

    /// Copies a part of an item's text to `output`, and fills in its placeholders.
    fn resolve(&self, text: &str, item: &Item, module: usize, to_names: &str, output: &mut String) {
        for (plain, placeholder) in pieces(text) {
            *output += plain;
            match placeholder {
                Some(Placeholder::Name(key)) => {
                    *output += to_names;
                    *output += &self.contents[module].names[&key];
                }
                Some(Placeholder::Path(key)) => {
                    let holder = self.places[&key].0;
                    *output += &(self.tree.path(module, holder) + &self.contents[holder].names[&key]);
                }
                Some(Placeholder::Literal) => *output += &item.literal,
                None => {}
            }
        }
    }
}
