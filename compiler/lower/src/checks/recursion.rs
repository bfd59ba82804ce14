//! Finds a function that calls itself, directly or through others.

use crate::codes;
use slang_base::{Diagnostic, Set, Span};
use slang_ir::{FuncId, Module};

/// A function on the path that is being followed.
struct Visit {
    function: FuncId,
    /// The nearest call in the user's code on the way to it.
    blame: Span,
    calls_left: std::vec::IntoIter<(FuncId, Span)>,
}

/// One error for each call that closes a cycle. The first `searched` functions are passed over.
pub fn find_recursion(
    module: &Module,
    calls_in: &dyn Fn(FuncId) -> Vec<(FuncId, Span)>,
    searched: usize,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut is_on_path = vec![false; module.functions.len()];
    let visit = |function, blame| Visit { function, blame, calls_left: calls_in(function).into_iter() };
    let (mut done, mut path) = (Set::default(), Vec::new());
    // An intrinsic calls nothing.
    let mut is_new =
        |id: FuncId| id.index() >= searched && module.functions[id].intrinsic().is_none() && done.insert(id);
    for root in (searched..module.functions.len()).map(FuncId::new) {
        if !is_new(root) {
            continue;
        }
        is_on_path[root.index()] = true;
        path.push(visit(root, module.functions[root].span));
        while let Some(last) = path.last_mut() {
            let Some((callee, span)) = last.calls_left.next() else {
                is_on_path[last.function.index()] = false;
                path.pop();
                continue;
            };
            let blame = span.or(last.blame);
            if is_on_path[callee.index()] {
                let name = module.functions[callee].name;
                let message = format!("`{name}` calls itself, directly or through others; shaders cannot recurse");
                errors.push(Diagnostic::error(codes::RECURSION, blame, message));
            } else if is_new(callee) {
                is_on_path[callee.index()] = true;
                path.push(visit(callee, blame));
            }
        }
    }
    errors
}
