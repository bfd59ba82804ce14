//! Loops. The IR has one kind, in which this finds the `for`, `while` or `do` that the source had.

use super::tree::{Arm, Block, Declaration, Located};
use super::{Expr, Printer, Statement};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{Hint, Label, Op, Stmt, Value, walk};

/// The parts of a loop, in the order in which each turn runs them.
struct Turn {
    /// Must hold for the turn to start.
    test: Option<Expr>,
    body: Block,
    /// What `continue` goes to.
    steps: Block,
    /// Must hold for there to be another turn.
    again: Option<Expr>,
}

impl Printer<'_> {
    pub(super) fn repeat(&mut self, label: Label, body: &[Stmt], continuing: &[Stmt], hint: Hint) {
        let hint = self.hint(hint);
        let span = self.take_span();
        let (steps, repeats_if) = match continuing {
            [steps @ .., Stmt::If { condition, otherwise, .. }] if matches!(otherwise[..], [Stmt::Break(target)] if target == label) => {
                (steps, Some(*condition))
            }
            steps => (steps, None),
        };
        let (starts_if, mut rest) = match self.visible(body) {
            [Stmt::If { condition, then, otherwise, .. }, rest @ ..]
                if then.is_empty() && matches!(otherwise[..], [Stmt::Break(_)]) =>
            {
                (Some(*condition), rest)
            }
            rest => (None, rest),
        };
        if let [before @ .., Stmt::Continue(_)] = rest {
            rest = before;
        }

        let turn = self.turn(starts_if, rest, steps, repeats_if);
        let statement = if self.fits_in_header(&turn) {
            let start = self.take_counter(steps);
            self.counted_loop(hint, start, turn)
        } else if self.syntax.has_continuing_blocks {
            loop_with_continuing(turn)
        } else {
            self.general_loop(hint, turn, continues(rest, label))
        };
        self.block.push(statement.at(span));
    }

    fn turn(&mut self, starts_if: Option<Value>, body: &[Stmt], steps: &[Stmt], repeats_if: Option<Value>) -> Turn {
        let (body, test) = self.nested_with(|p| {
            let mut test = starts_if.map(|condition| p.value(condition));
            // A test that has statements of its own must follow them, in the body.
            if let Some(test) = test.take_if(|_| !p.block.is_empty()) {
                p.emit(Statement::break_unless(test));
            }
            p.statements(body);
            test
        });
        let (steps, again) = self.nested_with(|p| {
            p.statements(steps);
            repeats_if.map(|condition| p.value(condition))
        });
        Turn { test, body, steps, again }
    }

    /// Whether all that ends a turn can be the last clause of a `for`.
    fn fits_in_header(&self, turn: &Turn) -> bool {
        let assigns = |step: &Located| matches!(&step.statement, Statement::Evaluate(expr) if expr.is_assignment());
        let has_room = turn.steps.len() <= 1 || !self.syntax.has_continuing_blocks;
        turn.again.is_none() && has_room && turn.steps.iter().all(assigns)
    }

    /// Takes back the statement just before the loop, if it declares a number that `steps` set and nothing later uses.
    fn take_counter(&mut self, steps: &[Stmt]) -> Option<Declaration> {
        let Statement::Declare(Declaration { name, value: Some(_), .. }) = &self.block.last()?.statement else {
            return None;
        };
        let frame = self.frame.as_ref()?;
        let &Stmt::Eval(last_step) = steps.last()? else { return None };
        let sets_counter = |step: &Stmt| {
            let &Stmt::Eval(id) = step else { return false };
            let store = &frame.function.insts[id];
            let (Op::Store, &[Value::Inst(variable), value]) = (store.op, &store.args[..]) else { return false };
            frame.names[variable.index()].as_ref().is_some_and(|own| own.is_same(name))
                && frame.function.insts[variable].op == Op::Variable
                && self.module.types.scalar_of(self.type_of(value)).is_some()
                && frame.schedule.is_done_by(variable, last_step)
        };
        if !steps.iter().any(sets_counter) {
            return None;
        }
        match self.block.pop()?.statement {
            Statement::Declare(counter) => Some(counter),
            _ => None,
        }
    }

    fn counted_loop(&self, hint: &'static str, start: Option<Declaration>, turn: Turn) -> Statement {
        let Turn { test, body, steps, .. } = turn;
        let as_clause = |step: Located| match step.statement {
            Statement::Evaluate(assignment) => Some(assignment),
            _ => None,
        };
        let steps: Vec<Expr> = steps.into_iter().filter_mapped(as_clause);
        match test {
            None if steps.is_empty() && self.syntax.has_continuing_blocks => Statement::Loop(body),
            Some(test) if steps.is_empty() => Statement::While { hint, test, body },
            test => Statement::For { hint, start, test, steps, body },
        }
    }

    fn general_loop(&mut self, hint: &'static str, turn: Turn, has_continue: bool) -> Statement {
        let Turn { test, mut body, mut steps, again } = turn;
        if let (Some(again), true) = (&again, steps.is_empty()) {
            return Statement::DoWhile { hint, body: tested(test, body), test: again.clone() };
        }
        steps.push_all(again.map(leave_unless));
        if !has_continue {
            body.extend(steps);
            return Statement::While { hint, test: test.unwrap_or(Expr::atom("true")), body };
        }
        // `continue` must reach the steps, so they come at the start of every turn but the first.
        let name = self.local_name("repeating");
        let flag = Expr::atom(&name);
        let start =
            Declaration { declarator: format!("bool {name}"), name: flag.clone(), value: Some(Expr::atom("false")) };
        let arm = Arm { test: flag.clone(), body: steps, span: Span::NONE };
        let mut whole = vec![Statement::If { hint: "", arms: vec![arm], otherwise: Block::new() }.at(Span::NONE)];
        whole.extend(tested(test, body));
        Statement::For {
            hint,
            start: Some(start),
            test: None,
            steps: vec![flag.assign(Expr::atom("true"))],
            body: whole,
        }
    }
}

fn loop_with_continuing(Turn { test, body, mut steps, again }: Turn) -> Statement {
    steps.push_all(again.map(|again| Statement::BreakIf(again.logical_not()).at(Span::NONE)));
    let mut body = tested(test, body);
    body.push(Statement::Continuing(steps).at(Span::NONE));
    Statement::Loop(body)
}

fn leave_unless(test: Expr) -> Located {
    Statement::break_unless(test).at(Span::NONE)
}

/// `body`, after a statement that leaves the loop unless `test` holds.
fn tested(test: Option<Expr>, body: Block) -> Block {
    test.map(leave_unless).into_iter().chain(body).into_vec()
}

fn continues(body: &[Stmt], label: Label) -> bool {
    let mut found = false;
    walk(body, &mut |stmt| found |= matches!(stmt, Stmt::Continue(target) if *target == label));
    found
}
