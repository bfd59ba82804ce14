//! Makes random statements.

use super::{Generator, Scope};
use crate::programs::operations::{LESS, OPERATIONS, PRODUCT, REMAINDER};
use crate::programs::tree::*;

impl Generator<'_> {
    pub fn stmt(&mut self, kind: StmtKind) -> Stmt {
        self.statements += 1;
        Stmt { id: self.statements, kind }
    }

    /// Gives a place its first value, by an expression that cannot go wrong.
    pub fn fill(&mut self, place: Place) -> Stmt {
        let ty = self.read(place.clone()).ty;
        let value = self.leaf(&ty);
        self.stmt(StmtKind::Assign(place, None, value))
    }

    /// A block in which `restrict` has changed what may be written.
    fn block(&mut self, depth: usize, restrict: impl FnOnce(&mut Scope)) -> Block {
        let outer = self.scope.clone();
        restrict(&mut self.scope);
        let mut block = Block::new();
        for _ in 0..1 + self.random.below(2) {
            self.statement(&mut block, depth);
        }
        self.scope = outer;
        block
    }

    /// Adds a statement, or a few that belong together. `depth` limits the nesting of blocks.
    pub fn statement(&mut self, block: &mut Block, depth: usize) {
        let is_plain = !self.scope.is_differentiable;
        let kind = match self.random.below(if depth == 0 { 11 } else { 19 }) {
            0 | 1 => {
                let ty = self.any_type();
                let value = self.expr(&ty, 2);
                self.declare(value, None)
            }
            2..5 => match self.call_with_effects(None) {
                Some(call) => self.declare(call, None),
                None => self.assignment(),
            },
            5 => return self.copy_and_change(block),
            6 => self.exit(),
            7 if is_plain => self.lambda(),
            8 => StmtKind::Observe(self.any_read()),
            11 | 12 => {
                let condition = self.expr(&BOOL, 2);
                let then = self.block(depth - 1, |_| {});
                let otherwise = if self.one_in(2) { self.block(depth - 1, |_| {}) } else { Block::new() };
                StmtKind::If(condition, then, otherwise)
            }
            13..16 if self.scope.loops < 2 => self.repeat(block, depth - 1),
            16 => self.switch(depth - 1),
            17 => StmtKind::Defer(self.block(0, |scope| {
                *scope =
                    Scope { result: None, can_throw: false, can_break: false, can_continue: false, ..scope.clone() }
            })),
            18 if is_plain => self.catch(depth - 1),
            _ => self.assignment(),
        };
        block.push(self.stmt(kind));
    }

    fn declare(&mut self, value: Expr, role: Option<Role>) -> StmtKind {
        let role = role.unwrap_or(if self.one_in(3) { Role::Fixed } else { Role::Mutable });
        let variable = self.variable(value.ty.clone(), role);
        self.scope.visible.push(variable);
        StmtKind::Let(variable, value)
    }

    fn assignment(&mut self) -> StmtKind {
        match self.place(&|generator, place, _| generator.is_writable(place)) {
            Some(place) => self.assign_to(place),
            None => StmtKind::Observe(self.any_read()),
        }
    }

    pub fn assign_to(&mut self, place: Place) -> StmtKind {
        let ty = self.read(place.clone()).ty;
        let mut value = self.expr(&ty, 2);
        let element = match ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => Some(scalar),
            Type::Matrix(..) => Some(Scalar::Float),
            _ => None,
        };
        let compound: Vec<_> =
            OPERATIONS.iter().filter(|it| it.assigning.is_some() && Some(it.takes) == element).collect();
        let operation = (!compound.is_empty() && self.one_in(2)).then(|| *self.random.pick(&compound));
        if self.scope.is_differentiable && self.is_global(place.variable) && self.program.is_differentiable_type(&ty) {
            value = Expr::new(ty, ExprKind::Detach, vec![value]);
        }
        StmtKind::Assign(place, operation, value)
    }

    /// Copies a value, changes where it came from, and then looks at the copy.
    fn copy_and_change(&mut self, block: &mut Block) {
        let is_composite = |generator: &Generator, place: &Place, ty: &Type| {
            generator.is_writable(place) && !matches!(ty, Type::Scalar(_))
        };
        let Some(source) = self.place(&is_composite) else { return };
        let copy = self.declare(self.read(source.clone()), None);
        let copied = Place { variable: self.program.variables.len() - 1, steps: Vec::new() };
        let change = match self.call_with_effects(Some(&source)) {
            Some(call) => self.declare(call, None),
            None => self.assign_to(source),
        };
        for kind in [copy, change, StmtKind::Observe(self.read(copied))] {
            block.push(self.stmt(kind));
        }
    }

    /// Multiplies by what a call gives when it changes a global. A backward derivative needs that factor again.
    pub fn scaled_by_effect(&mut self, block: &mut Block, value: Expr) -> Expr {
        let is_state = |generator: &Generator, place: &Place, ty: &Type| {
            *ty == UINT && generator.is_global(place.variable) && generator.is_writable(place)
        };
        let call = self.place(&is_state).and_then(|state| self.call_with_effects(Some(&state)));
        let Some(call) = call.filter(|call| call.ty == FLOAT) else { return value };
        let drawn = self.declare(call, None);
        block.push(self.stmt(drawn));
        let factor = self.read(Place { variable: self.program.variables.len() - 1, steps: Vec::new() });
        Expr::new(FLOAT, ExprKind::Operation(&PRODUCT), vec![value, factor])
    }

    fn exit(&mut self) -> StmtKind {
        let exit = match (self.random.below(5), self.scope.result.clone()) {
            (0 | 1, _) if self.scope.can_break => StmtKind::Break,
            (0..3, _) if self.scope.can_continue => StmtKind::Continue,
            (0..4, _) if self.scope.can_throw => StmtKind::Throw(self.random.below(5) as u32),
            (_, Some(result)) => StmtKind::Return(self.expr(&result, 1)),
            _ => return self.assignment(),
        };
        StmtKind::If(self.expr(&BOOL, 1), vec![self.stmt(exit)], Block::new())
    }

    fn lambda(&mut self) -> StmtKind {
        let outer = self.scope.clone();
        let param = self.variable(UINT, Role::Fixed);
        let variables = &self.program.variables;
        self.scope.visible.retain(|&variable| variables[variable].role != Role::Lambda);
        self.scope.visible.push(param);
        self.scope.in_lambda = true;
        self.scope.can_throw = false;
        let result = self.number_type();
        let mut body = self.expr(&result, 2);
        self.scope = outer;
        let mut captures = Vec::new();
        body.visit(&mut |expr| {
            let ExprKind::Read(place) = &expr.kind else { return };
            let indices = place.steps.iter().filter_map(|step| match *step {
                Step::Picked { variable, .. } => Some(variable),
                _ => None,
            });
            captures.extend(indices.chain([place.variable]).filter(|&it| it != param && !self.is_global(it)));
        });
        let name = self.variable(result, Role::Lambda);
        self.scope.visible.push(name);
        StmtKind::Lambda { name, param, captures, body }
    }

    /// A `uint` below `bound`.
    fn small(&mut self, bound: u32) -> Expr {
        let operands = vec![self.expr(&UINT, 0), Expr::literal(Scalar::Uint, bound.into())];
        Expr::new(UINT, ExprKind::Operation(REMAINDER), operands)
    }

    /// May add the declaration of the counter to `block`.
    fn repeat(&mut self, block: &mut Block, depth: usize) -> StmtKind {
        use LoopForm::*;
        let form = *self.random.pick(&[For, For, For, Unrolled, While, DoWhile, Endless]);
        let is_counted = form == Unrolled || self.one_in(2);
        let start = if is_counted { Expr::literal(Scalar::Uint, 0.0) } else { self.small(2) };
        let limit = match is_counted {
            true => Expr::literal(Scalar::Uint, (1 + self.random.below(3)) as f64),
            false => self.small(MOST_TURNS + 1),
        };
        let counter = self.variable(UINT, Role::Counter);
        let declares_counter = form == Unrolled || form == For && self.one_in(2);
        let outer = self.scope.clone();
        let guard = (!declares_counter && self.one_in(2)).then(|| self.expr(&BOOL, 1));
        self.scope.visible.push(counter);
        self.scope.loops += 1;
        let counted = self.read(Place { variable: counter, steps: Vec::new() });
        let mut condition = Expr::new(BOOL, ExprKind::Operation(LESS), vec![counted, limit]);
        if form != Unrolled && self.one_in(5) {
            condition = Expr::new(BOOL, ExprKind::And, vec![condition, self.expr(&BOOL, 1)]);
        }
        let step = if self.one_in(5) { self.call_with_effects(None) } else { None };
        let body = self.block(depth, |scope| (scope.can_break, scope.can_continue) = (true, true));
        self.scope = outer;
        if declares_counter {
            return StmtKind::Loop(Loop { form, counter, start: Some(start), condition, step, body });
        }
        block.push(self.stmt(StmtKind::Let(counter, start)));
        let repeated = StmtKind::Loop(Loop { form, counter, start: None, condition, step, body });
        match guard {
            Some(guard) => StmtKind::If(guard, vec![self.stmt(repeated)], Block::new()),
            None => repeated,
        }
    }

    fn switch(&mut self, depth: usize) -> StmtKind {
        let selector = self.small(3);
        let mut cases = Vec::new();
        for _ in 0..2 + self.random.below(2) {
            let mut case = self.block(depth, |scope| scope.can_break = true);
            if self.one_in(2) {
                case.push(self.stmt(StmtKind::Break));
            }
            cases.push(case);
        }
        StmtKind::Switch(selector, cases)
    }

    fn catch(&mut self, depth: usize) -> StmtKind {
        let mut body = self.block(depth, |scope| scope.can_throw = true);
        let thrown = self.random.below(5) as u32;
        let throw = StmtKind::If(self.expr(&BOOL, 1), vec![self.stmt(StmtKind::Throw(thrown))], Block::new());
        body.insert(self.random.below(body.len() + 1), self.stmt(throw));
        let error = self.variable(UINT, Role::Fixed);
        StmtKind::Catch(body, error, self.block(depth, |scope| scope.visible.push(error)))
    }
}
