/// A texture, a storage image or an input attachment.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// The view to bind.
    pub view: vk::ImageView,
    /// The layout that the image is in while the shader runs.
    pub layout: vk::ImageLayout,
}

/// What one descriptor can hold.
#[doc(hidden)]
pub trait Descriptor: Copy {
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
#[doc(hidden)]
pub unsafe fn write_descriptors(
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

/// A field of a set's descriptors: one resource, or an array of them.
#[doc(hidden)]
pub trait SetField {
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    unsafe fn write(&self, device: &ash::Device, set: vk::DescriptorSet, binding: &vk::DescriptorSetLayoutBinding<'_>);
}

impl<T: Descriptor> SetField for T {
    unsafe fn write(&self, device: &ash::Device, set: vk::DescriptorSet, binding: &vk::DescriptorSetLayoutBinding<'_>) {
        unsafe { write_descriptors(device, set, binding, 0, &[*self]) }
    }
}

impl<T: Descriptor> SetField for &[T] {
    unsafe fn write(&self, device: &ash::Device, set: vk::DescriptorSet, binding: &vk::DescriptorSetLayoutBinding<'_>) {
        unsafe { write_descriptors(device, set, binding, 0, self) }
    }
}

#[doc(hidden)]
pub type WriteFields<'a> = &'a dyn Fn(&[&dyn SetField]);

/// One binding of a set layout, in a form that can be a constant.
#[doc(hidden)]
pub const fn layout_binding(
    binding: u32,
    descriptor_type: vk::DescriptorType,
    descriptor_count: u32,
    stage_flags: vk::ShaderStageFlags,
) -> vk::DescriptorSetLayoutBinding<'static> {
    vk::DescriptorSetLayoutBinding {
        binding,
        descriptor_type,
        descriptor_count,
        stage_flags,
        p_immutable_samplers: core::ptr::null(),
        _marker: core::marker::PhantomData,
    }
}

/// The union of stage flags, in a form that can be a constant.
#[doc(hidden)]
pub const fn all_stages(stages: &[vk::ShaderStageFlags]) -> vk::ShaderStageFlags {
    match stages {
        [] => vk::ShaderStageFlags::empty(),
        [first, rest @ ..] => vk::ShaderStageFlags::from_raw(first.as_raw() | all_stages(rest).as_raw()),
    }
}

/// The bindings of a set layout; and the flags of each, unless none has any.
pub type SetBindings = (&'static [vk::DescriptorSetLayoutBinding<'static>], &'static [vk::DescriptorBindingFlags]);

/// # Errors
///
/// If the device is out of memory.
#[doc(hidden)]
pub fn create_set_layout(device: &ash::Device, (bindings, flags): SetBindings) -> ash::prelude::VkResult<vk::DescriptorSetLayout> {
    let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(flags);
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings).push_next(&mut flags);
    unsafe { device.create_descriptor_set_layout(&info, None) }
}

/// A generated type of descriptor set.
pub trait DescriptorSet: Copy {
    #[doc(hidden)]
    const LAYOUT: SetBindings;
    #[doc(hidden)]
    fn from_raw(set: vk::DescriptorSet) -> Self;
}

/// The layout from which sets of one type are allocated. They fit every pipeline that takes the type.
#[derive(Clone, Copy, Debug)]
pub struct SetLayout<Set>(pub vk::DescriptorSetLayout, core::marker::PhantomData<Set>);

impl<Set: DescriptorSet> SetLayout<Set> {
    /// Creates the layout. Dropping it frees nothing.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn new(device: &ash::Device) -> ash::prelude::VkResult<Self> {
        Ok(Self(create_set_layout(device, Set::LAYOUT)?, core::marker::PhantomData))
    }

    /// Allocates a set.
    ///
    /// # Errors
    ///
    /// If the pool is used up.
    ///
    /// # Safety
    ///
    /// As `vkAllocateDescriptorSets`.
    pub unsafe fn allocate(self, device: &ash::Device, pool: vk::DescriptorPool) -> ash::prelude::VkResult<Set> {
        let layouts = [self.0];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        unsafe { device.allocate_descriptor_sets(&info) }.map(|sets| Set::from_raw(sets[0]))
    }

    /// Frees the layout.
    ///
    /// # Safety
    ///
    /// It is not used again, and no set that was allocated from it is written again.
    pub unsafe fn destroy(self, device: &ash::Device) {
        unsafe { device.destroy_descriptor_set_layout(self.0, None) }
    }
}
