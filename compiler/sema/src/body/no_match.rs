//! Says why no overload fits a call: which comes closest, and which argument keeps it from fitting.

use super::overloads::{Match, Mismatch};
use super::{BodyChecker, Overloads};
use crate::db::InferenceFailure;
use crate::names::Candidate;
use crate::{Expr, ExprKind, Signature, Ty, codes};
use slang_base::lists::*;
use slang_base::{Code, Diagnostic, Span};

const SHOWN_CANDIDATES: usize = 4;
/// Each argument is tried as the wrong one, so a longer call goes without.
const DIAGNOSED_ARGUMENTS: usize = 16;

/// The one change that would make a call fit an overload, the likeliest kind first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    /// The argument is a vector or matrix, as it should be, but of another size.
    Resize,
    Insert,
    Replace,
    Remove,
}

struct NearMiss {
    change: Change,
    position: usize,
    found: Match,
}

fn arguments(count: usize) -> String {
    format!("{count} argument{}", if count == 1 { "" } else { "s" })
}

impl BodyChecker<'_> {
    pub(super) fn report_no_match(
        &mut self,
        overloads: &Overloads,
        args: &[Expr],
        mut mismatches: Vec<(Candidate, Mismatch)>,
        span: Span,
    ) {
        if self.db.view.quiet_errors.is_some() {
            return self.db.error(codes::NO_OVERLOAD, span, "");
        }
        let name = self.callee_name(overloads);
        // `{}` leaves inference to the other arguments, but cannot stand for a resource.
        let empty_list = Expr::new(ExprKind::InitList([].into()), Ty::INIT_LIST, Span::NONE);
        let nearest = [empty_list, Expr::error(Span::NONE)].iter().find_map(|it| self.nearest(overloads, args, it));
        self.drop_cooperative_overloads(&mut mismatches, args);
        let is_count = |entry: &(Candidate, Mismatch)| matches!(entry.1, Mismatch::ArgumentCount);
        let is_overloaded = mismatches.len() > 1;
        if mismatches.iter().count_where(|entry| !is_count(entry)) == 1 {
            mismatches.retain(|entry| !is_count(entry));
        }
        if let [(candidate, Mismatch::Argument(position, ty))] = mismatches[..] {
            return self.report_argument(candidate, &name, args, (position, ty), nearest);
        }
        let (code, message) = self.headline(&name, args, &mismatches);
        let mut error = Diagnostic::error(code, span, message);
        if let Some(nearest) = &nearest {
            let lead = if is_overloaded { "the closest is" } else { "it is declared as" };
            let shown = self.db.show_call(&name, &nearest.found.signature);
            error = error.with_help(self.explain_near_miss(nearest, args));
            error = error.with_note(self.db.decls[nearest.found.candidate.decl].span, format!("{lead} `{shown}`"));
        }
        if name == "atan" && args.len() == 2 {
            error = error.with_help("the arc tangent of two values is `atan2(y, x)`");
        }
        let closest = nearest.map(|nearest| nearest.found.candidate.decl);
        let is_worth_showing = |&&(other, _): &&(Candidate, Mismatch)| {
            let decl = &self.db.decls[other.decl];
            decl.is_callable() && Some(other.decl) != closest && !(closest.is_some() && decl.is_library())
        };
        let others = mismatches.iter().filter(is_worth_showing).mapped(|entry| entry.0);
        for &other in others.iter().take(SHOWN_CANDIDATES) {
            let signature = self.db.candidate_signature(other);
            let note = format!("there is `{}`", self.db.show_call(&name, &signature));
            error = error.with_note(self.db.decls[other.decl].span, note);
        }
        if others.len() > SHOWN_CANDIDATES {
            error = error.with_note(Span::NONE, format!("and {} more", others.len() - SHOWN_CANDIDATES));
        }
        self.db.report(error);
    }

    /// Few callers of `clamp` or `exp` need to hear that there is one for cooperative types too.
    fn drop_cooperative_overloads(&mut self, mismatches: &mut Vec<(Candidate, Mismatch)>, args: &[Expr]) {
        let is_cooperative =
            |db: &crate::Program, ty| matches!(db.library_kind(ty), Some(crate::LibraryType::Cooperative(_)));
        let mut is_plain = |decl| {
            !self.db.decls[decl].is_library()
                || !self.db.decls[decl].is_callable()
                || !self.db.signature(decl).params.iter().any(|param| is_cooperative(self.db, param.ty))
        };
        let plain = mismatches.iter().map(|entry| entry.0.decl).filtered(|&decl| is_plain(decl));
        if !plain.is_empty() && !args.iter().any(|arg| is_cooperative(self.db, arg.ty)) {
            mismatches.retain(|entry| plain.contains(&entry.0.decl));
        }
    }

    fn headline(&mut self, name: &str, args: &[Expr], mismatches: &[(Candidate, Mismatch)]) -> (Code, String) {
        match mismatches {
            [(only, Mismatch::ArgumentCount)] if self.db.decls[only.decl].is_callable() => {
                let takes = argument_counts(&self.db.signature(only.decl));
                (codes::NO_OVERLOAD, format!("`{name}` takes {takes}, and is given {}", args.len()))
            }
            [(_, Mismatch::NeedsReceiver)] => {
                (codes::NOT_STATIC, format!("`{name}` is not static, so it needs a value to be called on"))
            }
            [(_, Mismatch::GenericArguments(why))] => (codes::WRONG_GENERIC_ARGUMENTS, why.clone()),
            [(_, Mismatch::Inference(failure))] => {
                let is_unknown = matches!(failure, InferenceFailure::Unknown(_));
                let code = if is_unknown { codes::NOT_INFERRED } else { codes::UNMET_CONSTRAINT };
                (code, format!("cannot call `{name}` with ({}): {}", self.show_args(args), self.db.explain(*failure)))
            }
            _ => (codes::NO_OVERLOAD, format!("no overload of `{name}` takes ({})", self.show_args(args))),
        }
    }

    /// Only one overload takes so many arguments, and the error is that of converting this one.
    fn report_argument(
        &mut self,
        candidate: Candidate,
        name: &str,
        args: &[Expr],
        (position, ty): (usize, Ty),
        nearest: Option<NearMiss>,
    ) {
        let (arg, known) = (args[position].clone(), self.db.diagnostics.len());
        if self.convert(arg.clone(), ty).ty != Ty::ERROR {
            self.mismatch(arg, ty);
        }
        let help = nearest.as_ref().filter(|it| it.change == Change::Insert).map(|it| self.explain_near_miss(it, args));
        let signature = match nearest.filter(|nearest| nearest.found.candidate.decl == candidate.decl) {
            Some(nearest) => nearest.found.signature,
            None => self.db.candidate_signature(candidate),
        };
        let Some(param) = signature.explicit_params().get(position) else { return };
        let note = format!("this is the argument for `{}` of `{}`", param.name, self.db.show_call(name, &signature));
        let declared = param.syntax.as_ref().map_or(Span::NONE, |syntax| syntax.span);
        if let Some(error) = self.db.diagnostics.get_mut(known) {
            error.notes.push((declared, note));
            error.help = error.help.take().or(help);
        }
    }

    /// Tries each change of one argument, with `anything` for an argument that fits.
    fn nearest(&mut self, overloads: &Overloads, args: &[Expr], anything: &Expr) -> Option<NearMiss> {
        if args.len() > DIAGNOSED_ARGUMENTS || !overloads.derivatives.is_empty() {
            return None;
        }
        let mut misses = Vec::new();
        // Later arguments first, since the earlier ones tell best what is meant.
        for position in (0..=args.len()).rev() {
            let (before, rest) = args.split_at(position);
            let mut trials = vec![(Change::Insert, [before, std::slice::from_ref(anything), rest].concat())];
            if let [_, after @ ..] = rest {
                trials.push((Change::Replace, [before, std::slice::from_ref(anything), after].concat()));
                trials.push((Change::Remove, [before, after].concat()));
            }
            for (change, trial) in trials {
                for &candidate in &overloads.candidates {
                    let Ok(found) = self.try_candidate(overloads, candidate, &trial) else { continue };
                    // A pack takes any number of arguments, and so has no one parameter for each.
                    if found.groups.iter().all(|group| group.len() <= 1) && found.groups.len() >= trial.len() {
                        misses.push(NearMiss { change, position, found });
                    }
                }
            }
        }
        for miss in misses.iter_mut().filter(|miss| miss.change == Change::Replace) {
            let kinds = [miss.found.signature.explicit_params()[miss.position].ty, args[miss.position].ty]
                .map_each(|ty| self.db.types.kind(ty));
            use crate::TyKind::{Matrix, Vector};
            if matches!(kinds, [Vector(..), Vector(..)] | [Matrix(..), Matrix(..)]) {
                miss.change = Change::Resize;
            }
        }
        misses.retain(|miss| !miss.found.signature.params.iter().any(|param| self.db.types.has_error(param.ty)));
        misses.into_iter().min_by_key(|miss| (miss.change, miss.found.cost))
    }

    fn explain_near_miss(&self, miss: &NearMiss, args: &[Expr]) -> String {
        let number = miss.position + 1;
        if miss.change == Change::Remove {
            return format!("argument {number}, the `{}`, is one too many", self.db.show(args[miss.position].ty));
        }
        let param = &miss.found.signature.explicit_params()[miss.position];
        let (name, wanted) = (param.name, self.db.show(param.ty));
        match miss.change {
            Change::Insert => format!("argument {number} is missing: the `{wanted}` for `{name}`"),
            _ => format!("argument {number} must be a `{wanted}`, and is a `{}`", self.db.show(args[miss.position].ty)),
        }
    }

    /// For `float4(color, 1, 1)`: how many numbers there are, and how many there should be.
    pub(super) fn explain_element_count(&mut self, ty: Ty, args: &[Expr]) -> Option<String> {
        let mut count = |ty: Ty| self.db.numeric(ty).and_then(|numeric| self.db.scalar_count(numeric.shape));
        let wanted = count(ty)?;
        let given = args.iter().map(|arg| count(arg.ty)).sum::<Option<i64>>()?;
        let verb = if given == 1 { "is" } else { "are" };
        (given != wanted).then(|| format!("it holds {wanted} numbers, and {given} {verb} given"))
    }
}

fn argument_counts(signature: &Signature) -> String {
    let params = signature.explicit_params();
    match params.iter().count_where(|param| param.default.is_none()) {
        least if least == params.len() => arguments(least),
        least => format!("{least} to {}", arguments(params.len())),
    }
}
