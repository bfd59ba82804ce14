// Each level is read in several ways, which must not multiply.
struct Level0 { int leaf; }
struct Level1 { Level0 inner; float weight; }
struct Level2 { Level1 inner; float weight; }
struct Level3 { Level2 inner; float weight; }
struct Level4 { Level3 inner; float weight; }
struct Level5 { Level4 inner; float weight; }
struct Level6 { Level5 inner; float weight; }
struct Level7 { Level6 inner; float weight; }
struct Level8 { Level7 inner; float weight; }
struct Level9 { Level8 inner; float weight; }
struct Level10 { Level9 inner; float weight; }
struct Level11 { Level10 inner; float weight; }
struct Level12 { Level11 inner; float weight; }
struct Level13 { Level12 inner; float weight; }
struct Level14 { Level13 inner; float weight; }
struct Level15 { Level14 inner; float weight; }
struct Level16 { Level15 inner; float weight; }
void fill() { Level16 deep = { { { { { { { { { { { { { { { { { "text" }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }, 1 }; } //~ error 30019
