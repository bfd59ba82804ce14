//! WGSL's uniformity analysis: for each function, a graph of what each value and each place in the code depends on.

use slang_base::lists::*;
use slang_base::{Map, Set, Span};
use slang_ir::{
    Access, AddressSpace, Barrier, Case, Definition, Form, FuncId, Function, Inst, InstId, Intrinsic, Label, Module,
    Op, Role, Stmt, SystemValue, TextureOp, TypeKind, Value, walk,
};

/// The built-in inputs that intrinsics read, and that a whole workgroup shares.
const UNIFORM_BUILTINS: [&str; 3] = ["num_workgroups", "num_subgroups", "subgroup_size"];

#[derive(Clone, Copy)]
pub struct Site {
    pub kind: Barrier,
    pub span: Span,
}

/// A barrier, and a value that may differ and that decides whether it is reached.
pub struct Unmet {
    pub barrier: Site,
    pub cause: Span,
}

type Node = usize;

/// Whether the function is called at all. Each parameter's node follows it.
const CALL: Node = 0;

/// What a node depends on, in a caller's terms.
#[derive(Clone, Default)]
struct Sources {
    /// [`CALL`], and the nodes of parameters.
    inputs: Vec<Node>,
    /// The place of a value that may differ whatever the caller does.
    varying: Option<Span>,
}

#[derive(Default)]
struct Summary {
    /// The inputs that must be uniform, each with a barrier that says so.
    required: Vec<(Node, Site)>,
    result: Sources,
    /// What it leaves behind each parameter that is a pointer.
    left: Vec<(usize, Sources)>,
}

#[derive(Default)]
pub struct Summaries(Map<FuncId, Summary>);

impl Summaries {
    pub fn check(module: &Module, must_be_uniform: &dyn Fn(Barrier) -> bool) -> Result<(), Unmet> {
        let mut summaries = Summaries::default();
        for id in module.reachable() {
            let function = &module.functions[id];
            if matches!(function.definition, Definition::Body) {
                let summary = Graph::new(module, function, &summaries, must_be_uniform).summarize()?;
                summaries.0.insert(id, summary);
            }
        }
        Ok(())
    }
}

/// What holds at one place in a function.
#[derive(Clone)]
struct State {
    /// Whether that place is reached.
    control: Node,
    /// The contents of each variable, and of what each parameter points to.
    variables: Map<Value, Node>,
}

struct Graph<'a> {
    module: &'a Module,
    function: &'a Function,
    summaries: &'a Summaries,
    must_be_uniform: &'a dyn Fn(Barrier) -> bool,
    edges: Vec<Vec<Node>>,
    varying: Map<Node, Span>,
    values: Map<InstId, Node>,
    required: Vec<(Node, Site)>,
    /// The states in which each way out has been taken.
    breaks: Map<Label, Vec<State>>,
    continues: Map<Label, Vec<State>>,
    returns: Vec<(State, Node)>,
    span: Span,
}

impl<'a> Graph<'a> {
    fn new(
        module: &'a Module,
        function: &'a Function,
        summaries: &'a Summaries,
        must_be_uniform: &'a dyn Fn(Barrier) -> bool,
    ) -> Self {
        Graph {
            module,
            function,
            summaries,
            must_be_uniform,
            edges: vec![Vec::new(); 1 + function.params.len()],
            varying: Map::default(),
            values: Map::default(),
            required: Vec::new(),
            breaks: Map::default(),
            continues: Map::default(),
            returns: Vec::new(),
            span: function.span,
        }
    }

    fn summarize(mut self) -> Result<Summary, Unmet> {
        let params = &self.function.params;
        let pointers = (0..params.len()).filtered(|&at| self.module.types.is_place(params[at].ty));
        let variables = pointers.iter().map(|&at| (Value::Param(at as u32), 1 + at)).collect();
        if let Some(end) = self.block(&self.function.body, State { control: CALL, variables }) {
            self.returns.push((end, CALL));
        }
        let mut summary = Summary::default();
        let mut seen = Set::default();
        for &(node, barrier) in &self.required {
            let Sources { inputs, varying } = self.sources(vec![node], &mut seen);
            if let Some(cause) = varying {
                return Err(Unmet { barrier, cause });
            }
            summary.required.push_all(inputs.into_iter().map(|input| (input, barrier)));
        }
        summary.result = self.sources(self.returns.iter().mapped(|it| it.1), &mut Set::default());
        for at in pointers {
            let left = self.returns.iter().map(|(state, _)| state.variables[&Value::Param(at as u32)]);
            summary.left.push((at, self.sources(left.into_vec(), &mut Set::default())));
        }
        Ok(summary)
    }

    /// It skips what has been `seen`.
    fn sources(&self, mut pending: Vec<Node>, seen: &mut Set<Node>) -> Sources {
        let mut sources = Sources::default();
        while let Some(node) = pending.pop() {
            if seen.insert(node) {
                sources.inputs.push_all((node <= self.function.params.len()).then_some(node));
                sources.varying = sources.varying.or(self.varying.get(&node).copied());
                pending.extend(&self.edges[node]);
            }
        }
        sources
    }

    fn node(&mut self, on: Vec<Node>) -> Node {
        self.edges.push(on);
        self.edges.len() - 1
    }

    fn varying_node(&mut self, span: Span) -> Node {
        let node = self.node(Vec::new());
        self.varying.insert(node, span.or(self.span));
        node
    }

    fn of(&self, value: Value) -> Option<Node> {
        match value {
            Value::Inst(id) => self.values.get(&id).copied(),
            // A pointer's node stands for what it points to.
            Value::Param(at) if !self.module.types.is_place(self.function.params[at as usize].ty) => {
                Some(1 + at as usize)
            }
            _ => None,
        }
    }

    fn using(&mut self, state: &State, values: &[Value]) -> Node {
        self.node(values.iter().filter_map(|&value| self.of(value)).chain([state.control]).into_vec())
    }

    /// `None` if control does not reach the block's end.
    fn block(&mut self, block: &[Stmt], mut state: State) -> Option<State> {
        for stmt in block {
            match stmt {
                &Stmt::Eval(id) => {
                    let node = self.instruction(id, &mut state);
                    self.values.insert(id, node);
                }
                Stmt::If { condition, then, otherwise, .. } => {
                    let control = self.using(&state, &[*condition]);
                    let ends = [then, otherwise].map_each(|arm| self.block(arm, State { control, ..state.clone() }));
                    state = self.meet(stmt, state.control, ends.into_iter().flatten().into_vec(), control)?;
                }
                Stmt::Switch { label, selector, cases } => {
                    state = self.switch(stmt, *label, *selector, cases, state)?
                }
                Stmt::Loop { label, body, continuing, .. } => {
                    state = self.repeat(stmt, *label, body, continuing, state)?;
                }
                Stmt::Labelled { .. } => unreachable!("labelled blocks are gone by now"),
                Stmt::Break(label) => return leave(self.breaks.entry(*label).or_default(), state),
                Stmt::Continue(label) => return leave(self.continues.entry(*label).or_default(), state),
                Stmt::Return(value) => {
                    let node = self.using(&state, value.as_slice());
                    return leave(&mut self.returns, (state, node));
                }
                Stmt::Unreachable => return None,
            }
        }
        Some(state)
    }

    /// The state after `stmt`. Invocations meet again there, unless some may have left by another way.
    fn meet(&mut self, stmt: &Stmt, before: Node, ends: Vec<State>, within: Node) -> Option<State> {
        let mut state = self.join(ends)?;
        state.control = if can_escape(stmt) { self.node(vec![state.control, within]) } else { before };
        Some(state)
    }

    fn join(&mut self, mut states: Vec<State>) -> Option<State> {
        let mut joined = states.pop()?;
        for other in states {
            joined.control = self.node(vec![joined.control, other.control]);
            for (variable, &theirs) in other.variables.iter() {
                if let Some(node) = joined.variables.get_mut(variable).filter(|node| **node != theirs) {
                    *node = self.node(vec![*node, theirs]);
                }
            }
        }
        Some(joined)
    }

    fn switch(&mut self, stmt: &Stmt, label: Label, selector: Value, cases: &[Case], state: State) -> Option<State> {
        let entered = State { control: self.using(&state, &[selector]), ..state.clone() };
        let mut ends = cases.iter().filter_mapped(|case| self.block(&case.body, entered.clone()));
        ends.extend(self.breaks.remove(&label).unwrap_or_default());
        ends.push_all(cases.iter().all(|case| !case.is_default).then(|| entered.clone()));
        self.meet(stmt, state.control, ends, entered.control)
    }

    fn repeat(&mut self, stmt: &Stmt, label: Label, body: &[Stmt], continuing: &[Stmt], state: State) -> Option<State> {
        let mut top = state.clone();
        top.control = self.node(vec![state.control]);
        top.variables.values_mut().for_each(|node| *node = self.node(vec![*node]));
        let mut ends = Vec::from_iter(self.block(body, top.clone()));
        ends.extend(self.continues.remove(&label).unwrap_or_default());
        if let Some(bottom) = self.join(ends).and_then(|end| self.block(continuing, end)) {
            self.edges[top.control].push(bottom.control);
            for (variable, &node) in top.variables.iter() {
                self.edges[node].extend(bottom.variables.get(variable));
            }
        }
        let ends = self.breaks.remove(&label).unwrap_or_default();
        self.meet(stmt, state.control, ends, top.control)
    }

    fn instruction(&mut self, id: InstId, state: &mut State) -> Node {
        let inst = &self.function.insts[id];
        self.span = inst.span.or(self.span);
        let node = self.using(state, &inst.args);
        let more = match inst.op {
            Op::Variable => {
                state.variables.insert(Value::Inst(id), node);
                None
            }
            Op::Load => self.contents(inst.args[0], state),
            Op::Store => {
                self.write(inst.args[0], node, state);
                None
            }
            Op::Barrier(kind) => {
                let site = Site { kind, span: self.span };
                self.required.push_all((self.must_be_uniform)(kind).then_some((state.control, site)));
                None
            }
            Op::Call(callee) if let Some(summary) = self.summaries.0.get(&callee) => {
                return self.call(summary, inst, state);
            }
            _ => self.may_vary(inst).then(|| self.varying_node(inst.span)),
        };
        self.edges[node].push_all(more);
        node
    }

    fn may_vary(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Atomic(_) => true,
            Op::Texture(TextureOp::Load, _) => {
                let texture = self.module.types.kind(self.module.type_of(self.function, inst.args[0]));
                matches!(texture, TypeKind::Texture(it) if it.access != Access::Read)
            }
            Op::Call(callee) => match self.module.functions[callee].intrinsic() {
                Some(Intrinsic { form: Form::Builtin(name), .. }) => !UNIFORM_BUILTINS.contains(&name.as_str()),
                Some(Intrinsic { role: Some(Role::Wave | Role::Derivative), .. }) => true,
                intrinsic => !intrinsic.is_some_and(|it| it.pure),
            },
            _ => false,
        }
    }

    /// What a pointer leads to, apart from the path there. `None` if all invocations see the same.
    fn contents(&mut self, pointer: Value, state: &State) -> Option<Node> {
        use AddressSpace::*;
        let root = self.function.root(pointer);
        let is_uniform = match self.module.types.as_pointer(self.module.type_of(self.function, pointer))?.space {
            Function => return state.variables.get(&root).copied(),
            Handle | Uniform | PushConstant | ReadOnlyStorage => true,
            Input => self.module.interfaces.iter().flat_map(|it| &it.leaves).any(|(varying, global)| {
                root == Value::Global(*global)
                    && matches!(varying.system_value(), Some(SystemValue::GroupId | SystemValue::WaveLaneCount))
            }),
            _ => false,
        };
        (!is_uniform).then(|| self.varying_node(Span::NONE))
    }

    fn write(&mut self, pointer: Value, node: Node, state: &mut State) {
        let root = self.function.root(pointer);
        if let Some(old) = state.variables.get_mut(&root) {
            *old = if root == pointer { node } else { self.node(vec![*old, node]) };
        }
    }

    fn call(&mut self, summary: &Summary, inst: &Inst, state: &mut State) -> Node {
        let mut inputs = vec![state.control];
        for &arg in &inst.args {
            let (node, contents) = (self.using(state, &[arg]), self.contents(arg, state));
            self.edges[node].push_all(contents);
            inputs.push(node);
        }
        let here = |site: Site| Site { span: site.span.or(self.span), ..site };
        let required = summary.required.iter().mapped(|&(input, site)| (inputs[input], here(site)));
        self.required.extend(required);
        let in_caller = |graph: &mut Self, sources: &Sources| {
            let varying = sources.varying.map(|span| graph.varying_node(span));
            graph
                .node(sources.inputs.iter().map(|&input| inputs[input]).chain(varying).chain([inputs[CALL]]).into_vec())
        };
        for (at, sources) in &summary.left {
            let node = in_caller(self, sources);
            self.write(inst.args[*at], node, state);
        }
        in_caller(self, &summary.result)
    }
}

fn leave<T>(exits: &mut Vec<T>, exit: T) -> Option<State> {
    exits.push(exit);
    None
}

/// Whether control can leave `stmt` other than at its end.
fn can_escape(stmt: &Stmt) -> bool {
    let (mut own_labels, mut escapes) = (Vec::new(), false);
    walk(std::slice::from_ref(stmt), &mut |inner| match inner {
        Stmt::Loop { label, .. } | Stmt::Switch { label, .. } => own_labels.push(*label),
        Stmt::Break(label) | Stmt::Continue(label) => escapes |= !own_labels.contains(label),
        Stmt::Return(_) | Stmt::Unreachable => escapes = true,
        _ => {}
    });
    escapes
}
