//! Fits blobs to a sunset by gradient descent, with the gradient from `bwd_diff`, and writes them to `fit-image.png`.

use example_support::webgpu::Gpu;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::fit::{self, Blob, SIDE};
use shaders::support::ArrayBuffer;

const GRID: u32 = 8;
const STEPS: usize = 120;

fn sunset(pixel: u32) -> [f32; 4] {
    let [x, y] = [pixel % SIDE, pixel / SIDE].map(|at| at as f32 / SIDE as f32);
    match () {
        () if y > 0.7 + 0.08 * (9.0 * x).sin() => [0.05, 0.25, 0.15, 1.0],
        () if (x - 0.6).hypot(y - 0.4) < 0.18 => [1.0, 0.85, 0.3, 1.0],
        () => [0.2 + y, 0.2 + 0.2 * y, 0.6 - 0.4 * y, 1.0],
    }
}

fn mean_squared_error(picture: &[[f32; 4]]) -> f32 {
    let squares =
        (0..).zip(picture).flat_map(|(pixel, got)| sunset(pixel).into_iter().zip(*got).map(|(a, b)| (a - b).powi(2)));
    squares.sum::<f32>() / picture.len() as f32
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| fit::FEATURES)?;
    let device = &gpu.device;
    let shader = fit::Shader::new(device);
    let (draw, learn) = (fit::draw::pipeline(device, &shader), fit::learn::pipeline(device, &shader));

    let grey_blob = |index: u32| Blob {
        centre: [index % GRID, index / GRID].map(|cell| (cell as f32 + 0.5) / GRID as f32),
        sharpness: [2.3; 2],
        colour: [0.1; 3],
    };
    let blobs = ArrayBuffer::new(device, (0..GRID * GRID).map(grey_blob));
    let target = ArrayBuffer::new(device, (0..SIDE * SIDE).map(sunset));
    let picture = ArrayBuffer::new(device, (0..SIDE * SIDE).map(|_| [0.0; 4]));
    let globals =
        fit::GlobalsGroup::new(device, fit::GlobalsResources { blobs: &blobs, target: &target, picture: &picture });
    let train = |steps| {
        gpu.compute(|pass| {
            fit::BindGroups { globals: &globals }.set(pass);
            for _ in 0..steps {
                pass.set_pipeline(&draw);
                fit::draw::dispatch(pass, [picture.len(), 1, 1]);
                pass.set_pipeline(&learn);
                fit::learn::dispatch(pass, [blobs.len(), 1, 1]);
            }
        });
        picture.read(device, &gpu.queue)
    };

    let before = mean_squared_error(&train(1)?);
    let fitted: Vec<[f32; 4]> = train(STEPS)?;
    let after = mean_squared_error(&fitted);
    println!("the mean squared error went from {before:.4} to {after:.4}");
    assert!(after < before / 10.0, "the model did not learn");
    let bytes: Vec<u8> = fitted.as_flattened().iter().map(|channel| (channel * 255.0) as u8).collect();
    example_support::save_png("fit-image.png", [SIDE; 2], &bytes)
}
