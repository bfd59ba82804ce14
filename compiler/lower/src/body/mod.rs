//! Lowers one body: its statements, expressions, places and calls.

mod accessors;
mod assembly;
mod bit_fields;
mod calls;
mod constants;
mod convert;
mod exits;
mod exprs;
mod function;
mod initializers;
mod packing;
mod places;
mod stmts;

pub(crate) use places::{Place, Step, Val};

use crate::Lowerer;
use crate::emit::{Emit, scratch_draft};
use exits::Exits;
use slang_ir::{Builder, Draft, FuncId, Function, Type};
use slang_sema::{Body, Expr, List, Ty};
use std::rc::Rc;

/// Lasts as long as one function is being written.
pub(crate) struct BodyLowerer<'b, 'a> {
    pub cx: &'b mut Lowerer<'a>,
    pub draft: &'b mut Draft,
    /// What the draft will become; `None` for a scratch function.
    pub id: Option<FuncId>,
    pub frame: Frame,
}

/// The source that is being lowered: the function's own body, or that of an initialiser or an accessor within it.
#[derive(Default)]
pub(crate) struct Frame {
    /// The generic arguments.
    pub args: Rc<[Ty]>,
    pub body: Option<Rc<Body>>,
    pub locals: Vec<Option<Place>>,
    /// The element that `each` stands for.
    pub each: Option<usize>,
    /// What `ExprKind::Current` stands for.
    pub current: Option<Val>,
    /// What `ExprKind::Early` stands for.
    pub early: Option<Val>,
    pub exits: Exits,
    /// How many expressions are around the one that is being lowered.
    pub depth: u32,
    /// An operand that was lowered ahead of its expression, known by its address.
    pub lowered_operand: Option<(*const Expr, Val)>,
}

impl Frame {
    pub fn new(args: Rc<[Ty]>, body: Option<Rc<Body>>) -> Frame {
        let locals = vec![None; body.as_ref().map_or(0, |body| body.locals.len())];
        Frame { args, body, locals, ..Frame::default() }
    }
}

impl<'a> Lowerer<'a> {
    /// Gives a declared function the body that `lower` emits.
    pub fn build(&mut self, id: FuncId, frame: Frame, lower: impl FnOnce(&mut BodyLowerer<'_, 'a>)) {
        self.write_body(id, |cx, draft| lower(&mut BodyLowerer { cx, draft, id: Some(id), frame }));
    }

    /// For code that belongs to no function, such as a constant. Also gives what `lower` emitted.
    pub fn in_scratch<T>(&mut self, frame: Frame, lower: impl FnOnce(&mut BodyLowerer<'_, 'a>) -> T) -> (T, Function) {
        let span = self.span;
        let mut draft = scratch_draft(self.blame());
        let result = lower(&mut BodyLowerer { cx: self, draft: &mut draft, id: None, frame });
        self.span = span;
        (result, draft.finish())
    }
}

impl Emit for BodyLowerer<'_, '_> {
    #[inline(always)]
    fn b(&mut self) -> Builder<'_> {
        self.draft.span = self.cx.span;
        Builder { module: &mut self.cx.module, draft: self.draft }
    }
}

impl BodyLowerer<'_, '_> {
    /// `ty` with the current generic arguments put in.
    pub fn concrete(&mut self, ty: Ty) -> Ty {
        if self.cx.program.types.is_open(ty) {
            self.cx.program.substitute_at(ty, &self.frame.args, self.frame.each)
        } else {
            ty
        }
    }

    pub fn concrete_list(&mut self, list: List) -> List {
        self.cx.program.substitute_list(list, &self.frame.args, self.frame.each)
    }

    /// The IR type of a type as it is written in the current body.
    pub fn type_here(&mut self, ty: Ty) -> Type {
        let ty = self.concrete(ty);
        self.cx.lower_type(ty)
    }

    pub fn in_frame<T>(&mut self, frame: Frame, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = lower(self);
        self.frame = outer;
        result
    }
}
