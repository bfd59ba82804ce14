WTexture2D<float4> image;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    image[uint2(0)] = 1;
    image[uint2(1)] += 1; //~ error 40017
}
