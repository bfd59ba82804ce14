// The index of a hit's triangle takes a feature that ray pipelines do not bring.
[shader("closesthit")]
void shade(inout uint found, BuiltInTriangleIntersectionAttributes hit) { found = PrimitiveIndex(); }
