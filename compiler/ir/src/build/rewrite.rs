//! Rewrites functions, so that a pass states only what it changes.

use crate::{
    Block, Builder, Definition, Draft, FuncId, Function, GlobalId, Initializer, InstId, Module, Op, Stmt, Type, Value,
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
        let header = old.variant(Vec::new(), old.result);
        let stand_in = Function { definition: Definition::Elsewhere, ..header };
        std::mem::replace(old, stand_in)
    }

    /// Lends a function to a builder, with an empty open block; `build` gets the old body and emits the new one.
    pub fn rebuild(&mut self, id: FuncId, build: impl FnOnce(&mut Builder, Block)) {
        let mut draft = Draft::new(self.take_function(id));
        let body = std::mem::take(&mut draft.function.body);
        build(&mut Builder { module: self, draft: &mut draft }, body);
        self.functions[id] = draft.finish();
    }

    /// Puts what `build` emits at the start of a function.
    pub fn prepend(&mut self, id: FuncId, build: impl FnOnce(&mut Builder)) {
        self.rebuild(id, |b, body| {
            build(b);
            b.append(body);
        });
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
        if let Initializer::Constant(value) = global.initializer {
            let function = Function::new(global.name, Vec::new(), self.constants[value].ty, global.span);
            let function = self.define(function, |b| b.push(Stmt::Return(Some(Value::Const(value)))));
            self.globals[id].initializer = Initializer::Function(function);
        }
    }

    /// Offers each instruction to `edit` in order, with its arguments already replaced. What `edit` emits goes
    /// before the instruction, takes its span, and is not offered in turn.
    pub fn rewrite(&mut self, id: FuncId, mut edit: impl FnMut(&mut Builder, InstId) -> Edit) {
        self.rewrite_with(id, &mut edit);
    }

    /// Not generic, so that it is compiled once.
    fn rewrite_with(&mut self, id: FuncId, edit: &mut dyn FnMut(&mut Builder, InstId) -> Edit) {
        self.rebuild(id, |b, body| b.rewrite(body, edit));
    }
}

impl Builder<'_> {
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
        // With room for what the edits add.
        self.draft.block.reserve(block.len() + block.len() / 2);
        for mut stmt in block {
            if let Stmt::Eval(id) = stmt {
                let inst = &mut self.draft.function.insts[id];
                for arg in inst.args.iter_mut() {
                    substitute(arg, replaced);
                }
                let name = inst.name;
                self.draft.span = inst.span;
                match edit(self, id) {
                    Edit::Keep if self.has_exited() => {}
                    Edit::Keep => self.draft.block.push(stmt),
                    Edit::Replace(value) => {
                        replaced[id.index()] = Some(value);
                        if let Some(name) = name {
                            self.name(value, name);
                        }
                    }
                    Edit::Remove => {}
                }
                continue;
            }
            if let Some(operand) = stmt.operand_mut() {
                substitute(operand, replaced);
            }
            stmt.for_each_block_mut(&mut |inner| {
                let old = std::mem::take(inner);
                *inner = self.nested(|b| b.rewrite_block(old, replaced, edit));
            });
            self.push(stmt);
        }
    }

    /// As [`Self::emit`], but an operation on a path takes its type from its first argument, which may have changed.
    pub fn emit_derived(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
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
                Edit::Replace(self.emit_derived(inst.op, &inst.args.clone(), inst.ty))
            }
            _ => Edit::Keep,
        }
    }
}
