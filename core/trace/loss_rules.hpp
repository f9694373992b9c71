#pragma once

#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/trace/ledger.hpp"

namespace waydown::trace {

/// Listeners that ended before they were due, and then missed an event.
class LossRules {
 public:
  explicit LossRules(Ledger& ledger) : ledger_(ledger), trace_(ledger.trace) {}

  void begin_run();
  void subscribed(Index sub);
  void ended(Index sub, Remover remover);
  void opened(Index scope) { ++open_levels_[trace_.scopes[scope].name]; }
  void closed(Index scope);
  void published(const Event& event);
  void delivered(const Subscription& hearer);

 private:
  struct Loss {
    Index bus;
    Index sub;
    Rule rule;
    auto operator<=>(const Loss&) const = default;
  };

  struct Line {
    Index last_sub = none;
    bool many = false;  ///< it subscribes more than once to a topic in one scope
    bool called = false;

    /// Short-lived objects rightly do, but they come in numbers, and some of them get a call.
    bool may_die_unheard() const { return many || called; }
  };

  /// A listener from before any level, which a level has removed.
  struct Parting {
    Index sub;
    bool in_clean_up;
  };

  std::uint64_t named_channel(Text topic, Index bus) const;
  void await(Index sub, Rule rule);
  Text file_of(Text site);
  void swept(Index sub, Remover remover);
  void finish_sweep();
  void find_neighbours(const std::vector<Index>& subs);
  void check_losses(const Event& event, std::set<Loss>& losses);
  bool has_returned(const Subscription& lost) const;
  bool is_sure(const Subscription& lost, const Event& event) const;
  std::set<Index> causes_listening(const Event& event) const;

  Ledger& ledger_;
  Trace& trace_;
  GrowingList<Line> lines_;  ///< by cause
  /// Subscriptions that may yet be missed, by topic and bus name.
  std::unordered_map<std::uint64_t, std::set<Loss>> losses_;
  /// By cause and topic, for those with a loss: the record of the latest subscription.
  std::unordered_map<std::uint64_t, Index> returns_;
  std::vector<Index> sweep_;  ///< what the latest remove-all took from its own scope
  Remover sweeper_;
  std::unordered_map<Index, std::vector<Parting>> partings_;  ///< by the scope that removed them
  std::unordered_map<Text, std::uint32_t> open_levels_;       ///< by name
  std::unordered_map<Text, Text> files_;                      ///< by site
  Index last_event_ = 0;                                      ///< a record
  bool in_clean_up_ = false;  ///< the game's handler that was called last is one for teardown
};

}  // namespace waydown::trace
