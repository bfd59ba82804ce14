//@ expect answers: i32 1 0 1 1 12 16 3 0 7
RWStructuredBuffer<int> answers;

struct Padded { int2 wide; int narrow; };
struct Aligned { double wide; int narrow; };

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    answers[0] = __isFloat<half>();
    answers[1] = __isSignedInt<uint>();
    answers[2] = __isUnsignedInt<uint>();
    answers[3] = __type_equals(1, 2);
    answers[4] = __sizeOf<Padded>();
    answers[5] = __naturalStrideOf<Aligned>();
    let grown = __vectorReshape<3>(__int_cast<int>(uint2(2, 3)));
    answers[6] = grown.y;
    answers[7] = grown.z + __default<Padded>().narrow;
    answers[8] = asDynamicUniform(7);
}
