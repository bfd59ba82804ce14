//! The enum that chooses among a shader's variants at run time.

use slang_base::Map;
use slang_base::lists::*;

use super::{Unit, put};
use crate::config::{Config, Target};
use crate::items::{Item, Key, Owner, Placeholder};
use crate::names::{Scope, pascal_case};

/// A constant that a variant has, which a method of the enum gives if all variants have it with one type.
#[derive(Clone)]
pub struct Choice {
    pub method: String,
    pub ty: String,
    /// The item, and the name within it if it is a module.
    pub place: (Key, Option<&'static str>),
    pub about: String,
}

/// One for each file that has variants.
pub fn enums(config: &Config, units: &[Unit]) -> Vec<Item> {
    let mut families: Map<_, Vec<&Unit>> = Map::default();
    for unit in units.iter().filter(|unit| unit.task.variant.is_some()) {
        families.entry(&unit.task.home).or_default().push(unit);
    }
    let item = |(home, variants): (&&std::path::PathBuf, &Vec<&Unit>)| {
        let key = Key::of(&format!("variants of {}", home.display()));
        Item::new(key, Owner::file(home), "Variant".into(), enum_text(config, key, variants))
    };
    families.iter().mapped(item)
}

fn choices(config: &Config, unit: &Unit) -> Vec<Choice> {
    let code = |target: &Target| {
        let constant = target.constant();
        let key = unit.task.key(constant);
        unit.items.iter().any(|item| item.key == key).then(|| Choice {
            method: constant.to_lowercase(),
            ty: format!("&'static {}", if *target == Target::SpirV { "[u32]" } else { "str" }),
            place: (key, None),
            about: format!("The variant's `{constant}`."),
        })
    };
    config.targets.iter().filter_map(code).chain(unit.pipelines.iter().cloned()).into_vec()
}

fn enum_text(config: &Config, key: Key, variants: &[&Unit]) -> String {
    let mut scope = Scope::default();
    scope.claim("ALL");
    let mut cases = Vec::new();
    let mut declared = String::new();
    for variant in variants.iter().filter_map(|unit| unit.task.variant.as_ref()) {
        let case = scope.claim(&pascal_case(&variant.name));
        declared += &crate::names::doc("    ", &format!("The variant `{}`.", variant.name));
        put!(declared, "    {case},");
        cases.push(format!("Self::{case}"));
    }
    let all = variants.iter().mapped(|unit| choices(config, unit));
    let mut methods = String::new();
    for Choice { method, ty, about, .. } in &all[0] {
        let same = all.iter().map(|own| own.iter().find(|it| (&it.method, &it.ty) == (method, ty)));
        let Some(same) = same.collect::<Option<Vec<_>>>() else { continue };
        put!(
            methods,
            "\n    /// {about}\n    pub const fn {}(self) -> {ty} {{\n        match self {{",
            scope.claim(method)
        );
        for (case, Choice { place: (item, within), .. }) in cases.iter().zip(same) {
            let within = within.map_or(String::new(), |name| format!("::{name}"));
            put!(methods, "            {case} => {}{within},", Placeholder::Path(*item));
        }
        put!(methods, "        }}\n    }}");
    }
    let (count, cases) = (cases.len(), cases.join(", "));
    format!(
        "/// The builds of this shader. Each has a module of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum {key} {{
{declared}}}

impl {key} {{
    /// Every variant.
    pub const ALL: [Self; {count}] = [{cases}];
{methods}}}"
    )
}
