//@ expect results: i32 7
interface IRing { associatedtype Next : IRing; static int value(); }
struct Seven : IRing { typealias Next = Seven; static int value() { return 7; } }
RWStructuredBuffer<int> results;

#define EIGHT Next.Next.Next.Next.Next.Next.Next.Next
int farAlong<T : IRing>() { return T.EIGHT.EIGHT.EIGHT.EIGHT.EIGHT.value(); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = farAlong<Seven>(); }
