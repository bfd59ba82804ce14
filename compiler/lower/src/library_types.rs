//! The types that `[__type]` marks in the library: buffers, textures, pointers and the rest.

use crate::{Lowerer, codes};
use slang_base::Symbol;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    Access, AddressSpace, Annotations, Buffer, BufferKind, Length, MeshOutputKind, Shape, Texture, Topology, Type,
    TypeKind,
};
use slang_sema::{DeclId, DeclKind, Ty, address_space};
use slang_syntax::ast;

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
    fn normalized_format(&self, texture: Texture, annotations: &Annotations) -> Option<Symbol> {
        let suffix = if annotations.texel_encoding? == slang_ir::Encoding::Snorm { "_snorm" } else { "" };
        let channels = match self.module.types.part_count(texture.texel) {
            None | Some(1) => "r",
            Some(2) => "rg",
            _ => "rgba",
        };
        (texture.access != slang_ir::Access::Read).then(|| Symbol::new(&format!("{channels}8{suffix}")))
    }

    fn annotate(&mut self, ty: Type, annotations: &Annotations) -> Type {
        let kind = match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => TypeKind::Array(self.annotate(element, annotations), length),
            TypeKind::Texture(texture) => {
                let format = annotations.format.map(|format| Symbol::new(format.name()));
                let format = format.or(texture.format).or_else(|| self.normalized_format(texture, annotations));
                TypeKind::Texture(Texture { format, ..texture })
            }
            TypeKind::Buffer(mut buffer) => {
                if let Some(kind) = annotations.buffer_kind.filter(|_| buffer.kind == BufferKind::Constant) {
                    buffer.kind = kind;
                    if buffer.layout == self.module.layouts.uniform {
                        buffer.layout = self.module.layouts.push_constant;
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

    /// `docs/library.md` lists the tags.
    pub fn library_type(&mut self, decl: DeclId, args: &[Ty]) -> TypeKind {
        let syntax = self.program.decls[decl].syntax.clone();
        let marks = syntax.attribute("__type").map_or(&[][..], |attribute| &attribute.args);
        let Some(ast::ExprKind::String(tag)) = marks.first().map(|mark| &mark.kind) else { return TypeKind::Void };
        let variant = match marks.get(1).map(|mark| &mark.kind) {
            Some(&ast::ExprKind::Int { value, .. }) => value as usize,
            _ => 0,
        };
        let layouts = self.module.layouts;
        let (kind, layout) = match tag.as_str() {
            "constant_buffer" => (BufferKind::Constant, layouts.uniform),
            "parameter_block" => (BufferKind::ParameterBlock, layouts.parameter_block),
            "texture_buffer" => (BufferKind::Texture, layouts.storage),
            "storage_buffer" => (BufferKind::Storage, layouts.storage),
            "structured_buffer" => (BufferKind::Structured, layouts.storage),
            "append_buffer" => (BufferKind::Append, layouts.storage),
            "consume_buffer" => (BufferKind::Consume, layouts.storage),
            "byte_buffer" => (BufferKind::ByteAddress, layouts.storage),
            _ => return self.opaque_type(tag, variant, args),
        };
        let mut element = args.first().map_or(Type::UINT, |&element| self.lower_type(element));
        if kind == BufferKind::Constant {
            self.check_constant_buffer(element);
            element = self.with_bound_handles(element);
        }
        // A block with no resources needs none of an argument buffer's rules, so it can be the same on every target.
        let is_portable = kind == BufferKind::ParameterBlock && layouts.uniform.rules != slang_ir::layout::Rules::Metal;
        let layout = if is_portable && !self.module.types.holds_resource(element) { layouts.uniform } else { layout };
        TypeKind::Buffer(Buffer {
            kind,
            element,
            access: access(variant),
            layout: self.data_layout(args.get(1).copied().filter(|_| self.obeys_vulkan_layouts()), layout),
        })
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

    fn opaque_type(&mut self, tag: &str, variant: usize, args: &[Ty]) -> TypeKind {
        match tag {
            "string" => TypeKind::String,
            "pointer" => self.pointer_type(args),
            "ref" => TypeKind::Pointer(slang_ir::Pointer {
                pointee: self.lower_type(args[0]),
                space: AddressSpace::Any,
                layout: None,
            }),
            "atomic" => TypeKind::Atomic(self.scalar(args[0])),
            "sampler" => TypeKind::Sampler { comparison: variant != 0 },
            // It only takes a binding; `heaps` gives each use a variable of the right type.
            "dynamic_resource" if self.fixed_int(args[0]) == 0 => TypeKind::Buffer(Buffer {
                kind: BufferKind::ByteAddress,
                element: Type::UINT,
                access: Access::Read,
                layout: self.module.layouts.storage,
            }),
            "dynamic_resource" => TypeKind::Sampler { comparison: false },
            "acceleration_structure" => TypeKind::AccelerationStructure,
            "hit_object" => TypeKind::HitObject,
            "ray_query" => TypeKind::RayQuery { flags: self.fixed_int(args[0]) as u32 },
            "descriptor_handle" => {
                let resource = self.behind_pointer(args[0]);
                self.handle_type(resource)
            }
            "stream" => {
                let topology = [Topology::Points, Topology::Lines, Topology::Triangles][variant];
                TypeKind::Stream { topology, vertex: self.lower_type(args[0]) }
            }
            "patch" => TypeKind::Patch {
                output: variant != 0,
                element: self.lower_type(args[0]),
                count: self.fixed_int(args[1]) as u32,
            },
            "mesh_output" => {
                let kind = [MeshOutputKind::Vertices, MeshOutputKind::Indices, MeshOutputKind::Primitives][variant];
                TypeKind::MeshOutput { kind, element: self.lower_type(args[0]), count: self.fixed_int(args[1]) as u32 }
            }
            _ => TypeKind::Texture(self.texture_type(variant, args)),
        }
    }

    /// A struct may contain a pointer to itself.
    fn behind_pointer(&mut self, ty: Ty) -> Type {
        let open = std::mem::take(&mut self.open_structs);
        let lowered = self.lower_type(ty);
        self.open_structs = open;
        lowered
    }

    fn pointer_type(&mut self, args: &[Ty]) -> TypeKind {
        let pointee = if args[0] == Ty::VOID { Type::UINT } else { self.behind_pointer(args[0]) };
        if self.module.types.holds_resource(pointee) {
            self.error(
                codes::INVALID_ADDRESS,
                format!("`{}` is or has a resource, which no pointer can reach", self.program.show(args[0])),
            );
        }
        let (space, layout) = match self.fixed_int(args[2]) {
            address_space::GROUP_SHARED => (AddressSpace::Workgroup, None),
            _ => (AddressSpace::Device, Some(self.data_layout(Some(args[3]), self.module.layouts.pointer))),
        };
        TypeKind::Pointer(slang_ir::Pointer { pointee, space, layout })
    }

    /// A subpass input has its texel for an argument and no other.
    fn texture_type(&mut self, variant: usize, args: &[Ty]) -> Texture {
        let shape = args.get(1).and_then(|&shape| self.program.as_named(shape, DeclKind::Struct));
        let shape = match shape.map_or("", |(decl, _)| self.program.decls[decl].name.as_str()) {
            "__Shape1D" => Shape::D1,
            "__Shape2D" => Shape::D2,
            "__Shape3D" => Shape::D3,
            "__ShapeCube" => Shape::Cube,
            "__ShapeBuffer" => Shape::Buffer,
            _ => Shape::SubpassInput,
        };
        let texel = self.lower_type(args[0]);
        let mut int = |index: usize| args.get(index).map_or(0, |&arg| self.fixed_int(arg) as usize);
        Texture {
            shape,
            texel,
            arrayed: int(2) != 0,
            multisampled: int(3) != 0 || variant != 0,
            access: access(int(5)),
            depth: int(6) != 0,
            combined: int(7) != 0,
            format: None,
        }
    }
}

fn access(number: usize) -> Access {
    [Access::Read, Access::ReadWrite, Access::Write, Access::RasterizerOrdered, Access::Feedback][number.min(4)]
}
