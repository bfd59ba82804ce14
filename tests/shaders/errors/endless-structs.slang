struct Chain //~ error 41001
{
    Chain next;
}
struct Tower<T> : IDifferentiable //~ error 41001
{
    Tower<Tower<T>> above;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Chain chain = { 1 }; //~ error 39997
}
