//@ targets spirv hlsl
//@ expect results: i32 3 7
RWStructuredBuffer<int> results;

__target_intrinsic(spirv, "OpIAdd resultType resultId _0 _1") __target_intrinsic(hlsl, "($0 + $1)")
int add(int a, int b);

__specialized_for_target(glsl) int seven() { return 0; }
__specialized_for_target(spirv) int seven() { return 7; }
int seven() { return 3 + 4; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = add(1, 2);
    results[1] = seven();
}
