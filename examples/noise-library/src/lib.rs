//! Exports the Slang module `noise`. A crate that depends on this one can `import noise;`.
