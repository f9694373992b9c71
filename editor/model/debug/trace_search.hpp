#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/trace/trace.hpp"

namespace waydown::editor {

/// Matches what the user typed against a trace's names. A million rows share few names, so each is tried
/// once.
class TraceSearch {
 public:
  explicit TraceSearch(std::string_view typed = {}) : typed_(trim(typed)) {}

  bool empty() const { return typed_.empty(); }
  bool matches_text(const trace::Trace& trace, trace::Text text) {
    return recall(texts_, static_cast<trace::Index>(text), [&] { return holds(trace.text[text]); });
  }
  bool matches_scope(const trace::Trace& trace, trace::Index scope) {
    return recall(scopes_, scope, [&] { return holds(trace.scope_label(scope)); });
  }
  bool matches_object(const trace::Trace& trace, trace::Index object) {
    return recall(objects_, object, [&] {
      return holds(trace.object_label(object)) || matches_text(trace, trace.objects[object].type);
    });
  }
  bool matches_sub(const trace::Trace& trace, const trace::Subscription& sub) {
    return empty() || matches_text(trace, sub.topic) || matches_text(trace, sub.site) ||
           matches_text(trace, sub.handler) || matches_scope(trace, sub.scope) ||
           matches_object(trace, sub.owner);
  }

 private:
  enum class Known : std::uint8_t { not_yet, no, yes };

  bool holds(std::string_view text) const { return contains_any_case(text, typed_); }

  template <class Test>
  static bool recall(std::vector<Known>& known, trace::Index index, Test test) {
    if (index == trace::none) return false;
    if (index >= known.size()) known.resize(std::size_t{index} + 1);
    if (known[index] == Known::not_yet) known[index] = test() ? Known::yes : Known::no;
    return known[index] == Known::yes;
  }

  std::string typed_;
  std::vector<Known> texts_, scopes_, objects_;
};

}  // namespace waydown::editor
