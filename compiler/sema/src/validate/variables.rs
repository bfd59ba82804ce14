//! Which types and modifiers variables, fields and parameters may have.

use crate::attributes::sites;
use crate::{AttributeKind, Builtin, DeclId, DeclKind, Direction, Program, Ty, TyKind, codes};
use slang_base::{Code, Scalar, Span, limits};
use slang_syntax::ast::{self, ModifierKind, SemanticKind};

/// A diagnostic's number, and what it says after the variable's name.
type Fault = (Code, &'static str);

/// Places among the arguments of the library's `_Texture`.
const TEXTURE_ACCESS: usize = 5;
const TEXTURE_IS_COMBINED: usize = 7;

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
            && !decl.has(ModifierKind::Global)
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

    pub(crate) fn is_copyable(&self, ty: Ty) -> bool {
        self.as_named(ty, DeclKind::Struct)
            .is_none_or(|(decl, _)| !self.decls[decl].is_marked(AttributeKind::NonCopyable))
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

    pub(super) fn is_unsized(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Array(_, Ty::UNSIZED))
    }

    /// Whether it is, or ends in, an array of plain data with no length.
    fn has_no_size(&mut self, ty: Ty) -> bool {
        self.holds(ty, &|program, part| program.is_unsized(part)) && !self.holds(ty, &Program::is_resource)
    }

    pub(super) fn check_variable(&mut self, id: DeclId) {
        let (ty, initializer) = (self.declared_type(id), self.body(id));
        let (syntax, name) = (self.decls[id].syntax.clone(), self.decls[id].name);
        if self.decls[id].is_library() {
            return;
        }
        let owner = self.decls[id].parent.map(|parent| self.decls[parent].kind);
        let fault = match () {
            _ if ty == Ty::VOID => Some((codes::VOID_VARIABLE, "cannot be `void`")),
            _ if self.builtin(ty) == Builtin::Ref => Some((codes::REFERENCE_FIELD, "cannot be a reference")),
            _ if syntax.has(ModifierKind::Coherent) && self.builtin(ty) == Builtin::Pointer => {
                Some((codes::COHERENT_POINTER, "is a pointer, which cannot be `globallycoherent`"))
            }
            _ if self.decls[id].kind == DeclKind::Field => None,
            _ if owner == Some(DeclKind::Interface) => self.required_constant_fault(id, ty),
            _ => self.storage_fault(id, ty).or_else(|| self.constant_fault(id, ty)),
        };
        if let Some((code, problem)) = fault {
            let marks = syntax.attributes.iter().find(|_| code == codes::INVALID_SPECIALIZATION_CONSTANT);
            return self.error(code, marks.map_or(syntax.span, |mark| mark.span), format!("`{name}` {problem}"));
        }
        let is_constant = syntax.has(ModifierKind::Static) && self.decls[id].is_const();
        if let Some(part) = initializer.as_ref().and_then(|body| self.first_runtime_part(body.initial_value()?))
            && is_constant
            && !self.holds(ty, &Program::is_resource)
        {
            let message = format!("`{name}` is `static const`, but this is not known at compile time");
            self.error(codes::CONSTANT_NOT_CONSTANT, part.span, message);
        }
        self.check_registers(&syntax, ty);
    }

    fn required_constant_fault(&mut self, id: DeclId, ty: Ty) -> Option<Fault> {
        let tag = self.underlying(ty);
        Some(match &self.decls[id] {
            decl if decl.is_defined() => (codes::REQUIREMENT_WITH_VALUE, "is a requirement, so it cannot have a value"),
            decl if !decl.is_const() => (codes::INVALID_REQUIREMENT, "must be `static const` to be required"),
            _ if self.types.as_scalar(tag).is_some_and(Scalar::is_float) => {
                (codes::INVALID_REQUIREMENT, "must be an integer or a `bool` to be required; use a static method")
            }
            _ => return None,
        })
    }

    /// What is wrong with keeping a value of this type where the declaration says.
    fn storage_fault(&mut self, id: DeclId, ty: Ty) -> Option<Fault> {
        let decl = &self.decls[id];
        let (is_static, is_shared) = (decl.has(ModifierKind::Static), decl.has(ModifierKind::GroupShared));
        let (is_mutable_static, has_value) = (is_static && !decl.is_const(), decl.is_defined());
        let is_unbound = is_shared || decl.is_varying();
        let owner = &self.decls[decl.parent?];
        let (is_global, is_local) = (owner.kind == DeclKind::Module, owner.function_syntax().is_some());
        let is_block = |program: &Program, part| program.type_tag(part) == Some("parameter_block");
        Some(match () {
            _ if matches!(self.types.kind(ty), TyKind::Array(..)) && self.holds(ty, &is_block) => {
                (codes::INVALID_ARRAY_ELEMENT, "is an array, which cannot hold a `ParameterBlock`")
            }
            _ if is_shared && is_local && !is_static => {
                (codes::MODIFIER_NOT_ALLOWED, "is `groupshared` in a function, so it must be `static` too")
            }
            _ if is_shared && has_value => {
                (codes::REQUIREMENT_WITH_VALUE, "is `groupshared`, so it cannot have an initial value")
            }
            _ if is_unbound && self.holds(ty, &Program::is_resource) => {
                (codes::STATIC_RESOURCE, "holds a resource, so it cannot be `groupshared`, an input or an output")
            }
            _ if (is_mutable_static || is_shared) && self.has_no_size(ty) => (codes::UNSIZED_LOCAL, "needs a length"),
            _ if is_mutable_static && is_global && self.holds(ty, &Program::is_resource) => (
                codes::STATIC_RESOURCE,
                "holds a resource, so it cannot be `static`; leave that out to have the host bind it",
            ),
            _ => return None,
        })
    }

    /// What is wrong with the way that it is, or is not, a constant.
    fn constant_fault(&mut self, id: DeclId, ty: Ty) -> Option<Fault> {
        let (tag, decl) = (self.underlying(ty), &self.decls[id]);
        let is_const = decl.has(ModifierKind::Const) || decl.has(ModifierKind::ConstExpr);
        let is_static = decl.has(ModifierKind::Static);
        Some(match () {
            _ if decl.is_specialization_constant() => {
                (is_static || self.types.as_scalar(tag).is_none()).then_some(())?;
                (
                    codes::INVALID_SPECIALIZATION_CONSTANT,
                    "is a specialization constant, so it must be a scalar and not `static`",
                )
            }
            _ if decl.has(ModifierKind::Extern) && is_const && !is_static && decl.is_defined() => {
                (codes::CONSTANT_NEEDS_STATIC, "is linked, so it must be `static const`")
            }
            _ if decl.is_linked || decl.has(ModifierKind::Export) => return None,
            _ if is_const && is_static && !decl.is_defined() => {
                (codes::CONSTANT_WITHOUT_VALUE, "is `static const`, so it needs a value")
            }
            _ if (is_const || decl.has(ModifierKind::Uniform)) && !is_static && decl.is_defined() => (
                codes::CONSTANT_NEEDS_STATIC,
                "is a shader parameter, which has no initial value; write `static const` for a constant",
            ),
            _ => return None,
        })
    }

    fn check_registers(&mut self, syntax: &ast::Decl, mut ty: Ty) {
        while let TyKind::Array(element, _) = self.types.kind(ty) {
            ty = element;
        }
        for semantic in &syntax.semantics {
            if let SemanticKind::Register { slot: Some((class, _)), .. } = semantic.kind
                && let Some(classes) = self.register_classes(ty).filter(|classes| !classes.contains(class))
            {
                let message =
                    format!("`{}` does not go in a `{class}` register, but in `{}`", self.show(ty), &classes[..1]);
                self.error(codes::WRONG_REGISTER_CLASS, semantic.span, message);
            }
        }
    }

    /// The letters of the Direct3D registers that a resource may be given.
    fn register_classes(&self, ty: Ty) -> Option<&'static str> {
        let (decl, args) = self.as_named(ty, DeclKind::Struct)?;
        let is_set = |index| self.types.as_int(self.types.item(args, index)) != Some(0);
        Some(match self.type_tag(ty)? {
            "sampler" => "s",
            "texture" if is_set(TEXTURE_IS_COMBINED) => "tsu",
            "texture" if is_set(TEXTURE_ACCESS) => "u",
            "texture" => "t",
            "structured_buffer" | "byte_buffer" if self.decls[decl].name.as_str().starts_with('R') => "u",
            "structured_buffer" | "byte_buffer" => "t",
            _ => return None,
        })
    }

    pub(crate) fn check_local_rules(&mut self, syntax: &ast::Decl, ty: Ty) {
        if self.decls[self.frame.decl].is_library() {
            return;
        }
        self.check_modifiers(syntax, sites::LOCAL);
        self.check_attribute_forms(&syntax.attributes, sites::LOCAL);
        if self.types.as_scalar(ty).is_some()
            || matches!(&syntax.kind, ast::DeclKind::Var(ast::Var { init: Some(_), .. }))
        {
            return;
        }
        if ty == Ty::VOID {
            self.error(codes::VOID_VARIABLE, syntax.span, "a variable cannot be `void`");
        } else if self.is_pack(ty) {
            self.error(codes::UNEXPANDED_PACK, syntax.span, "a pack is not the type of a variable; use a `Tuple`");
        } else if self.is_unsized(ty) || self.has_no_size(ty) {
            self.error(codes::UNSIZED_LOCAL, syntax.span, "a local array needs a length");
        }
    }

    pub(super) fn check_parameters(&mut self, id: DeclId) {
        let (signature, mut after_default) = (self.signature(id), false);
        self.check_setter_parameter(id, signature.params.last());
        for param in signature.explicit_params() {
            let Some(syntax) = param.syntax.as_ref().filter(|_| !self.decls[id].is_library()) else { continue };
            self.check_modifiers(syntax, sites::PARAMETER);
            self.check_attribute_forms(&syntax.attributes, sites::PARAMETER);
            self.attributes(id, syntax);
            if after_default && param.default.is_none() && !self.is_pack(param.ty) {
                let message = format!("`{}` follows a parameter that has a default, so it needs one too", param.name);
                self.error(codes::DEFAULT_NOT_LAST, syntax.span, message);
            }
            after_default |= param.default.is_some();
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

    /// A setter that names its parameter may repeat its type, but not change it.
    fn check_setter_parameter(&mut self, id: DeclId, new_value: Option<&crate::Parameter>) {
        let syntax = self.decls[id].syntax.clone();
        if let (ast::DeclKind::Accessor(ast::AccessorKind::Set, setter), Some(new_value)) = (&syntax.kind, new_value)
            && let Some(written) = setter.params.first()
            && let ast::DeclKind::Var(ast::Var { ty: Some(ty), .. }) = &written.kind
            && ![new_value.ty, Ty::ERROR].contains(&self.check_type(ty))
        {
            self.error(
                codes::SETTER_TYPE,
                written.span,
                format!("the setter is given a `{}`", self.show(new_value.ty)),
            );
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
            if self.is_pack(field.ty) {
                self.error(codes::UNEXPANDED_PACK, span, "a pack is not the type of a field; use a `Tuple`");
            } else if position + 1 < fields.len()
                && self.types.as_scalar(field.ty).is_none()
                && self.has_no_size(field.ty)
            {
                self.error(
                    codes::UNSIZED_NOT_LAST,
                    span,
                    format!("`{}` has no length, so it must be the last field", field.name),
                );
            }
            if let Some(decl) = field.decl.filter(|_| self.decls[id].is_marked(AttributeKind::RayPayload)) {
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
            if let Some((decl, _)) = self
                .as_named(ty, DeclKind::Struct)
                .filter(|&(decl, _)| !self.decls[decl].is_library() && self.holds(ty, &|_, part| part == own))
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
        if element == Ty::VOID || self.is_unsized(element) || is_block(self, element) {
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
        if name == "Optional" && self.holds(held, &Program::is_resource) {
            self.error(
                codes::OPTIONAL_RESOURCE,
                span,
                format!("an `Optional` cannot hold `{}`, which is or has a resource", self.show(held)),
            );
        } else if name.ends_with("StructuredBuffer") && (self.is_unsized(held) || self.has_no_size(held)) {
            self.error(codes::INVALID_ARRAY_ELEMENT, span, format!("the elements of a `{name}` need a size"));
        } else if name.ends_with("StructuredBuffer") && self.holds(held, &Program::is_resource) {
            self.error(
                codes::RESOURCE_IN_BUFFER,
                span,
                format!("a `{name}` cannot hold `{}`, which has a resource in it", self.show(held)),
            );
        }
    }
}
