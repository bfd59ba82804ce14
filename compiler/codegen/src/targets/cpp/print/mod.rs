//! The C++ of a module. `docs/targets.md` gives the calling convention.
//!
//! As in Metal, the module's variables and functions are the members of one struct, of which each invocation has a copy.

mod dialect;
mod exports;
mod operations;
mod specialization;
mod stack;

use super::passes::meetings::has_meeting;
use crate::Code;
use crate::passes::Context;
use crate::print::{Expr, Printer, Statement};
use crate::targets::Written;
use crate::usage::{Preamble, Usage};
use dialect::{Cpp, SYNTAX};
use slang_ir::{AddressSpace, EntryPoint, Stage, SystemValue};

pub fn write(cx: &mut Context, _: &Usage) -> Option<Written> {
    let cpp = Cpp::default();
    let mut p = Printer::new(cx, &SYNTAX, &cpp);
    p.name_entry_points();
    p.scope("struct Shader".to_owned(), "};", members);
    p.gap();
    // The runtime's prologue opened these.
    p.line("} // namespace slang");
    p.line("} // namespace");
    p.gap();
    exports::print(&mut p);
    p.define_pointees();
    let runtime = [
        include_str!("../runtime/prologue.hpp"),
        include_str!("../runtime/numbers.hpp"),
        include_str!("../runtime/memory.hpp"),
        if cpp.has_textures.get() { include_str!("../runtime/textures.hpp") } else { "" },
        include_str!("../runtime/workgroups.hpp"),
    ];
    Some(Written { code: Code::Text(p.finish(&runtime.join("\n"))), preamble: Preamble::None })
}

fn members(p: &mut Printer) {
    let module = p.module;
    p.line("Lane lane;");
    for id in p.globals_to_declare() {
        match module.global_space(id) {
            AddressSpace::Input => {}
            AddressSpace::Workgroup => p.declare_pointer_member(id, ""),
            _ => p.declare_member(id),
        }
    }
    name_inputs(p);
    p.gap();
    p.called_functions();
    module.entry_points.iter().for_each(|entry| kernel(p, entry));
}

fn name_inputs(p: &mut Printer) {
    use SystemValue::*;
    for (varying, global) in p.module.interfaces.iter().flat_map(|interface| &interface.leaves) {
        let name = match varying.system_value() {
            Some(DispatchThreadId) => "lane.dispatch_id",
            Some(GroupId) => "lane.group_id",
            Some(GroupThreadId) => "lane.local_id",
            Some(GroupIndex) => "lane.group_index",
            Some(WaveLaneIndex) => "lane.index()",
            Some(WaveLaneCount) => "wave_size",
            _ => &p.lacks_varying(varying),
        };
        p.spell_global(*global, Expr::atom(name));
    }
}

fn kernel(p: &mut Printer, entry: &EntryPoint) {
    let function = &p.module.functions[entry.function];
    p.enter(entry.function);
    if entry.stage != Stage::Compute {
        p.lacks(&format!("{} shaders", entry.stage.name()));
    }
    // One that waits for other invocations is a coroutine, so that they can take turns on one thread.
    let is_coroutine = has_meeting(p.module, function, &function.body);
    if is_coroutine {
        p.frame().epilogue.push(Statement::Evaluate(Expr::atom("co_return")));
    }
    let result = if is_coroutine { "Invocation" } else { "void" };
    p.define_function(format!("{result} {}()", p.functions[&entry.function]), Vec::new());
}
