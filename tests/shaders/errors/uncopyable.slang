[__NonCopyableType] struct Ticket { int number; };
void capture(Ticket ticket) { let read = () => ticket.number; } //~ error 30112
void conjure() { Texture2D albedo = {}; } //~ error 30513
