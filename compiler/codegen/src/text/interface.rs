//! What the back ends share in printing an entry point's signature.

use super::printer::Printer;
use super::syntax::Expr;
use crate::passes::{Context, simplify};
use slang_base::{Span, Symbol};
use slang_ir::layout::default_length;
use slang_ir::{
    AddressSpace, Attribute, AttributeValue, Binding, Function, GlobalId, Interface, Module, Op, Slot, SystemValue,
    Type, TypeKind, Value, Varying,
};

/// A coarser rate only saves work, so a target may do without it.
pub const NO_SHADING_RATE: &str = "`SV_ShadingRate`: every pixel is shaded";

/// Inlines whatever only an entry point itself can do.
pub fn gather_into_entry_points(cx: &mut Context) {
    let module = &mut cx.module;
    let keeps_globals = !matches!(module.target, slang_ir::Target::Wgsl | slang_ir::Target::Hlsl);
    let mut marked = vec![false; module.functions.len()];
    for id in module.reachable() {
        let mut is_bound = false;
        module.functions[id].for_each_inst(|_, inst| {
            is_bound |= match inst.op {
                Op::DispatchMesh | Op::SetMeshOutputCounts => true,
                Op::Call(callee) => marked[callee.index()],
                _ => false,
            };
            is_bound |= module.target == slang_ir::Target::Cpp && super::cpp::suspends(module, inst);
            is_bound |= !keeps_globals && inst.args.iter().any(|&arg| is_stage_data(module, arg));
        });
        if is_bound && !module.entry_points.iter().any(|entry| entry.function == id) {
            marked[id.index()] = true;
            let attribute =
                Attribute { name: Symbol::new("ForceInline"), args: Vec::new(), user_defined: false, span: Span::NONE };
            module.functions[id].annotations.attributes.push(attribute);
        }
    }
    if marked.contains(&true) {
        simplify::run(cx);
    }
}

fn is_stage_data(module: &Module, value: Value) -> bool {
    use AddressSpace::*;
    matches!(value, Value::Global(global) if !matches!(module.global_space(global), Private | Workgroup | Handle))
}

/// Makes a compute shader's outputs, which nothing can read, private variables.
pub fn drop_compute_outputs(cx: &mut Context) {
    let module = &mut cx.module;
    for index in 0..module.entry_points.len() {
        if module.entry_points[index].stage != slang_ir::Stage::Compute {
            continue;
        }
        let outputs: Vec<_> = module.interfaces[index].leaves.extract_if(.., |leaf| leaf.0.output).collect();
        if outputs.is_empty() {
            continue;
        }
        for (_, global) in outputs {
            module.globals[global].pointer =
                module.types.pointer(module.global_type(global), AddressSpace::Private, None);
        }
        for id in module.reachable() {
            module.rewrite(id, |b, id| b.follow_base(id));
        }
    }
}

pub fn workgroup_size(function: &Function) -> [AttributeValue; 3] {
    let args = function.annotations.find("numthreads").map_or(&[][..], |attribute| &attribute.args);
    [0, 1, 2].map(|index| args.get(index).copied().unwrap_or(AttributeValue::Int(1)))
}

/// Where the host binds a parameter.
pub fn slot_of(module: &Module, global: GlobalId) -> Option<Slot> {
    module.globals[global].parameter.as_ref()?.placement.slot
}

pub fn system_value(varying: &Varying) -> Option<SystemValue> {
    match varying.binding {
        Binding::System(value) => Some(value),
        _ => None,
    }
}

/// How many vertices and primitives a mesh shader may give.
pub fn mesh_limits(interface: &Interface) -> (u32, u32) {
    let count = |of_primitives: bool| {
        let mut outputs = interface.varyings.iter().filter(|it| it.output && is_per_primitive(it) == of_primitives);
        outputs.find_map(|varying| varying.arrayed).unwrap_or(1)
    };
    (count(false), count(true))
}

pub fn is_per_primitive(varying: &Varying) -> bool {
    varying.rate == slang_ir::Rate::Primitive || system_value(varying) == Some(SystemValue::PrimitiveIndices)
}

/// How many vertices each of a mesh shader's primitives has.
pub fn mesh_corners(function: &Function) -> usize {
    match function.annotations.text("outputtopology") {
        Some("point") => 1,
        Some("line") => 2,
        _ => 3,
    }
}

/// The part of a varying that takes one location, for the targets that pass only scalars and vectors.
pub struct Piece {
    /// Follows the varying's name to reach the piece.
    pub path: String,
    /// Follows the varying's name to name the piece.
    pub suffix: String,
    pub type_name: String,
    /// Counted from the varying's first location.
    pub distance: u32,
}

/// The element at `flat` in arrays of these lengths: as `[1][2]`, and as `_1_2`.
pub fn indices(counts: &[u32], mut flat: u32) -> (String, String) {
    let (mut path, mut suffix) = (String::new(), String::new());
    for count in counts.iter().rev() {
        path.insert_str(0, &format!("[{}]", flat % count));
        suffix.insert_str(0, &format!("_{}", flat % count));
        flat /= count;
    }
    (path, suffix)
}

impl Printer<'_> {
    pub fn pieces(&mut self, varying: &Varying) -> Vec<Piece> {
        self.blame(varying.span);
        let (element, lengths) = self.peel_arrays(varying.ty);
        let mut counts: Vec<u32> = lengths.into_iter().map(|length| default_length(self.module, length)).collect();
        let stride = varying.location_count / counts.iter().product::<u32>().max(1);
        let (type_name, rows) = match self.module.types.kind(element) {
            TypeKind::Matrix { element, rows, columns } => {
                counts.push(rows);
                (self.vector_name(element, columns), rows)
            }
            _ => (self.type_name(element), 1),
        };
        let piece = |flat: u32| {
            let (path, suffix) = indices(&counts, flat);
            Piece { path, suffix, type_name: type_name.clone(), distance: flat / rows * stride + flat % rows }
        };
        (0..counts.iter().product()).map(piece).collect()
    }

    pub fn attribute_value(&mut self, value: AttributeValue) -> Expr {
        match value {
            AttributeValue::Specialized(constant) => self.constant(constant),
            AttributeValue::Int(value) => Expr::number(value.to_string()),
            AttributeValue::Float(value) => Expr::number(format!("{value:?}")),
            AttributeValue::Text(text) => Expr::atom(super::syntax::string_literal(text.as_str())),
            AttributeValue::Function(id) => {
                Expr::atom(format!("\"{}\"", self.functions.get(&id).map_or("", String::as_str)))
            }
        }
    }

    /// The three sizes of an entry point's workgroup, as a list.
    pub fn workgroup_size(&mut self, function: &Function) -> String {
        Expr::list(&workgroup_size(function).map(|size| self.attribute_value(size)))
    }

    /// Reports a system value that the target does not have.
    pub fn lacks_varying(&mut self, varying: &Varying) -> String {
        self.blame(varying.span);
        let semantic = varying.semantic.map_or(varying.name, |semantic| semantic.name);
        self.lacks(&format!("counterpart of `{semantic}` here")).text
    }

    /// The stored type of what a buffer or a device pointer holds.
    pub fn contents(&mut self, kind: TypeKind) -> Type {
        self.storage.contents.get(&kind).copied().unwrap_or_else(|| {
            self.lacks("way to give these contents the layout that they ask for");
            Type::UINT
        })
    }

    /// Declares a global in the struct that holds a shader's state: as a pointer to this address space, if one is given.
    pub fn declare_member(&mut self, id: GlobalId, space: Option<&str>) {
        let name = self.name_global(id);
        let type_name = self.type_name(self.module.global_type(id));
        let line = match space {
            Some(space) => {
                self.spell_global(id, Expr::atom(&name).dereference());
                format!("{space} {type_name}* {name};")
            }
            None => format!("{type_name} {name}{};", self.global_initializer(id)),
        };
        self.line(line.trim_start());
    }

    pub fn member_name(&self, id: GlobalId) -> String {
        self.globals[&id].place.text.trim_start_matches('*').to_owned()
    }

    /// For targets without specialization constants, where a macro stands in for the host.
    pub fn constant_from_macro(&mut self, constant: &slang_ir::SpecConstant, name: &str, default: Expr) -> String {
        let (type_name, id) = (self.type_name(constant.ty), format!("SLANG_CONSTANT_{}", constant.id));
        format!("#ifndef {id}\n#define {id} {default}\n#endif\nstatic const {type_name} {name} = {type_name}({id});")
    }

    /// ` = value` for a global that has one.
    pub fn global_initializer(&mut self, id: GlobalId) -> String {
        match self.module.globals[id].initializer {
            slang_ir::Initializer::Constant(value) => format!(" = {}", self.initializer(value)),
            _ => String::new(),
        }
    }
}
