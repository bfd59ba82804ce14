// As with slangc, a namespace's parameters are bound after those around it, with all its openings together.
//@ layout native
//@ contains hlsl: outer : register(t0)
//@ contains hlsl: reopened : register(t2)
//@ contains hlsl: soil : register(t3)
//@ contains hlsl: nested : register(t4)
namespace Sky
{
    namespace Clouds { Texture2D nested; }
    Texture2D first;
}
namespace Ground { Texture2D soil; }
namespace Sky { Texture2D reopened; }
Texture2D outer;

[shader("fragment")]
float4 main() : SV_Target
{
    return outer.Load(0) + Sky.reopened.Load(0) + Ground.soil.Load(0) + Sky.Clouds.nested.Load(0);
}
