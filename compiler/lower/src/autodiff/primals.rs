//! How the reverse sweep comes by a value of the forward one: from the tape, or by making it again.
//!
//! Within a loop the tape is in memory, which a GPU is slow to reach; so there it pays to repeat some arithmetic.

use super::Differentiator;
use super::reverse::Reverse;
use super::tape::Entry;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{
    AddressSpace, Direction, FuncId, Function, Inst, InstId, Module, Op, Scalar, Stmt, Type, TypeKind, Value, walk,
};

/// The instructions that may be run again for each word that stays off the tape, and for any one value.
const INSTRUCTIONS_FOR_A_WORD: usize = 8;
const MOST_INSTRUCTIONS: usize = 128;

/// What making a value again may still spend, and what it would put on the tape instead.
struct Allowance {
    instructions: usize,
    words: usize,
    kept: Vec<InstId>,
}

fn spend(left: &mut usize, amount: usize) -> Option<()> {
    left.checked_sub(amount).map(|rest| *left = rest)
}

impl Differentiator<'_, '_> {
    pub(super) fn primal(&mut self, reverse: &mut Reverse, value: Value) -> Value {
        let Value::Inst(id) = value else { return value };
        let inst = &reverse.source.insts[id];
        if !is_always_remade(&self.cx.module, reverse.source, inst) && !self.pays_to_remake(reverse, id) {
            let depth = reverse.depth_of(value);
            return self.recall(&mut reverse.tape, Entry::Value(id), inst.ty, &reverse.loops[..depth]);
        }
        let args = inst.args.iter().mapped(|&arg| self.primal(reverse, arg));
        self.b().emit_derived(inst.op, &args, inst.ty)
    }

    fn pays_to_remake(&mut self, reverse: &Reverse, id: InstId) -> bool {
        if is_at_hand(reverse, id) || !self.can_remake(&reverse.source.insts[id]) {
            return false;
        }
        let words = words_of(&self.cx.module, reverse.source.insts[id].ty);
        let instructions = (words * INSTRUCTIONS_FOR_A_WORD).min(MOST_INSTRUCTIONS);
        self.afford(reverse, id, &mut Allowance { instructions, words, kept: Vec::new() }).is_some()
    }

    /// Conditions and indices are never made again, lest another rounding lead the reverse sweep another way.
    fn can_remake(&mut self, inst: &Inst) -> bool {
        let module = &self.cx.module;
        let types = &module.types;
        types.contains(inst.ty, &|part| types.scalar_of(part).is_some_and(Scalar::is_float))
            && match inst.op {
                Op::Binary(_) | Op::MatrixMultiply | Op::Construct | Op::Element | Op::Select => true,
                Op::Call(callee) => {
                    let function = &module.functions[callee];
                    !function.annotations.calls.prefer_checkpoint
                        && function.params.iter().all(|param| param.direction == Direction::In)
                        && self.cx.is_repeatable(callee)
                }
                _ => false,
            }
    }

    /// `None` if the value takes more than the allowance.
    fn afford(&mut self, reverse: &Reverse, id: InstId, allowance: &mut Allowance) -> Option<()> {
        let inst = &reverse.source.insts[id];
        if is_at_hand(reverse, id) || allowance.kept.contains(&id) {
            return Some(());
        }
        if !is_always_remade(&self.cx.module, reverse.source, inst) && !self.can_remake(inst) {
            allowance.kept.push(id);
            return spend(&mut allowance.words, words_of(&self.cx.module, inst.ty));
        }
        afford_running(&self.cx.module, inst, &mut allowance.instructions)?;
        inst.args.iter().try_for_each(|arg| match *arg {
            Value::Inst(arg) => self.afford(reverse, arg, allowance),
            _ => Some(()),
        })
    }
}

/// Whether recalling it adds nothing to the tape's memory.
fn is_at_hand(reverse: &Reverse, id: InstId) -> bool {
    reverse.depth_of(Value::Inst(id)) == 0 || reverse.tape.has(Entry::Value(id))
}

/// Whether it costs next to nothing, or no variable can hold it.
fn is_always_remade(module: &Module, function: &Function, inst: &Inst) -> bool {
    use AddressSpace::{Handle, PushConstant, ReadOnlyStorage, Uniform};
    match inst.op {
        Op::Field(_) | Op::Swizzle(_) | Op::Splat | Op::Convert | Op::Unary(_) | Op::Transpose => true,
        Op::Detach | Op::NonUniform => true,
        Op::FieldPointer(_) | Op::ElementPointer | Op::BufferPointer | Op::ResolveHandle => true,
        Op::Construct | Op::Element | Op::Select => module.types.holds_resource(inst.ty),
        Op::Load => {
            let pointer = module.types.as_pointer(module.type_of(function, inst.args[0]));
            pointer.is_some_and(|it| matches!(it.space, Handle | Uniform | PushConstant | ReadOnlyStorage))
        }
        _ => false,
    }
}

fn afford_running(module: &Module, inst: &Inst, instructions: &mut usize) -> Option<()> {
    spend(instructions, 1)?;
    if let Op::Call(callee) = inst.op { afford_call(module, callee, instructions) } else { Some(()) }
}

fn afford_call(module: &Module, callee: FuncId, instructions: &mut usize) -> Option<()> {
    let (function, mut outcome) = (&module.functions[callee], Some(()));
    walk(&function.body, &mut |statement| match statement {
        Stmt::Eval(id) => outcome = outcome.and_then(|()| afford_running(module, &function.insts[*id], instructions)),
        Stmt::Loop { .. } => outcome = None,
        _ => {}
    });
    outcome
}

/// Roughly, and only as far as any allowance goes.
fn words_of(module: &Module, ty: Type) -> usize {
    let types = &module.types;
    let words = match types.kind(ty) {
        TypeKind::Vector(_, count) => count as usize,
        TypeKind::Matrix { rows, columns, .. } => (rows * columns) as usize,
        TypeKind::Array(element, length) => default_length(module, length) as usize * words_of(module, element),
        TypeKind::Struct(_) => types.fields(ty).iter().map(|field| words_of(module, field.ty)).sum(),
        _ => 1,
    };
    words.min(MOST_INSTRUCTIONS)
}
