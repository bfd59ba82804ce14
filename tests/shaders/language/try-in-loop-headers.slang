//@ targets spirv wgsl glsl hlsl metal cpp
//@ input inputs: i32 3
//@ expect results: i32 2 4 1  4 1  3 1
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;
enum Failure { Stop }
int next(int at) throws Failure { if (at == inputs[0]) throw Failure.Stop; return at + 1; }

void inLastTest() throws Failure
{
    int at = 0;
    do { results[3]++; } while ((at = try next(at)) < 10);
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    do
    {
        for (int at = 0; at < 10; at = try next(at))
        {
            defer results[1]++;
            if (at % 2 == 0)
                continue;
            results[0]++;
        }
    }
    catch (failure: Failure) { results[2] = 1; }

    do { try inLastTest(); } catch (failure: Failure) { results[4] = 1; }

    int at = 0;
    do { while ((at = try next(at)) < 10) results[5]++; } catch (failure: Failure) { results[6] = 1; }
}
