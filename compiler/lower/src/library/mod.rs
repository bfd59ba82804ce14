//! The library's functions that have no ordinary body: intrinsics, IR operations, and element-wise forms.

mod borrowed_operations;
mod elementwise;
mod intrinsics;
mod operation;
mod operations;
mod traits;

pub(crate) use operations::hash_of;

pub(crate) use operation::{LibraryOp, PlaceOp};
pub(crate) use traits::{Traits, text_arg};

use crate::Lowerer;
use slang_base::Map;
use slang_ir::{FuncId, Target, Type};
use slang_sema::DeclId;
use std::cell::RefCell;
use std::rc::Rc;

/// What has been read of the library's attributes. Its clones share that, for all requests to one `Program`.
#[derive(Clone, Default)]
pub struct KnownTraits(Rc<RefCell<TraitsTable>>);

type TraitsTable = Map<(DeclId, Target), Rc<Traits>>;

#[derive(Default)]
pub(crate) struct Library {
    /// Element-wise functions on vectors and matrices, by the scalar function and the shape of `bool`s.
    widened: Map<(FuncId, Type), FuncId>,
}

impl Lowerer<'_> {
    /// `None` for a declaration of the user's.
    pub fn traits(&mut self, decl: DeclId) -> Option<Rc<Traits>> {
        let declared = Some(&self.program.decls[decl]).filter(|declared| declared.is_library())?;
        let read = || {
            Rc::new(
                Traits::read(&declared.syntax, self.module.target).expect("the library's test reads every declaration"),
            )
        };
        let mut known = self.request.known_traits.0.borrow_mut();
        Some(known.entry((decl, self.module.target)).or_insert_with(read).clone())
    }

    pub fn library_op(&mut self, decl: DeclId) -> Option<LibraryOp> {
        self.traits(decl)?.operation
    }
}
