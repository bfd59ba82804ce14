//! The end of a mesh shader. Metal takes a vertex or a primitive only whole, so they wait in threadgroup memory.

use super::entry_points::{MESH_INDEX, Wrapper, declare_struct};
use crate::print::interface::{mesh_corners, mesh_limits};
use crate::print::tree::Declaration;
use crate::print::{Expr, Printer, Statement};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{BinaryOp, EntryPoint, Interface, Scalar, SystemValue};
use std::mem::take;

/// Adds the mesh to the parameters, and gives the statements that fill it in.
///
/// `counts_member` is the member of the shader's struct that points to its counts of vertices and primitives.
pub fn epilogue(
    p: &mut Printer,
    entry: &EntryPoint,
    interface: &Interface,
    output: &str,
    counts_member: &str,
    wrapper: &mut Wrapper,
) -> Vec<Statement> {
    let name = p.functions[&entry.function].clone();
    let corners = mesh_corners(&p.module.functions[entry.function]);
    let vertex = declare_struct(p, &format!("{name}_Vertex"), take(&mut wrapper.output.fields));
    let primitive_fields = Some(take(&mut wrapper.primitive.fields)).filter(|fields| !fields.is_empty());
    let primitive = primitive_fields.map(|fields| declare_struct(p, &format!("{name}_Primitive"), fields));

    let mesh = p.local_name("mesh");
    let counts = p.local_name("counts");
    let (vertices, primitives) = mesh_limits(interface);
    let types = format!("{vertex}, {}", primitive.as_deref().unwrap_or("void"));
    let topology = ["point", "line", "triangle"][corners - 1];
    wrapper.params.push(format!("mesh<{types}, {vertices}, {primitives}, topology::{topology}> {mesh}"));
    let lane = wrapper.builtin(p, "thread_index_in_threadgroup", "uint", "lane");
    let size = wrapper.builtin(p, "threads_per_threadgroup", "uint3", "size");

    let barrier = Statement::Evaluate(Expr::atom("mem_flags::mem_threadgroup").pass_to("threadgroup_barrier"));
    let zero = p.integer(Scalar::U32, 0);
    let in_first_lane = |action: Expr| {
        Statement::Guarded(lane.clone().binary(BinaryOp::Equal, zero.clone()), Box::new(Statement::Evaluate(action)))
    };
    wrapper.prologue.push(Statement::declare("threadgroup uint2", &counts, None));
    let [mesh, counts, index] = [&mesh[..], &counts, MESH_INDEX].map_each(Expr::atom);
    wrapper.prologue.push_all([in_first_lane(counts.clone().assign(zero.clone().pass_to("uint2"))), barrier.clone()]);
    wrapper.hand_over(wrapper.member(counts_member), counts.clone().address());

    let fill = |type_name: &str, assignments: Vec<Statement>, setter: &str| {
        let mut body = vec![Statement::declare(type_name, output, None)];
        body.extend(assignments);
        body.push(Statement::Evaluate(mesh.clone().method(setter, &[index.clone(), Expr::atom(output)])));
        body
    };
    let for_vertex = fill(&vertex, take(&mut wrapper.output.assignments), "set_vertex");
    let assignments = take(&mut wrapper.primitive.assignments);
    let mut for_primitive = primitive.map(|it| fill(&it, assignments, "set_primitive")).unwrap_or_default();
    if let Some(global) = interface.output(SystemValue::PrimitiveIndices) {
        let tuple = wrapper.member(&p.variable_of(global)).dereference().index(&index);
        let first = index.clone().binary(BinaryOp::Multiply, p.integer(Scalar::U32, corners as i64));
        for corner in 0..corners as i64 {
            let vertex = if corners == 1 { tuple.clone() } else { tuple.clone().index(&Expr::count(corner)) };
            let position = first.clone().binary(BinaryOp::Add, p.integer(Scalar::U32, corner));
            for_primitive
                .push(Statement::Evaluate(mesh.clone().method("set_index", &[position, vertex.pass_to("uchar")])));
        }
    }

    let [vertex_count, primitive_count] = ["x", "y"].map_each(|part| counts.clone().member(part));
    vec![
        barrier,
        in_first_lane(mesh.clone().method("set_primitive_count", std::slice::from_ref(&primitive_count))),
        shared_loop(&lane, &size, vertex_count, for_vertex),
        shared_loop(&lane, &size, primitive_count, for_primitive),
    ]
}

/// A loop up to `count`, whose turns are dealt out among the lanes of a group of this `size`.
fn shared_loop(lane: &Expr, size: &Expr, count: Expr, body: Vec<Statement>) -> Statement {
    let index = Expr::atom(MESH_INDEX);
    let [x, y, z] = ["x", "y", "z"].map_each(|side| size.clone().member(side));
    let lanes = x.binary(BinaryOp::Multiply, y).binary(BinaryOp::Multiply, z);
    Statement::For {
        hint: "",
        start: Some(Declaration {
            declarator: format!("uint {MESH_INDEX}"),
            name: index.clone(),
            value: Some(lane.clone()),
        }),
        test: Some(index.clone().binary(BinaryOp::Less, count)),
        steps: vec![index.update(BinaryOp::Add, lanes)],
        body: body.into_iter().mapped(|statement| statement.at(Span::NONE)),
    }
}
