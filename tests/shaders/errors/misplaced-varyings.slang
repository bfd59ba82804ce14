//@ targets spirv
struct Corner { float4 position : SV_Position; }

[shader("compute")] [numthreads(1, 1, 1)]
void compute(out float result : RESULT) { result = 1; } //~ error 55205

[shader("geometry")] [maxvertexcount(1)]
void geometry(
    point Corner corners[1],
    float size : SIZE, //~ error 55205
    inout PointStream<Corner> stream) { stream.Append({ corners[0].position * size }); }

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void mesh(
    out vertices Corner corners[3],
    out indices uint3 triangles[1],
    out float loose : LOOSE) { loose = 1; } //~ error 55205
