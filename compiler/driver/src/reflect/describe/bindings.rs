//! Lists the parameters, and flattens them into what a host binds.

use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::layout::{Layout, default_length};
use slang_ir::{self as ir, Access, Annotations, BufferKind, Length, Placement, RustOptions, Slot, Target, TypeKind};

use super::{Describer, attributes, module_name, rust_attributes};
use crate::binding::heap_of;
use crate::reflect::{Binding, Block, Count, Heap, Parameter, Place, Type};

/// Where a walk through a parameter has got to.
#[derive(Clone)]
struct Path {
    names: Vec<String>,
    entry_point: Option<usize>,
    block: Option<usize>,
    heap: Option<Heap>,
    count: Count,
    rust: RustOptions,
    enumeration: Option<ir::EnumId>,
    doc: Option<String>,
    span: Span,
}

impl Path {
    fn root(entry_point: Option<usize>, span: Span) -> Self {
        Self {
            names: Vec::new(),
            entry_point,
            block: None,
            heap: None,
            count: Count::One,
            rust: RustOptions::default(),
            enumeration: None,
            doc: None,
            span,
        }
    }

    fn enter(&self, name: Symbol, annotations: &Annotations) -> Self {
        let mut inner = self.clone();
        inner.names.push(name.to_string());
        inner.rust = annotations.rust.within(self.rust);
        inner.enumeration = annotations.enumeration;
        inner.doc.clone_from(&annotations.doc);
        inner
    }
}

impl<'a> Describer<'a> {
    /// The parameters of an entry point, or with `None` of the module, each also as a field.
    fn globals(&self, owner: Option<usize>) -> Vec<(&'a ir::Global, &'a Placement, ir::Field)> {
        let module = self.module;
        let owned = module.globals.iter().filter_map(|(id, global)| {
            let parameter = global.parameter.as_ref()?;
            (parameter.owner.map(|(entry, _)| entry as usize) == owner).then(|| {
                let field = ir::Field::new(global.name, module.global_type(id), global.span);
                (global, &parameter.placement, ir::Field { annotations: global.annotations.clone(), ..field })
            })
        });
        owned.into_vec()
    }

    fn layout_of_loose_data(&self, owner: Option<usize>) -> Layout {
        let module = self.module;
        owner.map_or(module.layouts.uniform, |entry| module.entry_layout(&module.entry_points[entry]))
    }

    pub(super) fn parameters(&mut self, owner: Option<usize>) -> Vec<Parameter> {
        let layout = self.layout_of_loose_data(owner);
        let globals = self.globals(owner);
        let describe = |(global, _, field): (&ir::Global, _, ir::Field)| Parameter {
            module: module_name(global.module),
            ..self.parameter(&field, layout)
        };
        globals.into_iter().mapped(describe)
    }

    pub(super) fn parameter(&mut self, field: &ir::Field, layout: Layout) -> Parameter {
        let layout = layout.within(field);
        Parameter {
            name: field.name.to_string(),
            module: None,
            ty: self.ty(field.ty, layout, field.annotations.enumeration),
            stride: layout.array_stride(self.module, field.ty),
            is_written: false,
            rust: rust_attributes(field.annotations.rust),
            place: Place(field.span),
            attributes: attributes(&field.annotations),
            doc: field.annotations.doc.clone(),
        }
    }

    pub(super) fn bindings(&mut self) -> Vec<Binding> {
        let module = self.module;
        let mut found = Vec::new();
        for owner in std::iter::once(None).chain((0..module.entry_points.len()).map(Some)) {
            found.push_all(self.loose_data(owner));
            for (global, placement, field) in self.globals(owner) {
                let path = Path::root(owner, global.span).enter(global.name, &global.annotations);
                self.walk(field.ty, placement, path, &mut found);
            }
        }
        let functions = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
        let count = functions.find_map(|function| function.annotations.rust.count);
        for (ty, placement) in &module.heaps {
            let mut path = Path { heap: Some(heap_of(module, *ty)), ..Path::root(None, Span::NONE) };
            (path.count, path.rust.count) = (Count::Unbounded, count);
            self.walk(*ty, placement, path, &mut found);
        }
        found
    }

    /// The buffer that gathers the plain data among the parameters, if there is any.
    fn loose_data(&mut self, owner: Option<usize>) -> Option<Binding> {
        let module = self.module;
        let layout = self.layout_of_loose_data(owner);
        let fields = self.globals(owner).into_iter().map(|(_, _, field)| field);
        let fields = fields.filtered(|field| layout.extent(module, field.ty).size > 0);
        if fields.is_empty() {
            return None;
        }
        let entry = owner.map(|entry| &module.entry_points[entry]);
        let name = entry.map_or("$globals".into(), |entry| format!("{}.$uniforms", entry.name));
        let slot = entry.map_or(module.uniform_slot, |entry| entry.uniform_slot);
        let kind = match (slot, entry) {
            (Some(_), _) => BufferKind::Constant,
            (None, Some(entry)) if entry.stage.is_ray_tracing() => BufferKind::ShaderRecord,
            (None, _) => BufferKind::PushConstant,
        };
        let annotations = Annotations::default();
        let definition = ir::Struct { name: Symbol::new(&name), module: None, fields, annotations, span: Span::NONE };
        let id = self.add_struct(&definition, layout);
        let element = Box::new(Type::Struct(id));
        let (size, rules) = (self.structs[id.0].size, layout.rules);
        let stride = ir::layout::round_up(size, self.structs[id.0].alignment);
        let ty = Type::Buffer { kind, access: Access::Read, element, size, stride, rules };
        Some(Binding { name, ..self.binding(ty, slot, None, &Path::root(owner, Span::NONE)) })
    }

    /// What a struct says of its visibility holds for all within it, unless the variable has said otherwise.
    fn take_visibility(&self, ty: ir::Type, path: &mut Path) {
        if let (TypeKind::Struct(id), 0) = (self.module.types.kind(ty), path.rust.visibility) {
            path.rust.visibility = self.module.types.structs[id].annotations.rust.visibility;
        }
    }

    fn walk(&mut self, ty: ir::Type, placement: &Placement, mut path: Path, found: &mut Vec<Binding>) {
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Array(element, length) => {
                path.count = match (path.count, length) {
                    (Count::Unbounded, _) | (_, Length::Unbounded) => Count::Unbounded,
                    (Count::One, _) => Count::Array(default_length(module, length)),
                    (Count::Array(outer), _) => Count::Array(outer.saturating_mul(default_length(module, length))),
                };
                self.walk(element, placement, path, found);
            }
            TypeKind::Struct(_) => {
                self.take_visibility(ty, &mut path);
                for (field, part) in module.types.fields(ty).iter().zip(&placement.parts) {
                    self.walk(field.ty, part, path.enter(field.name, &field.annotations), found);
                }
            }
            TypeKind::Buffer(buffer) if !buffer.kind.holds_array() => {
                let is_pushed = matches!(buffer.kind, BufferKind::PushConstant | BufferKind::ShaderRecord);
                // In Vulkan the slot of push constants only counts them.
                let is_counted = is_pushed && matches!(module.target, Target::SpirV | Target::Glsl);
                let slot = placement.slot.filter(|_| !is_counted);
                let described = self.ty(ty, module.layouts.uniform, path.enumeration);
                self.take_visibility(buffer.element, &mut path);
                if buffer.kind == BufferKind::ParameterBlock {
                    let (names, entry_point, doc) = (path.names.clone(), path.entry_point, path.doc.take());
                    path.block = Some(self.blocks.len());
                    self.blocks.push(Block { path: names, entry_point, ty: described.clone(), doc });
                }
                if is_pushed || slot.is_some() {
                    found.push(self.binding(described, slot, None, &path));
                }
                path.rust.dynamic_offset = false;
                for part in &placement.parts {
                    self.walk(buffer.element, part, path.clone(), found);
                }
            }
            _ if placement.slot.is_some() => {
                let described = self.ty(ty, module.layouts.uniform, path.enumeration);
                found.push(self.binding(described, placement.slot, placement.second_slot, &path));
            }
            _ => {}
        }
    }

    fn binding(&self, ty: Type, slot: Option<Slot>, second_slot: Option<Slot>, path: &Path) -> Binding {
        let scope = match &path.heap {
            Some(heap) => Some(format!("$heap.{}", heap.name)),
            None => path.entry_point.map(|entry| self.module.entry_points[entry].name.to_string()),
        };
        Binding {
            name: scope.into_iter().chain(path.names.clone()).into_vec().join("."),
            ty,
            count: path.count,
            slot,
            second_slot,
            rust: rust_attributes(path.rust),
            path: path.names.clone(),
            entry_point: path.entry_point,
            block: path.block,
            heap: path.heap.clone(),
            doc: path.doc.clone(),
            place: Place(path.span),
        }
    }
}
