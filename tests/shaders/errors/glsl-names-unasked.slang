vec2 unasked; //~ error 30015
