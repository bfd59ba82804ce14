//! Hot reload, and shaders that come from the asset server.

use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use slang_bevy_examples::{camera, printed};

use crate::examples::pattern_pixel;
use crate::harness::{Harness, in_app, take_log};
use crate::probes::borrowed::Borrowed;

#[test]
fn an_edit_of_an_imported_module_changes_the_picture() {
    in_app(|app| {
        app.run(printed::spawn);
        let before = app.picture();
        let between_dots = pattern_pixel(app, [0.6, 0.6], [0.9, 0.1]);
        before.assert_color(between_dots, [1.0; 3]);

        let original = app.edit_asset("generic/patterns.slang", "< 0.3", "< 0.9");
        let edited = app.picture();
        edited.assert_color(between_dots, [0.0, 0.0, 1.0]);

        app.edit_asset("generic/patterns.slang", "< 0.9", "< radius");
        assert!(app.picture() == edited);
        let log = take_log();
        assert!(log.contains("patterns.slang:13:") && log.matches("`radius`").count() == 1, "{log}");

        app.write_asset("generic/patterns.slang", &original);
        assert!(app.picture() == before);
    });
}

#[test]
fn an_edit_that_the_rust_does_not_fit_is_refused() {
    in_app(|app| {
        app.run(printed::spawn);
        let before = app.picture();
        let original = app.edit_asset("generic/printed.slang", "float repeats = 2;", "float gap; float repeats = 2;");
        assert!(app.picture() == before);
        let log = take_log();
        assert!(log.contains("was: `material.repeats` is at byte 16") && log.contains("now: `material.gap`"), "{log}");

        // Ceasing to use a constant and a texture changes nothing of the Rust.
        let plain = original.replace("!= negative ? material.ink : paper", "? material.ink : 0");
        app.write_asset("generic/printed.slang", &plain);
        assert!(app.picture().differences(&before) > 1000);
        app.write_asset("generic/printed.slang", &original);
        assert!(app.picture() == before);
    });
}

fn show<M: Material>(app: &mut Harness, material: M) {
    app.spawn(camera(Vec3::Z));
    let square = (Mesh3d(app.add(Rectangle::from_length(1.0))), MeshMaterial3d::<M>(app.add(material)));
    app.spawn(square);
}

#[test]
fn a_shader_calls_a_wesl_asset() {
    in_app(|app| {
        show(app, Borrowed { color: Color::linear_rgb(1.0, 0.5, 0.0), ..default() });
        app.picture().assert_color([64, 64], [0.5, 0.25, 0.0]);
    });
}

mod inline {
    slang_macros::include_shader!(
        source(
            "green.slang",
            r#"import bevy;
            struct Green {}
            [Material] ParameterBlock<Green> material;
            [shader("fragment")] float4 fragment() : SV_Target { return float4(0, 1, 0, 1); }"#
        ),
        bevy
    );
}

#[test]
fn the_macro_makes_a_material_too() {
    in_app(|app| {
        show(app, inline::green::Green::default());
        app.picture().assert_color([64, 64], [0.0, 1.0, 0.0]);
    });
}

/// Its Rust is not generated.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Loaded {
    #[uniform(0)]
    color: LinearRgba,
}

impl Material for Loaded {
    fn fragment_shader() -> ShaderRef {
        "loaded/tinted.slang".into()
    }
}

/// Those that the app has beside the examples'.
pub const ASSETS: [(&str, &str); 4] = [
    ("shaders/palette.wesl", "fn halved(color: vec4f) -> vec4f { return color / 2; }"),
    (
        "loaded/tinted.slang",
        r#"import bevy;
        import tint;
        struct Tinted { float4 color; }
        [Material] ParameterBlock<Tinted> material;
        [shader("fragment")] float4 fragment() : SV_Target { return tinted(material.color); }"#,
    ),
    ("loaded/tint.slang", "import common.gains;\nfloat4 tinted(float4 color) { return color * GAIN; }"),
    ("common/gains.slang", "static const float GAIN = 0.5;"),
];

pub fn plugin(app: &mut App) {
    app.add_plugins((slang_bevy::SlangPlugin, MaterialPlugin::<Loaded>::default(), inline::green::plugin));
}

#[test]
fn the_asset_server_loads_and_follows_a_shader() {
    in_app(|app| {
        show(app, Loaded { color: LinearRgba::RED });
        app.picture().assert_color([64, 64], [0.5, 0.0, 0.0]);
        app.edit_asset("common/gains.slang", "0.5", "0.25");
        app.picture().assert_color([64, 64], [0.25, 0.0, 0.0]);

        // A module that has never compiled is watched too.
        app.write_asset("loaded/extra.slang", "\nstatic const float GAIN = ;");
        app.edit_asset("loaded/tint.slang", "common.gains", "extra");
        app.picture().assert_color([64, 64], [0.25, 0.0, 0.0]);
        let log = take_log();
        assert!(log.contains("loaded/extra.slang:2:"), "{log}");
        app.edit_asset("loaded/extra.slang", "= ;", "= 1;");
        app.picture().assert_color([64, 64], [1.0, 0.0, 0.0]);
    });
}

#[test]
fn a_shader_that_never_compiled_fails_to_load() {
    in_app(|app| {
        app.write_asset("loaded/broken.slang", "import nowhere;");
        let handle: Handle<Shader> = app.world().load_asset("loaded/broken.slang");
        app.settle();
        assert!(app.world().resource::<AssetServer>().load_state(&handle).is_failed());
        let log = take_log();
        assert!(log.contains("loaded/broken.slang:1:"), "{log}");
    });
}
