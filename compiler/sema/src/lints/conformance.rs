//! What may follow a type's `:`, and whether the type has all that its interfaces require.

use crate::db::base_syntax;
use crate::lints::capabilities::promises;
use crate::lints::differentiation;
use crate::lints::dyn_interfaces;
use crate::names::Candidate;
use crate::{AttributeKind, Callee, DeclId, DeclKind, Program, Ty, TyKind, Witness, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Span};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};

pub(super) fn check_bases(db: &mut Program, id: DeclId) {
    let (kind, syntax, bases) = (db.decls[id].kind, db.decls[id].syntax.clone(), db.bases(id));
    if kind == DeclKind::Extension {
        check_extension_target(db, id);
    }
    for (position, &base) in bases.iter().enumerate() {
        let span = base_syntax(&syntax).get(position).map_or(syntax.span, |written| written.span);
        let is_allowed = match kind {
            _ if db.is_interface(base) => true,
            DeclKind::Struct => {
                position == 0 && db.as_named(base, DeclKind::Struct).is_some() && db.library_kind(base).is_none()
            }
            DeclKind::Enum => position == 0 && db.types.as_scalar(base).is_some_and(|scalar| !scalar.is_float()),
            _ => false,
        };
        if !is_allowed
            || (kind == DeclKind::Struct
                && !db.is_interface(base)
                && db.current_module().version >= LanguageVersion::V2026)
        {
            db.error(
                codes::INVALID_BASE,
                span,
                format!("`{}` cannot be inherited from here, as it is not an interface", db.show(base)),
            );
        } else if let Some((base, _)) = db.as_named(base, DeclKind::Struct)
            && db.decls[base].module != db.decls[id].module
            && !db.decls[base].is_library()
            && !db.decls[base].is_marked(AttributeKind::Open)
        {
            let message =
                format!("`{}` is of another module, so it must be `[open]` to be inherited", db.decls[base].name);
            db.error(codes::IMPLICITLY_SEALED, span, message);
        } else if let Some((interface, _)) = db.as_named(base, DeclKind::Interface) {
            check_inheritable(db, id, interface, span);
            dyn_interfaces::check_dyn_base(db, id, interface, span);
            if !matches!(kind, DeclKind::Interface | DeclKind::AssociatedType) {
                check_conformance(db, id, base, span);
            }
        }
    }
}

fn check_extension_target(db: &mut Program, id: DeclId) {
    let (target, span) = (db.declared_type(id), db.decls[id].span);
    if db.is_interface(target) {
        let message = format!("an interface cannot be extended; write `extension<T : {}> T`", db.show(target));
        db.error(codes::INVALID_EXTENSION, span, message);
    }
    let constraints = db.constraints(id);
    if matches!(db.types.kind(target), TyKind::Param(_)) && constraints.is_empty() && !db.decls[id].is_library() {
        let message = "every type cannot be extended; constrain this one to an interface";
        db.error(codes::INVALID_EXTENSION, span, message);
    }
    for param in db.decls[id].own_params().to_vec() {
        let ty = db.types.intern(TyKind::Param(param));
        let in_constraint = constraints.iter().any(|constraint| match constraint.requirement {
            crate::db::decl::Requirement::Conforms(other) => db.mentions(other, ty),
            crate::db::decl::Requirement::Equals(other) => db.mentions(other, ty) || constraint.subject == ty,
            _ => false,
        });
        if !db.mentions(target, ty)
            && !in_constraint
            && !db.types.has_error(target)
            && db.param_default(param).is_none()
        {
            let message = format!("nothing in the extended type determines `{}`", db.decls[param].name);
            db.error(codes::UNUSED_EXTENSION_PARAMETER, db.decls[param].span, message);
        }
    }
}

fn check_inheritable(db: &mut Program, id: DeclId, interface: DeclId, span: Span) {
    let (decl, base) = (&db.decls[id], &db.decls[interface]);
    if base.is_marked(AttributeKind::Sealed)
        && base.module != decl.module
        && !matches!(decl.kind, DeclKind::AssociatedType | DeclKind::Interface)
    {
        db.error(codes::SEALED, span, format!("`{}` is sealed: only its own module's types conform to it", base.name));
    } else if base.is_marked(AttributeKind::Com)
        && !decl.is_marked(AttributeKind::Com)
        && !matches!(decl.syntax.kind, ast::DeclKind::Class(_))
    {
        db.error(
            codes::INVALID_COM,
            decl.span,
            format!("only a class or a `[COM]` interface can inherit `{}`", base.name),
        );
    }
}

fn check_conformance(db: &mut Program, id: DeclId, base: Ty, span: Span) {
    let mut this = db.self_type(id);
    if let ast::DeclKind::Struct(ast::Aggregate { alias: Some(alias), .. }) = &db.decls[id].syntax.clone().kind {
        this = db.checker().check_type(alias);
        if !db.conforms(this, base) {
            db.error(
                codes::UNMET_CONSTRAINT,
                alias.span,
                format!("`{}` does not conform to `{}`", db.show(this), db.show(base)),
            );
        }
        return;
    }
    if db.decls[id].is_linked && db.is_abstract(this) || db.types.has_error(this) {
        return;
    }
    let mut interfaces = vec![base];
    let mut seen = slang_base::Set::default();
    while let Some(interface) = interfaces.pop() {
        if !seen.insert(interface) {
            continue;
        }
        interfaces.extend(db.inherited_interfaces(interface, this));
        let Some((decl, _)) = db.as_named(interface, DeclKind::Interface) else { continue };
        // An extension of every `T : IBase` has nothing to prove of `IBase`.
        if db.decls[id].kind == DeclKind::Extension && db.is_bound_by(this, decl) {
            continue;
        }
        let args = db.requirement_args(interface, this);
        let args = db.types.items(args);
        let mut requirements = db.decls[decl].members.clone();
        slang_base::sort_by_key(&mut requirements, |&member| db.decls[member].kind != DeclKind::AssociatedType);
        if requirements.into_iter().all(|requirement| check_requirement(db, requirement, &args, span)) {
            check_interface_constraints(db, decl, &args, span);
        }
    }
}

/// `args` are the interface's, ending with the conforming type.
fn check_requirement(db: &mut Program, requirement: DeclId, args: &[Ty], span: Span) -> bool {
    let this = args[args.len() - 1];
    let is_met = match db.decls[requirement].kind {
        DeclKind::AssociatedType => match db.implemented_type(requirement, this, args) {
            Some(ty) => return check_associated_bounds(db, requirement, ty, args, span),
            None => db.is_abstract(this),
        },
        DeclKind::Variable => has_constant_for(db, requirement, args),
        DeclKind::Constructor => !lacks_constructors(db, requirement, this) && has_witness(db, requirement, args),
        DeclKind::Function => has_witness(db, requirement, args),
        DeclKind::Subscript | DeclKind::Property => {
            db.decls[requirement].members.clone().into_iter().all(|accessor| has_witness(db, accessor, args))
        }
        _ => true,
    };
    if !is_met {
        report_unmet(db, requirement, args, span);
    }
    is_met
}

/// The constructor that a struct has without declaring one meets only the library's requirements.
fn lacks_constructors(db: &mut Program, requirement: DeclId, this: Ty) -> bool {
    let is_users = db.as_named(this, DeclKind::Struct).is_some_and(|(decl, _)| !db.decls[decl].is_library());
    is_users
        && !db.decls[requirement].is_library()
        && !db.is_abstract(this)
        && db.members(this, db.decls[requirement].name).is_empty()
}

fn check_associated_bounds(db: &mut Program, requirement: DeclId, ty: Ty, args: &[Ty], span: Span) -> bool {
    for &bound in db.bases(requirement).iter() {
        let bound = db.substitute(bound, args);
        if !db.conforms(ty, bound) {
            let message = format!(
                "`{}` is `{}`, which does not conform to `{}`",
                db.decls[requirement].name,
                db.show(ty),
                db.show(bound)
            );
            db.error(codes::DOES_NOT_CONFORM, span, message);
            return false;
        }
    }
    true
}

fn check_interface_constraints(db: &mut Program, interface: DeclId, args: &[Ty], span: Span) {
    let own = db.constraints(interface).len();
    for constraint in db.inner_constraints(interface).into_iter().skip(own) {
        if let Err(failure) = db.check_constraint(&constraint, args) {
            let message = format!("this does not meet `{}`: {}", db.decls[interface].name, db.explain(failure));
            return db.error(codes::UNMET_CONSTRAINT, span, message);
        }
    }
}

fn has_constant_for(db: &mut Program, requirement: DeclId, args: &[Ty]) -> bool {
    let list = db.types.list(args);
    let (found, found_args) = db.defining_variable(requirement, list);
    if found == requirement {
        return db.argument_named(args[args.len() - 1], db.decls[requirement].name).is_some();
    }
    let (wanted, given) = (db.declared_type(requirement), db.declared_type(found));
    let (wanted, given) = (db.substitute(wanted, args), db.substitute(given, &db.types.items(found_args)));
    let is_constant = db.decls[found].kind != DeclKind::Variable || db.decls[found].has(ModifierKind::Const);
    is_constant && (given == wanted || db.decls[found].is_library() && db.checker().can_convert(given, wanted, false))
}

fn has_witness(db: &mut Program, requirement: DeclId, outer: &[Ty]) -> bool {
    let mut args = db.identity_args(requirement);
    args[..outer.len()].copy_from_slice(outer);
    let required = Callee::new(requirement, db.types.list(&args));
    match db.witness(&required) {
        Some(Witness::Function(found)) if !same_generic_kinds(db, requirement, found.decl) => false,
        Some(Witness::Function(found)) => {
            check_override(db, requirement, found.decl);
            differentiation::check_differentiable_witness(db, requirement, found.decl);
            promises::check_same_places(db, found.decl, requirement, db.decls[found.decl].span);
            demands_no_more(db, requirement, &found)
        }
        Some(_) => true,
        // A generic requirement's own constraints speak of `This`, which stays unknown until it is called.
        None => {
            let mut members = Vec::new();
            db.implemented_members(outer[outer.len() - 1], db.decls[requirement].name, &mut members);
            let arity =
                |db: &mut Program, decl: DeclId| (db.decls[decl].own_params().len(), db.signature(decl).params.len());
            let wanted = arity(db, requirement);
            let depends_on_outer = db.constraints(requirement).iter().any(|constraint| match constraint.requirement {
                crate::db::decl::Requirement::Conforms(bound) => db.types.is_generic(bound),
                _ => true,
            });
            depends_on_outer
                && members.iter().any(|member| db.decls[member.decl].is_callable() && arity(db, member.decl) == wanted)
        }
    }
}

fn same_generic_kinds(db: &Program, a: DeclId, b: DeclId) -> bool {
    let kinds = |id: DeclId| db.decls[id].own_params().iter().map(|&param| db.decls[param].kind);
    kinds(a).eq(kinds(b))
}

/// A generic method must take all the arguments that its requirement does.
fn demands_no_more(db: &mut Program, requirement: DeclId, found: &Callee) -> bool {
    let (constraints, args) = (db.constraints(found.decl), db.types.items(found.args));
    let own = args.split_at(db.decls[found.decl].outer_count as usize).1;
    found.decl == requirement
        || constraints.iter().all(|constraint| {
            let is_plain = match constraint.requirement {
                crate::db::decl::Requirement::Conforms(bound) => !db.types.is_generic(bound),
                requirement => requirement == crate::db::decl::Requirement::NonEmpty,
            };
            let subject = db.substitute(constraint.subject, &args);
            !is_plain || !own.contains(&subject) || db.check_constraint(constraint, &args).is_ok()
        })
}

fn check_override(db: &mut Program, requirement: DeclId, found: DeclId) {
    let decl = &db.decls[found];
    if found != requirement
        && db.decls[requirement].kind == DeclKind::Function
        && db.decls[requirement].is_defined()
        && !decl.has(ModifierKind::Override)
        && db.requiring_interface(found).is_none()
        // Only where the conformance is declared can the author be expected to know of the default.
&& decl.parent == Some(db.view.decl)
        && !decl.is_library()
    {
        db.error(
            codes::MISSING_OVERRIDE,
            decl.span,
            format!("`{}` replaces the interface's default, so it needs `override`", decl.name),
        );
    }
}

pub(super) fn check_overrides_something(db: &mut Program, id: DeclId) {
    let (decl, name) = (&db.decls[id], db.decls[id].name);
    let Some(owner) = decl.parent.filter(|_| decl.kind == DeclKind::Function && decl.has(ModifierKind::Override))
    else {
        return;
    };
    if db.decls[owner].kind == DeclKind::Interface {
        return db.error(codes::OVERRIDE_IN_INTERFACE, decl.span, "a requirement cannot `override` another");
    }
    let this = db.self_type(owner);
    let mut interfaces = db.all_bounds(this);
    interfaces.push_all(db.bases(owner).iter().flat_map(|&base| db.all_bounds(base)));
    let declared = interfaces.iter().filter_map(|&interface| db.as_named(interface, DeclKind::Interface));
    let namesakes: Vec<DeclId> = declared.flat_mapped(|(decl, _)| db.members_named(decl, name));
    // Further parameters may have defaults, and a pack may stand for any number.
    let own = db.signature(id);
    let needed = own.explicit_params().iter().count_where(|param| param.default.is_none());
    let may_be_met = |&other: &DeclId| {
        db.decls[other].is_callable() && {
            let other = db.signature(other);
            let params = other.explicit_params().iter().chain(own.explicit_params());
            (needed..=own.explicit_params().len()).contains(&other.explicit_params().len())
                || params.any(|param| db.is_pack(param.ty))
        }
    };
    if !namesakes.iter().any(may_be_met) {
        let message = format!("`{name}` is marked `override`, but no interface of its type has such a method");
        db.error(codes::OVERRIDES_NOTHING, db.decls[id].span, message);
    }
}

/// The first way in which a method differs from its requirement.
fn difference(db: &mut Program, requirement: DeclId, args: &[Ty], near: Candidate) -> Option<String> {
    if !db.decls[requirement].is_callable() || !db.decls[near.decl].is_callable() {
        return None;
    }
    let required = Candidate { decl: requirement, outer: db.types.list(args), ..near };
    let (wanted, given) = (db.candidate_signature(required), db.candidate_signature(near));
    let (wanted_params, given_params) = (wanted.explicit_params(), given.explicit_params());
    let pairs = wanted_params.iter().zip(given_params);
    let is_mutating = |decl: DeclId| db.decls[decl].is_marked(AttributeKind::Mutating);
    Some(if wanted_params.len() != given_params.len() {
        format!("it must be `{}`", db.show_call(db.decls[requirement].name.as_str(), &wanted))
    } else if let Some((wanted, given)) =
        pairs.find(|(a, b)| db.show(a.ty) != db.show(b.ty) || a.direction != b.direction)
    {
        format!("the parameter `{}` must be `{}`", db.show_parameter(given), db.show_parameter(wanted))
    } else if db.show(wanted.result) != db.show(given.result) {
        format!("it must return a `{}`, not a `{}`", db.show(wanted.result), db.show(given.result))
    } else if given.has_this && !wanted.has_this {
        "it must be `static`".into()
    } else if is_mutating(near.decl) && !is_mutating(requirement) {
        "it is `[mutating]`, and the requirement is not".into()
    } else {
        return None;
    })
}

fn report_unmet(db: &mut Program, requirement: DeclId, args: &[Ty], span: Span) {
    let this = args[args.len() - 1];
    let mut members = Vec::new();
    db.implemented_members(this, db.decls[requirement].name, &mut members);
    let wanted =
        db.qualified_name(requirement).replace(ast::CONSTRUCTOR, "__init").replace(ast::SUBSCRIPT, "__subscript");
    let error = match members.iter().find(|member| !db.decls[member.decl].is_library()) {
        Some(near) if !matches!(db.decls[near.decl].kind, DeclKind::Constructor | DeclKind::Subscript) => {
            let message = format!("this does not match the requirement `{wanted}`");
            let error = Diagnostic::error(codes::REQUIREMENT_MISMATCH, db.decls[near.decl].span, message);
            Diagnostic { help: difference(db, requirement, args, *near), ..error }
        }
        _ => Diagnostic::error(
            codes::MISSING_REQUIREMENT,
            span,
            format!("`{}` does not provide `{wanted}`", db.show(this)),
        ),
    };
    db.report(error.with_note(db.decls[requirement].span, "required here"));
}
