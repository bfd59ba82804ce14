use slang_build::{Build, Variant};

fn main() {
    let materials = [Variant::new("painted").type_argument("Painted"), Variant::new("metal").type_argument("Metal")];
    Build::new()
        .dir("../scene-wgpu/shaders")
        .variants("../scene-wgpu/shaders/mesh.slang", materials)
        .ash()
        .glam()
        .compile();
}
