//! Library functions that are IR operations, as `[__op]` marks them.

use crate::body::{BodyLowerer, Place, Val};
use crate::codes;
use crate::emit::Emit;
use crate::library::LibraryOp;
use slang_base::lists::*;
use slang_ir::{
    Access, AddressSpace, AtomicOp, Barrier, BarrierScope, BinaryOp, Length, Op, Scalar, Shape, Stage, TextureOp,
    TextureOperand, TextureOperands, Type, TypeKind, Value,
};
use slang_sema::{Callee, Direction, Signature, Ty};

// The first cases of the library's `MemoryOrder`.
const RELAXED: i64 = 0;
const ACQUIRE: i64 = 1;
const RELEASE: i64 = 2;

/// The names of a texture operation's parameters, in the order of the operands.
const TEXTURE_OPERANDS: [(&str, TextureOperand); 14] = {
    use TextureOperand::*;
    [
        ("sampler", Sampler),
        ("location", Coordinate),
        ("compare", Compare),
        ("bias", Bias),
        ("level", Level),
        ("gradientX", GradientX),
        ("gradientY", GradientY),
        ("offset", Offset),
        ("offsets", Offsets),
        ("minLevel", MinLevel),
        ("sampleIndex", SampleIndex),
        ("component", Component),
        ("status", Status),
        ("value", Value),
    ]
};

impl BodyLowerer<'_, '_> {
    /// `None` if the callee is no operation, or the target has a spelling for it.
    pub fn operation(&mut self, callee: &Callee, signature: &Signature, args: &[Place]) -> Option<Val> {
        let ty = signature.result;
        let Some(traits) = self.cx.traits(callee.decl) else { return self.borrowed_operation(callee.decl, args, ty) };
        let op = traits.operation.filter(|_| self.cx.library_spelling(&traits, signature).is_none())?;
        if let LibraryOp::Place(_) = op {
            let place = self.referenced(callee, args.to_vec(), ty);
            return Some(self.load(&place));
        }
        let mut values = Vec::with_capacity(args.len());
        let mut written_back = Vec::new();
        for (param, arg) in signature.params.iter().zip(args) {
            // An array that is passed as unsized still has its length.
            let arg = if op == LibraryOp::ArrayLength { arg.clone() } else { self.viewed_as(arg.clone(), param.ty) };
            values.push(match (param.direction, op) {
                (Direction::In, _) => self.load(&arg).value,
                (_, LibraryOp::Atomic(_)) => self.reference(arg, Direction::Ref, &mut written_back),
                (direction, _) => self.reference(arg, direction, &mut written_back),
            });
        }
        let value = self.apply(op, values, signature);
        for (place, temporary) in written_back {
            let value = self.b().load(temporary);
            self.store(&place, value);
        }
        Some(Val { value, ty })
    }

    fn apply(&mut self, op: LibraryOp, mut values: Vec<Value>, signature: &Signature) -> Value {
        let result = signature.result;
        let ty = self.cx.lower_type(result);
        match op {
            LibraryOp::Plain(op) => self.b().emit(op, &values, ty),
            LibraryOp::Place(_) => unreachable!("a place is loaded before its operands are"),
            LibraryOp::Atomic(op) => self.atomic(op, values, ty),
            LibraryOp::Texture(op) => self.texture(op, signature, &values),
            LibraryOp::Barrier(barrier) => {
                if barrier.wait == Some(BarrierScope::Workgroup) {
                    self.cx.require_stage(
                        "waiting for the group",
                        &[Stage::Compute, Stage::Mesh, Stage::Task, Stage::Hull],
                    );
                }
                self.b().emit(Op::Barrier(barrier), &[], ty)
            }
            LibraryOp::Compare(op) => self.binary(op, values[0], values[1]),
            LibraryOp::Convert => self.convert_value(values[0], ty),
            LibraryOp::Zero => self.b().zero(ty),
            // A wrong number of parts has been reported.
            LibraryOp::Assemble => match self.b().parts(values[0]) {
                parts if self.cx.module.types.part_count(ty) == Some(parts.len() as u32) => {
                    self.b().construct(ty, &parts)
                }
                _ => self.b().zero(ty),
            },
            LibraryOp::BitCast => self.bit_cast(values[0], ty, true),
            LibraryOp::Reinterpret => self.bit_cast(values[0], ty, false),
            LibraryOp::Detach => self.without_derivative(values[0]),
            LibraryOp::Multiply => self.multiply(values[0], values[1], ty),
            LibraryOp::ArrayLength => self.array_length(values[0]),
            LibraryOp::BufferLength => {
                let elements = self.b().buffer_pointer(values[0]);
                self.b().emit(Op::ArrayLength, &[elements], ty)
            }
            LibraryOp::MakeTuple => {
                let parts = values.into_iter().flat_mapped(|pack| self.b().parts(pack));
                self.b().emit(Op::Construct, &parts, ty)
            }
            LibraryOp::DynamicObject => self.dynamic_object(values[0], values[1], result),
            LibraryOp::Printf => {
                let pack = values.pop().map_or(Vec::new(), |pack| self.b().parts(pack));
                values.extend(pack);
                self.b().emit(Op::Printf, &values, ty)
            }
            LibraryOp::StaticAssert => self.static_assert(values[0], values[1]),
            LibraryOp::StringHash => self.string_hash(values[0]),
            LibraryOp::RequireExtension => self.require_extension(values[0]),
            LibraryOp::CheckCoherent => self.check_coherent(values[0], values[1]),
        }
    }

    fn check_coherent(&mut self, pointer: Value, alignment: Value) -> Value {
        let pointee = self.b().pointee_of(pointer);
        let alignment = self.b().as_int(alignment).unwrap_or(0);
        // Anything else has one form in memory and another as a value.
        let bytes = match self.cx.module.types.kind(pointee) {
            TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) if scalar != Scalar::Bool => scalar.bits() / 8,
            TypeKind::Pointer(_) => 8,
            _ => {
                self.cx.error(
                    codes::UNSUPPORTED,
                    "a coherent access is to a number, a vector or a pointer; take each part in turn",
                );
                return self.void();
            }
        };
        if alignment < i64::from(bytes) || alignment.count_ones() != 1 {
            self.cx.error(codes::UNSUPPORTED, format!("the alignment must be a power of two, and at least {bytes}"));
        }
        self.void()
    }

    /// A vector of one element has become a scalar, so the product is then a scaled row or column.
    pub fn multiply(&mut self, left: Value, right: Value, ty: Type) -> Value {
        let (scalar, matrix) = match (self.b().kind_of(left), self.b().kind_of(right)) {
            (TypeKind::Scalar(_), _) => (left, right),
            (_, TypeKind::Scalar(_)) => (right, left),
            _ => return self.b().emit(Op::MatrixMultiply, &[left, right], ty),
        };
        let vector = self.compose(&[matrix], ty);
        let scalar = self.b().splat(scalar, ty);
        self.b().binary(BinaryOp::Multiply, vector, scalar)
    }

    fn array_length(&mut self, array: Value) -> Value {
        match self.b().kind_of(array) {
            TypeKind::Array(_, Length::Fixed(count)) => self.b().int(Scalar::I32, count.into()),
            TypeKind::Array(_, Length::Specialized(count)) => self.b().convert(Value::Const(count), Scalar::I32),
            _ => self.cx.fail(codes::INVALID_SIZEOF, "the length of an unsized array is not known", Ty::INT).value,
        }
    }

    fn static_assert(&mut self, condition: Value, message: Value) -> Value {
        let message = self.string_of(message).map_or("", |text| text.as_str());
        match self.b().as_int(condition) {
            Some(0) => self.cx.error(
                codes::STATIC_ASSERTION,
                format!("static assertion failed: {message}").trim_end_matches([':', ' ']),
            ),
            None => self.cx.error(codes::NOT_CONSTANT, "the condition of `static_assert` is not known at compile time"),
            Some(_) => {}
        }
        self.void()
    }

    fn require_extension(&mut self, name: Value) -> Value {
        match self.string_of(name) {
            Some(name) => self.draft.function.annotations.extensions.push(name),
            None => self.cx.error(codes::NOT_CONSTANT, "an extension is named by a string literal"),
        }
        self.void()
    }

    fn string_hash(&mut self, text: Value) -> Value {
        let Some(text) = self.string_of(text) else {
            return self.cx.fail(codes::NOT_CONSTANT, "only a string literal can be hashed", Ty::INT).value;
        };
        self.b().int(Scalar::I32, hash_of(text).into())
    }

    fn atomic(&mut self, op: AtomicOp, mut values: Vec<Value>, ty: Type) -> Value {
        let operands = match op {
            AtomicOp::Load => 0,
            AtomicOp::CompareExchange => 2,
            _ => 1,
        };
        let orders = values.split_off(1 + operands);
        self.fence_unless(&orders, ACQUIRE);
        let value = self.b().emit(Op::Atomic(op), &values, ty);
        self.fence_unless(&orders, RELEASE);
        value
    }

    /// Fences memory if one of an atomic's `MemoryOrder`s is neither relaxed nor `exempt`.
    fn fence_unless(&mut self, orders: &[Value], exempt: i64) {
        let workgroup_memory = self.cx.current_stage().is_none_or(|stage| stage.has_workgroups());
        let barrier = Barrier { wait: None, workgroup_memory, device_memory: true, orders_atomic: true };
        let mut b = self.b();
        let mut is_needed = b.bool(false);
        for &order in orders {
            let [is_ordered, applies] = [RELAXED, exempt].map_each(|other| {
                let other = b.int(Scalar::I32, other);
                b.binary(BinaryOp::NotEqual, order, other)
            });
            let asks = b.binary(BinaryOp::And, is_ordered, applies);
            is_needed = b.binary(BinaryOp::Or, is_needed, asks);
        }
        if b.as_int(is_needed) != Some(0) {
            let fence = b.nested(|b| _ = b.emit(Op::Barrier(barrier), &[], Type::VOID));
            b.branch(is_needed, fence, Vec::new());
        }
    }

    fn texture(&mut self, op: TextureOp, signature: &Signature, values: &[Value]) -> Value {
        if let (TextureOp::Gather, TypeKind::Texture(texture)) = (op, self.b().kind_of(values[0]))
            && !matches!(texture.shape, Shape::D2 | Shape::Cube)
        {
            self.cx.error(codes::UNAVAILABLE, "only a two-dimensional or cube texture can be gathered from");
        }
        let mut operands = TextureOperands::default();
        let mut args = vec![values[0]];
        for (name, operand) in TEXTURE_OPERANDS {
            if let Some(position) = signature.params.iter().position(|param| param.name.as_str() == name) {
                operands = operands.with(operand);
                args.push(values[position]);
            }
        }
        let ty = self.cx.lower_type(signature.result);
        self.b().emit(Op::Texture(op, operands), &args, ty)
    }

    /// Loads, stores or points to one texel of a storage texture.
    pub fn texel(
        &mut self,
        op: TextureOp,
        texture: Value,
        (location, sample): (Value, Option<Value>),
        value: Option<Value>,
    ) -> Value {
        let TypeKind::Texture(described) = self.b().kind_of(texture) else { return texture };
        let mut operands = TextureOperands::default().with(TextureOperand::Coordinate);
        if sample.is_some() {
            operands = operands.with(TextureOperand::SampleIndex);
        }
        let ty = match op {
            TextureOp::Load => {
                if described.access == Access::Write {
                    self.cx.error(
                        codes::UNSUPPORTED_PLACE,
                        "this texture can only be written; use an `RWTexture` to read it",
                    );
                }
                described.texel
            }
            TextureOp::TexelPointer => self.cx.module.types.pointer(described.texel, AddressSpace::Texel, None),
            _ => {
                operands = operands.with(TextureOperand::Value);
                Type::VOID
            }
        };
        let location = self.b().convert(location, Scalar::I32);
        self.b().emit(
            Op::Texture(op, operands),
            &[texture, location].into_iter().chain(sample).chain(value).into_vec(),
            ty,
        )
    }

    /// Through the user's own `getDescriptorFromHandle`, if they export one.
    pub fn resolve_handle(&mut self, handle: Val) -> Value {
        let resource =
            self.cx.program.builtin_arg(handle.ty, slang_sema::Builtin::DescriptorHandle).unwrap_or(Ty::ERROR);
        let decl = self.cx.program.library_decl("getDescriptorFromHandle");
        let callee =
            Callee::new(self.cx.program.user_override(decl).unwrap_or(decl), self.cx.program.types.list(&[resource]));
        self.call(callee, vec![Place::Value(handle)], None).value
    }
}

/// The sdbm hash, by which slangc's reflection names strings.
pub(crate) fn hash_of(text: slang_base::Symbol) -> i32 {
    text.as_str().bytes().fold(0, |hash: i32, byte| hash.wrapping_mul(65599).wrapping_add((byte as i8).into()))
}
