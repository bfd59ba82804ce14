//! Makes the bind group of a block.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::image::{ImageCompareFunction, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroupError, BindGroupBuilder, BindGroupLayoutEntry, BindingType, BufferBindingType, BufferInitDescriptor,
    BufferUsages, DefaultImageSampler, Face, Sampler, SamplerBindingType, ShaderStages, TextureSampleType,
    TextureViewDimension, UnpreparedBindingResource as Bound,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::storage::{GpuShaderBuffer, ShaderBuffer};
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::{RenderApp, RenderStartup};

use crate::generated::{self, Block, Layout, Member, Role};

/// Where `alpha.wesl` finds the alpha mode: after any material's own bindings, and before an extension's.
const ALPHA_BINDING: u32 = 99;

/// What a material has beside its shader's parameters.
pub trait Settings {
    /// The number of its alpha mode, and the cutoff.
    fn alpha(&self) -> Option<(u32, f32)> {
        None
    }

    fn raster(&self) -> Option<Raster> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    pub cull_mode: Option<Face>,
    pub depth_bias: i32,
}

/// All of a block that its pipeline depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key<Constants> {
    pub program: usize,
    pub constants: Constants,
    pub raster: Option<Raster>,
}

impl Layout {
    pub(crate) fn constant_values(&self, bits: &[u64]) -> Vec<(Cow<'static, str>, f64)> {
        self.constants.iter().zip(bits).map(|(&id, &bits)| (id.into(), f64::from_bits(bits))).collect()
    }

    pub(crate) fn has_alpha_binding(&self) -> bool {
        matches!(self.role, Role::Material | Role::Material2d)
    }
}

/// A device has room for only a few thousand samplers, so blocks that describe the same one share it.
#[derive(Resource, Default)]
struct Samplers(Mutex<Vec<(ImageSamplerDescriptor, Sampler)>>);

pub(crate) fn add_samplers(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(RenderStartup, |mut commands: Commands| commands.insert_resource(Samplers::default()));
    }
}

#[derive(SystemParam)]
pub struct BindGroupAssets<'w> {
    images: Res<'w, RenderAssets<GpuImage>>,
    pub(crate) buffers: Res<'w, RenderAssets<GpuShaderBuffer>>,
    white: Res<'w, FallbackImage>,
    default_sampler: Res<'w, DefaultImageSampler>,
    samplers: Res<'w, Samplers>,
}

pub fn layout_entries(layout: &Layout) -> Vec<BindGroupLayoutEntry> {
    let entry = |binding, ty| {
        let is_writable = matches!(
            ty,
            BindingType::StorageTexture { .. }
                | BindingType::Buffer { ty: BufferBindingType::Storage { read_only: false }, .. }
        );
        let visibility = match layout.role {
            Role::Compute => ShaderStages::COMPUTE,
            _ if layout.has_vertex_shader && !is_writable => ShaderStages::VERTEX_FRAGMENT,
            _ => ShaderStages::FRAGMENT,
        };
        BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let uniform =
        BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    let alpha = layout.has_alpha_binding().then(|| entry(ALPHA_BINDING, uniform));
    layout.members.iter().map(|member| entry(member.binding, member.ty)).chain(alpha).collect()
}

/// A block of any type.
pub(crate) trait AnyBlock: Send + Sync {
    fn layout(&self) -> &'static Layout;
    fn data(&self) -> Vec<u8>;
    fn members(&self) -> Vec<generated::Resource<'_>>;
}

impl<B: Block> AnyBlock for B {
    fn layout(&self) -> &'static Layout {
        &B::LAYOUT
    }

    fn data(&self) -> Vec<u8> {
        let mut bytes = vec![0; B::LAYOUT.size];
        self.write(&mut bytes);
        bytes
    }

    fn members(&self) -> Vec<generated::Resource<'_>> {
        self.resources()
    }
}

pub fn build_bind_group<B: Block + Settings>(
    block: &B,
    device: &RenderDevice,
    assets: &BindGroupAssets,
    output: &mut BindGroupBuilder,
) -> Result<(), AsBindGroupError> {
    output.extend(assets.bind(block, device).ok_or(AsBindGroupError::RetryNextUpdate)?);
    if let Some((mode, cutoff)) = block.alpha() {
        let bytes = crate::Buffer::encode(&[UVec4::new(mode, cutoff.to_bits(), 0, 0)]);
        output.push((ALPHA_BINDING, new_buffer(device, &bytes, BufferUsages::UNIFORM)));
    }
    Ok(())
}

fn new_buffer(device: &RenderDevice, contents: &[u8], usage: BufferUsages) -> Bound {
    Bound::Buffer(device.create_buffer_with_data(&BufferInitDescriptor { label: None, contents, usage }))
}

impl BindGroupAssets<'_> {
    /// `None` while an asset is not on the GPU.
    pub(crate) fn bind(&self, block: &dyn AnyBlock, device: &RenderDevice) -> Option<Vec<(u32, Bound)>> {
        let bind = |(member, resource): (&Member, generated::Resource)| {
            let bound = match (resource, member.ty) {
                (generated::Resource::Data, _) => new_buffer(device, &block.data(), BufferUsages::UNIFORM),
                (generated::Resource::Buffer(handle, stride), _) => self.buffer(handle, stride, device)?,
                (generated::Resource::Image(handle), BindingType::Sampler(ty @ SamplerBindingType::Filtering)) => {
                    Bound::Sampler(ty, self.image(handle, TextureViewDimension::D2)?.sampler.clone())
                }
                (generated::Resource::Sampler(sampler), BindingType::Sampler(ty)) => self.sampler(sampler, ty, device),
                // An image's own sampler seldom is of the other kinds, and wgpu would refuse it.
                (_, BindingType::Sampler(ty)) => self.sampler(&ImageSampler::Default, ty, device),
                (generated::Resource::Image(handle), _) => self.texture(handle, member)?,
                (generated::Resource::Sampler(_), _) => return None,
            };
            Some((member.binding, bound))
        };
        block.layout().members.iter().zip(block.members()).map(bind).collect()
    }

    fn image(&self, handle: &Handle<Image>, dimension: TextureViewDimension) -> Option<&GpuImage> {
        if *handle == Handle::default() { Some(self.white.get(dimension)) } else { self.images.get(handle) }
    }

    fn texture(&self, handle: &Handle<Image>, member: &Member) -> Option<Bound> {
        let dimension = match member.ty {
            BindingType::Texture {
                sample_type: TextureSampleType::Float { .. },
                multisampled: false,
                view_dimension,
            } => view_dimension,
            BindingType::Texture { view_dimension, .. } | BindingType::StorageTexture { view_dimension, .. }
                if *handle != Handle::default() =>
            {
                view_dimension
            }
            _ => {
                warn_once!(
                    "nothing runs until `{}` has an image, since a white one cannot stand in for it",
                    member.name
                );
                return None;
            }
        };
        Some(Bound::TextureView(dimension, self.image(handle, dimension)?.texture_view.clone()))
    }

    fn buffer(&self, handle: &Handle<ShaderBuffer>, stride: u64, device: &RenderDevice) -> Option<Bound> {
        if *handle == Handle::default() || self.buffers.get(handle)?.buffer.size() < stride {
            return Some(new_buffer(device, &vec![0; stride as usize], BufferUsages::STORAGE));
        }
        Some(Bound::ShaderBuffer(handle.clone()))
    }

    fn sampler(&self, sampler: &ImageSampler, ty: SamplerBindingType, device: &RenderDevice) -> Bound {
        let descriptor = match (sampler, ty) {
            (ImageSampler::Descriptor(descriptor), _) => descriptor.clone(),
            (_, SamplerBindingType::Filtering) => return Bound::Sampler(ty, Sampler::clone(&self.default_sampler)),
            (_, SamplerBindingType::NonFiltering) => ImageSamplerDescriptor::nearest(),
            // Bevy's depths are greater where they are nearer.
            (_, SamplerBindingType::Comparison) => ImageSamplerDescriptor {
                compare: Some(ImageCompareFunction::GreaterEqual),
                ..ImageSamplerDescriptor::linear()
            },
        };
        let mut known = self.samplers.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = known.iter().position(|(other, _)| *other == descriptor).unwrap_or_else(|| {
            let sampler = device.create_sampler(&descriptor.as_wgpu());
            known.push((descriptor, sampler));
            known.len() - 1
        });
        Bound::Sampler(ty, known[index].1.clone())
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __bind_group {
    ($ty:ty) => {
        impl bevy::render::render_resource::AsBindGroup for $ty {
            type Data = glue::Key<<Self as glue::Block>::Constants>;
            type Param = glue::BindGroupAssets<'static>;

            fn label() -> &'static str {
                stringify!($ty)
            }

            fn bind_group_data(&self) -> Self::Data {
                let (program, constants) = (glue::Block::program(self), glue::Block::constants(self));
                glue::Key { program, constants, raster: glue::Settings::raster(self) }
            }

            fn build_bind_group(
                &self,
                _: &bevy::render::render_resource::BindGroupLayout,
                device: &bevy::render::renderer::RenderDevice,
                assets: &mut glue::BindGroupAssets<'_>,
                _: bool,
                output: &mut bevy::render::render_resource::BindGroupBuilder,
            ) -> Result<(), bevy::render::render_resource::AsBindGroupError> {
                glue::build_bind_group(self, device, assets, output)
            }

            fn bind_group_layout_entries(
                _: &bevy::render::renderer::RenderDevice,
                _: bool,
            ) -> ::std::vec::Vec<bevy::render::render_resource::BindGroupLayoutEntry> {
                glue::layout_entries(&<Self as glue::Block>::LAYOUT)
            }
        }
    };
}
