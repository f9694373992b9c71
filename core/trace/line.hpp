#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "core/base/result.hpp"
#include "core/trace/reader.hpp"

namespace waydown::trace {

/// One record as it was written, with its ids not yet looked up. What is absent has its default.
struct Line {
  Kind kind = Kind::other;
  Id scope, bus, object, sub, owner, by, event, cause, cause_sub, sender, same;
  Text name{}, type{}, ref{}, topic{}, handler{};
  Call call;       ///< of a removal, only the site
  Text remark{};   ///< `engine`, `api` or `note`
  Text payload{};  ///< `data` or `answer`
  Why why = Why::unknown;
  bool once = false, library = false, query = false, kept = false, guessed = false;
  bool marks_done = false;
  bool sees = true;  ///< `calls` or `watched`
  /// Set the first time that a skipped word is nearly a known one. It is good until the next line.
  std::string_view slip;
  std::int64_t count = 0;
  std::optional<std::int64_t> turn;
  std::optional<double> ms;
  std::optional<std::array<float, 2>> at;
};

inline bool present(Id id) { return id.code != none; }

class LineParser {
 public:
  LineParser(TextPool& pool, Detail detail);
  ~LineParser();

  /// For speed alone: shows it the text whose lines come next. Gives how much of that it has taken in.
  std::size_t look_ahead(std::string_view text);

  /// An error's kind is "syntax" when the text is not strict JSON; else "format", "limit" or "version".
  /// It is no Result<>, since making one of those costs a noticeable part of reading a line.
  std::optional<Error> parse(std::string_view json, Line& line);

 private:
  class Fields;
  std::unique_ptr<Fields> fields_;
};

}  // namespace waydown::trace
