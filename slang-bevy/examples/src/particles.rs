//! Two compute shaders, which move particles and paint their trails in a sprite's image.

use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::storage::ShaderBuffer;
use slang_bevy::Buffer;

use crate::shaders::particles::{Particle, Swarm};

pub const COUNT: u32 = 100;

#[derive(Component)]
pub struct Simulation(pub Swarm);

pub fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>, mut buffers: ResMut<Assets<ShaderBuffer>>) {
    let mut canvas = Image::new_target_texture(128, 128, TextureFormat::Rgba8Unorm, None);
    canvas.texture_descriptor.usage |= TextureUsages::STORAGE_BINDING;
    let canvas = images.add(canvas);
    let particle = |index| {
        let turns = index as f32 / COUNT as f32;
        let velocity = 20.0 * Vec2::from_angle(turns * std::f32::consts::TAU);
        Particle { position: Vec2::splat(64.5), velocity, color: Color::hsl(360.0 * turns, 1.0, 0.5) }
    };
    let particles = Buffer::new(&mut buffers, &Vec::from_iter((0..COUNT).map(particle)));
    commands.spawn(Camera2d);
    commands.spawn((Sprite::from_image(canvas.clone()), Simulation(Swarm { particles, canvas, seconds: 0.0 })));
}

pub fn step(mut commands: Commands, simulation: Single<&Simulation>, time: Res<Time>) {
    let swarm = Swarm { seconds: time.delta_secs(), ..simulation.0.clone() };
    commands.queue(Swarm::ADVANCE.dispatch(&swarm, [COUNT, 1, 1]));
    commands.queue(Swarm::PAINT.dispatch(&swarm, [COUNT, 1, 1]));
}
