//! Describes an entry point and its varyings.

use slang_base::lists::*;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    self as ir, Annotations, Binding, ConstKind, Direction, Function, GroupSide, Origin, RustOptions, Stage, TypeKind,
};

use super::{Describer, attributes, rust_attributes};
use crate::reflect::{self, BufferKind, EntryPoint, Parameter, Place, Type, Varying, WorkgroupSide};

impl Describer<'_> {
    pub(super) fn entry_point(&mut self, index: usize, bindings: &[reflect::Binding]) -> EntryPoint {
        let module = self.module;
        let entry = &module.entry_points[index];
        let function = &module.functions[entry.function];
        let reflected = &self.bound.entry_points[index];
        let mut varyings = |output: bool| {
            let chosen = reflected.varyings.iter().filter(|varying| varying.output == output);
            chosen.mapped(|varying| self.varying(varying, function))
        };
        let renamed = slang_codegen::renamed_entry_point(module.target, entry.name.as_str());
        let is_pushed = |binding: &reflect::Binding| {
            let is_read =
                binding.entry_point == Some(index) || reflected.usage.push_constants.contains(&binding.place.0);
            is_read
                && binding.slot.is_none()
                && matches!(binding.ty, Type::Buffer { kind: BufferKind::PushConstant, .. })
        };
        let topology = function.annotations.stage.output_topology;
        EntryPoint {
            name: entry.name.to_string(),
            name_in_code: renamed.unwrap_or_else(|| entry.name.to_string()),
            stage: entry.stage,
            inputs: varyings(false),
            outputs: varyings(true),
            parameters: self.parameters(Some(index)),
            varying_parameters: self.function_parameters(function, module.layouts.storage),
            push_constants: (0..bindings.len()).filtered(|&place| is_pushed(&bindings[place])),
            workgroup_sides: entry
                .stage
                .has_workgroups()
                .then(|| function.annotations.workgroup_size().map_each(|side| self.side(side))),
            mesh_corners: (entry.stage == Stage::Mesh).then(|| topology.map_or(3, |topology| topology.corners())),
            place: Place(function.span),
            resources: reflected.usage.resources.clone(),
            specialization_constants: reflected.usage.constants.clone(),
            imports: reflected.usage.imports.iter().mapped(|&(path, span)| (path, Place(span))),
            features: reflected.usage.features.iter().into_vec(),
            counts: reflected.usage.counts,
            attributes: attributes(&function.annotations),
            doc: function.annotations.doc.clone(),
        }
    }

    fn side(&self, side: GroupSide) -> WorkgroupSide {
        let constants = &self.module.constants;
        match side {
            GroupSide::Fixed(threads) => WorkgroupSide::Fixed(threads),
            GroupSide::Specialized(size) => match constants[size].kind {
                ConstKind::Spec(id) => WorkgroupSide::Constant(constants.specialization[id].id),
                _ => WorkgroupSide::Computed,
            },
        }
    }

    pub(super) fn function(&mut self, function: &Function) -> reflect::Function {
        let layout = Layout { rules: Rules::C, ..self.module.layouts.uniform };
        let mut annotations = Annotations::default();
        annotations.enumeration = function.annotations.enumeration;
        let result = ir::Field { annotations, ..ir::Field::new("result".into(), function.result, function.span) };
        reflect::Function {
            name: function.name.to_string(),
            parameters: self.function_parameters(function, layout),
            result: (function.result != ir::Type::VOID).then(|| self.parameter(&result, layout)),
            doc: function.annotations.doc.clone(),
            place: Place(function.span),
        }
    }

    fn function_parameters(&mut self, function: &Function, layout: Layout) -> Vec<Parameter> {
        let describe = |param: &ir::Param| {
            let field = ir::Field::new(param.name, param.value_type(&self.module.types), param.span);
            let described = self.parameter(&ir::Field { annotations: param.annotations.clone(), ..field }, layout);
            Parameter { is_written: !matches!(param.direction, Direction::In | Direction::ConstRef), ..described }
        };
        function.params.iter().mapped(describe)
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
            has_explicit_location: varying.has_explicit_location,
            parameter: if let Origin::Param(index) = varying.origin { Some(index as usize) } else { None },
            path: varying.path.clone(),
            place: Place(varying.span),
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
                    around.push_all([&types.structs[id].annotations, &field.annotations]);
                    ty = field.ty;
                }
                TypeKind::Array(element, _) => ty = element,
                _ => break,
            }
        }
        around
    }
}
