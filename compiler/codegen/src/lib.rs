//! IR passes and back ends. Part of slang-compiler, with no stable API.
