//! Works out generic arguments by matching parameter types against argument types, and checks their constraints.

use crate::db::decl::{Constraint, Requirement};
use crate::{Builtin, DeclId, DeclKind, List, Program, Ty, TyKind};
use slang_base::Scalar;
use slang_base::lists::*;
use std::rc::Rc;

/// The arguments found so far for one declaration's parameters.
pub(crate) struct Inference {
    decl: DeclId,
    params: Rc<[DeclId]>,
    args: Vec<Option<Ty>>,
    /// This many are given, and not open to inference.
    fixed: usize,
    /// Those that an argument has settled, which no later argument may widen.
    settled: Vec<usize>,
    /// Used only if nothing better is found.
    guesses: Vec<(usize, Ty)>,
    /// The elements seen so far of each pack, while an `expand` is matched.
    elements: Vec<(Ty, Ty)>,
    /// Whether the types must be the same, rather than convertible.
    exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum InferenceFailure {
    Unknown(DeclId),
    /// With the arguments already substituted.
    Unmet(Constraint),
}

impl Inference {
    /// Keeps what has been found so far as it is.
    pub fn settle(&mut self) {
        self.settled = (0..self.args.len()).filtered(|&slot| self.args[slot].is_some());
    }

    fn slot(&self, program: &Program, param: DeclId) -> Option<usize> {
        let index = program.decls[param].index as usize;
        (index >= self.fixed && self.params.get(index) == Some(&param)).then_some(index)
    }
}

impl Program {
    /// `given` are the first arguments: those of enclosing declarations, then any that were written out.
    pub(crate) fn start_inference(&self, decl: DeclId, given: &[Ty]) -> Inference {
        let params = self.decls[decl].params.clone();
        let mut args = Vec::with_capacity(params.len());
        args.push_all(given.iter().copied().map(Some));
        args.resize(params.len() - usize::from(self.decls[decl].kind == DeclKind::Interface), None);
        Inference {
            decl,
            params,
            args,
            fixed: given.len(),
            settled: Vec::new(),
            guesses: Vec::new(),
            elements: Vec::new(),
            exact: false,
        }
    }

    /// The extension's arguments, if it applies to `ty`.
    pub(crate) fn match_extension(&mut self, extension: DeclId, ty: Ty) -> Option<List> {
        if matches!(self.decls[extension].ty, crate::db::decl::Lazy::Busy) {
            self.conformances.note_partial_answer();
            return None;
        }
        let target = self.declared_type(extension);
        if self.decls[extension].params.is_empty() {
            return (self.substitute(target, &[]) == ty).then_some(List::EMPTY);
        }
        let same_head = match (self.types.kind(target), self.types.kind(ty)) {
            (TyKind::Named(a, _), TyKind::Named(b, _)) => a == b,
            (TyKind::Param(_), _) => !self.is_pack(ty),
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
        };
        if !same_head {
            return None;
        }
        let module = self.conforming_module();
        if let Some(&known) = self.conformances.seen_from(module).extensions.get(&(ty, extension, module)) {
            return known;
        }
        let partial_answers = self.conformances.partial_answers;
        let args = self.infer_extension(extension, target, ty);
        let is_final = self.conformances.partial_answers == partial_answers && self.decls[extension].is_library();
        if is_final && !self.types.is_open(ty) {
            self.conformances.seen_from(module).extensions.insert((ty, extension, module), args);
        }
        args
    }

    fn infer_extension(&mut self, extension: DeclId, target: Ty, ty: Ty) -> Option<List> {
        if !self.conformances.enter(ty, extension) {
            return None;
        }
        let mut inference = self.start_inference(extension, &[]);
        inference.exact = true;
        self.unify(target, ty, &mut inference);
        let args = self.solve(inference).ok();
        self.conformances.leave();
        args.filter(|&args| self.substitute(target, &self.types.items(args)) == ty)
    }

    /// Learns what it can from `actual` standing where `pattern` is wanted. Whether it fits is checked later.
    pub(crate) fn unify(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        use TyKind::*;
        if !self.types.is_generic(pattern) || matches!(actual, Ty::INIT_LIST | Ty::NONE) {
            return;
        }
        match (self.types.kind(pattern), self.types.kind(actual)) {
            (Param(param), _) => self.bind(param, actual, inference),
            (Each(pack), _) => inference.elements.push((pack, actual)),
            (Expand(element, pack), _) => self.unify_expansion(element, pack, actual, inference),
            (Vector(a, m), Vector(b, n)) | (Array(a, m), Array(b, n)) | (Conjunction(a, m), Conjunction(b, n)) => {
                self.unify(a, b, inference);
                self.unify(m, n, inference);
            }
            (Matrix(a, m, p), Matrix(b, n, q)) => self.unify_all(&[a, m, p], &[b, n, q], inference),
            (Named(a, patterns), Named(b, actuals)) if a == b => self.unify_lists(patterns, actuals, inference),
            (Pack(patterns), Pack(actuals)) => self.unify_packs(patterns, actuals, inference),
            (Named(interface, patterns), _) if self.decls[interface].kind == DeclKind::Interface => {
                if let Some(found) = self.conformances(actual, interface).first()
                    && let Named(_, actuals) = self.types.kind(found.interface)
                {
                    self.unify_lists(patterns, actuals, inference);
                }
            }
            (Conjunction(a, b), _) => self.unify_all(&[a, b], &[actual, actual], inference),
            _ if !inference.exact => self.unify_through_conversion(pattern, actual, inference),
            _ => {}
        }
    }

    fn unify_through_conversion(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        let is_scalar = self.numeric(actual).is_some_and(|numeric| numeric.shape == crate::Shape::Scalar);
        match self.types.kind(pattern) {
            TyKind::Vector(element, count) if is_scalar => {
                self.unify(element, actual, inference);
                if let TyKind::Param(param) = self.types.kind(count) {
                    inference.guesses.push_all(inference.slot(self, param).map(|slot| (slot, self.types.int(1))));
                }
            }
            TyKind::Matrix(element, ..) if is_scalar => self.unify(element, actual, inference),
            _ => {
                let inner = self
                    .builtin_arg(actual, Builtin::ConstantBuffer)
                    .or(self.builtin_arg(actual, Builtin::DescriptorHandle));
                if let Some(inner) = inner.or_else(|| self.base_struct(actual)) {
                    self.unify(pattern, inner, inference);
                } else if let Some(value) = self.builtin_arg(pattern, Builtin::Optional) {
                    self.unify(value, actual, inference);
                }
            }
        }
    }

    fn unify_lists(&mut self, patterns: List, actuals: List, inference: &mut Inference) {
        self.unify_all(&self.types.items(patterns), &self.types.items(actuals), inference);
    }

    /// The packs among the patterns share evenly what the other patterns leave.
    fn unify_packs(&mut self, patterns: List, actuals: List, inference: &mut Inference) {
        let (patterns, actuals) = (self.types.items(patterns), self.types.items(actuals));
        let packs = patterns.iter().count_where(|&&pattern| self.is_pack(pattern));
        let Some(spare) = actuals.len().checked_sub(patterns.len() - packs) else { return };
        let mut rest = &actuals[..];
        for &pattern in patterns.iter() {
            let is_pack = self.is_pack(pattern);
            let taken;
            (taken, rest) = rest.split_at(if is_pack { spare / packs } else { 1 });
            let actual = if is_pack { self.pack_of(taken) } else { taken[0] };
            self.unify(pattern, actual, inference);
        }
    }

    fn unify_all(&mut self, patterns: &[Ty], actuals: &[Ty], inference: &mut Inference) {
        for (&pattern, &actual) in patterns.iter().zip(actuals) {
            self.unify(pattern, actual, inference);
        }
    }

    fn unify_expansion(&mut self, element: Ty, pack: Ty, actual: Ty, inference: &mut Inference) {
        let known = self.pack_items(actual);
        let items = known.as_deref().map_or_else(|| vec![self.each_of(actual)], <[Ty]>::to_vec);
        let outer = std::mem::take(&mut inference.elements);
        for &item in &items {
            self.unify(element, item, inference);
        }
        let seen = std::mem::replace(&mut inference.elements, outer);
        for pattern in seen.iter().map(|entry| entry.0).chain([pack]) {
            let found: Vec<Ty> = seen.iter().filter(|entry| entry.0 == pattern).mapped(|entry| entry.1);
            if found.len() == items.len() {
                let whole = if known.is_some() { self.types.pack(&found) } else { self.expansion(found[0], actual) };
                self.unify(pattern, whole, inference);
            }
        }
    }

    fn bind(&mut self, param: DeclId, actual: Ty, inference: &mut Inference) {
        let Some(slot) = inference.slot(self, param) else { return };
        inference.args[slot] =
            Some(match inference.args[slot] {
                Some(known) if known == actual || inference.exact || inference.settled.contains(&slot) => known,
                Some(known) if self.decls[param].kind == DeclKind::ValueParam => {
                    if self.types.as_int(known) == Some(1) { actual } else { known }
                }
                Some(known) => self.checker().common_type(known, actual).unwrap_or(known),
                None => actual,
            });
    }

    pub(crate) fn solve(&mut self, mut inference: Inference) -> Result<List, InferenceFailure> {
        let constraints = self.constraints(inference.decl);
        // A constraint may tell of a parameter that the next constraint is about.
        for _ in 0..constraints.len() {
            if inference.args.contains(&None) {
                for constraint in constraints.iter() {
                    self.infer_from_constraint(constraint, &mut inference);
                }
            }
        }
        let mut args = Vec::with_capacity(inference.args.len());
        for (slot, &found) in inference.args.iter().enumerate() {
            let param = inference.params[slot];
            let guess = inference.guesses.iter().find(|guess| guess.0 == slot).map(|guess| guess.1);
            args.push(match found.or(guess) {
                Some(arg) => arg,
                None if self.decls[param].is_pack => self.types.pack(&[]),
                None => {
                    let default = self.param_default(param).ok_or(InferenceFailure::Unknown(param))?;
                    self.substitute(default, &args)
                }
            });
        }
        for constraint in constraints.iter() {
            if let Err(failure) = self.check_constraint(constraint, &args) {
                let slot = match self.types.kind(constraint.subject) {
                    TyKind::Param(param) if !inference.exact => inference.slot(self, param),
                    _ => None,
                };
                let slot = slot.ok_or(failure)?;
                args[slot] = self.promote_to_meet(constraint, &args, slot).ok_or(failure)?;
            }
        }
        Ok(self.types.list(&args))
    }

    fn infer_from_constraint(&mut self, constraint: &Constraint, inference: &mut Inference) {
        let known: Vec<Ty> = inference.args.iter().mapped(|arg| arg.unwrap_or(Ty::ERROR));
        let (Requirement::Conforms(other) | Requirement::Equals(other)) = constraint.requirement else { return };
        let fixed = inference.args.clone();
        for (side, pattern) in [(constraint.subject, other), (other, constraint.subject)] {
            let side = self.substitute(side, &known);
            if !(self.types.has_error(side) || side == other && self.is_interface(other)) {
                self.unify(pattern, side, inference);
            }
            if matches!(constraint.requirement, Requirement::Conforms(_)) {
                break;
            }
        }
        for (arg, before) in inference.args.iter_mut().zip(fixed) {
            *arg = before.or(*arg);
        }
    }

    /// The nearest scalar that meets a constraint which the inferred one does not, as `float` does for `sqrt(2)`.
    fn promote_to_meet(&mut self, constraint: &Constraint, args: &[Ty], slot: usize) -> Option<Ty> {
        let inferred = self.types.as_scalar(args[slot]).filter(|scalar| !scalar.is_float())?;
        let mut args = args.to_vec();
        // `floor(a < b)` is a slip, where `sqrt(2)` is not.
        let wider = [Scalar::I32, Scalar::I64, Scalar::F32].into_iter();
        let wider = wider.filter(|scalar| inferred != Scalar::Bool || !scalar.is_float());
        wider.filter(|&scalar| scalar.is_float() || scalar.bits() >= inferred.bits()).map(Ty::scalar).find(|&ty| {
            args[slot] = ty;
            matches!(constraint.requirement, Requirement::Conforms(bound) if self.is_library_type(bound))
                && self.check_constraint(constraint, &args).is_ok()
        })
    }

    fn is_library_type(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Named(decl, _) if self.decls[decl].is_library())
    }

    pub(crate) fn check_constraint(&mut self, constraint: &Constraint, args: &[Ty]) -> Result<(), InferenceFailure> {
        let subject = self.substitute(constraint.subject, args);
        let (requirement, holds) = match constraint.requirement {
            _ if constraint.optional || self.types.has_error(subject) => return Ok(()),
            Requirement::Conforms(bound) => {
                let bound = self.substitute(bound, args);
                (Requirement::Conforms(bound), self.conforms(subject, bound))
            }
            Requirement::Equals(other) => {
                let other = self.substitute(other, args);
                let subjects = self.pack_items(subject).filter(|_| self.is_pack(subject) && !self.is_pack(other));
                let same = subjects.as_deref().unwrap_or(&[subject]).iter().all(|&ty| self.is_same_type(ty, other));
                (Requirement::Equals(other), same)
            }
            Requirement::Coerces { from, implicit } => {
                let from = self.substitute(from, args);
                (Requirement::Coerces { from, implicit }, self.checker().can_convert(from, subject, !implicit))
            }
            Requirement::NonEmpty => (Requirement::NonEmpty, self.is_nonempty(subject)),
        };
        if holds { Ok(()) } else { Err(InferenceFailure::Unmet(Constraint { subject, requirement, optional: false })) }
    }

    fn is_same_type(&mut self, a: Ty, b: Ty) -> bool {
        let a = if self.is_pack(a) && !self.is_pack(b) { self.each_of(a) } else { a };
        a == b
            || self.types.has_error(b)
            || self.canonical(a) == self.canonical(b)
            || self.equal_type(a) == Some(b)
            || self.equal_type(b) == Some(a)
    }

    pub(crate) fn is_nonempty(&mut self, pack: Ty) -> bool {
        match (self.pack_items(pack), self.types.kind(self.tuple_pack(pack))) {
            (Some(items), _) => !items.is_empty(),
            (None, TyKind::Expand(_, inner)) => self.is_nonempty(inner),
            _ => {
                let pack = self.tuple_pack(pack);
                self.view.assumes(pack, Requirement::NonEmpty)
                    || self.facts_about(pack).contains(&Requirement::NonEmpty)
            }
        }
    }

    pub(crate) fn explain(&self, failure: InferenceFailure) -> String {
        match failure {
            InferenceFailure::Unknown(param) => format!("nothing determines `{}`", self.decls[param].name),
            InferenceFailure::Unmet(Constraint { subject, requirement, .. }) => {
                let subject = self.show(subject);
                match requirement {
                    Requirement::Conforms(bound) if let Some(words) = self.bound_in_words(bound) => {
                        format!("`{subject}` is not {words}")
                    }
                    Requirement::Conforms(bound) => format!("`{subject}` does not conform to `{}`", self.show(bound)),
                    Requirement::Equals(other) => format!("`{subject}` is not `{}`", self.show(other)),
                    Requirement::Coerces { from, .. } => {
                        format!("`{}` does not convert to `{subject}`", self.show(from))
                    }
                    Requirement::NonEmpty => "the pack may be empty".into(),
                }
            }
        }
    }
}
