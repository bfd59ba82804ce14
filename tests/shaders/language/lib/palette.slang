module palette;

__include palette_shades;

public namespace colour { public int bright() { return shade() + levels; } }

extern static const int levels = 1;
