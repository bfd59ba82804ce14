//! Starts with zero each variable and `out` parameter that may be read before it is written.
//!
//! Other targets let such a read give anything, but DXC refuses a shader in which it can prove one.

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Pass};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Block, Direction, Edit, Function, Length, Module, Op, Stmt, Type, TypeKind, Value};

pub const PASS: Pass = Pass::new("first values", run).needs(&[POINTERS_HAVE_SPACES]);

/// DXC keeps a longer array in memory, where it proves nothing, and where clearing it would take time.
const LONGEST_CLEARED: u32 = 16;

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    for id in module.reachable() {
        let unsettled = unsettled(module, &module.functions[id]);
        if unsettled.is_empty() {
            continue;
        }
        module.rebuild(id, |b, body| {
            for &param in unsettled.iter().filter(|place| matches!(place, Value::Param(_))) {
                let zero = b.zero(b.pointee_of(param));
                b.store(param, zero);
            }
            b.rewrite(body, &mut |b, id| {
                let variable = Value::Inst(id);
                if b.inst(id).op != Op::Variable || !unsettled.contains(&variable) {
                    return Edit::Keep;
                }
                b.push(Stmt::Eval(id));
                let zero = b.zero(b.pointee_of(variable));
                b.store(variable, zero);
                Edit::Remove
            });
        });
    }
}

/// The places whose first use is not one that writes them whole, in the block that they belong to.
fn unsettled(module: &Module, function: &Function) -> Vec<Value> {
    let mut search = Search { module, function, waiting: Map::default(), found: Vec::new() };
    let outputs = (0..).zip(&function.params).filter(|(_, param)| param.direction == Direction::Out);
    let outputs: Vec<Value> = outputs.map(|(index, _)| Value::Param(index)).filtered(|_| !function.body.is_empty());
    search.waiting.extend(outputs.iter().map(|&param| (param, 0)));
    search.block(&function.body, 0);
    search.found.push_all(outputs.into_iter().filter(|param| search.waiting.contains_key(param)));
    search.found.retain(|&place| can_be_cleared(module, module.types.pointee(module.type_of(function, place))));
    search.found
}

fn can_be_cleared(module: &Module, ty: Type) -> bool {
    let is_obstacle = |part| match module.types.kind(part) {
        TypeKind::Array(_, Length::Fixed(count)) => count > LONGEST_CLEARED,
        TypeKind::Scalar(_) | TypeKind::Vector(..) | TypeKind::Matrix { .. } | TypeKind::Struct(_) => false,
        _ => true,
    };
    !module.types.contains(ty, &is_obstacle)
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// The places that have not been used yet, with the depth of their blocks.
    waiting: Map<Value, u32>,
    found: Vec<Value>,
}

impl Search<'_> {
    fn block(&mut self, block: &Block, depth: u32) {
        for stmt in block {
            let Stmt::Eval(id) = *stmt else {
                stmt.for_each_block(&mut |inner| self.block(inner, depth + 1));
                continue;
            };
            let inst = &self.function.insts[id];
            if inst.op == Op::Variable {
                self.waiting.insert(Value::Inst(id), depth);
            }
            for (position, arg) in inst.args.iter().enumerate() {
                let Some(own_depth) = self.waiting.remove(arg) else { continue };
                let writes_whole = match inst.op {
                    Op::Store => position == 0,
                    Op::Call(callee) => self.module.functions[callee].params[position].direction == Direction::Out,
                    _ => false,
                };
                if !writes_whole || own_depth != depth {
                    self.found.push(*arg);
                }
            }
        }
    }
}
