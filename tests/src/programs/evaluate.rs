//! Runs a random program, by the language's rules and with no help from the compiler.

use super::tree::*;
use super::values::{Dual, Value, mix};

/// The program does what Slang leaves undefined, or what a driver may round, in the statement with this id.
#[derive(Debug)]
pub struct Undefined(pub usize);

/// Keeps programs quick, and within the turns that lavapipe allows the loops of one shader.
const MOST_STEPS: u32 = 1500;

/// What the program leaves in its result.
pub fn evaluate(program: &Program) -> Result<u32, Undefined> {
    let mut evaluator = Evaluator {
        program,
        memory: Vec::new(),
        bindings: vec![None; program.variables.len()],
        lambdas: vec![None; program.variables.len()],
        borrowed: Vec::new(),
        digest: 0,
        statement: usize::MAX,
        steps: 0,
    };
    match evaluator.start() {
        Ok(()) => Ok(evaluator.digest),
        Err(Exit::Undefined(statement)) => Err(Undefined(statement)),
        Err(_) => Err(Undefined(evaluator.statement)),
    }
}

enum Exit {
    Break,
    Continue,
    Return(Value),
    Throw(u32),
    Undefined(usize),
}

type Flow<T = ()> = Result<T, Exit>;

/// A cell of memory, and the indices of a part of it.
type Address = Vec<usize>;

#[derive(Clone)]
struct Closure<'a> {
    param: usize,
    captured: Vec<(usize, Value)>,
    body: &'a Expr,
}

struct Evaluator<'a> {
    program: &'a Program,
    memory: Vec<Value>,
    /// By variable. No function recurs, so each has one place at a time.
    bindings: Vec<Option<Address>>,
    lambdas: Vec<Option<Closure<'a>>>,
    /// The places that running calls were given, and whether each may still be read. A compiler may copy them or not.
    borrowed: Vec<(Address, bool)>,
    digest: u32,
    statement: usize,
    steps: u32,
}

impl<'a> Evaluator<'a> {
    fn start(&mut self) -> Flow {
        let program = self.program;
        for global in &program.globals {
            let value = match &global.storage {
                Storage::Static(initial) => self.value(initial)?,
                Storage::Shared | Storage::Buffer => self.unset(&program.variables[global.variable].ty),
                Storage::Specialization { chosen, .. } => Value::Bits(*chosen),
            };
            self.bind(global.variable, value);
        }
        let main = &program.functions[program.functions.len() - 1];
        for (&(_, param), input) in main.params.iter().zip(program.inputs) {
            self.bind(param, Value::Bits(input));
        }
        let result = self.body(main)?;
        self.digest = mix(self.digest, result.digest());
        Ok(())
    }

    fn unset(&self, ty: &Type) -> Value {
        let parts: Vec<_> = self.program.parts(ty).iter().map(|part| self.unset(part)).collect();
        if parts.is_empty() { Value::Unset } else { Value::Parts(struct_of(ty), parts) }
    }

    fn defined<T>(&self, found: Option<T>) -> Flow<T> {
        found.ok_or(Exit::Undefined(self.statement))
    }

    fn bind(&mut self, variable: usize, value: Value) {
        self.bindings[variable] = Some(vec![self.memory.len()]);
        self.memory.push(value);
    }

    /// One address, or one for each element of a swizzle.
    fn addresses(&mut self, place: &Place) -> Flow<Vec<Address>> {
        let mut address = self.defined(self.bindings[place.variable].clone())?;
        for step in &place.steps {
            match *step {
                Step::Field(index) | Step::Element(index) => address.push(index),
                Step::Picked { variable, count } => {
                    address.push(self.read(&Place { variable, steps: Vec::new() })?.bits() as usize % count)
                }
                Step::Swizzle(ref picked) => {
                    return Ok(picked.iter().map(|&index| [&address[..], &[index]].concat()).collect());
                }
            }
        }
        Ok(vec![address])
    }

    fn cell(&mut self, address: &Address, is_write: bool) -> Flow<&mut Value> {
        let forbids =
            |(borrowed, is_readable): &(Address, bool)| overlap(borrowed, address) && (is_write || !is_readable);
        self.defined((!self.borrowed.iter().any(forbids)).then_some(()))?;
        let mut cell = &mut self.memory[address[0]];
        for &index in &address[1..] {
            let Value::Parts(_, parts) = cell else { return Err(Exit::Undefined(self.statement)) };
            cell = &mut parts[index];
        }
        Ok(cell)
    }

    fn read(&mut self, place: &Place) -> Flow<Value> {
        let mut values = Vec::new();
        for address in self.addresses(place)? {
            values.push(self.cell(&address, false)?.clone());
        }
        let value = if values.len() == 1 { values.remove(0) } else { Value::list(values) };
        self.defined(value.is_defined().then_some(value))
    }

    fn write(&mut self, addresses: &[Address], value: Value) -> Flow {
        self.defined(value.is_defined().then_some(()))?;
        let values = if addresses.len() == 1 { vec![value] } else { value.parts().to_vec() };
        for (address, value) in addresses.iter().zip(values) {
            *self.cell(address, true)? = value;
        }
        Ok(())
    }

    fn body(&mut self, function: &'a Function) -> Flow<Value> {
        let call = self.statement;
        let exit = self.block(&function.body);
        self.statement = call;
        match exit {
            Err(Exit::Return(value)) => Ok(value),
            Err(exit @ (Exit::Throw(_) | Exit::Undefined(_))) => Err(exit),
            Ok(()) | Err(Exit::Break | Exit::Continue) => Err(Exit::Undefined(call)),
        }
    }

    fn block(&mut self, block: &'a Block) -> Flow {
        let mut deferred = Vec::new();
        let exit = block.iter().try_for_each(|stmt| {
            if let StmtKind::Defer(body) = &stmt.kind {
                deferred.push(body);
            }
            self.run(stmt)
        });
        if !matches!(exit, Err(Exit::Undefined(_))) {
            deferred.into_iter().rev().try_for_each(|body| self.block(body))?;
        }
        exit
    }

    fn run(&mut self, stmt: &'a Stmt) -> Flow {
        self.spend(stmt.id)?;
        match &stmt.kind {
            StmtKind::Let(variable, value) => {
                let value = self.value(value)?;
                self.bind(*variable, value);
            }
            StmtKind::Lambda { name, param, captures, body } => {
                let mut captured = Vec::new();
                for &variable in captures {
                    captured.push((variable, self.read(&Place { variable, steps: Vec::new() })?));
                }
                self.lambdas[*name] = Some(Closure { param: *param, captured, body });
            }
            StmtKind::Assign(place, operation, value) => {
                let mut value = self.value(value)?;
                if let Some(operation) = operation {
                    let old = self.read(place)?;
                    value = self.defined(operation.apply(&old, &value))?;
                }
                let addresses = self.addresses(place)?;
                self.write(&addresses, value)?;
            }
            StmtKind::Observe(value) => {
                let value = self.value(value)?;
                self.digest = mix(self.digest, value.digest());
            }
            StmtKind::If(condition, then, otherwise) => {
                let taken = if self.holds(condition)? { then } else { otherwise };
                self.block(taken)?;
            }
            StmtKind::Loop(repeated) => self.repeat(stmt.id, repeated)?,
            StmtKind::Switch(selector, cases) => {
                let entered = (self.value(selector)?.bits() as usize).min(cases.len() - 1);
                match cases[entered..].iter().try_for_each(|case| self.block(case)) {
                    Ok(()) | Err(Exit::Break) => {}
                    Err(exit) => return Err(exit),
                }
            }
            StmtKind::Defer(_) => {}
            StmtKind::Catch(body, error, handler) => match self.block(body) {
                Err(Exit::Throw(thrown)) => {
                    self.bind(*error, Value::Bits(thrown));
                    self.block(handler)?;
                }
                exit => exit?,
            },
            StmtKind::Break => return Err(Exit::Break),
            StmtKind::Continue => return Err(Exit::Continue),
            StmtKind::Return(value) => return Err(Exit::Return(self.value(value)?)),
            StmtKind::Throw(error) => return Err(Exit::Throw(*error)),
        }
        Ok(())
    }

    fn spend(&mut self, statement: usize) -> Flow {
        self.statement = statement;
        self.steps += 1;
        self.defined((self.steps <= MOST_STEPS).then_some(()))
    }

    fn repeat(&mut self, id: usize, repeated: &'a Loop) -> Flow {
        if let Some(start) = &repeated.start {
            let start = self.value(start)?;
            self.bind(repeated.counter, start);
        }
        let steps_first = !matches!(repeated.form, LoopForm::For | LoopForm::Unrolled);
        for turn in 0.. {
            self.spend(id)?;
            let is_tested = turn > 0 || repeated.form != LoopForm::DoWhile;
            if is_tested && !self.holds(&repeated.condition)? {
                break;
            }
            self.defined((turn < MOST_TURNS).then_some(()))?;
            if steps_first {
                self.step(repeated)?;
            }
            match self.block(&repeated.body) {
                Ok(()) | Err(Exit::Continue) => self.statement = id,
                Err(Exit::Break) => break,
                Err(exit) => return Err(exit),
            }
            if !steps_first {
                self.step(repeated)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, repeated: &'a Loop) -> Flow {
        let counter = Place { variable: repeated.counter, steps: Vec::new() };
        let raised = Value::Bits(self.read(&counter)?.bits().wrapping_add(1));
        let addresses = self.addresses(&counter)?;
        self.write(&addresses, raised)?;
        repeated.step.iter().try_for_each(|step| self.value(step).map(drop))
    }

    fn holds(&mut self, condition: &'a Expr) -> Flow<bool> {
        Ok(self.value(condition)?.bits() != 0)
    }

    fn value(&mut self, expr: &'a Expr) -> Flow<Value> {
        let operands = &expr.operands;
        let value = match &expr.kind {
            ExprKind::Read(place) => self.read(place)?,
            ExprKind::Choose => {
                let taken = if self.holds(&operands[0])? { 1 } else { 2 };
                self.value(&operands[taken])?
            }
            ExprKind::And => Value::Bits((self.holds(&operands[0])? && self.holds(&operands[1])?).into()),
            ExprKind::Or => Value::Bits((self.holds(&operands[0])? || self.holds(&operands[1])?).into()),
            &ExprKind::Call(callee) => self.call(callee, operands)?,
            _ => {
                let values = operands.iter().map(|operand| self.value(operand)).collect::<Flow<Vec<_>>>()?;
                self.combine(expr, values)?
            }
        };
        self.defined(value.is_defined().then_some(value))
    }

    /// For the expressions that evaluate all their operands, from left to right.
    fn combine(&mut self, expr: &'a Expr, values: Vec<Value>) -> Flow<Value> {
        Ok(match (&expr.kind, &values[..]) {
            (&ExprKind::Literal(value), _) => Value::number(element(&expr.ty), value),
            (ExprKind::Construct, _) => Value::Parts(struct_of(&expr.ty), values),
            (ExprKind::Operation(operation), [left, right]) => self.defined(operation.apply(left, right))?,
            (ExprKind::Convert, [value]) if expr.ty == Type::Interface => value.detached(),
            (ExprKind::Convert, [value]) => convert(value, element(&expr.operands[0].ty), element(&expr.ty)),
            (ExprKind::Swizzle(picked), [vector]) => Value::list(picked.iter().map(|&at| vector.parts()[at].clone())),
            (ExprKind::Multiply, [left, right]) => self.defined(multiply(left, right))?,
            (ExprKind::Transpose, [matrix]) => matrix.transposed(),
            (ExprKind::Dot, [left, right]) => self.defined(multiply(left, right))?,
            (ExprKind::Detach, [value]) => value.detached(),
            (&ExprKind::Slope { function, .. }, _) => {
                let function = &self.program.functions[function];
                for ((&(_, param), value), slope) in function.params.iter().zip(values).zip([1.0, 2.0, 0.0]) {
                    let value = if let Value::Float(at) = value { Value::Float(Dual { slope, ..at }) } else { value };
                    self.bind(param, value);
                }
                Value::Float(Dual::constant(self.body(function)?.float().slope))
            }
            _ => unreachable!("an expression with the wrong operands"),
        })
    }

    fn call(&mut self, callee: Callee, operands: &'a [Expr]) -> Flow<Value> {
        let directions: Vec<Direction> = match callee {
            Callee::Function(index) => self.program.functions[index].params.iter().map(|param| param.0).collect(),
            Callee::Method(requirement) => vec![requirement.receiver(), Direction::In],
            Callee::Lambda(name) => return self.call_lambda(name, &operands[0]),
        };
        let has_receiver = match callee {
            Callee::Function(index) => self.program.functions[index].kind == FunctionKind::Extension,
            _ => true,
        };
        let borrowed_before = self.borrowed.len();
        let mut arguments = Vec::new();
        for (position, (operand, &direction)) in operands.iter().zip(&directions).enumerate() {
            arguments.push(self.argument(operand, direction, has_receiver && position == 0)?);
        }
        let function = match (callee, &arguments[0].0) {
            (Callee::Function(index), _) => index,
            (Callee::Method(requirement), &Value::Parts(Some(owner), _)) => {
                self.program.structs[owner].methods[requirement as usize]
            }
            _ => unreachable!("a method of what is no struct"),
        };
        let function = &self.program.functions[function];
        let mut write_backs = Vec::new();
        for (&(direction, param), (value, addresses)) in function.params.iter().zip(arguments) {
            if direction == Direction::Ref {
                self.bindings[param] = addresses.into_iter().next();
                continue;
            }
            self.bind(param, if function.is_differentiable { value } else { value.detached() });
            if direction != Direction::In {
                write_backs.push((param, addresses));
            }
        }
        let result = self.body(function);
        self.borrowed.truncate(borrowed_before);
        let result = result?;
        for (variable, addresses) in write_backs {
            let value = self.read(&Place { variable, steps: Vec::new() })?;
            self.write(&addresses, value)?;
        }
        Ok(result)
    }

    /// What the parameter starts with, and the place that the argument names. That place is then borrowed.
    fn argument(&mut self, operand: &'a Expr, direction: Direction, is_receiver: bool) -> Flow<(Value, Vec<Address>)> {
        let place = match &operand.kind {
            ExprKind::Read(place) if direction != Direction::In || is_receiver => place,
            _ if direction == Direction::In => return Ok((self.value(operand)?, Vec::new())),
            _ => return Err(Exit::Undefined(self.statement)),
        };
        let value = self.read(place)?;
        let addresses = self.addresses(place)?;
        for address in &addresses {
            self.cell(address, direction != Direction::In)?;
        }
        if direction != Direction::Ref {
            self.borrowed.extend(addresses.iter().map(|address| (address.clone(), direction == Direction::In)));
        }
        Ok((if direction == Direction::Out { self.unset(&operand.ty) } else { value }, addresses))
    }

    fn call_lambda(&mut self, name: usize, argument: &'a Expr) -> Flow<Value> {
        let closure = self.defined(self.lambdas[name].clone())?;
        let argument = self.value(argument)?;
        let outer = self.bindings.clone();
        self.bind(closure.param, argument);
        closure.captured.into_iter().for_each(|(variable, value)| self.bind(variable, value));
        let result = self.value(closure.body);
        self.bindings = outer;
        result
    }
}

fn overlap(first: &Address, second: &Address) -> bool {
    first.iter().zip(second).all(|(first, second)| first == second)
}

fn struct_of(ty: &Type) -> Option<usize> {
    if let Type::Struct(index) = *ty { Some(index) } else { None }
}

fn element(ty: &Type) -> Scalar {
    if let Type::Scalar(scalar) | Type::Vector(scalar, _) = *ty { scalar } else { Scalar::Float }
}

/// As the printer spells it: an integer gives a float only its lowest bits, and a float goes through `int`.
fn convert(value: &Value, from: Scalar, to: Scalar) -> Value {
    match (value, to) {
        (Value::Parts(_, parts), _) => Value::list(parts.iter().map(|part| convert(part, from, to))),
        _ if from == to => value.clone(),
        (Value::Float(float), Scalar::Bool) => Value::Bits((float.value != 0.0).into()),
        (Value::Float(float), _) => Value::Bits(float.value as i32 as u32),
        (_, Scalar::Float) => Value::number(to, (value.bits() & 7).into()),
        (_, Scalar::Bool) => Value::Bits((value.bits() != 0).into()),
        (_, Scalar::Int | Scalar::Uint) => value.clone(),
    }
}

/// Of matrices and vectors of floats. `None` if a term is not exact.
fn multiply(left: &Value, right: &Value) -> Option<Value> {
    let is_matrix = |value: &Value| !value.parts()[0].parts().is_empty();
    if is_matrix(left) {
        return left.parts().iter().map(|row| multiply(row, right)).collect::<Option<Vec<_>>>().map(Value::list);
    }
    if is_matrix(right) {
        return multiply(&right.transposed(), left);
    }
    let terms = left.parts().iter().zip(right.parts()).map(|(left, right)| left.float().times(right.float()));
    let sum = terms.into_iter().try_fold(Dual::constant(0.0), |sum, term| term.is_exact().then(|| sum.plus(term)));
    sum.map(Value::Float)
}
