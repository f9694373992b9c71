#pragma once

#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/trace/findings.hpp"

namespace waydown::cli {

struct GhostsReport {
  const trace::Trace& trace;
  std::vector<trace::Finding> open;
  std::vector<trace::Finding> accepted;

  std::string json() const;
  /// `folder` is where to look for the game's source.
  std::string text(const Path& folder) const;
};

}  // namespace waydown::cli
