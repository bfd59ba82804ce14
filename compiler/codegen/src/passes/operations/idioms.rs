//! Brings back what the source had and the IR spells at length, so that the text reads as a person's would.
//!
//! Needs: to run last. Leaves what only the printer understands: a `Construct` whose parts may be vectors, arithmetic
//! between a vector and a scalar, and an `And` or `Or` whose right side must not be evaluated unless it is needed.

use super::vector_parts;
use crate::passes::control::exits::EXITS_ARE_INNERMOST;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Pass};
use crate::print::schedule::{MAX_DEPTH, is_path};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::analysis::{Effects, written_args};
use slang_ir::{
    Args, BinaryOp, Block, Builder, Edit, InstId, Op, Scalar, Shorthand, Stmt, Type, TypeKind, Value, walk,
};

/// A target may run it with other shorthands than all.
pub const PASS: Pass = Pass::new("idioms", |cx| run(cx, |_| true))
    .needs(&[EXITS_ARE_INNERMOST])
    .introduces(&[Shorthand::JoinedVectors, Shorthand::ScalarOperands]);

/// `has_shorthands` tells whether vectors of an element can be joined from vectors, and be mixed with scalars.
pub fn run(cx: &mut Context, has_shorthands: fn(Scalar) -> bool) {
    let module = &mut cx.module;
    let mut effects = Effects::default();
    for id in module.reachable() {
        dead_code::in_function(module, id, &mut effects);
        let mut uses = vec![0; module.functions[id].insts.len()];
        module.functions[id].for_each_use(&mut |value| {
            if let Value::Inst(id) = value {
                uses[id.index()] += 1;
            }
        });
        module.rebuild(id, |b, mut body| {
            // Precise arithmetic is never printed within a condition.
            if b.draft.function.annotations.precise.is_none() {
                join_conditions(b, &mut body, &uses);
            }
            let body = b.nested(|b| b.rewrite(body, &mut |b, id| shorten(b, id, has_shorthands)));
            KnownVariables::default().block(b, body);
        });
    }
}

/// Turns `v = a; if (a) { v = b; } … v` into `a && b`, and its mirror image into `a || b`.
fn join_conditions(b: &mut Builder, block: &mut Block, uses: &[u32]) {
    let mut joined = Block::with_capacity(block.len());
    for mut stmt in std::mem::take(block) {
        stmt.for_each_block_mut(&mut |inner| join_conditions(b, inner, uses));
        joined.push(stmt);
        let [
            ..,
            Stmt::Eval(variable),
            Stmt::Eval(first),
            Stmt::If { condition, ref then, ref otherwise, .. },
            Stmt::Eval(load),
        ] = joined[..]
        else {
            continue;
        };
        let (op, taken) = if otherwise.is_empty() { (BinaryOp::And, then) } else { (BinaryOp::Or, otherwise) };
        let Some((&Stmt::Eval(second), steps)) = taken.split_last() else { continue };
        let place = Value::Inst(variable);
        let is = |id: InstId, op: Op| b.inst(id).op == op && b.inst(id).args[0] == place;
        let is_match = b.inst(variable).op == Op::Variable
            && b.inst(variable).name.is_none()
            && uses[variable.index()] == 3
            && (then.is_empty() || otherwise.is_empty())
            && is(first, Op::Store)
            && is(second, Op::Store)
            && is(load, Op::Load)
            && *b.inst(first).args == [place, condition]
            && steps.len() < MAX_DEPTH as usize
            && steps.iter().all(|step| matches!(*step, Stmt::Eval(id) if stays_inline(b, id, uses)));
        if is_match {
            let (steps, right) = (steps.to_vec(), b.inst(second).args[1]);
            joined.truncate(joined.len() - 4);
            joined.push_all(steps.into_iter().chain([Stmt::Eval(load)]));
            (b.inst_mut(load).op, b.inst_mut(load).args) = (Op::Binary(op), Args::Two([condition, right]));
        }
    }
    *block = joined;
}

/// Whether every dialect prints the instruction within its one use, with no statement before it.
fn stays_inline(b: &Builder, id: InstId, uses: &[u32]) -> bool {
    let inst = b.inst(id);
    let is_simple = match inst.op {
        Op::Load | Op::Field(_) | Op::Element | Op::Swizzle(_) | Op::Convert | Op::Unary(_) => true,
        Op::Binary(op) => op != BinaryOp::Remainder,
        _ => is_path(b.module, inst) && !matches!(inst.op, Op::Texture(..)),
    };
    is_simple && inst.name.is_none() && uses[id.index()] <= 1
}

fn shorten(b: &mut Builder, id: InstId, has_shorthands: fn(Scalar) -> bool) -> Edit {
    use BinaryOp::*;
    let TypeKind::Vector(scalar, _) = b.kind_of(Value::Inst(id)) else { return Edit::Keep };
    let has_shorthands = has_shorthands(scalar);
    match b.inst(id).op {
        Op::Construct if has_shorthands => vector_parts::join(b, id),
        Op::Binary(Add | Subtract | Multiply | Divide) if has_shorthands && scalar.is_float() => drop_splat(b, id),
        Op::MatrixMultiply => drop_transpose(b, id),
        _ => {}
    }
    Edit::Keep
}

/// `v * float3(s)` is `v * s`. One side must stay a vector.
fn drop_splat(b: &mut Builder, id: InstId) {
    for side in [1, 0] {
        if let Some(scalar) = unsplat(b, b.inst(id).args[side]) {
            b.inst_mut(id).args[side] = scalar;
            return;
        }
    }
}

/// `mul(transpose(m), v)` is `mul(v, m)`, and the other way round.
fn drop_transpose(b: &mut Builder, id: InstId) {
    let transposed = |value| b.draft.function.inst(value).filter(|it| it.op == Op::Transpose).map(|it| it.args[0]);
    let (left, right) = (b.inst(id).args[0], b.inst(id).args[1]);
    match (transposed(left), transposed(right)) {
        (Some(matrix), _) => b.inst_mut(id).args = Args::Two([right, matrix]),
        (_, Some(matrix)) => b.inst_mut(id).args = Args::Two([matrix, left]),
        _ => {}
    }
}

/// The scalar that is every element of `vector`.
fn unsplat(b: &Builder, vector: Value) -> Option<Value> {
    let Value::Const(constant) = vector else {
        return b.draft.function.inst(vector).filter(|it| it.op == Op::Splat && it.name.is_none()).map(|it| it.args[0]);
    };
    let slang_ir::ConstKind::Composite(parts) = &b.module.constants[constant].kind else { return None };
    parts.iter().all(|&part| part == parts[0]).then(|| Value::Const(parts[0]))
}

/// Reads a value from the variable that holds it, where earlier passes have used it directly: it needs no second name.
#[derive(Default)]
struct KnownVariables {
    variable_of: Map<Value, Value>,
    /// Each variable's values. Those that have left `variable_of` may linger.
    values_of: Map<Value, Vec<Value>>,
}

impl KnownVariables {
    fn forget_written(&mut self, b: &Builder, id: InstId) {
        written_args(b.module, &b.draft.function, b.inst(id), &mut |pointer| {
            for value in self.values_of.remove(&b.draft.function.root(pointer)).unwrap_or_default() {
                self.variable_of.remove(&value);
            }
        });
    }

    fn reread(&self, b: &mut Builder, value: Value) -> Value {
        match value {
            Value::Inst(_) => self.variable_of.get(&value).map_or(value, |&variable| b.load(variable)),
            _ => value,
        }
    }

    fn block(&mut self, b: &mut Builder, block: Block) {
        let mut learned = Vec::new();
        for mut stmt in block {
            if let Stmt::Eval(id) = stmt {
                b.draft.span = b.inst(id).span;
                for index in 0..b.inst(id).args.len() {
                    b.inst_mut(id).args[index] = self.reread(b, b.inst(id).args[index]);
                }
                self.forget_written(b, id);
                learned.push_all(self.learn(b, id));
            } else {
                if let Some(operand) = stmt.operand_mut() {
                    *operand = self.reread(b, *operand);
                }
                if matches!(stmt, Stmt::Loop { .. }) && !self.variable_of.is_empty() {
                    walk(std::slice::from_ref(&stmt), &mut |inner| {
                        if let Stmt::Eval(id) = *inner {
                            self.forget_written(b, id);
                        }
                    });
                }
                stmt.for_each_block_mut(&mut |inner| *inner = b.nested(|b| self.block(b, std::mem::take(inner))));
            }
            b.push(stmt);
        }
        for value in learned {
            self.variable_of.remove(&value);
        }
    }

    fn learn(&mut self, b: &mut Builder, id: InstId) -> Option<Value> {
        let (variable, value) = match *b.inst(id).args.as_slice() {
            [variable] if b.inst(id).op == Op::Load => (variable, id),
            [variable, Value::Inst(value)] if b.inst(id).op == Op::Store => (variable, value),
            _ => return None,
        };
        let name = b.draft.function.inst(variable).filter(|it| it.op == Op::Variable)?.name?;
        let is_plain = |ty: Type| !b.module.types.holds_resource(ty);
        if b.inst(value).name.is_some_and(|own| own != name) || !is_plain(b.inst(value).ty) {
            return None;
        }
        b.inst_mut(value).name = None;
        self.variable_of.insert(Value::Inst(value), variable);
        self.values_of.entry(variable).or_default().push(Value::Inst(value));
        Some(Value::Inst(value))
    }
}
