//! Shaders with every kind of parameter. `tests/host` type-checks their glue for Apple's systems.

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
