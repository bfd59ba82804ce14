//! Finds the fields of an entry point's result that nothing writes.
//!
//! Each stays an output, but is not stored, so that an optimiser may drop it.

use slang_base::lists::*;
use slang_ir::{Function, Inst, Op, Origin, Stmt, Value, Varying, walk};

pub fn mark(function: &Function, varyings: &mut [Varying]) {
    if !varyings.iter().any(|varying| varying.origin == Origin::Result) {
        return;
    }
    let Some(variables) = returned_variables(function) else { return };
    let mut written: Vec<Vec<u32>> = Vec::new();
    function.for_each_inst(&mut |_, inst| {
        if matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer | Op::Field(_) | Op::Element) {
            return;
        }
        for &arg in &inst.args {
            if let Some(Inst { op: Op::Variable, .. }) = function.inst(function.root(arg))
                && variables.contains(&function.root(arg))
            {
                written.push(leading_fields(function, arg));
            }
        }
    });
    for varying in varyings {
        if varying.origin == Origin::Result && varying.location_count > 0 {
            varying.is_written = written.iter().any(|path| varying.path.starts_with(path));
        }
    }
}

/// The variables that the function returns; `None` if it ever returns anything else, or never returns.
fn returned_variables(function: &Function) -> Option<Vec<Value>> {
    let mut returned = Vec::new();
    walk(&function.body, &mut |stmt| {
        if let Stmt::Return(Some(value)) = *stmt {
            let pointer = function.inst(value).filter(|inst| inst.op == Op::Load).map(|load| load.args[0]);
            returned.push(pointer.filter(|&pointer| function.inst(pointer).is_some_and(|it| it.op == Op::Variable)));
        }
    });
    if returned.is_empty() { None } else { returned.into_iter().collect() }
}

/// The fields that lead from a variable towards `pointer`, as far as the first array.
fn leading_fields(function: &Function, mut pointer: Value) -> Vec<u32> {
    let mut path = Vec::new();
    while let Some(step) = function.inst(pointer).filter(|step| step.op != Op::Variable) {
        match step.op {
            Op::FieldPointer(index) => path.insert(0, index),
            _ => path.clear(),
        }
        pointer = step.args[0];
    }
    path
}
