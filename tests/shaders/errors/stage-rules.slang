struct Corner { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)]
void main(out vertices Corner corners[3], out indices uint3 faces[1]) {} //~ error 38047
