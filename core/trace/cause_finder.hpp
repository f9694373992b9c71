#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/trace/trace.hpp"

namespace waydown::trace {

/// Finds the game's own line behind each subscription, and gathers those of one line into a Cause.
class CauseFinder {
 public:
  explicit CauseFinder(Trace& trace) : trace_(trace) {}

  /// Sets its `site` and `cause`.
  void place(Index sub);

 private:
  /// A place that was reached from other places. It is a wrapper if what it subscribes depends on its caller.
  struct Callee {
    bool wrapper = false;
    std::set<Text> callers;  ///< each a whole list of frames, since the caller may be a wrapper too
    std::set<std::pair<Text, Text>> subscribed;  ///< topics and handlers
    std::vector<Index> subs;
  };

  /// Subscriptions with the same Key have the same cause.
  struct Key {
    Text type{}, site{};
    Text through{};           ///< the engine's place, or the list of possible sites
    Text topic{}, handler{};  ///< only where there is no site
    bool operator==(const Key&) const = default;
  };

  void find_site(Index sub, bool is_new);
  bool is_wrapper(Text place, Text callers, Index sub);
  Key key_of(const Subscription& sub) const;
  Index& entry_for(const Key& key);
  void move_cause(Index sub);
  IdKey numbered(IdKey key, std::unordered_map<std::string, std::uint32_t>& uses) const;
  void name(Index cause, const Key& key, bool has_line_to_itself);

  Trace& trace_;
  std::unordered_map<Text, Callee> callees_;
  std::vector<Index> misplaced_;  ///< subscriptions whose site has turned out to be a wrapper
  IndexSet known_;
  std::vector<std::pair<Key, Index>> causes_;  ///< what `known_` points into
  std::unordered_map<std::string, std::uint32_t> key_uses_, first_release_uses_;
  std::unordered_map<std::string, IdKey> first_release_keys_;  ///< by class and line
};

}  // namespace waydown::trace
