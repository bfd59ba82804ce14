//! Hands built-in inputs down to the functions that read them, as arguments.
//!
//! Only an entry point can take one. A global would do, but WGSL never trusts that to be the same in all invocations.

use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Direction, Edit, Form, FuncId, Module, Op, Param, Value};

pub const PASS: Pass = Pass::new("builtin parameters", run).leaves(&[BUILTINS_ARE_PASSED]);

const BUILTINS_ARE_PASSED: Fact = Fact {
    claim: "only entry points read built-in inputs",
    test: Test::Module(|cx| {
        let module = &cx.module;
        let reads = |id: FuncId| !module.functions[id].find(&|inst| builtin_read(module, inst.op).is_some()).is_empty();
        module.reachable().into_iter().all(|id| is_entry(module, id) || !reads(id))
    }),
};

fn is_entry(module: &Module, id: FuncId) -> bool {
    module.entry_points.iter().any(|entry| entry.function == id)
}

/// The intrinsic, and the name of its built-in.
fn builtin_read(module: &Module, op: Op) -> Option<(FuncId, &'static str)> {
    let Op::Call(callee) = op else { return None };
    match module.functions[callee].intrinsic()?.form {
        Form::Builtin(name) => Some((callee, name.as_str())),
        _ => None,
    }
}

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if module.functions_with(&|inst| builtin_read(module, inst.op).is_some()).is_empty() {
        return;
    }
    let mut taken: Map<FuncId, Vec<(FuncId, &'static str)>> = Map::default();
    for id in module.reachable() {
        let mut needed = Vec::new();
        module.functions[id].for_each_inst(&mut |_, inst| {
            let Op::Call(callee) = inst.op else { return };
            for builtin in builtin_read(module, inst.op).iter().chain(taken.get(&callee).into_iter().flatten()) {
                if !needed.contains(builtin) {
                    needed.push(*builtin);
                }
            }
        });
        if needed.is_empty() {
            continue;
        }
        let (is_entry, first) = (is_entry(module, id), module.functions[id].params.len());
        if !is_entry {
            let param =
                |&(reader, name): &(FuncId, _)| Param::new(name, module.functions[reader].result, Direction::In);
            let params: Vec<Param> = needed.iter().mapped(param);
            module.functions[id].params.extend(params);
        }
        let param_for =
            |builtin| needed.iter().position(|it| *it == builtin).map(|at| Value::Param((first + at) as u32));
        module.rewrite(id, |b, inst| {
            let Op::Call(callee) = b.inst(inst).op else { return Edit::Keep };
            if let Some(builtin) = builtin_read(b.module, b.inst(inst).op) {
                return param_for(builtin).filter(|_| !is_entry).map_or(Edit::Keep, Edit::Replace);
            }
            for &builtin in taken.get(&callee).into_iter().flatten() {
                let value = param_for(builtin).filter(|_| !is_entry).unwrap_or_else(|| b.call(builtin.0, &[]));
                b.inst_mut(inst).args.as_list().push(value);
            }
            Edit::Keep
        });
        taken.insert(id, needed);
    }
}
