#include "waydown/ghost_check.hpp"

#include <cstdint>

#include "core/trace/findings.hpp"
#include "core/trace/fix_code.hpp"
#include "core/trace/reader.hpp"

namespace waydown {

// With no limit, since a check that dropped records could pass by mistake.
GhostCheck::GhostCheck() : recorder_(Recorder::in_memory({.clock = false, .memory_limit = SIZE_MAX})) {}

std::string GhostCheck::findings(Report report) {
  trace_ += recorder_.take();
  trace::Reader reader("the test's trace", trace::Detail::findings);
  reader.feed(trace_);
  reader.finish();
  if (reader.refusal()) return describe(*reader.refusal());
  std::string text;
  for (const trace::Finding& finding : trace::findings(reader.trace())) {
    if (finding.confirmed || report == Report::everything)
      text += trace::card_text(finding, {}, fix_code(reader.trace(), finding));
  }
  return text;
}

}  // namespace waydown
