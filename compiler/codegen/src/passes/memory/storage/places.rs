//! Follows paths into buffers through the stored types, and converts what is loaded or stored at their ends.

use super::forms::{FormId, Forms, Member, Shape};
use crate::passes::operations::basic_operations::emulate_atomic;
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{
    AddressSpace, AtomicOp, BinaryOp, Block, Builder, Edit, FuncId, GlobalId, InstId, Length, Module, Op, Role, Scalar,
    Type, TypeKind, Value,
};

/// Arrays of more scalars and vectors than this are converted by a loop.
const MAX_UNROLLED: u32 = 8;

#[derive(Default)]
pub struct Roots {
    /// By the type of the buffer or device pointer.
    pub by_type: Map<Type, FormId>,
    pub by_global: Map<GlobalId, FormId>,
}

#[derive(Clone)]
enum Place {
    /// Memory that holds the type as itself.
    Plain(Value),
    At(Value, FormId),
    Empty(Type),
    /// A composite whose parts lie apart.
    Scattered(Vec<Place>, Type),
    /// The matrix that has these columns.
    Transposed(Box<Place>, Type),
    /// One row, of this type, of the matrix that has these columns.
    Row(Box<Place>, Value, Type),
    /// One of these, picked at run time.
    Picked(Vec<Place>, Value),
}

struct Paths<'a> {
    forms: &'a Forms,
    roots: &'a Roots,
    places: Map<Value, Place>,
}

pub fn rewrite(module: &mut Module, id: FuncId, forms: &Forms, roots: &Roots, faults: &mut Vec<(Span, &str)>) {
    let mut paths = Paths { forms, roots, places: Map::default() };
    module.rewrite(id, |b, id| {
        paths.edit(b, id).unwrap_or_else(|| {
            faults.push((
                b.draft.span,
                "this target stores the value in another form, so it cannot be passed by reference",
            ));
            Edit::Keep
        })
    });
}

impl Paths<'_> {
    fn edit(&mut self, b: &mut Builder, id: InstId) -> Option<Edit> {
        let (op, ty, this) = (b.inst(id).op, b.inst(id).ty, Value::Inst(id));
        let Some(&first) = b.inst(id).args.first() else { return Some(Edit::Keep) };
        match op {
            Op::BufferPointer => {
                if let Some(place) = self.contents(b, first, b.module.types.as_pointer(ty)?.space) {
                    self.places.insert(this, place);
                }
                return Some(Edit::Keep);
            }
            Op::BytePointer if self.forms.rules.declares_atomics => {
                let (words, two) = (self.contents(b, first, AddressSpace::Storage)?, b.uint(2));
                let offset = b.convert(b.inst(id).args[1], Scalar::U32);
                let index = b.binary(BinaryOp::ShiftRight, offset, two);
                let word = self.element(b, &words, index);
                self.places.insert(this, word);
                return Some(Edit::Keep);
            }
            Op::OffsetPointer => return Some(self.offset_pointer(b, id)),
            Op::Call(callee) if let Some(form) = self.queued_form(b, callee, first) => {
                return Some(self.queue(b, id, form));
            }
            Op::FieldPointer(_) | Op::ElementPointer | Op::Load | Op::Store | Op::Atomic(_) => {}
            Op::ArrayLength | Op::BlockAt => {}
            _ => return self.pass_on(b, id),
        }
        let Some(place) = self.place_of(b, first) else { return Some(Edit::Keep) };
        let rest = b.inst(id).args[1..].to_vec();
        Some(match (op, &place) {
            (Op::FieldPointer(_) | Op::ElementPointer, _) => {
                let part = match op {
                    Op::FieldPointer(index) => self.field(b, &place, index, b.module.types.pointee(ty)),
                    _ => self.element(b, &place, rest[0]),
                };
                let value = if b.space_of(first) == Some(AddressSpace::Device) { address_of_part(b, id) } else { this };
                self.places.insert(value, part);
                if value == this { Edit::Keep } else { Edit::Replace(value) }
            }
            (Op::Load, _) => Edit::Replace(self.load(b, &place)),
            (Op::Store, _) => {
                self.store(b, &place, rest[0]);
                Edit::Remove
            }
            // A vector that is stored in parts has no atomic operations, as the printer will say.
            (Op::Atomic(_), &Place::At(_, form)) if matches!(self.forms[form].shape, Shape::Parts(_)) => Edit::Keep,
            (Op::Atomic(op), &Place::At(pointer, _)) => Edit::Replace(atomic(b, op, pointer, &rest, ty)),
            (_, Place::Empty(_)) if ty == Type::VOID => Edit::Remove,
            (_, Place::Empty(_)) => Edit::Replace(b.zero(ty)),
            (_, &Place::Plain(pointer) | &Place::At(pointer, _)) => {
                b.inst_mut(id).args[0] = pointer;
                Edit::Keep
            }
            _ => return None,
        })
    }

    /// Gives any other instruction the stored pointers that stand for its arguments.
    fn pass_on(&mut self, b: &mut Builder, id: InstId) -> Option<Edit> {
        let takes_arrays =
            matches!(b.inst(id).op, Op::Call(it) if b.module.functions[it].role() == Some(Role::CooperativeMemory));
        for index in 0..b.inst(id).args.len() {
            let arg = b.inst(id).args[index];
            if takes_arrays
                && b.space_of(arg) == Some(AddressSpace::Device)
                && matches!(b.module.types.kind(b.pointee_of(arg)), TypeKind::Array(..))
                && let Some(Place::Plain(array) | Place::At(array, _)) = self.place_of(b, arg)
            {
                b.inst_mut(id).args[index] = array;
                continue;
            }
            match self.places.get(&arg) {
                Some(_) if b.space_of(arg) == Some(AddressSpace::Device) => {}
                Some(&Place::Plain(pointer)) => b.inst_mut(id).args[index] = pointer,
                Some(_) => return None,
                None => {}
            }
        }
        Some(Edit::Keep)
    }

    /// The form of the item, if `callee` is HLSL's `Append` or `Consume` on a buffer that stores its items otherwise.
    fn queued_form(&self, b: &Builder, callee: FuncId, buffer: Value) -> Option<FormId> {
        match self.forms[*self.roots.by_type.get(&b.type_of(buffer))?].shape {
            Shape::Parts(item) if b.module.functions[callee].role() == Some(Role::Queue) => Some(item),
            _ => None,
        }
    }

    /// Those take and give an item by value, so it is converted in a variable.
    fn queue(&self, b: &mut Builder, id: InstId, form: FormId) -> Edit {
        let variable = b.variable(self.forms[form].stored);
        let place = self.at(b, variable, form);
        if let Some(&item) = b.inst(id).args.get(1) {
            // DXC refuses to store padding that has no value.
            let zeros = b.zero(self.forms[form].stored);
            b.store(variable, zeros);
            self.store(b, &place, item);
            b.inst_mut(id).args[1] = b.load(variable);
            return Edit::Keep;
        }
        let consumed = b.emit(b.inst(id).op, &b.inst(id).args.clone(), self.forms[form].stored);
        b.store(variable, consumed);
        Edit::Replace(self.load(b, &place))
    }

    fn offset_pointer(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let (base, count, ty) = (b.inst(id).args[0], b.inst(id).args[1], b.inst(id).ty);
        let Some(pointer) = b.module.types.as_pointer(ty).filter(|it| it.space == AddressSpace::Device) else {
            return Edit::Keep;
        };
        let stride = pointer.layout.unwrap_or(b.module.layouts.pointer).array_stride(b.module, pointer.pointee);
        Edit::Replace(advance(b, base, count, stride, ty))
    }

    fn place_of(&mut self, b: &mut Builder, pointer: Value) -> Option<Place> {
        if let Some(place) = self.places.get(&pointer) {
            return Some(place.clone());
        }
        match (pointer, b.space_of(pointer)?) {
            (_, AddressSpace::Device) => self.contents(b, pointer, AddressSpace::Storage),
            (Value::Global(global), AddressSpace::Workgroup) => {
                let form = *self.roots.by_global.get(&global)?;
                Some(self.open(b, pointer, form, AddressSpace::Workgroup))
            }
            _ => None,
        }
    }

    fn contents(&self, b: &mut Builder, handle: Value, space: AddressSpace) -> Option<Place> {
        let own = b.draft.function.source_global(handle).and_then(|global| self.roots.by_global.get(&global));
        let form = *own.or_else(|| self.roots.by_type.get(&b.type_of(handle)))?;
        Some(self.open(b, handle, form, space))
    }

    fn open(&self, b: &mut Builder, handle: Value, form: FormId, space: AddressSpace) -> Place {
        let ty = b.module.types.pointer(self.forms[form].stored, space, None);
        let pointer = b.emit(Op::BufferPointer, &[handle], ty);
        self.at(b, pointer, form)
    }

    fn at(&self, b: &mut Builder, pointer: Value, form: FormId) -> Place {
        match self.forms[form].shape {
            Shape::Same => Place::Plain(pointer),
            Shape::Empty => Place::Empty(self.forms[form].logical),
            Shape::Wrapped(inner) => {
                let field = b.field_pointer(pointer, 0);
                self.at(b, field, inner)
            }
            Shape::Transposed(inner) => {
                Place::Transposed(Box::new(self.at(b, pointer, inner)), self.forms[form].logical)
            }
            _ => Place::At(pointer, form),
        }
    }

    /// A member, of type `ty`, of the stored struct at `pointer`.
    fn member(&self, b: &mut Builder, pointer: Value, member: &Member, ty: Type) -> Place {
        match member {
            Member::Empty => Place::Empty(ty),
            &Member::At(index, form) => {
                let field = b.field_pointer(pointer, index);
                self.at(b, field, form)
            }
            Member::Scattered(members) => {
                let part = |(member, index)| {
                    let ty = b.module.types.part(ty, index);
                    self.member(b, pointer, member, ty)
                };
                Place::Scattered(members.iter().zip(0..).mapped(part), ty)
            }
            Member::Transposed(member) => {
                let columns = b.module.types.transposed(ty);
                Place::Transposed(Box::new(self.member(b, pointer, member, columns)), ty)
            }
        }
    }

    fn field(&self, b: &mut Builder, place: &Place, index: u32, ty: Type) -> Place {
        match *place {
            Place::Plain(pointer) => Place::Plain(b.field_pointer(pointer, index)),
            Place::At(pointer, form) => match &self.forms[form].shape {
                Shape::Struct(members) => self.member(b, pointer, &members[index as usize], ty),
                _ => Place::Empty(ty),
            },
            Place::Scattered(ref parts, _) => parts[index as usize].clone(),
            Place::Picked(ref choices, picked) => {
                Place::Picked(choices.iter().mapped(|it| self.field(b, it, index, ty)), picked)
            }
            _ => Place::Empty(ty),
        }
    }

    fn element(&self, b: &mut Builder, place: &Place, index: Value) -> Place {
        match *place {
            Place::Plain(pointer) => Place::Plain(b.element_pointer(pointer, index)),
            Place::At(pointer, form) => {
                let element = b.element_pointer(pointer, index);
                match self.forms[form].shape {
                    Shape::Parts(part) => self.at(b, element, part),
                    // An element of a converted vector converts as the vector does.
                    _ => Place::At(element, form),
                }
            }
            Place::Empty(ty) => Place::Empty(b.module.types.part(ty, 0)),
            Place::Transposed(ref columns, ty) => Place::Row(columns.clone(), index, b.module.types.part(ty, 0)),
            Place::Row(ref columns, row, _) => {
                let column = self.element(b, columns, index);
                self.element(b, &column, row)
            }
            Place::Scattered(ref parts, _) => match b.as_int(index).and_then(|index| parts.get(index as usize)) {
                Some(part) => part.clone(),
                None => Place::Picked(parts.clone(), index),
            },
            Place::Picked(ref choices, picked) => {
                Place::Picked(choices.iter().mapped(|it| self.element(b, it, index)), picked)
            }
        }
    }

    fn part(&self, b: &mut Builder, place: &Place, ty: Type, index: u32) -> Place {
        if let Some(field) = b.module.types.fields(ty).get(index as usize) {
            return self.field(b, place, index, field.ty);
        }
        let index = b.int(Scalar::I32, i64::from(index));
        self.element(b, place, index)
    }

    fn load(&self, b: &mut Builder, place: &Place) -> Value {
        let ty = match *place {
            Place::Plain(pointer) => return b.load(pointer),
            Place::Empty(ty) => return b.zero(ty),
            Place::Scattered(_, ty) | Place::Row(_, _, ty) => ty,
            Place::Picked(ref choices, index) => {
                let values: Vec<Value> = choices.iter().mapped(|choice| self.load(b, choice));
                let ty = b.module.types.array(b.type_of(values[0]), values.len() as u32);
                let all = b.construct(ty, &values);
                return b.element(all, index);
            }
            Place::Transposed(ref columns, ty) => {
                let columns = self.load(b, columns);
                return b.emit(Op::Transpose, &[columns], ty);
            }
            Place::At(pointer, form) => match self.forms[form].shape {
                Shape::Converted => {
                    let stored = b.load(pointer);
                    return b.convert(stored, Scalar::Bool);
                }
                Shape::Atomic => return atomic(b, AtomicOp::Load, pointer, &[], self.forms[form].logical),
                _ => self.forms[form].logical,
            },
        };
        let Some(count) = looped_length(b, ty).filter(|_| matches!(place, Place::At(..))) else {
            return b.construct_with(ty, |b, index, _| {
                let part = self.part(b, place, ty, index);
                self.load(b, &part)
            });
        };
        let copy = b.variable(ty);
        b.count_up_to(count, |b, index| {
            let part = self.element(b, place, index);
            let (value, target) = (self.load(b, &part), b.element_pointer(copy, index));
            b.store(target, value);
        });
        b.load(copy)
    }

    fn store(&self, b: &mut Builder, place: &Place, value: Value) {
        let ty = b.type_of(value);
        match *place {
            Place::Plain(pointer) => b.store(pointer, value),
            Place::Empty(_) => {}
            Place::Picked(ref choices, index) => {
                let index = b.convert(index, Scalar::U32);
                for (choice, at) in choices.iter().zip(0..) {
                    let at = b.uint(at);
                    let is_picked = b.binary(BinaryOp::Equal, index, at);
                    let then = b.nested(|b| self.store(b, choice, value));
                    b.branch(is_picked, then, Block::new());
                }
            }
            Place::Transposed(ref columns, _) => {
                let value = b.transpose(value);
                self.store(b, columns, value);
            }
            Place::At(pointer, form) if matches!(self.forms[form].shape, Shape::Converted) => {
                let scalar = b.module.types.scalar_of(self.forms[form].stored).unwrap_or(Scalar::U32);
                let stored = b.convert(value, scalar);
                b.store(pointer, stored);
            }
            Place::At(pointer, form) if matches!(self.forms[form].shape, Shape::Atomic) => {
                atomic(b, AtomicOp::Store, pointer, &[value], Type::VOID);
            }
            _ => match looped_length(b, ty).filter(|_| matches!(place, Place::At(..))) {
                Some(count) => b.count_up_to(count, |b, index| {
                    let (part, value) = (self.element(b, place, index), b.element(value, index));
                    self.store(b, &part, value);
                }),
                None => {
                    for index in 0..b.module.types.part_count(ty).unwrap_or(0) {
                        let (part, value) = (self.part(b, place, ty, index), b.part(value, index));
                        self.store(b, &part, value);
                    }
                }
            },
        }
    }
}

fn looped_length(b: &mut Builder, ty: Type) -> Option<Value> {
    fn leaves(module: &Module, ty: Type) -> u32 {
        match module.types.kind(ty) {
            TypeKind::Array(element, Length::Fixed(count)) => leaves(module, element).saturating_mul(count),
            TypeKind::Struct(_) => {
                module.types.fields(ty).iter().fold(0, |sum, it| sum.saturating_add(leaves(module, it.ty)))
            }
            _ => 1,
        }
    }
    match b.module.types.kind(ty) {
        TypeKind::Array(_, Length::Specialized(count)) => Some(Value::Const(count)),
        TypeKind::Array(_, Length::Fixed(count)) if leaves(b.module, ty) > MAX_UNROLLED => Some(b.uint(count)),
        _ => None,
    }
}

/// An atomic operation whose operands may be of another type than the integer that is stored.
fn atomic(b: &mut Builder, op: AtomicOp, pointer: Value, operands: &[Value], result: Type) -> Value {
    let ty = operands.first().map_or(result, |&operand| b.type_of(operand));
    match b.module.types.kind(b.pointee_of(pointer)) {
        TypeKind::Atomic(stored) if Type::scalar(stored) != ty => emulate_atomic(b, op, pointer, stored, operands, ty),
        _ => b.emit(Op::Atomic(op), &[&[pointer], operands].concat(), result),
    }
}

/// A field or element of what a device pointer names, as a device pointer, in case it is used as a value.
fn address_of_part(b: &mut Builder, id: InstId) -> Value {
    let (op, base, ty) = (b.inst(id).op, b.inst(id).args[0], b.inst(id).ty);
    let Some(pointer) = b.module.types.as_pointer(b.type_of(base)) else { return base };
    let layout = pointer.layout.unwrap_or(b.module.layouts.pointer);
    let part = b.module.types.pointee(ty);
    let (count, stride) = match (op, b.module.types.kind(pointer.pointee)) {
        (Op::FieldPointer(index), _) => {
            let offset = layout.fields(b.module, b.module.types.fields(pointer.pointee)).offsets[index as usize];
            (b.uint(1), offset)
        }
        (_, TypeKind::Vector(..)) => (b.inst(id).args[1], layout.extent(b.module, part).size),
        _ => (b.inst(id).args[1], layout.array_stride(b.module, part)),
    };
    advance(b, base, count, stride, ty)
}

fn advance(b: &mut Builder, pointer: Value, count: Value, stride: u32, ty: Type) -> Value {
    let (count, stride) = (b.convert(count, Scalar::U64), b.int(Scalar::U64, i64::from(stride)));
    let (start, offset) = (b.bitcast(pointer, Type::scalar(Scalar::U64)), b.binary(BinaryOp::Multiply, count, stride));
    let address = b.binary(BinaryOp::Add, start, offset);
    b.bitcast(address, ty)
}
