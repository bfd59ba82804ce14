// The caller stands in for the writer or the reader that a field's qualifiers leave out.
//@ targets hlsl
//@ contains hlsl: float seen : read(miss) : write(caller);
//@ contains hlsl: float left : read(caller) : write(miss);
struct [raypayload] Marks
{
    float seen : read(miss);
    float left : write(miss);
    float kept : read(caller);
    float sent : write(caller);
    float late : read(anyhit) : write(closesthit);
}

[shader("miss")] void sky(inout Marks marks) { marks.left = marks.seen; }
