//@ targets spirv
[require(hlsl)] void direct3dOnly() {}
[shader("compute")] void main() { direct3dOnly(); } //~ error 36107
