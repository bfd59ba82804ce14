//! The operations that `[__op]` can name.

use super::text_arg;
use slang_ir::{AtomicOp, Barrier, BarrierScope, BinaryOp, Op, TextureOp, UnaryOp};
use slang_syntax::ast;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LibraryOp {
    /// The IR's operation on just the function's arguments.
    Plain(Op),
    Place(PlaceOp),
    /// Trailing `MemoryOrder`s become fences around it.
    Atomic(AtomicOp),
    /// The arguments after the texture play the parts that their parameters are named for.
    Texture(TextureOp),
    Barrier(Barrier),
    /// It may be given `bool`s, which the IR does not order.
    Compare(BinaryOp),
    Convert,
    Zero,
    /// A value made of the elements of a tuple.
    Assemble,
    /// Between types of just the same size.
    BitCast,
    Reinterpret,
    Detach,
    Multiply,
    ArrayLength,
    BufferLength,
    MakeTuple,
    DynamicObject,
    Printf,
    StaticAssert,
    StringHash,
    RequireExtension,
    /// Gives nothing, but is an error unless one instruction can reach the memory at that alignment.
    CheckCoherent,
}

/// An operation that gives a place rather than a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlaceOp {
    /// Of a patch or a mesh's output.
    Element,
    BufferElement,
    /// All the elements, as an array.
    BufferContents,
    BufferCounter,
    /// A scalar at a byte offset, for an atomic.
    BytePointer,
    Texel,
}

impl LibraryOp {
    pub fn read(attribute: &ast::Attribute) -> Option<LibraryOp> {
        use LibraryOp::*;
        Some(match text_arg(attribute, 0)? {
            "add" => Plain(Op::Binary(BinaryOp::Add)),
            "subtract" => Plain(Op::Binary(BinaryOp::Subtract)),
            "multiply" => Plain(Op::Binary(BinaryOp::Multiply)),
            "divide" => Plain(Op::Binary(BinaryOp::Divide)),
            "remainder" => Plain(Op::Binary(BinaryOp::Remainder)),
            "negate" => Plain(Op::Unary(UnaryOp::Negate)),
            "convert_elements" => Plain(Op::Convert),
            "and" => Plain(Op::Binary(BinaryOp::And)),
            "or" => Plain(Op::Binary(BinaryOp::Or)),
            "not" => Plain(Op::Unary(UnaryOp::Not)),
            "construct" => Plain(Op::Construct),
            "splat" => Plain(Op::Splat),
            "select" => Plain(Op::Select),
            "transpose" => Plain(Op::Transpose),
            "non_uniform" => Plain(Op::NonUniform),
            "workgroup_size" => Plain(Op::WorkgroupSize),
            "resolve_handle" => Plain(Op::ResolveHandle),
            "buffer_stride" => Plain(Op::BufferStride),
            "byte_load" => Plain(Op::ByteLoad),
            "byte_store" => Plain(Op::ByteStore),
            "set_mesh_output_counts" => Plain(Op::SetMeshOutputCounts),
            "dispatch_mesh" => Plain(Op::DispatchMesh),
            "emit_vertex" => Plain(Op::EmitVertex),
            "end_primitive" => Plain(Op::EndPrimitive),
            "element" => Place(PlaceOp::Element),
            "buffer_element" => Place(PlaceOp::BufferElement),
            "buffer_contents" => Place(PlaceOp::BufferContents),
            "buffer_counter" => Place(PlaceOp::BufferCounter),
            "byte_pointer" => Place(PlaceOp::BytePointer),
            "texture_texel" => Place(PlaceOp::Texel),
            "atomic_load" => Atomic(AtomicOp::Load),
            "atomic_store" => Atomic(AtomicOp::Store),
            "atomic_exchange" => Atomic(AtomicOp::Exchange),
            "atomic_compare_exchange" => Atomic(AtomicOp::CompareExchange),
            "atomic_add" => Atomic(AtomicOp::Add),
            "atomic_subtract" => Atomic(AtomicOp::Subtract),
            "atomic_min" => Atomic(AtomicOp::Min),
            "atomic_max" => Atomic(AtomicOp::Max),
            "atomic_and" => Atomic(AtomicOp::And),
            "atomic_or" => Atomic(AtomicOp::Or),
            "atomic_xor" => Atomic(AtomicOp::Xor),
            "texture_sample" => Texture(TextureOp::Sample),
            "texture_gather" => Texture(TextureOp::Gather),
            "texture_load" => Texture(TextureOp::Load),
            "texture_store" => Texture(TextureOp::Store),
            "texture_size" => Texture(TextureOp::Size),
            "texture_level_count" => Texture(TextureOp::LevelCount),
            "texture_sample_count" => Texture(TextureOp::SampleCount),
            "texture_level_of_detail" => Texture(TextureOp::LevelOfDetail),
            "barrier" => Barrier(barrier(attribute)?),
            "equal" => Compare(BinaryOp::Equal),
            "less" => Compare(BinaryOp::Less),
            "convert" => Convert,
            "zero" => Zero,
            "assemble" => Assemble,
            "bit_cast" => BitCast,
            "reinterpret" => Reinterpret,
            "detach" => Detach,
            "mul" => Multiply,
            "count" => ArrayLength,
            "buffer_length" => BufferLength,
            "make_tuple" => MakeTuple,
            "dynamic_object" => DynamicObject,
            "printf" => Printf,
            "static_assert" => StaticAssert,
            "string_hash" => StringHash,
            "require_extension" => RequireExtension,
            "check_coherent" => CheckCoherent,
            _ => return None,
        })
    }
}

fn barrier(attribute: &ast::Attribute) -> Option<Barrier> {
    let mut barrier = Barrier::default();
    for index in 1..attribute.args.len() {
        match text_arg(attribute, index)? {
            "wait_workgroup" => barrier.wait = Some(BarrierScope::Workgroup),
            "wait_subgroup" => barrier.wait = Some(BarrierScope::Subgroup),
            "workgroup_memory" => barrier.workgroup_memory = true,
            "device_memory" => barrier.device_memory = true,
            _ => return None,
        }
    }
    Some(barrier)
}
