//! Draws on whatever device there is, with no window, and checks the pixels. `slang-bevy/test` provides lavapipe.

mod compute;
mod declarations;
mod examples;
mod harness;
mod loading;
mod parity;
mod refusals;

mod probes {
    include!(concat!(env!("OUT_DIR"), "/probes.rs"));
}
