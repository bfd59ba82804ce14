//! Makes the plain data from a bound module.

mod bindings;
mod entry_points;
mod types;

use slang_base::lists::*;
use slang_base::{Map, Stage, Symbol};
use slang_codegen::usage::{self, Preamble};
use slang_ir::layout::Layout;
use slang_ir::{self as ir, Annotations, ConstId, ConstKind, Module, RustOptions, UserArgument};

use super::{
    Attribute, Block, NamedConstant, Place, Reflection, Requirements, RustAttributes, SpecializationConstant, Struct,
    StructId, Value,
};
use crate::{Target, reflection};

struct Describer<'a> {
    bound: &'a reflection::Reflection,
    module: &'a Module,
    structs: Vec<Struct>,
    struct_ids: Map<(ir::Type, Layout), StructId>,
    blocks: Vec<Block>,
}

pub fn describe(bound: &reflection::Reflection) -> Reflection {
    let module = &bound.module;
    let mut describer =
        Describer { bound, module, structs: Vec::new(), struct_ids: Map::default(), blocks: Vec::new() };
    let needs = bound.entry_points.first().map(|entry| entry.requirements.clone()).unwrap_or_default();
    let parameters = describer.parameters(None);
    let bindings = describer.bindings();
    Reflection {
        target: Target::from_ir(module.target),
        parameters,
        entry_points: (0..module.entry_points.len()).mapped(|index| describer.entry_point(index, &bindings)),
        bindings,
        functions: module.exports.iter().mapped(|&id| describer.function(&module.functions[id])),
        has_pointers: bound.has_device_pointers(),
        enums: module.enums.iter().mapped(|(_, definition)| types::enumeration(definition)),
        constants: module.named_constants.iter().filter_mapped(|constant| describer.named_constant(constant)),
        specialization_constants: describer.specialization_constants(&needs.constants),
        requirements: requirements(needs),
        buffer_lengths: module.lengths_slot,
        structs: describer.structs,
        blocks: describer.blocks,
    }
}

impl Describer<'_> {
    fn named_constant(&mut self, constant: &ir::NamedConstant) -> Option<NamedConstant> {
        let ty = self.module.constants[constant.value].ty;
        Some(NamedConstant {
            name: constant.name.to_string(),
            module: module_name(constant.module),
            value: self.value(constant.value)?,
            place: Place(constant.span),
            ty: self.ty(ty, self.module.layouts.storage, constant.annotations.enumeration),
            doc: constant.annotations.doc.clone(),
        })
    }

    fn specialization_constants(&mut self, declared: &[u32]) -> Vec<SpecializationConstant> {
        let module = self.module;
        // Where a uniform stands for one, it is among the parameters.
        let constants = module.constants.specialization.iter().filter(|(_, constant)| constant.uniform.is_none());
        let describe = |(_, constant): (_, &ir::SpecConstant)| SpecializationConstant {
            name: constant.name.to_string(),
            id: constant.id,
            ty: self.ty(constant.ty, module.layouts.storage, constant.annotations.enumeration),
            default: self.value(constant.default),
            is_declared: declared.contains(&constant.id),
            doc: constant.annotations.doc.clone(),
        };
        constants.mapped(describe)
    }

    /// `None` if it depends on a specialization constant.
    fn value(&self, constant: ConstId) -> Option<Value> {
        Some(match &self.module.constants[constant].kind {
            ConstKind::Int(value) => Value::Int(*value),
            ConstKind::Float(bits) => Value::Float(f64::from_bits(*bits)),
            ConstKind::String(text) => Value::Text(text.to_string()),
            ConstKind::Composite(parts) => Value::Composite(parts.iter().try_mapped(|&part| self.value(part))?),
            ConstKind::Zero => Value::Zero,
            ConstKind::Spec(_) | ConstKind::SpecOp(..) => return None,
        })
    }
}

fn requirements(needs: usage::Requirements) -> Requirements {
    let common = Requirements { features: needs.features.iter().into_vec(), ..Requirements::default() };
    match needs.preamble {
        Preamble::None => common,
        Preamble::Msl { version } => Requirements { metal_version: Some(version), ..common },
        Preamble::Wgsl { enables: extensions } | Preamble::Glsl { extensions } => Requirements { extensions, ..common },
        Preamble::SpirV { minor_version, capabilities, extensions } => Requirements {
            extensions,
            spirv_capabilities: capabilities,
            spirv_minor_version: Some(minor_version),
            ..common
        },
    }
}

fn module_name(module: Option<Symbol>) -> Option<String> {
    module.map(|name| name.to_string())
}

fn attributes(annotations: &Annotations) -> Vec<Attribute> {
    let argument = |argument: &UserArgument| match *argument {
        UserArgument::Int(value) => Some(Value::Int(value)),
        UserArgument::Float(value) => Some(Value::Float(value)),
        UserArgument::Text(text) => Some(Value::Text(text.to_string())),
        UserArgument::Other => None,
    };
    let describe = |attribute: &ir::UserAttribute| {
        let name = attribute.name.as_str();
        let name = name.strip_suffix("Attribute").unwrap_or(name).to_owned();
        Attribute { name, arguments: attribute.args.iter().mapped(argument) }
    };
    annotations.user_attributes.iter().mapped(describe)
}

fn rust_attributes(options: RustOptions) -> RustAttributes {
    RustAttributes {
        per_instance: options.per_instance,
        vertex_format: options.vertex_format.map(|format| format.to_string()),
        dynamic_offset: options.dynamic_offset,
        unfilterable: options.unfilterable,
        count: options.count,
        visibility: Stage::ALL.into_iter().filtered(|&stage| options.visibility >> stage as u32 & 1 == 1),
    }
}
