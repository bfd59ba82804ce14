//@ targets hlsl wgsl
uniform uint64_t address;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    *(uint*)address = 1; //~ error 55205
}
