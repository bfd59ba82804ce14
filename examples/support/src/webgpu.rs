//! A wgpu device with no window.

use std::error::Error;

pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// For the depth image of [`Gpu::render`].
pub fn depth_test() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the first adapter, with its own limits and the features that `choose` picks from those it has.
    pub fn open(choose: impl FnOnce(wgpu::Features) -> wgpu::Features) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: choose(adapter.features()),
            required_limits: adapter.limits(),
            // SAFETY: this accepts that experimental features may have bugs, and only a caller's choice turns one on.
            experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
            ..Default::default()
        }))?;
        Ok(Self { device, queue })
    }

    /// Records commands and submits them.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Records a compute pass and submits it.
    pub fn compute(&self, record: impl FnOnce(&mut wgpu::ComputePass)) {
        self.submit(|encoder| record(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default())));
    }

    /// Waits for all work, and gives the `size` bytes that `copy` puts in a buffer.
    pub fn download(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<u8> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.submit(|encoder| copy(encoder, &buffer));
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is alive");
        mapped.recv().expect("wgpu calls back").expect("the buffer maps");
        buffer.get_mapped_range(..).expect("the buffer is mapped").to_vec()
    }

    fn texture_descriptor(
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'static> {
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }
    }

    /// A texture to sample, from 8-bit sRGB pixels.
    pub fn texture(&self, size: [u32; 2], pixels: &[u8]) -> wgpu::TextureView {
        use wgpu::util::{DeviceExt, TextureDataOrder};
        let descriptor = Self::texture_descriptor(size, COLOR_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture =
            self.device.create_texture_with_data(&self.queue, &descriptor, TextureDataOrder::LayerMajor, pixels);
        texture.create_view(&wgpu::TextureViewDescriptor::default())
    }

    /// A pipeline that draws triangles with a depth test into the images of [`Self::render`].
    pub fn render_pipeline(
        &self,
        layout: &wgpu::PipelineLayout,
        vertex: wgpu::VertexState,
        fragment: wgpu::FragmentState,
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex,
            fragment: Some(fragment),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: Some(depth_test()),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Draws into a black image, whose width must be a multiple of 64, and gives its pixels.
    pub fn render(&self, size: [u32; 2], draw: impl FnOnce(&mut wgpu::RenderPass)) -> Vec<u8> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let [color, depth] = [COLOR_FORMAT, DEPTH_FORMAT]
            .map(|format| self.device.create_texture(&Self::texture_descriptor(size, format, usage)));
        let view = |texture: &wgpu::Texture| texture.create_view(&wgpu::TextureViewDescriptor::default());
        self.download(u64::from(size[0] * size[1] * 4), |encoder, buffer| {
            draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &view(&color),
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                        store: wgpu::StoreOp::Store,
                    },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &view(&depth),
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                    stencil_ops: None,
                }),
                ..Default::default()
            }));
            let layout =
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size[0] * 4), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                color.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                color.size(),
            );
        })
    }
}
