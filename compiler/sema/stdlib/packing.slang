// Small numbers packed into a word, lowest first.

typealias uint8_t4_packed = uint;
typealias int8_t4_packed = uint;

[__on("spirv", "GLSL.PackHalf2x16")] [__on("glsl", "packHalf2x16")] [__on("wgsl", "pack2x16float")]
[__on("hlsl", "f32tof16($0.x) + (f32tof16($0.y) << 16)")]
uint packHalf2x16(float2 value) { return bit_cast<uint>(half2(value)); }

[__on("spirv", "GLSL.UnpackHalf2x16")] [__on("glsl", "unpackHalf2x16")] [__on("wgsl", "unpack2x16float")]
[__on("hlsl", "f16tof32(uint2($0, $0 >> 16))")]
float2 unpackHalf2x16ToFloat(uint packed) { return float2(bit_cast<half2>(packed)); }

[__on("hlsl", "f32tof16")]
uint f32tof16(float value) { return packHalf2x16(float2(value, 0.0)); }

[__on("hlsl", "f32tof16")]
vector<uint, N> f32tof16<let N : int>(vector<float, N> value)
{
    vector<uint, N> result;
    [ForceUnroll] for (int i = 0; i < N; i++)
        result[i] = f32tof16(value[i]);
    return result;
}

[__on("hlsl", "f16tof32")]
float f16tof32(uint value) { return unpackHalf2x16ToFloat(value).x; }

[__on("hlsl", "f16tof32")]
vector<float, N> f16tof32<let N : int>(vector<uint, N> value)
{
    vector<float, N> result;
    [ForceUnroll] for (int i = 0; i < N; i++)
        result[i] = f16tof32(value[i]);
    return result;
}

[__elementwise]
half f32tof16_(float value) { return half(value); }

[__elementwise]
float f16tof32(half value) { return float(value); }

[__on("spirv", "GLSL.PackUnorm4x8")] [__on("glsl", "packUnorm4x8")] [__on("wgsl", "pack4x8unorm")]
[__on("metal", "pack_float_to_unorm4x8")]
uint packUnorm4x8(float4 value) { return pack_u8(uint4(round(saturate(value) * 255.0))); }

[__on("spirv", "GLSL.PackSnorm4x8")] [__on("glsl", "packSnorm4x8")] [__on("wgsl", "pack4x8snorm")]
[__on("metal", "pack_float_to_snorm4x8")]
uint packSnorm4x8(float4 value) { return pack_s8(int4(round(clamp(value, -1.0, 1.0) * 127.0))); }

[__on("spirv", "GLSL.PackUnorm2x16")] [__on("glsl", "packUnorm2x16")] [__on("wgsl", "pack2x16unorm")]
[__on("metal", "pack_float_to_unorm2x16")]
uint packUnorm2x16(float2 value) { return __pack2x16(int2(round(saturate(value) * 65535.0))); }

[__on("spirv", "GLSL.PackSnorm2x16")] [__on("glsl", "packSnorm2x16")] [__on("wgsl", "pack2x16snorm")]
[__on("metal", "pack_float_to_snorm2x16")]
uint packSnorm2x16(float2 value) { return __pack2x16(int2(round(clamp(value, -1.0, 1.0) * 32767.0))); }

uint __pack2x16(int2 value) { return uint((value.x & 0xffff) | value.y << 16); }

[__on("spirv", "GLSL.UnpackUnorm4x8")] [__on("glsl", "unpackUnorm4x8")] [__on("wgsl", "unpack4x8unorm")]
[__on("metal", "unpack_unorm4x8_to_float")]
float4 unpackUnorm4x8ToFloat(uint packed) { return float4(unpack_u8u32(packed)) / 255.0; }

[__on("spirv", "GLSL.UnpackSnorm4x8")] [__on("glsl", "unpackSnorm4x8")] [__on("wgsl", "unpack4x8snorm")]
[__on("metal", "unpack_snorm4x8_to_float")]
float4 unpackSnorm4x8ToFloat(uint packed) { return max(float4(unpack_s8s32(packed)) / 127.0, -1.0); }

[__on("spirv", "GLSL.UnpackUnorm2x16")] [__on("glsl", "unpackUnorm2x16")] [__on("wgsl", "unpack2x16unorm")]
[__on("metal", "unpack_unorm2x16_to_float")]
float2 unpackUnorm2x16ToFloat(uint packed) { return float2(uint2(packed & 0xffffu, packed >> 16)) / 65535.0; }

[__on("spirv", "GLSL.UnpackSnorm2x16")] [__on("glsl", "unpackSnorm2x16")] [__on("wgsl", "unpack2x16snorm")]
[__on("metal", "unpack_snorm2x16_to_float")]
float2 unpackSnorm2x16ToFloat(uint packed)
{
    return max(float2(int2(int(packed << 16), int(packed)) >> 16) / 32767.0, -1.0);
}

uint packHalf2x16(half2 value) { return packHalf2x16(float2(value)); }
uint packUnorm4x8(half4 value) { return packUnorm4x8(float4(value)); }
uint packSnorm4x8(half4 value) { return packSnorm4x8(float4(value)); }
uint packUnorm2x16(half2 value) { return packUnorm2x16(float2(value)); }
uint packSnorm2x16(half2 value) { return packSnorm2x16(float2(value)); }
half2 unpackHalf2x16ToHalf(uint packed) { return half2(unpackHalf2x16ToFloat(packed)); }
half4 unpackUnorm4x8ToHalf(uint packed) { return half4(unpackUnorm4x8ToFloat(packed)); }
half4 unpackSnorm4x8ToHalf(uint packed) { return half4(unpackSnorm4x8ToFloat(packed)); }
half2 unpackUnorm2x16ToHalf(uint packed) { return half2(unpackUnorm2x16ToFloat(packed)); }
half2 unpackSnorm2x16ToHalf(uint packed) { return half2(unpackSnorm2x16ToFloat(packed)); }

uint pack_u8(uint4 value)
{
    let bytes = (value & 0xffu) << uint4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

uint pack_s8(int4 value) { return pack_u8(uint4(value)); }
uint pack_clamp_u8(int4 value) { return pack_s8(clamp(value, 0, 255)); }
uint pack_clamp_s8(int4 value) { return pack_s8(clamp(value, -128, 127)); }
uint4 unpack_u8u32(uint packed) { return (uint4(packed) >> uint4(0, 8, 16, 24)) & 0xffu; }
int4 unpack_s8s32(uint packed) { return (int4(int(packed)) << int4(24, 16, 8, 0)) >> 24; }
uint16_t4 unpack_u8u16(uint packed) { return uint16_t4(unpack_u8u32(packed)); }
int16_t4 unpack_s8s16(uint packed) { return int16_t4(unpack_s8s32(packed)); }

uint packUint4x8(uint4 value) { return pack_u8(value); }
uint packInt4x8(int4 value) { return pack_s8(value); }
uint packUint4x8Clamp(int4 value) { return pack_clamp_u8(value); }
uint packInt4x8Clamp(int4 value) { return pack_clamp_s8(value); }
uint4 unpackUint4x8ToUint32(uint packed) { return unpack_u8u32(packed); }
int4 unpackInt4x8ToInt32(uint packed) { return unpack_s8s32(packed); }
uint16_t4 unpackUint4x8ToUint16(uint packed) { return unpack_u8u16(packed); }
int16_t4 unpackInt4x8ToInt16(uint packed) { return unpack_s8s16(packed); }

uint dot4add_u8packed(uint x, uint y, uint sum) { return sum + __dotUnsignedBytes(x, y); }

int dot4add_i8packed(uint x, uint y, int sum) { return sum + __dotSignedBytes(x, y); }

[__on("spirv", "+DotProductInput4x8BitPacked OpUDot $0 $1 PackedVectorFormat4x8Bit")]
uint __dotUnsignedBytes(uint x, uint y) { return dot(unpack_u8u32(x), unpack_u8u32(y)); }

[__on("spirv", "+DotProductInput4x8BitPacked OpSDot $0 $1 PackedVectorFormat4x8Bit")]
int __dotSignedBytes(uint x, uint y) { return dot(unpack_s8s32(x), unpack_s8s32(y)); }

float dot2add(half2 x, half2 y, float sum) { return sum + dot(float2(x), float2(y)); }

int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.001953); }
