use slang_build::{Build, Variant};

fn main() {
    let materials = [Variant::new("painted").type_argument("Painted"), Variant::new("metal").type_argument("Metal")];
    Build::new().dir("shaders").variants("shaders/mesh.slang", materials).wgpu(31).ash().glam().compile();
}
