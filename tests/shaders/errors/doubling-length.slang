// Each constant doubles the size of the expression that would give the length.
[vk::constant_id(0)] const int c0 = 1;
static const int c1 = (c0 * c0) % 7 + 1;
static const int c2 = (c1 * c1) % 7 + 1;
static const int c3 = (c2 * c2) % 7 + 1;
static const int c4 = (c3 * c3) % 7 + 1;
static const int c5 = (c4 * c4) % 7 + 1; //~ error 39997
static const int c6 = (c5 * c5) % 7 + 1;
static const int c7 = (c6 * c6) % 7 + 1;
static const int c8 = (c7 * c7) % 7 + 1;
groupshared float shared[c8];
