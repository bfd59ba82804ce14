//! Runs a function at compile time, within a budget of steps.

use crate::{ConstId, Definition, FuncId, Function, Inst, Label, Module, Op, Stmt, Type, Value};
use slang_base::lists::*;

const MAX_STEPS: u32 = 200_000;
const MAX_CALL_DEPTH: u32 = 128;

/// The result of a call on constants; `None` if it touches anything outside itself, or takes too long.
pub fn evaluate_call(module: &mut Module, function: FuncId, args: &[ConstId]) -> Option<ConstId> {
    let mut machine = Machine { module, memory: Vec::new(), steps: 0, depth: 0 };
    match machine.call(function, args.iter().mapped(|&arg| Datum::Constant(arg)))? {
        Datum::Constant(result) => Some(result),
        _ => None,
    }
}

#[derive(Clone)]
enum Datum {
    Nothing,
    Constant(ConstId),
    /// A variable, and the indices of a part of it.
    Place(usize, Vec<u32>),
}

/// A variable's contents, taken apart as far as it has been written in parts.
enum Cell {
    Whole(ConstId),
    Parts(Type, Vec<Cell>),
}

enum Flow {
    Next,
    Break(Label),
    Continue(Label),
    Return(Datum),
}

struct Frame<'a> {
    function: &'a Function,
    args: Vec<Datum>,
    values: Vec<Datum>,
}

impl Frame<'_> {
    fn get(&self, value: Value) -> Option<Datum> {
        match value {
            Value::Inst(inst) => Some(self.values[inst.index()].clone()),
            Value::Param(index) => self.args.get(index as usize).cloned(),
            Value::Const(constant) => Some(Datum::Constant(constant)),
            Value::Global(_) => None,
        }
    }

    fn constant(&self, value: Value) -> Option<ConstId> {
        match self.get(value)? {
            Datum::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    fn place(&self, value: Value) -> Option<(usize, Vec<u32>)> {
        match self.get(value)? {
            Datum::Place(variable, path) => Some((variable, path)),
            _ => None,
        }
    }
}

struct Machine<'a> {
    module: &'a mut Module,
    memory: Vec<Cell>,
    steps: u32,
    depth: u32,
}

impl Machine<'_> {
    fn spend(&mut self, steps: u32) -> Option<()> {
        self.steps = self.steps.saturating_add(steps);
        (self.steps < MAX_STEPS).then_some(())
    }

    fn call(&mut self, id: FuncId, args: Vec<Datum>) -> Option<Datum> {
        let function = self.module.functions[id].clone();
        self.spend(function.insts.len() as u32 / 8)?;
        if function.body.is_empty() && function.result != Type::VOID || self.depth == MAX_CALL_DEPTH {
            return None;
        }
        let mut frame = Frame { function: &function, args, values: vec![Datum::Nothing; function.insts.len()] };
        self.depth += 1;
        let flow = self.block(&mut frame, &function.body)?;
        self.depth -= 1;
        Some(if let Flow::Return(result) = flow { result } else { Datum::Nothing })
    }

    fn block(&mut self, frame: &mut Frame, block: &[Stmt]) -> Option<Flow> {
        self.spend(1)?;
        for stmt in block {
            self.spend(1)?;
            match self.statement(frame, stmt)? {
                Flow::Next => {}
                flow => return Some(flow),
            }
        }
        Some(Flow::Next)
    }

    fn statement(&mut self, frame: &mut Frame, stmt: &Stmt) -> Option<Flow> {
        let (label, flow) = match stmt {
            Stmt::Eval(id) => {
                frame.values[id.index()] = self.evaluate(frame, &frame.function.insts[*id])?;
                return Some(Flow::Next);
            }
            Stmt::If { condition, then, otherwise, .. } => {
                let holds = self.module.constants.as_int(frame.constant(*condition)?)? != 0;
                return self.block(frame, if holds { then } else { otherwise });
            }
            Stmt::Loop { label, body, continuing, .. } => loop {
                match self.block(frame, body)? {
                    Flow::Next => {}
                    Flow::Continue(target) if target == *label => {}
                    flow => break (label, flow),
                }
                match self.block(frame, continuing)? {
                    Flow::Next => {}
                    flow => break (label, flow),
                }
            },
            Stmt::Switch { label, selector, cases } => {
                let selector = self.module.constants.as_int(frame.constant(*selector)?)?;
                let mut flow = Flow::Next;
                for case in &cases[crate::entered_case(cases, selector)..] {
                    if let Flow::Next = flow {
                        flow = self.block(frame, &case.body)?;
                    }
                }
                (label, flow)
            }
            Stmt::Labelled { label, body } => (label, self.block(frame, body)?),
            Stmt::Break(label) => return Some(Flow::Break(*label)),
            Stmt::Continue(label) => return Some(Flow::Continue(*label)),
            Stmt::Return(None) => return Some(Flow::Return(Datum::Nothing)),
            Stmt::Return(Some(value)) => return Some(Flow::Return(frame.get(*value)?)),
            Stmt::Unreachable => return None,
        };
        Some(if matches!(flow, Flow::Break(target) if target == *label) { Flow::Next } else { flow })
    }

    fn evaluate(&mut self, frame: &Frame, inst: &Inst) -> Option<Datum> {
        let args = &inst.args;
        Some(match inst.op {
            Op::Variable => {
                self.memory.push(Cell::Whole(self.module.zero(self.module.types.pointee(inst.ty))));
                Datum::Place(self.memory.len() - 1, Vec::new())
            }
            Op::FieldPointer(_) | Op::ElementPointer => {
                let (variable, mut path) = frame.place(args[0])?;
                path.push(match inst.op {
                    Op::FieldPointer(index) => index,
                    _ => u32::try_from(self.module.constants.as_int(frame.constant(args[1])?)?).ok()?,
                });
                Datum::Place(variable, path)
            }
            Op::Load | Op::Store => {
                let (variable, path) = frame.place(args[0])?;
                let mut work = 0;
                let cell = reach(self.module, &mut self.memory[variable], &path, &mut work)?;
                let result = if inst.op == Op::Load {
                    Datum::Constant(read(self.module, cell, &mut work))
                } else {
                    *cell = Cell::Whole(frame.constant(args[1])?);
                    Datum::Nothing
                };
                self.spend(work / 4)?;
                result
            }
            Op::Call(callee) if matches!(self.module.functions[callee].definition, Definition::Body) => {
                self.call(callee, args.iter().try_mapped(|&arg| frame.get(arg))?)?
            }
            op => {
                let args = args.iter().try_mapped(|&arg| frame.constant(arg));
                Datum::Constant(self.module.fold(op, &args?, inst.ty)?)
            }
        })
    }
}

fn reach<'a>(module: &mut Module, mut cell: &'a mut Cell, path: &[u32], work: &mut u32) -> Option<&'a mut Cell> {
    for &index in path {
        if let Cell::Whole(whole) = *cell {
            let ty = module.constants[whole].ty;
            let count = module.types.part_count(ty).filter(|&count| count < MAX_STEPS)?;
            *work += count;
            let parts: Option<_> = (0..count).try_mapped(|index| module.constant_part(whole, index).map(Cell::Whole));
            *cell = Cell::Parts(ty, parts?);
        }
        let Cell::Parts(_, parts) = cell else { return None };
        cell = parts.get_mut(index as usize)?;
    }
    Some(cell)
}

fn read(module: &mut Module, cell: &Cell, work: &mut u32) -> ConstId {
    *work += 1;
    match cell {
        Cell::Whole(whole) => *whole,
        Cell::Parts(ty, parts) => {
            let parts = parts.iter().mapped(|part| read(module, part, work));
            module.composite(*ty, parts)
        }
    }
}
