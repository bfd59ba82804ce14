//! Pipelines that draw, and the passes that they draw in.

use ash::vk;

use super::{COLOR_FORMAT, DEPTH_FORMAT, Gpu, Image, extent};

/// A target that is overwritten.
pub const OPAQUE: vk::PipelineColorBlendAttachmentState = vk::PipelineColorBlendAttachmentState {
    blend_enable: vk::FALSE,
    src_color_blend_factor: vk::BlendFactor::ONE,
    dst_color_blend_factor: vk::BlendFactor::ZERO,
    color_blend_op: vk::BlendOp::ADD,
    src_alpha_blend_factor: vk::BlendFactor::ONE,
    dst_alpha_blend_factor: vk::BlendFactor::ZERO,
    alpha_blend_op: vk::BlendOp::ADD,
    color_write_mask: vk::ColorComponentFlags::RGBA,
};

/// Gives `create` the fixed functions of a pipeline that draws triangles in [`Gpu::draw`], with any depth tested.
pub fn draw_state<T>(
    colors: &[vk::Format],
    depth: Option<vk::Format>,
    create: impl FnOnce(vk::GraphicsPipelineCreateInfo) -> T,
) -> T {
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let test = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(depth.is_some())
        .depth_write_enable(depth.is_some())
        .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default()
        .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(colors)
        .depth_attachment_format(depth.unwrap_or_default());
    let state = vk::GraphicsPipelineCreateInfo::default()
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&test)
        .dynamic_state(&dynamic);
    create(state.push_next(&mut formats))
}

// SAFETY, for the whole block: each call gets handles of this device and structures that outlive it.
impl Gpu {
    /// A pipeline that draws with a depth test into the images of [`Self::render`]. It takes patches of three
    /// points if it has tessellation stages, and else triangles.
    pub fn graphics_pipeline(
        &self,
        layout: vk::PipelineLayout,
        stages: &[vk::PipelineShaderStageCreateInfo],
        vertex_input: &vk::PipelineVertexInputStateCreateInfo,
    ) -> vk::Pipeline {
        let has_patches = stages.iter().any(|stage| stage.stage == vk::ShaderStageFlags::TESSELLATION_CONTROL);
        let patches = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::PATCH_LIST);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&[OPAQUE]);
        let created = draw_state(&[COLOR_FORMAT], Some(DEPTH_FORMAT), |state| {
            let state = if has_patches { state.input_assembly_state(&patches) } else { state };
            let info = state.layout(layout).stages(stages).vertex_input_state(vertex_input);
            let info = info.tessellation_state(&tessellation).color_blend_state(&blend);
            unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
        });
        created.expect("a pipeline")[0]
    }

    /// An image to draw into, and then to sample or read.
    pub fn target(&self, size: [u32; 2], format: vk::Format) -> Image {
        use vk::ImageUsageFlags as Use;
        let attachment = if format == DEPTH_FORMAT { Use::DEPTH_STENCIL_ATTACHMENT } else { Use::COLOR_ATTACHMENT };
        self.image(size, format, attachment | Use::SAMPLED)
    }

    /// Clears the targets, to black and to the furthest depth, and draws into them with `y` upwards as in wgpu.
    pub fn draw(&self, color: Option<&Image>, depth: Option<&Image>, draw: impl FnOnce(vk::CommandBuffer)) {
        let size = color.or(depth).expect("a target").size;
        let cleared = |image: &Image, value| {
            let attachment =
                vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(vk::ImageLayout::GENERAL);
            attachment.load_op(vk::AttachmentLoadOp::CLEAR).clear_value(value)
        };
        let black = vk::ClearValue { color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] } };
        let furthest = vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let color = color.map(|image| cleared(image, black));
        let depth = depth.map(|image| cleared(image, furthest)).unwrap_or_default();
        let (area, [width, height]) = (vk::Rect2D::from(extent(size)), size.map(|length| length as f32));
        let viewport = vk::Viewport { x: 0.0, y: height, width, height: -height, min_depth: 0.0, max_depth: 1.0 };
        self.submit(|commands| unsafe {
            let info = vk::RenderingInfo::default().render_area(area).layer_count(1);
            self.device
                .cmd_begin_rendering(commands, &info.color_attachments(color.as_slice()).depth_attachment(&depth));
            self.device.cmd_set_viewport(commands, 0, &[viewport]);
            self.device.cmd_set_scissor(commands, 0, &[area]);
            draw(commands);
            self.device.cmd_end_rendering(commands);
        });
    }

    /// Draws into a black image, and gives its pixels.
    pub fn render(&self, size: [u32; 2], draw: impl FnOnce(vk::CommandBuffer)) -> Vec<u8> {
        let color = self.target(size, COLOR_FORMAT);
        self.draw(Some(&color), Some(&self.target(size, DEPTH_FORMAT)), draw);
        self.read_image(&color)
    }
}
