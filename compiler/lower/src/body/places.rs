//! Whatever can be read or assigned to, with its operands already evaluated.

use crate::body::BodyLowerer;
use crate::codes;
use crate::emit::Emit;
use crate::globals::GlobalValue;
use slang_base::lists::*;
use slang_ir::{Buffer, BufferKind, GlobalId, Scalar, Stage, TypeKind, Value};
use slang_sema::{Builtin, Callee, DeclId, Expr, ExprKind, List, Ty, TyKind};
use slang_syntax::ast::{AccessorKind, ModifierKind};

/// A value and its actual type, which may be more exact than the static type of the expression that gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Val {
    pub value: Value,
    pub ty: Ty,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// Can only be read.
    Value(Val),
    Pointer(Value, Ty),
    /// A part of a place that has no pointer, or a part that has none itself.
    Part(Box<Place>, Step, Ty),
    /// The elements of a pack, or the cells of a matrix swizzle.
    Gathered(Vec<Place>, Ty),
    /// A property or subscript, with `this`, the indices, and any value that selects its implementation.
    Storage(Callee, Vec<Place>, Option<Box<Place>>, Ty),
    Texel {
        texture: Value,
        /// The coordinate, and the sample of a multisampled texture.
        location: (Value, Option<Value>),
        ty: Ty,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Field(u32),
    Element(Value),
    Swizzle(Vec<u8>),
    Bits {
        offset: u32,
        width: u32,
    },
    /// The whole, converted each way.
    Converted,
}

impl Place {
    pub fn ty(&self) -> Ty {
        match *self {
            Place::Value(Val { ty, .. }) | Place::Pointer(_, ty) | Place::Part(.., ty) | Place::Gathered(_, ty) => ty,
            Place::Storage(.., ty) | Place::Texel { ty, .. } => ty,
        }
    }
}

impl BodyLowerer<'_, '_> {
    /// Its type may be more exact than the expression's.
    pub fn place(&mut self, expr: &Expr) -> Place {
        let outer = self.cx.span;
        self.cx.span = expr.span.or(outer);
        let place = self.lower_place(expr);
        self.cx.span = outer;
        place
    }

    /// Its type is just the expression's.
    fn exact_place(&mut self, expr: &Expr) -> Place {
        let place = self.place(expr);
        let ty = self.concrete(expr.ty);
        self.viewed_as(place, ty)
    }

    pub fn viewed_as(&mut self, place: Place, ty: Ty) -> Place {
        match place {
            _ if place.ty() == ty => place,
            Place::Value(value) => Place::Value(self.adapt(value, ty)),
            // A mesh's output has two spellings in the source, and one type in the IR.
            Place::Pointer(pointer, _) if self.is_mesh_output(pointer) => Place::Pointer(pointer, ty),
            _ => Place::Part(Box::new(place), Step::Converted, ty),
        }
    }

    fn is_mesh_output(&mut self, pointer: Value) -> bool {
        let pointee = self.b().pointee_of(pointer);
        matches!(self.cx.module.types.kind(pointee), TypeKind::MeshOutput { .. })
    }

    fn lower_place(&mut self, expr: &Expr) -> Place {
        let ty = self.concrete(expr.ty);
        match &expr.kind {
            ExprKind::Local(local) => {
                self.frame.locals[local.index()].clone().unwrap_or_else(|| Place::Value(self.cx.zero(ty)))
            }
            ExprKind::Global(decl, args) => {
                let args = self.concrete_list(*args);
                self.cx.check_requirements(*decl);
                if self.cx.program.decls[*decl].has(ModifierKind::GroupShared) {
                    self.cx.require_stage("`groupshared` memory", &[Stage::Compute, Stage::Mesh, Stage::Task]);
                }
                let place = self.global(*decl, args);
                self.viewed_as(place, ty)
            }
            // Each element of an expansion is asked for in turn, and its effects must happen once.
            ExprKind::Field(base, index) if let ExprKind::Expand(pattern, _) = &base.kind => {
                let outer = self.frame.each.replace(*index as usize);
                let element = self.place(pattern);
                self.frame.each = outer;
                element
            }
            ExprKind::Field(base, index) => {
                let base = self.exact_place(base);
                self.step(base, Step::Field(*index), ty)
            }
            ExprKind::Each(pack) => {
                let each = self.frame.each.take();
                let pack = pack.as_ref();
                let pack = self.exact_place(pack);
                self.frame.each = each;
                self.step(pack, Step::Field(each.unwrap_or(0) as u32), ty)
            }
            ExprKind::Index(base, index) => {
                let array = base.ty;
                let base = self.place(base);
                let index = self.checked_index(array, index);
                self.step(base, Step::Element(index), ty)
            }
            ExprKind::Swizzle(base, picked) => {
                let base = self.place(base);
                self.swizzle(base, picked, ty)
            }
            ExprKind::MatrixSwizzle(base, cells) => {
                let base = self.place(base);
                let mut cells: Vec<Place> = cells.iter().mapped(|&(row, column)| self.cell(base.clone(), row, column));
                if cells.len() == 1 { cells.remove(0) } else { Place::Gathered(cells, ty) }
            }
            ExprKind::Bits { width: 0, .. } => Place::Value(self.cx.zero(ty)),
            &ExprKind::Bits { ref storage, offset, width } => {
                Place::Part(Box::new(self.place(storage)), Step::Bits { offset, width }, ty)
            }
            ExprKind::Deref(holder) => self.dereference(holder, ty),
            ExprKind::Storage(call) => {
                let (callee, operands, selector) = self.operands(call);
                self.storage(callee, operands, selector, ty)
            }
            _ => Place::Value(self.actual(expr)),
        }
    }

    /// The place of an `out` or `inout` argument, in which conversions and packs work both ways.
    pub fn output_place(&mut self, expr: &Expr) -> Place {
        let ty = self.concrete(expr.ty);
        match &expr.kind {
            ExprKind::Convert(inner) | ExprKind::Erase(inner) | ExprKind::NoDiff(inner) => {
                let inner = self.place(inner);
                let is_unsized = matches!(self.cx.program.types.kind(ty), slang_sema::TyKind::Array(_, Ty::UNSIZED));
                if is_unsized { inner } else { self.viewed_as(inner, ty) }
            }
            ExprKind::Aggregate(parts) if self.cx.program.pack_items(ty).is_some() => {
                self.gather(parts, ty, Self::output_place)
            }
            ExprKind::Expand(pattern, pack) => {
                Place::Gathered(self.for_each_element(*pack, |lowerer| lowerer.output_place(pattern)), ty)
            }
            _ => self.place(expr),
        }
    }

    fn dereference(&mut self, holder: &Expr, ty: Ty) -> Place {
        if let (Builtin::Ref, ExprKind::Call(call)) = (self.cx.program.builtin(holder.ty), &holder.kind) {
            let (callee, operands, _) = self.operands(call);
            return self.referenced(&callee, operands, ty);
        }
        let holder = self.actual(holder);
        match self.b().kind_of(holder.value) {
            TypeKind::Buffer(_) => Place::Pointer(self.b().buffer_pointer(holder.value), ty),
            TypeKind::Pointer(_) => Place::Pointer(holder.value, ty),
            _ => Place::Value(self.cx.zero(ty)),
        }
    }

    fn cell(&mut self, matrix: Place, row: u8, column: u8) -> Place {
        [row, column].into_iter().fold(matrix, |whole, index| {
            let ty = self.cx.program.element_type(whole.ty()).unwrap_or(Ty::ERROR);
            let index = self.b().int(Scalar::I32, index.into());
            self.step(whole, Step::Element(index), ty)
        })
    }

    pub(super) fn swizzle(&mut self, base: Place, picked: &[u8], ty: Ty) -> Place {
        if let Some(items) = self.cx.program.pack_items(base.ty()) {
            let parts = picked
                .iter()
                .map(|&index| self.step(base.clone(), Step::Field(index.into()), items[usize::from(index)]));
            return Place::Gathered(parts.into_vec(), ty);
        }
        match (base, picked) {
            (Place::Part(whole, Step::Swizzle(first), _), _) => {
                let picked: Vec<u8> = picked.iter().mapped(|&index| first[usize::from(index)]);
                self.swizzle(*whole, &picked, ty)
            }
            (base, &[index]) => {
                let index = self.b().int(Scalar::I32, index.into());
                self.step(base, Step::Element(index), ty)
            }
            (base, _) => Place::Part(Box::new(base), Step::Swizzle(picked.to_vec()), ty),
        }
    }

    /// A pack or tuple of these parts, with the elements of each part that is itself a pack.
    pub fn gather(&mut self, parts: &[Expr], ty: Ty, lower: fn(&mut Self, &Expr) -> Place) -> Place {
        let mut elements = Vec::with_capacity(parts.len());
        for part in parts {
            let place = lower(self, part);
            match self.cx.program.pack_items(place.ty()).filter(|_| self.cx.program.is_pack(part.ty)) {
                Some(items) => elements.push_all(
                    items.iter().zip(0..).map(|(&ty, index)| self.step(place.clone(), Step::Field(index), ty)),
                ),
                None => elements.push(place),
            }
        }
        Place::Gathered(elements, ty)
    }

    fn checked_index(&mut self, indexed: Ty, index: &Expr) -> Value {
        // A generic length may be guarded in a way that is not yet folded, so no index is held to one.
        let length = match self.cx.program.types.kind(indexed) {
            TyKind::Array(_, length) => self.cx.program.types.as_int(length).filter(|&length| length > 0),
            _ => None,
        };
        let value = self.expr(index).value;
        if let Some(known) = self.b().as_int(value).filter(|known| !(0..length.unwrap_or(i64::MAX)).contains(known))
            && self.is_certain_fault(index)
        {
            let message = format!("index {known} is out of bounds for `{}`", self.cx.program.show(indexed));
            self.cx.error(codes::INDEX_OUT_OF_BOUNDS, message);
        }
        value
    }

    pub fn step(&mut self, base: Place, step: Step, ty: Ty) -> Place {
        match (base, &step) {
            (Place::Pointer(pointer, _), &Step::Field(index)) if self.has_field(pointer, index) => {
                Place::Pointer(self.b().field_pointer(pointer, index), ty)
            }
            (Place::Pointer(pointer, _), &Step::Element(index)) => {
                Place::Pointer(self.b().element_pointer(pointer, index), ty)
            }
            (Place::Value(whole), _) => Place::Value(self.read_step(whole, &step, ty)),
            (Place::Gathered(mut parts, _), &Step::Field(index)) => parts.swap_remove(index as usize),
            (base, _) => Place::Part(Box::new(base), step, ty),
        }
    }

    /// False only after an error has put a stand-in where a struct should be.
    fn has_field(&mut self, whole: Value, index: u32) -> bool {
        let ty = self.b().type_of(whole);
        (index as usize) < self.cx.module.types.fields(self.cx.module.types.pointee(ty)).len()
    }

    fn read_step(&mut self, whole: Val, step: &Step, ty: Ty) -> Val {
        let value = match *step {
            Step::Field(index) if self.has_field(whole.value, index) => self.field(whole.value, index),
            Step::Field(_) => return self.cx.fail(codes::TYPE_MISMATCH, "this pack has no such element", ty),
            Step::Element(index) => self.b().element(whole.value, index),
            Step::Swizzle(ref picked) => self.b().swizzle(whole.value, picked),
            Step::Bits { offset, width } => self.extract_bits(whole.value, offset, width, ty),
            Step::Converted => return self.adapt(whole, ty),
        };
        Val { value, ty }
    }

    pub fn load(&mut self, place: &Place) -> Val {
        let ty = place.ty();
        let value = match place {
            Place::Value(value) => return *value,
            &Place::Pointer(pointer, _) => match self.type_with_handles(pointer, ty) {
                Some(declared) => self.load_with_handles(pointer, declared),
                None => self.b().load(pointer),
            },
            Place::Part(whole, step, _) => {
                let whole = self.load(whole);
                return self.read_step(whole, step, ty);
            }
            Place::Gathered(parts, _) => {
                let parts = parts.iter().mapped(|part| self.load(part).value);
                let lowered = self.cx.lower_type(ty);
                self.b().construct(lowered, &parts)
            }
            Place::Storage(storage, operands, selector, _) => {
                let Some(getter) = self.accessor(storage, AccessorKind::Get) else {
                    return self.cx.fail(codes::UNSUPPORTED_PLACE, "this has no `get`, so it cannot be read", ty);
                };
                let value = self.call(getter, operands.clone(), selector.as_deref().cloned());
                return self.adapt(value, ty);
            }
            Place::Texel { texture, location, .. } => self.texel(slang_ir::TextureOp::Load, *texture, *location, None),
        };
        Val { value, ty }
    }

    /// `value` has the place's type.
    pub fn store(&mut self, place: &Place, value: Value) {
        match place {
            Place::Pointer(pointer, _) => {
                let wanted = self.b().pointee_of(*pointer);
                let value = self.as_stored(value, wanted);
                self.b().store(*pointer, value);
            }
            Place::Part(whole, step, ty) => self.store_part(whole, step, Val { value, ty: *ty }),
            Place::Gathered(parts, _) => {
                for (part, index) in parts.iter().zip(0..) {
                    let value = self.b().part(value, index);
                    self.store(part, value);
                }
            }
            Place::Storage(storage, operands, selector, ty) => match self.accessor(storage, AccessorKind::Set) {
                Some(setter) => {
                    let operands = [&operands[..], &[Place::Value(Val { value, ty: *ty })]].concat();
                    self.call(setter, operands, selector.as_deref().cloned());
                }
                None => {
                    let reference = self.accessor(storage, AccessorKind::Ref).unwrap_or_else(|| storage.clone());
                    let place = self.referenced(&reference, operands.clone(), *ty);
                    self.store(&place, value);
                }
            },
            Place::Texel { texture, location, .. } => {
                _ = self.texel(slang_ir::TextureOp::Store, *texture, *location, Some(value))
            }
            // The temporary that stood in for a value, such as the receiver of a derivative, is dropped.
            Place::Value(_) => {}
        }
    }

    /// A pointer to a variable cannot be kept where a device address belongs.
    pub fn as_stored(&mut self, value: Value, wanted: slang_ir::Type) -> Value {
        if self.b().type_of(value) != wanted && self.cx.module.types.as_pointer(wanted).is_some() {
            self.cx.error(
                codes::INVALID_ADDRESS,
                "the address of a variable can be passed to a function, but not stored or returned",
            );
            return self.b().zero(wanted);
        }
        value
    }

    fn store_part(&mut self, whole: &Place, step: &Step, part: Val) {
        // After an error, a struct may have become a type that has no such part.
        if self.cx.program.diagnostics.has_errors() {
            return;
        }
        let ty = whole.ty();
        let updated = match (step, whole) {
            (Step::Converted, _) => self.adapt(part, ty).value,
            (&Step::Bits { offset, width }, _) => {
                let word = self.load(whole).value;
                self.insert_bits(word, part.value, offset, width)
            }
            // One element at a time, so that the others are neither read nor written.
            (Step::Swizzle(picked), &Place::Pointer(pointer, _)) => {
                for (&index, position) in picked.iter().zip(0..) {
                    let target = self.b().part_pointer(pointer, index.into());
                    let value = self.b().part(part.value, position);
                    self.b().store(target, value);
                }
                return;
            }
            _ => {
                let copy = self.load(whole).value;
                let copy = self.b().variable_holding(copy);
                let target = self.step(Place::Pointer(copy, ty), step.clone(), part.ty);
                self.store(&target, part.value);
                self.b().load(copy)
            }
        };
        self.store(whole, updated);
    }

    /// The memory itself, if there is any.
    pub fn pointer_to(&mut self, place: &Place) -> Option<Value> {
        match place {
            &Place::Pointer(pointer, ty) => self.type_with_handles(pointer, ty).is_none().then_some(pointer),
            Place::Texel { texture, location, .. } => {
                Some(self.texel(slang_ir::TextureOp::TexelPointer, *texture, *location, None))
            }
            Place::Storage(storage, operands, _, ty) => {
                let reference = self.accessor(storage, AccessorKind::Ref)?;
                let place = self.referenced(&reference, operands.clone(), *ty);
                self.pointer_to(&place)
            }
            Place::Part(whole, step @ (Step::Field(_) | Step::Element(_)), ty)
                if !matches!(**whole, Place::Texel { .. } | Place::Pointer(..)) =>
            {
                let whole = Place::Pointer(self.pointer_to(whole)?, whole.ty());
                let part = self.step(whole, step.clone(), *ty);
                self.pointer_to(&part)
            }
            _ => None,
        }
    }

    pub fn global(&mut self, decl: DeclId, args: List) -> Place {
        match self.cx.global_value(decl, args) {
            GlobalValue::Constant(constant, ty) => Place::Value(Val { value: Value::Const(constant), ty }),
            GlobalValue::Computed(function, ty) => Place::Value(Val { value: self.b().call(function, &[]), ty }),
            GlobalValue::Variable(global, ty) => self.global_place(global, ty),
            GlobalValue::Pending => {
                let ty = self.cx.variable_type(decl, args);
                let name = self.cx.program.decls[decl].name;
                Place::Value(self.cx.fail(codes::RECURSION, format!("the value of `{name}` depends on itself"), ty))
            }
        }
    }

    /// Plain data that was made a push constant is reached through the buffer that it was put in.
    pub fn global_place(&mut self, global: GlobalId, ty: Ty) -> Place {
        let mut pointer = Value::Global(global);
        if let TypeKind::Buffer(Buffer { kind: BufferKind::PushConstant | BufferKind::ShaderRecord, .. }) =
            self.cx.module.types.kind(self.cx.module.global_type(global))
            && !self.cx.program.is_resource(ty)
        {
            let handle = self.b().load(pointer);
            pointer = self.b().buffer_pointer(handle);
        }
        Place::Pointer(pointer, ty)
    }
}
