//! On wgpu's back end that does nothing but validate, and has every feature.

use wgpu::{BindGroupLayoutEntry as Entry, BindingType, TextureFormat as Format, TextureUsages as Usage};

use crate::leak;
use crate::support::{
    ArrayBuffer, Bytes, DrawState, DynamicBuffer, PipelineInfo, TailBuffer, UniformBuffer, kind, zeroed,
};

macro_rules! group {
    ($group:ident, |$rig:ident, $entries:ident| $resources:expr) => {
        impl crate::on_wgpu::Made for &'static $group {
            fn make($rig: &crate::on_wgpu::Rig) -> Self {
                let mut $entries = $group::LAYOUT_ENTRIES.iter();
                crate::leak($group::new(&$rig.device, $resources))
            }
        }
    };
}

macro_rules! pipeline {
    ($info:ident, |$rig:ident, $pass:ident| $bind:block) => {
        #[test]
        fn on_wgpu() {
            let Some($rig) = &crate::on_wgpu::Rig::new($info.features, $info.limits) else {
                return println!("wgpu: the device lacks something");
            };
            crate::on_wgpu::Check::check(&$info, $rig, |$pass| $bind);
        }
    };
}
pub(crate) use {group, pipeline};

/// No device has more, whatever this back end says.
const MOST_GROUPS: u32 = 8;
const DEPTH: Format = Format::Depth32Float;

pub struct Rig {
    pub device: wgpu::Device,
    _queue: wgpu::Queue,
}

impl Rig {
    /// `None` if it takes a real adapter, to which it falls to tell what a format can do, and that lacks something.
    pub fn new(required_features: wgpu::Features, required_limits: wgpu::Limits) -> Option<Self> {
        let is_real = required_features.contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = if is_real { wgpu::Backends::VULKAN } else { wgpu::Backends::NOOP };
        descriptor.backend_options.noop.enable = true;
        descriptor.flags = wgpu::InstanceFlags::empty();
        let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default())).unwrap();
        let has_all = adapter.features().contains(required_features) && required_limits.check_limits(&adapter.limits());
        if (is_real && !has_all) || required_limits.max_bind_groups > MOST_GROUPS {
            return None;
        }
        // SAFETY: this accepts that experimental features may have bugs.
        let experimental_features = unsafe { wgpu::ExperimentalFeatures::enabled() };
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, experimental_features, ..Default::default() };
        let (device, _queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Some(Self { device, _queue })
    }

    pub fn make<T: Made>(&self) -> T {
        T::make(self)
    }

    pub fn resource<T: Resource>(&self, entry: Option<&Entry>) -> T {
        T::fitting(self, entry.expect("an entry for each field"))
    }

    pub fn vertices<T: Bytes + Copy>(&self) -> &'static ArrayBuffer<T> {
        leak(ArrayBuffer::zeroed(&self.device, 3))
    }

    fn view(&self, format: Format, view: wgpu::TextureViewDimension, samples: u32, usage: Usage) -> wgpu::TextureView {
        let is_cube = matches!(view, wgpu::TextureViewDimension::Cube | wgpu::TextureViewDimension::CubeArray);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 1, height: 1, depth_or_array_layers: if is_cube { 6 } else { 1 } },
            mip_level_count: 1,
            sample_count: samples,
            dimension: view.compatible_texture_dimension(),
            format,
            usage: if samples > 1 { usage | Usage::RENDER_ATTACHMENT } else { usage },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(view), ..Default::default() })
    }

    /// Finishing validates the commands. A shader may never end on data of zeros, so they are not submitted.
    fn validate(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        encoder.finish();
    }

    fn draw(&self, formats: &[Option<Format>], draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) {
        let target = |format| self.view(format, wgpu::TextureViewDimension::D2, 1, Usage::RENDER_ATTACHMENT);
        let (views, depth) = (Vec::from_iter(formats.iter().map(|format| format.map(target))), target(DEPTH));
        let color = |view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &Vec::from_iter(views.iter().map(|view| view.as_ref().map(color))),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        self.validate(|encoder| draw(&mut encoder.begin_render_pass(&descriptor)));
    }
}

/// A field of a `BindGroups`.
pub trait Made {
    fn make(rig: &Rig) -> Self;
}

impl<Group: Made, const N: usize> Made for (Group, [u32; N]) {
    fn make(rig: &Rig) -> Self {
        (rig.make(), [0; N])
    }
}

/// A field of a group's resources.
pub trait Resource {
    fn fitting(rig: &Rig, entry: &Entry) -> Self;
}

macro_rules! resources {
    ($([$($generics:tt)*] $ty:ty = |$rig:ident, $entry:pat_param| $value:expr;)*) => {$(
        impl<$($generics)*> Resource for &'static $ty {
            fn fitting($rig: &Rig, $entry: &Entry) -> Self {
                leak($value)
            }
        }
    )*};
}
resources! {
    [T: Resource, const N: usize] [T; N] = |rig, entry| std::array::from_fn(|_| T::fitting(rig, entry));
    [T: Bytes] UniformBuffer<T> = |rig, _| UniformBuffer::new(&rig.device, zeroed::<T>());
    [T: Bytes] DynamicBuffer<T> = |rig, _| DynamicBuffer::new(&rig.device, [zeroed::<T>()]);
    [T: Bytes + Copy] ArrayBuffer<T> = |rig, _| ArrayBuffer::zeroed(&rig.device, 1);
    [H: Bytes + Copy, T: Bytes + Copy] TailBuffer<H, T> = |rig, _| TailBuffer::with_len(&rig.device, zeroed::<H>(), 0);
    [] wgpu::TextureView = |rig, entry| texture(rig, entry.ty);
    [] wgpu::Sampler = |rig, entry| {
        let compares = entry.ty == BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let compare = compares.then_some(wgpu::CompareFunction::Less);
        rig.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() })
    };
    [] wgpu::Tlas = |rig, _| {
        let (flags, update_mode) = (wgpu::AccelerationStructureFlags::empty(), wgpu::AccelerationStructureUpdateMode::Build);
        rig.device.create_tlas(&wgpu::CreateTlasDescriptor { label: None, max_instances: 1, flags, update_mode })
    };
}

/// An array without a length need not be full.
impl<T: Resource> Resource for &'static [T] {
    fn fitting(rig: &Rig, entry: &Entry) -> Self {
        leak([T::fitting(rig, entry)])
    }
}

impl Resource for wgpu::BufferBinding<'static> {
    fn fitting(rig: &Rig, _: &Entry) -> Self {
        leak(ArrayBuffer::<u32>::zeroed(&rig.device, 1024)).binding()
    }
}

fn texture(rig: &Rig, ty: BindingType) -> wgpu::TextureView {
    match ty {
        BindingType::Texture { sample_type, view_dimension, multisampled } => {
            let format = match sample_type {
                wgpu::TextureSampleType::Float { filterable: false } if !multisampled => Format::R32Float,
                wgpu::TextureSampleType::Float { .. } => Format::Rgba8Unorm,
                wgpu::TextureSampleType::Depth => DEPTH,
                wgpu::TextureSampleType::Sint => Format::R8Sint,
                wgpu::TextureSampleType::Uint => Format::R8Uint,
            };
            rig.view(format, view_dimension, if multisampled { 4 } else { 1 }, Usage::TEXTURE_BINDING)
        }
        BindingType::StorageTexture { access, format, view_dimension } => {
            let atomic =
                if access == wgpu::StorageTextureAccess::Atomic { Usage::STORAGE_ATOMIC } else { Usage::empty() };
            rig.view(format, view_dimension, 1, Usage::STORAGE_BINDING | atomic)
        }
        other => panic!("a view is asked for {other:?}"),
    }
}

/// One of a fragment stage's inputs or outputs.
struct Varying {
    location: u32,
    scalar: naga::Scalar,
    /// In WGSL.
    declaration: String,
}

/// The inputs and the outputs of the fragment stage, as naga finds them.
fn fragment_interface<Kind, C>(info: &PipelineInfo<Kind, C>) -> Option<[Vec<Varying>; 2]> {
    let (_, name) = info.stages.iter().find(|(stage, _)| *stage == wgpu::ShaderStages::FRAGMENT)?;
    let module = naga::front::wgsl::parse_str(info.wgsl).unwrap();
    let function = &module.entry_points.iter().find(|entry| entry.name == *name).unwrap().function;
    let leaves = |(ty, binding): (_, Option<naga::Binding>)| match &module.types[ty].inner {
        naga::TypeInner::Struct { members, .. } => members.iter().map(|it| (it.ty, it.binding.clone())).collect(),
        _ => vec![(ty, binding)],
    };
    let varying = |(ty, binding): (naga::Handle<naga::Type>, _)| {
        use naga::common::wgsl::TypeContext;
        let Some(naga::Binding::Location { location, interpolation, sampling, .. }) = binding else { return None };
        let how = [interpolation.map(|it| format!("{it:?}")), sampling.map(|it| format!("{it:?}"))];
        let how = Vec::from_iter(how.into_iter().flatten()).join(", ").to_lowercase();
        let declaration =
            format!("@location({location}) @interpolate({how}) v{location}: {},", module.to_ctx().type_to_string(ty));
        Some(Varying { location, scalar: module.types[ty].inner.scalar()?, declaration })
    };
    let inputs = Vec::from_iter(function.arguments.iter().map(|it| (it.ty, it.binding.clone())));
    let outputs = Vec::from_iter(function.result.iter().map(|it| (it.ty, it.binding.clone())));
    Some([inputs, outputs].map(|all| all.into_iter().flat_map(leaves).filter_map(varying).collect()))
}

/// A format for each colour target that the fragment stage writes.
fn formats(outputs: &[Varying]) -> Vec<Option<Format>> {
    let format = |output: &Varying| match output.scalar.kind {
        naga::ScalarKind::Sint => Format::R32Sint,
        naga::ScalarKind::Uint => Format::R32Uint,
        _ => Format::R16Float,
    };
    let count = outputs.iter().map(|output| output.location + 1).max().unwrap_or(0);
    (0..count).map(|location| outputs.iter().find(|output| output.location == location).map(format)).collect()
}

fn depth_stencil() -> Option<wgpu::DepthStencilState> {
    Some(example_support::webgpu::depth_test())
}

pub trait Check {
    type Pass<'a>;
    fn check(&self, rig: &Rig, bind: impl FnOnce(&mut Self::Pass<'_>));
}

impl<C> Check for PipelineInfo<'_, kind::Compute, C> {
    type Pass<'a> = wgpu::ComputePass<'a>;

    fn check(&self, rig: &Rig, bind: impl FnOnce(&mut Self::Pass<'_>)) {
        rig.validate(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.create(&rig.device));
            bind(&mut pass);
            pass.dispatch_workgroups(1, 1, 1);
        });
        let is_modest = self.limits.check_limits(&wgpu::Limits::default());
        println!("wgpu: dispatched, {} the default limits", if is_modest { "within" } else { "beyond" });
    }
}

impl<const TARGETS: usize, C> Check for PipelineInfo<'_, kind::Draw<TARGETS>, C> {
    type Pass<'a> = wgpu::RenderPass<'a>;

    fn check(&self, rig: &Rig, bind: impl FnOnce(&mut Self::Pass<'_>)) {
        let formats = fragment_interface(self).map_or_else(Vec::new, |[_, outputs]| formats(&outputs));
        let targets = Vec::from_iter(formats.iter().map(|format| format.map(Into::into)));
        let state = DrawState { depth_stencil: depth_stencil(), ..Default::default() };
        let pipeline = self.create(&rig.device, targets.try_into().expect("as many targets as outputs"), state);
        rig.draw(&formats, |pass| {
            pass.set_pipeline(&pipeline);
            bind(pass);
            if self.topology.is_some() { pass.draw_mesh_tasks(1, 1, 1) } else { pass.draw(0..3, 0..1) }
        });
        println!("wgpu: drawn");
    }
}

/// A fragment stage alone gets a vertex stage that is written for it here.
impl<C> Check for PipelineInfo<'_, kind::Open, C> {
    type Pass<'a> = wgpu::RenderPass<'a>;

    fn check(&self, rig: &Rig, bind: impl FnOnce(&mut Self::Pass<'_>)) {
        let (module, layout) = (&self.create_module(&rig.device), self.create_layout(&rig.device));
        let Some([inputs, outputs]) = fragment_interface(self) else {
            rig.draw(&[], bind);
            return println!("wgpu: bound, with no pipeline");
        };
        let source = format!(
            "{} struct Out {{ @builtin(position) clip: vec4f, {} }} @vertex fn place() -> Out {{ return Out(); }}",
            if inputs.iter().any(|input| input.scalar == naga::Scalar::F16) { "enable f16;" } else { "" },
            String::from_iter(inputs.into_iter().map(|input| input.declaration))
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let vertex = &rig.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let formats = formats(&outputs);
        let pipeline = rig.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: self.stages.last().map(|stage| stage.1),
                compilation_options: Default::default(),
                targets: &Vec::from_iter(formats.iter().map(|format| format.map(Into::into))),
            }),
            primitive: Default::default(),
            depth_stencil: depth_stencil(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        rig.draw(&formats, |pass| {
            pass.set_pipeline(&pipeline);
            bind(pass);
            pass.draw(0..3, 0..1);
        });
        println!("wgpu: drawn, with a stand-in vertex stage");
    }
}
