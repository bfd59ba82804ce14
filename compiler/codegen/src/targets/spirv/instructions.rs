//! Sends each instruction to its writer, and writes those on composites and stages.

use super::Writer;
use super::grammar::{self as spirv, Capability, Decoration, MemorySemantics, Scope, StorageClass, Word};
use super::sections::MAX_OPERANDS;
use crate::DebugLevel;
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Barrier, BarrierScope, Definition, Inst, InstId, Op, Scalar, Stage, Type, TypeKind, Value};

impl Writer<'_> {
    /// The id of a value. A path, a resource or a splat is written now.
    pub(super) fn value(&mut self, value: Value) -> Word {
        match value {
            Value::Const(constant) => self.constant(constant),
            Value::Param(index) => self.body.params[index as usize],
            Value::Global(global) => self.global(global),
            Value::Inst(id) if self.body.values[id.index()] != 0 => self.body.values[id.index()],
            Value::Inst(id) => match &self.current().insts[id] {
                Inst { op: Op::Splat, args, ty, .. } => self.splat(args[0], *ty),
                inst if self.module.types.as_pointer(inst.ty).is_some() => self.pointer_value(value),
                _ => self.resource(value).0,
            },
        }
    }

    pub(super) fn values(&mut self, values: &[Value]) -> Vec<Word> {
        let mut words = Vec::with_capacity(values.len());
        for &value in values {
            words.push(self.value(value));
        }
        words
    }

    pub(super) fn instruction(&mut self, id: InstId) {
        let inst = &self.current().insts[id];
        let types = &self.module.types;
        let is_deferred = match inst.op {
            Op::FieldPointer(_) | Op::ElementPointer | Op::BufferPointer | Op::BytePointer => true,
            Op::Splat => types.scalar_of(inst.ty).is_some(),
            Op::Load | Op::Element => types.is_resource(types.innermost(inst.ty)),
            Op::Call(_) => self.has_vulkan_model && self.stands_for_callback(inst),
            _ => false,
        };
        if is_deferred {
            return;
        }
        self.span = inst.span.or(self.span);
        self.mark_line();
        let word = self.evaluate(inst);
        self.body.values[id.index()] = word;
        if let (Some(name), true) = (inst.name, self.options.debug != DebugLevel::None && word != 0) {
            self.out.name(word, name.as_str());
        }
    }

    /// Gives 0 for an instruction that has no value.
    fn evaluate(&mut self, inst: &Inst) -> Word {
        let args = inst.args.as_slice();
        match inst.op {
            Op::Variable => self.local_variable(self.module.types.pointee(inst.ty)),
            Op::Load => self.load(args[0]),
            Op::Store => self.store(args[0], args[1]),
            Op::OffsetPointer => self.offset_pointer(inst),
            Op::ArrayLength => self.array_length(args[0]),
            Op::Atomic(op) => self.atomic(op, args),
            Op::Field(index) => {
                let (whole, ty) = (self.value(args[0]), self.ty(inst.ty));
                self.op(spirv::Op::CompositeExtract, ty, &[whole, index])
            }
            Op::Element => self.element(args[0], args[1], inst.ty),
            Op::Swizzle(swizzle) => {
                let (vector, ty) = (self.value(args[0]), self.ty(inst.ty));
                let [x, y, z, w] = swizzle.elements.map_each(Word::from);
                self.op(spirv::Op::VectorShuffle, ty, &[vector, vector, x, y, z, w][..2 + swizzle.picked().len()])
            }
            Op::Construct => self.plain(spirv::Op::CompositeConstruct, inst),
            Op::Splat => self.splat(args[0], inst.ty),
            Op::Convert | Op::Unary(_) | Op::Binary(_) => self.element_wise(inst),
            Op::Bitcast => self.bitcast(args[0], inst.ty),
            Op::Select => self.select(inst),
            Op::MatrixMultiply => self.multiply(inst),
            Op::Transpose => self.plain(spirv::Op::Transpose, inst),

            Op::NonUniform => {
                let copy = self.plain(spirv::Op::CopyObject, inst);
                self.mark_non_uniform(copy);
                copy
            }
            Op::Call(callee) => match &self.module.functions[callee].definition {
                Definition::Intrinsic(intrinsic) => self.intrinsic(intrinsic, inst),
                _ => {
                    self.body.written.depends_on_stage |= self.functions[callee.index()].depends_on_stage;
                    let mut operands = vec![self.functions[callee.index()].id];
                    operands.extend(self.values(args));
                    let ty = self.ty(self.module.functions[callee].result);
                    self.op(spirv::Op::FunctionCall, ty, &operands)
                }
            },
            Op::Assembly(block) => self.assembly(&self.module.assembly[block], inst),
            Op::BufferStride => match self.module.types.kind(self.type_of(args[0])) {
                TypeKind::Buffer(buffer) => self.uint(self.stride(buffer.element, buffer.layout)),
                _ => self.uint(0),
            },
            Op::Texture(op, operands) => self.texture(op, operands, inst),
            Op::ResolveHandle => self.plain(spirv::Op::ConvertUToAccelerationStructureKHR, inst),
            Op::Printf => {
                let mut operands = vec![self.out.import("NonSemantic.DebugPrintf"), 1];
                operands.extend(self.values(args));
                let void = self.ty(Type::VOID);
                self.op(spirv::Op::ExtInst, void, &operands)
            }
            _ => {
                self.effect(inst);
                0
            }
        }
    }

    fn effect(&mut self, inst: &Inst) {
        match inst.op {
            Op::Barrier(barrier) => self.barrier(barrier),
            // Before SPIR-V 1.6, demotion is an extension that the application must turn on.
            Op::Discard if self.out.minor_version < 6 && self.body.open_continuings == 0 => {
                self.terminate(spirv::Op::Kill, &[])
            }
            Op::Discard => {
                self.out.require(Capability::DemoteToHelperInvocation);
                self.statement(spirv::Op::DemoteToHelperInvocation, &[]);
            }
            Op::SetMeshOutputCounts => {
                let operands = self.values(&inst.args);
                self.statement(spirv::Op::SetMeshOutputsEXT, &operands);
            }
            Op::DispatchMesh => {
                let operands = self.values(&inst.args);
                self.terminate(spirv::Op::EmitMeshTasksEXT, &operands);
            }
            Op::EmitVertex => self.statement(spirv::Op::EmitVertex, &[]),
            Op::EndPrimitive => self.statement(spirv::Op::EndPrimitive, &[]),
            _ => _ = self.unsupported("this buffer must be a shader parameter, or an element of one"),
        }
    }

    /// An instruction whose operands are the arguments.
    pub(super) fn plain(&mut self, op: spirv::Op, inst: &Inst) -> Word {
        let (operands, ty) = (self.values(&inst.args), self.ty(inst.ty));
        self.composite_op(op, ty, &operands)
    }

    pub(super) fn composite_op(&mut self, op: spirv::Op, ty: Word, operands: &[Word]) -> Word {
        if operands.len() > MAX_OPERANDS {
            return self.unsupported(format!("an array value cannot have more than {MAX_OPERANDS} elements in SPIR-V"));
        }
        self.op(op, ty, operands)
    }

    pub(super) fn mark_non_uniform(&mut self, id: Word) {
        self.out.require(Capability::ShaderNonUniform);
        self.out.decorate(id, Decoration::NonUniform, &[]);
    }

    fn splat(&mut self, element: Value, ty: Type) -> Word {
        let (mut part, word) = (self.value(element), self.ty(ty));
        if let Some(narrow) = self.narrow_element_type(ty) {
            part = self.op(spirv::Op::Bitcast, narrow, &[part]);
        }
        let count = match self.module.types.kind(ty) {
            TypeKind::Matrix { element, rows, columns } => {
                let row = self.vector_type(element, columns);
                part = self.op(spirv::Op::CompositeConstruct, row, &[part; 4][..columns as usize]);
                rows
            }
            TypeKind::Array(_, length) => default_length(self.module, length),
            _ => self.module.types.part_count(ty).unwrap_or(1),
        };
        self.composite_op(spirv::Op::CompositeConstruct, word, &vec![part; (count as usize).min(MAX_OPERANDS + 1)])
    }

    fn element(&mut self, whole: Value, index: Value, ty: Type) -> Word {
        let (whole_type, ty) = (self.type_of(whole), self.ty(ty));
        let count = self.module.types.part_count(whole_type).unwrap_or(0);
        if let Some(index) = self.constant_index(index).filter(|&index| index < count) {
            let whole = self.value(whole);
            return self.op(spirv::Op::CompositeExtract, ty, &[whole, index]);
        }
        let index = self.index(index);
        let (variable, class) = match (whole, self.module.types.kind(whole_type)) {
            (_, TypeKind::Vector(..)) => {
                let whole = self.value(whole);
                return self.op(spirv::Op::VectorExtractDynamic, ty, &[whole, index]);
            }
            (Value::Const(table), _) if !self.must_be_built(whole_type) => (self.table(table), StorageClass::Private),
            _ => {
                let operands = [self.local_variable(whole_type), self.value(whole)];
                self.statement(spirv::Op::Store, &operands);
                (operands[0], StorageClass::Function)
            }
        };
        let stored = self.narrow_element_type(whole_type).unwrap_or(ty);
        let pointer = self.pointer_type(class, stored);
        let pointer = self.op(spirv::Op::AccessChain, pointer, &[variable, index]);
        let element = self.op(spirv::Op::Load, stored, &[pointer]);
        if stored == ty { element } else { self.op(spirv::Op::Bitcast, ty, &[element]) }
    }

    pub(super) fn constant_index(&self, value: Value) -> Option<u32> {
        let Value::Const(constant) = value else { return None };
        u32::try_from(self.module.constants.as_int(constant)?).ok()
    }

    /// Unrolling leaves negative constants in code that never runs, and SPIR-V refuses them even there.
    pub(super) fn index(&mut self, value: Value) -> Word {
        match value {
            Value::Const(constant) if matches!(self.module.constants.as_int(constant), Some(..0)) => self.uint(0),
            // A pipeline may make it negative in a branch that it never takes, and a constant index must not be.
            Value::Const(constant) if self.module.constants.is_specialized(constant) => {
                let (from, word) = (self.shape(self.type_of(value)).0, self.value(value));
                self.convert(from, Scalar::U32, 1, word)
            }
            _ => self.offset(value),
        }
    }

    /// An access chain takes its operands as signed, so a narrow unsigned one is widened.
    pub(super) fn offset(&mut self, value: Value) -> Word {
        if let Some(index) = self.constant_index(value) {
            return self.uint(index);
        }
        let word = self.value(value);
        match self.module.types.scalar_of(self.type_of(value)) {
            Some(from @ (Scalar::Bool | Scalar::U8 | Scalar::U16)) => self.convert(from, Scalar::U32, 1, word),
            _ => word,
        }
    }

    fn barrier(&mut self, barrier: Barrier) {
        self.body.written.depends_on_stage = true;
        let mut semantics = MemorySemantics::RELAXED;
        semantics.add_if(MemorySemantics::WORKGROUP_MEMORY, barrier.workgroup_memory);
        semantics.add_if(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, barrier.device_memory);
        let semantics = self.barrier_semantics(semantics);
        let scope = match barrier.wait {
            _ if barrier.device_memory => self.widest_scope(),
            Some(BarrierScope::Subgroup) => Scope::Subgroup,
            // Waiting is what makes a hull shader's outputs visible.
            _ if semantics == MemorySemantics::RELAXED || self.body.stage == Stage::Hull && !self.has_vulkan_model => {
                Scope::Invocation
            }
            _ => Scope::Workgroup,
        };
        let (scope, semantics) = (self.uint(scope.word), self.uint(semantics.word));
        match barrier.wait {
            None => self.statement(spirv::Op::MemoryBarrier, &[scope, semantics]),
            Some(group) => {
                let group = if group == BarrierScope::Subgroup { Scope::Subgroup } else { Scope::Workgroup };
                if group == Scope::Subgroup {
                    self.out.require(Capability::GroupNonUniform);
                }
                let group = self.uint(group.word);
                self.statement(spirv::Op::ControlBarrier, &[group, scope, semantics]);
            }
        }
    }
}
