//! Library functions that are IR operations, as `[__op]` marks them.

use crate::intrinsics::text_arg;
use crate::places::{Place, Val};
use crate::{Lowerer, codes};
use slang_ir::{
    AddressSpace, AtomicOp, Barrier, BarrierScope, BinaryOp, Length, Op, Scalar, Shape, TextureOp, TextureOperand,
    TextureOperands, Type, TypeKind, UnaryOp, Value,
};
use slang_sema::{Callee, DeclId, Direction, Signature, Ty};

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

impl Lowerer<'_> {
    pub fn operation_name(&self, decl: DeclId) -> Option<&'static str> {
        let decl = &self.program.decls[decl];
        text_arg(decl.attribute(if decl.is_library() { "__op" } else { "__intrinsic_op" })?, 0)
            .map(|name| slang_base::Symbol::new(name).as_str())
    }

    /// `None` if the callee is no operation, or the target has a spelling for it.
    pub fn operation(&mut self, callee: &Callee, signature: &Signature, args: &[Place]) -> Option<Val> {
        let (name, ty) = (self.operation_name(callee.decl)?, signature.result);
        if self.program.decls[callee.decl].has_attribute("__on") && self.spelling(callee.decl, signature).is_some() {
            return None;
        }
        if matches!(name, "buffer_element" | "element" | "texture_texel" | "buffer_counter")
            && self.program.decls[callee.decl].is_library()
        {
            let place = self.referenced(callee, args.to_vec(), ty);
            return Some(self.load(&place));
        }
        let (mut values, mut written_back) = (Vec::with_capacity(args.len()), Vec::new());
        for (param, arg) in signature.params.iter().zip(args) {
            let arg = if name == "count" { arg.clone() } else { self.viewed_as(arg.clone(), param.ty) };
            values.push(match param.direction {
                Direction::In => self.load(&arg).value,
                _ if name.starts_with("atomic_") => self.reference(arg, Direction::Ref, &mut written_back),
                direction => self.reference(arg, direction, &mut written_back),
            });
        }
        let value = match name.split_once('_') {
            _ if !self.program.decls[callee.decl].is_library() => self.slangc_operation(name, &values, ty),
            Some(("atomic", op)) => self.atomic(op, values, ty),
            Some(("texture", op)) => self.texture(op, signature, &values),
            _ if name == "barrier" => self.barrier(callee.decl),
            _ if name == "dynamic_object" => self.dynamic_object(values[0], values[1], ty),
            _ => self.plain_operation(name, values, ty),
        };
        for (place, temporary) in written_back {
            let value = self.b().load(temporary);
            self.store(&place, value);
        }
        Some(Val { value, ty })
    }

    fn plain_operation(&mut self, name: &str, mut values: Vec<Value>, result: Ty) -> Value {
        let ty = self.lower_type(result);
        let op = match name {
            "convert" => return self.convert_value(values[0], ty),
            "bit_cast" => return self.bit_cast(values[0], ty, true),
            "reinterpret" => return self.bit_cast(values[0], ty, false),
            "equal" => return self.binary(BinaryOp::Equal, values[0], values[1]),
            "less" => return self.binary(BinaryOp::Less, values[0], values[1]),
            "detach" => return self.without_derivative(values[0]),
            "mul" => return self.multiply(values[0], values[1], ty),
            "count" => return self.array_length(values[0]),
            "static_assert" => return self.static_assert(values[0], values[1]),
            "require_extension" => return self.require_extension(values[0]),
            "string_hash" => return self.string_hash(values[0]),
            "make_tuple" => {
                values = values.into_iter().flat_map(|pack| self.b().parts(pack)).collect();
                Op::Construct
            }
            "printf" => {
                let pack = values.pop().map_or(Vec::new(), |pack| self.b().parts(pack));
                values.extend(pack);
                Op::Printf
            }
            "buffer_length" => {
                values[0] = self.b().buffer_pointer(values[0]);
                Op::ArrayLength
            }
            "and" => Op::Binary(BinaryOp::And),
            "or" => Op::Binary(BinaryOp::Or),
            "not" => Op::Unary(UnaryOp::Not),
            "construct" => Op::Construct,
            "splat" => Op::Splat,
            "select" => Op::Select,
            "transpose" => Op::Transpose,
            "non_uniform" => Op::NonUniform,
            "discard" => Op::Discard,
            "workgroup_size" => Op::WorkgroupSize,
            "resolve_handle" => Op::ResolveHandle,
            "buffer_stride" => Op::BufferStride,
            "byte_load" => Op::ByteLoad,
            "byte_store" => Op::ByteStore,
            "set_mesh_output_counts" => Op::SetMeshOutputCounts,
            "dispatch_mesh" => Op::DispatchMesh,
            "emit_vertex" => Op::EmitVertex,
            "end_primitive" => Op::EndPrimitive,
            _ => {
                return self
                    .fail(codes::NOT_SUPPORTED, format!("the operation `{name}` is not supported"), result)
                    .value;
            }
        };
        self.b().emit(op, values, ty)
    }

    /// A vector of one element has become a scalar, so the product is then a scaled row or column.
    pub fn multiply(&mut self, left: Value, right: Value, ty: Type) -> Value {
        let (scalar, matrix) = match (self.b().kind_of(left), self.b().kind_of(right)) {
            (TypeKind::Scalar(_), _) => (left, right),
            (_, TypeKind::Scalar(_)) => (right, left),
            _ => return self.b().emit(Op::MatrixMultiply, vec![left, right], ty),
        };
        let (vector, scalar) = (self.compose(&[matrix], ty), self.b().splat(scalar, ty));
        self.b().binary(BinaryOp::Multiply, vector, scalar)
    }

    fn array_length(&mut self, array: Value) -> Value {
        match self.b().kind_of(array) {
            TypeKind::Array(_, Length::Fixed(count)) => self.b().int(Scalar::I32, count.into()),
            TypeKind::Array(_, Length::Specialized(count)) => self.b().convert(Value::Const(count), Scalar::I32),
            _ => self.fail(codes::INVALID_SIZEOF, "the length of an unsized array is not known", Ty::INT).value,
        }
    }

    fn static_assert(&mut self, condition: Value, message: Value) -> Value {
        let message = self.string_of(message).map_or("", |text| text.as_str());
        match self.b().as_int(condition) {
            Some(0) => self.error(
                codes::STATIC_ASSERTION,
                format!("static assertion failed: {message}").trim_end_matches([':', ' ']),
            ),
            None => self.error(codes::NOT_CONSTANT, "the condition of `static_assert` is not known at compile time"),
            Some(_) => {}
        }
        self.lowered_void()
    }

    /// The sdbm hash, by which slangc's reflection names strings.
    fn require_extension(&mut self, name: Value) -> Value {
        match self.string_of(name) {
            Some(name) => self.draft.function.annotations.extensions.push(name),
            None => self.error(codes::NOT_CONSTANT, "an extension is named by a string literal"),
        }
        self.lowered_void()
    }

    fn string_hash(&mut self, text: Value) -> Value {
        let Some(text) = self.string_of(text) else {
            return self.fail(codes::NOT_CONSTANT, "only a string literal can be hashed", Ty::INT).value;
        };
        let hash =
            text.as_str().bytes().fold(0u32, |hash, byte| hash.wrapping_mul(65599).wrapping_add(byte as i8 as u32));
        self.b().int(Scalar::I32, hash.into())
    }

    fn atomic(&mut self, name: &str, mut values: Vec<Value>, result: Ty) -> Value {
        let (op, operands) = match name {
            "load" => (AtomicOp::Load, 0),
            "store" => (AtomicOp::Store, 1),
            "exchange" => (AtomicOp::Exchange, 1),
            "compare_exchange" => (AtomicOp::CompareExchange, 2),
            "add" => (AtomicOp::Add, 1),
            "subtract" => (AtomicOp::Subtract, 1),
            "min" => (AtomicOp::Min, 1),
            "max" => (AtomicOp::Max, 1),
            "and" => (AtomicOp::And, 1),
            "or" => (AtomicOp::Or, 1),
            _ => (AtomicOp::Xor, 1),
        };
        let (orders, ty) = (values.split_off(1 + operands), self.lower_type(result));
        self.fence_unless(&orders, ACQUIRE);
        let value = self.b().emit(Op::Atomic(op), values, ty);
        self.fence_unless(&orders, RELEASE);
        value
    }

    /// Fences memory if one of an atomic's `MemoryOrder`s is neither relaxed nor `exempt`.
    fn fence_unless(&mut self, orders: &[Value], exempt: i64) {
        let workgroup_memory = self.current_stage().is_none_or(|stage| stage.has_workgroups());
        let barrier = Barrier { wait: None, workgroup_memory, device_memory: true, orders_atomic: true };
        let mut b = self.b();
        let mut is_needed = b.bool(false);
        for &order in orders {
            let [is_ordered, applies] = [RELAXED, exempt].map(|other| {
                let other = b.int(Scalar::I32, other);
                b.binary(BinaryOp::NotEqual, order, other)
            });
            let asks = b.binary(BinaryOp::And, is_ordered, applies);
            is_needed = b.binary(BinaryOp::Or, is_needed, asks);
        }
        if b.as_int(is_needed) != Some(0) {
            let fence = b.nested(|b| _ = b.emit(Op::Barrier(barrier), Vec::new(), Type::VOID));
            b.branch(is_needed, fence, Vec::new());
        }
    }

    fn barrier(&mut self, decl: DeclId) -> Value {
        let syntax = self.program.decls[decl].syntax.clone();
        let has = |word| {
            syntax.attribute("__op").is_some_and(|op| (1..op.args.len()).any(|index| text_arg(op, index) == Some(word)))
        };
        let wait = has("wait_workgroup")
            .then_some(BarrierScope::Workgroup)
            .or(has("wait_subgroup").then_some(BarrierScope::Subgroup));
        if wait == Some(BarrierScope::Workgroup) {
            self.require_stage("waiting for the group", "compute mesh amplification hull");
        }
        let (workgroup_memory, device_memory) = (has("workgroup_memory"), has("device_memory"));
        let barrier = Barrier { wait, workgroup_memory, device_memory, orders_atomic: false };
        self.b().emit(Op::Barrier(barrier), Vec::new(), Type::VOID)
    }

    fn texture(&mut self, name: &str, signature: &Signature, values: &[Value]) -> Value {
        let op = match name {
            "sample" => TextureOp::Sample,
            "gather" => TextureOp::Gather,
            "load" => TextureOp::Load,
            "store" => TextureOp::Store,
            "size" => TextureOp::Size,
            "level_count" => TextureOp::LevelCount,
            "sample_count" => TextureOp::SampleCount,
            _ => TextureOp::LevelOfDetail,
        };
        if let (TextureOp::Gather, TypeKind::Texture(texture)) = (op, self.b().kind_of(values[0]))
            && !matches!(texture.shape, Shape::D2 | Shape::Cube)
        {
            self.error(codes::UNAVAILABLE, "only a two-dimensional or cube texture can be gathered from");
        }
        let (mut operands, mut args) = (TextureOperands::default(), vec![values[0]]);
        for (name, operand) in TEXTURE_OPERANDS {
            if let Some(position) = signature.params.iter().position(|param| param.name.as_str() == name) {
                operands = operands.with(operand);
                args.push(values[position]);
            }
        }
        let ty = self.lower_type(signature.result);
        self.b().emit(Op::Texture(op, operands), args, ty)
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
            TextureOp::Load => described.texel,
            TextureOp::TexelPointer => self.module.types.pointer(described.texel, AddressSpace::Texel, None),
            _ => {
                operands = operands.with(TextureOperand::Value);
                Type::VOID
            }
        };
        let location = self.b().convert(location, Scalar::I32);
        self.b().emit(
            Op::Texture(op, operands),
            [texture, location].into_iter().chain(sample).chain(value).collect(),
            ty,
        )
    }

    /// Through the user's own `getDescriptorFromHandle`, if they export one.
    pub fn resolve_handle(&mut self, handle: Val) -> Value {
        let resource = self.program.builtin_arg(handle.ty, slang_sema::Builtin::DescriptorHandle).unwrap_or(Ty::ERROR);
        let decl = self.program.library_decl("getDescriptorFromHandle");
        let callee =
            Callee::new(self.program.user_override(decl).unwrap_or(decl), self.program.types.list(&[resource]));
        self.call(callee, vec![Place::Value(handle)], None).value
    }
}
