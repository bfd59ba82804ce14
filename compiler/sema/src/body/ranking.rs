//! Which of the overloads that fit a call is the best.

use super::BodyChecker;
use super::overloads::Match;
use crate::{AttributeKind, DeclId, DeclKind, Parameter, TyKind};
use slang_base::lists::*;

/// A reason to prefer one overload to another. Each decides only among those that the earlier ones left level.
#[derive(Clone, Copy)]
enum Preference {
    /// One that cannot be called from here is chosen only so that the error can name it.
    Accessible,
    /// The arguments need the least converting.
    CheapestConversions,
    /// `[OverloadRank]` lets the author settle what the types leave open.
    HighestRank,
    /// A call on a generic type goes through its constraints, and so reaches the type's own method. An extension of
    /// all such types is only for those that are not known to have one.
    PromisedByConstraint,
    /// What a type or an extension declares replaces an interface's default.
    Implementation,
    /// Among a user's overloads, slangc puts the count of generic parameters before the form of the pattern.
    FewerGenericsAmongUsers,
    /// `vector<T, N>` says more than `T`, and `T` more than a pack.
    MoreSpecificPattern,
    /// What is written for these very types knows more than what is written for any.
    FewerGenerics,
    /// A type's own method hides its base's, an extension's or a free function, even if it needs defaults to fit.
    NearerMember,
    /// One that takes just these arguments was meant for them.
    FewerDefaults,
    /// An inner declaration hides an outer one that fits as well.
    NearerScope,
    /// An extension of `Box<int>` says more than one of `Box<T>`.
    LessGenericOwner,
    /// `T : IDerived` says more than `T : IBase`.
    StrongerConstraints,
    /// A module's own declaration hides an imported one.
    SameModule,
    /// Where a variable is given and either would do, the one that can write to it was meant for it.
    MoreOutputs,
}

const PREFERENCES: [Preference; 15] = {
    use Preference::*;
    [
        Accessible,
        CheapestConversions,
        HighestRank,
        PromisedByConstraint,
        Implementation,
        FewerGenericsAmongUsers,
        MoreSpecificPattern,
        FewerGenerics,
        NearerMember,
        FewerDefaults,
        NearerScope,
        LessGenericOwner,
        StrongerConstraints,
        SameModule,
        MoreOutputs,
    ]
};

impl BodyChecker<'_> {
    /// Leaves one match, or several if the call is ambiguous.
    pub(super) fn keep_best(&mut self, matches: &mut Vec<Match>) {
        let are_all_users = matches.iter().all(|found| !self.db.decls[found.callee.decl].is_library());
        let owner = self.db.decls[matches[0].callee.decl].parent;
        let is_plain_sibling = |found: &Match| {
            let decl = &self.db.decls[found.callee.decl];
            decl.parent == owner && decl.kind == DeclKind::Function && decl.own_params().is_empty()
        };
        let are_siblings = are_all_users && matches.iter().all(is_plain_sibling);
        for preference in PREFERENCES {
            let applies = match preference {
                Preference::PromisedByConstraint => {
                    matches.iter().any(|it| self.db.is_in_user_extension(it.callee.decl))
                        && matches.iter().any(|it| self.is_promised_member(it))
                }
                Preference::FewerGenericsAmongUsers => are_all_users,
                Preference::NearerMember => are_all_users && matches.iter().any(|it| it.candidate.owner.is_some()),
                // Functions that a user declares side by side must differ in more than defaults and directions.
                Preference::FewerDefaults | Preference::MoreOutputs => !are_siblings,
                _ => true,
            };
            if !applies {
                continue;
            }
            let penalties: Vec<i64> = matches.iter().mapped(|found| self.penalty(preference, found));
            let least = penalties.iter().min().copied();
            let mut penalties = penalties.into_iter();
            matches.retain(|_| penalties.next() == least);
            if matches.len() == 1 {
                break;
            }
        }
    }

    fn is_promised_member(&mut self, found: &Match) -> bool {
        let required = found.candidate.owner.zip(self.db.requiring_interface(found.callee.decl));
        required.is_some_and(|(owner, interface)| self.db.is_bound_by(owner, interface))
    }

    /// The lower, the more the match is preferred.
    fn penalty(&mut self, preference: Preference, found: &Match) -> i64 {
        let id = found.callee.decl;
        let decl = &self.db.decls[id];
        match preference {
            Preference::Accessible => i64::from(!self.is_callable_here(id)),
            Preference::CheapestConversions => i64::from(found.cost),
            Preference::HighestRank => -self.db.whole_argument(id, AttributeKind::OverloadRank).unwrap_or(0),
            Preference::PromisedByConstraint => i64::from(self.db.is_in_user_extension(id)),
            Preference::Implementation => i64::from(self.db.requiring_interface(id).is_some()),
            Preference::FewerGenericsAmongUsers | Preference::FewerGenerics => decl.own_params().len() as i64,
            Preference::MoreSpecificPattern => self.bare_generic_params(id),
            Preference::FewerDefaults => found.groups.iter().count_where(|group| group.is_empty()) as i64,
            Preference::NearerMember | Preference::NearerScope => i64::from(found.candidate.distance),
            Preference::LessGenericOwner => decl.params.len() as i64,
            Preference::StrongerConstraints => -self.db.constraint_strength(id),
            Preference::SameModule => i64::from(decl.module != self.db.decls[self.db.view.decl].module),
            Preference::MoreOutputs => {
                -(found.signature.params.iter().count_where(|param| param.direction.writes()) as i64)
            }
        }
    }

    /// How many parameters take just any type. A pack counts double.
    fn bare_generic_params(&mut self, decl: DeclId) -> i64 {
        if self.db.is_elementwise(decl) {
            return 0;
        }
        let signature = self.db.signature(decl);
        let looseness = |param: &Parameter| match self.db.types.kind(param.ty) {
            _ if self.db.is_pack(param.ty) => 2,
            TyKind::Param(generic) => i64::from(self.db.decls[decl].own_params().contains(&generic)),
            _ => 0,
        };
        signature.explicit_params().iter().map(looseness).sum()
    }
}
