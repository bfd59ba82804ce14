//! Where a question is asked from. That decides what names mean, what is accessible, and what generic types are
//! known to be.

use super::decl::Requirement;
use crate::{DeclId, Ty};

pub(crate) struct Viewpoint {
    pub decl: DeclId,
    /// Resolving the bases or constraints of `decl`, on which its inherited members depend.
    pub in_header: bool,
    /// Code that the compiler writes is not held to access control.
    pub sees_everything: bool,
    /// Counts errors instead of reporting them.
    pub quiet_errors: Option<u32>,
    /// What the `where` clauses around a body equate, each as a rewriting from the first type to the second.
    pub equalities: Vec<(Ty, Ty)>,
    /// What enclosing `if (T is I)` tests have shown.
    pub assumptions: Vec<(Ty, Requirement)>,
}

impl Viewpoint {
    pub fn new(decl: DeclId) -> Viewpoint {
        Viewpoint {
            decl,
            in_header: false,
            sees_everything: false,
            quiet_errors: None,
            equalities: Vec::new(),
            assumptions: Vec::new(),
        }
    }

    pub fn is_in_header_of(&self, decl: DeclId) -> bool {
        self.in_header && self.decl == decl
    }

    pub fn assumes(&self, subject: Ty, requirement: Requirement) -> bool {
        self.assumptions.contains(&(subject, requirement))
    }
}
