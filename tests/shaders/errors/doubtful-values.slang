interface IShape { float area(); }
struct Dot : IShape { float area() { return 0; } };

float measure(bool known)
{
    IShape sure, unsure;
    if (known) sure = Dot(); else sure = Dot();
    if (known) unsure = Dot();
    return sure.area()
        + unsure.area(); //~ error 50101
}

void find(bool known, out float result)
{
    if (known)
        return; //~ warning 41018
    result = 1;
}
