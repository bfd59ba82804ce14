// A specialized workgroup size needs `maintenance4`.
[vk::constant_id(0)] const int N = 8; RWStructuredBuffer<float> o;
[shader("compute")][numthreads(N,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o[id.x] = 1;
}
