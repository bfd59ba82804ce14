//@ targets spirv
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let value = results[1];
    results[0] = spirv_asm { result:$$int = OpExtInst glsl450 Nonsense $value }; //~ error 29100
}
