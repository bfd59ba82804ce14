//! Appends instructions to a function, working out their types and folding constants on the way.

use crate::{
    Access, AddressSpace, Args, BinaryOp, Block, BufferKind, FuncId, Function, Hint, Inst, InstId, Length, Module, Op,
    Scalar, Stmt, Swizzle, Type, TypeKind, UnaryOp, Value,
};
use slang_base::{Span, Symbol};

/// A function under construction. It is apart from the module, so that building one can pause to declare another.
#[derive(Debug)]
pub struct Draft {
    pub function: Function,
    /// The innermost open block.
    pub block: Block,
    /// Given to each new instruction.
    pub span: Span,
}

impl Draft {
    pub fn new(function: Function) -> Draft {
        Draft { span: function.span, function, block: Block::new() }
    }

    pub fn finish(mut self) -> Function {
        self.function.body = self.block;
        self.function
    }
}

pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub draft: &'a mut Draft,
}

impl Builder<'_> {
    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(&self.draft.function, value)
    }

    pub fn kind_of(&self, value: Value) -> TypeKind {
        self.module.types.kind(self.type_of(value))
    }

    /// The type that a pointer points to.
    pub fn pointee_of(&self, pointer: Value) -> Type {
        self.module.types.pointee(self.type_of(pointer))
    }

    /// The address space of a pointer; `None` for any other value.
    pub fn space_of(&self, value: Value) -> Option<AddressSpace> {
        match self.kind_of(value) {
            TypeKind::Pointer(pointer) => Some(pointer.space),
            _ => None,
        }
    }

    pub fn inst(&self, id: InstId) -> &Inst {
        &self.draft.function.insts[id]
    }

    pub fn inst_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.draft.function.insts[id]
    }

    pub fn as_int(&self, value: Value) -> Option<i64> {
        match value {
            Value::Const(constant) => self.module.constants.as_int(constant),
            _ => None,
        }
    }

    /// Whether the open block has ended, so that anything more is dropped.
    pub fn has_exited(&self) -> bool {
        matches!(self.draft.block.as_slice(), [.., last] if last.is_exit())
    }

    pub fn push(&mut self, stmt: Stmt) {
        if !self.has_exited() {
            self.draft.block.push(stmt);
        }
    }

    /// The one way to add an instruction. The result may be a constant or an earlier value instead.
    pub fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        if let Some(known) = self.shortcut(op, args, ty) {
            return known;
        }
        let inst = Inst { op, args: Args::of(args), ty, name: None, span: self.draft.span };
        let inst = self.draft.function.insts.push(inst);
        if !self.has_exited() {
            self.draft.block.push(Stmt::Eval(inst));
        }
        Value::Inst(inst)
    }

    /// Gives the user's name to a value that has none yet.
    pub fn name(&mut self, value: Value, name: Symbol) {
        if let Value::Inst(inst) = value {
            self.draft.function.insts[inst].name.get_or_insert(name);
        }
    }

    /// Emits a whole block, which must not follow an exit.
    pub fn append(&mut self, mut block: Block) {
        if self.draft.block.is_empty() {
            self.draft.block = block;
        } else {
            self.draft.block.append(&mut block);
        }
    }

    /// Collects what `fill` emits into a block of its own.
    pub fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.draft.block);
        fill(self);
        std::mem::replace(&mut self.draft.block, outer)
    }

    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.push(Stmt::If { condition, then, otherwise, hint: Hint::None });
    }

    /// Runs what `fill` emits for each `int` from 0 up to `count`.
    pub fn count_up_to(&mut self, count: Value, fill: impl FnOnce(&mut Self, Value)) {
        let count = self.convert(count, Scalar::I32);
        let (zero, one) = (self.int(Scalar::I32, 0), self.int(Scalar::I32, 1));
        let counter = self.variable_holding(zero);
        let label = self.draft.function.new_label();
        let body = self.nested(|b| {
            let index = b.load(counter);
            let more = b.binary(BinaryOp::Less, index, count);
            b.branch(more, Block::new(), vec![Stmt::Break(label)]);
            fill(b, index);
        });
        let continuing = self.nested(|b| {
            let index = b.load(counter);
            let next = b.binary(BinaryOp::Add, index, one);
            b.store(counter, next);
        });
        let max_iterations = self.as_int(count).map(|count| count as u32);
        self.push(Stmt::Loop { label, body, continuing, hint: Hint::None, max_iterations, span: self.draft.span });
    }

    pub fn int(&mut self, scalar: Scalar, value: i64) -> Value {
        Value::Const(self.module.constants.int(scalar, value))
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.int(Scalar::U32, i64::from(value))
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.int(Scalar::Bool, i64::from(value))
    }

    pub fn float(&mut self, scalar: Scalar, value: f64) -> Value {
        Value::Const(self.module.constants.float(scalar, value))
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        Value::Const(self.module.zero(ty))
    }

    pub fn variable(&mut self, ty: Type) -> Value {
        let pointer = self.module.types.pointer(ty, AddressSpace::Function, None);
        self.emit(Op::Variable, &[], pointer)
    }

    pub fn variable_holding(&mut self, value: Value) -> Value {
        let variable = self.variable(self.type_of(value));
        self.store(variable, value);
        variable
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        let ty = self.pointee_of(pointer);
        self.emit(Op::Load, &[pointer], ty)
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        self.emit(Op::Store, &[pointer, value], Type::VOID);
    }

    pub fn field_pointer(&mut self, base: Value, index: u32) -> Value {
        let TypeKind::Pointer(pointer) = self.kind_of(base) else { unreachable!("a field of a non-pointer") };
        let field = &self.module.types.fields(pointer.pointee)[index as usize];
        let (pointee, layout) = (field.ty, pointer.layout.map(|layout| layout.within(field)));
        let ty = self.module.types.pointer(pointee, pointer.space, layout);
        self.emit(Op::FieldPointer(index), &[base], ty)
    }

    /// Index 0 of a scalar is the scalar, since that is what a vector of one element became.
    pub fn element_pointer(&mut self, base: Value, index: Value) -> Value {
        let TypeKind::Pointer(pointer) = self.kind_of(base) else { unreachable!("an element of a non-pointer") };
        let Some(element) = self.module.types.element(pointer.pointee) else { return base };
        let ty = self.module.types.pointer(element, pointer.space, pointer.layout);
        self.emit(Op::ElementPointer, &[base, index], ty)
    }

    pub fn buffer_pointer(&mut self, handle: Value) -> Value {
        let TypeKind::Buffer(buffer) = self.kind_of(handle) else { unreachable!("the contents of a non-buffer") };
        let space = match buffer.kind {
            BufferKind::Constant | BufferKind::ParameterBlock => AddressSpace::Uniform,
            BufferKind::PushConstant => AddressSpace::PushConstant,
            BufferKind::ShaderRecord => AddressSpace::ShaderRecord,
            _ if buffer.access == Access::Read => AddressSpace::ReadOnlyStorage,
            _ => AddressSpace::Storage,
        };
        let mut contents = buffer.element;
        if buffer.kind.holds_array() {
            contents = self.module.types.intern(TypeKind::Array(contents, Length::Unbounded));
        }
        let ty = self.module.types.pointer(contents, space, Some(buffer.layout));
        self.emit(Op::BufferPointer, &[handle], ty)
    }

    pub fn field(&mut self, base: Value, index: u32) -> Value {
        let ty = self.module.types.fields(self.type_of(base))[index as usize].ty;
        self.emit(Op::Field(index), &[base], ty)
    }

    /// Index 0 of a scalar is the scalar.
    pub fn element(&mut self, base: Value, index: Value) -> Value {
        let Some(ty) = self.module.types.element(self.type_of(base)) else { return base };
        self.emit(Op::Element, &[base, index], ty)
    }

    /// A struct's field, or anything else's element or row.
    pub fn part(&mut self, base: Value, index: u32) -> Value {
        if let TypeKind::Struct(_) = self.kind_of(base) {
            return self.field(base, index);
        }
        let index = self.int(Scalar::I32, i64::from(index));
        self.element(base, index)
    }

    /// As [`Self::part`], through a pointer.
    pub fn part_pointer(&mut self, base: Value, index: u32) -> Value {
        if let TypeKind::Struct(_) = self.module.types.kind(self.pointee_of(base)) {
            return self.field_pointer(base, index);
        }
        let index = self.int(Scalar::I32, i64::from(index));
        self.element_pointer(base, index)
    }

    /// Takes scalars too, and a single element.
    pub fn swizzle(&mut self, base: Value, picked: &[u8]) -> Value {
        match self.kind_of(base) {
            _ if picked.len() == 1 => self.part(base, u32::from(picked[0])),
            TypeKind::Vector(scalar, _) => {
                let ty = self.module.types.vector(scalar, picked.len() as u32);
                self.emit(Op::Swizzle(Swizzle::new(picked)), &[base], ty)
            }
            TypeKind::Scalar(scalar) => {
                let ty = self.module.types.vector(scalar, picked.len() as u32);
                self.splat(base, ty)
            }
            _ => unreachable!("a swizzle of a non-vector"),
        }
    }

    /// A scalar is made of its one part.
    pub fn construct(&mut self, ty: Type, parts: &[Value]) -> Value {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(_) => parts[0],
            _ => self.emit(Op::Construct, parts, ty),
        }
    }

    pub fn splat(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Splat, &[value], ty) }
    }

    pub fn convert(&mut self, value: Value, element: Scalar) -> Value {
        let from = self.type_of(value);
        let ty = self.module.types.with_scalar(from, element);
        if from == ty { value } else { self.emit(Op::Convert, &[value], ty) }
    }

    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Bitcast, &[value], ty) }
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Value {
        self.emit(Op::Unary(op), &[value], self.type_of(value))
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let mut ty = self.type_of(left);
        if op.is_comparison() {
            ty = self.module.types.with_scalar(ty, Scalar::Bool);
        }
        self.emit(Op::Binary(op), &[left, right], ty)
    }

    pub fn transpose(&mut self, matrix: Value) -> Value {
        let ty = self.module.types.transposed(self.type_of(matrix));
        self.emit(Op::Transpose, &[matrix], ty)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, &[condition, if_true, if_false], self.type_of(if_true))
    }

    pub fn call(&mut self, callee: FuncId, args: &[Value]) -> Value {
        self.emit(Op::Call(callee), args, self.module.functions[callee].result)
    }
}
