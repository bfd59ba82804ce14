//! The types that each operation takes and gives.

use super::Shorthand;
use crate::{
    Access, AddressSpace, AtomicOp, BinaryOp, Buffer, BufferKind, Cooperative, Function, Inst, Length, Module, Op,
    Role, Scalar, Shape, Texture, TextureOp, TextureOperand, TextureOperands, Type, TypeKind, UnaryOp, Value,
};
use slang_base::lists::*;

pub struct Typing<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub shorthands: &'a [Shorthand],
}

/// The rows and columns of a number, a vector or a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dimensions {
    Scalar,
    Vector(u32),
    Matrix(u32, u32),
    CooperativeVector(u32),
    CooperativeMatrix(u32, u32),
}

impl Typing<'_> {
    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    pub fn accepts(&self, wanted: Type, given: Type) -> bool {
        let types = &self.module.types;
        match (types.as_pointer(wanted), types.as_pointer(given)) {
            (Some(wanted), Some(given)) if wanted.space == AddressSpace::Any => wanted.pointee == given.pointee,
            // A parameter's attributes may refine the type of its resource.
            _ => wanted == given || types.holds_resource(wanted) && types.holds_resource(given),
        }
    }

    pub fn is_well_typed(&self, inst: &Inst) -> bool {
        let args: Vec<Type> = inst.args.iter().mapped(|&arg| self.type_of(arg));
        let result = inst.ty;
        let gives_nothing = result == Type::VOID;
        match inst.op {
            Op::Variable => args.is_empty() && self.space(result) == Some(AddressSpace::Function),
            Op::Load => matches!(args[..], [pointer] if self.pointee(pointer) == Some(result)),
            Op::Store => gives_nothing && matches!(args[..], [pointer, value] if self.can_store(pointer, value)),
            Op::FieldPointer(index) => matches!(args[..], [base] if self.steps(base, Some(index), result)),
            Op::ElementPointer => {
                matches!(args[..], [base, index] if self.is_index(index) && self.steps(base, None, result))
            }
            Op::OffsetPointer => {
                self.pointee(result).is_some() && matches!(args[..], [base, by] if base == result && self.is_index(by))
            }
            Op::Field(index) => matches!(args[..], [base] if self.has_part(base, Some(index), result)),
            Op::Element => {
                matches!(args[..], [base, index] if self.is_index(index) && self.has_part(base, None, result))
            }
            Op::Swizzle(swizzle) => matches!(args[..], [vector] if self.swizzles(vector, swizzle.picked(), result)),
            Op::Construct => self.constructs(&args, result),
            Op::Splat => matches!(args[..], [part] if self.splats(part, result)),
            Op::Convert => matches!(args[..], [from] if self.same_dimensions(from, result)),
            Op::Bitcast => {
                matches!(args[..], [from] if self.bits(from).is_some() && self.bits(from) == self.bits(result))
            }
            Op::Unary(op) => args == [result] && self.has_unary(op, result),
            Op::Binary(op) => matches!(args[..], [left, right] if self.has_binary(op, left, right, result)),
            Op::Select => matches!(args[..], [condition, yes, no] if self.selects(condition, [yes, no], result)),
            Op::MatrixMultiply => matches!(args[..], [left, right] if self.multiplies(left, right, result)),
            Op::Transpose => matches!(args[..], [matrix] if self.transposes(matrix, result)),
            Op::Call(callee) => self.calls(&self.module.functions[callee], &args, result),
            // Its instructions are the user's own, and SPIR-V's writer holds them to the grammar.
            Op::Assembly(block) => block.index() < self.module.assembly.len(),
            Op::BufferPointer => matches!(args[..], [buffer] if self.points_into(buffer, result)),
            Op::BlockAt => {
                let is_block = self.module.types.as_buffer(result).is_some_and(|it| it.kind.is_constant());
                is_block && matches!(args[..], [pointer] if self.pointee(pointer).is_some())
            }
            Op::ArrayLength => {
                let is_unbounded = |array| matches!(self.kind(array), TypeKind::Array(_, Length::Unbounded));
                result == Type::UINT && matches!(args[..], [pointer] if self.pointee(pointer).is_some_and(is_unbounded))
            }
            Op::BufferStride => result == Type::UINT && matches!(args[..], [buffer] if self.is_array_buffer(buffer)),
            Op::CounterPointer => {
                let counter = self.pointee(result).map(|counter| self.kind(counter));
                counter == Some(TypeKind::Atomic(Scalar::I32)) && matches!(args[..], [it] if self.is_array_buffer(it))
            }
            Op::ByteLoad => matches!(args[..], [buffer, offset] if self.addresses_bytes(buffer, offset)),
            Op::ByteStore => {
                gives_nothing && matches!(args[..], [buffer, offset, _] if self.addresses_bytes(buffer, offset))
            }
            Op::BytePointer => {
                self.space(result) == Some(AddressSpace::Storage)
                    && matches!(args[..], [buffer, offset] if self.addresses_bytes(buffer, offset))
            }
            Op::Atomic(op) => self.is_atomic(op, &args, result),
            Op::Texture(op, operands) => self.is_texture_operation(op, operands, &args, result),
            Op::Barrier(_) | Op::Discard => gives_nothing && args.is_empty(),
            Op::NonUniform | Op::Detach => args == [result],
            Op::ResolveHandle => {
                let is_handle = |ty| matches!(self.kind(ty), TypeKind::DescriptorHandle(_)) || self.is_resource(ty);
                self.is_resource(result) && matches!(args[..], [handle] | [handle, Type::UINT] if is_handle(handle))
            }
            Op::HandleOf => {
                let is_handle = matches!(self.kind(result), TypeKind::DescriptorHandle(_));
                is_handle && matches!(args[..], [resource] if self.is_resource(resource))
            }
            Op::Printf => gives_nothing && args.first().is_some_and(|&format| self.kind(format) == TypeKind::String),
            Op::SetMeshOutputCounts => gives_nothing && args == [Type::UINT; 2],
            Op::DispatchMesh => {
                let payload_fits = args.get(3).is_none_or(|&payload| self.pointee(payload).is_some());
                gives_nothing && args.starts_with(&[Type::UINT; 3]) && args.len() <= 4 && payload_fits
            }
            Op::EmitVertex => {
                let vertex = args.first().and_then(|&stream| self.vertex_of(stream));
                let has_vertex = matches!(args[..], [_, given] if vertex == Some(given));
                gives_nothing && (has_vertex || self.allows(Shorthand::BareEmit) && vertex.is_some() && args.len() == 1)
            }
            Op::EndPrimitive => gives_nothing && matches!(args[..], [stream] if self.vertex_of(stream).is_some()),
            Op::WorkgroupSize => args.is_empty() && self.kind(result) == TypeKind::Vector(Scalar::U32, 3),
        }
    }

    fn allows(&self, shorthand: Shorthand) -> bool {
        self.shorthands.contains(&shorthand)
    }

    fn kind(&self, ty: Type) -> TypeKind {
        self.module.types.kind(ty)
    }

    fn pointee(&self, pointer: Type) -> Option<Type> {
        self.module.types.as_pointer(pointer).map(|pointer| pointer.pointee)
    }

    fn space(&self, pointer: Type) -> Option<AddressSpace> {
        self.module.types.as_pointer(pointer).map(|pointer| pointer.space)
    }

    fn is_resource(&self, ty: Type) -> bool {
        self.module.types.is_resource(ty)
    }

    fn is_index(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Scalar(scalar) if scalar.is_integer())
    }

    fn numbers(&self, ty: Type) -> Option<(Scalar, Dimensions)> {
        match self.kind(ty) {
            TypeKind::Scalar(scalar) => Some((scalar, Dimensions::Scalar)),
            TypeKind::Vector(scalar, count) => Some((scalar, Dimensions::Vector(count))),
            TypeKind::Matrix { element, rows, columns } => Some((element, Dimensions::Matrix(rows, columns))),
            TypeKind::Cooperative(Cooperative::Vector(scalar, count)) => {
                Some((scalar, Dimensions::CooperativeVector(count)))
            }
            TypeKind::Cooperative(Cooperative::Matrix(it)) => {
                Some((it.element, Dimensions::CooperativeMatrix(it.rows, it.columns)))
            }
            _ => None,
        }
    }

    fn same_dimensions(&self, first: Type, second: Type) -> bool {
        matches!((self.numbers(first), self.numbers(second)), (Some((_, first)), Some((_, second))) if first == second)
    }

    fn can_store(&self, pointer: Type, value: Type) -> bool {
        self.module.types.as_pointer(pointer).is_some_and(|it| self.accepts(it.pointee, value) && it.space.can_change())
    }

    /// Whether `part` is the type of that field of `whole`; or with no field, of its elements.
    fn has_part(&self, whole: Type, field: Option<u32>, part: Type) -> bool {
        match (self.kind(whole), field) {
            (TypeKind::Struct(_), Some(index)) => {
                self.module.types.fields(whole).get(index as usize).is_some_and(|field| self.accepts(field.ty, part))
            }
            (TypeKind::Vector(element, _) | TypeKind::Matrix { element, columns: 1, .. }, None) => {
                part == Type::scalar(element)
            }
            (TypeKind::Cooperative(whole), None) => whole.element().map(Type::scalar) == Some(part),
            (TypeKind::Matrix { element, columns, .. }, None) => self.kind(part) == TypeKind::Vector(element, columns),
            (
                TypeKind::Array(element, _) | TypeKind::Patch { element, .. } | TypeKind::MeshOutput { element, .. },
                None,
            ) => self.accepts(element, part),
            _ => false,
        }
    }

    /// As [`Self::has_part`], between pointers.
    fn steps(&self, base: Type, field: Option<u32>, result: Type) -> bool {
        match (self.module.types.as_pointer(base), self.module.types.as_pointer(result)) {
            (Some(from), Some(to)) => from.space == to.space && self.has_part(from.pointee, field, to.pointee),
            _ => false,
        }
    }

    fn swizzles(&self, vector: Type, picked: &[u8], result: Type) -> bool {
        let TypeKind::Vector(element, count) = self.kind(vector) else { return false };
        picked.iter().all(|&index| u32::from(index) < count)
            && self.kind(result) == TypeKind::Vector(element, picked.len() as u32)
    }

    fn constructs(&self, parts: &[Type], result: Type) -> bool {
        if let TypeKind::Vector(element, count) = self.kind(result)
            && self.allows(Shorthand::JoinedVectors)
        {
            let length = |&part: &Type| match self.numbers(part) {
                Some((scalar, Dimensions::Scalar)) if scalar == element => Some(1),
                Some((scalar, Dimensions::Vector(length))) if scalar == element => Some(length),
                _ => None,
            };
            return parts.iter().map(length).sum::<Option<u32>>() == Some(count);
        }
        let is_struct = matches!(self.kind(result), TypeKind::Struct(_));
        self.module.types.part_count(result) == Some(parts.len() as u32)
            && (0..).zip(parts).all(|(index, &part)| self.has_part(result, is_struct.then_some(index), part))
    }

    fn splats(&self, part: Type, result: Type) -> bool {
        match self.kind(result) {
            TypeKind::Vector(element, _) | TypeKind::Matrix { element, .. } => part == Type::scalar(element),
            TypeKind::Cooperative(whole) => whole.element().map(Type::scalar) == Some(part),
            TypeKind::Array(element, _) => self.accepts(element, part),
            _ => false,
        }
    }

    /// The size of what can be cast bit for bit.
    fn bits(&self, ty: Type) -> Option<u32> {
        match self.kind(ty) {
            TypeKind::Scalar(Scalar::Bool) | TypeKind::Vector(Scalar::Bool, _) => None,
            TypeKind::Scalar(scalar) => Some(scalar.bits()),
            TypeKind::Vector(scalar, count) => Some(scalar.bits() * count),
            TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => Some(64),
            _ => None,
        }
    }

    fn has_unary(&self, op: UnaryOp, ty: Type) -> bool {
        self.numbers(ty).is_some_and(|(scalar, _)| match op {
            UnaryOp::Negate => scalar != Scalar::Bool,
            UnaryOp::Not => !scalar.is_float(),
        })
    }

    fn has_binary(&self, op: BinaryOp, left: Type, right: Type, result: Type) -> bool {
        use BinaryOp::*;
        if self.pointee(left).is_some() {
            return op.is_comparison() && left == right && result == Type::BOOL;
        }
        let (Some(left), Some(right), Some(result)) = (self.numbers(left), self.numbers(right), self.numbers(result))
        else {
            return false;
        };
        let fits = |side| side == result.1 || side == Dimensions::Scalar && self.allows(Shorthand::ScalarOperands);
        let is_uniform = left.0 == right.0 && left.0 == result.0;
        let elements_fit = match op {
            Add | Subtract | Multiply | Divide | Remainder => is_uniform && left.0 != Scalar::Bool,
            And | Or | Xor => is_uniform && !left.0.is_float(),
            ShiftLeft | ShiftRight => left.0 == result.0 && left.0.is_integer() && right.0.is_integer(),
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => {
                left.0 == right.0 && result.0 == Scalar::Bool
            }
        };
        elements_fit && fits(left.1) && fits(right.1) && (left.1 == result.1 || right.1 == result.1)
    }

    fn selects(&self, condition: Type, choices: [Type; 2], result: Type) -> bool {
        self.module.types.scalar_of(condition) == Some(Scalar::Bool)
            && (condition == Type::BOOL || self.same_dimensions(condition, result))
            && choices.iter().all(|&choice| self.accepts(result, choice))
    }

    fn multiplies(&self, left: Type, right: Type, result: Type) -> bool {
        use Dimensions::*;
        let (Some(left), Some(right), Some(result)) = (self.numbers(left), self.numbers(right), self.numbers(result))
        else {
            return false;
        };
        let vector = |length| if length == 1 { Scalar } else { Vector(length) };
        let product = match (left.1, right.1) {
            (Matrix(rows, inner), Matrix(also_inner, columns)) if inner == also_inner => Matrix(rows, columns),
            (Matrix(rows, inner), Vector(length)) if inner == length => vector(rows),
            (Vector(length), Matrix(inner, columns)) if inner == length => vector(columns),
            _ => return false,
        };
        left.0 == right.0 && result == (left.0, product)
    }

    fn transposes(&self, matrix: Type, result: Type) -> bool {
        let TypeKind::Matrix { element, rows, columns } = self.kind(matrix) else { return false };
        self.kind(result) == TypeKind::Matrix { element, rows: columns, columns: rows }
    }

    fn calls(&self, callee: &Function, args: &[Type], result: Type) -> bool {
        // What is appended or consumed is in the buffer's own type.
        if callee.role() == Some(Role::Queue) && self.allows(Shorthand::StoredTypes) {
            return callee.params.len() == args.len() && args.first().is_some_and(|&queue| self.is_array_buffer(queue));
        }
        callee.params.len() == args.len()
            && callee.params.iter().zip(args).all(|(param, &arg)| self.accepts(param.ty, arg))
            && self.accepts(callee.result, result)
    }

    fn points_into(&self, buffer: Type, result: Type) -> bool {
        let Some(contents) = self.pointee(result) else { return false };
        match self.kind(buffer) {
            TypeKind::Buffer(_) | TypeKind::Pointer(_) if self.allows(Shorthand::StoredTypes) => true,
            TypeKind::Buffer(Buffer { kind, element, .. }) if kind.holds_array() => {
                self.kind(contents) == TypeKind::Array(element, Length::Unbounded)
            }
            TypeKind::Buffer(Buffer { element, .. }) => self.accepts(element, contents),
            _ => false,
        }
    }

    fn is_array_buffer(&self, ty: Type) -> bool {
        self.module.types.as_buffer(ty).is_some_and(|buffer| buffer.kind.holds_array())
    }

    fn addresses_bytes(&self, buffer: Type, offset: Type) -> bool {
        self.module.types.as_buffer(buffer).is_some_and(|it| it.kind == BufferKind::ByteAddress)
            && self.is_index(offset)
    }

    fn is_atomic(&self, op: AtomicOp, args: &[Type], result: Type) -> bool {
        let Some((&pointer, operands)) = args.split_first() else { return false };
        let value = match self.pointee(pointer).map(|pointee| (pointee, self.kind(pointee))) {
            Some((_, TypeKind::Atomic(scalar))) => Type::scalar(scalar),
            Some((pointee, TypeKind::Scalar(_) | TypeKind::Vector(..))) => pointee,
            _ => return false,
        };
        let bits = self.module.types.scalar_of(value).map(|scalar| Type::scalar(scalar.unsigned()));
        let given = operands.first().copied().unwrap_or(result);
        let value =
            if bits == Some(given) && self.shorthands.contains(&Shorthand::AtomicsOnBits) { given } else { value };
        let count = match op {
            AtomicOp::Load => 0,
            AtomicOp::CompareExchange => 2,
            AtomicOp::Store | AtomicOp::Exchange | AtomicOp::Add | AtomicOp::Subtract => 1,
            AtomicOp::Min | AtomicOp::Max | AtomicOp::And | AtomicOp::Or | AtomicOp::Xor => 1,
        };
        operands.len() == count
            && operands.iter().all(|&operand| operand == value)
            && result == if op == AtomicOp::Store { Type::VOID } else { value }
    }

    fn is_texture_operation(&self, op: TextureOp, operands: TextureOperands, args: &[Type], result: Type) -> bool {
        let Some(TypeKind::Texture(texture)) = args.first().map(|&ty| self.kind(ty)) else { return false };
        if args.len() != 1 + operands.count() {
            return false;
        }
        let operand = |operand| operands.get(operand, args);
        let coordinate = operand(TextureOperand::Coordinate).and_then(|ty| self.module.types.scalar_of(ty));
        let has_sampler = match operand(TextureOperand::Sampler) {
            Some(sampler) => matches!(self.kind(sampler), TypeKind::Sampler { .. }),
            None => texture.combined,
        };
        let samples = has_sampler && coordinate.is_some_and(Scalar::is_float);
        let names_texel = coordinate.is_some_and(Scalar::is_integer);
        let is_written = texture.access != Access::Read;
        match op {
            TextureOp::Sample if operands.has(TextureOperand::Compare) => samples && result == Type::FLOAT,
            TextureOp::Sample => samples && result == texture.texel,
            TextureOp::Gather => samples && matches!(self.kind(result), TypeKind::Vector(_, 4)),
            TextureOp::Load => (names_texel || texture.shape == Shape::SubpassInput) && result == texture.texel,
            TextureOp::Store => {
                names_texel
                    && is_written
                    && operand(TextureOperand::Value) == Some(texture.texel)
                    && result == Type::VOID
            }
            TextureOp::TexelPointer => names_texel && is_written && self.space(result) == Some(AddressSpace::Texel),
            TextureOp::Size => self.is_size_of(texture, result),
            TextureOp::LevelCount | TextureOp::SampleCount => result == Type::UINT,
            TextureOp::LevelOfDetail => samples && self.kind(result) == TypeKind::Vector(Scalar::F32, 2),
        }
    }

    fn is_size_of(&self, texture: Texture, result: Type) -> bool {
        let sides = match texture.shape {
            Shape::D1 | Shape::Buffer => 1,
            Shape::D2 | Shape::Cube | Shape::SubpassInput => 2,
            Shape::D3 => 3,
        };
        match sides + u32::from(texture.arrayed) {
            1 => result == Type::UINT,
            count => self.kind(result) == TypeKind::Vector(Scalar::U32, count),
        }
    }

    fn vertex_of(&self, stream: Type) -> Option<Type> {
        match self.kind(self.pointee(stream)?) {
            TypeKind::Stream { vertex, .. } => Some(vertex),
            _ => None,
        }
    }
}
