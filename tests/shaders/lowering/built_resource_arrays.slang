// An array that is put together from resources can be passed on, and indexed at run time.
//@ input first: f32 1
//@ input second: f32 2
//@ expect results: f32 2 1
StructuredBuffer<float> first, second;
RWStructuredBuffer<float> results;

float read(StructuredBuffer<float> sources[2], uint which) { return sources[which][0]; }
float readOther(StructuredBuffer<float> sources[2], uint which) { return read(sources, 1 - which); }

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { results[id.x] = readOther({ first, second }, id.x); }
