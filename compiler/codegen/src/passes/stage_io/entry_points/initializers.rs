//! Runs the initializers of `static` variables as an entry point or an export starts.

use slang_base::lists::*;
use slang_ir::{Builder, FuncId, GlobalId, Initializer, Module, Value};

/// The initializers that `roots` need, each after those of the globals that it reads.
pub fn initializers(module: &Module, roots: &[FuncId]) -> Vec<(GlobalId, FuncId)> {
    if !module.globals.iter().any(|(_, global)| matches!(global.initializer, Initializer::Function(_))) {
        return Vec::new();
    }
    let read_by = |roots: &[FuncId]| {
        let globals = module.globals_used_by(&module.reachable_from(roots)).into_iter().rev();
        globals.mapped(|global| (global, false))
    };
    let mut is_seen = vec![false; module.globals.len()];
    let mut order = Vec::new();
    // A stack rather than recursion, since each `static` of a long chain may read the one before.
    let mut pending = read_by(roots);
    while let Some((global, has_inputs)) = pending.pop() {
        let Initializer::Function(initializer) = module.globals[global].initializer else { continue };
        if has_inputs {
            order.push((global, initializer));
        } else if !std::mem::replace(&mut is_seen[global.index()], true) {
            pending.push((global, true));
            pending.extend(read_by(&[initializer]));
        }
    }
    order
}

pub fn initialize(b: &mut Builder, initializers: &[(GlobalId, FuncId)]) {
    for &(global, initializer) in initializers {
        let value = b.call(initializer, &[]);
        b.store(Value::Global(global), value);
    }
}
