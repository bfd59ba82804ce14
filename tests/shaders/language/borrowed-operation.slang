//@ input numbers: i32 1 5
//@ expect numbers: i32 0 1
RWStructuredBuffer<int2> numbers;

__intrinsic_op(cmpGT) vector<bool, N> greaterThan<T, let N : int>(vector<T, N> x, vector<T, N> y);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { numbers[0] = greaterThan(numbers[0], int2(3)); }
