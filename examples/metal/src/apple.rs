use objc2::rc::Retained;
use objc2_foundation::NSError;
use objc2_metal::*;

use crate::shaders::sparks::{self, advance, paint, place};
use crate::shaders::support::metal::{Arguments, Device, Slice, Texture, Uniform, buffer_with};

const FORMAT: MTLPixelFormat = MTLPixelFormat::RGBA8Unorm;

// Without it a command-line program gets no device.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {}

pub fn run() -> Result<(), Retained<NSError>> {
    let device = MTLCreateSystemDefaultDevice().expect("a device");
    let library = sparks::metal_library(&device)?;
    let constants = sparks::Constants { falls: true };
    let kernel = advance::metal_function(&library, &constants)?;
    let moving = device.newComputePipelineStateWithFunction_error(&kernel)?;

    let descriptor = MTLRenderPipelineDescriptor::new();
    descriptor.setVertexFunction(Some(&*place::metal_function(&library, &constants)?));
    descriptor.setFragmentFunction(Some(&*paint::metal_function(&library, &constants)?));
    descriptor.setVertexDescriptor(Some(&place::metal_vertex_descriptor()));
    unsafe { descriptor.colorAttachments().objectAtIndexedSubscript(0) }.setPixelFormat(FORMAT);
    let drawing = device.newRenderPipelineStateWithDescriptor_error(&descriptor)?;

    let spark = |index: u8| sparks::Spark { position: [0.0; 2], velocity: f32::from(index).sin_cos().into() };
    let buffer = buffer_with(&device, &(0..100).map(spark).collect::<Vec<_>>()[..]);
    let (glow, picture) = (texture(&device, 1), texture(&device, 256));
    let white = std::ptr::NonNull::from(&[255_u8; 4]).cast();
    let texel = MTLRegion { origin: MTLOrigin { x: 0, y: 0, z: 0 }, size: size([1; 3]) };
    unsafe { glow.replaceRegion_mipmapLevel_withBytes_bytesPerRow(texel, 0, white, 4) };
    let filtering = MTLSamplerDescriptor::new();
    filtering.setSupportArgumentBuffers(true);
    let smooth = device.newSamplerStateWithDescriptor(&filtering).expect("a sampler");

    let look = Arguments::new(&device, |held| {
        let mut look = sparks::LookArguments::from(sparks::Look { tint: [1.0, 0.6, 0.2, 1.0] });
        (look.glow, look.smooth) = (held.texture(&glow), held.sampler(&smooth));
        look
    });

    let commands = device.newCommandQueue().and_then(|queue| queue.commandBuffer()).expect("a command buffer");
    let compute = commands.computeCommandEncoder().expect("an encoder");
    compute.setComputePipelineState(&moving);
    let step = sparks::AdvanceParams { seconds: 0.5 }.into();
    advance::MetalBindings { sparks: Slice::new(&buffer), advance_params: Uniform::Value(&step) }.bind(&compute);
    let groups = advance::groups_for([100, 1, 1]);
    compute.dispatchThreadgroups_threadsPerThreadgroup(size(groups), size(advance::WORKGROUP_SIZE));
    compute.endEncoding();

    let pass = MTLRenderPassDescriptor::new();
    let target = unsafe { pass.colorAttachments().objectAtIndexedSubscript(0) };
    target.setTexture(Some(&picture));
    target.setLoadAction(MTLLoadAction::Clear);
    let render = commands.renderCommandEncoderWithDescriptor(&pass).expect("an encoder");
    render.setRenderPipelineState(&drawing);
    place::set_metal_vertex_buffers(&render, Slice::new(&buffer));
    paint::MetalBindings { look: &look }.bind(&render);
    unsafe { render.drawPrimitives_vertexStart_vertexCount(MTLPrimitiveType::Point, 0, 100) };
    render.endEncoding();

    commands.commit();
    commands.waitUntilCompleted();
    commands.error().map_or(Ok(()), Err)
}

fn size(sides: [u32; 3]) -> MTLSize {
    let [width, height, depth] = sides.map(|side| side as usize);
    MTLSize { width, height, depth }
}

fn texture(device: &Device, side: usize) -> Retained<Texture> {
    let descriptor = unsafe {
        MTLTextureDescriptor::texture2DDescriptorWithPixelFormat_width_height_mipmapped(FORMAT, side, side, false)
    };
    descriptor.setUsage(MTLTextureUsage::ShaderRead | MTLTextureUsage::RenderTarget);
    device.newTextureWithDescriptor(&descriptor).expect("a texture")
}
