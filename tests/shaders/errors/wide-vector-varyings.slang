// WGSL holds a 64-bit integer as two words, so one fits a location and a vector of them does not.
//@ targets wgsl
[shader("fragment")]
float4 main(
    nointerpolation uint64_t key,
    nointerpolation int64_t2 keys[2]) : SV_Target //~ error 55205
{
    return float4(key, keys[1], 1);
}
