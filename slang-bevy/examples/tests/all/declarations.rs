//! Holds `bevy.slang` to Bevy: its structs to those in the running app's WESL, and its functions to the scene.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::diagnostic::FrameCount;
use bevy::math::Affine2;
use bevy::mesh::MeshTag;
use bevy::pbr::ExtendedMaterial;
use bevy::prelude::*;
use bevy::shader::ShaderImport;
use slang_bevy::Buffer;
use slang_bevy_examples::camera;
use slang_compiler::reflect::{Reflection, Scalar, Type};
use slang_compiler::{Compiler, Options, Target};
use wesl::syntax::{GlobalDeclaration, TranslationUnit};

use crate::harness::{FRAME, Harness, in_app};
use crate::probes::declarations::Recorder;

const DECLARATIONS: &str = include_str!("../../../slang/bevy.slang");

/// Each path that is imported, with the name of the struct that it is on.
fn imports() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    DECLARATIONS.split("[wesl::import(\"").skip(1).map(|rest| {
        let (path, rest) = rest.split_once("\")]").unwrap();
        (path, rest.trim_start().strip_prefix("public struct ").and_then(|it| it.split_whitespace().next()))
    })
}

fn reflect(path: &str, text: Option<String>) -> Reflection {
    let mut compiler = Compiler::new(Options::default());
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    compiler.add_source(path.with_file_name("bevy.slang"), DECLARATIONS);
    text.into_iter().for_each(|text| compiler.add_source(&path, text));
    compiler.compile(path, Target::Wgsl).unwrap().reflection().clone()
}

/// Short, as in `vec3f`.
fn in_wgsl(reflection: &Reflection, ty: &Type) -> String {
    let letter = |scalar| if scalar == Scalar::F32 { 'f' } else { 'u' };
    match *ty {
        Type::Scalar(Scalar::Bool) => "bool".into(),
        Type::Scalar(scalar @ (Scalar::F32 | Scalar::U32)) => format!("{}32", letter(scalar)),
        Type::Vector { scalar: scalar @ (Scalar::F32 | Scalar::U32), count } => format!("vec{count}{}", letter(scalar)),
        Type::Matrix { scalar: Scalar::F32, rows, columns, .. } => format!("mat{rows}x{columns}f"),
        _ => reflection.type_name(ty),
    }
}

fn wesl_fields(app: &mut Harness, path: &str) -> Vec<String> {
    let (module, name) = path.rsplit_once("::").unwrap();
    let shaders = app.world().resource::<Assets<Shader>>();
    let (_, shader) = shaders.iter().find(|(_, it)| it.import_path == ShaderImport::Custom(module.into())).unwrap();
    let module: TranslationUnit = shader.source.as_str().parse().unwrap();
    let found = module.global_declarations.iter().find_map(|declaration| match declaration.node() {
        GlobalDeclaration::Struct(found) if found.ident.to_string() == name => Some(found),
        _ => None,
    });
    let fields = found.unwrap().members.iter().map(|field| format!("{}: {}", field.ident, field.ty));
    fields.map(|field| field.replace("<f32>", "f").replace("<u32>", "u")).collect()
}

#[test]
fn each_struct_has_the_fields_of_its_wesl() {
    in_app(|app| {
        let structs = Vec::from_iter(imports().filter_map(|(path, name)| Some((path, name?))));
        assert!(structs.iter().any(|(_, name)| *name == "PbrInput"));
        let buffers = structs.iter().map(|(_, name)| format!("StructuredBuffer<{name}> of{name};"));
        let text = format!(
            "import bevy; using namespace lights; {} [shader(\"compute\")] void run() {{}}",
            String::from_iter(buffers)
        );
        let reflection = reflect("structs.slang", Some(text));
        for ((path, _), parameter) in structs.into_iter().zip(&reflection.parameters) {
            let fields = reflection.struct_in(&parameter.ty).unwrap().fields.iter();
            let fields = Vec::from_iter(fields.map(|it| format!("{}: {}", it.name, in_wgsl(&reflection, &it.ty))));
            assert_eq!(fields, wesl_fields(app, path), "{path}");
        }
    });
}

#[test]
fn each_function_is_called_by_a_shader_that_a_test_draws() {
    let drawn = ["tests/shaders/declarations.slang", "tests/shaders/mirrored.slang", "assets/shaders/vignette.slang"];
    let entry_points = drawn.into_iter().flat_map(|path| reflect(path, None).entry_points);
    let called = BTreeSet::from_iter(entry_points.flat_map(|entry| entry.imports).map(|(path, _)| path.to_string()));
    assert_eq!(called, imports().filter(|(_, name)| name.is_none()).map(|(path, _)| path.to_owned()).collect());
}

#[test]
fn the_functions_give_what_the_scene_has() {
    in_app(|app| {
        // The pixel that records is next to the origin.
        let eye = Vec3::new(0.0, 1.0, 2.0);
        app.spawn((camera(eye), DepthPrepass, Msaa::Off, AmbientLight { brightness: 3.0, ..default() }));
        let aim = |from: Vec3| Transform::from_translation(from).looking_at(Vec3::ZERO, Vec3::Z);
        app.spawn((DirectionalLight { illuminance: 5.0, color: LinearRgba::RED.into(), ..default() }, aim(Vec3::Y)));
        let (intensity, color) = (4.0 * PI * 8.0, LinearRgba::GREEN.into());
        app.spawn((
            PointLight { intensity, color, range: 100.0, shadow_maps_enabled: true, ..default() },
            aim(Vec3::new(2.0, 2.0, 0.0)),
        ));
        let color = LinearRgba::BLUE.into();
        app.spawn((
            SpotLight { intensity, color, range: 100.0, inner_angle: 0.3, ..default() },
            aim(Vec3::new(-2.0, 2.0, 0.0)),
        ));
        let blocker =
            (Mesh3d(app.add(Cuboid::from_length(0.5))), MeshMaterial3d::<StandardMaterial>(app.add(Color::WHITE)));
        app.spawn((blocker, Transform::from_xyz(1.0, 1.0, 0.0)));

        let seen = Buffer::zeroed(&mut app.world().resource_mut(), 23);
        let uv_transform = Affine2::from_translation(Vec2::new(2.0, 3.0));
        let base =
            StandardMaterial { metallic: 0.75, ior: 1.25, uv_transform, ..Color::linear_rgb(0.5, 0.25, 0.0).into() };
        let material = ExtendedMaterial { base, extension: Recorder { seen: seen.clone() } };
        let material = MeshMaterial3d::<ExtendedMaterial<StandardMaterial, Recorder>>(app.add(material));
        let ground = Plane3d::default().mesh().size(4.0, 4.0).build();
        let ground =
            Mesh3d(app.add(ground.with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, vec![[1.0, 0.0, 0.0, 1.0]; 4])));
        app.spawn((ground, material, MeshTag::new(42), Transform::from_xyz(0.5, 0.0, 0.0)));
        app.aim();
        let seen = app.contents(&seen);

        let camera = app.camera();
        let world_from_view = camera.get::<GlobalTransform>().unwrap().to_matrix();
        let clip_from_view = camera.get::<Camera>().unwrap().clip_from_view();
        let (clip_from_world, point) = (clip_from_view * world_from_view.inverse(), Vec4::new(0.1, 0.2, 0.3, 1.0));
        // The buffer was copied a few frames ago.
        let ago = app.world().resource::<FrameCount>().0 - seen[10].z as u32;
        assert!(ago < 5);
        let time = (app.world().resource::<Time>().elapsed() - ago * FRAME).as_secs_f32();
        let diagonal = 0.5_f32.sqrt();
        let expected = [
            clip_from_world * point,
            clip_from_world.inverse() * point,
            world_from_view.inverse() * point,
            world_from_view * point,
            clip_from_view * point,
            clip_from_view.inverse() * point,
            clip_from_world * point,
            point + 0.5 * Vec4::X,
            eye.extend(0.0),
            Vec4::new(0.0, 0.0, 128.0, 128.0),
            Vec4::new(time, FRAME.as_secs_f32(), seen[10].z, 42.0),
            Vec4::new(-2.0, 1.0, 1000.0 * Exposure::default().exposure(), 0.0),
            Vec4::new(0.5, 0.25, 0.75, 1.25),
            Vec4::new(3.0, 4.0, 0.0, 0.0),
            Vec4::Y,
            Vec4::X,
            Vec4::new(3.0, 3.0, 3.0, 3.0),
            Vec4::new(5.0, 0.0, 0.0, 1.0),
            Vec4::Y,
            Vec4::new(0.0, 1.0, 0.0, 0.0),
            Vec4::new(diagonal, diagonal, 0.0, 0.0),
            Vec4::new(0.0, 0.0, 1.0, 1.0),
            Vec4::new(-diagonal, diagonal, 0.0, 0.0),
        ];
        for (index, (seen, expected)) in seen.into_iter().zip(expected).enumerate() {
            assert!(seen.abs_diff_eq(expected, 0.01), "record {index} is {seen}, not {expected}");
        }
    });
}
