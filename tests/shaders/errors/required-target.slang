//@ targets spirv
[require(hlsl)] void direct3dOnly() {}
[require(hlsl)] struct Direct3dData { int value; }
ConstantBuffer<Direct3dData> unused;
ConstantBuffer<Direct3dData> used;
RWStructuredBuffer<int> results;

[shader("compute")] void calls() { direct3dOnly(); } //~ error 36107
[shader("compute")] void reads() { results[0] = used.value; } //~ error 36107
[shader("compute")] void neither() { results[0] = 1; }
