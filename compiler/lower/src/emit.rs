//! What everything that writes a function can do, whether it lowers a body or differentiates one.

use slang_base::Span;
use slang_ir::{Block, Builder, Draft, Function, Label, Op, Stmt, Type, Value};

pub(crate) trait Emit: Sized {
    /// Its instructions take the span that lowering has reached.
    fn b(&mut self) -> Builder<'_>;

    /// Collects what `emit` emits into a block of its own.
    fn nested(&mut self, emit: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.b().draft.block);
        emit(self);
        std::mem::replace(&mut self.b().draft.block, outer)
    }

    /// Ends the function with `value`, which is ignored if it returns nothing.
    fn return_value(&mut self, value: Value) {
        let mut b = self.b();
        let value = (b.draft.function.result != Type::VOID).then_some(value);
        b.push(Stmt::Return(value));
    }

    /// Without the label, if nothing uses it.
    fn push_labelled(&mut self, label: Label, body: Block) {
        let mut is_used = false;
        slang_ir::walk(&body, &mut |part| is_used |= matches!(part, Stmt::Break(target) if *target == label));
        let mut b = self.b();
        if is_used {
            b.push(Stmt::Labelled { label, body });
        } else {
            body.into_iter().for_each(|statement| b.push(statement));
        }
    }

    /// As the builder's own, for a body that needs more than a builder.
    fn count_up_to(&mut self, count: Value, fill: impl FnOnce(&mut Self, Value)) {
        let mut index = count;
        self.b().count_up_to(count, |_, counter| index = counter);
        let rest = self.nested(|this| fill(this, index));
        if let Some(Stmt::Loop { body, .. }) = self.b().draft.block.last_mut() {
            body.extend(rest);
        }
    }

    /// The value of what has none.
    fn void(&mut self) -> Value {
        self.b().zero(Type::VOID)
    }

    fn without_derivative(&mut self, value: Value) -> Value {
        let mut b = self.b();
        let ty = b.type_of(value);
        if ty == Type::VOID || matches!(value, Value::Const(_)) { value } else { b.emit(Op::Detach, &[value], ty) }
    }
}

/// A function that is not in the module.
pub(crate) fn scratch_draft(span: Span) -> Draft {
    Draft::new(Function::new("scratch".into(), Vec::new(), Type::VOID, span))
}

/// Whether control may leave the statement other than by reaching its end.
pub(crate) fn may_exit(statement: &Stmt) -> bool {
    let mut inner = Vec::new();
    let mut exits = false;
    slang_ir::walk(std::slice::from_ref(statement), &mut |part| match part {
        Stmt::Loop { label, .. } | Stmt::Switch { label, .. } | Stmt::Labelled { label, .. } => inner.push(*label),
        Stmt::Break(label) | Stmt::Continue(label) => exits |= !inner.contains(label),
        Stmt::Return(_) => exits = true,
        _ => {}
    });
    exits
}
