// A user's attribute is only reflected, whatever its name.
//@ expect numbers: i32 0 1 2
//@ lacks spirv: Rgba8
//@ lacks spirv: Coherent
//@ lacks spirv: NoContraction
[__AttributeUsage(_AttributeTargets.Var)] struct SnormAttribute {}
[__AttributeUsage(_AttributeTargets.Var)] struct FormatAttribute { string unit; }
[__AttributeUsage(_AttributeTargets.Var)] struct CoherentAttribute {}
[__AttributeUsage(_AttributeTargets.Var)] struct Push_ConstantAttribute {}
[__AttributeUsage(_AttributeTargets.Function)] struct PreciseAttribute {}
[__AttributeUsage(_AttributeTargets.Struct)] struct ExistentialAttribute {}
[__AttributeUsage(_AttributeTargets(0))] struct FlagsAttribute {}

[Flags] enum Step { First, Second, Third }
[Existential] struct Thread { uint3 id : SV_DispatchThreadID; }
[Coherent] [Push_Constant] RWStructuredBuffer<int> numbers;
[Snorm] [Format("metres")] RWTexture2D<float4> heights;

[shader("compute")] [NUMTHREADS(1, 1, 1)]
void main(Thread thread)
{
    numbers[thread.id.x] = int(Step.First);
    numbers[1] = int(Step.Second);
    numbers[2] = int(Step.Third);
}

[shader("compute")] [numthreads(1, 1, 1)] [Precise]
void scale(uint2 id : SV_DispatchThreadID) { heights[id] = float(id.x) * 3 + 1; }
