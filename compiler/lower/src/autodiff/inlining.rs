//! The copy of a function that is differentiated.
//!
//! The backward pass of a call runs the callee again. That is wrong if the callee has effects, so such a callee is
//! inlined first, and then runs once.

use super::Rule;
use crate::Lowerer;
use crate::lowerer::scratch_draft;
use slang_base::{Direction, Map, Set};
use slang_ir::{
    Access, AddressSpace, Block, Case, Definition, FuncId, Function, FunctionOrigin, InstId, Label, Op, Stmt,
    TextureOp, Type, TypeKind, Value,
};
use slang_sema::Derivative;
use std::rc::Rc;

pub(super) struct Prepared {
    pub function: Function,
    /// The instructions under a `no_diff`.
    pub excluded: Set<InstId>,
}

/// One body being copied.
struct Copy {
    id: FuncId,
    values: Map<Value, Value>,
    labels: Rc<[Label]>,
    /// For an inlined body: the block that `return` leaves, and the variable for the result.
    exit: Option<(Label, Option<Value>)>,
}

impl Lowerer<'_> {
    pub(super) fn prepare(&mut self, id: FuncId, derivative: Derivative) -> Prepared {
        let source = self.module.functions[id].clone();
        let mut scratch = scratch_draft(source.span);
        (scratch.function.params, scratch.function.result) = (source.params.clone(), source.result);
        let outer = std::mem::replace(&mut self.draft, scratch);
        let mut excluded = Set::default();
        self.copy_body(id, Map::default(), None, derivative, &mut excluded);
        Prepared { function: std::mem::replace(&mut self.draft, outer).finish(), excluded }
    }

    fn copy_body(
        &mut self,
        id: FuncId,
        values: Map<Value, Value>,
        exit: Option<(Label, Option<Value>)>,
        derivative: Derivative,
        excluded: &mut Set<InstId>,
    ) {
        let source = self.module.functions[id].clone();
        let labels = (0..source.label_count).map(|_| self.draft.function.new_label()).collect();
        self.copy_block(&source, &source.body, &mut Copy { id, values, labels, exit }, derivative, excluded);
    }

    fn copy_block(
        &mut self,
        source: &Function,
        block: &[Stmt],
        copy: &mut Copy,
        derivative: Derivative,
        excluded: &mut Set<InstId>,
    ) {
        for statement in block {
            let operand = statement.operand().map(|value| copy.values.get(&value).copied().unwrap_or(value));
            let copied = match (statement, copy.exit) {
                (Stmt::Eval(inst), _) => {
                    self.copy_inst(source, *inst, copy, derivative, excluded);
                    continue;
                }
                (Stmt::Return(_), Some((label, result))) => {
                    result.zip(operand).into_iter().for_each(|(result, value)| self.b().store(result, value));
                    Stmt::Break(label)
                }
                _ => {
                    let labels = copy.labels.clone();
                    rebuild(statement, operand, &|label| labels[label.index()], &mut |inner| {
                        self.nested(|lowerer| lowerer.copy_block(source, inner, copy, derivative, excluded))
                    })
                }
            };
            self.b().push(copied);
        }
    }

    fn copy_inst(
        &mut self,
        source: &Function,
        id: InstId,
        copy: &mut Copy,
        derivative: Derivative,
        excluded: &mut Set<InstId>,
    ) {
        let inst = &source.insts[id];
        let args: Vec<Value> = inst.args.iter().map(|arg| copy.values.get(arg).copied().unwrap_or(*arg)).collect();
        let is_excluded = self.derivatives.excluded.contains(&(copy.id, id));
        self.draft.span = inst.span.or(self.draft.span);
        let value = match inst.op {
            Op::Call(callee)
                if derivative == Derivative::Backward
                    && !is_excluded
                    && let Some(body) = self.body_to_inline(callee) =>
            {
                self.inline_call(callee, body, args, excluded)
            }
            op => {
                let next = self.draft.function.insts.next_handle();
                let value = self.b().emit_derived(op, args, inst.ty);
                if is_excluded && value == Value::Inst(next) {
                    excluded.insert(next);
                }
                inst.name.into_iter().for_each(|name| self.b().name(value, name));
                value
            }
        };
        copy.values.insert(Value::Inst(id), value);
    }

    fn body_to_inline(&mut self, callee: FuncId) -> Option<FuncId> {
        let Rule::Body(body) = self.rule(callee, Derivative::Backward) else { return None };
        let annotations = &self.module.functions[callee].annotations;
        let is_wanted = annotations.calls.prefer_checkpoint
            || annotations.calls.force_inline
            || (body != callee
                && !self.is_intrinsic(callee)
                && self.module.functions[callee].origin == FunctionOrigin::User);
        (!annotations.calls.prefer_recompute && (is_wanted || self.has_effects(body))).then_some(body)
    }

    /// What the callee does not track stays without a derivative once the call is gone.
    fn inline_call(&mut self, callee: FuncId, body: FuncId, args: Vec<Value>, excluded: &mut Set<InstId>) -> Value {
        let (parts, source) = (self.parts(callee), &self.module.functions[callee]);
        let (ty, directions) = (source.result, source.params.iter().map(|param| param.direction).collect::<Vec<_>>());
        let (mut values, mut written_back) = (Map::default(), Vec::new());
        for (index, mut arg) in args.into_iter().enumerate() {
            let pointee = self.b().pointee_of(arg);
            if parts.params[index].is_none() && self.tracked(pointee).is_some() {
                match directions[index] {
                    Direction::In => arg = self.without_derivative(arg),
                    Direction::Ref => {}
                    direction => {
                        let initial = self.b().load(arg);
                        let initial = self.without_derivative(initial);
                        let temporary = self.b().variable_holding(initial);
                        written_back.extend((direction != Direction::ConstRef).then_some((arg, temporary)));
                        arg = temporary;
                    }
                }
            }
            values.insert(Value::Param(index as u32), arg);
        }
        let (label, result) = (self.draft.function.new_label(), (ty != Type::VOID).then(|| self.b().variable(ty)));
        let mut inlined = self
            .nested(|lowerer| lowerer.copy_body(body, values, Some((label, result)), Derivative::Backward, excluded));
        inlined.pop_if(|last| matches!(last, Stmt::Break(target) if *target == label));
        self.push_labelled(label, inlined);
        for (target, temporary) in written_back {
            let value = self.b().load(temporary);
            let value = self.without_derivative(value);
            self.b().store(target, value);
        }
        let Some(result) = result.map(|result| self.b().load(result)) else { return self.lowered_void() };
        if parts.result.is_none() && self.tracked(ty).is_some() { self.without_derivative(result) } else { result }
    }

    /// Whether running it twice could differ from running it once.
    fn has_effects(&mut self, id: FuncId) -> bool {
        if let Some(&known) = self.derivatives.has_effects.get(&id) {
            return known;
        }
        self.derivatives.has_effects.insert(id, false);
        let function = &self.module.functions[id];
        let mut has_effects = matches!(&function.definition, Definition::Intrinsic(intrinsic) if !intrinsic.pure);
        let mut callees = Vec::new();
        function.for_each_inst(|_, inst| {
            let space = inst
                .args
                .first()
                .and_then(|&arg| self.module.types.as_pointer(self.module.type_of(function, arg)))
                .map(|pointer| pointer.space);
            match inst.op {
                Op::Call(callee) => callees.push(callee),
                Op::Load | Op::Store => {
                    has_effects |= matches!(
                        space,
                        Some(
                            AddressSpace::Private
                                | AddressSpace::Workgroup
                                | AddressSpace::Storage
                                | AddressSpace::Device
                        )
                    );
                }
                Op::ByteLoad | Op::Texture(TextureOp::Load, _) => {
                    has_effects |= match self.module.types.kind(self.module.type_of(function, inst.args[0])) {
                        TypeKind::Buffer(buffer) => buffer.access != Access::Read,
                        TypeKind::Texture(texture) => texture.access != Access::Read,
                        _ => false,
                    }
                }
                Op::Atomic(_)
                | Op::ByteStore
                | Op::Printf
                | Op::Barrier(_)
                | Op::Assembly(_)
                | Op::Texture(TextureOp::Store, _) => has_effects = true,
                _ => {}
            }
        });
        let has_effects = has_effects || callees.into_iter().any(|callee| self.has_effects(callee));
        self.derivatives.has_effects.insert(id, has_effects);
        has_effects
    }
}

/// A statement with another operand, other labels and other blocks.
pub(super) fn rebuild(
    statement: &Stmt,
    operand: Option<Value>,
    relabel: &dyn Fn(Label) -> Label,
    block: &mut dyn FnMut(&[Stmt]) -> Block,
) -> Stmt {
    match *statement {
        Stmt::If { condition, ref then, ref otherwise, hint } => {
            Stmt::If { condition: operand.unwrap_or(condition), then: block(then), otherwise: block(otherwise), hint }
        }
        Stmt::Loop { label, ref body, ref continuing, hint, max_iterations, span } => Stmt::Loop {
            label: relabel(label),
            body: block(body),
            continuing: block(continuing),
            hint,
            max_iterations,
            span,
        },
        Stmt::Switch { label, selector, ref cases } => {
            let cases = cases.iter().map(|case| Case {
                values: case.values.clone(),
                is_default: case.is_default,
                body: block(&case.body),
            });
            Stmt::Switch { label: relabel(label), selector: operand.unwrap_or(selector), cases: cases.collect() }
        }
        Stmt::Labelled { label, ref body } => Stmt::Labelled { label: relabel(label), body: block(body) },
        Stmt::Break(label) => Stmt::Break(relabel(label)),
        Stmt::Continue(label) => Stmt::Continue(relabel(label)),
        Stmt::Return(_) => Stmt::Return(operand),
        Stmt::Eval(_) | Stmt::Unreachable => statement.clone(),
    }
}
