//! The places that properties, subscripts and functions that return `Ref` give.

use crate::body::{BodyLowerer, Frame, Place, Step};
use crate::codes;
use crate::emit::Emit;
use crate::library::{LibraryOp, PlaceOp};
use slang_ir::{AddressSpace, Op, Value};
use slang_sema::{Callee, Direction, StmtKind, Ty, Witness};
use slang_syntax::ast::AccessorKind;

impl BodyLowerer<'_, '_> {
    pub fn accessor(&self, storage: &Callee, kind: AccessorKind) -> Option<Callee> {
        self.cx.program.accessor(storage.decl, kind).map(|decl| Callee::new(decl, storage.args))
    }

    /// Where an accessor simply gives memory, that memory is the place, so that only the parts used are loaded.
    pub fn storage(&mut self, storage: Callee, operands: Vec<Place>, selector: Option<Place>, ty: Ty) -> Place {
        let getter = self.accessor(&storage, AccessorKind::Get);
        let operation = getter.as_ref().and_then(|getter| self.cx.library_op(getter.decl));
        let reference = match getter {
            None => self.accessor(&storage, AccessorKind::Ref),
            Some(_) if matches!(operation, Some(LibraryOp::Place(PlaceOp::BufferElement | PlaceOp::Element))) => getter,
            Some(_) => None,
        };
        match reference {
            Some(reference) => self.referenced(&reference, operands, ty),
            None => Place::Storage(storage, operands, selector.map(Box::new), ty),
        }
    }

    /// The place that a `ref` accessor, or a function that returns `Ref`, gives. Its body is lowered in line.
    pub fn referenced(&mut self, callee: &Callee, mut operands: Vec<Place>, ty: Ty) -> Place {
        let (callee, adapter) =
            match self.cx.program.requiring_interface(callee.decl).and_then(|_| self.cx.program.witness(callee)) {
                Some(Witness::Function(found)) => (found, None),
                Some(Witness::Adapter(body)) => (callee.clone(), Some(body)),
                _ => (callee.clone(), None),
            };
        if let Some(LibraryOp::Place(op)) = self.cx.library_op(callee.decl) {
            return self.operation_place(op, &operands, ty);
        }
        let body = adapter.or_else(|| self.cx.program.body(callee.decl));
        let Some((StmtKind::Return(Some(result)), before)) =
            body.as_ref().and_then(|body| body.statements.split_last()).map(|(last, before)| (&last.kind, before))
        else {
            return Place::Value(self.cx.fail(
                codes::UNSUPPORTED_PLACE,
                "a `ref` accessor must end with its only `return`",
                ty,
            ));
        };
        let mut returns = 0;
        slang_sema::walk_statements(before, &mut |statement| {
            returns += u32::from(matches!(statement.kind, StmtKind::Return(_)))
        });
        if returns > 0 || self.frame.exits.inlining > slang_base::limits::INSTANTIATION_DEPTH {
            return Place::Value(self.cx.fail(
                codes::UNSUPPORTED_PLACE,
                "a `ref` accessor must end with its only `return`, and not recurse",
                ty,
            ));
        }
        for (operand, param) in operands.iter_mut().zip(&self.cx.program.signature(callee.decl).params) {
            if param.direction == Direction::In && param.name.as_str() != "this" {
                let value = self.load(operand);
                *operand = Place::Pointer(self.b().variable_holding(value.value), value.ty);
            }
        }
        let mut frame = Frame::new(self.cx.program.types.items(callee.args), body.clone());
        frame.exits.inlining = self.frame.exits.inlining + 1;
        frame.locals.iter_mut().zip(operands).for_each(|(local, operand)| *local = Some(operand));
        self.in_frame(frame, |lowerer| {
            lowerer.statements(before);
            lowerer.place(result)
        })
    }

    fn operation_place(&mut self, op: PlaceOp, operands: &[Place], ty: Ty) -> Place {
        let operand = |this: &mut Self, position: usize| this.load(&operands[position]).value;
        if op == PlaceOp::BufferCounter {
            let buffer = operand(self, 0);
            return self.storage_place(Op::CounterPointer, vec![buffer], ty);
        }
        if op == PlaceOp::BufferContents {
            let buffer = operand(self, 0);
            return Place::Pointer(self.b().buffer_pointer(buffer), ty);
        }
        let index = operand(self, 1);
        if op == PlaceOp::Element {
            return self.step(operands[0].clone(), Step::Element(index), ty);
        }
        let resource = operand(self, 0);
        match op {
            PlaceOp::Texel => {
                let sample = (operands.len() > 2).then(|| operand(self, 2));
                Place::Texel { texture: resource, location: (index, sample), ty }
            }
            PlaceOp::BytePointer => self.storage_place(Op::BytePointer, vec![resource, index], ty),
            _ => {
                let elements = self.b().buffer_pointer(resource);
                Place::Pointer(self.b().element_pointer(elements, index), ty)
            }
        }
    }

    fn storage_place(&mut self, op: Op, args: Vec<Value>, ty: Ty) -> Place {
        let pointee = self.cx.lower_type(ty);
        let layout = Some(self.cx.module.layouts.storage);
        let pointer = self.cx.module.types.pointer(pointee, AddressSpace::Storage, layout);
        Place::Pointer(self.b().emit(op, &args, pointer), ty)
    }
}
