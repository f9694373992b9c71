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
  enum PileOf : std::uint8_t { any_owner, one_owner };

  struct Ghost {
    Index member = none;                     ///< none once it has been let off
    std::array<Index, 2> piles{none, none};  ///< by PileOf
    bool called = false;
    bool called_in_passing = false;  ///< by the event in which it became a ghost
    bool orphan = false;
  };

  struct Evidence {
    std::array<std::uint32_t, 2> piles{};  ///< by PileOf: those with live ghosts of several scopes
    std::array<bool, 2> pile_called{};     ///< which stands even if the game removes them later
    bool owners_return = false;            ///< so the game keeps them, and each may rightly have a listener

    bool was_called() const { return pile_called[one_owner] || (pile_called[any_owner] && !owners_return); }
    bool piles_up() const {
      return was_called() || piles[one_owner] > 0 || (piles[any_owner] > 0 && !owners_return);
    }
  };

  void note_call(Index sub, Ghost& ghost, Index event_record);
  void join_piles(Index sub, Ghost& ghost);
  void join_pile(Index sub, Ghost& ghost, PileOf kind, Index owner);
  void leave_piles(Index sub, Ghost& ghost);
  bool is_orphan(const Subscription& sub, const Ghost& ghost) const;
  bool is_let_off(const Subscription& sub, const Ghost& ghost) const;
  bool was_handed_over(const Subscription& sub) const;
  void weigh(Index sub, Ghost& ghost);

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Ghost> ghosts_;       ///< by subscription
  GrowingList<Evidence> evidence_;  ///< by cause
  /// A pile is the live ghosts of one cause on one channel, counted by scope. Each run has its own channels.
  std::map<std::array<Index, 4>, Index> known_piles_;
  std::vector<std::unordered_map<Index, std::uint32_t>> piles_;
};

}  // namespace waydown::trace
