//! Has the entry point set each global that holds an array sized by a specialization constant.
//!
//! GLSL passes such arrays to functions, but neither assigns nor initialises them.

use crate::passes::{Context, Fact, Pass, Test};
use slang_ir::{Initializer, Length, Module, Type, TypeKind};

/// It comes before the entry points take over the initialisers.
pub const PASS: Pass = Pass::new("specialized initializers", run).leaves(&[SPECIALIZED_ARRAYS_START_UNSET]);

const SPECIALIZED_ARRAYS_START_UNSET: Fact = Fact {
    claim: "no global that holds a specialized array is declared with a value",
    test: Test::NoGlobal(|cx, id| {
        matches!(cx.module.globals[id].initializer, Initializer::Constant(_))
            && holds_specialized_array(&cx.module, cx.module.global_type(id))
    }),
};

pub fn holds_specialized_array(module: &Module, ty: Type) -> bool {
    module.types.contains(ty, &|part| matches!(module.types.kind(part), TypeKind::Array(_, Length::Specialized(_))))
}

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    for id in module.globals.handles() {
        if holds_specialized_array(module, module.global_type(id)) {
            module.defer_initializer(id);
        }
    }
}
