//! C++20, for running compute kernels and exported functions on the CPU. `docs/targets.md` gives the calling convention.
//!
//! As in Metal, the module's variables and functions are the members of one struct, of which each invocation has a copy.

mod operations;
mod specialization;

pub use operations::defined_binary;

use super::BackEnd;
use crate::Code;
use crate::checks::{mesh_counts, recursion, varyings};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices, storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::{
    counters_and_samplers, heaps, resource_arrays, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{compute_outputs, entry_points, inline_stage_operations, split_varyings, workgroup_size};
use crate::passes::{Abilities, Context, Pass, simplify};
use crate::print::names::Reserved;
use crate::print::printer::{Dialect, Printer};
use crate::print::syntax::{Expr, string_literal};
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, EntryPoint, FuncId, Function, Inst, Length, Mark, Module, Op, Param, Scalar,
    Shape, Slot, SpecConstant, Stage, Stmt, SystemValue, Type, TypeKind, walk, walk_mut,
};

struct Cpp;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: super::counted_buffers,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: |_, _, _| false,
        fall_through: exits::FallThrough::Keep,
    },
    passes: &[
        varyings::PASS,
        recursion::PASS,
        uniforms::PASS,
        entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        inline_stage_operations::PASS,
        counters_and_samplers::PASS,
        resource_arrays::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        basic_operations::PASS,
        exits::PASS,
        Pass::new("meet after each turn", meet_after_each_turn),
        storage::PASS,
        idioms::PASS,
    ],
    write,
};

fn write(cx: &mut Context) -> Option<Code> {
    let storage = std::mem::take(&mut cx.storage);
    Some(Code::Text(print(&mut Printer::new(cx, &storage, &Cpp))))
}

/// Whether an invocation waits for others here.
pub fn suspends(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::Barrier(barrier) => barrier.wait.is_some(),
        Op::Call(callee) => module.functions[callee].mark() == Some(Mark::Meet),
        _ => false,
    }
}

fn has_suspension(module: &Module, function: &Function, block: &[Stmt]) -> bool {
    let mut found = false;
    walk(block, &mut |stmt| found |= matches!(*stmt, Stmt::Eval(id) if suspends(module, &function.insts[id])));
    found
}

/// Keeps some of a wave from starting a loop's next turn while the rest are still in this one.
fn meet_after_each_turn(cx: &mut Context) {
    for entry in cx.module.entry_points.clone() {
        cx.module.rebuild(entry.function, |b, mut body| {
            walk_mut(&mut body, &mut |stmt| {
                if let Stmt::Loop { body, continuing, .. } = stmt
                    && has_suspension(b.module, &b.draft.function, body)
                {
                    let barrier = Barrier { wait: Some(BarrierScope::Subgroup), ..Barrier::default() };
                    continuing.splice(0..0, b.nested(|b| _ = b.emit(Op::Barrier(barrier), Vec::new(), Type::VOID)));
                }
            });
            b.draft.block = body;
        });
    }
}

fn print(p: &mut Printer) -> String {
    let module = p.module;
    p.name_entry_points();
    p.open("struct Shader");
    p.line("Lane lane;");
    for id in p.globals_to_declare() {
        if module.global_space(id) != AddressSpace::Input {
            p.declare_member(id, (module.global_space(id) == AddressSpace::Workgroup).then_some(""));
        }
    }
    name_inputs(p);
    p.line("");
    p.called_functions();
    module.entry_points.iter().for_each(|entry| kernel(p, entry));
    p.out.pop();
    p.close("};\n");
    p.line("} // namespace slang\n} // namespace\n");
    for entry in &module.entry_points {
        // In a function of its own, where no parameter hides a specialization constant.
        let size = p.helper("workgroup_size", entry.name.as_str(), |p, name| {
            format!("uint3 {name}() {{ return uint3({}); }}", p.workgroup_size(&module.functions[entry.function]))
        });
        let call = format!(
            "dispatch(shader, &Shader::{}, slang::{size}(), groups, first, end);",
            p.functions[&entry.function]
        );
        export(p, entry.function, entry.name.as_str(), "const uint32_t* groups, uint64_t first, uint64_t end", &call);
    }
    for &id in &module.exports {
        let call = exported_call(p, id);
        export(p, id, module.functions[id].name.as_str(), "void* const* args, void* result", &call);
    }
    p.define_pointees();
    let has_textures = p.features.iter().any(|feature| feature == "textures");
    let runtime = [
        include_str!("runtime/prologue.hpp"),
        include_str!("runtime/numbers.hpp"),
        include_str!("runtime/memory.hpp"),
        if has_textures { include_str!("runtime/textures.hpp") } else { "" },
        include_str!("runtime/workgroups.hpp"),
    ];
    p.finish(&runtime.join("\n"))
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
    let is_coroutine = has_suspension(p.module, function, &function.body);
    if is_coroutine {
        p.frame().epilogue.push("co_return;".to_owned());
    }
    p.open(&format!("{} {}()", if is_coroutine { "Invocation" } else { "void" }, p.functions[&entry.function]));
    p.body();
}

fn exported_call(p: &mut Printer, id: FuncId) -> String {
    let function = &p.module.functions[id];
    let argument = |(index, param): (usize, &Param)| {
        let ty = if p.is_reference(param.ty) { p.module.types.pointee(param.ty) } else { param.ty };
        format!("*static_cast<{}*>(args[{index}])", p.type_name(ty))
    };
    let args: Vec<String> = function.params.iter().enumerate().map(argument).collect();
    let call = format!("shader.{}({});", p.functions[&id], args.join(", "));
    if function.result == Type::VOID {
        call
    } else {
        format!("*static_cast<{}*>(result) = {call}", p.type_name(function.result))
    }
}

/// Prints the C function that binds a fresh `shader` and makes `call`.
fn export(p: &mut Printer, id: FuncId, name: &str, params: &str, call: &str) {
    let module = p.module;
    p.open(&format!(
        "extern \"C\" bool SLANG_SYMBOL({name})(\n    const void* bindings, size_t count, {params}, void* fault\n)"
    ));
    p.line("using namespace slang;");
    p.open("return guard(static_cast<const Binding*>(bindings), count, static_cast<Fault*>(fault), [&]");
    if let Some(setter) = specialization::setter(p) {
        p.line(&format!("slang::{setter}();"));
    }
    p.line("std::vector<Shader> fresh(1);");
    p.line("Shader& shader = fresh[0];");
    for global in module.globals_used_by(&module.reachable_from([id])) {
        let member = p.member_name(global);
        match module.global_space(global) {
            AddressSpace::Handle => {
                let Slot { space, index } = module.slot_of(global).unwrap_or(Slot { space: u32::MAX, index: u32::MAX });
                p.line(&format!("slang::bind(shader.{member}, {space}u, {index}u);"));
            }
            AddressSpace::Workgroup => {
                p.line(&format!(
                    "std::vector<Tail<std::remove_pointer_t<decltype(shader.{member})>>> shared_{member}(1);"
                ));
                p.line(&format!("shader.{member} = &shared_{member}[0].first;"));
            }
            _ => {}
        }
    }
    p.line(call);
    p.close("});");
    p.close("}\n");
}

/// The line being printed, for a fault to name.
fn source(p: &mut Printer) -> Expr {
    let Some((file, line)) = p.options.sources.and_then(|sources| {
        let location = sources.locate(p.span)?;
        Some((string_literal(&p.options.name_in_code(location.name)), location.line))
    }) else {
        return Expr::atom("{\"\", 0}");
    };
    let file = p.helper("file", &file, |_, name| format!("constexpr const char* {name} = {file};"));
    Expr::atom(format!("{{{file}, {line}}}"))
}

impl Dialect for Cpp {
    fn name(&self) -> &'static str {
        "the CPU target"
    }

    fn reserved(&self) -> &'static Reserved {
        static RESERVED: Reserved = Reserved::new(
            concat!(include_str!("keywords.txt"), include_str!("reserved.txt")),
            &["SLANG_", "M_", "FP_", "FLT_", "DBL_", "INT", "UINT", "SIG", "ATOMIC_", "CLOCK_", "PTHREAD_"],
        );
        &RESERVED
    }

    fn type_name(&self, p: &mut Printer, kind: TypeKind) -> String {
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => scalar.name().to_owned(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", scalar.name()),
            TypeKind::Array(element, Length::Unbounded) => {
                format!(
                    "{}<{}>",
                    if p.module.types.holds_resource(element) { "Heap" } else { "Tail" },
                    p.type_name(element)
                )
            }
            TypeKind::Array(element, length) => specialization::array_name(p, element, length),
            TypeKind::Buffer(_) => format!("Buffer<{}>", p.pointee_name(kind)),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => format!("{}*", p.pointee_name(kind)),
            TypeKind::Texture(texture) if texture.multisampled || texture.shape == Shape::SubpassInput => {
                p.lacks("multisampled textures or subpass inputs").text
            }
            TypeKind::Texture(_) => {
                p.require("textures");
                "Texture".to_owned()
            }
            TypeKind::Sampler { .. } => "Sampler".to_owned(),
            TypeKind::DescriptorHandle(_) => "uint2".to_owned(),
            TypeKind::AccelerationStructure | TypeKind::RayQuery { .. } => p.lacks("ray tracing").text,
            _ => p.lacks("counterpart of this type").text,
        }
    }

    fn literal(&self, _: &mut Printer, scalar: Scalar, digits: String) -> Expr {
        match scalar {
            Scalar::I32 | Scalar::F64 => Expr::number(digits),
            Scalar::U32 => Expr::number(digits + "u"),
            Scalar::F32 => Expr::number(digits + "f"),
            Scalar::U64 => Expr::atom(digits + "u").pass_to(scalar.name()),
            _ => Expr::atom(digits).pass_to(scalar.name()),
        }
    }

    fn float_from_bits(&self, _: &mut Printer, bits: Expr) -> Expr {
        bits.pass_to("bit_cast<float>")
    }

    fn operation(&self, p: &mut Printer, inst: &Inst) -> Option<Expr> {
        operations::print(p, inst)
    }

    fn parameter(&self, p: &mut Printer, param: &Param, name: &str) -> String {
        if !p.is_reference(param.ty) {
            return p.declare(param.ty, name);
        }
        let is_constant = param.direction == slang_ir::Direction::ConstRef;
        format!("{}{}& {name}", p.type_name(p.module.types.pointee(param.ty)), if is_constant { " const" } else { "" })
    }

    fn specialization_constant(&self, p: &mut Printer, constant: &SpecConstant, name: &str, _: Expr) -> String {
        format!("thread_local {} {name};", p.type_name(constant.ty))
    }

    fn constant_prefix(&self) -> &'static str {
        "const"
    }
}
