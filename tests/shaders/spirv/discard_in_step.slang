// Nothing may end the invocation in a loop's continue construct.
//@ targets spirv
[ForceInline] int next(int i)
{
    if (i > 7)
        discard;
    return i + 1;
}

[shader("fragment")]
float4 main(int count : COUNT) : SV_Target
{
    int sum = 0;
    for (int i = 0; i < count; i = next(i))
        sum += i;
    return sum;
}
