//! Random well-typed programs, and what they compute, worked out here without the compiler.

use crate::Random;
use std::fmt::Write;

/// How a number is spelled in Slang, and its operations: each a spelling in terms of `$a` and `$b`, and its meaning.
pub trait Number: Copy + PartialOrd + 'static {
    const NAME: &str;
    const OPERATIONS: &[Operation<Self>];
    fn from_small(value: usize) -> Self;
}

pub type Operation<T> = (&'static str, fn(T, T) -> T);

impl Number for u32 {
    const NAME: &str = "uint";
    const OPERATIONS: &[Operation<Self>] = &[
        ("($a + $b)", u32::wrapping_add),
        ("($a - $b)", u32::wrapping_sub),
        ("($a * $b)", u32::wrapping_mul),
        ("($a / ($b | 1))", |a, b| a / (b | 1)),
        ("($a % ($b | 1))", |a, b| a % (b | 1)),
        ("($a ^ ~$b)", |a, b| a ^ !b),
        ("($a << ($b & 31))", |a, b| a << (b & 31)),
        ("uint(int($a) >> ($b & 31))", |a, b| ((a as i32) >> (b & 31)) as u32),
        ("uint(int($a) < int($b))", |a, b| u32::from((a as i32) < (b as i32))),
        ("max($a, countbits($b))", |a, b| a.max(b.count_ones())),
        ("uint(min(int($a), int($b)))", |a, b| (a as i32).min(b as i32) as u32),
        ("mul(uint2($a, 3), uint2x2(1, 2, $b, 4)).x", |a, b| a.wrapping_add(b.wrapping_mul(3))),
    ];

    fn from_small(value: usize) -> Self {
        value as u32
    }
}

/// Smooth, and slow to grow.
impl Number for f64 {
    const NAME: &str = "float";
    const OPERATIONS: &[Operation<Self>] = &[
        ("($a + $b)", |a, b| a + b),
        ("($a - $b)", |a, b| a - b),
        ("(sin($a) * $b)", |a, b| a.sin() * b),
        ("($a / (2 + cos($b)))", |a, b| a / (2.0 + b.cos())),
        ("length(float3($a, $b, 1))", |a, b| (a * a + b * b + 1.0).sqrt()),
        ("lerp($a, $b, 0.25)", |a, b| a + (b - a) / 4.0),
        ("(atan($a) * exp(sin($b)))", |a, b| a.atan() * b.sin().exp()),
        ("mul(float2x2(0.5, cos($a), 1, 2), float2(1, $b)).x", |a, b| 0.5 + a.cos() * b),
    ];

    fn from_small(value: usize) -> Self {
        value as f64
    }
}

/// The variables of every function. The last two are its parameters, of which `b` is `inout`.
const PLACES: [&str; 12] = ["x", "v.x", "v.y", "v[2]", "s.p", "s.q.x", "s.q.y", "t[0]", "t[1]", "t[2]", "a", "b"];
const TABLE: usize = 7;

enum Expr {
    Literal(usize),
    Place(usize),
    /// The element of the table that the innermost loop's counter picks.
    Picked,
    Operation(usize, Box<[Expr; 2]>),
    Select(Box<[Expr; 4]>),
}

enum Stmt {
    Assign(usize, Expr),
    AssignPicked(Expr),
    /// The result's place, the function, its first argument, and the place of its second.
    Call(usize, usize, Expr, usize),
    If([Expr; 2], Vec<Stmt>, Vec<Stmt>),
    Loop(usize, Vec<Stmt>),
    /// On the innermost loop's counter; each case falls into the next.
    Switch(Vec<Vec<Stmt>>),
    Break,
    Continue,
    Return(Expr),
}

enum Exit<T> {
    Break,
    Continue,
    Return(T),
}

/// Functions `T name(T a, inout T b)`, each of which may call those before it.
pub struct Program<T> {
    functions: Vec<Vec<Stmt>>,
    number: std::marker::PhantomData<T>,
}

impl<T: Number> Program<T> {
    pub fn generate(random: &mut Random, functions: usize, depth: usize) -> Self {
        let mut program = Program { functions: Vec::new(), number: std::marker::PhantomData };
        for _ in 0..functions {
            let body = program.block(random, depth, 0);
            program.functions.push(body);
        }
        program
    }

    fn expr(random: &mut Random, depth: usize, loops: usize) -> Expr {
        let operand = |random: &mut Random| Self::expr(random, depth - 1, loops);
        match random.below(if depth == 0 { 4 } else { 12 }) {
            0 => Expr::Literal(random.below(4)),
            1 if loops > 0 => Expr::Picked,
            1..4 => Expr::Place(random.below(PLACES.len())),
            4 => Expr::Select(Box::new([(); 4].map(|()| operand(random)))),
            _ => Expr::Operation(random.below(T::OPERATIONS.len()), Box::new([(); 2].map(|()| operand(random)))),
        }
    }

    fn block(&self, random: &mut Random, depth: usize, loops: usize) -> Vec<Stmt> {
        (0..1 + random.below(2 + depth)).map(|_| self.statement(random, depth, loops)).collect()
    }

    fn statement(&self, random: &mut Random, depth: usize, loops: usize) -> Stmt {
        let (place, value) = (random.below(PLACES.len()), Self::expr(random, 2, loops));
        let test = [(); 2].map(|()| Self::expr(random, 1, loops));
        match random.below(if depth == 0 { 6 } else { 10 }) {
            0 if !self.functions.is_empty() && loops < 2 => {
                Stmt::Call(place, random.below(self.functions.len()), value, random.below(PLACES.len()))
            }
            1 if loops > 0 => Stmt::AssignPicked(value),
            2 if loops > 0 => {
                Stmt::If(test, vec![if place % 2 == 0 { Stmt::Break } else { Stmt::Continue }], Vec::new())
            }
            3 if depth < 2 && place < 4 => Stmt::If(test, vec![Stmt::Return(value)], Vec::new()),
            6 | 7 => Stmt::If(test, self.block(random, depth - 1, loops), self.block(random, depth - 1, loops)),
            9 if loops > 0 => Stmt::Switch((0..2).map(|_| self.block(random, depth - 1, loops)).collect()),
            8 | 9 => Stmt::Loop(1 + random.below(3), self.block(random, depth - 1, loops + 1)),
            _ => Stmt::Assign(place, value),
        }
    }

    /// What the last function returns, and what it leaves in `b`.
    pub fn evaluate(&self, a: T, b: T) -> (T, T) {
        self.call(self.functions.len() - 1, a, b)
    }

    fn call(&self, function: usize, a: T, b: T) -> (T, T) {
        let mut places: [T; PLACES.len()] = std::array::from_fn(|index| if index % 2 == 0 { a } else { b });
        let result = match self.run(&self.functions[function], &mut places, 0) {
            Err(Exit::Return(value)) => value,
            _ => places.into_iter().reduce(T::OPERATIONS[0].1).unwrap_or(a),
        };
        (result, places[PLACES.len() - 1])
    }

    fn value(expr: &Expr, places: &[T], counter: usize) -> T {
        let value = |expr| Self::value(expr, places, counter);
        match expr {
            Expr::Literal(small) => T::from_small(*small),
            Expr::Place(place) => places[*place],
            Expr::Picked => places[TABLE + counter],
            Expr::Operation(operation, args) => T::OPERATIONS[*operation].1(value(&args[0]), value(&args[1])),
            Expr::Select(args) => value(&args[if value(&args[0]) < value(&args[1]) { 2 } else { 3 }]),
        }
    }

    fn run(&self, block: &[Stmt], places: &mut [T], counter: usize) -> Result<(), Exit<T>> {
        for statement in block {
            match statement {
                Stmt::Assign(place, value) => places[*place] = Self::value(value, places, counter),
                Stmt::AssignPicked(value) => places[TABLE + counter] = Self::value(value, places, counter),
                Stmt::Call(place, function, first, second) => {
                    let result;
                    (result, places[*second]) =
                        self.call(*function, Self::value(first, places, counter), places[*second]);
                    places[*place] = result;
                }
                Stmt::If([left, right], then, otherwise) => {
                    let holds = Self::value(left, places, counter) < Self::value(right, places, counter);
                    self.run(if holds { then } else { otherwise }, places, counter)?;
                }
                Stmt::Loop(count, body) => {
                    for counter in 0..*count {
                        match self.run(body, places, counter) {
                            Ok(()) | Err(Exit::Continue) => {}
                            Err(Exit::Break) => break,
                            exit => return exit,
                        }
                    }
                }
                Stmt::Switch(cases) => {
                    match cases.iter().skip(counter).try_for_each(|case| self.run(case, places, counter)) {
                        Ok(()) | Err(Exit::Break) => {}
                        exit => return exit,
                    }
                }
                Stmt::Break => return Err(Exit::Break),
                Stmt::Continue => return Err(Exit::Continue),
                Stmt::Return(value) => return Err(Exit::Return(Self::value(value, places, counter))),
            }
        }
        Ok(())
    }

    /// The functions in Slang. The last is called `name`; each starts with `attributes`.
    pub fn source(&self, name: &str, attributes: &str) -> String {
        let (ty, mut text) = (T::NAME, String::new());
        let conformance = if attributes.is_empty() { "" } else { " : IDifferentiable" };
        _ = writeln!(text, "struct {name}_Pair{conformance} {{ {ty} p; {ty}2 q; }};");
        for (index, body) in self.functions.iter().enumerate() {
            let suffix = if index + 1 == self.functions.len() { String::new() } else { format!("_{index}") };
            _ = writeln!(text, "{attributes} {ty} {name}{suffix}({ty} a, inout {ty} b)\n{{");
            _ = writeln!(text, "{ty} x = a; {ty}3 v = {ty}3(b, a, b); {name}_Pair s = {{ a, {ty}2(b, a) }};");
            _ = writeln!(
                text,
                "{ty} t[3] = {{ b, a, b }};\n{}return {};\n}}",
                Self::write(body, name, 0),
                PLACES.join(" + ")
            );
        }
        text
    }

    fn spell(expr: &Expr, loops: usize) -> String {
        let spell = |expr| Self::spell(expr, loops);
        match expr {
            Expr::Literal(small) => format!("{}({small})", T::NAME),
            Expr::Place(place) => PLACES[*place].into(),
            Expr::Picked => format!("t[i{loops}]"),
            Expr::Operation(operation, args) => {
                T::OPERATIONS[*operation].0.replace("$a", &spell(&args[0])).replace("$b", &spell(&args[1]))
            }
            Expr::Select(args) => {
                format!("({} < {} ? {} : {})", spell(&args[0]), spell(&args[1]), spell(&args[2]), spell(&args[3]))
            }
        }
    }

    fn write(block: &[Stmt], name: &str, loops: usize) -> String {
        let (spell, write) = (|expr| Self::spell(expr, loops), |block| Self::write(block, name, loops));
        let line = |statement| match statement {
            &Stmt::Assign(place, ref value) => format!("{} = {};\n", PLACES[place], spell(value)),
            Stmt::AssignPicked(value) => format!("t[i{loops}] = {};\n", spell(value)),
            &Stmt::Call(place, function, ref first, second) => {
                format!("{} = {name}_{function}({}, {});\n", PLACES[place], spell(first), PLACES[second])
            }
            Stmt::If([left, right], then, otherwise) => {
                format!(
                    "if ({} < {}) {{\n{}}} else {{\n{}}}\n",
                    spell(left),
                    spell(right),
                    write(then),
                    write(otherwise)
                )
            }
            Stmt::Loop(count, body) => {
                let i = format!("i{}", loops + 1);
                format!("for (int {i} = 0; {i} < {count}; {i}++) {{\n{}}}\n", Self::write(body, name, loops + 1))
            }
            Stmt::Switch(cases) => {
                format!("switch (i{loops}) {{\ncase 0:\n{}case 1:\n{}}}\n", write(&cases[0]), write(&cases[1]))
            }
            Stmt::Break => "break;\n".into(),
            Stmt::Continue => "continue;\n".into(),
            Stmt::Return(value) => format!("return {};\n", spell(value)),
        };
        block.iter().map(line).collect()
    }
}
