// The parameters of direct imports are bound before those of indirect ones.
//@ targets glsl
//@ preserve-params
//@ contains glsl: binding = 0) uniform texture2D near
//@ contains glsl: binding = 1) uniform texture2D beside
//@ contains glsl: binding = 2) uniform texture2D far
import lib.near_parameter;
import lib.next_parameter;

[shader("compute")] [numthreads(1, 1, 1)]
void main() {}
