//! For each pipeline of each shader that `build/main.rs` finds: opens a device with just what the glue lists, creates
//! the pipeline, binds resources of the generated types, and records a draw or a dispatch.
//!
//! Each test prints one line that says how far it went.

#![cfg(test)]

mod on_vulkan;
mod on_wgpu;

#[allow(non_snake_case, unused, clippy::all)]
mod cases {
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}
use cases::support;

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

#[test]
fn refusals() {
    include_str!(concat!(env!("OUT_DIR"), "/refusals.txt")).lines().for_each(|line| println!("refused: {line}"));
}
