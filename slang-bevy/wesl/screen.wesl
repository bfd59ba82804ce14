// What Bevy binds for a `FullscreenMaterial`, before its data.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

fn size() -> vec2u {
    return textureDimensions(picture);
}

fn sample(uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, picture_sampler, uv, 0.0);
}

fn load(pixel: vec2i) -> vec4f {
    return textureLoad(picture, clamp(pixel, vec2(0), vec2i(size()) - 1), 0);
}
