//! Which parameters carry derivatives, and so what a derivative takes and gives.

use super::types::Tracked;
use crate::Lowerer;
use crate::types::identifier;
use slang_ir::{AddressSpace, Direction, FuncId, Function, Param, Type, Value};
use slang_sema::Derivative;
use std::rc::Rc;

pub(super) struct TrackedSignature {
    /// `None` for one that carries no derivative.
    pub params: Vec<Option<Tracked>>,
    pub result: Option<Tracked>,
}

impl Lowerer<'_> {
    pub(super) fn tracked_signature(&mut self, function: FuncId) -> Rc<TrackedSignature> {
        if let Some(known) = self.derivatives.signatures.get(&function) {
            return known.clone();
        }
        let declared = self.callee_of(function).cloned().filter(|callee| !self.program.decls[callee.decl].is_library());
        let mask = declared.map(|callee| self.program.differentiable_parts(callee.decl, &[]));
        self.set_tracked_signature(function, mask)
    }

    /// Without a mask, types alone decide.
    pub(super) fn set_tracked_signature(
        &mut self,
        function: FuncId,
        mask: Option<(Vec<bool>, bool)>,
    ) -> Rc<TrackedSignature> {
        let (params, result) = (self.module.functions[function].params.clone(), self.module.functions[function].result);
        let mut tracked = Vec::new();
        for (index, param) in params.iter().enumerate() {
            let is_allowed = mask.as_ref().is_none_or(|mask| mask.0.get(index) == Some(&true));
            let ty = if param.direction == Direction::In { param.ty } else { self.module.types.pointee(param.ty) };
            tracked.push(self.tracked(ty).filter(|_| is_allowed));
        }
        let signature = Rc::new(TrackedSignature {
            params: tracked,
            result: self.tracked(result).filter(|_| mask.is_none_or(|mask| mask.1)),
        });
        self.derivatives.signatures.insert(function, signature.clone());
        signature
    }

    pub(super) fn declare_derivative(&mut self, function: FuncId, derivative: Derivative) -> FuncId {
        let signature = self.tracked_signature(function);
        let source = &self.module.functions[function];
        let (mut params, result, span) = (source.params.clone(), source.result, source.span);
        let is_inlined = source.annotations.calls.force_inline;
        let name =
            identifier(&format!("{}_{}", source.name, if derivative == Derivative::Forward { "fwd" } else { "bwd" }));
        let mut added = Vec::new();
        for (param, tracked) in params.iter_mut().zip(&signature.params) {
            if let Some(tracked) = tracked {
                let direction = match derivative {
                    Derivative::Forward => param.direction,
                    Derivative::Backward => {
                        if tracked.is_handle {
                            Direction::In
                        } else {
                            Direction::InOut
                        }
                    }
                };
                added.push(self.derivative_param(&format!("d_{}", param.name), tracked.ty, direction));
            }
            if derivative == Derivative::Backward && is_copied(param, tracked.is_some()) {
                (param.ty, param.direction) = (self.module.types.pointee(param.ty), Direction::In);
            }
        }
        params.extend(added);
        match (signature.result, derivative) {
            (Some(tracked), Derivative::Forward) => {
                params.push(self.derivative_param("d_result", tracked.ty, Direction::Out))
            }
            (Some(tracked), _) if !tracked.is_handle => {
                params.push(self.derivative_param("d_result", tracked.ty, Direction::In))
            }
            _ => {}
        }
        let mut derived =
            Function::new(name, params, if derivative == Derivative::Forward { result } else { Type::VOID }, span);
        derived.origin = self.module.functions[function].origin;
        derived.annotations.calls.force_inline = is_inlined;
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
        self.params.iter().map(|tracked| tracked.and_then(|_| next.next().map(Value::Param))).collect()
    }

    /// The derivative's parameter for the result's tangent or adjoint.
    pub fn result_companion(&self) -> Value {
        Value::Param((self.params.len() + self.params.iter().flatten().count()) as u32)
    }
}
