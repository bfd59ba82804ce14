/// The picture's width and height.
static const uint side = 48;

/// A soft spot of colour. The model is a sum of them.
struct Blob : IDifferentiable
{
    float2 centre;
    /// The logarithm of how quickly it fades along each axis.
    float2 sharpness;
    float3 colour;

    [Differentiable]
    float3 shade(no_diff float2 at)
    {
        let offset = (at - centre) * exp(sharpness);
        return colour * exp(-dot(offset, offset));
    }
}

RWStructuredBuffer<Blob> blobs;
StructuredBuffer<float4> target;
RWStructuredBuffer<float4> picture;

float2 centreOf(uint pixel) { return (float2(pixel % side, pixel / side) + 0.5) / side; }

[shader("compute")]
[numthreads(64, 1, 1)]
void draw(uint pixel : SV_DispatchThreadID)
{
    float3 colour = 0;
    for (int i = 0; i < blobs.getCount(); i++)
        colour += blobs[i].shade(centreOf(pixel));
    picture[pixel] = float4(colour, 1);
}

[Differentiable]
float3 shade(Blob blob, no_diff float2 at) { return blob.shade(at); }

/// Moves each blob a step against the gradient of the squared error.
[shader("compute")]
[numthreads(16, 1, 1)]
void learn(uint index : SV_DispatchThreadID)
{
    var gradient = Blob.dzero();
    for (uint pixel = 0; pixel < side * side; pixel++)
    {
        var blob = diffPair(blobs[index]);
        bwd_diff(shade)(blob, centreOf(pixel), picture[pixel].rgb - target[pixel].rgb);
        gradient = Blob.dadd(gradient, blob.d);
    }
    blobs[index].centre -= clamp(gradient.centre * 0.0001, -0.005, 0.005);
    blobs[index].sharpness -= clamp(gradient.sharpness * 0.01, -0.05, 0.05);
    blobs[index].colour -= gradient.colour * 0.005;
}
