struct Point { float x; float y; }
void stop(Point point) { abort("%f", point); } //~ error 55211
