// The sampler cannot be one that filters.
Texture2D<uint4> ids;
SamplerState nearest;
[shader("fragment")] uint4 paint() : SV_Target { return ids.Gather(nearest, 0.5); }
