// `defer` runs on every way out, the latest first; an error goes to the nearest `catch` of its type.
//@ expect results: i32 8 0 7 2 2121
enum Fault { Negative = 7 }
static int trail = 0;
int checked(int value) throws Fault
{
    defer trail = trail * 10 + 1;
    defer trail = trail * 10 + 2;
    if (value < 0)
        throw Fault.Negative;
    return value * 2;
}

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    do
    {
        results[0] = try checked(4);
        results[1] = try checked(int(zero) - 1);
    }
    catch (fault : Fault)
    {
        results[2] = int(fault);
    }
    outer: for (int i = 0; i < 3; i++)
    {
        defer results[3] += 1;
        for (int j = 0; j < 3; j++)
            if (i == 1)
                break outer;
    }
    results[4] = trail;
}
