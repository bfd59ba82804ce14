[shader("compute")] [numthreads(1, 1, 1)] void main() {}
[shader("compute")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {} //~ error 30200
