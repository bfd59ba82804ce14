//@ targets spirv
//@ expect result: i32 2 4 1
RWStructuredBuffer<int> result;

int unasked() { __target_switch { case spvRayQueryKHR: return 1; default: return 2; } }
int latest() { __target_switch { case spirv: return 0; case spirv_1_4: return 4; case spirv_1_3: return 3; case spirv_1_6: return 6; } }
int only() { __target_switch { case hlsl: return 0; case spirv_1_6: return 1; } }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    result[0] = unasked();
    result[1] = latest();
    result[2] = only();
}
