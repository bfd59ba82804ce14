//! Metal's entry points: each takes its arguments, hands them to the shader's struct, runs it and returns its outputs.

use std::ops::Range;

use super::parameters::add_global;
use super::varyings::add_varying;
use crate::print::printer::Printer;
use crate::print::spelling::builtins_read;
use slang_ir::{Stage, SystemValue, Varying};

/// Adds a member for each built-in input that the library reads, and for what mesh stages hand back.
pub fn declare_builtins(p: &mut Printer) {
    for entry in &p.module.entry_points {
        let mut members: Vec<(&'static str, String)> =
            builtins_read(p.module, entry.function).into_iter().map(|(name, ty)| (name, p.type_name(ty))).collect();
        match entry.stage {
            Stage::Task => members.push(("mesh_groups", "uint3".to_owned())),
            Stage::Mesh => members.push(("mesh_counts", "threadgroup uint2*".to_owned())),
            _ => {}
        }
        for (builtin, type_name) in members {
            if !p.builtins.contains_key(builtin) {
                let name = p.module_name(builtin);
                p.line(&format!("{type_name} {name};"));
                p.builtins.insert(builtin, name);
            }
        }
    }
}

/// An entry point's text, as it is gathered.
#[derive(Default)]
pub struct Wrapper {
    pub shader: String,
    pub params: Vec<String>,
    /// The built-in attributes among the parameters, and their names.
    builtins: Vec<(String, String)>,
    /// The class and the indices of each resource among the parameters.
    slots: Vec<(&'static str, Range<u32>)>,
    pub prologue: Vec<String>,
    pub inputs: String,
    /// Of the result, or of a mesh's vertex.
    pub output: Output,
    pub primitive: Output,
}

/// A struct that an entry point fills in.
#[derive(Default)]
pub struct Output {
    /// The lines between its braces.
    pub fields: String,
    /// Each field, and its value.
    pub values: Vec<(String, String)>,
}

impl Output {
    pub fn assignments(&self, variable: &str) -> impl Iterator<Item = String> {
        self.values.iter().map(move |(field, value)| format!("{variable}.{field} = {value};"))
    }
}

impl Wrapper {
    pub fn builtin(&mut self, p: &mut Printer, attribute: &str, type_name: &str, wanted: &str) -> String {
        if let Some((_, name)) = self.builtins.iter().find(|known| known.0 == attribute) {
            return name.clone();
        }
        let name = p.local_name(wanted);
        self.params.push(format!("{type_name} {name} [[{attribute}]]"));
        self.builtins.push((attribute.to_owned(), name.clone()));
        name
    }

    /// Adds a parameter, and hands it to a member of the shader's struct.
    pub fn parameter(&mut self, p: &mut Printer, type_name: &str, attribute: &str, member: &str) {
        let name = p.local_name(member);
        self.params.push(format!("{type_name} {name} [[{attribute}]]"));
        self.assign(member, &name);
    }

    pub fn claim(&mut self, p: &mut Printer, class: &'static str, first: u32, count: u32) {
        let new = first..first.saturating_add(count);
        if self.slots.iter().any(|(taken, old)| *taken == class && old.start < new.end && new.start < old.end) {
            p.lacks(&format!("register spaces, so two parameters cannot both have {class} {first}"));
        }
        let limit = match class {
            "buffer" => 31,
            "sampler" => 16,
            _ => 128,
        };
        if new.end > limit {
            p.ignores(&format!("more than {limit} {class} slots; put the rest in a `ParameterBlock`"));
        }
        self.slots.push((class, new));
    }

    pub fn output_for(&mut self, varying: &Varying) -> &mut Output {
        if varying.is_per_primitive() { &mut self.primitive } else { &mut self.output }
    }

    pub fn assign(&mut self, member: &str, value: &str) {
        self.prologue.push(format!("{}.{member} = {value};", self.shader));
    }
}

pub fn print(p: &mut Printer, index: usize, shader_type: &str) {
    let module = p.module;
    let (entry, interface) = (&module.entry_points[index], &module.interfaces[index]);
    let (function, name) = (&module.functions[entry.function], p.functions[&entry.function].clone());
    p.blame(function.span);
    p.refuse_wide_varyings(interface);
    // The members' names are not in scope here, so the parameters may have them too.
    let module_scope = std::mem::take(&mut p.module_scope);
    let mut wrapper = Wrapper { shader: p.local_name("shader"), ..Wrapper::default() };
    p.local_scope.reserve("i");
    let (input, output) = (p.local_name("input"), p.local_name("output"));
    for name in p.structs.values() {
        p.local_scope.reserve(name);
    }
    let keyword = match entry.stage {
        Stage::Compute => "kernel",
        Stage::Task => "object",
        stage => stage.name(),
    };
    for (varying, global) in &interface.leaves {
        add_varying(p, entry.stage, varying, *global, &input, &mut wrapper);
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        let type_name = p.type_name(ty);
        let param = wrapper.builtin(p, builtin, &type_name, builtin);
        wrapper.assign(&p.builtins[builtin], &param);
    }
    let mut globals = p.globals_for(&module.reachable_from([entry.function]));
    let unwritten = interface.leaves.iter().map(|leaf| leaf.1).filter(|leaf| !globals.contains(leaf));
    globals.extend(unwritten.collect::<Vec<_>>());
    for global in globals {
        add_global(p, global, &mut wrapper);
    }
    p.module_scope = module_scope;
    if !wrapper.inputs.is_empty() {
        let type_name = declare_struct(p, &format!("{name}_Input"), &wrapper.inputs);
        wrapper.params.insert(0, format!("{type_name} {input} [[stage_in]]"));
    }
    let has_position = interface.output(SystemValue::Position).is_some();
    if !has_position
        && (entry.stage == Stage::Mesh || entry.stage == Stage::Vertex && !wrapper.output.fields.is_empty())
    {
        wrapper.output.fields += "    float4 _position [[position]];\n";
    }
    let (mut result, mut epilogue) = ("void".to_owned(), Vec::new());
    if entry.stage == Stage::Mesh {
        epilogue = super::meshes::epilogue(p, entry, interface, &output, &mut wrapper);
    } else if entry.stage == Stage::Task {
        let grid = p.local_name("grid");
        wrapper.params.push(format!("mesh_grid_properties {grid}"));
        wrapper.assign(&p.builtins["mesh_groups"], "uint3(0u)");
        epilogue.push(format!("{grid}.set_threadgroups_per_grid({}.{});", wrapper.shader, p.builtins["mesh_groups"]));
    } else if !wrapper.output.fields.is_empty() {
        result = declare_struct(p, &format!("{name}_Output"), &wrapper.output.fields);
        epilogue.push(format!("{result} {output};"));
        epilogue.extend(wrapper.output.assignments(&output));
        epilogue.push(format!("return {output};"));
    }
    let early_tests = if function.annotations.stage.early_depth_stencil { "[[early_fragment_tests]] " } else { "" };
    let params =
        if wrapper.params.is_empty() { String::new() } else { format!("\n    {}\n", wrapper.params.join(",\n    ")) };
    p.open(&format!("{early_tests}[[{keyword}]] {result} {name}({params})"));
    p.line(&format!("struct {shader_type} {};", wrapper.shader));
    wrapper.prologue.iter().for_each(|line| p.line(line));
    p.line(&format!("{}.{name}();", wrapper.shader));
    epilogue.iter().for_each(|line| p.line(line));
    p.close("}\n");
    p.local_scope = Default::default();
}

pub fn declare_struct(p: &mut Printer, wanted: &str, fields: &str) -> String {
    let name = p.module_name(wanted);
    p.line(&format!("struct {name} {{\n{fields}}};\n"));
    name
}
