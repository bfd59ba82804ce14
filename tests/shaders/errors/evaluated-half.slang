//@ targets spirv glsl
[shader("fragment")]
half4 main(half4 color : COLOR) : SV_Target
{
    return EvaluateAttributeAtSample(color, 1); //~ error 55205
}
