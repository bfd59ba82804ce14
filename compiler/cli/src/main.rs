//! `slangc-rs`: the compiler behind slangc's command line. Exits with 0, or with 1 after any error.

mod arguments;
mod examples;
mod explain;
mod input;
mod output;
mod report;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Command, Format};
use report::Style;
use rspirv::binary::Disassemble;
use slang_compiler::internal::base::codes::{CANNOT_OPEN_FILE, CANNOT_WRITE_FILE};
use slang_compiler::internal::base::{Code, Diagnostics, SourceMap, Span};
use slang_compiler::internal::{Job, Loaded, Session, Unit, resolve_all};

fn main() -> ExitCode {
    match arguments::parse(std::env::args_os().skip(1)) {
        Ok(command) => Session::run(&command.options, |session| {
            match input::read_stdin(&command.inputs) {
                Ok(Some(text)) => session.add_source(Path::new(input::STDIN), &text),
                Ok(None) => {}
                Err(error) => {
                    return fail(command.style, CANNOT_OPEN_FILE, format!("cannot read standard input: {error}"));
                }
            }
            let products = run(&command, session);
            let status = finish(&command, session, products);
            // Freeing all that was checked, piece by piece, would take a twentieth of the time.
            std::process::exit(i32::from(status != ExitCode::SUCCESS))
        }),
        Err(arguments::Stop::Inform(text)) => {
            output::write(None, text.as_bytes()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
        }
        Err(arguments::Stop::Refuse(code, message)) => fail(Style::default(), code, message),
    }
}

fn fail(style: Style, code: Code, message: String) -> ExitCode {
    let mut reported = Diagnostics::default();
    reported.error(code, Span::NONE, message);
    resolve_all(&mut reported, &SourceMap::default(), &Default::default()).iter().for_each(|error| style.print(error));
    ExitCode::FAILURE
}

/// A file to write, or with no path what to print.
type Product = (Option<PathBuf>, Vec<u8>);

/// Prints the diagnostics and, if none is an error, writes the products.
fn finish(command: &Command, session: &mut Session, products: Option<Vec<Product>>) -> ExitCode {
    let diagnostics = session.take_diagnostics();
    diagnostics.iter().for_each(|diagnostic| command.style.print(diagnostic));
    let Some(products) = products.filter(|_| !diagnostics.iter().any(|diagnostic| diagnostic.is_error())) else {
        return ExitCode::FAILURE;
    };
    for (path, bytes) in &products {
        if let Err(error) = output::write(path.as_deref(), bytes) {
            let place = path.as_ref().map_or("the output".into(), |path| format!("`{}`", path.display()));
            return fail(command.style, CANNOT_WRITE_FILE, format!("cannot write {place}: {error}"));
        }
    }
    ExitCode::SUCCESS
}

/// `None` means that errors were reported.
fn run(command: &Command, session: &mut Session) -> Option<Vec<Product>> {
    if command.preprocess_only {
        let text: Option<String> = command.inputs.iter().map(|input| session.preprocess(&input.path)).collect();
        return Some(vec![(command.outputs.first().and_then(|output| output.path.clone()), text?.into_bytes())]);
    }
    let modules = input::modules(&command.inputs);
    let Loaded { unit, inputs, .. } = session.load_modules(&modules, modules.len());
    let unit = unit?;
    if command.outputs.is_empty() {
        session.check_entry_points(&unit, &command.entry_points);
    }
    let mut products = compile(command, session, &unit)?;
    if let Some(depfile) = &command.depfile {
        let outputs = command.outputs.iter().map(|output| output.path.as_deref().unwrap_or(Path::new("-")));
        products.push((Some(depfile.clone()), output::make_rules(outputs, &inputs.files).into_bytes()));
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
            let is_for_terminal =
                output.path.is_none() && command.embedding.is_none() && std::io::stdout().is_terminal();
            let as_assembly = output.format == Format::SpirvAssembly || is_for_terminal;
            let bytes = match code.as_spirv() {
                Some(words) if as_assembly => (rspirv::dr::load_words(words).ok()?.disassemble() + "\n").into_bytes(),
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
