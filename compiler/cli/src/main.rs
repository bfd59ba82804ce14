//! `slangc-rs`: the compiler behind slangc's command line. Exits with 0, or with 1 after any error.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod allocator;
mod arguments;
mod output;

use std::io::Write;
use std::path::PathBuf;

use arguments::{Command, Format};
use slang_compiler::internal::{Job, Session, Unit, base::limits::STACK_BYTES};

// Unoptimised, it would be slower than the system's.
#[cfg_attr(not(debug_assertions), global_allocator)]
#[cfg_attr(debug_assertions, expect(dead_code))]
static ALLOCATOR: allocator::ShortLived = allocator::ShortLived;

/// Skips Rust's own start-up, which reads `/proc` to guard a stack that the compiler does not run on.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[unsafe(export_name = "main")]
extern "C" fn start() -> i32 {
    main();
    0
}

fn main() {
    let status = match arguments::parse(std::env::args_os().skip(1)) {
        Ok(command) => on_deep_stack(|| {
            let mut session = Session::new(&command.options);
            let outcome = run(&command, &mut session);
            // Leaving at once saves freeing all that the compiler built.
            std::process::exit(report(&mut session, outcome));
        }),
        Err(arguments::Stop::Inform(text)) => i32::from(output::write(None, text.as_bytes()).is_err()),
        Err(arguments::Stop::Refuse(code, message)) => {
            eprintln!("error[{code}]: {message}");
            1
        }
    };
    std::process::exit(status);
}

/// Switches stacks, since starting a thread takes a tenth of a short run.
fn on_deep_stack(work: impl FnOnce() -> i32) -> i32 {
    match corosensei::stack::DefaultStack::new(STACK_BYTES) {
        Ok(stack) => corosensei::on_stack(stack, work),
        Err(_) => work(),
    }
}

/// A file to write, or with no path what to print.
type Product = (Option<PathBuf>, Vec<u8>);

/// Prints the diagnostics and, if none is an error, writes the products. Gives the exit status.
fn report(session: &mut Session, products: Option<Vec<Product>>) -> i32 {
    let diagnostics = session.take_diagnostics();
    let mut stderr = std::io::stderr();
    for diagnostic in &diagnostics {
        _ = stderr.write_all(format!("{diagnostic}\n").as_bytes());
    }
    let Some(products) = products.filter(|_| !diagnostics.iter().any(|diagnostic| diagnostic.is_error())) else {
        return 1;
    };
    for (path, bytes) in &products {
        if let Err(error) = output::write(path.as_deref(), bytes) {
            let place = path.as_ref().map_or("the output".into(), |path| format!("`{}`", path.display()));
            _ = writeln!(
                stderr,
                "error[{}]: cannot write {place}: {error}",
                slang_compiler::internal::base::codes::CANNOT_WRITE_FILE
            );
            return 1;
        }
    }
    0
}

/// `None` means that errors were reported.
fn run(command: &Command, session: &mut Session) -> Option<Vec<Product>> {
    if command.preprocess_only {
        let text: Option<String> = command.inputs.iter().map(|input| session.preprocess(input)).collect();
        return Some(vec![(command.outputs.first().and_then(|output| output.path.clone()), text?.into_bytes())]);
    }
    let unit = session.load(&command.inputs)?;
    if command.outputs.is_empty() {
        session.check_entry_points(&unit, &command.entry_points);
    }
    let mut products = compile(command, session, &unit)?;
    if let Some(depfile) = &command.depfile {
        let outputs = command.outputs.iter().filter_map(|output| output.path.as_deref());
        products.push((Some(depfile.clone()), output::make_rules(outputs, &session.files(&unit)).into_bytes()));
    }
    Some(products)
}

fn compile(command: &Command, session: &mut Session, unit: &Unit) -> Option<Vec<Product>> {
    let mut products = Vec::new();
    for (index, output) in command.outputs.iter().enumerate() {
        let job = Job {
            entry_points: &command.entry_points,
            type_arguments: &command.type_arguments,
            only_entry_point: output.entry_point,
            generate: !command.no_codegen,
            reflect: index == 0 && command.reflection_json.is_some(),
            ..Job::new(output.format.target())
        };
        let compiled = session.compile(unit, &job)?;
        if let Some(reflection) = compiled.reflection {
            products.push((command.reflection_json.clone(), reflection.to_json().into_bytes()));
        }
        if let Some(code) = compiled.code {
            // Nobody wants binary words on a terminal.
            let as_assembly =
                output.format == Format::SpirvAssembly || (output.path.is_none() && command.embedding.is_none());
            let bytes = match code.as_spirv() {
                Some(words) if as_assembly => slang_compiler::internal::disassemble(words)?.into_bytes(),
                _ => code.to_bytes().into_owned(),
            };
            products.push(match &command.embedding {
                Some(embedding) => {
                    embedding.wrap(output.path.as_deref(), &bytes, code.as_spirv().is_some() && !as_assembly)
                }
                None => (output.path.clone(), bytes),
            });
        }
    }
    Some(products)
}
