//! Sorts the inputs of a vertex shader into buffers: one for each struct parameter, and one or two for loose inputs.

use slang_compiler::internal::Reflection;
use slang_compiler::internal::base::{Span, Symbol};
use slang_compiler::internal::ir::{
    Annotations, Binding, Field, Module, Origin, Stage, Struct, Type, TypeKind, Varying,
};

use crate::names::{pascal_case, snake_case};

/// The struct that one buffer holds, and the location of each field.
pub struct Input {
    pub name: String,
    pub ty: Type,
    pub is_per_instance: bool,
    pub locations: Vec<u32>,
}

/// Finds the inputs of each entry point, adding a struct to the types wherever the shader has no flat one.
pub fn inputs(reflection: &mut Reflection) -> Vec<Vec<Input>> {
    let Reflection { module, entry_points, .. } = reflection;
    let mut all = Vec::new();
    for (entry, reflected) in module.entry_points.clone().iter().zip(entry_points) {
        let (mut inputs, mut loose) = (Vec::new(), [Vec::new(), Vec::new()]);
        let params =
            if entry.stage == Stage::Vertex { module.functions[entry.function].params.clone() } else { Vec::new() };
        for (param, index) in params.iter().zip(0..) {
            let (ty, is_per_instance) = (module.types.pointee(param.ty), param.annotations.rust.per_instance);
            let whole = Field { name: param.name, ty, annotations: param.annotations.clone(), span: param.span };
            let own =
                reflected.varyings.iter().filter(|varying| varying.origin == Origin::Param(index) && !varying.output);
            let leaves: Vec<_> = own.filter_map(|varying| leaf(module, &whole, varying)).collect();
            match module.types.kind(ty) {
                TypeKind::Struct(id) if !leaves.is_empty() => {
                    let definition = module.types.structs[id].clone();
                    let is_per_instance = is_per_instance || definition.annotations.rust.per_instance;
                    let is_flat =
                        definition.fields.iter().map(|field| field.ty).eq(leaves.iter().map(|(field, _)| field.ty));
                    inputs.push(input(
                        module,
                        param.name.as_str(),
                        is_flat.then_some(ty),
                        definition,
                        is_per_instance,
                        leaves,
                    ));
                }
                _ => loose[usize::from(is_per_instance)].extend(leaves),
            }
        }
        for (leaves, (name, suffix)) in loose
            .into_iter()
            .zip([("vertices", "Input"), ("instances", "Instance")])
            .filter(|(leaves, _)| !leaves.is_empty())
        {
            let annotations =
                Annotations { doc: Some(format!("The loose inputs of `{}`.", entry.name)), ..Annotations::default() };
            let type_name = Symbol::new(&(pascal_case(entry.name.as_str()) + suffix));
            let definition =
                Struct { name: type_name, module: None, fields: Vec::new(), annotations, span: Span::NONE };
            inputs.push(input(module, name, None, definition, name == "instances", leaves));
        }
        all.push(inputs);
    }
    all
}

fn input(
    module: &mut Module,
    name: &str,
    known: Option<Type>,
    definition: Struct,
    is_per_instance: bool,
    leaves: Vec<(Field, u32)>,
) -> Input {
    let (fields, locations) = leaves.into_iter().unzip();
    let ty = known.unwrap_or_else(|| module.types.add_struct(Struct { fields, ..definition }));
    Input { name: snake_case(name), ty, is_per_instance, locations }
}

/// The declaration of a varying, named by its whole path, and its location. `None` for a system value.
fn leaf(module: &Module, whole: &Field, varying: &Varying) -> Option<(Field, u32)> {
    let Binding::Location { location, .. } = varying.binding else { return None };
    let (mut field, mut names) = (whole.clone(), Vec::new());
    for &index in &varying.path {
        match module.types.kind(field.ty) {
            TypeKind::Array(element, _) => {
                field.ty = element;
                names.push(index.to_string());
            }
            _ => {
                field = module.types.fields(field.ty)[index as usize].clone();
                names.push(field.name.to_string());
            }
        }
    }
    if !names.is_empty() {
        field.name = Symbol::new(&names.join("_"));
    }
    Some((field, location))
}
