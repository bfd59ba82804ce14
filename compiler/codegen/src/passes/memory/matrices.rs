//! Rewrites the matrices and the cooperative vectors that a target lacks as arrays.
//!
//! A matrix value is an array of its rows. In memory that has a layout it is an array of its stored vectors, so a column-major
//! one is transposed as it is loaded and stored.

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::simplify::dead_code;
use crate::passes::{Abilities, Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder};
use slang_ir::{
    BinaryOp, Buffer, Builder, ConstId, ConstKind, Cooperative, Edit, FuncId, Initializer, Inst, InstId, Length,
    Module, Op, Pointer, Scalar, Type, TypeKind, Value,
};

pub const PASS: Pass = Pass::new("matrices", run).needs(&[POINTERS_HAVE_SPACES]).leaves(&[ONLY_NATIVE_MATRICES]);

pub const ONLY_NATIVE_MATRICES: Fact = Fact {
    claim: "every matrix is one that the target has",
    test: Test::NoInstruction(|cx, _, inst| lacks(cx.abilities, cx.module.types.kind(inst.ty))),
};

fn run(cx: &mut Context) {
    let abilities = cx.abilities;
    let module = &mut cx.module;
    if !module.types.any(|kind| lacks(abilities, kind)) {
        return;
    }
    let functions = module.reachable();
    let mut pass = Matrices { abilities, types: Map::default(), rows: Map::default() };
    for &function in &functions {
        pass.rows.clear();
        module.rewrite(function, |b, id| pass.expand(b, id));
    }
    for function in functions {
        pass.retype_function(module, function);
    }
    for id in module.globals.handles() {
        module.globals[id].pointer = pass.retype(module, module.globals[id].pointer, None);
        if let Initializer::Constant(value) = module.globals[id].initializer {
            module.globals[id].initializer = Initializer::Constant(pass.constant(module, value));
        }
    }
    let mut interfaces = std::mem::take(&mut module.interfaces);
    for (varying, _) in interfaces.iter_mut().flat_map(|interface| &mut interface.leaves) {
        varying.ty = pass.retype(module, varying.ty, None);
    }
    module.interfaces = interfaces;
    dead_code::run(cx);
}

fn lacks(abilities: &Abilities, kind: TypeKind) -> bool {
    match kind {
        TypeKind::Matrix { element, rows, columns } => !(abilities.has_matrix)(element, rows, columns),
        TypeKind::Cooperative(Cooperative::Vector(..)) => !abilities.has_cooperative_vectors,
        _ => false,
    }
}

/// Does an element-wise operation on cooperative vectors one element at a time.
fn by_elements(b: &mut Builder, inst: &Inst) -> Value {
    let element = b.module.types.part(inst.ty, 0);
    b.array_with(inst.ty, |b, index| {
        let pick = |&arg: &Value| if inst.op == Op::Splat { arg } else { b.element(arg, index) };
        let args: Vec<Value> = inst.args.iter().mapped(pick);
        if inst.op == Op::Splat { args[0] } else { b.emit(inst.op, &args, element) }
    })
}

/// Does an element-wise operation on matrices one row at a time.
pub fn by_rows(b: &mut Builder, inst: &Inst) -> Value {
    b.construct_with(inst.ty, |b, index, row| {
        let pick = |&arg: &Value| if let TypeKind::Matrix { .. } = b.kind_of(arg) { b.part(arg, index) } else { arg };
        let args: Vec<Value> = inst.args.iter().mapped(pick);
        if inst.op == Op::Splat { b.splat(args[0], row) } else { b.emit(inst.op, &args, row) }
    })
}

/// Slang's `mul`, from the rows of its operands. On `bool`s, it is an `or` of `and`s.
fn multiply(b: &mut Builder, left: Value, right: Value, ty: Type) -> Value {
    if let TypeKind::Matrix { .. } = b.kind_of(left) {
        return b.construct_with(ty, |b, index, part| {
            let row = b.part(left, index);
            multiply(b, row, right, part)
        });
    }
    let is_bool = b.module.types.scalar_of(ty) == Some(Scalar::Bool);
    let (times, plus) = if is_bool { (BinaryOp::And, BinaryOp::Or) } else { (BinaryOp::Multiply, BinaryOp::Add) };
    let mut sum = None;
    for (weight, row) in b.parts(left).into_iter().zip(b.parts(right)) {
        let weight = b.splat(weight, ty);
        let term = b.binary(times, weight, row);
        sum = Some(sum.map_or(term, |sum| b.binary(plus, sum, term)));
    }
    sum.unwrap_or_else(|| b.zero(ty))
}

/// Works on matrices and on arrays of vectors alike.
fn transpose(b: &mut Builder, value: Value, ty: Type) -> Value {
    let rows = b.parts(value);
    b.construct_with(ty, |b, column, row_type| {
        b.construct_with(row_type, |b, row, _| b.part(rows[row as usize], column))
    })
}

struct Matrices {
    abilities: &'static Abilities,
    /// What each type becomes, as a value or in memory of some order.
    types: Map<(Type, Option<MatrixOrder>), Type>,
    /// The matrix and index of each pointer to a row that is not stored together.
    rows: Map<Value, (Value, Value)>,
}

impl Matrices {
    fn is_lacking(&self, module: &Module, ty: Type) -> bool {
        lacks(self.abilities, module.types.kind(ty))
    }

    /// Whether `ty` holds a lacking matrix that `layout` stores by columns.
    fn is_transposed(&self, module: &Module, ty: Type, layout: Layout) -> bool {
        match module.types.kind(ty) {
            TypeKind::Array(element, _) => self.is_transposed(module, element, layout),
            TypeKind::Struct(_) => {
                module.types.fields(ty).iter().any(|field| self.is_transposed(module, field.ty, layout.within(field)))
            }
            _ => self.is_lacking(module, ty) && layout.order == MatrixOrder::ColumnMajor,
        }
    }

    fn points_to_transposed(&self, b: &Builder, pointer: Value) -> bool {
        matches!(b.kind_of(pointer), TypeKind::Pointer(Pointer { pointee, layout: Some(layout), .. })
            if self.is_transposed(b.module, pointee, layout))
    }

    /// Leaves lacking matrices only in operations that mean the same on arrays of rows.
    fn expand(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let inst = b.inst(id);
        let first = inst.args.first().copied();
        if first.is_some_and(|pointer| self.rows.contains_key(&pointer) || self.points_to_transposed(b, pointer)) {
            return self.access(b, id);
        }
        let is_lacking = |ty: Type| self.is_lacking(b.module, ty);
        if !is_lacking(inst.ty) && !inst.args.iter().any(|&arg| is_lacking(b.type_of(arg))) {
            return Edit::Keep;
        }
        let inst = inst.clone();
        let is_cooperative = matches!(b.module.types.kind(inst.ty), TypeKind::Cooperative(_));
        Edit::Replace(match inst.op {
            Op::MatrixMultiply => multiply(b, inst.args[0], inst.args[1], inst.ty),
            Op::Transpose => transpose(b, inst.args[0], inst.ty),
            Op::Select if b.type_of(inst.args[0]) == Type::BOOL => return Edit::Keep,
            Op::Splat if !self.is_lacking(b.module, inst.ty) => return Edit::Keep,
            Op::Splat | Op::Convert | Op::Unary(_) | Op::Binary(_) if is_cooperative => by_elements(b, &inst),
            Op::Splat | Op::Convert | Op::Bitcast | Op::Unary(_) | Op::Binary(_) | Op::Select => by_rows(b, &inst),
            _ => return Edit::Keep,
        })
    }

    fn access(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let Inst { op, args, ty, .. } = b.inst(id).clone();
        match (op, self.rows.get(&args[0]).copied()) {
            (Op::ElementPointer, Some((matrix, row))) => Edit::Replace(stored_element(b, matrix, row, args[1])),
            (Op::ElementPointer, None) if self.is_lacking(b.module, b.pointee_of(args[0])) => {
                if b.module.types.part_count(b.module.types.pointee(ty)).is_none() {
                    let column = b.uint(0);
                    return Edit::Replace(stored_element(b, args[0], args[1], column));
                }
                self.rows.insert(Value::Inst(id), (args[0], args[1]));
                Edit::Remove
            }
            (Op::Load, Some((matrix, row))) => Edit::Replace(load_row(b, matrix, row, ty)),
            (Op::Load, None) => Edit::Replace(self.load(b, args[0])),
            (Op::Store, row) => {
                match row {
                    Some((matrix, row)) => store_row(b, matrix, row, args[1]),
                    None => self.store(b, args[0], args[1]),
                }
                Edit::Remove
            }
            _ => Edit::Keep,
        }
    }

    fn load(&self, b: &mut Builder, pointer: Value) -> Value {
        let ty = b.pointee_of(pointer);
        if !self.points_to_transposed(b, pointer) {
            return b.load(pointer);
        }
        if let TypeKind::Array(..) = b.module.types.kind(ty) {
            return b.array_with(ty, |b, index| {
                let element = b.element_pointer(pointer, index);
                self.load(b, element)
            });
        }
        let is_matrix = self.is_lacking(b.module, ty);
        b.construct_with(ty, |b, index, part| {
            if is_matrix {
                let row = b.uint(index);
                return load_row(b, pointer, row, part);
            }
            let part = b.part_pointer(pointer, index);
            self.load(b, part)
        })
    }

    fn store(&self, b: &mut Builder, pointer: Value, value: Value) {
        if !self.points_to_transposed(b, pointer) {
            return b.store(pointer, value);
        }
        if let TypeKind::Array(..) = b.kind_of(value) {
            return b.for_each_element(value, |b, index, element| {
                let place = b.element_pointer(pointer, index);
                self.store(b, place, element);
            });
        }
        for (part, index) in b.parts(value).into_iter().zip(0..) {
            if self.is_lacking(b.module, b.type_of(value)) {
                let row = b.uint(index);
                store_row(b, pointer, row, part);
            } else {
                let place = b.part_pointer(pointer, index);
                self.store(b, place, part);
            }
        }
    }

    fn retype_function(&mut self, module: &mut Module, id: FuncId) {
        let mut function = module.take_function(id);
        function.result = self.retype(module, function.result, None);
        for param in &mut function.params {
            param.ty = self.retype(module, param.ty, None);
        }
        for (_, inst) in function.insts.iter_mut() {
            inst.ty = self.retype(module, inst.ty, None);
        }
        let mut body = std::mem::take(&mut function.body);
        function.map_uses(&mut body, &mut |value| match value {
            Value::Const(constant) => Value::Const(self.constant(module, constant)),
            _ => value,
        });
        function.body = body;
        module.functions[id] = function;
    }

    fn constant(&mut self, module: &mut Module, constant: ConstId) -> ConstId {
        let ty = self.retype(module, module.constants[constant].ty, None);
        match module.constants[constant].kind.clone() {
            _ if ty == module.constants[constant].ty => constant,
            ConstKind::Composite(parts) => {
                let parts = parts.into_iter().mapped(|part| self.constant(module, part));
                module.composite(ty, parts)
            }
            _ => module.zero(ty),
        }
    }

    fn retype(&mut self, module: &mut Module, ty: Type, mut layout: Option<Layout>) -> Type {
        // Memory that holds nothing transposed shares the types of values, so that whole loads stay whole.
        layout = layout.filter(|&layout| self.is_transposed(module, ty, layout));
        let key = (ty, layout.map(|layout| layout.order));
        if let Some(&known) = self.types.get(&key) {
            return known;
        }
        let kind = match module.types.kind(ty) {
            TypeKind::Matrix { element, rows, columns } if self.is_lacking(module, ty) => {
                let (count, length) = if layout.is_some() { (columns, rows) } else { (rows, columns) };
                TypeKind::Array(module.types.vector(element, length), Length::Fixed(count))
            }
            TypeKind::Cooperative(Cooperative::Vector(element, count)) if self.is_lacking(module, ty) => {
                TypeKind::Array(Type::scalar(element), Length::Fixed(count))
            }
            TypeKind::Array(element, length) => TypeKind::Array(self.retype(module, element, layout), length),
            TypeKind::Stream { topology, vertex } => {
                TypeKind::Stream { topology, vertex: self.retype(module, vertex, None) }
            }
            TypeKind::Patch { output, element, count } => {
                TypeKind::Patch { output, element: self.retype(module, element, None), count }
            }
            TypeKind::MeshOutput { kind, element, count } => {
                TypeKind::MeshOutput { kind, element: self.retype(module, element, None), count }
            }
            TypeKind::Pointer(pointer) => {
                TypeKind::Pointer(Pointer { pointee: self.retype(module, pointer.pointee, pointer.layout), ..pointer })
            }
            TypeKind::Buffer(buffer) => {
                TypeKind::Buffer(Buffer { element: self.retype(module, buffer.element, Some(buffer.layout)), ..buffer })
            }
            TypeKind::Struct(id) if self.reaches_lacking(module, ty, &mut Vec::new()) => {
                // The copy is known before its fields are, since one of them may point back to it.
                let copy = module.types.add_struct(module.types.structs[id].clone());
                self.types.insert(key, copy);
                let TypeKind::Struct(copy_id) = module.types.kind(copy) else { return copy };
                for (index, field) in module.types.fields(ty).to_vec().iter().enumerate() {
                    let layout = layout.map(|layout| layout.within(field));
                    module.types.structs[copy_id].fields[index].ty = self.retype(module, field.ty, layout);
                }
                return copy;
            }
            kind => kind,
        };
        let result = module.types.intern(kind);
        self.types.insert(key, result);
        result
    }

    fn reaches_lacking(&self, module: &Module, ty: Type, seen: &mut Vec<Type>) -> bool {
        match module.types.kind(ty) {
            TypeKind::Array(element, _) | TypeKind::Buffer(Buffer { element, .. }) => {
                self.reaches_lacking(module, element, seen)
            }
            TypeKind::Pointer(pointer) => self.reaches_lacking(module, pointer.pointee, seen),
            TypeKind::Struct(_) if !seen.contains(&ty) => {
                seen.push(ty);
                module.types.fields(ty).iter().any(|field| self.reaches_lacking(module, field.ty, seen))
            }
            _ => self.is_lacking(module, ty),
        }
    }
}

/// A pointer to one element of a matrix that is about to become an array of its columns.
fn stored_element(b: &mut Builder, matrix: Value, row: Value, column: Value) -> Value {
    let TypeKind::Pointer(pointer) = b.kind_of(matrix) else { return matrix };
    let TypeKind::Matrix { element, rows, .. } = b.module.types.kind(pointer.pointee) else { return matrix };
    let stored = b.module.types.vector(element, rows);
    let stored = b.module.types.pointer(stored, pointer.space, pointer.layout);
    let stored = b.emit(Op::ElementPointer, &[matrix, column], stored);
    b.element_pointer(stored, row)
}

fn load_row(b: &mut Builder, matrix: Value, row: Value, ty: Type) -> Value {
    b.construct_with(ty, |b, column, _| {
        let column = b.uint(column);
        let element = stored_element(b, matrix, row, column);
        b.load(element)
    })
}

fn store_row(b: &mut Builder, matrix: Value, row: Value, value: Value) {
    for (part, column) in b.parts(value).into_iter().zip(0..) {
        let column = b.uint(column);
        let element = stored_element(b, matrix, row, column);
        b.store(element, part);
    }
}
