int unfinished(bool early) { if (early) return 1; } //~ warning 41010
int unread() { int value; return value; } //~ warning 41016
void strays() { break; } //~ error 30003
enum Fault { Bad }
void loud() { throw Fault.Bad; } //~ error 30093
