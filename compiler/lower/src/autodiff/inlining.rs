//! The copy of a function that is differentiated.
//!
//! The backward pass of a call runs the callee again. That is wrong if the callee has effects, or reads memory that
//! may have changed since. Such a callee is inlined first: it then runs once, and what it read is on the tape.

use super::Differentiator;
use super::rules::Rule;
use crate::emit::Emit;
use crate::{Lowerer, codes};
use slang_base::limits::DIFFERENTIATED_CALL_DEPTH;
use slang_base::lists::*;
use slang_base::{Direction, Map, Set};
use slang_ir::analysis::Effect;
use slang_ir::{Block, Case, Draft, FuncId, Function, FunctionOrigin, InstId, Label, Op, Stmt, Type, Value};
use slang_sema::Derivative;
use std::rc::Rc;

pub(super) struct Prepared {
    pub function: Function,
    /// The instructions under a `no_diff`.
    pub excluded: Set<InstId>,
    /// A call that the forward sweep leaves out, since its backward derivative does all that it would.
    pub handed_over: Option<InstId>,
}

/// What lasts while a function is copied, with all that is inlined in it.
struct Preparation {
    derivative: Derivative,
    excluded: Set<InstId>,
    handed_over: Option<InstId>,
    /// The bodies that are being copied, outermost first.
    open: Vec<FuncId>,
}

/// One body being copied.
struct Copy<'s> {
    id: FuncId,
    source: &'s Function,
    values: Map<Value, Value>,
    labels: Rc<[Label]>,
    /// For an inlined body: the block that `return` leaves, and the variable for the result.
    exit: Option<(Label, Option<Value>)>,
    handed_over: Option<InstId>,
}

impl Lowerer<'_> {
    pub(super) fn prepare(&mut self, id: FuncId, derivative: Derivative) -> Prepared {
        // A backward derivative depends on the effects of all that the function reaches.
        match derivative {
            Derivative::Backward => _ = self.complete(id, true),
            Derivative::Forward => {
                self.define_if_pending(id);
                self.derive_if_pending(id);
            }
        }
        let source = &self.module.functions[id];
        let mut draft = Draft::new(source.variant(source.params.clone(), source.result));
        let mut preparation = Preparation { derivative, excluded: Set::default(), handed_over: None, open: Vec::new() };
        Differentiator { cx: self, draft: &mut draft }.copy_body(id, Map::default(), None, &mut preparation);
        Prepared { function: draft.finish(), excluded: preparation.excluded, handed_over: preparation.handed_over }
    }

    /// The call that one of the compiler's own functions ends with, if only its outputs are passed on after it.
    ///
    /// `bwd_diff(f)` reaches `f` through such functions, and must not run `f` beside a custom derivative of it.
    fn final_call(&self, function: &Function) -> Option<InstId> {
        if function.origin != FunctionOrigin::Generated {
            return None;
        }
        let is_own = |pointer| match function.root(pointer) {
            Value::Param(index) => function.params[index as usize].direction != Direction::Ref,
            root => function.inst(root).is_some_and(|inst| inst.op == Op::Variable),
        };
        for statement in function.body.iter().rev().skip_while(|last| matches!(last, Stmt::Return(_))) {
            let &Stmt::Eval(id) = statement else { return None };
            let inst = &function.insts[id];
            match inst.op {
                Op::Call(callee) if !self.existentials.repacks(callee) => return Some(id),
                Op::Call(_) | Op::Load | Op::Field(_) | Op::FieldPointer(_) | Op::Construct | Op::Detach => {}
                Op::Store if is_own(inst.args[0]) => {}
                _ => return None,
            }
        }
        None
    }

    fn body_to_inline(&mut self, callee: FuncId) -> Option<FuncId> {
        let body = match self.rule(callee, Derivative::Backward) {
            Rule::Body(body) => body,
            Rule::Dispatcher => callee,
            _ => return None,
        };
        // A substitute is not among what the caller reaches.
        if body != callee {
            self.complete(body, true);
        }
        let function = &self.module.functions[callee];
        let calls = &function.annotations.calls;
        // The memory that a reference names cannot be put on a tape.
        let takes_references = function.params.iter().any(|param| param.direction == Direction::Ref);
        let is_substituted =
            body != callee && function.origin == FunctionOrigin::User && function.intrinsic().is_none();
        let is_wanted = calls.prefer_checkpoint || calls.force_inline || is_substituted;
        let is_wanted = is_wanted && !calls.prefer_recompute;
        (takes_references || is_wanted || !self.is_repeatable(body)).then_some(body)
    }

    /// Whether a second run, later and in other company, does nothing and gives the same.
    pub(super) fn is_repeatable(&mut self, function: FuncId) -> bool {
        self.derivatives.effects.of_function(&self.module, function) == Effect::NONE
    }
}

impl Differentiator<'_, '_> {
    fn copy_body(
        &mut self,
        id: FuncId,
        values: Map<Value, Value>,
        exit: Option<(Label, Option<Value>)>,
        preparation: &mut Preparation,
    ) {
        self.cx.check_strictly(id, preparation.derivative);
        let source = &self.cx.module.functions[id].clone();
        let labels = (0..source.label_count).map(|_| self.draft.function.new_label()).collect();
        let is_outermost = exit.is_none() && preparation.derivative == Derivative::Backward;
        let handed_over = self.cx.final_call(source).filter(|_| is_outermost);
        preparation.open.push(id);
        self.copy_block(&source.body, &mut Copy { id, source, values, labels, exit, handed_over }, preparation);
        preparation.open.pop();
    }

    fn copy_block(&mut self, block: &[Stmt], copy: &mut Copy, preparation: &mut Preparation) {
        for statement in block {
            let operand = statement.operand().map(|value| copy.values.get(&value).copied().unwrap_or(value));
            let copied = match (statement, copy.exit) {
                (Stmt::Eval(inst), _) => {
                    let value = self.copy_inst(*inst, copy, preparation);
                    copy.values.insert(Value::Inst(*inst), value);
                    continue;
                }
                (Stmt::Return(_), Some((label, result))) => {
                    result.zip(operand).into_iter().for_each(|(result, value)| self.b().store(result, value));
                    Stmt::Break(label)
                }
                _ => {
                    let labels = copy.labels.clone();
                    rebuild(statement, operand, &|label| labels[label.index()], &mut |inner| {
                        self.nested(|this| this.copy_block(inner, copy, preparation))
                    })
                }
            };
            self.b().push(copied);
        }
    }

    fn copy_inst(&mut self, id: InstId, copy: &Copy, preparation: &mut Preparation) -> Value {
        let inst = &copy.source.insts[id];
        let args: Vec<Value> = inst.args.iter().mapped(|arg| copy.values.get(arg).copied().unwrap_or(*arg));
        let is_excluded = self.cx.differentials.excluded.contains(&(copy.id, id));
        let is_handed_over = copy.handed_over == Some(id);
        self.cx.span = inst.span.or(self.cx.span);
        if let Op::Call(callee) = inst.op
            && preparation.derivative == Derivative::Backward
            && !is_excluded
            // The user's own body may as well be inlined, since it runs once either way.
            && (!is_handed_over || self.cx.module.functions[callee].origin == FunctionOrigin::User)
            && let Some(body) = self.cx.body_to_inline(callee)
            // Recursion through an interface is reported later.
            && !preparation.open.contains(&body)
        {
            if preparation.open.len() <= DIFFERENTIATED_CALL_DEPTH {
                return self.inline_call(callee, body, args, preparation);
            }
            let message =
                format!("in a backward derivative, calls with effects nest more than {DIFFERENTIATED_CALL_DEPTH} deep");
            self.cx.error(codes::LIMIT_EXCEEDED, message);
        }
        let next = self.draft.function.insts.next_handle();
        let value = match inst.op {
            Op::Field(field) => self.as_body().field(args[0], field),
            Op::Load if self.is_no_diff_reference(copy, inst.args[0]) => {
                let value = self.b().load(args[0]);
                self.without_derivative(value)
            }
            op => self.b().emit_derived(op, &args, inst.ty),
        };
        if value == Value::Inst(next) {
            preparation.excluded.extend(is_excluded.then_some(next));
            preparation.handed_over = preparation.handed_over.or(is_handed_over.then_some(next));
        }
        inst.name.into_iter().for_each(|name| self.b().name(value, name));
        value
    }

    /// Inlined, such a parameter is the caller's own variable, which may well have a derivative.
    fn is_no_diff_reference(&mut self, copy: &Copy, pointer: Value) -> bool {
        let Value::Param(index) = copy.source.root(pointer) else { return false };
        let param = &copy.source.params[index as usize];
        copy.exit.is_some()
            && param.direction == Direction::Ref
            && self.cx.tracked(param.value_type(&self.cx.module.types)).is_some()
            && self.cx.tracked_signature(copy.id).params[index as usize].is_none()
    }

    /// What the callee does not track stays without a derivative once the call is gone.
    fn inline_call(&mut self, callee: FuncId, body: FuncId, args: Vec<Value>, preparation: &mut Preparation) -> Value {
        let signature = self.cx.tracked_signature(callee);
        let source = &self.cx.module.functions[callee];
        let (ty, directions) = (source.result, source.params.iter().mapped(|param| param.direction));
        let mut values = Map::default();
        let mut written_back = Vec::new();
        for (index, mut arg) in args.into_iter().enumerate() {
            let pointee = self.b().pointee_of(arg);
            if signature.params[index].is_none() && self.cx.tracked(pointee).is_some() {
                match directions[index] {
                    Direction::In => arg = self.without_derivative(arg),
                    Direction::Ref => {}
                    direction => {
                        let initial = self.b().load(arg);
                        let initial = self.without_derivative(initial);
                        let temporary = self.b().variable_holding(initial);
                        written_back.push_all((direction != Direction::ConstRef).then_some((arg, temporary)));
                        arg = temporary;
                    }
                }
            }
            values.insert(Value::Param(index as u32), arg);
        }
        let label = self.draft.function.new_label();
        let result = (ty != Type::VOID).then(|| self.b().variable(ty));
        let mut inlined = self.nested(|this| this.copy_body(body, values, Some((label, result)), preparation));
        inlined.pop_if(|last| matches!(last, Stmt::Break(target) if *target == label));
        self.push_labelled(label, inlined);
        for (target, temporary) in written_back {
            let value = self.b().load(temporary);
            let value = self.without_derivative(value);
            self.b().store(target, value);
        }
        let Some(result) = result.map(|result| self.b().load(result)) else { return self.void() };
        if signature.result.is_none() && self.cx.tracked(ty).is_some() {
            self.without_derivative(result)
        } else {
            result
        }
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
            Stmt::Switch { label: relabel(label), selector: operand.unwrap_or(selector), cases: cases.into_vec() }
        }
        Stmt::Labelled { label, ref body } => Stmt::Labelled { label: relabel(label), body: block(body) },
        Stmt::Break(label) => Stmt::Break(relabel(label)),
        Stmt::Continue(label) => Stmt::Continue(relabel(label)),
        Stmt::Return(_) => Stmt::Return(operand),
        Stmt::Eval(_) | Stmt::Unreachable => statement.clone(),
    }
}
