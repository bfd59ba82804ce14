// Metal refuses an index past the end of its table.
//@ targets metal
//@ layout native
Texture2D last : register(t127);
Texture2D beyond : register(t128); //~ error 55205

[shader("fragment")]
float4 main() : SV_Target { return last.Load(0) + beyond.Load(0); }
