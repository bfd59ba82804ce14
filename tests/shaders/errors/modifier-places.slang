static struct Counter {}; //~ error 31201
uniform void reset() {} //~ error 31201
inline int count; //~ error 31201
static uniform float gain; //~ error 31202
uniform const int* numbers; //~ error 20017

void locals()
{
    uniform int a = 1; //~ error 31201
    nointerpolation float b = 1; //~ error 31201
    volatile int c = 1; //~ error 31201
    row_major float2x2 fine = 1;
}
