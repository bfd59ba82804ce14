// Most targets reserve these names, but the host knows the fields by them.
//@ input __tuning: f32 2 3
//@ expect result: f32 12
struct __Tuning { float __gain; float in__between; };
ConstantBuffer<__Tuning> __tuning;
RWStructuredBuffer<float> result;

float __twice(float __value) { return __value + __value; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { result[0] = __twice(__tuning.__gain * __tuning.in__between); }
