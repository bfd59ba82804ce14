//! What ordinary code knows of derivatives, whether or not any is taken: differential types, and where one stops.

mod sums;
mod types;

pub(crate) use types::Tracked;

use crate::body::BodyLowerer;
use crate::emit::Emit;
use slang_base::{Map, Set};
use slang_ir::{FuncId, InstId, Op, Type, Value};

#[derive(Default)]
pub(crate) struct Differentials {
    types: Map<Type, Option<Tracked>>,
    /// Functions that are differentiated though nothing marks them, such as a custom derivative or a type's `dadd`.
    pub unmarked: Set<FuncId>,
    /// The instructions under a `no_diff`, and the variables that are declared with one.
    pub excluded: Set<(FuncId, InstId)>,
}

impl BodyLowerer<'_, '_> {
    /// Nothing that `lower` emits is differentiated.
    pub fn excluded_from_derivatives<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.draft.function.insts.len();
        let result = lower(self);
        (first..self.draft.function.insts.len()).for_each(|inst| self.exclude_from_derivatives(InstId::new(inst)));
        result
    }

    pub fn exclude_from_derivatives(&mut self, inst: InstId) {
        self.cx.differentials.excluded.extend(self.id.map(|function| (function, inst)));
    }

    /// Reads a field. The builder may give the very value that filled it, whose derivative the field may not have kept.
    pub fn field(&mut self, whole: Value, field: u32) -> Value {
        let is_just_built = self.draft.function.inst(whole).is_some_and(|inst| inst.op == Op::Construct);
        let ty = self.b().type_of(whole);
        let value = self.b().field(whole, field);
        let is_dropped = is_just_built && !matches!(value, Value::Const(_)) && self.cx.drops_derivative(ty, field);
        if is_dropped { self.without_derivative(value) } else { value }
    }

    /// Whether the function being lowered is marked as one that has derivatives.
    pub fn is_differentiating(&self) -> bool {
        self.draft.function.annotations.calls.is_differentiable
    }
}
