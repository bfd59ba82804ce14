[Differentiable] float halved(float x) { while (x > 1) x /= 2; return x; } //~ error 30510
