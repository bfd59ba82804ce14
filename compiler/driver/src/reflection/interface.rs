//! A shader's interface as a list of facts, so that two versions can be compared and the difference told.

use super::json::{Json, Object};
use super::{Reflection, parameters};
use slang_codegen::usage::{Feature, ResourceKind, ResourceUse, SampleType, StorageAccess};

/// Starts each fact that a new version may drop, but not add: the layouts of the host have only these stages.
pub const USE: &str = "use: ";

impl Reflection {
    /// One fact to a line, sorted.
    pub fn interface(&self) -> String {
        let mut facts = Vec::new();
        collect(&parameters::describe(self).into(), "", &mut facts);
        for (entry, reflected) in self.module.entry_points.iter().zip(&self.entry_points) {
            let stage = entry.stage.name();
            reflected.usage.resources.iter().for_each(|used| add_use(stage, used, &mut facts));
            if reflected.usage.features.has(Feature::PushConstants) {
                facts.push(format!("{USE}the {stage} stage uses push constants"));
            }
            // What passes between stages is the shader's own business.
            if entry.stage != slang_ir::Stage::Vertex {
                let prefix = format!("{}.", entry.name);
                facts.retain(|fact| !(fact.starts_with(&prefix) && fact.contains("(varying)")));
            }
        }
        for (_, definition) in self.module.enums.iter().filter(|(id, _)| self.shows_enum(*id)) {
            facts.extend(
                definition.cases.iter().map(|case| format!("{}.{}: {}", definition.name, case.name, case.value)),
            );
        }
        for (index, &(ty, _)) in self.module.heaps.iter().enumerate() {
            facts.push(format!("{USE}heap {index} holds {}", self.heap_name(ty)));
        }
        slang_base::sort(&mut facts);
        facts.dedup();
        facts.join("\n")
    }

    /// Whether some parameter holds a value of the enum.
    fn shows_enum(&self, id: slang_ir::EnumId) -> bool {
        let (module, is_it) = (&self.module, |annotations: &slang_ir::Annotations| annotations.enumeration == Some(id));
        let in_fields = |ty| {
            module.types.contains(ty, &|part| module.types.fields(part).iter().any(|field| is_it(&field.annotations)))
        };
        let in_buffer =
            |ty| matches!(module.types.kind(ty), slang_ir::TypeKind::Buffer(buffer) if in_fields(buffer.element));
        module.globals.iter().filter(|(_, global)| global.parameter.is_some()).any(|(id, global)| {
            let ty = module.global_type(id);
            is_it(&global.annotations) || in_fields(ty) || module.types.contains(ty, &in_buffer)
        })
    }
}

/// Adds the facts of a use that the host's layouts were made from, and that no declaration shows.
fn add_use(stage: &str, used: &ResourceUse, facts: &mut Vec<String>) {
    let binding = format!("binding {} of set {}", used.resource.slot.index, used.resource.slot.space);
    facts.push(format!("{USE}the {stage} stage uses {binding}"));
    let inferred = match used.resource.kind {
        ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. } => "is a depth texture",
        ResourceKind::SampledTexture { .. } => {
            facts.extend(used.operations.samples.then(|| format!("{USE}a sampler reads {binding}")));
            "is a color texture"
        }
        ResourceKind::StorageTexture { access: StorageAccess::Atomic, .. } => "has atomic operations",
        ResourceKind::StorageTexture { .. } => "has no atomic operations",
        _ => return,
    };
    facts.push(format!("{USE}{binding} {inferred}"));
}

/// Gives each object that holds plain values one fact, under the path of names that leads to it.
fn collect(json: &Json, path: &str, facts: &mut Vec<String>) {
    let Object(members) = match json {
        Json::List(items) => return items.iter().for_each(|item| collect(item, path, facts)),
        Json::Object(object) => object,
        _ => return,
    };
    let find = |wanted: &str| members.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value);
    let (is_entry, mut path) = (find("parameters").is_some() && find("stage").is_some(), path.to_owned());
    if let (Some(Json::Text(name)), None) = (find("name"), find("kind")) {
        let is_varying = !is_entry && (find("stage").is_some() || find("binding").or(find("bindings")).is_none());
        path +=
            &format!("{}{name}{}", if path.is_empty() { "" } else { "." }, if is_varying { "(varying)" } else { "" });
    }
    let mut values = Vec::new();
    for (key, value) in members {
        match (*key, value) {
            ("name" | "sizes" | "elementVarLayout" | "containerVarLayout" | "result" | "userAttribs", _) => {}
            ("bindings", _) if is_entry => {}
            (_, Json::Bare(text) | Json::Text(text)) => values.push(format!("{key} {text}")),
            ("threadGroupSize", _) => {
                let mut text = format!("{key} ");
                value.write(&mut text, 0);
                values.push(text);
            }
            _ => collect(value, &path, facts),
        }
    }
    if !values.is_empty() && !path.is_empty() {
        facts.push(format!("{path}: {}", values.join(", ")));
    }
}
