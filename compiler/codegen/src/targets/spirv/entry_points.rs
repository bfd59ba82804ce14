//! Declares entry points, with their interfaces and execution modes.

use super::Writer;
use super::grammar::{Capability, ExecutionMode, ExecutionModel, Op, StorageClass, Word};
use super::sections::{push, push_after, with_string};
use slang_base::lists::*;
use slang_ir::{
    Annotations, Binding, ConstId, DerivativeGroup, Domain, FuncId, InputPrimitive, Interface, MeshOutputKind,
    OutputTopology, Partitioning, Stage, SystemValue, Topology, TypeKind,
};

fn model_of(stage: Stage) -> (ExecutionModel, Capability) {
    match stage {
        Stage::Vertex => (ExecutionModel::Vertex, Capability::Shader),
        Stage::Hull => (ExecutionModel::TessellationControl, Capability::Tessellation),
        Stage::Domain => (ExecutionModel::TessellationEvaluation, Capability::Tessellation),
        Stage::Geometry => (ExecutionModel::Geometry, Capability::Geometry),
        Stage::Fragment => (ExecutionModel::Fragment, Capability::Shader),
        Stage::Compute => (ExecutionModel::GLCompute, Capability::Shader),
        Stage::Task => (ExecutionModel::TaskEXT, Capability::MeshShadingEXT),
        Stage::Mesh => (ExecutionModel::MeshEXT, Capability::MeshShadingEXT),
        Stage::RayGeneration => (ExecutionModel::RayGenerationKHR, Capability::RayTracingKHR),
        Stage::Intersection => (ExecutionModel::IntersectionKHR, Capability::RayTracingKHR),
        Stage::AnyHit => (ExecutionModel::AnyHitKHR, Capability::RayTracingKHR),
        Stage::ClosestHit => (ExecutionModel::ClosestHitKHR, Capability::RayTracingKHR),
        Stage::Miss => (ExecutionModel::MissKHR, Capability::RayTracingKHR),
        Stage::Callable => (ExecutionModel::CallableKHR, Capability::RayTracingKHR),
    }
}

/// An execution mode and its literals.
pub type Mode = (ExecutionMode, Vec<Word>);

fn plain(mode: ExecutionMode) -> Mode {
    (mode, Vec::new())
}

fn counted(mode: ExecutionMode, count: Option<u32>) -> Mode {
    (mode, vec![count.unwrap_or(1)])
}

impl Writer<'_> {
    pub(super) fn begin_entry_point(&mut self, index: usize, size: [ConstId; 3]) {
        let entry = &self.module.entry_points[index];
        self.out.require(model_of(entry.stage).1);
        for written in self.functions.iter_mut().filter(|written| written.depends_on_stage) {
            *written = Default::default();
        }
        self.body.stage = entry.stage;
        self.body.has_derivatives = entry.stage == Stage::Fragment || self.derivative_group(index, size).is_some();
        for (varying, global) in &self.module.interfaces[index].leaves {
            self.varying(varying, *global);
        }
    }

    /// How a workgroup's invocations can be grouped in fours.
    fn derivative_group(&self, index: usize, size: [ConstId; 3]) -> Option<ExecutionMode> {
        let entry = &self.module.entry_points[index];
        let [x, y, z] = size.map_each(|axis| self.module.default_value(axis).unwrap_or(1));
        let is_linear =
            self.module.functions[entry.function].annotations.stage.derivative_group == Some(DerivativeGroup::Linear);
        match entry.stage.has_workgroups() {
            true if x % 2 == 0 && y % 2 == 0 && !is_linear => Some(ExecutionMode::DerivativeGroupQuadsKHR),
            true if x.wrapping_mul(y).wrapping_mul(z) % 4 == 0 => Some(ExecutionMode::DerivativeGroupLinearKHR),
            _ => None,
        }
    }

    pub(super) fn finish_entry_point(&mut self, index: usize, size: [ConstId; 3], reached: &[FuncId]) {
        let (entry, interface) = (&self.module.entry_points[index], &self.module.interfaces[index]);
        let (id, annotations) =
            (self.functions[entry.function.index()].id, &self.module.functions[entry.function].annotations);
        self.span = self.module.functions[entry.function].span;
        self.body.written = Default::default();
        for &(_, global) in &interface.leaves {
            self.global(global);
        }
        let mut variables = std::mem::take(&mut self.body.written.variables);
        let mut modes = self.modes(entry.stage, annotations, interface);
        let mut takes_derivatives = annotations.stage.derivative_group.is_some();
        for function in reached {
            let written = &self.functions[function.index()];
            variables.extend_from_slice(&written.variables);
            modes.extend_from_slice(&written.modes);
            takes_derivatives |= written.takes_derivatives;
        }
        if entry.stage.has_workgroups() {
            self.workgroup_size(id, size, &mut modes);
            modes.push_all(self.derivative_group(index, size).filter(|_| takes_derivatives).map(plain));
        }
        for (_, (mode, literals)) in modes.iter().enumerate().filter(|(at, mode)| !modes[..*at].contains(mode)) {
            self.out.require_any(&mode.capabilities());
            push_after(&mut self.out.modes, Op::ExecutionMode, &[id, mode.word], literals);
        }

        let lists_all = self.out.minor_version >= 4;
        variables.retain(|&(_, class)| lists_all || matches!(class, StorageClass::Input | StorageClass::Output));
        slang_base::sort_by_key(&mut variables, |&(id, _)| id);
        variables.dedup();
        if variables.iter().count_where(|variable| variable.1 == StorageClass::PushConstant) > 1 {
            self.unsupported(
                "an entry point can use only one block of push constants, its `uniform` parameters included",
            );
        }
        let keeps_name = self.options.keep_entry_point_names || self.module.entry_points.len() > 1;
        let name = if keeps_name { entry.name.as_str() } else { "main" };
        let mut operands = with_string(&[model_of(entry.stage).0.word, id], name);
        operands.push_all(variables.iter().map(|variable| variable.0));
        push(&mut self.out.entry_points, Op::EntryPoint, &operands);
    }

    fn workgroup_size(&mut self, entry: Word, size: [ConstId; 3], modes: &mut Vec<Mode>) {
        let fixed: Option<Vec<Word>> =
            size.iter().try_mapped(|&axis| Some(self.module.constants.as_int(axis)? as Word));
        if let Some(fixed) = fixed {
            return modes.push((ExecutionMode::LocalSize, fixed));
        }
        let [x, y, z] = size.map_each(|axis| self.constant(axis));
        self.out.require_version(2);
        push(&mut self.out.modes, Op::ExecutionModeId, &[entry, ExecutionMode::LocalSizeId.word, x, y, z]);
    }

    fn modes(&mut self, stage: Stage, annotations: &Annotations, interface: &Interface) -> Vec<Mode> {
        let mut modes = match stage {
            Stage::Fragment => fragment_modes(annotations, interface),
            Stage::Hull | Stage::Domain => tessellation_modes(stage, annotations),
            Stage::Geometry => self.geometry_modes(annotations, interface),
            Stage::Mesh => self.mesh_modes(annotations, interface),
            _ => Vec::new(),
        };
        if annotations.stage.maximally_reconverges {
            self.out.require_any_extension(&["SPV_KHR_maximal_reconvergence"]);
            modes.push(plain(ExecutionMode::MaximallyReconvergesKHR));
        }
        modes.push_all(annotations.stage.has_64_bit_indexing.then(|| plain(ExecutionMode::Shader64BitIndexingEXT)));
        modes.push_all(annotations.stage.quad_derivatives.then(|| plain(ExecutionMode::QuadDerivativesKHR)));
        modes.push_all(annotations.stage.requires_full_quads.then(|| plain(ExecutionMode::RequireFullQuadsKHR)));
        modes
    }

    fn geometry_modes(&self, annotations: &Annotations, interface: &Interface) -> Vec<Mode> {
        let types = &self.module.types;
        let input = match slang_ir::input_primitive(&interface.params) {
            InputPrimitive::Point => ExecutionMode::InputPoints,
            InputPrimitive::Line => ExecutionMode::InputLines,
            InputPrimitive::Triangle => ExecutionMode::Triangles,
            InputPrimitive::LineWithAdjacency => ExecutionMode::InputLinesAdjacency,
            InputPrimitive::TriangleWithAdjacency => ExecutionMode::InputTrianglesAdjacency,
        };
        let output = interface.params.iter().find_map(|param| match types.kind(types.pointee(param.ty)) {
            TypeKind::Stream { topology: Topology::Lines, .. } => Some(ExecutionMode::OutputLineStrip),
            TypeKind::Stream { topology: Topology::Triangles, .. } => Some(ExecutionMode::OutputTriangleStrip),
            _ => None,
        });
        vec![
            plain(input),
            plain(output.unwrap_or(ExecutionMode::OutputPoints)),
            counted(ExecutionMode::OutputVertices, annotations.stage.max_vertex_count),
            counted(ExecutionMode::Invocations, annotations.stage.instances),
        ]
    }

    fn mesh_modes(&self, annotations: &Annotations, interface: &Interface) -> Vec<Mode> {
        let (mut vertices, mut primitives) = (1, 1);
        for param in &interface.params {
            match self.module.types.kind(self.module.types.pointee(param.ty)) {
                TypeKind::MeshOutput { kind: MeshOutputKind::Vertices, count, .. } => vertices = count,
                TypeKind::MeshOutput { count, .. } => primitives = primitives.max(count),
                _ => {}
            }
        }
        let topology = match annotations.stage.output_topology {
            Some(OutputTopology::Point) => ExecutionMode::OutputPoints,
            Some(OutputTopology::Line) => ExecutionMode::OutputLinesEXT,
            _ => ExecutionMode::OutputTrianglesEXT,
        };
        vec![
            (ExecutionMode::OutputVertices, vec![vertices]),
            (ExecutionMode::OutputPrimitivesEXT, vec![primitives]),
            plain(topology),
        ]
    }
}

fn fragment_modes(annotations: &Annotations, interface: &Interface) -> Vec<Mode> {
    let mut modes = vec![ExecutionMode::OriginUpperLeft];
    modes.push_all(annotations.stage.early_depth_stencil.then_some(ExecutionMode::EarlyFragmentTests));
    for (varying, _) in &interface.leaves {
        modes.extend_from_slice(match varying.binding {
            Binding::System(SystemValue::Depth) => &[ExecutionMode::DepthReplacing],
            Binding::System(SystemValue::DepthGreaterEqual) => {
                &[ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater]
            }
            Binding::System(SystemValue::DepthLessEqual) => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthLess],
            Binding::System(SystemValue::StencilRef) => &[ExecutionMode::StencilRefReplacingEXT],
            _ => &[],
        });
    }
    modes.into_iter().mapped(plain)
}

fn tessellation_modes(stage: Stage, annotations: &Annotations) -> Vec<Mode> {
    let settings = annotations.stage;
    let domain = settings.domain.map(|domain| match domain {
        Domain::Triangle => ExecutionMode::Triangles,
        Domain::Quad => ExecutionMode::Quads,
        Domain::Isoline => ExecutionMode::Isolines,
    });
    let spacing = match settings.partitioning {
        Some(Partitioning::Integer | Partitioning::Pow2) => Some(ExecutionMode::SpacingEqual),
        Some(Partitioning::FractionalEven) => Some(ExecutionMode::SpacingFractionalEven),
        Some(Partitioning::FractionalOdd) => Some(ExecutionMode::SpacingFractionalOdd),
        None => (stage == Stage::Domain).then_some(ExecutionMode::SpacingEqual),
    };
    let topology = settings.output_topology.and_then(|topology| match topology {
        OutputTopology::TriangleClockwise => Some(ExecutionMode::VertexOrderCw),
        OutputTopology::TriangleCounterClockwise => Some(ExecutionMode::VertexOrderCcw),
        OutputTopology::Point => Some(ExecutionMode::PointMode),
        OutputTopology::Line | OutputTopology::Triangle => None,
    });
    let control_points =
        (stage == Stage::Hull).then(|| counted(ExecutionMode::OutputVertices, settings.output_control_points));
    [domain, spacing, topology].into_iter().flatten().map(plain).chain(control_points).into_vec()
}
