#pragma once

#include <vector>

#include "core/trace/ledger.hpp"

namespace waydown::trace {

/// An owner that adds a handler which it already has.
class DuplicateRule {
 public:
  explicit DuplicateRule(Ledger& ledger) : ledger_(ledger), trace_(ledger.trace) {}

  void begin_run() { latest_twin_ = {}; }
  void subscribed(Index sub);
  void ended(Index sub);
  void delivered(const Delivery& delivery) {
    if (notes_[delivery.sub].twins != none) check_double_call(delivery);
  }

 private:
  struct Notes {
    Index twins = none;
  };

  /// Subscriptions that share bus, topic, owner and handler.
  struct Twins {
    std::uint32_t live = 0;
    Index newest_event = none;
  };

  void check_double_call(const Delivery& delivery);

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Notes> notes_;
  IndexSet latest_twin_;
  std::vector<Twins> twins_;
};

}  // namespace waydown::trace
