// DXC cannot index a cast of 0.
//@ input at: i32 1
//@ expect result: f32 1 2 3 4 5
struct Holder { float values[2]; }
StructuredBuffer<int> at;
RWStructuredBuffer<float> result;

float pick(float values[4], int index) { return values[index]; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int i = at[0];
    float flat[4] = {};
    float nested[2][3] = {};
    Holder holders[2] = {};
    float3x3 square = {};
    float4 four = {};
    result[0] = flat[i] + 1;
    result[1] = nested[i][i] + 2;
    result[2] = holders[i].values[i] + 3;
    result[3] = square[i][i] + four[i] + 4;
    result[4] = pick(flat, i) + 5;
}
