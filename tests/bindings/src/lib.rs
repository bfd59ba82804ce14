//! The code that `build/main.rs` generates.
#![doc = include_str!("../mistakes.md")]
// Generated code needs only `core`, has all of its documentation, and passes the stricter lints.
#![no_std]
#![warn(missing_docs, clippy::pedantic)]

macro_rules! generated {
    ($($name:ident $file:literal $about:literal)*) => {$(
        #[doc = $about]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
    )*};
}

generated! {
    portable "shaders.rs" "Every GPU target, with all glue."
    native "native.rs" "Each target's own layout, and glam."
    scalar "scalar.rs" "The scalar layout, with matrices by rows."
    webgl "webgl.rs" "GLSL ES."
    pointers "pointers.rs" "Device addresses."
    metal "metal.rs" "Argument buffers."
    bindless "bindless.rs" "Arrays of resources, and descriptor heaps."
    meshes "meshes.rs" "Mesh shaders on wgpu."
    stages "stages.rs" "Stages that are put together in pipelines."
    edited "edited.rs" "A shader that hot reload is tried on."
    buffers "buffers.rs" "Parts of buffers, and buffers with several uses."
    heaps "heaps.rs" "One descriptor heap for several shaders."
    cpu "cpu.rs" "The CPU target."
}

slang_macros::include_shader!(
    "shaders/scaled.slang",
    targets = [spirv, hlsl],
    define("OFFSET", "7"),
    variants = [one, minus(constant("FACTOR", -1))],
    matrix_layout = row_major,
    bytemuck,
);
