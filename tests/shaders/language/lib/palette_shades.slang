implementing palette;

int shade() { return 40; }
