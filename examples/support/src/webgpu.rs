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
        Self::open_for(|adapter| (choose(adapter.features()), adapter.limits()))
    }

    /// Opens the first adapter with no more than this.
    pub fn open_with(features: wgpu::Features, limits: wgpu::Limits) -> Result<Self, Box<dyn Error>> {
        Self::open_for(|_| (features, limits))
    }

    fn open_for(choose: impl FnOnce(&wgpu::Adapter) -> (wgpu::Features, wgpu::Limits)) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
        let (required_features, required_limits) = choose(&adapter);
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features,
            required_limits,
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

    /// A texture to draw into, and then to sample or read.
    pub fn target(&self, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        use wgpu::TextureUsages as Use;
        let descriptor =
            Self::texture_descriptor(size, format, Use::RENDER_ATTACHMENT | Use::TEXTURE_BINDING | Use::COPY_SRC);
        self.device.create_texture(&descriptor).create_view(&wgpu::TextureViewDescriptor::default())
    }

    /// Clears the targets, to black and to the furthest depth, and submits a pass that draws into them.
    pub fn draw(
        &self,
        color: Option<&wgpu::TextureView>,
        depth: Option<&wgpu::TextureView>,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let store = wgpu::StoreOp::Store;
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
        let color = color
            .map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }));
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: color.as_slice(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        };
        self.submit(|encoder| draw(&mut encoder.begin_render_pass(&descriptor)));
    }

    /// The pixels of a target that has four bytes to each, and whose width is a multiple of 64.
    pub fn read_pixels(&self, target: &wgpu::TextureView) -> Vec<u8> {
        let texture = target.texture();
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(texture.width() * 4), rows_per_image: None };
        self.download(u64::from(texture.width() * texture.height() * 4), |encoder, buffer| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        })
    }

    /// Draws into a black image, whose width must be a multiple of 64, and gives its pixels.
    pub fn render(&self, size: [u32; 2], draw: impl FnOnce(&mut wgpu::RenderPass)) -> Vec<u8> {
        let color = self.target(size, COLOR_FORMAT);
        self.draw(Some(&color), Some(&self.target(size, DEPTH_FORMAT)), draw);
        self.read_pixels(&color)
    }
}
