//! Trains a network of three layers to give a texture's colour from its coordinates, and writes what it has learnt to
//! `neural-texture.png`. wgpu has no cooperative vectors, so there they are plain arithmetic.

use example_support::webgpu::Gpu;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::network::{self, SIDE, WEIGHT_COUNT};
use shaders::support::ArrayBuffer;

const STEPS: usize = 300;

fn rings(pixel: u32) -> [f32; 4] {
    let [x, y] = [pixel % SIDE, pixel / SIDE].map(|at| (at as f32 + 0.5) / SIDE as f32);
    let ring = 0.5 + 0.4 * (14.0 * (x - 0.4).hypot(y - 0.5)).cos();
    [ring, 0.8 * x, 0.9 - ring * y, 1.0]
}

/// Small, and spread evenly about zero.
fn first_weight(index: u32) -> f32 {
    let scrambled = index.wrapping_mul(index + 7).wrapping_mul(2_654_435_761);
    0.7 * (scrambled as f32 / u32::MAX as f32 - 0.5)
}

fn mean_squared_error(picture: &[[f32; 4]]) -> f32 {
    let errors = (0..).zip(picture).flat_map(|(pixel, got)| rings(pixel).into_iter().zip(*got).map(|(a, b)| a - b));
    errors.map(|error| error * error).sum::<f32>() / picture.len() as f32
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| network::FEATURES)?;
    let device = &gpu.device;
    let shader = network::Shader::new(device);
    let draw = network::draw::pipeline(device, &shader);
    let measure = network::measure::pipeline(device, &shader);
    let descend = network::descend::pipeline(device, &shader);

    let picture = ArrayBuffer::new(device, (0..SIDE * SIDE).map(|_| [0.0; 4]));
    let resources = network::GlobalsResources {
        weights: &ArrayBuffer::new(device, (0..WEIGHT_COUNT).map(first_weight)),
        gradients: &ArrayBuffer::new(device, (0..WEIGHT_COUNT).map(|_| 0.0)),
        moments: &ArrayBuffer::new(device, (0..WEIGHT_COUNT).map(|_| [0.0; 2])),
        target: &ArrayBuffer::new(device, (0..SIDE * SIDE).map(rings)),
        picture: &picture,
    };
    let globals = network::GlobalsGroup::new(device, resources);
    gpu.compute(|pass| {
        network::BindGroups { globals: &globals }.set(pass);
        for _ in 0..STEPS {
            pass.set_pipeline(&draw);
            network::draw::dispatch(pass, [SIDE * SIDE, 1, 1]);
            pass.set_pipeline(&measure);
            network::measure::dispatch(pass, [SIDE * SIDE, 1, 1]);
            pass.set_pipeline(&descend);
            network::descend::dispatch(pass, [WEIGHT_COUNT, 1, 1]);
        }
    });

    let learnt: Vec<[f32; 4]> = picture.read(device, &gpu.queue)?;
    let error = mean_squared_error(&learnt);
    println!("after {STEPS} steps the mean squared error is {error:.5}");
    assert!(error < 0.002, "the network did not learn");
    let bytes: Vec<u8> = learnt.as_flattened().iter().map(|channel| (channel * 255.0) as u8).collect();
    example_support::save_png("neural-texture.png", [SIDE; 2], &bytes)
}
