//! Rewrites functions, so that a pass states only what it changes.

use crate::{
    Block, Builder, Draft, FuncId, Function, GlobalId, Inst, InstId, Length, Module, Op, Scalar, Stmt, Type, TypeKind,
    Value,
};

/// What becomes of one instruction in [`Module::rewrite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// It stays, after whatever was emitted, with any change made to it in place.
    Keep,
    Replace(Value),
    /// Its value must have no uses left.
    Remove,
}

impl Module {
    /// Takes a function out, and leaves one that has only its name and result type.
    pub fn take_function(&mut self, id: FuncId) -> Function {
        let old = &mut self.functions[id];
        std::mem::replace(old, Function::new(old.name, Vec::new(), old.result, old.span))
    }

    /// Lends a function to a builder, with an empty open block; `build` gets the old body and emits the new one.
    pub fn rebuild(&mut self, id: FuncId, build: impl FnOnce(&mut Builder, Block)) {
        let mut draft = Draft::new(self.take_function(id));
        let body = std::mem::take(&mut draft.function.body);
        build(&mut Builder { module: self, draft: &mut draft }, body);
        self.functions[id] = draft.finish();
    }

    /// Adds `function`, with the body that `build` emits.
    pub fn define(&mut self, function: Function, build: impl FnOnce(&mut Builder)) -> FuncId {
        let mut draft = Draft::new(function);
        build(&mut Builder { module: self, draft: &mut draft });
        self.functions.push(draft.finish())
    }

    /// Has each entry point set a global as it starts, where the target cannot declare it with its constant.
    pub fn defer_initializer(&mut self, id: GlobalId) {
        let global = &self.globals[id];
        if let crate::Initializer::Constant(value) = global.initializer {
            let function = Function::new(global.name, Vec::new(), self.constants[value].ty, global.span);
            let function = self.define(function, |b| b.push(Stmt::Return(Some(Value::Const(value)))));
            self.globals[id].initializer = crate::Initializer::Function(function);
        }
    }

    /// Offers each instruction to `edit` in order, with its arguments already replaced. What `edit` emits goes
    /// before the instruction, takes its span, and is not offered in turn.
    pub fn rewrite(&mut self, id: FuncId, mut edit: impl FnMut(&mut Builder, InstId) -> Edit) {
        self.rebuild(id, |b, body| b.rewrite(body, &mut edit));
    }
}

impl Builder<'_> {
    pub fn inst(&self, id: InstId) -> &Inst {
        &self.draft.function.insts[id]
    }

    pub fn inst_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.draft.function.insts[id]
    }

    /// Emits `body` as [`Module::rewrite`] would leave it.
    pub fn rewrite(&mut self, body: Block, edit: &mut dyn FnMut(&mut Builder, InstId) -> Edit) {
        let mut replaced = vec![None; self.draft.function.insts.len()];
        self.rewrite_block(body, &mut replaced, edit);
    }

    fn rewrite_block(
        &mut self,
        block: Block,
        replaced: &mut [Option<Value>],
        edit: &mut dyn FnMut(&mut Builder, InstId) -> Edit,
    ) {
        fn substitute(value: &mut Value, replaced: &[Option<Value>]) {
            if let Value::Inst(id) = *value
                && id.index() < replaced.len()
                && let Some(new) = replaced[id.index()]
            {
                *value = new;
            }
        }
        for mut stmt in block {
            if let Stmt::Eval(id) = stmt {
                let inst = &mut self.draft.function.insts[id];
                for arg in &mut inst.args {
                    substitute(arg, replaced);
                }
                let name = inst.name;
                self.draft.span = inst.span;
                match edit(self, id) {
                    Edit::Keep => self.push(stmt),
                    Edit::Replace(value) => {
                        replaced[id.index()] = Some(value);
                        name.into_iter().for_each(|name| self.name(value, name));
                    }
                    Edit::Remove => {}
                }
                continue;
            }
            if let Some(operand) = stmt.operand_mut() {
                substitute(operand, replaced);
            }
            stmt.for_each_block_mut(|inner| {
                let old = std::mem::take(inner);
                *inner = self.nested(|b| b.rewrite_block(old, replaced, edit));
            });
            self.push(stmt);
        }
    }

    /// As [`Self::emit`], but an operation on a path takes its type from its first argument, which may have changed.
    pub fn emit_derived(&mut self, op: Op, args: Vec<Value>, ty: Type) -> Value {
        match op {
            Op::FieldPointer(index) => self.field_pointer(args[0], index),
            Op::ElementPointer => self.element_pointer(args[0], args[1]),
            Op::Load => self.load(args[0]),
            Op::Field(index) => self.field(args[0], index),
            Op::Element => self.element(args[0], args[1]),
            Op::BufferPointer => self.buffer_pointer(args[0]),
            Op::NonUniform | Op::OffsetPointer => {
                let ty = self.type_of(args[0]);
                self.emit(op, args, ty)
            }
            _ => self.emit(op, args, ty),
        }
    }

    /// Gives a field or element pointer the space and layout of its base, which may have changed.
    pub fn follow_base(&mut self, id: InstId) -> Edit {
        let inst = self.inst(id);
        match inst.op {
            Op::FieldPointer(_) | Op::ElementPointer
                if self.space_of(inst.args[0]) != self.space_of(Value::Inst(id)) =>
            {
                Edit::Replace(self.emit_derived(inst.op, inst.args.clone(), inst.ty))
            }
            _ => Edit::Keep,
        }
    }

    /// Every field, element or row of a value; a scalar is its own one part.
    pub fn parts(&mut self, value: Value) -> Vec<Value> {
        let count = self.module.types.part_count(self.type_of(value)).unwrap_or(1);
        (0..count).map(|index| self.part(value, index)).collect()
    }

    /// Makes a composite of type `ty`, or a scalar, from each of its parts in turn, given its index and type.
    pub fn construct_with(&mut self, ty: Type, mut part: impl FnMut(&mut Self, u32, Type) -> Value) -> Value {
        let count = self.module.types.part_count(ty).unwrap_or(1);
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part_type = self.module.types.part(ty, index);
            parts.push(part(self, index, part_type));
        }
        self.construct(ty, parts)
    }

    /// The length of `ty`, if it is an array that is better gone through by a loop than element by element.
    fn long_length(&mut self, ty: Type) -> Option<Value> {
        const SHORT: u32 = 8;
        match self.module.types.kind(ty) {
            TypeKind::Array(_, Length::Specialized(count)) => Some(Value::Const(count)),
            TypeKind::Array(_, Length::Fixed(count)) if count > SHORT => Some(self.uint(count)),
            _ => None,
        }
    }

    /// Makes an array from each of its elements in turn, given its index.
    pub fn array_with(&mut self, ty: Type, mut element: impl FnMut(&mut Self, Value) -> Value) -> Value {
        let Some(count) = self.long_length(ty) else {
            return self.construct_with(ty, |b, index, _| {
                let index = b.int(Scalar::I32, index.into());
                element(b, index)
            });
        };
        let array = self.variable(ty);
        self.count_up_to(count, |b, index| {
            let (value, place) = (element(b, index), b.element_pointer(array, index));
            b.store(place, value);
        });
        self.load(array)
    }

    /// Visits each index and element of an array.
    pub fn for_each_element(&mut self, array: Value, mut visit: impl FnMut(&mut Self, Value, Value)) {
        let Some(count) = self.long_length(self.type_of(array)) else {
            for (element, index) in self.parts(array).into_iter().zip(0..) {
                let index = self.int(Scalar::I32, index);
                visit(self, index, element);
            }
            return;
        };
        let array = self.variable_holding(array);
        self.count_up_to(count, |b, index| {
            let place = b.element_pointer(array, index);
            let element = b.load(place);
            visit(b, index, element);
        });
    }

    /// The type that a pointer points to.
    pub fn pointee_of(&self, pointer: Value) -> Type {
        self.module.types.pointee(self.type_of(pointer))
    }

    /// The address space of a pointer; `None` for any other value.
    pub fn space_of(&self, value: Value) -> Option<crate::AddressSpace> {
        match self.kind_of(value) {
            TypeKind::Pointer(pointer) => Some(pointer.space),
            _ => None,
        }
    }
}
