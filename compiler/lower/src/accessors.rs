//! The places that properties, subscripts and functions that return `Ref` give.

use crate::lowerer::Frame;
use crate::places::{Place, Step};
use crate::{Lowerer, codes};
use slang_ir::Op;
use slang_sema::{Callee, Direction, StmtKind, Ty, Witness};
use slang_syntax::ast::AccessorKind;

impl Lowerer<'_> {
    pub fn accessor(&self, storage: &Callee, kind: AccessorKind) -> Option<Callee> {
        self.program.accessor(storage.decl, kind).map(|decl| Callee::new(decl, storage.args))
    }

    /// Where an accessor simply gives memory, that memory is the place, so that only the parts used are loaded.
    pub fn storage(&mut self, storage: Callee, operands: Vec<Place>, selector: Option<Place>, ty: Ty) -> Place {
        let getter = self.accessor(&storage, AccessorKind::Get);
        let gives_memory =
            |getter: &Callee| matches!(self.operation_name(getter.decl), Some("buffer_element" | "element"));
        match getter
            .clone()
            .filter(gives_memory)
            .or(self.accessor(&storage, AccessorKind::Ref).filter(|_| getter.is_none()))
        {
            Some(reference) => self.referenced(&reference, operands, ty),
            None => Place::Storage(storage, operands, selector.map(Box::new), ty),
        }
    }

    /// The place that a `ref` accessor, or a function that returns `Ref`, gives. Its body is lowered in line.
    pub fn referenced(&mut self, callee: &Callee, mut operands: Vec<Place>, ty: Ty) -> Place {
        let (callee, adapter) =
            match self.program.requiring_interface(callee.decl).and_then(|_| self.program.witness(callee)) {
                Some(Witness::Function(found)) => (found, None),
                Some(Witness::Adapter(body)) => (callee.clone(), Some(body)),
                _ => (callee.clone(), None),
            };
        if let Some(name) = self.operation_name(callee.decl).filter(|_| self.program.decls[callee.decl].is_library()) {
            return self.operation_place(name, &operands, ty);
        }
        let body = adapter.or_else(|| self.program.body(callee.decl));
        let Some((StmtKind::Return(Some(result)), before)) =
            body.as_ref().and_then(|body| body.statements.split_last()).map(|(last, before)| (&last.kind, before))
        else {
            return Place::Value(self.fail(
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
            return Place::Value(self.fail(
                codes::UNSUPPORTED_PLACE,
                "a `ref` accessor must end with its only `return`, and not recurse",
                ty,
            ));
        }
        for (operand, param) in operands.iter_mut().zip(&self.program.signature(callee.decl).params) {
            if param.direction == Direction::In && param.name.as_str() != "this" {
                let value = self.load(operand);
                *operand = Place::Pointer(self.b().variable_holding(value.value), value.ty);
            }
        }
        let mut frame = Frame::new(self.program.types.items(callee.args), body.clone());
        frame.exits.inlining = self.frame.exits.inlining + 1;
        frame.locals.iter_mut().zip(operands).for_each(|(local, operand)| *local = Some(operand));
        self.in_frame(frame, |lowerer| {
            lowerer.statements(before);
            lowerer.place(result)
        })
    }

    fn operation_place(&mut self, name: &str, operands: &[Place], ty: Ty) -> Place {
        let index = operands.get(1).map(|index| self.load(index).value);
        if let ("element", Some(index)) = (name, index) {
            return self.step(operands[0].clone(), Step::Element(index), ty);
        }
        let (resource, lowered) = (self.load(&operands[0]).value, self.lower_type(ty));
        let storage = Some(self.module.layouts.storage);
        let pointer = self.module.types.pointer(lowered, slang_ir::AddressSpace::Storage, storage);
        let pointer = match (name, index) {
            ("texture_texel", Some(coordinate)) => {
                let sample = operands.get(2).map(|sample| self.load(sample).value);
                return Place::Texel { texture: resource, location: (coordinate, sample), ty };
            }
            ("byte_pointer", Some(offset)) => self.b().emit(Op::BytePointer, vec![resource, offset], pointer),
            (_, Some(index)) => {
                let elements = self.b().buffer_pointer(resource);
                self.b().element_pointer(elements, index)
            }
            (_, None) => self.b().emit(Op::CounterPointer, vec![resource], pointer),
        };
        Place::Pointer(pointer, ty)
    }
}
