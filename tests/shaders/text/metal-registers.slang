// With slangc's bindings too, registers that meet on Metal are moved apart.
//@ targets metal
//@ layout native
//@ contains metal: second [[texture(2)]]
Texture2D first[2] : register(t0, space0);
Texture2D second : register(t1, space1); //~ warning 39001

[shader("fragment")]
float4 main() : SV_Target { return first[0].Load(0) + second.Load(0); }
