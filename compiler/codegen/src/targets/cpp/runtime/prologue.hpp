#include <atomic>
#include <bit>
#include <cmath>
#include <coroutine>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <limits>
#include <new>
#include <optional>
#include <type_traits>
#include <vector>

#ifndef SLANG_PREFIX
#define SLANG_PREFIX slang_
#endif
#define SLANG_JOIN(left, right) left##right
#define SLANG_EXPAND_AND_JOIN(left, right) SLANG_JOIN(left, right)
#define SLANG_SYMBOL(name) SLANG_EXPAND_AND_JOIN(SLANG_PREFIX, name)

namespace {
namespace slang {
