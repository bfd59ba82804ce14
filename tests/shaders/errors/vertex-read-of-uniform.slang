//@ targets spirv glsl
uniform float weight;
RWStructuredBuffer<float> results;

[shader("fragment")]
void main()
{
    results[0] = GetAttributeAtVertex(weight, 0); //~ error 39027
}
