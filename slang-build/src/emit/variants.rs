//! The enum that chooses among a shader's variants.

use super::put;
use crate::config::{Config, Target};
use crate::items::{Item, Key, Owner};
use crate::names::Scope;

/// `variants` has the name of each, and that of its module.
pub fn variant_enum(config: &Config, variants: &[(String, String)]) -> Item {
    let (key, mut scope) = (Key::of("Variant"), Scope::default());
    scope.claim("ALL");
    let named: Vec<_> = variants.iter().map(|(name, module)| (scope.claim(name), module.as_str())).collect();
    let (mut cases, mut all) = (String::new(), Vec::new());
    for (case, module) in &named {
        put!(cases, "    /// See the module `{module}`.\n    {case},");
        all.push(format!("Self::{case}"));
    }
    let whole = config.targets.iter().filter(|target| !target.is_per_entry() && **target != Target::Cpu);
    let methods: String = whole.map(|&target| code_method(target, &named)).collect();
    let (count, all) = (all.len(), all.join(", "));
    let text = format!(
        "/// The builds of this shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum {key} {{
{cases}}}

impl {key} {{
    /// Every variant.
    pub const ALL: [Self; {count}] = [{all}];
{methods}}}"
    );
    Item::new(key, Owner::Shader, "Variant".into(), text)
}

fn code_method(target: Target, variants: &[(String, &str)]) -> String {
    let (constant, ty) = (target.constant(), if target == Target::SpirV { "[u32]" } else { "str" });
    let (name, mut arms) = (constant.to_lowercase(), String::new());
    for (case, module) in variants {
        put!(arms, "            Self::{case} => {module}::{constant},");
    }
    format!(
        "
    /// The variant's `{constant}`.
    pub const fn {name}(self) -> &'static {ty} {{
        match self {{
{arms}        }}
    }}
"
    )
}
