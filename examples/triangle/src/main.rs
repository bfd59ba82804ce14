mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::support::{ArrayBuffer, DrawState, UniformBuffer};
use shaders::triangle::{Corner, Look, paint};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: u32 = 256;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

fn draw(device: &wgpu::Device, pass: &mut wgpu::RenderPass) {
    let pipeline = paint::PIPELINE.create(device, [Some(FORMAT.into())], DrawState::default());
    let data = UniformBuffer::new(device, Look { tint: [1.0, 0.9, 0.8], scale: [0.8, 0.8] });
    let look = paint::LookGroup::new(device, paint::LookResources { data: &data });
    let corners = [
        Corner { position: [0.0, 1.0], colour: [1.0, 0.0, 0.0] },
        Corner { position: [-1.0, -1.0], colour: [0.0, 1.0, 0.0] },
        Corner { position: [1.0, -1.0], colour: [0.0, 0.0, 1.0] },
    ];
    pass.set_pipeline(&pipeline);
    paint::set_look(pass, &look);
    paint::set_vertex_buffers(pass, &ArrayBuffer::new(device, corners));
    pass.draw(0..3, 0..1);
}

fn main() -> Result<()> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: shaders::device::FEATURES,
        required_limits: wgpu::Limits::default().or_better_values_from(&shaders::device::LIMITS),
        ..Default::default()
    }))?;
    let image = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let target = wgpu::RenderPassColorAttachment {
        view: &image.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
    draw(&device, &mut encoder.begin_render_pass(&pass));

    let pixels = ArrayBuffer::<u32>::zeroed(&device, SIDE * SIDE);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
    let buffer = wgpu::TexelCopyBufferInfo { buffer: pixels.raw(), layout };
    encoder.copy_texture_to_buffer(image.as_image_copy(), buffer, image.size());
    queue.submit([encoder.finish()]);
    save(&pixels.read(&device, &queue)?)
}

fn save(pixels: &[u32]) -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or("triangle.png".into());
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    let bytes: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}
