//! Picks the overload that fits a call best, inferring generic arguments on the way.

use super::BodyChecker;
use super::Overloads;
use super::convert::cost;
use crate::db::InferenceFailure;
use crate::db::decl::Lazy;
use crate::names::Candidate;
use crate::{
    AttributeKind, Callee, DeclId, DeclKind, Direction, Expr, List, Parameter, Shape, Signature, Ty, TyKind, codes,
};
use slang_base::lists::*;
use slang_base::{Diagnostic, Span};
use slang_syntax::ast;
use std::ops::Range;
use std::rc::Rc;

pub(super) struct Match {
    pub candidate: Candidate,
    pub callee: Callee,
    /// With the generic arguments put in, and widened if the function is applied element by element.
    pub signature: Rc<Signature>,
    /// Whether the receiver is the first parameter.
    pub takes_receiver: bool,
    /// The arguments that each of the other parameters takes.
    pub groups: Vec<Range<usize>>,
    pub cost: u32,
}

pub(super) enum Mismatch {
    ArgumentCount,
    NeedsReceiver,
    GenericArguments(String),
    Inference(InferenceFailure),
    Argument(usize, Ty),
}

impl BodyChecker<'_> {
    pub(super) fn resolve_overloads(&mut self, overloads: &Overloads, args: &[Expr], span: Span) -> Option<Match> {
        // Most calls fit one overload as they are, which no other can then beat. So the likely ones are tried first.
        let (mut tried, mut exact, mut exact_count) = (Vec::new(), 0, 0);
        let is_plain = overloads.derivatives.is_empty();
        let leading = args.first().map(|arg| arg.ty).filter(|&ty| self.db.is_plain_named(ty));
        for (position, &candidate) in overloads.candidates.iter().enumerate() {
            if is_plain
                && (self.db.leads_with_other(candidate.decl, leading) || !self.may_fit_exactly(candidate.decl, args))
            {
                continue;
            }
            let outcome = self.try_candidate(overloads, candidate, args);
            if matches!(outcome, Ok(Match { cost: 0, .. })) {
                if overloads.candidates.len() == 1 {
                    return outcome.ok();
                }
                (exact, exact_count) = (tried.len(), exact_count + 1);
            }
            tried.push((position, outcome));
        }
        if exact_count == 1 && self.is_callable_here(overloads.candidates[tried[exact].0].decl) {
            return tried.swap_remove(exact).1.ok();
        }
        tried.reverse();
        let (mut matches, mut mismatches) = (Vec::new(), Vec::new());
        for (position, &candidate) in overloads.candidates.iter().enumerate() {
            let earlier = tried.pop_if(|earlier| earlier.0 == position);
            match earlier.map_or_else(|| self.try_candidate(overloads, candidate, args), |earlier| earlier.1) {
                Ok(found) => matches.push(found),
                Err(why) => mismatches.push((candidate, why)),
            }
        }
        if matches.len() > 1 {
            self.keep_best(&mut matches);
        }
        match &matches[..] {
            [] => self.report_no_match(overloads, args, mismatches, span),
            [first, second, ..] if !self.are_interchangeable(first, second) => {
                let message = format!(
                    "the call of `{}` with ({}) is ambiguous",
                    self.callee_name(overloads),
                    self.show_args(args)
                );
                let (first, second) = (self.db.decls[first.callee.decl].span, self.db.decls[second.callee.decl].span);
                self.db.report(
                    Diagnostic::error(codes::AMBIGUOUS, span, message)
                        .with_note(first, "this fits")
                        .with_note(second, "and so does this"),
                );
            }
            _ => return Some(matches.swap_remove(0)),
        }
        None
    }

    pub(super) fn is_callable_here(&self, decl: DeclId) -> bool {
        self.db.decls[decl].is_library() || self.db.is_accessible(decl)
    }

    /// False only if some argument would have to be converted, or their count is wrong.
    pub(super) fn may_fit_exactly(&mut self, decl: DeclId, args: &[Expr]) -> bool {
        if !self.count_may_fit(decl, args.len()) {
            return false;
        }
        if self.db.is_elementwise(decl) || !self.db.view.equalities.is_empty() {
            return true;
        }
        if matches!(self.db.decls[decl].signature, Lazy::Unset) && self.db.decls[decl].is_callable() {
            self.db.signature(decl);
        }
        let Lazy::Done(signature) = &self.db.decls[decl].signature else { return true };
        for (param, arg) in signature.explicit_params().iter().zip(args) {
            if self.surely_differ(param.ty, arg.ty) {
                return false;
            }
            if self.db.is_pack(param.ty) {
                break;
            }
        }
        true
    }

    /// Whatever the generic arguments are.
    fn surely_differ(&self, param: Ty, arg: Ty) -> bool {
        use TyKind::{Matrix, Named, Scalar, Vector};
        let types = &self.db.types;
        if param == arg || types.has_error(param) || types.has_error(arg) {
            return false;
        }
        let are_closed = !types.is_open(param) && !types.is_open(arg);
        match (types.kind(param), types.kind(arg)) {
            (Vector(..), Vector(..)) | (Matrix(..), Matrix(..)) => are_closed,
            (Scalar(_) | Vector(..) | Matrix(..), Scalar(_) | Vector(..) | Matrix(..)) => true,
            (Named(decl, _), Named(..) | Scalar(_) | Vector(..) | Matrix(..)) => {
                let decl = &self.db.decls[decl];
                are_closed && decl.builtin == crate::Builtin::None && decl.kind != DeclKind::Interface
            }
            _ => false,
        }
    }

    pub(super) fn any_fits(&mut self, overloads: &Overloads, args: &[Expr]) -> bool {
        for is_likely in [true, false] {
            for &candidate in &overloads.candidates {
                if self.may_fit_exactly(candidate.decl, args) == is_likely
                    && self.try_candidate(overloads, candidate, args).is_ok()
                {
                    return true;
                }
            }
        }
        false
    }

    /// A prototype and its definition, or two ways of saying the same thing in the library or in interfaces.
    fn are_interchangeable(&mut self, a: &Match, b: &Match) -> bool {
        let (a, b) = (a.callee.decl, b.callee.decl);
        if let (Some(first), Some(second)) = (self.db.requiring_interface(a), self.db.requiring_interface(b))
            && first != second
            && !self.db.decls[first].is_library()
            && !self.db.decls[second].is_library()
            && self.db.decls[a].is_defined()
            && self.db.decls[b].is_defined()
        {
            // Two defaults, and nothing to choose between them by.
            return false;
        }
        let is_abstract = |decl: DeclId| {
            self.db.decls[decl].is_library()
                || !self.db.decls[decl].is_defined()
                || self.db.decls[decl].is_marked(AttributeKind::SpecializedForTarget)
                || self.db.requiring_interface(decl).is_some()
        };
        (self.db.decls[a].is_library() && self.db.decls[b].is_library())
            || ((is_abstract(a)
                || is_abstract(b)
                || self.db.decls[a].has(ast::ModifierKind::Extern)
                || self.db.decls[b].has(ast::ModifierKind::Extern))
                && (self.db.decls[a].parent != self.db.decls[b].parent || self.db.same_parameters(a, b)))
    }

    pub(super) fn try_candidate(
        &mut self,
        overloads: &Overloads,
        candidate: Candidate,
        args: &[Expr],
    ) -> Result<Match, Mismatch> {
        let decl = candidate.decl;
        if !self.db.decls[decl].is_callable() && self.db.decls[decl].kind != DeclKind::Property {
            return Err(Mismatch::ArgumentCount);
        }
        if overloads.derivatives.is_empty() && !self.count_may_fit(decl, args.len()) {
            return Err(Mismatch::ArgumentCount);
        }
        let generic = self.db.derived_signature(decl, &overloads.derivatives);
        let takes_receiver = generic.has_this && self.has_receiver_for(overloads, candidate, &generic, args);
        if generic.has_this && !takes_receiver && overloads.derivatives.is_empty() {
            return Err(Mismatch::NeedsReceiver);
        }
        let skipped = usize::from(takes_receiver);
        let groups = self.group_args(&generic.params[skipped..], args).ok_or(Mismatch::ArgumentCount)?;
        let key = self.instance_key(overloads, candidate, args);
        let (generic_args, signature) = match key.and_then(|key| self.db.library_instances.get(&key)) {
            Some(known) => known.clone(),
            None => {
                let instance = self.infer_instance(overloads, candidate, generic, skipped, &groups, args)?;
                if let Some(key) = key {
                    self.db.library_instances.insert(key, instance.clone());
                }
                instance
            }
        };
        let mut cost = 0;
        for (param, group) in signature.params[skipped..].iter().zip(&groups) {
            let items = match self.db.types.kind(param.ty) {
                TyKind::Pack(items) if self.db.types.items(items).len() == group.len() => Some(items),
                TyKind::Pack(_) => return Err(Mismatch::ArgumentCount),
                _ if self.db.is_pack(param.ty) && group.len() != 1 => return Err(Mismatch::ArgumentCount),
                _ => None,
            };
            for position in group.clone() {
                let ty = items.map_or(param.ty, |items| self.db.types.item(items, position - group.start));
                cost +=
                    self.argument_cost(&args[position], ty, param.direction).ok_or(Mismatch::Argument(position, ty))?;
            }
        }
        let callee = Callee { decl, args: generic_args, derivatives: overloads.derivatives.clone() };
        Ok(Match { candidate, callee, signature, takes_receiver, groups, cost })
    }

    /// `Some` for a call of the library on plain numbers, whose instance is the same wherever it stands.
    fn instance_key(
        &mut self,
        overloads: &Overloads,
        candidate: Candidate,
        args: &[Expr],
    ) -> Option<(DeclId, List, List)> {
        let mut types = [Ty::VOID; 4];
        let is_plain = self.db.decls[candidate.decl].is_library()
            && args.len() <= types.len()
            && overloads.explicit.is_none()
            && overloads.derivatives.is_empty()
            && candidate.owner.is_none_or(|owner| !self.db.types.is_open(owner))
            && !self.db.current_module().sees_extended_conformances;
        for (index, arg) in args.iter().enumerate() {
            let is_number =
                matches!(self.db.types.kind(arg.ty), TyKind::Scalar(_) | TyKind::Vector(..) | TyKind::Matrix(..));
            if !is_plain || !is_number || self.db.types.is_open(arg.ty) {
                return None;
            }
            types[index] = arg.ty;
        }
        is_plain.then(|| (candidate.decl, candidate.outer, self.db.types.list(&types[..args.len()])))
    }

    /// The generic arguments, and the signature with them put in. The receiver takes the first `skipped` parameters.
    fn infer_instance(
        &mut self,
        overloads: &Overloads,
        candidate: Candidate,
        generic: Rc<Signature>,
        skipped: usize,
        groups: &[Range<usize>],
        args: &[Expr],
    ) -> Result<(List, Rc<Signature>), Mismatch> {
        let decl = candidate.decl;
        let shape = if self.db.is_elementwise(decl) {
            self.widest_shape(&generic.params[skipped..], args)
        } else {
            Shape::Scalar
        };
        let mut given = self.db.types.items(candidate.outer).to_vec();
        if let Some(explicit) = &overloads.explicit {
            // The sizes of a function on elements follow from its arguments.
            let types = explicit.len().min(self.db.decls[decl].own_params().len()).min(1);
            let explicit = if shape == Shape::Scalar { explicit } else { &explicit[..types] };
            given.extend(self.db.group_arguments(decl, explicit).map_err(Mismatch::GenericArguments)?);
        }
        let mut generic_args = candidate.outer;
        if !self.db.decls[decl].syntax.generics.constraints.is_empty() || !self.db.decls[decl].own_params().is_empty() {
            let mut inference = self.db.start_inference(decl, &given);
            for (param, group) in generic.params[skipped..].iter().zip(groups) {
                if let Some(actual) = self.inference_source(param.ty, &args[group.clone()], shape) {
                    self.db.unify(param.ty, actual, &mut inference);
                }
                // A reference cannot be converted, so the other arguments must come to it.
                if param.direction == Direction::Ref && group.start == 0 {
                    inference.settle();
                }
            }
            generic_args = self.db.solve(inference).map_err(Mismatch::Inference)?;
        }
        let mut signature = self.db.instantiate(generic, &self.db.types.items(generic_args));
        if shape != Shape::Scalar {
            self.db.widen(Rc::make_mut(&mut signature), shape);
        }
        Ok((generic_args, signature))
    }

    /// Rules most overloads out before their types are even resolved.
    fn count_may_fit(&self, decl: DeclId, count: usize) -> bool {
        let decl = &self.db.decls[decl];
        if !decl.is_library() {
            return true;
        }
        let Some(func) = decl.function_syntax() else { return true };
        let is_required =
            |param: &&Rc<ast::Decl>| matches!(param.kind, ast::DeclKind::Var(ast::Var { init: None, .. }));
        (count <= func.params.len() && count >= func.params.iter().count_where(is_required))
            || decl.params.iter().any(|&param| self.db.decls[param].is_pack)
    }

    /// A method's derivative may also be called as a static function, with `this` as its first argument.
    fn has_receiver_for(
        &mut self,
        overloads: &Overloads,
        candidate: Candidate,
        signature: &Signature,
        args: &[Expr],
    ) -> bool {
        let Some(receiver) = &overloads.receiver else { return false };
        if !overloads.is_implicit {
            return true;
        }
        (overloads.derivatives.is_empty() || args.len() < signature.params.len())
            && candidate.owner.is_some_and(|owner| self.db.conforms(receiver.ty, owner))
    }

    fn group_args(&self, params: &[Parameter], args: &[Expr]) -> Option<Vec<Range<usize>>> {
        let mut packs = params.iter().count_where(|param| self.db.is_pack(param.ty));
        let mut spare = args.len().saturating_sub(params.len() - packs);
        if packs > 1 && !spare.is_multiple_of(packs) {
            return None;
        }
        let (mut groups, mut next) = (Vec::with_capacity(params.len()), 0);
        for param in params {
            let mut count = usize::from(next < args.len());
            if packs > 0 && self.db.is_pack(param.ty) {
                count = spare / packs;
                (spare, packs) = (spare - count, packs - 1);
            } else if count == 0 {
                param.default?;
            }
            groups.push(next..next + count);
            next += count;
        }
        (next == args.len()).then_some(groups)
    }

    fn widest_shape(&mut self, params: &[Parameter], args: &[Expr]) -> Shape {
        let mut widest = Shape::Scalar;
        for (param, arg) in params.iter().zip(args) {
            if matches!(self.db.types.kind(param.ty), TyKind::Vector(..)) {
                continue;
            }
            let ty = self.db.builtin_arg(arg.ty, crate::Builtin::DifferentialPair).unwrap_or(arg.ty);
            if let Some(numeric) = self.db.numeric(ty) {
                widest = self.db.common_shape(widest, numeric.shape).unwrap_or(widest);
            }
        }
        widest
    }

    /// The type that a parameter's type is matched against.
    fn inference_source(&mut self, param: Ty, args: &[Expr], shape: Shape) -> Option<Ty> {
        if self.db.is_pack(param) {
            return Some(self.db.pack_of(&args.iter().mapped(|arg| arg.ty)));
        }
        let ty = args.first()?.ty;
        if let (crate::ExprKind::InitList(parts), TyKind::Array(..)) = (&args[0].kind, self.db.types.kind(param)) {
            let length = self.db.types.int(parts.len() as i64);
            return Some(self.db.types.intern(TyKind::Array(parts.first()?.ty, length)));
        }
        if shape == Shape::Scalar {
            return Some(ty);
        }
        match self.db.builtin_arg(ty, crate::Builtin::DifferentialPair) {
            Some(primal) => {
                self.db.numeric(primal).map(|numeric| self.db.library_type("DifferentialPair", &[numeric.element]))
            }
            None => Some(self.db.numeric(ty).map_or(ty, |numeric| numeric.element)),
        }
    }

    fn argument_cost(&mut self, arg: &Expr, ty: Ty, direction: Direction) -> Option<u32> {
        if !direction.writes() {
            return self.conversion_cost(arg, ty);
        }
        let penalty = if self.why_not_writable(arg).is_some() { 100 * cost::LOSSY } else { 0 };
        match self.conversion_cost(arg, ty)? {
            cost @ ..=cost::DEREFERENCE if cost == 0 || self.db.numeric(arg.ty).is_none() => Some(cost + penalty),
            _ if direction == Direction::Ref && self.db.base_struct(arg.ty).is_none() && !self.db.is_interface(ty) => {
                None
            }
            cost => Some(cost + cost::WRITE_BACK + penalty),
        }
    }

    pub(super) fn callee_name(&self, overloads: &Overloads) -> String {
        match (overloads.name.as_str(), overloads.candidates.first().and_then(|candidate| candidate.owner)) {
            (ast::CONSTRUCTOR, Some(owner)) => self.db.show(owner),
            (ast::SUBSCRIPT, Some(owner)) => format!("{}[…]", self.db.show(owner)),
            (name, _) => name.to_string(),
        }
    }

    pub(super) fn show_args(&self, args: &[Expr]) -> String {
        self.db.show_all(&args.iter().mapped(|arg| arg.ty))
    }
}
