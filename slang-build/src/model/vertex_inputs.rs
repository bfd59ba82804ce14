//! Sorts the inputs of a vertex shader into buffers: one for each struct parameter, and one or two for loose inputs.

use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{EntryPoint, Field, Parameter, Reflection, Struct, StructId, Type, Varying};

use crate::names::{pascal_case, snake_case};

/// The struct that one buffer holds, and the location of each field.
pub struct Input {
    pub name: String,
    pub id: StructId,
    /// The struct is the shader's own, with the offsets that it has in a storage buffer.
    pub is_declared: bool,
    pub is_per_instance: bool,
    pub locations: Vec<u32>,
}

/// Finds the inputs of each entry point, adding a struct to the reflection wherever the shader has no flat one.
pub fn inputs(reflection: &mut Reflection) -> Vec<Vec<Input>> {
    let entries = std::mem::take(&mut reflection.entry_points);
    let of_entry = |entry: &EntryPoint| match entry.stage {
        Stage::Vertex => inputs_of(reflection, entry),
        _ => Vec::new(),
    };
    let all = entries.iter().mapped(of_entry);
    reflection.entry_points = entries;
    all
}

fn inputs_of(reflection: &mut Reflection, entry: &EntryPoint) -> Vec<Input> {
    let mut inputs = Vec::new();
    let mut loose = [Vec::new(), Vec::new()];
    for (index, parameter) in entry.varying_parameters.iter().enumerate() {
        let own = entry.inputs.iter().filter(|varying| varying.parameter == Some(index));
        let leaves = own.filter_mapped(|it| Some((leaf(reflection, parameter, it), it.location?)));
        match parameter.ty {
            Type::Struct(id) if !leaves.is_empty() => {
                let is_per_instance = parameter.rust.per_instance || reflection[id].rust.per_instance;
                let (fields, locations): (Vec<_>, _) = leaves.into_iter().unzip();
                let is_declared = reflection[id].fields.iter().map(|it| &it.ty).eq(fields.iter().map(|it| &it.ty));
                let id = if is_declared { id } else { add_struct(reflection, reflection[id].clone(), fields) };
                inputs.push(Input { name: snake_case(&parameter.name), id, is_declared, is_per_instance, locations });
            }
            _ => loose[usize::from(parameter.rust.per_instance)].extend(leaves),
        }
    }
    for (leaves, is_per_instance) in loose.into_iter().zip([false, true]).filter(|(leaves, _)| !leaves.is_empty()) {
        let (name, suffix) = if is_per_instance { ("instances", "Instance") } else { ("vertices", "Input") };
        let mut definition = Struct::default();
        definition.name = pascal_case(&entry.name) + suffix;
        definition.doc = Some(format!("The loose inputs of `{}`.", entry.name));
        let (fields, locations) = leaves.into_iter().unzip();
        let id = add_struct(reflection, definition, fields);
        inputs.push(Input { name: name.into(), id, is_declared: false, is_per_instance, locations });
    }
    inputs
}

fn add_struct(reflection: &mut Reflection, mut definition: Struct, fields: Vec<Field>) -> StructId {
    definition.fields = fields;
    reflection.structs.push(definition);
    StructId(reflection.structs.len() - 1)
}

/// The declaration of a varying, named by its whole path.
fn leaf(reflection: &Reflection, parameter: &Parameter, varying: &Varying) -> Field {
    let mut field = Field::default();
    (field.name, field.ty, field.doc) = (parameter.name.clone(), parameter.ty.clone(), parameter.doc.clone());
    (field.rust, field.place) = (parameter.rust.clone(), parameter.place);
    let mut names = Vec::new();
    for &index in &varying.path {
        match field.ty.clone() {
            Type::Array { element, .. } => {
                (field.ty, field.default) = (*element, None);
                names.push(index.to_string());
            }
            Type::Struct(id) => {
                field = reflection[id].fields[index as usize].clone();
                names.push(field.name.clone());
            }
            _ => break,
        }
    }
    if !names.is_empty() {
        field.name = names.join("_");
    }
    field
}
