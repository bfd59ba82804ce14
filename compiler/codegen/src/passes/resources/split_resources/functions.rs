//! Rewrites a function so that each operation on a value that comes apart works on its pieces.

use super::shapes::Shapes;
use crate::codes;
use crate::passes::Context;
use slang_base::lists::*;
use slang_base::{Diagnostics, Map, Symbol};
use slang_ir::{
    AddressSpace, Args, Block, Builder, Definition, Edit, FuncId, Inst, InstId, Op, Param, Stmt, Type, TypeKind, Value,
    walk_mut,
};

/// Gives whether any value came apart.
pub fn split(cx: &mut Context, id: FuncId, shapes: &Shapes, globals: &Map<Value, Vec<Value>>) -> bool {
    let (module, diagnostics) = (&mut cx.module, &mut *cx.diagnostics);
    if !matches!(module.functions[id].definition, Definition::Body) {
        return false;
    }
    let mut splitter =
        Splitter { diagnostics, shapes, globals, pieces: Map::default(), in_blocks: Map::default(), has_split: false };
    module.rebuild(id, |b, mut body| {
        splitter.signature(b, &mut body);
        b.rewrite(body, &mut |b, id| splitter.inst(b, id));
    });
    splitter.has_split
}

struct Splitter<'a> {
    diagnostics: &'a mut Diagnostics,
    shapes: &'a Shapes,
    globals: &'a Map<Value, Vec<Value>>,
    /// A pointer into a buffer has a pointer to its data, but the resources themselves.
    pieces: Map<Value, Vec<Value>>,
    /// What stands for each path into a kept parameter block.
    in_blocks: Map<Value, Value>,
    has_split: bool,
}

impl Splitter<'_> {
    fn signature(&mut self, b: &mut Builder, body: &mut Block) {
        let mut stand_ins = Vec::new();
        for param in std::mem::take(&mut b.draft.function.params) {
            let first = b.draft.function.params.len() as u32;
            if !self.shapes.comes_apart(&b.module.types, param.ty) {
                stand_ins.push(Value::Param(first));
                b.draft.function.params.push(param);
                continue;
            }
            let pieces = self.shapes.pieces(&b.module.types, b.module.types.pointee(param.ty));
            for (index, &ty) in pieces.iter().enumerate() {
                let name =
                    if index == 0 { param.name } else { Symbol::new(&format!("{}_{index}", param.name.as_str())) };
                b.draft.function.params.push(Param { name, ty, ..param.clone() });
            }
            // An instruction that no statement mentions carries the old type.
            let inst =
                Inst { op: Op::Construct, args: Args::List(Vec::new()), ty: param.ty, name: None, span: param.span };
            let stand_in = Value::Inst(b.draft.function.insts.push(inst));
            self.pieces.insert(stand_in, (first..first + pieces.len() as u32).mapped(Value::Param));
            stand_ins.push(stand_in);
        }
        if self.shapes.comes_apart(&b.module.types, b.draft.function.result) {
            b.draft.function.result = Type::VOID;
            walk_mut(body, &mut |stmt| {
                if let Stmt::Return(value) = stmt {
                    *value = None;
                }
            });
        }
        b.draft.function.map_uses(body, &mut |value| match value {
            Value::Param(index) => stand_ins[index as usize],
            Value::Const(constant) => Value::Const(self.shapes.constant(b.module, constant)),
            _ => value,
        });
    }

    fn pieces_of(&self, b: &mut Builder, value: Value) -> Vec<Value> {
        let ty = b.type_of(value);
        if let Some(pieces) = self.pieces.get(&value).or_else(|| self.globals.get(&value)) {
            return pieces.clone();
        }
        if !self.shapes.comes_apart(&b.module.types, ty) {
            return if ty == Type::VOID { Vec::new() } else { vec![value] };
        }
        let pieces = self.shapes.pieces(&b.module.types, ty);
        pieces.into_iter().mapped(|piece| if piece == ty { value } else { b.zero(piece) })
    }

    fn inst(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let inst = b.inst(id);
        let comes_apart = |ty: Type| self.shapes.comes_apart(&b.module.types, ty);
        let is_changed = |value: &Value| {
            let ty = b.type_of(*value);
            comes_apart(ty) || self.shapes.is_changed(b.module.types.pointee(ty)) || self.in_blocks.contains_key(value)
        };
        if !comes_apart(inst.ty) && !inst.args.iter().any(is_changed) {
            return Edit::Keep;
        }
        let (inst, result) = (inst.clone(), Value::Inst(id));
        let is_nested_buffer = |arg: &Value| {
            self.in_blocks.contains_key(arg)
                && b.space_of(*arg).is_none()
                && self.shapes.pieces(&b.module.types, b.type_of(*arg)).len() > 1
        };
        if let Some(&buffer) = inst.args.iter().find(|arg| inst.op != Op::BufferPointer && is_nested_buffer(arg)) {
            let pieces = self.refuse_copy(b, b.type_of(buffer));
            self.pieces.insert(buffer, pieces);
        }
        let comes_apart = |ty: Type| self.shapes.comes_apart(&b.module.types, ty);
        let result_comes_apart = comes_apart(inst.ty);
        self.has_split |= result_comes_apart || inst.args.iter().any(|&arg| comes_apart(b.type_of(arg)));
        let pieces = match self.path_in_block(b, &inst) {
            Some(path) if inst.op == Op::Load && !b.module.types.is_resource(inst.ty) => {
                self.read_block(b, path, inst.ty)
            }
            Some(path) => {
                self.in_blocks.insert(result, path);
                vec![path]
            }
            None => self.apply(b, &inst),
        };
        if result_comes_apart {
            pieces.iter().for_each(|&piece| inst.name.into_iter().for_each(|name| b.name(piece, name)));
            self.pieces.insert(result, pieces);
            return Edit::Remove;
        }
        match pieces.first() {
            Some(&piece) => Edit::Replace(piece),
            None => Edit::Replace(b.zero(inst.ty)),
        }
    }

    /// Repeats a step into a kept parameter block, whose structs are copies that still hold their resources.
    fn path_in_block(&self, b: &mut Builder, inst: &Inst) -> Option<Value> {
        let base = *inst.args.first()?;
        let path = match (inst.op, b.kind_of(base)) {
            (Op::BufferPointer, TypeKind::Buffer(buffer)) if self.shapes.is_kept(buffer) => self.pieces_of(b, base)[0],
            _ => *self.in_blocks.get(&base)?,
        };
        self.shapes.pieces(&b.module.types, b.module.types.pointee(inst.ty)).first()?;
        match inst.op {
            Op::BufferPointer => Some(b.buffer_pointer(path)),
            Op::FieldPointer(index) => {
                let index = self.shapes.kept_index(&b.module.types, b.pointee_of(base), index);
                Some(b.field_pointer(path, index))
            }
            Op::ElementPointer => Some(b.element_pointer(path, inst.args[1])),
            Op::Load if b.module.types.is_resource(inst.ty) => Some(load_resource(b, path)),
            Op::Load => Some(path),
            Op::BlockAt => Some(b.emit(Op::BlockAt, &[path], self.shapes.pieces(&b.module.types, inst.ty)[0])),
            _ => None,
        }
    }

    /// Loads the pieces of a `ty` from a kept parameter block.
    fn read_block(&mut self, b: &mut Builder, path: Value, ty: Type) -> Vec<Value> {
        let parts: Vec<(u32, Type)> = match b.module.types.kind(ty) {
            _ if self.shapes.pieces(&b.module.types, ty) == [b.pointee_of(path)] => return vec![b.load(path)],
            TypeKind::Buffer(buffer) if !buffer.kind.holds_parameters() => return vec![load_resource(b, path)],
            TypeKind::Buffer(_) => return self.refuse_copy(b, ty),
            TypeKind::Struct(_) => {
                let types = &b.module.types;
                let fields = self.shapes.fields(types, ty).iter().map(|field| field.ty);
                (0..).zip(fields.filter(|&field| !self.shapes.pieces(types, field).is_empty())).into_vec()
            }
            _ => (0..b.module.types.part_count(ty).unwrap_or(0)).mapped(|index| (index, b.module.types.part(ty, 0))),
        };
        let mut read = Vec::new();
        for (index, part) in parts {
            let pointer = b.part_pointer(path, index);
            read.push((part, self.read_block(b, pointer, part)));
        }
        self.construct(b, ty, read)
    }

    /// A constant buffer in a kept block still holds its resources, so it has no piece that is its plain data alone.
    fn refuse_copy(&mut self, b: &mut Builder, buffer: Type) -> Vec<Value> {
        let message = "this constant buffer holds resources, so it cannot be copied out of an argument buffer; \
                       make it a `ParameterBlock`";
        self.diagnostics.error(codes::UNSUPPORTED, b.draft.span, message);
        self.shapes.pieces(&b.module.types, buffer).into_iter().mapped(|piece| b.zero(piece))
    }

    /// The pieces of a composite, from the type and pieces of each part.
    fn construct(&self, b: &mut Builder, ty: Type, parts: Vec<(Type, Vec<Value>)>) -> Vec<Value> {
        if !matches!(b.module.types.kind(ty), TypeKind::Struct(_)) {
            let pieces = self.shapes.pieces(&b.module.types, ty).into_iter().enumerate();
            return pieces.mapped(|(at, piece)| b.construct(piece, &parts.iter().mapped(|part| part.1[at])));
        }
        let (mut data, mut resources) = (Vec::new(), Vec::new());
        for (part, pieces) in parts {
            let has_data = usize::from(self.shapes.of(&b.module.types, part).has_data);
            data.extend_from_slice(&pieces[..has_data]);
            resources.extend_from_slice(&pieces[has_data..]);
        }
        (!data.is_empty()).then(|| b.construct(ty, &data)).into_iter().chain(resources).into_vec()
    }

    fn apply(&self, b: &mut Builder, inst: &Inst) -> Vec<Value> {
        let args: Vec<Vec<Value>> = inst.args.iter().mapped(|&arg| self.pieces_of(b, arg));
        let pieces = self.shapes.pieces(&b.module.types, b.module.types.pointee(inst.ty));
        let is_pointer = |b: &Builder, value: Value| b.space_of(value).is_some();
        match inst.op {
            Op::Variable => pieces.into_iter().mapped(|piece| b.variable(piece)),
            Op::Load | Op::ByteLoad | Op::Element | Op::ElementPointer if pieces.is_empty() => Vec::new(),
            Op::Load => {
                let loaded = args[0].iter().map(|&piece| if is_pointer(b, piece) { b.load(piece) } else { piece });
                let mut loaded: Vec<Value> = loaded.into_vec();
                // A resource cannot be behind a device pointer, nor in a storage buffer.
                loaded.push_all(pieces[loaded.len()..].iter().map(|&piece| b.zero(piece)));
                loaded
            }
            Op::Store => {
                args[0].iter().zip(&args[1]).for_each(|(&pointer, &value)| b.store(pointer, value));
                Vec::new()
            }
            Op::ByteStore if args[2].is_empty() => Vec::new(),
            Op::Field(index) | Op::FieldPointer(index) => {
                let types = &b.module.types;
                let whole = types.pointee(b.type_of(inst.args[0]));
                let shape = self.shapes.of(types, self.shapes.fields(types, whole)[index as usize].ty);
                let (data_index, mut first) = self.shapes.locate(whole, index);
                first += usize::from(self.shapes.of(types, whole).has_data);
                let data = shape.has_data.then(|| match inst.op {
                    Op::Field(_) => b.field(args[0][0], data_index),
                    _ => b.field_pointer(args[0][0], data_index),
                });
                data.into_iter().chain(args[0].iter().copied().skip(first).take(shape.resources.len())).into_vec()
            }
            Op::Element | Op::ElementPointer => {
                let index = inst.args[1];
                let step = |&piece: &Value| {
                    if is_pointer(b, piece) { b.element_pointer(piece, index) } else { b.element(piece, index) }
                };
                args[0].iter().mapped(step)
            }
            Op::Construct => {
                let parts = inst.args.iter().map(|&arg| b.type_of(arg)).zip(args).into_vec();
                self.construct(b, inst.ty, parts)
            }
            Op::Splat => args[0].iter().zip(pieces).mapped(|(&element, piece)| b.splat(element, piece)),
            Op::Select => args[1].iter().zip(&args[2]).mapped(|(&yes, &no)| b.select(inst.args[0], yes, no)),
            Op::NonUniform => args[0].iter().mapped(|&piece| b.emit(inst.op, &[piece], b.type_of(piece))),
            Op::BufferPointer => {
                let TypeKind::Buffer(buffer) = b.kind_of(inst.args[0]) else { return Vec::new() };
                let mut contents = args[0].clone();
                if !buffer.kind.holds_parameters() || self.shapes.of(&b.module.types, buffer.element).has_data {
                    contents[0] = b.buffer_pointer(contents[0]);
                }
                contents
            }
            Op::ResolveHandle => pieces.into_iter().mapped(|piece| b.emit(inst.op, &inst.args, piece)),
            Op::Call(callee) if matches!(b.module.functions[callee].definition, Definition::Body) => {
                let result = b.call(callee, &args.concat());
                pieces.iter().mapped(|_| result)
            }
            op => {
                let args = inst.args.iter().zip(args).mapped(|(&arg, pieces)| whole_argument(b, arg, &pieces));
                let result = b.emit(op, &args, inst.ty);
                pieces.iter().mapped(|_| result)
            }
        }
    }
}

/// In a kept parameter block, a buffer that has a counter is the first field of a struct.
fn load_resource(b: &mut Builder, path: Value) -> Value {
    let is_counted = !b.module.types.is_resource(b.pointee_of(path));
    let pointer = if is_counted { b.field_pointer(path, 0) } else { path };
    b.load(pointer)
}

/// An intrinsic needs its argument even if that is empty.
fn whole_argument(b: &mut Builder, arg: Value, pieces: &[Value]) -> Value {
    match (pieces.first(), arg, b.space_of(arg)) {
        (Some(&piece), ..) => piece,
        (None, Value::Global(_), _) => arg,
        (None, _, None | Some(AddressSpace::Device)) => b.zero(b.type_of(arg)),
        (None, ..) => b.variable(b.pointee_of(arg)),
    }
}
