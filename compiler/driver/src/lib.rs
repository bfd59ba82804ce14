//! A compiler for the Slang shading language.
