//! Avoids copying ray queries and hit objects, which no target can.

pub mod holders;

use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{FuncId, Function, Inst, InstId, Module, Op, Stmt, Type, TypeKind, Value, walk_mut};

pub const PASS: Pass = Pass::new("ray objects", run).needs(&[SIMPLIFIED]).leaves(&[NO_COPIED_QUERIES]);

/// For a target that has no query in an array, in a struct or in a global.
pub const CHECK_LOCAL: Pass =
    Pass::new("check ray queries", check_local).needs(&[NO_COPIED_QUERIES]).leaves(&[LOCAL_RAY_QUERIES]);

const NO_COPIED_QUERIES: Fact = Fact {
    claim: "no ray query is copied",
    test: Test::NoInstruction(|cx, function, inst| copies_query(&cx.module, function, inst)),
};

pub const LOCAL_RAY_QUERIES: Fact = Fact {
    claim: "each ray query is a variable of its own",
    test: Test::NoInstruction(|cx, function, inst| uses_held_query(&cx.module, function, inst)),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !module.types.any(TypeKind::is_ray_object) {
        return;
    }
    for id in functions_naming(module, is_object) {
        merge_objects(module, id);
    }
    let queries = types_that(module, holds_query);
    let copies_query = |module: &Module, function: &Function, inst: &Inst| {
        inst.args.iter().any(|&arg| queries[module.type_of(function, arg).index()])
    };
    refuse(cx, &copies_query, "a ray query can be neither copied nor chosen at run time; pass it as `inout`");
}

/// By the index of each type. A test may go through a large struct, which many instructions name.
fn types_that(module: &Module, test: fn(&Module, Type) -> bool) -> Vec<bool> {
    let mut passing = Vec::with_capacity(module.types.count());
    for index in 0..module.types.count() {
        passing.push(test(module, Type::new(index)));
    }
    passing
}

/// Those with an instruction whose value or first argument is, or points to, a type that passes `test`.
fn functions_naming(module: &Module, test: fn(&Module, Type) -> bool) -> Vec<FuncId> {
    let passing = types_that(module, test);
    let passes = |ty| passing[module.types.pointee(ty).index()];
    let mut functions = module.reachable();
    functions.retain(|&id| {
        let function = &module.functions[id];
        function.may_hold(&|inst| {
            passes(inst.ty) || inst.args.first().is_some_and(|&arg| passes(module.type_of(function, arg)))
        })
    });
    functions
}

fn check_local(cx: &mut Context) {
    if cx.module.types.any(TypeKind::is_ray_object) {
        refuse(cx, &uses_held_query, "on this target a ray query must be a local variable, or a fixed part of one");
    }
}

fn refuse(cx: &mut Context, is_wrong: &dyn Fn(&Module, &Function, &Inst) -> bool, message: &str) {
    for id in cx.module.reachable() {
        let function = &cx.module.functions[id];
        if let Some(inst) = function.find(&|inst| is_wrong(&cx.module, function, inst)).first() {
            cx.diagnostics.error(codes::UNSUPPORTED, inst.span.or(function.span), message);
        }
    }
}

fn holds_query(module: &Module, ty: Type) -> bool {
    module.types.contains(ty, &|part| matches!(module.types.kind(part), TypeKind::RayQuery { .. }))
}

fn copies_query(module: &Module, function: &Function, inst: &Inst) -> bool {
    inst.args.iter().any(|&arg| holds_query(module, module.type_of(function, arg)))
}

fn uses_held_query(module: &Module, function: &Function, inst: &Inst) -> bool {
    inst.args.iter().any(|&arg| {
        let ty = module.types.pointee(module.type_of(function, arg));
        holds_query(module, ty) && (holders::is_holder(module, ty) || matches!(arg, Value::Global(_)))
    })
}

fn is_object(module: &Module, ty: Type) -> bool {
    module.types.kind(ty).is_ray_object()
}

/// Which variables become one.
#[derive(Default)]
struct Merges {
    merged: Map<Value, Value>,
    /// The stores that have no more to do.
    copies: Vec<InstId>,
    /// The positions of the first and the latest call that was given each object.
    uses: Map<Value, (usize, usize)>,
}

impl Merges {
    fn find(module: &Module, function: &Function) -> Merges {
        let mut merges = Merges::default();
        let mut position = 0;
        function.for_each_inst(&mut |id, inst| {
            position += 1;
            match inst.op {
                Op::Store if is_object(module, module.type_of(function, inst.args[1])) => {
                    merges.note_store(module, function, id, position)
                }
                Op::Call(_) => inst.args.iter().for_each(|&arg| merges.note_use(arg, position)),
                _ => {}
            }
        });
        merges
    }

    fn note_use(&mut self, object: Value, position: usize) {
        self.uses.entry(resolve(&self.merged, object)).or_insert((position, position)).1 = position;
    }

    fn note_store(&mut self, module: &Module, function: &Function, id: InstId, position: usize) {
        let store = &function.insts[id];
        let Some(load) = function.inst(store.args[1]).filter(|load| load.op == Op::Load) else {
            return self.copies.push_all(matches!(store.args[1], Value::Const(_)).then_some(id));
        };
        let is_variable = |value| function.inst(value).is_some_and(|inst| inst.op == Op::Variable);
        let is_whole = |value| is_variable(value) || function.inst(value).is_none();
        let [target, source] = [store.args[0], load.args[0]].map_each(|place| resolve(&self.merged, place));
        // One variable cannot be two queries that are under way at once.
        let overlap = self.uses.get(&target).zip(self.uses.get(&source)).is_some_and(|(old, new)| old.1 > new.0);
        if target == source {
            return self.copies.push(id);
        } else if overlap && holds_query(module, load.ty) {
            return;
        } else if is_variable(target) && is_whole(source) {
            self.merged.insert(target, source);
        } else if is_variable(source) && is_whole(target) {
            self.merged.insert(source, target);
        } else {
            return;
        }
        self.note_use(target, position);
        self.copies.push(id);
    }
}

/// Makes one variable of those that an object is copied between, since none can be copied.
fn merge_objects(module: &mut Module, id: FuncId) {
    let function = &module.functions[id];
    let Merges { merged, copies, .. } = Merges::find(module, function);
    let mut variables = Vec::new();
    function.for_each_inst(&mut |id, inst| {
        if inst.op == Op::Variable && is_object(module, module.types.pointee(inst.ty)) {
            variables.push(id);
        }
    });
    module.rebuild(id, |b, mut body| {
        let mut keep = |block: &mut Vec<Stmt>| {
            block.retain(|stmt| !matches!(stmt, Stmt::Eval(id) if copies.contains(id) || variables.contains(id)));
        };
        keep(&mut body);
        walk_mut(&mut body, &mut |stmt| stmt.for_each_block_mut(&mut keep));
        b.draft.function.map_uses(&mut body, &mut |value| resolve(&merged, value));
        b.draft.block.push_all(variables.iter().map(|&variable| Stmt::Eval(variable)).chain(body));
    });
    crate::passes::simplify::dead_code::in_function(module, id, &mut slang_ir::analysis::Effects::default());
}

fn resolve(merged: &Map<Value, Value>, mut value: Value) -> Value {
    while let Some(&next) = merged.get(&value) {
        value = next;
    }
    value
}
