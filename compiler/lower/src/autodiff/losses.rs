//! Finds lost derivatives: an active value reaches something that has no derivative, and what comes of it matters.
//!
//! It follows the order of the code, so a variable that is overwritten forgets what it held.

use super::TrackedSignature;
use crate::instances::Source;
use crate::lowerer::Site;
use crate::{Lowerer, Request, codes};
use slang_base::{Diagnostic, Map, Set, Span};
use slang_ir::{Direction, FuncId, Function, FunctionOrigin, Inst, InstId, Label, Op, Stmt, Type, TypeKind, Value};
use slang_sema::{AttributeKind, Callee, DeclId, DeclKind, Derivative, List, Program};
use slang_syntax::ast;
use std::rc::Rc;

/// Where a derivative stops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    /// In the result of a call that has no derivative.
    Result(InstId),
    /// In an `out` or `inout` argument of one, a cast of bits, or what a lambda or a tuple holds.
    ///
    /// slangc accepts these, so they are errors only in a function whose derivative is really taken.
    Hidden(InstId),
    /// In memory that has no room for it. This is an error whether or not the memory is read again.
    Store(InstId),
}

/// What may be true of a value, or of the contents of a variable.
#[derive(Clone, Default)]
struct Taint {
    /// It has a derivative.
    is_active: bool,
    /// It should have had one.
    losses: Vec<Loss>,
}

impl Taint {
    const ACTIVE: Taint = Taint { is_active: true, losses: Vec::new() };

    /// Whether that added anything.
    fn join(&mut self, other: &Taint) -> bool {
        let before = (self.is_active, self.losses.len());
        self.is_active |= other.is_active;
        for loss in &other.losses {
            if !self.losses.contains(loss) {
                self.losses.push(*loss);
            }
        }
        before != (self.is_active, self.losses.len())
    }

    /// What is left of it after something that has no derivative.
    fn stopped_by(&self, loss: Loss) -> Taint {
        Taint { is_active: false, losses: if self.is_active { vec![loss] } else { self.losses.clone() } }
    }

    fn is_clear(&self) -> bool {
        !self.is_active && self.losses.is_empty()
    }
}

/// The variables and pointer parameters that hold something tainted; `None` where control cannot be.
type Memory = Option<Map<Value, Taint>>;

/// Whether that added anything.
fn join(memory: &mut Memory, other: &Memory) -> bool {
    let Some(other) = other else { return false };
    let mut has_grown = memory.is_none();
    let memory = memory.get_or_insert_default();
    for (root, taint) in other.iter() {
        has_grown |= memory.entry(*root).or_default().join(taint);
    }
    has_grown
}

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

struct Flow<'f, 'a> {
    cx: &'f mut Lowerer<'a>,
    id: FuncId,
    function: &'f Function,
    signature: Rc<TrackedSignature>,
    derivative: Derivative,
    values: Map<Value, Taint>,
    memory: Memory,
    /// All that has come along each edge so far. It only grows, so an inner loop settles at once on a second visit.
    edges: Map<Edge, Memory>,
    /// The losses that matter.
    found: Taint,
}

impl Lowerer<'_> {
    pub fn note_if_differentiable(&mut self, id: FuncId, site: Site) {
        if self.module.functions[id].origin == FunctionOrigin::User
            && self.callee_of(id).is_some_and(|callee| is_derived_from_body(self.program, callee.decl))
        {
            self.derivatives.unchecked.push((id, site));
        }
    }

    pub fn check_differentiable_functions(&mut self) {
        let unchecked = std::mem::take(&mut self.derivatives.unchecked);
        if !self.program.diagnostics.has_errors() {
            unchecked.into_iter().for_each(|(id, site)| self.report_losses(id, false, site.caller));
        }
    }

    /// For a function whose derivative is being taken from its body.
    pub(super) fn check_strictly(&mut self, id: FuncId) {
        let is_users = self.module.functions[id].origin != FunctionOrigin::Library && self.callee_of(id).is_some();
        if is_users && self.derivatives.checked_strictly.insert(id) {
            self.report_losses(id, true, self.blame());
        }
    }

    fn report_losses(&mut self, id: FuncId, is_strict: bool, caller: Span) {
        let function = self.module.functions[id].clone();
        let mut losses = Flow::through(self, id, &function);
        losses.retain(|loss| is_strict || !matches!(loss, Loss::Hidden(_)));
        // An adapter stores only in the field that stands for a property, whose declaration says what it keeps.
        losses.retain(|loss| function.origin == FunctionOrigin::User || !matches!(loss, Loss::Store(_)));
        slang_base::sort_by_key(&mut losses, |&(Loss::Result(at) | Loss::Hidden(at) | Loss::Store(at))| at);
        for loss in losses {
            let mut error = self.describe(&function, loss);
            error.span = error.span.or(caller);
            self.program.diagnostics.push(error);
        }
    }

    fn describe(&self, function: &Function, loss: Loss) -> Diagnostic {
        let (Loss::Result(at) | Loss::Hidden(at) | Loss::Store(at)) = loss;
        let inst = &function.insts[at];
        let message = match (loss, inst.op) {
            (Loss::Store(_), Op::Call(_)) => {
                "an argument cannot hold the derivative that the function writes; pass a local, then `detach(…)` it"
                    .into()
            }
            (Loss::Store(_), _) => "this cannot hold a derivative; write `detach(…)` to drop it".into(),
            (_, Op::Call(callee)) => {
                let declared = self.callee_of(callee).map(|callee| self.program.qualified_name(callee.decl));
                let name = declared.unwrap_or_else(|| self.module.functions[callee].name.to_string());
                let is_library = self.module.functions[callee].origin == FunctionOrigin::Library;
                let remedy = if is_library { "write `no_diff`" } else { "mark it, or write `no_diff`" };
                format!(
                    "`{}` is not differentiable, so the derivative stops here; {remedy}",
                    name.trim_start_matches('.')
                )
            }
            (_, Op::Construct) => {
                "a derivative stops where a lambda captures it, or a tuple of mixed types takes it; pass it as an \
                 argument, or `detach(…)` it"
                    .into()
            }
            _ => "this is not differentiable, so the derivative stops here; write `no_diff`".to_string(),
        };
        let is_store = matches!(loss, Loss::Store(_));
        Diagnostic::error(
            if is_store { codes::DERIVATIVE_LOST_IN_STORE } else { codes::DERIVATIVE_LOST_IN_CALL },
            inst.span,
            message,
        )
    }

    /// As far as its declaration says. Asking for its rule would instantiate what may never be needed.
    fn offers_derivative(&mut self, function: FuncId, derivative: Derivative) -> bool {
        let decl = match self.instances.sources.get(&function) {
            Some(Source::Widened(scalar, _)) => return self.offers_derivative(*scalar, derivative),
            Some(Source::Instance(callee)) => callee.decl,
            None => match self.dispatchers.callee(function) {
                Some(callee) => callee.decl,
                None if self.existentials.is_helper(function) => return self.existentials.repacks(function),
                None => return self.module.functions[function].intrinsic().is_none(),
            },
        };
        // The library's interfaces leave it to each implementation, which is searched in turn.
        let is_open = self.program.decls[decl].is_library() && self.program.requiring_interface(decl).is_some();
        is_open
            || self.derivatives.unmarked.contains(&function)
            || self.program.is_differentiable(decl, derivative)
            || self.program.is_differentiable(decl, Derivative::Backward)
    }

    /// Whether it is given no derivative but has one all the same, as when a custom one reads it from a buffer.
    fn fetches_derivative(&mut self, root: FuncId) -> bool {
        let mut seen = Set::default();
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            let Some(callee) = self.callee_of(id).cloned() else { continue };
            let is_users = !self.program.decls[callee.decl].is_library();
            if !is_users || !seen.insert(id) || !self.offers_derivative(id, Derivative::Forward) {
                continue;
            }
            let signature = self.tracked_signature(id);
            if signature.result.is_none() || signature.params.iter().flatten().any(|param| !param.is_handle) {
                continue;
            }
            if [Derivative::Forward, Derivative::Backward]
                .iter()
                .any(|&by| self.program.custom_derivative(&callee, by).is_some())
            {
                return true;
            }
            let function = &self.module.functions[id];
            function.for_each_inst(|at, inst| match inst.op {
                Op::Call(callee) if !self.derivatives.excluded.contains(&(id, at)) => stack.push(callee),
                _ => {}
            });
        }
        false
    }
}

/// The checker's own adapters are marked too, but may call a custom derivative that is not.
fn is_derived_from_body(program: &Program, decl: DeclId) -> bool {
    let decl = &program.decls[decl];
    let is_marked =
        decl.is_marked(AttributeKind::Differentiable) || decl.is_marked(AttributeKind::ForwardDifferentiable);
    is_marked && !matches!(decl.syntax.kind, ast::DeclKind::Empty)
}

/// Searches the differentiable functions of the requested modules that are not generic, and not among `used`.
///
/// They are lowered into a module of their own, so that they change nothing in the real one.
pub fn check_unused_functions(program: &mut Program, request: &Request, used: &Set<DeclId>) {
    let is_unused = |id: &DeclId| {
        let decl = &program.decls[*id];
        let is_plain = decl.params.is_empty() && decl.is_defined() && decl.kind != DeclKind::Subscript;
        is_derived_from_body(program, *id) && is_plain && request.modules.contains(&decl.module) && !used.contains(id)
    };
    let unused: Vec<DeclId> = program.decls.handles().filter(is_unused).collect();
    let mut lowerer = Lowerer::new(program, request);
    for decl in unused {
        // Other errors, such as a target's lack of something, are none until the function is called.
        let reported = std::mem::take(&mut lowerer.program.diagnostics);
        let id = lowerer.function(&Callee::new(decl, List::EMPTY));
        lowerer.define_if_pending(id);
        if !std::mem::replace(&mut lowerer.program.diagnostics, reported).has_errors() {
            lowerer.report_losses(id, false, Span::NONE);
        }
    }
}

impl<'f, 'a> Flow<'f, 'a> {
    fn through(cx: &'f mut Lowerer<'a>, id: FuncId, function: &'f Function) -> Vec<Loss> {
        let signature = cx.tracked_signature(id);
        let decl = cx.callee_of(id).map(|callee| callee.decl);
        let is_backward = decl.is_some_and(|decl| cx.program.decls[decl].is_marked(AttributeKind::Differentiable));
        let derivative = if is_backward { Derivative::Backward } else { Derivative::Forward };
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
        let mut flow = Flow { cx, id, function, signature, derivative, values, memory: Some(memory), edges, found };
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
        self.cx.derivatives.excluded.contains(&(self.id, id))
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
            op if super::activity::passes_derivatives(op) => return given,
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
        let directions: Vec<Direction> =
            self.cx.module.functions[callee].params.iter().map(|it| it.direction).collect();
        let has_derivative = self.cx.offers_derivative(callee, self.derivative);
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
        (signature.params.iter().map(Option::is_some).collect(), signature.result.is_some())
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
