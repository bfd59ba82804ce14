struct Corner { float4 position : SV_Position; }
void nudge(out vertices Corner corners[3]) { corners[0].position += 1; } //~ error 54005
void unmarked(vertices Corner corners[3]) {} //~ warning 54001
