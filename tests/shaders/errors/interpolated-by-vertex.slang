//@ targets spirv
[shader("fragment")]
float4 main(float color) : SV_Target { return GetAttributeAtVertex(color, 0); } //~ error 39027 spirv
