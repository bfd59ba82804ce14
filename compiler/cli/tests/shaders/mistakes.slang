//# semicolon-at-line-end
float twice(float x)
{
    float result = 2 * x
    return result;
}
//# semicolon-after-field
struct Light { float3 color
               float range; }
float reach(Light light) { return light.range + light.color.x; }
//# unclosed-parenthesis
float gain(float x) { return max(x, (1 - x); }
//# unclosed-body
float first(float x) { if (x > 0) { return x; return 0; }
float second(float x) { return first(x); }
//# stray-brace
float first(float x) { return x; } }
float second(float x) { return first(y); }
//# errors-on-both-sides-of-a-syntax-error
int first() { int a = missing1; int b = 2 +; return a + b; }
int second() { return missing2; }
//# missing-import-and-another-error
import lighting;
float3 shade(Light light) { float2 flat = float3(1, 2, 3); return brightness(light); }
//# errors-in-a-module-and-its-importer
import helper;
float user() { return help() + missing; }
//# file helper.slang
float help() { return alsoMissing; }
//# half-typed
import ;
int pick(int3 n) { switch (n.x) { case : return 1; } return n.}
//# include-for-import
#include "lighting"
//# file lighting.slang
float glow() { return 1; }
//# import-with-extension
import lighting.slang;
//# file lighting.slang
float glow() { return 1; }
//# not-public
import lighting;
float user() { return glow(); }
//# file lighting.slang
module lighting;
float glow() { return 1; }
//# glsl-vector
vec3 up() { return vec3(0, 1, 0); }
//# glsl-matrix
uniform mat4 view;
//# glsl-mix
float blend(float a, float b) { return mix(a, b, 0.5); }
//# glsl-mod
float wrap(float t) { return mod(t, 2.0); }
//# glsl-texture
Sampler2D picture;
float4 read(float2 uv) { return texture(picture, uv); }
//# glsl-sampler
uniform sampler2D picture;
//# glsl-position
[shader("vertex")] void place(float3 corner) { gl_Position = float4(corner, 1); }
//# glsl-invocation
RWStructuredBuffer<uint> ids;
[shader("compute")] [numthreads(8, 1, 1)] void run() { ids[0] = gl_GlobalInvocationID.x; }
//# glsl-atan
float angle(float2 p) { return atan(p.y, p.x); }
//# glsl-matrix-product
uniform float4x4 view;
float4 turn(float4 p) { return view * p; }
//# glsl-inverse
float3x3 undo(float3x3 m) { return inverse(m); }
//# glsl-array-length
float last(float values[4]) { return values[values.length() - 1]; }
//# glsl-texture-swizzle
float2 flip(float2 uv) { return uv.ts; }
//# wgsl-function
fn twice(x: f32) -> f32 { return 2 * x; }
//# wgsl-attribute
@compute @workgroup_size(8)
void run() {}
//# wgsl-types
func scale(v: vec3f, by: f32) -> float3 { return v * by; }
//# wgsl-template
float one() { let v = vec3<f32>(1, 2, 3); return v.x; }
//# wgsl-if-without-parentheses
float sign(float x) { if x > 0 { return 1; } return -1; }
//# wgsl-sample
Texture2D picture; SamplerState linear_;
float4 read(float2 uv) { return textureSample(picture, linear_, uv); }
//# rust-let-mut
int count() { let mut total = 0; return total; }
//# rust-range-loop
int sum() { int total = 0; for i in 0..4 { total += i; } return total; }
//# rust-cast
float real(int whole) { return whole as float; }
//# rust-self
struct Counter { int count; int get() { return self.count; } }
//# rust-last-expression
float twice(float x) { 2 * x }
//# rust-struct-literal
struct Point { float x; float y; }
Point origin() { return Point { x: 0, y: 0 }; }
//# rust-method
float size(float3 v) { return v.length(); }
//# cpp-auto
float one() { auto x = 1.0; return x; }
//# cpp-unsigned
unsigned int count;
//# cpp-reference
void bump(int& count) { count++; }
//# cpp-template
template<typename T> T same(T value) { return value; }
//# cpp-constructor
struct Ray { float3 origin; Ray(float3 from) { origin = from; } }
//# misspelt-local
float shade(float3 normal) { return nromal.z; }
//# misspelt-function
float3 unit(float3 v) { return normalise(v); }
//# misspelt-type
StructuredBufer<float> values;
//# misspelt-field
struct Camera { float3 position; }
ConstantBuffer<Camera> camera;
float height() { return camera.positon.y; }
//# misspelt-method
Texture2D picture; SamplerState state;
float4 read(float2 uv) { return picture.sample(state, uv); }
//# misspelt-attribute
[shader("compute")] [numthread(8, 1, 1)] void run() {}
//# misspelt-stage
[shader("pixels")] float4 paint() : SV_Target { return 1; }
//# misspelt-semantic
[shader("fragment")] float4 paint() : SV_Targett { return 1; }
//# used-before-declared
float late() { float a = b; float b = 1; return a; }
//# out-of-scope
int last() { for (int i = 0; i < 4; i++) {} return i; }
//# declared-twice
float twice() { float x = 1; float x = 2; return x; }
//# enum-case-without-type
enum Mode { Off, On }
bool isOn(Mode mode) { return mode == On; }
//# sample-without-sampler
Texture2D picture;
float3 read(float2 uv) { return picture.Sample(uv).rgb; }
//# sample-with-three-coordinates
Texture2D picture; SamplerState state;
float4 read(float3 p) { return picture.Sample(state, p); }
//# sample-level-without-level
Texture2D picture; SamplerState state;
float4 read(float2 uv) { return picture.SampleLevel(state, uv); }
//# sample-a-storage-texture
RWTexture2D<float4> picture; SamplerState state;
float4 read(float2 uv) { return picture.Sample(state, uv); }
//# load-without-level
Texture2D picture;
float4 read(int2 xy) { return picture.Load(xy); }
//# write-a-sampled-texture
Texture2D picture;
void clear(uint2 xy) { picture[xy] = 0; }
//# index-a-texture-with-three
RWTexture2D<float4> picture;
void clear(uint3 id) { picture[id] = 0; }
//# texture-of-structs
struct Texel { float a; }
Texture2D<Texel> picture;
//# write-a-read-only-buffer
StructuredBuffer<float> values;
void clear() { values[0] = 0; }
//# write-a-uniform
uniform float time;
void tick() { time += 1; }
//# buffer-without-element
RWStructuredBuffer values;
//# mul-with-short-vector
uniform float4x4 view;
float4 turn(float3 normal) { return mul(view, normal); }
//# dot-of-two-sizes
float facing(float3 a, float4 b) { return dot(a, b); }
//# lerp-of-two-sizes
float3 blend(float3 a, float4 b) { return lerp(a, b, 0.5); }
//# cross-of-two
float2 side(float2 a, float2 b) { return cross(a, b); }
//# clamp-with-two
float limit(float x) { return clamp(x, 1); }
//# sum-of-two-sizes
float3 move(float3 p, float2 by) { return p + by; }
//# too-many-numbers
float4 opaque(float3 color) { return float4(color, 1, 1); }
//# too-few-numbers
float4 opaque(float2 uv) { return float4(uv, 1); }
//# return-the-wrong-size
float4 opaque(float3 color) { return color; }
//# drop-the-alpha
float3 tint(float4 color) { float3 rgb = color; return rgb; }
//# swizzle-too-far
float depth(float2 uv) { return uv.z; }
//# float-to-int
int whole(float x) { int n = x; return n; }
//# bits-of-a-float
float low(float x) { return x & 1; }
//# vector-as-condition
float pick(float3 v) { if (v > 0) return 1; return 0; }
//# assignment-as-condition
int pick(int n) { if (n = 1) return 1; return 0; }
//# missing-return
float pick(float x) { if (x > 0) return 1; }
//# value-from-void
void twice(float x) { return 2 * x; }
//# too-few-arguments
float area(float width, float height) { return width * height; }
float square(float side) { return area(side); }
//# too-many-arguments
float twice(float x) { return 2 * x; }
float user() { return twice(1, 2); }
//# wrong-argument
struct Light { float3 color; }
float3 shade(Light light, float3 normal) { return light.color * normal.z; }
float3 user(Light light, float3 normal) { return shade(normal, light); }
//# value-for-out
void split(float x, out float whole) { whole = floor(x); }
void user() { split(1.5, 2.0); }
//# function-without-call
float gain() { return 2; }
float user() { return gain * 2; }
//# method-without-mutating
struct Counter { int count; void bump() { count++; } }
//# assign-to-let
int count() { let total = 0; total = 1; return total; }
//# array-of-run-time-length
float sum(int count) { float values[count]; return values[0]; }
//# too-many-initialisers
static const float weights[2] = { 1, 2, 3 };
//# uninitialised
float sum() { float total; total += 1; return total; }
//# requirement-with-other-parameter
interface IMaterial { float3 shade(float3 normal); }
struct Gold : IMaterial { float3 shade(float2 normal) { return normal.xyy; } }
//# requirement-missing
interface IMaterial { float3 shade(float3 normal); }
struct Gold : IMaterial {}
//# generic-without-constraint
T sum<T>(T a, T b) { return a + b; }
//# generic-argument-does-not-conform
interface IShape { float area(); }
float twice<T : IShape>(T shape) { return 2 * shape.area(); }
float user() { return twice(1.0); }
//# error-within-macros
#define SQUARE(x) ((x) * (scale))
#define AREA(r) (3.14 * SQUARE(r))
float disc(float radius) { return AREA(radius); }
//# error-within-an-instance
uint bits<T>(T value) { return bit_cast<uint>(value); }
uint hash<T>(T value) { return bits(value) * 31; }
RWStructuredBuffer<uint> results;
[shader("compute")] [numthreads(1, 1, 1)] void run() { results[0] = hash(1.0) + hash(float2(1, 2)); }
//# recursion
int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
RWStructuredBuffer<int> results;
[shader("compute")] [numthreads(1, 1, 1)] void run() { results[0] = factorial(results[1]); }
//# discard-in-a-kernel
[shader("compute")] [numthreads(1, 1, 1)] void run() { discard; }
//# fragment-value-in-a-kernel
[shader("compute")] [numthreads(1, 1, 1)] void run(float4 p : SV_Position) {}
//# no-entry-point -entry main -stage compute -target spirv -o example.spv
[numthreads(1, 1, 1)] void mian() {}
