#pragma once

#include <cstdio>
#include <cstdlib>

namespace waydown::fuzz {

/// The input is read under this name, so that a types file that it names is one of those compiled in.
inline constexpr const char* input_name = "builtin:levels/examples/input";

/// A broken promise counts as a crash, so that libFuzzer keeps the input.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace waydown::fuzz
