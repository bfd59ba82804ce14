// Only data passes between the stages of a ray.
//@ targets spirv glsl hlsl
struct Bounds { float radius; }
struct Lit { Texture2D<float> shadow; float light; }
ConstantBuffer<Bounds> bounds;
Texture2D<float> shadow;

[shader("intersection")]
void sphere()
{
    ReportHit(1, 0, bounds); //~ error 55205
}

[shader("raygeneration")]
void cast()
{
    Lit lit = { shadow, 0 };
    CallShader(0, lit); //~ error 55205 spirv
}
