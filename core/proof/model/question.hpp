#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Every verdict is one of two questions about the marks that turns leave. Each method answers just these.
namespace waydown::proof {

using Indexes = std::vector<std::uint32_t>;

template <class T>
void sort_unique(std::vector<T>& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

/// Something that happens in a turn.
using Mark = std::uint32_t;
using Marks = std::vector<Mark>;

inline constexpr Mark win_mark = 0;
inline constexpr Mark loop_mark = 1;
enum class Deed : std::uint8_t { fired, done, touched };

constexpr Mark mark_of(Deed deed, std::uint32_t object) { return 2 + object * 3 + static_cast<Mark>(deed); }
constexpr std::uint32_t object_of(Mark mark) { return (mark - 2) / 3; }
constexpr Deed deed_of(Mark mark) { return static_cast<Deed>((mark - 2) % 3); }

inline bool has_any(std::span<const Mark> marks, const Marks& sorted) {
  return std::ranges::any_of(marks, [&](Mark mark) { return std::ranges::binary_search(sorted, mark); });
}

struct Question {
  enum class Kind : std::uint8_t {
    reach,  ///< is there a play that avoids `avoid`, and whose last turn has a mark of `goal`?
    stuck   ///< is there a live play with no mark of `goal`, after which none can come?
  };
  enum class Answer : std::uint8_t { open, yes, no };

  Kind kind = Kind::reach;
  Marks goal;   ///< sorted
  Marks avoid;  ///< sorted. For `stuck` it is the goal, unless that is the win, which no live play has
  bool last_turn_is_exempt = false;  ///< from `avoid`
  bool was_asked = true;             ///< if not, its answer is no from the first
  bool wants_moves = true;
  bool wants_shortest = true;
  /// For `stuck`: the question whether the goal can be reached at all. If it cannot, this one is moot.
  std::uint32_t premise = 0;

  Answer answer = Answer::open;
  std::optional<std::string> moves;
  bool shortest = false;

  bool is_open() const { return answer == Answer::open; }
  bool is_yes() const { return answer == Answer::yes; }
  bool is_no() const { return answer == Answer::no; }
  bool could_be_shorter() const { return is_yes() && wants_moves && wants_shortest && !shortest; }

  /// Whether a turn with these marks ends a play that shows a `reach`, if no earlier turn was barred.
  bool is_met_by(std::span<const Mark> marks) const {
    return has_any(marks, goal) && (last_turn_is_exempt || !has_any(marks, avoid));
  }
  void show(std::string play, bool is_shortest) {
    answer = Answer::yes;
    if (!moves || play.size() <= moves->size()) moves = std::move(play);
    shortest = shortest || is_shortest;
  }
};

using Questions = std::vector<Question>;

}  // namespace waydown::proof
