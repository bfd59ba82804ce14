//! The glue for wgpu 30, with glam's types, made by the README's `build.rs`.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use glam::Vec3;
use shaders::shift::{ShiftParams, shift};
use shaders::support::{ArrayBuffer, UniformBuffer};

#[test]
fn a_pipeline_runs_on_a_device_with_just_its_limits() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (required_features, required_limits) = (shift::FEATURES, shift::LIMITS);
    let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let (device, queue) = &pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let points = &ArrayBuffer::new(device, [Vec3::X]);
    let shift_params = &UniformBuffer::new(device, ShiftParams { by: Vec3::Y });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&shift::PIPELINE.create(device));
    shift::set_globals(&mut pass, &shift::Group::new(device, shift::Resources { shift_params, points }));
    shift::dispatch(&mut pass, [1; 3]);
    drop(pass);
    queue.submit([encoder.finish()]);
    assert_eq!(points.read::<Vec3>(device, queue).unwrap(), [Vec3::X + Vec3::Y]);
}
