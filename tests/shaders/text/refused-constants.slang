// A constant that a target would refuse is harmless where it is never reached.
//@ input numbers: i32 7 0
//@ expect numbers: i32 7 10
RWStructuredBuffer<int> numbers;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    int pair[2] = { 1, 2 };
    pair[id.x] += numbers[0];
    [ForceUnroll]
    for (int i = 0; i < 3; i++)
    {
        if (i < 2 + id.x)
            numbers[1] += pair[i];
    }
    let both = int2(numbers[0]);
    __target_switch
    {
    case wgsl:
        if (id.x > 0)
            numbers[0] = (both / int2(1, 0)).y + (both << uint2(1, 33)).y + int(sqrt(-1.0));
        break;
    default:
        break;
    }
}
