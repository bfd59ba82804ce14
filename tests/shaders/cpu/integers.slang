// What C++ leaves undefined runs here under the sanitizers.
//@ targets cpp
//@ input given: i32 2147483647 -2147483648 -1 0 33  f32 1e20
//@ expect seen: i32 -2147483648 -2147483648 -2147483648 0 -2 -1 1 2147483647 _ _
StructuredBuffer<int> given;
RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int most = given[0], least = given[1], minusOne = given[2], zero = given[3], far = given[4];
    int results[] = {
        most + 1, -least, least / minusOne, least % minusOne, minusOne << far, minusOne >> far,
        int(uint16_t(minusOne) * uint16_t(minusOne)), int(asfloat(given[5])), most / zero, most % zero,
    };
    for (int i = 0; i < 10; i++)
        seen[i] = results[i];
}
