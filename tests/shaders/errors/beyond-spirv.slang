//@ targets spirv
typealias Shared = Ptr<int, Access.ReadWrite, AddressSpace.GroupShared>;
struct Link { Shared cell; }
groupshared int cell;
RWStructuredBuffer<Link> links; //~ error 55205
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = results[0];
    results[0] = spirv_asm { result:$$float = OpFAdd $x $x $x }; //~ error 29100
    links[0].cell = __getAddress(cell); //~ error 55205
}
