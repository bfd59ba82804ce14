//! Compute shaders: their pipelines, and a queue that runs them for the main world.

use std::any::type_name;
use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;

use bevy::core_pipeline::schedule::camera_driver;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::material_bind_groups::FallbackBuffer;
use bevy::render::render_resource::{
    BindGroupEntry, BindGroupLayoutDescriptor, CachedComputePipelineId, CachedPipelineState, ComputePassDescriptor,
    ComputePipelineDescriptor, PipelineCache,
};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems};
use bevy::render::{MainWorld, Render, RenderApp, RenderStartup, RenderSystems};
use bevy::shader::ShaderCacheError;

use crate::bind_group::{AnyBlock, BindGroupAssets, layout_entries};
use crate::generated::{Block, Layout, handle};

/// The threads along one side of a workgroup.
#[derive(Clone, Copy, Debug)]
pub enum Side {
    Fixed(u32),
    /// The specialization constant at this place in the block's.
    Constant(usize),
}

/// A compute shader whose parameters are a `B`. The generated struct has a constant for each.
#[derive(Clone, Copy, Debug)]
pub struct Kernel<B> {
    name: &'static str,
    sides: [Side; 3],
    block: PhantomData<fn(B)>,
}

impl<B: Block> Kernel<B> {
    #[doc(hidden)]
    pub const fn new(name: &'static str, sides: [Side; 3]) -> Self {
        Self { name, sides, block: PhantomData }
    }

    /// Its pipeline, for the variant and the constants of `block`. That is bound as group 0, through `AsBindGroup`.
    pub fn descriptor(&self, block: &B) -> ComputePipelineDescriptor {
        self.pipeline(block).descriptor(&B::LAYOUT)
    }

    /// The fewest workgroups that have this many threads along each side.
    pub fn workgroups_for(&self, block: &B, threads: impl Into<UVec3>) -> UVec3 {
        let threads: UVec3 = threads.into();
        let size = |side| match side {
            Side::Fixed(size) => size,
            Side::Constant(index) => f64::from_bits(block.constants().as_ref()[index]) as u32,
        };
        UVec3::from_array(std::array::from_fn(|axis| threads[axis].div_ceil(size(self.sides[axis]).max(1))))
    }

    /// A command that runs it once, with at least this many threads along each side.
    pub fn dispatch(&self, block: &B, threads: impl Into<UVec3>) -> Dispatch {
        let workgroups = self.workgroups_for(block, threads);
        Dispatch { pipeline: self.pipeline(block), block: Box::new(block.clone()), workgroups }
    }

    fn pipeline(&self, block: &B) -> Pipeline {
        Pipeline {
            block_name: type_name::<B>(),
            shader: handle::<B>(block.program()),
            entry_point: self.name,
            constants: block.constants().as_ref().into(),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pipeline {
    block_name: &'static str,
    shader: Handle<Shader>,
    entry_point: &'static str,
    constants: Vec<u64>,
}

impl Pipeline {
    fn descriptor(&self, layout: &Layout) -> ComputePipelineDescriptor {
        ComputePipelineDescriptor {
            label: Some(format!("{}::{}", self.block_name, self.entry_point).into()),
            layout: vec![BindGroupLayoutDescriptor::new(self.block_name, &layout_entries(layout))],
            shader: self.shader.clone(),
            entry_point: Some(self.entry_point.into()),
            constants: layout.constant_values(&self.constants),
            ..default()
        }
    }
}

/// One run of a [`Kernel`], for `Commands::queue`.
///
/// Dispatches run in the order queued, before the cameras draw. One waits until its pipeline and its assets are ready,
/// and those after it wait too.
#[must_use = "it runs only if it is given to `Commands::queue`"]
pub struct Dispatch {
    pipeline: Pipeline,
    block: Box<dyn AnyBlock>,
    workgroups: UVec3,
}

impl fmt::Debug for Dispatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` of `{}`", self.pipeline.entry_point, self.pipeline.block_name)
    }
}

impl Command for Dispatch {
    type Out = ();

    fn apply(self, world: &mut World) {
        if !world.get_resource::<Assets<Shader>>().is_some_and(|shaders| shaders.contains(&self.pipeline.shader)) {
            return error!("{self:?} cannot run, since the app lacks its shader's `plugin`");
        }
        // An app that does not render has no queue.
        if let Some(mut queue) = world.get_resource_mut::<Queue>() {
            queue.0.push_back(self);
        }
    }
}

/// Each world has one.
#[derive(Resource, Default)]
struct Queue(VecDeque<Dispatch>);

#[derive(Resource, Default)]
struct Pipelines(HashMap<Pipeline, CachedComputePipelineId>);

pub(crate) fn add_queue(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<Queue>()
        .add_systems(RenderStartup, |mut commands: Commands| commands.insert_resource(Pipelines::default()))
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, queue_pipelines.in_set(RenderSystems::Prepare))
        .add_systems(RenderGraph, run.in_set(RenderGraphSystems::Render).before(camera_driver));
    app.init_resource::<Queue>();
}

fn extract(mut main_world: ResMut<MainWorld>, mut queue: ResMut<Queue>) {
    queue.0.append(&mut main_world.resource_mut::<Queue>().0);
}

fn queue_pipelines(queue: Res<Queue>, mut pipelines: ResMut<Pipelines>, cache: Res<PipelineCache>) {
    for Dispatch { pipeline, block, .. } in &queue.0 {
        if !pipelines.0.contains_key(pipeline) {
            pipelines.0.insert(pipeline.clone(), cache.queue_compute_pipeline(pipeline.descriptor(block.layout())));
        }
    }
}

fn has_failed(state: &CachedPipelineState) -> bool {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    matches!(state, CachedPipelineState::Err(ProcessShaderError(_) | CreateShaderModule(_)))
}

fn run(
    mut context: RenderContext,
    mut queue: ResMut<Queue>,
    pipelines: Res<Pipelines>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    assets: BindGroupAssets,
    fallback: Res<FallbackBuffer>,
) {
    let mut ready = Vec::new();
    while let Some(dispatch) = queue.0.front() {
        let Some(&id) = pipelines.0.get(&dispatch.pipeline) else { break };
        let most = device.limits().max_compute_workgroups_per_dimension;
        if dispatch.workgroups.max_element() > most {
            error!("{dispatch:?} needs {} workgroups, and the device allows {most} a side", dispatch.workgroups);
        } else if !has_failed(cache.get_compute_pipeline_state(id)) {
            let Some(pipeline) = cache.get_compute_pipeline(id) else { break };
            let Some(bound) = assets.bind(&*dispatch.block, &device) else { break };
            let entries = bound.iter().map(|(binding, resource)| BindGroupEntry {
                binding: *binding,
                resource: resource.get_binding(&fallback, &assets.buffers),
            });
            let layout = cache.get_bind_group_layout(&cache.get_compute_pipeline_descriptor(id).layout[0]);
            let group = device.create_bind_group(dispatch.pipeline.block_name, &layout, &Vec::from_iter(entries));
            ready.push((pipeline, group, dispatch.workgroups));
        }
        queue.0.pop_front();
    }
    if ready.is_empty() {
        return;
    }
    let descriptor = ComputePassDescriptor { label: Some("slang kernels"), ..default() };
    let mut pass = context.command_encoder().begin_compute_pass(&descriptor);
    for (pipeline, group, workgroups) in ready {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(workgroups.x, workgroups.y, workgroups.z);
    }
}
