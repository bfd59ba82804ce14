//! How each type comes apart. A struct keeps its handle for the plain fields that stay in it.

use super::Blocks;
use crate::passes::resources::counters_and_samplers::counter_type;
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    AddressSpace, Buffer, BufferKind, ConstId, ConstKind, Field, Length, Module, StructId, Type, TypeKind, Types,
};

/// The pieces of a value: its plain data, if it has any, then its resources.
#[derive(Clone, Default)]
pub struct Shape {
    pub has_data: bool,
    /// Each a resource, or an array of them.
    pub resources: Vec<Type>,
}

pub struct Shapes {
    blocks: Blocks,
    counter_layout: Layout,
    /// By type; `None` for a type that stays one piece, and loses no field.
    shapes: Vec<Option<Shape>>,
    /// The fields that changed structs had before.
    old_fields: Map<Type, Vec<Field>>,
    /// For each of those fields, how many plain fields and how many resources come before it.
    positions: Map<Type, Vec<(u32, usize)>>,
    /// The copy of each type that a kept parameter block holds.
    kept: Map<Type, Type>,
}

impl Shapes {
    /// Takes the resources and empty fields out of every struct; `None` if no type needs anything.
    pub fn split(module: &mut Module, blocks: Blocks) -> Option<Shapes> {
        let count = module.types.count();
        let mut this = Shapes {
            blocks,
            counter_layout: module.layouts.storage,
            shapes: vec![None; count],
            old_fields: Map::default(),
            positions: Map::default(),
            kept: Map::default(),
        };
        let mut is_done = vec![false; count];
        for index in 0..count {
            this.compute(&mut module.types, Type::new(index), &mut is_done);
        }
        // `void` always has a shape.
        if this.shapes[1..].iter().all(Option::is_none) {
            return None;
        }
        for index in 0..count {
            if let TypeKind::Struct(id) = module.types.kind(Type::new(index))
                && this.shapes[index].is_some()
            {
                this.strip(&mut module.types, Type::new(index), id);
            }
        }
        Some(this)
    }

    fn compute(&mut self, types: &mut Types, ty: Type, is_done: &mut [bool]) {
        if std::mem::replace(&mut is_done[ty.index()], true) {
            return;
        }
        let mut shape = Shape::default();
        match types.kind(ty) {
            TypeKind::Void | TypeKind::Array(_, Length::Fixed(0)) => {}
            TypeKind::Array(element, length) => {
                self.compute(types, element, is_done);
                let Some(inner) = &self.shapes[element.index()] else { return };
                shape.has_data = inner.has_data;
                shape.resources = inner.resources.iter().mapped(|&it| types.intern(TypeKind::Array(it, length)));
            }
            TypeKind::Struct(_) => {
                let mut is_changed = types.fields(ty).is_empty();
                for index in 0..types.fields(ty).len() {
                    let field = types.fields(ty)[index].ty;
                    self.compute(types, field, is_done);
                    let inner = self.of(types, field);
                    is_changed |= !inner.has_data || self.is_changed(field);
                    shape.has_data |= inner.has_data;
                    shape.resources.extend(inner.resources);
                }
                if !is_changed {
                    return;
                }
            }
            TypeKind::Buffer(buffer) if self.is_kept(buffer) => shape.resources.push(self.keep(types, ty)),
            TypeKind::Buffer(buffer) if buffer.kind.holds_parameters() => {
                self.compute(types, buffer.element, is_done);
                let inner = self.of(types, buffer.element);
                let kind = if buffer.kind == BufferKind::ParameterBlock { BufferKind::Constant } else { buffer.kind };
                if inner.has_data {
                    shape.resources.push(types.intern(TypeKind::Buffer(Buffer { kind, ..buffer })));
                }
                shape.resources.extend(inner.resources);
                if shape.resources == [ty] {
                    return;
                }
            }
            _ => return,
        }
        self.shapes[ty.index()] = Some(shape);
    }

    pub fn is_kept(&self, buffer: Buffer) -> bool {
        self.blocks == Blocks::Keep && buffer.kind == BufferKind::ParameterBlock
    }

    /// A copy of `ty` that keeps its resources, and loses only what is empty.
    fn keep(&mut self, types: &mut Types, ty: Type) -> Type {
        if let Some(&kept) = self.kept.get(&ty) {
            return kept;
        }
        let kept = match types.kind(ty) {
            TypeKind::Array(element, length) => {
                let element = self.keep(types, element);
                types.intern(TypeKind::Array(element, length))
            }
            TypeKind::Buffer(mut buffer) if buffer.kind.holds_parameters() => {
                // As `Layout::of_contents` says.
                if types.holds_resource(buffer.element) {
                    buffer.layout.rules = Rules::MetalArgument;
                }
                buffer.element = self.keep(types, buffer.element);
                types.intern(TypeKind::Buffer(buffer))
            }
            TypeKind::Buffer(Buffer { kind: BufferKind::Append | BufferKind::Consume, .. }) => {
                let counter = counter_type(types, self.counter_layout);
                let fields =
                    vec![Field::new("items".into(), ty, Span::NONE), Field::new("counter".into(), counter, Span::NONE)];
                types.invent_struct("Counted", fields, Span::NONE)
            }
            TypeKind::Struct(id) if types.holds_resource(ty) => {
                let mut copy = types.structs[id].clone();
                copy.fields.retain(|field| !is_empty(types, field.ty));
                for field in &mut copy.fields {
                    field.ty = self.keep(types, field.ty);
                }
                types.add_struct(copy)
            }
            _ => ty,
        };
        self.kept.insert(ty, kept);
        kept
    }

    fn strip(&mut self, types: &mut Types, ty: Type, id: StructId) {
        let old = types.structs[id].fields.clone();
        let mut fields: Vec<Field> = old.iter().filter(|field| self.of(types, field.ty).has_data).cloned().into_vec();
        if fields.is_empty() {
            // No value has this type any more, but a pointer or a payload may still name it.
            let mut filler = Field::new("unused".into(), Type::UINT, types.structs[id].span);
            filler.annotations.is_filler = true;
            fields.push(filler);
        }
        types.structs[id].fields = fields;
        let (mut positions, mut next) = (Vec::with_capacity(old.len()), (0, 0));
        for field in &old {
            let shape = self.of(types, field.ty);
            positions.push(next);
            next = (next.0 + u32::from(shape.has_data), next.1 + shape.resources.len());
        }
        self.positions.insert(ty, positions);
        self.old_fields.insert(ty, old);
    }

    /// Whether the type loses anything, at any depth.
    pub fn is_changed(&self, ty: Type) -> bool {
        matches!(self.shapes.get(ty.index()), Some(Some(_)))
    }

    pub fn of(&self, types: &Types, ty: Type) -> Shape {
        match self.shapes.get(ty.index()) {
            Some(Some(shape)) => shape.clone(),
            _ if types.is_resource(types.innermost(ty)) => Shape { has_data: false, resources: vec![ty] },
            _ => Shape { has_data: true, resources: Vec::new() },
        }
    }

    /// The types of a value's pieces.
    pub fn pieces(&self, types: &Types, ty: Type) -> Vec<Type> {
        let shape = self.of(types, ty);
        shape.has_data.then_some(ty).into_iter().chain(shape.resources).into_vec()
    }

    /// Whether a value, or a pointer, becomes anything but one of the same type.
    pub fn comes_apart(&self, types: &Types, ty: Type) -> bool {
        match (types.as_pointer(ty), self.shapes.get(ty.index())) {
            (Some(pointer), _) if pointer.space == AddressSpace::Device => false,
            (Some(pointer), _) if pointer.layout.is_some() && types.is_resource(types.innermost(pointer.pointee)) => {
                true
            }
            (Some(pointer), _) => {
                self.comes_apart(types, pointer.pointee) && types.as_pointer(pointer.pointee).is_none()
            }
            (None, Some(Some(shape))) => ty != Type::VOID && (!shape.has_data || !shape.resources.is_empty()),
            _ => false,
        }
    }

    /// A struct's fields as they were.
    pub fn fields<'a>(&'a self, types: &'a Types, ty: Type) -> &'a [Field] {
        self.old_fields.get(&ty).map_or(types.fields(ty), Vec::as_slice)
    }

    /// Where a field went: its index among the plain fields, and that of its first resource.
    pub fn locate(&self, ty: Type, index: u32) -> (u32, usize) {
        self.positions.get(&ty).map_or((index, 0), |positions| positions[index as usize])
    }

    /// A field's index in the copy of its struct that a kept block holds.
    pub fn kept_index(&self, types: &Types, ty: Type, index: u32) -> u32 {
        let before = &self.fields(types, ty)[..index as usize];
        before.iter().count_where(|field| !self.pieces(types, field.ty).is_empty()) as u32
    }

    /// The plain data of a constant.
    pub fn constant(&self, module: &mut Module, constant: ConstId) -> ConstId {
        let ty = module.constants[constant].ty;
        let ConstKind::Composite(parts) = &module.constants[constant].kind else { return constant };
        if !self.is_changed(ty) {
            return constant;
        }
        let mut parts = parts.clone();
        parts.retain(|&part| self.of(&module.types, module.constants[part].ty).has_data);
        let parts = parts.into_iter().mapped(|part| self.constant(module, part));
        module.composite(ty, parts)
    }
}

fn is_empty(types: &Types, ty: Type) -> bool {
    match types.kind(ty) {
        TypeKind::Void | TypeKind::Array(_, Length::Fixed(0)) => true,
        TypeKind::Array(element, _) => is_empty(types, element),
        TypeKind::Struct(_) => types.fields(ty).iter().all(|field| is_empty(types, field.ty)),
        _ => false,
    }
}
