RWStructuredBuffer<float> log;
struct Spring : IDifferentiable { float length; property float twice { get { return 2 * length; } } };
[Differentiable] void double_it(float x, out float y) { y = 2 * x; }

[Differentiable] float loses(float x, Spring spring, int steps)
{
    log[0] = x; //~ error 41031
    log[1] = detach(x);
    double_it(x, log[2]); //~ error 41031
    for (int i = 0; i < steps; i++) //~ error 30510
        x *= 2;
    return x + spring.twice; //~ error 41022
}
