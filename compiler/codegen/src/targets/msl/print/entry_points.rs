//! Metal's entry points: each takes its arguments, hands them to the shader's struct, runs it and returns its outputs.

use super::dialect::Msl;
use super::parameters::{ArgumentTable, add_global};
use super::varyings::add_varying;
use crate::print::intrinsics::builtins_read;
use crate::print::tree::Block;
use crate::print::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{EntryPoint, Interface, Stage, SystemValue, Varying};
use std::ops::Range;

/// The counter of the loops that hand over a mesh's vertices and primitives.
pub const MESH_INDEX: &str = "i";

/// The function that Metal calls, as it is put together.
pub struct Wrapper {
    /// The local that is this invocation's copy of the shader's struct.
    pub shader: Expr,
    /// The parameter that holds the inputs that have locations.
    pub input: Expr,
    pub params: Vec<String>,
    /// The parameters that are built-in inputs, by their attributes.
    builtins: Map<&'static str, Expr>,
    /// The indices that the resources among the parameters take.
    pub taken_indices: Vec<(ArgumentTable, Range<u32>)>,
    pub prologue: Vec<Statement>,
    pub input_fields: Block,
    /// The result, or a mesh's vertex.
    pub output: Output,
    pub primitive: Output,
}

/// A struct that an entry point fills in.
#[derive(Default)]
pub struct Output {
    pub fields: Block,
    /// What copies each value from the shader's struct.
    pub assignments: Vec<Statement>,
}

impl Wrapper {
    /// The parameter with this attribute. An entry point may take each only once.
    pub fn builtin(&mut self, p: &mut Printer, attribute: &'static str, type_name: &str, wanted: &str) -> Expr {
        let declare = || {
            let name = p.local_name(wanted);
            self.params.push(format!("{type_name} {name} [[{attribute}]]"));
            Expr::atom(name)
        };
        self.builtins.entry(attribute).or_insert_with(declare).clone()
    }

    /// Adds a parameter with a name like `wanted`, and hands it to `place`.
    pub fn parameter(&mut self, p: &mut Printer, type_name: &str, attribute: &str, wanted: &str, place: Expr) {
        let name = p.local_name(wanted);
        self.params.push(format!("{type_name} {name} [[{attribute}]]"));
        self.hand_over(place, Expr::atom(name));
    }

    pub fn member(&self, name: &str) -> Expr {
        self.shader.clone().member(name)
    }

    /// Sets a part of the shader's struct before it runs.
    pub fn hand_over(&mut self, place: Expr, value: Expr) {
        self.prologue.push(Statement::assign(place, value));
    }

    pub fn output_for(&mut self, varying: &Varying) -> &mut Output {
        if varying.is_per_primitive() { &mut self.primitive } else { &mut self.output }
    }
}

pub fn print(p: &mut Printer, msl: &Msl, index: usize, shader_type: &str) {
    let module = p.module;
    let entry = &module.entry_points[index];
    let interface = &module.interfaces[index];
    let function = &module.functions[entry.function];
    let name = p.functions[&entry.function].clone();
    p.blame(function.span);
    p.refuse_wide_varyings(interface);

    // The members' names are not in scope here, so the parameters may have them too.
    let module_scope = std::mem::take(&mut p.module_scope);
    let shader = p.local_name("shader");
    p.local_scope.reserve(MESH_INDEX);
    let input = p.local_name("input");
    let output = p.local_name("output");
    p.reserve_struct_names();
    let mut wrapper = Wrapper {
        shader: Expr::atom(&shader),
        input: Expr::atom(&input),
        params: Vec::new(),
        builtins: Map::default(),
        taken_indices: Vec::new(),
        prologue: Vec::new(),
        input_fields: Block::new(),
        output: Output::default(),
        primitive: Output::default(),
    };
    add_parameters(p, entry, interface, &output, &mut wrapper);
    p.module_scope = module_scope;

    if !wrapper.input_fields.is_empty() {
        let type_name = declare_struct(p, &format!("{name}_Input"), std::mem::take(&mut wrapper.input_fields));
        wrapper.params.insert(0, format!("{type_name} {input} [[stage_in]]"));
    }
    let (result, epilogue) = hand_back(p, msl, entry, interface, &output, &mut wrapper);
    let keyword = match entry.stage {
        Stage::Compute => "kernel",
        Stage::Task => "object",
        stage => stage.name(),
    };
    let early_tests = if function.annotations.stage.early_depth_stencil { "[[early_fragment_tests]] " } else { "" };
    let params =
        if wrapper.params.is_empty() { String::new() } else { format!("\n    {}\n", wrapper.params.join(",\n    ")) };
    p.scope(format!("{early_tests}[[{keyword}]] {result} {name}({params})"), "}", |p| {
        p.emit(Statement::declare(&format!("struct {shader_type}"), &shader, None));
        wrapper.prologue.into_iter().for_each(|statement| p.emit(statement));
        p.evaluate(wrapper.shader.method(&name, &[]));
        epilogue.into_iter().for_each(|statement| p.emit(statement));
    });
    p.gap();
    p.local_scope = Default::default();
}

fn add_parameters(p: &mut Printer, entry: &EntryPoint, interface: &Interface, output: &str, wrapper: &mut Wrapper) {
    let module = p.module;
    for (varying, global) in &interface.leaves {
        add_varying(p, entry.stage, varying, *global, output, wrapper);
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        let type_name = p.type_name(ty);
        let param = wrapper.builtin(p, builtin, &type_name, builtin);
        wrapper.hand_over(wrapper.member(&p.builtins[builtin]), param);
    }
    let mut globals = p.globals_for(&module.reachable_from(&[entry.function]));
    // A mesh's output that nothing writes is still read, and so needs its memory.
    let unwritten = interface.leaves.iter().map(|leaf| leaf.1).filter(|leaf| !globals.contains(leaf));
    globals.extend(unwritten.into_vec());
    for global in globals {
        add_global(p, global, wrapper);
    }
}

/// The wrapper's result type, and the statements that pass on what the shader has left in its struct.
fn hand_back(
    p: &mut Printer,
    msl: &Msl,
    entry: &EntryPoint,
    interface: &Interface,
    output: &str,
    wrapper: &mut Wrapper,
) -> (String, Vec<Statement>) {
    let needs_position =
        entry.stage == Stage::Mesh || entry.stage == Stage::Vertex && !wrapper.output.fields.is_empty();
    if needs_position && interface.output(SystemValue::Position).is_none() {
        wrapper.output.fields.push(p.field_line("float4 _position [[position]]".to_owned(), Span::NONE));
    }
    let void = "void".to_owned();
    match (entry.stage, msl.mesh_counts.get(), msl.mesh_groups.get()) {
        (Stage::Mesh, Some(counts), _) => (void, super::meshes::epilogue(p, entry, interface, output, counts, wrapper)),
        (Stage::Task, _, Some(groups)) => {
            let grid = p.local_name("grid");
            let groups = wrapper.member(groups);
            wrapper.params.push(format!("mesh_grid_properties {grid}"));
            wrapper.hand_over(groups.clone(), Expr::atom("0u").pass_to("uint3"));
            (void, vec![Statement::Evaluate(Expr::atom(grid).method("set_threadgroups_per_grid", &[groups]))])
        }
        _ if wrapper.output.fields.is_empty() => (void, Vec::new()),
        _ => {
            let Output { fields, assignments } = std::mem::take(&mut wrapper.output);
            let result = declare_struct(p, &format!("{}_Output", p.functions[&entry.function]), fields);
            let mut epilogue = vec![Statement::declare(&result, output, None)];
            epilogue.extend(assignments);
            epilogue.push(Statement::Return(Some(Expr::atom(output))));
            (result, epilogue)
        }
    }
}

pub fn declare_struct(p: &mut Printer, wanted: &str, fields: Block) -> String {
    let name = p.module_name(wanted);
    p.emit(p.struct_of(&name, fields));
    p.gap();
    name
}
