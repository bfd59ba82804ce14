// The buffer has a header and then any number of items.
struct Spark { float3 place; float life; uint kind; }
struct Pool { uint count; Spark sparks[]; }
GLSLShaderStorageBuffer<Pool> pool;

[shader("compute")] [numthreads(1,1,1)]
void computeMain() { pool.sparks[pool.count].life = 1; }
