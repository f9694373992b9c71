#pragma once

#include <unordered_map>
#include <vector>

#include "core/trace/ledger.hpp"

namespace waydown::trace {

/// A line that, in every run of its level, subscribes just after the only event that it could have heard.
class LateRule {
 public:
  explicit LateRule(Ledger& ledger) : ledger_(ledger), trace_(ledger.trace) {}

  void subscribed(Index sub);
  void closed(Index scope);
  void delivered(const Subscription& hearer) {
    if (!lines_[hearer.cause].in_time) clear(hearer.cause);
  }

 private:
  struct Line {
    bool in_time = false;
    Index first_late = none;  ///< a subscription, which waits for a second run
    Index last_scope = none;
  };

  void clear(Index cause);

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Line> lines_;                                ///< by cause
  std::unordered_map<Index, std::vector<Index>> waiting_;  ///< by scope: those that came after an event
};

}  // namespace waydown::trace
