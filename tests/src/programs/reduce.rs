//! Shrinks a program that shows a fault, until it is small enough to be a test.

use super::tree::*;

/// Tries the `site`th change of some kind. False once there is no such site.
type Change = fn(&mut Program, usize) -> bool;

/// The coarsest come first. A change may leave a program that is wrong, which then fails in another way.
const CHANGES: [Change; 6] =
    [empty_function, remove_statement, unwrap_statement, drop_declaration, lift_operand, simplify];

/// A program as small as single changes make it, for which `still_fails` holds.
pub fn reduce(mut program: Program, mut still_fails: impl FnMut(&Program) -> bool) -> Program {
    let mut size = usize::MAX;
    while size_of(&mut program) < size {
        size = size_of(&mut program);
        for change in CHANGES {
            let mut site = 0;
            loop {
                let mut smaller = program.clone();
                if !change(&mut smaller, site) {
                    break;
                }
                if size_of(&mut smaller) < size_of(&mut program) && still_fails(&smaller) {
                    program = smaller;
                } else {
                    site += 1;
                }
            }
        }
    }
    program
}

fn size_of(program: &mut Program) -> usize {
    let mut size = drop_flags(program).into_iter().filter(|is_dropped| !**is_dropped).count();
    program.visit_blocks(&mut |block| size += block.len());
    visit_expressions(program, &mut |expr| size += if let ExprKind::Literal(_) = expr.kind { 1 } else { 2 });
    size
}

fn visit_expressions(program: &mut Program, visit: &mut dyn FnMut(&mut Expr)) {
    program.visit_blocks(&mut |block| block.iter_mut().flat_map(Stmt::expressions).for_each(|expr| expr.visit(visit)));
}

/// Counts sites down, and says when the wanted one is reached.
struct Countdown(Option<usize>);

impl Countdown {
    fn is_due(&mut self) -> bool {
        let is_due = self.0 == Some(0);
        self.0 = self.0.and_then(|left| left.checked_sub(1));
        is_due
    }

    fn has_passed(&self) -> bool {
        self.0.is_none()
    }
}

fn empty_function(program: &mut Program, site: usize) -> bool {
    let Some(function) = program.functions.get(site) else { return false };
    if let Some(result) = program.ones(&function.result) {
        program.functions[site].body = vec![Stmt { id: 0, kind: StmtKind::Return(result) }];
    }
    true
}

/// Replaces the `site`th statement by what `replace` makes of it.
fn replace_statement(program: &mut Program, site: usize, replace: impl Fn(Stmt) -> Block) -> bool {
    let mut countdown = Countdown(Some(site));
    program.visit_blocks(&mut |block| {
        if let Some(position) = (0..block.len()).rfind(|_| countdown.is_due()) {
            let replacement = replace(block.remove(position));
            block.splice(position..position, replacement);
        }
    });
    countdown.has_passed()
}

fn remove_statement(program: &mut Program, site: usize) -> bool {
    replace_statement(program, site, |_| Block::new())
}

fn unwrap_statement(program: &mut Program, site: usize) -> bool {
    replace_statement(program, site / 2, |mut stmt| match stmt.blocks().into_iter().nth(site % 2) {
        Some(block) => std::mem::take(block),
        None => vec![stmt],
    })
}

fn drop_flags(program: &mut Program) -> Vec<&mut bool> {
    let functions = program.functions.iter_mut().filter(|it| !matches!(it.kind, FunctionKind::Method(_)));
    let functions = functions.map(|function| &mut function.is_dropped);
    let globals = program.globals.iter_mut().map(|global| &mut global.is_dropped);
    let structs = program.structs.iter_mut().map(|declared| &mut declared.is_dropped);
    structs.chain(globals).chain(functions).rev().collect()
}

fn drop_declaration(program: &mut Program, site: usize) -> bool {
    drop_flags(program).into_iter().nth(site).map(|is_dropped| *is_dropped = true).is_some()
}

fn replace_expression(program: &mut Program, site: usize, replace: impl Fn(&Expr) -> Option<Expr>) -> bool {
    let mut countdown = Countdown(Some(site));
    visit_expressions(program, &mut |expr| {
        if let Some(replacement) = replace(expr).filter(|_| countdown.is_due()) {
            *expr = replacement;
        }
    });
    countdown.has_passed()
}

fn lift_operand(program: &mut Program, site: usize) -> bool {
    replace_expression(program, site / 2, |expr| {
        let mut fitting = expr.operands.iter().filter(|operand| operand.ty == expr.ty);
        if site.is_multiple_of(2) { fitting.next().cloned() } else { fitting.next_back().cloned() }
    })
}

fn simplify(program: &mut Program, site: usize) -> bool {
    let types = Program { structs: program.structs.clone(), ..Program::default() };
    replace_expression(program, site, |expr| types.ones(&expr.ty))
}
