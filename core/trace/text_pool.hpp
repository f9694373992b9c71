#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace/index.hpp"

namespace waydown::trace {

/// A string of a TextPool. Equal strings are equal Texts.
enum class Text : std::uint32_t { empty = 0 };

/// Holds each distinct string once. Its views stay good for as long as it lives.
class TextPool {
 public:
  TextPool() = default;
  TextPool(TextPool&&) = default;
  TextPool& operator=(TextPool&&) = default;

  Text add(std::string_view text);
  std::string_view operator[](Text text) const { return views_[static_cast<std::size_t>(text)]; }
  std::size_t size() const { return views_.size(); }

 private:
  std::string_view store(std::string_view text);

  std::deque<std::string> blocks_;
  std::vector<std::string_view> views_{std::string_view("")};
  IndexSet known_;
};

}  // namespace waydown::trace
