//! Copies a function with a tangent beside each active value. That is the forward derivative; with the tangents of
//! handles alone, and a tape, it is also the first half of the backward one.

use super::Differentiator;
use super::activity::Activity;
use super::inlining::rebuild;
use super::signatures::TrackedSignature;
use super::tape::{Entry, Tape};
use crate::Lowerer;
use crate::emit::Emit;
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Direction, FuncId, Function, Inst, InstId, Label, Op, Stmt, Type, TypeKind, UnaryOp, Value};
use slang_sema::Derivative;

pub(super) struct Sweep<'s> {
    pub source: &'s Function,
    pub activity: &'s Activity,
    pub values: Map<Value, Value>,
    pub tangents: Map<Value, Value>,
    pub ending: Ending<'s>,
    /// As in [`super::inlining::Prepared`].
    pub handed_over: Option<InstId>,
}

pub(super) enum Ending<'s> {
    /// Returns, leaving the result's tangent here.
    Return(Option<Value>),
    /// Leaves this block, for the reverse sweep to begin.
    Reverse(Label, &'s mut Tape),
}

impl Sweep<'_> {
    fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}

impl Differentiator<'_, '_> {
    pub(super) fn forward_body(&mut self, body: FuncId, signature: &TrackedSignature) {
        let prepared = self.cx.prepare(body, Derivative::Forward);
        let activity = self.cx.activity(&prepared, signature, Derivative::Forward);
        let tangents = (0..)
            .zip(signature.companions())
            .filter_map(|(index, tangent)| Some((Value::Param(index), tangent?)))
            .collect();
        let ending = Ending::Return(signature.result.map(|_| signature.result_companion()));
        self.draft.function.label_count = prepared.function.label_count;
        let source = &prepared.function;
        let mut sweep =
            Sweep { source, activity: &activity, values: Map::default(), tangents, ending, handed_over: None };
        self.sweep(&mut sweep, &source.body);
    }

    pub(super) fn sweep(&mut self, sweep: &mut Sweep, block: &[Stmt]) {
        for statement in block {
            self.record(sweep, Entry::reached(statement), |this| this.b().bool(true));
            let operand = statement.operand().map(|value| sweep.value(value));
            let copied = match (statement, &sweep.ending) {
                (Stmt::Eval(inst), _) => {
                    self.sweep_inst(sweep, *inst);
                    continue;
                }
                (Stmt::Return(_), Ending::Reverse(label, _)) => Stmt::Break(*label),
                (&Stmt::Return(Some(result)), &Ending::Return(Some(output))) => {
                    let ty = self.b().pointee_of(output);
                    let tangent = self.tangent(sweep, result, ty);
                    self.b().store(output, tangent);
                    Stmt::Return(operand)
                }
                (Stmt::Loop { label, .. }, Ending::Reverse(..)) => self.sweep_loop(sweep, *label, statement),
                _ => rebuild(statement, operand, &|label| label, &mut |inner| {
                    self.nested(|this| this.sweep(sweep, inner))
                }),
            };
            self.b().push(copied);
        }
    }

    /// Zero, of type `ty`, if the value has none.
    fn tangent(&mut self, sweep: &Sweep, value: Value, ty: Type) -> Value {
        sweep.tangents.get(&value).copied().unwrap_or_else(|| self.b().zero(ty))
    }

    fn sweep_inst(&mut self, sweep: &mut Sweep, id: InstId) {
        let inst = &sweep.source.insts[id];
        let own = Value::Inst(id);
        let args: Vec<Value> = inst.args.iter().mapped(|&arg| sweep.value(arg));
        self.cx.span = inst.span;
        for (&arg, index) in args.iter().zip(0..) {
            self.record(sweep, Entry::Argument(id, index), |this| this.b().load(arg));
        }
        let value = match inst.op {
            Op::Call(callee) => self.sweep_call(sweep, id, callee, args),
            op => {
                let value = self.b().emit_derived(op, &args, inst.ty);
                let ty = if op == Op::Variable || op.extends_path() {
                    self.cx.module.types.pointee(inst.ty)
                } else {
                    inst.ty
                };
                if let (Op::Store, Some(&shadow)) =
                    (op, inst.args.first().and_then(|pointer| sweep.tangents.get(pointer)))
                {
                    let ty = self.b().pointee_of(shadow);
                    let tangent = self.tangent(sweep, inst.args[1], ty);
                    self.b().store(shadow, tangent);
                } else if sweep.activity.has(own)
                    && let Some(ty) = self.cx.wants_tangent(sweep, ty)
                    && let Some(tangent) = self.tangent_of(sweep, inst, &args, value, ty)
                {
                    sweep.tangents.insert(own, tangent);
                }
                value
            }
        };
        inst.name.into_iter().for_each(|name| self.b().name(value, name));
        sweep.values.insert(own, value);
        self.record(sweep, Entry::Value(id), |_| value);
        if let Some(&tangent) = sweep.tangents.get(&own) {
            self.record(sweep, Entry::Tangent(id), |_| tangent);
        }
    }

    fn sweep_call(&mut self, sweep: &mut Sweep, id: InstId, callee: FuncId, mut args: Vec<Value>) -> Value {
        let inst = &sweep.source.insts[id];
        let params = self.cx.module.functions[callee].params.clone();
        let signature = sweep.activity.calls.contains(&id).then(|| self.cx.tracked_signature(callee));
        let gives_handle = |signature: &&std::rc::Rc<TrackedSignature>| {
            let outputs = signature
                .params
                .iter()
                .zip(&params)
                .filter(|entry| entry.1.direction != Direction::In)
                .map(|entry| entry.0);
            outputs.chain([&signature.result]).flatten().any(|tracked| tracked.is_handle)
        };
        let signature =
            signature.as_ref().filter(|signature| matches!(sweep.ending, Ending::Return(_)) || gives_handle(signature));
        for (index, (param, arg)) in params.iter().zip(&inst.args).enumerate() {
            let shadow = sweep.tangents.get(arg).copied();
            match (signature.and_then(|signature| signature.params[index]), param.direction) {
                (Some(tracked), Direction::In) => args.push(self.tangent(sweep, *arg, tracked.ty)),
                (Some(tracked), _) => args.push(shadow.unwrap_or_else(|| self.zeroed_variable(tracked.ty))),
                (None, Direction::Out | Direction::InOut) => shadow.into_iter().for_each(|shadow| self.clear(shadow)),
                (None, _) => {}
            }
        }
        let Some(signature) = signature else {
            let is_handed_over = sweep.handed_over == Some(id) && sweep.activity.calls.contains(&id);
            return if is_handed_over { self.b().zero(inst.ty) } else { self.b().call(callee, &args) };
        };
        let output = signature.result.map(|tracked| self.b().variable(tracked.ty));
        args.push_all(output);
        let derived = self.cx.derive(callee, Derivative::Forward);
        let value = self.b().call(derived, &args);
        if let Some(output) = output {
            sweep.tangents.insert(Value::Inst(id), self.b().load(output));
        }
        value
    }

    /// `args` and `value` are the copy's, and `ty` is the differential of the value, or of what it points to.
    fn tangent_of(&mut self, sweep: &Sweep, inst: &Inst, args: &[Value], value: Value, ty: Type) -> Option<Value> {
        let tangent = |index: usize| inst.args.get(index).and_then(|arg| sweep.tangents.get(arg)).copied();
        Some(match inst.op {
            Op::Variable => self.zeroed_variable(ty),
            Op::Load => self.b().load(tangent(0)?),
            Op::ElementPointer => self.b().element_pointer(tangent(0)?, args[1]),
            Op::Field(field) | Op::FieldPointer(field) => {
                let whole = self.b().pointee_of(args[0]);
                let (whole, field) = (tangent(0)?, self.cx.tracked_field(whole, field)?);
                if let Op::Field(_) = inst.op {
                    self.b().field(whole, field)
                } else {
                    self.b().field_pointer(whole, field)
                }
            }
            Op::Element => self.b().element(tangent(0)?, args[1]),
            Op::Swizzle(_) | Op::Splat | Op::Convert | Op::Unary(_) | Op::Transpose | Op::NonUniform => {
                self.b().emit(inst.op, &[tangent(0)?], ty)
            }
            Op::Construct => self.constructed_tangent(sweep, inst, args, ty),
            Op::Select => {
                let if_true = self.tangent(sweep, inst.args[1], ty);
                let if_false = self.tangent(sweep, inst.args[2], ty);
                self.b().select(args[0], if_true, if_false)
            }
            Op::Binary(_) | Op::MatrixMultiply => {
                let terms = [0, 1].map_each(|side| {
                    tangent(side).map(|tangent| self.term(inst.op, side, tangent, [args[0], args[1]], value))
                });
                terms.into_iter().flatten().reduce(|a, b| self.b().binary(BinaryOp::Add, a, b))?
            }
            _ => return None,
        })
    }

    fn constructed_tangent(&mut self, sweep: &Sweep, inst: &Inst, args: &[Value], ty: Type) -> Value {
        let zero = self.b().zero(ty);
        let mut parts = self.b().parts(zero);
        for (arg, index) in inst.args.iter().zip(0..) {
            let is_struct = matches!(self.cx.module.types.kind(inst.ty), TypeKind::Struct(_));
            if let Some((&tangent, place)) =
                sweep.tangents.get(arg).zip(if is_struct { self.cx.tracked_field(inst.ty, index) } else { Some(index) })
            {
                parts[place as usize] = tangent;
            }
        }
        if self.cx.is_optional(inst.ty) {
            parts[1] = args[1];
        }
        self.b().construct(ty, &parts)
    }

    /// `factor` times the derivative of a binary operation by one operand. For element-wise operations that is
    /// both the operand's share of the tangent, and its adjoint.
    pub(super) fn term(&mut self, op: Op, side: usize, factor: Value, operands: [Value; 2], result: Value) -> Value {
        let mut b = self.b();
        match (op, side) {
            (Op::MatrixMultiply, _) => {
                let mut args = operands.to_vec();
                let ty = b.type_of(result);
                args[side] = factor;
                b.emit(op, &args, ty)
            }
            (Op::Binary(BinaryOp::Subtract), 1) => b.unary(UnaryOp::Negate, factor),
            (Op::Binary(BinaryOp::Multiply), _) => b.binary(BinaryOp::Multiply, factor, operands[1 - side]),
            (Op::Binary(BinaryOp::Divide), 0) => b.binary(BinaryOp::Divide, factor, operands[1]),
            (Op::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder)), 1) => {
                // a / b changes by -(a / b) / b, and a % b by -(a - a % b) / b.
                let numerator =
                    if op == BinaryOp::Divide { result } else { b.binary(BinaryOp::Subtract, operands[0], result) };
                let slope = b.binary(BinaryOp::Divide, numerator, operands[1]);
                let scaled = b.binary(BinaryOp::Multiply, factor, slope);
                b.unary(UnaryOp::Negate, scaled)
            }
            _ => factor,
        }
    }
}

impl Lowerer<'_> {
    /// In the first half of a backward derivative, only handles have tangents.
    fn wants_tangent(&mut self, sweep: &Sweep, ty: Type) -> Option<Type> {
        let tracked = self.tracked(ty)?;
        (tracked.is_handle || matches!(sweep.ending, Ending::Return(_))).then_some(tracked.ty)
    }
}
