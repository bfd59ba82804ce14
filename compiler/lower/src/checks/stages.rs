//! What each stage demands of its entry point's parameters and attributes.

use crate::codes;
use slang_base::lists::*;
use slang_base::{Code, Diagnostic, Span};
use slang_ir::{
    Binding, DerivativeGroup, Direction, EntryPoint, Function, GroupSide, MeshOutputKind, Module, OutputTopology,
    Param, Rate, Scalar, Stage, SystemValue, Target, Type, TypeKind, Types, Varying,
};

/// A diagnostic's number, place and text.
type Fault = (Code, Span, String);

pub fn entry_point_errors(module: &Module, entry: &EntryPoint) -> Vec<Diagnostic> {
    let function = &module.functions[entry.function];
    let mut faults: Vec<Fault> = result_fault(module, function).into_iter().into_vec();
    faults.push_all(function.params.iter().filter_map(|param| parameter_fault(module, entry.stage, function, param)));
    if faults.is_empty() {
        faults.push_all(stage_fault(module, entry.stage, function).or_else(|| group_size_fault(module, function)));
        let varyings = slang_ir::varyings(module, entry);
        faults.push_all(varyings.iter().filter_map(|varying| varying_fault(module, entry.stage, function, varying)));
        faults.push_all(
            varyings
                .iter()
                .filter(|it| it.output && matches!(it.binding, Binding::System(value) if is_depth(value)))
                .nth(1)
                .map(|second| (codes::SECOND_DEPTH, second.span, "a shader can write only one depth".into())),
        );
    }
    faults.into_iter().mapped(|(code, span, message)| Diagnostic::error(code, span, message))
}

fn result_fault(module: &Module, function: &Function) -> Option<Fault> {
    if let Some(span) = existential_within(module, function.result, function.span) {
        let message = "an entry point cannot return an interface-typed value";
        return Some((codes::VARYING_EXISTENTIAL, span, message.into()));
    }
    let (code, what) = match module.types.kind(function.result) {
        _ if module.types.holds_resource(function.result) => (codes::RESOURCE_RESULT, "a resource"),
        TypeKind::Array(..) => (codes::ARRAY_RESULT, "an array; wrap it in a struct"),
        _ => (codes::INVALID_VARYING, what_cannot_vary(module, function.result)?),
    };
    Some((code, function.span, format!("an entry point cannot return {what}")))
}

/// What `ty` is or holds that can only be a certain stage's parameter, or a local variable.
pub fn what_belongs_to_a_stage(types: &Types, ty: Type) -> Option<&'static str> {
    match types.kind(types.innermost(ty)) {
        TypeKind::MeshOutput { .. } => Some("a mesh output, which only a mesh shader's parameter can be"),
        TypeKind::Stream { .. } => Some("a stream, which only a geometry shader's `inout` parameter can be"),
        TypeKind::Patch { .. } => Some("a patch, which only an input of a hull, domain or geometry shader can be"),
        TypeKind::RayQuery { .. } => Some("a ray query, which only a variable can be"),
        TypeKind::HitObject => Some("a hit object, which only a variable can be"),
        TypeKind::Cooperative(_) => Some("a cooperative type, which only a variable can be"),
        TypeKind::Struct(id) => {
            types.structs[id].fields.iter().find_map(|field| what_belongs_to_a_stage(types, field.ty))
        }
        _ => None,
    }
}

fn what_cannot_vary(module: &Module, ty: Type) -> Option<&'static str> {
    let types = &module.types;
    let is_atomic = |part| matches!(types.kind(part), TypeKind::Atomic(_));
    what_belongs_to_a_stage(types, ty)
        .or_else(|| types.contains(ty, &is_atomic).then_some("an atomic"))
        .or_else(|| types.contains(ty, &|part| types.is_differential_pair(part)).then_some("a differential pair"))
}

/// A hull shader makes the patch that a domain shader takes.
fn takes_patch(stage: Stage, is_output_patch: bool) -> bool {
    stage == Stage::Domain || !is_output_patch && matches!(stage, Stage::Hull | Stage::Geometry)
}

fn parameter_fault(module: &Module, stage: Stage, function: &Function, param: &Param) -> Option<Fault> {
    let types = &module.types;
    let name = param.name;
    let ty = if param.direction == Direction::In { param.ty } else { types.pointee(param.ty) };
    let is_mesh_array = param.annotations.varying.mesh_output.is_some();
    let (code, span, problem) = match (types.kind(ty), stage) {
        (TypeKind::MeshOutput { kind: MeshOutputKind::Indices, element, .. }, Stage::Mesh)
            if types.scalar_of(element) != Some(Scalar::U32) || types.part_count(element) > Some(3) =>
        {
            (codes::INVALID_VARYING, function.span, "must hold `uint`, `uint2` or `uint3`".into())
        }
        (TypeKind::Stream { .. }, Stage::Geometry) if param.direction == Direction::In => {
            (codes::INVALID_VARYING, param.span, "must be `inout`".into())
        }
        (TypeKind::MeshOutput { element, .. }, Stage::Mesh)
        | (TypeKind::Stream { vertex: element, .. }, Stage::Geometry) => {
            (codes::INVALID_VARYING, function.span, format!("cannot hold {}", what_cannot_vary(module, element)?))
        }
        (TypeKind::Patch { output, element, .. }, _)
            if takes_patch(stage, output) && param.direction == Direction::In =>
        {
            (codes::INVALID_VARYING, param.span, format!("cannot hold {}", what_cannot_vary(module, element)?))
        }
        (TypeKind::Patch { output: true, .. }, Stage::Hull | Stage::Geometry) => {
            (codes::INVALID_VARYING, param.span, "must be an `InputPatch`".into())
        }
        _ if param.annotations.varying.is_payload
            && !matches!(stage, Stage::Mesh | Stage::Task)
            && !stage.is_ray_tracing() =>
        {
            (codes::INVALID_VARYING, param.span, "cannot be a `payload`, which only a mesh shader takes".into())
        }
        (TypeKind::Array(..), _) if is_mesh_array => {
            (codes::MESH_OUTPUT_LENGTH, param.span, "needs a fixed length".into())
        }
        (TypeKind::Array(_, slang_ir::Length::Unbounded), Stage::Compute)
            if param.annotations.semantic.is_some() && !types.holds_resource(ty) =>
        {
            (codes::SYSTEM_VALUE_TYPE, param.span, "cannot be an array".into())
        }
        (_, Stage::Mesh) if is_mesh_array => (codes::MESH_OUTPUT_NOT_ARRAY, param.span, "must be an array".into()),
        (_, Stage::Compute) if param.direction != Direction::In && param.annotations.semantic.is_none() => {
            (codes::STAGE_HAS_NO_OUTPUT, param.span, "cannot be an output of the compute stage".into())
        }
        (_, Stage::Intersection | Stage::RayGeneration) if param.direction != Direction::In => {
            (codes::STAGE_HAS_NO_OUTPUT, param.span, format!("cannot be an output of the {} stage", stage.name()))
        }
        (_, Stage::Callable | Stage::Miss | Stage::Intersection)
            if param.direction == Direction::In && param.annotations.semantic.is_none() =>
        {
            (
                codes::STAGE_HAS_NO_INPUT,
                param.span,
                format!("cannot be an input of the {} stage; a payload is `inout`", stage.name()),
            )
        }
        (_, Stage::RayGeneration) if param.annotations.semantic.is_some_and(|it| it.system_value().is_none()) => {
            (codes::STAGE_HAS_NO_INPUT, param.span, "cannot be an input of the raygeneration stage".into())
        }
        _ if stage.is_ray_tracing() => {
            (codes::INVALID_VARYING, param.span, format!("cannot be {}", what_belongs_to_a_stage(types, ty)?))
        }
        _ => match existential_within(module, ty, param.span) {
            Some(span) => (codes::VARYING_EXISTENTIAL, span, "cannot hold an interface-typed value".into()),
            None => (codes::INVALID_VARYING, function.span, format!("cannot be {}", what_cannot_vary(module, ty)?)),
        },
    };
    Some((code, span, format!("the entry point's parameter `{name}` {problem}")))
}

/// Where the user declared the field that is one.
fn existential_within(module: &Module, ty: Type, span: Span) -> Option<Span> {
    let types = &module.types;
    match types.kind(types.innermost(ty)) {
        TypeKind::Struct(id) if types.structs[id].annotations.is_existential => Some(span),
        TypeKind::Struct(id) => {
            types.structs[id].fields.iter().find_map(|field| existential_within(module, field.ty, field.span.or(span)))
        }
        _ => None,
    }
}

fn stage_fault(module: &Module, stage: Stage, function: &Function) -> Option<Fault> {
    let types = &module.types;
    let takes =
        |test: &dyn Fn(TypeKind) -> bool| function.params.iter().any(|param| test(types.kind(types.pointee(param.ty))));
    let outputs = |wanted| takes(&|kind| matches!(kind, TypeKind::MeshOutput { kind, .. } if kind == wanted));
    let (code, lack) = match stage {
        Stage::Geometry if !takes(&|kind| matches!(kind, TypeKind::Stream { .. })) => {
            (codes::MISSING_STREAM, "an `inout` `PointStream`, `LineStream` or `TriangleStream`")
        }
        Stage::Geometry if function.annotations.stage.max_vertex_count.is_none() => {
            (codes::MISSING_VERTEX_COUNT, "`[maxvertexcount]`")
        }
        Stage::Mesh if function.annotations.stage.output_topology.is_none() => {
            (codes::MISSING_TOPOLOGY, "`[outputtopology]`, with \"point\", \"line\" or \"triangle\"")
        }
        Stage::Mesh if !outputs(MeshOutputKind::Vertices) || !outputs(MeshOutputKind::Indices) => {
            (codes::MISSING_MESH_OUTPUT, "outputs for both vertices and indices")
        }
        Stage::Mesh => return topology_fault(module, function),
        Stage::Compute if function.result != Type::VOID && function.annotations.semantic.is_none() => {
            (codes::STAGE_HAS_NO_OUTPUT, "to return `void`")
        }
        _ if stage.is_ray_tracing() && function.result != Type::VOID && module.target == Target::SpirV => {
            (codes::STAGE_HAS_NO_OUTPUT, "to return `void`")
        }
        _ => return None,
    };
    Some((code, function.span, format!("a {} shader needs {lack}", stage.name())))
}

fn topology_fault(module: &Module, function: &Function) -> Option<Fault> {
    let types = &module.types;
    let topology = function.annotations.stage.output_topology?;
    let name = topology.name();
    let corners = topology.corners();
    if matches!(topology, OutputTopology::TriangleClockwise | OutputTopology::TriangleCounterClockwise) {
        let message = format!("a mesh shader's topology is \"point\", \"line\" or \"triangle\", not \"{name}\"");
        return Some((codes::INVALID_TOPOLOGY, function.span, message));
    }
    let is_unfit = |param: &&Param| match types.kind(types.pointee(param.ty)) {
        TypeKind::MeshOutput { kind: MeshOutputKind::Indices, element, .. } => {
            types.part_count(element).unwrap_or(1) != corners
        }
        _ => false,
    };
    let indices = function.params.iter().find(is_unfit)?;
    Some((codes::INVALID_TOPOLOGY, indices.span, format!("a {name} has {corners} indices")))
}

fn group_size_fault(module: &Module, function: &Function) -> Option<Fault> {
    let (sides, span) = function.annotations.stage.threads?;
    if module.target == Target::Hlsl && sides.iter().any(|side| side.fixed().is_none()) {
        return Some((codes::UNSUPPORTED, span, "HLSL has no specialization constants to size a group by".into()));
    }
    let [x, y, z] = sides.map_each(GroupSide::fixed);
    let x = x?;
    let y = y.unwrap_or(1);
    let z = z.unwrap_or(1);
    let problem = match function.annotations.stage.derivative_group? {
        DerivativeGroup::Quad if x % 2 != 0 || y % 2 != 0 => "`[DerivativeGroupQuad]` needs an even width and height",
        DerivativeGroup::Linear if x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 => {
            "`[DerivativeGroupLinear]` needs a multiple of 4 threads"
        }
        _ => return None,
    };
    Some((codes::DERIVATIVE_GROUP, function.span, problem.into()))
}

fn varying_fault(module: &Module, stage: Stage, function: &Function, varying: &Varying) -> Option<Fault> {
    let types = &module.types;
    let ty = types.innermost(varying.ty);
    let span = varying.semantic.map_or(varying.span, |semantic| semantic.span);
    let element = types.scalar_of(ty)?;
    let count = types.part_count(ty).unwrap_or(1);
    let misplaced = |value: SystemValue| {
        let role = if varying.output { "output" } else { "input" };
        (
            codes::MISPLACED_SYSTEM_VALUE,
            span,
            format!("`{}` is not an {role} of a {} shader", value.semantic(), stage.name()),
        )
    };
    let Binding::System(value) = varying.binding else {
        // Direct3D lets these two be passed on as plain data, as far as a fragment shader.
        let is_handed_on = stage != Stage::Compute && !(stage == Stage::Fragment && varying.output);
        let named = varying.semantic.and_then(slang_ir::Semantic::system_value);
        if let Some(value) = named.filter(|value| {
            let is_data = is_handed_on && matches!(value, SystemValue::InstanceId | SystemValue::IsFrontFace);
            !is_data && !value.exists_in(stage, varying.output)
        }) {
            return Some(misplaced(value));
        }
        let is_unfit = match types.kind(ty) {
            TypeKind::Matrix { element, .. } => !element.is_float() && element.bits() != 32,
            TypeKind::Vector(Scalar::Bool, _) => stage == Stage::Vertex && !varying.output,
            _ => false,
        };
        return (is_unfit && module.target == Target::SpirV).then(|| {
            let message = format!("SPIR-V cannot pass the type of `{}` between stages", varying.name);
            (codes::VARYING_UNFIT_FOR_TARGET, function.span, message)
        });
    };
    let (name, (wanted, length)) = (value.semantic(), value.shape());
    let (code, problem) = match value {
        // One struct often serves both stages. Code generation objects if this one is read.
        SystemValue::PointSize if stage == Stage::Fragment && !varying.output => return None,
        _ if !value.exists_in(stage, varying.output) => return Some(misplaced(value)),
        _ if stage == Stage::Mesh && varying.output && varying.rate != Rate::Primitive && is_per_primitive(value) => {
            (codes::PER_PRIMITIVE_VALUE, "belongs in a mesh shader's primitives".into())
        }
        _ if wanted.is_float() != element.is_float() || (wanted == Scalar::Bool) != (element == Scalar::Bool) => {
            (codes::SYSTEM_VALUE_TYPE, format!("needs a type made of `{}`", wanted.name()))
        }
        SystemValue::DispatchThreadId if !matches!(element, Scalar::U32 | Scalar::I32) => {
            (codes::SYSTEM_VALUE_TYPE, "needs a type made of `uint` or `int`".into())
        }
        _ if matches!(types.kind(ty), TypeKind::Matrix { .. }) && !value.is_float_array() => {
            (codes::SYSTEM_VALUE_TYPE, "cannot be a matrix".into())
        }
        // In the other stages an array may have an element for each vertex. A `Conditional` is an array of one.
        _ if ty != varying.ty
            && types.part_count(varying.ty) != Some(1)
            && !value.is_float_array()
            && matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) =>
        {
            (codes::SYSTEM_VALUE_TYPE, "cannot be an array".into())
        }
        _ if !value.is_float_array() && (count > length || count == 1 && length > 2 && wanted.is_float()) => {
            (codes::SYSTEM_VALUE_TYPE, format!("has {length} element(s), not {count}"))
        }
        _ => return None,
    };
    Some((code, span, format!("`{name}` {problem}")))
}

fn is_depth(value: SystemValue) -> bool {
    matches!(value, SystemValue::Depth | SystemValue::DepthGreaterEqual | SystemValue::DepthLessEqual)
}

fn is_per_primitive(value: SystemValue) -> bool {
    use SystemValue::*;
    matches!(value, CullPrimitive | PrimitiveId | RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate)
}
