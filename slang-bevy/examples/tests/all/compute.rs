//! That the shader and the Rust agree on each kind of data.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{AsBindGroup, PipelineCache, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::storage::ShaderBuffer;
use slang_bevy::Buffer;

use crate::harness::{Harness, in_app, take_log};
use crate::probes::data::{Copier, Lookup, Mood, Part, Record, SEEN};

fn record(seed: f32) -> Record {
    let wide = [Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0), Vec2::new(5.0, seed)];
    Record {
        first: seed,
        parts: [Part::default(), Part { direction: Vec3::new(1.0, 2.0, seed), is_on: true, wide }],
        turn: Mat3::from_rotation_z(seed),
        mood: Mood::Wild,
        cell: IVec2::new(3, -4),
        tint: Color::linear_rgba(0.25, 0.5, seed, 0.75),
        weights: [0.5, 1.5, seed],
        small: Mat2::from_cols(Vec2::X, Vec2::new(seed, 9.0)),
    }
}

fn copier(app: &mut Harness) -> Copier {
    let table =
        Image::new_fill(default(), TextureDimension::D2, &10_u32.to_le_bytes(), TextureFormat::R32Uint, default());
    let lookup = Lookup { table: app.add(table), texel: UVec2::ZERO };
    let buffers = &mut app.world().resource_mut::<Assets<ShaderBuffer>>();
    Copier {
        given: record(0.5),
        lookup,
        source: Buffer::new(buffers, &[record(1.0), record(2.0)]),
        copies: Buffer::zeroed(buffers, 2),
        seen: Buffer::zeroed(buffers, 2 * SEEN as usize),
        threads: Buffer::zeroed(buffers, 1),
        ..default()
    }
}

#[test]
fn a_struct_has_the_shaders_defaults() {
    let Record { first, turn, mood, weights, tint, .. } = Record::default();
    assert_eq!((first, mood, weights, tint), (1.5, Mood::Wild, [1.0, 2.0, 3.0], Color::WHITE));
    assert_eq!(turn.row(0), Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(Copier::default().width, 2);
}

#[test]
fn data_arrives_and_comes_back() {
    in_app(|app| {
        let mut copier = copier(app);
        app.world().commands().queue(Copier::COPY.dispatch(&copier, [1, 1, 1]));
        assert_eq!(app.contents(&copier.copies), [record(0.5), record(2.0)]);
        let expected = [0.5, 2.0].into_iter().flat_map(|seed| {
            let turned = record(seed).turn * Vec3::new(1.0, 10.0, 100.0);
            [[1.0, 2.0, seed], turned.into(), [0.25, 0.5, seed], [seed, 7.0, -4.0], [1.0, seed, seed]]
        });
        for (seen, expected) in app.contents(&copier.seen).into_iter().zip(expected) {
            assert!(seen.abs_diff_eq(expected.into(), 1e-4), "{seen} is not {expected:?}");
        }

        copier.source.set(&mut app.world().resource_mut(), &[record(3.0), record(4.0), record(5.0)]);
        app.world().commands().queue(Copier::COPY.dispatch(&copier, [1, 1, 1]));
        assert_eq!(app.contents(&copier.copies)[1], record(4.0));
    });
}

#[test]
fn a_constant_sizes_the_workgroup() {
    in_app(|app| {
        let copier = Copier { width: 3, ..copier(app) };
        assert_eq!(Copier::COUNT.workgroups_for(&copier, [7, 2, 1]), UVec3::new(3, 2, 1));
        app.world().commands().queue(Copier::COUNT.dispatch(&copier, [7, 2, 1]));
        assert_eq!(app.contents(&copier.threads), [3 * 3 * 2 * 10]);

        app.world().commands().queue(Copier::COUNT.dispatch(&copier, [u32::MAX, 1, 1]));
        app.settle();
        assert!(take_log().contains("the device allows"));
    });
}

#[test]
fn a_render_system_can_make_the_pipeline_itself() {
    in_app(|app| {
        let descriptor = Copier::COPY.descriptor(&Copier::default());
        let layout = Copier::bind_group_layout_descriptor(app.world().resource::<RenderDevice>());
        assert_eq!(descriptor.layout[0].entries, layout.entries);
        let id = app.app.sub_app(RenderApp).world().resource::<PipelineCache>().queue_compute_pipeline(descriptor);
        app.settle();
        assert!(app.app.sub_app(RenderApp).world().resource::<PipelineCache>().get_compute_pipeline(id).is_some());
    });
}
