//! Variables that are not local: shader parameters, constants, and `static` and `groupshared` variables.

use crate::body::Frame;
use crate::types::identifier;
use crate::{Lowerer, checks, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::{
    Access, AddressSpace, AnnotationValues, Annotations, Buffer, ConstId, ConstKind, FuncId, GlobalId, Initializer,
    NamedConstant, Parameter, SpecConstant, TypeKind, Value,
};
use slang_sema::{DeclId, DeclKind, List, ModuleId, Ty};
use slang_syntax::ast::ModifierKind;

#[derive(Clone, Copy)]
pub(crate) enum GlobalValue {
    Constant(ConstId, Ty),
    /// A constant that cannot be folded, and is worked out where it is used.
    Computed(FuncId, Ty),
    Variable(GlobalId, Ty),
    /// Its initialiser is being lowered.
    Pending,
}

impl Lowerer<'_> {
    /// Declares what the host supplies, in the order in which it is bound.
    pub fn declare_parameters(&mut self, modules: &[ModuleId]) {
        let members: Vec<DeclId> = modules.iter().flat_mapped(|&module| self.program.members_by_depth(module));
        for decl in members {
            let is_variable = self.program.decls[decl].kind == DeclKind::Variable;
            if self.program.is_shader_parameter(decl)
                || (is_variable && self.program.decls[decl].is_specialization_constant())
            {
                self.span = self.program.decls[decl].span;
                self.global_value(decl, List::EMPTY);
            }
        }
    }

    pub fn members_of(&self, modules: &[ModuleId]) -> Vec<DeclId> {
        modules.iter().flat_mapped(|&module| self.program.module_members(module))
    }

    pub fn list_constants(&mut self, modules: &[ModuleId]) {
        for id in self.members_of(modules) {
            let decl = &self.program.decls[id];
            if decl.kind == DeclKind::Enum {
                self.enumeration(id);
            } else if decl.kind == DeclKind::Variable
                && self.program.is_static_constant(id)
                && (decl.is_defined() || self.program.definition(id) != id)
                && let GlobalValue::Constant(value, ty) = self.global_value(id, List::EMPTY)
                && !self.module.constants.is_specialized(value)
                && self.program.definition(id) == id
            {
                let (name, module) = self.name_and_module(id);
                let annotations = self.decl_annotations(id, &[], Some(ty));
                let span = self.program.decls[id].syntax.span;
                self.module.named_constants.push(NamedConstant { name, module, value, annotations, span });
            }
        }
    }

    /// Notes the constant defaults of the fields of the user's structs.
    pub fn list_field_defaults(&mut self) {
        let lowered = self.types.lowered.iter().mapped(|(&ty, &lowered)| (ty, lowered));
        for (ty, lowered) in lowered {
            let (Some((decl, args)), TypeKind::Struct(id)) =
                (self.program.as_named(ty, DeclKind::Struct), self.module.types.kind(lowered))
            else {
                continue;
            };
            if self.program.decls[decl].is_library() {
                continue;
            }
            for (index, field) in self.program.fields(decl).iter().enumerate() {
                let default = field.decl.and_then(|field| self.constant_default(field, args));
                if let (Some(default), Some(field)) = (default, self.module.types.structs[id].fields.get_mut(index))
                    && self.module.constants[default].ty == field.ty
                {
                    field.annotations.default = Some(default);
                }
            }
        }
    }

    fn constant_default(&mut self, field: DeclId, args: List) -> Option<ConstId> {
        let body = self.program.decls[field].is_defined().then(|| self.program.body(field))??;
        let value = body.initial_value().filter(|value| self.program.first_runtime_part(value).is_none())?;
        let frame = Frame::new(self.program.types.items(args), Some(body.clone()));
        self.constant_or_function(self.program.decls[field].name, value, frame).ok()
    }

    /// The same parameter or specialization constant, as an earlier module of the pipeline's stages declares it.
    fn twin_of_earlier_stage(&mut self, id: DeclId) -> Option<DeclId> {
        let request = self.request;
        let place = request.stage_modules.iter().position(|&module| module == self.program.decls[id].module)?;
        let signature = |this: &mut Self, decl: DeclId| {
            let is_constant = this.program.decls[decl].is_specialization_constant();
            (is_constant || this.program.is_shader_parameter(decl)).then(|| {
                let ty = this.variable_type(decl, List::EMPTY);
                let AnnotationValues { binding, constant_id, buffer_kind, format, .. } =
                    *this.decl_annotations(decl, &[], None);
                (ty, is_constant, binding.map(|(slot, _)| slot), constant_id, buffer_kind, format)
            })
        };
        let own = Some(signature(self, id)?);
        let mut earlier = self.members_of(&request.stage_modules[..place]);
        let decls = &self.program.decls;
        earlier.retain(|&other| decls[other].kind == DeclKind::Variable && decls[other].name == decls[id].name);
        earlier.into_iter().find(|&other| signature(self, other) == own)
    }

    fn name_and_module(&self, id: DeclId) -> (Symbol, Option<Symbol>) {
        let decl = &self.program.decls[id];
        let in_namespace = decl.parent.is_some_and(|parent| self.program.decls[parent].kind == DeclKind::Namespace);
        let name = if in_namespace && self.program.is_shader_parameter(id) {
            decl.name
        } else {
            identifier(&self.program.qualified_name(id))
        };
        (name, (!decl.is_library()).then(|| self.program.module_name(decl.module)))
    }

    pub fn variable_type(&mut self, decl: DeclId, args: List) -> Ty {
        let ty = self.program.declared_type(decl);
        self.program.substitute(ty, &self.program.types.items(args))
    }

    pub fn global_value(&mut self, decl: DeclId, args: List) -> GlobalValue {
        if let Some(&known) = self.globals.get(&(decl, args)) {
            return known;
        }
        let (defined, defined_args) = match self.twin_of_earlier_stage(decl) {
            Some(twin) => (twin, args),
            None => self.program.defining_variable(decl, args),
        };
        self.globals.insert((decl, args), GlobalValue::Pending);
        let value =
            if defined == decl { self.define_global(decl, args) } else { self.global_value(defined, defined_args) };
        self.globals.insert((decl, args), value);
        value
    }

    fn define_global(&mut self, id: DeclId, args: List) -> GlobalValue {
        let ty = self.variable_type(id, args);
        let items = self.program.types.items(args);
        let ((name, module), span) = (self.name_and_module(id), self.program.decls[id].span);
        if self.program.is_shader_parameter(id) {
            let annotations = self.decl_annotations(id, &items, Some(ty));
            let global = self.add_parameter(name, ty, annotations, span, None);
            self.module.globals[global].module = module;
            return GlobalValue::Variable(global, ty);
        }
        let is_constant = self.program.is_static_constant(id) || self.program.decls[id].variable_syntax().is_none();
        let is_specialized = self.program.decls[id].is_specialization_constant();
        if is_constant && !is_specialized {
            let value = self.program.constant(id, args);
            if self.program.types.as_int(value).is_some()
                && let Value::Const(constant) =
                    self.in_scratch(Frame::default(), |lowerer| lowerer.value_of(value, ty).value).0
            {
                return GlobalValue::Constant(constant, ty);
            }
        }
        let body = self.program.body(id);
        let written = body.as_ref().and_then(|body| body.initial_value());
        let initial =
            written.map(|value| self.constant_or_function(name, value, Frame::new(items.clone(), body.clone())));
        match initial {
            _ if is_specialized => GlobalValue::Constant(self.specialization_constant(id, ty, initial), ty),
            Some(Ok(constant)) if is_constant => GlobalValue::Constant(constant, ty),
            Some(Err(function)) if is_constant => GlobalValue::Computed(function, ty),
            None if is_constant => {
                let (code, message) = match items.last() {
                    Some(&this) if self.is_dynamic(this) => {
                        (codes::NOT_SUPPORTED, format!("`{name}` depends on which type the interface holds"))
                    }
                    _ => (
                        codes::UNRESOLVED_SYMBOL,
                        format!("nothing gives `{}` a value", self.program.qualified_name(id)),
                    ),
                };
                self.program.diagnostics.error(code, span.or(self.blame()), message);
                let lowered = self.lower_type(ty);
                GlobalValue::Constant(self.module.zero(lowered), ty)
            }
            _ => GlobalValue::Variable(self.static_variable(id, &items, ty, initial), ty),
        }
    }

    fn static_variable(
        &mut self,
        id: DeclId,
        args: &[Ty],
        ty: Ty,
        initial: Option<Result<ConstId, FuncId>>,
    ) -> GlobalId {
        let ((name, module), decl) = (self.name_and_module(id), &self.program.decls[id]);
        let space = if decl.has(ModifierKind::GroupShared) { AddressSpace::Workgroup } else { AddressSpace::Private };
        let span = decl.span;
        let lowered = self.lower_type(ty);
        let initial = initial.or_else(|| {
            let is_own = space == AddressSpace::Private && !self.program.decls[id].is_varying();
            let value = is_own.then(|| self.program.implicit_initial_value(ty, span))??;
            Some(self.constant_or_function(name, &value, Frame::default()))
        });
        let global = self.module.add_global(name, lowered, space, span);
        self.module.globals[global].annotations = self.decl_annotations(id, args, Some(ty));
        self.module.globals[global].module = module;
        self.module.globals[global].initializer = match initial {
            None => Initializer::None,
            Some(Ok(constant)) => Initializer::Constant(constant),
            Some(Err(function)) => Initializer::Function(function),
        };
        global
    }

    fn specialization_constant(&mut self, id: DeclId, ty: Ty, initial: Option<Result<ConstId, FuncId>>) -> ConstId {
        let lowered = self.lower_type(ty);
        let name = self.program.decls[id].name;
        let span = self.program.decls[id].span;
        let default = match initial {
            Some(Ok(constant)) if !self.module.constants.is_specialized(constant) => constant,
            Some(_) => {
                self.program.diagnostics.error(
                    codes::NOT_CONSTANT,
                    span,
                    format!("the default of `{name}` must be a plain constant"),
                );
                self.module.zero(lowered)
            }
            None => self.module.zero(lowered),
        };
        let annotations = self.decl_annotations(id, &[], Some(ty));
        let is_uniform = self.request.follows_slangc && self.module.target == slang_ir::Target::Hlsl;
        let uniform = is_uniform.then(|| self.add_parameter(name, ty, annotations.clone(), span, None));
        let spec = self.module.constants.specialization.push(SpecConstant {
            globals_before: self.module.globals.len() as u32,
            name,
            ty: lowered,
            default,
            id: 0,
            uniform,
            annotations,
            span,
        });
        self.module.constants.intern(lowered, ConstKind::Spec(spec))
    }

    pub fn add_parameter(
        &mut self,
        name: Symbol,
        ty: Ty,
        annotations: Annotations,
        span: Span,
        owner: Option<(u32, u32)>,
    ) -> GlobalId {
        let lowered = self.annotated_type(ty, &annotations);
        if let Some(what) = checks::what_belongs_to_a_stage(&self.module.types, lowered) {
            self.program.diagnostics.error(
                codes::INVALID_VARYING,
                span,
                format!("the uniform `{name}` cannot be {what}"),
            );
        }
        let mut lowered = self.with_bound_handles(lowered);
        if let Some(kind) = annotations.buffer_kind.filter(|_| !self.program.is_resource(ty)) {
            let mut layout = self.module.layouts.of_marked(kind);
            layout.order = annotations.matrix_order.unwrap_or(layout.order);
            lowered = self.module.types.intern(TypeKind::Buffer(Buffer {
                kind,
                element: lowered,
                access: Access::Read,
                layout,
            }));
        }
        let id = self.module.add_global(name, lowered, AddressSpace::Handle, span);
        self.module.globals[id].annotations = annotations;
        self.module.globals[id].parameter = Some(Parameter { owner, ..Parameter::default() });
        id
    }
}
