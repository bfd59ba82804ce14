// `spirv_asm` takes values, places, types, constants, built-ins and extended instructions.
//@ targets spirv
//@ expect results: i32 0 3 10 4
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(2, 1, 1)]
void main()
{
    let id = spirv_asm { result:$$uint = OpLoad builtin(LocalInvocationIndex:uint) };
    int value = -3 * int(id);
    results[id] = spirv_asm { result:$$int = OpExtInst glsl450 SAbs $value };
    int place = 0;
    spirv_asm
    {
        %two:$$int = OpConstant 2;
        %ten:$$int = OpConstant 10;
        %twice:$$int = OpIMul $value %two;
        %sum:$$int = OpIAdd %twice %ten;
        OpStore &place %sum
    };
    results[2 + id] = place;
}
