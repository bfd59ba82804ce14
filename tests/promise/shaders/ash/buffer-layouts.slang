// Each layout is a feature.
struct U { float a[4]; }; ConstantBuffer<U, Std430DataLayout> u; struct S { float3 a; float3 b; }; RWStructuredBuffer<S, ScalarDataLayout> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o[id.x].b = u.a[id.x];
}
