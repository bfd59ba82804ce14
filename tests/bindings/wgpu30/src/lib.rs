//! The glue for wgpu 30, with mint's types. That it compiles is the test.

slang_macros::include_shader!("../shaders/portable/blocks.slang", wgpu = 30, mint);
slang_macros::include_shader!("../shaders/portable/sprites.slang", wgpu = 30, mint);
slang_macros::include_shader!("../shaders/portable/nested/type.slang", wgpu = 30, mint);
