//! Makes a random program from a seed: here its declarations, and beside this file their bodies.

mod expressions;
mod statements;

use super::evaluate::{Undefined, evaluate};
use super::tree::*;
use crate::Random;

/// A program that does nothing undefined. The same seed always gives the same one.
pub fn generate(seed: u64) -> Program {
    let mut random = Random(seed);
    loop {
        let mut generator =
            Generator { random: &mut random, program: Program::default(), scope: Scope::default(), statements: 0 };
        generator.declarations();
        if let Some(program) = mend(generator.program) {
            return program;
        }
    }
}

/// Takes out what the evaluator objects to, a statement at a time. `None` if that does not help.
fn mend(mut program: Program) -> Option<Program> {
    const MOST_MENDS: usize = 40;
    let types = Program { structs: program.structs.clone(), ..Program::default() };
    for _ in 0..MOST_MENDS {
        let Err(Undefined(id)) = evaluate(&program) else { return Some(program) };
        let mut is_stuck = true;
        program.visit_blocks(&mut |block| {
            let Some(position) = block.iter().position(|stmt| stmt.id == id) else { return };
            is_stuck = false;
            match &mut block[position].kind {
                // Later statements need these.
                StmtKind::Let(_, value) | StmtKind::Return(value) => match types.ones(&value.ty) {
                    Some(ones) => *value = ones,
                    None => is_stuck = true,
                },
                StmtKind::Lambda { .. } => is_stuck = true,
                _ => _ = block.remove(position),
            }
        });
        if is_stuck {
            break;
        }
    }
    None
}

struct Generator<'a> {
    random: &'a mut Random,
    program: Program,
    scope: Scope,
    /// How many have been made.
    statements: usize,
}

/// What may be written at one point of a function.
#[derive(Clone, Default)]
struct Scope {
    /// The globals come first, and the newest local last.
    visible: Vec<usize>,
    /// `None` where nothing may return.
    result: Option<Type>,
    is_differentiable: bool,
    /// The interface's methods are written first, and must not call each other.
    can_call_methods: bool,
    can_throw: bool,
    can_break: bool,
    can_continue: bool,
    in_lambda: bool,
    loops: usize,
}

impl Generator<'_> {
    fn one_in(&mut self, count: usize) -> bool {
        self.random.below(count) == 0
    }

    fn declarations(&mut self) {
        self.program.inputs = [self.random.below(1 << 32) as u32, self.random.below(8) as u32];
        for _ in 0..2 {
            let fields = (0..1 + self.random.below(3)).map(|_| self.data_type(1)).collect();
            let conforms_by_extension = self.one_in(2);
            self.program.structs.push(Struct { fields, methods: Vec::new(), conforms_by_extension, is_dropped: false });
        }
        self.globals();
        self.free_function(false);
        let takes_derivatives = self.one_in(3);
        if takes_derivatives {
            self.drawing_function();
        }
        for owner in 0..self.program.structs.len() {
            for requirement in Requirement::ALL {
                self.method(owner, requirement);
            }
        }
        self.scope.can_call_methods = true;
        for _ in 0..2 {
            match self.random.below(4) {
                0 => self.generic_function(),
                _ => self.free_function(takes_derivatives),
            }
        }
        if takes_derivatives {
            let params = vec![(Direction::In, FLOAT), (Direction::In, FLOAT), (Direction::In, UINT)];
            self.function(Function { is_differentiable: true, ..header(FunctionKind::Free, FLOAT) }, params, 2);
        }
        self.main();
    }

    fn number_type(&mut self) -> Type {
        let scalar = *self.random.pick(&[Scalar::Uint, Scalar::Uint, Scalar::Int, Scalar::Float, Scalar::Float]);
        match self.random.below(12) {
            0..7 => Type::Scalar(scalar),
            7..10 => Type::Vector(scalar, 2 + self.random.below(3)),
            10 => Type::Matrix(2 + self.random.below(2), 2 + self.random.below(2)),
            _ => BOOL,
        }
    }

    /// A type that a buffer can hold.
    fn data_type(&mut self, depth: usize) -> Type {
        match self.random.below(8) {
            0 | 1 if !self.program.structs.is_empty() => self.struct_type(),
            2 if depth > 0 => Type::Array(Box::new(self.data_type(depth - 1)), 2 + self.random.below(2)),
            _ => self.number_type(),
        }
    }

    fn struct_type(&mut self) -> Type {
        Type::Struct(self.random.below(self.program.structs.len()))
    }

    fn any_type(&mut self) -> Type {
        if self.scope.can_call_methods && self.one_in(10) { Type::Interface } else { self.data_type(1) }
    }

    /// Adds a variable that is not visible yet.
    fn variable(&mut self, ty: Type, role: Role) -> usize {
        self.program.variables.push(Variable { ty, role });
        self.program.variables.len() - 1
    }

    fn is_global(&self, variable: usize) -> bool {
        variable < self.program.globals.len()
    }

    fn globals(&mut self) {
        let default = self.random.below(4) as u32;
        let chosen = self.random.below(4) as u32;
        self.global(UINT, Role::Fixed, Storage::Specialization { default, chosen });
        for ty in [UINT, self.data_type(1)] {
            let initial = self.constant(&ty);
            self.global(ty, Role::Mutable, Storage::Static(initial));
        }
        let element = if self.one_in(3) { self.data_type(1) } else { self.struct_type() };
        self.global(Type::Array(Box::new(element), 2), Role::Buffer, Storage::Buffer);
        if self.one_in(3) {
            let ty = self.data_type(1);
            self.global(ty, Role::Mutable, Storage::Shared);
        }
    }

    fn global(&mut self, ty: Type, role: Role, storage: Storage) {
        let variable = self.variable(ty, role);
        self.scope.visible.push(variable);
        self.program.globals.push(Global { variable, storage, is_dropped: false });
    }

    fn method(&mut self, owner: usize, requirement: Requirement) {
        let params = vec![(requirement.receiver(), Type::Struct(owner)), (Direction::In, requirement.operand())];
        let header = header(FunctionKind::Method(requirement), requirement.operand());
        self.function(Function { is_differentiable: requirement == Requirement::Apply, ..header }, params, 0);
        let method = self.program.functions.len() - 1;
        self.program.structs[owner].methods.push(method);
    }

    /// As a generator of random numbers is written: its only effect is on the state that it is lent.
    fn drawing_function(&mut self) {
        let state = self.variable(UINT, Role::Mutable);
        let outer = std::mem::replace(&mut self.scope.visible, vec![state]);
        let step = self.assign_to(Place { variable: state, steps: Vec::new() });
        let drawn = Expr::new(FLOAT, ExprKind::Convert, vec![self.leaf(&UINT)]);
        self.scope.visible = outer;
        let body = vec![self.stmt(step), self.stmt(StmtKind::Return(drawn))];
        let params = vec![(Direction::InOut, state)];
        self.program.functions.push(Function { params, body, ..header(FunctionKind::Free, FLOAT) });
    }

    fn generic_function(&mut self) {
        let kind = *self.random.pick(&[FunctionKind::Generic, FunctionKind::Extension]);
        let direction = *self.random.pick(&[Direction::In, Direction::InOut]);
        let result = self.number_type();
        self.function(header(kind, result), vec![(direction, Type::Generic), (Direction::In, UINT)], 1);
    }

    fn free_function(&mut self, is_differentiable: bool) {
        let throws = !is_differentiable && self.one_in(3);
        let directions: &[Direction] = match (throws, is_differentiable) {
            // Slang does not say whether a function that throws writes its arguments back.
            (true, _) => &[Direction::In],
            (_, true) => &[Direction::In, Direction::In, Direction::InOut, Direction::Out],
            _ => &[Direction::In, Direction::In, Direction::InOut, Direction::InOut, Direction::Out, Direction::Ref],
        };
        let mut params: Vec<(Direction, Type)> = Vec::new();
        for _ in 0..1 + self.random.below(3) {
            params.push(match (*self.random.pick(directions), params.last()) {
                // Two of a kind can be given one place.
                (_, Some(earlier @ (Direction::Ref, _))) => earlier.clone(),
                (Direction::Ref, _) => (Direction::Ref, self.data_type(1)),
                (direction, _) if is_differentiable => (direction, self.data_type(1)),
                (direction, _) => (direction, self.any_type()),
            });
        }
        let result = match is_differentiable {
            true if self.one_in(2) => FLOAT,
            true => self.data_type(1),
            false => self.any_type(),
        };
        let is_inlined = self.one_in(6);
        self.function(
            Function { is_differentiable, throws, is_inlined, ..header(FunctionKind::Free, result) },
            params,
            1,
        );
    }

    fn function(&mut self, mut function: Function, params: Vec<(Direction, Type)>, depth: usize) {
        let outer = self.scope.clone();
        self.scope.result = Some(function.result.clone());
        self.scope.is_differentiable = function.is_differentiable;
        self.scope.can_throw = function.throws;
        let has_receiver = matches!(function.kind, FunctionKind::Method(_) | FunctionKind::Extension);
        for (direction, ty) in params {
            let role = match direction {
                _ if has_receiver && function.params.is_empty() => {
                    Role::This { is_mutable: direction != Direction::In }
                }
                Direction::In if self.one_in(2) => Role::Fixed,
                _ => Role::Mutable,
            };
            let param = self.variable(ty, role);
            function.params.push((direction, param));
            if direction == Direction::Out {
                function.body.push(self.fill(Place { variable: param, steps: Vec::new() }));
            }
            self.scope.visible.push(param);
        }
        // Other effects could hide how a derivative treats the one that it is scaled by.
        let is_bare = function.is_differentiable && self.one_in(3);
        for _ in 0..if is_bare { 0 } else { 1 + self.random.below(2 + depth) } {
            self.statement(&mut function.body, depth + 1);
        }
        let mut result = self.expr(&function.result, if is_bare { 0 } else { 2 });
        if function.is_differentiable && result.ty == FLOAT && (is_bare || self.one_in(2)) {
            result = self.scaled_by_effect(&mut function.body, result);
        }
        function.body.push(self.stmt(StmtKind::Return(result)));
        self.scope = outer;
        self.program.functions.push(function);
    }

    fn main(&mut self) {
        let mut main = header(FunctionKind::Free, UINT);
        let unset = self.program.globals.iter().filter(|it| matches!(it.storage, Storage::Shared | Storage::Buffer));
        let unset: Vec<Place> = unset.flat_map(|global| self.wholes(global.variable)).collect();
        let written = std::mem::take(&mut self.scope.visible);
        for _ in self.program.inputs {
            let param = self.variable(UINT, Role::Fixed);
            main.params.push((Direction::In, param));
            self.scope.visible.push(param);
        }
        main.body.extend(unset.into_iter().map(|place| self.fill(place)));
        self.scope.visible.splice(0..0, written);
        for _ in 0..6 {
            self.statement(&mut main.body, 2);
        }
        for place in self.scope.visible.clone().into_iter().flat_map(|it| self.wholes(it)).collect::<Vec<_>>() {
            let value = self.read(place);
            main.body.push(self.stmt(StmtKind::Observe(value)));
        }
        main.body.push(self.stmt(StmtKind::Return(Expr::literal(Scalar::Uint, 0.0))));
        self.program.functions.push(main);
    }
}

fn header(kind: FunctionKind, result: Type) -> Function {
    Function {
        kind,
        params: Vec::new(),
        result,
        is_differentiable: false,
        throws: false,
        is_inlined: false,
        body: Block::new(),
        is_dropped: false,
    }
}
