//@ targets spirv
//@ contains spirv: Volatile
uniform uint* flags;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { storeCoherent<4, MemoryScope.Device>(flags + 1, loadCoherent<4, MemoryScope.Device>(flags)); }
