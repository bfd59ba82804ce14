//! Which parameters carry derivatives, and so what a derivative takes and gives.

use crate::Lowerer;
use crate::differentials::Tracked;
use crate::types::identifier;
use slang_base::lists::*;
use slang_ir::{AddressSpace, Direction, FuncId, Param, Type, Value};
use slang_sema::{DeclId, Derivative};
use std::rc::Rc;

pub(super) struct TrackedSignature {
    /// `None` for one that carries no derivative.
    pub params: Vec<Option<Tracked>>,
    pub result: Option<Tracked>,
}

/// Which parts a declaration lets have derivatives. A type that could have one may be `no_diff`, or be generic.
pub(super) struct Mask {
    pub params: Vec<bool>,
    pub result: bool,
}

impl Lowerer<'_> {
    pub(super) fn mask_of(&mut self, decl: DeclId, derivatives: &[Derivative]) -> Mask {
        let (params, result) = self.program.differentiable_parts(decl, derivatives);
        Mask { params, result }
    }

    pub(super) fn tracked_signature(&mut self, function: FuncId) -> Rc<TrackedSignature> {
        if let Some(known) = self.derivatives.signatures.get(&function) {
            return known.clone();
        }
        // The library's generics have a derivative for whichever types do.
        let decl = self.callee_of(function).map(|callee| callee.decl);
        let mask = decl.filter(|&decl| !self.program.decls[decl].is_library()).map(|decl| self.mask_of(decl, &[]));
        self.set_tracked_signature(function, mask)
    }

    /// Without a mask, types alone decide.
    pub(super) fn set_tracked_signature(&mut self, id: FuncId, mask: Option<Mask>) -> Rc<TrackedSignature> {
        let mut params = Vec::new();
        for index in 0..self.module.functions[id].params.len() {
            let is_allowed = mask.as_ref().is_none_or(|mask| mask.params.get(index) == Some(&true));
            let ty = self.module.functions[id].params[index].value_type(&self.module.types);
            params.push(self.tracked(ty).filter(|_| is_allowed));
        }
        let result = self.tracked(self.module.functions[id].result).filter(|_| mask.is_none_or(|mask| mask.result));
        let signature = Rc::new(TrackedSignature { params, result });
        self.derivatives.signatures.insert(id, signature.clone());
        signature
    }

    /// The table at the head of this folder's module says what each kind takes.
    pub(super) fn declare_derivative(&mut self, primal: FuncId, derivative: Derivative) -> FuncId {
        let signature = self.tracked_signature(primal);
        let is_forward = derivative == Derivative::Forward;
        let mut params = self.module.functions[primal].params.clone();
        let mut added = Vec::new();
        for (param, tracked) in params.iter_mut().zip(&signature.params) {
            if let Some(tracked) = tracked {
                let backward_direction = if tracked.is_handle { Direction::In } else { Direction::InOut };
                let direction = if is_forward { param.direction } else { backward_direction };
                added.push(self.derivative_param(&format!("d_{}", param.name), tracked.ty, direction));
            }
            if !is_forward && is_copied(param, tracked.is_some()) {
                param.ty = self.module.types.pointee(param.ty);
                param.direction = Direction::In;
            }
        }
        params.extend(added);
        if let Some(result) = signature.result.filter(|result| is_forward || !result.is_handle) {
            let direction = if is_forward { Direction::Out } else { Direction::In };
            params.push(self.derivative_param("d_result", result.ty, direction));
        }
        let source = &self.module.functions[primal];
        let mut derived = source.variant(params, if is_forward { source.result } else { Type::VOID });
        derived.name = identifier(&format!("{}_{}", source.name, if is_forward { "fwd" } else { "bwd" }));
        derived.annotations.calls.force_inline = source.annotations.calls.force_inline;
        self.module.functions.push(derived)
    }

    fn derivative_param(&mut self, name: &str, ty: Type, direction: Direction) -> Param {
        let ty = if direction == Direction::In { ty } else { self.module.types.pointer(ty, AddressSpace::Any, None) };
        Param::new(name, ty, direction)
    }
}

/// Whether a backward derivative takes the value that this pointer parameter pointed to.
pub(super) fn is_copied(param: &Param, is_tracked: bool) -> bool {
    match param.direction {
        Direction::In => false,
        Direction::Ref => is_tracked,
        _ => true,
    }
}

impl TrackedSignature {
    /// For each parameter, the derivative's parameter that holds its tangent or adjoint.
    pub fn companions(&self) -> Vec<Option<Value>> {
        let mut next = self.params.len() as u32..;
        self.params.iter().mapped(|tracked| tracked.and_then(|_| next.next().map(Value::Param)))
    }

    /// The derivative's parameter for the result's tangent or adjoint.
    pub fn result_companion(&self) -> Value {
        Value::Param((self.params.len() + self.params.iter().flatten().count()) as u32)
    }
}
