//! Compares what an example drew with its reference under `tests/pictures`.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// A reference is this many times smaller each way. Averaging hides how a driver rounds and rasterises edges.
const SHRINKAGE: usize = 4;

#[derive(PartialEq)]
pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn read(path: &Path) -> Self {
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    fn write(&self, path: &Path) {
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn shrunk(&self) -> Self {
        let width = self.width / SHRINKAGE;
        let average = |index: usize| {
            let corner = (index / width * self.width + index % width) * SHRINKAGE;
            let block = (0..SHRINKAGE).flat_map(|row| &self.pixels[corner + row * self.width..][..SHRINKAGE]);
            let sum = |channel: usize| block.clone().map(|pixel| usize::from(pixel[channel])).sum::<usize>();
            std::array::from_fn(|channel| (sum(channel) / SHRINKAGE.pow(2)) as u8)
        };
        Self { width, pixels: (0..self.height() / SHRINKAGE * width).map(average).collect() }
    }

    /// The share of pixels in which some channel is clearly not that of `other`.
    pub fn difference(&self, other: &Self) -> f64 {
        self.share_further_than(24, other)
    }

    fn share_further_than(&self, tolerance: u8, other: &Self) -> f64 {
        assert_eq!((self.width, self.height()), (other.width, other.height()));
        let is_far =
            |ours: &[u8; 4], theirs: &[u8; 4]| ours.iter().zip(theirs).any(|(a, b)| a.abs_diff(*b) > tolerance);
        let far = self.pixels.iter().zip(&other.pixels).filter(|(ours, theirs)| is_far(ours, theirs));
        far.count() as f64 / self.pixels.len() as f64
    }

    /// With `UPDATE_PICTURES` set, it first becomes the reference.
    pub fn assert_is_like(&self, name: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("pictures/{name}.png"));
        let small = self.shrunk();
        if std::env::var_os("UPDATE_PICTURES").is_some() {
            small.write(&path);
        }
        let share = small.share_further_than(10, &Self::read(&path));
        assert!(share < 0.005, "{:.1}% of the picture is not like {}", 100.0 * share, path.display());
    }
}
