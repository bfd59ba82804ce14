module camera;

public struct Camera
{
    public float4x4 viewProjection;
    public float3 eye;

    public float4 project(float3 position)
    {
        return mul(viewProjection, float4(position, 1));
    }

    /// Whether any of a ball is between the four sides of the view.
    public bool sees(float3 center, float radius)
    {
        for (int side = 0; side < 4; side++)
        {
            let plane = viewProjection[3] + (side % 2 == 0 ? 1 : -1) * viewProjection[side / 2];
            if (dot(plane, float4(center, 1)) < -radius * length(plane.xyz))
                return false;
        }
        return true;
    }
}
