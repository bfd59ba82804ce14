// With slangc's bindings, registers that differ only in their space collide on Metal.
//@ targets metal
//@ layout native
Texture2D first[2] : register(t0, space0);
Texture2D second : register(t1, space1); //~ error 55205
Texture2D far : register(t200); //~ warning 55210

[shader("fragment")]
float4 main() : SV_Target { return first[0].Load(0) + second.Load(0) + far.Load(0); }
