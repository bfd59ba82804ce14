//! Runs the initializers of `static` variables as an entry point or an export starts.

use slang_ir::{Builder, FuncId, GlobalId, Initializer, Module, Value};

/// The initializers that `roots` need, each after those of the globals that it reads.
pub fn initializers(module: &Module, roots: impl IntoIterator<Item = FuncId>) -> Vec<(GlobalId, FuncId)> {
    fn visit(module: &Module, roots: Vec<FuncId>, seen: &mut [bool], order: &mut Vec<(GlobalId, FuncId)>) {
        for global in module.globals_used_by(&module.reachable_from(roots)) {
            if let Initializer::Function(initializer) = module.globals[global].initializer
                && !std::mem::replace(&mut seen[global.index()], true)
            {
                visit(module, vec![initializer], seen, order);
                order.push((global, initializer));
            }
        }
    }
    let mut order = Vec::new();
    if module.globals.iter().any(|(_, global)| matches!(global.initializer, Initializer::Function(_))) {
        visit(module, roots.into_iter().collect(), &mut vec![false; module.globals.len()], &mut order);
    }
    order
}

pub fn initialize(b: &mut Builder, initializers: &[(GlobalId, FuncId)]) {
    for &(global, initializer) in initializers {
        let value = b.call(initializer, Vec::new());
        b.store(Value::Global(global), value);
    }
}
