// A semantic may be a word that HLSL reserves.
//@ contains hlsl: : TEXTURE
[shader("vertex")]
float4 main(float4 corner : texture) : SV_Position { return corner; }
