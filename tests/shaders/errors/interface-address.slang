interface IShape { float area(); }
float viaPointer(IShape shape) { IShape* pointer = &shape; return 0; } //~ error 30019
