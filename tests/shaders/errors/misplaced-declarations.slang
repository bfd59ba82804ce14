namespace Scene
{
    type_param Material; //~ error 30102
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    property int one { get { return 1; } } //~ error 30102
}
