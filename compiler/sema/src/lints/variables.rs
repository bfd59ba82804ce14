//! Which types and modifiers variables, fields and parameters may have.

use crate::attributes::sites;
use crate::lints::differentiation;
use crate::lints::modifiers;
use crate::{AttributeKind, Builtin, Decl, DeclId, DeclKind, Direction, LibraryType, Program, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Access, BufferKind, Code, Scalar, Span};
use slang_syntax::ast::{self, ModifierKind, SemanticKind};

/// A diagnostic's number, and what it says after the variable's name.
type Fault = (Code, &'static str);

/// Places among the arguments of the library's `_Texture`.
const TEXTURE_ACCESS: usize = 5;
const TEXTURE_IS_COMBINED: usize = 7;

const ARRAY_OF_BLOCKS: &str = "is an array, which cannot hold a `ParameterBlock`";

pub(super) fn check_variable(db: &mut Program, id: DeclId) {
    let (ty, initializer) = (db.declared_type(id), db.body(id));
    let (syntax, name) = (db.decls[id].syntax.clone(), db.decls[id].name);
    if db.decls[id].is_library() {
        return;
    }
    let owner = db.decls[id].parent.map(|parent| db.decls[parent].kind);
    let fault = match () {
        _ if ty == Ty::VOID => Some((codes::VOID_VARIABLE, "cannot be `void`")),
        _ if db.builtin(ty) == Builtin::Ref => Some((codes::REFERENCE_FIELD, "cannot be a reference")),
        _ if syntax.has(ModifierKind::Coherent) && db.builtin(ty) == Builtin::Pointer => {
            Some((codes::COHERENT_POINTER, "is a pointer, which cannot be `globallycoherent`"))
        }
        _ if is_array_of_blocks(db, ty) => Some((codes::INVALID_ARRAY_ELEMENT, ARRAY_OF_BLOCKS)),
        _ if db.decls[id].kind == DeclKind::Field => specialization_fault(db, &syntax, ty),
        _ if owner == Some(DeclKind::Interface) => required_constant_fault(db, id, ty),
        _ => storage_fault(db, id, ty).or_else(|| constant_fault(db, id, ty)),
    };
    if let Some((code, problem)) = fault {
        let marks = syntax.attributes.iter().find(|_| code == codes::INVALID_SPECIALIZATION_CONSTANT);
        return db.error(code, marks.map_or(syntax.span, |mark| mark.span), format!("`{name}` {problem}"));
    }
    let is_constant = syntax.has(ModifierKind::Static) && db.decls[id].is_const();
    if let Some(part) = initializer.as_ref().and_then(|body| db.first_runtime_part(body.initial_value()?))
        && is_constant
        && !db.holds(ty, &Program::is_resource)
    {
        let message = format!("`{name}` is `static const`, but this is not known at compile time");
        db.error(codes::CONSTANT_NOT_CONSTANT, part.span, message);
    }
    check_registers(db, &syntax, ty);
    if let Some(location) = db.decls[id].written(AttributeKind::Location).map(|written| written.span)
        && db.is_shader_parameter(id)
        && db.is_resource(ty)
    {
        let message = "`[vk::location]` places an input or an output; a resource takes `[vk::binding]`";
        db.error(codes::MISPLACED_ATTRIBUTE, location, message);
    }
}

fn is_array_of_blocks(db: &mut Program, ty: Ty) -> bool {
    matches!(db.types.kind(ty), TyKind::Array(..))
        && db.holds(ty, &|db, part| db.buffer_kind(part) == Some(BufferKind::ParameterBlock))
}

fn required_constant_fault(db: &mut Program, id: DeclId, ty: Ty) -> Option<Fault> {
    let tag = db.underlying(ty);
    Some(match &db.decls[id] {
        decl if decl.is_defined() => (codes::REQUIREMENT_WITH_VALUE, "is a requirement, so it cannot have a value"),
        decl if !decl.is_const() => (codes::INVALID_REQUIREMENT, "must be `static const` to be required"),
        _ if db.types.as_scalar(tag).is_some_and(Scalar::is_float) => {
            (codes::INVALID_REQUIREMENT, "must be an integer or a `bool` to be required; use a static method")
        }
        _ => return None,
    })
}

/// What is wrong with keeping a value of this type where the declaration says.
fn storage_fault(db: &mut Program, id: DeclId, ty: Ty) -> Option<Fault> {
    let decl = &db.decls[id];
    let (is_static, is_shared) = (decl.has(ModifierKind::Static), decl.has(ModifierKind::GroupShared));
    let (is_mutable_static, has_value) = (is_static && !decl.is_const(), decl.is_defined());
    let is_unbound = is_shared || decl.is_varying();
    let owner = &db.decls[decl.parent?];
    let (is_global, is_local) =
        (matches!(owner.kind, DeclKind::Module | DeclKind::Namespace), owner.function_syntax().is_some());
    Some(match () {
        _ if is_shared && is_local && !is_static => {
            (codes::MODIFIER_NOT_ALLOWED, "is `groupshared` in a function, so it must be `static` too")
        }
        _ if is_shared && has_value => {
            (codes::REQUIREMENT_WITH_VALUE, "is `groupshared`, so it cannot have an initial value")
        }
        _ if is_unbound && db.holds(ty, &Program::is_resource) => {
            (codes::STATIC_RESOURCE, "holds a resource, so it cannot be `groupshared`, an input or an output")
        }
        _ if !is_static && db.decls[id].has(ModifierKind::InOut) && !db.holds(ty, &Program::is_resource) => {
            (codes::MODIFIER_NOT_ALLOWED, "cannot be `inout`; a stage's inputs are `in`, and its outputs `out`")
        }
        _ if is_static && db.decls[id].is_marked(AttributeKind::PushConstant) => {
            (codes::MODIFIER_NOT_ALLOWED, "is a push constant, which the host supplies, so it cannot be `static`")
        }
        _ if (is_mutable_static || is_shared) && db.has_no_size(ty) => (codes::UNSIZED_LOCAL, "needs a length"),
        _ if is_mutable_static && is_global && db.holds(ty, &Program::is_resource) => (
            codes::STATIC_RESOURCE,
            "holds a resource, so it cannot be `static`; leave that out to have the host bind it",
        ),
        _ => return None,
    })
}

/// What is wrong with the way that it is, or is not, a constant.
fn constant_fault(db: &mut Program, id: DeclId, ty: Ty) -> Option<Fault> {
    let (tag, decl) = (db.underlying(ty), &db.decls[id]);
    let is_const = decl.has(ModifierKind::Const) || decl.has(ModifierKind::ConstExpr);
    let is_static = decl.has(ModifierKind::Static);
    Some(match () {
        _ if decl.is_specialization_constant() => {
            (is_static || db.types.as_scalar(tag).is_none()).then_some(())?;
            (
                codes::INVALID_SPECIALIZATION_CONSTANT,
                "is a specialization constant, so it must be a scalar and not `static`",
            )
        }
        _ if (decl.has(ModifierKind::Extern) || decl.has(ModifierKind::Export)) && is_const != is_static => {
            (codes::CONSTANT_NEEDS_STATIC, "is linked, so it must be `static const`")
        }
        _ if decl.is_linked => return None,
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

/// Only a global can be a specialization constant. Elsewhere the mark is idle, but still needs a scalar.
fn specialization_fault(db: &mut Program, syntax: &ast::Decl, ty: Ty) -> Option<Fault> {
    let is_mark = |mark: &(AttributeKind, usize)| {
        matches!(mark.0, AttributeKind::SpecializationConstant | AttributeKind::ConstantId)
    };
    let is_marked = db.marks_among(&syntax.attributes).iter().any(is_mark);
    let tag = db.underlying(ty);
    (is_marked && db.types.as_scalar(tag).is_none() && ty != Ty::ERROR).then_some((
        codes::INVALID_SPECIALIZATION_CONSTANT,
        "is not a scalar, so it cannot be a specialization constant",
    ))
}

fn check_registers(db: &mut Program, syntax: &ast::Decl, mut ty: Ty) {
    while let TyKind::Array(element, _) = db.types.kind(ty) {
        ty = element;
    }
    for semantic in &syntax.semantics {
        if let SemanticKind::Register { slot: Some((class, _)), .. } = semantic.kind
            && let Some(classes) = register_classes(db, ty).filter(|classes| !classes.contains(class))
        {
            let message = format!("`{}` does not go in a `{class}` register, but in `{}`", db.show(ty), &classes[..1]);
            db.error(codes::WRONG_REGISTER_CLASS, semantic.span, message);
        }
    }
}

/// The letters of the Direct3D registers that a resource may be given.
fn register_classes(db: &Program, ty: Ty) -> Option<&'static str> {
    let (_, args) = db.as_named(ty, DeclKind::Struct)?;
    let is_set = |index| db.types.as_int(db.types.item(args, index)) != Some(0);
    Some(match db.library_kind(ty)? {
        LibraryType::Sampler { .. } => "s",
        LibraryType::Texture if is_set(TEXTURE_IS_COMBINED) => "tsu",
        LibraryType::Texture if is_set(TEXTURE_ACCESS) => "u",
        LibraryType::Texture => "t",
        LibraryType::Buffer(BufferKind::Constant, _) => "b",
        LibraryType::Buffer(BufferKind::Append | BufferKind::Consume, _) => "u",
        LibraryType::AccelerationStructure => "t",
        LibraryType::Buffer(BufferKind::Structured | BufferKind::ByteAddress, access) => {
            if access == Access::Read {
                "t"
            } else {
                "u"
            }
        }
        _ => return None,
    })
}

pub(crate) fn check_local_rules(db: &mut Program, syntax: &ast::Decl, ty: Ty) {
    if db.decls[db.view.decl].is_library() {
        return;
    }
    modifiers::check_modifiers(db, syntax, sites::LOCAL);
    db.check_attribute_forms(&syntax.attributes, sites::LOCAL);
    if let Some(semantic) = syntax.semantics.iter().find(|it| !matches!(it.kind, SemanticKind::BitField(_))) {
        db.error(codes::MODIFIER_NOT_ALLOWED, semantic.span, "a local variable has no semantic and no register");
    }
    if !syntax.attributes.is_empty()
        && let Some((code, problem)) = specialization_fault(db, syntax, ty)
    {
        db.error(code, syntax.attributes[0].span, format!("this {problem}"));
    }
    if db.types.as_scalar(ty).is_some() || matches!(&syntax.kind, ast::DeclKind::Var(ast::Var { init: Some(_), .. })) {
        return;
    }
    if ty == Ty::VOID {
        db.error(codes::VOID_VARIABLE, syntax.span, "a variable cannot be `void`");
    } else if db.is_pack(ty) {
        db.error(codes::UNEXPANDED_PACK, syntax.span, "a pack is not the type of a variable; use a `Tuple`");
    } else if db.is_unsized(ty) || db.has_no_size(ty) {
        db.error(codes::UNSIZED_LOCAL, syntax.span, "a local array needs a length");
    } else if is_array_of_blocks(db, ty) {
        db.error(codes::INVALID_ARRAY_ELEMENT, syntax.span, format!("this {ARRAY_OF_BLOCKS}"));
    }
}

pub(super) fn check_parameters(db: &mut Program, id: DeclId) {
    let (signature, mut after_default) = (db.signature(id), false);
    check_setter_parameter(db, id, signature.params.last());
    check_result(db, id, signature.result);
    let has_no_body = !db.decls[id].is_defined();
    for (position, param) in signature.explicit_params().iter().enumerate() {
        let Some(syntax) = param.syntax.as_ref().filter(|_| !db.decls[id].is_library()) else { continue };
        modifiers::check_modifiers(db, syntax, sites::PARAMETER);
        db.check_attribute_forms(&syntax.attributes, sites::PARAMETER);
        db.attributes(id, syntax);
        if after_default && param.default.is_none() && !db.is_pack(param.ty) {
            let message = format!("`{}` follows a parameter that has a default, so it needs one too", param.name);
            db.error(codes::DEFAULT_NOT_LAST, syntax.span, message);
        }
        after_default |= param.default.is_some();
        if let Some(default) = param.default {
            db.body(default);
            if param.direction.writes() && param.direction != Direction::Ref {
                db.error(
                    codes::OUTPUT_WITH_DEFAULT,
                    syntax.span,
                    "an `out` or `inout` parameter cannot have a default",
                );
            }
        }
        check_mesh_parameter(db, syntax, param.ty);
        modifiers::check_memory_qualifiers(db, syntax, param.ty);
        if param.direction.writes() && db.is_pack(param.ty) {
            db.error(codes::MODIFIER_NOT_ALLOWED, syntax.span, "a pack of parameters cannot be `out` or `inout`");
        }
        if db.decls[id].is_marked(AttributeKind::Differentiable) && expands_without_end(db, param.ty) {
            db.error(codes::RECURSIVE_TYPE, syntax.span, format!("`{}` contains itself", db.show(param.ty)));
        }
        // A body finds this out when it declares its locals.
        let earlier = &signature.explicit_params()[..position];
        if has_no_body && syntax.name.is_some() && earlier.iter().any(|other| other.name == param.name) {
            db.error(codes::REDECLARATION, syntax.span, format!("`{}` is already declared", param.name));
        }
        if !param.direction.writes() && db.is_plain_struct(param.ty) && ends_unsized(db, param.ty) {
            let message = format!("a `{}` has no size, so it cannot be passed by value", db.show(param.ty));
            db.error(codes::UNSIZED_PARAMETER, syntax.span, message);
        }
        if param.ty == Ty::VOID {
            db.error(codes::VOID_VARIABLE, syntax.span, "a parameter cannot be `void`");
        }
    }
}

/// `struct A<T> { A<A<T>> next; }` has no cycle among its instances, and is otherwise found only when it is laid out.
fn expands_without_end(db: &mut Program, ty: Ty) -> bool {
    let Some((decl, _)) = db.as_named(ty, DeclKind::Struct) else { return false };
    db.fields(decl).iter().any(|field| db.as_named(field.ty, DeclKind::Struct).is_some_and(|(held, _)| held == decl))
}

fn ends_unsized(db: &mut Program, ty: Ty) -> bool {
    db.field_types(ty).last().is_some_and(|&last| db.is_unsized(last)) && db.has_no_size(ty)
}

fn check_result(db: &mut Program, id: DeclId, result: Ty) {
    let (kind, syntax) = (db.decls[id].kind, db.decls[id].syntax.clone());
    if result == Ty::VOID && matches!(kind, DeclKind::Property | DeclKind::Subscript) {
        db.error(codes::VOID_VARIABLE, syntax.span, "a property or a subscript cannot be `void`");
    }
    if let Some(modifier) = syntax.modifiers.iter().find(|modifier| modifier.kind == ModifierKind::Dyn) {
        modifiers::check_type_modifier(db, *modifier, result);
    }
}

/// A setter that names its parameter may repeat its type, but not change it.
fn check_setter_parameter(db: &mut Program, id: DeclId, new_value: Option<&crate::Parameter>) {
    let syntax = db.decls[id].syntax.clone();
    if let (ast::DeclKind::Accessor(ast::AccessorKind::Set, setter), Some(new_value)) = (&syntax.kind, new_value)
        && let Some(written) = setter.params.first()
        && let ast::DeclKind::Var(ast::Var { ty: Some(ty), .. }) = &written.kind
        && ![new_value.ty, Ty::ERROR].contains(&db.checker().check_type(ty))
    {
        db.error(codes::SETTER_TYPE, written.span, format!("the setter is given a `{}`", db.show(new_value.ty)));
    }
}

fn check_mesh_parameter(db: &mut Program, syntax: &ast::Decl, ty: Ty) {
    let is_out = syntax.has(ModifierKind::Out) || syntax.has(ModifierKind::InOut);
    match (crate::db::is_mesh_array(syntax), db.is_mesh_output(ty)) {
        (true, true) => {
            db.warning(codes::NEEDLESS_MESH_MODIFIER, syntax.span, "the type already says which mesh output this is")
        }
        (true, false) if !is_out => {
            db.warning(codes::MESH_OUTPUT_WITHOUT_OUT, syntax.span, "a mesh output should be declared `out`")
        }
        _ => {}
    }
}

/// Each field of a `[raypayload]` says which stages read or write it.
fn check_payload(db: &mut Program, field: DeclId) {
    let (syntax, mut has_access) = (db.decls[field].syntax.clone(), false);
    for semantic in &syntax.semantics {
        let SemanticKind::PayloadAccess { stages, .. } = &semantic.kind else { continue };
        has_access = true;
        for stage in
            stages.iter().filter(|stage| !["caller", "anyhit", "closesthit", "miss"].contains(&stage.symbol.as_str()))
        {
            db.error(codes::PAYLOAD_ACCESS, stage.span, "expected `caller`, `anyhit`, `closesthit` or `miss`");
        }
    }
    if !has_access {
        db.error(codes::PAYLOAD_ACCESS, syntax.span, "a field of a `[raypayload]` needs `: read(…)` or `: write(…)`");
    }
}

/// A struct must be of finite size, with anything unsized at its end.
pub(super) fn check_contents(db: &mut Program, id: DeclId) {
    if db.decls[id].kind != DeclKind::Struct || db.decls[id].is_library() {
        return;
    }
    if !db.bases(id).is_empty() {
        differentiation::check_differential_fields(db, id);
    }
    let (own, fields) = (db.self_type(id), db.fields(id));
    for (position, field) in fields.iter().enumerate() {
        let span = field.decl.map_or(db.decls[id].span, |decl| db.decls[decl].span);
        if db.is_pack(field.ty) {
            db.error(codes::UNEXPANDED_PACK, span, "a pack is not the type of a field; use a `Tuple`");
        } else if position + 1 < fields.len() && db.types.as_scalar(field.ty).is_none() && db.has_no_size(field.ty) {
            db.error(
                codes::UNSIZED_NOT_LAST,
                span,
                format!("`{}` has no length, so it must be the last field", field.name),
            );
        }
        if let Some(decl) = field.decl.filter(|_| db.decls[id].is_marked(AttributeKind::RayPayload)) {
            check_payload(db, decl);
        }
        // A cycle always has a link to a struct that is declared no earlier than the one that holds it.
        if names_later_struct(db, field.ty, id) && db.holds(field.ty, &|_, ty| ty == own) {
            let message = format!("`{}` contains itself, through `{}`; use a pointer", db.decls[id].name, field.name);
            // Reported at the struct that closes the cycle.
            let last = last_in_cycle(db, id, own);
            return db.error(codes::RECURSIVE_TYPE, db.decls[last].span, message);
        }
    }
}

fn last_in_cycle(db: &mut Program, id: DeclId, own: Ty) -> DeclId {
    let mut last = id;
    for mut ty in db.field_types(own) {
        while let TyKind::Array(element, _) = db.types.kind(ty) {
            ty = element;
        }
        if let Some((decl, _)) = db
            .as_named(ty, DeclKind::Struct)
            .filter(|&(decl, _)| !db.decls[decl].is_library() && db.holds(ty, &|_, part| part == own))
        {
            last = last.max(decl);
        }
    }
    last
}

fn names_later_struct(db: &Program, ty: Ty, id: DeclId) -> bool {
    let kind = db.types.kind(ty);
    matches!(kind, TyKind::Named(decl, _) if decl >= id && !db.decls[decl].is_library())
        || db.types.parts(kind).into_iter().any(|part| names_later_struct(db, part, id))
}

pub(crate) fn check_array_element(db: &mut Program, element: Ty, span: Span) {
    let is_block = |db: &Program, ty| db.buffer_kind(ty) == Some(BufferKind::ParameterBlock);
    // A struct's fields may be what is being resolved; its arrays are checked again with the variable.
    if element == Ty::VOID || db.is_unsized(element) || is_block(db, element) {
        db.error(codes::INVALID_ARRAY_ELEMENT, span, format!("there can be no array of `{}`", db.show(element)));
    }
}

/// What a library container may hold.
pub(super) fn check_held_type(db: &mut Program, container: DeclId, args: &[Ty], span: Span) {
    let Some(&held) = args.first().filter(|_| db.decls[container].is_library()) else { return };
    let Decl { name, library_type, builtin, .. } = db.decls[container];
    let has_elements = matches!(
        library_type,
        Some(LibraryType::Buffer(BufferKind::Structured | BufferKind::Append | BufferKind::Consume, _))
    );
    if builtin == Builtin::Optional && db.holds(held, &Program::is_resource) {
        db.error(
            codes::OPTIONAL_RESOURCE,
            span,
            format!("an `Optional` cannot hold `{}`, which is or has a resource", db.show(held)),
        );
    } else if has_elements && (db.is_unsized(held) || db.has_no_size(held)) {
        db.error(codes::INVALID_ARRAY_ELEMENT, span, format!("the elements of a `{name}` need a size"));
    } else if has_elements && db.holds(held, &Program::is_resource) {
        db.error(
            codes::RESOURCE_IN_BUFFER,
            span,
            format!("a `{name}` cannot hold `{}`, which has a resource in it", db.show(held)),
        );
    }
}
