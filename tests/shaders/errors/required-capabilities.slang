//@ targets spirv
[require(hlsl)] void direct3dOnly() {}
[require(fragment)] void fragmentOnly() {}
[require(sm_6_6)] void recent() {}
[require(spvShaderClockKHR)] void clocked() {}
[require(hlsl)] struct Direct3dData { int value; }
void inferred() { direct3dOnly(); }

[require(spirv)] void otherTarget() { inferred(); } //~ error 36108
[require(spirv)] void otherType(Direct3dData data) {} //~ error 36108
[require(spirv)] void everyStage() { fragmentOnly(); } //~ error 36117
[require(vertex)] void discards() { discard; } //~ error 36117
[require(compute)] float outsideRays() { return RayTMin(); } //~ error 36117
[require(sm_6_0)] void older() { recent(); } //~ error 36104
[require(spirv)] void unclocked() { clocked(); } //~ error 36104
[require(hlsl)] [require(spirv)]
void lacksCase() { __target_switch { case hlsl: direct3dOnly(); } } //~ error 36108

[require(hlsl)] [require(spirv)]
void switches() { __target_switch { case spirv: return; default: direct3dOnly(); } }
[require(sm_6_10)] void newer() { recent(); }
[require(hlsl)] [require(spirv)]
struct Parent { [require(spirv, spvShaderClockKHR)] void method() { __target_switch { case spirv: clocked(); default: return; } } }

void impossible()
{
    inferred();
    clocked(); //~ error 36100
}

[require(hlsl)] [require(spirv)] interface IBoth {}
[require(hlsl)] struct Fewer : IBoth {} //~ error 36118
[require(sm_5_0)] interface IOld {}
[require(sm_6_0)] struct Newer : IOld {} //~ error 36114
[require(spirv)] extension Direct3dData {} //~ error 36100

interface IRun { [require(hlsl)] void run(); }
struct More : IRun
{
    [require(hlsl)] [require(glsl)] void run() {} //~ error 36108
}

[shader("compute")] void main() {}
