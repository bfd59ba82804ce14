//! Carries what the user wrote on a declaration into the IR.

use crate::body::Frame;
use crate::{Lowerer, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::layout::MatrixOrder;
use slang_ir::{
    Annotations, BufferKind, ConstId, DerivativeGroup, Encoding, Enum, EnumCase, EnumId, GroupSide, InputPrimitive,
    Interpolation, MeshOutputKind, Register, Sampling, Semantic, Slot, UserArgument, UserAttribute, Value,
};
use slang_sema::{Attribute, AttributeKind, Callee, DeclId, DeclKind, Expr, Number, Setting, Ty, TyKind};
use slang_syntax::ast::{self, ModifierKind, SemanticKind};

/// Direct3D's range, which is also the least that Vulkan promises.
const TESSELLATION_FACTORS: std::ops::RangeInclusive<f64> = 1.0..=64.0;

impl Lowerer<'_> {
    /// `args` are the declaration's generic arguments, and `ty` its type if it is a variable.
    pub fn decl_annotations(&mut self, decl: DeclId, args: &[Ty], ty: Option<Ty>) -> Annotations {
        let syntax = self.program.decls[decl].syntax.clone();
        self.annotations(decl, &syntax, args, ty)
    }

    pub fn annotations(&mut self, context: DeclId, syntax: &ast::Decl, args: &[Ty], ty: Option<Ty>) -> Annotations {
        let mut annotations = Annotations::default();
        for modifier in &syntax.modifiers {
            apply_modifier(&mut annotations, modifier);
        }
        for attribute in self.program.attributes(context, syntax) {
            match attribute.setting {
                Setting::Mark(kind) => apply_mark(&mut annotations, kind),
                _ => self.apply_setting(&mut annotations, attribute, args),
            }
        }
        if self.program.decls[context].is_library() {
            return annotations;
        }
        if syntax.doc.is_some() {
            annotations.doc = syntax.doc.clone();
        }
        if let ast::DeclKind::Var(ast::Var { ty: Some(written), .. }) = &syntax.kind
            && let Some(modifier) = texel_modifier(written)
        {
            apply_modifier(&mut annotations, modifier);
        }
        for semantic in &syntax.semantics {
            match semantic.kind {
                SemanticKind::Plain(text) => annotations.semantic = Some(split_semantic(text, semantic.span)),
                SemanticKind::Register { slot, space } => {
                    let (class, index) = slot.map_or((None, 0), |(class, index)| (Some(class), index));
                    annotations.registers.push(Register { class, index, space, span: semantic.span });
                }
                SemanticKind::PackOffset(offset) => annotations.offset = Some(offset),
                SemanticKind::PayloadAccess { write, ref stages } => {
                    let access = annotations.payload_access.get_or_insert_default();
                    let flags = if write { &mut access.writes } else { &mut access.reads };
                    for (flag, party) in flags.iter_mut().zip(slang_ir::PayloadAccess::PARTIES) {
                        *flag |= stages.iter().any(|stage| stage.symbol.as_str() == party);
                    }
                }
                SemanticKind::BitField(_) => {}
            }
        }
        if let Some(ty) = ty {
            if let Some(by_row) = self.program.is_row_major(context, syntax, ty, args) {
                annotations.matrix_order = Some(if by_row { MatrixOrder::RowMajor } else { MatrixOrder::ColumnMajor });
            }
            if let Some(enumeration) = self.enum_within(ty) {
                annotations.enumeration = Some(enumeration);
            }
        }
        annotations
    }

    fn apply_setting(&mut self, annotations: &mut Annotations, Attribute { setting, span }: Attribute, args: &[Ty]) {
        let stage = &mut annotations.stage;
        match setting {
            Setting::Mark(kind) => apply_mark(annotations, kind),
            Setting::NumThreads(sides) => {
                let side =
                    |axis: usize| sides.get(axis).map_or(GroupSide::Fixed(1), |&side| self.group_side(side, args));
                stage.threads = Some(([0, 1, 2].map_each(side), span));
            }
            Setting::WaveSize(sizes) => stage.wave_size = [0, 1, 2].map_each(|at| self.number(*sizes.get(at)?, args)),
            Setting::Domain(domain) => stage.domain = Some(domain),
            Setting::Partitioning(partitioning) => stage.partitioning = Some(partitioning),
            Setting::OutputTopology(topology) => stage.output_topology = Some(topology),
            Setting::OutputControlPoints(count) => stage.output_control_points = self.number(count, args),
            Setting::PatchConstantFunction(callee) => {
                let callee = Callee { args: self.program.substitute_list(callee.args, args, None), ..callee };
                stage.patch_constant_function = Some(self.function(&callee));
            }
            Setting::MaxTessellationFactor(factor) => {
                stage.max_tessellation_factor = self.tessellation_factor(&factor, args)
            }
            Setting::MaxVertexCount(count) => stage.max_vertex_count = self.number(count, args),
            Setting::Instances(count) => stage.instances = self.number(count, args),
            Setting::Extension(target, name) => {
                annotations.extensions.push_all((target == self.module.target).then_some(name));
            }
            Setting::WeslImport(path) => {
                annotations.wesl_import = (self.module.target == slang_ir::Target::Wgsl).then_some(path);
            }
            // It sizes the interface's values, and is read where those are laid out.
            Setting::AnyValueSize(_) => {}
            Setting::Binding { index, set } => {
                let index = self.number(index, args).unwrap_or(0);
                let space = set.and_then(|set| self.number(set, args)).unwrap_or(0);
                annotations.binding.get_or_insert((Slot { index, space }, span));
            }
            Setting::ConstantId(id) => annotations.constant_id = self.number(id, args),
            Setting::Format(format) => _ = annotations.format.get_or_insert(format),
            Setting::InputAttachment(index) => annotations.input_attachment = self.number(index, args),
            Setting::Location(location) => annotations.varying.location = self.number(location, args),
            Setting::BlendIndex(index) => annotations.varying.blend_index = self.number(index, args),
            Setting::Offset(offset) => {
                annotations.offset = self.number(offset, args).filter(|_| self.obeys_vulkan_layouts())
            }
            Setting::RustFormat(name) => annotations.rust.vertex_format = Some(name),
            Setting::RustVisibility(stages) => {
                stages.iter().for_each(|&stage| annotations.rust.visibility |= 1 << stage as u32);
            }
            Setting::RustCount(count) => annotations.rust.count = self.number(count, args),
            Setting::User(name, written) => {
                let args = written.iter().mapped(|arg| self.user_argument(arg, args));
                annotations.user_attributes.push(UserAttribute { name, args });
            }
        }
    }

    /// `None` after an error.
    pub fn number(&mut self, number: Number, args: &[Ty]) -> Option<u32> {
        let constant = self.integer_argument(number.value, args);
        let checked = match self.module.constants.as_int(constant) {
            Some(known) => number.check(known).map_err(|error| *error),
            None => Err(number.refuse_specialization()),
        };
        checked.map_err(|error| self.program.diagnostics.push(error)).ok()
    }

    fn group_side(&mut self, side: Number, args: &[Ty]) -> GroupSide {
        let constant = self.integer_argument(side.value, args);
        match self.module.constants.as_int(constant) {
            Some(_) => GroupSide::Fixed(self.number(side, args).unwrap_or(1)),
            None => GroupSide::Specialized(constant),
        }
    }

    fn integer_argument(&mut self, value: Ty, args: &[Ty]) -> ConstId {
        let value = self.program.substitute(value, args);
        self.compile_time_value(value)
    }

    fn float_argument(&mut self, value: &Expr, args: &[Ty]) -> Option<f64> {
        let constant = self.constant_or_function(Symbol::new("argument"), value, Frame::new(args.into(), None)).ok()?;
        self.module.constants.as_float(constant)
    }

    fn tessellation_factor(&mut self, factor: &Expr, args: &[Ty]) -> Option<f32> {
        let known = self.float_argument(factor, args).filter(|factor| TESSELLATION_FACTORS.contains(factor));
        if known.is_none() {
            let message = "`[maxtessfactor]` needs a constant from 1 to 64";
            self.program.diagnostics.error(codes::INVALID_ATTRIBUTE, factor.span, message);
        }
        known.map(|factor| factor as f32)
    }

    fn user_argument(&mut self, arg: &slang_sema::UserArgument, args: &[Ty]) -> UserArgument {
        let constant = match arg {
            slang_sema::UserArgument::Text(text) => return UserArgument::Text(*text),
            slang_sema::UserArgument::Int(value) => self.integer_argument(*value, args),
            slang_sema::UserArgument::Value(value) => {
                match self.constant_or_function(Symbol::new("argument"), value, Frame::new(args.into(), None)) {
                    Ok(constant) => constant,
                    Err(_) => return UserArgument::Other,
                }
            }
        };
        match (self.module.constants.as_int(constant), self.module.constants.as_float(constant)) {
            (Some(value), _) => UserArgument::Int(value),
            (None, Some(value)) => UserArgument::Float(value),
            (None, None) => UserArgument::Other,
        }
    }

    fn enum_within(&mut self, ty: Ty) -> Option<EnumId> {
        match self.program.types.kind(ty) {
            TyKind::Array(element, _) => self.enum_within(element),
            TyKind::Named(decl, _) if self.program.decls[decl].kind == DeclKind::Enum => self.enumeration(decl),
            _ => None,
        }
    }

    /// `None` for one whose values depend on generic arguments.
    pub fn enumeration(&mut self, decl: DeclId) -> Option<EnumId> {
        if let Some(&known) = self.types.enums.get(&decl) {
            return Some(known);
        }
        if !self.program.decls[decl].params.is_empty() {
            return None;
        }
        let tag = self.program.enum_tag(decl);
        let mut cases = Vec::new();
        for case in self.program.decls[decl].members.clone() {
            if self.program.decls[case].kind == DeclKind::EnumCase {
                let value = self.program.constant(case, slang_sema::List::EMPTY);
                let Value::Const(value) =
                    self.in_scratch(Frame::default(), |lowerer| lowerer.value_of(value, tag)).0.value
                else {
                    return None;
                };
                let case = &self.program.decls[case];
                cases.push(EnumCase {
                    name: case.name,
                    value: self.module.constants.as_int(value)?,
                    doc: case.syntax.doc.clone(),
                });
            }
        }
        let annotations = self.decl_annotations(decl, &[], None);
        let declared = &self.program.decls[decl];
        let id = self.module.enums.push(Enum {
            span: declared.syntax.span,
            name: crate::types::identifier(&self.program.qualified_name(decl)),
            module: Some(self.program.module_name(declared.module)),
            tag: self.program.types.as_scalar(tag)?,
            cases,
            annotations,
        });
        self.types.enums.insert(decl, id);
        Some(id)
    }
}

fn split_semantic(text: Symbol, span: Span) -> Semantic {
    let name = text.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    Semantic { name: Symbol::new(name), index: text.as_str()[name.len()..].parse().unwrap_or(0), span }
}

/// The `unorm` of `RWTexture2D<unorm float4>`, which the checker does not keep in a type.
fn texel_modifier(ty: &ast::Expr) -> Option<&ast::Modifier> {
    match &ty.kind {
        ast::ExprKind::Index(element, _) => texel_modifier(element),
        ast::ExprKind::Generic(_, args) => match &args.first()?.kind {
            ast::ExprKind::Modified(modifier, _) => {
                matches!(modifier.kind, ModifierKind::Unorm | ModifierKind::Snorm).then_some(modifier)
            }
            _ => None,
        },
        _ => None,
    }
}

fn apply_mark(annotations: &mut Annotations, kind: AttributeKind) {
    use AttributeKind::*;

    match kind {
        ForceInline => annotations.calls.force_inline = true,
        NoInline => annotations.calls.no_inline = true,
        Differentiable | ForwardDifferentiable | TreatAsDifferentiable | MaybeDifferentiable => {
            annotations.calls.is_differentiable = true;
        }
        PreferCheckpoint => annotations.calls.prefer_checkpoint = true,
        PreferRecompute => annotations.calls.prefer_recompute = true,
        EarlyDepthStencil => annotations.stage.early_depth_stencil = true,
        DerivativeGroupQuad => annotations.stage.derivative_group = Some(DerivativeGroup::Quad),
        DerivativeGroupLinear => annotations.stage.derivative_group = Some(DerivativeGroup::Linear),
        MaximallyReconverges => annotations.stage.maximally_reconverges = true,
        QuadDerivatives => annotations.stage.quad_derivatives = true,
        RequireFullQuads => annotations.stage.requires_full_quads = true,
        Shader64BitIndexing => annotations.stage.has_64_bit_indexing = true,
        RustInstance => annotations.rust.per_instance = true,
        RustDynamicOffset => annotations.rust.dynamic_offset = true,
        RustUnfilterable => annotations.rust.unfilterable = true,
        Flags => annotations.is_flags = true,
        RayPayload => annotations.is_ray_payload = true,
        PushConstant => annotations.buffer_kind = Some(BufferKind::PushConstant),
        ShaderRecord => annotations.buffer_kind = Some(BufferKind::ShaderRecord),
        // The rest have had all their effect by the time that there is IR.
        _ => {}
    }
}

fn apply_modifier(annotations: &mut Annotations, modifier: &ast::Modifier) {
    use ModifierKind::*;
    use Option::Some;

    match modifier.kind {
        NoInterpolation => annotations.varying.interpolation = Some(Interpolation::Flat),
        NoPerspective => annotations.varying.interpolation = Some(Interpolation::Linear),
        PerVertex => annotations.varying.interpolation = Some(Interpolation::PerVertex),
        Centroid => annotations.varying.sampling = Some(Sampling::Centroid),
        Sample => annotations.varying.sampling = Some(Sampling::Sample),
        Point => annotations.varying.primitive = Some(InputPrimitive::Point),
        Line => annotations.varying.primitive = Some(InputPrimitive::Line),
        Triangle => annotations.varying.primitive = Some(InputPrimitive::Triangle),
        LineAdj => annotations.varying.primitive = Some(InputPrimitive::LineWithAdjacency),
        TriangleAdj => annotations.varying.primitive = Some(InputPrimitive::TriangleWithAdjacency),
        Vertices => annotations.varying.mesh_output = Some(MeshOutputKind::Vertices),
        Indices => annotations.varying.mesh_output = Some(MeshOutputKind::Indices),
        Primitives => annotations.varying.mesh_output = Some(MeshOutputKind::Primitives),
        Payload => annotations.varying.is_payload = true,
        Coherent => annotations.memory.coherent = true,
        Volatile => annotations.memory.volatile = true,
        Restrict => annotations.memory.restrict = true,
        ReadOnly => annotations.memory.read_only = true,
        WriteOnly => annotations.memory.write_only = true,
        Unorm => annotations.texel_encoding = Some(Encoding::Unorm),
        Snorm => annotations.texel_encoding = Some(Encoding::Snorm),
        ConstExpr => annotations.is_constexpr = true,
        Uniform => annotations.is_uniform = true,
        Precise => annotations.precise = Some(modifier.span),
        // The rest are part of a type or a signature, or concern the checker alone.
        _ => {}
    }
}
