/// A part of a buffer that holds a `T`, or an array of them if `T` is a slice.
#[repr(transparent)]
#[derive(Debug)]
pub struct BufferRange<T: ?Sized>(pub vk::DescriptorBufferInfo, core::marker::PhantomData<fn(&T)>);

impl<T: ?Sized> Copy for BufferRange<T> {}

impl<T: ?Sized> Clone for BufferRange<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> BufferRange<T> {
    /// Says that `buffer` holds a `T` at `offset`.
    pub fn new(buffer: vk::Buffer, offset: u64) -> Self {
        let range = core::mem::size_of::<T>() as u64;
        Self(vk::DescriptorBufferInfo { buffer, offset, range }, core::marker::PhantomData)
    }
}

impl<T> BufferRange<[T]> {
    /// Says that `buffer` holds `len` elements from `offset` on.
    pub fn array(buffer: vk::Buffer, offset: u64, len: u64) -> Self {
        let range = len * core::mem::size_of::<T>() as u64;
        Self(vk::DescriptorBufferInfo { buffer, offset, range }, core::marker::PhantomData)
    }
}

/// A texture, a storage image or an input attachment.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// The view to bind.
    pub view: vk::ImageView,
    /// The layout that the image is in while the shader runs.
    pub layout: vk::ImageLayout,
}

/// What one descriptor can hold.
pub(super) trait Descriptor: Copy {
    /// Completes `write` with this resource, and performs it.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>);
}

impl<T: ?Sized> Descriptor for BufferRange<T> {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        unsafe { device.update_descriptor_sets(&[write.buffer_info(&[self.0])], &[]) }
    }
}

impl Descriptor for (Image, vk::Sampler) {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        let info = vk::DescriptorImageInfo { sampler: self.1, image_view: self.0.view, image_layout: self.0.layout };
        unsafe { device.update_descriptor_sets(&[write.image_info(&[info])], &[]) }
    }
}

impl Descriptor for Image {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        unsafe { (self, vk::Sampler::null()).update(device, write) }
    }
}

impl Descriptor for vk::Sampler {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        let no_image = Image { view: vk::ImageView::null(), layout: vk::ImageLayout::UNDEFINED };
        unsafe { (no_image, self).update(device, write) }
    }
}

impl Descriptor for vk::BufferView {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        unsafe { device.update_descriptor_sets(&[write.texel_buffer_view(&[self])], &[]) }
    }
}

impl Descriptor for vk::AccelerationStructureKHR {
    unsafe fn update(self, device: &ash::Device, write: vk::WriteDescriptorSet<'_>) {
        let structures = [self];
        let mut info = vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&structures);
        unsafe { device.update_descriptor_sets(&[write.descriptor_count(1).push_next(&mut info)], &[]) }
    }
}

/// Writes `resources` to the elements of one binding.
///
/// # Safety
///
/// As `vkUpdateDescriptorSets`.
pub(super) unsafe fn write_descriptors(
    device: &ash::Device,
    set: vk::DescriptorSet,
    binding: &vk::DescriptorSetLayoutBinding<'_>,
    first: u32,
    resources: &[impl Descriptor],
) {
    let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding.binding);
    for (resource, element) in resources.iter().zip(first..) {
        unsafe { resource.update(device, write.descriptor_type(binding.descriptor_type).dst_array_element(element)) }
    }
}

/// One binding of a set layout, in a form that can be a constant.
pub(super) const fn layout_binding(
    binding: u32,
    descriptor_type: vk::DescriptorType,
    descriptor_count: u32,
    stages: &[vk::ShaderStageFlags],
) -> vk::DescriptorSetLayoutBinding<'static> {
    vk::DescriptorSetLayoutBinding {
        binding,
        descriptor_type,
        descriptor_count,
        stage_flags: all_stages(stages),
        p_immutable_samplers: core::ptr::null(),
        _marker: core::marker::PhantomData,
    }
}

/// The union of stage flags, in a form that can be a constant.
pub(super) const fn all_stages(stages: &[vk::ShaderStageFlags]) -> vk::ShaderStageFlags {
    match stages {
        [] => vk::ShaderStageFlags::empty(),
        [first, rest @ ..] => vk::ShaderStageFlags::from_raw(first.as_raw() | all_stages(rest).as_raw()),
    }
}

/// The core features of a device, to be filled in by each shader and chained to its creation.
#[derive(Clone, Copy, Debug, Default)]
pub struct VulkanFeatures {
    /// Vulkan 1.0.
    pub core: vk::PhysicalDeviceFeatures,
    /// Vulkan 1.1.
    pub v11: vk::PhysicalDeviceVulkan11Features<'static>,
    /// Vulkan 1.2.
    pub v12: vk::PhysicalDeviceVulkan12Features<'static>,
    /// Vulkan 1.3.
    pub v13: vk::PhysicalDeviceVulkan13Features<'static>,
}
