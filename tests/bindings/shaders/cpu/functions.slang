struct Hit
{
    bool found;
    float3 position;
}

/// Moves a point, and counts the call.
export __extern_cpp Hit transform(float4x4 matrix, float3 position, inout int calls)
{
    calls++;
    return { true, mul(matrix, float4(position, 1)).xyz };
}
