//! Functions that the target defines: how a call is written, and what the passes must know about it.

mod fold;
mod math;
mod notation;

pub use math::MathFunction;
pub use notation::{CallShape, NotationError};

use crate::{AddressSpace, Definition, Function, Type};
use slang_base::{Symbol, WeslPath};

/// A library function that the target has, or a user's `__intrinsic_asm`.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    pub form: Form,
    /// GLSL extensions, WGSL `enable`s, or SPIR-V capabilities and extensions beyond those that its grammar names.
    pub extensions: Vec<Symbol>,
    /// Asks a pass to pass an argument in a special way. That pass clears it.
    pub mark: Option<Mark>,
    pub role: Option<Role>,
    /// Its result depends on its arguments alone, so a call may be moved, merged or dropped.
    pub pure: bool,
}

/// How a call is written.
#[derive(Clone, Debug)]
pub enum Form {
    /// `name(arguments)`
    Call(Symbol),
    /// The same, of the function at this path in a WESL module.
    Import(WeslPath),
    /// `first.name(others)`
    Method(Symbol),
    /// A bare name. Outside GLSL it is a built-in input, which the entry point must then take.
    Builtin(Symbol),
    Template(Template),
    /// Only SPIR-V has these.
    Instruction(Instruction),
    /// It is never written, since the pass that acts on its [`Mark`] replaces each call.
    Replaced,
}

/// An expression with holes.
#[derive(Clone, Debug)]
pub struct Template {
    pub pieces: Vec<Piece>,
    /// Whether an operator or a cast stands outside its brackets, so that it needs parentheses as an operand.
    pub is_loose: bool,
    /// The target's functions that it calls, which none of the user's names may hide.
    pub callees: Vec<Symbol>,
}

/// A part of a [`Template`]. The numbers are positions among the call's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(Symbol),
    /// The argument; for one passed by reference, the place.
    Argument {
        position: usize,
        /// It has commas or parentheses on both sides, and so needs none of its own.
        is_delimited: bool,
        /// The template names it again later, so what is printed must have no effect.
        is_repeated: bool,
    },
    AsUnsigned(usize),
    TypeOf(usize),
    ScalarOf(usize),
    CountOf(usize),
    ResultType,
    /// A generic argument.
    Type(Type),
}

/// One SPIR-V instruction.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// The extended instruction set that has it, such as `GLSL.std.450`.
    pub set: Option<Symbol>,
    /// `OpDot`; in an extended set, `Sin` or a number.
    pub name: Symbol,
    /// Those after the result.
    pub operands: Vec<Operand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A pointer, if the argument is passed by reference.
    Argument(usize),
    /// The id of a `uint` constant.
    Constant(u32),
    Literal(u32),
    Enumerant(Symbol),
    /// The value of an argument that is a constant, as a literal.
    LiteralOf(usize),
    TypeOf(usize),
    /// Each element of an argument that is an array.
    EachOf(usize),
    /// The memory operands of an access through an argument.
    Memory(usize, MemoryUse),
    /// The function that an argument stands for, and its further operands. See [`Role::CallbackArgument`].
    Callback(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryUse {
    pub writes: bool,
    /// Other invocations see it, or it sees them, with no barrier between.
    pub is_coherent: bool,
}

/// What one target needs done about a call before it can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The last argument goes through a global in this space.
    RayData(AddressSpace),
    /// The last argument is wrapped in a struct, unless it is one.
    StructArgument,
    /// The first argument is the fragment input itself, not its value.
    InputReference,
    /// It reads one vertex's value of a fragment input.
    PerVertex,
    /// The wave's invocations meet first, each offering its first argument.
    Meet,
    /// It gives a part of the ray that started its query, which the target's query does not keep.
    KeptRay(RayPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RayPart {
    Flags,
    Origin,
    TMin,
    Direction,
}

impl RayPart {
    pub const ALL: [RayPart; 4] = [RayPart::Flags, RayPart::Origin, RayPart::TMin, RayPart::Direction];

    /// Its place among the arguments of [`Role::StartRayQuery`].
    pub fn position(self) -> usize {
        match self {
            RayPart::Flags => 2,
            RayPart::Origin => 4,
            RayPart::TMin => 5,
            RayPart::Direction => 6,
        }
    }
}

/// What a library function is, on every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The folder can work it out.
    Math(MathFunction),
    /// It takes a screen-space derivative, as `ddx` does.
    Derivative,
    /// It exchanges values within a wave or a quad.
    Wave,
    /// Its last two arguments are the offset and the count of some bits.
    BitField,
    /// It scales a float by two to the power of an integer.
    Ldexp,
    /// `Append` or `Consume`, which take and give a buffer's item by value.
    Queue,
    BeginInterlock,
    EndInterlock,
    /// It evaluates a fragment shader's input, its first argument, somewhere else.
    EvaluateInput,
    /// `abort` with a message.
    Abort,
    /// (query, scene, flags, mask, origin, least distance, direction, greatest distance)
    StartRayQuery,
    /// (scene, flags, mask, hit group, its stride, miss shader, origin, least distance, direction, greatest, payload)
    TraceRay,
    /// Each `__ref` argument is shared memory that holds a cooperative vector or matrix, from there on.
    CooperativeMemory,
    /// It is never run. A call that has it as its first argument stands for the callee, which an instruction calls
    /// back with a value of its own there. Its own argument, if any, is an operand that such values are taken from.
    CallbackArgument,
}

impl Role {
    /// By the name that the library's `[__role]` gives.
    pub fn from_name(name: &str) -> Option<Role> {
        Some(match name {
            "derivative" => Role::Derivative,
            "wave" => Role::Wave,
            "bit_field" => Role::BitField,
            "ldexp" => Role::Ldexp,
            "queue" => Role::Queue,
            "begin_interlock" => Role::BeginInterlock,
            "end_interlock" => Role::EndInterlock,
            "abort" => Role::Abort,
            "evaluate_input" => Role::EvaluateInput,
            "trace_ray" => Role::TraceRay,
            "start_ray_query" => Role::StartRayQuery,
            "cooperative_memory" => Role::CooperativeMemory,
            "callback_argument" => Role::CallbackArgument,
            _ => Role::Math(MathFunction::from_name(name)?),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum GenericArg {
    Type(Type),
    Int(i64),
}

impl Intrinsic {
    /// One with side effects that needs nothing else.
    pub fn new(form: Form) -> Intrinsic {
        Intrinsic { form, extensions: Vec::new(), mark: None, role: None, pure: false }
    }
}

impl Function {
    pub fn intrinsic(&self) -> Option<&Intrinsic> {
        match &self.definition {
            Definition::Intrinsic(intrinsic) => Some(intrinsic),
            Definition::Body | Definition::Elsewhere => None,
        }
    }

    /// `None` for a function with a body, too.
    pub fn role(&self) -> Option<Role> {
        self.intrinsic()?.role
    }

    /// `None` for a function with a body, too.
    pub fn mark(&self) -> Option<Mark> {
        self.intrinsic()?.mark
    }

    /// Says that a pass has done what the mark asked for.
    pub fn clear_mark(&mut self) {
        if let Definition::Intrinsic(intrinsic) = &mut self.definition {
            intrinsic.mark = None;
        }
    }
}
