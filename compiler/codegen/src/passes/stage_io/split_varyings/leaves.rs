//! Makes the global of each varying, in the type that the target wants, and converts to and from that type.

use super::{Splitter, is_khronos, is_per_vertex};
use crate::codes;
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Binding, Builder, GlobalId, Interpolation, Module, Scalar, Stage, SystemValue, Type, TypeKind, Value,
    Varying,
};

impl Splitter<'_> {
    /// As [`Self::leaf`], for the varying at this position in the interface.
    pub fn leaf_at(&mut self, module: &mut Module, index: usize) -> GlobalId {
        let leaf = self.leaves[index].unwrap_or_else(|| self.leaf(module, self.interface.varyings[index].clone()));
        self.leaves[index] = Some(leaf);
        leaf
    }

    /// The global of a varying, made when first asked for.
    pub fn leaf(&mut self, module: &mut Module, varying: Varying) -> GlobalId {
        let mut binding = varying.binding;
        if is_khronos(module) && self.stage == Stage::Vertex {
            binding = match binding {
                Binding::System(SystemValue::VertexId) => Binding::System(SystemValue::VulkanVertexId),
                Binding::System(SystemValue::InstanceId) => Binding::System(SystemValue::VulkanInstanceId),
                other => other,
            };
        }
        // Barycentrics with and without perspective are two built-ins.
        let key = |it: &Varying| (it.output, it.interpolation == Interpolation::Linear);
        let is_it = |other: &Varying| other.binding == binding && key(other) == key(&varying);
        if let Some(&(_, global)) = self.interface.leaves.iter().find(|(other, _)| is_it(other)) {
            return global;
        }
        let ty = match binding {
            Binding::System(value) => self.system_type(module, value, &varying),
            _ => transferable(module, varying.ty),
        };
        let mut leaf = Varying { binding, ty, ..varying };
        if is_per_vertex(&leaf) {
            leaf.arrayed = Some(3);
        }
        let ty = leaf.arrayed.map_or(leaf.ty, |count| module.types.array(leaf.ty, count));
        let whole = self.interface.wholes.iter().find(|whole| whole.0 == leaf.origin && !leaf.path.is_empty());
        let name = whole.map_or(leaf.name, |whole| {
            Symbol::new(&[module.globals[whole.1].name.as_str(), "_", leaf.name.as_str()].concat())
        });
        let space = if leaf.output { AddressSpace::Output } else { AddressSpace::Input };
        let global = module.add_global(name, ty, space, leaf.span);
        self.interface.leaves.push((leaf, global));
        global
    }

    fn system_type(&mut self, module: &mut Module, value: SystemValue, varying: &Varying) -> Type {
        if value == SystemValue::PointSize && self.stage == Stage::Fragment {
            let message = "a fragment shader cannot read `SV_PointSize`; pass a copy of it in another field";
            self.diagnostics.error(codes::NOT_A_STAGE_INPUT, varying.span, message);
        }
        match value {
            SystemValue::PrimitiveIndices => module.types.with_scalar(varying.ty, Scalar::U32),
            SystemValue::Coverage if is_khronos(module) => module.types.array(Type::UINT, 1),
            SystemValue::TessFactor => module.types.array(Type::FLOAT, 4),
            SystemValue::InsideTessFactor => module.types.array(Type::FLOAT, 2),
            _ if value.is_float_array() => module.types.array(Type::FLOAT, self.floats(module, varying, None)),
            _ => module.types.vector(value.shape().0, value.shape().1),
        }
    }

    /// The floats that the varyings which share a system value with `of` take; with `before`, only the earlier ones.
    fn floats(&self, module: &Module, of: &Varying, before: Option<usize>) -> u32 {
        let order = |index: usize| (self.interface.varyings[index].semantic.map(|it| it.index), index);
        let sharing = self.interface.varyings.iter().enumerate().filter(|&(index, other)| {
            other.binding == of.binding
                && other.output == of.output
                && before.is_none_or(|end| order(index) < order(end))
        });
        sharing.map(|(_, other)| module.types.part_count(other.ty).unwrap_or(1)).sum()
    }

    pub fn float_offset(&self, module: &Module, index: usize) -> u32 {
        self.floats(module, &self.interface.varyings[index], Some(index))
    }
}

/// Neither a `bool` nor a pointer can go from one stage to the next.
fn transferable(module: &mut Module, ty: Type) -> Type {
    match module.types.kind(ty) {
        TypeKind::Array(element, length) => {
            let element = transferable(module, element);
            module.types.intern(TypeKind::Array(element, length))
        }
        TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => module.types.vector(Scalar::U32, 2),
        _ if module.types.scalar_of(ty) == Some(Scalar::Bool) => module.types.with_scalar(ty, Scalar::U32),
        _ => ty,
    }
}

/// Converts between a varying's declared type and its leaf's, dropping elements or adding zeros.
pub fn fit(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.type_of(value);
    let counts = (b.module.types.part_count(from), b.module.types.part_count(ty));
    let is_address = |ty| matches!(b.module.types.kind(ty), TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_));
    match (b.module.types.scalar_of(from), b.module.types.scalar_of(ty)) {
        _ if from == ty => value,
        _ if is_address(from) || is_address(ty) => b.bitcast(value, ty),
        (Some(_), Some(scalar)) if counts.0 == counts.1 => b.convert(value, scalar),
        _ if counts == (None, None) => b.zero(ty),
        _ => b.construct_with(ty, |b, index, part| {
            if index >= counts.0.unwrap_or(1) {
                return b.zero(part);
            }
            let element = b.part(value, index);
            fit(b, element, part)
        }),
    }
}
