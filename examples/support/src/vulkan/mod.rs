//! A Vulkan 1.3 device with no window, every feature that it has, and the validation layer if that is installed.
//!
//! The programs that use it are short, so it frees nothing, and it panics where a call fails.

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::prelude::VkResult;
use ash::vk;

mod drawing;
pub use drawing::{OPAQUE, draw_state};

pub const COLOR_FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
pub const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;
const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

thread_local! {
    static COMPLAINTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Removes and returns the errors that the validation layer has found in this thread's calls.
pub fn take_complaints() -> Vec<String> {
    COMPLAINTS.take()
}

unsafe extern "system" fn complain(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data for the length of the call.
    let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    COMPLAINTS.with_borrow_mut(|complaints| complaints.push(message.to_string_lossy().into_owned()));
    vk::FALSE
}

pub struct Gpu {
    pub entry: ash::Entry,
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub device: ash::Device,
    pub is_validated: bool,
    queue: Mutex<(vk::Queue, vk::CommandPool)>,
}

/// A buffer in memory that the host sees, fit for any use.
#[derive(Clone, Copy)]
pub struct Buffer {
    pub raw: vk::Buffer,
    pub address: vk::DeviceAddress,
    pub size: usize,
    mapped: *mut u8,
}

impl Buffer {
    pub fn info(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo { buffer: self.raw, offset: 0, range: vk::WHOLE_SIZE }
    }

    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the memory stays mapped, and `Gpu::submit` returns only when the device is done with it.
        unsafe { std::slice::from_raw_parts(self.mapped, self.size) }.to_vec()
    }
}

/// One buffer that is filled from its start.
pub struct Arena {
    pub buffer: Buffer,
    used: Cell<usize>,
}

impl Arena {
    /// No device aligns any use to more.
    const ALIGNMENT: usize = 256;

    /// Copies the bytes in, and gives their offset.
    pub fn add(&self, bytes: &[u8]) -> u64 {
        let offset = self.used.get().next_multiple_of(Self::ALIGNMENT);
        assert!(offset + bytes.len() <= self.buffer.size, "the arena is full");
        self.used.set(offset + bytes.len());
        // SAFETY: the bytes are within the mapping, and nothing has been told of them yet.
        unsafe { self.buffer.mapped.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        offset as u64
    }
}

/// A two-dimensional image, always in the general layout.
#[derive(Clone, Copy)]
pub struct Image {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub size: [u32; 2],
}

impl Image {
    fn whole(&self) -> [vk::BufferImageCopy; 1] {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        [vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent(self.size).into())]
    }
}

fn extent([width, height]: [u32; 2]) -> vk::Extent2D {
    vk::Extent2D { width, height }
}

/// Declares the feature struct of each extension that the device has, and chains it to `$features`.
macro_rules! chain_extensions {
    ($features:ident, $available:ident, $enabled:ident; $($extension:path $(=> $feature:ident)?,)*) => {$(
        let name = { use $extension as extension; extension::NAME };
        $(let mut feature = vk::$feature::default();)?
        if $available.iter().any(|found| found.extension_name_as_c_str() == Ok(name)) {
            $enabled.push(name.as_ptr());
            $($features = $features.push_next::<vk::$feature>(&mut feature);)?
        }
    )*};
}

/// Extensions that ash does not know yet, each with the structure type of its features.
const NEWER_EXTENSIONS: [(&CStr, i32); 5] = [
    (c"VK_KHR_shader_bfloat16", 1_000_141_000),
    (c"VK_NV_cooperative_vector", 1_000_491_000),
    (c"VK_EXT_shader_replicated_composites", 1_000_564_000),
    (c"VK_EXT_shader_float8", 1_000_567_000),
    (c"VK_NV_cooperative_matrix2", 1_000_593_000),
];

/// Room for the features of any of those.
#[repr(C)]
struct NewerFeatures {
    ty: vk::StructureType,
    next: *mut c_void,
    features: [vk::Bool32; 8],
}

impl NewerFeatures {
    fn new(ty: i32) -> Self {
        Self { ty: vk::StructureType::from_raw(ty), next: std::ptr::null_mut(), features: [vk::FALSE; 8] }
    }
}

// SAFETY, for the whole block: each call gets handles of this device and structures that outlive it.
impl Gpu {
    pub fn has_extension(&self, name: &str) -> bool {
        let available = unsafe { self.instance.enumerate_device_extension_properties(self.physical) }.unwrap();
        available.iter().any(|found| found.extension_name_as_c_str().is_ok_and(|it| it.to_bytes() == name.as_bytes()))
    }

    pub fn open() -> Result<Self, Box<dyn Error>> {
        Self::open_noting(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR, |instance, physical, queues| unsafe {
            Self::create_device(instance, physical, queues)
        })
    }

    /// Has `create` make the device, and takes the layer's warnings for complaints too.
    ///
    /// Buffers need the feature `buffer_device_address`, submitting `synchronization2`, and drawing `dynamic_rendering`.
    pub fn open_with(
        create: impl FnOnce(&ash::Instance, vk::PhysicalDevice, &[vk::DeviceQueueCreateInfo]) -> VkResult<ash::Device>,
    ) -> Result<Self, Box<dyn Error>> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        Self::open_noting(Severity::ERROR | Severity::WARNING, create)
    }

    /// As [`Self::open_with`], taking only messages of these severities for complaints.
    pub fn open_noting(
        severities: vk::DebugUtilsMessageSeverityFlagsEXT,
        create: impl FnOnce(&ash::Instance, vk::PhysicalDevice, &[vk::DeviceQueueCreateInfo]) -> VkResult<ash::Device>,
    ) -> Result<Self, Box<dyn Error>> {
        unsafe {
            let entry = ash::Entry::load()?;
            let layers = entry.enumerate_instance_layer_properties()?;
            let is_validated = layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER));
            let layers = Vec::from_iter(is_validated.then_some(VALIDATION_LAYER.as_ptr()));
            let extensions = [ash::ext::debug_utils::NAME.as_ptr()];
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance =
                entry.create_instance(&info.enabled_layer_names(&layers).enabled_extension_names(&extensions), None)?;
            let messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(severities)
                .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
                .pfn_user_callback(Some(complain));
            ash::ext::debug_utils::Instance::new(&entry, &instance).create_debug_utils_messenger(&messenger, None)?;

            let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let family = families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS));
            let family = family.ok_or("the Vulkan device cannot draw")? as u32;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let device = create(&instance, physical, &queues)?;
            let pool =
                device.create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(family), None)?;
            let queue = Mutex::new((device.get_device_queue(family, 0), pool));
            Ok(Self { entry, instance, physical, device, is_validated, queue })
        }
    }

    unsafe fn create_device(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        queues: &[vk::DeviceQueueCreateInfo],
    ) -> VkResult<ash::Device> {
        let available = unsafe { instance.enumerate_device_extension_properties(physical) }?;
        let mut enabled = Vec::new();
        let (mut v11, mut v12, mut v13) = Default::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next::<vk::PhysicalDeviceVulkan11Features>(&mut v11)
            .push_next::<vk::PhysicalDeviceVulkan12Features>(&mut v12)
            .push_next::<vk::PhysicalDeviceVulkan13Features>(&mut v13);
        chain_extensions! { features, available, enabled;
            ash::ext::mesh_shader => PhysicalDeviceMeshShaderFeaturesEXT,
            ash::ext::shader_atomic_float => PhysicalDeviceShaderAtomicFloatFeaturesEXT,
            ash::khr::acceleration_structure => PhysicalDeviceAccelerationStructureFeaturesKHR,
            ash::khr::cooperative_matrix => PhysicalDeviceCooperativeMatrixFeaturesKHR,
            ash::khr::deferred_host_operations,
            ash::khr::ray_query => PhysicalDeviceRayQueryFeaturesKHR,
            ash::khr::ray_tracing_pipeline => PhysicalDeviceRayTracingPipelineFeaturesKHR,
            ash::khr::shader_clock => PhysicalDeviceShaderClockFeaturesKHR,
        }
        let mut newer = NEWER_EXTENSIONS.map(|(name, number)| (name, NewerFeatures::new(number)));
        for (name, feature) in &mut newer {
            if available.iter().any(|found| found.extension_name_as_c_str() == Ok(name)) {
                enabled.push(name.as_ptr());
                feature.next = std::mem::replace(&mut features.p_next, std::ptr::from_mut(feature).cast());
            }
        }
        unsafe {
            instance.get_physical_device_features2(physical, &mut features);
            // This one would need the shading-rate extension too.
            let mut next = features.p_next.cast::<vk::BaseOutStructure>();
            while let Some(feature) = next.as_mut() {
                if feature.s_type == vk::StructureType::PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT {
                    (*next.cast::<vk::PhysicalDeviceMeshShaderFeaturesEXT>())
                        .primitive_fragment_shading_rate_mesh_shader = 0;
                }
                next = (*next).p_next;
            }
            let info = vk::DeviceCreateInfo::default().queue_create_infos(queues).enabled_extension_names(&enabled);
            instance.create_device(physical, &info.push_next(&mut features), None)
        }
    }

    fn allocate(&self, needs: vk::MemoryRequirements, wanted: vk::MemoryPropertyFlags) -> vk::DeviceMemory {
        let memory = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        let fits = |index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && memory.memory_types[*index as usize].property_flags.contains(wanted)
        };
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let index = (0..memory.memory_type_count).find(fits).expect("a fitting type of memory");
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        unsafe { self.device.allocate_memory(&info.push_next(&mut flags), None) }.expect("memory")
    }

    pub fn buffer(&self, bytes: &[u8]) -> Buffer {
        self.buffer_for(vk::BufferUsageFlags::empty(), bytes)
    }

    pub fn arena(&self, size: usize) -> Arena {
        Arena { buffer: self.buffer(&vec![0; size]), used: Cell::new(0) }
    }

    /// For the uses that need an extension.
    pub fn buffer_for(&self, extra: vk::BufferUsageFlags, bytes: &[u8]) -> Buffer {
        use vk::BufferUsageFlags as Use;
        let usage = extra
            | Use::UNIFORM_BUFFER
            | Use::STORAGE_BUFFER
            | Use::VERTEX_BUFFER
            | Use::INDEX_BUFFER
            | Use::INDIRECT_BUFFER
            | Use::TRANSFER_SRC
            | Use::TRANSFER_DST
            | Use::SHADER_DEVICE_ADDRESS;
        let (device, size) = (&self.device, bytes.len());
        unsafe {
            let raw = device
                .create_buffer(&vk::BufferCreateInfo::default().size(size as u64).usage(usage), None)
                .expect("a buffer");
            let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let memory = self.allocate(device.get_buffer_memory_requirements(raw), visible);
            device.bind_buffer_memory(raw, memory, 0).expect("binding memory");
            let mapped = device
                .map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())
                .expect("mapping")
                .cast::<u8>();
            mapped.copy_from_nonoverlapping(bytes.as_ptr(), size);
            Buffer {
                raw,
                address: device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw)),
                size,
                mapped,
            }
        }
    }

    pub fn image(&self, size: [u32; 2], format: vk::Format, usage: vk::ImageUsageFlags) -> Image {
        let aspect = if format == DEPTH_FORMAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent(size).into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let device = &self.device;
        unsafe {
            let raw = device.create_image(&info, None).expect("an image");
            let memory = self.allocate(device.get_image_memory_requirements(raw), vk::MemoryPropertyFlags::empty());
            device.bind_image_memory(raw, memory, 0).expect("binding memory");
            let barrier = [vk::ImageMemoryBarrier2::default()
                .image(raw)
                .subresource_range(range)
                .new_layout(vk::ImageLayout::GENERAL)];
            self.submit(|commands| {
                device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().image_memory_barriers(&barrier))
            });
            let view =
                vk::ImageViewCreateInfo::default().image(raw).view_type(vk::ImageViewType::TYPE_2D).format(format);
            Image { raw, view: device.create_image_view(&view.subresource_range(range), None).expect("a view"), size }
        }
    }

    /// An image to sample, from 8-bit sRGB pixels.
    pub fn texture(&self, size: [u32; 2], pixels: &[u8]) -> Image {
        let (image, source) = (self.image(size, COLOR_FORMAT, vk::ImageUsageFlags::SAMPLED), self.buffer(pixels));
        self.submit(|commands| unsafe {
            self.device.cmd_copy_buffer_to_image(
                commands,
                source.raw,
                image.raw,
                vk::ImageLayout::GENERAL,
                &image.whole(),
            );
        });
        image
    }

    /// The texels of an image with four bytes to each.
    pub fn read_image(&self, image: &Image) -> Vec<u8> {
        let buffer = self.buffer(&vec![0; (image.size[0] * image.size[1] * 4) as usize]);
        self.submit(|commands| unsafe {
            self.device.cmd_copy_image_to_buffer(
                commands,
                image.raw,
                vk::ImageLayout::GENERAL,
                buffer.raw,
                &image.whole(),
            );
        });
        buffer.read()
    }

    /// Records commands, runs them, and waits until their writes can be seen by all.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) {
        let guard = self.queue.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (device, (queue, pool)) = (&self.device, *guard);
        let everything = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        unsafe {
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info).expect("a command buffer");
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default()).expect("recording");
            record(commands[0]);
            device.cmd_pipeline_barrier2(commands[0], &vk::DependencyInfo::default().memory_barriers(&everything));
            device.end_command_buffer(commands[0]).expect("recording");
            device
                .queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())
                .expect("submitting");
            device.queue_wait_idle(queue).expect("the device is alive");
            device.free_command_buffers(pool, &commands);
        }
    }

    pub fn shader(&self, code: &[u32]) -> vk::ShaderModule {
        unsafe { self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) }
            .expect("a shader module")
    }

    pub fn compute_pipeline(
        &self,
        layout: vk::PipelineLayout,
        stage: vk::PipelineShaderStageCreateInfo,
    ) -> vk::Pipeline {
        let info = [vk::ComputePipelineCreateInfo::default().layout(layout).stage(stage)];
        unsafe { self.device.create_compute_pipelines(vk::PipelineCache::null(), &info, None) }.expect("a pipeline")[0]
    }
}
