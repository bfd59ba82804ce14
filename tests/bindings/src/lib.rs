//! The code that `build/main.rs` generates. Each mistake below is a Rust error, which its right twin is not.
//!
//! ```
//! use slang_binding_tests::portable::{padded::*, support::*};
//! fn bind(device: &wgpu::Device, constants: &UniformBuffer<PaddedUniform>, items: &ArrayBuffer<PaddedStorage>) {
//!     let _ = Padded { visible: true, ..Default::default() };
//!     GlobalsGroup::new(device, GlobalsResources { constants, items, found: &ArrayBuffer::zeroed(device, 1) });
//! }
//! ```
//!
//! A field that the shader does not have:
//!
//! ```compile_fail,E0560
//! use slang_binding_tests::portable::padded::*;
//! let _ = Padded { shown: true, ..Default::default() };
//! ```
//!
//! A buffer of the wrong type:
//!
//! ```compile_fail,E0308
//! use slang_binding_tests::portable::{padded::*, support::*};
//! fn bind(device: &wgpu::Device, constants: &UniformBuffer<PaddedUniform>, items: &ArrayBuffer<PaddedUniform>) {
//!     GlobalsGroup::new(device, GlobalsResources { constants, items, found: &ArrayBuffer::zeroed(device, 1) });
//! }
//! ```
//!
//! A missing binding:
//!
//! ```compile_fail,E0063
//! use slang_binding_tests::portable::{padded::*, support::*};
//! fn bind(device: &wgpu::Device, constants: &UniformBuffer<PaddedUniform>, items: &ArrayBuffer<PaddedStorage>) {
//!     GlobalsGroup::new(device, GlobalsResources { constants, items });
//! }
//! ```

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
