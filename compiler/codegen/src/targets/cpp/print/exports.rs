//! The C functions through which the host runs a kernel or calls an exported function.

use super::{specialization, stack};
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{AddressSpace, FuncId, GlobalId, Param, Scalar, Slot, Type};

/// The local that holds the module's variables during a call.
const SHADER: &str = "shader";

pub fn print(p: &mut Printer) {
    let module = p.module;
    let stack = stack::bytes(module);
    p.line(format!("extern \"C\" uint64_t SLANG_EXPAND_AND_JOIN(stack_of_, SLANG_PREFIX)() {{ return {stack}u; }}"));
    p.gap();
    for entry in &module.entry_points {
        // In a function of its own, where no parameter hides a specialization constant.
        let size = p.helper("workgroup_size", Subject::Function(entry.function), |p, name| {
            format!("uint3 {name}() {{ return uint3({}); }}", p.workgroup_size(&module.functions[entry.function]))
        });
        let kernel = Expr::atom(format!("Shader::{}", p.functions[&entry.function])).address();
        let mut args = vec![Expr::atom(SHADER), kernel, Expr::call(&format!("slang::{size}"), &[])];
        args.push_all(["groups", "first", "end"].map_each(Expr::atom));
        let params = "const uint32_t* groups, uint64_t first, uint64_t end";
        export(p, entry.function, entry.name.as_str(), params, Expr::call("dispatch", &args));
    }
    for &id in &module.exports {
        let call = exported_call(p, id);
        export(p, id, module.functions[id].name.as_str(), "void* const* args, void* result", call);
    }
}

/// The `ty` that the host's untyped pointer leads to.
fn host_value(p: &mut Printer, pointer: Expr, ty: Type) -> Expr {
    pointer.pass_to(&format!("static_cast<{}*>", p.type_name(ty))).dereference()
}

fn exported_call(p: &mut Printer, id: FuncId) -> Expr {
    let function = &p.module.functions[id];
    let argument = |(param, index): (&Param, i64)| {
        let ty = if p.is_reference(param.ty) { p.module.types.pointee(param.ty) } else { param.ty };
        host_value(p, Expr::atom("args").index(&Expr::count(index)), ty)
    };
    let args: Vec<Expr> = function.params.iter().zip(0..).mapped(argument);
    let call = Expr::atom(SHADER).method(&p.functions[&id], &args);
    if function.result == Type::VOID { call } else { host_value(p, Expr::atom("result"), function.result).assign(call) }
}

/// Prints the C function that binds a fresh [`SHADER`] and makes `call`.
fn export(p: &mut Printer, id: FuncId, name: &str, params: &str, call: Expr) {
    let module = p.module;
    let params = format!("const void* bindings, size_t count, {params}, void* fault");
    let guard = "return guard(static_cast<const Binding*>(bindings), count, static_cast<Fault*>(fault), [&]";
    p.scope(format!("extern \"C\" bool SLANG_SYMBOL({name})(\n    {params}\n)"), "}", |p| {
        p.line("using namespace slang;");
        p.scope(guard.to_owned(), "});", |p| {
            if let Some(setter) = specialization::setter(p) {
                p.evaluate(Expr::call(&format!("slang::{setter}"), &[]));
            }
            // On the heap, since the module's variables may be too large for the stack.
            p.line("std::vector<Shader> fresh(1);");
            p.line(format!("Shader& {SHADER} = fresh[0];"));
            for global in module.globals_used_by(&module.reachable_from(&[id])) {
                supply(p, global);
            }
            p.evaluate(call);
        });
    });
    p.gap();
}

/// Gives a resource its binding, and a `groupshared` variable its memory.
fn supply(p: &mut Printer, global: GlobalId) {
    let name = p.variable_of(global);
    let member = Expr::atom(SHADER).member(&name);
    match p.module.global_space(global) {
        AddressSpace::Handle => {
            let slot = p.module.slot_of(global).unwrap_or(Slot { space: u32::MAX, index: u32::MAX });
            let [space, index] = [slot.space, slot.index].map_each(|it| p.integer(Scalar::U32, it.into()));
            p.evaluate(Expr::call("slang::bind", &[member, space, index]));
        }
        AddressSpace::Workgroup => {
            p.line(format!("std::vector<Tail<std::remove_pointer_t<decltype({member})>>> shared_{name}(1);"));
            let memory = Expr::atom(format!("shared_{name}")).index(&Expr::count(0)).member("first");
            p.evaluate(member.assign(memory.address()));
        }
        _ => {}
    }
}
