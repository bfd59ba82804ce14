// A user's attribute is only reflected, whatever its name.
//@ expect numbers: i32 0 1 2
//@ lacks spirv: Coherent
[__AttributeUsage(_AttributeTargets.Var)] struct CoherentAttribute {}
[__AttributeUsage(_AttributeTargets.Var)] struct Push_ConstantAttribute {}
[__AttributeUsage(_AttributeTargets.Struct)] struct ExistentialAttribute {}
[__AttributeUsage(_AttributeTargets(0))] struct FlagsAttribute {}

[Flags] enum Step { First, Second, Third }
[Existential] struct Thread { uint3 id : SV_DispatchThreadID; }
[Coherent] [Push_Constant] RWStructuredBuffer<int> numbers;

[shader("compute")] [NUMTHREADS(1, 1, 1)]
void main(Thread thread)
{
    numbers[thread.id.x] = int(Step.First);
    numbers[1] = int(Step.Second);
    numbers[2] = int(Step.Third);
}
