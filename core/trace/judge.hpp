#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/trace/trace.hpp"

namespace waydown::trace {

/// Applies the rules of findings as records arrive, and writes their history to Trace::groups.
class Judge {
 public:
  explicit Judge(Trace& trace) : trace_(trace) {}

  void begin_run();
  void subscribed(Index sub);
  void became_ghost(Index sub);
  void lost_owner(Index sub);
  void ended(Index sub);
  void published(const Event& event);
  void delivered(const Delivery& delivery, const Subscription& hearer);

 private:
  struct Notes {
    Index member = none;  ///< its place in its ghost group
    Index twins = none;
    bool called = false;
    bool called_as_ghost = false;
    bool orphan = false;
  };

  /// Subscriptions that share bus, topic, owner and handler.
  struct Twins {
    std::uint32_t live = 0;
    Index newest_event = none;
  };

  /// The ghosts of one group in this run. Two runs of a game that subscribes only once prove nothing.
  struct Tally {
    bool confirmed_before = false;
    std::unordered_map<Index, std::uint32_t> by_scope;
  };

  Index now() const { return trace_.size(); }
  Index cause_of(Index sub);
  Group& group_of(Index sub, FindingKind kind);
  Verdict& amend(Group& group);
  Index join(Index sub, FindingKind kind);
  void count_ghost(Index sub, bool joins);
  void ghost_ended(Index sub);
  void look_for_twin(Index sub);
  void check_double_call(const Delivery& delivery);
  std::uint64_t channel(Text topic, Index bus) const;
  void check_losses(const Event& event, std::set<std::pair<Index, Index>>& losses);
  bool has_returned(const Subscription& lost) const;
  std::set<Index> causes_listening(const Event& event) const;

  Trace& trace_;
  GrowingList<Notes> notes_;
  IndexSet causes_;
  std::vector<std::string> cause_keys_;
  std::unordered_map<std::string, std::uint32_t> key_uses_;
  IndexSet latest_twin_;
  std::vector<Twins> twins_;
  std::unordered_map<Index, Tally> tallies_;  ///< by cause
  /// Subscriptions that were cut off and may yet be missed: (bus, subscription) by topic and bus name.
  std::unordered_map<std::uint64_t, std::set<std::pair<Index, Index>>> losses_;
  /// By cause and topic, for those with a loss: the record of the latest subscription.
  std::unordered_map<std::uint64_t, Index> returns_;
};

}  // namespace waydown::trace
