//! Works out in the function what is made from specialization constants by way of a 64-bit integer.
//!
//! The operations on those are functions here, and the value of an `override` cannot call one.

use super::is_wide;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_base::{Map, Set, sort_by_key};
use slang_ir::{Builder, ConstId, ConstKind, Module, Value};

/// None that folds constants may follow it.
pub const PASS: Pass = Pass::new("wide constants", run);

/// The constants that only a function can work out.
pub fn find(module: &Module) -> Set<ConstId> {
    let mut found = Set::default();
    // A constant's parts come before it.
    for (id, constant) in module.constants.iter() {
        let Some((_, parts)) = constant.kind.made_by() else { continue };
        let is_wide_operation =
            matches!(constant.kind, ConstKind::SpecOp(..)) && module.types.scalar_of(constant.ty).is_some_and(is_wide);
        if is_wide_operation || parts.iter().any(|part| found.contains(part)) {
            found.insert(id);
        }
    }
    found
}

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let wide = find(module);
    if wide.is_empty() {
        return;
    }
    for id in module.reachable() {
        let mut pending = Vec::new();
        module.functions[id].for_each_use(&mut |value| {
            if let Value::Const(constant) = value {
                pending.push(constant);
            }
        });
        let mut needed = Set::default();
        while let Some(constant) = pending.pop() {
            if wide.contains(&constant) && needed.insert(constant) {
                pending.extend_from_slice(module.constants[constant].kind.made_by().map_or(&[], |it| it.1));
            }
        }
        let mut needed = needed.iter().copied().into_vec();
        sort_by_key(&mut needed, |constant| constant.index());
        module.rebuild(id, |b, mut body| {
            let mut values = Map::default();
            for constant in needed {
                let value = work_out(b, constant, &values);
                values.insert(Value::Const(constant), value);
            }
            b.draft.function.map_uses(&mut body, &mut |value| values.get(&value).copied().unwrap_or(value));
            b.draft.block.append(&mut body);
        });
    }
}

fn work_out(b: &mut Builder, constant: ConstId, known: &Map<Value, Value>) -> Value {
    let ty = b.module.constants[constant].ty;
    let Some((op, parts)) = b.module.constants[constant].kind.made_by() else { return Value::Const(constant) };
    let parts = parts.to_vec();
    let args = parts.into_iter().mapped(|part| match known.get(&Value::Const(part)) {
        Some(&value) => value,
        // Else the builder would fold it into the same constant.
        None if b.module.constants.is_specialized(part) => {
            let variable = b.variable_holding(Value::Const(part));
            b.load(variable)
        }
        None => Value::Const(part),
    });
    b.emit(op, &args, ty)
}
