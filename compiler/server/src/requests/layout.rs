//! Where a parameter is bound and a field lies. Reflection is matched by name, since it may be a few edits old.

use slang_build::internal::{rust_field_name, rust_type_name};
use slang_compiler::Target;
use slang_compiler::reflect::{Binding, Reflection, Struct};
use slang_sema::editor::Meaning;
use slang_sema::{DeclId, DeclKind};

use crate::analysis::Analysis;

pub enum Subject {
    Global(&'static str),
    /// With its entry point.
    Parameter(&'static str, &'static str),
    /// With its struct.
    Field(String, &'static str),
    Struct(String),
}

/// As reflection calls it.
fn struct_name(analysis: &Analysis, decl: DeclId) -> String {
    analysis.program.qualified_name(decl).replace('.', "_")
}

fn slot(binding: &Binding, target: Target) -> String {
    let (name, Some(slot)) = (&binding.name, binding.slot) else {
        return format!("`{}`: push constants", binding.name);
    };
    match target {
        Target::Wgsl => format!("`{name}`: group {}, binding {}", slot.space, slot.index),
        Target::Hlsl => format!("`{name}`: space {}, register {}", slot.space, slot.index),
        Target::Msl => format!("`{name}`: index {}", slot.index),
        _ => format!("`{name}`: set {}, binding {}", slot.space, slot.index),
    }
}

fn offset(holder: &Struct, name: &str) -> Option<String> {
    let field = holder.field(name).filter(|field| field.size > 0)?;
    Some(format!("Offset {}, size {}", field.offset, field.size))
}

/// The bindings at and below `path`; or the one that gathers plain data, if that has the field `name`.
fn parameter_facts(reflection: &Reflection, path: &str, gatherer: &str, name: &str) -> Vec<String> {
    let is_below = |binding: &&Binding| {
        binding.name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let mut facts: Vec<_> = reflection.bindings.iter().filter(is_below).map(|it| slot(it, reflection.target)).collect();
    if let Some(gatherer) = reflection.binding(gatherer)
        && let Some(offset) = reflection.struct_in(&gatherer.ty).and_then(|holder| offset(holder, name))
    {
        facts.extend([slot(gatherer, reflection.target), offset]);
    }
    facts
}

impl Subject {
    pub fn of(analysis: &Analysis, meaning: Meaning) -> Option<Self> {
        let decls = &analysis.program.decls;
        match meaning {
            Meaning::Decl(id) if !decls[id].is_library() => match decls[id].kind {
                DeclKind::Variable if analysis.program.is_shader_parameter(id) => {
                    Some(Self::Global(decls[id].name.as_str()))
                }
                DeclKind::Field => Some(Self::Field(struct_name(analysis, decls[id].parent?), decls[id].name.as_str())),
                DeclKind::Struct => Some(Self::Struct(struct_name(analysis, id))),
                _ => None,
            },
            Meaning::Local(span) => {
                let parameter = analysis.index().locals.get(&span)?.parameter.as_ref()?;
                let functions = decls.iter().map(|(_, decl)| decl).filter(|decl| decl.kind == DeclKind::Function);
                let owner = functions.filter(|decl| decl.span.lo < span.lo).max_by_key(|decl| decl.span.lo)?;
                Some(Self::Parameter(owner.name.as_str(), parameter.name.as_str()))
            }
            _ => None,
        }
    }

    pub fn facts(&self, reflection: &Reflection) -> Vec<String> {
        match self {
            Self::Global(name) => parameter_facts(reflection, name, "$globals", name),
            Self::Parameter(entry, name) => {
                let mut facts =
                    parameter_facts(reflection, &format!("{entry}.{name}"), &format!("{entry}.$uniforms"), name);
                let inputs = reflection.entry_point(entry).into_iter().flat_map(|entry| &entry.inputs);
                facts.extend(
                    inputs.filter(|it| it.name == *name).filter_map(|it| Some(format!("Location {}", it.location?))),
                );
                facts
            }
            Self::Field(holder, name) => {
                let layouts = reflection.structs.iter().filter(|it| it.name == *holder);
                let mut facts: Vec<_> = layouts.filter_map(|layout| offset(layout, name)).collect();
                let is_holder = |ty| reflection.struct_in(ty).is_some_and(|it| it.name == *holder);
                for parameter in reflection.parameters.iter().filter(|parameter| is_holder(&parameter.ty)) {
                    facts.extend(parameter_facts(reflection, &format!("{}.{name}", parameter.name), "", name));
                }
                facts
            }
            Self::Struct(name) => {
                let layouts = reflection.structs.iter().filter(|it| it.name == *name && it.size > 0);
                layouts.map(|layout| format!("Size {}, alignment {}", layout.size, layout.alignment)).collect()
            }
        }
    }

    pub fn rust_name(&self) -> String {
        match self {
            Self::Global(name) | Self::Parameter(_, name) => rust_field_name(name),
            Self::Field(holder, name) => format!("{}::{}", rust_type_name(holder), rust_field_name(name)),
            Self::Struct(name) => rust_type_name(name),
        }
    }
}
