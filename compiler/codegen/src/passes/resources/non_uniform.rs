//! Carries `NonUniformResourceIndex` from where the shader says it to each index that picks a resource.
//!
//! A driver honours the mark only on the access itself, while a shader may convert the index, keep it in a variable or
//! hand it to a function first. Marking too much costs a little speed, so this follows every flow of data, whatever
//! the order of statements and whichever call it came from.

use super::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::analysis::written_args;
use slang_ir::{
    Definition, Edit, FuncId, Function, GlobalId, Inst, InstId, Module, Op, Scalar, Stmt, TypeKind, Value, walk,
};

pub const PASS: Pass = Pass::new("non-uniform", run).needs(&[RESOURCES_ARE_PATHS]).leaves(&[ACCESSES_ARE_MARKED]);

const ACCESSES_ARE_MARKED: Fact = Fact {
    claim: "whatever picks a resource, and comes from a non-uniform value, is itself marked non-uniform",
    test: Test::Module(|cx| {
        varying_choices(&cx.module).iter().all(|&(function, id)| {
            let function = &cx.module.functions[function];
            let chooser = function.insts[id].args.last().and_then(|&chooser| function.inst(chooser));
            chooser.is_some_and(|inst| inst.op == Op::NonUniform)
        })
    }),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if module.functions_with(&|inst| inst.op == Op::NonUniform).is_empty() {
        return;
    }
    let choices = varying_choices(module);
    for function in module.reachable() {
        module.rewrite(function, |b, id| {
            let inst = b.inst(id);
            if inst.op == Op::NonUniform {
                return Edit::Replace(inst.args[0]);
            }
            if choices.contains(&(function, id)) {
                let position = inst.args.len() - 1;
                let mut chooser = inst.args[position];
                // Any other index is converted as it is written, which would bury the mark.
                if inst.op != Op::ResolveHandle {
                    chooser = b.convert(chooser, Scalar::U32);
                }
                b.inst_mut(id).args[position] = b.emit(Op::NonUniform, &[chooser], b.type_of(chooser));
            }
            Edit::Keep
        });
    }
}

/// The instructions that pick a resource by a last argument that may differ between invocations.
fn varying_choices(module: &Module) -> Set<(FuncId, InstId)> {
    let functions = module.reachable();
    let mut flows = Flows::default();
    for &id in &functions {
        flows.add_function(module, id);
    }
    let varying = flows.spread();
    let mut choices = Set::default();
    for id in functions {
        module.functions[id].for_each_inst(&mut |choice, inst| {
            let chooser = inst.args.last().filter(|_| picks_resource(module, inst));
            if chooser.and_then(|&chooser| Node::of(id, chooser)).is_some_and(|node| varying.contains(&node)) {
                choices.insert((id, choice));
            }
        });
    }
    choices
}

fn picks_resource(module: &Module, inst: &Inst) -> bool {
    let types = &module.types;
    match inst.op {
        Op::ElementPointer | Op::Element => types.is_resource(types.innermost(types.pointee(inst.ty))),
        // An acceleration structure's handle is its address, not an index.
        Op::ResolveHandle => types.kind(inst.ty) != TypeKind::AccelerationStructure,
        _ => false,
    }
}

/// Something that holds data. A variable, or a pointer parameter, stands for all that is stored in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Local(FuncId, Value),
    Global(GlobalId),
    Result(FuncId),
}

impl Node {
    fn of(function: FuncId, value: Value) -> Option<Node> {
        match value {
            Value::Const(_) => None,
            Value::Global(global) => Some(Node::Global(global)),
            Value::Inst(_) | Value::Param(_) => Some(Node::Local(function, value)),
        }
    }
}

#[derive(Default)]
struct Flows {
    onward: Map<Node, Vec<Node>>,
    marked: Vec<Node>,
}

impl Flows {
    fn add(&mut self, from: Option<Node>, to: Option<Node>) {
        if let (Some(from), Some(to)) = (from, to) {
            self.onward.entry(from).or_default().push(to);
        }
    }

    fn add_function(&mut self, module: &Module, id: FuncId) {
        walk(&module.functions[id].body, &mut |stmt| match *stmt {
            Stmt::Eval(inst) => self.add_inst(module, id, inst),
            Stmt::Return(Some(value)) => self.add(Node::of(id, value), Some(Node::Result(id))),
            _ => {}
        });
    }

    fn add_inst(&mut self, module: &Module, owner: FuncId, id: InstId) {
        let function = &module.functions[owner];
        let inst = &function.insts[id];
        let node = |value| Node::of(owner, value);
        let result = node(Value::Inst(id));
        match inst.op {
            Op::Call(callee) if matches!(module.functions[callee].definition, Definition::Body) => {
                for (position, &arg) in (0..).zip(&inst.args) {
                    let param = Node::of(callee, Value::Param(position));
                    self.add(node(arg), param);
                    if module.types.is_place(module.type_of(function, arg)) {
                        self.add(param, node(function.root(arg)));
                    }
                }
                return self.add(Some(Node::Result(callee)), result);
            }
            Op::NonUniform => self.mark(module, owner, function, Value::Inst(id)),
            _ => {}
        }
        inst.args.iter().for_each(|&arg| self.add(node(arg), result));
        written_args(module, function, inst, &mut |pointer| self.add(result, node(function.root(pointer))));
    }

    /// Marking a resource marks whatever picked it.
    fn mark(&mut self, module: &Module, owner: FuncId, function: &Function, mut value: Value) {
        self.marked.push_all(Node::of(owner, value));
        let types = &module.types;
        while let Some(step) = function.inst(value).filter(|step| types.holds_resource(types.pointee(step.ty))) {
            let (Some(&base), Some(&last)) = (step.args.first(), step.args.last()) else { break };
            if picks_resource(module, step) {
                self.marked.push_all(Node::of(owner, last));
            }
            value = base;
        }
    }

    fn spread(mut self) -> Set<Node> {
        let mut reached = Set::default();
        while let Some(node) = self.marked.pop() {
            if reached.insert(node) {
                self.marked.extend(self.onward.get(&node).into_iter().flatten());
            }
        }
        reached
    }
}
