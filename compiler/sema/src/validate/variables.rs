//! Which types and modifiers variables, fields and parameters may have.

use crate::{Builtin, DeclId, DeclKind, Direction, Program, Ty, TyKind, codes};
use slang_base::{Span, limits};
use slang_syntax::ast::{self, ModifierKind, SemanticKind};

impl Program {
    /// Whether the host supplies the variable.
    pub fn is_shader_parameter(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        decl.kind == DeclKind::Variable
            && decl
                .parent
                .is_some_and(|parent| matches!(self.decls[parent].kind, DeclKind::Module | DeclKind::Namespace))
            && !decl.has(ModifierKind::Static)
            && !decl.has(ModifierKind::GroupShared)
            && !decl.is_varying()
            && !self.is_static_constant(id)
    }

    /// Whether `test` holds of the type, or of a field or element at any depth.
    pub(super) fn holds(&mut self, ty: Ty, test: &dyn Fn(&Program, Ty) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![ty], slang_base::Set::default());
        while let Some(ty) = pending.pop() {
            if test(self, ty) {
                return true;
            }
            // A generic struct may expand without end; lowering reports that.
            let is_modest = self.types.depth(ty) < limits::INSTANTIATION_DEPTH
                && self
                    .types
                    .parts(self.types.kind(ty))
                    .iter()
                    .all(|&arg| self.pack_items(arg).is_none_or(|items| items.len() < limits::PACK_LENGTH));
            if is_modest && seen.len() < 16 * limits::INSTANTIATION_DEPTH as usize && seen.insert(ty) {
                pending.extend(self.stored_parts(ty));
            }
        }
        false
    }

    fn stored_parts(&mut self, ty: Ty) -> Vec<Ty> {
        match self.types.kind(ty) {
            TyKind::Array(element, _) => vec![element],
            _ => self.pack_items(ty).map_or_else(|| self.field_types(ty), |items| items.to_vec()),
        }
    }

    /// A texture, buffer, sampler or acceleration structure.
    pub fn is_resource(&self, ty: Ty) -> bool {
        match self.builtin(ty) {
            Builtin::ConstantBuffer => true,
            Builtin::Opaque => self.type_tag(ty).is_some_and(|tag| {
                tag.ends_with("_buffer")
                    || matches!(tag, "texture" | "sampler" | "subpass_input" | "acceleration_structure")
            }),
            _ => false,
        }
    }

    fn is_unsized(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Array(_, Ty::UNSIZED))
    }

    pub(super) fn check_variable(&mut self, id: DeclId) {
        let ty = self.declared_type(id);
        let initializer = self.body(id);
        let (syntax, span, name) = (self.decls[id].syntax.clone(), self.decls[id].span, self.decls[id].name);
        let in_interface = self.decls[id].parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Interface);
        let is_global = self.decls[id].kind == DeclKind::Variable && !self.decls[id].is_library();
        let (is_static, is_const) =
            (syntax.has(ModifierKind::Static), syntax.has(ModifierKind::Const) || syntax.has(ModifierKind::ConstExpr));
        let span = syntax.attribute("vk_constant_id").map_or(span, |attribute| attribute.span);
        let is_specialized = self.decls[id].is_specialization_constant();
        let (code, message) = match () {
            _ if ty == Ty::VOID => (codes::VOID_VARIABLE, format!("`{name}` cannot be `void`")),
            _ if self.builtin(ty) == Builtin::Ref => {
                (codes::REFERENCE_FIELD, format!("`{name}` cannot be a reference"))
            }
            _ if in_interface && initializer.is_some() => {
                (codes::REQUIREMENT_WITH_VALUE, format!("`{name}` is a requirement, so it cannot have a value"))
            }
            _ if syntax.has(ModifierKind::Coherent) && self.builtin(ty) == Builtin::Pointer => {
                (codes::COHERENT_POINTER, "a pointer cannot be `globallycoherent`".into())
            }
            _ if in_interface || !is_global => return,
            _ if matches!(self.types.kind(ty), TyKind::Array(..))
                && self.holds(ty, &|program, part| program.type_tag(part) == Some("parameter_block")) =>
            {
                (codes::INVALID_ARRAY_ELEMENT, format!("an array, such as `{name}`, cannot hold a `ParameterBlock`"))
            }
            _ if syntax.has(ModifierKind::GroupShared)
                && !is_static
                && self.decls[id].parent.is_some_and(|parent| self.decls[parent].function_syntax().is_some()) =>
            {
                (codes::MODIFIER_NOT_ALLOWED, "a `groupshared` variable in a function must be `static` too".into())
            }
            _ if is_specialized
                && (is_static || {
                    let tag = self.underlying(ty);
                    self.types.as_scalar(tag).is_none()
                }) =>
            {
                (
                    codes::INVALID_SPECIALIZATION_CONSTANT,
                    "a specialization constant must be a scalar, and not `static`".into(),
                )
            }
            _ if is_const && is_static && initializer.is_none() && !self.decls[id].is_linked => {
                (codes::CONSTANT_WITHOUT_VALUE, format!("`{name}` is `static const`, so it needs a value"))
            }
            _ if is_const
                && !is_static
                && initializer.is_some()
                && !is_specialized
                && !self.decls[id].is_linked
                && !syntax.has(ModifierKind::Export)
                && !syntax.has(ModifierKind::Uniform) =>
            {
                (
                    codes::CONSTANT_NEEDS_STATIC,
                    format!("`{name}` would be a shader parameter; write `static const` for a constant"),
                )
            }
            _ if is_static
                && !is_const
                && self.is_resource(ty)
                && self.decls[id].parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Module) =>
            {
                (
                    codes::STATIC_RESOURCE,
                    format!(
                        "`{name}` is a resource, so it cannot be `static`; leave that out to have the host bind it"
                    ),
                )
            }
            _ => {
                if let Some(part) = initializer.as_ref().and_then(|body| self.first_runtime_part(body.initial_value()?))
                    && is_const
                    && is_static
                    && !self.holds(ty, &Program::is_resource)
                {
                    self.error(
                        codes::CONSTANT_NOT_CONSTANT,
                        part.span,
                        format!("`{name}` is `static const`, but this is not known at compile time"),
                    );
                }
                return self.check_registers(&syntax, ty);
            }
        };
        self.error(code, span, message);
    }

    fn check_registers(&mut self, syntax: &ast::Decl, ty: Ty) {
        for semantic in &syntax.semantics {
            if let SemanticKind::Register { slot: Some((class, _)), .. } = semantic.kind
                && !"btusc".contains(class)
                && ty != Ty::ERROR
            {
                self.error(
                    codes::INVALID_REGISTER,
                    semantic.span,
                    format!("`{class}` is not a class of register; use b, t, u or s"),
                );
            }
        }
    }

    pub(crate) fn check_local_rules(&mut self, syntax: &ast::Decl, ty: Ty) {
        if self.decls[self.frame.decl].is_library() {
            return;
        }
        self.check_modifiers(syntax, None);
        if matches!(&syntax.kind, ast::DeclKind::Var(ast::Var { init: Some(_), .. })) {
        } else if ty == Ty::VOID {
            self.error(codes::VOID_VARIABLE, syntax.span, "a variable cannot be `void`");
        } else if self.is_unsized(ty) {
            self.error(codes::UNSIZED_LOCAL, syntax.span, "a local array needs a length");
        }
    }

    pub(super) fn check_parameters(&mut self, id: DeclId) {
        let signature = self.signature(id);
        for param in signature.explicit_params() {
            let Some(syntax) = param.syntax.as_ref().filter(|_| !self.decls[id].is_library()) else { continue };
            self.check_modifiers(syntax, None);
            self.attributes(id, syntax);
            if let Some(default) = param.default {
                self.body(default);
                if param.direction.writes() && param.direction != Direction::Ref {
                    self.error(
                        codes::OUTPUT_WITH_DEFAULT,
                        syntax.span,
                        "an `out` or `inout` parameter cannot have a default",
                    );
                }
            }
            self.check_mesh_parameter(syntax, param.ty);
            if param.ty == Ty::VOID {
                self.error(codes::VOID_VARIABLE, syntax.span, "a parameter cannot be `void`");
            }
        }
    }

    fn check_mesh_parameter(&mut self, syntax: &ast::Decl, ty: Ty) {
        let is_out = syntax.has(ModifierKind::Out) || syntax.has(ModifierKind::InOut);
        match (crate::rules::is_mesh_array(syntax), self.is_mesh_output(ty)) {
            (true, true) => self.warning(
                codes::NEEDLESS_MESH_MODIFIER,
                syntax.span,
                "the type already says which mesh output this is",
            ),
            (true, false) if !is_out => {
                self.warning(codes::MESH_OUTPUT_WITHOUT_OUT, syntax.span, "a mesh output should be declared `out`")
            }
            _ => {}
        }
    }

    /// Each field of a `[raypayload]` says which stages read or write it.
    fn check_payload(&mut self, field: DeclId) {
        let (syntax, mut has_access) = (self.decls[field].syntax.clone(), false);
        for semantic in &syntax.semantics {
            let SemanticKind::PayloadAccess { stages, .. } = &semantic.kind else { continue };
            has_access = true;
            for stage in stages
                .iter()
                .filter(|stage| !["caller", "anyhit", "closesthit", "miss"].contains(&stage.symbol.as_str()))
            {
                self.error(codes::PAYLOAD_ACCESS, stage.span, "expected `caller`, `anyhit`, `closesthit` or `miss`");
            }
        }
        if !has_access {
            self.error(
                codes::PAYLOAD_ACCESS,
                syntax.span,
                "a field of a `[raypayload]` needs `: read(…)` or `: write(…)`",
            );
        }
    }

    /// A struct must be of finite size, with anything unsized at its end.
    pub(super) fn check_contents(&mut self, id: DeclId) {
        if self.decls[id].kind != DeclKind::Struct || self.decls[id].is_library() {
            return;
        }
        if !self.bases(id).is_empty() {
            self.check_differential_fields(id);
        }
        let (own, fields) = (self.self_type(id), self.fields(id));
        for (position, field) in fields.iter().enumerate() {
            let span = field.decl.map_or(self.decls[id].span, |decl| self.decls[decl].span);
            if self.is_unsized(field.ty) && position + 1 < fields.len() && !self.holds(field.ty, &Program::is_resource)
            {
                self.error(
                    codes::UNSIZED_NOT_LAST,
                    span,
                    format!("`{}` has no length, so it must be the last field", field.name),
                );
            }
            if let Some(decl) = field.decl.filter(|_| self.decls[id].has_attribute("raypayload")) {
                self.check_payload(decl);
            }
            // A cycle always has a link to a struct that is declared no earlier than the one that holds it.
            if self.names_later_struct(field.ty, id) && self.holds(field.ty, &|_, ty| ty == own) {
                let message =
                    format!("`{}` contains itself, through `{}`; use a pointer", self.decls[id].name, field.name);
                // Reported at the struct that closes the cycle.
                let last = self.last_in_cycle(id, own);
                return self.error(codes::RECURSIVE_TYPE, self.decls[last].span, message);
            }
        }
    }

    fn last_in_cycle(&mut self, id: DeclId, own: Ty) -> DeclId {
        let mut last = id;
        for mut ty in self.field_types(own) {
            while let TyKind::Array(element, _) = self.types.kind(ty) {
                ty = element;
            }
            if let Some((decl, _)) =
                self.as_named(ty, DeclKind::Struct).filter(|_| self.holds(ty, &|_, part| part == own))
            {
                last = last.max(decl);
            }
        }
        last
    }

    fn names_later_struct(&self, ty: Ty, id: DeclId) -> bool {
        let kind = self.types.kind(ty);
        matches!(kind, TyKind::Named(decl, _) if decl >= id && !self.decls[decl].is_library())
            || self.types.parts(kind).into_iter().any(|part| self.names_later_struct(part, id))
    }

    pub(crate) fn check_array_element(&mut self, element: Ty, span: Span) {
        let is_block = |program: &Program, ty| program.type_tag(ty) == Some("parameter_block");
        // A struct's fields may be what is being resolved; its arrays are checked again with the variable.
        if element == Ty::VOID || is_block(self, element) {
            self.error(
                codes::INVALID_ARRAY_ELEMENT,
                span,
                format!("there can be no array of `{}`", self.show(element)),
            );
        }
    }

    /// What a library container may hold.
    pub(super) fn check_held_type(&mut self, container: DeclId, args: &[Ty], span: Span) {
        let Some(&held) = args.first().filter(|_| self.decls[container].is_library()) else { return };
        let name = self.decls[container].name.as_str();
        if name == "Optional" && self.is_resource(held) {
            self.error(
                codes::OPTIONAL_RESOURCE,
                span,
                format!("an `Optional` cannot hold `{}`, which is a resource", self.show(held)),
            );
        } else if name.ends_with("StructuredBuffer") && self.holds(held, &Program::is_resource) {
            self.error(
                codes::RESOURCE_IN_BUFFER,
                span,
                format!("a `{name}` cannot hold `{}`, which has a resource in it", self.show(held)),
            );
        }
    }
}
