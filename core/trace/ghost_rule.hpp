#pragma once

#include <array>
#include <map>
#include <unordered_map>
#include <vector>

#include "core/trace/ledger.hpp"

namespace waydown::trace {

/// Subscriptions that outlive their scope or their owner.
class GhostRule {
 public:
  explicit GhostRule(Ledger& ledger) : ledger_(ledger), trace_(ledger.trace) {}

  /// It has become a ghost, or there is news of its scope or its owner.
  void overdue(Index sub);
  void delivered(const Delivery& delivery);
  void ended(Index sub);

 private:
  struct Ghost {
    Index member = none;  ///< none once it has been let off
    Index pile = none;
    bool called = false;
    bool called_in_passing = false;  ///< by the event in which it became a ghost
    bool orphan = false;
  };

  struct Evidence {
    std::uint32_t piles = 0;   ///< with live ghosts of several scopes
    bool pile_called = false;  ///< which stands even if the game removes them later
  };

  void note_call(Index sub, Ghost& ghost, Index event_record);
  void join_pile(Index sub, Ghost& ghost);
  void leave_pile(Index sub, Ghost& ghost);
  bool is_orphan(const Subscription& sub, const Ghost& ghost) const;
  bool is_let_off(const Subscription& sub, const Ghost& ghost) const;
  bool was_handed_over(const Subscription& sub) const;
  void weigh(Index sub, Ghost& ghost);

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Ghost> ghosts_;       ///< by subscription
  GrowingList<Evidence> evidence_;  ///< by cause
  /// A pile is the live ghosts of one cause on one channel, counted by scope. Each run has its own channels.
  std::map<std::array<Index, 3>, Index> known_piles_;
  std::vector<std::unordered_map<Index, std::uint32_t>> piles_;
};

}  // namespace waydown::trace
