//! Applies the library's scalar functions to vectors and matrices.

use crate::Lowerer;
use crate::body::{BodyLowerer, Frame, Place, Val};
use crate::emit::Emit;
use crate::instances::Source;
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Definition, Direction, FuncId, Function, Op, Scalar, Stmt, Type, TypeKind, Value};
use slang_sema::{Callee, Shape, Signature};

impl BodyLowerer<'_, '_> {
    /// `None` if the arguments are scalars after all.
    pub fn call_elementwise(&mut self, callee: &Callee, scalar: &Signature, args: &[Place]) -> Option<Val> {
        let (signature, shape) = self.cx.widened_signature(scalar, args)?;
        if let Some(result) = self.operation(callee, &signature, args) {
            return Some(result);
        }
        let function = self.cx.function(callee);
        let function = self.cx.widen(function, shape);
        Some(self.invoke(function, &signature, &[], args.to_vec()))
    }

    fn widen_body(&mut self, source: &Function, shape: Type) {
        let mut widened: Map<Value, Value> = Map::default();
        let map = |lowerer: &mut Self, widened: &Map<Value, Value>, value: Value| match value {
            Value::Const(constant) => {
                let ty = lowerer.cx.widen_type(lowerer.cx.module.constants[constant].ty, shape);
                lowerer.b().splat(value, ty)
            }
            _ => widened.get(&value).copied().unwrap_or(value),
        };
        for statement in &source.body {
            match *statement {
                Stmt::Eval(id) => {
                    let inst = &source.insts[id];
                    let args = inst.args.iter().mapped(|&arg| map(self, &widened, arg));
                    let op =
                        if let Op::Call(callee) = inst.op { Op::Call(self.cx.widen(callee, shape)) } else { inst.op };
                    let ty = self.cx.widen_type(inst.ty, shape);
                    widened.insert(Value::Inst(id), self.b().emit(op, &args, ty));
                }
                Stmt::Return(Some(value)) => {
                    let value = map(self, &widened, value);
                    self.return_value(value);
                }
                _ => {}
            }
        }
    }

    /// Calls the function for each element of a vector, or its vector form for each row of a matrix.
    fn apply_to_parts(&mut self, scalar: FuncId, shape: Type) {
        let count = self.cx.module.types.part_count(shape).unwrap_or(1);
        let part = self.cx.module.types.part(shape, 0);
        let callee = self.cx.widen(scalar, part);
        let wide = self.draft.function.params.clone();
        let narrow = self.cx.module.functions[callee].params.clone();
        let mut b = self.b();
        let mut results = Vec::new();
        for index in 0..count {
            let mut args = Vec::new();
            for ((wide, narrow), position) in wide.iter().zip(&narrow).zip(0..) {
                args.push(match wide.direction {
                    _ if wide.ty == narrow.ty => Value::Param(position),
                    Direction::In => b.part(Value::Param(position), index),
                    _ => b.part_pointer(Value::Param(position), index),
                });
            }
            results.push(b.call(callee, &args));
        }
        let result = b.draft.function.result;
        if result != Type::VOID {
            let value = b.construct(result, &results);
            self.return_value(value);
        }
    }
}

impl Lowerer<'_> {
    /// The signature that these arguments call for, and `bool`s of their shape.
    pub fn widened_signature(&mut self, scalar: &Signature, args: &[Place]) -> Option<(Signature, Type)> {
        let wider = scalar.params.iter().zip(args).find(|(param, arg)| param.ty != arg.ty())?.1;
        let shape =
            self.program.numeric(wider.ty()).map(|numeric| numeric.shape).filter(|&shape| shape != Shape::Scalar)?;
        let mut signature = scalar.clone();
        for ty in signature.params.iter_mut().map(|param| &mut param.ty).chain([&mut signature.result]) {
            if self.program.types.as_scalar(*ty).is_some() {
                *ty = self.program.shaped(*ty, shape);
            }
        }
        let bools = self.program.shaped(slang_sema::Ty::BOOL, shape);
        Some((signature, self.lower_type(bools)))
    }

    fn widen_type(&mut self, ty: Type, shape: Type) -> Type {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.module.types.with_scalar(shape, scalar),
            TypeKind::Pointer(pointer) => {
                let pointee = self.widen_type(pointer.pointee, shape);
                self.module.types.pointer(pointee, pointer.space, pointer.layout)
            }
            _ => ty,
        }
    }

    /// `scalar` with each scalar parameter, and its result, in the shape of `shape`.
    pub fn widen(&mut self, scalar: FuncId, shape: Type) -> FuncId {
        let shape = self.module.types.with_scalar(shape, Scalar::Bool);
        if shape == Type::BOOL {
            return scalar;
        }
        if let Some(&known) = self.library.widened.get(&(scalar, shape)) {
            return known;
        }
        let source = self.module.functions[scalar].clone();
        let mut function = source.variant(source.params.clone(), self.widen_type(source.result, shape));
        function.annotations = source.annotations.clone();
        for param in &mut function.params {
            param.ty = self.widen_type(param.ty, shape);
        }
        let id = self.module.functions.push(function);
        self.library.widened.insert((scalar, shape), id);
        self.instances.sources.insert(id, Source::Widened(scalar, shape));
        let is_vector = matches!(self.module.types.kind(shape), TypeKind::Vector(..));
        match source.definition {
            Definition::Intrinsic(_) if is_vector && !self.is_scalar_only(scalar) => {
                self.module.functions[id].definition = source.definition
            }
            Definition::Body if is_vector && self.is_straight(&source) => {
                self.build(id, Frame::default(), |lowerer| lowerer.widen_body(&source, shape))
            }
            _ => self.build(id, Frame::default(), |lowerer| lowerer.apply_to_parts(scalar, shape)),
        }
        id
    }

    /// A function like `widened` that calls `scalar` for each element, whatever the target has.
    pub fn element_by_element(&mut self, widened: FuncId, scalar: FuncId, shape: Type) -> FuncId {
        let source = &self.module.functions[widened];
        let id = self.module.functions.push(source.variant(source.params.clone(), source.result));
        self.build(id, Frame::default(), |lowerer| lowerer.apply_to_parts(scalar, shape));
        id
    }

    fn elementwise_origin(&self, function: FuncId) -> Option<&Callee> {
        self.callee_of(function).filter(|callee| self.program.is_elementwise(callee.decl))
    }

    fn is_scalar_only(&mut self, function: FuncId) -> bool {
        let Some(callee) = self.elementwise_origin(function).cloned() else { return false };
        let signature = self.program.signature_of(&callee);
        let Some(traits) = self.traits(callee.decl) else { return false };
        self.library_spelling(&traits, &signature).is_some_and(|spelling| spelling.is_scalar_only)
    }

    /// Whether the body means the same on vectors as it stands.
    fn is_straight(&self, function: &Function) -> bool {
        let is_scalar =
            |ty| matches!(self.module.types.kind(self.module.types.pointee(ty)), TypeKind::Scalar(_) | TypeKind::Void);
        function.body.iter().all(|statement| match *statement {
            Stmt::Return(_) => true,
            Stmt::Eval(inst) => {
                let inst = &function.insts[inst];
                let is_elementwise = match inst.op {
                    Op::Call(callee) => self.elementwise_origin(callee).is_some(),
                    Op::Variable
                    | Op::Load
                    | Op::Store
                    | Op::Unary(_)
                    | Op::Binary(_)
                    | Op::Select
                    | Op::Convert
                    | Op::Detach
                    | Op::Bitcast => true,
                    _ => false,
                };
                is_elementwise
                    && is_scalar(inst.ty)
                    && inst
                        .args
                        .iter()
                        .all(|&arg| is_scalar(self.module.type_of(function, arg)) && !matches!(arg, Value::Global(_)))
            }
            _ => false,
        })
    }
}
