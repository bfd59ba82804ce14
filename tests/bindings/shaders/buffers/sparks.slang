enum Heat { Cold, Hot }

struct Spark
{
    float3 place;
    float life = 2.5;
    Heat heat = Heat.Hot;
    /// No constant, so Rust has zero.
    float span = life;
}

struct Pool
{
    uint count;
    Spark sparks[];
}

struct Launch
{
    uint x;
    uint y;
    uint z;
}

GLSLShaderStorageBuffer<Pool> pool;

[shader("compute")] [numthreads(1, 1, 1)]
void measure(RWStructuredBuffer<uint> items)
{
    items[0] = items.getCount();
}

[shader("compute")] [numthreads(1, 1, 1)]
void plan(RWStructuredBuffer<Launch> launch)
{
    launch[0] = { pool.count, 1, 1 };
}

[shader("compute")] [numthreads(1, 1, 1)]
void age(uint id : SV_GroupID)
{
    pool.sparks[id].life -= 1;
}
