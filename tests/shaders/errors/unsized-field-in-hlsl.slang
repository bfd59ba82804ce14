//@ targets hlsl
struct Table { int count; float rows[]; }
GLSLShaderStorageBuffer<Table> table; //~ error 55205

[shader("compute")] [numthreads(1, 1, 1)]
void main() { table.count = 1; }
