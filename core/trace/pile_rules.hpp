#pragma once

#include <array>
#include <vector>

#include "core/trace/ledger.hpp"

namespace waydown::trace {

/// Lines whose listeners grow in number though none is overdue: within one level, or with no scope at all.
class PileRules {
 public:
  static constexpr std::uint32_t occasions_in_a_level = 10;
  static constexpr std::uint32_t levels = 3;

  explicit PileRules(Ledger& ledger) : ledger_(ledger), trace_(ledger.trace) {}

  void begin_run() { known_ = {}; }
  void subscribed(Index sub, float ms);
  void ended(Index sub);
  void delivered(const Subscription& hearer) {
    if (!hearer.library) last_game_call_ = ledger_.now();
  }

 private:
  /// The live subscriptions of one cause on one channel; within a level, also of one owner and scope.
  struct Pile {
    std::array<Index, 4> key;
    Index newest = none;
    std::uint32_t live = 0;
    std::uint32_t occasions = 0;
  };

  struct Notes {
    std::array<Index, 2> pile{none, none};  ///< within a level, and over levels
    std::array<Index, 2> previous{none, none};
  };

  void add(Index sub, Rule rule, const std::array<Index, 4>& key);
  bool is_new_occasion(Rule rule, const Subscription& last, Index sub);

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Notes> notes_;
  GrowingList<Pile> piles_;
  IndexSet known_;
  std::vector<bool> tidy_;  ///< by cause: one of its listeners has been removed on its own
  Index last_game_call_ = 0;
  float now_ms_ = -1;
};

}  // namespace waydown::trace
