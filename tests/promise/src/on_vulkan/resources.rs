//! A resource for any descriptor. An image is made from what its field's documentation says of it.

use ash::prelude::VkResult;
use ash::vk;

use super::Rig;
use crate::leak;
use crate::support::{BufferRange, DescriptorSet, Image, SetLayout, WithTail};

/// A field of a `DescriptorSets`.
pub trait Made {
    fn make(rig: &Rig) -> Self;
}

impl<Set: Made, const N: usize> Made for (Set, [u32; N]) {
    fn make(rig: &Rig) -> Self {
        (rig.make(), [0; N])
    }
}

#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    ty: vk::DescriptorType,
    /// Such as "A multisampled `D2` array view, with texels of Float."
    note: &'a str,
}

impl Wanted<'_> {
    fn format(self) -> vk::Format {
        use vk::DescriptorType as Type;
        let may_be_compared =
            matches!(self.ty, Type::SAMPLED_IMAGE | Type::COMBINED_IMAGE_SAMPLER) && !self.note.contains("`D3`");
        let name = match self.note.trim_end_matches('.').rsplit(' ').next().unwrap() {
            "Float" if may_be_compared => return vk::Format::D32_SFLOAT,
            "Float" => return vk::Format::R8G8B8A8_UNORM,
            "Sint" => return vk::Format::R32_SINT,
            "Uint" => return vk::Format::R32_UINT,
            "Depth" => return vk::Format::D32_SFLOAT,
            "Rgb10a2Unorm" => return vk::Format::A2B10G10R10_UNORM_PACK32,
            "Rgb10a2Uint" => return vk::Format::A2B10G10R10_UINT_PACK32,
            "Rg11b10Ufloat" => return vk::Format::B10G11R11_UFLOAT_PACK32,
            name => name.replace("Float", "Sfloat").to_uppercase(),
        };
        let (channels, rest) = name.split_at(name.find(char::is_numeric).expect(self.note));
        let (bits, family) = rest.split_at(rest.find(char::is_alphabetic).expect(self.note));
        let name = format!("{}_{family}", String::from_iter(channels.chars().map(|it| format!("{it}{bits}"))));
        (1..130).map(vk::Format::from_raw).find(|format| format!("{format:?}") == name).expect(self.note)
    }

    fn view_type(self) -> (vk::ImageViewType, vk::ImageType) {
        use vk::{ImageType, ImageViewType as View};
        let (single, array, image) = match self.note.split('`').nth(1) {
            Some("D1") => (View::TYPE_1D, View::TYPE_1D_ARRAY, ImageType::TYPE_1D),
            Some("D3") => (View::TYPE_3D, View::TYPE_3D, ImageType::TYPE_3D),
            Some("Cube") => (View::CUBE, View::CUBE_ARRAY, ImageType::TYPE_2D),
            _ => (View::TYPE_2D, View::TYPE_2D_ARRAY, ImageType::TYPE_2D),
        };
        (if self.note.contains("` array") { array } else { single }, image)
    }
}

impl Rig {
    pub fn make<T: Made>(&self) -> T {
        T::make(self)
    }

    pub fn descriptor<T: Resource>(&self, binding: Option<&vk::DescriptorSetLayoutBinding>, note: &str) -> T {
        T::fitting(self, Wanted { ty: binding.expect("a binding for each field").descriptor_type, note }).unwrap()
    }

    pub fn vertices<T>(&self) -> BufferRange<[T]> {
        BufferRange::array(self.buffer(3 * size_of::<T>(), Default::default()).unwrap(), 0, 3)
    }

    pub fn allocate<Set: DescriptorSet>(&self, sizes: &[vk::DescriptorPoolSize]) -> Set {
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(sizes);
        let pool = unsafe { self.device().create_descriptor_pool(&info, None) }.unwrap();
        unsafe { SetLayout::new(self.device()).unwrap().allocate(self.device(), pool) }.unwrap()
    }

    pub fn input_attachment(&self) -> VkResult<Image> {
        self.image(Wanted { ty: vk::DescriptorType::INPUT_ATTACHMENT, note: "Float" })
    }

    fn memory(&self, needs: vk::MemoryRequirements) -> VkResult<vk::DeviceMemory> {
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
        unsafe { self.device().allocate_memory(&info.memory_type_index(needs.memory_type_bits.trailing_zeros()), None) }
    }

    fn buffer(&self, size: usize, extra: vk::BufferUsageFlags) -> VkResult<vk::Buffer> {
        use vk::BufferUsageFlags as Use;
        let usage = extra | Use::UNIFORM_BUFFER | Use::STORAGE_BUFFER | Use::VERTEX_BUFFER;
        let device = self.device();
        unsafe {
            let buffer = device.create_buffer(&vk::BufferCreateInfo::default().size(size as u64).usage(usage), None)?;
            device.bind_buffer_memory(buffer, self.memory(device.get_buffer_memory_requirements(buffer))?, 0)?;
            Ok(buffer)
        }
    }

    fn image(&self, wanted: Wanted) -> VkResult<Image> {
        let (device, format, (view_type, image_type)) = (self.device(), wanted.format(), wanted.view_type());
        let (is_cube, is_multisampled) = (wanted.note.contains("`Cube`"), wanted.note.contains("multisampled"));
        let layers = if is_cube { 6 } else { 1 };
        let info = vk::ImageCreateInfo::default()
            .flags(if is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() })
            .image_type(image_type)
            .format(format)
            .extent(vk::Extent3D { width: 1, height: 1, depth: 1 })
            .mip_levels(1)
            .array_layers(layers)
            .samples(if is_multisampled { vk::SampleCountFlags::TYPE_4 } else { vk::SampleCountFlags::TYPE_1 })
            .usage(match wanted.ty {
                vk::DescriptorType::STORAGE_IMAGE => vk::ImageUsageFlags::STORAGE,
                vk::DescriptorType::INPUT_ATTACHMENT => vk::ImageUsageFlags::INPUT_ATTACHMENT,
                _ => vk::ImageUsageFlags::SAMPLED,
            });
        let aspect =
            if format == vk::Format::D32_SFLOAT { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(layers);
        unsafe {
            let image = device.create_image(&info, None)?;
            device.bind_image_memory(image, self.memory(device.get_image_memory_requirements(image))?, 0)?;
            let info = vk::ImageViewCreateInfo::default().image(image).view_type(view_type).format(format);
            Ok(Image {
                view: device.create_image_view(&info.subresource_range(range), None)?,
                layout: vk::ImageLayout::GENERAL,
            })
        }
    }
}

/// A field of a set's descriptors.
pub trait Resource: Sized {
    fn fitting(rig: &Rig, wanted: Wanted) -> VkResult<Self>;
}

macro_rules! resources {
    ($([$($generics:tt)*] $ty:ty = |$rig:ident, $wanted:pat_param| $value:expr;)*) => {$(
        impl<$($generics)*> Resource for $ty {
            fn fitting($rig: &Rig, $wanted: Wanted) -> VkResult<Self> {
                Ok($value)
            }
        }
    )*};
}
resources! {
    [T: Resource + Copy, const N: usize] &'static [T; N] = |rig, wanted| leak([T::fitting(rig, wanted)?; N]);
    [T: Resource] &'static [T] = |rig, wanted| leak([T::fitting(rig, wanted)?]);
    [T: Copy] BufferRange<T> = |rig, _| BufferRange::new(rig.buffer(size_of::<T>(), Default::default())?, 0);
    [T] BufferRange<[T]> = |rig, _| BufferRange::array(rig.buffer(size_of::<T>(), Default::default())?, 0, 1);
    [H, T] BufferRange<WithTail<H, T>> = |rig, _| {
        BufferRange::with_tail(rig.buffer(size_of::<H>() + size_of::<T>(), Default::default())?, 0, 1)
    };
    [] Image = |rig, wanted| rig.image(wanted)?;
    [] vk::Sampler = |rig, _| unsafe { rig.device().create_sampler(&Default::default(), None) }?;
    [] (Image, vk::Sampler) = |rig, wanted| (rig.image(wanted)?, Resource::fitting(rig, wanted)?);
    [] vk::BufferView = |rig, wanted| {
        let usage = match wanted.ty {
            vk::DescriptorType::UNIFORM_TEXEL_BUFFER => vk::BufferUsageFlags::UNIFORM_TEXEL_BUFFER,
            _ => vk::BufferUsageFlags::STORAGE_TEXEL_BUFFER,
        };
        let info = vk::BufferViewCreateInfo::default().buffer(rig.buffer(64, usage)?).range(vk::WHOLE_SIZE);
        unsafe { rig.device().create_buffer_view(&info.format(wanted.format()), None) }?
    };
    [] vk::AccelerationStructureKHR = |rig, _| {
        let buffer = rig.buffer(1024, vk::BufferUsageFlags::ACCELERATION_STRUCTURE_STORAGE_KHR)?;
        let info = vk::AccelerationStructureCreateInfoKHR::default().buffer(buffer).size(1024);
        let structures = ash::khr::acceleration_structure::Device::new(&rig.0.instance, rig.device());
        unsafe { structures.create_acceleration_structure(&info, None) }?
    };
}
