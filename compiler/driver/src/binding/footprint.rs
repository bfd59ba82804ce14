//! How many slots, registers and spaces a type takes on a target.

use std::cell::RefCell;
use std::ops::{Index, IndexMut};

use slang_base::Map;
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Access, Buffer, BufferKind, Length, Module, Shape, Target, Type, TypeKind};

/// Something that parameters take in numbered units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// A binding within a descriptor set.
    Descriptor,
    /// A `b` register, or a Metal buffer.
    Constant,
    /// A `t` register, or a Metal texture.
    Resource,
    /// A `u` register.
    Unordered,
    Sampler,
    /// A whole descriptor set or register space.
    Space,
    PushConstant,
    ShaderRecord,
    Attachment,
    Specialization,
    /// These two count interface-typed values, for reflection alone.
    ExistentialType,
    ExistentialObject,
}

impl Class {
    pub const ALL: [Self; 12] = {
        use Class::*;
        [
            Descriptor,
            Constant,
            Resource,
            Unordered,
            Sampler,
            Space,
            PushConstant,
            ShaderRecord,
            Attachment,
            Specialization,
            ExistentialType,
            ExistentialObject,
        ]
    };

    pub fn of_register(letter: char) -> Option<Self> {
        match letter {
            'b' => Some(Self::Constant),
            't' => Some(Self::Resource),
            'u' => Some(Self::Unordered),
            's' => Some(Self::Sampler),
            _ => None,
        }
    }

    pub fn is_register(self) -> bool {
        matches!(self, Self::Constant | Self::Resource | Self::Unordered | Self::Sampler)
    }

    /// Whether it is numbered afresh in each space.
    pub fn lives_in_space(self) -> bool {
        self == Self::Descriptor || self.is_register()
    }

    /// Whether each element of an array takes its own. An array of descriptors is one binding.
    pub fn grows_with_arrays(self) -> bool {
        self.is_register() || matches!(self, Self::Attachment | Self::ExistentialObject)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerClass<T>([T; Class::ALL.len()]);

impl<T> Index<Class> for PerClass<T> {
    type Output = T;

    fn index(&self, class: Class) -> &T {
        &self.0[class as usize]
    }
}

impl<T> IndexMut<Class> for PerClass<T> {
    fn index_mut(&mut self, class: Class) -> &mut T {
        &mut self.0[class as usize]
    }
}

pub type Footprint = PerClass<u32>;

impl Footprint {
    pub fn of(classes: &[Class]) -> Self {
        let mut footprint = Self::default();
        for &class in classes {
            footprint[class] += 1;
        }
        footprint
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; Class::ALL.len()]
    }

    /// The classes in use.
    pub fn classes(&self) -> Vec<Class> {
        let (mut classes, mut index) = (Vec::new(), 0);
        while index < Class::ALL.len() {
            if self.0[index] > 0 {
                classes.push(Class::ALL[index]);
            }
            index += 1;
        }
        classes
    }

    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        for class in other.classes() {
            self[class] = self[class].saturating_add(other[class]);
        }
        self
    }

    /// What an array of `count` takes.
    #[must_use]
    pub fn times(mut self, count: u32) -> Self {
        for class in self.classes() {
            if class.grows_with_arrays() {
                self[class] = self[class].saturating_mul(count);
            }
        }
        self
    }
}

/// A target's way of counting.
pub struct Counter<'a> {
    pub module: &'a Module,
    /// Whether a parameter block takes a space of its own.
    pub blocks_take_spaces: bool,
    structs: RefCell<Map<Type, Footprint>>,
}

impl<'a> Counter<'a> {
    pub fn new(module: &'a Module, blocks_take_spaces: bool) -> Self {
        Self { module, blocks_take_spaces, structs: RefCell::default() }
    }

    pub fn uses_descriptors(&self) -> bool {
        !matches!(self.module.target, Target::Hlsl | Target::Msl)
    }

    pub fn footprint(&self, ty: Type) -> Footprint {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Struct(_) if types.is_existential(ty) => {
                Footprint::of(&[Class::ExistentialType, Class::ExistentialObject])
            }
            TypeKind::Struct(_) => {
                if let Some(known) = self.structs.borrow().get(&ty) {
                    return *known;
                }
                // A struct may hold a buffer of itself.
                self.structs.borrow_mut().insert(ty, Footprint::default());
                let sum = types
                    .fields(ty)
                    .iter()
                    .fold(Footprint::default(), |sum, field| sum.plus(&self.footprint(field.ty)));
                self.structs.borrow_mut().insert(ty, sum);
                sum
            }
            TypeKind::Array(element, Length::Unbounded) if !self.uses_descriptors() => {
                let mut footprint = Footprint::default();
                footprint[Class::Space] = self.resource_count(element);
                footprint
            }
            TypeKind::Array(element, length) => {
                self.footprint(element).times(default_length(self.module, length).max(1))
            }
            TypeKind::Buffer(buffer) => self.buffer(ty, buffer),
            TypeKind::Texture(texture) if texture.shape == Shape::SubpassInput => {
                Footprint::of(&self.own_classes(ty)).plus(&Footprint::of(&[Class::Attachment]))
            }
            _ if types.is_resource(ty) => Footprint::of(&self.own_classes(ty)),
            _ => Footprint::default(),
        }
    }

    fn buffer(&self, ty: Type, buffer: Buffer) -> Footprint {
        let mut footprint = Footprint::of(&self.own_classes(ty));
        let element = self.footprint(buffer.element);
        if buffer.kind.holds_array() || self.is_argument_buffer(buffer) {
            footprint[Class::ExistentialType] = element[Class::ExistentialType];
            footprint[Class::ExistentialObject] = element[Class::ExistentialObject];
            return footprint;
        }
        footprint = footprint.plus(&element);
        if self.takes_space(ty, buffer) {
            (footprint[Class::Space], footprint[Class::ExistentialObject]) = (footprint[Class::Space] + 1, 0);
            for class in footprint.classes().into_iter().filter(|class| class.lives_in_space()) {
                footprint[class] = 0;
            }
        }
        footprint
    }

    /// On Metal the resources in a parameter block are part of its bytes.
    pub fn is_argument_buffer(&self, buffer: Buffer) -> bool {
        buffer.kind == BufferKind::ParameterBlock && self.module.target == Target::Msl
    }

    /// A block that holds nothing but other blocks needs no space.
    pub fn takes_space(&self, ty: Type, buffer: Buffer) -> bool {
        buffer.kind == BufferKind::ParameterBlock
            && self.blocks_take_spaces
            && (!self.own_classes(ty).is_empty()
                || self.footprint(buffer.element).classes().iter().any(|class| class.lives_in_space()))
    }

    /// How many arrays an array of `ty` is split into.
    pub fn resource_count(&self, ty: Type) -> u32 {
        let ty = self.module.types.innermost(ty);
        match self.module.types.kind(ty) {
            TypeKind::Struct(_) if self.footprint(ty).is_empty() => 0,
            TypeKind::Struct(_) => self.module.types.fields(ty).iter().map(|field| self.resource_count(field.ty)).sum(),
            _ => self.own_classes(ty).len() as u32,
        }
    }

    /// The class of the buffer that gathers plain data.
    pub fn uniform_class(&self) -> Class {
        if self.uses_descriptors() { Class::Descriptor } else { Class::Constant }
    }

    /// The classes of a resource's slot and of any further slots, leaving out those of whatever it holds.
    pub fn own_classes(&self, ty: Type) -> Vec<Class> {
        let (target, kind) = (self.module.target, self.module.types.kind(ty));
        let Some(register) = self.register_class(ty) else { return Vec::new() };
        let first = match kind {
            TypeKind::Buffer(buffer) => {
                let is_empty = || {
                    buffer.layout.extent(self.module, buffer.element).size == 0 && !self.ends_in_array(buffer.element)
                };
                match buffer.kind {
                    _ if target == Target::Msl => Class::Constant,
                    kind if !kind.holds_array() && kind != BufferKind::Storage && is_empty() => return Vec::new(),
                    _ if target == Target::Hlsl => register,
                    BufferKind::PushConstant if target != Target::Cpp => Class::PushConstant,
                    BufferKind::ShaderRecord => Class::ShaderRecord,
                    _ => Class::Descriptor,
                }
            }
            _ if self.uses_descriptors() => Class::Descriptor,
            TypeKind::AccelerationStructure if target == Target::Msl => Class::Constant,
            TypeKind::Texture(_) if target == Target::Msl => Class::Resource,
            _ => register,
        };
        match kind {
            TypeKind::Texture(texture) if texture.combined && target == Target::Wgsl => vec![first, first],
            TypeKind::Texture(texture) if texture.combined && !self.uses_descriptors() => vec![first, Class::Sampler],
            TypeKind::Buffer(Buffer { kind: BufferKind::Append | BufferKind::Consume, .. }) => match target {
                Target::Hlsl => vec![first],
                // slangc leaves one unused after the counter.
                Target::Msl => vec![first; 3],
                _ => vec![first; 2],
            },
            _ => vec![first],
        }
    }

    /// Whether `ty` ends in an unbounded array of plain data, which has bytes although its size is 0.
    fn ends_in_array(&self, ty: Type) -> bool {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Array(element, Length::Unbounded) => !types.holds_resource(element),
            _ => types.fields(ty).last().is_some_and(|last| self.ends_in_array(last.ty)),
        }
    }

    /// The register that Direct3D gives a resource.
    pub fn register_class(&self, ty: Type) -> Option<Class> {
        let by_access = |access| if access == Access::Read { Class::Resource } else { Class::Unordered };
        Some(match self.module.types.kind(ty) {
            TypeKind::Buffer(buffer) => match buffer.kind {
                BufferKind::Texture => Class::Resource,
                BufferKind::Storage | BufferKind::Append | BufferKind::Consume => Class::Unordered,
                BufferKind::Structured | BufferKind::ByteAddress => by_access(buffer.access),
                _ => Class::Constant,
            },
            TypeKind::Texture(texture) => by_access(texture.access),
            TypeKind::Sampler { .. } => Class::Sampler,
            TypeKind::AccelerationStructure => Class::Resource,
            _ => return None,
        })
    }
}
