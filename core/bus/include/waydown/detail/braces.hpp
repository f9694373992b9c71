#pragma once

#include <cstdint>

#if __has_cpp_attribute(clang::lifetimebound)
#define WAYDOWN_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define WAYDOWN_LIFETIME_BOUND
#endif

namespace waydown::detail {

/// A temporary that is made beside a payload's braced list of fields, and so ends when that list does.
class Braces {
 public:
  Braces();
  Braces(const Braces&) = delete;
  Braces& operator=(const Braces&) = delete;
  ~Braces();

  /// 0 when too many are alive to keep track of.
  std::uint32_t stamp() const { return stamp_; }
  static void warn_if_ended(std::uint32_t stamp);

 private:
  std::uint32_t stamp_ = 0;
};

}  // namespace waydown::detail
