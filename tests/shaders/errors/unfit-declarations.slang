struct Table { int count; float rows[]; }
RWStructuredBuffer<Table> tables; //~ error 30028
groupshared Texture2D shared; //~ error 30076
[anyValueSize(-1)] interface IShape {} //~ error 31102

[shader("compute")] [numthreads(bool, 1, 1)] //~ error 30019
void main() {}
