//! Prints loops, finding the `for`, `while` and `do` that the source had.

use super::printer::Printer;
use super::schedule::Placement;
use super::syntax::Expr;
use slang_ir::{Block, Hint, InstId, Label, Op, Stmt, Target, Value, walk};

impl Printer<'_> {
    pub(super) fn repeat(&mut self, label: Label, body: &Block, continuing: &Block, hint: Hint) {
        let counter = self.frame().last_declared.take();
        let hint = self.hint(hint);
        let leaves = |block: &Block| matches!(block[..], [Stmt::Break(target)] if target == label);
        let (steps, repeats_if) = match continuing.as_slice() {
            [steps @ .., Stmt::If { condition, otherwise, .. }] if leaves(otherwise) => (steps, Some(*condition)),
            steps => (steps, None),
        };
        self.indent += 1;
        let (condition, mut rest) = match self.visible(body) {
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
        let (mut inside, mut test) = self.capture(|p| condition.map(|condition| p.value(condition)));
        if !inside.is_empty()
            && let Some(test) = test.take()
        {
            inside += &self.capture(|p| p.leave_unless(Some(test))).0;
        }
        inside += &self.capture(|p| p.block(rest)).0;
        let (after, again) = self.capture(|p| {
            p.block(steps);
            repeats_if.map(|condition| p.value(condition))
        });
        self.indent -= 1;
        let mut continues = false;
        walk(rest, &mut |stmt| continues |= matches!(stmt, Stmt::Continue(target) if *target == label));
        let parts = LoopText { hint, test, inside, after, again, continues };
        let is_own_counter = counter.is_some_and(|(id, _)| self.is_counter(id, steps));
        match self.simple_step(steps, &parts) {
            Some(step) => self.counted_loop(parts, &step, counter.filter(|_| is_own_counter)),
            None => self.general_loop(parts),
        }
    }

    /// The last clause of a `for`, if all that ends each turn fits there.
    fn simple_step(&mut self, steps: &[Stmt], parts: &LoopText) -> Option<String> {
        let mut stores = 0;
        for stmt in steps {
            let Stmt::Eval(id) = *stmt else { return None };
            match self.placement(id) {
                Placement::Statement if self.current().insts[id].op == Op::Store => stores += 1,
                Placement::Statement | Placement::AtFirstStore => return None,
                Placement::Unused | Placement::Inline => {}
            }
        }
        let clauses: Vec<&str> = parts.after.lines().map(|line| line.trim().trim_end_matches(';')).collect();
        let fits = clauses.len() == stores && (stores <= 1 || self.target != Target::Wgsl);
        (fits && parts.again.is_none()).then(|| clauses.join(", "))
    }

    /// Whether `steps` set the variable, and nothing after them uses it.
    fn is_counter(&mut self, variable: InstId, steps: &[Stmt]) -> bool {
        let insts = &self.current().insts;
        let sets_it = |stmt: &Stmt| match *stmt {
            Stmt::Eval(id) => insts[id].op == Op::Store && insts[id].args[0] == Value::Inst(variable),
            _ => false,
        };
        let Some(&Stmt::Eval(last)) = steps.last() else { return false };
        steps.iter().any(sets_it) && self.frame().schedule.is_done_by(variable, last)
    }

    fn counted_loop(&mut self, parts: LoopText, step: &str, counter: Option<(InstId, usize)>) {
        let start = counter.map_or(";".to_owned(), |(_, at)| self.out.split_off(at).trim().to_owned());
        let header = match (parts.test, step) {
            (None, "") if self.target == Target::Wgsl && counter.is_none() => "loop".to_owned(),
            (Some(test), "") if counter.is_none() => format!("{}while ({test})", parts.hint),
            (Some(test), _) => format!("{}for ({start} {test}; {step})", parts.hint),
            (None, _) => format!("{}for ({start}; {step})", parts.hint),
        };
        self.open(&header);
        self.out.push_str(&parts.inside);
        self.close("}");
    }

    fn leave_unless(&mut self, test: Option<Expr>) {
        if let Some(test) = test {
            self.line(&format!("if ({}) {{ break; }}", test.prefixed("!")));
        }
    }

    fn general_loop(&mut self, LoopText { hint, test, inside, after, again, continues }: LoopText) {
        if self.target == Target::Wgsl {
            self.open("loop");
            self.leave_unless(test);
            self.out.push_str(&inside);
            self.open("continuing");
            after.lines().for_each(|line| self.out.extend(["    ", line, "\n"]));
            again.into_iter().for_each(|again| self.line(&format!("break if {};", again.prefixed("!"))));
            self.close("}");
        } else if let (Some(again), "") = (&again, after.as_str()) {
            self.open(&format!("{hint}do"));
            self.leave_unless(test);
            self.out.push_str(&inside);
            return self.close(&format!("}} while ({again});"));
        } else if continues {
            // `continue` must reach what ends a turn, so that comes at the start of the next.
            let flag = self.local_name("repeating");
            self.open(&format!("{hint}for (bool {flag} = false;; {flag} = true)"));
            self.open(&format!("if ({flag})"));
            after.lines().for_each(|line| self.out.extend(["    ", line, "\n"]));
            self.leave_unless(again);
            self.close("}");
            self.leave_unless(test);
            self.out.push_str(&inside);
        } else {
            self.open(&format!("{hint}while ({})", test.unwrap_or(Expr::atom("true"))));
            self.out.extend([inside, after]);
            self.leave_unless(again);
        }
        self.close("}");
    }
}

/// The printed parts of a loop.
struct LoopText {
    hint: String,
    /// Must hold before each turn.
    test: Option<Expr>,
    inside: String,
    /// What `continue` goes to.
    after: String,
    /// Must hold after each turn.
    again: Option<Expr>,
    continues: bool,
}
