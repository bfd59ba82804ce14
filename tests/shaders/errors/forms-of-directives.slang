#ifdef A B //~ error 15103
#endif A //~ error 15103
#pragma //~ error 15102
#pragma warning //~ error 15102
#pragma warning(disable : lossy) //~ error 15102
#version new //~ error 15102
#pragma (once) //~ error 15102
