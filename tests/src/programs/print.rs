//! Writes a random program in Slang.

use super::tree::*;
use super::values::{MIXER, PARTS_OF_ONE};

/// The declarations of a program. Every global name ends in `suffix`, so that one shader can hold several programs.
///
/// `run{suffix}(uint, uint)` gives the program's result.
pub fn print(program: &Program, suffix: usize) -> String {
    let mut printer = Printer { program, suffix, digested: Vec::new(), slopes: Vec::new(), function: None };
    printer.program()
}

struct Printer<'a> {
    program: &'a Program,
    suffix: usize,
    /// The types that need a `digest`.
    digested: Vec<Type>,
    /// The functions whose slopes are taken, and whether backwards.
    slopes: Vec<(usize, bool)>,
    function: Option<&'a Function>,
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

fn braces(lines: &str) -> String {
    let indented: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    format!("{{\n{indented}}}\n")
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::Int => "int",
        Scalar::Uint => "uint",
        Scalar::Float => "float",
    }
}

fn letters(picked: &[usize]) -> String {
    picked.iter().map(|&index| ['x', 'y', 'z', 'w'][index]).collect()
}

fn method_name(requirement: Requirement) -> &'static str {
    match requirement {
        Requirement::Measure => "measure",
        Requirement::Grow => "grow",
        Requirement::Apply => "apply",
    }
}

pub fn variable_name(variable: usize, suffix: usize) -> String {
    format!("v{variable}_{suffix}")
}

impl<'a> Printer<'a> {
    fn program(&mut self) -> String {
        let (program, suffix) = (self.program, self.suffix);
        let mut text = format!("static uint trace{suffix} = 0;\n");
        text += &format!("void observe{suffix}(uint next) {{ trace{suffix} = trace{suffix} * {MIXER}u + next; }}\n");
        if program.structs.iter().any(|declared| !declared.is_dropped) {
            let requirements = "uint measure(uint by);\n[mutating] uint grow(uint by);\n\
                                [Differentiable] float apply(float to);\nuint digested();\n";
            text += &format!("interface IShape{suffix}\n{}", braces(requirements));
        }
        for (index, declared) in program.structs.iter().enumerate().filter(|(_, it)| !it.is_dropped) {
            text += &self.declare_struct(index, declared);
        }
        for global in program.globals.iter().filter(|global| !global.is_dropped) {
            text += &self.declare_global(global);
        }
        for (index, function) in program.functions.iter().enumerate().filter(|(_, it)| !it.is_dropped) {
            match function.kind {
                FunctionKind::Free | FunctionKind::Generic => text += &self.declare_function(index),
                FunctionKind::Extension => {
                    text += &format!("extension<T : IShape{suffix}> T\n{}", braces(&self.declare_function(index)));
                }
                FunctionKind::Method(_) => {}
            }
        }
        text += &self.slopes.iter().map(|&slope| self.declare_slope(slope)).collect::<String>();
        let mut declared = 0;
        while let Some(ty) = self.digested.get(declared).cloned() {
            text += &self.declare_digest(&ty);
            declared += 1;
        }
        let main = self.function_name(program.functions.len() - 1);
        let run = format!("observe{suffix}({main}(a, b));\nreturn trace{suffix};");
        text + &format!("uint run{suffix}(uint a, uint b)\n{}", braces(&run))
    }

    fn ty(&self, ty: &Type) -> String {
        match ty {
            &Type::Scalar(scalar) => scalar_name(scalar).into(),
            &Type::Vector(scalar, count) => format!("{}{count}", scalar_name(scalar)),
            Type::Matrix(rows, columns) => format!("float{rows}x{columns}"),
            Type::Array(element, count) => format!("Array<{}, {count}>", self.ty(element)),
            Type::Struct(index) => format!("S{index}_{}", self.suffix),
            Type::Interface => format!("IShape{}", self.suffix),
            Type::Generic => "T".into(),
        }
    }

    fn variable(&self, variable: usize) -> String {
        match self.program.variables[variable].role {
            Role::This { .. } => "this".into(),
            _ => variable_name(variable, self.suffix),
        }
    }

    fn typed(&self, variable: usize) -> String {
        format!("{} {}", self.ty(&self.program.variables[variable].ty), self.variable(variable))
    }

    fn function_name(&self, index: usize) -> String {
        match self.program.functions[index].kind {
            FunctionKind::Method(requirement) => method_name(requirement).into(),
            _ => format!("f{index}_{}", self.suffix),
        }
    }

    fn declare_struct(&mut self, index: usize, declared: &Struct) -> String {
        let ty = Type::Struct(index);
        let (name, interface) = (self.ty(&ty), self.ty(&Type::Interface));
        let fields: String =
            declared.fields.iter().enumerate().map(|(at, ty)| format!("{} m{at};\n", self.ty(ty))).collect();
        let mut methods: String = declared.methods.iter().map(|&method| self.declare_function(method)).collect();
        methods += &format!("uint digested() {{ return {}; }}\n", self.digest(&ty, "this"));
        if declared.conforms_by_extension {
            format!(
                "struct {name} : IDifferentiable\n{}extension {name} : {interface}\n{}",
                braces(&fields),
                braces(&methods)
            )
        } else {
            format!("struct {name} : IDifferentiable, {interface}\n{}", braces(&(fields + &methods)))
        }
    }

    fn declare_global(&mut self, global: &Global) -> String {
        let typed = self.typed(global.variable);
        match &global.storage {
            Storage::Static(initial) => format!("static {typed} = {};\n", self.expr(initial)),
            Storage::Shared => format!("groupshared {typed};\n"),
            Storage::Buffer => {
                let element = &self.program.parts(&self.program.variables[global.variable].ty)[0];
                format!("RWStructuredBuffer<{}> {};\n", self.ty(element), self.variable(global.variable))
            }
            Storage::Specialization { default, .. } => format!("[SpecializationConstant] const {typed} = {default};\n"),
        }
    }

    fn declare_function(&mut self, index: usize) -> String {
        let function = &self.program.functions[index];
        let has_receiver = matches!(function.kind, FunctionKind::Method(_) | FunctionKind::Extension);
        let is_mutating = has_receiver && function.params[0].0 == Direction::InOut;
        let attributes = [
            (function.is_differentiable, "[Differentiable] "),
            (function.is_inlined, "[ForceInline] "),
            (is_mutating, "[mutating] "),
        ];
        let attributes: String = attributes.iter().filter(|it| it.0).map(|it| it.1).collect();
        let params = join(function.params[usize::from(has_receiver)..].iter().map(|&(direction, param)| {
            let keyword = match direction {
                Direction::In => "",
                Direction::Out => "out ",
                Direction::InOut => "inout ",
                Direction::Ref => "__ref ",
            };
            format!("{keyword}{}", self.typed(param))
        }));
        let generics =
            if function.kind == FunctionKind::Generic { format!("<T : IShape{}>", self.suffix) } else { String::new() };
        let throws = if function.throws { " throws uint" } else { "" };
        self.function = Some(function);
        let body = self.block(&function.body);
        self.function = None;
        format!(
            "{attributes}{} {}{generics}({params}){throws}\n{body}",
            self.ty(&function.result),
            self.function_name(index)
        )
    }

    fn slope_name(&self, (function, is_backward): (usize, bool)) -> String {
        format!("{}_{}", if is_backward { "backward" } else { "forward" }, self.function_name(function))
    }

    fn declare_slope(&self, slope: (usize, bool)) -> String {
        let function = self.function_name(slope.0);
        let body = if slope.1 {
            format!(
                "var x = diffPair(a);\nvar y = diffPair(b);\nbwd_diff({function})(x, y, k, 1.0);\nreturn x.d + 2 * y.d;"
            )
        } else {
            format!("return fwd_diff({function})(diffPair(a, 1.0), diffPair(b, 2.0), k).d;")
        };
        format!("float {}(float a, float b, uint k)\n{}", self.slope_name(slope), braces(&body))
    }

    /// A `uint` that depends on all of a value.
    fn digest(&mut self, ty: &Type, value: &str) -> String {
        match ty {
            Type::Interface | Type::Generic => format!("{value}.digested()"),
            &FLOAT => format!("uint(int({value} * {PARTS_OF_ONE}))"),
            Type::Scalar(_) => format!("uint({value})"),
            _ => {
                if !self.digested.contains(ty) {
                    self.digested.push(ty.clone());
                }
                format!("digest{}({value})", self.suffix)
            }
        }
    }

    fn declare_digest(&mut self, ty: &Type) -> String {
        let mut body = "uint digest = 0;\n".to_owned();
        for (index, part) in self.program.parts(ty).iter().enumerate() {
            let name = if let Type::Struct(_) = ty { format!("whole.m{index}") } else { format!("whole[{index}]") };
            body += &format!("digest = digest * {MIXER}u + {};\n", self.digest(part, &name));
        }
        format!("uint digest{}({} whole)\n{}", self.suffix, self.ty(ty), braces(&(body + "return digest;")))
    }

    fn is_differentiable(&self) -> bool {
        self.function.is_some_and(|function| function.is_differentiable)
    }

    fn block(&mut self, block: &Block) -> String {
        braces(&self.statements(block))
    }

    fn statements(&mut self, block: &Block) -> String {
        block.iter().map(|stmt| self.statement(stmt)).collect()
    }

    fn statement(&mut self, stmt: &Stmt) -> String {
        match &stmt.kind {
            StmtKind::Let(variable, value) => format!("{} = {};\n", self.typed(*variable), self.expr(value)),
            StmtKind::Lambda { name, param, body, .. } => {
                format!("let {} = ({}) => {};\n", self.variable(*name), self.typed(*param), self.expr(body))
            }
            StmtKind::Assign(place, operation, value) => {
                let sign = operation.and_then(|operation| operation.assigning).unwrap_or("=");
                format!("{} {sign} {};\n", self.place(place), self.expr(value))
            }
            StmtKind::Observe(value) => {
                let mut text = self.expr(value);
                if self.is_differentiable()
                    && self.program.is_differentiable_type(&value.ty)
                    && value.ty != Type::Interface
                {
                    text = format!("detach({text})");
                }
                format!("observe{}({});\n", self.suffix.clone(), self.digest(&value.ty, &text))
            }
            StmtKind::If(condition, then, otherwise) => {
                let otherwise =
                    if otherwise.is_empty() { String::new() } else { format!("else\n{}", self.block(otherwise)) };
                format!("if ({})\n{}{otherwise}", self.expr(condition), self.block(then))
            }
            StmtKind::Loop(repeated) => self.repeat(repeated),
            StmtKind::Switch(selector, cases) => {
                let mut text = String::new();
                for (index, case) in cases.iter().enumerate() {
                    let label = if index + 1 == cases.len() { "default".into() } else { format!("case {index}") };
                    text += &format!("{label}:\n{}", self.block(case));
                }
                format!("switch ({})\n{}", self.expr(selector), braces(&text))
            }
            StmtKind::Defer(body) => format!("defer\n{}", self.block(body)),
            StmtKind::Catch(body, error, handler) => {
                format!("do\n{}catch ({}: uint)\n{}", self.block(body), self.variable(*error), self.block(handler))
            }
            StmtKind::Break => "break;\n".into(),
            StmtKind::Continue => "continue;\n".into(),
            StmtKind::Return(value) => format!("return {};\n", self.expr(value)),
            StmtKind::Throw(error) => format!("throw {error}u;\n"),
        }
    }

    fn repeat(&mut self, repeated: &Loop) -> String {
        let start =
            repeated.start.as_ref().map(|start| format!("{} = {}", self.typed(repeated.counter), self.expr(start)));
        let condition = self.expr(&repeated.condition);
        let raise = format!("{}++", self.variable(repeated.counter));
        let steps: Vec<String> = [raise].into_iter().chain(repeated.step.iter().map(|step| self.expr(step))).collect();
        let bound = match repeated.form {
            LoopForm::Unrolled => "[ForceUnroll] ".into(),
            _ if self.is_differentiable() => format!("[MaxIters({MOST_TURNS})] "),
            _ => String::new(),
        };
        let body = self.statements(&repeated.body);
        let stepped_body = format!("{};\n{body}", steps.join(";\n"));
        match repeated.form {
            LoopForm::For | LoopForm::Unrolled => {
                format!("{bound}for ({}; {condition}; {})\n{}", start.unwrap_or_default(), join(steps), braces(&body))
            }
            LoopForm::While => format!("{bound}while ({condition})\n{}", braces(&stepped_body)),
            LoopForm::DoWhile => format!("{bound}do\n{}while ({condition});\n", braces(&stepped_body)),
            LoopForm::Endless => {
                format!("{bound}for (;;)\n{}", braces(&format!("if (!{condition}) break;\n{stepped_body}")))
            }
        }
    }

    fn place(&self, place: &Place) -> String {
        let step = |step: &Step| match step {
            Step::Field(index) => format!(".m{index}"),
            Step::Element(index) => format!("[{index}]"),
            Step::Picked { variable, count } => format!("[{} % {count}u]", self.variable(*variable)),
            Step::Swizzle(picked) => format!(".{}", letters(picked)),
        };
        self.variable(place.variable) + &place.steps.iter().map(step).collect::<String>()
    }

    fn expr(&mut self, expr: &Expr) -> String {
        let operands: Vec<String> = expr.operands.iter().map(|operand| self.expr(operand)).collect();
        let (ty, all) = (self.ty(&expr.ty), operands.join(", "));
        match &expr.kind {
            &ExprKind::Literal(value) => match expr.ty {
                BOOL => (value != 0.0).to_string(),
                UINT => format!("{value}u"),
                FLOAT => format!("({value:?})"),
                _ => format!("({value})"),
            },
            ExprKind::Read(place) => self.place(place),
            ExprKind::Construct => format!("{ty}({all})"),
            ExprKind::Operation(operation) => {
                operation.spelling.replace("$a", &operands[0]).replace("$b", &operands[1])
            }
            ExprKind::Convert => self.conversion(&expr.operands[0].ty, &expr.ty, &all),
            ExprKind::Swizzle(picked) => format!("{all}.{}", letters(picked)),
            ExprKind::Multiply => format!("mul({all})"),
            ExprKind::Transpose => format!("transpose({all})"),
            ExprKind::Dot => format!("dot({all})"),
            ExprKind::Choose => format!("({} ? {} : {})", operands[0], operands[1], operands[2]),
            ExprKind::And => format!("({})", operands.join(" && ")),
            ExprKind::Or => format!("({})", operands.join(" || ")),
            ExprKind::Detach => format!("detach({all})"),
            &ExprKind::Call(callee) => self.call(callee, &operands),
            &ExprKind::Slope { function, is_backward } => {
                if !self.slopes.contains(&(function, is_backward)) {
                    self.slopes.push((function, is_backward));
                }
                format!("{}({all})", self.slope_name((function, is_backward)))
            }
        }
    }

    fn conversion(&self, from: &Type, to: &Type, value: &str) -> String {
        let (Type::Scalar(source) | Type::Vector(source, _), Type::Scalar(target) | Type::Vector(target, _)) =
            (from, to)
        else {
            let value = if self.is_differentiable() { format!("detach({value})") } else { value.into() };
            return format!("(({}){value})", self.ty(to));
        };
        let length = if let Type::Vector(_, count) = to { count.to_string() } else { String::new() };
        match (source, target) {
            (Scalar::Int | Scalar::Uint, Scalar::Float) => format!("float{length}({value} & 7)"),
            (Scalar::Float, Scalar::Uint) => format!("uint{length}(int{length}({value}))"),
            _ => format!("{}({value})", self.ty(to)),
        }
    }

    fn call(&self, callee: Callee, operands: &[String]) -> String {
        let method = |name: &str| format!("{}.{name}({})", operands[0], operands[1..].join(", "));
        let (call, is_differentiable, throws) = match callee {
            Callee::Lambda(name) => (format!("{}({})", self.variable(name), operands[0]), false, false),
            Callee::Method(requirement) => (method(method_name(requirement)), requirement == Requirement::Apply, false),
            Callee::Function(index) => {
                let (function, name) = (&self.program.functions[index], self.function_name(index));
                let is_method = function.kind == FunctionKind::Extension;
                let call = if is_method { method(&name) } else { format!("{name}({})", operands.join(", ")) };
                (call, function.is_differentiable, function.throws)
            }
        };
        match (throws, self.is_differentiable() && !is_differentiable) {
            (true, _) => format!("(try {call})"),
            (_, true) => format!("(no_diff {call})"),
            _ => call,
        }
    }
}
