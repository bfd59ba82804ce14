// Each kernel binds three buffers, not nine.
typealias In = StructuredBuffer<float>;
typealias Out = RWStructuredBuffer<float>;
[shader("compute")] [numthreads(1, 1, 1)] void plus(In a, In b, Out c) { c[0] = a[0] + b[0]; }
[shader("compute")] [numthreads(1, 1, 1)] void minus(In a, In b, Out c) { c[0] = a[0] - b[0]; }
[shader("compute")] [numthreads(1, 1, 1)] void times(In a, In b, Out c) { c[0] = a[0] * b[0]; }
