//! The end of a mesh shader. Metal takes a vertex or a primitive only whole, so they wait in threadgroup memory.

use super::entry_points::{Output, Wrapper, declare_struct};
use crate::print::interface::{mesh_corners, mesh_limits};
use crate::print::printer::Printer;
use slang_ir::{EntryPoint, Interface, SystemValue, Type};

/// Adds the mesh to the parameters, and gives the lines that fill it in.
pub fn epilogue(
    p: &mut Printer,
    entry: &EntryPoint,
    interface: &Interface,
    output: &str,
    wrapper: &mut Wrapper,
) -> Vec<String> {
    let (name, corners) = (p.functions[&entry.function].clone(), mesh_corners(&p.module.functions[entry.function]));
    let vertex = declare_struct(p, &format!("{name}_Vertex"), &wrapper.output.fields);
    let has_primitive = !wrapper.primitive.fields.is_empty();
    let primitive = if has_primitive {
        declare_struct(p, &format!("{name}_Primitive"), &wrapper.primitive.fields)
    } else {
        p.type_name(Type::VOID)
    };
    let ((vertices, primitives), topology) = (mesh_limits(interface), ["point", "line", "triangle"][corners - 1]);
    let (mesh, counts) = (p.local_name("mesh"), p.local_name("counts"));
    wrapper.params.push(format!("mesh<{vertex}, {primitive}, {vertices}, {primitives}, topology::{topology}> {mesh}"));
    let lane = wrapper.builtin(p, "thread_index_in_threadgroup", "uint", "lane");
    let size = wrapper.builtin(p, "threads_per_threadgroup", "uint3", "size");
    let barrier = "threadgroup_barrier(mem_flags::mem_threadgroup);".to_owned();
    wrapper.prologue.extend([
        format!("threadgroup uint2 {counts};"),
        format!("if ({lane} == 0u) {counts} = uint2(0u);"),
        barrier.clone(),
    ]);
    wrapper.assign(&p.builtins["mesh_counts"], &format!("&{counts}"));
    let mut lines = vec![barrier, format!("if ({lane} == 0u) {mesh}.set_primitive_count({counts}.y);")];
    let stride = format!("{size}.x * {size}.y * {size}.z");
    let fill = |lines: &mut Vec<String>, type_name: &str, filled: &Output, setter: &str| {
        lines.push(format!("    {type_name} {output};"));
        lines.extend(filled.assignments(output).map(|line| format!("    {line}")));
        lines.push(format!("    {mesh}.{setter}(i, {output});"));
    };
    lines.push(format!("for (uint i = {lane}; i < {counts}.x; i += {stride}) {{"));
    fill(&mut lines, &vertex, &wrapper.output, "set_vertex");
    lines.push("}".to_owned());
    lines.push(format!("for (uint i = {lane}; i < {counts}.y; i += {stride}) {{"));
    if has_primitive {
        fill(&mut lines, &primitive, &wrapper.primitive, "set_primitive");
    }
    if let Some(global) = interface.output(SystemValue::PrimitiveIndices) {
        let tuple = format!("(*{}.{})[i]", wrapper.shader, p.member_name(global));
        for corner in 0..corners {
            let index = if corners == 1 { tuple.clone() } else { format!("{tuple}[{corner}]") };
            lines.push(format!("    {mesh}.set_index(i * {corners}u + {corner}u, uchar({index}));"));
        }
    }
    lines.push("}".to_owned());
    lines
}
