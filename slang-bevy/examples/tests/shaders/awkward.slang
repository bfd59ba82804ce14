// Green if it survives Bevy's linker, with names that WESL, Bevy and Rust have too, and numbers that are hard to write.
import bevy;

enum Option { None, Some }
struct Default { float self = 1; }

struct Material {
    Option type = Option.Some;
    Default package;
    float alphaMode = 2;
}
[Material] ParameterBlock<Material> constants;

[SpecializationConstant] const uint seed = 4000000000u;
static uint64_t state = uint64_t(seed) << 32;
static const float LARGEST = 3.402823466e38;

float slang_bevy(float super) { return 2 * super; }
float vec4f(float as) { return slang_bevy(as); }
float mat3x3f(float mesh) { return vec4f(mesh); }

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target {
    state += uint(constants.alphaMode);
    let hasNames = constants.type == Option.Some && mat3x3f(constants.package.self) == constants.alphaMode;
    let hasNumbers = asuint(max(constants.alphaMode, LARGEST)) == 0x7f7fffff && state >> 32 == seed && seed == 4000000000;
    let isLit = apply_pbr_lighting(pbr_input_from_vertex_output(input)).a == 1;
    return float4(!hasNames, isLit, !hasNumbers, 1);
}
