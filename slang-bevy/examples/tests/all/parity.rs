//! Slang materials that do what one of Bevy's does must draw the same picture, in each of its passes.

use bevy::camera::visibility::VisibilityRange;
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::image::ImageSampler;
use bevy::material::OpaqueRendererMethod;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::pbr::ExtendedMaterial;
use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use slang_bevy_examples::daylight;
use slang_bevy_examples::shaders::snow::Snow;

use crate::harness::{Harness, Picture, in_app};
use crate::probes::{lifted::Lifted, plain::Plain, shifted::Shifted};

const ORANGE: Color = Color::srgb(1.0, 0.6, 0.2);

fn tile() -> Mesh {
    let mesh = Plane3d::default().mesh().size(1.2, 1.2).build();
    let places = mesh.attribute(Mesh::ATTRIBUTE_UV_0).unwrap().clone();
    let tangents = vec![[1.0, 0.0, 0.0, 1.0]; 4];
    mesh.with_inserted_attribute(Plain::ATTRIBUTE_PLACE, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents)
}

/// A tile that floats over the ground and casts its shadow there. `camera` and `parts` go on those two entities.
fn draw<M: Material>(app: &mut Harness, camera: impl Bundle, mesh: Mesh, material: M, parts: impl Bundle) -> Picture {
    app.run(daylight);
    app.camera().insert(camera);
    let ground = (
        Mesh3d(app.add(Plane3d::default().mesh().size(6.0, 6.0))),
        MeshMaterial3d::<StandardMaterial>(app.add(Color::WHITE)),
    );
    app.spawn(ground);
    let tile = (Mesh3d(app.add(mesh)), MeshMaterial3d::<M>(app.add(material)), Transform::from_xyz(0.5, 0.7, 0.0));
    app.world().spawn(tile).insert(parts);
    let picture = app.picture();
    app.clear();
    picture
}

#[track_caller]
fn assert_same(slang: &Picture, bevy: &Picture, case: impl std::fmt::Debug) {
    assert!(bevy.color_count() > 3, "{case:?}: Bevy has drawn nothing");
    assert_eq!(slang.differences(bevy), 0, "{case:?}");
}

fn textured(app: &mut Harness, alpha_mode: AlphaMode) -> StandardMaterial {
    StandardMaterial { base_color: ORANGE, base_color_texture: Some(app.patchwork()), alpha_mode, ..default() }
}

fn compare_extension(app: &mut Harness, camera: impl Bundle + Clone, base: StandardMaterial) {
    let bevy = draw(app, camera.clone(), tile(), base.clone(), ());
    let case = base.alpha_mode;
    let slang = draw(app, camera, tile(), ExtendedMaterial { base, extension: Snow::default() }, ());
    assert_same(&slang, &bevy, case);
}

#[test]
fn an_extension_that_changes_nothing_is_a_standard_material() {
    in_app(|app| {
        for alpha_mode in [AlphaMode::Opaque, AlphaMode::Mask(0.8), AlphaMode::Blend] {
            let base =
                StandardMaterial { metallic: 0.5, emissive: LinearRgba::BLUE * 0.1, ..textured(app, alpha_mode) };
            compare_extension(app, (), base);
        }
    });
}

#[test]
fn an_extension_has_fog_tone_mapping_and_prepasses() {
    in_app(|app| {
        let fog = DistanceFog { color: Color::WHITE, falloff: FogFalloff::Exponential { density: 0.1 }, ..default() };
        let base =
            StandardMaterial { normal_map_texture: Some(app.patchwork()), ..textured(app, AlphaMode::Mask(0.5)) };
        compare_extension(
            app,
            (fog, Tonemapping::Reinhard, DepthPrepass, NormalPrepass, MotionVectorPrepass, Msaa::Off),
            base,
        );
    });
}

#[test]
fn an_extension_can_be_deferred() {
    in_app(|app| {
        let base = StandardMaterial {
            opaque_render_method: OpaqueRendererMethod::Deferred,
            ..textured(app, AlphaMode::Opaque)
        };
        let camera = || (DepthPrepass, DeferredPrepass, Msaa::Off);
        let bevy = draw(app, camera(), tile(), base.clone(), ());
        let snowy = |depth| ExtendedMaterial { base: base.clone(), extension: Snow { depth, ..default() } };
        assert_same(&draw(app, camera(), tile(), snowy(0.0), ()), &bevy, "deferred");
        assert!(draw(app, camera(), tile(), snowy(1.0), ()).differences(&bevy) > 500);
    });
}

fn compare_plain(app: &mut Harness, camera: impl Bundle + Clone, alpha_mode: AlphaMode) -> Picture {
    let standard = textured(app, alpha_mode);
    let plain = Plain {
        color: ORANGE,
        picture: app.patchwork(),
        picture_sampler: ImageSampler::nearest(),
        alpha_mode,
        ..default()
    };
    let slang = draw(app, camera.clone(), tile(), plain, ());
    assert_same(&slang, &draw(app, camera, tile(), standard, ()), alpha_mode);
    slang
}

#[test]
fn a_material_has_the_alpha_modes_and_their_shadows() {
    in_app(|app| {
        use AlphaMode::{Add, Blend, Mask, Multiply, Opaque};
        let pictures = [Opaque, Mask(0.5), Mask(0.8), Blend, Add, Multiply].map(|mode| compare_plain(app, (), mode));
        // Opposite the sun lies the shadow of the clear texel, which only an opaque tile casts.
        let shadows = [&pictures[0], &pictures[1]].map(|picture| picture.at([44, 70])[0]);
        assert!(shadows[0] + 60 < shadows[1], "{shadows:?}");
        assert!(pictures.windows(2).all(|pair| pair[0].differences(&pair[1]) > 50));
    });
}

#[test]
fn a_material_has_order_independent_transparency() {
    in_app(|app| {
        _ = compare_plain(app, (OrderIndependentTransparencySettings::default(), Msaa::Off), AlphaMode::Blend)
    });
}

#[test]
fn a_material_culls_the_faces_that_it_is_told_to() {
    in_app(|app| {
        let upside_down = Transform::from_xyz(0.5, 0.7, 0.0).with_rotation(Quat::from_rotation_x(std::f32::consts::PI));
        let standard = StandardMaterial { cull_mode: None, double_sided: true, ..ORANGE.into() };
        let plain = Plain { color: ORANGE, ..default() };
        let both_sides = draw(app, (), tile(), Plain { cull_mode: None, ..plain.clone() }, upside_down);
        assert_same(&both_sides, &draw(app, (), tile(), standard, upside_down), "two sides");
        assert!(draw(app, (), tile(), plain, upside_down).differences(&both_sides) > 500);
    });
}

fn lifted(height: f32) -> ExtendedMaterial<StandardMaterial, Lifted> {
    ExtendedMaterial { base: ORANGE.into(), extension: Lifted { height } }
}

#[test]
fn a_vertex_shader_moves_the_shadow_and_the_prepasses_too() {
    in_app(|app| {
        let camera = (DepthPrepass, NormalPrepass, MotionVectorPrepass, Msaa::Off);
        let range = VisibilityRange { start_margin: 0.0..0.0, end_margin: 2.0..5.0, use_aabb: false };
        let colors = [Vec4::ONE, Vec4::ONE, Vec4::ONE, Vec4::W];
        let mut mesh = tile().with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors.to_vec());
        let mut lowered = mesh.clone().translated_by(Vec3::Y * -0.25);
        [&mut mesh, &mut lowered].into_iter().for_each(|mesh| _ = mesh.compress_normals().unwrap());
        let slang = draw(app, camera.clone(), lowered, lifted(0.25), range.clone());
        assert_same(&slang, &draw(app, camera, mesh, StandardMaterial::from(ORANGE), range), "lifted");
    });
}

#[test]
fn a_vertex_shader_keeps_skins_and_morph_targets() {
    in_app(|app| {
        let mut mesh = tile()
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(vec![[0; 4]; 4]))
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![Vec4::X; 4]);
        mesh.set_morph_targets(vec![MorphAttributes::new(Vec3::X, Vec3::ZERO, Vec3::ZERO); 4]);
        let parts = |app: &mut Harness| {
            let joint = app.spawn(Transform::from_xyz(0.0, 0.8, 0.0).with_rotation(Quat::from_rotation_x(0.4)));
            let inverse_bindposes = app.add(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY]));
            (SkinnedMesh { inverse_bindposes, joints: vec![joint] }, MeshMorphWeights::Value { weights: vec![0.5] })
        };
        let camera = (DepthPrepass, MotionVectorPrepass, Msaa::Off);
        let own = parts(app);
        let slang = draw(app, camera.clone(), mesh.clone(), lifted(0.0), own);
        let own = parts(app);
        assert_same(&slang, &draw(app, camera, mesh, StandardMaterial::from(ORANGE), own), "skinned");
        assert!(
            slang.color_count() > 3 && slang.at([90, 45])[2] < slang.at([90, 45])[0] / 2,
            "{:?}",
            slang.at([90, 45])
        );
    });
}

#[test]
fn a_2d_material_is_a_color_material() {
    in_app(|app| {
        let (square, picture) = (Mesh2d(app.add(Rectangle::from_length(60.0))), app.patchwork());
        for alpha_mode in [AlphaMode2d::Opaque, AlphaMode2d::Mask(0.5), AlphaMode2d::Blend] {
            let color = Color::srgb(0.5, 0.6, 0.9);
            app.spawn((Camera2d, Tonemapping::Reinhard));
            let material = ColorMaterial { color, texture: Some(picture.clone()), alpha_mode, ..default() };
            let material = MeshMaterial2d::<ColorMaterial>(app.add(material));
            let entity = app.spawn((square.clone(), material, Transform::from_xyz(10.0, 20.0, 0.0)));
            let bevy = app.picture();
            app.world().despawn(entity);
            let material = Shifted { color, picture: picture.clone(), offset: Vec2::Y * 20.0, alpha_mode };
            let material = MeshMaterial2d::<Shifted>(app.add(material));
            app.spawn((square.clone(), material, Transform::from_xyz(10.0, 0.0, 0.0)));
            assert_same(&app.picture(), &bevy, alpha_mode);
            app.clear();
        }
    });
}
