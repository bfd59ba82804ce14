// Tint refuses the usual digits of the largest float.
//@ input data: f32 1 1
//@ expect data: u32 0x7f7fffff 0xff7fffff
RWStructuredBuffer<float> data;

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    data[0] = max(data[0], float.maxValue);
    data[1] = min(data[1], -3.402823466e+38);
}
