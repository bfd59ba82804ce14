enum Unfinished; //~ error 20001
static const int scale<let N : int> = N; //~ error 20001
struct Built { __init() -> int {} } //~ error 20001
void all<each T = int>() {} //~ error 20001
[] void unmarked() {} //~ error 20001
static; //~ error 20001
static const float ratio = 2f; //~ error 98002
