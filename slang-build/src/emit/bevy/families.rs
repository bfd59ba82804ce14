//! The second step: gives each file its struct, which chooses among its variants, and its plugin.

use slang_base::Map;
use slang_base::lists::*;

use super::block::PROGRAM;
use super::types::{FieldLines, REFLECT};
use crate::emit::{Unit, put};
use crate::items::{Item, Key, Owner, Placeholder};
use crate::model::{BevyBlock, Linkage};
use crate::names::{Scope, doc, pascal_case};

/// Adds to the units, and gives the items of whole files.
pub fn link(units: &mut [Unit], linkages: &[Linkage]) -> Vec<Item> {
    let mut families: Map<_, Vec<(usize, &BevyBlock)>> = Map::default();
    for (index, (unit, linkage)) in units.iter().zip(linkages).enumerate() {
        if let Some(block) = &linkage.bevy {
            families.entry(unit.task.home.clone()).or_default().push((index, block));
        }
    }
    let mut items = Vec::new();
    for (home, family) in families.iter() {
        let (owner, (first, block)) = (Owner::file(home), family[0]);
        let mut structs = Vec::new();
        if units[first].task.variant.is_none() {
            items.push(struct_item(block, block.key, owner.clone(), &[&units[first]], None));
            structs.push(block.key);
        } else if family.iter().all(|(_, other)| other.key == block.key) && family.len() > 1 {
            let variants = family.iter().mapped(|&(index, _)| &units[index]);
            let choice = variant_enum(&variants, owner.clone());
            items.push(struct_item(block, block.key, owner.clone(), &variants, Some(choice.key)));
            items.push(choice);
            structs.push(block.key);
        } else {
            for &(index, block) in family {
                let key = units[index].task.key("block");
                let item = struct_item(block, key, Owner::Shader, &[&units[index]], None);
                units[index].items.push(item);
                structs.push(key);
            }
        }
        let key = Key::of(&format!("plugin of {}", home.display()));
        let add = |&key: &Key| {
            format!("    <{} as ::slang_bevy::generated::Register>::register(app);\n", Placeholder::Path(key))
        };
        let calls: String = structs.iter().mapped(add).concat();
        items.push(Item {
            is_hook: true,
            ..Item::new(key, owner, "plugin".into(), plugin(&key, "this shader", &calls))
        });
    }
    items
}

/// The plugin of the whole build. Each file's is given as the path of its module, and its name there.
pub fn plugin_of_all(plugins: &[(String, String)]) -> String {
    let calls = plugins.iter().mapped(|(module, name)| format!("    self::{module}::{name}(app);\n"));
    format!("\n{}\n", plugin(&"plugin", "every shader", &calls.concat()))
}

fn plugin(name: &dyn std::fmt::Display, subject: &str, calls: &str) -> String {
    format!(
        "/// Adds {subject} to an app. It goes after `DefaultPlugins`.
#[allow(unused, unreachable_pub, unused_qualifications)]
pub fn {name}(app: &mut ::bevy::app::App) {{
{calls}}}"
    )
}

fn variant_enum(variants: &[&Unit], owner: Owner) -> Item {
    let key = Key::of(&format!("variants of {owner:?}"));
    let mut scope = Scope::default();
    scope.claim("ALL");
    let (mut cases, mut all) = (String::new(), Vec::new());
    for variant in variants.iter().filter_map(|unit| unit.task.variant.as_ref()) {
        let case = scope.claim(&pascal_case(&variant.name));
        let default = if all.is_empty() { "    #[default]\n" } else { "" };
        put!(cases, "{}{default}    {case},", doc("    ", &format!("The variant `{}`.", variant.name)));
        all.push(format!("Self::{case}"));
    }
    let text = format!(
        "/// The builds of this shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, {REFLECT})]
pub enum {key} {{
{cases}}}

impl {key} {{
    /// Every variant.
    pub const ALL: [Self; {}] = [{}];
}}",
        all.len(),
        all.join(", ")
    );
    Item::new(key, owner, "Variant".into(), text)
}

/// `choice` is the enum of the variants, if there are several.
fn struct_item(block: &BevyBlock, key: Key, owner: Owner, variants: &[&Unit], choice: Option<Key>) -> Item {
    let BevyBlock { head, variant_field, methods, role, own_items, .. } = block;
    let mut lines = FieldLines { declared: block.declared.clone(), defaults: block.defaults.clone() };
    let mut chosen = String::from("0");
    if let Some(choice) = choice {
        lines.add(
            "    /// Which build of the shader it uses.\n",
            variant_field,
            &choice.to_string(),
            "Default::default()",
        );
        chosen = format!("self.{variant_field} as usize");
    }
    let programs = variants.iter().mapped(|unit| Placeholder::Path(unit.task.key(PROGRAM)).to_string());
    let mut text = format!(
        "{head}{}
impl ::slang_bevy::generated::Block for {key} {{
{methods}
    const PROGRAMS: &'static [::slang_bevy::generated::Program] = &[{}];

    fn program(&self) -> usize {{
        {chosen}
    }}
}}

::slang_bevy::__block!({key}: {role});
",
        lines.definition(key),
        programs.join(", "),
    );
    if !own_items.is_empty() {
        put!(text, "\nimpl {key} {{\n{own_items}}}");
    }
    Item::new(key, owner, block.name.clone(), text)
}
