//! Follows derivatives through one function, in the order of the code: a variable that is overwritten forgets them.

use super::Loss;
use super::taint::{Memory, Taint, join};
use crate::Lowerer;
use crate::autodiff::TrackedSignature;
use crate::autodiff::activity::passes_derivatives;
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Direction, FuncId, Function, FunctionOrigin, Inst, InstId, Label, Op, Stmt, Type, TypeKind, Value};
use slang_sema::Derivative;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Break(Label),
    Continue(Label),
    Repeat(Label),
}

/// What becomes of a derivative that is stored through a pointer.
enum Room {
    /// It is kept with this variable or parameter.
    Within(Value),
    /// The variable is `no_diff`.
    Declined,
    Missing,
}

pub(super) struct Flow<'f, 'a> {
    cx: &'f mut Lowerer<'a>,
    id: FuncId,
    function: &'f Function,
    signature: Rc<TrackedSignature>,
    /// A callee must have one of these.
    needed: &'f [Derivative],
    values: Map<Value, Taint>,
    memory: Memory,
    /// All that has come along each edge so far. It only grows, so an inner loop settles at once on a second visit.
    edges: Map<Edge, Memory>,
    /// The losses that matter.
    found: Taint,
}

impl<'f, 'a> Flow<'f, 'a> {
    pub fn through(cx: &'f mut Lowerer<'a>, id: FuncId, function: &'f Function, needed: &'f [Derivative]) -> Vec<Loss> {
        let signature = cx.tracked_signature(id);
        let mut values = Map::default();
        let mut memory = Map::default();
        for ((param, tracked), index) in function.params.iter().zip(&signature.params).zip(0..) {
            match param.direction {
                _ if tracked.is_none_or(|tracked| tracked.is_handle) => None,
                Direction::Out => None,
                Direction::In => values.insert(Value::Param(index), Taint::ACTIVE),
                _ => memory.insert(Value::Param(index), Taint::ACTIVE),
            };
        }
        let (edges, found) = Default::default();
        let mut flow = Flow { cx, id, function, signature, needed, values, memory: Some(memory), edges, found };
        flow.block(&function.body);
        flow.leave(None);
        flow.found.losses
    }

    fn block(&mut self, block: &[Stmt]) {
        for statement in block {
            if self.memory.is_some() {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Eval(id) => {
                let inst = &self.function.insts[*id];
                let taint = self.evaluate(*id, inst);
                if !taint.is_clear() && self.can_carry(inst.ty) {
                    self.values.entry(Value::Inst(*id)).or_default().join(&taint);
                }
            }
            Stmt::If { then, otherwise, .. } => {
                let before = self.memory.clone();
                self.block(then);
                let after_then = std::mem::replace(&mut self.memory, before);
                self.block(otherwise);
                join(&mut self.memory, &after_then);
            }
            Stmt::Loop { label, body, continuing, .. } => {
                self.go_along(Edge::Repeat(*label));
                loop {
                    self.arrive_from(Edge::Repeat(*label));
                    self.block(body);
                    self.arrive_from(Edge::Continue(*label));
                    self.block(continuing);
                    if !self.go_along(Edge::Repeat(*label)) {
                        break;
                    }
                }
                self.arrive_from(Edge::Break(*label));
            }
            Stmt::Switch { label, cases, .. } => {
                let before = self.memory.take();
                for case in cases {
                    join(&mut self.memory, &before);
                    self.block(&case.body);
                }
                if !cases.iter().any(|case| case.is_default) {
                    join(&mut self.memory, &before);
                }
                self.arrive_from(Edge::Break(*label));
            }
            Stmt::Labelled { label, body } => {
                self.block(body);
                self.arrive_from(Edge::Break(*label));
            }
            Stmt::Break(label) => _ = self.go_along(Edge::Break(*label)),
            Stmt::Continue(label) => _ = self.go_along(Edge::Continue(*label)),
            Stmt::Return(value) => self.leave(*value),
            Stmt::Unreachable => self.memory = None,
        }
    }

    /// Whether anything new went along it.
    fn go_along(&mut self, edge: Edge) -> bool {
        join(self.edges.entry(edge).or_default(), &self.memory.take())
    }

    fn arrive_from(&mut self, edge: Edge) {
        join(&mut self.memory, self.edges.entry(edge).or_default());
    }

    /// The caller takes the derivatives of the result and of the parameters that were written.
    fn leave(&mut self, result: Option<Value>) {
        if let Some(result) = result.filter(|_| self.signature.result.is_some()) {
            self.found.join(&self.taint(result));
        }
        for (root, taint) in self.memory.take().unwrap_or_default().iter() {
            if let Value::Param(_) = root {
                self.found.join(taint);
            }
        }
    }

    fn taint(&self, value: Value) -> Taint {
        self.values.get(&value).cloned().unwrap_or_default()
    }

    fn is_excluded(&self, id: InstId) -> bool {
        self.cx.differentials.excluded.contains(&(self.id, id))
    }

    fn can_carry(&mut self, ty: Type) -> bool {
        self.cx.tracked(ty).map_or_else(|| self.cx.is_anonymous_struct(ty), |tracked| !tracked.is_handle)
    }

    fn field_carries(&mut self, whole: Type, field: u32) -> bool {
        self.cx.tracked_field(whole, field).is_some() || self.cx.is_anonymous_struct(whole)
    }

    fn type_of(&self, value: Value) -> Type {
        self.cx.module.type_of(self.function, value)
    }

    fn evaluate(&mut self, id: InstId, inst: &Inst) -> Taint {
        let mut given = Taint::default();
        if !self.is_excluded(id) {
            inst.args.iter().filter_map(|arg| self.values.get(arg)).for_each(|taint| _ = given.join(taint));
        }
        match inst.op {
            Op::Call(callee) => return self.call(id, callee, &inst.args),
            Op::Load => return self.read(inst.args[0]),
            Op::Variable => self.write(id, Value::Inst(id), Taint::default()),
            Op::Store => self.write(id, inst.args[0], given),
            Op::Detach => {}
            _ if given.is_clear() => {}
            Op::Field(field) if !self.field_carries(self.type_of(inst.args[0]), field) => {}
            Op::Construct if matches!(self.cx.module.types.kind(inst.ty), TypeKind::Struct(_)) => {
                return self.construct(id, inst);
            }
            op if passes_derivatives(op) => return given,
            Op::Texture(..) => return given.stopped_by(Loss::Result(id)),
            _ => return given.stopped_by(Loss::Hidden(id)),
        }
        Taint::default()
    }

    /// A field that the user declared without a derivative is meant to drop it.
    fn construct(&mut self, id: InstId, inst: &Inst) -> Taint {
        let mut whole = Taint::default();
        for (&arg, field) in inst.args.iter().zip(0..) {
            if self.field_carries(inst.ty, field) {
                whole.join(&self.taint(arg));
            }
        }
        if self.cx.tracked(inst.ty).is_some() { whole } else { whole.stopped_by(Loss::Hidden(id)) }
    }

    fn room(&mut self, mut pointer: Value) -> Room {
        while let Some(inst) = self.function.inst(pointer) {
            let pointee = |this: &Self, pointer| this.cx.module.types.pointee(this.type_of(pointer));
            match (inst.op, pointer) {
                (Op::Variable, Value::Inst(id)) if self.is_excluded(id) => return Room::Declined,
                (Op::Variable, _) if self.can_carry(pointee(self, pointer)) => return Room::Within(pointer),
                (Op::FieldPointer(field), _) if self.field_carries(pointee(self, inst.args[0]), field) => {}
                (Op::ElementPointer, _) => {}
                _ => return Room::Missing,
            }
            pointer = inst.args[0];
        }
        match pointer {
            Value::Param(index) if self.signature.params[index as usize].is_some() => Room::Within(pointer),
            _ => Room::Missing,
        }
    }

    fn read(&mut self, pointer: Value) -> Taint {
        let root = self.function.root(pointer);
        let held = self.memory.as_ref().and_then(|memory| memory.get(&root)).cloned();
        held.filter(|_| matches!(self.room(pointer), Room::Within(_))).unwrap_or_default()
    }

    fn write(&mut self, id: InstId, pointer: Value, mut taint: Taint) {
        let is_whole = self.function.root(pointer) == pointer;
        if taint.is_clear() {
            self.memory.iter_mut().filter(|_| is_whole).for_each(|memory| _ = memory.remove(&pointer));
            return;
        }
        match self.room(pointer) {
            Room::Within(root) => {
                if self.cx.tracked(self.cx.module.types.pointee(self.type_of(root))).is_none() {
                    taint = taint.stopped_by(Loss::Hidden(id));
                }
                let held = self.memory.get_or_insert_default().entry(root).or_default();
                if is_whole { *held = taint } else { _ = held.join(&taint) }
            }
            Room::Missing if taint.is_active => _ = self.found.join(&taint.stopped_by(Loss::Store(id))),
            Room::Missing | Room::Declined => {}
        }
    }

    fn call(&mut self, id: InstId, callee: FuncId, args: &[Value]) -> Taint {
        let directions: Vec<Direction> = self.cx.module.functions[callee].params.iter().mapped(|it| it.direction);
        let has_derivative = self.cx.offers_derivative(callee, self.needed);
        let (takes, gives) = match () {
            _ if self.is_excluded(id) => (vec![false; args.len()], false),
            _ if has_derivative => self.tracked_parts(callee),
            _ => self.parts_without_no_diff(callee),
        };
        let is_users = self.cx.module.functions[callee].origin == FunctionOrigin::User;
        let mut given = Taint::default();
        for ((&arg, &direction), &is_taken) in args.iter().zip(&directions).zip(&takes) {
            let taint = match direction {
                Direction::In => self.taint(arg),
                Direction::Out => continue,
                _ => self.read(arg),
            };
            // The user's function may hand a derivative to anything, whatever becomes of its result.
            if is_taken && has_derivative && is_users {
                self.found.join(&taint);
            }
            // What a lambda holds is lost wherever it is called.
            let ty = self.cx.module.types.pointee(self.type_of(arg));
            if is_taken || !taint.is_clear() && !self.is_excluded(id) && self.cx.is_anonymous_struct(ty) {
                given.join(&taint);
            }
        }
        given.is_active |= has_derivative && gives && is_users && self.cx.fetches_derivative(callee);
        let passed_on = |loss| if has_derivative { given.clone() } else { given.stopped_by(loss) };
        for ((&arg, direction), &is_taken) in args.iter().zip(&directions).zip(&takes) {
            let ty = self.cx.module.types.pointee(self.type_of(arg));
            if direction.writes() {
                let is_tainted = is_taken && self.can_carry(ty);
                self.write(id, arg, if is_tainted { passed_on(Loss::Hidden(id)) } else { Taint::default() });
            }
        }
        let is_declared = self.cx.instances.sources.contains_key(&callee) || self.cx.dispatchers.has(callee);
        if gives { passed_on(if is_declared { Loss::Result(id) } else { Loss::Hidden(id) }) } else { Taint::default() }
    }

    /// Which parameters have derivatives, and whether the result does.
    fn tracked_parts(&mut self, callee: FuncId) -> (Vec<bool>, bool) {
        let signature = self.cx.tracked_signature(callee);
        (signature.params.iter().mapped(Option::is_some), signature.result.is_some())
    }

    /// The same for a function with no derivative, which may still say that it needs none.
    fn parts_without_no_diff(&mut self, callee: FuncId) -> (Vec<bool>, bool) {
        let mut takes = vec![true; self.cx.module.functions[callee].params.len()];
        let declared = self.cx.callee_of(callee).or(self.cx.dispatchers.callee(callee)).map(|callee| callee.decl);
        let Some(signature) = declared.map(|decl| self.cx.program.signature(decl)) else { return (takes, true) };
        takes.iter_mut().zip(&signature.params).for_each(|(is_taken, param)| *is_taken = !param.no_diff);
        (takes, !signature.result_no_diff)
    }
}
