//! The operations that instructions perform. Each variant's comment lists its arguments.

use crate::{AssemblyId, FuncId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A pointer to a new, uninitialised variable, which lives until its block ends.
    Variable,
    /// (pointer)
    Load,
    /// (pointer, value)
    Store,
    /// (pointer to a struct)
    FieldPointer(u32),
    /// (pointer to anything indexable, index)
    ElementPointer,
    /// (device pointer, signed count of elements)
    OffsetPointer,
    /// (struct)
    Field(u32),
    /// (anything indexable, index)
    Element,
    /// (vector): two to four of its elements.
    Swizzle(Swizzle),
    /// One argument for each field, element or row.
    Construct,
    /// (scalar) to every element of a vector or matrix; or (element) to every element of an array.
    Splat,
    /// (value): element-wise, to the same shape with another scalar type.
    Convert,
    /// (value): between scalars, vectors, device pointers and descriptor handles of the same total size.
    Bitcast,
    /// (value): element-wise.
    Unary(UnaryOp),
    /// (left, right): element-wise, also on matrices. Both have one type, except that a shift's count may be any
    /// integer of the same shape. Comparisons give `bool`s of that shape. Device pointers may be compared.
    Binary(BinaryOp),
    /// (condition, if true, if false): a scalar condition picks between any values, others element-wise.
    Select,
    /// (left, right): Slang's `mul` on matrix × matrix, matrix × vector or vector × matrix, of any element type.
    MatrixMultiply,
    /// (matrix)
    Transpose,
    Call(FuncId),
    /// A `spirv_asm` block; its operands name the arguments by position.
    Assembly(AssemblyId),
    /// (buffer): a pointer to its element, or to the run-time array of them.
    BufferPointer,
    /// (pointer into an argument buffer): the parameter block that starts there. Only Metal has this.
    BlockAt,
    /// (pointer to a run-time array): a `uint`.
    ArrayLength,
    /// (buffer): the `uint` stride of its elements.
    BufferStride,
    /// (structured, append or consume buffer): a pointer to its hidden `Atomic<int>` counter.
    CounterPointer,
    /// (byte-address buffer, byte offset): any plain type, in scalar layout.
    ByteLoad,
    /// (byte-address buffer, byte offset, value)
    ByteStore,
    /// (byte-address buffer, byte offset): a pointer to a scalar, for atomics alone.
    BytePointer,
    /// (pointer to a scalar or `Atomic`, \[compare\], \[value\]): gives the old value.
    Atomic(AtomicOp),
    /// (texture, then the operands in the set, in the order of [`TextureOperand`])
    Texture(TextureOp, TextureOperands),
    Barrier(Barrier),
    /// (resource or index): the same value, which may differ between invocations.
    NonUniform,
    /// (descriptor handle, [constant binding of its heap]): the resource that it names.
    ResolveHandle,
    /// (resource): the descriptor handle that names it. Only Metal has this.
    HandleOf,
    /// (format, values…)
    Printf,
    /// Ends the invocation's writes; control goes on, as a helper invocation.
    Discard,
    /// (value): the same value, with no derivative.
    Detach,
    /// (vertex count, primitive count)
    SetMeshOutputCounts,
    /// (x, y, z, pointer to the payload)
    DispatchMesh,
    /// (pointer to a stream, vertex)
    EmitVertex,
    /// (pointer to a stream)
    EndPrimitive,
    /// The running entry point's workgroup size, a `uint3`.
    WorkgroupSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    pub count: u8,
    pub elements: [u8; 4],
}

impl Swizzle {
    pub fn new(picked: &[u8]) -> Swizzle {
        let mut elements = [0; 4];
        elements[..picked.len()].copy_from_slice(picked);
        Swizzle { count: picked.len() as u8, elements }
    }

    pub fn picked(&self) -> &[u8] {
        &self.elements[..self.count as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// Logical on `bool`, bitwise on integers.
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Takes the sign of the dividend, for floats too.
    Remainder,
    /// Logical on `bool` (both sides already evaluated), bitwise on integers; so are `Or` and `Xor`.
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        self as u8 >= BinaryOp::Equal as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Load,
    Store,
    Exchange,
    CompareExchange,
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Barrier {
    /// Whether invocations wait for each other, and in what group.
    pub wait: Option<BarrierScope>,
    pub workgroup_memory: bool,
    /// Buffers and textures.
    pub device_memory: bool,
    /// It stands for the `MemoryOrder` of an atomic, so only some invocations may reach it.
    pub orders_atomic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BarrierScope {
    Subgroup,
    Workgroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureOp {
    /// Gives the texel type, or `float` with `Compare`.
    Sample,
    /// Gives four values of the texel's scalar.
    Gather,
    Load,
    Store,
    /// A pointer in [`crate::AddressSpace::Texel`].
    TexelPointer,
    /// A `uint` for each dimension (two for a cube), then the layer count if arrayed.
    Size,
    LevelCount,
    SampleCount,
    /// A `float2`: the level of detail clamped, and unclamped.
    LevelOfDetail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureOperand {
    /// Absent for a combined texture.
    Sampler,
    /// Ends with the layer if arrayed. Floats to sample or gather, integers otherwise.
    Coordinate,
    Compare,
    Bias,
    Level,
    GradientX,
    GradientY,
    Offset,
    /// An array of four offsets, for a gather.
    Offsets,
    MinLevel,
    SampleIndex,
    /// The constant channel to gather.
    Component,
    /// A pointer to the `uint` that receives the residency status.
    Status,
    /// The texel to store.
    Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextureOperands(u16);

impl TextureOperands {
    pub fn with(self, operand: TextureOperand) -> Self {
        TextureOperands(self.0 | 1 << operand as u16)
    }

    /// Takes `operand` out of the set, and out of an instruction's arguments.
    pub fn without<T>(self, operand: TextureOperand, args: &mut Vec<T>) -> Self {
        if self.has(operand) {
            args.remove(self.position(operand));
        }
        TextureOperands(self.0 & !(1 << operand as u16))
    }

    fn position(self, operand: TextureOperand) -> usize {
        1 + (self.0 & ((1 << operand as u16) - 1)).count_ones() as usize
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has(self, operand: TextureOperand) -> bool {
        self.0 & 1 << operand as u16 != 0
    }

    /// Picks `operand` out of an instruction's arguments.
    pub fn get<T: Copy>(self, operand: TextureOperand, args: &[T]) -> Option<T> {
        self.has(operand).then(|| args[self.position(operand)])
    }
}
