//! Passes that change how values are stored and reached.

pub mod byte_buffers;
pub mod empty_arrays;
pub mod local_atomics;
pub mod matrices;
pub mod storage;
