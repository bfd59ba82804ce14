//! WGSL's entry points: inputs as parameters, outputs as a struct, and wgpu's mesh shaders.

use super::dialect::Wgsl;
use super::{lanes, rays};
use crate::WgslDialect;
use crate::print::globals::GlobalName;
use crate::print::interface::{mesh_corners, mesh_limits};
use crate::print::intrinsics::builtins_read;
use crate::print::names::Scope;
use crate::print::tree::Block;
use crate::print::{Expr, Printer, Statement, Subject};
use crate::targets::wgsl::is_wide;
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{
    AddressSpace, Binding, Function, GlobalId, Interface, Interpolation, Rate, Sampling, Scalar, Stage, SystemValue,
    TypeKind, Varying,
};

/// The built-in for the indices of a primitive, by its count of corners.
const INDICES: [&str; 3] = ["point_index", "line_indices", "triangle_indices"];

fn builtin(p: &Printer, varying: &Varying, value: SystemValue) -> Option<&'static str> {
    use SystemValue::*;
    Some(match value {
        Position => "position",
        VertexId | VulkanVertexId => "vertex_index",
        InstanceId | VulkanInstanceId => "instance_index",
        IsFrontFace => "front_facing",
        SampleIndex => "sample_index",
        Coverage => "sample_mask",
        Depth | DepthGreaterEqual | DepthLessEqual => "frag_depth",
        DispatchThreadId => "global_invocation_id",
        GroupId => "workgroup_id",
        GroupThreadId => "local_invocation_id",
        GroupIndex => "local_invocation_index",
        WaveLaneIndex => lanes::LANE_INDEX,
        WaveLaneCount => "subgroup_size",
        ClipDistance if varying.output => "clip_distances",
        PrimitiveId => "primitive_index",
        CullPrimitive => "cull_primitive",
        ViewId if p.options.wgsl_dialect == WgslDialect::Naga => "view_index",
        Barycentrics if p.options.wgsl_dialect == WgslDialect::Naga => "barycentric",
        PrimitiveIndices => INDICES[p.shape(varying.ty).1.min(3) as usize - 1],
        _ => return None,
    })
}

/// The parts of an entry point that its varyings add to.
struct Signature<'a> {
    stage: Stage,
    interface: &'a Interface,
    /// The variable that holds the outputs.
    output: String,
    params: Vec<String>,
    /// The parameters that are built-in inputs, by the names of those.
    builtins: Map<&'static str, Expr>,
    prologue: Vec<Statement>,
    epilogue: Vec<Statement>,
    /// The fields of the output, or of a mesh's vertex.
    fields: Block,
    primitive_fields: Block,
    field_names: Scope,
}

pub fn print(p: &mut Printer, wgsl: &Wgsl, index: usize) {
    let module = p.module;
    let entry = &module.entry_points[index];
    let function = &module.functions[entry.function];
    let name = p.functions[&entry.function].clone();

    p.enter(entry.function);
    let mut signature = Signature::new(p, entry.stage, &module.interfaces[index]);
    for (varying, global) in &signature.interface.leaves {
        signature.add_varying(p, function, varying, *global);
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        let value = match lanes::in_place_of(p, function, builtin) {
            Some(value) => {
                let name = p.local_name(builtin);
                signature.prologue.push(Statement::declare("let", &name, Some(value)));
                Expr::atom(name)
            }
            None => signature.builtin_input(p, builtin, ty),
        };
        p.builtins.insert(builtin, value.to_string());
    }
    let used = module.globals_used_by(&module.reachable_from(&[entry.function]));
    for attributes in used.into_iter().filter(|&it| module.global_space(it) == AddressSpace::HitAttribute) {
        let name = p.local_name("barycentrics");
        signature.params.push(format!("@builtin(hit_barycentrics) {name}: vec2<f32>"));
        signature.prologue.push(Statement::assign(rays::barycentrics_in(p, attributes), Expr::atom(name)));
    }
    let result = signature.declare_outputs(p, &name, function);
    *wgsl.mesh_output.borrow_mut() = Expr::atom(&signature.output);

    let mut attributes = match entry.stage {
        Stage::Task => "@task".to_owned(),
        Stage::Mesh => format!("@mesh({})", signature.output),
        stage if stage.is_ray_tracing() => {
            rays::stage_attributes(p, stage, &signature.interface.wholes.iter().mapped(|whole| whole.1))
        }
        stage => format!("@{}", stage.name()),
    };
    if let Some(payload) = declared_payload(p, index) {
        attributes += &format!(" @payload({payload})");
    }
    if entry.stage.has_workgroups() {
        attributes += &format!(" @workgroup_size({})", p.workgroup_size(function));
    }
    p.line(attributes);
    let params = match signature.params.len() {
        0 | 1 => signature.params.concat(),
        _ => format!("\n    {},\n", signature.params.join(",\n    ")),
    };
    p.frame().epilogue = signature.epilogue;
    p.define_function(format!("fn {name}({params}){result}"), signature.prologue);
}

impl<'a> Signature<'a> {
    fn new(p: &mut Printer, stage: Stage, interface: &'a Interface) -> Self {
        Signature {
            stage,
            interface,
            output: if stage == Stage::Mesh { p.module_name("mesh_output") } else { p.local_name("output") },
            params: Vec::new(),
            builtins: Map::default(),
            prologue: Vec::new(),
            epilogue: Vec::new(),
            fields: Block::new(),
            primitive_fields: Block::new(),
            field_names: Scope::default(),
        }
    }

    /// The parameter that is this built-in input. An entry point may take each only once.
    fn builtin_input(&mut self, p: &mut Printer, builtin: &'static str, ty: slang_ir::Type) -> Expr {
        let declare = || {
            let name = p.local_name(builtin);
            self.params.push(format!("@builtin({builtin}) {}", p.declarator(ty, &name)));
            Expr::atom(name)
        };
        self.builtins.entry(builtin).or_insert_with(declare).clone()
    }

    fn add_varying(&mut self, p: &mut Printer, function: &Function, varying: &Varying, global: GlobalId) {
        p.blame(varying.span);
        // One alone is two words, but several are an array, which no location holds.
        if matches!(p.module.types.kind(p.module.types.innermost(varying.ty)), TypeKind::Vector(it, _) if is_wide(it)) {
            p.lacks("vectors of 64-bit integers as inputs or outputs");
        }
        let builtin = varying.system_value().and_then(|value| builtin(p, varying, value));
        let is_vector = matches!(p.module.types.kind(varying.ty), TypeKind::Scalar(_) | TypeKind::Vector(..));
        if varying.interpolation == Interpolation::PerVertex && self.stage == Stage::Fragment && !varying.output {
            if !is_vector {
                p.lacks("arrays or matrices as inputs for each vertex");
            }
            let name = p.local_name(varying.name.as_str());
            self.params.push(self.attributes(p, varying, 0) + &p.declarator(p.module.global_type(global), &name));
            p.spell_global(global, Expr::atom(name));
        } else if let Some(value) = builtin.and_then(|builtin| lanes::in_place_of(p, function, builtin)) {
            let name = p.local_name(varying.name.as_str());
            self.prologue.push(Statement::declare("let", &name, Some(value)));
            p.spell_global(global, Expr::atom(name));
        } else if let Some(taken) = builtin.filter(|_| !varying.output).and_then(|it| self.builtins.get(it)) {
            // Two system values, such as the two kinds of vertex index, may be one built-in.
            p.spell_global(global, taken.clone());
        } else if varying.system_value().is_none() && !is_vector {
            self.add_pieces(p, varying, global);
        } else if varying.output {
            self.add_output(p, varying, global);
        } else {
            let name = p.local_name(varying.name.as_str());
            self.params.push(self.attributes(p, varying, 0) + &p.declarator(varying.ty, &name));
            self.builtins.extend(builtin.map(|builtin| (builtin, Expr::atom(&name))));
            p.spell_global(global, Expr::atom(name));
        }
    }

    fn add_output(&mut self, p: &mut Printer, varying: &Varying, global: GlobalId) {
        let name = self.field_names.claim_alone(varying.name.as_str(), p.syntax.reserved);
        let declaration = self.attributes(p, varying, 0) + &p.declarator(varying.ty, &name);
        let (fields, array) = match varying.is_per_primitive() {
            true => (&mut self.primitive_fields, "primitives"),
            false => (&mut self.fields, "vertices"),
        };
        fields.push(p.field_line(declaration, varying.span));
        let output = Expr::atom(&self.output);
        let spelling = match varying.arrayed {
            None => GlobalName::at(output.member(&name)),
            Some(_) => GlobalName { member: Some(name), ..GlobalName::at(output.member(array)) },
        };
        p.globals.insert(global, spelling);
    }

    /// A location holds one vector, so an array or a matrix is a local that is passed in pieces.
    fn add_pieces(&mut self, p: &mut Printer, varying: &Varying, global: GlobalId) {
        let whole = p.local_name(varying.name.as_str());
        self.prologue.push(Statement::Line(format!("var {};", p.declarator(p.module.global_type(global), &whole))));
        let whole = Expr::atom(whole);
        for piece in p.pieces(varying) {
            let wanted = piece.path.name_from(varying.name.as_str());
            let name = match varying.output {
                true => self.field_names.claim_alone(&wanted, p.syntax.reserved),
                false => p.local_name(&wanted),
            };
            let declaration = format!("{}{name}: {}", self.attributes(p, varying, piece.distance), piece.type_name);
            let part = piece.path.within(whole.clone());
            if varying.output {
                self.fields.push(p.field_line(declaration, varying.span));
                self.epilogue.push(Statement::assign(Expr::atom(&self.output).member(&name), part));
            } else {
                self.params.push(declaration);
                self.prologue.push(Statement::assign(part, Expr::atom(name)));
            }
        }
        p.spell_global(global, whole);
    }

    /// The attributes of the piece of a varying that lies `distance` locations in.
    fn attributes(&self, p: &mut Printer, varying: &Varying, distance: u32) -> String {
        let (location, index) = match varying.binding {
            Binding::Location { location, index } => (location + distance, index),
            Binding::System(value) if let Some(name) = builtin(p, varying, value) => {
                let invariant = if varying.invariant && value == SystemValue::Position { "@invariant " } else { "" };
                return format!("{invariant}@builtin({name}) ");
            }
            Binding::System(_) | Binding::Unknown => return p.lacks_varying(varying),
        };
        let location = format!("@location({location}) ");
        match (self.stage, varying.output) {
            (Stage::Fragment, true) => {
                let is_second_source = |other: &Varying| matches!(other.binding, Binding::Location { index: 1, .. });
                let has_two_sources = self.interface.varyings.iter().any(is_second_source);
                if has_two_sources { format!("{location}@blend_src({index}) ") } else { location }
            }
            (Stage::Fragment | Stage::Mesh, _) | (_, true) => location + &interpolation(varying),
            (_, false) => location,
        }
    }

    /// Declares what holds the outputs, and gives what follows the entry point's parameters.
    fn declare_outputs(&mut self, p: &mut Printer, entry: &str, function: &Function) -> String {
        let has_position = self.interface.output(SystemValue::Position).is_some();
        if matches!(self.stage, Stage::Vertex | Stage::Mesh) && !has_position {
            self.fields.push(p.field_line("@builtin(position) _position: vec4<f32>".to_owned(), Span::NONE));
        }
        match self.stage {
            Stage::Mesh => {
                self.declare_mesh(p, entry, mesh_corners(function));
                String::new()
            }
            Stage::Task => {
                // A way out that dispatches nothing launches no meshes.
                self.epilogue.push(Statement::Return(Some(Expr::call("vec3<u32>", &[]))));
                " -> @builtin(mesh_task_size) vec3<u32>".to_owned()
            }
            _ if self.fields.is_empty() => String::new(),
            _ => {
                let type_name = declare_struct(p, &format!("{entry}_Output"), std::mem::take(&mut self.fields));
                self.prologue.push(Statement::Line(format!("var {}: {type_name};", self.output)));
                self.epilogue.push(Statement::Return(Some(Expr::atom(&self.output))));
                format!(" -> {type_name}")
            }
        }
    }

    fn declare_mesh(&mut self, p: &mut Printer, entry: &str, corners: usize) {
        if self.interface.output(SystemValue::PrimitiveIndices).is_none() {
            let ty = p.vector_name(Scalar::U32, corners as u32);
            let indices = format!("@builtin({}) _indices: {ty}", INDICES[corners - 1]);
            self.primitive_fields.push(p.field_line(indices, Span::NONE));
        }
        let vertex = declare_struct(p, &format!("{entry}_Vertex"), std::mem::take(&mut self.fields));
        let primitive = declare_struct(p, &format!("{entry}_Primitive"), std::mem::take(&mut self.primitive_fields));
        let (vertices, primitives) = mesh_limits(self.interface);
        let fields = [
            format!("@builtin(vertices) vertices: array<{vertex}, {vertices}>"),
            format!("@builtin(primitives) primitives: array<{primitive}, {primitives}>"),
            "@builtin(vertex_count) vertex_count: u32".to_owned(),
            "@builtin(primitive_count) primitive_count: u32".to_owned(),
        ];
        let fields = fields.into_iter().mapped(|field| p.field_line(field, Span::NONE));
        let mesh = declare_struct(p, &format!("{entry}_Mesh"), fields);
        p.line(format!("var<workgroup> {}: {mesh};", self.output));
        p.gap();
    }
}

/// For what passes from one stage to the next.
fn interpolation(varying: &Varying) -> String {
    let rate = if varying.rate == Rate::Primitive { "@per_primitive " } else { "" };
    let sampling = match varying.sampling {
        Sampling::Center => "",
        Sampling::Centroid => ", centroid",
        Sampling::Sample => ", sample",
    };
    match varying.interpolation {
        Interpolation::Perspective if sampling.is_empty() => rate.to_owned(),
        Interpolation::Perspective => format!("{rate}@interpolate(perspective{sampling}) "),
        Interpolation::Linear => format!("{rate}@interpolate(linear{sampling}) "),
        Interpolation::PerVertex if !varying.output => "@interpolate(per_vertex) ".to_owned(),
        Interpolation::Flat | Interpolation::PerVertex => format!("{rate}@interpolate(flat) "),
    }
}

pub fn declare_struct(p: &mut Printer, wanted: &str, fields: Block) -> String {
    let name = p.module_name(wanted);
    p.declare_above(p.struct_of(&name, fields), p.span);
    name
}

/// wgpu wants a mesh stage to declare the payload of its task stage, even if it reads none. Where no mesh stage reads
/// one, they all follow the module's only task stage. A task stage must declare one, even if it never dispatches.
fn declared_payload(p: &mut Printer, index: usize) -> Option<String> {
    let module = p.module;
    let used_by = |function| {
        let used = module.globals_used_by(&module.reachable_from(&[function]));
        used.into_iter().find(|&it| module.global_space(it) == AddressSpace::TaskPayload)
    };
    let of_stage = |stage| module.entry_points.iter().filter(move |it| it.stage == stage).map(|it| it.function);
    let entry = &module.entry_points[index];
    let follows_task = entry.stage == Stage::Mesh
        && of_stage(Stage::Task).count() == 1
        && of_stage(Stage::Mesh).all(|function| used_by(function).is_none());
    match used_by(if follows_task { of_stage(Stage::Task).next()? } else { entry.function }) {
        Some(payload) => Some(p.variable_of(payload)),
        None if follows_task || entry.stage == Stage::Task => {
            let declare = |_: &mut Printer, name: &str| format!("var<task_payload> {name}: u32;");
            Some(p.helper("no_task_payload", Subject::Module, declare))
        }
        None => None,
    }
}
