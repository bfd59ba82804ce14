//! Stands in for `autodiff` without the Cargo feature of that name.
//!
//! To take a derivative is an error. So none is ever pending, and none can be lost.

use crate::body::{BodyLowerer, Place, Val};
use crate::instances::Source;
use crate::lowerer::Site;
use crate::{Lowerer, Request, codes};
use slang_base::{Diagnostic, Map};
use slang_ir::FuncId;
use slang_sema::{Callee, Derivative, Program};

#[derive(Default)]
pub(crate) struct Derivatives {}

impl Derivatives {
    pub fn pending_primal(&self, _: FuncId) -> Option<FuncId> {
        None
    }
}

impl BodyLowerer<'_, '_> {
    pub fn call_derivative(&mut self, callee: Callee, _: Vec<Place>, _: Option<Place>) -> Val {
        let message = "taking a derivative needs the Cargo feature `autodiff`";
        let help = "add it to the `features` of slang-build, slang-macros or slang-compiler in Cargo.toml";
        let error = Diagnostic::error(codes::NOT_SUPPORTED, self.cx.blame(), message).with_help(help);
        self.cx.program.diagnostics.push(error);
        let result = self.cx.program.signature_of(&callee).result;
        self.cx.zero(result)
    }
}

impl Lowerer<'_> {
    pub fn derive(&mut self, _: FuncId, _: Derivative) -> FuncId {
        unreachable!("only a derivative asks for another")
    }

    pub fn derive_if_pending(&mut self, _: FuncId) {}

    pub fn finish_derivatives(&mut self) {
        self.settle();
    }

    pub fn note_if_differentiable(&mut self, _: FuncId, _: Site) {}

    pub fn check_differentiable_functions(&mut self) {}
}

pub fn check_unused_functions(_: &mut Program, _: &Request, _: &Map<FuncId, Source>) {}
