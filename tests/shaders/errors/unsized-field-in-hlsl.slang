//@ targets hlsl
struct Table { int count; float rows[]; }
RWStructuredBuffer<Table> tables; //~ error 55205

[shader("compute")] [numthreads(1, 1, 1)]
void main() { tables[0].count = 1; }
