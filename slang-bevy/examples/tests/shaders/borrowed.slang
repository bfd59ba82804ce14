// Calls a function of a WESL asset.
import bevy;

[wesl::import("package::shaders::palette::halved")] float4 halved(float4 color);

struct Borrowed { [Color] float4 color; }
[Material] ParameterBlock<Borrowed> material;

[SpecializationConstant] const int unused = 1;

[shader("fragment")]
float4 fragment() : SV_Target { return halved(material.color); }
