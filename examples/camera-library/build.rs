fn main() {
    let mut build = slang_build::Build::new();
    build.export("shaders").export_rust("camera_library::shaders").file("blocks.slang");
    build.wgpu(31).ash().glam().compile();
}
