//@ input near: i32 4
//@ input far: i32 9
//@ expect result: i32 4 1
StructuredBuffer<int> near;
StructuredBuffer<int> far;
RWStructuredBuffer<int> result;

static int calls = 0;
StructuredBuffer<int> counted(StructuredBuffer<int> buffer) { calls++; return buffer; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    result[0] = (id.x == 0 ? counted(near) : counted(far))[0];
    result[1] = calls;
}
