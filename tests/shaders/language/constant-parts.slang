// Parts of constants are lengths like any other, and code that cannot run may index past one.
//@ expect results: f32 3 2 1
RWStructuredBuffer<float> results;

static const int lengths[2] = { 2, 3 };
static const uint2 tile = uint2(4, 2);

float last(float row[3]) { return row[2]; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float row[lengths[1]] = { 1, 2, 3 };
    float pair[tile.y] = { 1, 2 };
    float copy[2] = pair;
    if (tile.y > 2)
        copy[2] = 9;
    results[0] = last(row);
    results[1] = copy[1];
    bool isSet;
    if ((isSet = results[0] > 0))
        results[2] = isSet;
}
