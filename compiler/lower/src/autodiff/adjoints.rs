//! What each instruction does in the reverse sweep: it hands its adjoint on to its operands.

use super::Differentiator;
use super::reverse::Reverse;
use super::signatures::is_copied;
use super::tape::Entry;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Direction, FuncId, Function, Inst, InstId, Op, Type, TypeKind, Value};
use slang_sema::Derivative;

impl Differentiator<'_, '_> {
    /// The memory that gathers a value's adjoint, or that mirrors what a pointer points to.
    fn adjoint(&mut self, reverse: &mut Reverse, value: Value) -> Option<Value> {
        let ty = self.cx.module.type_of(reverse.source, value);
        let tracked = self
            .cx
            .tracked(self.cx.module.types.pointee(ty))
            .filter(|tracked| !tracked.is_handle && reverse.activity.has(value))?;
        match reverse.source.inst(value).map(|inst| (inst.op, &inst.args)) {
            Some((Op::FieldPointer(field), args)) => {
                let whole = self.cx.module.types.pointee(self.cx.module.type_of(reverse.source, args[0]));
                let (whole, field) = (self.adjoint(reverse, args[0])?, self.cx.tracked_field(whole, field)?);
                Some(self.b().field_pointer(whole, field))
            }
            Some((Op::ElementPointer, args)) => {
                let whole = self.adjoint(reverse, args[0])?;
                let index = self.primal(reverse, args[1]);
                Some(self.b().element_pointer(whole, index))
            }
            _ => {
                reverse.touched.insert(value);
                let known = reverse.adjoints.get(&value).copied();
                let variable = known
                    .unwrap_or_else(|| self.in_prologue(&mut reverse.tape, |this| this.zeroed_variable(tracked.ty)));
                reverse.adjoints.insert(value, variable);
                Some(variable)
            }
        }
    }

    pub(super) fn accumulate(&mut self, reverse: &mut Reverse, value: Value, addend: Value) {
        let is_first = !reverse.touched.contains(&value) && reverse.depth_of(value) == reverse.loops.len();
        match self.adjoint(reverse, value) {
            Some(adjoint) if is_first => self.b().store(adjoint, addend),
            Some(adjoint) => self.as_body().add_to(adjoint, addend),
            None => {}
        }
    }

    /// The finished adjoint of an instruction; `None` if nothing gave it one. The next iteration starts from zero.
    fn take_adjoint(&mut self, reverse: &Reverse, id: InstId) -> Option<Value> {
        let variable = *reverse.adjoints.get(&Value::Inst(id))?;
        let adjoint = self.b().load(variable);
        if !reverse.loops.is_empty() {
            self.clear(variable);
        }
        Some(adjoint)
    }

    pub(super) fn reverse_inst(&mut self, reverse: &mut Reverse, id: InstId) {
        let inst = &reverse.source.insts[id];
        match inst.op {
            Op::Call(callee) => self.reverse_call(reverse, id, callee),
            Op::Store => {
                if let Some(shadow) = self.adjoint(reverse, inst.args[0]) {
                    let adjoint = self.b().load(shadow);
                    self.clear(shadow);
                    self.accumulate(reverse, inst.args[1], adjoint);
                }
            }
            _ => {
                self.take_adjoint(reverse, id).into_iter().for_each(|adjoint| self.hand_on(reverse, id, inst, adjoint))
            }
        }
    }

    fn hand_on(&mut self, reverse: &mut Reverse, id: InstId, inst: &Inst, adjoint: Value) {
        let Some(&first) = inst.args.first() else { return };
        let operand = self.cx.module.type_of(reverse.source, first);
        match inst.op {
            Op::Load => self.add_to_part(reverse, first, adjoint, |_, _, whole| Some(whole)),
            Op::Field(field) => self.add_to_part(reverse, first, adjoint, |this, _, whole| {
                if this.cx.is_optional(operand) {
                    let has_value = this.b().field_pointer(whole, 1);
                    let yes = this.b().bool(true);
                    this.b().store(has_value, yes);
                }
                this.cx.tracked_field(operand, field).map(|field| this.b().field_pointer(whole, field))
            }),
            Op::Element => self.add_to_part(reverse, first, adjoint, |this, reverse, whole| {
                let index = this.primal(reverse, inst.args[1]);
                Some(this.b().element_pointer(whole, index))
            }),
            Op::Swizzle(swizzle) => {
                for (&element, part) in swizzle.picked().iter().zip(self.b().parts(adjoint)) {
                    self.add_to_part(reverse, first, part, |this, _, whole| {
                        Some(this.b().part_pointer(whole, element.into()))
                    });
                }
            }
            Op::Construct => {
                let is_struct = matches!(self.cx.module.types.kind(inst.ty), TypeKind::Struct(_));
                for (&arg, index) in inst.args.iter().zip(0..).filter(|entry| reverse.activity.has(*entry.0)) {
                    if let Some(place) = if is_struct { self.cx.tracked_field(inst.ty, index) } else { Some(index) } {
                        let part = self.b().part(adjoint, place);
                        self.accumulate(reverse, arg, part);
                    }
                }
            }
            Op::Splat => self.gather_splat(reverse, first, adjoint),
            Op::Convert | Op::Unary(_) | Op::Transpose => {
                let adjoint = self.b().emit(inst.op, &[adjoint], operand);
                self.accumulate(reverse, first, adjoint);
            }
            Op::NonUniform => self.accumulate(reverse, first, adjoint),
            Op::Select => {
                let condition = self.primal(reverse, first);
                let ty = self.b().type_of(adjoint);
                let zero = self.b().zero(ty);
                for (arg, [if_true, if_false]) in [(inst.args[1], [adjoint, zero]), (inst.args[2], [zero, adjoint])] {
                    let share = self.b().select(condition, if_true, if_false);
                    self.accumulate(reverse, arg, share);
                }
            }
            Op::Binary(_) | Op::MatrixMultiply => {
                for side in (0..2).filter(|&side| reverse.activity.has(inst.args[side])) {
                    let share = self.operand_adjoint(reverse, id, side, adjoint);
                    self.accumulate(reverse, inst.args[side], share);
                }
            }
            _ => {}
        }
    }

    fn add_to_part(
        &mut self,
        reverse: &mut Reverse,
        whole: Value,
        addend: Value,
        part: impl FnOnce(&mut Self, &mut Reverse, Value) -> Option<Value>,
    ) {
        if let Some(part) = self.adjoint(reverse, whole).and_then(|whole| part(self, reverse, whole)) {
            self.as_body().add_to(part, addend);
        }
    }

    fn gather_splat(&mut self, reverse: &mut Reverse, source: Value, adjoint: Value) {
        let kind = self.b().kind_of(adjoint);
        for part in self.b().parts(adjoint) {
            match kind {
                TypeKind::Matrix { columns: 2.., .. } => self.gather_splat(reverse, source, part),
                _ => self.accumulate(reverse, source, part),
            }
        }
    }

    /// Only the values that the formula reads are asked of the tape.
    fn operand_adjoint(&mut self, reverse: &mut Reverse, id: InstId, side: usize, adjoint: Value) -> Value {
        let inst = &reverse.source.insts[id];
        if inst.op == Op::MatrixMultiply {
            let other = self.primal(reverse, inst.args[1 - side]);
            let ty = self.cx.module.type_of(reverse.source, inst.args[side]);
            return self.product_adjoint(side, other, adjoint, ty);
        }
        let needed = match (inst.op, side) {
            (Op::Binary(BinaryOp::Multiply), _) => [side == 1, side == 0, false],
            (Op::Binary(BinaryOp::Divide), _) => [false, true, side == 1],
            (Op::Binary(BinaryOp::Remainder), 1) => [true; 3],
            _ => [false; 3],
        };
        let mut values = [inst.args[0], inst.args[1], Value::Inst(id)];
        for (value, is_needed) in values.iter_mut().zip(needed) {
            *value = if is_needed { self.primal(reverse, *value) } else { adjoint };
        }
        self.term(inst.op, side, adjoint, [values[0], values[1]], values[2])
    }

    /// The adjoint, of type `ty`, of one factor of a matrix product.
    fn product_adjoint(&mut self, side: usize, other: Value, adjoint: Value, ty: Type) -> Value {
        let mut b = self.b();
        let TypeKind::Matrix { element, rows, columns } = b.kind_of(other) else {
            // The other factor is a vector, so this is an outer product.
            let (column, row) = if side == 0 { (adjoint, other) } else { (other, adjoint) };
            return b.construct_with(ty, |b, index, row_type| {
                let scale = b.part(column, index);
                let scale = b.splat(scale, row_type);
                b.binary(BinaryOp::Multiply, scale, row)
            });
        };
        let transposed = b.module.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows });
        let transposed = b.emit(Op::Transpose, &[other], transposed);
        let factors = if side == 0 { [adjoint, transposed] } else { [transposed, adjoint] };
        self.as_body().multiply(factors[0], factors[1], ty)
    }

    fn reverse_call(&mut self, reverse: &mut Reverse, id: InstId, callee: FuncId) {
        let inst = &reverse.source.insts[id];
        let params = self.cx.module.functions[callee].params.clone();
        let result = self.take_adjoint(reverse, id);
        let is_pointless = result.is_none()
            && self.cx.is_intrinsic(callee)
            && params.iter().all(|param| param.direction == Direction::In);
        let mut signature =
            (reverse.activity.calls.contains(&id) && !is_pointless).then(|| self.cx.tracked_signature(callee));
        // A function of handles alone, giving a handle, did all it had to in the forward sweep.
        signature.take_if(|signature| {
            signature.result.is_some_and(|result| result.is_handle)
                && signature.params.iter().flatten().all(|param| param.is_handle)
        });
        let mut args = Vec::new();
        let mut companions = Vec::new();
        let mut gathered = Vec::new();
        for ((param, &arg), index) in params.iter().zip(&inst.args).zip(0..) {
            let tracked = signature.as_ref().and_then(|signature| signature.params[index as usize]);
            if signature.is_some() {
                let pointee = self.cx.module.types.pointee(param.ty);
                args.push(match param.direction {
                    Direction::Out => self.b().zero(pointee),
                    _ if is_copied(param, tracked.is_some()) => {
                        self.recall(&mut reverse.tape, Entry::Argument(id, index), pointee, &reverse.loops)
                    }
                    // The variable has moved on since the call, so the callee gets one that holds what it did then.
                    Direction::Ref if is_local(reverse.source, arg) => {
                        let held = self.recall(&mut reverse.tape, Entry::Argument(id, index), pointee, &reverse.loops);
                        self.b().variable_holding(held)
                    }
                    _ => self.primal(reverse, arg),
                });
            }
            match (tracked, param.direction) {
                (Some(tracked), _) if tracked.is_handle => {
                    companions.push(self.handle_tangent(reverse, arg, tracked.ty))
                }
                // Through a variable of its own, since the same value may be passed twice.
                (Some(tracked), Direction::In) => {
                    companions.push(self.zeroed_variable(tracked.ty));
                    gathered.push_all(companions.last().map(|&variable| (arg, variable)));
                }
                (Some(tracked), _) => {
                    companions.push(self.adjoint(reverse, arg).unwrap_or_else(|| self.zeroed_variable(tracked.ty)))
                }
                (None, Direction::Out | Direction::InOut) => {
                    self.adjoint(reverse, arg).into_iter().for_each(|shadow| self.clear(shadow))
                }
                (None, _) => {}
            }
        }
        let Some(signature) = signature else { return };
        args.extend(companions);
        args.push_all(
            signature
                .result
                .filter(|tracked| !tracked.is_handle)
                .map(|tracked| result.unwrap_or_else(|| self.b().zero(tracked.ty))),
        );
        let derived = self.cx.derive(callee, Derivative::Backward);
        self.b().call(derived, &args);
        for (arg, variable) in gathered.into_iter().filter(|entry| reverse.activity.has(entry.0)) {
            let adjoint = self.b().load(variable);
            self.accumulate(reverse, arg, adjoint);
        }
    }

    fn handle_tangent(&mut self, reverse: &mut Reverse, handle: Value, ty: Type) -> Value {
        match handle {
            Value::Inst(id)
                if reverse.activity.has(handle)
                    && self.cx.module.types.as_pointer(reverse.source.insts[id].ty).is_none() =>
            {
                let depth = reverse.depth_of(handle);
                self.recall(&mut reverse.tape, Entry::Tangent(id), ty, &reverse.loops[..depth])
            }
            _ => reverse.handles.get(&handle).copied().unwrap_or_else(|| self.b().zero(ty)),
        }
    }
}

fn is_local(function: &Function, pointer: Value) -> bool {
    function.inst(function.root(pointer)).is_some_and(|root| root.op == Op::Variable)
}
