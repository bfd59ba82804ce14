//! The set-up that every example and test needs and none is about: a device, an image to draw into, a PNG.

pub mod rays;
pub mod shapes;
pub mod vulkan;
pub mod webgpu;

use std::error::Error;
use std::path::PathBuf;

/// Writes 8-bit RGBA pixels to the file named by the program's first argument, or else to `default_path`.
pub fn save_png(default_path: &str, [width, height]: [u32; 2], pixels: &[u8]) -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).map_or_else(|| default_path.into(), PathBuf::from);
    let mut encoder = png::Encoder::new(std::io::BufWriter::new(std::fs::File::create(&path)?), width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels)?;
    println!("wrote {}", path.display());
    Ok(())
}
