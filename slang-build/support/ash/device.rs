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

macro_rules! vulkan_limits {
    ($($name:ident $(= $array:ident[$index:literal])?,)*) => {
        /// The least that some of a device's limits may be, named as in `vk::PhysicalDeviceLimits`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub struct VulkanLimits {
            $(pub $name: u32,)*
        }

        impl VulkanLimits {
            /// Asks for nothing.
            pub const NONE: Self = Self { $($name: 0,)* };

            /// The name of the first limit in which a device falls short.
            pub fn unmet(&self, device: &vk::PhysicalDeviceLimits) -> Option<&'static str> {
                $(if vulkan_limits!(@read device $name $($array $index)?) < self.$name {
                    return Some(stringify!($name));
                })*
                None
            }
        }
    };
    (@read $device:ident $name:ident) => { $device.$name };
    (@read $device:ident $name:ident $array:ident $index:literal) => { $device.$array[$index] };
}
vulkan_limits! {
    max_bound_descriptor_sets,
    max_push_constants_size,
    max_uniform_buffer_range,
    max_storage_buffer_range,
    max_per_stage_resources,
    max_per_stage_descriptor_samplers,
    max_per_stage_descriptor_uniform_buffers,
    max_per_stage_descriptor_storage_buffers,
    max_per_stage_descriptor_sampled_images,
    max_per_stage_descriptor_storage_images,
    max_per_stage_descriptor_input_attachments,
    max_descriptor_set_samplers,
    max_descriptor_set_uniform_buffers,
    max_descriptor_set_uniform_buffers_dynamic,
    max_descriptor_set_storage_buffers,
    max_descriptor_set_storage_buffers_dynamic,
    max_descriptor_set_sampled_images,
    max_descriptor_set_storage_images,
    max_descriptor_set_input_attachments,
    max_vertex_input_attributes,
    max_vertex_input_bindings,
    max_vertex_input_attribute_offset,
    max_vertex_input_binding_stride,
    max_vertex_output_components,
    max_fragment_input_components,
    max_fragment_output_attachments,
    max_clip_distances,
    max_cull_distances,
    max_compute_shared_memory_size,
    max_compute_work_group_invocations,
    max_compute_work_group_size_x = max_compute_work_group_size[0],
    max_compute_work_group_size_y = max_compute_work_group_size[1],
    max_compute_work_group_size_z = max_compute_work_group_size[2],
}

/// What some shaders need of a device, beyond Vulkan 1.3.
#[derive(Clone, Copy, Debug)]
pub struct VulkanNeeds {
    /// The device extensions.
    pub extensions: &'static [&'static core::ffi::CStr],
    /// The features, by the names of ash's fields.
    pub features: &'static [&'static str],
    /// Those among them that are newer than ash, which [`VulkanDeviceRequest::add`] leaves for you to turn on.
    pub newer_features: &'static [&'static str],
    /// The limits.
    pub limits: VulkanLimits,
    /// Whether the property `subgroup_supported_stages` must have the vertex stage.
    pub vertex_waves: bool,
    #[doc(hidden)]
    pub enable: fn(&mut VulkanDeviceRequest),
}

impl VulkanNeeds {
    /// Asks for nothing.
    pub const NONE: Self = Self {
        extensions: &[],
        features: &[],
        newer_features: &[],
        limits: VulkanLimits::NONE,
        vertex_waves: false,
        enable: |_| {},
    };
}

trait ExtensionFeatures: core::any::Any + vk::ExtendsDeviceCreateInfo {}
impl<T: core::any::Any + vk::ExtendsDeviceCreateInfo> ExtensionFeatures for T {}

/// The features and extensions with which to create a device.
#[derive(Default)]
pub struct VulkanDeviceRequest {
    /// The core features.
    pub features: VulkanFeatures,
    /// The extensions, each once.
    pub extensions: Vec<&'static core::ffi::CStr>,
    extension_features: Vec<alloc::boxed::Box<dyn ExtensionFeatures>>,
}

impl VulkanDeviceRequest {
    /// Turns on what some shaders need.
    pub fn add(&mut self, needs: &VulkanNeeds) -> &mut Self {
        for extension in needs.extensions {
            if !self.extensions.contains(extension) {
                self.extensions.push(extension);
            }
        }
        (needs.enable)(self);
        self
    }

    /// The features of an extension, such as `vk::PhysicalDeviceMeshShaderFeaturesEXT`, which join the chain.
    pub fn extension_features<T: vk::ExtendsDeviceCreateInfo + Default + 'static>(&mut self) -> &mut T {
        let all = &mut self.extension_features;
        let place = all.iter().position(|known| <dyn core::any::Any>::is::<T>(&**known)).unwrap_or(all.len());
        if place == all.len() {
            all.push(alloc::boxed::Box::new(T::default()));
        }
        <dyn core::any::Any>::downcast_mut(&mut *all[place]).expect("it has that type")
    }

    /// Creates the device.
    ///
    /// # Errors
    ///
    /// If it lacks a feature or an extension.
    ///
    /// # Safety
    ///
    /// As `vkCreateDevice`.
    pub unsafe fn create_device(
        mut self,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        queues: &[vk::DeviceQueueCreateInfo<'_>],
    ) -> ash::prelude::VkResult<ash::Device> {
        let extensions: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let VulkanFeatures { core, v11, v12, v13 } = &mut self.features;
        let info = vk::DeviceCreateInfo::default().queue_create_infos(queues).enabled_extension_names(&extensions);
        let mut info = info.enabled_features(core).push_next(v11).push_next(v12).push_next(v13);
        for features in &mut self.extension_features {
            info = info.push_next(&mut **features);
        }
        unsafe { instance.create_device(physical, &info, None) }
    }
}

impl core::fmt::Debug for VulkanDeviceRequest {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("VulkanDeviceRequest");
        fields.field("features", &self.features).field("extensions", &self.extensions).finish_non_exhaustive()
    }
}
