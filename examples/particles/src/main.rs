//! Throws particles from a fountain, moves them in a compute shader, and plots where they are to `particles.png`.

use example_support::webgpu::Gpu;
use glam::{Vec2, vec2};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::fountain::{Constants, Particle, Step, advance};
use shaders::support::{ArrayBuffer, UniformBuffer};

const SIDE: usize = 512;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| advance::FEATURES)?;
    let device = &gpu.device;
    let pipeline = advance::PIPELINE.with_constants(Constants { restitution: 0.7 }).create(device);

    let thrown = (0..20_000_u16).map(f32::from).map(|index| {
        let (angle, speed) = (1.3 + 0.54 * (index * 0.618_034).fract(), 2.0 + index / 2000.0);
        Particle { velocity: Vec2::from_angle(angle) * speed, ..Particle::default() }
    });
    let particles = ArrayBuffer::new(device, thrown);
    let step = UniformBuffer::new(device, Step { gravity: vec2(0.0, -9.8), seconds: 0.01 });
    let globals = advance::Group::new(device, advance::Resources { step: &step, particles: &particles });
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        advance::set_globals(pass, &globals);
        for _ in 0..130 {
            advance::dispatch(pass, [particles.len(), 1, 1]);
        }
    });
    let moved: Vec<Particle> = particles.read(device, &gpu.queue)?;

    let mut pixels = vec![[0, 0, 0, 255]; SIDE * SIDE];
    for particle in &moved {
        let [x, y] = (particle.position * vec2(55.0, -65.0) + vec2(256.0, 500.0))
            .to_array()
            .map(|at| (at as usize).min(SIDE - 1));
        pixels[y * SIDE + x] = if particle.bounced { [255, 150, 40, 255] } else { [90, 170, 255, 255] };
    }
    println!("{} of {} particles have bounced", moved.iter().filter(|particle| particle.bounced).count(), moved.len());
    example_support::save_png("particles.png", [SIDE as u32; 2], pixels.as_flattened())
}
