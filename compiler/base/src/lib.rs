//! Handles, names, sources and diagnostics. Part of slang-compiler, with no stable API.
