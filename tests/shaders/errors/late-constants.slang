RWStructuredBuffer<float> result;

float before<let N : int>(float4 row) { return row[N - 1]; } //~ error 30029

int rank<let N : int>(int value)
{
    switch (value) //~ error 30605
    {
    case N: case 1: return 1;
    }
    return 0;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { result[0] = before<0>(id.x) + rank<1>(id.x); }
