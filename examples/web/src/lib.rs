//! Draws a badge on a canvas. `index.html` says how to build it.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen::prelude::*;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::badge::{self, Corner, Disc, paint};
use shaders::support::{ArrayBuffer, DrawState, UniformBuffer};

const CORNERS: [Corner; 4] = [
    Corner { position: [-1.0, 1.0], colour: [1.0, 0.0, 0.0, 1.0] },
    Corner { position: [1.0, 1.0], colour: [0.0, 1.0, 0.0, 1.0] },
    Corner { position: [-1.0, -1.0], colour: [0.0, 0.0, 1.0, 1.0] },
    Corner { position: [1.0, -1.0], colour: [1.0, 1.0, 0.0, 1.0] },
];

/// Gives the name of the back end that drew it.
#[wasm_bindgen]
pub async fn draw(canvas: web_sys::HtmlCanvasElement, with_webgl: bool) -> Result<String, JsError> {
    let backends = if with_webgl { wgpu::Backends::GL } else { wgpu::Backends::BROWSER_WEBGPU };
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let (width, height) = (canvas.width(), canvas.height());
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
    let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await?;
    let needs = wgpu::DeviceDescriptor {
        required_features: paint::FEATURES,
        required_limits: paint::LIMITS,
        ..Default::default()
    };
    let (device, queue) = adapter.request_device(&needs).await?;
    let configuration = surface.get_default_config(&adapter, width, height).ok_or(JsError::new("no format fits"))?;
    surface.configure(&device, &configuration);

    let pipeline = paint::PIPELINE.create(&device, [Some(configuration.format.into())], DrawState::default());
    let corners = ArrayBuffer::new(&device, CORNERS);
    let indices = ArrayBuffer::<u16>::indices(&device, &[0, 1, 2, 2, 1, 3]);
    let data = &UniformBuffer::new(&device, Disc { radius: 0.5 });
    let disc = badge::DiscGroup::new(&device, badge::DiscResources { data });

    let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
        return Err(JsError::new("the canvas has no frame to draw"));
    };
    let view = &frame.texture.create_view(&Default::default());
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() });
    pass.set_pipeline(&pipeline);
    paint::BindGroups { disc: &disc }.set(&mut pass);
    paint::set_vertex_buffers(&mut pass, &corners);
    indices.set_as_indices(&mut pass);
    pass.draw_indexed(0..indices.len(), 0, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);
    queue.present(frame);
    // Dropping them would clear the canvas.
    std::mem::forget((surface, device));
    Ok(adapter.get_info().backend.to_string())
}
