//! The types that `[__type]` marks in the library: buffers, textures, pointers and the rest.

use super::tags::ACCESSES;
use crate::types::LibraryType;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{DeclaredFormat, Encoding, ImageFormat};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    Access, AddressSpace, Annotations, Buffer, BufferKind, Length, Pointer, Shape, Texture, Type, TypeKind,
};
use slang_sema::{DeclId, DeclKind, Ty, address_space};

impl Lowerer<'_> {
    /// Some of what a declaration says of a resource is part of its type in the IR.
    pub fn annotated_type(&mut self, ty: Ty, annotations: &Annotations) -> Type {
        let lowered = self.lower_type(ty);
        if !self.module.types.is_resource(self.module.types.innermost(lowered)) {
            lowered
        } else {
            self.annotate(lowered, annotations)
        }
    }

    /// As in slangc, the normalised texels of a storage texture are taken to have 8 bits a channel.
    fn normalized_format(&self, texture: Texture, annotations: &Annotations) -> Option<DeclaredFormat> {
        use ImageFormat::*;
        let [one, two, four] = match annotations.texel_encoding? {
            Encoding::Snorm => [R8Snorm, Rg8Snorm, Rgba8Snorm],
            _ => [R8Unorm, Rg8Unorm, Rgba8Unorm],
        };
        let format = match self.module.types.part_count(texture.texel) {
            None | Some(1) => one,
            Some(2) => two,
            _ => four,
        };
        (texture.access != slang_ir::Access::Read).then_some(DeclaredFormat::Known(format))
    }

    fn annotate(&mut self, ty: Type, annotations: &Annotations) -> Type {
        let kind = match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => TypeKind::Array(self.annotate(element, annotations), length),
            TypeKind::Texture(texture) => {
                let format =
                    annotations.format.or(texture.format).or_else(|| self.normalized_format(texture, annotations));
                TypeKind::Texture(Texture { format, ..texture })
            }
            TypeKind::Buffer(mut buffer) => {
                if let Some(kind) = annotations.buffer_kind.filter(|_| buffer.kind == BufferKind::Constant) {
                    buffer.kind = kind;
                    if buffer.layout == self.module.layouts.uniform {
                        buffer.layout = self.module.layouts.of_marked(kind);
                    }
                }
                buffer.layout.order = annotations.matrix_order.unwrap_or(buffer.layout.order);
                TypeKind::Buffer(buffer)
            }
            _ => return ty,
        };
        self.module.types.intern(kind)
    }

    /// Whether `[vk::offset]` and the data layout of a buffer count. slangc ignores them in HLSL and MSL.
    pub fn obeys_vulkan_layouts(&self) -> bool {
        !self.request.follows_slangc || !matches!(self.module.target, slang_ir::Target::Hlsl | slang_ir::Target::Msl)
    }

    /// The layout that a data-layout type names.
    pub fn data_layout(&self, named: Option<Ty>, default: Layout) -> Layout {
        let decl = named.and_then(|ty| self.program.as_named(ty, DeclKind::Struct));
        let rules = match decl.map_or("", |(decl, _)| self.program.decls[decl].name.as_str()) {
            "Std140DataLayout" => Rules::Std140,
            "Std430DataLayout" => Rules::Std430,
            "ScalarDataLayout" => Rules::Scalar,
            "CDataLayout" => Rules::C,
            "DefaultPushConstantDataLayout" => self.module.layouts.push_constant.rules,
            _ => default.rules,
        };
        Layout { rules, ..default }
    }

    pub fn library_type(&mut self, decl: DeclId, args: &[Ty]) -> TypeKind {
        match self.program.decls[decl].library_type.expect("the library's test reads every tag") {
            LibraryType::Composite(_) => unreachable!("the checker has a kind of type for it"),
            LibraryType::Buffer(kind, access) => TypeKind::Buffer(self.buffer_type(kind, access, args)),
            LibraryType::Texture => TypeKind::Texture(self.texture_type(args)),
            LibraryType::SubpassInput { multisampled } => TypeKind::Texture(Texture {
                shape: Shape::SubpassInput,
                texel: self.texel_type(args[0]),
                access: Access::Read,
                arrayed: false,
                multisampled,
                depth: false,
                combined: false,
                format: None,
            }),
            LibraryType::Sampler { comparison } => TypeKind::Sampler { comparison },
            LibraryType::AccelerationStructure => TypeKind::AccelerationStructure,
            LibraryType::DescriptorHandle => {
                let resource = self.behind_pointer(args[0]);
                self.handle_type(resource)
            }
            // It only takes a binding; `heaps` gives each use a variable of the right type.
            LibraryType::DynamicResource if self.fixed_int(args[0]) == 0 => {
                TypeKind::Buffer(self.buffer_type(BufferKind::ByteAddress, Access::Read, &[]))
            }
            LibraryType::DynamicResource => TypeKind::Sampler { comparison: false },
            LibraryType::String => TypeKind::String,
            LibraryType::Pointer => self.pointer_type(args),
            LibraryType::Ref => {
                TypeKind::Pointer(Pointer { pointee: self.lower_type(args[0]), space: AddressSpace::Any, layout: None })
            }
            LibraryType::Atomic => TypeKind::Atomic(self.scalar(args[0])),
            LibraryType::RayQuery => TypeKind::RayQuery { flags: self.fixed_int(args[0]) as u32 },
            LibraryType::NarrowFloat(narrow) => TypeKind::Scalar(narrow.storage()),
            LibraryType::Cooperative(kind) => TypeKind::Cooperative(self.cooperative_type(kind, args)),
            LibraryType::HitObject => TypeKind::HitObject,
            LibraryType::Stream(topology) => TypeKind::Stream { topology, vertex: self.lower_type(args[0]) },
            LibraryType::Patch { output } => {
                TypeKind::Patch { output, element: self.lower_type(args[0]), count: self.fixed_int(args[1]) as u32 }
            }
            LibraryType::MeshOutput(kind) => {
                TypeKind::MeshOutput { kind, element: self.lower_type(args[0]), count: self.fixed_int(args[1]) as u32 }
            }
        }
    }

    /// `args` are the element and the data layout, if it has those.
    fn buffer_type(&mut self, kind: BufferKind, access: Access, args: &[Ty]) -> Buffer {
        let mut element = args.first().map_or(Type::UINT, |&element| self.lower_type(element));
        if element == Type::VOID {
            self.error(codes::VOID_VARIABLE, "a buffer cannot hold `void`");
            element = Type::UINT;
        }
        if kind == BufferKind::Constant {
            self.check_constant_buffer(element);
            element = self.with_bound_handles(element);
        } else if kind == BufferKind::ParameterBlock && self.module.target == slang_ir::Target::SpirV {
            self.check_constant_buffer(element);
        }
        let layouts = self.module.layouts;
        // A block with no resources needs none of an argument buffer's rules, so it can be the same on every target.
        let is_portable = || layouts.uniform.rules != Rules::Metal && !self.module.types.holds_resource(element);
        let default = match kind {
            BufferKind::Constant => layouts.uniform,
            BufferKind::ParameterBlock if is_portable() => layouts.uniform,
            BufferKind::ParameterBlock => layouts.parameter_block,
            _ => layouts.storage,
        };
        let named = args.get(1).copied().filter(|_| self.obeys_vulkan_layouts());
        Buffer { kind, element, access, layout: self.data_layout(named, default) }
    }

    fn check_constant_buffer(&mut self, contents: Type) {
        let types = &self.module.types;
        let is_unsized = |ty| {
            matches!(types.kind(ty), TypeKind::Array(_, Length::Unbounded)) && !types.is_resource(types.innermost(ty))
        };
        if let Some(field) = types.fields(contents).iter().find(|field| is_unsized(field.ty)) {
            self.program.diagnostics.error(
                codes::UNSIZED_IN_CONSTANT_BUFFER,
                field.span,
                "a constant buffer cannot hold an unsized array; use a `StructuredBuffer`",
            );
        }
    }

    /// A struct may contain a pointer to itself.
    fn behind_pointer(&mut self, ty: Ty) -> Type {
        let open = std::mem::take(&mut self.types.open_structs);
        let lowered = self.lower_type(ty);
        self.types.open_structs = open;
        lowered
    }

    fn pointer_type(&mut self, args: &[Ty]) -> TypeKind {
        let pointee = if args[0] == Ty::VOID { Type::UINT } else { self.behind_pointer(args[0]) };
        self.types.pointees.push((args[0], self.blame()));
        let (space, layout) = match self.fixed_int(args[2]) {
            address_space::GROUP_SHARED => (AddressSpace::Workgroup, None),
            _ => (AddressSpace::Device, Some(self.data_layout(Some(args[3]), self.module.layouts.pointer))),
        };
        TypeKind::Pointer(Pointer { pointee, space, layout })
    }

    pub fn check_pointees(&mut self) {
        for (pointee, span) in std::mem::take(&mut self.types.pointees) {
            let lowered = self.lower_type(pointee);
            if self.module.types.holds_resource(lowered) {
                let message =
                    format!("`{}` is or has a resource, which no pointer can reach", self.program.show(pointee));
                self.program.diagnostics.error(codes::INVALID_ADDRESS, span, message);
            }
        }
    }

    fn texel_type(&mut self, texel: Ty) -> Type {
        let ty = self.lower_type(texel);
        if matches!(self.module.types.kind(ty), TypeKind::Scalar(_) | TypeKind::Vector(..)) {
            return ty;
        }
        let message = format!("a texel is a number or a vector, which `{}` is not", self.program.show(texel));
        self.error(codes::INVALID_TEXEL, message);
        Type::FLOAT
    }

    fn texture_type(&mut self, args: &[Ty]) -> Texture {
        let shape = args.get(1).and_then(|&shape| self.program.as_named(shape, DeclKind::Struct));
        let shape = match shape.map_or("", |(decl, _)| self.program.decls[decl].name.as_str()) {
            "__Shape1D" => Shape::D1,
            "__Shape2D" => Shape::D2,
            "__Shape3D" => Shape::D3,
            "__ShapeCube" => Shape::Cube,
            "__ShapeBuffer" => Shape::Buffer,
            _ => {
                self.error(codes::INVALID_SHAPE, "a texture has one of the library's shapes");
                Shape::D2
            }
        };
        let access = args.get(5).map_or(0, |&arg| self.fixed_int(arg) as usize);
        let access = ACCESSES[access.min(ACCESSES.len() - 1)];
        // A feedback texture's argument says what it records, and is no texel.
        let texel = if access == Access::Feedback { self.lower_type(args[0]) } else { self.texel_type(args[0]) };
        let mut int = |index: usize| args.get(index).map_or(0, |&arg| self.fixed_int(arg) as usize);
        Texture {
            shape,
            texel,
            arrayed: int(2) != 0,
            multisampled: int(3) != 0,
            access,
            depth: int(6) != 0,
            combined: int(7) != 0,
            format: None,
        }
    }
}
