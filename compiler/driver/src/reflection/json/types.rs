//! Describes a type and the layout of its fields, in JSON.

use slang_ir::layout::{Layout, Rules, default_length};
use slang_ir::{
    Access, Annotations, Buffer, BufferKind, DeclaredFormat, Field, Length, Scalar, Shape, Slot, Struct, Texture, Type,
    TypeKind, UserArgument,
};

use crate::binding::{Class, Counter, Footprint};
use crate::json::{Json, Object};

pub fn class_name(class: Class) -> &'static str {
    match class {
        Class::Descriptor => "descriptorTableSlot",
        Class::Constant => "constantBuffer",
        Class::Resource => "shaderResource",
        Class::Unordered => "unorderedAccess",
        Class::Sampler => "samplerState",
        Class::Space => "subElementRegisterSpace",
        Class::PushConstant => "pushConstantBuffer",
        Class::ShaderRecord => "shaderRecord",
        Class::Attachment => "inputAttachmentIndex",
        Class::Specialization => "specializationConstant",
        Class::ExistentialType => "existentialTypeParam",
        Class::ExistentialObject => "existentialObjectParam",
    }
}

fn kind(name: &str) -> Object {
    Object::default().with("kind", name)
}

/// How many slots of one class a type takes.
pub fn size(class: &str, count: u32) -> Object {
    kind(class).with("value", count)
}

pub fn array(count: u32, element: Object) -> Object {
    kind("array").with("elementCount", count).with("elementType", element)
}

pub fn slot_binding(class: &str, slot: Slot, count: u32) -> Object {
    let binding = kind(class).with_some("space", Some(slot.space).filter(|&space| space != 0));
    binding.with("index", slot.index).with_some("count", Some(count).filter(|&count| count != 1))
}

pub fn with_bindings(variable: Object, mut bindings: Vec<Object>) -> Object {
    if bindings.len() > 1 { variable.with("bindings", bindings) } else { variable.with_some("binding", bindings.pop()) }
}

pub fn with_user_attributes(object: Object, annotations: &Annotations) -> Object {
    let argument = |value: &UserArgument| match *value {
        UserArgument::Int(value) => Json::Bare(value.to_string()),
        UserArgument::Float(value) if value.is_finite() => Json::Bare(format!("{value:?}")),
        UserArgument::Text(text) => text.as_str().into(),
        _ => Json::Bare("null".into()),
    };
    let described = annotations.user_attributes.iter().map(|attribute| {
        let name = attribute.name.as_str();
        let arguments: Vec<_> = attribute.args.iter().map(argument).collect();
        Object::default().with("name", name.strip_suffix("Attribute").unwrap_or(name)).with("arguments", arguments)
    });
    object.with_some("userAttribs", Some(described.collect::<Vec<_>>()).filter(|list| !list.is_empty()))
}

fn scalar(scalar: Scalar) -> Object {
    let name = if scalar == Scalar::Bool { "bool".into() } else { format!("{}{}", scalar.family(), scalar.bits()) };
    kind("scalar").with("scalarType", name)
}

fn access_name(access: Access) -> Option<&'static str> {
    match access {
        Access::Read => None,
        Access::ReadWrite => Some("readWrite"),
        Access::Write => Some("write"),
        Access::RasterizerOrdered => Some("rasterOrdered"),
        Access::Feedback => Some("feedback"),
    }
}

pub struct Describer<'a> {
    pub counter: Counter<'a>,
    /// The buffer elements being described, since a struct may hold a buffer of itself.
    pub open: Vec<Type>,
}

impl Describer<'_> {
    /// What a type takes beside bytes. Within an argument buffer, resources are bytes.
    fn footprint(&self, ty: Type, layout: Layout) -> Footprint {
        let mut footprint = self.counter.footprint(ty);
        if layout.rules == Rules::MetalArgument {
            for class in footprint.classes().into_iter().filter(|&class| class.is_register() || class == Class::Space) {
                footprint[class] = 0;
            }
        }
        footprint
    }

    /// An unbounded array of one resource shows as the first register of each space that it takes.
    pub fn unbounded_bindings(&self, ty: Type, footprint: &Footprint, first_space: u32) -> Vec<Object> {
        let types = &self.counter.module.types;
        if !matches!(types.kind(ty), TypeKind::Array(_, Length::Unbounded)) || footprint[Class::Space] == 0 {
            return Vec::new();
        }
        let own = self.counter.own_classes(types.innermost(ty)).into_iter().zip(first_space..);
        own.map(|(class, space)| slot_binding(class_name(class), Slot { index: 0, space }, 1)).collect()
    }

    /// `None` for a type with no bytes, and for a `DifferentialPair`, which slangc leaves out.
    pub fn uniform_binding(&self, ty: Type, layout: Layout, offset: u32) -> Option<Object> {
        let module = self.counter.module;
        let is_unbounded_argument = layout.rules == Rules::MetalArgument
            && matches!(module.types.kind(ty), TypeKind::Array(_, Length::Unbounded));
        let size = Some(layout.extent(module, ty).size)
            .filter(|&size| (size > 0 || is_unbounded_argument) && !module.types.is_differential_pair(ty))?;
        let stride = match module.types.kind(ty) {
            TypeKind::Array(element, _) => layout.array_stride(module, element),
            TypeKind::Vector(element, _) => layout.extent(module, Type::scalar(element)).size,
            TypeKind::DescriptorHandle(_) => layout.extent(module, Type::UINT).size,
            _ => 0,
        };
        Some(kind("uniform").with("offset", offset).with("size", size).with("elementStride", stride))
    }

    /// `before` is what the buffer around the type takes, which its fields' slots count on from.
    pub fn laid_out(&mut self, ty: Type, layout: Layout, before: &Footprint) -> Object {
        self.repeated(ty, layout, before, 1)
    }

    /// In an array of `repeat` structs, each field's registers come that many times further on.
    fn repeated(&mut self, ty: Type, layout: Layout, before: &Footprint, repeat: u32) -> Object {
        let module = self.counter.module;

        let described = match module.types.kind(ty) {
            TypeKind::Struct(_) if module.types.is_existential(ty) => self.plain(ty),
            TypeKind::Struct(id) => {
                let definition = &module.types.structs[id];
                let fields = self.fields(definition, layout, before, repeat);
                with_user_attributes(self.plain(ty).with("fields", fields), &definition.annotations)
            }
            TypeKind::Array(element, length) => {
                let (count, stride) = (default_length(module, length), layout.array_stride(module, element));
                let element =
                    self.repeated(element, layout, &Footprint::default(), repeat.saturating_mul(count.max(1)));
                array(count, element).with_some("uniformStride", (stride > 0).then_some(stride))
            }
            TypeKind::Buffer(buffer) if !self.open.contains(&ty) => {
                self.open.push(ty);
                let described = self.buffer(ty, Buffer { layout: layout.of_contents(module, buffer), ..buffer });
                self.open.pop();
                described
            }
            _ => self.plain(ty),
        };
        let (footprint, extent) = (self.footprint(ty, layout), layout.extent(module, ty));
        let mut order = Vec::new();
        self.list_first_uses(ty, layout, &mut order);
        let size_of = |class: Option<Class>| match class {
            Some(class) => (footprint[class] > 0).then(|| size(class_name(class), footprint[class])),
            None => {
                (extent.size > 0).then(|| kind("uniform").with("value", extent.size).with("alignment", extent.align))
            }
        };
        described.with("sizes", order.into_iter().filter_map(size_of).collect::<Vec<_>>())
    }

    /// Adds the classes of slots that a type takes, and `None` for bytes, in the order in which its fields need them.
    fn list_first_uses(&self, ty: Type, layout: Layout, order: &mut Vec<Option<Class>>) {
        let module = self.counter.module;
        let classes = self.footprint(ty, layout).classes();
        if !classes.is_empty() {
            let fields = module.types.fields(module.types.innermost(ty));
            fields.iter().for_each(|field| self.list_first_uses(field.ty, layout, order));
        }
        let bytes = (layout.extent(module, ty).size > 0).then_some(None);
        for class in classes.into_iter().map(Some).chain(bytes) {
            if !order.contains(&class) {
                order.push(class);
            }
        }
    }

    /// A texture's declared format, or else the one that slangc takes texels other than `float`s to imply.
    pub fn format(&self, field: &Field) -> Option<&'static str> {
        let types = &self.counter.module.types;
        if let Some(declared) = field.annotations.format {
            return Some(declared.name());
        }
        let TypeKind::Texture(Texture { texel, .. }) = types.kind(types.innermost(field.ty)) else { return None };
        let element = types.scalar_of(texel).filter(|&element| element != Scalar::F32)?;
        let channels = &"rgba"[..types.part_count(texel).unwrap_or(1) as usize];
        let suffix = match element {
            _ if element.is_float() => "f",
            _ if element.is_signed() => "i",
            _ => "ui",
        };
        DeclaredFormat::from_name(&format!("{channels}{}{suffix}", element.bits())).map(DeclaredFormat::name)
    }

    fn fields(&mut self, definition: &Struct, layout: Layout, before: &Footprint, repeat: u32) -> Vec<Object> {
        let fields = &definition.fields;
        let (mut described, mut taken, mut bit_words) = (Vec::new(), Footprint::default(), 0..);
        for (field, offset) in fields.iter().zip(layout.fields(self.counter.module, fields).offsets) {
            let (layout, footprint) = (layout.within(field), self.footprint(field.ty, layout));
            let mut bindings = Vec::from_iter(self.uniform_binding(field.ty, layout, offset));
            let space = if footprint[Class::Space] > 0 { taken[Class::Space] } else { 0 };
            let unbounded = self.unbounded_bindings(field.ty, &footprint, space);
            for class in footprint.classes().into_iter().filter(|_| unbounded.is_empty()) {
                let earlier = if class.is_register() { taken.times(repeat)[class] } else { taken[class] };
                let slot = Slot { index: before[class].saturating_add(earlier), space };
                bindings.push(slot_binding(class_name(class), slot, footprint[class]));
            }
            bindings.extend(unbounded.into_iter().map(|binding| binding.with("count", "unbounded")));
            taken = taken.plus(&footprint);
            let bit_word = (!field.annotations.bit_fields.is_empty()).then(|| bit_words.next()).flatten();
            let name = bit_word.map_or(field.name.to_string(), |word| format!("$bit_field_backing_{word}"));
            let named = Object::default().with_some("name", (!definition.annotations.is_tuple).then_some(name));
            let variable = with_user_attributes(named, &field.annotations).with_some("format", self.format(field));
            let ty = self.repeated(field.ty, layout, &Footprint::default(), repeat);
            described.push(with_bindings(variable.with("type", ty), bindings));
        }
        described
    }

    fn buffer(&mut self, ty: Type, buffer: Buffer) -> Object {
        let nothing = Footprint::default();
        if buffer.kind.holds_array() {
            let element = (buffer.kind != BufferKind::ByteAddress)
                .then(|| self.laid_out(buffer.element, buffer.layout, &nothing));
            return self.plain(ty).with_some("resultType", element);
        }
        let mut own = Footprint::of(&self.counter.own_classes(ty));
        own[Class::Space] = u32::from(self.counter.takes_space(ty, buffer));
        let counts_on = if self.counter.is_argument_buffer(buffer) || buffer.layout.rules == Rules::MetalArgument {
            nothing
        } else {
            own
        };
        let at = |footprint: &Footprint, start: &Footprint| -> Vec<Object> {
            let binding =
                |class| slot_binding(class_name(class), Slot { index: start[class], space: 0 }, footprint[class]);
            footprint.classes().into_iter().map(binding).collect()
        };
        let mut element_bindings = at(&self.footprint(buffer.element, buffer.layout), &counts_on);
        element_bindings.extend(self.uniform_binding(buffer.element, buffer.layout, 0));
        let element = Object::default().with("type", self.laid_out(buffer.element, buffer.layout, &nothing));
        self.plain(ty)
            .with("elementType", self.laid_out(buffer.element, buffer.layout, &counts_on))
            .with("containerVarLayout", with_bindings(Object::default(), at(&own, &nothing)))
            .with("elementVarLayout", with_bindings(element, element_bindings))
    }

    /// Without any generic arguments.
    fn name(&self, ty: Type) -> Option<&'static str> {
        let types = &self.counter.module.types;
        Some(match types.kind(ty) {
            TypeKind::Struct(id) if types.is_existential(ty) => types.structs[id].name.as_str(),
            TypeKind::Struct(id) if types.structs[id].annotations.is_tuple => "Tuple",
            TypeKind::Struct(id) => types.structs[id].annotations.declared_name?.as_str(),
            TypeKind::Vector(..) => "vector",
            TypeKind::Matrix { .. } => "matrix",
            TypeKind::Array(..) => "Array",
            TypeKind::Pointer(_) => "Ptr",
            TypeKind::Atomic(_) => "Atomic",
            _ => types.scalar_of(ty)?.name(),
        })
    }

    /// A type with no layout, and without the types of its fields or of a buffer's contents.
    pub fn plain(&self, ty: Type) -> Object {
        let module = self.counter.module;

        let resource = |shape: &str| kind("resource").with("baseShape", shape);
        match module.types.kind(ty) {
            TypeKind::Scalar(element) | TypeKind::Atomic(element) => scalar(element),
            TypeKind::Vector(element, count) => {
                kind("vector").with("elementCount", count).with("elementType", scalar(element))
            }
            TypeKind::DescriptorHandle(_) => {
                kind("vector").with("elementCount", 2).with("elementType", scalar(Scalar::U32))
            }
            TypeKind::Matrix { element, rows, columns } => {
                kind("matrix").with("rowCount", rows).with("columnCount", columns).with("elementType", scalar(element))
            }
            TypeKind::Array(element, length) => array(default_length(module, length), self.plain(element)),
            TypeKind::Struct(_) => kind(if module.types.is_existential(ty) { "Interface" } else { "struct" })
                .with_some("name", self.name(ty)),
            TypeKind::Pointer(pointer) => kind("pointer").with_some("valueType", self.name(pointer.pointee)),
            TypeKind::Buffer(buffer) => match buffer.kind {
                BufferKind::Constant | BufferKind::PushConstant | BufferKind::ShaderRecord => kind("constantBuffer"),
                BufferKind::ParameterBlock => kind("parameterBlock"),
                BufferKind::Texture => kind("textureBuffer"),
                BufferKind::Storage => kind("shaderStorageBuffer"),
                BufferKind::Append => resource("structuredBuffer").with("access", "append"),
                BufferKind::Consume => resource("structuredBuffer").with("access", "consume"),
                BufferKind::Structured => resource("structuredBuffer").with_some("access", access_name(buffer.access)),
                BufferKind::ByteAddress => {
                    resource("byteAddressBuffer").with_some("access", access_name(buffer.access))
                }
            },
            TypeKind::Texture(Texture { shape, texel, access, arrayed, multisampled, combined, .. }) => {
                resource(match shape {
                    Shape::D1 => "texture1D",
                    Shape::D2 => "texture2D",
                    Shape::D3 => "texture3D",
                    Shape::Cube => "textureCube",
                    Shape::Buffer => "textureBuffer",
                    Shape::SubpassInput => "subpassInput",
                })
                .with_some("array", arrayed.then_some(true))
                .with_some("multisample", multisampled.then_some(true))
                .with_some("combined", combined.then_some(true))
                .with_some("access", access_name(access))
                .with("resultType", self.plain(texel))
            }
            TypeKind::Sampler { .. } => kind("samplerState"),
            TypeKind::AccelerationStructure => resource("accelerationStructure"),
            TypeKind::Stream { .. } => kind("outputStream"),
            _ => kind("None"),
        }
    }
}
