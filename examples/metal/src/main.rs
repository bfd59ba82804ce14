//! Moves some sparks and draws them, on Apple's systems.

#[cfg(target_vendor = "apple")]
mod apple;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

fn main() {
    let [major, minor] = shaders::sparks::METAL_VERSION;
    println!("This needs Metal {major}.{minor}.");
    #[cfg(target_vendor = "apple")]
    apple::run().expect("a Metal device that takes the shaders");
}
