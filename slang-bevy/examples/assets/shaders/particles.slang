import bevy;

struct Particle {
    /// In texels of the canvas.
    float2 position;
    float2 velocity;
    [Color] float3 color;
}

struct Swarm {
    RWStructuredBuffer<Particle> particles;
    [format("rgba8")] WTexture2D<float4> canvas;
    float seconds;
}
ParameterBlock<Swarm> swarm;

/// Moves each particle, round the edges of the canvas.
[shader("compute")] [numthreads(64, 1, 1)]
void advance(uint index : SV_DispatchThreadID) {
    if (index >= swarm.particles.getCount()) return;
    float2 size;
    swarm.canvas.GetDimensions(size.x, size.y);
    let particle = swarm.particles[index];
    swarm.particles[index].position = size * frac((particle.position + swarm.seconds * particle.velocity) / size);
}

/// Adds each particle to its trail.
[shader("compute")] [numthreads(64, 1, 1)]
void paint(uint index : SV_DispatchThreadID) {
    if (index >= swarm.particles.getCount()) return;
    let particle = swarm.particles[index];
    swarm.canvas.Store(uint2(particle.position), float4(particle.color, 1));
}
