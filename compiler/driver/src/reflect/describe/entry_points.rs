//! Describes an entry point and its varyings.

use slang_ir::{self as ir, Annotations, Binding, Function, Origin, RustOptions, TypeKind};

use super::{Describer, attributes, rust_attributes};
use crate::reflect::{EntryPoint, Varying};

impl Describer<'_> {
    pub(super) fn entry_point(&mut self, index: usize) -> EntryPoint {
        let module = self.module;
        let entry = &module.entry_points[index];
        let function = &module.functions[entry.function];
        let reflected = &self.bound.entry_points[index];
        let mut varyings = |output: bool| {
            let chosen = reflected.varyings.iter().filter(|varying| varying.output == output);
            chosen.map(|varying| self.varying(varying, function)).collect()
        };
        let renamed = slang_codegen::renamed_entry_point(module.target, entry.name.as_str());
        EntryPoint {
            name: entry.name.to_string(),
            name_in_code: renamed.unwrap_or_else(|| entry.name.to_string()),
            stage: entry.stage,
            inputs: varyings(false),
            outputs: varyings(true),
            parameters: self.parameters(Some(index)),
            resources: reflected.usage.resources.clone(),
            specialization_constants: reflected.usage.constants.clone(),
            features: reflected.usage.features.iter().collect(),
            counts: reflected.usage.counts,
            attributes: attributes(&function.annotations),
            doc: function.annotations.doc.clone(),
        }
    }

    fn varying(&mut self, varying: &ir::Varying, function: &Function) -> Varying {
        let around = self.declarations_around(varying, function);
        let rust = around.iter().fold(RustOptions::default(), |outer, inner| inner.rust.within(outer));
        let enumeration = around.last().and_then(|innermost| innermost.enumeration);
        let (location, blend_index) = match varying.binding {
            Binding::Location { location, index } => (Some(location), index),
            Binding::System(_) | Binding::Unknown => (None, 0),
        };
        Varying {
            name: varying.name.to_string(),
            ty: self.ty(varying.ty, self.module.layouts.storage, enumeration),
            location,
            location_count: varying.location_count,
            blend_index,
            system_value: varying.system_value(),
            semantic: varying.semantic.map(|semantic| (semantic.name.to_string(), semantic.index)),
            interpolation: varying.interpolation,
            sampling: varying.sampling,
            rust: rust_attributes(rust),
        }
    }

    /// Those of a plain input's parameter, and of the structs and fields that lead to it, from the outside in.
    fn declarations_around<'s>(&'s self, varying: &ir::Varying, function: &'s Function) -> Vec<&'s Annotations> {
        let (Origin::Param(index), None, false) = (varying.origin, varying.arrayed, varying.output) else {
            return Vec::new();
        };
        let types = &self.module.types;
        let param = &function.params[index as usize];
        let mut around = vec![&param.annotations];
        let mut ty = param.value_type(types);
        for &step in &varying.path {
            match types.kind(ty) {
                TypeKind::Struct(id) => {
                    let field = &types.structs[id].fields[step as usize];
                    around.extend([&types.structs[id].annotations, &field.annotations]);
                    ty = field.ty;
                }
                TypeKind::Array(element, _) => ty = element,
                _ => break,
            }
        }
        around
    }
}
