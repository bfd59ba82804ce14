//! The parameters and results of functions, accessors and constructors.

use crate::db::decl::Lazy;
use crate::names::Candidate;
use crate::{
    AttributeKind, Builtin, Callee, DeclId, DeclKind, Direction, ModuleId, Parameter, Program, Shape, Signature, Ty,
    TyKind,
};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{self, AccessorKind, ModifierKind};
use std::rc::Rc;

impl Parameter {
    pub fn new(name: &str, ty: Ty, direction: Direction) -> Parameter {
        Parameter { name: Symbol::new(name), ty, direction, no_diff: false, default: None, syntax: None }
    }
}

impl Signature {
    pub fn new(params: Vec<Parameter>, result: Ty) -> Signature {
        Signature { params, has_this: false, result, result_no_diff: false, throws: None }
    }
}

impl Program {
    /// In terms of the declaration's own generic parameters.
    pub fn signature(&mut self, id: DeclId) -> Rc<Signature> {
        match &self.decls[id].signature {
            Lazy::Done(signature) => return signature.clone(),
            Lazy::Busy => {
                self.report_cycle(id);
                return Rc::new(Signature::new(Vec::new(), Ty::ERROR));
            }
            Lazy::Unset => self.decls[id].signature = Lazy::Busy,
        }
        let signature = Rc::new(self.within(id, |program| program.resolve_signature(id)));
        self.decls[id].signature = Lazy::Done(signature.clone());
        if let [first, ..] = signature.explicit_params()
            && self.is_plain_named(first.ty)
        {
            self.decls[id].leading_type = Some(first.ty);
        }
        signature
    }

    /// Whether it is a known struct or enum, which no other such type can stand for without being converted.
    pub(crate) fn is_plain_named(&self, ty: Ty) -> bool {
        let TyKind::Named(decl, _) = self.types.kind(ty) else { return false };
        let decl = &self.decls[decl];
        matches!((decl.builtin, decl.kind), (Builtin::None, DeclKind::Struct | DeclKind::Enum))
            && !self.types.is_open(ty)
            && !self.types.has_error(ty)
    }

    /// Whether the first parameter is known to be a plain struct or enum, and another type than `leading`.
    #[inline(always)]
    pub(crate) fn leads_with_other(&self, function: DeclId, leading: Option<Ty>) -> bool {
        matches!((self.decls[function].leading_type, leading), (Some(own), Some(other)) if own != other)
    }

    /// The signature that a call sees: differentiated as asked, with the generic arguments put in.
    pub fn signature_of(&mut self, callee: &Callee) -> Rc<Signature> {
        let generic = self.derived_signature(callee.decl, &callee.derivatives);
        let (key, args) = ((callee.decl, callee.args), self.types.items(callee.args));
        let is_number = |&arg: &Ty| matches!(self.types.kind(arg), TyKind::Scalar(_) | TyKind::Int(_));
        let is_same_everywhere = !args.is_empty()
            && self.decls[callee.decl].is_library()
            && callee.derivatives.is_empty()
            && self.conforming_module() == ModuleId::LIBRARY
            && args.iter().all(is_number);
        if !is_same_everywhere {
            return self.instantiate(generic, &args);
        }
        if let Some(known) = self.library_signatures.get(&key) {
            return known.clone();
        }
        let signature = self.instantiate(generic, &args);
        self.library_signatures.insert(key, signature.clone());
        signature
    }

    /// With the arguments of the types around it put in, and its own generic parameters left as they are.
    pub(crate) fn candidate_signature(&mut self, candidate: Candidate) -> Rc<Signature> {
        let (generic, args) = (self.signature(candidate.decl), self.candidate_args(candidate));
        self.instantiate(generic, &args)
    }

    pub(crate) fn candidate_args(&mut self, candidate: Candidate) -> Vec<Ty> {
        let mut args = self.identity_args(candidate.decl);
        args.iter_mut().zip(self.types.items(candidate.outer).iter()).for_each(|(arg, &outer)| *arg = outer);
        args
    }

    pub(crate) fn instantiate(&mut self, mut signature: Rc<Signature>, args: &[Ty]) -> Rc<Signature> {
        if signature.params.iter().any(|param| self.types.is_open(param.ty))
            || self.types.is_open(signature.result)
            || signature.throws.is_some()
        {
            let signature = Rc::make_mut(&mut signature);
            for param in &mut signature.params {
                param.ty = self.substitute(param.ty, args);
            }
            signature.result = self.substitute(signature.result, args);
            signature.throws = signature.throws.map(|error| self.substitute(error, args));
        }
        signature
    }

    fn resolve_signature(&mut self, id: DeclId) -> Signature {
        let (syntax, parent) = (self.decls[id].syntax.clone(), self.decls[id].parent.unwrap_or(id));
        let mut signature = Signature::new(Vec::new(), Ty::VOID);
        signature.params.push_all(self.this_parameter(id));
        signature.has_this = !signature.params.is_empty();
        signature.result_no_diff = syntax.has(ModifierKind::NoDiff);
        match (&syntax.kind, self.decls[id].kind) {
            (_, DeclKind::Accessor(kind)) => {
                let storage = self.signature(parent);
                signature.params.extend_from_slice(storage.explicit_params());
                signature.result_no_diff |= storage.result_no_diff;
                if kind != AccessorKind::Set {
                    signature.result = storage.result;
                    return signature;
                }
                let written = self.decls[id].function_syntax().and_then(|func| func.params.first()?.name);
                let name = written.map_or("newValue", |name| name.symbol.as_str());
                let no_diff = storage.result_no_diff;
                signature.params.push(Parameter { no_diff, ..Parameter::new(name, storage.result, Direction::In) });
            }
            (ast::DeclKind::Func(func) | ast::DeclKind::Constructor(func), kind) => {
                signature.params.push_all(func.params.iter().map(|param| self.checker().parameter(param)));
                // As in C, `f(void)` takes nothing.
                if func.params.len() == 1 {
                    signature.params.retain(|param| param.ty != Ty::VOID || !param.name.as_str().is_empty());
                }
                signature.throws = func.throws.as_ref().map(|error| self.checker().check_type(error));
                if kind == DeclKind::Constructor {
                    signature.result = self.enclosing_type(id).map_or(Ty::ERROR, |owner| self.self_type(owner));
                } else if let Some(result) = &func.result {
                    signature.result = self.checker().check_type(result);
                    signature.result_no_diff |= is_no_diff(result);
                }
            }
            (ast::DeclKind::Subscript { params, ty, .. }, _) => {
                signature.params.push_all(params.iter().map(|param| self.checker().parameter(param)));
                signature.result = self.declared_type(id);
                signature.result_no_diff |= is_no_diff(ty);
            }
            _ => signature.result = self.declared_type(id),
        }
        signature
    }

    fn this_parameter(&mut self, id: DeclId) -> Option<Parameter> {
        let decl = &self.decls[id];
        let member = if let DeclKind::Accessor(_) = decl.kind { decl.parent? } else { id };
        let owner = self.decls[member].parent.filter(|&owner| self.enclosing_type(owner) == Some(owner))?;
        if decl.kind == DeclKind::Constructor
            || self.decls[member].has(ModifierKind::Static)
            || self.decls[owner].buffer.is_some()
        {
            return None;
        }
        let ty = self.self_type(owner);
        let decl = &self.decls[id];
        // Writing through a handle leaves the handle as it was.
        let is_handle = matches!(self.builtin(ty), Builtin::Opaque | Builtin::Pointer) && decl.is_library();
        let direction = match decl.kind {
            _ if decl.is_marked(AttributeKind::RefThis) => Direction::Ref,
            _ if decl.is_marked(AttributeKind::Mutating) && is_handle => Direction::Ref,
            _ if decl.is_marked(AttributeKind::Mutating) => Direction::InOut,
            _ if decl.is_marked(AttributeKind::ConstRefThis) => Direction::ConstRef,
            _ if decl.is_marked(AttributeKind::Nonmutating) || is_handle => Direction::In,
            DeclKind::Accessor(AccessorKind::Set) => Direction::InOut,
            DeclKind::Accessor(AccessorKind::Ref) => Direction::Ref,
            _ => Direction::In,
        };
        let no_diff =
            decl.is_marked(AttributeKind::NoDiffThis) || self.decls[member].is_marked(AttributeKind::NoDiffThis);
        Some(Parameter { no_diff, ..Parameter::new("this", ty, direction) })
    }

    /// The accessor of a property or subscript.
    pub fn accessor(&self, storage: DeclId, kind: AccessorKind) -> Option<DeclId> {
        self.decls[storage].members.iter().copied().find(|&member| self.decls[member].kind == DeclKind::Accessor(kind))
    }

    /// Whether two functions are one overload.
    pub(crate) fn same_parameters(&mut self, a: DeclId, b: DeclId) -> bool {
        let kinds =
            |id: DeclId| self.decls[id].params.iter().map(|&param| (self.decls[param].kind, self.decls[param].is_pack));
        if self.decls[a].kind != self.decls[b].kind || !kinds(a).eq(kinds(b)) {
            return false;
        }
        let args = self.identity_args(a);
        let (first, second) = (self.signature(a), self.signature(b));
        let second = self.instantiate(second, &args);
        let key = |param: &Parameter| (param.ty, param.direction.writes());
        if !first.explicit_params().iter().map(key).eq(second.explicit_params().iter().map(key)) {
            return false;
        }
        let (ours, theirs) = (self.constraints(a), self.constraints(b));
        ours.len() == theirs.len()
            && self.within(a, |program| theirs.iter().all(|theirs| program.check_constraint(theirs, &args).is_ok()))
            && ours
                .iter()
                .zip(theirs.iter())
                .all(|(ours, theirs)| self.types_of(ours, &args) == self.types_of(theirs, &args))
    }

    /// A quick test that two functions are different overloads, by signatures that are known already.
    pub(crate) fn differ_plainly(&self, a: DeclId, b: DeclId) -> bool {
        let (Lazy::Done(a), Lazy::Done(b)) = (&self.decls[a].signature, &self.decls[b].signature) else { return false };
        let differ = |(a, b): (&Parameter, &Parameter)| a.ty != b.ty && !self.types.is_open(b.ty);
        a.explicit_params().iter().zip(b.explicit_params()).any(differ)
    }

    fn types_of(&mut self, constraint: &crate::db::decl::Constraint, args: &[Ty]) -> (Ty, Option<Ty>) {
        use crate::db::decl::Requirement::*;
        let other = match constraint.requirement {
            Conforms(other) | Equals(other) | Coerces { from: other, .. } => Some(self.substitute(other, args)),
            NonEmpty => None,
        };
        (self.substitute(constraint.subject, args), other)
    }

    pub fn is_elementwise(&self, decl: DeclId) -> bool {
        self.decls[decl].is_library() && self.decls[decl].is_marked(AttributeKind::Elementwise)
    }

    /// An element-wise function's signature, for arguments of this shape.
    pub fn widen(&mut self, signature: &mut Signature, shape: Shape) {
        for ty in signature.params.iter_mut().map(|param| &mut param.ty).chain([&mut signature.result]) {
            let primal = self.builtin_arg(*ty, crate::Builtin::DifferentialPair);
            if self.numeric(primal.unwrap_or(*ty)).is_some_and(|numeric| numeric.shape == Shape::Scalar) {
                let wide = self.shaped(primal.unwrap_or(*ty), shape);
                *ty = if primal.is_some() { self.library_type("DifferentialPair", &[wide]) } else { wide };
            }
        }
    }
}

pub(crate) fn is_no_diff(ty: &ast::Expr) -> bool {
    let ast::ExprKind::Modified(modifier, inner) = &ty.kind else { return false };
    modifier.kind == ModifierKind::NoDiff || is_no_diff(inner)
}

/// HLSL's spelling of a mesh output.
pub(crate) fn is_mesh_array(param: &ast::Decl) -> bool {
    mesh_output_type(param).is_some()
}

/// The library's type that says what a parameter's `vertices`, `indices` or `primitives` does.
pub(crate) fn mesh_output_type(param: &ast::Decl) -> Option<&'static str> {
    param.modifiers.iter().find_map(|modifier| match modifier.kind {
        ModifierKind::Vertices => Some("OutputVertices"),
        ModifierKind::Indices => Some("OutputIndices"),
        ModifierKind::Primitives => Some("OutputPrimitives"),
        _ => None,
    })
}

pub(crate) fn direction_of(param: &ast::Decl) -> Direction {
    match (param.has(ModifierKind::In), param.has(ModifierKind::Out)) {
        _ if param.has(ModifierKind::Ref) => Direction::Ref,
        _ if param.has(ModifierKind::ConstRef) => Direction::ConstRef,
        _ if param.has(ModifierKind::InOut) => Direction::InOut,
        (true, true) => Direction::InOut,
        (false, true) => Direction::Out,
        _ => Direction::In,
    }
}
