//! Declarations and calls as text, in the user's own types.

use super::{Meaning, Mention};
use crate::db::decl::Requirement;
use crate::names::Candidate;
use crate::{DeclId, DeclKind, Program, Ty};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, ModifierKind};
use std::rc::Rc;

/// One way to call something.
pub struct Call {
    /// `None` for the constructor that a struct has when it declares none.
    pub decl: Option<DeclId>,
    /// All before the `(`.
    pub head: String,
    pub params: Vec<String>,
}

/// Those that tell a reader how a declaration may be used.
const SHOWN_MODIFIERS: [(ModifierKind, &str); 6] = [
    (ModifierKind::Extern, "extern "),
    (ModifierKind::Export, "export "),
    (ModifierKind::Static, "static "),
    (ModifierKind::Const, "const "),
    (ModifierKind::Uniform, "uniform "),
    (ModifierKind::GroupShared, "groupshared "),
];

impl Program {
    pub(super) fn candidate_detail(&mut self, candidate: Candidate) -> Option<String> {
        use DeclKind::*;
        match self.decls[candidate.decl].kind {
            Function => {
                let signature = self.candidate_signature(candidate);
                let name = self.decls[candidate.decl].name;
                Some(format!("{} {}", self.show(signature.result), self.show_call(name.as_str(), &signature)))
            }
            Field | Variable | Property | ValueParam => {
                let (ty, args) = (self.declared_type(candidate.decl), self.candidate_args(candidate));
                let ty = self.substitute(ty, &args);
                Some(self.show(ty))
            }
            _ => None,
        }
    }

    /// The ways to call the function or type whose name is at `span`.
    pub fn calls_at(&mut self, span: Span) -> Vec<Call> {
        let Some(index) = &self.index else { return Vec::new() };
        let (overloads, ty) = (index.overloads.get(&span).cloned(), index.mentions.get(&span).and_then(|it| it.ty));
        let constructors = |db: &mut Self| Some(db.members(ty?, Symbol::new(ast::CONSTRUCTOR)));
        let Some(candidates) = overloads.or_else(|| constructors(self)) else { return Vec::new() };
        let mut calls = Vec::new();
        for candidate in candidates {
            let signature = self.candidate_signature(candidate);
            let (decl, result) = (&self.decls[candidate.decl], self.show(signature.result));
            let head = if decl.kind == DeclKind::Constructor { result } else { format!("{result} {}", decl.name) };
            let params = signature.explicit_params().iter().mapped(|param| self.show_parameter(param));
            calls.push(Call { decl: Some(candidate.decl), head, params });
        }
        if let Some(ty) = ty.filter(|&ty| self.is_plain_struct(ty) && !self.has_own_constructor(ty))
            && let Some((decl, _)) = self.as_named(ty, DeclKind::Struct)
        {
            let (fields, types) = (self.fields(decl), self.field_types(ty));
            let show =
                |(field, ty): (&crate::Field, Ty)| Some(format!("{} {}", self.show(ty), self.decls[field.decl?].name));
            calls.insert(
                0,
                Call { decl: None, head: self.show(ty), params: fields.iter().zip(types).filter_mapped(show) },
            );
        }
        calls
    }

    /// What a name means, as a line of Slang.
    pub fn describe(&mut self, name: &str, mention: &Mention) -> String {
        let ty = self.show(mention.ty.unwrap_or(Ty::ERROR));
        match mention.meaning {
            Meaning::Decl(decl) => self.describe_decl(decl, mention),
            Meaning::Local(declared) => match self.index.as_ref().and_then(|index| index.locals.get(&declared)) {
                Some(super::LocalInfo { parameter: Some(param), .. }) => self.show_parameter(param),
                Some(local) if !local.is_mutable => format!("const {ty} {name}"),
                _ => format!("{ty} {name}"),
            },
            Meaning::BuiltinType => ty,
            Meaning::BuiltinValue => format!("{ty} {name}"),
        }
    }

    /// After the names of the user's types and namespaces around it.
    fn path(&mut self, id: DeclId) -> String {
        let name = self.decls[id].spoken_name();
        let Some(parent) = self.decls[id].parent.filter(|_| !self.decls[id].is_library()) else {
            return name.to_string();
        };
        match self.decls[parent].kind {
            DeclKind::Extension => {
                let target = self.declared_type(parent);
                format!("{}.{name}", self.show(target))
            }
            DeclKind::Struct | DeclKind::Interface | DeclKind::Enum | DeclKind::Namespace => {
                format!("{}.{name}", self.path(parent))
            }
            _ => name.to_string(),
        }
    }

    /// `<T : IShape, let N : int>`. The library's constraints are its own affair.
    fn generic_parameters(&mut self, id: DeclId) -> String {
        let constraints = if self.decls[id].is_library() { Rc::default() } else { self.constraints(id) };
        let mut shown = Vec::new();
        for param in self.decls[id].own_params().to_vec() {
            let (name, subject) = (self.decls[param].name, self.types.intern(crate::TyKind::Param(param)));
            let bounds = constraints.iter().filter_map(|constraint| match constraint.requirement {
                Requirement::Conforms(bound) if constraint.subject == subject => Some(self.show(bound)),
                _ => None,
            });
            shown.push(match bounds.into_vec().join(" & ") {
                _ if self.decls[param].kind == DeclKind::ValueParam => {
                    let ty = self.declared_type(param);
                    format!("let {name} : {}", self.show(ty))
                }
                bounds if bounds.is_empty() => name.to_string(),
                bounds => format!("{name} : {bounds}"),
            });
        }
        if shown.is_empty() { String::new() } else { format!("<{}>", shown.join(", ")) }
    }

    fn describe_decl(&mut self, id: DeclId, mention: &Mention) -> String {
        use DeclKind::*;
        let (kind, name, path) = (self.decls[id].kind, self.decls[id].name, self.path(id));
        let has = |&&(modifier, _): &&(ModifierKind, &str)| self.decls[id].has(modifier);
        let modifiers: String = SHOWN_MODIFIERS.iter().filter(has).mapped(|row| row.1).concat();
        let generics = if mention.signature.is_some() { String::new() } else { self.generic_parameters(id) };
        match kind {
            Function | Constructor | Subscript | Accessor(_) => {
                let signature = mention.signature.clone().unwrap_or_else(|| self.signature(id));
                format!(
                    "{modifiers}{} {}",
                    self.show(signature.result),
                    self.show_call(&(path + &generics), &signature)
                )
            }
            Field | Variable | Property | ValueParam => {
                let ty = mention.ty.unwrap_or_else(|| self.declared_type(id));
                let keyword = if kind == Property { "property " } else { "" };
                format!("{modifiers}{keyword}{} {path}{}", self.show(ty), self.known_value(id))
            }
            EnumCase => format!("{path}{}", self.known_value(id)),
            Struct | Interface | Enum | AssociatedType => {
                let keywords = [(Struct, "struct"), (Interface, "interface"), (Enum, "enum")];
                let keyword = keywords.iter().find(|row| row.0 == kind).map_or("associatedtype", |row| row.1);
                let bases = if self.decls[id].is_library() { Rc::default() } else { self.bases(id) };
                let bases = if bases.is_empty() { String::new() } else { format!(" : {}", self.show_all(&bases)) };
                format!("{modifiers}{keyword} {path}{generics}{bases}")
            }
            Alias if self.decls[id].is_library() && !generics.is_empty() => format!("struct {name}{generics}"),
            Alias => {
                let target = self.declared_type(id);
                format!("typealias {path}{generics} = {}", self.show(target))
            }
            Namespace => format!("namespace {path}"),
            Module => format!("module {name}"),
            TypeParam | Extension | Constraint => name.to_string(),
        }
    }

    /// ` = 4`, for a constant that is a number.
    fn known_value(&mut self, id: DeclId) -> String {
        if self.decls[id].kind != DeclKind::EnumCase && !self.is_static_constant(id) {
            return String::new();
        }
        let args = self.identity_list(id);
        let value = self.quietly(|db| db.constant(id, args)).and_then(|value| self.types.as_int(value));
        let is_bool = self.declared_type(id) == Ty::BOOL;
        match (value, self.decls[id].variable_syntax().and_then(|var| var.init.as_ref()).map(|init| &init.kind)) {
            (_, Some(ast::ExprKind::Float { value, .. })) => format!(" = {value:?}"),
            (Some(value), _) if is_bool => format!(" = {}", value != 0),
            (Some(value), _) => format!(" = {value}"),
            _ => String::new(),
        }
    }
}
