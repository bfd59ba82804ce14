struct Particle
{
    float2 position;
    float2 velocity;
    /// Set once it has hit the ground.
    bool bounced;
}

struct Step
{
    float2 gravity;
    float seconds;
}

/// The share of its speed that a particle keeps when it bounces.
[SpecializationConstant] const float restitution = 0.5;

ConstantBuffer<Step> step;
RWStructuredBuffer<Particle> particles;

[shader("compute")]
[numthreads(64, 1, 1)]
void advance(uint3 id : SV_DispatchThreadID)
{
    if (id.x >= particles.getCount())
        return;
    var particle = particles[id.x];
    particle.velocity += step.gravity * step.seconds;
    particle.position += particle.velocity * step.seconds;
    if (particle.position.y < 0)
    {
        particle.position.y = 0;
        particle.velocity.y *= -restitution;
        particle.bounced = true;
    }
    particles[id.x] = particle;
}
