//! The scenes of the examples, and what a material's key and type follow.

use bevy::prelude::*;
use slang_bevy::PostProcess;
use slang_bevy_examples::shaders::vignette::Vignette;
use slang_bevy_examples::{camera, daylight, particles, printed, ring, snow, stripes, vignette};

use crate::harness::{Harness, in_app};
use crate::probes::{filled, mirrored::Mirrored};

const WHITE: [f32; 3] = [1.0; 3];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

#[test]
fn the_first_material_has_lit_stripes() {
    in_app(|app| {
        app.run(stripes::spawn);
        app.run(daylight);
        let picture = app.picture();
        let row = Vec::from_iter((30..98).map(|x| picture.at([x, 50])));
        let (red, white): (Vec<[u8; 3]>, _) = row.iter().partition(|[red, green, _]| *green < red / 2);
        assert!(red.len() > 10 && white.len() > 10, "{row:?}");
        assert!(white.last().unwrap()[1] > white[0][1] + 50, "the sun is to the right: {white:?}");
    });
}

/// The pixel at a point of the pattern, on the square at `center`.
pub fn pattern_pixel(app: &mut Harness, center: [f32; 2], [u, v]: [f32; 2]) -> [u32; 2] {
    app.pixel_of([center[0] - 0.5 + u / 2.0, center[1] + 0.5 - v / 2.0, 0.0])
}

#[test]
fn variants_and_constants_choose_the_pipeline() {
    in_app(|app| {
        app.run(printed::spawn);
        let picture = app.picture();
        for (y, ink, paper) in [(0.6, BLUE, WHITE), (-0.6, WHITE, BLUE)] {
            picture.assert_color(pattern_pixel(app, [-0.6, y], [0.9, 0.1]), ink);
            picture.assert_color(pattern_pixel(app, [-0.6, y], [0.4, 0.4]), paper);
            picture.assert_color(pattern_pixel(app, [0.6, y], [0.9, 0.1]), paper);
            picture.assert_color(pattern_pixel(app, [0.6, y], [0.4, 0.4]), ink);
        }

        app.run(|mut materials: ResMut<Assets<printed::Printed>>| {
            for (_, material) in materials.iter_mut() {
                material.variant = printed::Variant::Dots;
                material.ink = Color::srgb(0.0, 0.5, 0.0);
            }
        });
        app.picture().assert_color(pattern_pixel(app, [-0.6, 0.6], [0.4, 0.4]), [0.0, 0.214, 0.0]);
    });
}

#[test]
fn variants_with_different_data_are_different_materials() {
    in_app(|app| {
        app.spawn(camera(Vec3::Z * 3.0));
        let square = Mesh3d(app.add(Rectangle::from_length(1.0)));
        let flat = filled::flat::Filled { fill: filled::Flat { color: Color::linear_rgb(1.0, 0.0, 0.0) }, ..default() };
        let ends = [Color::BLACK, Color::linear_rgb(0.0, 1.0, 0.0)];
        let gradient = filled::gradient::Filled { fill: filled::Gradient { ends }, ..default() };
        let (flat, gradient) = (app.add::<filled::flat::Filled>(flat), app.add::<filled::gradient::Filled>(gradient));
        app.spawn((square.clone(), MeshMaterial3d(flat), Transform::from_xyz(0.0, 0.6, 0.0)));
        app.spawn((square, MeshMaterial3d(gradient), Transform::from_xyz(0.0, -0.6, 0.0)));
        let picture = app.picture();
        picture.assert_color(app.pixel_of([0.0, 0.6, 0.0]), [1.0, 0.0, 0.0]);
        picture.assert_color(app.pixel_of([0.0, -0.6, 0.0]), [0.0, 0.51, 0.0]);
    });
}

#[test]
fn an_extension_changes_the_surface_and_is_lit_and_shadowed() {
    in_app(|app| {
        app.run(snow::spawn);
        let picture = app.picture();
        let sunny = picture.at(app.pixel_of([0.9, 0.0, 0.0]));
        let shaded = picture.at(app.pixel_of([-0.9, 0.0, 0.0]));
        let side = picture.at(app.pixel_of([0.0, 0.4, 0.4]));
        assert!(sunny[0] > 120 && sunny[0].abs_diff(sunny[2]) < 3, "the ground is white: {sunny:?}");
        assert!(shaded[0] < sunny[0] - 60, "the box casts a shadow: {shaded:?}");
        assert!(side[0] > 2 * side[2], "the side keeps its colour: {side:?}");

        app.run(|mut materials: ResMut<Assets<snow::Snowy>>| {
            materials.iter_mut().for_each(|(_, material)| material.extension.bumpiness = 0.0);
        });
        assert!(app.picture().differences(&picture) > 3000, "the normals change the light");
    });
}

#[test]
fn a_2d_material_is_blended() {
    in_app(|app| {
        app.run(ring::spawn);
        let picture = app.picture();
        picture.assert_color([64, 64], BLUE);
        picture.assert_color([64 + 40, 64], [0.5, 0.0, 0.5]);
        picture.assert_color([64 + 45, 64 + 45], BLUE);
    });
}

#[test]
fn a_post_process_reads_the_screen() {
    in_app(|app| {
        app.run(vignette::spawn);
        let picture = app.picture();
        picture.assert_color([64, 64], [0.0, 0.5, 1.0]);
        picture.assert_color([1, 1], [1.0, 0.0, 0.0]);

        app.camera().get_mut::<Vignette>().unwrap().strength = 0.5;
        app.picture().assert_color([1, 1], [0.5, 0.25, 0.5]);
    });
}

#[test]
fn post_processes_follow_each_other_on_a_2d_camera() {
    in_app(|app| {
        let order = (PostProcess::of::<Mirrored>(), PostProcess::of::<Vignette>()).chain();
        app.app.sub_app_mut(bevy::render::RenderApp).configure_sets(bevy::core_pipeline::Core2d, order);
        app.spawn((Camera2d, Mirrored {}, Vignette { color: Color::WHITE, strength: 1.0 }));
        app.spawn((Sprite::from_color(LinearRgba::BLUE, Vec2::splat(10.0)), Transform::from_xyz(20.0, 0.0, 0.0)));
        let picture = app.picture();
        picture.assert_color([44, 64], BLUE);
        picture.assert_color([84, 64], [0.0; 3]);
        picture.assert_color([1, 1], WHITE);
    });
}

#[test]
fn kernels_run_in_order_and_paint_an_image() {
    in_app(|app| {
        app.run(particles::spawn);
        for _ in 0..4 {
            app.run(particles::step);
        }
        let picture = app.picture();
        // The first is red, and goes right by 2.5 texels in each step. It is painted only once it has moved.
        for (x, red) in [(64, 0.0), (74, 1.0), (77, 0.0)] {
            picture.assert_color([x, 64], [red, 0.0, 0.0]);
        }
        let swarm = app.world().query::<&particles::Simulation>().single(app.app.world()).unwrap().0.clone();
        let moved = app.contents(&swarm.particles);
        assert_eq!(moved.len(), particles::COUNT as usize);
        assert!(moved.iter().all(|it| it.position.abs_diff_eq(64.5 + 0.5 * it.velocity, 0.01)), "{moved:?}");
    });
}

fn assert_green<M: Material + Default>() {
    in_app(|app| {
        app.spawn(camera(Vec3::Z * 3.0));
        let square = (Mesh3d(app.add(Rectangle::from_length(1.0))), MeshMaterial3d(app.add::<M>(M::default())));
        app.spawn(square);
        app.picture().assert_color(app.pixel_of(Vec3::ZERO), [0.0, 1.0, 0.0]);
    });
}

#[test]
fn awkward_names_and_numbers_survive_linking() {
    assert_green::<crate::probes::awkward::Material>();
}

#[test]
fn each_kind_of_field_has_a_default() {
    assert_green::<crate::probes::untouched::Untouched>();
}
