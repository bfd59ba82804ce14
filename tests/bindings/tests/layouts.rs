//! What Rust writes into a struct, a shader reads back from it.

use slang_binding_tests::{metal, native, portable, scalar};
use slang_tests::dispatch::{Buffer, BufferUse, Dispatch};
use slang_tests::metal::{Argument, Launch};
use slang_tests::tools::words;
use slang_tests::{Outcome, dxc};

/// A shader whose `copy` lists the numbers in its `constants`, `items` and push constants.
#[derive(Default)]
struct Sample {
    name: &'static str,
    spirv: &'static [u32],
    /// WGSL and MSL.
    texts: Option<(&'static str, &'static str)>,
    constants: Vec<u8>,
    items: Vec<u8>,
    pushed: Vec<u8>,
    expected: Vec<u32>,
}

include!(concat!(env!("OUT_DIR"), "/samples.rs"));

impl Sample {
    fn contents(&self) -> [Vec<u8>; 3] {
        [self.constants.clone(), self.items.clone(), vec![0; self.expected.len() * 4]]
    }

    fn check(&self, target: &str, bindings: [u32; 3], run: impl FnOnce(&mut Dispatch) -> Outcome) {
        let usages = [BufferUse::Uniform, BufferUse::ReadOnly, BufferUse::ReadWrite];
        let buffers = self.contents().into_iter().zip(usages).zip(bindings).map(|((bytes, usage), binding)| Buffer {
            set: 0,
            binding,
            usage,
            bytes,
        });
        let mut dispatch = Dispatch {
            entry_point: "copy".into(),
            groups: [1; 3],
            buffers: buffers.collect(),
            push_constants: self.pushed.clone(),
            ..Dispatch::default()
        };
        run(&mut dispatch).unwrap_or_else(|why| panic!("{} as {target}: {why}", self.name));
        assert_eq!(words(&dispatch.buffers[2].bytes), self.expected, "{} as {target}", self.name);
    }

    fn check_metal(&self, source: &str) {
        let contents = self.contents().into_iter().chain([self.pushed.clone()]).filter(|bytes| !bytes.is_empty());
        let mut launch = Launch {
            lengths: None,
            groups: [1; 3],
            group_size: [1; 3],
            buffers: (0..).map(Argument::Slot).zip(contents).collect(),
            constants: Vec::new(),
        };
        launch.run(source).unwrap_or_else(|why| panic!("{} as MSL: {why}", self.name));
        assert_eq!(words(&launch.buffers[2].1), self.expected, "{} as MSL", self.name);
    }

    fn check_all(&self) {
        self.check("SPIR-V", [0, 1, 2], |dispatch| dispatch.run_spirv(self.spirv));
        if let Some((wgsl, msl)) = self.texts {
            self.check("WGSL", [0, 1, 2], |dispatch| dispatch.run_wgsl(wgsl));
            self.check_metal(msl);
        }
    }
}

#[test]
fn random_structs_arrive_whole() {
    samples().iter().for_each(Sample::check_all);
}

/// `padded.slang` given the numbers 1 to 26, twice.
fn padded(constants: &[u8], item: &[u8]) -> Sample {
    let expected = (1..=26_u8).chain(1..=26).map(|number| f32::from(number).to_bits()).collect();
    Sample {
        name: "padded",
        constants: constants.to_vec(),
        items: [&vec![0; item.len()], item].concat(),
        expected,
        ..Sample::default()
    }
}

const COLUMNS: [[f32; 3]; 3] = [[4.0, 7.0, 10.0], [5.0, 8.0, 11.0], [6.0, 9.0, 12.0]];
const WIDE_COLUMNS: [[f32; 2]; 4] = [[19.0, 23.0], [20.0, 24.0], [21.0, 25.0], [22.0, 26.0]];

fn transpose<const A: usize, const B: usize>(matrix: [[f32; A]; B]) -> [[f32; B]; A] {
    std::array::from_fn(|outer| matrix.map(|vector| vector[outer]))
}

macro_rules! padded_value {
    ($rotation:expr, $wide:expr) => {{
        let inner = Inner { pair: [16.0, 17.0].into(), count: 18 };
        Padded {
            position: [1.0, 2.0, 3.0].into(),
            rotation: $rotation,
            visible: true,
            weights: [14.0, 15.0],
            inner,
            wide: $wide,
        }
    }};
}

fn check_hlsl(sample: &Sample, source: &str) {
    let code = dxc::to_spirv(source, "copy", slang_tests::Stage::Compute).unwrap();
    sample.check("HLSL", [0, 1, 2].map(|class| class * dxc::REGISTER_SPACING), |dispatch| dispatch.run_spirv(&code));
}

#[test]
fn one_mirror_serves_every_target() {
    use portable::padded::*;
    let value = padded_value!(COLUMNS, WIDE_COLUMNS);
    let sample = padded(PaddedUniform::from(value).as_bytes(), bytemuck::bytes_of(&PaddedStorage::from(value)));
    check_hlsl(&sample, copy::HLSL);
    Sample { spirv: SPIRV, texts: Some((WGSL, MSL)), ..sample }.check_all();
}

#[test]
fn native_layouts_have_a_mirror_each() {
    use native::padded::*;
    let value = padded_value!(glam::Mat3::from_cols_array_2d(&COLUMNS), WIDE_COLUMNS);
    Sample { spirv: SPIRV, ..padded(PaddedUniform::from(value).as_bytes(), PaddedStorage::from(value).as_bytes()) }
        .check_all();
    padded(PaddedUniformMetal::from(value).as_bytes(), PaddedStorageMetal::from(value).as_bytes()).check_metal(MSL);
    check_hlsl(
        &padded(PaddedUniformHlsl::from(value).as_bytes(), PaddedStorageHlsl::from(value).as_bytes()),
        copy::HLSL,
    );
    assert_eq!(Padded::from(PaddedUniformHlsl::from(value)), value);
}

#[test]
fn the_scalar_layout_has_no_gaps() {
    use scalar::padded::*;
    let value = padded_value!(transpose(COLUMNS), transpose(WIDE_COLUMNS));
    assert_eq!(size_of::<PaddedStorage>(), 26 * 4);
    let _: InnerStorage = value.inner;
    Sample { spirv: SPIRV, ..padded(PaddedUniform::from(value).as_bytes(), PaddedStorage::from(value).as_bytes()) }
        .check_all();
}

#[test]
fn an_argument_buffer_has_the_offsets_that_clang_finds() {
    use metal::arguments::*;
    use metal::support::{MetalSlot, as_bytes};
    let MetalSlot::Buffer(results) = Globals::RESULTS_MSL else { panic!("the results are a buffer") };
    let inputs = InputsArguments::from(Inputs { flag: true, bias: [0.0, 0.0, 1000.0] });
    let scale = ScaleUniform::from(Scale { factors: [0.0, 3.0, 0.0], added: 0.5 });
    let buffers = vec![
        (Argument::Slot(InputsBlock::METAL_BUFFER), inputs.as_bytes().to_vec()),
        (Argument::Within(0, std::mem::offset_of!(InputsArguments, values) as u32 + 8), as_bytes(&7_f32).to_vec()),
        (Argument::Within(0, std::mem::offset_of!(InputsArguments, scale) as u32), scale.as_bytes().to_vec()),
        (Argument::Slot(results), vec![0; 4]),
    ];
    let mut launch = Launch { groups: [1; 3], group_size: [1; 3], buffers, ..Launch::default() };
    launch.run(MSL).unwrap();
    assert_eq!(launch.buffers[3].1, as_bytes(&1021.5_f32));
}

#[test]
fn every_half_survives_a_round_trip_and_ties_go_to_even() {
    use portable::support::{from_half, to_half};
    for bits in (0..=u16::MAX).filter(|bits| !from_half(*bits).is_nan()) {
        assert_eq!(to_half(from_half(bits)), bits);
    }
    for bits in 0..0x7bff {
        assert_eq!(to_half(f32::midpoint(from_half(bits), from_half(bits + 1))), (bits + 1) & !1);
    }
    assert_eq!([1.0, 65520.0, f32::NAN].map(to_half), [0x3c00, 0x7c00, 0x7e00]);
}
