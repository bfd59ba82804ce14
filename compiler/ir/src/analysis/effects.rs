//! What instructions and functions do besides giving a value. Where it cannot see, it assumes the worst.

use super::Memory;
use crate::{
    Access, Definition, Direction, FuncId, Function, FunctionOrigin, Inst, Intrinsic, Module, Op, Role, Stmt,
    TextureOp, TextureOperand, Type, TypeKind, Value,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub reads: Memory,
    /// What may read differently afterwards. For a barrier, that includes what other invocations wrote.
    pub writes: Memory,
    /// It does something that is no write but can be told, as printing and discarding do.
    pub acts: bool,
    /// Its result depends on which invocations run it together, so it must stay in its branch.
    pub is_convergent: bool,
}

impl Effect {
    pub const NONE: Effect = Effect { reads: Memory::NONE, writes: Memory::NONE, acts: false, is_convergent: false };
    /// Of a function that cannot be seen.
    pub const UNKNOWN: Effect =
        Effect { reads: Memory::OUTSIDE, writes: Memory::OUTSIDE, acts: true, is_convergent: true };
    const ACTS: Effect = Effect { acts: true, ..Effect::NONE };
    /// Of what lets this invocation see the writes of others.
    const SYNCHRONIZES: Effect = Effect { reads: Memory::SHARED, writes: Memory::SHARED, ..Effect::ACTS };
    /// Of code that a shader spells itself, and of running another shader. Locals are reached only as arguments.
    const OPAQUE: Effect = Effect { reads: Memory::GLOBAL, writes: Memory::GLOBAL, ..Effect::UNKNOWN };

    fn reading(reads: Memory) -> Effect {
        Effect { reads, ..Effect::NONE }
    }

    fn writing(writes: Memory) -> Effect {
        Effect { writes, ..Effect::NONE }
    }

    pub fn or(self, other: Effect) -> Effect {
        Effect {
            reads: self.reads.or(other.reads),
            writes: self.writes.or(other.writes),
            acts: self.acts || other.acts,
            is_convergent: self.is_convergent || other.is_convergent,
        }
    }

    /// Whether leaving it out, or running it twice, could be told.
    pub fn changes_anything(self) -> bool {
        self.acts || !self.writes.is_empty()
    }
}

/// Remembers the effect of each function.
///
/// What it remembers stays right while passes keep the meaning of those functions.
#[derive(Default)]
pub struct Effects {
    of_functions: Vec<Option<Effect>>,
}

impl Effects {
    /// What a call does apart from reading and writing through its arguments, which [`Self::of_inst`] adds.
    pub fn of_function(&mut self, module: &Module, id: FuncId) -> Effect {
        if let function @ Function { definition: Definition::Intrinsic(intrinsic), .. } = &module.functions[id] {
            return of_intrinsic(function, intrinsic);
        }
        if self.of_functions.len() < module.functions.len() {
            self.of_functions.resize(module.functions.len(), None);
        }
        if let Some(effect) = self.of_functions[id.index()] {
            return effect;
        }
        // A stack rather than recursion, since calls nest as deeply as a shader likes.
        let mut pending = vec![(id, false)];
        while let Some((id, has_callees)) = pending.pop() {
            let function = &module.functions[id];
            if has_callees {
                self.of_functions[id.index()] = Some(self.summarize(module, function));
            } else if self.of_functions[id.index()].is_none() {
                // A call that closes a cycle finds this.
                self.of_functions[id.index()] = Some(Effect::UNKNOWN);
                pending.push((id, true));
                function.for_each_inst(&mut |_, inst| {
                    if let Op::Call(callee) = inst.op
                        && module.functions[callee].intrinsic().is_none()
                    {
                        pending.push((callee, false));
                    }
                });
            }
        }
        self.of_functions[id.index()].unwrap_or(Effect::UNKNOWN)
    }

    fn summarize(&mut self, module: &Module, function: &Function) -> Effect {
        let Definition::Body = function.definition else { return Effect::UNKNOWN };
        let effect = self.of_block(module, function, &function.body);
        let unseen = Memory::VARIABLES.or(Memory::ARGUMENTS);
        Effect { reads: effect.reads.without(unseen), writes: effect.writes.without(unseen), ..effect }
    }

    pub fn of_block(&mut self, module: &Module, function: &Function, block: &[Stmt]) -> Effect {
        let mut effect = Effect::NONE;
        function.for_each_inst_in(block, &mut |_, inst| effect = effect.or(self.of_inst(module, function, inst)));
        effect
    }

    pub fn of_inst(&mut self, module: &Module, function: &Function, inst: &Inst) -> Effect {
        let first = || Memory::behind(module, function, inst.args[0]);
        let own = match inst.op {
            Op::Variable | Op::FieldPointer(_) | Op::ElementPointer | Op::OffsetPointer => return Effect::NONE,
            Op::Field(_) | Op::Element | Op::Swizzle(_) | Op::Construct | Op::Splat => return Effect::NONE,
            Op::Convert | Op::Bitcast | Op::Unary(_) | Op::Binary(_) | Op::Select => return Effect::NONE,
            Op::MatrixMultiply | Op::Transpose | Op::NonUniform | Op::Detach | Op::WorkgroupSize => {
                return Effect::NONE;
            }
            Op::BufferPointer | Op::BlockAt | Op::CounterPointer | Op::BytePointer => return Effect::NONE,
            Op::ArrayLength | Op::BufferStride | Op::ResolveHandle | Op::HandleOf => return Effect::NONE,
            Op::Load => return Effect::reading(first()),
            Op::Store => return Effect::writing(first()),
            Op::ByteLoad => return Effect::reading(contents(module, function, inst.args[0])),
            Op::ByteStore => return Effect::writing(Memory::BUFFERS),
            Op::Call(callee) => seen_by_caller(self.of_function(module, callee)),
            Op::Assembly(_) => Effect::OPAQUE,
            // A shader may build a lock from atomics, and then read what the lock guards.
            Op::Atomic(_) | Op::DispatchMesh => Effect::SYNCHRONIZES,
            Op::Barrier(_) => Effect { is_convergent: true, ..Effect::SYNCHRONIZES },
            Op::Texture(op, operands) => match op {
                TextureOp::Load => Effect::reading(contents(module, function, inst.args[0])),
                TextureOp::Store => Effect::writing(Memory::TEXTURES),
                TextureOp::Sample if operands.has(TextureOperand::Level) => Effect::NONE,
                TextureOp::Sample | TextureOp::LevelOfDetail => Effect { is_convergent: true, ..Effect::NONE },
                TextureOp::Gather | TextureOp::TexelPointer => Effect::NONE,
                TextureOp::Size | TextureOp::LevelCount | TextureOp::SampleCount => Effect::NONE,
            },
            Op::Printf | Op::Discard | Op::SetMeshOutputCounts | Op::EndPrimitive => Effect::ACTS,
            // It takes the outputs, and leaves them undefined.
            Op::EmitVertex => Effect { reads: Memory::WORKGROUP, writes: Memory::WORKGROUP, ..Effect::ACTS },
        };
        own.or(through_arguments(module, function, inst))
    }
}

fn of_intrinsic(function: &Function, intrinsic: &Intrinsic) -> Effect {
    match intrinsic.role {
        _ if intrinsic.pure => Effect::NONE,
        // These only give a value. They are kept all the same, since some targets make the invocations meet there.
        Some(Role::Derivative | Role::Wave) => Effect { is_convergent: true, ..Effect::ACTS },
        // Built-in inputs and the state of a ray, which no shader writes.
        None if function.origin == FunctionOrigin::Library
            && function.params.is_empty()
            && function.result != Type::VOID =>
        {
            Effect::ACTS
        }
        _ => Effect::OPAQUE,
    }
}

/// The callers of a callee are the caller, and its callers in turn.
fn seen_by_caller(effect: Effect) -> Effect {
    let widen = |memory: Memory| if memory.overlaps(Memory::CALLERS) { memory.or(Memory::VARIABLES) } else { memory };
    Effect { reads: widen(effect.reads), writes: widen(effect.writes), ..effect }
}

/// What reading a buffer or a texture reads.
fn contents(module: &Module, function: &Function, resource: Value) -> Memory {
    match module.types.kind(module.type_of(function, resource)) {
        TypeKind::Buffer(buffer) if buffer.access != Access::Read => Memory::BUFFERS,
        TypeKind::Texture(texture) if texture.access != Access::Read => Memory::TEXTURES,
        _ => Memory::NONE,
    }
}

fn through_arguments(module: &Module, function: &Function, inst: &Inst) -> Effect {
    let mut effect = Effect::NONE;
    for &arg in &inst.args {
        effect.reads = effect.reads.or(Memory::behind(module, function, arg));
    }
    if !effect.reads.is_empty() {
        written_args(module, function, inst, &mut |arg| {
            effect.writes = effect.writes.or(Memory::behind(module, function, arg))
        });
    }
    effect
}

/// Visits the pointers among its arguments that `inst` may write through.
pub fn written_args(module: &Module, function: &Function, inst: &Inst, visit: &mut dyn FnMut(Value)) {
    match inst.op {
        Op::Store | Op::Atomic(_) => visit(inst.args[0]),
        Op::Call(callee) => {
            let params = &module.functions[callee].params;
            for (position, &arg) in inst.args.iter().enumerate() {
                // What a callee writes through a device pointer is in its own effect.
                let is_written = match params.get(position).map(|param| param.direction) {
                    Some(Direction::ConstRef) => false,
                    Some(Direction::Out | Direction::InOut | Direction::Ref) => true,
                    Some(Direction::In) | None => module.types.is_place(module.type_of(function, arg)),
                };
                if is_written {
                    visit(arg);
                }
            }
        }
        Op::Assembly(_) | Op::Texture(..) => for_each_place(module, function, &inst.args, visit),
        _ => {}
    }
}

/// Visits the pointers that `inst` makes data of, so that later writes through them cannot be traced to their roots.
pub fn captured_args(module: &Module, function: &Function, inst: &Inst, visit: &mut dyn FnMut(Value)) {
    let is_place = |ty| module.types.is_place(ty);
    let captured = match inst.op {
        Op::Store => &inst.args[1..],
        Op::Construct | Op::Splat | Op::Select | Op::Bitcast | Op::OffsetPointer => &inst.args[..],
        // A callee may hand back a place within any of its arguments.
        Op::Call(_) if module.types.contains(inst.ty, &is_place) => &inst.args[..],
        _ => return,
    };
    for_each_place(module, function, captured, visit);
}

fn for_each_place(module: &Module, function: &Function, values: &[Value], visit: &mut dyn FnMut(Value)) {
    for &value in values {
        if module.types.is_place(module.type_of(function, value)) {
            visit(value);
        }
    }
}
