#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/trace/findings.hpp"
#include "core/trace/reader.hpp"
#include "tests/support/traces.hpp"

namespace waydown::trace {

inline Trace trace_of(const std::string& shorthand) {
  Trace trace = read_trace(test::trace_text(shorthand)).value();
  EXPECT_EQ(trace.damaged_lines, 0U);
  return trace;
}

inline std::vector<Finding> found_in(const std::string& shorthand) { return findings(trace_of(shorthand)); }

/// Each finding as "kind confidence subscriptions/deliveries".
inline std::string verdicts(const std::string& shorthand) {
  std::string text;
  for (const Finding& finding : found_in(shorthand)) {
    text +=
        fmt::format("{}{} {} {}/{}", text.empty() ? "" : ", ", name_of(finding.kind),
                    finding.confirmed ? "confirmed" : "suspect", finding.subscriptions, finding.deliveries);
  }
  return text;
}

/// `records` again and again, with each "@" as 1, 2, 3 and so on.
inline std::string repeated(int times, std::string_view records) {
  std::string text;
  for (int i = 1; i <= times; ++i) {
    for (const char letter : records) text += letter == '@' ? std::to_string(i) : std::string(1, letter);
  }
  return text;
}

}  // namespace waydown::trace
