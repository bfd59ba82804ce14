//! Squares eight numbers on the GPU, with no build script.

slang_macros::include_shader!("shaders/squares.slang", targets = [spirv, wgsl], wgpu = 31);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = example_support::webgpu::Gpu::open(|_| squares::FEATURES)?;
    let device = &gpu.device;
    let pipeline = squares::square::pipeline(device, &squares::Shader::new(device));
    let numbers = squares::support::ArrayBuffer::new(device, 1..=8_u32);
    let globals = squares::GlobalsGroup::new(device, squares::GlobalsResources { numbers: &numbers });
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        squares::Globals::set(pass, &globals);
        squares::square::dispatch(pass, [numbers.len(), 1, 1]);
    });
    println!("{:?}", numbers.read::<u32>(device, &gpu.queue)?);
    Ok(())
}
