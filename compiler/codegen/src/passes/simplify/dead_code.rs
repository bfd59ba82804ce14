//! Removes instructions whose values and writes nothing needs, branches left empty, and functions never called.

use crate::passes::Context;

use slang_ir::analysis::{Effects, Memory, written_args};
use slang_ir::{Block, FuncId, Function, InstId, Module, Op, Stmt, Value};

pub fn run(cx: &mut Context) {
    let mut effects = Effects::default();
    for id in cx.module.reachable() {
        in_function(&mut cx.module, id, &mut effects);
    }
    prune(&mut cx.module);
}

/// Empties the functions that nothing reaches, so that no later pass spends time on them. Gives the others.
pub fn prune(module: &mut Module) -> Vec<FuncId> {
    let reachable = module.reachable();
    let mut is_reached = vec![false; module.functions.len()];
    for id in &reachable {
        is_reached[id.index()] = true;
    }
    prune_all_but(module, &is_reached);
    reachable
}

/// As [`prune`], for a pass that knows by index which functions are reached.
pub fn prune_all_but(module: &mut Module, is_reached: &[bool]) {
    for (id, function) in module.functions.iter_mut() {
        if is_reached.get(id.index()) != Some(&true) {
            function.body = Block::new();
            function.insts = Default::default();
        }
    }
}

pub fn in_function(module: &mut Module, id: FuncId, effects: &mut Effects) {
    let function = &module.functions[id];
    let mut insts = vec![Node::default(); function.insts.len()];
    let mut marker = Marker {
        module,
        function,
        effects,
        insts: &mut insts,
        constructs: vec![Construct { parent: 0, operand: None, is_live: true }],
        writes: Vec::new(),
        pending: None,
    };
    marker.scan(&function.body, 0);
    marker.propagate();
    let constructs = marker.constructs;
    sweep(&mut module.functions[id].body, &insts, &constructs, &mut 0);
}

#[derive(Clone, Copy, Default)]
struct Node {
    is_live: bool,
    /// The innermost construct around it.
    construct: u32,
    /// For a variable: the latest entry of its list in [`Marker::writes`].
    last_write: Option<u32>,
    /// While it is [pending](Marker::pending): the one after it.
    next_pending: Option<InstId>,
}

/// The function, or a statement that has blocks; numbered in source order.
struct Construct {
    parent: u32,
    operand: Option<Value>,
    is_live: bool,
}

struct Marker<'a> {
    module: &'a Module,
    function: &'a Function,
    effects: &'a mut Effects,
    insts: &'a mut [Node],
    constructs: Vec<Construct>,
    /// An instruction that writes a variable, and the entry for the one before.
    writes: Vec<(InstId, Option<u32>)>,
    /// The first of the live instructions whose own needs are not yet marked.
    pending: Option<InstId>,
}

impl Marker<'_> {
    fn scan(&mut self, mut block: &[Stmt], construct: u32) {
        while let [stmt, rest @ ..] = block {
            block = rest;
            match *stmt {
                Stmt::Eval(id) => self.scan_inst(id, construct),
                _ if stmt.is_exit() => {
                    if let Some(returned) = stmt.operand() {
                        self.mark(returned);
                    }
                    self.mark_construct(construct);
                }
                _ => {
                    let inner = self.constructs.len() as u32;
                    self.constructs.push(Construct { parent: construct, operand: stmt.operand(), is_live: false });
                    stmt.for_each_block(&mut |block| self.scan(block, inner));
                    // A loop that never ends keeps what follows from running. Other targets refuse an idle one.
                    if matches!(stmt, Stmt::Loop { .. }) && self.module.target == slang_ir::Target::SpirV {
                        self.mark_construct(inner);
                    }
                }
            }
        }
    }

    fn scan_inst(&mut self, id: InstId, construct: u32) {
        let (module, function) = (self.module, self.function);
        let inst = &function.insts[id];
        self.insts[id.index()].construct = construct;
        if let Op::Load = inst.op {
            return;
        }
        let effect = self.effects.of_inst(module, function, inst);
        if effect.acts || effect.writes.overlaps(Memory::OUTSIDE) {
            return self.mark(Value::Inst(id));
        }
        if effect.writes.is_empty() {
            return;
        }
        written_args(module, function, inst, &mut |pointer| match function.root(pointer) {
            Value::Inst(variable) if function.insts[variable].op == Op::Variable => {
                let earlier = self.insts[variable.index()].last_write.replace(self.writes.len() as u32);
                self.writes.push((id, earlier));
            }
            _ => self.mark(Value::Inst(id)),
        });
    }

    fn mark(&mut self, value: Value) {
        let Value::Inst(id) = value else { return };
        let node = &mut self.insts[id.index()];
        if !node.is_live {
            (node.is_live, node.next_pending) = (true, self.pending);
            self.pending = Some(id);
        }
    }

    fn mark_construct(&mut self, mut index: u32) {
        while let construct @ Construct { is_live: false, .. } = &mut self.constructs.as_mut_slice()[index as usize] {
            construct.is_live = true;
            index = construct.parent;
            if let Some(operand) = construct.operand {
                self.mark(operand);
            }
        }
    }

    fn propagate(&mut self) {
        while let Some(id) = self.pending {
            let Node { construct, last_write: mut next_write, next_pending, .. } = self.insts[id.index()];
            self.pending = next_pending;
            let mut args = self.function.insts[id].args.as_slice();
            while let [arg, rest @ ..] = args {
                self.mark(*arg);
                args = rest;
            }
            self.mark_construct(construct);
            while let Some(entry) = next_write {
                let (write, earlier) = self.writes[entry as usize];
                self.mark(Value::Inst(write));
                next_write = earlier;
            }
        }
    }
}

fn sweep(block: &mut Block, insts: &[Node], constructs: &[Construct], last_construct: &mut usize) {
    block.retain_mut(|stmt| match *stmt {
        Stmt::Eval(id) => insts[id.index()].is_live,
        _ if stmt.is_exit() => true,
        _ => {
            *last_construct += 1;
            let is_live = constructs[*last_construct].is_live;
            stmt.for_each_block_mut(&mut |inner| sweep(inner, insts, constructs, last_construct));
            is_live
        }
    });
}
