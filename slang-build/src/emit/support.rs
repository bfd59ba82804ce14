//! The module `support`, which is copied from the files beside this crate's sources.

use super::put;
use crate::config::{Config, Target};
use slang_base::lists::*;

macro_rules! files {
    ($($file:literal)*) => { concat!($(include_str!(concat!("../../support/", $file, ".rs")), "\n"),*) };
}

const OBJC2_METAL: &str = concat!(
    "/// The glue's own types for objc2-metal.\n#[cfg(target_vendor = \"apple\")]\npub mod metal {\n",
    files!("objc2_metal/functions" "objc2_metal/memory" "objc2_metal/encoders"),
    "}\n"
);

/// The optional parts that a build has. Another build can use its module if it needs no other.
pub fn support_parts(config: &Config) -> Vec<String> {
    parts(config).into_iter().mapped(|(name, _)| name)
}

fn parts(config: &Config) -> Vec<(String, String)> {
    let fixed = [
        (config.has(Target::Msl), "metal", files!("metal")),
        (config.objc2_metal, "objc2-metal", OBJC2_METAL),
        (config.has(Target::Hlsl), "direct3d", files!("direct3d")),
        (config.has(Target::Cpu), "cpu", files!("cpu")),
        (config.ash, "ash", files!("ash/buffers" "ash/descriptors" "ash/device" "ash/files" "ash/pipelines")),
    ];
    let mut parts = Vec::new();
    for &(is_wanted, name, text) in &fixed {
        if is_wanted {
            parts.push((name.into(), text.into()));
        }
    }
    #[cfg(feature = "wgpu")]
    if let Some(version) = config.wgpu {
        let common = files!("wgpu/memory" "wgpu/buffers" "wgpu/passes" "wgpu/pipelines" "wgpu/groups" "wgpu/files");
        parts.push((format!("wgpu {version}"), super::wgpu::Version(version).support() + common));
    }
    parts
}

/// The contents of the module. `shared` is the path of another crate's module whose `support` stands for this one.
pub fn support(config: &Config, shared: Option<&str>) -> String {
    let mut text = String::from(if config.ash { "use ash::vk;\n\n" } else { "" });
    if let Some(module) = shared {
        put!(text, "pub use {module}::support::*;\n");
    } else {
        if config.wgpu.is_some() || config.ash || config.has(Target::Cpu) {
            text += "extern crate alloc;\n#[doc(hidden)]\npub use alloc::vec::Vec;\n\n";
        }
        text += files!("bytes" "numbers" "enums" "addresses" "handles" "vertices" "drawing");
        for (_, part) in parts(config) {
            text += &part;
        }
    }
    // The glue adds methods to these types, which only their own crate may.
    text + if config.ash { files!("ash/typed") } else { "" }
}
