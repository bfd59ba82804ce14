//! However long a chain of calls or operators is, lowering it fits a plain stack, also when unoptimised.

use slang_compiler_lower::{Request, lower};
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{DefaultLayouts, Module, Op, Target};
use slang_sema::{Options, Program};
use std::path::Path;

/// Less than the compiler has, since frames differ between processors and versions of Rust.
const STACK_BYTES: usize = 48 << 20;
const LONG: usize = 19_990;

struct OneFile(String);

impl slang_syntax::FileSystem for OneFile {
    fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        Ok(self.0.clone().into_bytes())
    }
}

/// `result` is an expression of the float `x`.
fn lowered(declarations: &str, result: &str) -> Module {
    let source = format!(
        "RWStructuredBuffer<float> numbers; {declarations}
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ let x = numbers[0]; numbers[0] = {result}; }}"
    );
    let compile = || {
        let mut program = Program::new(Options::default(), Box::new(OneFile(source)));
        let modules = Vec::from_iter(program.load(Path::new("long.slang")));
        let layout = Layout { rules: Rules::Std430, order: MatrixOrder::RowMajor };
        let request = Request {
            entry_points: program.entry_points(&modules, &[]),
            modules,
            target: Target::SpirV,
            layouts: DefaultLayouts {
                uniform: layout,
                parameter_block: layout,
                storage: layout,
                push_constant: layout,
                entry_buffer: layout,
                pointer: layout,
            },
            conformances: Vec::new(),
            specializations: Vec::new(),
            capabilities: Vec::new(),
            stage_modules: Vec::new(),
            named_constants: false,
            known_traits: Default::default(),
            follows_slangc: false,
        };
        let module = lower(&mut program, &request);
        assert!(!program.diagnostics.has_errors(), "{:?}", program.diagnostics.take());
        module
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile).unwrap().join().unwrap()
}

fn count(module: &Module, test: fn(Op) -> bool) -> usize {
    module.reachable().into_iter().map(|id| module.functions[id].find(&|inst| test(inst.op)).len()).sum()
}

fn chain_of_calls(attribute: &str, length: usize) -> String {
    let link = |at| format!("{attribute} float f{}(float x) {{ return f{at}(x) * x; }}\n", at + 1);
    format!("{attribute} float f0(float x) {{ return x; }}\n") + &(0..length).map(link).collect::<String>()
}

#[test]
fn chained_calls() {
    let module = lowered(&chain_of_calls("", 20_000), "f20000(x)");
    assert_eq!(module.reachable().len(), 20_002);
}

#[test]
fn chained_derivatives() {
    let module = lowered(&chain_of_calls("[Differentiable]", 5000), "fwd_diff(f5000)(diffPair(x, 1)).d");
    assert!(module.reachable().len() > 5000);
}

#[test]
fn chained_operators() {
    let module = lowered("", &format!("x{}", " + x".repeat(LONG)));
    assert_eq!(count(&module, |op| matches!(op, Op::Binary(_))), LONG);
}

#[test]
fn chained_overloaded_operators() {
    let declarations = "struct S { float v; } S operator+(S a, float b) { return { a.v + b }; }";
    let module = lowered(declarations, &format!("(S(x){}).v", " + x".repeat(LONG)));
    assert!(count(&module, |op| matches!(op, Op::Call(_))) >= LONG);
}
