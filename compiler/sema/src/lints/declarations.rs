//! Walks a module, and has each declaration checked.

use crate::lints::capabilities::promises;
use crate::lints::conformance;
use crate::lints::differentiation;
use crate::lints::dyn_interfaces;
use crate::lints::generics;
use crate::lints::modifiers;
use crate::lints::variables;
use crate::{AttributeKind, DeclId, DeclKind, ExprKind, ModuleId, Program, Ty, Visibility, codes};
use slang_base::Diagnostic;
use slang_base::lists::*;
use slang_syntax::ast::{self, AccessorKind, ModifierKind};

pub(crate) fn check_module(db: &mut Program, module: ModuleId) {
    let root = db.modules[module].decl;
    let first_error = db.diagnostics.len();
    db.file_extensions(module);
    check_decl(db, root);
    for (context, syntax) in std::mem::take(&mut db.scopes.assertions) {
        db.within(context, |db| check_assertion(db, &syntax));
    }
    while let Some((context, decl, args, span)) = db.unchecked_arguments.pop() {
        db.within(context, |db| generics::check_type_arguments(db, decl, args, span));
    }
    promises::check_promises(db, module);
    db.diagnostics.sort_from(first_error);
}

pub(crate) fn check_decl(db: &mut Program, id: DeclId) {
    db.within(id, |db| {
        check_own_rules(db, id);
        db.check_usings(id);
    });
    if let Some(contents) = db.decls[id].buffer.filter(|_| db.decls[id].kind != DeclKind::Struct) {
        check_decl(db, contents);
    }
    // A function's members are checked where they stand in its body. Others may be added while these are checked.
    let mut next = 0;
    while let Some(&member) = db.decls[id].members.get(next)
        && db.decls[id].function_syntax().is_none()
    {
        check_decl(db, member);
        next += 1;
    }
}

fn check_own_rules(db: &mut Program, id: DeclId) {
    let (kind, syntax) = (db.decls[id].kind, db.decls[id].syntax.clone());
    generics::check_generics(db, id);
    if !db.decls[id].is_library() && !matches!(syntax.kind, ast::DeclKind::Empty) {
        check_placement(db, id);
        modifiers::check_modifiers(db, &syntax, db.site_of(id));
        db.check_attributes(id);
        check_redeclaration(db, id);
        check_visibility(db, id);
        conformance::check_overrides_something(db, id);
    }
    match kind {
        DeclKind::Struct | DeclKind::Enum | DeclKind::Extension | DeclKind::Interface => {
            conformance::check_bases(db, id);
            variables::check_contents(db, id);
            if kind == DeclKind::Interface && dyn_interfaces::is_restricted(db, id) {
                dyn_interfaces::check_dyn_interface(db, id);
            }
        }
        DeclKind::AssociatedType => conformance::check_bases(db, id),
        DeclKind::Alias => _ = db.declared_type(id),
        DeclKind::EnumCase => _ = db.within(id, |db| constant_of(db, id)),
        DeclKind::Field | DeclKind::Variable => {
            variables::check_variable(db, id);
            if kind == DeclKind::Variable && db.is_static_constant(id) && !db.decls[id].is_library() {
                constant_of(db, id);
            }
            differentiation::check_derivative_member(db, id);
        }
        DeclKind::Function | DeclKind::Constructor | DeclKind::Accessor(_) => {
            variables::check_parameters(db, id);
            db.body(id);
            differentiation::check_derivative_attributes(db, id);
        }
        DeclKind::Subscript | DeclKind::Property => variables::check_parameters(db, id),
        _ => {}
    }
}

fn constant_of(db: &mut Program, id: DeclId) -> Ty {
    let args = db.identity_list(id);
    db.constant(id, args)
}

fn check_assertion(db: &mut Program, syntax: &ast::Decl) {
    let ast::DeclKind::StaticAssert(args) = &syntax.kind else { return };
    let [condition, rest @ ..] = &args[..] else { return };
    let condition = db.checker().check_expr(condition);
    let condition = db.checker().convert(condition, Ty::BOOL);
    let value = db.require_constant(condition);
    let message = match rest.first().map(|message| db.checker().check_expr(message).kind) {
        Some(ExprKind::String(text)) => format!("static assertion failed: {text}"),
        _ => "static assertion failed".into(),
    };
    match db.types.as_int(value) {
        Some(0) => db.error(codes::STATIC_ASSERTION, syntax.span, message),
        None if !db.types.is_generic(value) => db.linked_assertions.push((db.view.decl, value, syntax.span, message)),
        _ => {}
    }
}

fn check_placement(db: &mut Program, id: DeclId) {
    use DeclKind::*;
    let decl = &db.decls[id];
    let Some(parent) = decl.parent.map(|parent| &db.decls[parent]) else { return };
    let in_type = matches!(parent.kind, Struct | Interface | Extension | Enum);
    let is_global = matches!(parent.kind, Module | Namespace);
    if decl.kind == Constructor
        && parent.kind == Extension
        && decl.function_syntax().is_some_and(|func| func.params.is_empty())
    {
        let message =
            "a constructor that takes nothing belongs in the type itself, where every use of the type can see it";
        return db.error(codes::DEFAULT_CONSTRUCTOR_IN_EXTENSION, decl.span, message);
    }
    let problem = match decl.kind {
        Constructor | Subscript if !in_type => "belongs inside a type or an extension",
        AssociatedType if parent.kind != Interface => "belongs inside an interface",
        AssociatedType if parent.is_marked(AttributeKind::Com) => "cannot be in a `[COM]` interface",
        Constructor if parent.kind == Interface && decl.is_defined() => "cannot have a default, as a method can",
        Function | Enum | Property if parent.function_syntax().is_some() => "cannot be inside a function",
        Accessor(_)
            if parent.parent.is_some_and(|owner| db.decls[owner].kind == Interface)
                && decl.is_defined()
                && parent.members.iter().any(|&other| !db.decls[other].is_defined()) =>
        {
            "has a default, so the other accessors need one too"
        }
        Extension | Namespace if !is_global => "belongs at the top level of a file or namespace",
        Struct if matches!(decl.syntax.kind, ast::DeclKind::GlobalTypeParam { .. }) && parent.kind != Module => {
            "belongs at the top level of a file"
        }
        Interface if !is_global => "cannot be declared here",
        Struct | Enum | Alias if parent.kind == Interface => "cannot be declared in an interface; use `associatedtype`",
        Field if parent.kind == Interface => "cannot be required by an interface; use a `property`",
        Field if parent.kind == Extension => "cannot be added by an extension; only static members can",
        Variable if decl.buffer.is_some() && !is_global => "belongs at the top level of a file or namespace",
        Accessor(kind)
            if kind != AccessorKind::Set && decl.function_syntax().is_some_and(|func| !func.params.is_empty()) =>
        {
            "takes no parameters"
        }
        Accessor(_) if decl.function_syntax().is_some_and(|func| func.params.len() > 1) => {
            "takes one parameter at most"
        }
        Enum if decl.has(ModifierKind::EnumClass) && decl.name.as_str().starts_with('$') => {
            "needs a name, as it is scoped"
        }
        _ => return,
    };
    db.error(codes::NOT_ALLOWED_HERE, decl.span, format!("this declaration {problem}"));
}

fn check_redeclaration(db: &mut Program, id: DeclId) {
    let decl = &db.decls[id];
    let (Some(parent), name, module) = (decl.parent, decl.name, decl.module) else { return };
    if name.as_str().is_empty() || decl.buffer.is_some() || db.decls[parent].function_syntax().is_some() {
        return;
    }
    let (scope, is_callable) = (db.decls[parent].scope, decl.is_callable());
    if matches!(db.declared_by(module, scope, name), [only] if *only == id) {
        return;
    }
    if is_callable {
        db.signature(id);
    }
    let leading = db.decls[id].leading_type.filter(|_| is_callable);
    let twins = db.declared_by(module, scope, name).iter().copied();
    let mut twins = twins.filtered(|&twin| twin < id && !db.leads_with_other(twin, leading));
    if is_callable {
        twins.retain(|&twin| !db.decls[twin].is_callable() || !db.differ_plainly(twin, id));
    }
    for earlier in twins {
        let (a, b) = (&db.decls[earlier], &db.decls[id]);
        let may_share = (a.kind == DeclKind::Namespace && b.kind == DeclKind::Namespace)
            || a.has(ModifierKind::Extern) != b.has(ModifierKind::Extern);
        if may_share {
            continue;
        }
        let (code, message) = if !a.is_callable() || !b.is_callable() {
            (codes::REDECLARATION, format!("`{name}` is already declared"))
        } else if sole_target(a).is_some() && sole_target(a) == sole_target(b) && db.same_parameters(earlier, id) {
            (codes::REDEFINITION, format!("`{name}` already has a spelling for this target"))
        } else if !db.same_parameters(earlier, id) || !same_kind_of_call(db, earlier, id) {
            continue;
        } else if db.decls[earlier].is_defined() && db.decls[id].is_defined() {
            (codes::REDEFINITION, format!("`{name}` already has a body for these parameters"))
        } else if !same_result(db, earlier, id) {
            (codes::REDECLARED_RESULT, format!("`{name}` was declared with another result type"))
        } else {
            continue;
        };
        let error = Diagnostic::error(code, db.decls[id].span, message);
        return db.report(error.with_note(db.decls[earlier].span, "first declared here"));
    }
}

fn same_result(db: &mut Program, a: DeclId, b: DeclId) -> bool {
    let args = db.identity_args(a);
    let result = db.signature(b).result;
    db.substitute(result, &args) == db.signature(a).result
}

/// The target that a declaration is written for, if its whole definition is one spelling.
fn sole_target(decl: &crate::Decl) -> Option<slang_base::Symbol> {
    match decl.written(AttributeKind::TargetIntrinsic)?.args.first()?.kind {
        ast::ExprKind::Name(target) if !decl.is_defined() => Some(target),
        _ => None,
    }
}

fn same_kind_of_call(db: &Program, a: DeclId, b: DeclId) -> bool {
    let (a, b) = (&db.decls[a], &db.decls[b]);
    let is_for_a_target = |decl: &crate::Decl| {
        decl.is_marked(AttributeKind::SpecializedForTarget) || decl.is_marked(AttributeKind::TargetIntrinsic)
    };
    [ModifierKind::Prefix, ModifierKind::Postfix].iter().all(|&kind| a.has(kind) == b.has(kind))
        && !is_for_a_target(a)
        && !is_for_a_target(b)
}

fn check_visibility(db: &mut Program, id: DeclId) {
    let (decl, own) = (&db.decls[id], db.visibility(id));
    let (Some(parent), span) = (decl.parent, decl.span) else { return };
    let in_type = db.enclosing_type(parent) == Some(parent) || matches!(decl.kind, DeclKind::Accessor(_));
    if own == Visibility::Private && (!in_type || db.decls[parent].kind == DeclKind::Interface) {
        return db.error(codes::MISPLACED_PRIVATE, span, "only a member of a struct or an extension can be `private`");
    }
    if matches!(db.decls[parent].kind, DeclKind::Struct | DeclKind::Interface)
        && decl.has(ModifierKind::Public)
        && !matches!(decl.kind, DeclKind::Struct | DeclKind::Enum)
        && own > db.visibility(parent)
    {
        return db.error(
            codes::MORE_VISIBLE_THAN_PARENT,
            span,
            format!("`{}` is more visible than its type", decl.name),
        );
    }
    if db.modules[decl.module].is_public_by_default {
        return;
    }
    let types = match decl.kind {
        DeclKind::Field | DeclKind::Variable | DeclKind::Alias | DeclKind::Property => vec![db.declared_type(id)],
        DeclKind::Function | DeclKind::Constructor | DeclKind::Subscript => {
            let signature = db.signature(id);
            let result = (db.decls[id].kind != DeclKind::Constructor).then_some(signature.result);
            signature.explicit_params().iter().map(|param| param.ty).chain(result).chain(signature.throws).into_vec()
        }
        _ => return,
    };
    let reach =
        db.ancestors(id).filter(|&outer| matches!(db.decls[outer].kind, DeclKind::Struct | DeclKind::Interface));
    let own = reach.map(|outer| db.visibility(outer)).fold(own, Visibility::min);
    if let Some(hidden) = types.into_iter().find_map(|ty| less_visible_part(db, ty, own)) {
        let message =
            format!("`{}` mentions `{}`, which is less visible than it", db.decls[id].name, db.decls[hidden].name);
        db.error(codes::LESS_VISIBLE_TYPE, span, message);
    }
}

fn less_visible_part(db: &Program, ty: Ty, wanted: Visibility) -> Option<DeclId> {
    match db.types.kind(ty) {
        crate::TyKind::Named(decl, _) if db.decls[decl].buffer.is_none() && db.visibility(decl) < wanted => Some(decl),
        kind => db.types.parts(kind).into_iter().find_map(|part| less_visible_part(db, part, wanted)),
    }
}
