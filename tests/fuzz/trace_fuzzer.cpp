#include <cstdint>

#include "core/trace/coverage.hpp"
#include "core/trace/fix_code.hpp"
#include "core/trace/reader.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const auto whole = trace::read_trace(bytes);
  if (!whole) return 0;
  const auto found = trace::findings(*whole);
  for (const trace::Finding& finding : found)
    fuzz::require(!card_text(finding, {}, fix_code(*whole, finding, bytes.substr(0, 240))).empty(),
                  "a finding has a card");
  fuzz::require(!coverage_text(*whole).empty(), "a report says what was watched");
  const bool ended = whole->runs.empty() || whole->runs.back().judged != trace::none;
  fuzz::require(no_end_text(*whole).empty() == ended, "a trace with no end says so");

  // As the command line reads it: in pieces, and keeping less.
  trace::Reader reader("", trace::Detail::findings);
  const std::size_t piece = size % 97 + 1;
  for (std::size_t at = 0; at < size; at += piece) reader.feed(bytes.substr(at, piece));
  reader.finish();
  fuzz::require(trace::findings(reader.trace()).size() == found.size(), "pieces read as the whole does");
  return 0;
}
