//# UNCLOSED_CONDITIONAL
#ifdef SHADOWS
float bias;

//# DIRECTIVE_WITHOUT_IF
float bias;
#endif

//# DIRECTIVE_AFTER_ELSE
#ifdef HIGH
#else
#elif defined(LOW)
#endif

//# UNKNOWN_DIRECTIVE
#import "lighting.slang"

//# EXPECTED_IN_DIRECTIVE
#include lighting

//# TOKENS_AFTER_DIRECTIVE
#ifdef SHADOWS && FOG
#endif

//# EXPECTED_IN_CONDITION
#if 2 >
#endif

//# DIVISION_BY_ZERO_IN_CONDITION
#define TILES 0
#if 64 / TILES > 1
#endif

//# EXPECTED_IN_DEFINED
#if defined()
#endif

//# UNDEFINED_IN_CONDITION
#if QUALITY > 1
#endif

//# UNKNOWN_LANGUAGE_VERSION
#language slang 1999

//# UNKNOWN_LANGUAGE
#language wgsl 2025

//# INCLUDE_NOT_FOUND
#include "common.h"

//# CYCLIC_INCLUDE
#include "common.h"
//# file common.h
#include "common.h"

//# MACRO_REDEFINED
#define TILE 8
#define TILE 16

//# EXPECTED_IN_MACRO_PARAMETERS
#define SQUARE(float x) x * x

//# MISPLACED_PASTE
#define NAME(prefix) prefix ##

//# STRAY_HASH
#define QUOTE(text) #word

//# DUPLICATE_MACRO_PARAMETER
#define SUM(a, a) a + a

//# WRONG_MACRO_ARGUMENT_COUNT
#define SUM(a, b) a + b
static const int total = SUM(1);

//# UNCLOSED_MACRO_ARGUMENTS
#define SUM(a, b) a + b
static const int total = SUM(1, 2;

//# UNKNOWN_PRAGMA
#pragma optimize(off)

//# WARNING_POP_WITHOUT_PUSH
#pragma warning(pop)

//# WARNING_PUSH_WITHOUT_POP
#pragma warning(push)

//# UNKNOWN_WARNING_SPECIFIER
#pragma warning(ignore : 30081)

//# USER_ERROR
#ifndef TILE
#error TILE must be defined
#endif

//# USER_WARNING
#warning this path is slow
