//! Builds and takes apart structs, arrays, vectors and matrices, a part at a time.

use crate::{Builder, Cooperative, Length, Scalar, Type, TypeKind, Value};
use slang_base::lists::*;

impl Builder<'_> {
    /// Every field, element or row of a value; a scalar is its own one part.
    pub fn parts(&mut self, value: Value) -> Vec<Value> {
        let count = self.module.types.part_count(self.type_of(value)).unwrap_or(1);
        (0..count).mapped(|index| self.part(value, index))
    }

    /// Makes a composite of type `ty`, or a scalar, from each of its parts in turn, given its index and type.
    pub fn construct_with(&mut self, ty: Type, mut part: impl FnMut(&mut Self, u32, Type) -> Value) -> Value {
        let count = self.module.types.part_count(ty).unwrap_or(1);
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part_type = self.module.types.part(ty, index);
            parts.push(part(self, index, part_type));
        }
        self.construct(ty, &parts)
    }

    /// The length of `ty`, if it is an array that is better gone through by a loop than element by element.
    fn long_length(&mut self, ty: Type) -> Option<Value> {
        const SHORT: u32 = 8;
        match self.module.types.kind(ty) {
            TypeKind::Array(_, Length::Specialized(count)) => Some(Value::Const(count)),
            TypeKind::Array(_, Length::Fixed(count)) | TypeKind::Cooperative(Cooperative::Vector(_, count))
                if count > SHORT =>
            {
                Some(self.uint(count))
            }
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
}
