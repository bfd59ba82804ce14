// Diffuse paths through a scene of triangles, each of which reflects one colour and may give off light.

struct Face
{
    float3 normal;
    float3 albedo;
    float3 emission;
}

struct Scene
{
    RaytracingAccelerationStructure triangles;
    StructuredBuffer<Face> faces;
    /// sRGB, packed as four bytes.
    RWStructuredBuffer<uint> pixels;
    uint samples;
}

ParameterBlock<Scene> scene;

struct Hit
{
    Face face;
    /// Negative for a miss.
    float distance;
}

/// PCG.
struct Random
{
    uint state;

    [mutating] float next()
    {
        state = state * 747796405u + 2891336453u;
        let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
        return float((word >> 22) ^ word) / 4294967296.0;
    }

    [mutating] float3 onSphere()
    {
        let z = 2 * next() - 1;
        let angle = 6.2831853 * next();
        return float3(sqrt(1 - z * z) * float2(cos(angle), sin(angle)), z);
    }
}

float3 radiance(RayDesc ray, inout Random random)
{
    float3 throughput = 1;
    float3 gathered = 0;
    for (int bounce = 0; bounce < 4; bounce++)
    {
        Hit hit;
        TraceRay(scene.triangles, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, hit);
        if (hit.distance < 0)
            break;
        gathered += throughput * hit.face.emission;
        throughput *= hit.face.albedo;
        ray.Origin += hit.distance * ray.Direction;
        ray.Direction = normalize(hit.face.normal + 0.999 * random.onSphere());
    }
    return gathered;
}

[shader("raygeneration")]
void generate()
{
    let pixel = DispatchRaysIndex().xy;
    let size = DispatchRaysDimensions().xy;
    let index = pixel.y * size.x + pixel.x;
    Random random = { index * 9781u };
    float3 sum = 0;
    for (uint i = 0; i < scene.samples; i++)
    {
        let screen = 2 * (float2(pixel) + float2(random.next(), random.next())) / float2(size) - 1;
        sum += radiance({ float3(0, 0, 3.4), 0.001, normalize(float3(screen.x, -screen.y, -2.4)), 100 }, random);
    }
    scene.pixels[index] = packUnorm4x8(float4(pow(sum / scene.samples, 1 / 2.2), 1));
}

[shader("miss")]
void miss(inout Hit hit) { hit.distance = -1; }

[shader("closesthit")]
void closestHit(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes)
{
    hit = { scene.faces[PrimitiveIndex()], RayTCurrent() };
    hit.face.normal = faceforward(hit.face.normal, WorldRayDirection(), hit.face.normal);
}
