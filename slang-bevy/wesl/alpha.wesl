// A generated material's alpha mode, numbered as `StandardMaterial`'s. The alpha of any other is left as it is.

const BLEND = 2u;

@if(SLANG_ALPHA) @group(constants::MATERIAL_BIND_GROUP) @binding(99) var<uniform> settings: vec4u;

fn mode() -> u32 {
    @if(SLANG_ALPHA) return settings.x;
    @else return BLEND;
}

fn cutoff() -> f32 {
    @if(SLANG_ALPHA) return bitcast<f32>(settings.y);
    @else return 0.0;
}
