#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/trace/trace.hpp"
#include "editor/model/debug/row_set.hpp"

namespace waydown::editor {

enum class SubColumn { state, topic, owner, scope, site, calls };
enum class SubGrouping { flat, topic, scope, owner };
/// `listening` is the healthy ones and the ghosts; `ever` adds those that have ended.
enum class SubFilter { listening, ghosts, ever, healthy };

struct TableQuery {
  SubFilter filter = SubFilter::listening;
  std::string search;
  bool engine = false;               ///< engine code's subscriptions; its ghosts are always listed
  trace::Index cause = trace::none;  ///< only those from this place in the code
  SubGrouping grouping = SubGrouping::flat;
  SubColumn sort = SubColumn::state;
  bool reversed = false;
  std::set<std::uint32_t> folded;  ///< keys of groups

  bool operator==(const TableQuery&) const = default;
};

/// A subscription, or when `sub` is none the heading of a group.
struct TableRow {
  trace::Index sub = trace::none;
  std::uint32_t key = 0;  ///< the group's topic, scope or owner
  std::uint32_t members = 0;
  std::uint32_t ghosts = 0;

  bool operator==(const TableRow&) const = default;
};

/// The subscriptions at one moment, filtered, grouped and sorted.
///
/// Every row that the query could ever show has a fixed place, one for each phase of its subscription. Moving
/// in time only shows and hides places, so it costs as much as what changed in between, not as the trace.
class SubscriberTable {
 public:
  TableQuery query;

  void update(const trace::Trace& trace, trace::Cursor cursor);
  /// For another trace. What the query says about the old one goes too.
  void forget();

  std::size_t size() const { return shown_.size(); }
  TableRow row(std::size_t index) const;
  std::optional<std::size_t> row_of(trace::Index sub) const;
  /// The subscriptions in order, those of folded groups too.
  std::vector<trace::Index> subscriptions(const trace::Trace& trace) const;
  std::uint32_t group_key(const trace::Subscription& sub) const;

 private:
  struct Place {
    trace::Index sub;
    std::uint32_t heading;
  };
  struct Heading {
    TableRow row;
    std::uint32_t place;
    bool folded;
  };
  struct Checkpoint {
    RowSet shown;
    std::vector<Heading> headings;
  };
  struct Candidate;

  bool lists(trace::Phase phase) const;
  bool is_stale(const trace::Trace& trace, trace::Cursor cursor) const;
  std::vector<Candidate> candidates(const trace::Trace& trace, trace::Cursor cursor) const;
  void sort(const trace::Trace& trace, std::vector<Candidate>& rows) const;
  void lay_out(const trace::Trace& trace, trace::Cursor cursor);
  void jump_towards(std::size_t target);
  void show(trace::Index sub, trace::Phase phase, int change);

  std::optional<TableQuery> laid_out_;
  trace::Cursor cursor_ = 0;
  std::uint32_t amendments_ = 0;
  std::size_t changes_known_ = 0;
  std::size_t changes_applied_ = 0;
  std::vector<Place> places_;
  std::vector<std::array<std::uint32_t, 4>> places_by_phase_;
  std::vector<Heading> headings_;
  RowSet shown_;
  /// The table after every `stride_` changes, kept as they are first passed, so that a long jump starts
  /// nearby.
  std::vector<Checkpoint> checkpoints_;
  std::size_t stride_ = 1;
};

}  // namespace waydown::editor
