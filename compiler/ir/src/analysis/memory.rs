//! Which memory a pointer can reach, and which pointers can reach the same.

use crate::{AddressSpace, Function, Module, Op, Value};
use slang_base::lists::*;

/// A set of kinds of memory, as one function sees them. Two buffers are one kind, since a host may bind them alike.
///
/// Memory that never changes while a shader runs is of no kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory(u8);

impl Memory {
    pub const NONE: Memory = Memory(0);
    /// The function's own variables.
    pub const VARIABLES: Memory = Memory(1);
    /// The variables of the functions that call it.
    pub const CALLERS: Memory = Memory(1 << 1);
    /// What one invocation keeps for its whole run: `static` variables, and ray payloads.
    pub const STATICS: Memory = Memory(1 << 2);
    /// Group-shared memory, a task's payload, and a stage's outputs, which a patch's invocations share.
    pub const WORKGROUP: Memory = Memory(1 << 3);
    /// Writable buffers, and all that device pointers reach.
    pub const BUFFERS: Memory = Memory(1 << 4);
    pub const TEXTURES: Memory = Memory(1 << 5);
    /// Whatever the function's pointer parameters were given, which only a call can tell.
    pub const ARGUMENTS: Memory = Memory(1 << 6);

    /// What other invocations can write.
    pub const SHARED: Memory = Memory::WORKGROUP.or(Memory::BUFFERS).or(Memory::TEXTURES);
    pub const GLOBAL: Memory = Memory::SHARED.or(Memory::STATICS);
    /// All that is not the function's own.
    pub const OUTSIDE: Memory = Memory::GLOBAL.or(Memory::CALLERS);

    pub(super) const KINDS: usize = 6;

    pub const fn or(self, other: Memory) -> Memory {
        Memory(self.0 | other.0)
    }

    pub const fn without(self, other: Memory) -> Memory {
        Memory(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether some place may be in both.
    pub fn overlaps(self, other: Memory) -> bool {
        self.kinds() & other.kinds() != 0
    }

    /// A bit for each of the first [`Self::KINDS`]. Arguments may be anything but the function's own variables.
    pub(super) fn kinds(self) -> u8 {
        if self.0 & Memory::ARGUMENTS.0 == 0 { self.0 } else { self.or(Memory::OUTSIDE).without(Memory::ARGUMENTS).0 }
    }

    /// Where `pointer`, a value of `function`, may point.
    pub fn behind(module: &Module, function: &Function, pointer: Value) -> Memory {
        use AddressSpace::*;
        let Some(described) = module.types.as_pointer(module.type_of(function, pointer)) else { return Memory::NONE };
        match described.space {
            Function | Any => match function.root(pointer) {
                Value::Inst(root) if function.insts[root].op == Op::Variable => Memory::VARIABLES,
                Value::Param(_) => Memory::ARGUMENTS,
                // It was loaded, chosen or returned, so it may be any address that was ever taken.
                _ if described.space == Function => Memory::VARIABLES.or(Memory::CALLERS),
                _ => Memory::VARIABLES.or(Memory::OUTSIDE),
            },
            Private | RayPayload | IncomingRayPayload | CallableData | IncomingCallableData => Memory::STATICS,
            HitAttribute | HitObjectAttribute => Memory::STATICS,
            Workgroup | TaskPayload | Output => Memory::WORKGROUP,
            Storage | Device => Memory::BUFFERS,
            Texel => Memory::TEXTURES,
            Handle | Uniform | PushConstant | ShaderRecord | ReadOnlyStorage | Input => Memory::NONE,
        }
    }
}

impl Function {
    /// Whether two paths from one variable or parameter may lead to some of the same place. False for other values.
    pub fn may_overlap(&self, module: &Module, first: Value, second: Value) -> bool {
        if self.root(first) != self.root(second) || !module.types.is_place(module.type_of(self, first)) {
            return false;
        }
        let steps = self.known_steps(module, first).into_iter().zip(self.known_steps(module, second));
        !steps.into_iter().any(|steps| matches!(steps, (Some(first), Some(second)) if first != second))
    }

    /// The field or element that each step takes, from the root on. `None` for one that is chosen at run time.
    fn known_steps(&self, module: &Module, mut pointer: Value) -> Vec<Option<i64>> {
        let mut steps = Vec::new();
        while let Some(step) = self.inst(pointer) {
            match (step.op, &step.args[..]) {
                (Op::FieldPointer(index), _) => steps.push(Some(index.into())),
                (Op::ElementPointer, &[_, Value::Const(index)]) => steps.push(module.constants.as_int(index)),
                (Op::ElementPointer, _) => steps.push(None),
                // It may leave the part that its base is in.
                (Op::OffsetPointer, _) => return Vec::new(),
                _ => break,
            }
            pointer = step.args[0];
        }
        steps.reverse();
        steps
    }
}
