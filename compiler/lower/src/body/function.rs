//! The start and the end of a function's body.

use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::instances::{Implementation, Instance, Known};
use crate::{Lowerer, checks, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Symbol};
use slang_ir::{Direction, FuncId, Target, Type, Value};
use slang_sema::{AttributeKind, Body, DeclId, DeclKind, LocalId, Signature, Ty};
use std::rc::Rc;

/// As most shaders go.
const INSTRUCTIONS_IN_A_STATEMENT: usize = 6;

impl Lowerer<'_> {
    pub fn define_by_body(
        &mut self,
        id: FuncId,
        instance: &Instance,
        signature: &Signature,
        implementation: Implementation,
    ) {
        let callee = &instance.callee;
        let is_declared = matches!(implementation, Implementation::Declared);
        let body = match &implementation {
            Implementation::Declared => self.program.body(callee.decl),
            Implementation::Adapter(body) => Some(body.clone()),
            _ => None,
        };
        let args = if is_declared { self.program.types.items(callee.args) } else { Rc::default() };
        self.build(id, Frame::new(args, body.clone()), |lowerer| {
            let params = lowerer.parameter_places(signature, &instance.known);
            lowerer.frame.exits.result = Some(signature.result);
            let result = match (&implementation, body) {
                (_, Some(body)) => {
                    let is_constructor =
                        is_declared && lowerer.cx.program.decls[callee.decl].kind == DeclKind::Constructor;
                    return lowerer.run_body(&body, signature, params, is_constructor);
                }
                (Implementation::DifferentialZero, _) => lowerer.differential_zero(signature.result),
                (Implementation::DifferentialSum, _) => {
                    let a = lowerer.load(&params[0]);
                    let b = lowerer.load(&params[1]);
                    lowerer.differential_sum(a, b)
                }
                _ => lowerer
                    .operation(callee, signature, &params)
                    .unwrap_or_else(|| lowerer.undefined(callee.decl, signature.result)),
            };
            lowerer.leave(Some(result));
        });
    }
}

impl BodyLowerer<'_, '_> {
    fn undefined(&mut self, decl: DeclId, result: Ty) -> Val {
        let name = self.cx.program.qualified_name(decl);
        let name = name.trim_start_matches('.');
        if self.cx.program.decls[decl].is_library() {
            self.cx.unavailable(
                codes::UNAVAILABLE,
                format!("`{name}` is not available for the target `{}`", self.cx.module.target.name()),
            );
            return self.cx.zero(result);
        }
        let error = Diagnostic::error(
            codes::UNRESOLVED_SYMBOL,
            self.cx.blame(),
            format!("`{name}` is declared, but nothing defines it"),
        );
        let is_replaced = [AttributeKind::ForwardDerivative, AttributeKind::BackwardDerivative]
            .into_iter()
            .any(|kind| self.cx.program.decls[decl].is_marked(kind));
        match self.cx.site.function.filter(|_| is_replaced) {
            Some(function) => self.cx.instances.undefined.push((function, error)),
            None => self.cx.program.diagnostics.push(error),
        }
        self.cx.zero(result)
    }

    pub fn parameter_places(&mut self, signature: &Signature, known: &[Known]) -> Vec<Place> {
        let mut places = Vec::new();
        for (param, index) in signature.params.iter().zip(0..) {
            let (value, ty) = match known.get(index as usize) {
                Some(&Known::Type(actual)) => (Value::Param(index), actual),
                Some(&Known::Constant(constant, actual)) => (Value::Const(constant), actual),
                Some(&Known::Strings(strings)) => (self.with_strings(Value::Param(index), strings), param.ty),
                _ => (Value::Param(index), param.ty),
            };
            places.push(if param.direction == Direction::In {
                Place::Value(Val { value, ty })
            } else {
                Place::Pointer(value, ty)
            });
        }
        if let Some(error) = signature.throws {
            let count = self.draft.function.params.len() as u32;
            self.frame.exits.error = Some((Place::Pointer(Value::Param(count - 2), error), Value::Param(count - 1)));
        }
        places
    }

    pub fn run_body(&mut self, body: &Body, signature: &Signature, params: Vec<Place>, is_constructor: bool) {
        if self.frame.exits.inlining == 0 {
            let likely = INSTRUCTIONS_IN_A_STATEMENT * body.statements.len();
            self.draft.function.insts.reserve(likely);
            self.draft.block.reserve(likely);
        }
        for (index, (mut place, param)) in params.into_iter().zip(&signature.params).enumerate() {
            let local = &body.locals[LocalId::new(index)];
            if local.is_written && param.direction == Direction::In {
                let is_unsized = matches!(self.cx.program.types.kind(param.ty), slang_sema::TyKind::Array(..));
                let value = self.load(&place);
                let ty = if is_unsized { place.ty() } else { param.ty };
                place = self.variable(local.name, ty);
                let value = self.adapt(value, ty);
                self.store(&place, value.value);
            }
            self.frame.locals[index] = Some(place);
        }
        if is_constructor {
            let this = self.variable(Symbol::new("this"), signature.result);
            let initial = match self.cx.program.field_defaults(signature.result) {
                Some(defaults) => self.closed_expr(&defaults),
                None => self.cx.zero(signature.result),
            };
            self.store(&this, initial.value);
            self.frame.locals[signature.params.len()] = Some(this.clone());
            self.frame.exits.constructed = Some(this);
        }
        self.scope(&body.statements);
        if signature.result != Ty::VOID && !is_constructor {
            self.check_returns(body);
        }
        if self.draft.function.result != Type::VOID || !self.frame.exits.outputs.is_empty() {
            self.leave(None);
        }
    }

    /// HLSL, MSL and C++ make do with the checker's warning, as with slangc.
    fn check_returns(&mut self, body: &Body) {
        let is_strict = matches!(self.cx.module.target, Target::SpirV | Target::Glsl | Target::Wgsl);
        let function = &self.draft.function;
        let may_run_off = is_strict && body.may_run_off_end.get() && checks::runs_off_end(function, &self.draft.block);
        if body.statements.is_empty() || may_run_off {
            let message = format!("`{}` can reach its end without returning a value", function.name);
            self.cx.program.diagnostics.error(codes::MISSING_RETURN, function.span.or(self.cx.blame()), message);
        }
    }
}
