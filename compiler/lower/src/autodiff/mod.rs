//! Automatic differentiation, on concrete functions.
//!
//! It runs during lowering because it needs the checker: a custom derivative or a differential type is instantiated
//! only when a derivative asks for it. Derivatives call one another with plain parameters; `DifferentialPair` appears
//! only at the boundary with the user's code.
//!
//! | derivative | takes | gives |
//! | --- | --- | --- |
//! | forward | the parameters; a tangent for each tracked one; a pointer for the result's tangent | the result |
//! | backward | the parameters, by value; a pointer to each tracked one's adjoint; the result's adjoint | nothing |
//!
//! The adjoint of an `in` parameter is added to. That of an `out` or `inout` one goes in as the adjoint of the value
//! left, and comes out as the adjoint of the value given. A differentiable handle has a tangent in both directions.

mod activity;
mod adjoints;
mod boundary;
mod bounds;
mod custom;
mod forward;
mod inlining;
mod losses;
mod primals;
mod reverse;
mod rules;
mod schedule;
mod signatures;

mod tape;

pub(crate) use losses::check_unused_functions;

use crate::Lowerer;
use crate::body::{BodyLowerer, Frame};
use crate::emit::Emit;
use crate::lowerer::Site;
use rules::Rule;
use schedule::Job;
use signatures::TrackedSignature;
use slang_base::{Map, Set};
use slang_ir::analysis::Effects;
use slang_ir::{Builder, Draft, FuncId, Type, Value};
use slang_sema::Derivative;
use std::rc::Rc;

/// What is known so far of the module's derivatives.
#[derive(Default)]
pub(crate) struct Derivatives {
    derived: Map<(FuncId, Derivative), FuncId>,
    /// The derivatives that are declared, but have no body yet.
    pending: Map<FuncId, Job>,
    written: Vec<(FuncId, Job)>,
    rules: Map<(FuncId, Derivative), Rule>,
    signatures: Map<FuncId, Rc<TrackedSignature>>,

    /// The functions marked as differentiable that have not been searched for lost derivatives.
    unchecked: Vec<(FuncId, Site)>,
    /// Those that were searched again because they really are differentiated.
    checked_strictly: Set<(FuncId, Derivative)>,
    effects: Effects,
}

/// Lasts as long as one derivative is being written.
struct Differentiator<'d, 'a> {
    cx: &'d mut Lowerer<'a>,
    draft: &'d mut Draft,
}

impl Emit for Differentiator<'_, '_> {
    fn b(&mut self) -> Builder<'_> {
        self.draft.span = self.cx.span;
        Builder { module: &mut self.cx.module, draft: self.draft }
    }
}

impl<'a> Differentiator<'_, 'a> {
    /// For what is defined on the checker's types: a type's own `dadd`, and conversions to and from interfaces.
    fn as_body(&mut self) -> BodyLowerer<'_, 'a> {
        BodyLowerer { cx: self.cx, draft: self.draft, id: None, frame: Frame::default() }
    }

    fn zeroed_variable(&mut self, ty: Type) -> Value {
        let zero = self.b().zero(ty);
        self.b().variable_holding(zero)
    }

    fn clear(&mut self, pointer: Value) {
        let ty = self.b().pointee_of(pointer);
        let zero = self.b().zero(ty);
        self.b().store(pointer, zero);
    }
}
