use slang_build::{Build, Pipeline, Variant};

fn main() {
    let finishes = ["Matte", "Glossy", "Glowing"].map(|ty| Variant::new(ty).type_argument(ty));
    let present = Pipeline::new("present").stage("shaders/bloom.slang", "cover").stage("shaders/tone.slang", "expose");
    Build::new()
        .dir("shaders")
        .variants("shaders/mesh.slang", finishes)
        .pipeline(present)
        .wgpu(31)
        .ash()
        .glam()
        .compile();
}
