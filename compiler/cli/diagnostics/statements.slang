//# STRAY_EXIT
void stop() { break; }

//# RETURN_WITHOUT_VALUE
float twice(float x) { return; }

//# NEEDLESS_TRY
int one() { return 1; }
int two() throws int { return 1 + (try one()); }

//# UNCAUGHT
int parse() throws int { throw 1; }
int read() { return try parse(); }

//# MISSING_TRY
int parse() throws int { throw 1; }
int read() throws int { return parse(); }

//# WRONG_ERROR_TYPE
enum Fault { Empty }
int parse() throws Fault { throw Fault.Empty; }
int read() throws int { return try parse(); }

//# THROW_IN_DEFER
void close() throws int { defer { throw 1; } }

//# THROWN_TYPE
enum Fault { Empty }
void parse() throws Fault { throw 1; }

//# WRONG_COUNTER
void clear(inout int grid[4], int row) { for (int column = 0; column < 4; row++) grid[column] = 0; }

//# COUNTER_RUNS_AWAY
void clear(inout int cells[4]) { for (int i = 0; i < 4; i--) cells[i] = 0; }

//# DUPLICATE_CASE
int pick(int mode)
{
    switch (mode) { case 1: return 2; case 1: return 3; default: return 4; }
}

//# CANNOT_UNROLL
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { [ForceUnroll] for (int i = 1; i < results[0]; i++) results[i] = 0; }

//# UNREACHABLE
float half_of(float x) { return x; x /= 2; }

//# MISSING_RETURN
#language slang 2025
float twice(float x) { x *= 2; }

//# MAY_NOT_RETURN
float sign(float x) { if (x < 0) return -1; }

//# UNINITIALIZED
float total() { float sum; return sum + 1; }

//# OUTPUT_NOT_WRITTEN
void root(float x, out float result) { if (x >= 0) result = sqrt(x); }

//# RECURSION
RWStructuredBuffer<float> results;
float power(int n) { return n == 0 ? 1 : 2 * power(n - 1); }
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { results[0] = power(int(id)); }
