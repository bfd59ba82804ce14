//! Differential types, and the signatures of derivatives.

use crate::db::decl::Lazy;
use crate::{AttributeKind, DeclId, DeclKind, Derivative, Direction, Parameter, Program, Signature, Ty, codes};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{self, ModifierKind};
use std::rc::Rc;

impl Program {
    /// `None` if the type is not differentiable.
    pub fn differential(&mut self, ty: Ty) -> Option<Ty> {
        if let Some(scalar) = self.types.as_scalar(ty) {
            return scalar.is_float().then_some(ty);
        }
        self.differential_under(ty, "IDifferentiable")
    }

    /// The type that stands beside an `IDifferentiablePtrType`.
    pub fn handle_differential(&mut self, ty: Ty) -> Option<Ty> {
        self.differential_under(ty, "IDifferentiablePtrType")
    }

    fn differential_under(&mut self, ty: Ty, interface: &'static str) -> Option<Ty> {
        let bound = self.library_type(interface, &[]);
        if self.types.has_error(ty) || !self.conforms(ty, bound) {
            return None;
        }
        let decl = self.library_decl(interface);
        let requirement = self.members_named(decl, Symbol::new("Differential"))[0];
        let args = self.types.list(&[ty]);
        Some(self.associated_type(requirement, args))
    }

    /// The type that carries a value together with its derivative.
    pub fn differential_pair(&mut self, ty: Ty) -> Option<Ty> {
        if self.is_pack(ty) {
            let element = self.each_of(ty);
            if let Some(items) = self.pack_items(ty) {
                let pairs: Vec<Ty> = items.iter().mapped(|&item| self.differential_pair(item).unwrap_or(item));
                return Some(self.types.pack(&pairs));
            }
            let pair = self.differential_pair(element)?;
            return Some(self.expansion(pair, ty));
        }
        if self.differential(ty).is_some() {
            return Some(self.library_type("DifferentialPair", &[ty]));
        }
        self.handle_differential(ty)?;
        Some(self.library_type("DifferentialPtrPair", &[ty]))
    }

    /// For each stored field of a differentiable struct, the field of its differential that holds the derivative.
    pub fn differential_fields(&mut self, ty: Ty) -> Vec<Option<u32>> {
        let differential = self
            .differential(ty)
            .or_else(|| self.handle_differential(ty))
            .and_then(|ty| self.as_named(ty, DeclKind::Struct));
        let (Some((decl, _)), Some((target, _))) = (self.as_named(ty, DeclKind::Struct), differential) else {
            return Vec::new();
        };
        let (targets, types) = (self.fields(target), self.field_types(ty));
        let mut mapping = Vec::new();
        for (field, ty) in self.fields(decl).iter().zip(types) {
            let decl = field.decl.map(|decl| &self.decls[decl]);
            let name = match decl
                .and_then(|decl| decl.written(AttributeKind::DerivativeMember)?.args.first())
                .map(|arg| &arg.kind)
            {
                Some(ast::ExprKind::Member(_, name)) => name.symbol,
                Some(ast::ExprKind::Name(name)) => *name,
                _ => field.name,
            };
            let is_tracked =
                !decl.is_some_and(|decl| decl.has(ModifierKind::NoDiff)) && self.differential_pair(ty).is_some();
            mapping.push(targets.iter().position(|target| target.name == name && is_tracked).map(|index| index as u32));
        }
        mapping
    }

    /// Gives a `Differential` to a struct that conforms without declaring one. `source` declares the conformance.
    pub(crate) fn synthesize_differential(&mut self, source: DeclId) -> Option<DeclId> {
        if self.pending_differentials.contains(&source) {
            let message = "this type holds itself, so its `Differential` would have no end; use a pointer";
            self.diagnostics.error(codes::RECURSIVE_TYPE, self.decls[source].span, message);
            return None;
        }
        self.pending_differentials.push(source);
        let differential = self.differential_from_fields(source);
        self.pending_differentials.pop();
        differential
    }

    fn differential_from_fields(&mut self, source: DeclId) -> Option<DeclId> {
        let span = self.decls[source].span;
        self.within(source, |program| {
            let own = program.self_type(source);
            let (decl, _) = program.as_named(own, DeclKind::Struct)?;
            let mut tracked = Vec::new();
            let mut is_own_differential = true;
            for (field, ty) in program.fields(decl).iter().zip(program.field_types(own)) {
                let is_excluded = field.decl.is_some_and(|decl| program.decls[decl].has(ModifierKind::NoDiff));
                let differential = if is_excluded { None } else { program.differential(ty) };
                is_own_differential &= differential == Some(ty);
                tracked.push_all(differential.map(|differential| (field.name, differential)));
            }
            let kind = if is_own_differential { DeclKind::Alias } else { DeclKind::Struct };
            let differential = program.synthesize("Differential", kind, source, span);
            program.adopt(differential);
            if is_own_differential {
                program.decls[differential].ty = Lazy::Done(own);
                return Some(differential);
            }
            program.decls[differential].bases = Lazy::Done(Rc::from([program.library_type("IDifferentiable", &[])]));
            for (name, ty) in tracked {
                let field = program.synthesize(name.as_str(), DeclKind::Field, differential, span);
                program.decls[field].ty = Lazy::Done(ty);
                program.adopt(field);
            }
            let alias = program.synthesize("Differential", DeclKind::Alias, differential, span);
            program.decls[alias].ty = Lazy::Done(program.self_type(differential));
            program.adopt(alias);
            Some(differential)
        })
    }

    /// Whether a type is differentiable is decided where the function is declared, not where it is instantiated.
    pub fn derived_signature(&mut self, decl: DeclId, derivatives: &[Derivative]) -> Rc<Signature> {
        let mut signature = self.signature(decl);
        for &derivative in derivatives {
            let derived = self.within(decl, |program| match derivative {
                Derivative::Forward => program.forward_signature(&signature),
                Derivative::Backward => program.backward_signature(&signature),
            });
            signature = Rc::new(derived);
        }
        signature
    }

    /// For each parameter, and then for the result, whether it carries a derivative.
    pub fn differentiable_parts(&mut self, decl: DeclId, derivatives: &[Derivative]) -> (Vec<bool>, bool) {
        let signature = self.derived_signature(decl, derivatives);
        self.within(decl, |program| {
            let params = signature.params.iter().mapped(|param| program.pair_for(param.ty, param.no_diff).is_some());
            (params, program.pair_for(signature.result, signature.result_no_diff).is_some())
        })
    }

    fn pair_for(&mut self, ty: Ty, no_diff: bool) -> Option<Ty> {
        if no_diff {
            return None;
        }
        self.differential_pair(ty)
            .or_else(|| self.may_be_floats(ty).then(|| self.library_type("DifferentialPair", &[ty])))
    }

    fn differential_for(&mut self, ty: Ty) -> Option<Ty> {
        self.differential(ty).or_else(|| self.may_be_floats(ty).then_some(ty))
    }

    /// The library's `cross` and its kin take any numbers, and have derivatives when those are floats.
    fn may_be_floats(&mut self, ty: Ty) -> bool {
        let Some(numeric) = self.numeric(ty).filter(|_| self.decls[self.view.decl].is_library()) else { return false };
        self.is_abstract(numeric.element) && !self.conforms_to_named(numeric.element, "__BuiltinLogicalType")
    }

    fn forward_signature(&mut self, primal: &Signature) -> Signature {
        let mut derived = primal.clone();
        for param in &mut derived.params {
            if let Some(pair) = self.pair_for(param.ty, param.no_diff) {
                (param.ty, param.default) = (pair, None);
            }
        }
        derived.result = self.pair_for(primal.result, primal.result_no_diff).unwrap_or(primal.result);
        derived
    }

    fn backward_signature(&mut self, primal: &Signature) -> Signature {
        let mut derived = Signature { params: Vec::new(), result: Ty::VOID, ..primal.clone() };
        for param in &primal.params {
            let pair = self.pair_for(param.ty, param.no_diff);
            let differential = pair.and_then(|_| self.differential_for(param.ty));
            let (ty, direction) = match (pair, differential, param.direction) {
                (Some(_), Some(differential), Direction::Out) => (differential, Direction::In),
                (Some(pair), Some(_), _) => (pair, Direction::InOut),
                (Some(pointer_pair), None, _) => (pointer_pair, Direction::In),
                (None, _, Direction::Out) => continue,
                (None, _, Direction::InOut) => (param.ty, Direction::In),
                (None, _, direction) => (param.ty, direction),
            };
            derived.params.push(Parameter { ty, direction, default: None, ..param.clone() });
        }
        if let Some(differential) = self.differential_for(primal.result).filter(|_| !primal.result_no_diff) {
            derived.params.push(Parameter::new("resultGradient", differential, Direction::In));
        }
        derived
    }
}
