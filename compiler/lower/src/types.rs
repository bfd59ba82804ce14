//! Concrete checker types, as IR types.

use crate::{Lowerer, codes};
use slang_base::{Span, Symbol, limits};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    Access, AddressSpace, Annotations, Buffer, BufferKind, Field, Length, MeshOutputKind, Scalar, Shape, Struct,
    Texture, Topology, Type, TypeKind,
};
use slang_sema::{Builtin, DeclId, DeclKind, Ty, TyKind, address_space};
use slang_syntax::ast;

/// Longer names, made from generic arguments, stop being of use to a reader.
const MAX_NAME_LENGTH: usize = 60;

/// Text as an identifier: `Pair<int, float>` is `Pair_int_float`.
pub(crate) fn identifier(text: &str) -> Symbol {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let name: String = words
        .join("_")
        .trim_start_matches("__")
        .chars()
        .take(if words.len() > 1 { MAX_NAME_LENGTH } else { usize::MAX })
        .collect();
    Symbol::new(if name.starts_with(|c: char| c.is_alphabetic() || c == '_') { &name } else { "unnamed" })
}

pub(crate) fn plain_field(name: &str, ty: Type) -> Field {
    Field { name: Symbol::new(name), ty, annotations: Annotations::default(), span: Span::NONE }
}

impl Lowerer<'_> {
    /// The IR type of a type as it is written in the current body.
    pub fn type_here(&mut self, ty: Ty) -> Type {
        let ty = self.concrete(ty);
        self.lower_type(ty)
    }

    pub fn lower_type(&mut self, ty: Ty) -> Type {
        if let TyKind::Scalar(scalar) = self.program.types.kind(ty) {
            return Type::scalar(scalar);
        }
        if let Some(&known) = self.types.get(&ty) {
            if self.open_structs.contains(&known) {
                self.error(codes::RECURSIVE_TYPE, format!("`{}` contains itself", self.program.show(ty)));
                return Type::INT;
            }
            return known;
        }
        if self.has_run_away {
            return Type::INT;
        }
        let args = self.program.types.parts(self.program.types.kind(ty));
        let is_too_long =
            args.iter().any(|&arg| self.program.pack_items(arg).is_some_and(|items| items.len() > limits::PACK_LENGTH));
        if is_too_long
            || self.program.types.depth(ty) > limits::INSTANTIATION_DEPTH
            || self.types.len() > limits::INSTANCES
        {
            self.has_run_away = true;
            self.error(
                codes::LIMIT_EXCEEDED,
                format!("generic arguments grow beyond {} in depth or number", limits::INSTANTIATION_DEPTH),
            );
            return Type::INT;
        }
        let lowered = self.lower_new_type(ty);
        self.types.insert(ty, lowered);
        lowered
    }

    fn lower_new_type(&mut self, ty: Ty) -> Type {
        let kind = match self.program.types.kind(ty) {
            _ if self.is_dynamic(ty) => return self.existential_type(ty),
            TyKind::Vector(element, count) => {
                let (element, count) = (self.scalar(element), self.side(count));
                return self.module.types.vector(element, count);
            }
            TyKind::Matrix(element, rows, columns) => {
                TypeKind::Matrix { element: self.scalar(element), rows: self.side(rows), columns: self.side(columns) }
            }
            TyKind::Array(element, length) => TypeKind::Array(self.lower_type(element), self.length(length)),
            TyKind::Pack(items) => return self.tuple_type(&self.program.types.items(items)),
            TyKind::Named(decl, _) if self.program.decls[decl].kind == DeclKind::Enum => {
                let tag = self.program.enum_tag(decl);
                return self.lower_type(tag);
            }
            TyKind::Named(decl, args) => match self.program.decls[decl].builtin {
                Builtin::None | Builtin::Optional | Builtin::DifferentialPair => return self.struct_type(ty, decl),
                Builtin::Tuple => return self.lower_type(self.program.tuple_pack(ty)),
                _ => self.library_type(decl, &self.program.types.items(args)),
            },
            TyKind::NullPtr => return Type::scalar(Scalar::U64),
            TyKind::Error => return Type::INT,
            _ => TypeKind::Void,
        };
        self.module.types.intern(kind)
    }

    fn scalar(&mut self, ty: Ty) -> Scalar {
        let tag = self.program.underlying(ty);
        self.program.types.as_scalar(tag).unwrap_or_else(|| {
            self.error(codes::INVALID_SHAPE, format!("expected a scalar type, found `{}`", self.program.show(ty)));
            Scalar::I32
        })
    }

    fn side(&mut self, count: Ty) -> u32 {
        let count = self.fixed_int(count);
        if !(1..=4).contains(&count) {
            self.error(codes::INVALID_SHAPE, format!("a vector or matrix has 1 to 4 elements a side, not {count}"));
        }
        count.clamp(1, 4) as u32
    }

    fn length(&mut self, length: Ty) -> Length {
        if length == Ty::UNSIZED {
            return Length::Unbounded;
        }
        let constant = self.compile_time_value(length);
        match self.module.constants.as_int(constant) {
            Some(count @ 0..=limits::ARRAY_LENGTH) => Length::Fixed(count as u32),
            Some(count) => {
                self.error(codes::INVALID_SHAPE, format!("an array cannot have {count} elements"));
                Length::Fixed(1)
            }
            None => Length::Specialized(constant),
        }
    }

    pub fn add_struct(&mut self, name: &str, fields: Vec<Field>) -> Type {
        let annotations = Annotations::default();
        self.module.types.add_struct(Struct {
            name: identifier(name),
            module: None,
            fields,
            annotations,
            span: Span::NONE,
        })
    }

    fn tuple_type(&mut self, items: &[Ty]) -> Type {
        let mut fields = Vec::new();
        for (index, &item) in items.iter().enumerate() {
            fields.push(plain_field(&format!("value{index}"), self.lower_type(item)));
        }
        self.add_struct(&format!("Tuple {}", self.program.show_all(items)), fields)
    }

    fn struct_type(&mut self, ty: Ty, decl: DeclId) -> Type {
        let declared = &self.program.decls[decl];
        let (syntax, span, is_library, module) =
            (declared.syntax.clone(), declared.span, declared.is_library(), declared.module);
        if declared.is_linked
            && matches!(
                &syntax.kind,
                ast::DeclKind::GlobalTypeParam { .. } | ast::DeclKind::Struct(ast::Aggregate { has_body: false, .. })
            )
        {
            let code = if matches!(syntax.kind, ast::DeclKind::Struct(_)) {
                codes::UNRESOLVED_SYMBOL
            } else {
                codes::UNBOUND_GLOBAL_GENERIC
            };
            self.program.diagnostics.error(code, span, format!("nothing defines the type `{}`", declared.name));
        }
        if let ast::DeclKind::Class(_) = syntax.kind {
            self.program.diagnostics.error(codes::CLASS, span, "a shader has no heap for a `class`; use a `struct`");
        }
        if self.open_structs.len() > limits::NESTING_DEPTH as usize {
            self.error(codes::LIMIT_EXCEEDED, format!("structs nest more than {} deep", limits::NESTING_DEPTH));
            self.has_run_away = true;
            return Type::INT;
        }
        let lowered = self.add_struct(&self.program.show(ty), Vec::new());
        let TypeKind::Struct(id) = self.module.types.kind(lowered) else { return lowered };
        self.types.insert(ty, lowered);
        self.open_structs.push(lowered);
        self.check_requirements(decl);
        let args = self.program.types.parts(self.program.types.kind(ty));
        let outer_span = self.draft.span;
        let mut fields = Vec::new();
        for (field, ty) in self.program.fields(decl).iter().zip(self.program.field_types(ty)) {
            let span = field.decl.map_or(span, |decl| self.program.decls[decl].span);
            self.draft.span = span.or(outer_span);
            let mut annotations =
                field.decl.map(|decl| self.decl_annotations(decl, &args, Some(ty))).unwrap_or_default();
            annotations.attributes.extend((!field.bits.is_empty()).then(|| crate::annotations::flag("bit_fields")));
            let ty = self.annotated_type(ty, &annotations);
            fields.push(Field { name: identifier(field.name.as_str()), ty, annotations, span });
        }
        self.draft.span = outer_span;
        self.open_structs.pop();
        let nested =
            |field: &Field| self.field_counts.get(&self.module.types.innermost(field.ty)).copied().unwrap_or(0);
        let count = fields.iter().fold(0u32, |count, field| count.saturating_add(1 + nested(field)));
        if count > limits::NESTED_FIELDS {
            let message =
                format!("with those of the structs within it, this has more than {} fields", limits::NESTED_FIELDS);
            self.program.diagnostics.error(codes::LIMIT_EXCEEDED, span, message);
            fields.iter_mut().for_each(|field| field.ty = Type::INT);
            self.has_run_away = true;
        } else {
            self.field_counts.insert(lowered, count);
        }
        let annotations = self.decl_annotations(decl, &args, None);
        let module = (!is_library).then(|| self.program.module_name(module));
        self.module.types.structs[id] =
            Struct { name: self.module.types.structs[id].name, module, fields, annotations, span };
        lowered
    }

    /// Some of what a declaration says of a resource is part of its type in the IR.
    pub fn annotated_type(&mut self, ty: Ty, annotations: &Annotations) -> Type {
        let lowered = self.lower_type(ty);
        if annotations.attributes.is_empty() && annotations.matrix_order.is_none() {
            lowered
        } else {
            self.annotate(lowered, annotations)
        }
    }

    fn annotate(&mut self, ty: Type, annotations: &Annotations) -> Type {
        let kind = match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => TypeKind::Array(self.annotate(element, annotations), length),
            TypeKind::Texture(texture) => {
                let format = annotations.text("format").or(annotations.text("vk_image_format")).map(Symbol::new);
                TypeKind::Texture(Texture { format: format.or(texture.format), ..texture })
            }
            TypeKind::Buffer(mut buffer) => {
                if let Some(kind) = special_buffer_kind(annotations).filter(|_| buffer.kind == BufferKind::Constant) {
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

    /// A type that `[__type]` marks; `docs/library.md` lists them.
    fn library_type(&mut self, decl: DeclId, args: &[Ty]) -> TypeKind {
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
        let is_unsized = |ty| matches!(types.kind(ty), TypeKind::Array(element, Length::Unbounded) if !types.is_resource(types.innermost(element)));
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

pub(crate) fn special_buffer_kind(annotations: &Annotations) -> Option<BufferKind> {
    let has = |name: &str| annotations.has(name) || annotations.has(&format!("vk_{name}"));
    has("push_constant")
        .then_some(BufferKind::PushConstant)
        .or(has("shader_record").then_some(BufferKind::ShaderRecord))
}
