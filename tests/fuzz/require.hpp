#pragma once

#include <cstdio>
#include <cstdlib>

namespace waydown::fuzz {

/// A broken promise counts as a crash, so that libFuzzer keeps the input.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace waydown::fuzz
