//! Lists the parameters, and flattens them into what a host binds.

use slang_base::{Span, Symbol};
use slang_ir::layout::{Layout, default_length};
use slang_ir::{self as ir, Access, Annotations, BufferKind, Length, Placement, RustOptions, Slot, Target, TypeKind};

use super::{Describer, attributes, module_name, rust_attributes};
use crate::reflect::{Binding, Count, Parameter, Type};

/// Where a walk through a parameter has got to.
#[derive(Clone)]
struct Path {
    name: String,
    count: Count,
    rust: RustOptions,
    enumeration: Option<ir::EnumId>,
}

impl Path {
    fn root(name: String) -> Self {
        Self { name, count: Count::One, rust: RustOptions::default(), enumeration: None }
    }

    fn enter(&self, name: &str, annotations: &Annotations) -> Self {
        Self {
            name: if self.name.is_empty() { name.into() } else { format!("{}.{name}", self.name) },
            count: self.count,
            rust: annotations.rust.within(self.rust),
            enumeration: annotations.enumeration,
        }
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
        owned.collect()
    }

    fn layout_of_loose_data(&self, owner: Option<usize>) -> Layout {
        let module = self.module;
        owner.map_or(module.layouts.uniform, |entry| module.entry_layout(&module.entry_points[entry]))
    }

    pub(super) fn parameters(&mut self, owner: Option<usize>) -> Vec<Parameter> {
        let layout = self.layout_of_loose_data(owner);
        let globals = self.globals(owner);
        let describe = |(global, _, field): (&ir::Global, _, ir::Field)| Parameter {
            name: global.name.to_string(),
            module: module_name(global.module),
            ty: self.ty(field.ty, layout.within(&field), global.annotations.enumeration),
            attributes: attributes(&global.annotations),
            doc: global.annotations.doc.clone(),
        };
        globals.into_iter().map(describe).collect()
    }

    pub(super) fn bindings(&mut self) -> Vec<Binding> {
        let module = self.module;
        let mut found = Vec::new();
        for owner in std::iter::once(None).chain((0..module.entry_points.len()).map(Some)) {
            found.extend(self.loose_data(owner));
            let scope = Path::root(owner.map_or(String::new(), |entry| module.entry_points[entry].name.to_string()));
            for (global, placement, field) in self.globals(owner) {
                self.walk(field.ty, placement, scope.enter(global.name.as_str(), &global.annotations), &mut found);
            }
        }
        let mut functions = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
        let count = functions.find_map(|function| function.annotations.rust.count);
        for (ty, placement) in &module.heaps {
            let mut path = Path::root(format!("$heap.{}", self.bound.heap_name(*ty)));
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
        let fields: Vec<_> = fields.filter(|field| layout.extent(module, field.ty).size > 0).collect();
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
        let ty = Type::Buffer { kind, access: Access::Read, element, size: self.structs[id.0].size };
        Some(Binding { name, ty, count: Count::One, slot, second_slot: None, rust: Default::default() })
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
                for (field, part) in module.types.fields(ty).iter().zip(&placement.parts) {
                    self.walk(field.ty, part, path.enter(field.name.as_str(), &field.annotations), found);
                }
            }
            TypeKind::Buffer(buffer) if !buffer.kind.holds_array() => {
                let is_pushed = matches!(buffer.kind, BufferKind::PushConstant | BufferKind::ShaderRecord);
                // In Vulkan the slot of push constants only counts them.
                let is_counted = is_pushed && matches!(module.target, Target::SpirV | Target::Glsl);
                let slot = placement.slot.filter(|_| !is_counted);
                if is_pushed || slot.is_some() {
                    found.push(self.binding(ty, slot, None, &path));
                }
                path.rust.dynamic_offset = false;
                for part in &placement.parts {
                    self.walk(buffer.element, part, path.clone(), found);
                }
            }
            _ if placement.slot.is_some() => found.push(self.binding(ty, placement.slot, placement.second_slot, &path)),
            _ => {}
        }
    }

    fn binding(&mut self, ty: ir::Type, slot: Option<Slot>, second_slot: Option<Slot>, path: &Path) -> Binding {
        let ty = self.ty(ty, self.module.layouts.uniform, path.enumeration);
        Binding { name: path.name.clone(), ty, count: path.count, slot, second_slot, rust: rust_attributes(path.rust) }
    }
}
