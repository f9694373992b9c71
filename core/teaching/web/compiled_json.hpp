#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/types/term.hpp"

// A compiled level for the JavaScript runtime. The typedefs in core/teaching/page describe it. It is written
// and read by one release, inside one page, so it is no promise.
namespace waydown::teaching {

/// `level` has no validation error.
std::string compiled_json(const Level& level, std::string_view title);

/// A number, or ["operation", value, operands...].
std::string term_json(const Term& term);
std::string rect_json(Rect area);
/// Joins items that are JSON already.
std::string json_array(const std::vector<std::string>& items);

/// Numbers texts in the order they first come, and keeps each once.
class TextPool {
 public:
  std::size_t number_of(std::string text);
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

}  // namespace waydown::teaching
