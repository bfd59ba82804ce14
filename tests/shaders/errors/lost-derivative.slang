float opaque(float x) { return x; }
[Differentiable] float lossy(float x) { return opaque(x) + no_diff opaque(x); } //~ error 41022
