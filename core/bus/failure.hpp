#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>

// The bus also builds with -fno-exceptions, so these are its only ways to throw and catch.
namespace waydown::detail {

template <class Failure>
[[noreturn]] void throw_or_abort(const Failure& failure) {
#ifdef __cpp_exceptions
  throw Failure(failure);
#else
  std::fprintf(stderr, "%s\n", failure.what());
  std::abort();
#endif
}

/// What `work` threw, or null.
template <class Work>
std::exception_ptr failure_of(Work work) {
#ifdef __cpp_exceptions
  try {
    work();
  } catch (...) {
    return std::current_exception();
  }
#else
  work();
#endif
  return nullptr;
}

}  // namespace waydown::detail
