//! Under Vulkan's validation layer. Commands are recorded, which is when it checks them, and never submitted.
//!
//! Every handle is of one device and none is freed, which is what each `unsafe` here relies on.

mod resources;

use std::collections::BTreeMap;
use std::sync::Mutex;

use ash::prelude::VkResult;
use ash::vk;
use example_support::vulkan::{Gpu, OPAQUE, draw_state, take_complaints};
pub use resources::Made;

use crate::leak;
use crate::support::{VulkanDeviceRequest, VulkanNeeds, VulkanPipeline, VulkanPipelineInfo, kind};

macro_rules! set {
    ($set:ident, |$rig:ident, $bindings:ident| $descriptors:expr) => {
        impl crate::on_vulkan::Made for $set {
            fn make($rig: &crate::on_vulkan::Rig) -> Self {
                let (set, mut $bindings) = ($rig.allocate::<Self>(Self::POOL_SIZES), Self::BINDINGS.iter());
                unsafe { set.write($rig.device(), $descriptors) };
                set
            }
        }
    };
}

macro_rules! pipeline {
    ($info:ident, |$rig:ident, $device:ident, $commands:ident, $pipeline:ident| $bind:block) => {
        #[test]
        fn on_vulkan() {
            crate::on_vulkan::check(&$info, |$rig, $device, $commands, $pipeline| unsafe { $bind });
        }
    };
}
pub(crate) use {pipeline, set};

/// What a stage that lacks its fellows is made into.
const LIBRARY: vk::PipelineCreateFlags = vk::PipelineCreateFlags::LIBRARY_KHR;
const INPUT_ATTACHMENTS: usize = 8;

pub struct Rig(Gpu);

impl Rig {
    /// `None` if the device lacks something. Each set of features is opened once.
    fn with(needs: &VulkanNeeds, makes_libraries: bool) -> Option<&'static Self> {
        static OPENED: Mutex<BTreeMap<String, Option<&'static Rig>>> = Mutex::new(BTreeMap::new());
        let open = || {
            let mut request = VulkanDeviceRequest::default();
            request.add(needs);
            if makes_libraries {
                request
                    .extensions
                    .extend([ash::khr::pipeline_library::NAME, ash::ext::graphics_pipeline_library::NAME]);
                let features = request.extension_features::<vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT>();
                features.graphics_pipeline_library = vk::TRUE;
            }
            let errors = vk::DebugUtilsMessageSeverityFlagsEXT::ERROR;
            let gpu = Gpu::open_noting(errors, |instance, physical, queues| unsafe {
                request.create_device(instance, physical, queues)
            });
            match gpu.map_err(|error| *error.downcast::<vk::Result>().unwrap()) {
                Ok(gpu) => {
                    assert!(gpu.is_validated, "run this through tests/run");
                    Some(leak(Self(gpu)))
                }
                Err(vk::Result::ERROR_FEATURE_NOT_PRESENT | vk::Result::ERROR_EXTENSION_NOT_PRESENT) => {
                    take_complaints();
                    None
                }
                Err(other) => panic!("{other}"),
            }
        };
        let key = format!("{:?} {:?} {makes_libraries}", needs.features, needs.extensions);
        let rig = (*OPENED.lock().unwrap().entry(key).or_insert_with(open))?;
        let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut v11);
        unsafe { rig.0.instance.get_physical_device_properties2(rig.0.physical, &mut all) };
        let meets_limits = needs.limits.unmet(&all.properties.limits).is_none();
        let has_waves = !needs.vertex_waves || v11.subgroup_supported_stages.contains(vk::ShaderStageFlags::VERTEX);
        (meets_limits && has_waves && needs.newer_features.is_empty()).then_some(rig)
    }

    pub fn device(&self) -> &ash::Device {
        &self.0.device
    }

    fn commands(&self) -> VkResult<vk::CommandBuffer> {
        unsafe {
            let pool = self.device().create_command_pool(&Default::default(), None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = self.device().allocate_command_buffers(&info)?[0];
            self.device().begin_command_buffer(commands, &Default::default()).map(|()| commands)
        }
    }

    /// A render pass, since dynamic rendering is a feature. Its one image stands for every input attachment.
    fn pass(&self, targets: usize) -> VkResult<vk::RenderPass> {
        let (layout, samples) = (vk::ImageLayout::GENERAL, vk::SampleCountFlags::TYPE_1);
        let colors = vec![vk::AttachmentReference { attachment: vk::ATTACHMENT_UNUSED, layout }; targets];
        let inputs = [vk::AttachmentReference { attachment: 0, layout }; INPUT_ATTACHMENTS];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colors).input_attachments(&inputs)];
        let image = vk::AttachmentDescription::default().format(vk::Format::R8G8B8A8_UNORM).samples(samples);
        let images = [image.initial_layout(layout).final_layout(layout)];
        let info = vk::RenderPassCreateInfo::default().attachments(&images).subpasses(&subpasses);
        unsafe { self.device().create_render_pass(&info, None) }
    }

    fn draw(&self, commands: vk::CommandBuffer, pass: vk::RenderPass, is_mesh: bool) -> VkResult<()> {
        let (device, area) = (self.device(), vk::Rect2D::from(vk::Extent2D { width: 1, height: 1 }));
        unsafe {
            let views = [self.input_attachment()?.view];
            let info =
                vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views).width(1).height(1).layers(1);
            let info = vk::RenderPassBeginInfo::default()
                .render_pass(pass)
                .framebuffer(device.create_framebuffer(&info, None)?);
            device.cmd_begin_render_pass(commands, &info.render_area(area), vk::SubpassContents::INLINE);
            device.cmd_set_viewport(commands, 0, &[vk::Viewport::default().width(1.0).height(1.0)]);
            device.cmd_set_scissor(commands, 0, &[area]);
            match is_mesh {
                true => {
                    ash::ext::mesh_shader::Device::new(&self.0.instance, device).cmd_draw_mesh_tasks(commands, 1, 1, 1)
                }
                false => device.cmd_draw(commands, 3, 1, 0, 0),
            }
        }
        Ok(())
    }
}

fn has_stage<Kind, C>(info: &VulkanPipelineInfo<Kind, C>, stage: vk::ShaderStageFlags) -> bool {
    info.stages.iter().any(|own| own.0 == stage)
}

pub trait Check {
    const MAKES_LIBRARIES: bool = false;
    /// Gives how far it went.
    fn check(
        &self,
        rig: &Rig,
        commands: vk::CommandBuffer,
        bind: impl FnOnce(&VulkanPipeline),
    ) -> VkResult<&'static str>;
}

impl<C> Check for VulkanPipelineInfo<'_, kind::Compute, C> {
    fn check(
        &self,
        rig: &Rig,
        commands: vk::CommandBuffer,
        bind: impl FnOnce(&VulkanPipeline),
    ) -> VkResult<&'static str> {
        unsafe {
            let pipeline = self.create(rig.device())?;
            pipeline.bind(rig.device(), commands);
            bind(&pipeline);
            rig.device().cmd_dispatch(commands, 1, 1, 1);
        }
        Ok("dispatched")
    }
}

impl<const TARGETS: usize, C> Check for VulkanPipelineInfo<'_, kind::Draw<TARGETS>, C> {
    fn check(
        &self,
        rig: &Rig,
        commands: vk::CommandBuffer,
        bind: impl FnOnce(&VulkanPipeline),
    ) -> VkResult<&'static str> {
        let pass = rig.pass(TARGETS)?;
        let patches = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::PATCH_LIST);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
        let pipeline = draw_state(&[], None, |state| {
            let has_patches = has_stage(self, vk::ShaderStageFlags::TESSELLATION_CONTROL);
            let state = if has_patches {
                state.input_assembly_state(&patches).tessellation_state(&tessellation)
            } else {
                state
            };
            unsafe { self.create(rig.device(), [OPAQUE; TARGETS], state.render_pass(pass)) }
        })?;
        unsafe { pipeline.bind(rig.device(), commands) };
        bind(&pipeline);
        rig.draw(commands, pass, has_stage(self, vk::ShaderStageFlags::MESH_EXT)).map(|()| "drawn")
    }
}

impl<C> Check for VulkanPipelineInfo<'_, kind::Open, C> {
    const MAKES_LIBRARIES: bool = true;

    fn check(&self, rig: &Rig, _: vk::CommandBuffer, bind: impl FnOnce(&VulkanPipeline)) -> VkResult<&'static str> {
        let create = |layout, stages: &[vk::PipelineShaderStageCreateInfo]| match stages {
            _ if self.bind_point == vk::PipelineBindPoint::RAY_TRACING_KHR => ray_library(rig, layout, stages),
            [.., last] if last.stage == vk::ShaderStageFlags::FRAGMENT => fragment_library(rig, layout, last),
            _ => Ok(vk::Pipeline::null()),
        };
        let pipeline = unsafe { self.create_with(rig.device(), create) }?;
        bind(&pipeline);
        Ok(if pipeline.raw == vk::Pipeline::null() {
            "bound, with no pipeline"
        } else {
            "bound, with a pipeline library"
        })
    }
}

fn fragment_library(
    rig: &Rig,
    layout: vk::PipelineLayout,
    stage: &vk::PipelineShaderStageCreateInfo,
) -> VkResult<vk::Pipeline> {
    let (pass, stages) = (rig.pass(8)?, [*stage]);
    draw_state(&[], None, |state| {
        let mut part = vk::GraphicsPipelineLibraryCreateInfoEXT::default()
            .flags(vk::GraphicsPipelineLibraryFlagsEXT::FRAGMENT_SHADER);
        let info = state.flags(LIBRARY).layout(layout).stages(&stages).render_pass(pass).push_next(&mut part);
        let created = unsafe { rig.device().create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        created.map(|all| all[0]).map_err(|(_, error)| error)
    })
}

fn ray_library(
    rig: &Rig,
    layout: vk::PipelineLayout,
    stages: &[vk::PipelineShaderStageCreateInfo],
) -> VkResult<vk::Pipeline> {
    let sizes = vk::RayTracingPipelineInterfaceCreateInfoKHR::default().max_pipeline_ray_payload_size(1024);
    let sizes = sizes.max_pipeline_ray_hit_attribute_size(32);
    let info = vk::RayTracingPipelineCreateInfoKHR::default().flags(LIBRARY).library_interface(&sizes);
    let info = [info.layout(layout).stages(stages).max_pipeline_ray_recursion_depth(1)];
    let rays = ash::khr::ray_tracing_pipeline::Device::new(&rig.0.instance, rig.device());
    let created = unsafe { rays.create_ray_tracing_pipelines(Default::default(), Default::default(), &info, None) };
    created.map(|all| all[0]).map_err(|(_, error)| error)
}

pub fn check<'a, Kind, C>(
    info: &VulkanPipelineInfo<'a, Kind, C>,
    bind: impl FnOnce(&Rig, &ash::Device, vk::CommandBuffer, &VulkanPipeline),
) where
    VulkanPipelineInfo<'a, Kind, C>: Check,
{
    let Some(rig) = Rig::with(&info.needs, <VulkanPipelineInfo<Kind, C>>::MAKES_LIBRARIES) else {
        return println!("Vulkan: the device lacks something");
    };
    let commands = rig.commands().unwrap();
    let outcome = info.check(rig, commands, |pipeline| bind(rig, rig.device(), commands, pipeline));
    let mut complaints = take_complaints();
    // The layer blames a module's vertex stage for the waves of its other stages. wgpu's check of the same is exact.
    complaints.retain(|complaint| !complaint.contains("VERTEX_BIT is not supported in subgroupSupportedStages"));
    // Which sizes of cooperative matrix there are is no feature, but a list that each device has.
    if complaints.iter().any(|complaint| complaint.contains("match any VkCooperativeMatrixPropertiesKHR")) {
        return println!("Vulkan: the device lacks something");
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
    println!("Vulkan: {}", outcome.unwrap());
}
