//! WGSL that is one part of a WESL program: what it imports, and what it leaves to the code around it.

use crate::print::intrinsics::builtins_read;
use crate::print::tree::Block;
use crate::print::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_ir::{Scalar, Slot, Stage, SystemValue, Varying};

pub fn imports(p: &Printer) -> String {
    p.imports.iter().mapped(|(path, name)| format!("import {path} as {name};\n")).concat()
}

pub fn binding(p: &Printer, Slot { space, index }: Slot) -> String {
    match p.options.wgsl_for_linking {
        true => format!("@group(first__group + {space}) @binding(first__binding + {index}) "),
        false => format!("@group({space}) @binding({index}) "),
    }
}

/// Whether an entry point is a plain function, for one of the engine's to call.
pub fn is_called(p: &Printer, index: usize) -> bool {
    p.options.wgsl_for_linking && matches!(p.module.entry_points[index].stage, Stage::Vertex | Stage::Fragment)
}

/// Its signature follows the varyings as they are declared, so a caller needs only the reflection.
pub fn print_called(p: &mut Printer, index: usize) {
    let module = p.module;
    let (function, interface) = (module.entry_points[index].function, &module.interfaces[index]);
    let name = p.functions[&function].clone();
    p.enter(function);
    for (builtin, _) in builtins_read(module, function) {
        p.lacks(&format!("`{builtin}` in a stage that an engine calls"));
    }

    let output = p.local_name("output");
    let mut params = Vec::new();
    let mut fields = Block::new();
    for varying in &interface.varyings {
        p.blame(varying.span);
        let is_same = |it: &Varying| (it.output, it.binding) == (varying.output, varying.binding);
        let leaf = interface.leaves.iter().find(|leaf| is_same(&leaf.0)).map(|leaf| leaf.1);
        let ty = match varying.system_value().map(SystemValue::shape) {
            Some((scalar, count)) => p.vector_name(scalar, count),
            None if module.types.scalar_of(module.types.innermost(varying.ty)) == Some(Scalar::Bool) => {
                p.lacks_word("`bool` that passes between the stages of an engine")
            }
            None => p.type_name(varying.ty),
        };
        let place = if varying.output {
            let field = format!("output{}", fields.len());
            fields.push(p.field_line(format!("{field}: {ty}"), varying.span));
            Expr::atom(&output).member(&field)
        } else {
            let param = p.local_name(varying.name.as_str());
            params.push(format!("{param}: {ty}"));
            Expr::atom(param)
        };
        if let Some(global) = leaf {
            p.spell_global(global, place);
        }
    }

    let mut signature = format!("fn {name}({})", params.join(", "));
    let mut prologue = Vec::new();
    if !fields.is_empty() {
        let result = super::entry_points::declare_struct(p, &format!("{name}_Output"), fields);
        signature += &format!(" -> {result}");
        prologue.push(Statement::Line(format!("var {output}: {result};")));
        p.frame().epilogue = vec![Statement::Return(Some(Expr::atom(output)))];
    }
    p.define_function(signature, prologue);
}
