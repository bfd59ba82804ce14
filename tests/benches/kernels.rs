//! Times this compiler's SPIR-V against slangc's on a GPU, with Vulkan timestamps.
//!
//! `compile SLANGC FOLDER [-DNAME=VALUE…] [KERNEL…]` writes both compilers' code for those kernels, or else for the ones
//! in `kernels`. `time FOLDER` runs it, on a machine that needs neither compiler.

use ash::vk;
use example_support::vulkan::Gpu;
use slang_compiler::{Options, Target};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each kernel reads this many floats at binding 0, and writes as many at binding 1, in groups of 256 threads.
/// Binding 2 has weights, as `half`s, and binding 3 is for sums that are not compared.
const THREADS: usize = 1 << 20;
const BYTES: u64 = 4 * THREADS as u64;
const ROUNDS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["compile", slangc, folder, ref rest @ ..] => {
            let (defines, named): (Vec<&str>, Vec<&str>) = rest.iter().partition(|arg| arg.starts_with("-D"));
            let own = || slang_tests::slang_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/kernels"));
            let kernels = if named.is_empty() { own() } else { named.iter().map(PathBuf::from).collect() };
            compile(slangc, Path::new(folder), &defines, kernels)
        }
        ["time", folder] => time(Path::new(folder)),
        _ => Err("usage: kernels compile SLANGC FOLDER [-DNAME=VALUE…] [KERNEL…], or kernels time FOLDER".into()),
    }
}

fn compile(slangc: &str, folder: &Path, defines: &[&str], kernels: Vec<PathBuf>) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    for kernel in kernels {
        let output = folder.join(kernel.file_name().unwrap_or_default());
        let beside = kernel.parent().ok_or("a kernel is a file")?;
        let mut options = Options::default();
        options.include_dirs.push(beside.into());
        for define in defines {
            let (name, value) = define["-D".len()..].split_once('=').ok_or("a macro needs a value")?;
            options.defines.push((name.into(), value.into()));
        }
        let ours = slang_compiler::compile(&kernel, Target::SpirV, &options)?;
        std::fs::write(output.with_extension("ours"), ours.code().to_bytes())?;
        slang_tests::tools::call(
            Command::new(slangc)
                .arg(&kernel)
                .arg("-I")
                .arg(beside)
                .args(defines)
                .args(["-target", "spirv", "-O0", "-o"])
                .arg(output.with_extension("spv")),
        )?;
    }
    Ok(())
}

fn time(folder: &Path) -> Result<(), Box<dyn Error>> {
    let bench = Bench::new()?;
    let mut files: Vec<_> =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ours"));
    files.sort();
    for file in files {
        let pipelines = [bench.pipeline(&file)?, bench.pipeline(&file.with_extension("spv"))?];
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (pipeline, best) in pipelines.into_iter().zip(&mut best) {
                *best = best.min(bench.microseconds(pipeline)?);
            }
        }
        let [ours, theirs] = pipelines.map(|pipeline| bench.results(pipeline));
        let error = ours?.iter().zip(theirs?).map(|(a, b)| (a - b).abs() / b.abs().max(1.0)).max_by(f32::total_cmp);
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        println!(
            "{name:16} {:8.1} µs, slangc's {:8.1} µs: {:.3}x; results differ by {:.1e}",
            best[0],
            best[1],
            best[0] / best[1],
            error.unwrap_or(0.0)
        );
    }
    Ok(())
}

struct Bench {
    gpu: Gpu,
    buffers: [vk::Buffer; 4],
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    timestamps: vk::QueryPool,
    nanoseconds_per_tick: f64,
}

impl Bench {
    fn new() -> Result<Self, Box<dyn Error>> {
        let gpu = Gpu::open()?;
        let (device, storage) = (&gpu.device, vk::DescriptorType::STORAGE_BUFFER);
        let buffers = [device_buffer(&gpu)?, device_buffer(&gpu)?, device_buffer(&gpu)?, device_buffer(&gpu)?];
        let mut random = slang_tests::Random(1);
        let inputs: Vec<u8> = (0..THREADS).flat_map(|_| (random.below(1000) as f32 / 1000.0).to_le_bytes()).collect();
        // Of either sign, from 1/16 to 1/4.
        let mut weight = || (random.below(2) << 15 | (0x2c00 + random.below(0x800))) as u16;
        let weights: Vec<u8> = (0..2 * THREADS).flat_map(|_| weight().to_le_bytes()).collect();
        for (buffer, bytes) in [(buffers[0], inputs), (buffers[2], weights), (buffers[3], vec![0; BYTES as usize])] {
            copy(&gpu, gpu.buffer_for(vk::BufferUsageFlags::TRANSFER_SRC, &bytes).raw, buffer);
        }
        let binding = |index| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(index).descriptor_type(storage);
            binding.descriptor_count(1).stage_flags(vk::ShaderStageFlags::COMPUTE)
        };
        // SAFETY: all handles are of this device, and live until the process ends.
        unsafe {
            let properties = gpu.instance.get_physical_device_properties(gpu.physical);
            println!("{}", properties.device_name_as_c_str()?.to_string_lossy());
            let sets = [device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&[0, 1, 2, 3].map(binding)),
                None,
            )?];
            let sizes = [vk::DescriptorPoolSize { ty: storage, descriptor_count: 4 }];
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let set = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets),
            )?[0];
            let whole = buffers.map(|buffer| vk::DescriptorBufferInfo { buffer, offset: 0, range: BYTES });
            device.update_descriptor_sets(
                &[vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(storage).buffer_info(&whole)],
                &[],
            );
            let layout =
                device.create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&sets), None)?;
            let timestamps = device.create_query_pool(
                &vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(2),
                None,
            )?;
            Ok(Bench {
                buffers,
                layout,
                set,
                timestamps,
                nanoseconds_per_tick: properties.limits.timestamp_period.into(),
                gpu,
            })
        }
    }

    fn pipeline(&self, file: &Path) -> std::io::Result<vk::Pipeline> {
        let module = self.gpu.shader(&slang_tests::tools::words(&std::fs::read(file)?));
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
        Ok(self.gpu.compute_pipeline(self.layout, stage.module(module).name(c"main")))
    }

    fn microseconds(&self, pipeline: vk::Pipeline) -> Result<f64, vk::Result> {
        let (device, compute, mut ticks) = (&self.gpu.device, vk::PipelineBindPoint::COMPUTE, [0u64; 2]);
        // SAFETY: as above; `submit` waits until the commands have run.
        unsafe {
            self.gpu.submit(|commands| {
                device.cmd_reset_query_pool(commands, self.timestamps, 0, 2);
                device.cmd_bind_pipeline(commands, compute, pipeline);
                device.cmd_bind_descriptor_sets(commands, compute, self.layout, 0, &[self.set], &[]);
                device.cmd_write_timestamp(commands, vk::PipelineStageFlags::TOP_OF_PIPE, self.timestamps, 0);
                device.cmd_dispatch(commands, THREADS as u32 / 256, 1, 1);
                device.cmd_write_timestamp(commands, vk::PipelineStageFlags::BOTTOM_OF_PIPE, self.timestamps, 1);
            });
            device.get_query_pool_results(
                self.timestamps,
                0,
                &mut ticks,
                vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT,
            )?;
        }
        Ok((ticks[1] - ticks[0]) as f64 * self.nanoseconds_per_tick / 1000.0)
    }

    fn results(&self, pipeline: vk::Pipeline) -> Result<Vec<f32>, vk::Result> {
        self.microseconds(pipeline)?;
        let visible = self.gpu.buffer_for(vk::BufferUsageFlags::TRANSFER_DST, &vec![0; BYTES as usize]);
        copy(&self.gpu, self.buffers[1], visible.raw);
        Ok(slang_tests::tools::words(&visible.read()).into_iter().map(f32::from_bits).collect())
    }
}

/// In the GPU's own memory, so that the bus is not what is timed.
fn device_buffer(gpu: &Gpu) -> Result<vk::Buffer, Box<dyn Error>> {
    let usage =
        vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST;
    // SAFETY: the memory is of a type and size that the buffer asks for.
    unsafe {
        let buffer = gpu.device.create_buffer(&vk::BufferCreateInfo::default().size(BYTES).usage(usage), None)?;
        let needs = gpu.device.get_buffer_memory_requirements(buffer);
        let types = gpu.instance.get_physical_device_memory_properties(gpu.physical).memory_types;
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && types[index as usize].property_flags.contains(vk::MemoryPropertyFlags::DEVICE_LOCAL)
        };
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
        let memory = gpu
            .device
            .allocate_memory(&info.memory_type_index((0..32).find(fits).ok_or("there is no device memory")?), None)?;
        gpu.device.bind_buffer_memory(buffer, memory, 0)?;
        Ok(buffer)
    }
}

fn copy(gpu: &Gpu, from: vk::Buffer, to: vk::Buffer) {
    // SAFETY: both buffers have `BYTES` bytes.
    gpu.submit(|commands| unsafe {
        gpu.device.cmd_copy_buffer(commands, from, to, &[vk::BufferCopy::default().size(BYTES)])
    });
}
