// Only `if`s can be laid out flat, so 1,024 levels of `switch` are too many.
//@ targets spirv glsl
RWStructuredBuffer<int> cells;

#define TIMES4(X) X X X X
#define TIMES1024(X) TIMES4(TIMES4(TIMES4(TIMES4(TIMES4(X)))))
#define OPEN switch (cells[0]) { case 1: //~ error 55205
#define CLOSE }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    TIMES1024(OPEN) cells[1] = 1; TIMES1024(CLOSE)
}
